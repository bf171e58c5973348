//! All that the forge makes of a mod: what the game needs in order to play, and the whole list.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use content::{
    Asset, BuiltAssets, Catalogue, Deferred, ModId, Model, Package, Problem, Problems, Severity,
};

use crate::animation::Clip;
use crate::batch::{Outcome, Scope};
use crate::cache::Forge;
use crate::material_library::decode;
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
    /// Builds the recipes of `catalogue`'s mods, each mod's once, and gives its kinds their models and clips.
    /// A glTF file is read only when some kind needs it.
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
        catalogue.link_assets(each.collect(), problems);
    }

    fn forged(&self, package: &Package) -> BuiltAssets {
        let mut forged = BuiltAssets::default();
        self.sweep_textures(package);
        for (name, Outcome { made, problems }) in self.models(package, Scope::Recipes) {
            forged
                .materials
                .extend(made.iter().flat_map(|built| built.materials.clone()));
            forged
                .models
                .insert(name, made.map(|built| built.model.clone()));
            forged.errors.extend(problems);
        }
        for (name, Outcome { made, problems }) in self.clips(package, Scope::Recipes) {
            forged.errors.extend(if made.is_none() {
                problems
            } else {
                Problems::default()
            });
            forged
                .motions
                .insert(name, made.map(|clip| clip.motion.clone()));
        }
        let owner = &package.manifest.id;
        let model =
            |forge: &Self, owner: &ModId, name: &str, file: &Asset, warnings: &mut Problems| {
                forge
                    .import_model(owner, name, file, warnings)
                    .map(Arc::new)
            };
        let (models, clips) = (&package.models, &package.clips);
        forged.imported_models = self.deferred(owner, models, |file| !file.is_recipe(), model);
        forged.model_animations =
            self.deferred(owner, models, Asset::has_animations, Self::import_motions);
        forged.clip_animations =
            self.deferred(owner, clips, |file| !file.is_recipe(), Self::import_motions);
        forged
    }

    /// What an import leaves out is for `check` to say.
    fn deferred<T: 'static>(
        &self,
        owner: &ModId,
        files: &BTreeMap<String, Asset>,
        is_wanted: fn(&Asset) -> bool,
        import: fn(&Self, &ModId, &str, &Asset, &mut Problems) -> Result<T, Problem>,
    ) -> BTreeMap<String, Deferred<T>> {
        let each = files
            .iter()
            .filter(|(_, file)| is_wanted(file))
            .map(|(name, file)| {
                let (forge, owner, own_name, file) =
                    (self.clone(), owner.clone(), name.clone(), file.clone());
                let build =
                    move || import(&forge, &owner, &own_name, &file, &mut Problems::ignored());
                (name.clone(), Deferred::new(Box::new(build)))
            });
        each.collect()
    }

    /// Its models, textures, clips and sounds, each in order of name.
    pub fn everything(&self, package: &Package) -> Vec<BuildResult> {
        let owner = &package.manifest.id;
        let (mut all, mut decoded) = (Vec::new(), HashSet::new());
        self.sweep_imports(package);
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
        for (name, Outcome { made, mut problems }) in self.models(package, Scope::Everything) {
            let pictures = made.iter().flat_map(|built| &built.model.pictures);
            for picture in pictures.filter(|picture| decoded.insert(blake3::hash(picture))) {
                problems.note(decode(picture, &package.models[&name].path));
            }
            add(
                "models",
                &package.models,
                name,
                made.map(|built| BuiltAsset::Model(built.model.clone())),
                problems,
            );
        }
        for (name, file) in &package.models {
            if !file.is_recipe() && !file.has_meshes() && !file.has_animations() {
                let problem =
                    Problem::warning(format!("`{}` has no meshes and no animations", file.path));
                add(
                    "models",
                    &package.models,
                    name.clone(),
                    None,
                    problem.help("remove it, or export it again").into(),
                );
            }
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
        for (name, Outcome { made, problems }) in self.clips(package, Scope::Everything) {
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
