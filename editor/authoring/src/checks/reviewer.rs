//! Reviews a document on another thread, so that a large room's checks never hold up an edit.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use content::{Task, catch_panic};
use sandbox::Sandbox;

use super::review::{Finding, Review, load, review};
use crate::available_mods::AvailableMods;
use crate::document::Contents;
use crate::workbench::{Revision, Workbench};

const CHECKING: &str = "checking the room";

struct Request {
    revision: Revision,
    contents: Contents,
    path: String,
    available_mods: AvailableMods,
}

struct Answer {
    revision: Revision,
    review: Review,
    is_complete: bool,
}

/// For one document, whose revisions tell its answers apart.
pub struct Reviewer {
    sandbox: Arc<Sandbox>,
    requests: Sender<Request>,
    answers: Receiver<Answer>,
    task: Task<()>,
    /// The revision of the latest request.
    asked: Option<Revision>,
    /// The path that it was of.
    path: String,
    latest: Option<Answer>,
}

impl Reviewer {
    pub fn new(sandbox: Arc<Sandbox>) -> Self {
        let ((requests, inbox), (outbox, answers)) = (channel(), channel());
        let shared = sandbox.clone();
        let task = Task::spawn(CHECKING, move || answer_all(&shared, &inbox, &outbox));
        Self {
            sandbox,
            requests,
            answers,
            task,
            asked: None,
            path: String::new(),
            latest: None,
        }
    }

    /// Asks for a review, unless this revision has been asked for. `path` is for messages, and for finding the rooms beside it.
    pub fn ask(&mut self, bench: &Workbench, path: &str) {
        let revision = bench.revision();
        if self.path != path {
            self.path = path.into();
            self.forget();
        }
        if self.asked.replace(revision) != Some(revision) {
            _ = self.requests.send(Request {
                revision,
                contents: bench.document().contents().clone(),
                path: path.into(),
                available_mods: bench.available_mods().clone(),
            });
        }
    }

    /// Drops what it has found, for when something outside the document has changed.
    pub fn forget(&mut self) {
        (self.asked, self.latest) = (None, None);
    }

    /// Takes in what has been found meanwhile. The slow checks' findings stay, less their fixes,
    /// until those checks have run again, or they would blink at every edit.
    pub fn listen(&mut self) {
        for mut answer in self.answers.try_iter() {
            if let Some(old) = self.latest.take()
                && !answer.is_complete
            {
                let slow = old
                    .review
                    .findings
                    .into_iter()
                    .filter(|found| found.is_slow);
                answer.review.findings.extend(slow.map(|found| Finding {
                    remedy: None,
                    ..found
                }));
            }
            self.latest = Some(answer);
        }
        if let Some(revision) = self.asked
            && let Some(problem) = self.task.failure()
        {
            self.latest = Some(Answer {
                revision,
                review: failed(problem),
                is_complete: true,
            });
        }
    }

    /// The latest, which may be of an earlier revision.
    pub fn latest(&self) -> Option<&Review> {
        self.latest.as_ref().map(|answer| &answer.review)
    }

    fn current(&self, bench: &Workbench) -> Option<&Answer> {
        (self.latest.as_ref()).filter(|answer| answer.revision == bench.revision())
    }

    /// Whether [`Reviewer::latest`] is of the room as it is now, so that its fixes fit.
    pub fn is_current(&self, bench: &Workbench) -> bool {
        self.current(bench).is_some()
    }

    /// Whether [`Reviewer::latest`] is all that there is to find in the room as it is now.
    pub fn is_done(&self, bench: &Workbench) -> bool {
        self.current(bench).is_some_and(|answer| answer.is_complete)
    }

    /// The room as it is now, ready to play; or the first reason that it can't be played.
    pub fn setup(
        &self,
        bench: &Workbench,
        path: &str,
    ) -> Result<playthrough::Setup, content::Problem> {
        if let Some(setup) = self
            .current(bench)
            .and_then(|answer| answer.review.setup.as_deref())
        {
            return Ok(setup.clone());
        }
        let loaded = load(
            bench.document().contents(),
            path,
            bench.available_mods(),
            &self.sandbox,
        );
        let mut problems = content::Problems::default();
        for found in loaded.findings {
            problems.push(found.problem);
        }
        loaded
            .setup
            .map(Arc::unwrap_or_clone)
            .ok_or_else(|| problems.first())
    }
}

/// Only the newest request is worth answering.
fn answer_all(sandbox: &Sandbox, inbox: &Receiver<Request>, outbox: &Sender<Answer>) {
    let mut newer = None;
    // Held until the editor has let go, so that it never spends a frame on freeing a large one.
    let mut setups = Vec::new();
    while let Some(request) = newer.take().or_else(|| inbox.recv().ok()) {
        let Request {
            revision,
            contents,
            path,
            available_mods,
        } = inbox.try_iter().last().unwrap_or(request);
        let answer = |review, is_complete| {
            _ = outbox.send(Answer {
                revision,
                review,
                is_complete,
            })
        };
        let whole = catch_panic(CHECKING, || {
            review(&contents, &path, &available_mods, sandbox, |loaded| {
                answer(loaded, false);
                newer = inbox.try_iter().last();
                newer.is_none()
            })
        });
        let whole = whole.unwrap_or_else(failed);
        setups.retain(|setup| Arc::strong_count(setup) > 1);
        setups.extend(whole.setup.clone());
        if newer.is_none() {
            answer(whole, true);
        }
    }
}

/// The review of a room that couldn't be reviewed.
fn failed(problem: content::Problem) -> Review {
    Review {
        findings: vec![Finding {
            problem,
            target: None,
            remedy: None,
            is_slow: true,
        }],
        setup: None,
    }
}
