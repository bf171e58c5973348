//! A hub's folder. A change writes its new files, then its one file in `.hub`, then the index, and then the pages.
//! Each is replaced in one step, and a start writes the last two again, so a kill leaves nothing half done.

mod ledger;
mod moderation;
mod mods;
mod records;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use content::{FileLock, ModId, Problem, Problems, Severity};
use library::{About, Listing, Records, Signature, Signer, Site, newest, unwritable};

use crate::refusal::Refusal;
use ledger::{HubState, StoredMod};

const PRIVATE: &str = ".hub";
const STATE: &str = ".hub/hub.json";
const MODS: &str = ".hub/mods";
const ABOUT: &str = ".hub/about";
/// Where files go that are no longer served.
const SET_ASIDE: &str = ".hub/withdrawn";

pub struct Store {
    folder: PathBuf,
    state: HubState,
    mods: BTreeMap<ModId, StoredMod>,
}

impl Store {
    /// Makes the folder if there is none, and takes in any index that is there.
    pub fn open(folder: &Path, problems: &mut Problems) -> Option<Self> {
        let folder = problems
            .note(std::path::absolute(folder).map_err(|error| unwritable(folder, error)))?;
        let listed = problems.note(library::listings_in(&folder))?;
        for inner in
            [PRIVATE, MODS, ABOUT, SET_ASIDE, Records::FOLDER].map(|name| folder.join(name))
        {
            problems
                .note(std::fs::create_dir_all(&inner).map_err(|error| unwritable(&inner, error)))?;
        }
        let mut store = Self {
            folder,
            state: HubState::default(),
            mods: BTreeMap::new(),
        };
        let _turn = problems.note(store.lock())?;
        if !store.folder.join(STATE).exists() {
            let mut id = [0; 32];
            problems
                .note(getrandom::fill(&mut id).map_err(|error| {
                    Problem::error(format!("can't make the hub's id: {error}"))
                }))?;
            store.state.id = blake3::hash(&id).to_hex()[..32].into();
            problems.note(store.write_state())?;
        }
        problems.note(store.read())?;
        for listing in listed {
            store.adopt(listing, problems)?;
        }
        let ids = Vec::from_iter(store.mods.keys().cloned());
        problems.note(store.write_public_files(&ids));
        (problems.count(Severity::Error) == 0).then_some(store)
    }

