//! Every mod that is at hand, and which of them run together.

pub(crate) mod load_order;
pub(crate) mod rooms;
pub(crate) mod vetting;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use content::{
    Catalogue, Choice, Fix, MANIFEST_FILE, Manifest, ModFiles, ModId, Package, Problem, Problems,
    Room, Settings, Translations, did_you_mean, limits, read_file,
};

use crate::sources::{archive, embedded, folder};
use crate::user::home::{Home, OWN_MOD};

#[derive(Clone, Default)]
pub struct Library {
    pub(crate) packages: BTreeMap<ModId, Arc<Package>>,
    /// The mods that were installed, and so are left out if they can't run.
    pub(crate) installed: BTreeSet<ModId>,
    /// The mods that don't run everywhere, whatever their manifests say.
    pub(crate) quiet: BTreeSet<ModId>,
    /// The mod that is being edited. It runs everywhere, whatever its manifest says.
    pub project: Option<ModId>,
    /// The built-in mod whose first room the game opens with.
    pub(crate) opener: Option<Arc<Package>>,
    built_in: Vec<Arc<Package>>,
    choices: Vec<Choice>,
    /// Where what is built from its mods' recipes is kept, if anywhere.
    pub cache: Option<PathBuf>,
}

impl Library {
    /// The mods that ship inside the program. They are read as any others are.
    pub fn built_in(problems: &mut Problems) -> Self {
        let mut library = Self::default();
        for files in embedded::mods() {
            library.add(files, problems);
        }
        library.built_in = library.all();
        library.opener = library
            .all()
            .into_iter()
            .find(|package| package.room_names().next().is_some());
        library
    }

    /// Adds a mod, in place of any other with its id.
    pub fn add(&mut self, files: ModFiles, problems: &mut Problems) -> Option<Arc<Package>> {
        let package = Arc::new(Package::read(files, problems)?);
        self.insert(package.clone());
        Some(package)
    }

    /// The same, for one that has been read.
    pub fn insert(&mut self, package: Arc<Package>) {
        self.installed.remove(&package.manifest.id);
        self.quiet.remove(&package.manifest.id);
        self.choices
            .retain(|choice| choice.owner != package.manifest.id);
        self.packages.insert(package.manifest.id.clone(), package);
    }

    /// As `add`, for a mod's folder or a zip of one.
    pub fn add_path(&mut self, path: &Path, problems: &mut Problems) -> Option<Arc<Package>> {
        let files = if path.is_file() && !path.ends_with(MANIFEST_FILE) {
            let zip = problems.note(read_file(path, limits::MOD_BYTES))?;
            archive::read(&zip, &path.to_string_lossy(), problems)
        } else {
            folder::read(path, problems)
        };
        self.add(files?, problems)
    }

    /// Refuses an id that no mod can be installed under, since it is built in or the user's own.
    pub fn check_installable(&self, id: &ModId) -> Result<(), Problem> {
        let mut built_in = self.built_in.iter();
        if id.as_ref() == OWN_MOD || built_in.any(|package| package.manifest.id == *id) {
            return Err(Problem::error(format!(
                "the game already has a mod called `{id}`, so no other can be installed under that id"
            )));
        }
        Ok(())
    }

    /// As `check_installable`, but a mod that was written before its id was taken keeps that id.
    pub fn check_may_keep_id(&self, manifest: &Manifest) -> Result<(), Problem> {
        match embedded::came_with(&manifest.id) {
            Some(api) if !manifest.api.runs(api) => Ok(()),
            _ => self.check_installable(&manifest.id),
        }
    }

    /// Refuses a zip that [`Library::add_path`] would. `origin` is for messages.
    pub fn check_zip(zip: &[u8], origin: &str) -> Result<(), Problem> {
        let mut problems = Problems::default();
        if zip.len() as u64 > limits::MOD_BYTES {
            let most = limits::MOD_BYTES >> 20;
            let message = format!("`{origin}` is larger than the limit of {most} MiB");
            return Err(Problem::error(message));
        }
        let files = archive::read(zip, origin, &mut problems);
        files.map(drop).ok_or_else(|| problems.first())
    }

    pub fn is_zip_name(path: &Path) -> bool {
        path.extension()
            .is_some_and(|e| e.eq_ignore_ascii_case("zip"))
    }

    /// Has every room that runs with a mod use this value of one of its settings.
    pub fn choose(&mut self, choice: Choice) -> Result<(), Problem> {
        let mut settings = self.settings_of(&choice.owner).ok_or_else(|| {
            Problem::error(format!(
                "there is no mod `{}` to have a setting",
                choice.owner
            ))
            .help(did_you_mean(choice.owner.as_ref(), self.packages.keys()))
        })?;
        settings.choose(&choice)?;
        self.choices.push(choice);
        Ok(())
    }

