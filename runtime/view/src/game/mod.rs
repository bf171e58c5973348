//! The session behind the window: it ticks as real time passes, and its events become what is shown.

pub(crate) mod banner;
pub(crate) mod launch;
pub(crate) mod notice;
pub(crate) mod overlay;

use std::path::Path;

use bevy::prelude::*;
use content::{Problem, Problems, text};
use playthrough::{SaveFile, SaveKind, Setup, Written};
use session::{Event, Session};
use sim::{Outcome, Tick};

use crate::assets::Materials;
use crate::input::controls::Controls;
use crate::showing::{Showing, Step};
use crate::speaker::Speaker;
use crate::window_state::{Arriving, WindowState};
use banner::Banner;
use launch::CoOp;
use launch::Edits;
use launch::GameObserver;
use launch::StartMode;
use notice::Notice;

pub fn plugin(app: &mut App) {
    let report = (pause_for_fault, report).run_if(not(in_state(WindowState::Waiting)));
    let frame = (
        receive,
        take_up_edits,
        show_events,
        advance,
        show_events,
        report,
    );
    app.add_systems(Update, frame.chain().in_set(Step::Advance));
}

/// Kept on the main thread, so that an observer need not be thread-safe.
pub struct Game {
    pub session: Session,
    pub co_op: CoOp,
    pub observer: Box<dyn GameObserver>,
    /// The tick that the observer last heard of, and whether the game was paused.
    reported: Option<(Tick, bool)>,
    /// Whether the pause menu is about to open by itself, for a fault.
    pub is_pausing_for_fault: bool,
    /// The room with the mods that the player has just changed, to be taken up as an edit is.
    pub changed: Option<Setup>,
    /// Whether the player's own run is only the title screen's backdrop.
    has_a_backdrop: bool,
}

impl Game {
    pub fn is_at_title(&self) -> bool {
        self.has_a_backdrop && !self.session.net.is_visiting()
    }

    /// Passes `problems` to the observer, and gives what the player should see of them.
    pub fn complain(&mut self, problems: &Problems) -> Option<Notice> {
        for problem in problems.iter() {
            self.observer.problem(problem.clone());
        }
        let lines: Vec<_> = problems.iter().map(Problem::sentence).collect();
        (!lines.is_empty()).then_some(Notice::Bad(lines))
    }

    /// Passes word of a written file to the observer, and gives what the player should see of it.
    fn report_write(&mut self, written: Written) -> Option<Notice> {
        match written {
            Written::Save(SaveKind::Auto, _) => None,
            Written::Save(SaveKind::Manual, _) => Some(Notice::Good(text!("Saved").into())),
            Written::Report(culprit, path) => {
                self.observer.bug_report(&culprit, &path);
                let path = path.display();
                Some(Notice::Bad(vec![text!(
                    "A bug report for the author of “$name” is in $path",
                    name = culprit,
                    path
                )]))
            }
            Written::Failed(problem) => self.complain(&problem.into()),
        }
    }
}

/// However the window closes, the run is saved, and the observer hears if that fails.
impl Drop for Game {
    fn drop(&mut self) {
        self.session.close();
        while let Some(event) = self.session.next_event() {
            if let Event::Written(written) = event {
                self.report_write(written);
            }
        }
    }
}

pub fn begin(
    world: &mut World,
    session: Session,
    start_mode: StartMode,
    co_op: CoOp,
    observer: Box<dyn GameObserver>,
) {
    world.insert_non_send(Game {
        session,
        co_op,
        observer,
        reported: None,
        is_pausing_for_fault: false,
        changed: None,
        has_a_backdrop: matches!(start_mode, StartMode::Title),
    });
    show_new_world(world);
    match start_mode {
        StartMode::Fresh | StartMode::Title => {}
        StartMode::Asking => _ = arrive(world),
        StartMode::From(offer) => resume(world, &offer),
    }
}

/// Has the session play another run, and shows that at once.
fn change_run<T>(world: &mut World, change: impl FnOnce(&mut Game) -> T) -> T {
    let game = world.non_send_mut::<Game>().into_inner();
    let before = game.session.playthrough().world().catalogue.clone();
    let result = change(game);
    // The banner may be of another room, or of an edit that only the old run couldn't take up.
    if !std::sync::Arc::ptr_eq(game.session.catalogue(), &before) {
        world.insert_resource(Banner::None);
    }
    show_new_world(world);
    result
}

pub fn restart(world: &mut World) {
    change_run(world, |game| game.session.restart());
}

pub fn go_back(world: &mut World) {
    change_run(world, |game| game.session.go_back());
}

pub fn enter(world: &mut World, room: &Path, setup: Setup) {
    change_run(world, |game| {
        (game.changed, game.has_a_backdrop) = (None, false);
        game.observer.enters(room);
        game.session.enter(room, setup);
    });
}

pub fn try_out(world: &mut World, setup: Setup) {
    change_run(world, |game| {
        (game.changed, game.has_a_backdrop) = (None, false);
        game.session.try_out(setup);
    });
}

/// Autosaves the game in play, and leaves it.
pub fn go_to_title(world: &mut World, backdrop: Setup) {
    world.non_send_mut::<Game>().session.leave_co_op();
    try_out(world, backdrop);
    world.non_send_mut::<Game>().has_a_backdrop = true;
}

/// Goes on from the room's latest save, if it has one.
pub fn resume_latest(world: &mut World) {
    let (offers, notice) = saves(&mut world.non_send_mut::<Game>());
    world.write_message_batch(notice);
    if let Some(latest) = offers.first() {
        resume(world, latest);
    }
}

