//! A room with its mods read and compiled: all the slow work, done once for any number of runs.

pub(crate) mod origin;
pub(crate) mod room_loader;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use content::{Catalogue, Choice, Layout, ModId, Package, Problem, Problems, Room};
use forge::Forge;
use glam::Vec3;
use library::Library;
use sandbox::{Program, Sandbox};
use sim::{Mod, RoomCache, Sim, Stores};

use origin::Origin;
use room_loader::RoomLoader;

#[derive(Clone)]
pub struct Setup {
    pub catalogue: Arc<Catalogue>,
    pub layout: Arc<Layout>,
    pub origin: Arc<Origin>,
    /// The solids and the navigation mesh that its runs share.
    pub cache: RoomCache,
    /// In load order.
    pub(crate) programs: Arc<[Program]>,
    /// The room's file, as it was named, unless it was named as a mod's.
    pub(crate) file: Option<PathBuf>,
    pub(crate) rooms: RoomLoader,
}

impl Setup {
    /// What has errors is reported and left out, so that the rest can be checked. Play the
    /// result only if there were none.
    pub fn prepare(
        room: &Room,
        library: &Library,
        sandbox: &Sandbox,
        problems: &mut Problems,
    ) -> Option<Self> {
        let packages = library.active_in(room, problems);
        let setup = Self::of(room, &packages, library, sandbox, problems)?;
        Some(setup.choosing(library.choices(), problems))
    }

    /// The ids of the rooms beside its own, which may be among them.
    pub fn neighbours(&self) -> Vec<String> {
        self.rooms.beside(&self.layout.id)
    }

    /// One of the mods at hand when it was prepared.
    pub fn package(&self, id: &ModId) -> Option<&Arc<Package>> {
        self.rooms.library().package(id)
    }

    /// With just `packages`, which are `library`'s and in load order, and each setting at its default.
    pub(crate) fn of(
        room: &Room,
        packages: &[Arc<Package>],
        library: &Library,
        sandbox: &Sandbox,
        problems: &mut Problems,
    ) -> Option<Self> {
        let compiled = packages
            .iter()
            .map(|package| sandbox.compile_among(package, packages));
        let programs = compiled
            .filter_map(|program| problems.note(program)?)
            .collect();
        let mut catalogue = Catalogue::merge(packages, problems);
        catalogue.translations = library.translations().into();
        problems.as_warnings(|problems| {
            Forge::new(library.cache.clone()).link_assets(&mut catalogue, problems)
        });
        let mut layout = Layout::of(room, &catalogue, problems)?;
        problems.as_warnings(|problems| catalogue.note_model_problems(problems));
        let file = Some(PathBuf::from(room.source.path()))
            .filter(|file| Room::is_a_file(&room.id) && file.is_file());
        // So that a journey back to it by its id finds it as it was left.
        if let Some(id) = file.as_deref().and_then(|file| library.id_of_file(file)) {
            layout.id = id;
        }
        let folder = file
            .as_deref()
            .and_then(Path::parent)
            .map(|folder| Path::new(".").join(folder));
        Some(Self {
            origin: Arc::new(Origin::of((room, &layout.id), packages, &catalogue)),
            layout: Arc::new(layout),
            rooms: RoomLoader::new(library.with_only_everywhere(packages), sandbox, folder),
            file,
            catalogue: Arc::new(catalogue),
            cache: RoomCache::default(),
            programs,
        })
    }

    /// A choice for a mod that isn't among these does nothing.
    #[must_use]
    pub fn choosing(mut self, choices: &[Choice], problems: &mut Problems) -> Self {
        self.rooms.choose(choices);
        for choice in choices {
            problems.note::<()>(self.choose(choice));
        }
        self
    }

    fn choose(&mut self, choice: &Choice) -> Result<(), Problem> {
        Arc::make_mut(&mut self.catalogue).choose(choice)?;
        Arc::make_mut(&mut self.origin).note_settings(&self.catalogue);
        Ok(())
    }

    /// The room at tick 0, with one player and no mod's code.
    pub fn at_rest(&self) -> Sim {
        let mods: &mut [Box<dyn Mod>] = &mut [];
        Sim::new(
            &self.layout,
            self.catalogue.clone(),
            &self.cache,
            (0, Stores::default()),
            1,
            mods,
        )
    }

    /// Has the first player begin somewhere other than their start.
    pub fn begin_at(&mut self, at: Vec3, yaw: f32) {
        Arc::make_mut(&mut self.layout).begin_at(at, yaw);
        Arc::make_mut(&mut self.origin).start = Some((at, yaw));
    }
}
