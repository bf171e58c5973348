//! What the building tools make. Each works out a [`Plan`] from the scene, which the viewport can show before it is built.
//! They find their kinds by [`Role`], and name none.

mod arranging;
mod corridor;
mod floors;
mod linking;
mod opening;
mod painting;
mod plan;
mod pointing;
mod room;
mod slab;
mod stairs;

use content::{Problem, Role};
use glam::{Vec2, Vec3};

pub use arranging::Side;
pub use opening::Opening;
pub use painting::Paint;
pub use plan::Plan;
pub use room::Shell;

use crate::edits::Sketch;
use crate::scene::SceneObject;
use crate::workbench::Workbench;

impl Workbench {
    /// One of the first kind at hand whose role `fits`, at the origin, with the values that it asks of the building tools.
    fn piece(&self, what: &str, fits: impl Fn(Role) -> bool) -> Result<Sketch, Problem> {
        let catalogue = &self.available_mods().catalogue;
        let kinds = catalogue
            .kinds()
            .filter(|kind| kind.editor.role.is_some_and(&fits));
        // One that is only `like` another has its role too.
        let kind = kinds.min_by_key(|kind| {
            (
                kind.lineage.len(),
                catalogue.load_position(&kind.id.owner()),
            )
        });
        let kind = kind.ok_or_else(|| {
            Problem::error(format!("no available mod has {what}"))
                .help("give a kind that `role` in its `editor` section")
        })?;
        let given = kind.editor.props.iter();
        let props = given.filter_map(|(name, literal)| {
            Some((
                name.clone(),
                kind.props.get(name)?.accept(name, literal).ok()?,
            ))
        });
        Ok(Sketch {
            props: props.collect(),
            ..Sketch::on(kind, Vec3::ZERO, 0.0)
        })
    }

    /// The upright objects within `metres` of a spot whose role `fits`, at any height, and hidden or not.
    fn pieces_around(
        &self,
        spot: Vec2,
        metres: f32,
        fits: impl Fn(Role) -> bool,
    ) -> impl Iterator<Item = &SceneObject> {
        let near = self.scene().around(spot, metres);
        near.filter(move |thing| thing.tilt == Vec2::ZERO && thing.role().is_some_and(&fits))
    }
}

fn is_a_wall(role: Role) -> bool {
    matches!(role, Role::Wall | Role::Doorway(..) | Role::Window)
}
