//! A trial in the window: it gets the keys and the mouse, and its frames go to the view.

use bevy::prelude::*;
use bevy::window::{CursorGrabMode, CursorOptions, WindowFocused};
use view::stage::{Controls, Devices, Showing, Speaker, Step};

use super::picture::{Picture, follow_room};
use crate::editor::Editor;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (advance, hold_mouse, mind_speaker)
            .chain()
            .before(follow_room)
            .in_set(Step::Advance),
    );
}

/// The trial that is showing: its number, its controls, and whether it ran in the last picture.
type Showed = Option<((u64, u64), Controls, bool)>;

fn advance(
    mut editor: NonSendMut<Editor>,
    (devices, time): (Devices, Res<Time>),
    mut focus: MessageReader<WindowFocused>,
    mut showing: ResMut<Showing>,
    mut picture: ResMut<Picture>,
    mut showed: Local<Showed>,
) {
    let is_away = focus.read().last().is_some_and(|change| !change.focused);
    let is_waiting = editor.is_asking() || editor.viewport.picture.is_none();
    let Some(trial) = &mut editor.trial else {
        return;
    };
    trial.paused |= is_away;
    let playthrough = &mut trial.playthrough;
    let is_new = showed
        .take_if(|(number, ..)| *number != trial.number)
        .is_some()
        || showed.is_none();
    let is_reloaded = !std::sync::Arc::ptr_eq(&showing.catalogue, &playthrough.world().catalogue);
    if is_new || is_reloaded || showing.now.tick != playthrough.world().tick {
        *showing = Showing::still(playthrough.world().catalogue.clone(), playthrough.frame());
        picture.spoil();
    }
    let (_, controls, ran) =
        showed.get_or_insert((trial.number, Controls::new(showing.now.gaze), false));
    let runs = !trial.paused && !is_waiting;
    // Not in the picture in which play resumes, or the click that resumed it would be a move.
    if std::mem::replace(ran, runs) && runs {
        devices.gather(controls, &showing.catalogue);
        showing.advance(playthrough, controls, time.delta_secs());
    }
    if runs {
        picture.spoil();
    } else {
        controls.let_go();
    }
}

fn hold_mouse(editor: NonSend<Editor>, mut cursor: Single<&mut CursorOptions>) {
    let holds = editor.trial.as_ref().is_some_and(|trial| !trial.paused) && !editor.is_asking();
    if cursor.visible == holds {
        cursor.visible = !holds;
        cursor.grab_mode = if holds {
            CursorGrabMode::Locked
        } else {
            CursorGrabMode::None
        };
    }
}

fn mind_speaker(
    mut editor: NonSendMut<Editor>,
    mut speaker: NonSendMut<Speaker>,
    mut paints: ResMut<view::stage::Paints>,
) {
    match editor.panels.forge.audition.take() {
        Some(Some((cue, take))) => speaker.audition(Some(&cue.takes[take].samples), cue.is_loop),
        Some(None) => speaker.audition(None, false),
        None => {}
    }
    speaker
        .take_complaints()
        .iter()
        .chain(&paints.take_complaints())
        .for_each(|problem| editor.tell(problem));
}
