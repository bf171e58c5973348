//! From a player's presses to their moves: the buffer, combos and cancels.

use content::{Control, Move};
use serde::Serialize;

use super::criticals;
use super::moves;
use crate::movement::player;
use crate::world::World;
use crate::world::input::Input;
use crate::world::object::Object;
use crate::world::tick::Tick;

/// The one press that waits for its move to be possible.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct BufferedPress {
    pub(super) action: String,
    /// Ticks, those of hit-stop aside.
    pub(super) age: u32,
}

/// Takes in this tick's presses, and starts the move that is asked for, if it can start.
pub(crate) fn start_asked(world: &mut World, seat: usize, index: usize, input: &Input) {
    let waiting = world.players[seat].waiting.take();
    let object = &world.objects[index];
    let (Some(body), Some(playable)) = (object.living(), &object.kind.player) else {
        return;
    };
    let any_move = |control: &Control, is: fn(&Move) -> bool| {
        control
            .moves()
            .iter()
            .filter_map(|name| body.moves.get(name))
            .any(is)
    };
    let is_too_early = object.under_way().is_some_and(|(action, progress)| {
        action
            .combo
            .as_ref()
            .is_some_and(|combo| progress < combo.opens.0)
    });
    let asked = object.controls(&world.catalogue).filter(|(key, control)| {
        let is_down = input.pressed.contains(*key) && !control.moves().is_empty()
            || input.held.contains(*key) && any_move(control, |action| action.repeats);
        is_down && !(is_too_early && any_move(control, Move::is_attack))
    });
    let mut presses: Vec<_> = asked
        .map(|(key, _)| BufferedPress {
            action: world.catalogue.actions()[key].id.clone(),
            age: 0,
        })
        .collect();
    if presses.is_empty() {
        presses.extend(waiting);
    }
    if object.is_frozen() {
        world.players[seat].waiting = presses.pop();
        return;
    }

    let chosen = presses.iter().find_map(|press| {
        Some((
            choose(
                world,
                object,
                &press.action,
                playable.controls.get(&press.action)?,
            )?,
            press,
        ))
    });
    if let Some(((name, action), press)) = chosen {
        let yaw = if action.turns_freely {
            object.yaw
        } else if action.steered {
            player::way_of_roll(world, index, input)
        } else {
            world.way_to_target(object).unwrap_or(input.gaze.yaw)
        };
        let (name, press) = (name.to_owned(), press.action.clone());
        world.objects[index].yaw = yaw;
        return moves::start(world, index, &name, Some(press));
    }
    let is_own_move = object
        .life
        .as_ref()
        .and_then(|life| life.active_move.as_ref())
        .is_some_and(|active_move| active_move.action.is_some());
    let left = presses.pop().map(|press| {
        let is_held = is_own_move
            && playable
                .controls
                .get(&press.action)
                .is_some_and(|control| any_move(control, |action| action.cancels));
        BufferedPress {
            age: press.age.saturating_add(u32::from(!is_held)),
            ..press
        }
    });
    world.players[seat].waiting =
        left.filter(|press| u64::from(press.age) <= Tick::covering(playable.buffer.0));
}

/// The move that `action`, which is `control`'s, starts now, if any can start.
fn choose<'a>(
    world: &World,
    object: &'a Object,
    action: &str,
    control: &'a Control,
) -> Option<(&'a str, &'a Move)> {
    let (body, under_way) = (object.living()?, object.under_way());
    if under_way.is_some_and(|(now, progress)| now.cancel.is_none_or(|at| progress < at.0)) {
        return None;
    }
    let combo = under_way.and_then(|(now, _)| now.combo.as_ref());
    let is_again = object
        .life
        .as_ref()?
        .active_move
        .as_ref()
        .is_some_and(|active_move| active_move.action.as_deref() == Some(action));
    let all = control.moves().iter().chain(combo.map(|combo| &combo.next));
    let mut all: Vec<_> = all
        .filter_map(|name| Some((name.as_str(), body.moves.get(name)?)))
        .collect();
    // A critical comes first, and then the combo's next in place of the usual.
    let next = combo.and_then(|_| all.pop()).filter(|_| is_again);
    all.retain(|(_, wanted)| next.is_none() || wanted.critical.is_some());
    all.into_iter().chain(next).find(|(name, wanted)| {
        let is_free = under_way.is_none()
            || wanted.cancels
            || wanted.critical.is_some()
            || combo.is_some() && wanted.is_attack();
        is_free && object.can_afford(name, world.tick) && criticals::allows(world, object, name)
    })
}
