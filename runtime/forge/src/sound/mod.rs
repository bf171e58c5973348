//! A mod's sounds: its recordings, and its recipes, which can be made of those.

mod curve;
mod decoder;
mod import;
mod lint;
mod mastering;
mod measure;
mod recipe;
mod samples;
mod voice;

use std::collections::BTreeMap;
use std::sync::Arc;

use content::{Asset, FileBytes, Package, Problem, Problems, Source};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

pub use decoder::Decoder;
pub use measure::Measure;
pub use samples::Samples;

use crate::batch::{Batch, Outcome, RecipeBuilder};
use crate::cache::{CacheFolder, Forge, Key, key};
use recipe::{Purpose, Recipe};

/// Frames a second, of all that recipes make.
pub const RATE: u32 = 48_000;
/// In all of one mod's sounds: twenty minutes' worth.
pub const MOST_FRAMES: usize = 1200 * RATE as usize;
/// Seconds of all the notes of all the layers and variants: of one recipe, and of a mod's.
const MOST_WORK: (f32, f32) = (1200.0, 20_000.0);

/// One variant of a cue.
#[derive(Debug, Serialize, Deserialize)]
pub struct Take {
    pub samples: Samples,
    pub measure: Measure,
}

#[derive(Debug)]
pub struct Cue {
    /// Never empty. The game plays them in turn.
    pub takes: Vec<Take>,
    pub is_loop: bool,
    /// The file of a long recording, which is decoded as it plays. Its one take is only its beginning.
    pub stream: Option<FileBytes>,

    key: Key,
}

/// The cues that a recipe is made of, by name.
type Sources = BTreeMap<String, Arc<Cue>>;

impl Cue {
    /// Equal for two that were built from the very same files.
    pub fn key(&self) -> [u8; 32] {
        self.key.into()
    }

    /// Its variants, length, loudness and peak, in words.
    pub(crate) fn measures(&self) -> Vec<String> {
        let range = |of: fn(&Take) -> f32, decimals: usize| {
            let [low, high] = [f32::min, f32::max].map(|pick| {
                format!(
                    "{:.decimals$}",
                    self.takes.iter().map(of).reduce(pick).unwrap_or(0.0)
                )
            });
            if low == high {
                low
            } else {
                format!("{low} to {high}")
            }
        };
        let variants = if self.takes.len() > 1 {
            format!("{} variants of ", self.takes.len())
        } else {
            String::new()
        };
        let (seconds, loudness) = (
            range(|take| take.samples.seconds(), 2),
            range(|take| take.measure.loudness.unwrap_or(f32::NEG_INFINITY), 1),
        );
        let looped = match self.stream {
            Some(_) => " of a longer stream",
            None if self.is_loop => ", looped",
            None => "",
        };
        vec![
            format!("{variants}{seconds} s{looped}"),
            format!("{loudness} LUFS"),
            format!("peak {} dB", range(|take| take.measure.peak, 1)),
        ]
    }
}

impl Forge {
    /// Each of `package`'s sounds, by name.
    pub fn sounds(&self, package: &Package) -> BTreeMap<String, Outcome<Cue>> {
        let drawer = (&package.manifest.id, "sounds");
        let mut studio = SoundBuilder {
            forge: self,
            drawer,
            batch: Batch::new("sound", &package.sounds),
            frames: 0,
            work: 0.0,
        };
        studio.build_each(|_| true);
        self.sweep(
            drawer,
            studio
                .batch
                .done
                .values()
                .flat_map(|done| &done.made)
                .map(|cue| cue.key),
        );
        studio.batch.done
    }
}

struct SoundBuilder<'a> {
    forge: &'a Forge,
    drawer: CacheFolder<'a>,
    batch: Batch<'a, Cue>,
    frames: usize,
    work: f32,
}

