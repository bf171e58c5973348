//! A mod's files: which the game reads, and how large they can be.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::asset::Asset;
use crate::diagnostics::problem::{Problem, Problems};
use crate::ids::{PLAIN_HELP, is_plain};
use crate::limits;
use crate::syntax::source::Source;

pub const MANIFEST_FILE: &str = "mod.ron";
pub const CODE_FILE: &str = "mod.wasm";
pub const MAIN_SCRIPT: &str = "main.luau";
pub(crate) const PICTURE_FILE: &str = "picture.png";
pub(crate) const ACTIONS_FILE: &str = "actions.ron";
pub const MATERIALS_FILE: &str = "materials.ron";
pub(crate) const PATCHES_FILE: &str = "patches.ron";
pub(crate) const SETTINGS_FILE: &str = "settings.ron";
/// Each is a folder, and the endings of the files in it that the game reads.
pub(crate) type Folder = (&'static str, &'static [&'static str]);
pub(crate) const KINDS: Folder = ("kinds", &["ron"]);
pub(crate) const ROOMS: Folder = ("rooms", &["ron"]);
pub(crate) const TABLES: Folder = ("tables", &["ron"]);
pub(crate) const DIALOGUE: Folder = ("dialogue", &["ron"]);
pub(crate) const LANG: Folder = ("lang", &["po"]);
pub(crate) const PROOFS: Folder = ("proofs", &["replay"]);
pub(crate) const SOUNDS: Folder = ("sounds", &["wav", "ogg", "ron"]);
pub(crate) const MODELS: Folder = ("models", &["glb", "gltf", "ron"]);
pub(crate) const CLIPS: Folder = ("clips", &["glb", "gltf", "ron"]);
pub(crate) const TEXTURES: Folder = ("textures", &["png", "jpg", "jpeg", "ron"]);

/// Whether `path` is that of a script in Luau, in a folder where the game reads one.
pub(crate) fn is_script(path: &str) -> bool {
    let folders = path.split('/').count() - 1;
    let top = path.split('/').next().unwrap_or(path);
    path.rsplit_once('.')
        .is_some_and(|(_, ending)| ending.eq_ignore_ascii_case("luau"))
        && folders <= ModFiles::SCRIPT_FOLDERS
        && !ModFiles::TOOLS.contains(&top)
}

/// A mod's files, wherever they came from.
#[derive(Debug, Default)]
pub struct ModFiles {
    /// What messages put in front of a file's name.
    pub origin: String,
    /// By path within the mod, with `/` between folders.
    pub files: BTreeMap<String, Arc<[u8]>>,
    /// For messages: the paths as they were given, where `files` has small letters instead.
    spellings: BTreeMap<String, String>,
    /// The size of the files that came through [`ModFiles::add`].
    bytes: u64,
    values: usize,
}

impl From<String> for ModFiles {
    /// None yet, from this origin.
    fn from(origin: String) -> Self {
        Self {
            origin,
            ..Self::default()
        }
    }
}

impl ModFiles {
    /// The files at a mod's top that the game reads.
    pub const TOP: [&str; 7] = [
        MANIFEST_FILE,
        CODE_FILE,
        ACTIONS_FILE,
        MATERIALS_FILE,
        PATCHES_FILE,
        SETTINGS_FILE,
        PICTURE_FILE,
    ];
    pub const FOLDERS: [&str; 10] = [
        KINDS.0, TABLES.0, DIALOGUE.0, ROOMS.0, PROOFS.0, SOUNDS.0, MODELS.0, CLIPS.0, TEXTURES.0,
        LANG.0,
    ];

    /// Folders at a mod's top that are for its tests or its tools.
    pub const TOOLS: [&str; 4] = ["sdk", "target", "tests", "node_modules"];
    /// How many folders deep a script can be.
    pub const SCRIPT_FOLDERS: usize = 3;

    /// The most bytes that the file at `path` within a mod can hold, if the game reads it.
    pub fn limit_of(path: &str) -> Option<u64> {
        if path.split('/').any(|part| part.starts_with('.')) {
            return None;
        }
        let is_in = |(folder, endings): Folder| {
            let ending = path.rsplit_once('.').map_or("", |(_, ending)| ending);
            path.split_once('/')
                .is_some_and(|(first, _)| first == folder)
                && endings
                    .iter()
                    .any(|known| known.eq_ignore_ascii_case(ending))
        };
        if path == CODE_FILE {
            Some(limits::CODE_BYTES)
        } else if is_script(path) {
            Some(limits::LUAU_BYTES)
        } else if path == PICTURE_FILE {
            Some(limits::PICTURE_BYTES)
        } else if is_in(PROOFS) {
            Some(limits::PROOF_BYTES)
        } else if is_in(SOUNDS) {
            Some(limits::SOUND_BYTES)
        } else if is_in(MODELS) || is_in(CLIPS) || is_in(TEXTURES) {
            Some(if path.to_ascii_lowercase().ends_with(".ron") {
                limits::TEXT_BYTES
            } else {
                limits::MODEL_BYTES
            })
        } else {
            (Self::TOP.contains(&path)
                || is_in(KINDS)
                || is_in(TABLES)
                || is_in(DIALOGUE)
                || is_in(LANG)
                || is_in(ROOMS))
            .then_some(limits::TEXT_BYTES)
        }
    }

    /// Adds a file, unless that passes a limit or its path is taken.
    pub fn add(&mut self, given: &str, bytes: Vec<u8>) -> Result<(), Problem> {
        // As a zip's names are taken, so that a folder and its zip are the same mod.
        let path = &match given.rsplit_once('.') {
            _ if is_script(given) => given.to_lowercase(),
            Some((stem, ending)) if Self::limit_of(given).is_some() => {
                format!("{stem}.{}", ending.to_ascii_lowercase())
            }
            _ => given.into(),
        };
        if path != given {
            self.spellings.insert(path.clone(), given.into());
        }
        let over = |what: &str, limit: u64| {
            Err(Problem::error(format!(
                "`{what}` is larger than the limit of {} MiB",
                limit >> 20
            )))
        };
        let (size, limit) = (
            bytes.len() as u64,
            Self::limit_of(path).unwrap_or(limits::TEXT_BYTES),
        );
        self.bytes += size;
        if path.ends_with(".ron") && !path.starts_with(ROOMS.0) {
            self.values += bytes
                .iter()
                .filter(|byte| matches!(byte, b',' | b'(' | b'[' | b'{'))
                .count();
        }
        if size > limit {
            over(&self.shown(path), limit)
        } else if self.bytes > limits::MOD_BYTES {
            over(&self.origin, limits::MOD_BYTES)
        } else if self.values > limits::MOD_VALUES {
            let message = format!(
                "`{}` has more than {} values in its RON files",
                self.origin,
                limits::MOD_VALUES
            );
            Err(Problem::error(message).help("split it into several mods"))
        } else if self.files.insert(path.into(), bytes.into()).is_some() {
            Err(Problem::error(format!(
                "`{}` is there twice",
                self.shown(path)
            )))
        } else {
            Ok(())
        }
    }

    /// From each file's path within the mod, and its bytes.
    pub fn of(
        origin: &str,
        files: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[u8]>)>,
    ) -> Result<Self, Problem> {
        let mut all = Self::from(origin.to_owned());
        for (path, bytes) in files {
            all.add(path.as_ref(), bytes.as_ref().into())?;
        }
        Ok(all)
    }

    pub fn shown(&self, path: &str) -> String {
        let path = self.spellings.get(path).map_or(path, String::as_str);
        format!("{}/{path}", self.origin.trim_end_matches(['/', '\\']))
    }

    /// Replays and saves store it, so what it covers can never change for a mod that was released.
    pub(crate) fn fingerprint(&self, has_scripts: bool) -> String {
        let mut hasher = blake3::Hasher::new();
        for (path, bytes) in &self.files {
            if Self::TOP.contains(&&**path) && path != PICTURE_FILE
                || has_scripts && is_script(path)
                || [KINDS, TABLES, DIALOGUE, MODELS, CLIPS]
                    .iter()
                    .any(|(folder, _)| path.starts_with(folder))
            {
                hasher
                    .update(format!("{path}\n{}\n", bytes.len()).as_bytes())
                    .update(bytes);
            }
        }
        hasher.finalize().to_hex()[..16].into()
    }

    pub fn source(&self, path: &str, problems: &mut Problems) -> Option<Source> {
        Source::parse(self.shown(path), self.files.get(path)?, problems)
    }

    /// A list of entries that a mod may leave out.
    pub(crate) fn list<T: DeserializeOwned>(
        &self,
        path: &str,
        problems: &mut Problems,
    ) -> Option<Listed<T>> {
        let source = self.source(path, problems)?;
        let entries = source.top().read_each(problems);
        Some(Listed { source, entries })
    }

    pub(crate) fn assets(
        &self,
        folder: Folder,
        problems: &mut Problems,
    ) -> BTreeMap<String, Asset> {
        let named = self.named_in(folder, problems).into_iter();
        named
            .map(|(name, path)| {
                (
                    name,
                    Asset {
                        path: self.shown(&path),
                        bytes: self.files[&path].clone(),
                    },
                )
            })
            .collect()
    }

    /// Each file's path, by its name less its ending.
    pub(crate) fn named_in(
        &self,
        (folder, _): Folder,
        problems: &mut Problems,
    ) -> BTreeMap<String, String> {
        let mut named = BTreeMap::<String, String>::new();
        for path in self.files.keys() {
            let Some(file) = path.strip_prefix(folder).and_then(|p| p.strip_prefix('/')) else {
                continue;
            };
            let (name, shown) = (
                file.rsplit_once('.').map_or(file, |(name, _)| name),
                self.shown(path),
            );
            if !is_plain(name) {
                let problem =
                    Problem::error(format!("`{shown}` has a name that the game can't use"));
                problems
                    .push(problem.help(format!("put it straight in `{folder}`, and {PLAIN_HELP}")));
            } else if let Some(other) = named.insert(name.into(), path.clone()) {
                let problem =
                    Problem::error(format!("`{shown}` and `{other}` are both called `{name}`"));
                problems.push(problem.help("remove or rename one of them"));
            }
        }
        named
    }
}

/// A file that is a list, with the entries that could be read and their places in it.
#[derive(Debug)]
pub(crate) struct Listed<T> {
    pub source: Source,
    pub entries: Vec<(usize, T)>,
}
