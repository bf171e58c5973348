//! The other rooms that a run can travel to, each loaded when it is first asked for.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use content::{Choice, Problems, Room, brief};
use library::Library;
use sandbox::Sandbox;

use super::Setup;
use super::origin::Origin;

/// Rooms that are kept loaded, and reasons why others can't be.
const MOST_KEPT: usize = 512;

/// Each room that a replay's run asked for, by the name that it gave: as it was then, or why it couldn't be had.
pub(crate) type RecordedRooms = imbl::OrdMap<String, Result<Arc<Origin>, String>>;

#[derive(Clone)]
struct Sources {
    /// In it, the only mods that run everywhere are those that did in the first room.
    library: Library,
    sandbox: Sandbox,
    choices: Vec<Choice>,
    /// That of the first room, if it is a file.
    folder: Option<PathBuf>,
    recorded: RecordedRooms,
}

/// Clones share what it has loaded.
#[derive(Clone)]
pub(crate) struct RoomLoader {
    sources: Arc<Sources>,
    loaded: Arc<Mutex<BTreeMap<String, Result<Setup, String>>>>,
}

impl RoomLoader {
    pub fn new(library: Library, sandbox: &Sandbox, folder: Option<PathBuf>) -> Self {
        let sources = Sources {
            library,
            sandbox: sandbox.clone(),
            choices: Vec::new(),
            folder,
            recorded: RecordedRooms::new(),
        };
        Self {
            sources: sources.into(),
            loaded: Arc::default(),
        }
    }

    pub fn library(&self) -> &Library {
        &self.sources.library
    }

    fn sources_mut(&mut self) -> &mut Sources {
        self.loaded = Arc::default();
        Arc::make_mut(&mut self.sources)
    }

    pub fn choose(&mut self, choices: &[Choice]) {
        self.sources_mut().choices.extend_from_slice(choices);
    }

    /// Has it give these rooms as they were recorded.
    pub fn keep_to(&mut self, recorded: RecordedRooms) {
        self.sources_mut().recorded = recorded;
    }

    /// The room that a mod has named, or why it can't be played, as the end of a sentence.
    pub fn load(&self, name: &str) -> Result<Setup, String> {
        let mut loaded = self.loaded.lock().unwrap_or_else(PoisonError::into_inner);
        let found =
            loaded
                .get(name)
                .cloned()
                .unwrap_or_else(|| match self.sources.recorded.get(name) {
                    Some(recorded) => recorded
                        .clone()
                        .and_then(|origin| self.sources.as_it_was(&origin)),
                    None => self.sources.as_it_is(name),
                });
        // What is kept has a loader of its own, or this one would never be freed.
        if loaded.len() < MOST_KEPT {
            loaded.entry(name.into()).or_insert_with(|| found.clone());
        }
        found.map(|setup| self.adopt(setup))
    }

    /// The ids of the rooms beside the room `id`: those of its mod, or the RON files in its folder.
    pub fn beside(&self, id: &str) -> Vec<String> {
        let Sources {
            library, folder, ..
        } = &*self.sources;
        if let Some((owner, _)) = library.owner_of(Path::new(id)) {
            return owner
                .room_names()
                .map(|name| owner.manifest.id.qualify(name))
                .collect();
        }
        let files = folder
            .iter()
            .filter_map(|folder| folder.read_dir().ok())
            .flatten()
            .flatten();
        let names = files.filter_map(|file| file.file_name().into_string().ok());
        let mut names =
            Vec::from_iter(names.filter(|name| name.to_ascii_lowercase().ends_with(".ron")));
        names.sort();
        names
    }

    /// The room and mods of a save or a replay.
    pub fn load_copy(&self, origin: &Origin) -> Result<Setup, String> {
        self.sources
            .as_it_was(origin)
            .map(|setup| self.adopt(setup))
    }

    fn adopt(&self, setup: Setup) -> Setup {
        Setup {
            rooms: self.clone(),
            ..setup
        }
    }
}

impl Sources {
    fn as_it_was(&self, origin: &Origin) -> Result<Setup, String> {
        let unheard = &mut Problems::ignored();
        let ids = origin.mods.iter().map(|stamp| &stamp.id);
        let room = origin.room(unheard).ok_or("its recorded copy is damaged")?;
        let setup = origin.setup_in(&room, ids, &self.library, &self.sandbox, unheard);
        setup.ok_or_else(|| "with the mods at hand, its recorded copy has no start".into())
    }

    fn as_it_is(&self, name: &str) -> Result<Setup, String> {
        let (path, mut problems) = (self.path_of(name)?, Problems::default());
        let setup = problems.unless_errors(|problems| {
            let room = self.library.room(&path, problems)?;
            let packages = self.library.active_in(&room, problems);
            let setup = Setup::of(&room, &packages, &self.library, &self.sandbox, problems)?;
            Some(problems.as_warnings(|problems| setup.choosing(&self.choices, problems)))
        });
        setup.ok_or_else(|| {
            let first = problems.first().message;
            // Replays and guests get this, so it has no path of this machine's.
            let first = first.replace(&*path.to_string_lossy(), name);
            format!(
                "it has an error, which `nightfalls check` shows: {}",
                brief(&first, 300)
            )
        })
    }

    /// What the library knows that room as.
    fn path_of(&self, name: &str) -> Result<PathBuf, String> {
        if !Room::is_a_file(name) {
            return match self.library.owner_of(Path::new(name)) {
                Some(_) => Ok(name.into()),
                None => Err(format!(
                    "no mod at hand has that room; {}",
                    self.library.suggest_room(name)
                )),
            };
        }
        let folder = (self.folder.as_ref()).ok_or("the first room isn't saved as a file")?;
        let file = name.strip_prefix("./").unwrap_or(name);
        if file.contains(['/', '\\']) {
            return Err("a room's file must be in the same folder as the first".into());
        }
        Some(folder.join(file))
            .filter(|path| path.is_file())
            .ok_or_else(|| "there is no such file beside the first room's".into())
    }
}
