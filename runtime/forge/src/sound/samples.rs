//! Sound as numbers.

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
