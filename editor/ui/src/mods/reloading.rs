//! Taking up edits that are made to the mods' files while the editor is open.

use authoring::{AvailableMods, WatchEvent, Watcher};
use content::{KindId, Problem, Referent, Severity, Target};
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
                WatchEvent::Loaded(available_mods, _) => {
                    self.thumbnails.outdate(|_| true);
                    if let Some(open) = &mut self.open_mod {
                        open.set_others(available_mods.library);
                    } else if self.set_available_mods(available_mods) {
                        self.show_notice("Reloaded the mods.");
                    }
                }
            }
        }
    }

    /// For an edit of the project.
    pub(crate) fn use_edited_mods(&mut self, mods: AvailableMods) {
        let catalogues = [&mods.catalogue, &self.room.bench.available_mods().catalogue];
        let is_patched = |id: &KindId| {
            catalogues.iter().any(|catalogue| {
                !catalogue
                    .edits_to(&Target::new(Referent::Kind, id))
                    .is_empty()
            })
        };
        self.thumbnails
            .outdate(|id| Some(id.owner()) == mods.library.project || is_patched(id));
        if self.set_available_mods(mods) && self.play_mode.is_some() {
            self.show_notice("Reloaded the game.");
        }
    }

    /// Until play stops.
    pub(crate) fn refuse_in_play(&mut self, errors: Vec<Problem>) {
        self.refuse_edit(errors);
        self.reloading.is_refused_by_play = true;
    }

    /// Says whether any game that is running has taken them up.
    fn set_available_mods(&mut self, available_mods: AvailableMods) -> bool {
        let last_good = self.bench().available_mods().clone();
        self.room.bench.set_available_mods(available_mods);
        match self.reload_play() {
            Ok(()) => {
                self.reloading.refused.clear();
                self.log.outdate();
            }
            Err(refusal) => {
                // The project is always as it is written once play stops.
                let is_for_now = refusal.suits_a_restart || self.open_mod.is_some();
                self.log
                    .say(Some(Severity::Error), refusal.problem.sentence());
                if !is_for_now {
                    self.room.bench.set_available_mods(last_good);
                }
                self.refuse_edit(vec![refusal.problem]);
                self.reloading.is_refused_by_play = is_for_now;
            }
        }
        // It began with the mods as they were.
        if self.play_history.replaying.take().is_some() {
            self.replay_to_here();
        }
        self.reloading.refused.is_empty()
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
                    "That edit to a mod can't be used. The last good version stays loaded.",
                );
                if ui.button("Dismiss").clicked() {
                    self.reloading.refused.clear();
                }
            });
            for problem in Vec::from_iter(self.reloading.refused.iter().take(MOST_SHOWN).cloned()) {
                if ui
                    .add(egui::Label::new(problem.sentence()).sense(egui::Sense::click()))
                    .clicked()
                {
                    self.show_place_of(&problem);
                }
            }
        });
    }
}
