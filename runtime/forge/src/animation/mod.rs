//! A mod's clips: its recipes, and the animations in its glTF files.

pub(crate) mod anatomy;
mod baking;
pub(crate) mod humanoid;
mod limbs;
mod lint;
mod recipe;
pub(crate) mod rig;
mod solver;

use std::collections::BTreeMap;
use std::sync::Arc;

use content::{Asset, Motion, Package, Problem, Problems};
use serde::{Deserialize, Serialize};

use crate::batch::{Batch, Outcome, RecipeBuilder, Scope};
use crate::cache::{CacheFolder, Forge, Key, key};
use lint::Finding;
pub use lint::Lint;
use recipe::{Recipe, Weapon};

/// In one clip.
pub(crate) const MOST_SECONDS: f32 = 60.0;
/// Bones times frames, in all of one mod's clips: over an hour of the humanoid's.
const MOST_IN_MOD: usize = 2 * crate::gltf::MOST_JOINTS;

#[derive(Debug, Serialize, Deserialize)]
pub struct Clip {
    pub motion: Arc<Motion>,
    pub weapon: Option<Weapon>,
    pub findings: Vec<Finding>,
}

impl Forge {
    /// A glTF file's are called `file/animation`; or just `file`, if it is in `clips` and has only one.
    pub(crate) fn clips(&self, package: &Package, scope: Scope) -> BTreeMap<String, Outcome<Clip>> {
        let drawer = (&package.manifest.id, "clips");
        let mut stage = ClipBuilder {
            forge: self,
            drawer,
            batch: Batch::new("clip", &package.clips),
            keys: Vec::new(),
            joints: 0,
        };
        stage.build_each(|file| file.is_recipe() || scope == Scope::Everything);
        let mut clips = BTreeMap::new();
        for (name, Outcome { made, problems }) in std::mem::take(&mut stage.batch.done) {
            let made = match made.as_deref() {
                Some(Read::Imported(all)) if all.len() > 1 => {
                    clips.extend(named(&name, all, problems));
                    continue;
                }
                Some(Read::Imported(all)) => Some(all[0].1.clone()),
                Some(Read::Keyed(clip, ..)) => Some(clip.clone()),
                None => None,
            };
            clips.insert(name, Outcome { made, problems });
        }
        let animated = package.models.iter();
        for (name, file) in
            animated.filter(|(_, file)| scope == Scope::Everything && file.has_animations())
        {
            let mut problems = Problems::default();
            let all = stage.import(name, file, &mut problems);
            match problems.note(all).filter(|all| !all.is_empty()) {
                Some(all) => clips.extend(named(name, &all, problems)),
                None => {
                    _ = clips.insert(
                        format!("{name}/"),
                        Outcome {
                            made: None,
                            problems,
                        },
                    )
                }
            }
        }
        self.sweep(drawer, stage.keys.into_iter());
        clips
    }
}

/// The first of them gets the file's `warnings`.
fn named<'a>(
    file: &'a str,
    all: &'a [(String, Arc<Clip>)],
    mut warnings: Problems,
) -> impl Iterator<Item = (String, Outcome<Clip>)> {
    all.iter().map(move |(name, clip)| {
        let (made, problems) = (Some(clip.clone()), std::mem::take(&mut warnings));
        (format!("{file}/{name}"), Outcome { made, problems })
    })
}

enum Read {
    /// With its first key, for others to be like.
    Keyed(Arc<Clip>, Box<recipe::Key>, Key),
    Imported(Vec<(String, Arc<Clip>)>),
}

struct ClipBuilder<'a> {
    forge: &'a Forge,
    drawer: CacheFolder<'a>,
    batch: Batch<'a, Read>,
    keys: Vec<Key>,
    joints: usize,
}

impl<'a> RecipeBuilder<'a> for ClipBuilder<'a> {
    type Made = Read;

    fn batch(&mut self) -> &mut Batch<'a, Read> {
        &mut self.batch
    }

    fn build(&mut self, name: &str, file: &Asset, problems: &mut Problems) -> Option<Read> {
        if !file.is_recipe() {
            let all = self.import(name, file, problems);
            let all = problems.note(all)?;
            let none = || {
                Problem::error(format!(
                    "`{}` has no `animations` that can be played",
                    file.path
                ))
                .help("export it with its animation, or move it to `models`")
            };
            return problems.note(
                (!all.is_empty())
                    .then_some(Read::Imported(all))
                    .ok_or_else(none),
            );
        }
        problems.note(self.has_room(file))?;
        let source = file.source(problems)?;
        let (mut recipe, mut sources) = (problems.note(Recipe::read(&source))?, Vec::new());
        for (own, spot) in recipe
            .keys
            .iter_mut()
            .zip(source.top().field("keys").items())
        {
            let Some(name) = own.like.clone() else {
                continue;
            };
            let other = self.need(&name, spot.field("like"), problems)?;
            let Read::Keyed(_, first, key) = &*other else {
                return problems.note(Err(spot
                    .field("like")
                    .error(format!(
                        "`{name}` is a glTF file, so `like` has no keys to copy"
                    ))
                    .help("name a recipe")));
            };
            own.fill_from(first);
            sources.push(*key);
        }
        let key = key(&file.bytes, &sources);
        let clip: Clip = problems.note(self.forge.kept(self.drawer, &key, || Ok(bake(&recipe))))?;
        self.keys.push(key);
        self.joints += clip.motion.frames.len() * clip.motion.skeleton.bones.len();
        for fault in lint::warnings(&recipe, &clip.findings, source.top()) {
            problems.push(fault);
        }
        Some(Read::Keyed(
            clip.into(),
            recipe.keys.swap_remove(0).into(),
            key,
        ))
    }
}

impl ClipBuilder<'_> {
    fn has_room(&self, file: &Asset) -> Result<(), Problem> {
        let message = || {
            format!(
                "`{}` is past the limit of {MOST_IN_MOD} bone frames (bones times frames) in one mod",
                file.path
            )
        };
        (self.joints <= MOST_IN_MOD).then_some(()).ok_or_else(|| {
            Problem::error(message()).help("shorten its clips, or split it into several mods")
        })
    }

    fn import(
        &mut self,
        name: &str,
        file: &Asset,
        warnings: &mut Problems,
    ) -> Result<Vec<(String, Arc<Clip>)>, Problem> {
        self.has_room(file)?;
        let motions = self
            .forge
            .import_motions(self.drawer.0, name, file, warnings)?;
        self.joints += motions
            .iter()
            .map(|(_, motion)| motion.frames.len() * motion.skeleton.bones.len())
            .sum::<usize>();
        Ok(motions
            .into_iter()
            .map(|(name, motion)| {
                (
                    name,
                    Clip {
                        motion,
                        weapon: None,
                        findings: Vec::new(),
                    }
                    .into(),
                )
            })
            .collect())
    }
}

fn bake(recipe: &Recipe) -> Clip {
    let frames = baking::bake(recipe);
    Clip {
        findings: frames
            .iter()
            .enumerate()
            .flat_map(|(frame, solved)| lint::of_frame(frame, solved, recipe.weapon))
            .collect(),
        motion: Motion {
            skeleton: rig::RIG.clone(),
            seconds: recipe.seconds.0,
            hits: recipe
                .hits
                .iter()
                .map(|(opens, closes)| (opens.0, closes.0))
                .collect(),
            frames: frames.into_iter().map(|solved| solved.joints).collect(),
        }
        .into(),
        weapon: recipe.weapon,
    }
}
