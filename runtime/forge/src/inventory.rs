//! All that the forge makes of a mod: what the game needs in order to play, and the whole list.

use std::collections::BTreeMap;
use std::sync::Arc;

use content::{BuiltAssets, Catalogue, Model, Package, Paint, Problems, Severity};

use crate::animation::Clip;
use crate::batch::Outcome;
use crate::cache::Forge;
use crate::material_library::MaterialLibrary;
use crate::sound::Cue;
use crate::texture::Texture;

#[derive(Clone, Debug)]
pub enum BuiltAsset {
    Model(Arc<Model>),
    Clip(Arc<Clip>),
    Texture(Arc<Texture>),
    Sound(Arc<Cue>),
}

#[derive(Clone, Debug)]
pub struct BuildResult {
    /// The mod's folder that it is from.
    pub folder: &'static str,
    pub name: String,
    /// `mod:name`.
    pub id: String,
    pub is_recipe: bool,
    /// `None` if it can't be built.
    pub thing: Option<BuiltAsset>,
    /// Errors say why not, or what stands in for a part of it. Warnings are what its lints found.
    pub problems: Problems,
}

impl Forge {
    /// Builds the models and clips of `catalogue`'s mods, each mod's once, and gives them to its kinds.
    pub fn link_assets(&self, catalogue: &mut Catalogue, problems: &mut Problems) {
        let each = catalogue.packages().map(|package| {
            (
                package.manifest.id.clone(),
                package
                    .forged
                    .get_or_init(|| self.forged(package).into())
                    .clone(),
            )
        });
        catalogue.link_assets(&each.collect(), problems);
    }

    fn forged(&self, package: &Package) -> BuiltAssets {
        let mut forged = BuiltAssets::default();
        self.sweep_textures(package);
        for (name, Outcome { made, problems }) in self.models(package) {
            forged
                .materials
                .extend(made.iter().flat_map(|built| built.materials.clone()));
            forged
                .models
                .insert(name, made.map(|built| built.model.clone()));
            forged.errors.extend(problems);
        }
        for (name, Outcome { made, problems }) in self.clips(package) {
            forged.errors.extend(if made.is_none() {
                problems
            } else {
                Problems::default()
            });
            forged
                .motions
                .insert(name, made.map(|clip| clip.motion.clone()));
        }
        forged
    }

    /// Its models, textures, clips and sounds, each in order of name.
    pub fn everything(&self, package: &Package) -> Vec<BuildResult> {
        let owner = &package.manifest.id;
        let (mut all, mut material_library) = (Vec::new(), MaterialLibrary::default());
        let mut add =
            |folder, files: &BTreeMap<String, content::Asset>, name: String, thing, problems| {
                let is_recipe = files.get(&name).is_some_and(content::Asset::is_recipe);
                all.push(BuildResult {
                    folder,
                    id: format!("{owner}:{name}"),
                    name,
                    is_recipe,
                    thing,
                    problems,
                });
            };
        for (name, Outcome { made, mut problems }) in self.models(package) {
            for (model, mesh) in made
                .iter()
                .flat_map(|built| built.model.meshes.iter().map(|mesh| (&built.model, mesh)))
            {
                if let Paint::Own(paint) = &mesh.paint {
                    material_library.resolve_own(&owner.qualify(&name), model, paint);
                }
            }
            problems.extend(std::mem::take(&mut material_library).errors);
            add(
                "models",
                &package.models,
                name,
                made.map(|built| BuiltAsset::Model(built.model.clone())),
                problems,
            );
        }
        let mut bytes = 0;
        for (name, file) in &package.textures {
            let Outcome { made, problems } = Outcome::of(|problems| {
                problems.note(crate::material_library::has_room(&file.path, bytes))?;
                self.texture(owner, file, problems)
            });
            bytes += made.as_ref().map_or(0, |texture| texture.bytes());
            add(
                "textures",
                &package.textures,
                name.clone(),
                made.map(BuiltAsset::Texture),
                problems,
            );
        }
        for (name, Outcome { made, problems }) in self.clips(package) {
            add(
                "clips",
                &package.clips,
                name,
                made.map(BuiltAsset::Clip),
                problems,
            );
        }
        for (name, Outcome { made, problems }) in self.sounds(package) {
            add(
                "sounds",
                &package.sounds,
                name,
                made.map(BuiltAsset::Sound),
                problems,
            );
        }
        all
    }
}

impl BuildResult {
    /// In a word or two.
    pub fn verdict(&self) -> String {
        match (
            self.problems.count(Severity::Error),
            self.problems.count(Severity::Warning),
        ) {
            (0, 0) => "ok".into(),
            (0, lints) => format!("fails {lints}"),
            _ => "broken".into(),
        }
    }

    /// Its size, in words.
    pub fn figures(&self) -> String {
        self.measures().join("; ")
    }

    /// Each of those figures, the most telling first.
    pub(crate) fn measures(&self) -> Vec<String> {
        match &self.thing {
            None => Vec::new(),
            Some(BuiltAsset::Model(model)) => {
                let size = model.bounds.1 - model.bounds.0;
                let bones = model.skeleton.names().count();
                let mut all = vec![
                    format!("{:.2} × {:.2} × {:.2} m", size.x, size.y, size.z),
                    format!("{} triangles", model.triangles()),
                ];
                all.extend((bones > 0).then(|| format!("{bones} bones")));
                all
            }
            Some(BuiltAsset::Texture(texture)) => vec![
                format!("{} × {} pixels", texture.color.width, texture.color.height),
                format!("repeats each {} m", texture.metres),
            ],
            Some(BuiltAsset::Clip(clip)) => {
                let motion = &clip.motion;
                let mut all = vec![
                    format!("{:.2} s", motion.seconds),
                    format!("{} frames", motion.frames.len()),
                ];
                all.extend(
                    motion
                        .hits
                        .iter()
                        .map(|(opens, closes)| format!("hits from {opens} to {closes} s")),
                );
                all
            }
            Some(BuiltAsset::Sound(cue)) => cue.measures(),
        }
    }
}
