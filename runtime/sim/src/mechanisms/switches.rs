//! Switches: what works them, and whether they are on.

use std::collections::VecDeque;
use std::sync::Arc;

use content::{Flags, Kind, Mode, Props, Switch, Value, WorkedBy};
use serde::{Deserialize, Serialize};

use super::effects::follow;
use super::wires::Wires;
use crate::world::object::{Object, ObjectId};
use crate::world::tick::Tick;
use crate::world::{ActiveObjects, World};

/// Whether a switch is being worked, and by whom.
type Working = (bool, Option<ObjectId>);

/// What a switch that counts remembers.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Count {
    /// How many of its wires were on in the last tick.
    live: u32,
    total: u32,
}

/// The changes in a switch's working that it has yet to feel, and what it feels now.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct DelayLine {
    coming: VecDeque<(Tick, Working)>,
    felt: Working,
}

impl DelayLine {
    /// Past this many changes on their way, the newest cancel each other.
    const MOST: usize = 256;

    fn pass(&mut self, working: Working, (now, seconds): (Tick, f32)) -> Working {
        let latest = self
            .coming
            .back()
            .map_or(self.felt, |(_, working)| *working);
        if working.0 != latest.0 && self.coming.len() >= Self::MOST {
            self.coming.pop_back();
        } else if working.0 != latest.0 {
            self.coming.push_back((now.after(seconds), working));
        }
        if let Some((_, due)) = self.coming.pop_front_if(|(at, _)| *at <= now) {
            self.felt = due;
        }
        self.felt
    }
}

/// What a switch's fields come to for one object. They are kept until its properties change, since
/// reading them in every tick would be most of the cost of a room with a story.
#[derive(Debug)]
pub(crate) struct SwitchFields {
    of: (Arc<Kind>, Props),
    is_on: bool,
    mode: Mode,
    seconds: f32,
    when: Flags,
    delay: f32,
    targets: Vec<String>,
}

impl SwitchFields {
    fn of(
        Object {
            kind,
            props,
            mechanism,
            ..
        }: &mut Object,
    ) -> Option<Arc<Self>> {
        let (switch, kept) = (kind.switch.as_ref()?, &mut mechanism.as_mut()?.fields);
        kept.take_if(|kept| !Arc::ptr_eq(&kept.of.0, kind) || !kept.of.1.is_clone_of(props));
        let read = || Self {
            of: (kind.clone(), props.clone()),
            is_on: switch.is_on(props),
            mode: switch.mode.of(props),
            seconds: switch.seconds.of(props).0,
            when: switch.when.of(props),
            delay: switch.delay.of(props).0,
            targets: switch.target.of(props).0,
        };
        Some(kept.get_or_insert_with(|| read().into()).clone())
    }
}

/// One tick for them all. A signal passes along one wire in each tick.
pub(crate) fn work(world: &mut World, active_objects: &ActiveObjects) {
    let switches: Vec<_> = (active_objects.mechanism.iter())
        .filter_map(|&index| Some((index, SwitchFields::of(&mut world.objects[index])?)))
        .collect();
    if switches.is_empty() {
        return;
    }
    let mut wires = Wires::of(world, &active_objects.awaited);
    for (index, fields) in &switches {
        let user = world.objects[*index]
            .mechanism
            .as_ref()
            .and_then(|mechanism| mechanism.user);
        wires.add(&fields.targets, fields.is_on, user);
    }
    for (index, fields) in &switches {
        if let Some(switch) = &fields.of.0.switch {
            let working = match &switch.by {
                WorkedBy::Count(needed) => {
                    count(world, *index, needed.of(&fields.of.1).0, fields, &wires)
                }
                _ => working(world, &world.objects[*index], switch, fields, &wires),
            };
            if let Some(is_on) = settle(world, *index, switch, fields, working) {
                follow(world, *index, switch, is_on);
            }
        }
    }
}

/// Counts the wires that have just gone on, while its `when` holds. It is worked each time that they come to `needed`.
fn count(
    world: &mut World,
    index: usize,
    needed: f32,
    fields: &SwitchFields,
    wires: &Wires,
) -> Option<Working> {
    let object = &mut world.objects[index];
    let (incoming, mechanism) = (wires.to(&object.name)?, object.mechanism.as_mut()?);
    let count = &mut mechanism.count;
    let new = incoming
        .live
        .saturating_sub(std::mem::replace(&mut count.live, incoming.live));
    if fields.when.hold_in(&world.mechanisms.story.flags) {
        count.total = count.total.saturating_add(new);
    }
    // A tick's rest between two workings lets each be felt.
    let left = count
        .total
        .checked_sub((needed.ceil() as u32).max(1))
        .filter(|_| !mechanism.was_worked);
    count.total = left.unwrap_or(count.total);
    Some((left.is_some(), incoming.user))
}

