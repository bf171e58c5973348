//! Keeping unsaved work from a crash, and offering what another editor left.

use authoring::{OpenRoom, RecoveryWriter, UnsavedWork};
use content::Problem;
use library::Home;

use crate::editor::Editor;
use crate::prompts::Prompt;

/// The most work that a crash can cost.
pub const KEEPING_SECONDS: f64 = 1.0;
/// An editor that has just been killed holds on to its work for a moment, so that is looked for
/// again until this long after the start.
const LEFTOVER_SECONDS: f64 = 20.0;

pub struct Recovery {
    recovery_writer: Option<RecoveryWriter>,
    /// The revision that the recovery file has, if it has one, and when it was last written.
    kept: (Option<u64>, f64),
    pub leftovers: Vec<UnsavedWork>,
    has_offered: bool,
}

impl Recovery {
    pub fn new(home: Option<&Home>) -> Self {
        Self {
            recovery_writer: home.map(RecoveryWriter::new),
            kept: (None, f64::MIN),
            leftovers: Vec::new(),
            has_offered: false,
        }
    }

    /// Notes that whatever the recovery file has is of another room.
    pub fn outdate(&mut self) {
        self.kept.0 = self.kept.0.map(|_| u64::MAX);
    }
}

impl Editor {
    pub(crate) fn keep_unsaved_work(&mut self) {
        self.keep_unsaved_files(!self.files.has_quit);
        let Some(recovery_writer) = &mut self.recovery.recovery_writer else {
            return;
        };
        let (document, (kept, when)) = (self.room.bench.document(), self.recovery.kept);
        if !self.room.is_unsaved() || self.files.has_quit {
            if self.recovery.kept.0.take().is_some() {
                recovery_writer.clear();
            }
        } else if kept != Some(document.revision()) && self.now - when >= KEEPING_SECONDS {
            let contents = document.contents().clone();
            recovery_writer.keep(move || contents.text(), self.room.path());
            self.recovery.kept = (Some(document.revision()), self.now);
        }
        if let Some(problem) = recovery_writer.failure() {
            self.show_problem(&problem);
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
            .extend(self.home.iter().flat_map(UnsavedWork::find_all));
        let is_any = !self.recovery.leftovers.is_empty();
        if is_any {
            (self.prompt, self.recovery.has_offered) = (Some(Prompt::Recover), true);
        }
        is_any
    }

    pub(crate) fn recover(&mut self) {
        if let Some(result) = self.recover_mod() {
            return result
                .unwrap_or_else(|problem| self.fail("The work can't be recovered", [&problem]));
        }
        let Some(leftover) = self.recovery.leftovers.last() else {
            return;
        };
        let recovered = OpenRoom::recover(leftover, self.bench().available_mods().clone());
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
            self.show_problem(&Problem::warning(format!(
                "can't clear away the unsaved work: {error}"
            )));
        }
        matches!(retired, Some(Ok(())))
    }
}

/// An editor that ends unasked, as on Ctrl-C or a panic, leaves its very latest work.
impl Drop for Editor {
    fn drop(&mut self) {
        self.now += KEEPING_SECONDS;
        self.recovery.kept.1 = f64::MIN;
        self.keep_unsaved_work();
    }
}
