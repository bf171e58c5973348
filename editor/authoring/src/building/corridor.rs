//! A corridor between two rooms: straight or with one bend, with a doorway in each wall that it meets.

use content::{Problem, Role};
use glam::Vec3;
use sim::level;

use super::is_a_wall;
use super::opening::Opening;
use super::plan::Plan;
use super::room::Shell;
use super::slab::{SLIVER, Slab, are_square, turn};
use crate::edits::Sketch;
use crate::scene::SceneObject;
use crate::workbench::Workbench;

/// Metres past each end of a drag within which a wall still counts as met.
const OVERRUN: f32 = 0.75;

/// A wall that the middle of a corridor passes through.
struct Crossing<'a> {
    wall: &'a SceneObject,
    /// The place of the leg that it is on, and the point of that leg.
    leg: usize,
    at: Vec3,
    thickness: f32,
}

/// One way to lay a corridor. Its points are in a frame that is turned by `yaw`, and its legs run along that frame's axes.
struct Route<'a> {
    bench: &'a Workbench,
    yaw: f32,
    points: Vec<Vec3>,
    /// Metres from its middle to the middles of its walls.
    half: f32,
}

impl Workbench {
    /// From a place in one room to a place in another, at the height of the first. Only the part between their walls is built.
    pub fn plan_corridor(&self, from: Vec3, to: Vec3, shell: Shell) -> Result<Plan, Problem> {
        let (doorway, to) = (self.frame(Opening::Doorway)?, to.with_y(from.y));
        let is_of_this_storey = |thing: &SceneObject| thing.role().is_some_and(is_a_wall);
        let first_wall = self.scene().box_seen(
            from + Vec3::Y,
            (to - from).normalize_or(Vec3::X),
            is_of_this_storey,
        );
        let first_wall = first_wall.filter(|(_, metres)| *metres <= from.distance(to) + OVERRUN);
        let yaw = first_wall.map_or(0.0, |(wall, _)| (wall.yaw + 45.0).rem_euclid(90.0) - 45.0);
        let [from, to] = [from, to].map(|end| turn(-yaw) * end);
        let (along, across) = if (to - from).x.abs() >= (to - from).z.abs() {
            (0, 2)
        } else {
            (2, 0)
        };
        let shifted = |mut end: Vec3, line: f32| {
            end[across] = line;
            end
        };
        let straight = |line: f32| vec![shifted(from, line), shifted(to, line)];
        let lines = [from[across], from[across].midpoint(to[across]), to[across]];
        let mut ways = Vec::from(lines.map(straight));
        if (to - from)[across].abs() >= doorway.size.x && (to - from)[along] != 0.0 {
            ways.splice(
                ..0,
                [
                    vec![from, shifted(to, from[across]), to],
                    vec![from, shifted(from, to[across]), to],
                ],
            );
        }
        if let Some((wall, _)) =
            first_wall.filter(|(wall, _)| matches!(wall.role(), Some(Role::Doorway(..))))
        {
            ways.insert(0, straight((turn(-yaw) * wall.at)[across]));
        }
        let routes = ways.into_iter().map(|points| Route {
            bench: self,
            yaw,
            points,
            half: doorway.size.x / 2.0,
        });
        // The best joins two walls. Failing that, any that can be built will do.
        let planned =
            routes.map(|route| (route.crossings().len() < 2, route.plan(&doorway, shell)));
        let mut planned: Vec<_> = planned.collect();
        let joins_two = planned.iter().any(|(is_open, _)| !is_open);
        planned.retain(|(is_open, _)| *is_open != joins_two);
        let best = planned
            .iter()
            .position(|(_, plan)| plan.is_ok())
            .unwrap_or(0);
        planned.swap_remove(best).1
    }
}

