//! Hearing of edits to mods while they are in use. A thread looks at their files, builds their code
//! when that has changed, and loads them again, so that none of it holds up a picture.
//!
//! It looks rather than being told, because that works alike on every platform, on shared drives,
//! and with editors that save by renaming.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, SystemTime};

use content::{CODE_FILE, Problems, Severity, Task, catch_panic};
use library::Library;

use super::build::{self, Builder};

const BETWEEN_LOOKS: Duration = Duration::from_millis(200);
/// After a look that finds a change. Files that are still the same then are taken to be whole.
const SETTLING: Duration = Duration::from_millis(50);

const RELOADING: &str = "reloading the mods";

pub enum WatchEvent<T> {
    /// The code in this folder is being built.
    Building(PathBuf),
    /// With any warnings.
    Loaded(T, Problems),
    /// The edit can't be used, for these reasons.
    Broken(Problems),
}

/// It stops when it is dropped.
pub struct Watcher<T> {
    news: Receiver<WatchEvent<T>>,
    task: Task<()>,
    _alive: Sender<()>,
}

/// A file, when it was changed, and its length.
type FileStamp = (PathBuf, Option<(SystemTime, u64)>);
type FileStamps = Vec<FileStamp>;

fn marks(files: impl IntoIterator<Item = PathBuf>) -> FileStamps {
    let marked = |file: PathBuf| {
        let facts = file.metadata().ok();
        (
            file,
            facts.and_then(|facts| Some((facts.modified().ok()?, facts.len()))),
        )
    };
    files.into_iter().map(marked).collect()
}

/// How one watched file or folder looks.
#[derive(Clone, Default, PartialEq)]
struct Snapshot {
    /// The files that the game reads.
    data: FileStamps,
    sources: FileStamps,
    /// The other files that the mod's last build read.
    included: FileStamps,
}

impl Snapshot {
    /// The list of included files is in the code, so it is read again only if that differs from `before`.
    fn at(path: &Path, before: &Self) -> Self {
        let listed = library::listing(path, &mut Problems::ignored()).into_iter();
        let listed = listed.filter(|(name, _)| !content::ModFiles::is_art(name));
        let files = (listed.map(|(name, _)| path.join(name))).chain(library::art_files(path));
        let mut look = Self {
            data: marks(files.chain(path.is_file().then(|| path.into()))),
            sources: marks(build::sources_of(path)),
            included: FileStamps::new(),
        };
        look.included = match look.code() == before.code() {
            true => marks(before.included.iter().map(|(file, _)| file.clone())),
            false => marks(build::included_by(path)),
        };
        look
    }

    fn code(&self) -> Option<&FileStamp> {
        self.data.iter().find(|(file, _)| file.ends_with(CODE_FILE))
    }
}

/// One watched path, and what is known of it.
struct Watched {
    path: PathBuf,
    /// As it was at the last look, and as it was when it was last loaded.
    seen: Snapshot,
    loaded: Snapshot,
    /// Why its code isn't built from its sources.
    unbuilt: Problems,
    /// Whether its files, as they were last loaded, have no errors.
    was_read: bool,
}

impl Watched {
    fn new(path: PathBuf) -> Self {
        let look = Snapshot::at(&path, &Snapshot::default());
        Self {
            path,
            seen: look.clone(),
            loaded: look,
            unbuilt: Problems::default(),
            was_read: true,
        }
    }

    /// Says whether it is as it was at the last look.
    fn look(&mut self) -> bool {
        let now = Snapshot::at(&self.path, &self.seen);
        std::mem::replace(&mut self.seen, now) == self.seen
    }

    /// Builds its code if need be, and notes why it can't be loaded, if it can't.
    fn take_up(&mut self, builder: &Builder, building: impl Fn(&Path), problems: &mut Problems) {
        let before = std::mem::replace(&mut self.loaded, self.seen.clone());
        let now = &mut self.loaded;
        if (&now.sources, &now.included) != (&before.sources, &before.included) {
            building(&self.path);
            self.unbuilt = builder
                .rebuild_quietly_if_stale(&self.path)
                .err()
                .unwrap_or_default();
            let built = Snapshot::at(&self.path, now);
            now.data = built.data;
            // An edit made during the build must still show as a change.
            let same_files = |(one, other): (&FileStamp, &FileStamp)| one.0 == other.0;
            if now.included.len() != built.included.len()
                || !now.included.iter().zip(&built.included).all(same_files)
            {
                now.included = built.included;
            }
        } else if now.code() != before.code() {
            self.unbuilt = Problems::default();
        }
        problems.extend(self.unbuilt.clone());
        // Loading can pass over a mod with errors, which here would take it away.
        self.was_read &= now.data == before.data;
        if self.path.is_dir() && !self.was_read {
            let read = |problems: &mut _| Library::default().add_path(&self.path, problems);
            self.was_read = problems.unless_errors(read).is_some();
        }
    }
}

impl<T: Send + 'static> Watcher<T> {
    /// Each of `paths` is a mod's folder or any file, and need not be there yet. Begin before the
    /// first load, so that no edit falls between the two.
    pub fn begin(
        paths: Vec<PathBuf>,
        builder: Builder,
        load: impl Fn(&mut Problems) -> Option<T> + Send + 'static,
    ) -> Self {
        let ((tell, news), (alive, life)) = (channel(), channel());
        let mut all: Vec<_> = paths.into_iter().map(Watched::new).collect();
        let task = Task::spawn("watching the mods' files", move || {
            let mut pause = BETWEEN_LOOKS;
            while life.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                let mut is_settled = true;
                for watched in &mut all {
                    is_settled &= watched.look();
                }
                pause = if is_settled { BETWEEN_LOOKS } else { SETTLING };
                // Not while a save is still under way.
                if !is_settled || all.iter().all(|watched| watched.seen == watched.loaded) {
                    continue;
                }
                let reloaded = catch_panic(RELOADING, || reload(&mut all, &builder, &load, &tell));
                _ = tell.send(reloaded.unwrap_or_else(|bug| WatchEvent::Broken(bug.into())));
            }
        });
        Self {
            news,
            task,
            _alive: alive,
        }
    }

    /// The oldest that hasn't been heard, if there is any.
    pub fn news(&mut self) -> Option<WatchEvent<T>> {
        let news = self.news.try_recv().ok();
        news.or_else(|| Some(WatchEvent::Broken(self.task.failure()?.into())))
    }
}

fn reload<T>(
    all: &mut [Watched],
    builder: &Builder,
    load: impl Fn(&mut Problems) -> Option<T>,
    tell: &Sender<WatchEvent<T>>,
) -> WatchEvent<T> {
    let mut problems = Problems::default();
    for watched in all {
        let building = |path: &Path| _ = tell.send(WatchEvent::Building(path.into()));
        watched.take_up(builder, building, &mut problems);
    }
    if problems.count(Severity::Error) == 0
        && let Some(value) = problems.unless_errors(load)
    {
        return WatchEvent::Loaded(value, problems);
    }
    WatchEvent::Broken(problems)
}
