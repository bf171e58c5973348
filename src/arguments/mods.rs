//! The arguments that several commands share, and getting from them to a room in play.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use authoring::AvailableMods;
use content::{Choice, ModId, Package, Problem, Problems};
use library::{Home, Library, SavedRooms};
use playthrough::{Journal, Save, Setup};
use sandbox::Sandbox;

use crate::terminal::printing;

pub const FIRST_ROOM: &str = "base:first-room";

#[derive(clap::Args, Clone, Default)]
pub struct Mods {
    /// Use the mod in this folder or zip, in place of any other with its id (may repeat)
    #[arg(long = "mod", value_name = "DIR")]
    pub folders: Vec<PathBuf>,
    /// Choose one of a mod's settings (may repeat)
    #[arg(long = "set", value_name = "MOD:SETTING=VALUE")]
    pub choices: Vec<Choice>,
    /// Leave out the installed mods and your own: use the built-in ones, and any `--mod`
    #[arg(long)]
    pub safe: bool,
    /// In place of the one in use.
    #[arg(skip)]
    pub profile: Option<String>,
    #[arg(skip)]
    pub without: Vec<ModId>,
}

/// One for the process, so that no mod's code is loaded twice.
pub fn sandbox() -> Result<Arc<Sandbox>, Problem> {
    static SANDBOX: LazyLock<Result<Arc<Sandbox>, Problem>> = LazyLock::new(|| {
        Sandbox::new(Home::find().map(|home| home.cache.join("code")).as_deref()).map(Arc::new)
    });
    SANDBOX.clone()
}

pub fn home() -> Result<Home, Problem> {
    Home::find()
        .ok_or_else(|| Problem::error("there is no home folder").help("set `NIGHTFALLS_HOME`"))
}

/// For an installer.
pub fn hooks(progress: library::InstallProgress) -> library::InstallHooks {
    library::InstallHooks {
        code: &compile,
        check: &check,
        progress,
    }
}

pub fn forge() -> forge::Forge {
    forge::Forge::new(Home::find().map(|home| home.cache))
}

/// With its room's whole path, if this user made it.
pub fn open_save(path: &Path, problems: &mut Problems) -> Option<Save> {
    let mut save = problems.note(Save::open(path))?;
    if let Some(home) = Home::find() {
        let located = save.locate(&SavedRooms::of(&home));
        problems.as_warnings(|problems| problems.note(located));
    }
    Some(save)
}

/// Whether a mod's code can run.
pub fn compile(package: &Package) -> Result<(), Problem> {
    sandbox()?.compile(package).map(drop)
}

/// Notes all that is wrong with a mod, which is among `library`'s.
pub fn check(package: &Arc<Package>, library: &Library, problems: &mut Problems) {
    if let Some(sandbox) = problems.note(sandbox()) {
        authoring::check_mod(package, library, &sandbox, problems);
    }
}

impl Mods {
    /// As they were given on the command line.
    #[cfg(feature = "view")]
    pub fn arguments(&self) -> impl Iterator<Item = std::ffi::OsString> {
        let folders = self
            .folders
            .iter()
            .map(|folder| ["--mod".into(), folder.into()]);
        let choices = (self.choices.iter()).map(|choice| {
            [
                "--set".into(),
                format!("{}={}", choice.setting(), choice.typed()).into(),
            ]
        });
        folders
            .chain(choices)
            .flatten()
            .chain(self.safe.then(|| "--safe".into()))
    }

