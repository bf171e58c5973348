//! The page's plots, in SVG.

use maud::{Markup, html};

use super::chance::Interval;
use super::findings::{Figures, times_to_win};
use super::words::percent;
use playthrough::clock;

/// The size of the part of a plot that holds its marks.
const WIDTH: f64 = 440.0;
const HEIGHT: f64 = 110.0;

/// 1, 2 or 5 times a power of ten, of which about `count` cover `span`.
pub(super) fn round_step(span: f64, count: u32) -> f64 {
    let (wanted, mut power) = (span / f64::from(count), 0.1);
    loop {
        if let Some(step) = [power, 2.0 * power, 5.0 * power]
            .into_iter()
            .find(|step| *step >= wanted)
        {
            return step;
        }
        power *= 10.0;
    }
}

/// Both rates, each a dot on its interval.
pub(super) fn rates(figures: &Figures) -> Markup {
    let rows = [
        ("won", figures.win_rate, figures.win_interval),
        (
            "deathless",
            figures.deathless_rate,
            figures.deathless_interval,
        ),
    ];
    html! {
        svg.rates viewBox="-8 0 256 30" role="img" aria-label="Win rates, from 0 to 100%" {
            @for quarter in 0..=4 { path.grid d=(format!("M{} 0v30", quarter * 60)) {} }
            @for (row, (class, rate, Interval(low, high))) in (0..).zip(rows) {
                g class=(class) {
                    title { (percent(rate)) " " (class) }
                    path d=(format!("M{:.1} {}H{:.1}", low.0 * 240.0, 8 + 14 * row, high.0 * 240.0)) {}
                    circle cx=(format!("{:.1}", rate * 240.0)) cy=(8 + 14 * row) r="4" {}
                }
            }
        }
    }
}

/// The extent of the plots' axes. Groups share one scale, so that they can be compared.
pub(super) struct Scales {
    first: f64,
    /// Seconds in a bar, and between labels.
    bar: f64,
    label: f64,
    bars: usize,
    most_deaths: u64,
}

impl Scales {
    pub fn of<'a>(all: impl Iterator<Item = &'a Figures> + Clone) -> Self {
        let times = all
            .clone()
            .flat_map(|figures| [figures.min_seconds, figures.max_seconds])
            .flatten();
        let (low, high) = times.fold((f64::MAX, 0.0f64), |(low, high), time| {
            (low.min(time.0), high.max(time.0))
        });
        let label = round_step((high - low).max(2.0), 5);
        let (first, bar) = ((low.min(high) / label).floor() * label, label / 5.0);
        let labels = ((high - first) / label).floor() as usize + 1;
        let deaths = all
            .flat_map(|figures| &figures.endings)
            .map(|ending| ending.deaths);
        Self {
            first,
            bar,
            label,
            bars: 5 * labels,
            most_deaths: deaths.max().unwrap_or(0),
        }
    }

    pub fn times(&self, figures: &Figures) -> Markup {
        let mut counts = vec![0; self.bars];
        for seconds in times_to_win(&figures.endings) {
            counts[(((seconds - self.first) / self.bar) as usize).min(self.bars - 1)] += 1;
        }
        let labels = (0..=self.bars / 5).map(|step| {
            (
                5.0 * step as f64,
                clock(self.first + step as f64 * self.label),
            )
        });
        histogram("Runs by their time to win", "won", &counts, labels)
    }

    pub fn deaths(&self, figures: &Figures) -> Markup {
        let each = round_step(self.most_deaths as f64, 12).max(1.0) as u64;
        let mut counts = vec![0; (self.most_deaths / each).max(3) as usize + 1];
        for ending in figures.endings.iter() {
            counts[(ending.deaths / each) as usize] += 1;
        }
        let within = if each == 1 { 0.5 } else { 0.0 };
        let labels =
            (0..counts.len() as u64).map(|bar| (bar as f64 + within, (bar * each).to_string()));
        histogram("Runs by their deaths", "death", &counts, labels)
    }
}

/// Each of `labels` is so many bars from the left.
fn histogram(
    title: &str,
    class: &str,
    counts: &[u64],
    labels: impl Iterator<Item = (f64, String)>,
) -> Markup {
    let (most, width) = (
        counts.iter().copied().max().unwrap_or(0).max(1),
        WIDTH / counts.len() as f64,
    );
    html! {
        figure {
            figcaption { (title) }
            svg viewBox=(format!("-44 -10 {} {}", WIDTH + 70.0, HEIGHT + 32.0)) role="img" aria-label=(title) {
                @for (count, y) in [(most, 0.0), (0, HEIGHT)] {
                    path.grid d=(format!("M0 {y}h{WIDTH}")) {}
                    text x="-6" y=(y + 4.0) text-anchor="end" { (count) }
                }
                @for (bar, &count) in counts.iter().enumerate().filter(|(_, count)| **count > 0) {
                    @let height = (HEIGHT * count as f64 / most as f64).max(1.0);
                    rect class=(class) x=(format!("{:.1}", bar as f64 * width + 0.5)) y=(format!("{:.1}", HEIGHT - height)) width=(format!("{:.1}", width - 1.0)) height=(format!("{height:.1}")) {
                        title { (count) " runs" }
                    }
                }
                @for (bars, label) in labels {
                    text x=(format!("{:.1}", bars * width)) y=(HEIGHT + 17.0) text-anchor="middle" { (label) }
                }
            }
        }
    }
}