    pub fn is_in(folder: &Path) -> bool {
        folder.join(STATE).exists()
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    pub(crate) fn id(&self) -> &str {
        &self.state.id
    }

    fn lock(&self) -> Result<FileLock, Problem> {
        let file = self.folder.join(STATE);
        FileLock::on(&file).map_err(|error| unwritable(&file, error))
    }

    /// Takes the lock, and catches up with what an operator's commands have changed.
    fn begin_change(&mut self) -> Result<FileLock, Problem> {
        let turn = self.lock()?;
        if ledger::read::<HubState>(&self.folder.join(STATE))?.generation != self.state.generation {
            self.read()?;
        }
        Ok(turn)
    }

    /// The same, for a change that `signer` asks for.
    fn begin_change_by(&mut self, signer: &Signer) -> Result<FileLock, Refusal> {
        let turn = self.begin_change()?;
        self.state.admit(signer).map(|()| turn)
    }

    /// Refuses a key that is blocked or retired.
    pub(crate) fn admit(&mut self, signer: &Signer) -> Result<(), Refusal> {
        self.begin_change_by(signer).map(drop)
    }

    fn read(&mut self) -> Result<(), Problem> {
        let (folder, mut mods) = (self.folder.join(MODS), BTreeMap::new());
        let entries = folder.read_dir().map_err(|error| {
            Problem::error(format!("can't read `{}`: {error}", folder.display()))
        })?;
        for file in entries.flatten().map(|entry| entry.path()) {
            let id = file
                .file_name()
                .and_then(|name| name.to_str()?.strip_suffix(".json")?.parse::<ModId>().ok());
            if let Some(id) = id {
                mods.insert(id, ledger::read(&file)?);
            }
        }
        (self.state, self.mods) = (ledger::read(&self.folder.join(STATE))?, mods);
        Ok(())
    }

    fn write_state(&self) -> Result<(), Problem> {
        ledger::write(&self.folder.join(STATE), &self.state)
    }

    fn note_succession(&mut self, signer: &Signer) -> Result<(), Problem> {
        match self.state.retire_before(signer) {
            true => self.write_state(),
            false => Ok(()),
        }
    }

    fn write_mod(&mut self, id: &ModId, stored: StoredMod) -> Result<(), Problem> {
        ledger::write(&self.folder.join(MODS).join(format!("{id}.json")), &stored)?;
        self.mods.insert(id.clone(), stored);
        Ok(())
    }

    fn about_file(&self, listing: &Listing) -> PathBuf {
        self.folder
            .join(ABOUT)
            .join(format!("{}.json", listing.file))
    }

    /// The index, the front of the website, and the pages of the mods that have `changed`.
    fn write_public_files(&self, changed: &[ModId]) -> Result<(), Problem> {
        library::write_listings(
            &self.folder,
            self.mods.values().flat_map(StoredMod::listed).collect(),
        )?;
        for id in changed {
            self.set_aside_unlisted(id)?;
            self.write_page(id)?;
        }
        let front = self
            .mods
            .values()
            .filter_map(|stored| newest(stored.listed()));
        unless_someones_own(Site::in_folder(&self.folder).write_front(front.collect()))
    }

    fn write_page(&self, id: &ModId) -> Result<(), Problem> {
        let site = Site::in_folder(&self.folder);
        let versions = Vec::from_iter(self.mods.get(id).into_iter().flat_map(StoredMod::listed));
        let Some(shown) = newest(versions.iter().copied()) else {
            return site.remove_page(id);
        };
        let about: About = ledger::read(&self.about_file(shown))?;
        let has_page = |id: &ModId| {
            self.mods
                .get(id)
                .is_some_and(|stored| stored.listed().next().is_some())
        };
        unless_someones_own(site.write_page(&versions, &about, &has_page))
    }

    fn set_aside_unlisted(&self, id: &ModId) -> Result<(), Problem> {
        let stored = &self.mods[id];
        for version in stored
            .versions
            .iter()
            .filter(|version| version.is_withdrawn || stored.is_removed)
        {
            let Listing {
                file,
                picture,
                terms,
                ..
            } = &version.listing;
            let (zip, records) = (
                self.folder.join(file),
                self.records_file(id, &terms.version),
            );
            let boards = Records::read(&records)?.boards;
            let replays = boards
                .iter()
                .flat_map(|board| &board.records)
                .map(|record| records.with_file_name(&record.replay));
            for file in replays
                .chain(picture.iter().map(|name| self.folder.join(name)))
                .chain([records.clone(), Signature::beside(&zip), zip])
            {
                self.set_aside(&file)?;
            }
        }
        Ok(())
    }

    /// Moves a file out of what is served, if it is there.
    fn set_aside(&self, file: &Path) -> Result<(), Problem> {
        if !file.exists() {
            return Ok(());
        }
        let (name, folder) = (
            file.file_name().unwrap_or_default().to_string_lossy(),
            self.folder.join(SET_ASIDE),
        );
        let others = (2..).map(|number| format!("{number}-{name}"));
        let mut places = [name.to_string()]
            .into_iter()
            .chain(others)
            .map(|name| folder.join(name));
        let free = places.find(|place| !place.exists()).unwrap_or_default();
        std::fs::rename(file, &free).map_err(|error| unwritable(&free, error))
    }
}

/// An operator may put pages of their own in place of the hub's.
fn unless_someones_own(written: Result<(), Problem>) -> Result<(), Problem> {
    written.or_else(|problem| {
        if problem.severity == Severity::Error {
            Err(problem)
        } else {
            Ok(())
        }
    })
}
