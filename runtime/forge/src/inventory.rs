//! All that the forge makes of a mod: what the game needs in order to play, and the whole list.

use std::collections::BTreeMap;
use std::sync::Arc;

use content::{Catalogue, Forged, Model, Package, Paint, Problems, Severity};

use crate::animation::Clip;
use crate::batch::Outcome;
use crate::cache::Forge;
use crate::paintbox::Paintbox;
use crate::sound::Cue;
use crate::texture::Texture;

#[derive(Clone, Debug)]
pub enum Thing {
    Model(Arc<Model>),
    Clip(Arc<Clip>),
    Texture(Arc<Texture>),
    Sound(Arc<Cue>),
}

#[derive(Clone, Debug)]
pub struct Made {
    /// The mod's folder that it is from.
    pub folder: &'static str,
    pub name: String,
    /// `mod:name`.
    pub id: String,
    pub is_recipe: bool,
    /// `None` if it can't be built.
    pub thing: Option<Thing>,
    /// Errors say why not, or what stands in for a part of it. Warnings are what its lints found.
    pub problems: Problems,
}

impl Forge {
    /// Builds the models and clips of `catalogue`'s mods, each mod's once, and gives them to its kinds.
    pub fn furnish(&self, catalogue: &mut Catalogue, problems: &mut Problems) {
        let each = catalogue.packages().map(|package| {
            (
                package.manifest.id.clone(),
                package
                    .forged
                    .get_or_init(|| self.forged(package).into())
                    .clone(),
            )
        });
        catalogue.furnish(&each.collect(), problems);
    }

    fn forged(&self, package: &Package) -> Forged {
        let mut forged = Forged::default();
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
    pub fn everything(&self, package: &Package) -> Vec<Made> {
        let owner = &package.manifest.id;
        let (mut all, mut paintbox) = (Vec::new(), Paintbox::default());
        let mut add =
            |folder, files: &BTreeMap<String, content::Asset>, name: String, thing, problems| {
                let is_recipe = files.get(&name).is_some_and(content::Asset::is_recipe);
                all.push(Made {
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
                    paintbox.own_coat(&owner.qualify(&name), model, paint);
                }
            }
            problems.extend(std::mem::take(&mut paintbox).errors);
            add(
                "models",
                &package.models,
                name,
                made.map(|built| Thing::Model(built.model.clone())),
                problems,
            );
        }
        let mut bytes = 0;
        for (name, file) in &package.textures {
            let Outcome { made, problems } = Outcome::of(|problems| {
                problems.note(crate::paintbox::has_room(&file.path, bytes))?;
                self.texture(owner, file, problems)
            });
            bytes += made.as_ref().map_or(0, |texture| texture.bytes());
            add(
                "textures",
                &package.textures,
                name.clone(),
                made.map(Thing::Texture),
                problems,
            );
        }
        for (name, Outcome { made, problems }) in self.clips(package) {
            add(
                "clips",
                &package.clips,
                name,
                made.map(Thing::Clip),
                problems,
            );
        }
        for (name, Outcome { made, problems }) in self.sounds(package) {
            add(
                "sounds",
                &package.sounds,
                name,
                made.map(Thing::Sound),
                problems,
            );
        }
        all
    }
}

impl Made {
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
        match &self.thing {
            None => String::new(),
            Some(Thing::Model(model)) => {
                let (size, bones) = (
                    model.bounds.1 - model.bounds.0,
                    model.skeleton.names().count(),
                );
                let bones = if bones > 0 {
                    format!("; {bones} bones")
                } else {
                    String::new()
                };
                format!(
                    "{:.2} × {:.2} × {:.2} m; {} triangles{bones}",
                    size.x,
                    size.y,
                    size.z,
                    model.triangles()
                )
            }
            Some(Thing::Texture(texture)) => format!(
                "{} × {} pixels; repeats each {} m",
                texture.color.width, texture.color.height, texture.metres
            ),
            Some(Thing::Clip(clip)) => {
                let hits: String = clip
                    .motion
                    .hits
                    .iter()
                    .map(|(opens, closes)| format!("; hits from {opens} to {closes} s"))
                    .collect();
                format!(
                    "{:.2} s; {} frames{hits}",
                    clip.motion.seconds,
                    clip.motion.frames.len()
                )
            }
            Some(Thing::Sound(cue)) => cue.figures(),
        }
    }
}
