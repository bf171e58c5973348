//! From the sum of a recipe's layers to a take: reverb, timing, loudness and the limiter.

use fundsp::prelude32 as dsp;
use fundsp::prelude32::AudioUnit;

use super::RATE;
use super::measure::{loudest_moment, loudness};
use super::recipe::{Purpose, Recipe, Reverb};
use super::samples::{Samples, amplitude, frames_in};

/// Decibels. No sample is higher.
const CEILING: f32 = -1.0;
/// Seconds that the limiter looks ahead, and that it takes to let go.
const LIMITING: (f32, f32) = (0.003, 0.06);
/// Decibels that may be added to make up for what the limiter took. More would squash the sound.
const MOST_MAKEUP: f32 = 6.0;
/// Seconds by which a swing is moved to peak on time. Noise wanders that far by itself.
const MOST_NUDGE: f32 = 0.04;
/// Decibels under its peak at which a sound has ended.
const SILENCE: f32 = -66.0;
/// Seconds over which a cut end is faded.
const EDGE: f32 = 0.003;

pub(super) fn master(recipe: &Recipe, mut frames: Vec<[f32; 2]>) -> Samples {
    let is_loop = matches!(recipe.is, Purpose::Loop { .. });
    if let Some(reverb) = recipe.reverb {
        frames = reverberate(frames, reverb, is_loop);
    }
    if !is_loop {
        trim(&mut frames);
    }
    let mut take = limit(&frames, 0.0, is_loop);
    if let Some(wanted) = recipe.loudness
        && let Some(is) = loudness(&frames, RATE)
    {
        let (plain, mut makeup) = (wanted.0 - is, 0.0f32);
        for _ in 0..4 {
            take = limit(&frames, plain + makeup, is_loop);
            let short = wanted.0 - loudness(&take, RATE).unwrap_or(wanted.0);
            if short.abs() < 0.05 {
                break;
            }
            makeup = (makeup + short).min(MOST_MAKEUP);
        }
    }
    if let Purpose::Swing { peak } = recipe.is {
        let late = loudest_moment(&take, RATE) - peak.0;
        nudge(&mut take, late);
    }
    Samples {
        rate: RATE,
        frames: take,
    }
}

/// `frames` through `unit`, and `tail` more. A loop is first played for that long, unheard, so
/// that its end rings into its beginning.
fn through(
    unit: &mut dyn AudioUnit,
    frames: &[[f32; 2]],
    tail: usize,
    is_loop: bool,
) -> Vec<[f32; 2]> {
    unit.set_sample_rate(RATE.into());
    let delay = unit.latency().map_or(0, |frames| frames.round() as usize);
    let (lead, length) = if is_loop {
        (tail, frames.len())
    } else {
        (0, frames.len() + tail)
    };
    let from = frames.len() - lead % frames.len();
    let input = |index: usize| {
        if is_loop {
            frames[(from + index) % frames.len()]
        } else {
            frames.get(index).copied().unwrap_or_default()
        }
    };
    let output = (0..lead + delay + length).map(|index| {
        let [left, right] = input(index);
        unit.filter_stereo(left, right).into()
    });
    output.skip(lead + delay).collect()
}

fn reverberate(
    frames: Vec<[f32; 2]>,
    Reverb { seconds, mix }: Reverb,
    is_loop: bool,
) -> Vec<[f32; 2]> {
    let room = dsp::reverb_stereo((8.0 + 4.0 * seconds.0).min(30.0), seconds.0, 0.5);
    let mut unit = (dsp::multipass::<dsp::U2>() * (1.0 - mix.0).max(1e-6)) & (room * mix.0);
    // fundsp's feedback leaves its thread flushing tiny numbers to zero for good, and a game that
    // was then played there would differ from its replay. So it gets a thread that ends with it.
    let work = || through(&mut unit, &frames, frames_in(seconds.0), is_loop);
    std::thread::scope(|scope| scope.spawn(work).join())
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

fn limit(frames: &[[f32; 2]], gain: f32, is_loop: bool) -> Vec<[f32; 2]> {
    let ceiling = amplitude(CEILING);
    let mut unit = (dsp::multipass::<dsp::U2>() * (amplitude(gain) / ceiling))
        >> dsp::limiter_stereo(LIMITING.0, LIMITING.1);
    // It takes its first level from the first frames, so an opening attack is given a run-up.
    let silence = vec![
        [0.0; 2];
        if is_loop {
            0
        } else {
            frames_in(2.0 * LIMITING.0)
        }
    ];
    let limited = through(
        &mut unit,
        &[&silence, frames].concat(),
        if is_loop {
            frames_in(10.0 * LIMITING.1)
        } else {
            0
        },
        is_loop,
    );
    let finite = |sample: f32| {
        if sample.is_finite() {
            sample.clamp(-1.0, 1.0) * ceiling
        } else {
            0.0
        }
    };
    limited[silence.len()..]
        .iter()
        .map(|frame| frame.map(finite))
        .collect()
}

fn fade<'a>(frames: impl Iterator<Item = &'a mut [f32; 2]>) {
    let edge = frames_in(EDGE);
    for (frame, index) in frames.zip(0..edge) {
        *frame = frame.map(|sample| sample * index as f32 / edge as f32);
    }
}

fn trim(frames: &mut Vec<[f32; 2]>) {
    let height = |frame: &[f32; 2]| frame[0].abs().max(frame[1].abs());
    let least = frames.iter().map(height).fold(0.0, f32::max) * amplitude(SILENCE);
    frames.truncate(
        frames
            .iter()
            .rposition(|frame| height(frame) > least)
            .unwrap_or(0)
            + 1,
    );
    fade(frames.iter_mut().rev());
}

/// If it is farther off than a nudge, it is left for the lint to find.
fn nudge(frames: &mut Vec<[f32; 2]>, late: f32) {
    let count = frames_in(late.abs());
    if late.abs() > MOST_NUDGE || count >= frames.len() {
        return;
    }
    if late > 0.0 {
        frames.drain(..count);
        fade(frames.iter_mut());
    } else {
        frames.splice(..0, vec![[0.0; 2]; count]);
    }
}
