//! Taking up edits that are made to the mods' files while the editor is open.

use authoring::{AvailableMods, WatchEvent, Watcher};
use content::{Problem, Severity};
use playthrough::ReloadError;

use crate::editor::Editor;
use crate::style::theme;

#[derive(Default)]
pub struct Reloading {
    watcher: Option<Watcher<AvailableMods>>,
    /// Why the latest edit to a mod can't be used.
    refused: Vec<Problem>,
    /// Whether that is only because of the play session under way.
    is_refused_by_play: bool,
}

impl Editor {
    /// Has it use the mods that `watcher` loads, from now on.
    pub fn follow(&mut self, watcher: Watcher<AvailableMods>) {
        self.reloading.watcher = Some(watcher);
    }

    pub(crate) fn take_up_edits(&mut self) {
        while let Some(news) = self.reloading.watcher.as_mut().and_then(Watcher::news) {
            match news {
                WatchEvent::Building(folder) => {
                    let text = content::printable(&format!("Building {}…", folder.display()));
                    self.notice = Some((text, theme::WARNING, self.now));
                }
                WatchEvent::Broken(problems) => {
                    let errors = problems
                        .iter()
                        .filter(|problem| problem.severity == Severity::Error);
                    self.refuse_edit(errors.cloned().collect());
                }
                WatchEvent::Loaded(available_mods, _) => self.set_available_mods(available_mods),
            }
        }
    }

    fn set_available_mods(&mut self, available_mods: AvailableMods) {
        let last_good = self.bench().available_mods().clone();
        self.room.bench.set_available_mods(available_mods);
        self.thumbnails.outdate();
        match self.reload_play() {
            Ok(()) => {
                self.reloading.refused.clear();
                self.show_notice("Reloaded the mods.");
            }
            Err(refusal) => {
                if !refusal.suits_a_restart {
                    self.room.bench.set_available_mods(last_good);
                }
                self.refuse_edit(vec![refusal.problem]);
                self.reloading.is_refused_by_play = refusal.suits_a_restart;
            }
        }
        // It began with the mods as they were.
        if self.play_history.replaying.take().is_some() {
            self.replay_to_here();
        }
    }

    fn reload_play(&mut self) -> Result<(), Box<ReloadError>> {
        let Some(play_mode) = &mut self.play_mode else {
            return Ok(());
        };
        let setup = self.reviewer.setup(&self.room.bench, &self.room.location());
        play_mode
            .session
            .reload(setup.map_err(|problem| ReloadError {
                problem,
                suits_a_restart: false,
            })?)
    }

    fn refuse_edit(&mut self, errors: Vec<Problem>) {
        (self.reloading.refused, self.notice) = (errors, None);
        self.reloading.is_refused_by_play = false;
    }

    /// The play session that couldn't take up the edit is over, so the edit is in use.
    pub(crate) fn clear_refusal_by_play(&mut self) {
        if std::mem::take(&mut self.reloading.is_refused_by_play) {
            self.reloading.refused.clear();
        }
    }

    /// A strip above the status bar, for as long as the latest edit can't be used.
    pub(crate) fn show_refusal(&mut self, ui: &mut egui::Ui) {
        const MOST_SHOWN: usize = 3;
        if self.play_mode.is_none() {
            self.clear_refusal_by_play();
        }
        if self.reloading.refused.is_empty() {
            return;
        }
        egui::Panel::bottom("refusal").show_inside(ui, |ui| {
            ui.horizontal(|ui| {
                ui.colored_label(
                    theme::ERROR,
                    "That edit to a mod can't be used. The last good version still is.",
                );
                if ui.button("Dismiss").clicked() {
                    self.reloading.refused.clear();
                }
            });
            for problem in self.reloading.refused.iter().take(MOST_SHOWN) {
                ui.label(problem.sentence());
            }
        });
    }
}
