//! A mod's models: its recipes, which can be made of each other, and its glTF files.

mod assembly;
mod faces;
mod finishing;
mod formula;
mod outline;
mod path;
mod recipe;
mod shapes;
mod stairs;
mod sweep;
mod tangents;
mod terrain;
mod weights;

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use content::{Asset, Model, Package, Problem, Problems, Source, bone_name, did_you_mean, limits};
use glam::Vec3;

use crate::animation::rig::RIG;
use crate::batch::{Batch, Outcome, RecipeBuilder, Scope};
use crate::cache::{CacheFolder, Forge, Key, key};
use assembly::Assembly;
pub(crate) use faces::MOST_TRIANGLES;
use formula::Params;
use recipe::Recipe;
pub(crate) use stairs::half_steps;

/// Triangles in all of one mod's models.
const MOST_IN_MOD: usize = 3_000_000;

pub(crate) struct Built {
    pub model: Arc<Model>,
    /// As in [`content::BuiltAssets::materials`].
    pub materials: Vec<(String, Problem)>,
    /// `None` for a glTF file.
    recipe: Option<(Recipe, Source, Key)>,
}

impl Forge {
    pub(crate) fn models(
        &self,
        package: &Package,
        scope: Scope,
    ) -> BTreeMap<String, Outcome<Built>> {
        let drawer = (&package.manifest.id, "models");
        let mut shop = ModelBuilder {
            forge: self,
            drawer,
            batch: Batch::new("model", &package.models),
            sources: BTreeMap::new(),
            triangles: 0,
            pictures: HashSet::new(),
        };
        shop.build_each(|file| file.is_recipe() || scope == Scope::Everything && file.has_meshes());
        self.sweep(
            drawer,
            shop.batch
                .done
                .values()
                .flat_map(|done| &done.made)
                .filter_map(|built| Some(built.recipe.as_ref()?.2)),
        );
        shop.batch.done
    }
}

/// `model`, with its bounds and tangents.
pub(crate) fn complete(mut model: Model) -> Model {
    model.measure();
    model
        .meshes
        .iter_mut()
        .filter(|mesh| mesh.tangents.is_empty())
        .for_each(tangents::add);
    model
}

/// In triangles. A glTF file can use its bytes many times over, for vertices and pictures too.
/// A picture that many files share counts once.
fn weight(model: &Model, pictures: &mut HashSet<blake3::Hash>) -> usize {
    let vertices: usize = model.meshes.iter().map(|mesh| mesh.positions.len()).sum();
    let new = (model.pictures.iter()).filter(|picture| pictures.insert(blake3::hash(picture)));
    model.triangles().max(vertices / 3) + new.map(|picture| picture.len()).sum::<usize>() / 256
}

struct ModelBuilder<'a> {
    forge: &'a Forge,
    drawer: CacheFolder<'a>,
    batch: Batch<'a, Built>,
    /// The recipes that others are made of.
    sources: BTreeMap<String, Source>,
    triangles: usize,
    /// Those that have been counted among `triangles`.
    pictures: HashSet<blake3::Hash>,
}

impl<'a> RecipeBuilder<'a> for ModelBuilder<'a> {
    type Made = Built;

    fn batch(&mut self) -> &mut Batch<'a, Built> {
        &mut self.batch
    }

    fn build(&mut self, name: &str, file: &Asset, problems: &mut Problems) -> Option<Built> {
        if self.triangles > MOST_IN_MOD {
            let message = format!(
                "`{}` is past the limit of {MOST_IN_MOD} triangles in one mod",
                file.path
            );
            return problems
                .note(Err(Problem::error(message)
                    .help("simplify its models, or split it into several mods")));
        }
        let (model, materials, recipe) = if file.is_recipe() {
            let source = file.source(problems)?;
            let recipe = problems.note(Recipe::read(&source, &Params::new()))?;
            let (materials, keys) = problems
                .unless_errors(|problems| Some(self.look_up(&recipe, &source, problems)))?;
            let key = key(&file.bytes, &keys);
            let model = (self.forge).kept(self.drawer, &key, || self.assemble(&recipe, &source));
            (model, materials, Some((recipe, source, key)))
        } else {
            let model = self.forge.import_model(self.drawer.0, name, file, problems);
            (model, Vec::new(), None)
        };
        // One that failed may have cost as much as the largest.
        let weigh = |model| weight(model, &mut self.pictures);
        self.triangles += model.as_ref().map_or(MOST_TRIANGLES / 10, weigh);
        Some(Built {
            model: Arc::new(problems.note(model)?),
            materials,
            recipe,
        })
    }
}

