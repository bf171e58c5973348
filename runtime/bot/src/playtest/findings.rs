//! What a playtest found, as `playtest --json` prints it. Programs rely on these names: add, never change.

use std::collections::BTreeMap;

use content::{ModId, Skill};
use serde::Serialize;
use sim::{Outcome, Tick};

use super::chance::{Interval, median, tidy};
use super::comparison::Comparison;
use super::tally::{Cause, DamageTotal, Ending, Tally, middle};
use super::{Group, Plan};
use crate::stuck::Stuck;
use playthrough::Rounded;
use playthrough::Setup;

#[derive(Serialize)]
pub struct Findings {
    pub room: String,
    /// Each one's version.
    pub mods: BTreeMap<ModId, String>,
    pub seed: u64,
    /// Over every group.
    #[serde(flatten)]
    pub figures: Figures,
    pub groups: Vec<GroupFindings>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub against: Option<Box<Findings>>,
    #[serde(skip)]
    pub setup: Setup,
}

#[derive(Serialize)]
pub struct GroupFindings {
    pub bot: Skill,
    /// The settings that were varied, by `mod:name`.
    pub settings: BTreeMap<String, String>,
    #[serde(flatten)]
    pub figures: Figures,
    #[serde(skip)]
    pub group: Group,
}

#[derive(Serialize)]
pub struct Figures {
    pub runs: u64,
    pub wins: u64,
    pub losses: u64,
    /// Neither won nor lost when their time was up.
    pub unfinished: u64,
    pub win_rate: f64,
    pub win_interval: Interval,
    /// The share of runs that were won without a death.
    pub deathless_rate: f64,
    pub deathless_interval: Interval,
    /// To win.
    pub median_seconds: Option<Rounded>,
    pub min_seconds: Option<Rounded>,
    pub max_seconds: Option<Rounded>,
    pub deaths: u64,
    pub deaths_per_run: Rounded,
    pub damage_per_run: Rounded,
    /// The median number of hits in a life that a hit ended.
    pub hits_to_die: Option<Rounded>,
    /// Worst first.
    pub damage: Vec<Source>,
    /// Worst first.
    pub death_spots: Vec<Hotspot>,
    pub faults: Vec<FaultCount>,
    /// Commonest first.
    pub stuck: Vec<StuckCount>,
    /// On the side that was played against, how it differs from the first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub change: Option<Comparison>,
    /// Wherever health was lost, worst first.
    #[serde(skip)]
    pub hurt_spots: Vec<Hotspot>,
    #[serde(skip)]
    pub(super) endings: Vec<Ending>,
}

#[derive(Debug, Serialize)]
pub struct Source {
    pub source: String,
    pub per_run: Rounded,
    /// Its share of all damage.
    pub share: Rounded,
    pub kills: u64,
    /// These three are for blows: how many there were, the mean of their damage, and how many such
    /// would fell a whole player.
    pub hits: Option<u64>,
    pub per_hit: Option<Rounded>,
    pub hits_to_die: Option<Rounded>,
    /// For a drain: how long it would take to.
    pub seconds_to_die: Option<Rounded>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Hotspot {
    pub at: [f32; 3],
    pub deaths: u64,
    pub damage: Rounded,
}

/// A mod that was stopped in some runs.
#[derive(Debug, Serialize)]
pub struct FaultCount {
    /// In the first of them, which had this `seed`.
    #[serde(flatten)]
    pub fault: sim::Fault,
    pub seed: u64,
    pub runs: u64,
}

/// Something that the bot couldn't reach in some runs.
#[derive(Debug, Serialize)]
pub struct StuckCount {
    /// In the first of them, which had this `seed`.
    #[serde(flatten)]
    pub stuck: Stuck,
    pub seed: u64,
    pub runs: u64,
}

impl std::fmt::Display for StuckCount {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { stuck, seed, runs } = self;
        match runs {
            1 => write!(f, "With the seed {seed}, {stuck}"),
            _ => write!(f, "In {runs} runs, first with the seed {seed}, {stuck}"),
        }
    }
}

impl Findings {
    pub(super) fn of(plan: &Plan, setup: &Setup, groups: Vec<(Group, Tally)>) -> Self {
        let mut whole = Tally::default();
        for (_, tally) in groups.iter() {
            whole.add(tally);
        }
        let groups = groups.into_iter().map(|(group, tally)| GroupFindings {
            bot: group.bot,
            settings: group
                .choices
                .iter()
                .map(|choice| (choice.setting(), choice.typed()))
                .collect(),
            figures: Figures::of(tally),
            group,
        });
        Self {
            room: setup.layout.name.clone(),
            mods: setup
                .origin
                .mods
                .iter()
                .map(|stamp| (stamp.id.clone(), stamp.version.clone()))
                .collect(),
            seed: plan.seed,
            figures: Figures::of(whole),
            groups: groups.collect(),
            against: None,
            setup: setup.clone(),
        }
    }

    /// Itself, and then the side that it was played against.
    pub fn sides(&self) -> impl Iterator<Item = &Self> + Clone {
        std::iter::once(self).chain(self.against.as_deref())
    }
}

