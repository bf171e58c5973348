//! The figures of a take that its lints go by.

use ebur128::{EbuR128, Mode};
use serde::{Deserialize, Serialize};

use super::samples::Samples;

/// Seconds in one of the standard's blocks. A shorter sound is measured with silence after it.
const BLOCK: f32 = 0.4;
/// Seconds over which a swing's power is averaged.
const SWELL: f32 = 0.04;
/// So many samples in a row at full scale have been cut off.
const FLAT_TOP: usize = 3;
const FULL_SCALE: f32 = 0.9995;

/// Times are seconds from the take's beginning.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Measure {
    /// Integrated and K-weighted, in LUFS; `None` for silence.
    pub loudness: Option<f32>,
    /// Its highest sample, in decibels.
    pub peak: f32,
    pub loudest_at: f32,
    pub second_attack: Option<f32>,
    pub clips_at: Option<f32>,
    /// Whether going from its end to its beginning would.
    pub clicks: bool,
}

impl Measure {
    pub fn of(Samples { rate, frames }: &Samples) -> Self {
        let peak = frames
            .as_flattened()
            .iter()
            .fold(1e-6f32, |peak, sample| peak.max(sample.abs()));
        let is_flat = |run: &[[f32; 2]]| {
            [0, 1]
                .iter()
                .any(|&ear| run.iter().all(|frame| frame[ear].abs() >= FULL_SCALE))
        };
        let mono: Vec<_> = frames
            .iter()
            .map(|[left, right]| left.midpoint(*right))
            .collect();
        // A low thud can hide two clicks from the level, but not from its rate of change.
        let sharp: Vec<_> = mono.windows(2).map(|pair| pair[1] - pair[0]).collect();
        Self {
            loudness: loudness(frames, *rate),
            peak: 20.0 * peak.log10(),
            loudest_at: loudest_moment(frames, *rate),
            second_attack: second_attack(&mono, *rate).or_else(|| second_attack(&sharp, *rate)),
            clips_at: frames
                .windows(FLAT_TOP)
                .position(is_flat)
                .map(|index| index as f32 / *rate as f32),
            clicks: [0, 1].into_iter().any(|ear| clicks(frames, ear, *rate)),
        }
    }
}

pub(super) fn loudness(frames: &[[f32; 2]], rate: u32) -> Option<f32> {
    let mut meter = EbuR128::new(2, rate, Mode::I).ok()?;
    let lacking = ((BLOCK * rate as f32).ceil() as usize + 4).saturating_sub(frames.len());
    meter.add_frames_f32(frames.as_flattened()).ok()?;
    meter.add_frames_f32(&vec![0.0; 2 * lacking]).ok()?;
    Some(meter.loudness_global().ok()? as f32).filter(|loudness| loudness.is_finite())
}

/// A summary of each millisecond, about; and how many of those there are in a second.
fn by_millisecond<T>(samples: &[T], rate: u32, sum_up: impl Fn(&[T]) -> f32) -> (Vec<f32>, f32) {
    let size = (rate as usize / 1000).max(1);
    (
        samples.chunks(size).map(sum_up).collect(),
        rate as f32 / size as f32,
    )
}

pub(super) fn loudest_moment(frames: &[[f32; 2]], rate: u32) -> f32 {
    let (power, steps) = by_millisecond(frames, rate, |chunk| {
        chunk
            .as_flattened()
            .iter()
            .map(|sample| sample * sample)
            .sum()
    });
    let reach = (SWELL * steps) as usize;
    let around = |middle: usize| {
        let near = middle.saturating_sub(reach)..power.len().min(middle + reach);
        near.map(|index| power[index] * (reach - index.abs_diff(middle)) as f32)
            .sum::<f32>()
    };
    let loudest = (0..power.len())
        .map(|index| (around(index), index))
        .max_by(|a, b| a.0.total_cmp(&b.0));
    loudest.map_or(0.0, |(_, index)| (index as f32 + 0.5) / steps)
}

/// Where it has been loud, has fallen by half, and leaps back up.
fn second_attack(samples: &[f32], rate: u32) -> Option<f32> {
    /// The share of its highest level that counts as loud; and the rise that counts as a leap,
    /// within so many milliseconds.
    const LOUD: f32 = 0.35;
    const LEAP: (f32, usize) = (2.5, 5);
    let (peaks, steps) = by_millisecond(samples, rate, |chunk| {
        chunk
            .iter()
            .fold(0.0, |peak, sample| peak.max(sample.abs()))
    });
    // Each peak is held for a cycle of the main pitch, or a low note's own waves would be attacks.
    let power: f32 = samples.iter().map(|sample| sample * sample).sum();
    let change: f32 = samples
        .windows(2)
        .map(|pair| (pair[1] - pair[0]).powi(2))
        .sum();
    let cycle = std::f32::consts::TAU * (power / change).sqrt() / rate as f32;
    let hold = ((cycle * steps) as usize).clamp(3, 30);
    let highest = |levels: &[f32]| levels.iter().copied().fold(0.0, f32::max);
    let held: Vec<_> = (0..peaks.len())
        .map(|index| highest(&peaks[index.saturating_sub(hold)..=index]))
        .collect();
    let (loud, mut before) = (LOUD * highest(&held), 0.0f32);
    let found = held.windows(LEAP.1 + 1).position(|levels| {
        before = before.max(levels[0]);
        before >= loud.max(2.0 * levels[0]) && levels[LEAP.1] > loud.max(LEAP.0 * levels[0])
    });
    found.map(|index| (index + LEAP.1) as f32 / steps)
}

/// Whether the wave bends far more sharply across the join than anywhere near it.
fn clicks(frames: &[[f32; 2]], ear: usize, rate: u32) -> bool {
    const SHARPER: f32 = 2.5;
    /// About 60 dB down.
    const UNHEARD: f32 = 0.001;
    let reach = (rate as usize / 50).min(frames.len() / 2);
    let join: Vec<_> = frames[frames.len() - reach..]
        .iter()
        .chain(&frames[..reach])
        .map(|frame| frame[ear])
        .collect();
    let bends = join
        .windows(3)
        .map(|three| (three[0] - 2.0 * three[1] + three[2]).abs());
    let (mut across, mut near) = (0.0f32, 0.0f32);
    for (bend, last) in bends.zip(2..) {
        let sharpest = if (reach..reach + 2).contains(&last) {
            &mut across
        } else {
            &mut near
        };
        *sharpest = sharpest.max(bend);
    }
    across > UNHEARD.max(SHARPER * near)
}
