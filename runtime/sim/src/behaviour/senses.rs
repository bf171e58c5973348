//! What a body with a behaviour sees and hears.

use super::Thinker;
use crate::world::World;
use crate::world::angles::level;
use crate::world::object::{Object, ObjectId};
use crate::world::spatial_grid::QueryBudget;

/// How many times as far it sees once it is roused.
const ROUSED_SIGHT: f32 = 1.5;
/// The shares of its hearing within which it hears one who only walks, and one who is behind a solid.
const QUIET: f32 = 0.35;
const MUFFLED: f32 = 0.5;
/// How many looks at a body cost as much as a line of sight.
const SIGHT_COST: usize = 100;

impl<'a> Thinker<'a> {
    /// A body that is against the players looks only for them and for its quarry. Any other looks for any enemy.
    pub(super) fn nearest_sensed(&mut self) -> Option<&'a Object> {
        let (world, me) = (self.world, self.me);
        let is_roused = self.mind.hunt.is_some();
        let sight =
            self.behaviour.sight.of(&me.props).0 * if is_roused { ROUSED_SIGHT } else { 1.0 };
        let hearing = self.behaviour.hearing.of(&me.props).0;
        let players = (0..world.players.len()).filter_map(|seat| world.body_of(seat));
        let is_with_players = players.clone().any(|player| is_of_one_team(me, player));
        let mut enemies: Vec<_> = match is_with_players {
            true => self
                .budget
                .near(world, level(me.at), sight.max(hearing))
                .collect(),
            false => players
                .chain(self.mind.hunt.and_then(|hunt| world.object(hunt.quarry)))
                .collect(),
        };
        enemies.retain(|enemy| me.opposes(enemy));
        enemies.sort_by(|a, b| me.distance_to(a).total_cmp(&me.distance_to(b)));
        let half_view = self.behaviour.field_of_view.of(&me.props).0 / 2.0;
        enemies.into_iter().find(|enemy| {
            let (metres, heard_within) = (me.distance_to(enemy), hearing * loudness(enemy));
            let is_in_view = metres <= sight && (is_roused || me.bearing(enemy.at) <= half_view);
            metres < heard_within * MUFFLED
                || (is_in_view || metres < heard_within)
                    && self.budget.spend(SIGHT_COST)
                    && world.sees(me, enemy)
        })
    }
}

fn is_of_one_team(one: &Object, other: &Object) -> bool {
    let bodies = one.kind.body.as_ref().zip(other.kind.body.as_ref());
    bodies.is_some_and(|(one, other)| one.team == other.team)
}

/// From 0, for one who stands still, to 1, for one who runs or makes a move.
fn loudness(body: &Object) -> f32 {
    let Some((life, kind)) = body.life.as_ref().zip(body.kind.body.as_ref()) else {
        return 0.0;
    };
    if life.active_move.is_some() || life.pace > 1.1 * kind.walk.of(&body.props).0 {
        1.0
    } else if life.pace > 0.1 {
        QUIET
    } else {
        0.0
    }
}

/// Those of its team, not yet roused, whom `caller` tells of an enemy.
pub(super) fn allies_in_call(
    world: &World,
    caller: &Object,
    budget: &mut QueryBudget,
) -> Vec<ObjectId> {
    let metres = (caller.kind.behaviour.as_ref())
        .map_or(0.0, |behaviour| behaviour.alerts.of(&caller.props).0);
    let is_calm = |ally: &Object| {
        let mind = ally.life.as_ref().and_then(|life| life.mind.as_ref());
        mind.is_some_and(|mind| {
            mind.hunt.is_none() && mind.provoker.is_none() && mind.returning_to.is_none()
        })
    };
    let near = budget.near(world, level(caller.at), metres);
    near.filter(|ally| {
        is_calm(ally)
            && is_of_one_team(caller, ally)
            && budget.spend(SIGHT_COST)
            && world.sees(caller, ally)
    })
    .map(|ally| ally.id)
    .collect()
}
