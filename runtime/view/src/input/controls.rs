//! Keys, mouse and gamepads, gathered into the input for the next tick.

use bevy::ecs::system::SystemParam;
use bevy::input::mouse::AccumulatedMouseMotion;
use bevy::prelude::*;
use content::{Catalogue, Key};
use sim::{Actions, Camera, Frame, Gaze, Input};

use super::mod_menu::{Cursor, dismissal};
use crate::settings::Preferences;
use crate::showing::{Showing, Step};
use crate::window_state::WindowState;
use session::Session;
use sim::Tick;

/// Degrees for each count of mouse movement, at a sensitivity of 1.
const DEGREES_PER_COUNT: f32 = 0.1;
/// Degrees a second with a stick all the way over, likewise.
const DEGREES_PER_SECOND: f32 = 200.0;
/// The share of a stick's travel that does nothing, since few rest at their very centre.
const DEAD_ZONE: f32 = 0.2;

pub fn plugin(app: &mut App) {
    // Not in the picture in which play resumes, or the click on the menu would count as a move.
    let playing = in_state(WindowState::Running).and_eager(not(state_changed::<WindowState>));
    app.add_systems(Update, gather.before(Step::Advance).run_if(playing))
        .add_systems(OnExit(WindowState::Running), let_go);
}

#[derive(Resource)]
pub struct Controls {
    input: Input,
    /// While a mod's menu is open.
    cursor: Option<Cursor>,
    /// Whether a staged shot has the camera.
    is_watching: bool,
    /// Whose limits the gaze is kept within.
    camera: Camera,
}

impl Controls {
    pub fn new(gaze: Gaze) -> Self {
        Self {
            input: Input::idle(gaze),
            cursor: None,
            is_watching: false,
            camera: Camera::default(),
        }
    }

    /// A press waits for a tick however many pictures come first, and counts for only one.
    pub fn take(&mut self) -> Input {
        let input = Input {
            held: Actions(self.input.held.0 | self.input.pressed.0),
            ..self.input
        };
        (self.input.pressed, self.input.answer) = (Actions::default(), None);
        input
    }

    pub fn let_go(&mut self) {
        self.input = Input::idle(self.input.gaze);
    }

    /// Takes up a new frame's menu, and the gaze that its lock-on has turned.
    pub(crate) fn follow(&mut self, frame: &Frame) {
        if frame.target.is_some() {
            self.input.gaze.yaw = frame.gaze.yaw;
        }
        self.is_watching = frame.shot.is_some();
        self.camera.clone_from(&frame.camera);
        self.cursor = frame
            .menu
            .as_ref()
            .map(|menu| Cursor::follow(self.cursor.take(), menu));
    }

    /// The camera and the lit line answer the player at once, without waiting for a tick.
    pub(crate) fn lead(&self, frame: &mut Frame) {
        frame.gaze.pitch = self.input.gaze.pitch;
        if frame.target.is_none() {
            frame.gaze.yaw = self.input.gaze.yaw;
        }
        if let Some((menu, cursor)) = frame.menu.as_mut().zip(self.cursor.as_ref()) {
            menu.suggested = Some(cursor.line);
        }
    }
}

fn let_go(mut controls: ResMut<Controls>) {
    controls.let_go();
}

fn gather(mut controls: ResMut<Controls>, showing: Res<Showing>, devices: Devices) {
    devices.gather(&mut controls, &showing.catalogue);
}

#[derive(SystemParam)]
pub struct Devices<'w, 's> {
    pads: Query<'w, 's, &'static Gamepad>,
    time: Res<'w, Time>,
    preferences: Res<'w, Preferences>,
    keys: Res<'w, ButtonInput<KeyCode>>,
    mouse: Res<'w, ButtonInput<MouseButton>>,
    motion: Res<'w, AccumulatedMouseMotion>,
    wheel: super::wheel::Wheel<'w, 's>,
}

impl Devices<'_, '_> {
    /// Whether it is down, and whether it went down in this picture.
    pub(crate) fn state(&self, key: Key) -> (bool, bool) {
        let (codes, button) = switches(key);
        match key {
            Key::Pad(pad) => {
                let any = |is: fn(&Gamepad, GamepadButton) -> bool| {
                    self.pads
                        .iter()
                        .any(|device| is(device, super::pad::button(pad)))
                };
                (any(Gamepad::pressed), any(Gamepad::just_pressed))
            }
            _ => (
                self.keys.any_pressed(codes.iter().copied()) || self.mouse.any_pressed(button),
                self.keys.any_just_pressed(codes.iter().copied())
                    || self.mouse.any_just_pressed(button),
            ),
        }
    }

