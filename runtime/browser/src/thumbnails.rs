//! Rooms' pictures. Each is drawn once, in turn, on a thread of its own, and kept on disk for a time.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::time::Duration;

use content::{Task, catch_panic, limits};

use crate::host::Host;
use crate::page::{Action, Picture};

const DRAWING: &str = "drawing a room's picture";
/// Each edit of a room leaves one behind.
const KEPT_FOR: Duration = Duration::from_hours(30 * 24);

fn sweep(folder: &Path) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let drawn = entry.metadata().and_then(|facts| facts.modified());
        if drawn.is_ok_and(|drawn| drawn.elapsed().is_ok_and(|age| age > KEPT_FOR)) {
            _ = std::fs::remove_file(entry.path());
        }
    }
}

pub(crate) struct Thumbnails {
    folder: PathBuf,
    /// A room, and the file to draw it in.
    wanted: Sender<(PathBuf, PathBuf)>,
    /// By fingerprint; `None` for one that has been asked for, and isn't there yet.
    known: RefCell<BTreeMap<String, Option<Picture>>>,
}

impl Thumbnails {
    pub fn begin(folder: PathBuf, host: Arc<dyn Host>, acts: Sender<Action>) -> Self {
        let (wanted, inbox) = channel::<(PathBuf, PathBuf)>();
        Task::spawn(DRAWING, move || {
            for (room, file) in inbox {
                if std::fs::create_dir_all(file.with_file_name("")).is_err() {
                    continue;
                }
                let act = match catch_panic(DRAWING, || host.photograph(&room, &file)) {
                    Ok(()) => Action::Redraw,
                    Err(bug) => Action::Report(bug.message),
                };
                if acts.send(act).is_err() {
                    break;
                }
            }
        });
        Self {
            folder,
            wanted,
            known: RefCell::default(),
        }
    }

    pub fn of(&self, room: &Path, fingerprint: &str) -> Option<Picture> {
        let (file, mut known) = (
            self.folder.join(format!("{fingerprint}.png")),
            self.known.borrow_mut(),
        );
        if known.is_empty() {
            sweep(&self.folder);
        }
        let picture = known.get(fingerprint).cloned().flatten();
        let picture = picture.or_else(|| {
            content::read_file(&file, limits::PICTURE_BYTES)
                .ok()
                .map(Picture::from)
        });
        if known.insert(fingerprint.into(), picture.clone()).is_none() && picture.is_none() {
            _ = self.wanted.send((room.into(), file));
        }
        picture
    }
}
