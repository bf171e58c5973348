//! One mod, read from its files.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use serde::de::DeserializeOwned;

use crate::action::Action;
use crate::asset::Asset;
use crate::dialogue::Dialogue;
use crate::furnishing::Forged;
use crate::ids::{KindId, PLAIN_HELP, is_plain};
use crate::kind::Kind;
use crate::limits;
use crate::manifest::{Manifest, Runs};
use crate::material::Material;
use crate::patch::Patch;
use crate::problem::{Problem, Problems};
use crate::property::Value;
use crate::room::Room;
use crate::settings::Settings;
use crate::source::Source;
use crate::table::Table;
use crate::variant::Variant;

pub const MANIFEST_FILE: &str = "mod.ron";
pub const CODE_FILE: &str = "mod.wasm";
const PICTURE_FILE: &str = "picture.png";
const ACTIONS_FILE: &str = "actions.ron";
const MATERIALS_FILE: &str = "materials.ron";
const PATCHES_FILE: &str = "patches.ron";
const SETTINGS_FILE: &str = "settings.ron";
/// Each is a folder, and the endings of the files in it that the game reads.
type Folder = (&'static str, &'static [&'static str]);
const KINDS: Folder = ("kinds", &["ron"]);
const ROOMS: Folder = ("rooms", &["ron"]);
const TABLES: Folder = ("tables", &["ron"]);
const DIALOGUE: Folder = ("dialogue", &["ron"]);
const PROOFS: Folder = ("proofs", &["replay"]);
const SOUNDS: Folder = ("sounds", &["wav", "ogg", "ron"]);
const MODELS: Folder = ("models", &["glb", "gltf", "ron"]);
const CLIPS: Folder = ("clips", &["glb", "gltf", "ron"]);
const TEXTURES: Folder = ("textures", &["png", "jpg", "jpeg", "ron"]);

/// A mod's files, wherever they came from.
#[derive(Debug, Default)]
pub struct ModFiles {
    /// What messages put in front of a file's name.
    pub origin: String,
    /// By path within the mod, with `/` between folders.
    pub files: BTreeMap<String, Arc<[u8]>>,
    /// Of those that came through [`ModFiles::add`].
    bytes: u64,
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
    pub const FOLDERS: [&str; 9] = [
        KINDS.0, TABLES.0, DIALOGUE.0, ROOMS.0, PROOFS.0, SOUNDS.0, MODELS.0, CLIPS.0, TEXTURES.0,
    ];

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
                || is_in(ROOMS))
            .then_some(limits::TEXT_BYTES)
        }
    }

    /// Adds a file, unless that passes a limit or its path is taken.
    pub fn add(&mut self, path: &str, bytes: Vec<u8>) -> Result<(), Problem> {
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
        if size > limit {
            over(&self.shown(path), limit)
        } else if self.bytes > limits::MOD_BYTES {
            over(&self.origin, limits::MOD_BYTES)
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
        format!("{}/{path}", self.origin.trim_end_matches(['/', '\\']))
    }

    fn fingerprint(&self) -> String {
        let mut hasher = blake3::Hasher::new();
        for (path, bytes) in &self.files {
            if Self::TOP.contains(&&**path) && path != PICTURE_FILE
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

    fn source(&self, path: &str, problems: &mut Problems) -> Option<Source> {
        Source::parse(self.shown(path), self.files.get(path)?, problems)
    }

    /// A list of entries that a mod may leave out.
    fn list<T: DeserializeOwned>(&self, path: &str, problems: &mut Problems) -> Option<Listed<T>> {
        let source = self.source(path, problems)?;
        let entries = source.top().read_each(problems);
        Some(Listed { source, entries })
    }

    fn assets(&self, folder: Folder, problems: &mut Problems) -> BTreeMap<String, Asset> {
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
    fn named_in(&self, (folder, _): Folder, problems: &mut Problems) -> BTreeMap<String, String> {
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

#[derive(Debug)]
pub struct Package {
    pub manifest: Manifest,
    pub manifest_source: Source,
    pub files: ModFiles,
    /// Each kind's file, and the kind if it could be read.
    pub(crate) kinds: BTreeMap<KindId, Option<(Kind, Source)>>,
    /// The kinds whose files say `like`.
    pub(crate) variants: BTreeMap<KindId, (Variant, Source)>,
    pub(crate) materials: Option<(BTreeMap<String, Material>, Source)>,
    pub(crate) actions: Option<Listed<Action>>,
    pub(crate) patches: Option<Listed<Patch>>,
    pub settings: Settings,
    pub(crate) tables: BTreeMap<String, Table>,
    /// `None` is one that can't be read.
    pub(crate) dialogues: BTreeMap<String, Option<Dialogue>>,
    pub sounds: BTreeMap<String, Asset>,
    pub models: BTreeMap<String, Asset>,
    pub clips: BTreeMap<String, Asset>,
    pub textures: BTreeMap<String, Asset>,
    /// Its `models` and `clips`, once the forge has built them.
    pub forged: OnceLock<Arc<Forged>>,
    rooms: BTreeMap<String, String>,
    /// Differs for two copies of a mod whose rules differ. Its models and clips count, since they can be
    /// solid and swing blades; its rooms, textures, sounds and picture don't.
    pub fingerprint: String,
}

impl Package {
    /// Reads all but the rooms, which are read when they are played. A file that can't be read
    /// is reported and left out, so that the rest can be checked.
    pub fn read(files: ModFiles, problems: &mut Problems) -> Option<Self> {
        let manifest_source = files.source(MANIFEST_FILE, problems)?;
        let manifest = problems.note(Manifest::read(&manifest_source))?;
        let (mut kinds, mut variants) = (BTreeMap::new(), BTreeMap::new());
        for (name, path) in files.named_in(KINDS, problems) {
            let id = KindId::new(&manifest.id, &name);
            let source = files.source(&path, problems);
            let read = source.and_then(|source| {
                if source.top().get("like").is_none() {
                    return Some((Kind::read(id.clone(), &source, problems)?, source));
                }
                let variant = problems.note(source.top().read())?;
                variants.insert(id.clone(), (variant, source));
                None
            });
            if !variants.contains_key(&id) {
                kinds.insert(id, read);
            }
        }
        let materials = match files.files.contains_key(MATERIALS_FILE) {
            true => files.source(MATERIALS_FILE, problems),
            false => Source::fragment("{}").ok(),
        };
        let materials =
            materials.and_then(|source| Some((problems.note(source.top().read())?, source)));
        let tables = files
            .named_in(TABLES, problems)
            .into_iter()
            .filter_map(|(name, path)| {
                Some((name, Table::read(files.source(&path, problems)?, problems)?))
            });
        Some(Self {
            tables: tables.collect(),
            dialogues: files
                .named_in(DIALOGUE, problems)
                .into_iter()
                .map(|(name, path)| {
                    (
                        name,
                        files
                            .source(&path, problems)
                            .and_then(|source| Dialogue::read(&source, problems)),
                    )
                })
                .collect(),
            kinds,
            variants,
            materials,
            actions: files.list(ACTIONS_FILE, problems),
            patches: files.list(PATCHES_FILE, problems),
            rooms: files.named_in(ROOMS, problems),
            settings: (files.source(SETTINGS_FILE, problems))
                .and_then(|source| Settings::read(&source, problems))
                .unwrap_or_default(),
            sounds: files.assets(SOUNDS, problems),
            models: files.assets(MODELS, problems),
            clips: files.assets(CLIPS, problems),
            textures: files.assets(TEXTURES, problems),
            forged: OnceLock::new(),
            fingerprint: files.fingerprint(),
            manifest,
            manifest_source,
            files,
        })
    }

    pub fn code(&self) -> Option<&[u8]> {
        self.files.files.get(CODE_FILE).map(|code| &**code)
    }

    /// A PNG file's bytes, to show in the Mods screen.
    pub fn picture(&self) -> Option<Arc<[u8]>> {
        self.files.files.get(PICTURE_FILE).cloned()
    }

    pub fn kind_ids(&self) -> impl Iterator<Item = &KindId> {
        self.kinds.keys().chain(self.variants.keys())
    }

    pub fn action_ids(&self) -> impl Iterator<Item = &String> {
        self.actions
            .iter()
            .flat_map(|listed| &listed.entries)
            .map(|(_, action)| &action.id)
    }

    /// Each kind and property that it patches, and the value as it is written.
    pub fn patched(&self) -> impl Iterator<Item = (&KindId, &String, &Value)> {
        let patches = self.patches.iter().flat_map(|listed| &listed.entries);
        patches.flat_map(|(_, patch)| {
            patch
                .props
                .iter()
                .map(|(name, value)| (&patch.kind, name, &value.0))
        })
    }

    pub fn room_names(&self) -> impl Iterator<Item = &String> + Clone {
        self.rooms.keys()
    }

    /// One of [`Package::room_names`]. A mod's room need not list that mod.
    pub fn room(&self, name: &str, problems: &mut Problems) -> Option<Room> {
        let source = self.files.source(self.rooms.get(name)?, problems)?;
        let mut room = Room::read(source, problems)?;
        room.run_with(&self.manifest.id);
        Some(room)
    }

    /// Where a mod keeps the replay that shows that one of its rooms can be won.
    pub fn proof_path(room: &str) -> String {
        format!("{}/{room}.{}", PROOFS.0, PROOFS.1[0])
    }

    pub fn runs_everywhere(&self) -> bool {
        (self.manifest.runs).map_or(self.rooms.is_empty(), |runs| runs == Runs::Everywhere)
    }
}
