//! The sizes that kinds take from their models, and warnings of those that can't be meant.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use glam::Vec3;

use super::{Linker, spot_of};
use crate::catalogue::Catalogue;
use crate::diagnostics::problem::{Problem, Problems};
use crate::ids::Referent;
use crate::kinds::kind::Kind;
use crate::limits;
use crate::looks::look::{Part, Shape};
use crate::mods::package::Package;
use crate::patching::patch::Target;
use crate::values::quantity::Size;

/// Metres along a model's longest side. Past these, its units are probably not metres.
const LIKELY: RangeInclusive<f32> = 0.02..=100.0;

impl Linker<'_> {
    pub(super) fn take_size_of_model(&mut self, kind: &mut Kind) {
        let own = kind.look.parts.first().filter(|_| kind.is_sized_by_model);
        let Some(Shape::Model(name)) = own.and_then(|part| part.shape.clone()) else {
            return;
        };
        let Some((_, model)) = self.model(&name) else {
            return;
        };
        // To a millimetre, as a room's file would give it.
        let size = ((model.bounds.1 - model.bounds.0) * 1000.0).round() / 1000.0;
        kind.size = Size(size.clamp(Vec3::splat(0.001), Vec3::splat(limits::METRES)));
        if self.top.is_none_or(|top| top.get("size").is_none()) {
            kind.usual_size = kind.size;
        }
    }
}

impl Catalogue {
    /// Warns of each glTF model that one of `package`'s kinds shows at an absurd size. Its assets have been linked.
    pub fn check_model_sizes(&self, package: &Package, problems: &mut Problems) {
        let written = self
            .kinds()
            .filter(|kind| kind.id.owner() == package.manifest.id);
        let mut used = BTreeSet::new();
        for kind in written {
            let posed = kind.look.pose(&Default::default(), &kind.defaults);
            let stretch = (kind.usual_size.0 / kind.size.0).max_element();
            for (part, posed) in kind.look.all_parts().into_iter().zip(posed) {
                let (Some(Shape::Model(name)), Some(metres)) = (&part.shape, longest_side(part))
                else {
                    continue;
                };
                used.insert(kind.author.qualify(name));
                let metres = metres * posed.grow * stretch;
                let is_meant = !kind.is_sized_by_model
                    && (0.25..4.0).contains(&(metres / kind.usual_size.0.max_element()));
                let is_a_detail = metres < *LIKELY.start() && kind.look.all_parts().len() > 1;
                if let Some(scale) = scale_for(metres).filter(|_| !is_meant && !is_a_detail)
                    && let Some(source) = self.sources.get(&Target::new(Referent::Kind, &kind.id))
                {
                    let Vec3 { x, y, z } = part.scale.0 * scale;
                    let problem = spot_of(source.top(), name)
                        .warning(format!("this model is drawn {} across", in_words(metres)));
                    problems.push(problem.help(format!(
                        "if it is meant to be {}, give it `scale: ({x}, {y}, {z})`; if not, give the kind its true `size`",
                        in_words(metres * scale)
                    )));
                }
            }
        }
        let unused = package
            .model_kinds
            .keys()
            .filter(|id| !used.contains(id.as_ref()));
        for kind in unused.filter_map(|id| self.kind(id)) {
            let (name, metres) = (
                kind.id.name(),
                kind.look.parts.first().and_then(longest_side),
            );
            if let Some((metres, scale)) =
                metres.and_then(|metres| Some((metres, scale_for(metres)?)))
            {
                let message = format!(
                    "`{}` is {} across",
                    package.models[name].path,
                    in_words(metres)
                );
                let model =
                    format!("(shape: Model(\"{name}\"), scale: ({scale}, {scale}, {scale}))");
                problems.push(Problem::warning(message).help(format!(
                    "the model's units are read as metres. A scale of {scale} makes it {}: export it at that scale, or write `kinds/{name}.ron` with `{model}` in its look and its solids",
                    in_words(metres * scale)
                )));
            }
        }
    }
}

/// Of a part that shows a glTF file's model, with the part's own scale.
fn longest_side(part: &Part) -> Option<f32> {
    let (low, high) = part.bounds()?;
    let is_imported = !part.fitting.as_ref()?.model.nodes.is_empty();
    is_imported.then(|| ((high - low) * part.scale.0).max_element())
}

/// The usual change of units that makes an unlikely length a likely one.
fn scale_for(metres: f32) -> Option<f32> {
    match metres {
        _ if LIKELY.contains(&metres) => None,
        1000.0.. => Some(0.001),
        1.0.. => Some(0.01),
        0.002.. => Some(100.0),
        _ => Some(1000.0),
    }
}

fn in_words(metres: f32) -> String {
    match metres {
        10.0.. => format!("{metres:.0} m"),
        0.1.. => format!("{metres:.2} m"),
        _ => format!("{:.1} mm", metres * 1000.0),
    }
}