impl<'a> Route<'a> {
    fn crossings(&self) -> Vec<Crossing<'a>> {
        let mut all = Vec::new();
        for (leg, ends) in self.points.windows(2).enumerate() {
            let (way, length) = (ends[1] - ends[0]).normalize_and_length();
            let along = way.abs().max_position();
            let overruns = [leg == 0, leg + 2 == self.points.len()]
                .map(|is_an_end| if is_an_end { OVERRUN } else { 0.0 });
            let walls = self.bench.pieces_around(
                level(turn(self.yaw) * ends[0].midpoint(ends[1])),
                length / 2.0 + OVERRUN,
                is_a_wall,
            );
            let met = walls
                .filter(|wall| are_square(wall.yaw, self.yaw))
                .filter_map(|wall| {
                    let slab = Slab::of(wall).seen_from(self.yaw);
                    let metres = (slab.middle() - ends[0]).dot(way);
                    let (at, thickness) = (ends[0] + way * metres, slab.size()[along]);
                    let knee = at + Vec3::Y * 0.5;
                    let is_met = (-overruns[0]..=length + overruns[1]).contains(&metres)
                        && (slab.low - 0.001).cmple(knee).all()
                        && (knee + 0.002).cmple(slab.high).all()
                        && thickness <= slab.size()[2 - along];
                    is_met.then_some((
                        metres,
                        Crossing {
                            wall,
                            leg,
                            at,
                            thickness,
                        },
                    ))
                });
            let mut met: Vec<_> = met.collect();
            met.sort_by(|a, b| a.0.total_cmp(&b.0));
            // One doorway goes through walls that stand against each other.
            met.dedup_by(|next, last| {
                next.0 - last.0 <= (next.1.thickness + last.1.thickness) / 2.0 + SLIVER
            });
            all.extend(met.into_iter().map(|(_, crossing)| crossing));
        }
        all
    }

    fn plan(&self, doorway: &Sketch, shell: Shell) -> Result<Plan, Problem> {
        let (mut plan, crossings) = (Plan::default(), self.crossings());
        for crossing in &crossings {
            self.cut(&mut plan, crossing, doorway)?;
        }
        let (first, last) = match &crossings[..] {
            [] => (None, None),
            [only]
                if !self.is_floored(self.points[0])
                    && self.is_floored(self.points[self.points.len() - 1]) =>
            {
                (None, Some(only))
            }
            [only] => (Some(only), None),
            [first, .., last] => (Some(first), Some(last)),
        };
        let mut points = self.points.clone();
        if let Some(last) = last {
            points.splice(last.leg + 1.., [last.at]);
        }
        if let Some(first) = first {
            points.splice(..=first.leg, [first.at]);
        }
        let insets = [first, last].map(|end| end.map_or(0.0, |end| end.thickness / 2.0));
        self.enclose(&mut plan, &points, insets, shell)?;
        Ok(plan)
    }

    fn is_floored(&self, point: Vec3) -> bool {
        let point = turn(self.yaw) * point;
        let mut floors = self
            .bench
            .pieces_around(level(point), 0.0, |role| role == Role::Floor);
        floors.any(|floor| (floor.at.y - point.y).abs() < 0.5)
    }

    fn cut(&self, plan: &mut Plan, crossing: &Crossing, doorway: &Sketch) -> Result<(), Problem> {
        let slab = Slab::of(crossing.wall).lengthwise();
        let middle = (turn(self.yaw - slab.yaw) * crossing.at).x;
        let place = slab
            .spanning(0, middle - self.half, middle + self.half)
            .spanning(1, slab.low.y.max(crossing.at.y), slab.high.y);
        match crossing.wall.role() {
            Some(Role::Doorway(..)) if (middle - slab.middle().x).abs() < 0.3 => Ok(()),
            Some(Role::Wall)
                if place.low.x > slab.low.x - SLIVER && place.high.x < slab.high.x + SLIVER =>
            {
                self.bench.cut_opening(plan, doorway, crossing.wall, place)
            }
            _ => Err(
                Problem::warning("a doorway won't fit where this corridor meets the wall")
                    .help("keep farther from corners, windows and other doorways"),
            ),
        }
    }

    /// Adds the floor, the walls and any roof along `points`. Its walls stop short of its two ends by the `insets`.
    fn enclose(
        &self,
        plan: &mut Plan,
        points: &[Vec3],
        insets: [f32; 2],
        shell: Shell,
    ) -> Result<(), Problem> {
        let [wall, floor] = self.bench.wall_and_floor()?;
        let (half, skin) = (self.half, wall.size.z / 2.0);
        let ways: Vec<_> = points
            .windows(2)
            .map(|ends| (ends[1] - ends[0]).normalize_or_zero().round())
            .collect();
        for (leg, (ends, &way)) in points.windows(2).zip(&ways).enumerate() {
            let (before, after) = (
                leg.checked_sub(1).map(|leg| ways[leg]),
                ways.get(leg + 1).copied(),
            );
            let least = if ways.len() > 1 {
                half + skin + insets[leg]
            } else {
                2.0 * skin
            };
            if ends[0].distance(ends[1]) < least - SLIVER {
                return Err(Problem::warning("there is no room for a corridor here")
                    .help("drag from inside one room to inside another"));
            }
            // A strip along the leg, from so far after its start to so far past its end, and between two offsets to its side.
            let side = way.cross(Vec3::Y);
            let strip = |[start, end]: [f32; 2], [near, far]: [f32; 2]| {
                Slab::between(
                    self.yaw,
                    ends[0] + way * start + side * near,
                    ends[1] + way * end + side * far + Vec3::Y * shell.height,
                )
            };
            // The first leg has the square in which they meet.
            let square = [before, after].map(|other| other.map_or(0.0, |_| half));
            self.bench
                .cover(plan, &floor, strip(square, [-half, half]), shell);
            for hand in [-1.0, 1.0] {
                let start =
                    before.map_or(insets[0], |before| skin - half * (side * hand).dot(before));
                let end = after.map_or(-insets[1], |after| skin - half * (side * hand).dot(after));
                if ends[0].distance(ends[1]) + end - start > SLIVER {
                    self.bench.raise_wall(
                        plan,
                        &wall,
                        strip([start, end], [hand * half - skin, hand * half + skin]),
                    );
                }
            }
        }
        Ok(())
    }
}
