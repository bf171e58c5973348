//! Putting models' colliders in place of the solids that name them.

use glam::Vec3;

use super::Linker;
use crate::diagnostics::problem::Problem;
use crate::kinds::kind::{Kind, Solid, SolidShape};
use crate::limits;
use crate::looks::nodes::NodeSelection;
use crate::values::quantity::{Point, Size};

impl Linker<'_> {
    pub(super) fn link_solids(&mut self, kind: &mut Kind) {
        let solids = std::mem::take(&mut kind.solids).into_iter();
        kind.solids = solids.flat_map(|solid| self.expand(solid)).collect();
        if kind.solids.len() > limits::EXPANDED_SOLIDS {
            let message = format!(
                "the models in `{}` have more than {} solids",
                kind.id,
                limits::EXPANDED_SOLIDS
            );
            (self.problems)
                .push(Problem::error(message).help("use fewer, or split it into several kinds"));
            kind.solids = Vec::new();
        }
        if let Some((mover, first)) = kind.mover.as_mut().zip(kind.solids.first()) {
            mover.pivot = mover.pivot.or(first.node.as_ref().map(|_| first.at));
        }
    }

    fn expand(&mut self, solid: Solid) -> Vec<Solid> {
        let SolidShape::Model(name) = &solid.shape else {
            for name in solid.node.iter().chain(&solid.only).chain(&solid.hide) {
                let help = "give this solid a `Model` as its shape".into();
                self.complain(
                    name,
                    format!("there is no model to have the node `{name}`"),
                    help,
                );
            }
            return vec![solid];
        };
        self.colliders(name, &solid).unwrap_or_else(|| {
            let ([x, y, z], at) = self.stand_in();
            vec![Solid {
                shape: SolidShape::Box(x, y, z),
                at,
                turn: Point::default(),
                scale: Size::default(),
                node: None,
                ..solid
            }]
        })
    }

    fn colliders(&mut self, model: &str, solid: &Solid) -> Option<Vec<Solid>> {
        let found = self.model(model)?;
        let node = self.nodes(&found, &solid.node)?.first().copied();
        let selection = NodeSelection {
            only: self.nodes(&found, &solid.only)?,
            hidden: self.nodes(&found, &solid.hide)?,
            alone: node.map(|node| (node, false)),
        };
        let origin = node.map_or(Vec3::ZERO, |node| {
            found.1.nodes[node].rest.translation.into()
        });
        let (_, model) = self.select(&found, selection);
        let each = model.colliders.iter().map(|built| Solid {
            shape: SolidShape::Built(built.clone()),
            at: Point(solid.at.0 + origin * solid.scale.0),
            ..solid.clone()
        });
        Some(each.collect())
    }
}
