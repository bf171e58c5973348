//! One mod, read from its files.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::de::DeserializeOwned;

use crate::action::Action;
use crate::ids::{KindId, PLAIN_HELP, is_plain};
use crate::kind::Kind;
use crate::manifest::{Manifest, Runs};
use crate::material::Material;
use crate::patch::Patch;
use crate::problem::{Problem, Problems};
use crate::room::Room;
use crate::source::Source;
use crate::variant::Variant;

pub const MANIFEST_FILE: &str = "mod.ron";
pub const CODE_FILE: &str = "mod.wasm";
const ACTIONS_FILE: &str = "actions.ron";
const MATERIALS_FILE: &str = "materials.ron";
const PATCHES_FILE: &str = "patches.ron";

/// A mod's files, wherever they came from.
#[derive(Debug, Default)]
pub struct ModFiles {
    /// What messages put in front of a file's name.
    pub origin: String,
    /// By path within the mod, with `/` between folders.
    pub files: BTreeMap<String, Arc<[u8]>>,
}

impl ModFiles {
    /// The files at a mod's top that the game reads.
    pub const TOP: [&str; 5] = [
        MANIFEST_FILE,
        CODE_FILE,
        ACTIONS_FILE,
        MATERIALS_FILE,
        PATCHES_FILE,
    ];
    /// The folders whose `.ron` files the game reads.
    pub const FOLDERS: [&str; 2] = ["kinds", "rooms"];

    pub fn shown(&self, path: &str) -> String {
        format!("{}/{path}", self.origin.trim_end_matches(['/', '\\']))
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

    /// Each file's path, by its name less `.ron`.
    fn named_in(&self, folder: &str, problems: &mut Problems) -> BTreeMap<String, String> {
        let mut named = BTreeMap::new();
        for path in self.files.keys() {
            let file = path.strip_prefix(folder).and_then(|p| p.strip_prefix('/'));
            match file.map(|file| file.strip_suffix(".ron").filter(|name| is_plain(name))) {
                Some(Some(name)) => _ = named.insert(name.into(), path.clone()),
                Some(None) => problems.push(
                    Problem::error(format!("`{}` can't be named in a room", self.shown(path)))
                        .help(format!("put it straight in `{folder}`, and {PLAIN_HELP}")),
                ),
                None => {}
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
    pub(crate) materials: Option<BTreeMap<String, Material>>,
    pub(crate) actions: Option<Listed<Action>>,
    pub(crate) patches: Option<Listed<Patch>>,
    rooms: BTreeMap<String, String>,
}

impl Package {
    /// Reads all but the rooms, which are read when they are played. A file that can't be read
    /// is reported and left out, so that the rest can be checked.
    pub fn read(files: ModFiles, problems: &mut Problems) -> Option<Self> {
        let manifest_source = files.source(MANIFEST_FILE, problems)?;
        let manifest = problems.note(Manifest::read(&manifest_source))?;
        let (mut kinds, mut variants) = (BTreeMap::new(), BTreeMap::new());
        for (name, path) in files.named_in("kinds", problems) {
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
        let materials = if files.files.contains_key(MATERIALS_FILE) {
            (files.source(MATERIALS_FILE, problems)).and_then(|s| problems.note(s.top().read()))
        } else {
            Some(BTreeMap::new())
        };
        Some(Self {
            kinds,
            variants,
            materials,
            actions: files.list(ACTIONS_FILE, problems),
            patches: files.list(PATCHES_FILE, problems),
            rooms: files.named_in("rooms", problems),
            manifest,
            manifest_source,
            files,
        })
    }

    pub fn code(&self) -> Option<&[u8]> {
        self.files.files.get(CODE_FILE).map(|code| &**code)
    }

    pub fn room_names(&self) -> impl Iterator<Item = &String> + Clone {
        self.rooms.keys()
    }

    /// One of [`Package::room_names`]. A mod's room need not list that mod.
    pub fn room(&self, name: &str, problems: &mut Problems) -> Option<Room> {
        let source = self.files.source(self.rooms.get(name)?, problems)?;
        let mut room = Room::read(source, problems)?;
        let any = crate::manifest::Range(semver::VersionReq::STAR);
        room.mods.entry(self.manifest.id.clone()).or_insert(any);
        Some(room)
    }

    pub fn runs_everywhere(&self) -> bool {
        (self.manifest.runs).map_or(self.rooms.is_empty(), |runs| runs == Runs::Everywhere)
    }
}
