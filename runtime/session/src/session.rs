//! One player's play, from run to run.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;

use content::{Catalogue, Problem, Problems, text};
use library::Home;
use playthrough::{
    Autosaver, Changes, Playthrough, RecordWriter, ReloadError, Report, SaveFile, SaveKind, Setup,
    Timeline,
};
use sim::{Fault, Frame, Input, Tick, World};

use crate::co_op::{NetSession, Role};
use crate::event::Event;
use crate::storage::Storage;

/// Each turn of its driver's loop calls [`receive`](Self::receive), [`tick`](Self::tick) as often as
/// is due, [`flush`](Self::flush), and then [`next_event`](Self::next_event) until there is none.
pub struct Session {
    /// The last good version of the first room and its mods, which is what a restart plays.
    setup: Setup,
    playthrough: Playthrough,
    /// There if the run can be rewound.
    timeline: Option<Timeline>,
    storage: Storage,
    /// While a room is being tried, the home in which the next one is saved, if there is one.
    trying: Option<Option<Home>>,
    pub net: NetSession,
    /// With others in the game, the world goes on even so.
    pub is_paused: bool,
    /// Whether it has paused for the fault that has stopped the players' own mod.
    has_paused_for_fault: bool,
    reported_faults: Vec<Fault>,
    /// The number of the last line of the mods' logs that was reported.
    reported_line: u64,
    /// How many of the run's warnings have been.
    reported_warnings: usize,
    events: VecDeque<Event>,
}

fn new_run(setup: &Setup, storage: &mut Storage) -> Playthrough {
    // Any seed will do, so long as runs differ.
    let seed = std::time::UNIX_EPOCH
        .elapsed()
        .unwrap_or_default()
        .as_millis() as u64;
    Playthrough::begin_stored(setup, seed, 1, storage.for_mods())
}

impl Session {
    /// A new run for one player, which writes nothing to disk.
    pub fn begin(setup: &Setup) -> Self {
        Self::of(new_run(setup, &mut Storage::Nothing))
    }

    /// A new run that keeps replays, saves and mods' storage in `home`. `room` is a file, or `mod:room`.
    pub fn begin_saving(setup: &Setup, home: Home, room: &Path) -> Self {
        let mut storage = Storage::Saves(Autosaver::begin(home, room).into());
        let mut session = Self::of(new_run(setup, &mut storage));
        session.storage = storage;
        session
    }

    /// Goes on with `playthrough`, and writes nothing to disk.
    pub fn of(playthrough: Playthrough) -> Self {
        Self {
            setup: playthrough.first_setup().clone(),
            playthrough,
            timeline: None,
            storage: Storage::Nothing,
            trying: None,
            net: NetSession::default(),
            is_paused: false,
            has_paused_for_fault: false,
            reported_faults: Vec::new(),
            reported_line: 0,
            reported_warnings: 0,
            events: VecDeque::new(),
        }
    }

    /// Goes on with `playthrough`, and can [`seek`](Self::seek) any moment of its `timeline`.
    pub fn rewindable(playthrough: Playthrough, timeline: Timeline) -> Self {
        let mut session = Self::of(playthrough);
        session.timeline = Some(timeline);
        session
    }

    /// Has it write replays and bug reports in `home`.
    pub fn keep_replays(&mut self, home: Home) {
        self.storage = Storage::Replays(RecordWriter::begin(home).into());
    }

    /// The player's own run, which waits while they visit a host.
    pub fn playthrough(&self) -> &Playthrough {
        &self.playthrough
    }

    pub fn playthrough_mut(&mut self) -> &mut Playthrough {
        &mut self.playthrough
    }

    pub fn timeline(&self) -> Option<&Timeline> {
        self.timeline.as_ref()
    }

    /// The world in view: a host's, or else the player's own.
    pub fn world(&self) -> &World {
        match self.net.replica() {
            Some(replica) => replica.confirmed().world,
            None => self.playthrough.world(),
        }
    }

    pub fn catalogue(&self) -> &Arc<Catalogue> {
        match self.net.replica() {
            Some(replica) => replica.catalogue(),
            None => &self.playthrough.world().catalogue,
        }
    }

    /// What the player sees of the world in view.
    pub fn frame(&self) -> Frame {
        match self.net.replica() {
            Some(replica) => replica.frame(),
            None => self.playthrough.frame(),
        }
    }

