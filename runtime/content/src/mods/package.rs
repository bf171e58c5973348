//! One mod, read from its files.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use super::asset::Asset;
use super::dialogue::Dialogue;
use super::files::{
    ACTIONS_FILE, CLIPS, CODE_FILE, DIALOGUE, Folder, GENERATORS_FILE, KINDS, LANG, Listed,
    MAIN_SCRIPT, MANIFEST_FILE, MATERIALS_FILE, MODELS, ModFiles, PATCHES_FILE, PICTURE_FILE,
    PREFABS_FILE, PROOFS, ROOMS, SETTINGS_FILE, SOUNDS, TABLES, TEXTURES,
};
use super::generator::Generator;
use super::luau_file::LuauFile;
use super::manifest::{Manifest, Runs};
use super::model_kinds::ModelKind;
use super::settings::Settings;
use super::table::Table;
use crate::diagnostics::problem::Problems;
use crate::ids::KindId;
use crate::input::action::Action;
use crate::kinds::kind::Kind;
use crate::kinds::variant::Variant;
use crate::looks::built::BuiltAssets;
use crate::looks::material::Material;
use crate::patching::patch::Patch;
use crate::rooms::room::Room;
use crate::syntax::source::Source;
use crate::system::file_bytes::FileBytes;

#[derive(Debug)]
pub struct Package {
    pub manifest: Manifest,
    pub manifest_source: Source,
    pub files: ModFiles,
    /// Each kind's file, and the kind if it could be read.
    pub(crate) kinds: BTreeMap<KindId, Option<(Kind, Source)>>,
    /// The kinds whose files say `like`.
    pub(crate) variants: BTreeMap<KindId, (Variant, Source)>,
    /// The kinds that are its glTF models.
    pub(crate) model_kinds: BTreeMap<KindId, ModelKind>,
    pub(crate) materials: Option<(BTreeMap<String, Material>, Source)>,
    pub(crate) actions: Option<Listed<Action>>,
    /// In the order in which they are written.
    pub patches: Vec<Arc<Patch>>,
    /// By their paths, in small letters.
    pub scripts: BTreeMap<String, LuauFile>,
    pub settings: Settings,
    pub generators: BTreeMap<String, Generator>,
    /// The file of the prefabs that its rooms share, written as a room's are.
    pub prefabs: Option<Source>,
    pub(crate) tables: BTreeMap<String, Table>,
    /// `None` is one that can't be read.
    pub(crate) dialogues: BTreeMap<String, Option<Dialogue>>,
    pub sounds: BTreeMap<String, Asset>,
    pub models: BTreeMap<String, Asset>,
    pub clips: BTreeMap<String, Asset>,
    pub textures: BTreeMap<String, Asset>,
    /// Its `models` and `clips`, once the forge has built them.
    pub forged: OnceLock<Arc<BuiltAssets>>,
    rooms: BTreeMap<String, String>,
    /// Differs for two copies of a mod whose rules differ. Its models and clips count, since they can be
    /// solid and swing blades; its rooms, textures, sounds and picture don't.
    pub fingerprint: String,
}

impl Package {
    /// Reads all but the rooms, which are read when they are played. A file that can't be read
    /// is reported and left out, so that the rest can be checked.
    pub fn read(mut files: ModFiles, problems: &mut Problems) -> Option<Self> {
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
                let variant = problems.note(Variant::read(&source, manifest.author()))?;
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
        let tables = tables.collect();
        let patches = files.source(PATCHES_FILE, problems).map(|source| {
            let read = |spot| Patch::read(spot, manifest.author());
            let patches = source.top().each(problems, read).into_iter();
            patches.map(|(_, patch)| Arc::new(patch)).collect()
        });
        let scripts = LuauFile::read_all(&files, &manifest, problems);
        // The games that had only API 1.0 passed over such files.
        let for_the_editor = |path, problems: &mut Problems| {
            (manifest.api.minor > 0).then(|| files.source(path, problems))?
        };
        let generators = for_the_editor(GENERATORS_FILE, problems)
            .and_then(|source| Generator::read_all(&source, &scripts, problems));
        let prefabs = for_the_editor(PREFABS_FILE, problems)
            .filter(|source| Room::check_prefabs(source, problems));
        let models = files.assets(MODELS, manifest.api, problems);
        let whole = kinds.values().flatten().map(|(kind, _)| &kind.was);
        let olds = whole.chain(variants.values().map(|(variant, _)| &variant.was));
        let olds = olds.flatten().map(String::as_str);
        let taken = kinds.keys().chain(variants.keys()).map(KindId::name);
        let taken: BTreeSet<_> = taken.chain(olds).collect();
        let model_kinds = (models.iter())
            .filter(|(name, file)| file.has_meshes() && !taken.contains(name.as_str()))
            .map(|(name, _)| (KindId::new(&manifest.id, name), ModelKind::new()))
            .collect();
        let fingerprint = (files.summary.fingerprint.clone())
            .unwrap_or_else(|| files.fingerprint(!scripts.is_empty()));
        files.summary.fingerprint = Some(fingerprint.clone());
        Some(Self {
            tables,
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
            patches: patches.unwrap_or_default(),
            generators: generators.unwrap_or_default(),
            prefabs,
            rooms: files.named_in(ROOMS, problems),
            settings: (files.source(SETTINGS_FILE, problems))
                .and_then(|source| Settings::read(&source, problems))
                .unwrap_or_default(),
            sounds: files.assets(SOUNDS, manifest.api, problems),
            models,
            model_kinds,
            clips: files.assets(CLIPS, manifest.api, problems),
            textures: files.assets(TEXTURES, manifest.api, problems),
            forged: OnceLock::new(),
            fingerprint,
            scripts,
            manifest,
            manifest_source,
            files,
        })
    }

