//! Whether rooms' proofs hold. Each is played once, in turn, on a thread of its own.

use std::collections::{BTreeMap, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};

use content::{Package, Task, catch_panic};
use library::Library;
use playthrough::ProofError;

use crate::host::Host;
use crate::page::Action;

const CHECKING: &str = "checking a proof";

#[derive(Clone, Debug)]
pub(crate) enum Proof {
    Checking,
    /// In so many seconds.
    Wins(f64),
    /// Its inputs no longer win, and the bot has found no win yet.
    UnderEarlierRules,
    /// The same, but the bot has won in so many seconds.
    WonByBot(f64),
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
        let tell = move |fingerprint: &str, proof: Proof| {
            (verdicts.lock().unwrap_or_else(PoisonError::into_inner))
                .insert(fingerprint.into(), proof);
            _ = acts.send(Action::Redraw);
        };
        Task::spawn(CHECKING, move || {
            // The bot can take long, so it waits until every proof that was asked for has been played.
            let mut outdated = VecDeque::new();
            loop {
                let request = if outdated.is_empty() {
                    inbox.recv().ok()
                } else {
                    inbox.try_recv().ok()
                };
                if let Some((name, fingerprint, library)) = request {
                    let proof = play(&*host, &name, &library);
                    if matches!(proof, Proof::UnderEarlierRules) {
                        outdated.push_back((name, fingerprint.clone(), library));
                    }
                    tell(&fingerprint, proof);
                } else if let Some((name, fingerprint, library)) = outdated.pop_front() {
                    tell(&fingerprint, prove_again(&*host, &name, &library));
                } else {
                    return;
                }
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

fn play(host: &dyn Host, name: &Path, library: &Library) -> Proof {
    let checked = catch_panic(CHECKING, || {
        let (package, room) = library.owner_of(name).ok_or("its mod has gone")?;
        host.check_proof(package, room, library)
    });
    match checked.unwrap_or_else(|bug| Err(bug.message.into())) {
        Ok(seconds) => Proof::Wins(seconds),
        Err(ProofError::EarlierRules) => Proof::UnderEarlierRules,
        Err(ProofError::Fails(reason)) => Proof::Fails(reason),
    }
}

fn prove_again(host: &dyn Host, name: &Path, library: &Library) -> Proof {
    let found = catch_panic(CHECKING, || {
        let (package, room) = library.owner_of(name)?;
        host.find_proof(package, room, library)
    });
    match found {
        Ok(won) => won.map_or(Proof::UnderEarlierRules, Proof::WonByBot),
        Err(bug) => Proof::Fails(bug.message),
    }
}
