//! Reading a mod's glTF files one at a time, as they are wanted, and keeping what comes of each.

use std::sync::Arc;

use content::{Asset, ModId, Model, NamedMotions, Package, Problem, Problems, SideFile};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::cache::{Forge, Key, key};
use crate::gltf::{self, Imported};

/// The cache's folders. Each file has one place in its folder, so its edits leave nothing stale.
const MODELS: &str = "imported-models";
const CLIPS: &str = "imported-clips";

fn slot(file: &Asset, name: &str) -> Key {
    blake3::hash(format!("{name} {}", file.is_in_clips()).as_bytes())
}

impl Forge {
    /// `warnings` gets what it leaves out.
    pub(crate) fn import_model(
        &self,
        owner: &ModId,
        name: &str,
        file: &Asset,
        warnings: &mut Problems,
    ) -> Result<Model, Problem> {
        let bare = self.import((owner, MODELS), name, file, gltf::read_model, warnings)?;
        let model = bare.with_pictures(file)?;
        if model.bounds.0 == model.bounds.1 {
            let message = format!(
                "`{}` has no size: all of its vertices are at one place",
                file.path
            );
            warnings
                .push(Problem::warning(message).help("export it again, with its shape applied"));
        }
        Ok(model)
    }

    pub(crate) fn import_motions(
        &self,
        owner: &ModId,
        name: &str,
        file: &Asset,
        warnings: &mut Problems,
    ) -> Result<NamedMotions, Problem> {
        let all = self.import((owner, CLIPS), name, file, gltf::read_motions, warnings)?;
        Ok(all
            .into_iter()
            .map(|(name, motion)| (name, Arc::new(motion)))
            .collect())
    }

    fn import<T: Serialize + DeserializeOwned>(
        &self,
        folder: (&ModId, &'static str),
        name: &str,
        file: &Asset,
        read: fn(&Asset) -> Result<Imported<T>, Problem>,
        warnings: &mut Problems,
    ) -> Result<T, Problem> {
        let sides = file.side_files.values().map(|side| match side {
            SideFile::Found(_, bytes) => blake3::hash(bytes),
            SideFile::Missing | SideFile::OutsideTheMod => Key::from([0; 32]),
        });
        let key = key(&file.bytes, &sides.collect::<Vec<_>>());
        let imported = self.kept_as(folder, &slot(file, name), &key, || read(file))?;
        for warning in imported.warnings(file) {
            warnings.push(warning);
        }
        Ok(imported.read)
    }

    /// Removes what is kept of the glTF files that `package` no longer has.
    pub(crate) fn sweep_imports(&self, package: &Package) {
        for folder in [MODELS, CLIPS] {
            let files = package.models.iter().chain(&package.clips);
            self.sweep(
                (&package.manifest.id, folder),
                files.map(|(name, file)| slot(file, name)),
            );
        }
    }
}
