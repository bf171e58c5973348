//! The run behind the window: it ticks as real time passes, takes up edits, and hands its frames to
//! the view.

use bevy::prelude::*;
use content::Problem;
use playthrough::{Custody, Offer, Playthrough, Report, Setup};
use sim::{Fault, Tick};

use super::bulletin::Bulletin;
use super::company::{self, Company, Role};
use super::controls::Controls;
use super::notice::Notice;
use super::pause::Play;
use super::{Beginning, Edits, Onlooker, WayIn, saving};
use crate::hud::Legend;
use crate::showing::{Showing, Step};
use crate::speaker::Speaker;

pub fn plugin(app: &mut App) {
    let tell = (offer_a_way_back, tell).run_if(not(in_state(Play::Waiting)));
    let rename = name_keys_afresh.run_if(resource_changed::<Legend>);
    app.add_systems(
        Update,
        (
            company::listen,
            take_up_edits,
            company::advance,
            rename,
            tell,
        )
            .chain()
            .in_set(Step::Advance),
    );
}

/// Kept on the main thread, so that an onlooker need not be thread-safe.
pub struct Session {
    /// The last good version, which is what a restart plays.
    setup: Setup,
    pub playthrough: Playthrough,
    /// `None` for a player with no home folder.
    pub custody: Option<Custody>,
    pub company: Company,
    pub onlooker: Box<dyn Onlooker>,
    /// The tick that the onlooker last heard of, and whether the game was paused.
    told: Option<(Tick, bool)>,
    faults_told: Vec<Fault>,
    /// The number of the last line of the logs that it heard.
    line_told: u64,
    /// Whether the game has paused for the fault of the players' own mod.
    has_offered: bool,
    /// Whether it is pausing for that now.
    pub is_offering: bool,
    /// The room with the mods that the player has just changed, to be taken up as an edit is.
    pub changed: Option<Setup>,
}

impl Session {
    /// For a world that has changed other than by ticking.
    fn show_afresh(&mut self, showing: &mut Showing) {
        *showing = Showing::still(
            self.playthrough.world().catalogue.clone(),
            self.playthrough.frame(),
        );
        (self.told, self.has_offered) = (None, false);
    }
}

/// However the window closes, the run is saved and its replay is finished.
impl Drop for Session {
    fn drop(&mut self) {
        self.company.part(&self.playthrough);
        if let Some(custody) = &mut self.custody {
            custody.leave(&mut self.playthrough, None);
            custody.scribe.finish();
        }
        self.hear_of_files();
    }
}

fn fresh(setup: &Setup) -> Playthrough {
    // Any number will do, so long as runs differ.
    let seed = std::time::UNIX_EPOCH
        .elapsed()
        .unwrap_or_default()
        .as_millis() as u64;
    Playthrough::begin(setup, seed, 1)
}

pub fn begin(world: &mut World, beginning: Beginning, onlooker: Box<dyn Onlooker>) {
    let Beginning {
        room,
        setup,
        home,
        way_in,
        co_op,
    } = beginning;
    world.insert_non_send(Session {
        playthrough: fresh(&setup),
        setup,
        custody: home.map(|home| Custody::begin(home, &room)),
        company: Company::of(co_op),
        onlooker,
        told: None,
        faults_told: Vec::new(),
        line_told: 0,
        has_offered: false,
        is_offering: false,
        changed: None,
    });
    show_new_run(world);
    match way_in {
        WayIn::Fresh => {}
        WayIn::Asking => _ = saving::arrive(world),
        WayIn::From(offer) => resume(world, &offer),
    }
}

/// The player's own, or a host's.
pub fn show_new_run(world: &mut World) {
    let session = world.non_send_mut::<Session>().into_inner();
    (session.told, session.has_offered, session.line_told) = (None, false, 0);
    session.faults_told.clear();
    let (catalogue, frame) = match session.company.mirror() {
        Some(mirror) => (mirror.catalogue().clone(), mirror.frame()),
        None => (
            session.playthrough.world().catalogue.clone(),
            session.playthrough.frame(),
        ),
    };
    world.insert_resource(Controls::new(frame.gaze));
    world.insert_resource(Showing::still(catalogue, frame));
}

/// Puts the run away, and plays what `next` gives: in the same room, or in `room`.
fn replace(
    world: &mut World,
    room: Option<&std::path::Path>,
    next: impl FnOnce(&mut Session) -> Playthrough,
) {
    let session = world.non_send_mut::<Session>().into_inner();
    if matches!(session.company.role, Role::Guest(_)) {
        session.company.part(&session.playthrough);
    }
    session
        .custody
        .iter_mut()
        .for_each(|custody| custody.leave(&mut session.playthrough, room));
    let playthrough = next(session);
    let old = std::mem::replace(&mut session.playthrough, playthrough);
    // The bulletin may be of another room, or of an edit that only the old run couldn't take up.
    if !std::sync::Arc::ptr_eq(&session.setup.catalogue, &old.world().catalogue) {
        world.insert_resource(Bulletin::None);
    }
    show_new_run(world);
}

