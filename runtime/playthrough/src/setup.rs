//! A room with its mods read and compiled: all the slow work, done once for any number of runs.

use std::sync::Arc;

use content::{Catalogue, Layout, Problems, Room};
use library::Library;
use sandbox::{Program, Sandbox};

#[derive(Clone)]
pub struct Setup {
    pub catalogue: Arc<Catalogue>,
    pub layout: Arc<Layout>,
    /// In load order.
    pub(crate) programs: Vec<Program>,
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
        let compiled = packages.iter().map(|package| sandbox.compile(package));
        let programs = compiled
            .filter_map(|program| problems.note(program)?)
            .collect();
        let mut catalogue = Catalogue::merge(&packages, problems);
        for choice in library.choices() {
            problems.note(catalogue.choose(choice));
        }
        Some(Self {
            layout: Arc::new(Layout::of(room, &catalogue, problems)?),
            catalogue: Arc::new(catalogue),
            programs,
        })
    }
}
