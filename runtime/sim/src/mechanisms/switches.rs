//! Switches: what works them, and what follows as they go on and off.

use std::collections::BTreeMap;
use std::sync::Arc;

use content::{Flags, Kind, Mode, Moment, Props, Switch, Value, WorkedBy};

use crate::world::World;
use crate::world::event::{Event, SwitchChange};
use crate::world::object::{Object, ObjectId};

/// By an object's name: how many of the switches that are wired to it are on, and who worked one.
type Wires<'a> = BTreeMap<&'a str, (u32, Option<ObjectId>)>;

/// What a switch's fields come to for one object. They are kept until its properties change, since
/// reading them in every tick would be most of the cost of a room with a story.
#[derive(Debug)]
pub(crate) struct SwitchFields {
    of: (Arc<Kind>, Props),
    is_on: bool,
    mode: Mode,
    seconds: f32,
    when: Flags,
    target: String,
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
            target: switch.target.of(props),
        };
        Some(kept.get_or_insert_with(|| read().into()).clone())
    }
}

/// One tick for those among the objects at `works`. A signal passes along one wire in each tick.
pub(crate) fn work(world: &mut World, mechanism: &[usize]) {
    let switches: Vec<_> = (mechanism.iter())
        .filter_map(|&index| Some((index, SwitchFields::of(&mut world.objects[index])?)))
        .collect();
    let mut wires = Wires::new();
    for (index, fields) in switches
        .iter()
        .filter(|(_, fields)| !fields.target.is_empty())
    {
        let (live, user) = wires.entry(&fields.target).or_default();
        if fields.is_on {
            *live += 1;
            *user = user.or(world.objects[*index]
                .mechanism
                .as_ref()
                .and_then(|mechanism| mechanism.user));
        }
    }
    for (index, fields) in &switches {
        if let Some(switch) = &fields.of.0.switch {
            let working = working(world, &world.objects[*index], switch, fields, &wires);
            if let Some(is_on) = settle(world, *index, switch, fields, working) {
                follow(world, *index, switch, is_on);
            }
        }
    }
}

/// Whether it is being worked, and by whom; `None` if only code can work it.
fn working(
    world: &World,
    object: &Object,
    switch: &Switch,
    SwitchFields { mode, when, .. }: &SwitchFields,
    wires: &Wires,
) -> Option<(bool, Option<ObjectId>)> {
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
        WorkedBy::Touch => by(occupants().find(|body| world.is_player(*body))),
        WorkedBy::Weight => by(occupants().next()),
        WorkedBy::Wires(needed) => match wires.get(&*object.name) {
            Some(&(live, user)) => (live as f32 >= needed.of(&object.props).0, user),
            None if when.is_empty() => return None,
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
    working: Option<(bool, Option<ObjectId>)>,
) -> Option<bool> {
    let Object {
        mechanism, props, ..
    } = &mut world.objects[index];
    let (mechanism, mut is_on) = (mechanism.as_mut()?, fields.is_on);
    let (mode, seconds) = (fields.mode, fields.seconds);
    let (is_worked, user) = working.unwrap_or_default();
    let is_anew = std::mem::take(&mut mechanism.is_asked) || !mechanism.was_worked;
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

fn follow(world: &mut World, index: usize, switch: &Switch, is_on: bool) {
    let object = world.objects[index].clone();
    let (props, user) = (
        &object.props,
        object
            .mechanism
            .as_ref()
            .and_then(|mechanism| mechanism.user),
    );
    world.pending_events.push(Event::Switched(SwitchChange {
        object: object.id,
        user,
        is_on,
    }));
    // One that the room begins with on makes no noise about it.
    if world.tick.0 > 1 {
        world.cue(index, if is_on { Moment::On } else { Moment::Off });
    }
    if !is_on {
        if switch.mode.of(props) != Mode::Once {
            world
                .mechanisms
                .story
                .set(&switch.sets.of(props).opposite());
        }
        return;
    }
    world.mechanisms.story.set(&switch.sets.of(props));
    world.mechanisms.story.suggest(&switch.objective.of(props));
    if object.kind.shot.is_some() {
        world.stage(object.id);
    }
    if let Some(id) = object.kind.dialogue_id(props) {
        let seat = user.and_then(|body| world.seat_of(body));
        for seat in seat.map_or(0..world.players.len(), |seat| seat..seat + 1) {
            world.say(seat, &id, "");
        }
    }
}