    /// Takes over what the forge has built for an `older` copy of this mod, if their art is the same.
    pub fn inherit_assets(&self, older: &Self) {
        fn art(package: &Package) -> impl Iterator<Item = (&String, &FileBytes)> {
            package
                .files
                .files
                .iter()
                .filter(|(path, _)| ModFiles::is_art(path))
        }
        let is_the_same = (&self.manifest.id, self.manifest.api)
            == (&older.manifest.id, older.manifest.api)
            && art(self).eq(art(older));
        if let Some(built) = older.forged.get().filter(|_| is_the_same) {
            _ = self.forged.set(built.clone());
        }
    }

    /// Whether it has anything to run, in either form.
    pub fn has_code(&self) -> bool {
        self.code().is_some() || self.scripts.contains_key(MAIN_SCRIPT)
    }

    /// Its built code.
    pub fn code(&self) -> Option<&[u8]> {
        self.files.files.get(CODE_FILE).map(|code| &**code)
    }

    /// A PNG file's bytes, to show in the Mods screen.
    pub fn picture(&self) -> Option<Arc<[u8]>> {
        Some(self.files.files.get(PICTURE_FILE)?.shared().clone())
    }

    pub fn kind_ids(&self) -> impl Iterator<Item = &KindId> {
        let written = self.kinds.keys().chain(self.variants.keys());
        written.chain(self.model_kinds.keys())
    }

    /// What its kind that has or had this `name` is called now.
    pub fn kind_now<'a>(&'a self, name: &'a str) -> &'a str {
        let whole = self
            .kinds
            .values()
            .flatten()
            .map(|(kind, _)| (&kind.id, &kind.was));
        let mut all = whole.chain(
            self.variants
                .iter()
                .map(|(id, (variant, _))| (id, &variant.was)),
        );
        let renamed = all.find(|(_, was)| was.iter().any(|old| old == name));
        let is_current = self.kind_ids().any(|id| id.name() == name);
        renamed
            .filter(|_| !is_current)
            .map_or(name, |(id, _)| id.name())
    }

    pub fn action_ids(&self) -> impl Iterator<Item = &String> {
        self.actions
            .iter()
            .flat_map(|listed| &listed.entries)
            .map(|(_, action)| &action.id)
    }

    /// The one that its game begins in, and then the rest by name.
    pub fn room_names(&self) -> impl Iterator<Item = &String> + Clone {
        let is_first = |name: &&String| Some(name.as_str()) == self.manifest.first_room_name();
        let names = self.rooms.keys();
        (names.clone().filter(is_first)).chain(names.filter(move |name| !is_first(name)))
    }

    /// One of [`Package::room_names`]. A mod's room need not list that mod.
    pub fn room(&self, name: &str, problems: &mut Problems) -> Option<Room> {
        let source = self.files.source(self.rooms.get(name)?, problems)?;
        let mut room = Room::read(source, problems)?;
        room.run_with(&self.manifest.id);
        room.id = self.manifest.id.qualify(name);
        Some(room)
    }

    /// What players call one of its rooms.
    pub fn room_title(&self, name: &str) -> String {
        let room = self.room(name, &mut Problems::ignored());
        room.map(|room| room.name)
            .filter(|title| !title.trim().is_empty())
            .unwrap_or(name.into())
    }

    /// Where a mod keeps the replay that shows that one of its rooms can be won.
    pub fn proof_path(room: &str) -> String {
        format!("{}/{room}.{}", PROOFS.0, PROOFS.1[0])
    }

    /// The text of the file `name` in one of its folders of RON.
    pub(crate) fn source_in(&self, (folder, _): Folder, name: &str) -> Option<Source> {
        (self.files).source(&format!("{folder}/{name}.ron"), &mut Problems::ignored())
    }

    /// Each of its gettext files, by the language that its name gives.
    pub fn translations(&self) -> impl Iterator<Item = (&str, Asset)> {
        self.files.files.keys().filter_map(|path| {
            let name = path.strip_prefix(LANG.0)?.strip_prefix('/')?;
            Some((name.strip_suffix(".po")?, self.files.asset(path)))
        })
    }

    /// Whether it has translations and nothing else, so that no run depends on it.
    pub fn only_translates(&self) -> bool {
        let others = (self.files.files.keys())
            .filter(|path| ![MANIFEST_FILE, PICTURE_FILE].contains(&path.as_str()));
        let count = self.translations().count();
        count > 0 && count == others.count() && self.manifest.damage_types.is_empty()
    }

    pub fn runs_everywhere(&self) -> bool {
        (self.manifest.runs).map_or(self.rooms.is_empty(), |runs| runs == Runs::Everywhere)
    }
}
