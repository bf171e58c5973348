//! Carrying out a mod's orders, which have all been checked.

use std::collections::BTreeSet;
use std::sync::Arc;

use content::{ModId, Placement};

use crate::compass::{level, turn_between};
use crate::event::{Event, Hit, Hurt, Message};
use crate::hud::Shown;
use crate::object::ObjectId;
use crate::order::{Deed, MOST_DAMAGE, Order};
use crate::signs::{Goal, Noise, Toast};
use crate::world::{Outcome, World};
use crate::{flight, moves};

/// Started in one tick. More would only be louder.
const MOST_NOISES: usize = 16;
/// From one call. More could not be read.
const MOST_TOASTS: usize = 64;

pub(crate) fn obey(world: &mut World, giver: &ModId, orders: Vec<Order>) {
    let (mut removed, mut cancelled) = (BTreeSet::new(), BTreeSet::new());
    let toasts_before = world.toasts.len();
    for order in orders {
        match order {
            Order::Spawn(kind, at, yaw) => {
                let placement = Placement::usual(&kind, world.solids.above_ground(at));
                world.spawn(
                    &Placement {
                        yaw: turn_between(0.0, yaw),
                        ..placement
                    },
                    Some(giver),
                );
            }
            Order::Launch(launch) => _ = flight::launch(world, launch, giver),
            Order::To(id, deed) => {
                if let Some(index) = world.index_of(id).filter(|_| !removed.contains(&id)) {
                    act(world, giver, index, deed, &mut removed);
                }
            }
            Order::Steer(velocities) => {
                let mut next = 0;
                for (id, velocity) in velocities {
                    if let Some(index) = world.index_near(id, &mut next)
                        && let Some(life) = &mut world.objects[index].life
                    {
                        (life.steering, life.roams) = (velocity, true);
                    }
                }
            }
            Order::Strike(hit) => world.dealt.push(Hit {
                damage: hit.damage.min(MOST_DAMAGE),
                ..hit
            }),
            Order::Alter(index, Some(damage)) => {
                world.incoming[index].damage = damage.min(MOST_DAMAGE)
            }
            Order::Alter(index, None) => _ = cancelled.insert(index),
            Order::Publish(name, value) => {
                world
                    .values
                    .entry(giver.clone())
                    .or_default()
                    .insert(name, value);
            }
            Order::Conclude(outcome) if world.outcome == Outcome::Playing => {
                world.outcome = outcome
            }
            Order::Conclude(_) => {}
            Order::Toast { .. } if world.toasts.len() >= toasts_before + MOST_TOASTS => {}
            Order::Toast { player, text } => world.toasts.push(Toast {
                tick: world.tick,
                player,
                text,
            }),
            Order::Play { sound, at, volume } => {
                let tick = world.tick;
                let started = world
                    .noises
                    .iter()
                    .rev()
                    .take_while(|noise| noise.tick == tick);
                if started.count() < MOST_NOISES {
                    world.noises.push(Noise {
                        tick,
                        sound,
                        at,
                        volume,
                    });
                }
            }
            Order::SetGoal {
                name,
                at,
                radius,
                action,
            } => {
                let goal = Goal {
                    owner: giver.clone(),
                    name,
                    at: level(at),
                    radius,
                    action,
                };
                put(&mut world.goals, goal, |a, b| {
                    (&a.owner, &a.name) == (&b.owner, &b.name)
                });
            }
            Order::SetFlags(flags) => world.story.set(&flags),
            Order::SetObjective(objective) => world.story.objective = objective,
            Order::ClearGoal(name) => world
                .goals
                .retain(|goal| goal.owner != *giver || goal.name != name),
            Order::Send { topic, body } => {
                let message = Message {
                    sender: giver.clone(),
                    topic,
                    body,
                };
                world.untold.push(Event::Message(Arc::new(message)));
            }
        }
    }
    let mut places = 0..;
    world.incoming.retain(|_| {
        places
            .next()
            .is_some_and(|place| !cancelled.contains(&place))
    });
    world.remove(&removed);
    world.drop_idle_hits();
}

fn act(
    world: &mut World,
    giver: &ModId,
    index: usize,
    deed: Deed,
    removed: &mut BTreeSet<ObjectId>,
) {
    let id = world.objects[index].id;
    let player = world.players.iter_mut().find(|player| player.body == id);
    let object = &mut world.objects[index];
    match deed {
        Deed::Remove => {
            let is_untold = object
                .life
                .as_ref()
                .is_some_and(|life| life.fight.died == Some(world.tick));
            removed.extend(
                (player.is_none() && (!object.is_dead() || object.remains() && !is_untold))
                    .then_some(id),
            )
        }
        Deed::Target(target) => object.life.iter_mut().for_each(|life| {
            (life.fight.target, life.roams) = (target, life.roams || target.is_some())
        }),
        Deed::Guard(is_up) => object
            .life
            .iter_mut()
            .for_each(|life| life.fight.wants_guard = is_up),
        Deed::Open(menu) => player
            .into_iter()
            .for_each(|player| player.menu = Some(menu.clone())),
        Deed::Close => player
            .into_iter()
            .for_each(|player| _ = player.menu.take_if(|menu| menu.owner == *giver)),
        Deed::Place(at, yaw) => {
            world.put(index, world.solids.above_ground(at), turn_between(0.0, yaw))
        }
        Deed::Face(yaw) => {
            object.yaw = turn_between(0.0, yaw);
            object
                .works
                .iter_mut()
                .for_each(|works| works.rest.1 = object.yaw);
            world.are_solids_stale |= object.kind.is_physical();
        }
        Deed::Perform(name) => moves::perform(world, index, &name),
        Deed::Drain(amount, source) => {
            world.harm(index, amount, source, Hurt::Drain(giver.clone()))
        }
        Deed::Heal(amount) => {
            let living = object.life.iter_mut().filter(|life| life.health.now > 0.0);
            living.for_each(|life| life.health.add(amount));
        }
        Deed::AddEffort(amount) => object
            .life
            .iter_mut()
            .for_each(|life| life.effort.add(amount)),
        Deed::Use(user) => object.ask(user),
        Deed::Talk(dialogue) => {
            let seat = world.seat_of(id);
            seat.and_then(|seat| world.say(seat, &dialogue, ""));
        }
        Deed::Revive => world.revive(index),
        Deed::Set(name, value) => {
            object.props.set(&name, value);
            object.refit();
            world.are_solids_stale |= object.kind.terrain.is_some() || object.kind.water.is_some();
        }
        Deed::Show(id, anchor, element) => {
            if let Some(player) = player {
                let shown = Shown {
                    owner: giver.clone(),
                    id,
                    anchor,
                    element,
                };
                put(&mut player.hud, shown, |a, b| {
                    (&a.owner, &a.id) == (&b.owner, &b.id)
                });
            }
        }
        Deed::Hide(name) => {
            if let Some(player) = player {
                player
                    .hud
                    .retain(|shown| shown.owner != *giver || shown.id != name);
            }
        }
    }
}

/// In place of the one that it `replaces`, or else last.
fn put<T>(list: &mut Vec<T>, new: T, replaces: impl Fn(&T, &T) -> bool) {
    match list.iter_mut().find(|old| replaces(&new, old)) {
        Some(old) => *old = new,
        None => list.push(new),
    }
}
