//! A play session in the window: it gets the keys and the mouse, and its frames go to the view.

use bevy::prelude::*;
use bevy::window::{CursorGrabMode, CursorOptions, WindowFocused};
use view::stage::{Controls, Devices, Showing, Speaker, Step};

use crate::picture::{Picture, follow_room};
use editor::Editor;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (advance, hold_mouse, drive_speaker)
            .chain()
            .before(follow_room)
            .in_set(Step::Advance),
    );
}

/// The play session that is showing: its number, its controls, and whether it ran in the last picture.
type ShownRun = Option<((u64, u64), Controls, bool)>;

fn advance(
    mut editor: NonSendMut<Editor>,
    (devices, time): (Devices, Res<Time>),
    mut focus: MessageReader<WindowFocused>,
    mut showing: ResMut<Showing>,
    mut picture: ResMut<Picture>,
    mut showed: Local<ShownRun>,
) {
    let is_away = focus.read().last().is_some_and(|change| !change.focused);
    let is_waiting = editor.is_asking() || editor.viewport.picture.is_none();
    let Some(play_mode) = &mut editor.play_mode else {
        return;
    };
    let session = &mut play_mode.session;
    session.is_paused |= is_away;
    let is_new = showed
        .take_if(|(number, ..)| *number != play_mode.number)
        .is_some()
        || showed.is_none();
    let is_reloaded = !std::sync::Arc::ptr_eq(&showing.catalogue, session.catalogue());
    if is_new || is_reloaded || showing.now.tick != session.world().tick {
        *showing = Showing::of(session);
        picture.invalidate();
    }
    let (_, controls, ran) =
        showed.get_or_insert((play_mode.number, Controls::new(showing.now.gaze), false));
    let runs = session.is_running() && !is_waiting;
    // Not in the picture in which play resumes, or the click that resumed it would be a move.
    if std::mem::replace(ran, runs) && runs {
        devices.gather(controls, &showing.catalogue);
        showing.advance(session, controls, time.delta_secs());
    }
    if runs {
        picture.invalidate();
    } else {
        controls.let_go();
    }
}

fn hold_mouse(editor: NonSend<Editor>, mut cursor: Single<&mut CursorOptions>) {
    let holds = editor.is_in_play() && !editor.is_asking();
    if cursor.visible == holds {
        cursor.visible = !holds;
        cursor.grab_mode = if holds {
            CursorGrabMode::Locked
        } else {
            CursorGrabMode::None
        };
    }
}

fn drive_speaker(
    mut editor: NonSendMut<Editor>,
    mut speaker: NonSendMut<Speaker>,
    mut paints: ResMut<view::stage::Materials>,
) {
    match editor.take_audition() {
        Some(Some((cue, take))) => speaker.audition(Some(&cue.takes[take].samples), cue.is_loop),
        Some(None) => speaker.audition(None, false),
        None => {}
    }
    for problem in speaker
        .take_problems()
        .iter()
        .chain(&paints.take_problems())
    {
        editor.show_problem(problem);
    }
}
