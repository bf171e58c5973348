//! The acts that concern a hub: trying one of its rooms, and seeing, entering and watching records.

use std::path::Path;
use std::sync::Arc;

use content::{Problem, Problems, Task, text};
use library::{InstalledFrom, Library};

use super::Worker;
use crate::page::{Action, HubRoom, Response, Tab};
use crate::records::{RoomRecords, Win};

impl Worker {
    pub(super) fn try_out(&mut self, room: HubRoom, problems: &mut Problems) -> Option<Response> {
        _ = self.outbox.send(Response::Busy(text!("Loading").into()));
        let borrowed = self.with_installer(problems, |installer, problems| {
            installer
                .extra_indexes
                .extend(Some(room.index.clone()).filter(|index| !index.is_empty()));
            installer.borrow(&[format!("{}@={}", room.id, room.version)], problems)
        })?;
        let name = room.name();
        // An index could list a file of the player's as one of its rooms.
        let named = borrowed
            .owner_of(Path::new(&name))
            .filter(|_| !Library::names_a_file(Path::new(&name)));
        problems.note(named.ok_or_else(|| Problem::error("that mod has no such room")))?;
        let setup = self
            .host
            .prepare_borrowed(Path::new(&name), borrowed, problems)?;
        (self.tab, self.room, self.tried) = (None, name.into(), Some(room));
        Some(Response::Try(setup))
    }

    pub(super) fn add_index(&mut self, address: &str, problems: &mut Problems) -> Option<Response> {
        self.open(Tab::Browse);
        self.with_installer(problems, |installer, problems| {
            installer.add_index(address, problems)
        })?;
        self.word = Some((text!("Done.").into(), false));
        None
    }

    /// The room in play, if its mod is from an index on the web. A built-in room's records are on the player's first such index.
    pub(super) fn room_on_a_hub(&self) -> Option<HubRoom> {
        if let Some(tried) = &self.tried {
            return Some(tried.clone()).filter(|tried| tried.index.contains("://"));
        }
        let library = self.host.library(&mut Problems::ignored());
        let (package, room) = library.owner_of(&self.room)?;
        let (id, version) = (
            package.manifest.id.clone(),
            package.manifest.version.clone(),
        );
        let sources = InstalledFrom::read(&self.home)?;
        let index = if library.is_built_in(package) {
            sources.first_url()?
        } else {
            sources.url_of(&id)?
        };
        Some(HubRoom {
            index: index.into(),
            id,
            version,
            room: room.into(),
            title: package.room_title(room),
        })
    }

    /// Keeps it, and says whether it could be a record.
    pub(super) fn note_win(&mut self, replay: Arc<[u8]>) -> bool {
        let journal = playthrough::read_win(&replay, "the run").ok();
        self.win = journal.map(|journal| Win {
            room: journal.origin().room_id.clone(),
            seconds: journal.ends().seconds(),
            replay,
        });
        self.win.is_some() && self.room_on_a_hub().is_some()
    }

    pub(super) fn show_records(
        &mut self,
        room: Option<HubRoom>,
        problems: &mut Problems,
    ) -> Option<Response> {
        self.open(Tab::Records);
        _ = self
            .outbox
            .send(Response::Busy(text!("Reading the records").into()));
        self.records = room.and_then(|room| problems.note(RoomRecords::fetch(room)));
        None
    }

    pub(super) fn submit(&mut self, problems: &mut Problems) -> Option<Response> {
        let (records, win) = self.records.as_mut().zip(self.win.as_ref())?;
        _ = self.outbox.send(Response::Busy(
            text!("The hub is replaying your win").into(),
        ));
        let (verdict, key) = problems.note(records.submit(win, &self.search, &self.home))?;
        (self.word, self.selected, self.win) = (Some((verdict, false)), key, None);
        None
    }

    pub(super) fn watch(&mut self, replay: String) -> Option<Response> {
        let (room, host, acts) = (
            self.records.as_ref()?.room.clone(),
            self.host.clone(),
            self.acts.clone(),
        );
        Task::spawn("showing a record", move || {
            if let Err(problem) = host.watch(&room, &replay) {
                _ = acts.send(Action::Report(problem.message));
            }
        });
        self.word = Some((
            text!("It opens in a window of its own, in a moment.").into(),
            false,
        ));
        None
    }
}