    /// The state of the world in view.
    pub fn report(&mut self) -> Report {
        match self.net.replica() {
            Some(replica) => Report::of_scene(replica.confirmed()),
            None => Report::of(&mut self.playthrough),
        }
    }

    /// Whether ticks are due as time passes.
    pub fn is_running(&self) -> bool {
        match self.net.role() {
            Role::Alone => !self.is_paused,
            Role::Host(hosting) => !self.is_paused || hosting.guests_here() > 0,
            Role::Guest(_) => self.net.replica().is_some(),
        }
    }

    /// Takes in what other players have sent.
    pub fn receive(&mut self) {
        if let Err(error) = self.net.receive() {
            self.leave_co_op();
            self.net.failure = Some((error.problem(), error.installs()));
            self.events.push_back(Event::Disconnected(error.problem()));
        }
        self.events
            .extend(std::iter::from_fn(|| self.net.next_event()));
        if self.net.follow_view() {
            self.note_new_world();
        }
    }

    /// Plays one tick. With no `input`, the player stands idle, or is a host who has no seat.
    pub fn tick(&mut self, input: Option<Input>) {
        let before = self.playthrough.world();
        let (gaze, journeys) = (before.players[0].input.gaze, before.travel.journeys);
        let own = input.unwrap_or(Input::idle(gaze));
        match &mut self.net.role {
            Role::Alone => self.playthrough.step_alone(own),
            Role::Host(hosting) => hosting.host.step(&mut self.playthrough, input),
            Role::Guest(joining) => {
                if let Some(replica) = joining.guest.replica_mut() {
                    replica.play(own);
                }
            }
        }
        if self.playthrough.world().travel.journeys != journeys {
            self.events.push_back(Event::NewWorld);
        }
    }

    /// Passes on what has been played: to other players, to the timeline, to disk, and as events.
    pub fn flush(&mut self) {
        self.net.send(&self.playthrough);
        if let Some(timeline) = &mut self.timeline {
            timeline.follow(&mut self.playthrough);
        }
        if !self.is_rewound() {
            self.storage.follow(&mut self.playthrough);
        }
        for line in self.playthrough.monitor().lines_after(self.reported_line) {
            self.reported_line = line.number;
            self.events.push_back(Event::Log(line.clone()));
        }
        let warnings = match self.net.replica() {
            Some(replica) => &replica.confirmed().heard.warnings,
            None => self.playthrough.warnings(),
        };
        let new = warnings.iter().skip(self.reported_warnings);
        self.events
            .extend(new.map(|warning| Event::Warning(Problem::warning(warning))));
        self.reported_warnings = warnings.len();
        let faults = self.world().mods.faults.clone();
        let new = faults
            .iter()
            .filter(|fault| !self.reported_faults.contains(fault));
        self.events.extend(new.cloned().map(Event::Fault));
        self.reported_faults = faults;
    }

    pub fn next_event(&mut self) -> Option<Event> {
        let written = || self.storage.news().map(Event::Written);
        self.events.pop_front().or_else(written)
    }

    /// Pauses if the players' own mod has been stopped, and says whether it did. It does so once for
    /// each such fault, so that the player can choose to play on.
    pub fn pause_for_fault(&mut self) -> bool {
        let has_fault = !self.net.is_visiting() && self.playthrough.owners_fault().is_some();
        let is_new = has_fault && !self.has_paused_for_fault;
        self.has_paused_for_fault = has_fault;
        self.is_paused |= is_new;
        is_new
    }

    /// Goes back to the last checkpoint before that fault.
    pub fn go_back(&mut self) {
        self.playthrough.go_back();
        self.has_paused_for_fault = false;
        self.events.push_back(Event::NewWorld);
    }

    /// Goes to `tick` and pauses, if it has a timeline. What comes later is kept until play goes on.
    pub fn seek(&mut self, tick: Tick) {
        if let Some(timeline) = &mut self.timeline {
            timeline.seek(&mut self.playthrough, tick);
            self.has_paused_for_fault = self.playthrough.owners_fault().is_some();
            self.is_paused = true;
            self.events.push_back(Event::NewWorld);
        }
    }

    /// Whether it is at an earlier moment than the latest that has been played.
    pub fn is_rewound(&self) -> bool {
        let now = self.playthrough.world().run_tick();
        self.timeline()
            .is_some_and(|timeline| now < timeline.ends())
    }

