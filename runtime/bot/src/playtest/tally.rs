//! What is counted in a run, and in any number of runs together.

use std::collections::BTreeMap;

use content::ModId;
use glam::Vec3;
use sim::{Fault, HealthLoss, LossCause, Outcome, Tick, World};

use crate::stuck::Stuck;

/// Places are counted to the nearest of these.
pub(super) const CELL_METRES: f32 = 0.5;
/// A mod can give each blow a new name. Past this many, the rest are counted together.
const MOST_SOURCES: usize = 200;

#[derive(Clone, Copy, Debug)]
pub(super) struct Ending {
    pub seed: u64,
    pub outcome: Outcome,
    pub tick: Tick,
    pub deaths: u64,
    pub damage: f64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct DamageTotal {
    /// Health that was lost.
    pub damage: f64,
    pub kills: u64,
    /// For a drain, ticks.
    pub hits: u64,
    /// Summed over them: what each dealt, and the share of a whole player's health that that was.
    pub dealt: f64,
    pub shares: f64,
}

/// Its name, and whether it is a drain.
pub(super) type Cause = (String, bool);
pub(super) type Cell = [i32; 3];

#[derive(Clone, Debug, Default)]
pub(super) struct Tally {
    pub endings: Vec<Ending>,
    pub tolls: BTreeMap<Cause, DamageTotal>,
    /// Health lost, and deaths.
    pub places: BTreeMap<Cell, (f64, u64)>,
    /// Of the lives that a hit ended, how many took each number of hits.
    pub lives: BTreeMap<u64, u64>,
    /// Each mod's first fault, the seed of that run, and how many runs it was stopped in.
    pub faults: BTreeMap<ModId, (Fault, u64, u64)>,
    /// The same for each thing that the bot ended a run unable to reach.
    pub stuck: BTreeMap<String, (Stuck, u64, u64)>,
}

fn cause(harm: &HealthLoss) -> Cause {
    match (&harm.how, &harm.by) {
        // A projectile's cause is its kind, and what launched it may be gone.
        (LossCause::Hit(cause), Some(by)) if !cause.contains(':') && !cause.is_empty() => {
            (format!("{by} {cause}"), false)
        }
        (LossCause::Hit(cause), Some(by)) if cause.is_empty() => (by.to_string(), false),
        (LossCause::Hit(cause), _) => (cause.to_string(), false),
        (LossCause::Drain(_), Some(by)) => (by.to_string(), true),
        (LossCause::Drain(giver), None) => (giver.to_string(), true),
    }
}

pub(super) fn middle(cell: Cell) -> Vec3 {
    Vec3::from_array(cell.map(|axis| axis as f32 * CELL_METRES))
}

impl Tally {
    fn toll(&mut self, mut cause: Cause) -> &mut DamageTotal {
        if self.tolls.len() >= MOST_SOURCES && !self.tolls.contains_key(&cause) {
            cause.0 = "others".into();
        }
        self.tolls.entry(cause).or_default()
    }

    /// `hits` are those taken since the last death. Places are counted only in the first room, which the map is of.
    pub fn suffer(&mut self, harm: &HealthLoss, hits: &mut u64, is_in_first_room: bool) {
        let (lost, is_fatal) = (
            f64::from(harm.dealt.min(harm.health.now)),
            harm.dealt >= harm.health.now,
        );
        let toll = self.toll(cause(harm));
        toll.damage += lost;
        toll.kills += u64::from(is_fatal);
        toll.hits += 1;
        toll.dealt += f64::from(harm.dealt);
        toll.shares += f64::from(harm.dealt) / f64::from(harm.health.most);
        let cell = (harm.at / CELL_METRES)
            .round()
            .to_array()
            .map(|axis| axis as i32);
        if is_in_first_room {
            let place = self.places.entry(cell).or_default();
            *place = (place.0 + lost, place.1 + u64::from(is_fatal));
        }
        *hits += u64::from(matches!(harm.how, LossCause::Hit(_)));
        if is_fatal && let (hits, LossCause::Hit(_)) = (std::mem::take(hits), &harm.how) {
            *self.lives.entry(hits).or_default() += 1;
        }
    }

    /// For the tally of one run, which ended in `world`.
    pub fn conclude(&mut self, world: &World, stuck: Option<Stuck>) {
        self.stuck
            .extend(stuck.map(|stuck| (stuck.wanted.clone(), (stuck, world.seed, 1))));
        self.endings.push(Ending {
            seed: world.seed,
            outcome: world.outcome,
            tick: world.run_tick(),
            deaths: self.tolls.values().map(|toll| toll.kills).sum(),
            damage: self.tolls.values().map(|toll| toll.damage).sum(),
        });
        let faults = world.mods.faults.iter();
        self.faults
            .extend(faults.map(|fault| (fault.culprit.clone(), (fault.clone(), world.seed, 1))));
    }

    pub fn add(&mut self, other: &Self) {
        self.endings.extend(&other.endings);
        for (cause, more) in &other.tolls {
            let toll = self.toll(cause.clone());
            toll.damage += more.damage;
            toll.kills += more.kills;
            toll.hits += more.hits;
            toll.dealt += more.dealt;
            toll.shares += more.shares;
        }
        for (cell, (damage, deaths)) in &other.places {
            let place = self.places.entry(*cell).or_default();
            *place = (place.0 + damage, place.1 + deaths);
        }
        for (hits, lives) in &other.lives {
            *self.lives.entry(*hits).or_default() += lives;
        }
        for (wanted, (stuck, seed, runs)) in &other.stuck {
            if self.stuck.len() < MOST_SOURCES || self.stuck.contains_key(wanted) {
                self.stuck
                    .entry(wanted.clone())
                    .or_insert_with(|| (stuck.clone(), *seed, 0))
                    .2 += runs;
            }
        }
        for (id, (fault, seed, runs)) in &other.faults {
            self.faults
                .entry(id.clone())
                .or_insert_with(|| (fault.clone(), *seed, 0))
                .2 += runs;
        }
    }
}
