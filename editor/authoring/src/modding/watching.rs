//! Hearing of edits to mods while they are in use. A thread looks at their files, builds their code
//! when that has changed, and loads them again, so that none of it holds up a picture.
//!
//! It looks rather than being told, because that works alike on every platform, on shared drives,
//! and with editors that save by renaming.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, SystemTime};

use content::{CODE_FILE, Problems};
use library::Library;

use super::build::{self, Builder};

const BETWEEN_LOOKS: Duration = Duration::from_millis(200);

pub enum News<T> {
    /// The code in this folder is being built.
    Building(PathBuf),
    /// With any warnings.
    Loaded(T, Problems),
    /// Why not.
    Broken(Problems),
}

/// It stops when it is dropped.
pub struct Watcher<T> {
    news: Receiver<News<T>>,
    _alive: Sender<()>,
}

/// Each file, when it was changed, and its length.
type Marks = Vec<(PathBuf, Option<(SystemTime, u64)>)>;

fn marks(files: impl IntoIterator<Item = PathBuf>) -> Marks {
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
#[derive(Clone, PartialEq)]
struct Look {
    /// Of what the game reads.
    data: Marks,
    sources: Marks,
}

impl Look {
    fn at(path: &Path) -> Self {
        let listed = library::listing(path, &mut Problems::default()).into_iter();
        let files = listed.map(|(name, _)| path.join(name));
        Self {
            data: marks(files.chain(path.is_file().then(|| path.into()))),
            sources: marks(build::sources_of(path)),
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
        let mut loaded: Vec<_> = paths.iter().map(|path| Look::at(path)).collect();
        std::thread::spawn(move || {
            let (mut last, mut unbuilt) = (loaded.clone(), vec![Problems::default(); paths.len()]);
            let mut was_read = vec![true; paths.len()];
            while life.recv_timeout(BETWEEN_LOOKS) == Err(RecvTimeoutError::Timeout) {
                let mut now: Vec<_> = paths.iter().map(|path| Look::at(path)).collect();
                // Not while a save is still under way.
                if std::mem::replace(&mut last, now.clone()) != now || now == loaded {
                    continue;
                }
                let mut problems = Problems::default();
                for (index, path) in paths.iter().enumerate() {
                    let code = |look: &Look| {
                        look.data
                            .iter()
                            .find(|(file, _)| file.ends_with(CODE_FILE))
                            .cloned()
                    };
                    if now[index].sources != loaded[index].sources {
                        _ = tell.send(News::Building(path.clone()));
                        unbuilt[index] = builder.build_quietly(path).err().unwrap_or_default();
                        now[index].data = Look::at(path).data;
                    } else if code(&now[index]) != code(&loaded[index]) {
                        unbuilt[index] = Problems::default();
                    }
                    problems.extend(unbuilt[index].clone());
                    // Loading can pass over a mod with errors, which here would take it away.
                    was_read[index] &= now[index].data == loaded[index].data;
                    if path.is_dir() && !was_read[index] {
                        let read = |problems: &mut _| Library::default().add_path(path, problems);
                        was_read[index] = problems.unless_errors(read).is_some();
                    }
                }
                loaded = now;
                let is_sound = problems.count(content::Severity::Error) == 0;
                _ = tell.send(
                    match is_sound.then(|| problems.unless_errors(&load)).flatten() {
                        Some(value) => News::Loaded(value, problems),
                        None => News::Broken(problems),
                    },
                );
            }
        });
        Self {
            news,
            _alive: alive,
        }
    }

    /// The oldest that hasn't been heard, if there is any.
    pub fn news(&self) -> Option<News<T>> {
        self.news.try_recv().ok()
    }
}
