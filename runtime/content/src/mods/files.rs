//! A mod's files: which the game reads, and how large they can be.

use std::collections::{BTreeMap, BTreeSet};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::art_names::{folded, name_of, stem};
use super::asset::{Asset, SideFile};
use super::gltf_outline::{GltfOutline, side_file_path};
use super::manifest::ApiVersion;
use crate::diagnostics::problem::{Problem, Problems};
use crate::ids::{PLAIN_HELP, is_plain};
use crate::limits;
use crate::syntax::source::Source;
use crate::system::file_bytes::FileBytes;

pub const MANIFEST_FILE: &str = "mod.ron";
pub const CODE_FILE: &str = "mod.wasm";
pub const MAIN_SCRIPT: &str = "main.luau";
pub const PICTURE_FILE: &str = "picture.png";
pub const ACTIONS_FILE: &str = "actions.ron";
pub const MATERIALS_FILE: &str = "materials.ron";
pub const PATCHES_FILE: &str = "patches.ron";
pub const SETTINGS_FILE: &str = "settings.ron";
/// These two are for the editor, and no run depends on them.
pub const GENERATORS_FILE: &str = "generators.ron";
pub const PREFABS_FILE: &str = "prefabs.ron";
/// Each is a folder, and the endings of the files in it that the game reads.
pub(crate) type Folder = (&'static str, &'static [&'static str]);
pub(crate) const KINDS: Folder = ("kinds", &["ron"]);
pub(crate) const ROOMS: Folder = ("rooms", &["ron"]);
pub(crate) const TABLES: Folder = ("tables", &["ron"]);
pub(crate) const DIALOGUE: Folder = ("dialogue", &["ron"]);
pub(crate) const LANG: Folder = ("lang", &["po"]);
pub(crate) const PROOFS: Folder = ("proofs", &["replay"]);
pub(crate) const SOUNDS: Folder = ("sounds", &["wav", "ogg", "mp3", "flac", "ron"]);
pub(crate) const MODELS: Folder = ("models", &["glb", "gltf", "ron"]);
pub(crate) const CLIPS: Folder = ("clips", &["glb", "gltf", "ron"]);
pub(crate) const TEXTURES: Folder = ("textures", &["png", "jpg", "jpeg", "webp", "ron"]);

/// The endings that API 1.0 passed over. Its mods can have such a file beside one of the same name.
const LATER_ENDINGS: [&str; 3] = [".mp3", ".flac", ".webp"];

/// Whether `path` is one of the files that the game reads in `folder`.
fn is_in(path: &str, (folder, endings): Folder) -> bool {
    let ending = path.rsplit_once('.').map_or("", |(_, ending)| ending);
    let top = path.split_once('/').map_or("", |(top, _)| top);
    (top == folder || ModFiles::is_art(path) && top.eq_ignore_ascii_case(folder))
        && endings
            .iter()
            .any(|known| known.eq_ignore_ascii_case(ending))
}

fn is_gltf(path: &str) -> bool {
    (is_in(path, MODELS) || is_in(path, CLIPS)) && !path.ends_with(".ron")
}

/// What takes a reading of all of a mod's art to find out.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Summary {
    /// Known once the mod has been read.
    pub(crate) fingerprint: Option<String>,
    /// By the glTF files' paths.
    outlines: BTreeMap<String, GltfOutline>,
}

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
    pub files: BTreeMap<String, FileBytes>,
    pub summary: Summary,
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
    pub const TOP: [&str; 9] = [
        MANIFEST_FILE,
        CODE_FILE,
        ACTIONS_FILE,
        MATERIALS_FILE,
        PATCHES_FILE,
        SETTINGS_FILE,
        PICTURE_FILE,
        GENERATORS_FILE,
        PREFABS_FILE,
    ];
    pub const FOLDERS: [&str; 10] = [
        KINDS.0, TABLES.0, DIALOGUE.0, ROOMS.0, PROOFS.0, SOUNDS.0, MODELS.0, CLIPS.0, TEXTURES.0,
        LANG.0,
    ];

    /// Those in which files can have any names, in any folders.
    pub const ART_FOLDERS: [&str; 4] = [SOUNDS.0, MODELS.0, CLIPS.0, TEXTURES.0];

    /// Folders at a mod's top that are for its tests or its tools.
    pub const TOOLS: [&str; 4] = ["sdk", "target", "tests", "node_modules"];
    /// How many folders deep a script can be.
    pub const SCRIPT_FOLDERS: usize = 3;

    /// Whether `path` is one of the folders of art, or is inside one.
    pub fn is_art(path: &str) -> bool {
        let top = path.split('/').next().unwrap_or(path);
        (Self::ART_FOLDERS.iter()).any(|folder| folder.eq_ignore_ascii_case(top))
    }

    /// The most bytes that the file at `path` within a mod can hold, if the game reads it.
    /// A glTF file's side files are read too, whatever their names; see [`ModFiles::wanted_side_files`].
    pub fn limit_of(path: &str) -> Option<u64> {
        if path.split('/').any(|part| part.starts_with('.')) {
            return None;
        }
        let is_in = |folder| is_in(path, folder);
        if path == CODE_FILE {
            Some(limits::CODE_BYTES)
        } else if is_script(path) {
            Some(limits::LUAU_BYTES)
        } else if path == PICTURE_FILE {
            Some(limits::PICTURE_BYTES)
        } else if is_in(PROOFS) {
            Some(limits::PROOF_BYTES)
        } else if is_in(SOUNDS) && !path.to_ascii_lowercase().ends_with(".ron") {
            Some(limits::SOUND_BYTES)
        } else if is_in(SOUNDS) || is_in(MODELS) || is_in(CLIPS) || is_in(TEXTURES) {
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
        let path = match given.rsplit_once('.') {
            _ if Self::is_art(given) && !is_script(given) => folded(given),
            _ if is_script(given) => given.to_lowercase(),
            Some((stem, ending)) if Self::limit_of(given).is_some() => {
                format!("{stem}.{}", ending.to_ascii_lowercase())
            }
            _ => given.into(),
        };
        self.insert(&path, given, bytes)
    }

    /// The paths of the side files that its glTF files name and that it hasn't got, as [`folded`] gives them.
    pub fn wanted_side_files(&self) -> BTreeSet<String> {
        let mut wanted = self.side_files();
        wanted.retain(|path| !self.files.contains_key(path));
        wanted
    }

    fn side_files(&self) -> BTreeSet<String> {
        let each = self.summary.outlines.iter().flat_map(|(path, outline)| {
            (outline.side_files.iter()).filter_map(|uri| side_file_path(path, uri))
        });
        each.collect()
    }

    /// Adds one of [`ModFiles::wanted_side_files`].
    pub fn add_side_file(&mut self, given: &str, bytes: Vec<u8>) -> Result<(), Problem> {
        self.insert(&folded(given), given, bytes)
    }

    /// Whether it has the file that is called `given` in the mod's folder.
    pub fn has(&self, given: &str) -> bool {
        self.files.contains_key(given) || self.files.contains_key(&folded(given))
    }

    fn insert(&mut self, path: &str, given: &str, bytes: Vec<u8>) -> Result<(), Problem> {
        if self.files.contains_key(path) {
            let (one, other) = (self.shown(path), self.within_origin(given));
            let message = match self.spelling(path) == given {
                true => format!("`{one}` is there twice"),
                false => format!("`{one}` and `{other}` are the same name on some systems"),
            };
            return Err(Problem::error(message).help("remove or rename one of them"));
        }
        if path != given {
            self.spellings.insert(path.into(), given.into());
        }
        let over = |what: &str, limit: u64| {
            Err(Problem::error(format!(
                "`{what}` is larger than the limit of {} MiB",
                limit >> 20
            )))
        };
        let (size, limit) = (
            bytes.len() as u64,
            Self::limit_of(path).unwrap_or(limits::MODEL_BYTES),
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
        } else {
            if is_gltf(path) {
                (self.summary.outlines).insert(path.into(), GltfOutline::of(&bytes));
            }
            self.files.insert(path.into(), bytes.into());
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

    /// A copy in which these files hold other bytes, or with `None`, are gone.
    pub fn changed(&self, changes: &[(String, Option<Vec<u8>>)]) -> Result<Self, Problem> {
        let mut copy = Self::from(self.origin.clone());
        for (given, bytes) in changes {
            if let Some(bytes) = bytes {
                copy.add(given, bytes.clone())?;
            }
        }
        let is_kept = |path: &str| {
            changes
                .iter()
                .all(|(given, _)| folded(given) != folded(path))
        };
        for (path, bytes) in self.files.iter().filter(|(path, _)| is_kept(path)) {
            copy.files.insert(path.clone(), bytes.clone());
            copy.spellings.extend(
                self.spellings
                    .get(path)
                    .map(|given| (path.clone(), given.clone())),
            );
            copy.summary.outlines.extend(
                self.summary
                    .outlines
                    .get(path)
                    .map(|outline| (path.clone(), outline.clone())),
            );
        }
        Ok(copy)
    }

    /// What the game calls the model, clip, texture or sound at `path`.
    pub fn art_name(path: &str) -> Option<String> {
        let path = folded(path);
        let (_, endings) = [SOUNDS, MODELS, CLIPS, TEXTURES]
            .into_iter()
            .find(|folder| is_in(&path, *folder))?;
        Some(name_of(stem(path.split_once('/')?.1, endings)))
    }

    /// The path of one of its `files` as it was given.
    pub fn spelling<'a>(&'a self, path: &'a str) -> &'a str {
        self.spellings.get(path).map_or(path, String::as_str)
    }

    pub fn shown(&self, path: &str) -> String {
        self.within_origin(self.spelling(path))
    }

    /// For messages about a file that it needn't have.
    pub fn within_origin(&self, path: &str) -> String {
        format!("{}/{path}", self.origin.trim_end_matches(['/', '\\']))
    }

    /// Replays and saves store it, so what it covers can never change for a mod that was released.
    pub(crate) fn fingerprint(&self, has_scripts: bool) -> String {
        let (mut hasher, side_files) = (blake3::Hasher::new(), self.side_files());
        for (path, bytes) in &self.files {
            if Self::TOP.contains(&&**path)
                && ![PICTURE_FILE, GENERATORS_FILE, PREFABS_FILE].contains(&&**path)
                || has_scripts && is_script(path)
                || side_files.contains(path)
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

    pub(crate) fn asset(&self, key: &str) -> Asset {
        let outline = self.summary.outlines.get(key).cloned();
        let uris = outline.iter().flat_map(|outline| &outline.side_files);
        let side_file = |uri: &String| match side_file_path(key, uri) {
            None => SideFile::OutsideTheMod,
            Some(path) => (self.files.get(&path).cloned())
                .map_or(SideFile::Missing, |bytes| SideFile::Found(path, bytes)),
        };
        Asset {
            path: self.shown(key),
            key: key.into(),
            bytes: self.files[key].clone(),
            side_files: uris.map(|uri| (uri.clone(), side_file(uri))).collect(),
            outline,
        }
    }

    /// Those in one of the folders of art, by the names that their paths come to.
    pub(crate) fn assets(
        &self,
        folder: Folder,
        api: ApiVersion,
        problems: &mut Problems,
    ) -> BTreeMap<String, Asset> {
        let is_later = |path: &str| LATER_ENDINGS.iter().any(|ending| path.ends_with(ending));
        let mut paths: Vec<_> = self.paths_in(folder).collect();
        paths.sort_by_key(|(path, _)| is_later(path));
        let mut named = BTreeMap::<String, Asset>::new();
        for (path, file) in paths {
            let name = name_of(stem(file, folder.1));
            match named.get(&name) {
                None => _ = named.insert(name, self.asset(path)),
                Some(_) if api.minor == 0 && is_later(path) => {}
                Some(other) => problems.push(both_called(&self.shown(path), &other.path, &name)),
            }
        }
        named
    }

    /// Each path, and the part of it that is within the folder.
    fn paths_in(&self, folder: Folder) -> impl Iterator<Item = (&String, &str)> {
        let top = format!("{}/", folder.0);
        let within = self.files.range(top.clone()..);
        let within = within.map_while(move |(path, _)| Some((path, path.strip_prefix(&top)?)));
        within.filter(move |(path, _)| is_in(path, folder))
    }

    /// Each file's path, by its name less its ending.
    pub(crate) fn named_in(
        &self,
        folder: Folder,
        problems: &mut Problems,
    ) -> BTreeMap<String, String> {
        let mut named = BTreeMap::<String, String>::new();
        for (path, file) in self.paths_in(folder) {
            let (name, shown) = (
                file.rsplit_once('.').map_or(file, |(name, _)| name),
                self.shown(path),
            );
            if !is_plain(name) {
                let problem =
                    Problem::error(format!("`{shown}` has a name that the game can't use"));
                problems.push(problem.help(format!(
                    "put it straight in `{}`, and {PLAIN_HELP}",
                    folder.0
                )));
            } else if let Some(other) = named.insert(name.into(), path.clone()) {
                problems.push(both_called(&shown, &other, name));
            }
        }
        named
    }
}

fn both_called(one: &str, other: &str, name: &str) -> Problem {
    Problem::error(format!("`{one}` and `{other}` are both called `{name}`"))
        .help("remove or rename one of them")
}

/// A file that is a list, with the entries that could be read and their places in it.
#[derive(Debug)]
pub(crate) struct Listed<T> {
    pub source: Source,
    pub entries: Vec<(usize, T)>,
}
