//! A recipe's layers, sounded note by note and added up.

use std::convert::identity;
use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, SQRT_2};

use content::Fraction;
use fundsp::prelude32 as dsp;
use fundsp::prelude32::AudioUnit;
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::curve::Curve;
use super::recipe::{Filter, Layer, Origin, Purpose, Recipe, Semitones};
use super::samples::{Samples, amplitude, frames_in};
use super::{RATE, Sources};

/// A church bell's hum, prime, tierce, quint, nominal and two above: each one's ratio to the prime,
/// its strength, and how many times a second it falls by e.
const BELL: [(f32, f32, f32); 7] = [
    (0.5, 0.2, 0.3),
    (1.0, 0.25, 0.6),
    (1.19, 0.2, 0.9),
    (1.5, 0.08, 1.3),
    (2.0, 0.2, 1.6),
    (2.66, 0.08, 2.8),
    (4.1, 0.05, 4.5),
];
/// Hertz. Filters and tones are kept under half the rate.
const HIGHEST: f32 = 21_000.0;
/// Frames between readings of the curves that are costly to follow.
const STRIDE: usize = 16;

type Unit = Box<dyn AudioUnit>;

fn ready(mut unit: Unit, chance: &mut Pcg32) -> Unit {
    unit.ping(false, dsp::AttoHash::new(chance.next_u64()));
    unit.set_sample_rate(RATE.into());
    unit.reset();
    unit
}

enum Wave<'a> {
    /// Each partial: what sounds it, its hertz, its strength and its rate of decay.
    Tone(Vec<(Unit, f32, f32, f32)>),
    Noise(Unit),
    /// A recording, and how many frames into it the note is.
    Recording(&'a Samples, f64),
}

impl<'a> Wave<'a> {
    fn of(origin: &Origin, variant: usize, sources: &'a Sources, chance: &mut Pcg32) -> Self {
        let mut tone = |unit: Unit, hertz: f32| (ready(unit, chance), hertz, 1.0, 0.0);
        match origin {
            Origin::Sine(pitch) => Self::Tone(vec![tone(Box::new(dsp::sine()), pitch.0)]),
            Origin::Triangle(pitch) => Self::Tone(vec![tone(Box::new(dsp::triangle()), pitch.0)]),
            Origin::Saw(pitch) => Self::Tone(vec![tone(Box::new(dsp::saw()), pitch.0)]),
            Origin::Square(pitch) => Self::Tone(vec![tone(Box::new(dsp::square()), pitch.0)]),
            Origin::Bell(pitch) => Self::Tone(
                BELL.map(|(ratio, strength, decay)| {
                    (
                        ready(Box::new(dsp::sine()), chance),
                        pitch.0 * ratio,
                        strength,
                        decay,
                    )
                })
                .into(),
            ),
            Origin::White => Self::Noise(ready(Box::new(dsp::white()), chance)),
            Origin::Pink => Self::Noise(ready(Box::new(dsp::pink()), chance)),
            Origin::Brown => Self::Noise(ready(Box::new(dsp::brown()), chance)),
            Origin::Sound(_) | Origin::Takes(_) => {
                let names = origin.names();
                let takes = &sources[&names[variant % names.len()]].takes;
                Self::Recording(&takes[variant / names.len() % takes.len()].samples, 0.0)
            }
        }
    }

    /// `speed` multiplies its pitch.
    fn next(&mut self, seconds: f32, speed: f32) -> [f32; 2] {
        match self {
            Self::Tone(partials) => {
                let audible = partials
                    .iter_mut()
                    .filter(|(_, hertz, ..)| hertz * speed < HIGHEST);
                let each = audible.map(|(unit, hertz, strength, decay)| {
                    unit.filter_mono(*hertz * speed) * *strength * (-*decay * seconds).exp()
                });
                [each.sum(); 2]
            }
            Self::Noise(unit) => [unit.get_mono(); 2],
            Self::Recording(samples, place) => {
                let (at, step) = (
                    *place,
                    f64::from(speed) * f64::from(samples.rate) / f64::from(RATE),
                );
                *place += step;
                samples.between(at, step)
            }
        }
    }
}

