//! What the pointer means to a building tool.

use content::Role;
use glam::Vec3;
use sim::level;

use super::is_a_wall;
use super::slab::{Slab, are_square};
use crate::scene::SceneObject;
use crate::workbench::Workbench;

/// Metres within which a corner is drawn to the middle of a wall.
const PULL: f32 = 1.01;

fn is_in_a_wall(thing: &SceneObject) -> bool {
    thing
        .role()
        .is_some_and(|role| is_a_wall(role) || role == Role::Door)
}

impl Workbench {
    /// The place that is pointed at, at the height that walls would stand on there: the ground, the foot of a floor, or the top
    /// of anything else. Unless the `tops_of_walls` count, or where the side of a wall is pointed at, walls are looked through.
    pub fn building_site(&self, eye: Vec3, along: Vec3, tops_of_walls: bool) -> Option<Vec3> {
        let is_shown = |thing: &SceneObject| self.is_shown(thing.target.key);

        if let Some((thing, metres)) = self.scene().seen(eye, along, is_shown) {
            let (hit, top) = (eye + along * metres, thing.at.y + thing.size.y);
            if tops_of_walls && is_in_a_wall(thing) && (hit.y - top).abs() < 0.01 {
                return Some(hit.with_y(top));
            }
        }
        let place = self.floor_through_walls(eye, along)?;
        let mut floors = self.pieces_around(level(place), 0.0, |role| role == Role::Floor);
        let under = floors.find(|floor| (floor.at.y + floor.size.y - place.y).abs() < 0.011);
        Some(place.with_y(under.map_or(place.y, |floor| floor.at.y)))
    }

    /// The floor that is pointed at, were there no walls in the way.
    pub fn floor_through_walls(&self, eye: Vec3, along: Vec3) -> Option<Vec3> {
        self.scene().floor(eye, along, 0.0, |thing| {
            self.is_shown(thing.target.key) && !is_in_a_wall(thing)
        })
    }

    /// A `corner` of something that is being drawn, moved onto the line of any wall beside it or just under it.
    pub fn on_wall_lines(&self, corner: Vec3) -> Vec3 {
        let walls = self
            .pieces_around(level(corner), PULL, is_a_wall)
            .filter(|wall| are_square(wall.yaw, 0.0));
        let mut nearest = [(PULL, corner.x), (0.0, corner.y), (PULL, corner.z)];
        for wall in walls.map(|wall| Slab::of(wall).seen_from(0.0)) {
            let across = if wall.size().x < wall.size().z { 0 } else { 2 };
            let (line, gap) = (
                wall.middle()[across],
                corner.clamp(wall.low, wall.high) - corner,
            );
            let off = (line - corner[across]).abs();
            if off < nearest[across].0 && gap.y.abs() < 0.3 && gap.length() < PULL {
                nearest[across] = (off, crate::text::notation::tidy(line));
            }
        }
        Vec3::from_array(nearest.map(|(_, metres)| metres))
    }
}
