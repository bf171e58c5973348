//! A run, stored so that it can go on another day, with whatever has become of its room and mods.

use std::path::Path;
use std::sync::Arc;

use content::{Problem, Problems, limits, read_file, write_file};
use library::Library;
use sandbox::Sandbox;
use serde::{Deserialize, Serialize};
use sim::{Outcome, Tick};

use crate::origin::Origin;
use crate::packing::{Flaw, SAVE, pack, unpack_one};
use crate::playthrough::Playthrough;
use crate::resuming::{Changes, Progress};
use crate::setup::Setup;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Save {
    /// A file's whole path, or `mod:room`.
    pub room: String,
    /// The room's own name.
    pub title: String,
    origin: Arc<Origin>,
    progress: Arc<Progress>,
}

impl Save {
    /// `room` is the file, or the `mod:room`, that `playthrough` is of.
    pub fn of(playthrough: &mut Playthrough, room: &Path) -> Self {
        Self {
            room: Library::whole_name(room).to_string_lossy().into(),
            title: playthrough.world().room.clone(),
            progress: playthrough.progress(),
            origin: playthrough.setup.origin.clone(),
        }
    }

    pub fn tick(&self) -> Tick {
        self.progress.world.tick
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
        write_file(path, &self.bytes())
            .map_err(|error| Problem::error(format!("can't save in `{}`: {error}", path.display())))
    }

    /// The same, but a save that is there is first copied to `NAME.previous`, and anything else that is there stays.
    pub fn replace(&self, path: &Path) -> Result<(), Problem> {
        if path.metadata().is_ok_and(|file| file.len() > 0) {
            let old = Self::open(path)
                .map_err(|problem| problem.help("it is left as it is; give another name"))?;
            old.write(&path.with_added_extension("previous"))?;
        }
        self.write(path)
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
                if rest.is_empty() && save.origin.is_sound() && save.progress.world.is_sound() =>
            {
                return Ok(save);
            }
            Err(Flaw::Cut) => "is damaged: it is cut short",
            _ => "is damaged",
        };
        Err(Problem::error(format!("the save `{shown}` {reason}"))
            .help("it is left as it is; try the one before it"))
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
        let now = if is_own && !library.has_room(room) {
            problems.push(Problem::warning(format!(
                "the room `{}` is gone, so this goes on in the save's copy of it",
                self.room
            )));
            self.origin.room(problems)?
        } else {
            problems.unless_errors(|problems| library.room(room, problems))?
        };
        if !is_own && now.name != self.title {
            let message = format!(
                "this save is of \"{}\", not of \"{}\"",
                self.title, now.name
            );
            return problems.note(Err(
                Problem::error(message).help(format!("its room was `{}`", self.room))
            ));
        }
        let setup =
            problems.as_warnings(|problems| Setup::prepare(&now, library, sandbox, problems));
        problems.note(setup.ok_or_else(|| {
            Problem::error("without that, the room has no start, so this save can't go on")
        }))
    }

    pub fn resume(&self, setup: &Setup) -> (Playthrough, Changes) {
        let (playthrough, misfits) =
            Playthrough::resume(setup, &self.progress, setup.origin == self.origin);
        let changes = Changes::of(&playthrough, &self.origin, &misfits);
        (playthrough, changes)
    }
}
