//! A room with its mods read and compiled: all the slow work, done once for any number of runs.

pub(crate) mod origin;

use std::sync::Arc;

use content::{Catalogue, Choice, Layout, Package, Problem, Problems, Room};
use forge::Forge;
use glam::Vec3;
use library::Library;
use sandbox::{Program, Sandbox};
use sim::{Mod, RoomCache, Sim};

use origin::Origin;

#[derive(Clone)]
pub struct Setup {
    pub catalogue: Arc<Catalogue>,
    pub layout: Arc<Layout>,
    pub origin: Arc<Origin>,
    /// The solids and the navigation mesh that its runs share.
    pub cache: RoomCache,
    /// In load order.
    pub(crate) programs: Arc<[Program]>,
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
        Some(Self {
            layout: Arc::new(Layout::of(room, &catalogue, problems)?),
            origin: Arc::new(Origin::of(room, packages, &catalogue)),
            catalogue: Arc::new(catalogue),
            cache: RoomCache::default(),
            programs,
        })
    }

    /// A choice for a mod that isn't among these does nothing.
    #[must_use]
    pub fn choosing(mut self, choices: &[Choice], problems: &mut Problems) -> Self {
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
            0,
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