pub fn resume(world: &mut World, offer: &SaveFile) {
    let notice = change_run(world, |game| {
        let mut changes = Problems::default();
        for change in game.session.resume(offer).all() {
            changes.push(Problem::warning(change));
        }
        game.complain(&changes)
    });
    world.write_message_batch(notice);
}

fn show_afresh(world: &mut World) {
    let game = world.non_send_mut::<Game>().into_inner();
    game.reported = None;
    let showing = Showing::of(&game.session);
    world.insert_resource(showing);
}

fn show_new_world(world: &mut World) {
    show_afresh(world);
    world.insert_resource(Controls::new(world.resource::<Showing>().now.gaze));
}

fn receive(
    mut game: NonSendMut<Game>,
    play: Res<State<WindowState>>,
    mut next: ResMut<NextState<WindowState>>,
    mut showing: ResMut<Showing>,
) {
    game.session.receive();
    let net = &game.session.net;
    if net.is_unseated() && net.is_visiting() && showing.now.darkness > 0.0 {
        // A guest loads the room that the host has travelled to in the dark.
        showing.now.darkness = 1.0;
    } else if net.is_unseated() && *play.get() != WindowState::Waiting {
        NextState::set_if_neq(&mut *next, WindowState::Lobby);
    }
}

fn show_events(world: &mut World) {
    let is_in_lobby = *world.resource::<State<WindowState>>().get() == WindowState::Lobby;
    while let Some(event) = world.non_send_mut::<Game>().session.next_event() {
        let game = world.non_send_mut::<Game>().into_inner();
        match event {
            Event::NewWorld => {
                let has_arrived = game.session.net.replica().is_some();
                show_new_world(world);
                if has_arrived && is_in_lobby {
                    world
                        .resource_mut::<NextState<WindowState>>()
                        .set(WindowState::Running);
                }
            }
            Event::Reloaded => {
                game.observer.news("Reloaded");
                show_afresh(world);
            }
            Event::Fault(fault) => game.observer.problem(Problem::warning(fault.to_string())),
            Event::Warning(problem) => {
                let notice = game.complain(&problem.into());
                world.write_message_batch(notice);
            }
            Event::Log(line) => game.observer.log(&line),
            Event::Written(written) => {
                let notice = game.report_write(written);
                world.write_message_batch(notice);
            }
            Event::Hosting(news) | Event::CoOp(news) => {
                game.observer.news(&news);
                world.write_message_batch((!is_in_lobby).then_some(Notice::Good(news)));
            }
            Event::Disconnected(problem) => {
                game.observer.news(&problem.message);
                NextState::set_if_neq(
                    &mut *world.resource_mut::<NextState<WindowState>>(),
                    WindowState::Lobby,
                );
            }
        }
    }
}

fn take_up_edits(game: NonSendMut<Game>, mut banner: ResMut<Banner>) {
    let game = game.into_inner();
    while !game.session.net.is_visiting()
        && !game.session.is_trying_out()
        && let Some(edits) = game
            .changed
            .take()
            .map(Edits::Ready)
            .or_else(|| game.observer.edits())
    {
        *banner = match edits {
            Edits::Building(folder) => Banner::Building(folder),
            Edits::Broken(problems) => Banner::Broken(problems),
            Edits::Ready(setup) => match game.session.reload(setup) {
                Ok(()) => Banner::Reloaded(0.0),
                Err(refusal) => Banner::Broken(refusal.problem.into()),
            },
        };
        if let Banner::Broken(problems) = &*banner {
            game.complain(problems);
        }
    }
}

/// Bevy caps a picture's time at a quarter of a second, so a stall slows the game for a moment
/// and doesn't make it leap.
fn advance(
    time: Res<Time>,
    play: Res<State<WindowState>>,
    mut game: NonSendMut<Game>,
    mut controls: ResMut<Controls>,
    mut showing: ResMut<Showing>,
) {
    game.session.is_paused = *play.get() != WindowState::Running && !game.is_at_title();
    let session = &mut game.session;
    if session.is_running() {
        showing.advance(session, &mut controls, time.delta_secs());
    }
    session.flush();
}

/// The pause menu then offers the last checkpoint.
fn pause_for_fault(
    mut game: NonSendMut<Game>,
    play: Res<State<WindowState>>,
    mut next: ResMut<NextState<WindowState>>,
) {
    if *play.get() == WindowState::Running && game.session.pause_for_fault() {
        game.is_pausing_for_fault = true;
        next.set(WindowState::Paused);
    }
}

fn report(
    play: Res<State<WindowState>>,
    game: NonSendMut<Game>,
    mut speaker: NonSendMut<Speaker>,
    mut materials: ResMut<Materials>,
) {
    let game = game.into_inner();
    for problem in speaker
        .take_problems()
        .into_iter()
        .chain(materials.take_problems())
    {
        game.observer.problem(problem);
    }
    let now = (
        game.session.world().run_tick(),
        *play.get() != WindowState::Running,
    );
    if game.reported.replace(now) != Some(now) {
        game.observer.state(&mut || game.session.report(), now.1);
    }
}

/// The room's saves, and what to show of any that can't be read.
pub fn saves(game: &mut Game) -> (Vec<SaveFile>, Option<Notice>) {
    let mut problems = Problems::default();
    (game.session.saves(&mut problems), game.complain(&problems))
}

/// Has a room that has just been entered open with its saves, if its latest run isn't over.
pub fn arrive(world: &mut World) -> bool {
    let (offers, notice) = saves(&mut world.non_send_mut::<Game>());
    world.write_message_batch(notice);
    let is_unfinished = offers
        .first()
        .is_some_and(|offer| offer.save.outcome() == Outcome::Playing);
    if is_unfinished {
        world.insert_resource(Arriving);
    }
    is_unfinished
}
