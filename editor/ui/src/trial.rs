//! Playing the room inside the viewport. The document and the editor's camera are never touched,
//! so stopping has nothing to put back.

use std::path::PathBuf;

use authoring::Job;
use content::Problem;
use glam::Vec3;
use playthrough::{Inputs, Playthrough, Scribe, Setup, Timeline, Written};
use sim::{Input, Object, ObjectId, Outcome, Tick, World};

use crate::editor::Editor;
use crate::panels::Panel;

/// Where play began and which way it faced, if not at the room's start.
type Start = Option<(Vec3, f32)>;

pub struct Trial {
    pub playthrough: Playthrough,
    pub timeline: Timeline,
    pub paused: bool,
    /// The object that the Live panel shows.
    pub watched: Option<ObjectId>,
    /// Differs for each trial of a sitting, and after each jump in time.
    pub number: (u64, u64),
    /// The bug reports of its faults.
    pub reports: Vec<PathBuf>,
    start: Start,
    /// Whether it has paused for the fault of the players' own mod.
    has_offered: bool,
    /// The panel that the Live panel came in front of.
    covered: Option<Panel>,
}

/// What is kept of the open room's trials.
#[derive(Default)]
pub struct Trials {
    /// Of the one that was stopped last, up to where it was.
    last: Option<(Inputs, Start)>,
    /// Of the last that was won from the room's start.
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

impl Trial {
    /// One tick, with no one at the keys.
    pub fn step(&mut self) {
        self.paused = true;
        let gaze = self.playthrough.world().players[0].input.gaze;
        self.playthrough.step(&[Input::idle(gaze)]);
    }

    /// What comes after `tick` is kept until play goes on from there.
    pub fn seek(&mut self, tick: Tick) {
        self.timeline.seek(&mut self.playthrough, tick);
        self.has_offered = self.playthrough.owners_fault().is_some();
        (self.paused, self.number.1) = (true, self.number.1 + 1);
    }

    /// Whether it has been dragged back, so that playing on takes over from there.
    pub fn is_rewound(&self) -> bool {
        self.playthrough.world().tick < self.timeline.ends()
    }
}

impl Editor {
    /// The room as it is now, unless it has errors, which are then shown.
    pub(crate) fn playable(&mut self, start: Start) -> Option<Setup> {
        self.room.bench.commit();
        match self
            .reviewer
            .setup(&self.room.bench, &self.room.file_name())
        {
            Ok(mut setup) => {
                start.inspect(|(at, yaw)| setup.begin_at(*at, *yaw));
                Some(setup)
            }
            Err(problem) => {
                self.bring_forward(Panel::Problems);
                self.tell(&Problem::error(format!(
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
            self.trials.replaying = None;
            self.begin_trial(Timeline::begin(&mut playthrough), playthrough, start);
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
            self.say(format!(
                "Also playing, as in every room: {}",
                ids.join(", ")
            ));
        }
    }

    fn begin_trial(&mut self, timeline: Timeline, playthrough: Playthrough, start: Start) {
        self.trials_begun += 1;
        self.panels.forge.audition = Some(None);
        let (bench, world) = (self.bench(), playthrough.world());
        let name = bench
            .selected()
            .first()
            .map(|target| bench.document().name(*target));
        let selected = watchable(world).find(|body| name.as_deref() == Some(&body.name));
        let in_front = self.dock.find_tab(&Panel::Live).and_then(|path| {
            let leaf = self.dock.leaf(path.node_path()).ok()?;
            leaf.tabs.get(leaf.active.0).copied()
        });
        self.trial = Some(Trial {
            watched: selected.map(|object| object.id),
            paused: world.tick > Tick(0),
            playthrough,
            timeline,
            reports: Vec::new(),
            start,
            has_offered: false,
            number: (self.trials_begun, 0),
            covered: self.trial.take().map_or(in_front, |old| old.covered),
        });
        self.notice = None;
        self.bring_forward(Panel::Viewport);
        self.bring_forward(Panel::Live);
    }

    /// The tick that "Replay to here" would go to, if there is anything to replay.
    pub(crate) fn replayable(&self) -> Option<Tick> {
        let live = self
            .trial
            .as_ref()
            .map(|trial| trial.playthrough.world().tick);
        live.or(self.trials.last.as_ref().map(|(inputs, _)| inputs.until))
            .filter(|tick| *tick > Tick(0))
    }

    /// Plays this trial's inputs, or the last one's, in the room as it is now.
    pub(crate) fn replay_to_here(&mut self) {
        self.follow_trial();
        let live = self.trial.as_mut().map(|trial| {
            trial.paused = true;
            (trial.timeline.inputs(), trial.start)
        });
        let Some((inputs, start)) = live.or(self.trials.last.clone()) else {
            return;
        };
        if let Some(setup) = self.playable(start) {
            self.trials.replaying = Some(Job::begin(move |headway| {
                inputs
                    .play(&setup, headway)
                    .map(|(timeline, playthrough)| (timeline, playthrough, start))
            }));
        }
    }

    pub(crate) fn hear_of_replay(&mut self) -> Result<(), Problem> {
        if let Some((timeline, playthrough, start)) =
            Job::finished(&mut self.trials.replaying)?.flatten()
        {
            self.begin_trial(timeline, playthrough, start);
            self.clear_refusal_by_trial();
            self.say("Replayed the same inputs up to the same tick. Resume to take over.");
        }
        Ok(())
    }

    /// Takes in what has been played.
    pub(crate) fn follow_trial(&mut self) {
        if let Some(trial) = &mut self.trial {
            trial.timeline.follow(&mut trial.playthrough);
            if !trial.is_rewound() {
                self.scribe
                    .iter_mut()
                    .for_each(|scribe| scribe.follow(&trial.playthrough));
                if trial.playthrough.world().outcome == Outcome::Won && trial.start.is_none() {
                    self.trials.won = Some(trial.timeline.inputs());
                }
            }
        }
        match self.scribe.as_mut().and_then(Scribe::news) {
            Some(Written::Report(_, path)) => self
                .trial
                .iter_mut()
                .for_each(|trial| trial.reports.push(path.clone())),
            Some(Written::Failed(problem)) => self.tell(&problem),
            Some(Written::Save(..)) | None => {}
        }
    }

    /// Pauses when the players' own mod is stopped. The Live panel offers the last checkpoint.
    pub(crate) fn watch_trial(&mut self) {
        let Some(trial) = &mut self.trial else { return };
        let has_failed = trial.playthrough.owners_fault().is_some();
        if !std::mem::replace(&mut trial.has_offered, has_failed) && has_failed {
            trial.paused = true;
            self.bring_forward(Panel::Live);
        }
    }

    pub(crate) fn stop(&mut self) {
        self.trials.replaying = None;
        self.follow_trial();
        self.scribe.iter_mut().for_each(Scribe::close);
        if let Some(trial) = self.trial.take() {
            self.trials.last = Some((trial.timeline.inputs(), trial.start));
            trial
                .covered
                .into_iter()
                .for_each(|panel| self.bring_forward(panel));
            self.bring_forward(Panel::Viewport);
        }
    }
}
