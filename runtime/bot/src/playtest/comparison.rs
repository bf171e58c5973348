//! How one side differs from the other, run for run on the same seeds.

use serde::Serialize;

use super::chance::{Interval, mean, tidy};
use super::findings::{Figures, Findings};
use super::tally::Ending;
use playthrough::Rounded;

/// Each figure is the second side's less the first's.
#[derive(Debug, Serialize)]
pub struct Comparison {
    pub win_rate: Rounded,
    pub win_interval: Interval,
    pub deathless_rate: Rounded,
    pub deathless_interval: Interval,
    /// The mean, over the seeds that both won.
    pub seconds: Option<Rounded>,
    pub seconds_interval: Option<Interval>,
    pub deaths_per_run: Rounded,
    pub deaths_interval: Option<Interval>,
    pub damage_per_run: Rounded,
    pub damage_interval: Option<Interval>,
}

/// Gives `second`, and each of its groups, its `change`.
pub(super) fn compare(first: &Findings, second: &mut Findings) {
    second.figures.change = Some(Comparison::of(&first.figures, &second.figures));
    for (first, second) in first.groups.iter().zip(&mut second.groups) {
        second.figures.change = Some(Comparison::of(&first.figures, &second.figures));
    }
}

impl Comparison {
    fn of(first: &Figures, second: &Figures) -> Self {
        let pairs = || first.endings.iter().zip(&second.endings);
        let rate = |holds: fn(&Ending) -> bool| {
            let count = |before, after| {
                pairs()
                    .filter(|(a, b)| (holds(a), holds(b)) == (before, after))
                    .count() as u64
            };
            let (gained, lost) = (count(false, true), count(true, false));
            (
                tidy((gained as f64 - lost as f64) / first.runs as f64),
                Interval::of_change(gained, lost, first.runs),
            )
        };
        let amount = |of: fn(&Ending) -> Option<f64>| {
            let changes: Vec<_> = pairs().filter_map(|(a, b)| Some(of(b)? - of(a)?)).collect();
            (mean(&changes).map(tidy), Interval::of_mean(&changes))
        };
        let ((win_rate, win_interval), (deathless_rate, deathless_interval)) =
            (rate(Ending::is_won), rate(Ending::is_deathless));
        let (seconds, seconds_interval) =
            amount(|ending| ending.is_won().then(|| ending.tick.seconds()));
        let (deaths, deaths_interval) = amount(|ending| Some(ending.deaths as f64));
        let (damage, damage_interval) = amount(|ending| Some(ending.damage));
        Self {
            win_rate,
            win_interval,
            deathless_rate,
            deathless_interval,
            seconds,
            seconds_interval,
            deaths_per_run: deaths.unwrap_or(Rounded(0.0)),
            deaths_interval,
            damage_per_run: damage.unwrap_or(Rounded(0.0)),
            damage_interval,
        }
    }
}