pub fn restart(world: &mut World) {
    replace(world, None, |session| fresh(&session.setup));
}

pub fn enter(world: &mut World, room: &std::path::Path, setup: Setup) {
    replace(world, Some(room), |session| {
        session.onlooker.enters(room);
        (session.setup, session.changed) = (setup, None);
        fresh(&session.setup)
    });
}

pub fn resume(world: &mut World, offer: &Offer) {
    let mut lines = Vec::new();
    replace(world, None, |session| {
        let (playthrough, changes) = match &mut session.custody {
            Some(custody) => custody.resume(offer, &session.setup),
            None => offer.save.resume(&session.setup),
        };
        lines.extend(changes.all().cloned());
        lines
            .iter()
            .for_each(|line| session.onlooker.problem(Problem::warning(line)));
        playthrough
    });
    world.write_message_batch((!lines.is_empty()).then_some(Notice::Bad(lines)));
}

pub fn go_back(
    mut session: NonSendMut<Session>,
    mut showing: ResMut<Showing>,
    mut controls: ResMut<Controls>,
) {
    session.playthrough.go_back();
    session.show_afresh(&mut showing);
    *controls = Controls::new(showing.now.gaze);
}

fn take_up_edits(
    mut session: NonSendMut<Session>,
    mut showing: ResMut<Showing>,
    mut bulletin: ResMut<Bulletin>,
) {
    while !session.company.is_visiting
        && let Some(edits) = session
            .changed
            .take()
            .map(Edits::Ready)
            .or_else(|| session.onlooker.edits())
    {
        *bulletin = match edits {
            Edits::Building(folder) => Bulletin::Building(folder),
            Edits::Broken(problems) => Bulletin::Broken(problems),
            Edits::Ready(setup) => {
                let reloaded = session.playthrough.reload(&setup);
                if reloaded
                    .as_ref()
                    .err()
                    .is_none_or(|refusal| refusal.suits_a_restart)
                {
                    session.setup = setup;
                }
                match reloaded {
                    Ok(()) => Bulletin::Reloaded(0.0),
                    Err(refusal) => Bulletin::Broken(refusal.problem.into()),
                }
            }
        };
        match &*bulletin {
            Bulletin::Reloaded(_) => {
                session.show_afresh(&mut showing);
                session.onlooker.news("Reloaded");
            }
            Bulletin::Broken(problems) => problems
                .iter()
                .for_each(|problem| session.onlooker.problem(problem.clone())),
            Bulletin::Building(_) | Bulletin::Next(_) | Bulletin::None => {}
        }
    }
}

/// A paused game makes no new frame, and the keys are already written into its last.
fn name_keys_afresh(
    session: NonSend<Session>,
    mut showing: ResMut<Showing>,
    controls: Res<Controls>,
) {
    if matches!(session.company.role, Role::Alone) {
        showing.now = session.playthrough.frame();
        controls.lead(&mut showing.now);
    }
}

/// The pause menu makes the offer.
fn offer_a_way_back(
    mut session: NonSendMut<Session>,
    play: Res<State<Play>>,
    mut next: ResMut<NextState<Play>>,
) {
    if !session.company.is_visiting
        && session.playthrough.owners_fault().is_some()
        && *play.get() == Play::Running
        && !std::mem::replace(&mut session.has_offered, true)
    {
        session.is_offering = true;
        next.set(Play::Paused);
    }
}

fn tell(
    play: Res<State<Play>>,
    mut session: NonSendMut<Session>,
    mut speaker: NonSendMut<Speaker>,
    mut paints: ResMut<crate::wardrobe::Paints>,
) {
    let session = &mut *session;
    session
        .custody
        .iter_mut()
        .for_each(|custody| custody.follow(&mut session.playthrough));
    for line in session.playthrough.monitor().lines_after(session.line_told) {
        session.line_told = line.number;
        session.onlooker.log(line);
    }
    let visited = session.company.mirror().map(net::Mirror::told);
    let world = visited.map_or(session.playthrough.world(), |scene| scene.world);
    let faults = world
        .faults
        .iter()
        .filter(|fault| !session.faults_told.contains(fault));
    let faults = faults.map(|fault| Problem::warning(fault.to_string()));
    faults
        .chain(speaker.take_complaints())
        .chain(paints.take_complaints())
        .for_each(|problem| session.onlooker.problem(problem));
    session.faults_told.clone_from(&world.faults);
    let now = (world.tick, *play.get() != Play::Running);
    if session.told.replace(now) != Some(now) {
        let mut report =
            || visited.map_or_else(|| Report::of(&mut session.playthrough), Report::of_scene);
        session.onlooker.state(&mut report, now.1);
    }
}
