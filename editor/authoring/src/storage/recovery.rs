//! A copy of unsaved work, kept up to date so that a crash or a kill costs only a moment of it.
//!
//! An editor has a `NAME.ron` for each file that it is editing, and holds a lock on `NAME.lock` for as long as it runs. A copy
//! whose lock is free was left by an editor that is gone.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::SystemTime;

use content::{Problem, Task, catch_panic, write_file};
use library::Home;
use serde::{Deserialize, Serialize};

const FORMAT: u32 = 1;
const KEEPING: &str = "keeping a copy of unsaved work";

#[derive(Serialize, Deserialize)]
struct RecoveryFile {
    format: u32,
    /// The file that it is to be saved in, if it has one.
    path: Option<PathBuf>,
    text: String,
}

fn folder(home: &Home) -> PathBuf {
    home.data.join("recovery")
}

fn lock(copy: &Path) -> io::Result<File> {
    let file = File::create(copy.with_extension("lock"))?;
    file.try_lock()?;
    Ok(file)
}

/// What to keep, or `None` once there is nothing unsaved.
type Work = Option<(Box<dyn FnOnce() -> String + Send>, Option<PathBuf>)>;

/// Writes on its own thread. Dropping it waits for the last write.
pub struct RecoveryWriter {
    work: Option<Sender<Work>>,
    task: Task<()>,
    failures: Receiver<Problem>,
}

impl RecoveryWriter {
    pub fn new(home: &Home) -> Self {
        static WRITERS: AtomicU64 = AtomicU64::new(0);
        let (since, number) = (
            SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default(),
            WRITERS.fetch_add(1, Ordering::Relaxed),
        );
        let copy = folder(home).join(format!(
            "{}-{}-{number}.ron",
            since.as_nanos(),
            std::process::id()
        ));
        let ((work, inbox), (outbox, failures)) = (channel::<Work>(), channel());
        let task = Task::spawn(KEEPING, move || {
            let mut held = None;
            while let Ok(work) = inbox.recv() {
                let newest = inbox.try_iter().last().unwrap_or(work);
                let failure = match catch_panic(KEEPING, || keep(&copy, newest, &mut held)) {
                    Ok(Ok(())) => continue,
                    Ok(Err(error)) => Problem::warning(format!(
                        "can't keep unsaved work in `{}`: {error}",
                        copy.display()
                    )),
                    Err(bug) => bug,
                };
                _ = outbox.send(failure);
            }
        });
        Self {
            work: Some(work),
            task,
            failures,
        }
    }

    /// `text` is called on the writer's thread.
    pub fn keep(&self, text: impl FnOnce() -> String + Send + 'static, path: Option<&Path>) {
        self.send(Some((Box::new(text), path.map(Path::to_path_buf))));
    }

    pub fn clear(&self) {
        self.send(None);
    }

    fn send(&self, work: Work) {
        if let Some(sender) = &self.work {
            _ = sender.send(work);
        }
    }

    pub fn failure(&mut self) -> Option<Problem> {
        let latest = self.failures.try_iter().last();
        latest
            .or_else(|| self.task.failure())
            .map(|problem| problem.help("save often"))
    }
}

impl Drop for RecoveryWriter {
    fn drop(&mut self) {
        self.work = None;
        self.task.wait();
    }
}

fn keep(copy: &Path, work: Work, held: &mut Option<File>) -> io::Result<()> {
    let Some((text, path)) = work else {
        return held.take().map_or(Ok(()), |lock| remove(copy, lock));
    };
    if held.is_none() {
        std::fs::create_dir_all(copy.parent().unwrap_or(copy))?;
        *held = Some(lock(copy)?);
    }
    let kept = RecoveryFile {
        format: FORMAT,
        // RON can hold only a path that is text.
        path: path.filter(|path| path.to_str().is_some()),
        text: text(),
    };
    write_file(
        copy,
        ron::to_string(&kept).map_err(io::Error::other)?.as_bytes(),
    )
}

fn remove(copy: &Path, lock: File) -> io::Result<()> {
    std::fs::remove_file(copy)?;
    drop(lock);
    std::fs::remove_file(copy.with_extension("lock"))
}

/// Unsaved work from an editor that is gone. While this is held, no other editor offers it.
pub struct UnsavedWork {
    pub path: Option<PathBuf>,
    pub text: String,
    /// When it was last kept, in UTC.
    pub when: String,
    copy: PathBuf,
    lock: File,
}

impl UnsavedWork {
    /// Oldest first. A copy that can't be read is left where it is.
    pub fn find_all(home: &Home) -> Vec<Self> {
        let entries = std::fs::read_dir(folder(home))
            .into_iter()
            .flatten()
            .flatten();
        let mut copies: Vec<_> = entries.map(|entry| entry.path()).collect();
        copies.retain(|copy| copy.extension().is_some_and(|extension| extension == "ron"));
        copies.sort();
        copies.into_iter().filter_map(Self::claim).collect()
    }

    fn claim(copy: PathBuf) -> Option<Self> {
        let lock = lock(&copy).ok()?;
        let kept: RecoveryFile = ron::from_str(&std::fs::read_to_string(&copy).ok()?).ok()?;
        let time = humantime::format_rfc3339_seconds(copy.metadata().ok()?.modified().ok()?);
        (kept.format == FORMAT).then(|| Self {
            path: kept.path,
            text: kept.text,
            when: time.to_string().replace('T', " ").replace('Z', " UTC"),
            copy,
            lock,
        })
    }

    /// It goes to the backups of the file that it was to be saved in, or of `untitled.ron`, so
    /// that even a slip here loses nothing.
    pub fn retire(self, home: &Home) -> io::Result<()> {
        let room = self.path.as_deref().unwrap_or(Path::new("untitled.ron"));
        super::Backups::of(room, home).add(self.text.as_bytes())?;
        remove(&self.copy, self.lock)
    }
}
