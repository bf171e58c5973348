//! A run, stored so that it can go on another day, with whatever has become of its room and mods.

use std::path::Path;
use std::sync::Arc;

use content::{Catalogue, Layout, Problem, Problems, limits, read_file, write_file};
use library::{Library, SavedRooms};
use sandbox::Sandbox;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize, Serializer};
use sim::{Outcome, Stores, Tick};

use crate::journal::packing::{SAVE, UnpackError, pack, unpack_one};
use crate::journal::run_state::RunState;
use crate::run::Playthrough;
use crate::run::resuming::Changes;
use crate::setup::Setup;
use crate::setup::origin::Origin;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Save {
    /// The room that the run began in: a file's whole path, or `mod:room`. Only a file's name is stored, and that is all there is
    /// until the save has been [located](Save::locate).
    #[serde(serialize_with = "without_folders")]
    pub room: String,
    /// Stands for the path in [`SavedRooms`].
    #[serde(default)]
    room_token: Option<String>,
    /// The room's own name.
    pub title: String,
    origin: Arc<Origin>,
    /// That of the room that the players are in, if it is another.
    #[serde(default)]
    away: Option<Arc<Origin>>,
    progress: Arc<RunState>,
}

impl Save {
    /// `room` is the file, or the `mod:room`, that `playthrough` began in.
    pub fn of(playthrough: &mut Playthrough, room: &Path) -> Self {
        Self {
            room: Library::whole_name(room).to_string_lossy().into(),
            room_token: None,
            title: playthrough.home.layout.name.clone(),
            progress: playthrough.run_state(),
            origin: playthrough.home.origin.clone(),
            away: Some(playthrough.setup.origin.clone())
                .filter(|now| now.room_id != playthrough.home.origin.room_id),
        }
    }

    /// Notes its room's path among `rooms`, so that it can be located once it has been written.
    pub fn register(&mut self, rooms: &SavedRooms) -> Result<(), Problem> {
        if Path::new(&self.room).is_absolute() {
            self.room_token = Some(rooms.token_for(&self.room)?);
        }
        Ok(())
    }

    /// Gives it its room's whole path again, if it was registered among `rooms`.
    pub fn locate(&mut self, rooms: &SavedRooms) -> Result<(), Problem> {
        if let Some(token) = &self.room_token
            && let Some(path) = rooms.path_of(token)?
        {
            self.room = path;
        }
        Ok(())
    }

    pub fn tick(&self) -> Tick {
        self.progress.world.run_tick()
    }

    pub fn seed(&self) -> u64 {
        self.progress.world.seed
    }

    pub fn outcome(&self) -> Outcome {
        self.progress.world.outcome
    }

    pub fn bytes(&self) -> Vec<u8> {
        [SAVE.heading(), pack([self])].concat()
    }

    /// All of it, or else `path` is as it was.
    pub fn write(&self, path: &Path) -> Result<(), Problem> {
        let bytes = self.bytes();
        // One that is past a limit must not take the place of one that opens.
        if let Err(UnpackError::TooLarge) = unpack_one::<IgnoredAny>(&mut SAVE.body(&bytes, "")?) {
            let message = format!("this run can't be saved: it {}", UnpackError::too_large());
            return Err(Problem::error(message));
        }
        write_file(path, &bytes).map_err(|error| unwritable(path, &error))
    }

    /// The same, but a save that is there is first copied to `NAME.previous`, and anything else that is there stays.
    pub fn replace(&self, path: &Path) -> Result<(), Problem> {
        if Self::replaceable(path)?.is_some() {
            copy(path, &path.with_added_extension("previous"))?;
        }
        self.write(path)
    }

    /// The save that [`Save::replace`] would replace, if there is one; or why it wouldn't.
    pub fn replaceable(path: &Path) -> Result<Option<Self>, Problem> {
        content::check_writable(path).map_err(|error| unwritable(path, &error))?;
        let old = path
            .metadata()
            .is_ok_and(|file| file.len() > 0)
            .then(|| Self::open(path));
        old.transpose()
            .map_err(|problem| problem.help("the file wasn't overwritten; give another name"))
    }

    pub fn open(path: &Path) -> Result<Self, Problem> {
        Self::read(
            &read_file(path, limits::RECORD_BYTES)?,
            &path.to_string_lossy(),
        )
    }

    /// `shown` is its file's name, for messages.
    pub fn read(bytes: &[u8], shown: &str) -> Result<Self, Problem> {
        let mut rest = SAVE.body(bytes, shown)?;
        let reason = match unpack_one::<Self>(&mut rest) {
            Ok(save)
                if rest.is_empty()
                    && save
                        .away
                        .iter()
                        .chain([&save.origin])
                        .all(|origin| origin.is_valid())
                    && save.progress.is_valid() =>
            {
                return Ok(save);
            }
            Err(UnpackError::Cut) => "is damaged: it is cut short",
            Err(UnpackError::TooLarge) => &UnpackError::too_large(),
            _ => "is damaged",
        };
        Err(Problem::error(format!("the save `{shown}` {reason}"))
            .help("the file is untouched; try an earlier save"))
    }

