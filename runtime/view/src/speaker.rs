//! The sounds that mods start, played through the machine's usual output.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::prelude::*;
use content::{Catalogue, Problem, Sound};
use kira::sound::static_sound::StaticSoundData;
use kira::{AudioManager, AudioManagerSettings, Decibels, DefaultBackend, Panning};
use sim::{Frame, Noise, heading, level};

use crate::showing::{Showing, Step};

/// Seconds. An older noise, such as one from before a checkpoint, has been missed.
const LATEST: f32 = 0.3;
/// Metres from the player within which a sound is at full volume. It halves with each doubling beyond.
const NEAR: f32 = 5.0;
/// How far to one side a sound can be, from 0 to 1. Wholly in one ear is a strain.
const WIDEST: f32 = 0.7;
/// Sounds, and frames among them (about ten minutes' worth), past which no new one is decoded.
const MOST_KEPT: (usize, usize) = (1000, 30_000_000);

pub fn plugin(app: &mut App) {
    app.insert_non_send(Speaker::default())
        .add_systems(Update, listen.in_set(Step::Dress));
}

#[derive(Default)]
pub struct Speaker {
    /// Opened for the first sound, so that a silent game needs no device.
    output: Option<Option<AudioManager>>,
    catalogue: Arc<Catalogue>,
    /// `None` for one that can't be played, which has been complained of.
    decoded: BTreeMap<String, Option<StaticSoundData>>,
    was_full: bool,
    started: Vec<Noise>,
    complaints: Vec<Problem>,
}

fn listen(showing: Res<Showing>, mut speaker: NonSendMut<Speaker>) {
    if !Arc::ptr_eq(&speaker.catalogue, &showing.catalogue) {
        speaker.catalogue = showing.catalogue.clone();
        speaker.decoded.clear();
    }
    let frame = &showing.now;
    let recent = frame
        .noises
        .iter()
        .filter(|noise| noise.tick.after(LATEST) >= frame.tick);
    let before = std::mem::replace(&mut speaker.started, recent.clone().cloned().collect());
    for noise in recent.filter(|noise| !before.contains(noise)) {
        speaker.start(noise, frame);
    }
}

impl Speaker {
    /// What has gone wrong since this was last asked. Each thing is said once.
    pub fn take_complaints(&mut self) -> Vec<Problem> {
        std::mem::take(&mut self.complaints)
    }

    fn is_full(&mut self) -> bool {
        let frames: usize = self
            .decoded
            .values()
            .flatten()
            .map(|sound| sound.frames.len())
            .sum();
        let is_full = self.decoded.len() >= MOST_KEPT.0 || frames >= MOST_KEPT.1;
        if !std::mem::replace(&mut self.was_full, is_full) && is_full {
            self.complaints.push(Problem::warning(
                "these mods play too many different sounds, so new ones are silent",
            ));
        }
        is_full
    }

    fn start(&mut self, noise: &Noise, frame: &Frame) {
        if !self.decoded.contains_key(&noise.sound) && self.is_full() {
            return;
        }
        let decoded = self.decoded.entry(noise.sound.clone()).or_insert_with(|| {
            decode(&self.catalogue, &noise.sound)
                .map_err(|problem| self.complaints.push(problem))
                .ok()
        });
        let Some(sound) = decoded else { return };
        let output = self.output.get_or_insert_with(|| {
            let opened = AudioManager::<DefaultBackend>::new(AudioManagerSettings::default());
            let complaint = |error| Problem::warning(format!("there will be no sound: {error}"));
            opened
                .map_err(|error| self.complaints.push(complaint(error)))
                .ok()
        });
        let listener = frame.subject.and_then(|id| frame.pose(id));
        let away = noise
            .at
            .zip(listener)
            .map_or(glam::Vec3::ZERO, |(at, listener)| at - listener.at);
        let loudness = noise.volume * NEAR / away.length().max(NEAR);
        let side = level(away).dot(heading(frame.gaze.yaw).perp()) / away.length().max(1.0);
        let volume = Decibels((20.0 * loudness.log10()).max(Decibels::SILENCE.0));
        if let Some(output) = output {
            // With as many playing as it can mix, one more is not missed.
            _ = output.play(sound.volume(volume).panning(Panning(side * WIDEST)));
        }
    }
}

fn decode(catalogue: &Catalogue, id: &str) -> Result<StaticSoundData, Problem> {
    let samples = catalogue
        .sound(id)
        .ok_or_else(|| Sound::missing(id))?
        .decode()?;
    Ok(StaticSoundData {
        sample_rate: samples.rate,
        frames: samples
            .frames
            .iter()
            .map(|&[left, right]| kira::Frame::new(left, right))
            .collect(),
        settings: default(),
        slice: None,
    })
}