/// `None` if only code can work it.
fn working(
    world: &World,
    object: &Object,
    switch: &Switch,
    SwitchFields { mode, when, .. }: &SwitchFields,
    wires: &Wires,
) -> Option<Working> {
    let mechanism = object.mechanism.as_ref()?;
    let occupants = || {
        world
            .mechanisms
            .occupants
            .get(&object.id)
            .into_iter()
            .flatten()
            .copied()
    };
    let by = |user: Option<ObjectId>| (user.is_some(), user);
    let (is_worked, user) = match &switch.by {
        WorkedBy::Use { .. } => {
            let is_held = mechanism.was_worked && *mode == Mode::Held;
            let holds_on = |user: &ObjectId| {
                world
                    .object(*user)
                    .is_some_and(|user| world.reach_to(user, object).is_some())
            };
            by(mechanism
                .user
                .filter(|user| mechanism.is_asked || is_held && holds_on(user)))
        }
        WorkedBy::Touch => {
            let has_use_for_it = |body: &ObjectId| {
                let life = world.object(*body).and_then(|body| body.life.as_ref());
                switch.heals.of(&object.props).0 == 0.0
                    || life.is_some_and(|life| life.health.now < life.health.most)
            };
            by(occupants().find(|body| world.is_player(*body) && has_use_for_it(body)))
        }
        WorkedBy::Weight => by(occupants().next()),
        WorkedBy::Wires(needed) | WorkedBy::Count(needed) => match wires.to(&object.name) {
            Some(incoming) => (
                incoming.live as f32 >= needed.of(&object.props).0,
                incoming.user,
            ),
            None if when.is_empty() => {
                let metres =
                    Some(switch.near.of(&object.props).0).filter(|metres| *metres > 0.0)?;
                let mut players = (0..world.players.len()).filter_map(|seat| world.body_of(seat));
                by(players
                    .find(|player| world.can_strike(object, player, metres))
                    .map(|player| player.id))
            }
            None => (true, None),
        },
    };
    Some((
        is_worked && when.hold_in(&world.mechanisms.story.flags),
        user,
    ))
}

/// Sets its state, and gives that if it isn't what it was in the last tick, as code can change it too.
fn settle(
    world: &mut World,
    index: usize,
    switch: &Switch,
    fields: &SwitchFields,
    working: Option<Working>,
) -> Option<bool> {
    let Object {
        mechanism, props, ..
    } = &mut world.objects[index];
    let (mechanism, mut is_on) = (mechanism.as_mut()?, fields.is_on);
    let (mode, seconds) = (fields.mode, fields.seconds);
    let (mut is_worked, mut user) = working.unwrap_or_default();
    let mut is_anew = std::mem::take(&mut mechanism.is_asked) || !mechanism.was_worked;
    if fields.delay > 0.0 {
        (is_worked, user) = mechanism
            .delayed
            .pass((is_worked, user), (world.tick, fields.delay));
        is_anew = !mechanism.was_worked;
    }
    match mode {
        Mode::Toggle => is_on ^= is_worked && is_anew,
        Mode::Once => is_on |= is_worked && is_anew,
        Mode::Held if working.is_some() => is_on = is_worked || is_on && seconds > 0.0,
        Mode::Held => {}
    }
    mechanism.until = match mechanism.until {
        _ if !is_on || seconds == 0.0 || mode == Mode::Held && is_worked => None,
        until => until.or(Some(world.tick.after(seconds))),
    };
    is_on &= mechanism
        .until
        .take_if(|until| *until <= world.tick)
        .is_none();
    (mechanism.was_worked, mechanism.user) =
        (is_worked, user.filter(|_| is_worked).or(mechanism.user));
    if is_on != fields.is_on {
        props.set(&switch.state, Value::Flag(is_on));
    }
    (std::mem::replace(&mut mechanism.was_on, is_on) != is_on).then_some(is_on)
}
