//! The blows that are on their way to the bot: those of foes' wind-ups, and projectiles.

use glam::Vec2;
use sim::{Object, ObjectId, Tick, World, level};

use super::move_choice::ReachCache;

/// Metres. It minds nothing farther off.
pub(super) const AWARENESS: f32 = 12.0;
/// Metres that it allows beyond a blow's reach.
const MARGIN: f32 = 0.6;

pub(super) struct Threat {
    /// Whose it is, and which of their move's.
    pub id: (ObjectId, usize),
    /// Seconds until it comes, and since it could first be seen.
    pub due: f32,
    pub seen: f32,
    /// From the bot to where it comes from.
    pub way: Vec2,
    pub is_parryable: bool,
    pub is_blockable: bool,
}

/// Soonest first.
pub(super) fn gather(world: &World, me: &Object, lore: &mut ReachCache) -> Vec<Threat> {
    let (here, girth) = (level(me.at), me.living().map_or(0.0, |body| body.radius.0));
    let mut threats = Vec::new();
    for foe in world.near(here, AWARENESS).filter(|foe| me.opposes(foe)) {
        let Some(((action, progress), life)) = foe.under_way().zip(foe.life.as_ref()) else {
            continue;
        };
        let (seconds, way) = (action.seconds.of(&foe.props).0, level(foe.at) - here);
        let gone = action.carried(0.0, progress, &foe.props);
        for (place, &(at, reach)) in lore
            .blows(foe, life.doing().unwrap_or_default())
            .iter()
            .enumerate()
        {
            // A blade meets its target some way into its window.
            let open = action
                .windows()
                .iter()
                .find(|window| window.opens == at)
                .map_or(0.0, |window| window.closes - window.opens);
            if progress < at + open
                && foe.distance_to(me) <= reach - gone + girth + MARGIN
                && (foe.height_apart(me) == 0.0 || world.sees(foe, me))
            {
                threats.push(Threat {
                    id: (foe.id, place),
                    due: (at + open / 2.0 - progress) * seconds
                        + life.fight.frozen as f32 * Tick::SECONDS,
                    seen: progress * seconds,
                    way,
                    is_parryable: action.forces().all(|force| force.parryable),
                    is_blockable: action.forces().all(|force| force.blockable),
                });
            }
        }
    }
    // Projectiles are the youngest objects.
    for shot in world
        .objects
        .iter()
        .rev()
        .take_while(|object| object.maker.is_some() || world.is_player(object.id))
    {
        let Some((velocity, projectile)) = shot
            .flying_at(me)
            .map(level)
            .zip(shot.kind.projectile.as_ref())
        else {
            continue;
        };
        let way = level(shot.at) - here;
        let due = -way.dot(velocity) / velocity.length_squared();
        if due > 0.0
            && way.length() < AWARENESS
            && (way + velocity * due).length() < girth + projectile.radius.0 + MARGIN / 2.0
        {
            threats.push(Threat {
                id: (shot.id, 0),
                due,
                seen: f32::MAX,
                way,
                is_parryable: false,
                is_blockable: projectile.force.blockable,
            });
        }
    }
    threats.sort_by(|a, b| a.due.total_cmp(&b.due));
    threats
}