/// `frames` of one note. A steady one's curves begin again each `period`, in seconds.
fn note(
    layer: &Layer,
    mut wave: Wave,
    (shift, off): (f32, f32),
    frames: usize,
    period: f32,
    chance: &mut Pcg32,
) -> Vec<[f32; 2]> {
    // Straight on a scale of cube roots, a fade is about as even to the ear as it can be and still end.
    let level = layer
        .level
        .as_ref()
        .unwrap_or(&Curve::fixed(Fraction(1.0)))
        .reader(f32::cbrt, |root| root * root * root);
    let bend = layer
        .bend
        .as_ref()
        .unwrap_or(&Curve::fixed(Semitones(0.0)))
        .reader(identity, |bend| (bend / 12.0).exp2());
    let ears = if matches!(wave, Wave::Recording(..)) {
        2
    } else {
        1
    };
    let filters = layer.filters.iter().map(|filter| {
        let (Filter::Low(cutoff, q) | Filter::High(cutoff, q) | Filter::Band(cutoff, q)) = filter;
        let unit: Unit = match filter {
            Filter::Low(..) => Box::new(dsp::lowpass()),
            Filter::High(..) => Box::new(dsp::highpass()),
            // This one's peak is as high as its Q.
            Filter::Band(..) => Box::new(dsp::bandpass() * q.0.recip()),
        };
        (
            vec![ready(unit, chance); ears],
            cutoff.reader(f32::ln, f32::exp),
            q.0,
            0.0,
        )
    });
    let mut filters: Vec<_> = filters.collect();
    let (drive, gain) = (
        layer.drive.map(|drive| amplitude(drive.0)),
        amplitude(layer.gain.0),
    );
    let (right, left) = ((layer.pan.0 + 1.0) * FRAC_PI_4).sin_cos();
    let mut speed = 1.0;
    let each = (0..frames).map(|index| {
        let seconds = (index as f64 / f64::from(RATE)) as f32;
        if index % STRIDE == 0 {
            speed = bend(seconds % period) * ((shift + off) / 12.0).exp2();
            for (_, cutoff, _, hertz) in filters.iter_mut() {
                *hertz = (cutoff(seconds % period) * (off / 12.0).exp2()).min(HIGHEST)
            }
        }
        let mut frame = wave
            .next(seconds, speed)
            .map(|sample| drive.map_or(sample, |drive| (sample * drive).tanh()));
        for (units, _, q, hertz) in &mut filters {
            for (unit, sample) in units.iter_mut().zip(&mut frame) {
                unit.tick(&[*sample, *hertz, *q], std::slice::from_mut(sample));
            }
        }
        let strength = level(seconds % period) * gain * SQRT_2;
        [
            frame[0] * strength * left,
            frame[ears - 1] * strength * right,
        ]
    });
    each.collect()
}

/// One variant, before reverb and the limiter.
pub(super) fn mix(recipe: &Recipe, variant: usize, sources: &Sources) -> Vec<[f32; 2]> {
    let seconds = recipe.dry_seconds(sources);
    let mut sum = vec![[0.0; 2]; frames_in(seconds).max(1)];
    let length = sum.len();
    for (place, layer) in recipe.layers.iter().enumerate() {
        let mut chance =
            Pcg32::seed_from_u64(u64::from(recipe.seed) << 32 | (variant << 16 | place) as u64);
        let off = layer.vary.0 * (2.0 * chance.next_u32() as f32 / u32::MAX as f32 - 1.0);
        for (at, shift) in layer.notes() {
            let wave = Wave::of(&layer.source, variant, sources, &mut chance);
            let frames = match recipe.is {
                Purpose::Loop { seam, .. } if layer.is_steady(recipe.is) => {
                    steady(layer, wave, off, (seconds, seam.0), &mut chance)
                }
                _ => note(
                    layer,
                    wave,
                    (shift.0, off),
                    frames_in(layer.note_seconds(shift.0, sources)),
                    f32::INFINITY,
                    &mut chance,
                ),
            };
            // In a loop, what runs past the end is heard at the beginning.
            let is_heard = |(_, index): &(_, usize)| {
                *index < length || matches!(recipe.is, Purpose::Loop { .. })
            };
            for ([left, right], index) in frames
                .into_iter()
                .zip(frames_in(at.0)..)
                .take_while(is_heard)
            {
                let frame = &mut sum[index % length];
                *frame = [frame[0] + left, frame[1] + right];
            }
        }
    }
    sum
}

/// A layer that lasts all of a loop of `seconds`. It is sounded a `seam` longer, and that is faded
/// into its beginning.
fn steady(
    layer: &Layer,
    mut wave: Wave,
    mut off: f32,
    (seconds, seam): (f32, f32),
    chance: &mut Pcg32,
) -> Vec<[f32; 2]> {
    let mut is_in_step = false;
    if let Wave::Tone(partials) = &mut wave
        && seam > 0.0
        && layer.bend.is_none()
    {
        // With a whole number of cycles, the two ends add up and don't cancel.
        for (_, hertz, ..) in partials.iter_mut() {
            *hertz = (*hertz * (off / 12.0).exp2() * seconds).round().max(1.0) / seconds
        }
        (is_in_step, off) = (true, 0.0);
    }
    let (length, overlap) = (frames_in(seconds), frames_in(seam));
    let mut frames = note(layer, wave, (0.0, off), length + overlap, seconds, chance);
    for index in 0..overlap {
        let share = index as f32 / overlap as f32;
        let (rising, falling) = if is_in_step {
            (share, 1.0 - share)
        } else {
            (share * FRAC_PI_2).sin_cos()
        };
        frames[index] =
            [0, 1].map(|ear| frames[index][ear] * rising + frames[length + index][ear] * falling);
    }
    frames.truncate(length);
    frames
}
