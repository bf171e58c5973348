//! Pulling a way through polygons taut, so that it turns only at corners. The way on from a corner is
//! the same for all who pass it, so a field keeps that too.

use glam::{Vec2, Vec3};

use super::field::Field;
use super::mesh::{NavMesh, Place};
use super::tile::{PolygonId, nearest_on};
use crate::world::angles::level;

/// How many of a way's first corners are tested for being needless. Bodies ask again long before the rest.
const SMOOTHED: usize = 3;

/// What comes next on a way.
#[derive(Clone, Copy)]
pub(super) enum Turn {
    /// One end of the exit of the label in this place.
    Corner(u32, u8),
    /// Nothing is in the way up to the goal's polygon, whose label is in this place.
    Goal(u32),
}

impl Field {
    /// The corners of the way from `start`, which it has a label for, and then its end. `end_in` is
    /// given the polygon that it ends in, and the last corner before that. A way with more than `most`
    /// corners is cut off there.
    pub fn way(
        &mut self,
        mesh: &NavMesh,
        start: Place,
        most: usize,
        end_in: impl FnOnce(PolygonId, Vec3) -> Place,
    ) -> Vec<Place> {
        let mut corners = Vec::new();
        let (mut from, mut place) = (
            start.at,
            self.labels.get_index_of(&start.polygon).unwrap_or_default(),
        );
        let mut turn = self.next_turn(level(from), place, None);
        let goal = loop {
            match turn {
                Turn::Goal(goal) => break goal,
                Turn::Corner(..) if corners.len() == most => {
                    smooth(mesh, start, &mut corners);
                    return corners;
                }
                Turn::Corner(label, end) => {
                    let corner;
                    (corner, place) = self.corner(mesh, label, end);
                    corners.push(corner);
                    from = corner.at;
                    turn = self.turn_after(label, end, (level(from), place));
                }
            }
        };
        let end = end_in(self.polygon_at(goal), from);
        while let Turn::Corner(label, side) =
            self.next_turn(level(from), place, Some(level(end.at)))
        {
            let corner;
            (corner, place) = self.corner(mesh, label, side);
            corners.push(corner);
            from = corner.at;
        }
        corners.push(end);
        smooth(mesh, start, &mut corners);
        corners
    }

    fn polygon_at(&self, label: u32) -> PolygonId {
        *self
            .labels
            .get_index(label as usize)
            .expect("a turn is at one of its labels")
            .0
    }

    /// Where a turn is, a little way in from the wall; and the place of the label to go on from.
    fn corner(&self, mesh: &NavMesh, label: u32, end: u8) -> (Place, usize) {
        let (link, next) = self.labels[label as usize]
            .exit
            .expect("a corner is on an exit");
        let (own, other) = (link.ends[usize::from(end)], link.ends[usize::from(1 - end)]);
        match (link.is_jump, end) {
            (true, 0) => (
                Place {
                    at: own,
                    polygon: self.polygon_at(label),
                },
                label as usize,
            ),
            (true, _) => (
                Place {
                    at: own,
                    polygon: link.to,
                },
                next,
            ),
            (false, _) => {
                let at = own + ((other - own) / 2.0).clamp_length_max(mesh.grid.cell);
                (
                    Place {
                        at,
                        polygon: link.to,
                    },
                    next,
                )
            }
        }
    }

    /// The turn that follows a corner, which is `from` an x and z in the polygon of a label.
    fn turn_after(&mut self, label: u32, end: u8, (from, place): (Vec2, usize)) -> Turn {
        if let Some(known) = self.labels[label as usize].turns[usize::from(end)] {
            return known;
        }
        let is_take_off = place == label as usize;
        let turn = if is_take_off {
            Turn::Corner(label, 1)
        } else {
            self.next_turn(from, place, None)
        };
        self.labels[label as usize].turns[usize::from(end)] = Some(turn);
        turn
    }

    /// The first turn on the way `from` an x and z in the polygon of the label in `place`. With no `end`,
    /// it looks only as far as the goal's polygon.
    fn next_turn(&self, from: Vec2, mut place: usize, end: Option<Vec2>) -> Turn {
        // The left and right edges of what can be seen so far, each with the label whose exit set it.
        let mut funnel: Option<[(Vec2, usize); 2]> = None;
        loop {
            let exit = self.labels[place].exit;
            let ends = match (exit, end) {
                (Some((link, _)), _) if link.is_jump => [level(link.ends[0]); 2],
                (Some((link, _)), _) => link.ends.map(level),
                (None, Some(end)) => [end; 2],
                (None, None) => return Turn::Goal(place as u32),
            };
            let [new_left, new_right] = ends.map(|end| end - from);
            match &mut funnel {
                // From on an edge, all that lies beyond it can be seen.
                None if nearest_on(ends, from).distance(from) < 1e-3 => {}
                None => funnel = Some([(new_left, place), (new_right, place)]),
                Some([left, right]) => {
                    if right.0.perp_dot(new_right) >= 0.0 {
                        if new_right.perp_dot(left.0) < 0.0 {
                            return Turn::Corner(left.1 as u32, 0);
                        }
                        *right = (new_right, place);
                    }
                    if new_left.perp_dot(left.0) >= 0.0 {
                        if right.0.perp_dot(new_left) < 0.0 {
                            return Turn::Corner(right.1 as u32, 1);
                        }
                        *left = (new_left, place);
                    }
                }
            }
            match exit {
                None => return Turn::Goal(place as u32),
                Some((link, _)) if link.is_jump => return Turn::Corner(place as u32, 0),
                Some((_, next)) => place = next,
            }
        }
    }
}

/// A search picks polygons by their edges' middles, so its way can bend where nothing is in the way.
fn smooth(mesh: &NavMesh, mut from: Place, corners: &mut Vec<Place>) {
    let (mut kept, mut next) = (0, 0);
    while kept < SMOOTHED && next < corners.len() {
        while corners
            .get(next + 1)
            .is_some_and(|beyond| mesh.is_straight(from, *beyond))
        {
            next += 1;
        }
        from = corners[next];
        corners[kept] = from;
        (kept, next) = (kept + 1, next + 1);
    }
    corners.drain(kept..next);
}
