//! Findings as people read them: the same rows for the terminal, the page and the editor.

use content::printable;

use super::chance::Interval;
use super::comparison::Comparison;
use super::findings::{Figures, Findings, Source};
use playthrough::Rounded;
use playthrough::clock;

/// Only none is 0% and only all is 100%.
pub fn percent(share: f64) -> String {
    let inner = (share * 100.0).clamp(0.1, 99.9);
    if share <= 0.0 || share >= 1.0 {
        format!("{:.0}%", share * 100.0)
    } else {
        format!("{inner:.1}%")
    }
}

impl Figures {
    /// Each headline figure's name, its value, and what qualifies it.
    pub fn rows(&self) -> [(&'static str, String, String); 6] {
        let range = |Interval(low, high)| format!("{} to {}", percent(low.0), percent(high.0));
        let time =
            |seconds: Option<Rounded>| seconds.map_or("none".into(), |seconds| clock(seconds.0));
        let unwon = [(self.losses, "lost"), (self.unfinished, "out of time")].into_iter();
        let unwon = unwon
            .filter(|(count, _)| *count > 0)
            .map(|(count, how)| format!("; {count} {how}"));
        let times = self.median_seconds.map(|_| {
            format!(
                "median; {} to {}",
                time(self.min_seconds),
                time(self.max_seconds)
            )
        });
        let (hits, lives) = match (self.hits_to_die, self.deaths) {
            (Some(hits), _) => (hits.to_string(), "median, where a hit killed"),
            (None, 0) => ("none".into(), "no one died"),
            (None, _) => ("none".into(), "only drains killed"),
        };
        [
            (
                "Wins",
                percent(self.win_rate),
                range(self.win_interval) + &unwon.collect::<String>(),
            ),
            (
                "Wins without a death",
                percent(self.deathless_rate),
                range(self.deathless_interval),
            ),
            (
                "Time to win",
                time(self.median_seconds),
                times.unwrap_or("no run was won".into()),
            ),
            (
                "Deaths a run",
                format!("{:.2}", self.deaths_per_run.0),
                format!("{} in all", self.deaths),
            ),
            (
                "Damage a run",
                format!("{:.1}", self.damage_per_run.0),
                "health lost".into(),
            ),
            ("Hits to die", hits, lives.into()),
        ]
    }
}

impl Source {
    /// How much of it fells a whole player.
    pub fn lethality(&self) -> String {
        match (self.hits_to_die.zip(self.per_hit), self.seconds_to_die) {
            (Some((Rounded(1.0), each)), _) => format!("1 hit of {:.1}", each.0),
            (Some((hits, each)), _) => format!("{hits} hits of {:.1}", each.0),
            (None, seconds) => {
                format!("{:.1} s of drain", seconds.map_or(0.0, |seconds| seconds.0))
            }
        }
    }
}

impl Comparison {
    /// Each figure's name, its change, that change's interval, and whether it is more than chance.
    pub fn rows(&self) -> Vec<(&'static str, String, String, bool)> {
        let rows = [
            (
                "Wins",
                Some(self.win_rate),
                Some(self.win_interval),
                100.0,
                " points",
            ),
            (
                "Wins without a death",
                Some(self.deathless_rate),
                Some(self.deathless_interval),
                100.0,
                " points",
            ),
            (
                "Mean time to win",
                self.seconds,
                self.seconds_interval,
                1.0,
                " s",
            ),
            (
                "Deaths a run",
                Some(self.deaths_per_run),
                self.deaths_interval,
                1.0,
                "",
            ),
            (
                "Damage a run",
                Some(self.damage_per_run),
                self.damage_interval,
                1.0,
                "",
            ),
        ];
        let rows = rows
            .into_iter()
            .filter_map(|(name, change, interval, scale, unit)| {
                let range = interval.map(|Interval(low, high)| {
                    format!("{:+.2} to {:+.2}", low.0 * scale, high.0 * scale)
                });
                let change = format!("{:+.2}{unit}", change?.0 * scale);
                Some((
                    name,
                    change,
                    range.unwrap_or("from one run".into()),
                    interval.is_some_and(Interval::is_clear),
                ))
            });
        rows.collect()
    }
}

/// For a terminal. `names` say what each side is.
pub fn in_words(findings: &Findings, names: &[String]) -> String {
    let mut lines = Vec::new();
    for (side, name) in findings.sides().zip(names) {
        for group in &side.groups {
            let figures = &group.figures;
            lines.push(format!(
                "{} ({name}), {}: {} runs",
                side.room,
                group.label(),
                figures.runs
            ));
            lines.extend(
                figures
                    .rows()
                    .map(|(name, value, note)| format!("  {name:22}{value:>8}   {note}")),
            );
            lines.extend(figures.damage.iter().map(|source| {
                let (share, to_die) = (percent(source.share.0), source.lethality());
                format!(
                    "  {share:>30}   of the damage is {}: {to_die} to die, {} kills",
                    source.source, source.kills
                )
            }));
            lines.extend(figures.stuck.iter().map(|count| format!("  {count}")));
            if let Some(change) = &figures.change {
                lines.push("  Compared with the first, on the same seeds:".into());
                lines.extend(
                    change
                        .rows()
                        .into_iter()
                        .map(|(name, change, range, is_clear)| {
                            format!(
                                "    {name:22}{change:>15}   {range}{}",
                                if is_clear {
                                    ""
                                } else {
                                    ", which could be chance"
                                }
                            )
                        }),
                );
            }
            lines.push(String::new());
        }
    }
    lines.push("Ranges of rates and changes are 95% intervals.".into());
    lines
        .iter()
        .map(|line| printable(line))
        .collect::<Vec<_>>()
        .join("\n")
}
