//! Sound as numbers.

use std::f32::consts::PI;
use std::io::Cursor;

use serde::{Deserialize, Serialize};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Samples {
    /// Frames a second.
    pub rate: u32,
    /// Left and right, from -1 to 1.
    pub frames: Vec<[f32; 2]>,
}

impl Samples {
    pub fn seconds(&self) -> f32 {
        self.frames.len() as f32 / self.rate as f32
    }

    /// The sound at `place`, in frames, for a reader that takes `step` frames at a time. What would
    /// be too high for it to carry is filtered out, by a Lanczos kernel as wide as the step.
    pub(super) fn between(&self, place: f64, step: f64) -> [f32; 2] {
        const LOBES: f64 = 3.0;
        // A wider one would cost more than a recipe's limits count on.
        let width = step.clamp(1.0, 4.0);
        let sinc = |x: f32| {
            if x.abs() < 1e-6 {
                1.0
            } else {
                (x * PI).sin() / (x * PI)
            }
        };
        let taps = (place - LOBES * width).ceil() as usize..=(place + LOBES * width) as usize;
        let heard = taps.map_while(|index| {
            Some((
                self.frames.get(index)?,
                ((index as f64 - place) / width) as f32,
            ))
        });
        heard.fold([0.0; 2], |[left, right], (frame, off)| {
            let weight = sinc(off) * sinc(off / LOBES as f32) / width as f32;
            [left + frame[0] * weight, right + frame[1] * weight]
        })
    }

    /// A WAV file's bytes, in 16-bit stereo.
    pub fn wav(&self) -> Vec<u8> {
        let spec = hound::WavSpec {
            channels: 2,
            sample_rate: self.rate,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let mut bytes = Cursor::new(Vec::new());
        let written = hound::WavWriter::new(&mut bytes, spec).and_then(|mut file| {
            let mut samples = self.frames.as_flattened().iter();
            samples.try_for_each(|sample| file.write_sample((sample * 32768.0).round() as i16))?;
            file.finalize()
        });
        written.expect("memory takes any bytes");
        bytes.into_inner()
    }
}

pub(super) fn amplitude(decibels: f32) -> f32 {
    10f32.powf(decibels / 20.0)
}

pub(super) fn frames_in(seconds: f32) -> usize {
    (f64::from(seconds) * f64::from(super::RATE)).round() as usize
}
