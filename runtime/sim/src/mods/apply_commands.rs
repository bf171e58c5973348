//! Carrying out a mod's orders, which have all been checked.

use std::collections::BTreeSet;
use std::sync::Arc;

use content::{ModId, Placement};

use super::command::{Command, MOST_DAMAGE, ObjectCommand, Spawn};
use crate::combat::{moves, projectiles};
use crate::presentation::appearance::follow_holders;
use crate::presentation::camera::Shake;
use crate::presentation::effects::{Goal, SoundEvent, Toast};
use crate::presentation::hud::HudEntry;
use crate::world::angles::{level, turn_between};
use crate::world::event::{Event, Hit, LossCause, Message};
use crate::world::object::ObjectId;
use crate::world::{Outcome, World};

/// Started in one tick. More would only be louder.
const MOST_NOISES: usize = 16;
/// From one call. More could not be read.
const MOST_TOASTS: usize = 64;
/// In the last few seconds. Past it, the oldest go.
const MOST_BURSTS: usize = 128;

pub(crate) fn apply_command(world: &mut World, giver: &ModId, orders: Vec<Command>) {
    let (mut removed, mut cancelled) = (BTreeSet::new(), BTreeSet::new());
    let mut placed = BTreeSet::new();
    let toasts_before = world.presentation.toasts.len();
    for order in orders {
        match order {
            Command::Spawn(order) => spawn(world, giver, order),
            Command::Shake {
                player,
                strength,
                seconds,
            } => world.add_shake(Shake {
                owner: giver.clone(),
                player,
                began: world.tick,
                strength,
                seconds,
            }),
            Command::ShowLabel(label) => world.presentation.labels.show(*label),
            Command::HideLabel(name) => world.presentation.labels.hide(giver, &name),
            Command::Burst(burst) => {
                let bursts = &mut world.presentation.bursts;
                bursts.push(burst);
                bursts.drain(..bursts.len().saturating_sub(MOST_BURSTS));
            }
            Command::SetEnvironment(change) => world
                .presentation
                .environment
                .change(giver, change, world.tick),
            Command::ResetEnvironment(seconds) => world
                .presentation
                .environment
                .reset(giver, seconds, world.tick),
            Command::Travel(departure) => _ = world.travel.departure.get_or_insert(departure),
            Command::Carry(luggage) => {
                _ = world.travel.luggage.insert(giver.clone(), luggage.into())
            }
            Command::Launch(launch) => _ = projectiles::launch(world, launch, giver),
            Command::To(id, command) => {
                if let Some(index) = world.index_of(id).filter(|_| !removed.contains(&id)) {
                    if matches!(command, ObjectCommand::Place(..) | ObjectCommand::Revive) {
                        placed.insert(id);
                    }
                    act(world, giver, index, command, &mut removed);
                }
            }
            Command::Steer(velocities) => {
                let mut next = 0;
                for (id, velocity) in velocities {
                    if let Some(index) = world.index_near(id, &mut next)
                        && let Some(life) = &mut world.objects[index].life
                    {
                        (life.steering, life.roams) = (velocity, true);
                    }
                }
            }
            Command::Strike(hit) => world.combat.dealt.push(Hit {
                damage: hit.damage.min(MOST_DAMAGE),
                ..hit
            }),
            Command::Alter(index, Some(damage)) => {
                world.combat.incoming[index].damage = damage.min(MOST_DAMAGE)
            }
            Command::Alter(index, None) => _ = cancelled.insert(index),
            Command::Publish(name, value) => {
                world
                    .mods
                    .values
                    .entry(giver.clone())
                    .or_default()
                    .insert(name, value);
            }
            Command::Conclude(outcome) if world.outcome == Outcome::Playing => {
                world.outcome = outcome
            }
            Command::Conclude(_) => {}
            Command::Toast { .. }
                if world.presentation.toasts.len() >= toasts_before + MOST_TOASTS => {}
            Command::Toast { player, text } => world.presentation.toasts.push(Toast {
                tick: world.tick,
                player,
                text,
            }),
            Command::Play { sound, at, volume } => {
                let tick = world.tick;
                let started = world
                    .presentation
                    .sounds
                    .iter()
                    .rev()
                    .take_while(|noise| noise.tick == tick);
                if started.count() < MOST_NOISES {
                    world.presentation.sounds.push(SoundEvent {
                        tick,
                        sound,
                        at,
                        volume,
                    });
                }
            }
            Command::SetGoal {
                name,
                at,
                radius,
                action,
            } => {
                let goal = Goal {
                    owner: giver.clone(),
                    name,
                    at: level(at),
                    height: Some(at.y),
                    radius,
                    action,
                };
                put(&mut world.mods.goals, goal, |a, b| {
                    (&a.owner, &a.name) == (&b.owner, &b.name)
                });
            }
            Command::SetFlags(flags) => world.mechanisms.story.set(&flags),
            Command::SetObjective(objective) => world.mechanisms.story.objective = objective,
            Command::ClearGoal(name) => world
                .mods
                .goals
                .retain(|goal| goal.owner != *giver || goal.name != name),
            Command::Send { topic, body } => {
                let message = Message {
                    sender: giver.clone(),
                    topic,
                    body,
                };
                world.pending_events.push(Event::Message(Arc::new(message)));
            }
        }
    }
    let mut places = 0..;
    world.combat.incoming.retain(|_| {
        places
            .next()
            .is_some_and(|place| !cancelled.contains(&place))
    });
    world.remove(&removed);
    world.settle_solids();
    for index in Vec::from_iter(placed.into_iter().filter_map(|id| world.index_of(id))) {
        let object = &world.objects[index];
        if world.is_player(object.id) || object.life.as_ref().is_some_and(|life| life.roams) {
            world.free(index);
        }
    }
    world.drop_idle_hits();
}

