//! A replay in a window: it plays at the chosen speed, and goes to any moment.

mod bar;

use bevy::prelude::*;
use content::Problem;
use playthrough::{Playthrough, Timeline};
use sim::{Gaze, Tick, turn_between};

use crate::engine::Shaders;
use crate::graphics::Graphics;
use crate::scene::camera;
use crate::settings::Preferences;
use crate::showing::{Showing, Step};
use crate::window::{display, fade_in};
use crate::window_state::WindowState;

const SPEEDS: [f32; 8] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
const USUAL_SPEED: usize = 3;
/// Ticks that an arrow key skips.
const SKIP: i64 = 5 * Tick::PER_SECOND as i64;

/// Told after each picture in which the replay moved, or was paused or resumed.
pub type ReplayObserver = Box<dyn FnMut(&mut Playthrough, bool)>;

struct ReplayViewer {
    timeline: Timeline,
    playthrough: Playthrough,
    /// Where it first differs from the recording.
    difference: Option<Tick>,
    /// Among [`SPEEDS`].
    speed: usize,
    is_paused: bool,
    /// Where to go before the next picture.
    wanted: Option<Tick>,
    observer: ReplayObserver,
    told: Option<(Tick, bool)>,
}

#[derive(Clone, Copy, Component)]
enum Action {
    Pause,
    Slower,
    Faster,
    /// By so many ticks.
    Skip(i64),
    /// Moves by so many ticks, and pauses.
    Step(i64),
}

/// Returns when the window is closed.
pub fn watch(
    timeline: Timeline,
    playthrough: Playthrough,
    difference: Option<Tick>,
    preferences: Preferences,
    observer: ReplayObserver,
) -> Result<(), Problem> {
    let title = content::brief(
        &format!("NIGHT FALLS replay: {}", playthrough.world().room),
        100,
    );
    let window = Window {
        title,
        name: Some("nightfalls".into()),
        ..default()
    };
    let windows = WindowPlugin {
        primary_window: Some(window),
        ..default()
    };
    let mut app = display::open(
        windows,
        preferences,
        "leave out `--watch` to check the replay with no window",
    )?;
    let wanted = Some(timeline.begins());
    app.insert_resource(Showing::still(
        playthrough.world().catalogue.clone(),
        playthrough.frame(),
    ))
    .insert_non_send(ReplayViewer {
        timeline,
        playthrough,
        difference,
        speed: USUAL_SPEED,
        is_paused: false,
        wanted,
        observer,
        told: None,
    })
    .init_state::<WindowState>()
    .add_plugins((fade_in::plugin, bar::plugin))
    .add_systems(Update, (read_keys, project).chain().in_set(Step::Advance));
    let graphics = *app.world().resource::<Graphics>();
    app.world_mut().spawn(camera::eye(graphics));
    display::run(app)
}

impl ReplayViewer {
    fn now(&self) -> Tick {
        self.wanted.unwrap_or(self.playthrough.world().run_tick())
    }

    fn act(&mut self, act: Action) {
        match act {
            Action::Pause if self.now() >= self.timeline.ends() => {
                (self.wanted, self.is_paused) = (Some(self.timeline.begins()), false)
            }
            Action::Pause => self.is_paused ^= true,
            Action::Slower => self.speed = self.speed.saturating_sub(1),
            Action::Faster => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Action::Skip(ticks) | Action::Step(ticks) => {
                let tick = Tick(self.now().0.saturating_add_signed(ticks));
                self.wanted = Some(tick.clamp(self.timeline.begins(), self.timeline.ends()));
                self.is_paused |= matches!(act, Action::Step(_));
            }
        }
    }

    fn go_to(&mut self, tick: Tick) -> sim::Frame {
        self.timeline.seek(&mut self.playthrough, tick);
        self.playthrough.frame()
    }
}

fn read_keys(
    keys: Res<ButtonInput<KeyCode>>,
    mut viewer: NonSendMut<ReplayViewer>,
    mut exit: MessageWriter<AppExit>,
) {
    for key in keys.get_just_pressed() {
        viewer.act(match key {
            KeyCode::Space => Action::Pause,
            KeyCode::ArrowDown => Action::Slower,
            KeyCode::ArrowUp => Action::Faster,
            KeyCode::ArrowLeft => Action::Skip(-SKIP),
            KeyCode::ArrowRight => Action::Skip(SKIP),
            KeyCode::Home => Action::Skip(i64::MIN),
            KeyCode::End => Action::Skip(i64::MAX),
            KeyCode::Comma => Action::Step(-1),
            KeyCode::Period => Action::Step(1),
            KeyCode::Escape => {
                exit.write(AppExit::Success);
                return;
            }
            _ => continue,
        });
    }
}

fn project(
    mut viewer: NonSendMut<ReplayViewer>,
    mut showing: ResMut<Showing>,
    (time, shaders): (Res<Time>, Res<Shaders>),
    (play, mut next): (Res<State<WindowState>>, ResMut<NextState<WindowState>>),
) {
    let viewer = &mut *viewer;
    if let Some(tick) = viewer.wanted.take() {
        let frame = viewer.go_to(tick);
        *showing = Showing::still(viewer.playthrough.world().catalogue.clone(), frame);
    } else if *play.get() == WindowState::Running && !viewer.is_paused {
        let due = showing.blend + time.delta_secs() * SPEEDS[viewer.speed] / Tick::SECONDS;
        if due >= 1.0 {
            let tick = Tick(viewer.now().0 + due as u64);
            (showing.before, showing.now) = (viewer.go_to(Tick(tick.0 - 1)), viewer.go_to(tick));
            showing.catalogue = viewer.playthrough.world().catalogue.clone();
            if showing.before.journeys != showing.now.journeys {
                showing.before = showing.now.clone();
            }
        }
        viewer.is_paused = viewer.now() >= viewer.timeline.ends();
        showing.blend = if viewer.is_paused { 1.0 } else { due.fract() };
        // In slow motion, the camera would otherwise turn in steps.
        let (from, to) = (
            showing.before.gaze,
            viewer.playthrough.world().players[0].input.gaze,
        );
        showing.now.gaze = Gaze::new(
            from.yaw + turn_between(from.yaw, to.yaw) * showing.blend,
            from.pitch + (to.pitch - from.pitch) * showing.blend,
        );
    }
    if *play.get() == WindowState::Waiting {
        if shaders.are_ready() {
            next.set(WindowState::Running);
        }
        return;
    }
    let state = (viewer.now(), viewer.is_paused);
    if viewer.told.replace(state) != Some(state) {
        (viewer.observer)(&mut viewer.playthrough, state.1);
    }
}
