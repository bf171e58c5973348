//! Keeping unsaved work from a crash, and offering what another editor left.

use authoring::{Keeper, Leftover, OpenRoom};
use content::Problem;
use library::Home;

use crate::editor::Editor;
use crate::prompts::Prompt;

/// The most work that a crash can cost.
const KEEPING_SECONDS: f64 = 1.0;
/// An editor that has just been killed holds on to its work for a moment, so that is looked for
/// again until this long after the start.
const LEFTOVER_SECONDS: f64 = 20.0;

pub struct Recovery {
    keeper: Option<Keeper>,
    /// The revision that the keeper has, if it has one, and when it was last given one.
    kept: (Option<u64>, f64),
    pub leftovers: Vec<Leftover>,
    has_offered: bool,
}

impl Recovery {
    pub fn new(home: Option<&Home>) -> Self {
        Self {
            keeper: home.map(Keeper::new),
            kept: (None, f64::MIN),
            leftovers: Vec::new(),
            has_offered: false,
        }
    }

    /// Whatever the keeper has is of another room.
    pub fn outdate(&mut self) {
        self.kept.0 = self.kept.0.map(|_| u64::MAX);
    }
}

impl Editor {
    pub(crate) fn keep_unsaved_work(&mut self) {
        let Some(keeper) = &mut self.recovery.keeper else {
            return;
        };
        let (document, (kept, when)) = (self.room.bench.document(), self.recovery.kept);
        if !self.room.is_unsaved() || self.files.has_quit {
            self.recovery.kept.0.take().inspect(|_| keeper.clear());
        } else if kept != Some(document.revision()) && self.now - when >= KEEPING_SECONDS {
            keeper.keep(document.contents(), self.room.path());
            self.recovery.kept = (Some(document.revision()), self.now);
        }
        if let Some(problem) = keeper.failure() {
            self.tell(&problem);
        }
    }

    pub(crate) fn offer_late_leftovers(&mut self) -> bool {
        !self.recovery.has_offered && self.now < LEFTOVER_SECONDS && self.offer_leftovers()
    }

    /// Asks about the newest work that another editor left, and says whether there was any.
    pub(crate) fn offer_leftovers(&mut self) -> bool {
        self.recovery.leftovers.clear();
        self.recovery
            .leftovers
            .extend(self.home.iter().flat_map(Leftover::find_all));
        let is_any = !self.recovery.leftovers.is_empty();
        if is_any {
            (self.prompt, self.recovery.has_offered) = (Some(Prompt::Recover), true);
        }
        is_any
    }

    pub(crate) fn recover(&mut self) {
        let Some(leftover) = self.recovery.leftovers.last() else {
            return;
        };
        let recovered = OpenRoom::recover(leftover, self.bench().stock().clone());
        if recovered.is_ok() {
            self.retire_leftover();
        }
        self.enter(recovered);
        // The rest wait to be asked for, as only one room can be open.
        self.recovery.leftovers.clear();
    }

    /// Puts the newest leftover in the backups, and says whether it could.
    pub(crate) fn retire_leftover(&mut self) -> bool {
        let retired = self
            .recovery
            .leftovers
            .pop()
            .zip(self.home.as_ref())
            .map(|(leftover, home)| leftover.retire(home));
        if let Some(Err(error)) = &retired {
            self.tell(&Problem::warning(format!(
                "can't clear away the unsaved work: {error}"
            )));
        }
        matches!(retired, Some(Ok(())))
    }
}

/// An editor that ends unasked, as on Ctrl-C or a panic, leaves its very latest work.
impl Drop for Editor {
    fn drop(&mut self) {
        self.recovery.kept.1 = f64::MIN;
        self.keep_unsaved_work();
    }
}