    /// Right and away, up to length 1.
    fn stick(&self, which: fn(&Gamepad) -> Vec2) -> Vec2 {
        let (way, travel) = self
            .pads
            .iter()
            .map(which)
            .sum::<Vec2>()
            .normalize_and_length();
        way * f32::inverse_lerp(DEAD_ZONE, 1.0, travel).clamp(0.0, 1.0)
    }

    pub fn gather(&self, controls: &mut Controls, catalogue: &Catalogue) {
        let Self {
            preferences,
            keys,
            mouse,
            motion,
            wheel,
            ..
        } = self;
        let (input, settings) = (&mut controls.input, preferences.settings());
        if controls.cursor.is_some() || controls.is_watching {
            let answer = match &mut controls.cursor {
                Some(cursor) => cursor.answer(keys, mouse, motion.delta, wheel.lines()),
                None => dismissal(keys, mouse),
            };
            *input = Input {
                answer: input.answer.or(answer),
                ..Input::idle(input.gaze)
            };
            return;
        }
        // Squared, so that a small push can aim finely.
        let push = self.stick(Gamepad::right_stick) * Vec2::new(1.0, -0.6);
        let turn = (motion.delta * DEGREES_PER_COUNT
            + push * push.length() * DEGREES_PER_SECOND * self.time.delta_secs())
            * settings.sensitivity;
        let tilt = if settings.invert { -turn.y } else { turn.y };
        input.gaze = controls.camera.turned(input.gaze, -turn.x, tilt);

        (input.held, input.stick) = (
            Actions::default(),
            self.stick(Gamepad::left_stick).to_array().into(),
        );
        for (index, action) in catalogue.actions().iter().enumerate() {
            for (is_held, is_pressed) in settings
                .keys
                .keys(action)
                .iter()
                .map(|key| self.state(*key))
            {
                if is_held {
                    input.held.insert(index);
                }
                if is_pressed {
                    input.pressed.insert(index);
                }
            }
        }
    }
}

fn switches(key: Key) -> (&'static [KeyCode], Option<MouseButton>) {
    use KeyCode::*;
    static LETTERS: [KeyCode; 26] = [
        KeyA, KeyB, KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM, KeyN, KeyO,
        KeyP, KeyQ, KeyR, KeyS, KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ,
    ];
    static DIGITS: [KeyCode; 10] = [
        Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
    ];
    let codes: &[KeyCode] = match key {
        Key::Letter(letter) => std::slice::from_ref(&LETTERS[usize::from(letter)]),
        Key::Digit(digit) => std::slice::from_ref(&DIGITS[usize::from(digit)]),
        Key::Space => &[Space],
        Key::Shift => &[ShiftLeft, ShiftRight],
        Key::Ctrl => &[ControlLeft, ControlRight],
        Key::Alt => &[AltLeft, AltRight],
        Key::Tab => &[Tab],
        Key::Enter => &[Enter, NumpadEnter],
        Key::Up => &[ArrowUp],
        Key::Down => &[ArrowDown],
        Key::Left => &[ArrowLeft],
        Key::Right => &[ArrowRight],
        Key::Pad(_) => &[],
        Key::MouseLeft => return (&[], Some(MouseButton::Left)),
        Key::MouseRight => return (&[], Some(MouseButton::Right)),
        Key::MouseMiddle => return (&[], Some(MouseButton::Middle)),
    };
    (codes, None)
}

impl Showing {
    /// Plays on for `seconds`, and shows where that leads.
    pub fn advance(&mut self, session: &mut Session, controls: &mut Controls, seconds: f32) {
        let due = self.blend + seconds / Tick::SECONDS;
        let ticks = due as u32;
        for left in (0..ticks).rev() {
            session.tick(Some(controls.take()));
            if session.world().travel.journeys != self.now.journeys {
                *self = Self::of(session);
                *controls = Controls::new(self.now.gaze);
                return;
            }
            if left < 2 {
                self.before = std::mem::replace(&mut self.now, session.frame());
                controls.follow(&self.now);
            }
        }
        self.blend = due.fract();
        controls.lead(&mut self.now);
    }
}
