//! Switches: what works them, and what follows as they go on and off.

use std::collections::BTreeMap;

use content::{Mode, Moment, Switch, Value, WorkedBy};

use crate::event::{Event, Switching};
use crate::object::{Object, ObjectId};
use crate::world::World;

/// By an object's name: how many of the switches that are wired to it are on, and who worked one.
type Wires = BTreeMap<String, (u32, Option<ObjectId>)>;

/// One tick for those among the objects at `works`. A signal passes along one wire in each tick.
pub(crate) fn work(world: &mut World, works: &[usize]) {
    let mut wires = Wires::new();
    for object in works.iter().map(|&index| &world.objects[index]) {
        if let Some(target) = object
            .kind
            .switch
            .as_ref()
            .map(|switch| switch.target.of(&object.props))
            .filter(|name| !name.is_empty())
        {
            let (live, user) = wires.entry(target).or_default();
            if object.is_on() {
                (*live, *user) = (
                    *live + 1,
                    user.or(object.works.as_ref().and_then(|works| works.user)),
                );
            }
        }
    }
    for &index in works {
        let kind = world.objects[index].kind.clone();
        if let Some(switch) = &kind.switch {
            let working = working(world, &world.objects[index], switch, &wires);
            if let Some(is_on) = settle(world, index, switch, working) {
                follow(world, index, switch, is_on);
            }
        }
    }
}

/// Whether it is being worked, and by whom; `None` if only code can work it.
fn working(
    world: &World,
    object: &Object,
    switch: &Switch,
    wires: &Wires,
) -> Option<(bool, Option<ObjectId>)> {
    let (works, when) = (object.works.as_ref()?, switch.when.of(&object.props));
    let mut occupants = world
        .occupants
        .get(&object.id)
        .into_iter()
        .flatten()
        .copied();
    let by = |user: Option<ObjectId>| (user.is_some(), user);
    let (is_worked, user) = match &switch.by {
        WorkedBy::Use { .. } => {
            let is_held = works.was_worked && switch.mode.of(&object.props) == Mode::Held;
            let holds_on = |user: &ObjectId| {
                world
                    .object(*user)
                    .is_some_and(|user| world.reach_to(user, object).is_some())
            };
            by(works
                .user
                .filter(|user| works.is_asked || is_held && holds_on(user)))
        }
        WorkedBy::Touch => by(occupants.find(|body| world.is_player(*body))),
        WorkedBy::Weight => by(occupants.next()),
        WorkedBy::Wires(needed) => match wires.get(&*object.name) {
            Some(&(live, user)) => (live as f32 >= needed.of(&object.props).0, user),
            None if when.is_empty() => return None,
            None => (true, None),
        },
    };
    Some((is_worked && when.hold_in(&world.story.flags), user))
}

/// Sets its state, and gives that if it isn't what it was in the last tick, as code can change it too.
fn settle(
    world: &mut World,
    index: usize,
    switch: &Switch,
    working: Option<(bool, Option<ObjectId>)>,
) -> Option<bool> {
    let Object { works, props, .. } = &mut world.objects[index];
    let (works, mut is_on) = (works.as_mut()?, switch.is_on(props));
    let (mode, seconds) = (switch.mode.of(props), switch.seconds.of(props).0);
    let (is_worked, user) = working.unwrap_or_default();
    let is_anew = std::mem::take(&mut works.is_asked) || !works.was_worked;
    match mode {
        Mode::Toggle => is_on ^= is_worked && is_anew,
        Mode::Once => is_on |= is_worked && is_anew,
        Mode::Held if working.is_some() => is_on = is_worked || is_on && seconds > 0.0,
        Mode::Held => {}
    }
    works.until = match works.until {
        _ if !is_on || seconds == 0.0 || mode == Mode::Held && is_worked => None,
        until => until.or(Some(world.tick.after(seconds))),
    };
    is_on &= works.until.take_if(|until| *until <= world.tick).is_none();
    (works.was_worked, works.user) = (is_worked, user.filter(|_| is_worked).or(works.user));
    if is_on != switch.is_on(props) {
        props.set(&switch.state, Value::Flag(is_on));
    }
    (std::mem::replace(&mut works.was_on, is_on) != is_on).then_some(is_on)
}

fn follow(world: &mut World, index: usize, switch: &Switch, is_on: bool) {
    let object = world.objects[index].clone();
    let (props, user) = (
        &object.props,
        object.works.as_ref().and_then(|works| works.user),
    );
    world.untold.push(Event::Switched(Switching {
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
            world.story.set(&switch.sets.of(props).opposite());
        }
        return;
    }
    world.story.set(&switch.sets.of(props));
    world.story.suggest(&switch.objective.of(props));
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