impl ModelBuilder<'_> {
    /// Checks all that a recipe names. Gives its materials, and the keys of the recipes that it is made of.
    fn look_up(
        &mut self,
        recipe: &Recipe,
        source: &Source,
        problems: &mut Problems,
    ) -> (Vec<(String, Problem)>, Vec<Key>) {
        let (mut materials, mut keys) = (Vec::new(), Vec::new());
        for (part, spot) in recipe::all_parts(&recipe.parts, source.top()) {
            materials.extend(part.material.iter().map(|name| {
                (
                    self.drawer.0.qualify(name),
                    spot.field("material")
                        .error(format!("there is no material `{name}`")),
                )
            }));
            if part.shape.is_none() && part.parts.is_empty() {
                problems.push(
                    spot.error("this part is empty")
                        .help("give it a `shape`, or `parts`"),
                );
            }
            if part.bones.as_ref().is_some_and(Vec::is_empty) {
                problems.push(
                    spot.field("bones")
                        .error("this names no bones")
                        .help("name some, or omit `bones` to follow the nearest bones"),
                );
            }
            for name in part
                .bones
                .iter()
                .flatten()
                .filter(|name| RIG.find(&bone_name(name)).is_none())
            {
                problems.push(
                    spot.field("bones")
                        .string(name)
                        .error(format!("there is no bone `{name}`"))
                        .help(did_you_mean(name, RIG.names())),
                );
            }
            let (Some((name, given)), spot) = (
                part.shape.as_ref().and_then(|shape| shape.used()),
                spot.field("shape"),
            ) else {
                continue;
            };
            let Some(built) = self.need(name, spot, problems) else {
                continue;
            };
            let Some((used, source, key)) = &built.recipe else {
                problems.push(
                    spot.error(format!(
                        "`{name}` is a glTF file, and a recipe can be made only of recipes"
                    ))
                    .help("show the two as parts of one kind's look"),
                );
                continue;
            };
            for param in given
                .keys()
                .filter(|param| used.params().all(|known| known != *param))
            {
                problems.push(
                    spot.item(1)
                        .field(param)
                        .key_error(format!("`{name}` has no parameter `{param}`"))
                        .help(did_you_mean(param, used.params())),
                );
            }
            self.sources.insert(name.clone(), source.clone());
            keys.push(*key);
        }
        (materials, keys)
    }

    fn assemble(&self, recipe: &Recipe, source: &Source) -> Result<Model, Problem> {
        let pieces = Assembly {
            sources: &self.sources,
            budget: Default::default(),
        }
        .recipe(source, &Params::new(), None)?;
        let (parts, mut corners) = (
            source.top().field("parts"),
            pieces
                .iter()
                .flat_map(|piece| &piece.faces)
                .flat_map(|face| face.at),
        );
        let mut boned = recipe::all_parts(&recipe.parts, source.top()).into_iter();
        if pieces.is_empty() {
            Err(parts
                .key_error("this model has no parts")
                .help("add one, such as `(shape: Box(1, 1, 1))`"))
        } else if recipe.rig.is_none()
            && let Some((_, spot)) = boned.find(|(part, _)| part.bones.is_some())
        {
            Err(spot
                .field("bones")
                .key_error("this model has no rig for these bones to be in")
                .help("add `rig: Humanoid` beside its `parts`"))
        } else if corners.any(|at| !at.abs().cmple(Vec3::splat(limits::METRES)).all()) {
            Err(parts
                .key_error(format!(
                    "these parts reach more than {} m from the origin",
                    limits::METRES
                ))
                .help("make them smaller"))
        } else {
            Ok(finishing::model(
                &pieces,
                self.drawer.0,
                recipe.rig.map_or_else(Arc::default, |_| RIG.clone()),
            ))
        }
    }
}
