//! Every sound of a room's mods, built and ready to play.

use std::collections::BTreeMap;
use std::sync::Arc;

use content::{Catalogue, FileBytes, Problem, Problems, Referent};
use forge::{Forge, MOST_FRAMES, RATE, Samples};
use kira::sound::static_sound::StaticSoundData;

#[derive(Default)]
pub struct Bank(BTreeMap<String, Arc<Playable>>);

pub(crate) struct Playable {
    /// Never empty.
    pub takes: Vec<StaticSoundData>,
    /// Of a long recording, which is played from this in place of its takes.
    pub stream: Option<FileBytes>,
    /// `None` for a stand-in.
    pub key: Option<[u8; 32]>,
}

pub(crate) fn playable(samples: &Samples) -> StaticSoundData {
    StaticSoundData {
        sample_rate: samples.rate,
        frames: samples
            .frames
            .iter()
            .map(|&[left, right]| kira::Frame::new(left, right))
            .collect(),
        settings: Default::default(),
        slice: None,
    }
}

/// A soft, plain pip, so that a broken sound is noticed and hurts no one.
fn stand_in() -> Playable {
    const FRAMES: u32 = RATE / 12;
    let frames = (0..FRAMES).map(|index| {
        let [tone, swell] = [880.0 / RATE as f32, 0.5 / FRAMES as f32]
            .map(|cycles| (index as f32 * cycles * std::f32::consts::TAU).sin());
        [0.05 * tone * swell; 2]
    });
    Playable {
        takes: vec![playable(&Samples {
            rate: RATE,
            frames: frames.collect(),
        })],
        stream: None,
        key: None,
    }
}

impl Bank {
    /// Whatever is wrong is a warning, and a sound that can't be built gets a stand-in.
    pub fn of(catalogue: &Catalogue, forge: &Forge, problems: &mut Problems) -> Self {
        let (mut bank, mut frames, stand_in) = (BTreeMap::new(), 0, Arc::new(stand_in()));
        for package in catalogue.packages() {
            let id = &package.manifest.id;
            if frames > MOST_FRAMES && !package.sounds.is_empty() {
                problems.push(Problem::warning(format!(
                    "these mods have too much sound, so those of `{id}` are left out"
                )));
                bank.extend(
                    package
                        .sounds
                        .keys()
                        .map(|name| (id.qualify(name), stand_in.clone())),
                );
                continue;
            }
            for (name, outcome) in forge.sounds(package) {
                if outcome.made.is_none() {
                    problems.as_warnings(|problems| problems.extend(outcome.problems));
                }
                let built = outcome.made.map(|cue| Playable {
                    takes: cue
                        .takes
                        .iter()
                        .map(|take| playable(&take.samples))
                        .collect(),
                    stream: cue.stream.clone(),
                    key: Some(cue.key()),
                });
                frames += built
                    .iter()
                    .flat_map(|built| &built.takes)
                    .map(|take| take.frames.len())
                    .sum::<usize>();
                bank.insert(id.qualify(&name), built.map_or(stand_in.clone(), Arc::new));
            }
        }
        let in_effect = bank.iter().map(|(id, own)| {
            let replacement = bank.get(&catalogue.in_place_of(Referent::Sound, id));
            (id.clone(), replacement.unwrap_or(own).clone())
        });
        Self(in_effect.collect())
    }

    /// `id` is `mod:name`.
    pub(crate) fn get(&self, id: &str) -> Option<&Arc<Playable>> {
        self.0.get(id)
    }
}
