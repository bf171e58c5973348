//! Many runs of the real simulation and the real mods, played by the bot and summed up.

mod chance;
mod comparison;
mod findings;
mod map;
mod page;
mod plots;
mod tally;
mod words;

use content::{Choice, Problem, Problems, Skill};
use rayon::prelude::*;
use sim::World;

pub use chance::Interval;
pub use comparison::Comparison;
pub use findings::{FaultCount, Figures, Findings, GroupFindings, Hotspot, Source, StuckCount};
pub use page::page;
pub use words::{in_words, percent};

use crate::run::Run;
use crate::stuck::Stuck;
use playthrough::Playthrough;
use playthrough::Progress;
use playthrough::Setup;
use tally::Tally;

/// In all, over every group of both sides.
pub const MOST_RUNS: u64 = 1_000_000;
/// Runs that are played before they are added up, which bounds the memory that they hold.
const BATCH: u64 = 2048;

#[derive(Clone, Debug)]
pub struct Plan {
    /// For each group.
    pub runs: u64,
    /// The seed of each group's first run. Each later run's is one more.
    pub seed: u64,
    /// A run that takes longer counts as not won. Left out, an hour.
    pub seconds: Option<f32>,
    pub bots: Vec<Skill>,
    /// For each setting that is varied, its choices. There is a group for each bot with each mix.
    pub by: Vec<Vec<Choice>>,
    /// 0 for one to each core.
    pub threads: usize,
}

/// The runs of one bot with one mix of settings.
#[derive(Clone, Debug)]
pub struct Group {
    pub bot: Skill,
    pub choices: Vec<Choice>,
}

impl Plan {
    fn groups(&self) -> Vec<Group> {
        let bare = self.bots.iter().map(|&bot| Group {
            bot,
            choices: Vec::new(),
        });
        self.by
            .iter()
            .fold(bare.collect(), |groups: Vec<Group>, choices| {
                let with = |group: &Group, choice: &Choice| Group {
                    bot: group.bot,
                    choices: [&group.choices[..], std::slice::from_ref(choice)].concat(),
                };
                groups
                    .iter()
                    .flat_map(|group| choices.iter().map(move |choice| with(group, choice)))
                    .collect()
            })
    }

    /// Plays `setup`, and then the one that it is `against` on the same seeds. It gives nothing, with
    /// no problem, if it is cancelled.
    pub fn play(
        &self,
        setup: &Setup,
        against: Option<&Setup>,
        progress: &Progress,
        problems: &mut Problems,
    ) -> Option<Findings> {
        let sides = 1 + u64::from(against.is_some());
        let sizes = self.by.iter().map(Vec::len).chain([self.bots.len()]);
        let total = sizes.fold(self.runs.saturating_mul(sides), |total, size| {
            total.saturating_mul(size as u64)
        });
        if !(1..=MOST_RUNS).contains(&total) {
            let problem = Problem::error(format!(
                "that is {total} runs in all, and a playtest has from 1 to {MOST_RUNS}"
            ));
            return problems.note(Err(problem.help("ask for fewer runs, skills or settings")));
        }
        progress.expect(total);
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads)
            .build();
        let pool = problems.note(pool.map_err(|error| {
            Problem::error(format!("can't start the playtest's threads: {error}"))
        }))?;
        pool.install(|| {
            let mut findings = self.play_side(setup, progress, problems)?;
            if let Some(against) = against {
                let mut other = self.play_side(against, progress, problems)?;
                comparison::compare(&findings, &mut other);
                findings.against = Some(other.into());
            }
            Some(findings)
        })
    }

    fn play_side(
        &self,
        setup: &Setup,
        progress: &Progress,
        problems: &mut Problems,
    ) -> Option<Findings> {
        let groups = self.groups().into_iter().map(|group| {
            let setup = problems
                .unless_errors(|problems| Some(setup.clone().choosing(&group.choices, problems)))?;
            let mut tally = Tally::default();
            for first in (0..self.runs).step_by(BATCH as usize) {
                let numbers = first..self.runs.min(first + BATCH);
                // One at a time, since runs differ so much in length.
                let numbers = (0..numbers.count()).into_par_iter().with_max_len(1);
                let runs = numbers.map(|number| {
                    self.play_one(&setup, group.bot, first + number as u64, progress)
                });
                for run in runs.collect::<Option<Vec<_>>>()? {
                    tally.add(&run);
                }
            }
            Some((group, tally))
        });
        Some(Findings::of(self, setup, groups.collect::<Option<_>>()?))
    }

    fn play_one(
        &self,
        setup: &Setup,
        bot: Skill,
        number: u64,
        progress: &Progress,
    ) -> Option<Tally> {
        let (mut tally, mut hits) = (Tally::default(), 0);
        let (playthrough, stuck) =
            self.play_run(setup, bot, self.seed.wrapping_add(number), |world| {
                for harm in world.combat.losses.iter() {
                    tally.suffer(harm, &mut hits, world.room_id == setup.layout.id);
                }
                !progress.is_cancelled()
            });
        tally.conclude(playthrough.world(), stuck);
        progress.advance();
        (!progress.is_cancelled()).then_some(tally)
    }

    /// One run, just as `nightfalls run` plays it, for as long as `goes_on` says so after each tick.
    pub fn run(
        &self,
        setup: &Setup,
        bot: Skill,
        seed: u64,
        goes_on: impl FnMut(&World) -> bool,
    ) -> Playthrough {
        self.play_run(setup, bot, seed, goes_on).0
    }

    fn play_run(
        &self,
        setup: &Setup,
        bot: Skill,
        seed: u64,
        mut goes_on: impl FnMut(&World) -> bool,
    ) -> (Playthrough, Option<Stuck>) {
        let mut playthrough = Playthrough::begin(setup, seed, 1);
        let run = Run {
            script: None,
            bot: Some(bot),
            seconds: self.seconds,
        };
        let played = run.play_while(&mut playthrough, &mut Problems::ignored(), |_, world| {
            goes_on(world)
        });
        (playthrough, played.stuck)
    }
}
