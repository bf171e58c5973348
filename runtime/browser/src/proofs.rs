//! Whether rooms' proofs hold. Each is played once, in turn, on a thread of its own.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};

use content::{Package, Task, catch_panic};
use library::Library;

use crate::browser::Host;
use crate::page::Action;

const CHECKING: &str = "checking a proof";

#[derive(Clone, Debug)]
pub(crate) enum Proof {
    Checking,
    /// In so many seconds.
    Wins(f64),
    Fails(String),
}

type Known = Arc<Mutex<BTreeMap<String, Proof>>>;

pub(crate) struct Proofs {
    /// A `mod:room`, its fingerprint, and the mods to play it with.
    wanted: Sender<(PathBuf, String, Library)>,
    known: Known,
}

impl Proofs {
    pub fn begin(host: Arc<dyn Host>, acts: Sender<Action>) -> Self {
        let ((wanted, inbox), known) = (channel::<(PathBuf, String, Library)>(), Known::default());
        let verdicts = known.clone();
        Task::spawn(CHECKING, move || {
            for (name, fingerprint, library) in inbox {
                let Some((package, room)) = library.owner_of(&name) else {
                    continue;
                };
                let checked = catch_panic(CHECKING, || host.check_proof(package, room, &library));
                let checked = checked.unwrap_or_else(|bug| Err(bug.message));
                verdicts
                    .lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .insert(fingerprint, checked.map_or_else(Proof::Fails, Proof::Wins));
                _ = acts.send(Action::Redraw);
            }
        });
        Self { wanted, known }
    }

    /// `None` for a room that comes with none.
    pub fn of(&self, name: &Path, fingerprint: &str, library: &Library) -> Option<Proof> {
        let (package, room) = library.owner_of(name)?;
        package.files.files.get(&Package::proof_path(room))?;
        let mut known = self.known.lock().unwrap_or_else(PoisonError::into_inner);
        let proof = known.entry(fingerprint.into()).or_insert_with(|| {
            _ = self
                .wanted
                .send((name.into(), fingerprint.into(), library.clone()));
            Proof::Checking
        });
        Some(proof.clone())
    }
}