impl<'a> RecipeBuilder<'a> for SoundBuilder<'a> {
    type Made = Cue;

    fn batch(&mut self) -> &mut Batch<'a, Cue> {
        &mut self.batch
    }

    fn build(&mut self, _: &str, file: &Asset, problems: &mut Problems) -> Option<Cue> {
        let cue = if self.frames > MOST_FRAMES {
            let message = format!(
                "`{}` is past the limit of {} minutes of sound in one mod",
                file.path,
                MOST_FRAMES / RATE as usize / 60
            );
            problems
                .note(Err(Problem::error(message)
                    .help("shorten its sounds, or split it into several mods")))?
        } else if file.is_recipe() {
            self.synthesize(file, problems)?
        } else {
            let (samples, is_long) = problems.note(import::decode(file))?;
            let take = Take {
                measure: Measure::of(&samples),
                samples,
            };
            for fault in lint::of_file(&file.path, &take)
                .into_iter()
                .filter(|_| !is_long)
            {
                problems.push(fault);
            }
            Cue {
                takes: vec![take],
                is_loop: false,
                stream: is_long.then(|| file.bytes.clone()),
                key: key(&file.bytes, []),
            }
        };
        self.frames += cue
            .takes
            .iter()
            .map(|take| take.samples.frames.len())
            .sum::<usize>();
        Some(cue)
    }
}

impl SoundBuilder<'_> {
    fn synthesize(&mut self, file: &Asset, problems: &mut Problems) -> Option<Cue> {
        let source = file.source(problems)?;
        let recipe = Recipe::read(&source, problems)?;
        let sources = self.sources(&recipe, &source, problems)?;
        let (seconds, work) = recipe.extent(&sources);
        let (top, most) = (source.top(), content::limits::SOUND_SECONDS as f32);
        let excess = if seconds > most {
            Some(format!(
                "with all its variants, this would last up to {seconds:.0} s, and the limit is {most} s"
            ))
        } else if work > MOST_WORK.0 {
            Some(format!(
                "the notes of these layers add up to {work:.0} s, and the limit is {} s",
                MOST_WORK.0
            ))
        } else {
            self.work += work;
            (self.work > MOST_WORK.1).then(|| {
                format!(
                    "with these, the notes of this mod's sounds add up to over {} s",
                    MOST_WORK.1
                )
            })
        };
        if let Some(excess) = excess {
            return problems.note(Err(top
                .field("layers")
                .key_error(excess)
                .help("use fewer or shorter notes, layers or variants")));
        }
        let key = key(&file.bytes, sources.values().map(|cue| &cue.key));
        let takes: Vec<Take> = problems.note(self.forge.kept(self.drawer, &key, || {
            let variants = (0..recipe.variants.0).into_par_iter();
            let takes = variants
                .map(|variant| mastering::master(&recipe, voice::mix(&recipe, variant, &sources)));
            Ok(takes
                .map(|samples| Take {
                    measure: Measure::of(&samples),
                    samples,
                })
                .collect())
        }))?;
        if takes.iter().any(|take| take.measure.loudness.is_none()) {
            let problem = top
                .field("layers")
                .key_error("these layers make no sound that could be heard");
            return problems.note(Err(
                problem.help("raise a `level` or a `gain`, or open a filter")
            ));
        }
        for fault in lint::of_recipe(&recipe, &takes, top) {
            problems.push(fault);
        }
        Some(Cue {
            takes,
            is_loop: matches!(recipe.is, Purpose::Loop { .. }),
            stream: None,
            key,
        })
    }

    fn sources(
        &mut self,
        recipe: &Recipe,
        source: &Source,
        problems: &mut Problems,
    ) -> Option<Sources> {
        let layers = recipe.layers.iter().enumerate();
        let named = layers
            .flat_map(|(index, layer)| layer.source.names().iter().map(move |name| (index, name)));
        let found = named.map(|(index, name)| {
            let spot = source.top().field("layers").item(index).field("source");
            let cue = self.need(name, spot, problems)?;
            if cue.stream.is_some() {
                let most = content::limits::SOUND_SECONDS;
                let problem = spot.string(name).error(format!(
                    "`{name}` is longer than {most} s, so no recipe can be made of it"
                ));
                return problems.note(Err(problem.help("play it as it is, or cut it shorter")));
            }
            Some((name.clone(), cue))
        });
        found.collect::<Vec<_>>().into_iter().collect()
    }
}