    /// Goes on from this moment with an edited room and mods. If only this run's state is in the way,
    /// the edit is refused, but a restart plays it.
    pub fn reload(&mut self, setup: Setup) -> Result<(), Box<ReloadError>> {
        let reloaded = match &mut self.timeline {
            Some(timeline) => timeline.reload(&mut self.playthrough, &setup),
            None => self.playthrough.reload(&setup),
        };
        match &reloaded {
            Ok(()) => {
                (self.setup, self.has_paused_for_fault) = (setup, false);
                self.events.push_back(Event::Reloaded);
            }
            Err(refusal) if refusal.suits_a_restart => self.setup = setup,
            Err(_) => {}
        }
        reloaded
    }

    pub fn restart(&mut self) {
        self.put_away(None);
        let playthrough = new_run(&self.setup, &mut self.storage);
        self.take_up(playthrough);
    }

    /// Begins a run of another room. `room` is a file, or `mod:room`.
    pub fn enter(&mut self, room: &Path, setup: Setup) {
        self.put_away(Some(room));
        if let Some(home) = self.trying.take().flatten() {
            self.storage = Storage::Saves(Autosaver::begin(home, room).into());
        }
        self.setup = setup;
        let playthrough = new_run(&self.setup, &mut self.storage);
        self.take_up(playthrough);
    }

    /// Begins a run of a room whose mods aren't installed. Until another is entered, nothing is written to disk.
    pub fn try_out(&mut self, setup: Setup) {
        let home = self.storage.home().cloned();
        self.trying.get_or_insert(home);
        self.stop_writing();
        self.setup = setup;
        self.restart();
    }

    pub fn is_trying_out(&self) -> bool {
        self.trying.is_some()
    }

    /// Goes on from a save, and says how the room and its mods differ from those that it was made with.
    pub fn resume(&mut self, offer: &SaveFile) -> Changes {
        self.put_away(None);
        let (playthrough, changes) = match &mut self.storage {
            Storage::Saves(autosaver) => autosaver.resume(offer, &self.setup),
            _ => offer.save.resume(&self.setup),
        };
        self.take_up(playthrough);
        changes
    }

    /// The save is written in the background, and an [`Event::Written`] follows.
    pub fn save(&mut self) -> Result<(), Problem> {
        let Storage::Saves(autosaver) = &mut self.storage else {
            return Err(match self.trying {
                Some(_) => Problem::error(text!(
                    "A room that you are only trying can't be saved. Install it first."
                )),
                None => {
                    Problem::error("there is no home folder to save in").help("set NIGHTFALLS_HOME")
                }
            });
        };
        autosaver.save(&mut self.playthrough, SaveKind::Manual);
        Ok(())
    }

    /// The room's saves, the latest first. Each that can't be read is a problem.
    pub fn saves(&self, problems: &mut Problems) -> Vec<SaveFile> {
        match &self.storage {
            Storage::Saves(autosaver) => autosaver.offers(problems),
            _ => Vec::new(),
        }
    }

    /// Stops hosting or visiting, and tells the other side.
    pub fn leave_co_op(&mut self) {
        self.net.leave(&self.playthrough);
    }

    /// Leaves co-op, autosaves, and waits until all is written. Events then say how that went.
    /// Dropping a session closes it too.
    pub fn close(&mut self) {
        self.leave_co_op();
        self.stop_writing();
    }

    fn stop_writing(&mut self) {
        let mut storage = std::mem::take(&mut self.storage);
        storage.leave(&mut self.playthrough, None);
        if let Some(writer) = storage.writer() {
            writer.finish();
            self.events
                .extend(std::iter::from_fn(|| writer.news()).map(Event::Written));
        }
    }

    /// A host's guests come along to the next run, and a guest leaves their host.
    fn put_away(&mut self, next_room: Option<&Path>) {
        if matches!(self.net.role(), Role::Guest(_)) {
            self.leave_co_op();
        }
        self.storage.leave(&mut self.playthrough, next_room);
    }

    fn take_up(&mut self, playthrough: Playthrough) {
        self.playthrough = playthrough;
        if let Some(timeline) = &mut self.timeline {
            *timeline = Timeline::begin(&mut self.playthrough);
        }
        (self.reported_line, self.reported_warnings) = (0, 0);
        self.net.follow_view();
        self.note_new_world();
    }

    fn note_new_world(&mut self) {
        self.has_paused_for_fault = false;
        self.reported_faults.clear();
        self.events.push_back(Event::NewWorld);
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.close();
    }
}
