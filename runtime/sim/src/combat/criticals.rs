//! Ripostes and backstabs: who is open to one, and holding them for it.

use content::{Move, Opening};

use super::moves;
use crate::world::World;
use crate::world::angles::{level, yaw_of};
use crate::world::event::{Clash, ClashOutcome, Event};
use crate::world::object::{Object, ObjectId};

/// Whether the move `name` is no critical, or has a victim.
pub(crate) fn allows(world: &World, attacker: &Object, name: &str) -> bool {
    let action = attacker
        .kind
        .body
        .as_ref()
        .and_then(|body| body.moves.get(name));
    action
        .is_some_and(|action| action.critical.is_none() || world.victim(attacker, action).is_some())
}

impl World {
    /// The nearest foe who is open to `action`, if that is a critical.
    pub fn victim(&self, attacker: &Object, action: &Move) -> Option<&Object> {
        let critical = action.critical.as_ref()?;
        let is_open = |foe: &Object| {
            let reactions = &foe.kind.body.as_ref()?.reactions;
            let doing = foe.life.as_ref()?.doing().unwrap_or_default();
            Some(match critical.on {
                Opening::Riposte => {
                    self.is_player(attacker.id)
                        && reactions.riposted.is_some()
                        && reactions.opens(doing)
                }
                Opening::Backstab => {
                    reactions.backstabbed.is_some()
                        && !reactions.pins(doing)
                        && !foe.is_invulnerable()
                        && foe.bearing(attacker.at) >= 180.0 - critical.angle.of(&attacker.props).0
                }
            })
        };
        let near = self.near(level(attacker.at), critical.reach.0);
        let open = near.filter(|foe| {
            attacker.opposes(foe)
                && is_open(foe) == Some(true)
                && !self.is_sheltered(foe.id)
                && self.can_strike(attacker, foe, critical.reach.0)
        });
        open.min_by(|a, b| {
            a.at.distance(attacker.at)
                .total_cmp(&b.at.distance(attacker.at))
        })
    }
}

/// If the move `name` is a critical, turns its maker to its victim, who begins to suffer it.
pub(crate) fn seize(world: &mut World, index: usize, name: &str) -> Option<ObjectId> {
    let attacker = &world.objects[index];
    let action = attacker.kind.body.as_ref()?.moves.get(name)?;
    let victim = world.victim(attacker, action)?;
    let (reactions, yaw) = (
        &victim.kind.body.as_ref()?.reactions,
        yaw_of(level(victim.at - attacker.at)),
    );
    let (how, reaction, facing) = match action.critical.as_ref()?.on {
        Opening::Riposte => (
            ClashOutcome::Riposted,
            reactions.riposted.clone()?,
            yaw_of(level(attacker.at - victim.at)),
        ),
        Opening::Backstab => (
            ClashOutcome::Backstabbed,
            reactions.backstabbed.clone()?,
            yaw,
        ),
    };
    let clash = Clash {
        attacker: attacker.id,
        defender: victim.id,
        how,
    };
    let place = world.index_of(victim.id)?;
    (world.objects[index].yaw, world.objects[place].yaw) = (yaw, facing);
    moves::force(&mut world.objects[place], &reaction);
    world.pending_events.push(Event::Clash(clash));
    Some(clash.defender)
}

/// What `action`'s damage is multiplied by.
pub(crate) fn ratio(attacker: &Object, action: &Move) -> f32 {
    let both = action.critical.as_ref().zip(attacker.kind.body.as_ref());
    both.map_or(1.0, |(critical, body)| {
        critical.times.of(&attacker.props).0 * body.critical.of(&attacker.props).0
    })
}
