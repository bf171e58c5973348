//! Cutting a doorway or a window in a wall, and fitting a door in a doorway.

use content::{Form, Problem, Role};
use glam::Vec3;
use sim::level;

use super::plan::Plan;
use super::slab::{SLIVER, Slab, are_square, turn};
use crate::edits::Sketch;
use crate::scene::SceneObject;
use crate::workbench::Workbench;

/// Metres. A lower wall just gets a gap.
const LOWEST_FRAME: f32 = 2.8;
/// Metres of wall over a frame that are too few to be a piece of their own.
const LEAST_ABOVE: f32 = 0.6;
/// Metres over a wall's foot from which a floor beside it is another storey.
const STOREY: f32 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opening {
    Doorway,
    Window,
}

pub(super) fn can_be_cut(role: Role) -> bool {
    matches!(role, Role::Wall | Role::Block)
}

impl Workbench {
    pub(super) fn frame(&self, opening: Opening) -> Result<Sketch, Problem> {
        match opening {
            Opening::Doorway => self.piece("a doorway", |role| matches!(role, Role::Doorway(..))),
            Opening::Window => self.piece("a window", |role| role == Role::Window),
        }
    }

    /// In the wall that is seen from `eye` along a unit direction. `snap` puts a distance along that wall on the grid.
    pub fn plan_opening(
        &self,
        opening: Opening,
        (eye, along): (Vec3, Vec3),
        snap: impl Fn(f32) -> f32,
    ) -> Result<Plan, Problem> {
        let seen = self.scene().seen(eye, along, |thing| {
            thing.is_solid() && self.is_pickable(thing.target.key)
        });
        let (wall, metres) = seen
            .filter(|(thing, _)| thing.role().is_some_and(can_be_cut))
            .ok_or_else(|| {
                Problem::warning("there is no wall here to cut").help("click a wall or a block")
            })?;
        if wall.tilt != glam::Vec2::ZERO {
            return Err(
                Problem::warning("a tilted wall can't be cut").help("stand it upright first")
            );
        }
        let (slab, hit, frame) = (
            Slab::of(wall).lengthwise(),
            eye + along * metres,
            self.frame(opening)?,
        );
        let half = frame.size.x.min(slab.size().x) / 2.0;
        let middle = snap((turn(-slab.yaw) * hit).x)
            .min(slab.high.x - half)
            .max(slab.low.x + half);
        // A tall wall is cut on the storey that is pointed at.
        let floors = self
            .pieces_around(level(hit), slab.size().z, |role| role == Role::Floor)
            .map(|floor| floor.at.y);
        let upper = floors
            .filter(|y| (slab.low.y + STOREY..=hit.y.min(slab.high.y - LOWEST_FRAME)).contains(y));
        let mut plan = Plan::default();
        let place = slab.spanning(0, middle - half, middle + half).spanning(
            1,
            upper.fold(slab.low.y, f32::max),
            slab.high.y,
        );
        self.cut_opening(&mut plan, &frame, wall, place)?;
        Ok(plan)
    }

    /// Puts one like `frame` at the foot of `place`, which is a stretch of `wall` up to its top. It goes through any wall that stands against that one.
    pub(super) fn cut_opening(
        &self,
        plan: &mut Plan,
        frame: &Sketch,
        wall: &SceneObject,
        mut place: Slab,
    ) -> Result<(), Problem> {
        if place.size().y > frame.size.y + LEAST_ABOVE {
            place.high.y = place.low.y + frame.size.y;
        }
        let reach = place.spanning(2, place.low.z - 2.0 * SLIVER, place.high.z + 2.0 * SLIVER);
        let is_alongside = |other: &&SceneObject| {
            let seen = Slab::of(other).seen_from(place.yaw);
            let covers_it =
                seen.low.x <= place.low.x + SLIVER && place.high.x - SLIVER <= seen.high.x;
            other.target == wall.target
                || other.role() == Some(Role::Wall)
                    && are_square(other.yaw, place.yaw)
                    && covers_it
                    && seen.overlaps(reach)
        };
        let walls: Vec<_> = self
            .pieces_around(level(place.foot()), place.size().x, can_be_cut)
            .filter(is_alongside)
            .collect();
        for other in &walls {
            let seen = Slab::of(other).seen_from(place.yaw);
            place = place.spanning(
                2,
                place.low.z.min(seen.low.z),
                place.high.z.max(seen.high.z),
            );
        }
        for other in walls {
            let is_turned = ((other.yaw - place.yaw) / 90.0).round() % 2.0 != 0.0;
            plan.cut_out(other, place, &[if is_turned { 2 } else { 0 }, 1])?;
        }
        if place.size().y >= LOWEST_FRAME {
            plan.added.push(dressed_as(place.filled_with(frame), wall));
        }
        Ok(())
    }

    /// `door`, made to fill the doorway that is seen from `eye` along a unit direction, or whose opening is.
    pub fn fit_in_doorway(&self, door: &Sketch, (eye, along): (Vec3, Vec3)) -> Option<Sketch> {
        let behind = self
            .scene()
            .seen(eye, along, |thing| self.is_shown(thing.target.key))
            .map(|(_, metres)| metres);
        let is_a_doorway = |thing: &SceneObject| {
            matches!(thing.role(), Some(Role::Doorway(..))) && self.is_shown(thing.target.key)
        };
        let (doorway, metres) = self.scene().box_seen(eye, along, is_a_doorway)?;
        let (Some(Role::Doorway(width, height)), Some(placed)) =
            (doorway.role(), &doorway.placement)
        else {
            return None;
        };
        let size = Vec3::new(
            width.0 * placed.scale.x,
            height.0 * placed.scale.y,
            door.size.z,
        );
        behind
            .is_none_or(|behind| metres <= behind + 0.1)
            .then(|| Sketch {
                at: doorway.at,
                yaw: doorway.yaw,
                size,
                ..door.clone()
            })
    }
}

/// `sketch`, with the material and the tint that `wall` has been given.
fn dressed_as(mut sketch: Sketch, wall: &SceneObject) -> Sketch {
    for (placed, (name, property)) in wall.placement.iter().flat_map(|placed| {
        placed
            .kind
            .props
            .iter()
            .map(move |property| (placed, property))
    }) {
        let is_shared = matches!(property.form, Form::Material | Form::ColorOrNone)
            && sketch
                .kind
                .props
                .get(name)
                .is_some_and(|own| own.form == property.form);
        let value = placed
            .props
            .get(name)
            .filter(|value| is_shared && sketch.kind.defaults.get(name) != Some(value));
        sketch
            .props
            .extend(value.map(|value| (name.clone(), value.clone())));
    }
    sketch
}
