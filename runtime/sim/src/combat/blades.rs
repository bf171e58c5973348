//! Sweeping a body's edges along its animation, from where the last tick left them to where they are.

use content::Window;
use glam::{Quat, Vec3};
use rapier3d::parry::query::details::closest_points_segment_segment_with_locations_nD as closest;

use super::state::ActiveMove;
use crate::world::World;
use crate::world::angles::{level, turn_between};
use crate::world::object::Object;
use crate::world::spatial_grid::QueryBudget;
use crate::world::tick::Tick;

/// Poses for each tick of a window. Between two of them an edge goes straight.
const POSES: u8 = 2;
/// Metres that an edge's end goes from one test to the next, and the most tests from pose to pose.
const STRIDE: f32 = 0.1;
const MOST_TESTS: f32 = 32.0;
/// How many looks at a body cost as much as posing one part.
const POSING: usize = 40;

/// An edge's two ends in the world, and half its width.
type Placed = ([Vec3; 2], f32);

/// The foes that this tick of `active_move` meets, each with the window that hasn't struck it before.
/// Every window that overlaps the tick counts, however short it is.
pub(crate) fn sweep<'a>(
    world: &'a World,
    attacker: &Object,
    active_move: &ActiveMove,
    budget: &mut QueryBudget,
) -> Vec<(usize, &'a Object)> {
    let Some((action, from)) = attacker.under_way() else {
        return Vec::new();
    };
    let step = Tick::SECONDS / action.seconds.of(&attacker.props).0.max(f32::EPSILON);
    let edges = |moment: f32| -> Vec<Placed> {
        let (share, (at, yaw)) = ((moment - from) / step, active_move.stood);
        let facing =
            Quat::from_rotation_y((yaw + share * turn_between(yaw, attacker.yaw)).to_radians());
        let place = |end: Vec3| at.lerp(attacker.at, share) + facing * (end * attacker.scale);
        let edges = attacker
            .kind
            .edges(&active_move.name, moment, &attacker.props)
            .into_iter();
        edges
            .map(|(edge, ends)| (ends.map(place), edge.width.0 / 2.0))
            .collect()
    };
    let mut met = Vec::new();
    for (number, window) in action.windows().iter().enumerate() {
        let Some(Window { opens, closes }) = window.between(from, from + step) else {
            continue;
        };
        if !budget.spend(POSING * attacker.kind.look.all_parts().len()) {
            break;
        }
        let poses: Vec<_> = (0..=POSES)
            .map(|pose| edges(opens + (closes - opens) * f32::from(pose) / f32::from(POSES)))
            .collect();
        let reaches = poses
            .iter()
            .flatten()
            .flat_map(|(ends, half)| ends.map(|end| level(end - attacker.at).length() + half));
        let near = budget.near(
            world,
            level(attacker.at),
            reaches.fold(0.0, f32::max) + world.catalogue.widest_body(),
        );
        let fresh = near.filter(|other| {
            attacker.opposes(other) && !active_move.struck.contains(&(number, other.id))
        });
        let cut = fresh.filter(|foe| {
            poses.windows(2).any(|pair| {
                pair[0]
                    .iter()
                    .zip(&pair[1])
                    .any(|(from, to)| passes_through(*from, *to, foe))
            })
        });
        met.extend(
            cut.filter(|foe| world.sees(attacker, foe))
                .map(|foe| (number, foe)),
        );
    }
    met
}

fn passes_through((from, half): Placed, (to, _): Placed, foe: &Object) -> bool {
    let Some(([foot, head], radius)) = foe.capsule() else {
        return false;
    };
    let tests = (from[0].distance(to[0]).max(from[1].distance(to[1])) / STRIDE)
        .ceil()
        .clamp(1.0, MOST_TESTS) as u8;
    (0..=tests).any(|test| {
        let [hilt, tip] =
            [0, 1].map(|end| from[end].lerp(to[end], f32::from(test) / f32::from(tests)));
        let (along, up) = closest((&hilt, &tip), (&foot, &head));
        hilt.lerp(tip, along.barycentric_coordinates()[1])
            .distance(foot.lerp(head, up.barycentric_coordinates()[1]))
            <= radius + half
    })
}
