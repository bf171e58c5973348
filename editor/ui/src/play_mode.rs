//! Playing the room inside the viewport. The document and the editor's camera are never touched,
//! so stopping has nothing to put back.

use std::path::PathBuf;

use authoring::Job;
use content::Problem;
use glam::Vec3;
use playthrough::{Inputs, Playthrough, Setup, Timeline, Written};
use session::{Event, Session};
use sim::{Object, ObjectId, Outcome, Tick, World};

use crate::editor::Editor;
use crate::panels::Panel;

/// Where play began and which way it faced, if not at the room's start.
type Start = Option<(Vec3, f32)>;

pub struct PlayMode {
    pub session: Session,
    /// The object that the Live panel shows.
    pub watched: Option<ObjectId>,
    /// Differs for each play session since the editor started, and after each jump in time.
    pub number: (u64, u64),
    /// The bug reports of its faults.
    pub reports: Vec<PathBuf>,
    start: Start,
    /// The panel that the Live panel came in front of.
    covered: Option<Panel>,
}

/// What is kept of the open room's play sessions.
#[derive(Default)]
pub struct PlayHistory {
    /// How many there have been, in any room.
    begun: u64,
    /// The inputs of the latest play, up to where it was stopped.
    last: Option<(Inputs, Start)>,
    /// The inputs of the latest play that was won from the room's start.
    pub won: Option<Inputs>,
    pub replaying: Option<Job<Option<(Timeline, Playthrough, Start)>>>,
}

/// The bodies that the Live panel can be asked to show. It always shows the player's.
pub fn watchable(world: &World) -> impl Iterator<Item = &Object> {
    world
        .objects
        .iter()
        .filter(|object| object.life.is_some() && !world.is_player(object.id))
}

impl PlayMode {
    pub(crate) fn timeline(&self) -> &Timeline {
        self.session
            .timeline()
            .expect("a trial's session is rewindable")
    }

    /// One tick, with no one at the keys.
    pub(crate) fn step(&mut self) {
        self.session.is_paused = true;
        self.session.tick(None);
    }

    /// What comes after `tick` is kept until play goes on from there.
    pub(crate) fn seek(&mut self, tick: Tick) {
        self.session.seek(tick);
        self.number.1 += 1;
    }
}

impl PlayHistory {
    /// Another room has been opened.
    pub fn forget(&mut self) {
        *self = Self {
            begun: self.begun,
            ..Self::default()
        };
    }
}

impl Editor {
    /// The room as it is now, unless it has errors, which are then shown.
    pub(crate) fn playable(&mut self, start: Start) -> Option<Setup> {
        self.room.bench.commit();
        self.load_mod_now();
        let refusal = self.mod_error().cloned();
        match refusal.map_or_else(
            || self.reviewer.setup(&self.room.bench, &self.room.location()),
            Err,
        ) {
            Ok(mut setup) => {
                if let Some((at, yaw)) = start {
                    setup.begin_at(at, yaw);
                }
                Some(setup)
            }
            Err(problem) => {
                self.bring_forward(Panel::Problems);
                self.show_problem(&Problem::error(format!(
                    "the room can't be played: {}",
                    problem.message
                )));
                None
            }
        }
    }

    /// From the room's start, or from `here`, facing the way the camera does.
    pub(crate) fn play(&mut self, here: Option<Vec3>) {
        let start = here.map(|at| (at, self.viewport.camera.yaw));
        if let Some(setup) = self.playable(start) {
            let mut playthrough = Playthrough::begin(&setup, 0, 1);
            self.play_history.replaying = None;
            self.begin_play(Timeline::begin(&mut playthrough), playthrough, start);
            self.mention_unlisted_mods(&setup);
        }
    }

    /// What they add isn't in the editor's picture, and would otherwise come from nowhere.
    fn mention_unlisted_mods(&mut self, setup: &Setup) {
        let listed = &self.bench().document().room().mods;
        let packages = setup.catalogue.packages();
        let ids: Vec<_> = packages
            .filter(|package| package.runs_everywhere())
            .map(|package| &package.manifest.id)
            .filter(|id| !listed.contains_key(*id))
            .map(ToString::to_string)
            .collect();
        if !ids.is_empty() {
            self.show_notice(format!(
                "Also playing, as in every room: {}",
                ids.join(", ")
            ));
        }
    }