    /// `room` as it is now, or as it was if it has gone. A mod or a kind that it lacks is only a warning.
    pub fn setup(
        &self,
        room: &Path,
        library: &Library,
        sandbox: &Sandbox,
        problems: &mut Problems,
    ) -> Option<Setup> {
        let is_own = Library::whole_name(room) == Path::new(&self.room);
        let now = if (is_own || room == Path::new(&self.room)) && !library.has_room(room) {
            problems.push(Problem::warning(format!(
                "the room `{}` is gone, so play continues in the save's copy of it",
                self.room
            )));
            self.origin.room(problems)?
        } else {
            problems.unless_errors(|problems| library.room(room, problems))?
        };
        let is_where_it_is = self
            .away
            .as_ref()
            .is_some_and(|away| away.room_id == now.id);
        if !is_own && !is_where_it_is && now.name != self.title {
            let message = format!(
                "this save is of \"{}\", not of \"{}\"",
                self.title, now.name
            );
            return problems.note(Err(
                Problem::error(message).help(format!("its room was `{}`", self.room))
            ));
        }
        let mut lacks = Problems::default();
        let setup = lacks.as_warnings(|lacks| Setup::prepare(&now, library, sandbox, lacks));
        // A slip in an edit of the room is no mod's doing, and going on would drop what it spoils.
        if now.source.text() != &*self.origin.room && lacks.iter().len() > 0 {
            let unheard = &mut Problems::ignored();
            let catalogue = Catalogue::merge(&library.active_in(&now, unheard), unheard);
            problems.unless_errors(|problems| Some(Layout::of(&now, &catalogue, problems)))?;
        }
        problems.extend(lacks);
        problems.note(setup.ok_or_else(|| {
            Problem::error("without what is missing, the room has no start, so the save can't load")
        }))
    }

    /// If going on from it has left anything out, keeps a copy beside its `file` that is never
    /// removed, and says so among the `changes`.
    pub fn preserve(&self, file: &Path, changes: &mut Changes) {
        if changes.left_out.is_empty() {
            return;
        }
        // Most of what is left out goes from save to save, and then one copy does for them all.
        let moment = changes.is_state_lost.then(|| self.tick());
        let losses = blake3::hash(format!("{:?} {moment:?}", changes.left_out).as_bytes()).to_hex();
        let keepsake = file.with_file_name(format!("kept-{:x}-{}.save", self.seed(), &losses[..8]));
        let kept = if keepsake.exists() {
            Ok(())
        } else {
            copy(file, &keepsake)
        };
        changes.others.push(match kept {
            Ok(()) => format!(
                "a copy of the original save is kept as `{}`",
                keepsake.display()
            ),
            Err(problem) => problem.message,
        });
    }

    /// `home` is from [`Save::setup`]. Mods have what the saved run had stored, and nothing more is kept of it.
    pub fn resume(&self, home: &Setup) -> (Playthrough, Changes) {
        self.resume_stored(home, None)
    }

    /// The same, with mods' lasting `storage` as it is now, if there is any.
    pub fn resume_stored(&self, home: &Setup, storage: Option<Stores>) -> (Playthrough, Changes) {
        let (mut was, mut progress, mut detour) = (&self.origin, self.progress.clone(), None);
        let mut setup = home.clone();
        if let Some(away) = &self.away {
            let id = &away.room_id;
            match home
                .room_named(id)
                .map_err(|reason| (reason, home.rooms.load_copy(away)))
            {
                Ok(now) => (was, setup) = (away, now),
                Err((reason, Ok(copy))) => {
                    (was, setup) = (away, copy);
                    detour = Some(format!(
                        "play continues in the save's copy of `{id}`, since {reason}"
                    ));
                }
                Err((reason, Err(_))) => {
                    progress = progress.after_journey(home, 0, false).into();
                    detour = Some(format!(
                        "play continues in the first room, and not in `{id}`, since {reason}"
                    ));
                }
            }
        }
        let is_unchanged = detour.is_none() && setup.origin.plays_as(was);
        let (playthrough, load_failures) =
            Playthrough::resume((home, &setup), &progress, is_unchanged, storage);
        let mut changes = Changes::of(&playthrough, (was, &progress), &load_failures);
        changes.left_out.extend(detour);
        (playthrough, changes)
    }
}

fn without_folders<S: Serializer>(room: &str, serializer: S) -> Result<S::Ok, S::Error> {
    let path = Path::new(room);
    match path.file_name().filter(|_| path.is_absolute()) {
        Some(name) => serializer.serialize_str(&name.to_string_lossy()),
        None => serializer.serialize_str(room),
    }
}

/// Byte for byte, which keeps any field that only a later release knows.
fn copy(from: &Path, to: &Path) -> Result<(), Problem> {
    write_file(to, &read_file(from, limits::RECORD_BYTES)?).map_err(|error| unwritable(to, &error))
}

fn unwritable(path: &Path, error: &std::io::Error) -> Problem {
    Problem::error(format!("can't save in `{}`: {error}", path.display()))
}