    /// Hears of edits to these mods, to the user's own and to a `room`, and of installs, and has
    /// `load` load them again.
    pub fn watch<T: Send + 'static>(
        &self,
        room: Option<&Path>,
        load: impl Fn(&Self, &mut Problems) -> Option<T> + Send + 'static,
    ) -> authoring::Watcher<T> {
        let (home, mods) = (Home::find(), self.clone());
        let others = home
            .iter()
            .flat_map(|home| [home.own_mod(), home.ledger()])
            .chain(room.map(PathBuf::from));
        let paths = self.folders.iter().cloned().chain(others).collect();
        let builder = authoring::Builder::new(home.as_ref());
        authoring::Watcher::begin(paths, builder, move |problems| load(&mods, problems))
    }

    /// The same, and has the room prepared again.
    pub fn watch_room(&self, room: &Path) -> authoring::Watcher<Setup> {
        let name = room.to_owned();
        self.watch(Some(room), move |mods, problems| {
            mods.prepare(&name, problems)
        })
    }

    /// The built-in mods, the installed ones that can run, the user's own and these; and the ids of these.
    pub fn library(&self, problems: &mut Problems) -> (Library, Vec<ModId>) {
        let mut library = Library::built_in(problems);
        library.cache = Home::find().map(|home| home.cache);
        if let Some(home) = Home::find().filter(|_| !self.safe) {
            library.add_installed(&home, self.profile.as_deref(), problems);
            library.add_own(&home, problems);
        }
        let added = self
            .folders
            .iter()
            .filter_map(|folder| library.add_path(folder, problems));
        let mut ids: Vec<_> = added.map(|package| package.manifest.id.clone()).collect();
        for (id, reason) in library.vet(&compile) {
            problems.push(library::left_out(&id, &reason));
        }
        for choice in &self.choices {
            problems.note(library.choose(choice.clone()));
        }
        for id in self.without.iter().filter(|id| !library.remove(id)) {
            problems.push(Problem::error(format!(
                "there is no mod `{id}` to leave out"
            )));
        }
        ids.retain(|id| !self.without.contains(id));
        (library, ids)
    }

    /// Gives a temporary profile the user's cache and their translations.
    pub fn add_cache_and_translations(&self, borrowed: &mut Library) {
        let own = self.library(&mut Problems::ignored()).0;
        for package in own
            .all()
            .into_iter()
            .filter(|package| package.only_translates())
        {
            if borrowed.package(&package.manifest.id).is_none() {
                borrowed.insert(package);
            }
        }
        borrowed.cache = own.cache;
    }

    /// The same mods, but the installed ones run only where they are asked for.
    pub fn for_authors(&self, problems: &mut Problems) -> Library {
        let mut library = self.library(problems).0;
        library.quieten();
        library
    }

    /// The same mods, to edit with, unless one has errors.
    pub fn available_mods(&self, problems: &mut Problems) -> Option<AvailableMods> {
        problems
            .unless_errors(|problems| Some(self.library(problems).0))
            .map(AvailableMods::of)
    }

    /// `room`, ready to play.
    pub fn prepare(&self, room: &Path, problems: &mut Problems) -> Option<Setup> {
        self.prepare_for(room, None, problems)
    }

    /// The same; and for a `save` to go on in, even if some of its mods have gone.
    pub fn prepare_for(
        &self,
        room: &Path,
        save: Option<&Save>,
        problems: &mut Problems,
    ) -> Option<Setup> {
        problems.unless_errors(|problems| {
            let (library, given) = self.library(problems);
            for folder in self.folders.iter() {
                authoring::check_freshness(folder, problems);
            }
            let sandbox = problems.note(sandbox())?;
            let setup = match save {
                Some(save) => save.setup(room, &library, &sandbox, problems)?,
                None => {
                    Setup::prepare(&library.room(room, problems)?, &library, &sandbox, problems)?
                }
            };
            let only_translates = |id| {
                library
                    .package(id)
                    .is_some_and(|package| package.only_translates())
            };
            for id in given
                .iter()
                .filter(|id| !setup.catalogue.has_mod(id) && !only_translates(id))
            {
                let problem = Problem::warning(format!("the mod `{id}` doesn't run in this room"));
                let help =
                    "list it in the room's `mods`, or put `runs: Everywhere` in its manifest";
                problems.push(problem.help(help));
            }
            Some(setup)
        })
    }

    /// These mods, to load a host's room with.
    pub fn for_a_guest(&self) -> net::OwnMods {
        let mods = self.clone();
        Arc::new(move || Ok((mods.library(&mut Problems::ignored()).0, sandbox()?)))
    }

    /// Help that says what to do with the bug report at `path`.
    pub fn about_bug_report(&self, path: &Path) -> String {
        let folders = self
            .folders
            .iter()
            .map(|folder| format!(" --mod {}", printing::argument(folder)));
        let (path, folders) = (printing::argument(path), folders.collect::<String>());
        format!(
            "a replay of it is written as a bug report; to find the mods at fault, run `nightfalls replay {path} --blame{folders}`"
        )
    }

    /// `warning`, with help that points to a new bug report of `culprit`'s fault in `journal`.
    pub fn with_bug_report(
        &self,
        warning: Problem,
        culprit: &ModId,
        journal: &Journal,
        problems: &mut Problems,
    ) -> Problem {
        let written = Home::find()
            .and_then(|home| problems.note(playthrough::file_bug_report(&home, culprit, journal)));
        match written {
            Some(path) => warning.help(self.about_bug_report(&path)),
            None => warning,
        }
    }
}
