//! What follows as a switch goes on or off.

use content::{Exit, Mode, Moment, Room, Switch};

use super::story::cut;
use crate::presentation::effects::Toast;
use crate::travel::Departure;
use crate::world::event::{Event, SwitchChange};
use crate::world::object::{Object, ObjectId};
use crate::world::{Outcome, World};

pub(super) fn follow(world: &mut World, index: usize, switch: &Switch, is_on: bool) {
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
    speak(world, &object, switch, user);
    if let Some(user) = user.and_then(|id| world.index_of(id)) {
        let (at, user) = (world.objects[user].at, &mut world.objects[user]);
        for life in user.life.iter_mut().filter(|life| life.health.now > 0.0) {
            life.health.add(switch.heals.of(props).0);
        }
        world.objects[index].choose_way_from(at);
    }
    if switch.checkpoint {
        for seat in 0..world.players.len() {
            let index = world.index_of(world.players[seat].body);
            if let Some(life) = index.and_then(|index| world.objects[index].life.as_mut()) {
                life.home = (object.at, object.yaw);
            }
        }
    }
    // One who arrives in an exit must step out of it first, or two rooms would pass them to and fro.
    if let Some(exit) = object.kind.exit.as_ref().filter(|_| !world.has_arrived()) {
        leave(world, &object, exit);
    }
}

/// Its words: to the player who worked it, or if none did, to all.
fn speak(world: &mut World, object: &Object, switch: &Switch, user: Option<ObjectId>) {
    let (toast, text) = (
        switch.toast.of(&object.props),
        switch.text.of(&object.props),
    );
    if !toast.is_empty() {
        world.presentation.toasts.push(Toast {
            tick: world.tick,
            player: None,
            text: cut(&toast),
        });
    }
    let seat = user.and_then(|body| world.seat_of(body));
    for seat in seat.map_or(0..world.players.len(), |seat| seat..seat + 1) {
        match object.kind.dialogue_id(&object.props) {
            Some(id) => _ = world.say(seat, &id, ""),
            None if !text.is_empty() => world.show_page(seat, &object.kind, &text),
            None => {}
        }
    }
}

fn leave(world: &mut World, object: &Object, exit: &Exit) {
    let (to, start) = (exit.to.of(&object.props), exit.start.of(&object.props));
    if !to.is_empty() {
        world.travel.departure.get_or_insert(Departure {
            room: Room::id_beside(&to, &world.room_id),
            start: Some(start).filter(|start| !start.is_empty()),
            is_afresh: false,
            asked: world.tick,
        });
    } else if world.outcome == Outcome::Playing {
        world.outcome = Outcome::Won;
    }
}
