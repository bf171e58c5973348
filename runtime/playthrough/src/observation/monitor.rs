//! What each running mod has said and spent, for people to read. None of it is part of the state.

use std::collections::VecDeque;
use std::fmt;
use std::time::Duration;

use content::ModId;
use sim::{ModMetrics, Tick};

/// For each mod, so that one that talks a lot pushes out no other's.
const LINES_KEPT: usize = 200;

#[derive(Clone, Debug, Default)]
pub struct Monitor {
    /// In load order.
    meters: Vec<Meter>,
    lines: u64,
}

#[derive(Clone, Debug)]
pub struct Meter {
    pub id: ModId,
    /// The latest lines, oldest first.
    pub log: VecDeque<LogLine>,
    /// Bytes.
    pub memory: usize,
    /// The time and fuel of each tick of the last second.
    spent: VecDeque<(Duration, u64)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LogLine {
    /// Counted from 1, over all mods.
    pub number: u64,
    pub tick: Tick,
    pub by: ModId,
    pub text: String,
}

impl fmt::Display for LogLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = content::printable(&self.text);
        write!(f, "[{} {:.2} s] {text}", self.by, self.tick.seconds())
    }
}

impl Monitor {
    pub fn meters(&self) -> &[Meter] {
        &self.meters
    }

    /// Every mod's lines that came after the one with this number, in order.
    pub fn lines_after(&self, number: u64) -> Vec<&LogLine> {
        let logs = self.meters.iter().map(|meter| meter.log.iter().rev());
        let mut lines: Vec<_> = logs
            .flat_map(|log| log.take_while(|line| line.number > number))
            .collect();
        lines.sort_by_key(|line| line.number);
        lines
    }

    /// Keeps the meters of these mods, in this order, and no others.
    pub(crate) fn follow<'a>(&mut self, ids: impl Iterator<Item = &'a ModId>) {
        let meters = ids.map(|id| {
            let known = self.meters.iter().find(|meter| meter.id == *id);
            known.cloned().unwrap_or_else(|| Meter {
                id: id.clone(),
                log: VecDeque::new(),
                memory: 0,
                spent: VecDeque::new(),
            })
        });
        self.meters = meters.collect();
    }

    /// As `follow`, but the other mods' meters are kept after those, with their logs.
    pub(crate) fn follow_also<'a>(&mut self, ids: impl Iterator<Item = &'a ModId>) {
        let mut others = self.meters.clone();
        self.follow(ids);
        others.retain(|other| self.meters.iter().all(|meter| meter.id != other.id));
        for mut meter in others {
            (meter.memory, meter.spent) = Default::default();
            self.meters.push(meter);
        }
    }

    /// What each mod has logged, for another monitor to take.
    pub(crate) fn into_metrics(self) -> impl Iterator<Item = ModMetrics> {
        self.meters.into_iter().map(|meter| ModMetrics {
            log: meter.log.into_iter().map(|line| line.text).collect(),
            memory: meter.memory,
            ..ModMetrics::default()
        })
    }

    /// `readings` are of the mods that it follows.
    pub(crate) fn take(&mut self, tick: Tick, readings: impl Iterator<Item = ModMetrics>) {
        for (meter, readings) in self.meters.iter_mut().zip(readings) {
            for text in readings.log {
                self.lines += 1;
                let (number, by) = (self.lines, meter.id.clone());
                keep(
                    &mut meter.log,
                    LogLine {
                        number,
                        tick,
                        by,
                        text,
                    },
                    LINES_KEPT,
                );
            }
            meter.memory = readings.memory;
            keep(
                &mut meter.spent,
                (readings.time, readings.fuel),
                Tick::PER_SECOND as usize,
            );
        }
    }
}

impl Meter {
    /// In a tick, on average over the last second.
    pub fn time(&self) -> Duration {
        let total: Duration = self.spent.iter().map(|(time, _)| *time).sum();
        total / self.spent.len().max(1) as u32
    }

    /// In the costliest tick of the last second, since it is one call too many that stops a mod.
    pub fn fuel(&self) -> u64 {
        self.spent.iter().map(|(_, fuel)| *fuel).max().unwrap_or(0)
    }

    /// Its time, fuel and memory, in words, each beside its limit.
    pub fn figures(&self) -> [String; 3] {
        let share = self.fuel() as f64 / sandbox::FUEL as f64 * 100.0;
        let mebibytes = self.memory as f64 / f64::from(1 << 20);
        [
            format!("{:.3} ms a tick", self.time().as_secs_f64() * 1000.0),
            format!("fuel {} ({share:.2}%)", self.fuel()),
            format!(
                "memory {mebibytes:.1} of {} MiB",
                sandbox::MEMORY_BYTES >> 20
            ),
        ]
    }
}

/// Adds `new` last, and drops the first if that makes more than `most`.
pub(crate) fn keep<T>(list: &mut VecDeque<T>, new: T, most: usize) {
    if list.len() >= most {
        list.pop_front();
    }
    list.push_back(new);
}