    /// A mod's settings at their defaults, with any choices that the mods at hand add.
    pub fn settings_of(&self, id: &ModId) -> Option<Settings> {
        let own = &self.package(id)?.settings;
        if own
            .declared
            .values()
            .all(|setting| setting.rows_of.is_none())
        {
            return Some(own.clone());
        }
        Catalogue::merge(&self.all(), &mut Problems::ignored())
            .settings(id)
            .cloned()
    }

    /// Those of every mod at hand, whether or not it runs in a given room.
    pub fn translations(&self) -> Translations {
        Translations::of(&self.all())
    }

    /// Oldest first.
    pub fn choices(&self) -> &[Choice] {
        &self.choices
    }

    /// Adds the user's own mod, if they have one. If it has errors it is left out and they are
    /// warnings, because most rooms don't need it.
    pub fn add_own(&mut self, home: &Home, problems: &mut Problems) {
        let (folder, mut with) = (home.own_mod(), self.clone());
        let add =
            |problems: &mut Problems| problems.unless_errors(|own| with.add_path(&folder, own));
        if folder.exists() && problems.as_warnings(add).is_some() {
            *self = with;
        }
    }

    pub fn package(&self, id: &ModId) -> Option<&Arc<Package>> {
        self.packages.get(id)
    }

    /// Every mod at hand, in load order, whether or not they could all run together.
    pub fn all(&self) -> Vec<Arc<Package>> {
        let wanted = self.packages.values().cloned().collect();
        load_order::complete(self, wanted, &mut Problems::ignored())
    }

    /// Whether it ships inside the program, and is no other copy of such a mod.
    pub fn is_built_in(&self, package: &Arc<Package>) -> bool {
        self.built_in.iter().any(|own| Arc::ptr_eq(own, package))
    }

    /// Each mod that `room` lists and that isn't at hand in a version that fits, as `id@range`.
    pub fn lacking_for(&self, room: &Room) -> Vec<String> {
        let lacking = room.mods.iter().filter(|(id, range)| {
            self.package(id)
                .is_none_or(|package| !range.allows(&package.manifest.version))
        });
        lacking
            .map(|(id, range)| format!("{id}@{}", range.0))
            .collect()
    }

    /// In load order: the mods that `room` lists, those that run everywhere, and all that they
    /// depend on.
    pub fn active_in(&self, room: &Room, problems: &mut Problems) -> Vec<Arc<Package>> {
        let placed = room.placed_mods();
        let listed = room.mods.iter().filter_map(|(id, range)| {
            let spot = room.source.top().field("mods").field(id.as_ref());
            let required = load_order::require(self, id, &range.0, spot);
            problems.note(required.map_err(|problem| {
                let is_idle = !self.packages.contains_key(id) && !placed.contains(id.as_ref());
                problem.fix(is_idle.then_some(Fix::Remove))
            }))
        });
        let wanted = listed.chain(self.everywhere()).cloned().collect();
        load_order::complete(self, wanted, problems)
    }

    /// As `active_in`, for a room that lists only `package`.
    pub fn active_for(&self, package: &Arc<Package>, problems: &mut Problems) -> Vec<Arc<Package>> {
        load_order::complete(
            self,
            self.everywhere().chain([package]).cloned().collect(),
            problems,
        )
    }

    /// In load order: those of `ids` that are at hand, and all that they depend on.
    pub fn just<'a>(
        &self,
        ids: impl IntoIterator<Item = &'a ModId>,
        problems: &mut Problems,
    ) -> Vec<Arc<Package>> {
        let wanted = ids.into_iter().filter_map(|id| self.package(id));
        load_order::complete(self, wanted.cloned().collect(), problems)
    }

    /// Takes a mod away, and says whether it was there.
    pub fn remove(&mut self, id: &ModId) -> bool {
        self.installed.remove(id);
        self.packages.remove(id).is_some()
    }

    /// The same mods, but none runs everywhere unless it is among `packages`.
    #[must_use]
    pub fn with_only_everywhere(&self, packages: &[Arc<Package>]) -> Self {
        let is_another = |id: &&ModId| packages.iter().all(|package| package.manifest.id != **id);
        let mut library = self.clone();
        library
            .quiet
            .extend(self.packages.keys().filter(is_another).cloned());
        library
    }

    fn everywhere(&self) -> impl Iterator<Item = &Arc<Package>> {
        self.packages.values().filter(|package| {
            (package.runs_everywhere() || self.project.as_ref() == Some(&package.manifest.id))
                && !package.only_translates()
                && !self.quiet.contains(&package.manifest.id)
        })
    }

    /// In load order: `package`, all that it depends on, and its optional mods that are at hand.
    pub fn active_with(
        &self,
        package: &Arc<Package>,
        problems: &mut Problems,
    ) -> Vec<Arc<Package>> {
        let optional = package
            .manifest
            .optional
            .keys()
            .filter_map(|id| self.packages.get(id));
        load_order::complete(self, optional.chain([package]).cloned().collect(), problems)
    }
}