    fn begin_play(&mut self, timeline: Timeline, playthrough: Playthrough, start: Start) {
        self.close_session();
        self.play_history.begun += 1;
        self.log.clear();
        self.panels.forge.audition = Some(None);
        let (bench, world) = (self.bench(), playthrough.world());
        let name = bench
            .selected()
            .first()
            .map(|target| bench.document().name(*target));
        let selected = watchable(world).find(|body| name.as_deref() == Some(&body.name));
        let watched = selected.map(|object| object.id);
        let mut session = Session::rewindable(playthrough, timeline);
        session.is_paused = session.world().run_tick() > Tick(0);
        if let Some(home) = &self.home {
            session.keep_replays(home.clone());
        }
        let in_front = self.dock.in_front_of(Panel::Live);
        self.play_mode = Some(PlayMode {
            session,
            watched,
            reports: Vec::new(),
            start,
            number: (self.play_history.begun, 0),
            covered: self.play_mode.take().map_or(in_front, |old| old.covered),
        });
        self.notice = None;
        self.bring_forward(Panel::Viewport);
        self.bring_forward(Panel::Live);
        if self
            .open_mod
            .iter()
            .flat_map(|open| &open.loaded.package)
            .any(|package| package.has_code())
        {
            self.bring_forward(Panel::Log);
        }
    }

    /// Those of this play session or the last, if it began at the room's start.
    pub(crate) fn inputs_from_the_start(&self) -> Option<Inputs> {
        let live = self
            .play_mode
            .as_ref()
            .map(|play_mode| (play_mode.timeline().inputs(), play_mode.start));
        let (inputs, start) = live.or(self.play_history.last.clone())?;
        (start.is_none() && inputs.until > Tick(0)).then_some(inputs)
    }

    /// The tick that "Replay to here" would go to, if there is anything to replay.
    pub(crate) fn replayable(&self) -> Option<Tick> {
        let live = self.live().map(|world| world.run_tick());
        live.or(self
            .play_history
            .last
            .as_ref()
            .map(|(inputs, _)| inputs.until))
            .filter(|tick| *tick > Tick(0))
    }

    /// Plays this play session's inputs, or the last one's, in the room as it is now.
    pub(crate) fn replay_to_here(&mut self) {
        self.follow_play();
        let live = self.play_mode.as_mut().map(|play_mode| {
            play_mode.session.is_paused = true;
            (play_mode.timeline().inputs(), play_mode.start)
        });
        let Some((inputs, start)) = live.or(self.play_history.last.clone()) else {
            return;
        };
        if let Some(setup) = self.playable(start) {
            self.play_history.replaying = Some(Job::begin(move |progress| {
                inputs
                    .play(&setup, progress)
                    .map(|(timeline, playthrough)| (timeline, playthrough, start))
            }));
        }
    }

    pub(crate) fn poll_replay(&mut self) -> Result<(), Problem> {
        if let Some((timeline, playthrough, start)) =
            Job::finished(&mut self.play_history.replaying)?.flatten()
        {
            self.begin_play(timeline, playthrough, start);
            self.clear_refusal_by_play();
            self.show_notice("Replayed the same inputs up to the same tick. Resume to take over.");
        }
        Ok(())
    }

    /// Takes in what has been played.
    pub(crate) fn follow_play(&mut self) {
        let Some(play_mode) = &mut self.play_mode else {
            return;
        };
        play_mode.session.flush();
        if self.log.follow(play_mode.session.playthrough()) && self.open_mod.is_some() {
            self.dock.bring_forward(Panel::Log);
        }
        let is_won = play_mode.session.world().outcome == Outcome::Won;
        if is_won && play_mode.start.is_none() && !play_mode.session.is_rewound() {
            self.play_history.won = Some(play_mode.timeline().inputs());
        }
        while let Some(play_mode) = &mut self.play_mode
            && let Some(event) = play_mode.session.next_event()
        {
            match event {
                Event::Written(Written::Report(_, path)) => play_mode.reports.push(path),
                Event::Written(Written::Failed(problem)) | Event::Warning(problem) => {
                    self.show_problem(&problem)
                }
                // The Live panel reads the faults and the logs from the run itself.
                _ => {}
            }
        }
    }

    /// Pauses when the players' own mod is stopped. The Live panel offers the last checkpoint.
    pub(crate) fn pause_for_fault(&mut self) {
        if self
            .play_mode
            .as_mut()
            .is_some_and(|play_mode| play_mode.session.pause_for_fault())
        {
            self.bring_forward(Panel::Live);
        }
    }

    /// Finishes the play session's replay, and tells of any failure to write it.
    fn close_session(&mut self) {
        self.follow_play();
        if let Some(play_mode) = &mut self.play_mode {
            play_mode.session.close();
        }
        self.follow_play();
    }

    pub(crate) fn stop(&mut self) {
        self.play_history.replaying = None;
        self.close_session();
        if let Some(play_mode) = self.play_mode.take() {
            self.play_history.last = Some((play_mode.timeline().inputs(), play_mode.start));
            if let Some(panel) = play_mode.covered {
                self.bring_forward(panel);
            }
            self.bring_forward(Panel::Viewport);
        }
    }
}