impl GroupFindings {
    /// Such as "fair, waves:difficulty=hard".
    pub fn label(&self) -> String {
        let settings = self
            .settings
            .iter()
            .map(|(name, value)| format!(", {name}={value}"));
        format!("{}{}", self.bot, settings.collect::<String>())
    }
}

impl Ending {
    pub(super) fn is_won(&self) -> bool {
        self.outcome == Outcome::Won
    }

    pub(super) fn is_deathless(&self) -> bool {
        self.is_won() && self.deaths == 0
    }
}

impl Figures {
    fn of(tally: Tally) -> Self {
        let Tally {
            endings,
            tolls,
            places,
            lives,
            faults,
            stuck,
        } = tally;
        let mut stuck: Vec<_> = (stuck.into_values())
            .map(|(stuck, seed, runs)| StuckCount { stuck, seed, runs })
            .collect();
        stuck.sort_by_key(|count| std::cmp::Reverse(count.runs));
        let count =
            |fits: fn(&Ending) -> bool| endings.iter().filter(|ending| fits(ending)).count() as u64;
        let (runs, wins, deathless) = (
            endings.len() as u64,
            count(Ending::is_won),
            count(Ending::is_deathless),
        );
        let losses = count(|ending| ending.outcome == Outcome::Lost);
        let times = times_to_win(&endings);
        let (deaths, damage) = (
            tolls.values().map(|toll| toll.kills).sum(),
            tolls.values().map(|toll| toll.damage).sum::<f64>(),
        );
        let mut sources: Vec<_> = tolls
            .into_iter()
            .map(|(cause, toll)| Source::of(cause, &toll, runs, damage))
            .collect();
        sources.sort_by(|a, b| b.per_run.0.total_cmp(&a.per_run.0));
        let spots = places.into_iter().map(|(cell, (damage, deaths))| Hotspot {
            at: middle(cell).to_array(),
            deaths,
            damage: tidy(damage),
        });
        let mut hurt_spots: Vec<_> = spots.collect();
        hurt_spots.sort_by(|a, b| b.damage.0.total_cmp(&a.damage.0));
        let mut death_spots: Vec<_> = hurt_spots
            .iter()
            .filter(|spot| spot.deaths > 0)
            .copied()
            .collect();
        death_spots.sort_by_key(|spot| std::cmp::Reverse(spot.deaths));
        Self {
            runs,
            wins,
            losses,
            unfinished: runs - wins - losses,
            win_rate: wins as f64 / runs as f64,
            win_interval: Interval::of_rate(wins, runs),
            deathless_rate: deathless as f64 / runs as f64,
            deathless_interval: Interval::of_rate(deathless, runs),
            median_seconds: median(&times).map(tidy),
            min_seconds: times.first().copied().map(tidy),
            max_seconds: times.last().copied().map(tidy),
            deaths,
            deaths_per_run: tidy(deaths as f64 / runs as f64),
            damage_per_run: tidy(damage / runs as f64),
            hits_to_die: median_hits(&lives),
            damage: sources,
            death_spots,
            faults: faults
                .into_values()
                .map(|(fault, seed, runs)| FaultCount { fault, seed, runs })
                .collect(),
            stuck,
            change: None,
            hurt_spots,
            endings,
        }
    }

    /// The seed of the run with the most deaths, and of those the one that lost most health.
    pub fn worst_seed(&self) -> Option<u64> {
        let hurt = self
            .endings
            .iter()
            .filter(|ending| ending.damage > 0.0 || !ending.is_won());
        let rank = |ending: &&Ending| (!ending.is_won(), ending.deaths, ending.damage as u64);
        hurt.rev().max_by_key(rank).map(|ending| ending.seed)
    }
}

/// Seconds, in order.
pub(super) fn times_to_win(endings: &[Ending]) -> Vec<f64> {
    let mut ticks: Vec<_> = endings
        .iter()
        .filter(|ending| ending.is_won())
        .map(|ending| ending.tick)
        .collect();
    ticks.sort();
    ticks.into_iter().map(Tick::seconds).collect()
}

fn median_hits(lives: &BTreeMap<u64, u64>) -> Option<Rounded> {
    let deaths: u64 = lives.values().sum();
    let nth = |place: u64| {
        let mut passed = 0;
        lives.iter().find(|(_, count)| {
            passed += **count;
            passed > place
        })
    };
    let ((lower, _), (upper, _)) = (nth(deaths.checked_sub(1)? / 2)?, nth(deaths / 2)?);
    Some(tidy((lower + upper) as f64 / 2.0))
}

impl Source {
    fn of((source, is_drain): Cause, toll: &DamageTotal, runs: u64, all_damage: f64) -> Self {
        let to_die = toll.hits as f64 / toll.shares;
        Self {
            source,
            per_run: tidy(toll.damage / runs as f64),
            share: tidy(toll.damage / all_damage),
            kills: toll.kills,
            hits: (!is_drain).then_some(toll.hits),
            per_hit: (!is_drain).then(|| tidy(toll.dealt / toll.hits as f64)),
            hits_to_die: (!is_drain).then(|| Rounded(tidy(to_die).0.ceil().max(1.0))),
            seconds_to_die: is_drain.then(|| tidy(to_die / f64::from(Tick::PER_SECOND))),
        }
    }
}