fn spawn(world: &mut World, giver: &ModId, order: Spawn) {
    let at = world.collision.solids.above_ground(order.at);
    let mut placement = Placement::usual(&order.kind, at);
    (placement.yaw, placement.tilt) = (turn_between(0.0, order.yaw), order.tilt);
    if let Some(size) = order.size {
        placement.scale = size / order.kind.size.0;
    }
    for (name, value) in order.props {
        placement.props.set(&name, value);
    }
    world.spawn(&placement, Some(giver));
}

fn act(
    world: &mut World,
    giver: &ModId,
    index: usize,
    command: ObjectCommand,
    removed: &mut BTreeSet<ObjectId>,
) {
    let id = world.objects[index].id;
    if command.is_hostile() && world.is_sheltered(id) {
        let menu = world.player(id).and_then(|player| world.menu_of(player));
        let is_own_menu = menu.is_some_and(|menu| menu.owner == *giver);
        if !is_own_menu || matches!(command, ObjectCommand::Drain(..)) {
            return;
        }
    }
    let player = world.players.iter_mut().find(|player| player.body == id);
    let object = &mut world.objects[index];
    match command {
        ObjectCommand::Remove => {
            let is_untold = object
                .life
                .as_ref()
                .is_some_and(|life| life.fight.died == Some(world.tick));
            removed.extend(
                (player.is_none() && (!object.is_dead() || object.remains() && !is_untold))
                    .then_some(id),
            )
        }
        ObjectCommand::Target(target) => {
            if let Some(life) = &mut object.life {
                (life.fight.target, life.roams) = (target, life.roams || target.is_some())
            }
        }
        ObjectCommand::Guard(is_up) => {
            if let Some(life) = &mut object.life {
                life.fight.wants_guard = is_up;
            }
        }
        ObjectCommand::Open(menu) => {
            if let Some(player) = player {
                player.menu = Some(menu.clone());
            }
        }
        ObjectCommand::Close => {
            if let Some(player) = player {
                _ = player.menu.take_if(|menu| menu.owner == *giver);
            }
        }
        ObjectCommand::Place(at, yaw) => world.put(
            index,
            world.collision.solids.above_ground(at),
            turn_between(0.0, yaw),
        ),
        ObjectCommand::Face(yaw) => {
            object.yaw = turn_between(0.0, yaw);
            if let Some(mechanism) = &mut object.mechanism {
                mechanism.rest.1 = object.yaw;
            }
            world.note_change(index);
        }
        ObjectCommand::Perform(name) => moves::perform(world, index, &name),
        ObjectCommand::Drain(amount, source) => {
            world.harm(index, amount, source, LossCause::Drain(giver.clone()))
        }
        ObjectCommand::Heal(amount) => {
            let living = object.life.iter_mut().filter(|life| life.health.now > 0.0);
            for life in living {
                life.health.add(amount);
            }
        }
        ObjectCommand::AddEffort(amount) => {
            if let Some(life) = &mut object.life {
                life.effort.add(amount);
            }
        }
        ObjectCommand::Use(user) => object.ask(user),
        ObjectCommand::Talk(dialogue) => {
            let seat = world.seat_of(id);
            seat.and_then(|seat| world.say(seat, &dialogue, ""));
        }
        ObjectCommand::Revive => world.revive(index),
        ObjectCommand::Push(velocity) => object.push(velocity),
        ObjectCommand::Restyle(change) => {
            change.apply(object, world.tick);
            follow_holders(world, &[index]);
        }
        ObjectCommand::SetCamera(change) => {
            if let Some(player) = player {
                change.apply(player, giver, world.tick);
            }
        }
        ObjectCommand::ResetCamera(seconds) => {
            if let Some(player) = player {
                player
                    .camera
                    .release(giver, |_| true, (seconds, world.tick));
            }
        }
        ObjectCommand::Set(name, value) => {
            object.props.set(&name, value);
            object.refit();
            if object.kind.terrain.is_some() || object.kind.water.is_some() {
                world.note_change(index);
            }
        }
        ObjectCommand::Show(id, anchor, element) => {
            if let Some(player) = player {
                let shown = HudEntry {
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
        ObjectCommand::Hide(name) => {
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
