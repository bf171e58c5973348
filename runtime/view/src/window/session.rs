//! The run behind the window: it ticks as real time passes, and hands its frames to the view.

use bevy::prelude::*;
use content::Problem;
use playthrough::{Playthrough, Setup};
use sim::{Input, Tick};

use super::Onlooker;
use super::controls::Controls;
use super::pause::Play;
use crate::showing::{Showing, Step};

pub fn plugin(app: &mut App) {
    let advance = advance.run_if(in_state(Play::Running));
    let tell = tell.run_if(not(in_state(Play::Waiting)));
    app.add_systems(Update, (advance, tell).chain().in_set(Step::Advance));
}

/// Kept on the main thread, so that an onlooker need not be thread-safe.
pub struct Session {
    setup: Setup,
    playthrough: Playthrough,
    pub onlooker: Box<dyn Onlooker>,
    /// The tick that the onlooker last heard of, and whether the game was paused.
    told: Option<(Tick, bool)>,
    faults_told: usize,
}

pub fn begin(world: &mut World, setup: Setup, onlooker: Box<dyn Onlooker>) {
    // Any number will do, so long as runs differ.
    let seed = std::time::UNIX_EPOCH
        .elapsed()
        .unwrap_or_default()
        .as_millis() as u64;
    let playthrough = Playthrough::begin(&setup, seed, 1);
    let frame = playthrough.frame();
    world.insert_resource(Controls(Input::idle(frame.gaze)));
    world.insert_resource(Showing::still(setup.catalogue.clone(), frame));
    world.insert_non_send(Session {
        setup,
        playthrough,
        onlooker,
        told: None,
        faults_told: 0,
    });
}

pub fn restart(world: &mut World) {
    if let Some(session) = world.remove_non_send::<Session>() {
        begin(world, session.setup, session.onlooker);
    }
}

/// Bevy caps a picture's time at a quarter of a second, so a stall slows the game for a moment
/// and doesn't make it leap.
fn advance(
    time: Res<Time>,
    mut session: NonSendMut<Session>,
    mut controls: ResMut<Controls>,
    mut showing: ResMut<Showing>,
) {
    showing.advance(&mut session.playthrough, &mut controls, time.delta_secs());
}

fn tell(play: Res<State<Play>>, mut session: NonSendMut<Session>) {
    let session = &mut *session;
    let world = session.playthrough.world();
    for fault in &world.faults[session.faults_told..] {
        session
            .onlooker
            .problem(Problem::warning(fault.to_string()));
    }
    session.faults_told = world.faults.len();
    let now = (world.tick, *play.get() == Play::Paused);
    if session.told.replace(now) != Some(now) {
        session.onlooker.state(&mut session.playthrough, now.1);
    }
}
