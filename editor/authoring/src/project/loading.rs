//! Reading the project as the game would, with its unsaved edits. It can be done on any thread.

use std::path::PathBuf;
use std::sync::Arc;

use content::{Catalogue, ModFiles, Package, Problems, Severity};
use library::Library;
use sandbox::Sandbox;

use super::Project;
use super::items::Item;
use crate::available_mods::AvailableMods;

#[derive(Clone, Default)]
pub struct Loaded {
    /// With what is wrong with them as files.
    on_disk: Option<(Arc<ModFiles>, Problems)>,
    /// Less what has errors. `None` if its manifest has never been readable.
    pub package: Option<Arc<Package>>,
    /// All the mods at hand, with this one among them.
    pub mods: Option<AvailableMods>,
    pub items: Vec<Item>,
    pub problems: Problems,
}

pub struct Loader {
    folder: PathBuf,
    unsaved: Vec<(String, Option<Vec<u8>>)>,
    /// The other mods at hand.
    others: Arc<Library>,
    earlier: Loaded,
}

impl Loaded {
    pub fn has_errors(&self) -> bool {
        self.problems.count(Severity::Error) > 0
    }

    /// Has the next load read the mod's folder again.
    pub fn outdate(&mut self) {
        self.on_disk = None;
    }
}

impl Project {
    /// What is the same as it was `earlier` isn't read or built again.
    pub fn loader(&self, others: &Arc<Library>, earlier: &Loaded) -> Loader {
        let read_by_the_game = self
            .unsaved()
            .filter(|(path, _)| ModFiles::limit_of(path).is_some());
        let unsaved = read_by_the_game
            .map(|(path, file)| (path.clone(), Some(file.bytes())))
            .collect();
        Loader {
            folder: self.folder.clone(),
            unsaved,
            others: others.clone(),
            earlier: earlier.clone(),
        }
    }
}

impl Loader {
    pub fn load(self, sandbox: &Sandbox) -> Loaded {
        let mut loaded = Loaded {
            problems: Problems::default(),
            ..self.earlier.clone()
        };
        self.fill(&mut loaded, sandbox);
        loaded
    }

    /// Where it stops short, the rest stays as it was.
    fn fill(&self, loaded: &mut Loaded, sandbox: &Sandbox) -> Option<()> {
        let problems = &mut loaded.problems;
        if loaded.on_disk.is_none() {
            let files = library::read_folder(&self.folder, problems)?;
            loaded.on_disk = Some((files.into(), problems.clone()));
        }
        let (on_disk, found) = loaded.on_disk.as_ref()?;
        problems.extend(found.clone());
        let files = problems.note(on_disk.changed(&self.unsaved))?;
        loaded.items = Item::all(&files, &self.folder);

        let package = Arc::new(Package::read(files, problems)?);
        if let Some(older) = &loaded.package {
            package.inherit_assets(older);
        }
        let mut library = Library::clone(&self.others);
        library.insert(package.clone());
        library.project = Some(package.manifest.id.clone());
        let mut catalogue = Catalogue::merge(&library.active_with(&package, problems), problems);
        forge::Forge::new(library.cache.clone()).link_assets(&mut catalogue, problems);
        sandbox.check_scripts(&package, problems);
        problems.note(sandbox.compile(&package));
        (loaded.package, loaded.mods) = (Some(package), Some(AvailableMods::of(library)));
        Some(())
    }
}
