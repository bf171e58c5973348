//! Writes a run's replay as it is played, its bug reports, its saves and mods' storage, on a thread, so that a
//! slow disk never holds up a picture.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};

use content::{ModId, Problem, Task, catch_panic};
use library::Home;
use sim::{Fault, StorageChanges, Tick};

use super::numbered::{Numbered, slug};
use super::save::Save;
use super::saves::{SaveKind, Saves};
use super::{KEPT, StorageFile, file_bug_report};
use crate::journal::Journal;
use crate::run::Playthrough;

const WRITING: &str = "writing a save or a replay";

#[derive(Debug)]
pub enum Written {
    Save(SaveKind, PathBuf),
    /// A bug report of this mod's fault.
    Report(ModId, PathBuf),
    Failed(Problem),
}

enum Job {
    /// The journal has new pages. With it is the name of its room.
    Continue(Journal, String),
    Close(Journal, String),
    Report(ModId, Journal),
    Save(Saves, Save, SaveKind),
    Store(StorageFile, StorageChanges),
    /// Answered when its turn comes.
    Wait(Sender<()>),
}

/// Dropping it finishes the replay, and waits until all is written.
pub struct RecordWriter {
    jobs: Option<Sender<Job>>,
    written: Receiver<Written>,
    task: Task<()>,
    /// The journal as it was last seen, and its room's name.
    followed: Option<(Journal, String)>,
    /// The faults that have reports: in that journal's run, or in one that it was rewound from.
    reported: Vec<Fault>,
}

impl RecordWriter {
    pub fn begin(home: Home) -> Self {
        let ((jobs, inbox), (outbox, written)) = (channel(), channel());
        let task = Task::spawn(WRITING, move || {
            let mut desk = Worker {
                home,
                replay: None,
                failed: None,
                is_storage_failing: false,
            };
            for job in inbox {
                let done = catch_panic(WRITING, || desk.work(job));
                if let Some(news) = done.unwrap_or_else(|bug| Some(Written::Failed(bug))) {
                    _ = outbox.send(news);
                }
            }
        });
        Self {
            jobs: Some(jobs),
            written,
            task,
            followed: None,
            reported: Vec::new(),
        }
    }

    fn send(&self, job: Job) {
        if let Some(jobs) = &self.jobs {
            _ = jobs.send(job);
        }
    }

    /// Call it as play goes on. A restart, a reload or a rewind ends one replay and begins another.
    pub fn follow(&mut self, playthrough: &Playthrough) {
        let (journal, world) = (&playthrough.journal, playthrough.world());
        if self
            .followed
            .as_ref()
            .is_none_or(|(seen, _)| !journal.follows(seen))
        {
            self.close();
            // Those from before the moment that play was rewound to have their reports.
            self.reported.retain(|fault| {
                fault.tick > Tick(0)
                    && fault.tick < world.run_tick()
                    && world.mods.faults.contains(fault)
            });
        }
        for fault in &world.mods.faults {
            if !self.reported.contains(fault) {
                self.reported.push(fault.clone());
                self.send(Job::Report(fault.culprit.clone(), playthrough.journal()));
            }
        }
        let seen = self
            .followed
            .as_ref()
            .map(|(seen, _)| (seen.page_count(), seen.ends()));
        if journal.page_count() > seen.map_or(0, |(pages, _)| pages) {
            self.send(Job::Continue(
                journal.clone(),
                playthrough.home.layout.name.clone(),
            ));
        }
        if seen.is_none_or(|(_, ends)| ends != journal.ends()) {
            self.followed = Some((playthrough.journal(), playthrough.home.layout.name.clone()));
        }
    }

    /// Finishes the replay that it is writing, if any.
    pub fn close(&mut self) {
        if let Some((journal, room)) = self
            .followed
            .take()
            .filter(|(journal, _)| journal.ends() > journal.begins())
        {
            self.send(Job::Close(journal, room));
        }
    }

    pub fn save(&self, saves: &Saves, save: Save, sort: SaveKind) {
        self.send(Job::Save(saves.clone(), save, sort));
    }

    pub(super) fn store(&self, file: &StorageFile, changes: StorageChanges) {
        self.send(Job::Store(file.clone(), changes));
    }

    /// Waits until all that it has been given is written.
    pub(super) fn catch_up(&self) {
        let (waiter, answer) = channel();
        self.send(Job::Wait(waiter));
        _ = answer.recv();
    }

    /// The oldest that hasn't been heard, if there is any.
    pub fn news(&mut self) -> Option<Written> {
        (self.written.try_recv().ok()).or_else(|| self.task.failure().map(Written::Failed))
    }

    /// Waits until all is written. It writes nothing afterwards, but its news can still be heard.
    pub fn finish(&mut self) {
        self.close();
        self.jobs = None;
        self.task.wait();
    }
}

impl Drop for RecordWriter {
    fn drop(&mut self) {
        self.finish();
    }
}

struct Worker {
    home: Home,
    /// The file that is being written, and how many pages it has.
    replay: Option<(File, usize)>,
    /// One whose file couldn't be written. It isn't begun again, or a full disk would cost every older replay.
    failed: Option<Journal>,
    /// So that it is said once, and not for each change.
    is_storage_failing: bool,
}

impl Worker {
    fn work(&mut self, job: Job) -> Option<Written> {
        let written = match job {
            Job::Wait(waiter) => return waiter.send(()).ok().and(None),
            Job::Store(file, changes) => {
                let failure = file.update(&changes).err();
                let was_failing =
                    std::mem::replace(&mut self.is_storage_failing, failure.is_some());
                Err(failure.filter(|_| !was_failing)?)
            }
            Job::Report(id, journal) => {
                file_bug_report(&self.home, &id, &journal).map(|path| Written::Report(id, path))
            }
            Job::Save(saves, save, sort) => {
                saves.add(&save, sort).map(|path| Written::Save(sort, path))
            }
            Job::Continue(ref journal, ref room) | Job::Close(ref journal, ref room) => {
                if self
                    .failed
                    .as_ref()
                    .is_some_and(|failed| journal.follows(failed))
                {
                    return None;
                }
                let error = self
                    .extend(journal, room, matches!(job, Job::Close(..)))
                    .err()?;
                let is_news = self.failed.replace(journal.clone()).is_none();
                Err(is_news
                    .then(|| Problem::warning(format!("can't keep this run's replay: {error}")))?)
            }
        };
        Some(written.unwrap_or_else(Written::Failed))
    }

    fn extend(&mut self, journal: &Journal, room: &str, is_over: bool) -> io::Result<()> {
        let (mut file, pages) = match self.replay.take() {
            Some(open) => open,
            None => {
                let (_, mut file) =
                    Numbered(self.home.data.join("replays")).create(&slug(room), KEPT)?;
                file.write_all(&journal.head())?;
                (file, 0)
            }
        };
        file.write_all(&journal.pages_from(pages))?;
        if is_over {
            return file.write_all(&journal.tail());
        }
        self.replay = Some((file, journal.page_count()));
        Ok(())
    }
}
