//! Taking up edits that are made to the mods' files while the editor is open.

use authoring::{News, Stock, Watcher};
use content::{Problem, Severity};
use playthrough::Refusal;

use crate::editor::Editor;
use crate::theme;

impl Editor {
    /// Has it use the mods that `watcher` loads, from now on.
    pub fn follow(&mut self, watcher: Watcher<Stock>) {
        self.watcher = Some(watcher);
    }

    pub(crate) fn take_up_edits(&mut self) {
        while let Some(news) = self.watcher.as_mut().and_then(Watcher::news) {
            match news {
                News::Building(folder) => {
                    let text = content::printable(&format!("Building {}…", folder.display()));
                    self.notice = Some((text, theme::WARNING, self.now));
                }
                News::Broken(problems) => {
                    let errors = problems
                        .iter()
                        .filter(|problem| problem.severity == Severity::Error);
                    self.refuse_edit(errors.cloned().collect());
                }
                News::Loaded(stock, _) => self.restock(stock),
            }
        }
    }

    fn restock(&mut self, stock: Stock) {
        let last_good = self.bench().stock().clone();
        self.room.bench.restock(stock);
        self.stale_thumbnails
            .extend(self.thumbnails.keys().cloned());
        match self.reload_trial() {
            Ok(()) => {
                self.refused.clear();
                self.say("Reloaded the mods.");
            }
            Err(refusal) => {
                if !refusal.suits_a_restart {
                    self.room.bench.restock(last_good);
                }
                self.refuse_edit(vec![refusal.problem]);
                self.is_refused_by_trial = refusal.suits_a_restart;
            }
        }
        // It began with the mods as they were.
        if self.trials.replaying.take().is_some() {
            self.replay_to_here();
        }
    }

    fn reload_trial(&mut self) -> Result<(), Box<Refusal>> {
        let Some(trial) = &mut self.trial else {
            return Ok(());
        };
        let setup = self
            .reviewer
            .setup(&self.room.bench, &self.room.file_name());
        trial.timeline.reload(
            &mut trial.playthrough,
            &setup.map_err(|problem| Refusal {
                problem,
                suits_a_restart: false,
            })?,
        )
    }

    fn refuse_edit(&mut self, errors: Vec<Problem>) {
        (self.refused, self.notice) = (errors, None);
        self.is_refused_by_trial = false;
    }

    /// The trial that couldn't take up the edit is over, so the edit is in use.
    pub(crate) fn clear_refusal_by_trial(&mut self) {
        if std::mem::take(&mut self.is_refused_by_trial) {
            self.refused.clear();
        }
    }

    /// A strip above the status bar, for as long as the latest edit can't be used.
    pub(crate) fn show_refusal(&mut self, ui: &mut egui::Ui) {
        const MOST_SHOWN: usize = 3;
        if self.trial.is_none() {
            self.clear_refusal_by_trial();
        }
        if self.refused.is_empty() {
            return;
        }
        egui::Panel::bottom("refusal").show_inside(ui, |ui| {
            ui.horizontal(|ui| {
                ui.colored_label(
                    theme::ERROR,
                    "That edit to a mod can't be used. The last good version still is.",
                );
                if ui.button("Dismiss").clicked() {
                    self.refused.clear();
                }
            });
            for problem in self.refused.iter().take(MOST_SHOWN) {
                ui.label(problem.sentence());
            }
        });
    }
}
