//! A replay in a window: it plays at the chosen speed, and goes to any moment.

mod bar;

use bevy::prelude::*;
use content::Problem;
use playthrough::{Playthrough, Timeline};
use sim::{Gaze, Tick, turn_between};

use crate::engine::{Graphics, Shaders};
use crate::scene::camera;
use crate::showing::{Showing, Step};
use crate::window::pause::Play;
use crate::window::settings::Preferences;
use crate::window::{curtain, display};

const SPEEDS: [f32; 8] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
const USUAL_SPEED: usize = 3;
/// Ticks that an arrow key skips.
const SKIP: i64 = 5 * Tick::PER_SECOND as i64;

/// Told after each picture in which the replay moved, or was paused or resumed.
pub type Audience = Box<dyn FnMut(&mut Playthrough, bool)>;

struct Projector {
    timeline: Timeline,
    playthrough: Playthrough,
    /// Where it first differs from the recording.
    difference: Option<Tick>,
    /// Among [`SPEEDS`].
    speed: usize,
    is_paused: bool,
    /// Where to go before the next picture.
    wanted: Option<Tick>,
    audience: Audience,
    told: Option<(Tick, bool)>,
}

#[derive(Clone, Copy, Component)]
enum Act {
    Pause,
    Slower,
    Faster,
    /// By so many ticks.
    Skip(i64),
    /// The same, and pauses.
    Step(i64),
}

/// Returns when the window is closed.
pub fn watch(
    timeline: Timeline,
    playthrough: Playthrough,
    difference: Option<Tick>,
    preferences: Preferences,
    audience: Audience,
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
    .insert_non_send(Projector {
        timeline,
        playthrough,
        difference,
        speed: USUAL_SPEED,
        is_paused: false,
        wanted,
        audience,
        told: None,
    })
    .init_state::<Play>()
    .add_plugins((curtain::plugin, bar::plugin))
    .add_systems(Update, (read_keys, project).chain().in_set(Step::Advance));
    let graphics = *app.world().resource::<Graphics>();
    app.world_mut().spawn(camera::eye(graphics));
    display::run(app)
}

impl Projector {
    fn now(&self) -> Tick {
        self.wanted.unwrap_or(self.playthrough.world().tick)
    }

    fn act(&mut self, act: Act) {
        match act {
            Act::Pause if self.now() >= self.timeline.ends() => {
                (self.wanted, self.is_paused) = (Some(self.timeline.begins()), false)
            }
            Act::Pause => self.is_paused ^= true,
            Act::Slower => self.speed = self.speed.saturating_sub(1),
            Act::Faster => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Act::Skip(ticks) | Act::Step(ticks) => {
                let tick = Tick(self.now().0.saturating_add_signed(ticks));
                self.wanted = Some(tick.clamp(self.timeline.begins(), self.timeline.ends()));
                self.is_paused |= matches!(act, Act::Step(_));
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
    mut projector: NonSendMut<Projector>,
    mut exit: MessageWriter<AppExit>,
) {
    for key in keys.get_just_pressed() {
        projector.act(match key {
            KeyCode::Space => Act::Pause,
            KeyCode::ArrowDown => Act::Slower,
            KeyCode::ArrowUp => Act::Faster,
            KeyCode::ArrowLeft => Act::Skip(-SKIP),
            KeyCode::ArrowRight => Act::Skip(SKIP),
            KeyCode::Home => Act::Skip(i64::MIN),
            KeyCode::End => Act::Skip(i64::MAX),
            KeyCode::Comma => Act::Step(-1),
            KeyCode::Period => Act::Step(1),
            KeyCode::Escape => {
                exit.write(AppExit::Success);
                return;
            }
            _ => continue,
        });
    }
}

fn project(
    mut projector: NonSendMut<Projector>,
    mut showing: ResMut<Showing>,
    (time, shaders): (Res<Time>, Res<Shaders>),
    (play, mut next): (Res<State<Play>>, ResMut<NextState<Play>>),
) {
    let projector = &mut *projector;
    if let Some(tick) = projector.wanted.take() {
        *showing = Showing::still(showing.catalogue.clone(), projector.go_to(tick));
    } else if *play.get() == Play::Running && !projector.is_paused {
        let due = showing.blend + time.delta_secs() * SPEEDS[projector.speed] / Tick::SECONDS;
        if due >= 1.0 {
            let tick = Tick(projector.now().0 + due as u64);
            (showing.before, showing.now) =
                (projector.go_to(Tick(tick.0 - 1)), projector.go_to(tick));
        }
        projector.is_paused = projector.now() >= projector.timeline.ends();
        showing.blend = if projector.is_paused {
            1.0
        } else {
            due.fract()
        };
        // In slow motion, the camera would otherwise turn in steps.
        let (from, to) = (
            showing.before.gaze,
            projector.playthrough.world().players[0].input.gaze,
        );
        showing.now.gaze = Gaze::new(
            from.yaw + turn_between(from.yaw, to.yaw) * showing.blend,
            from.pitch + (to.pitch - from.pitch) * showing.blend,
        );
    }
    if *play.get() == Play::Waiting {
        if shaders.are_ready() {
            next.set(Play::Running);
        }
        return;
    }
    let state = (projector.now(), projector.is_paused);
    if projector.told.replace(state) != Some(state) {
        (projector.audience)(&mut projector.playthrough, state.1);
    }
}
