//! Every model, texture, clip and sound of the mods at hand, with what its lints found. A built-in
//! mod that the room doesn't list is left out, since a whole game's are slow to build.

use std::sync::Arc;

use authoring::Job;
use content::{Catalogue, ModId, Problem, Problems, Severity};
use egui::{ScrollArea, Ui};
use forge::{BuildResult, BuiltAsset, Cue, Forge, MaterialLibrary, ResolvedMaterial};

use super::PanelState;
use super::preview::Preview;
use crate::editor::Editor;
use crate::style::{theme, widgets};

pub struct Listed {
    /// `mod:folder/name`.
    pub title: String,
    pub made: BuildResult,
    /// The material of each of a model's meshes.
    pub coats: Vec<ResolvedMaterial>,
}

#[derive(Default)]
pub struct ForgePanel {
    /// What they are, or are being, built from.
    catalogue: Arc<Catalogue>,
    mods: Vec<ModId>,
    job: Option<Job<Vec<Arc<Listed>>>>,
    all: Vec<Arc<Listed>>,
    search: String,
    selected: String,
    preview: Preview,
    /// For the speaker: a cue and which of its takes, or `None` to stop.
    pub audition: Option<Option<(Arc<Cue>, usize)>>,
}

fn build(catalogue: &Catalogue, mods: &[ModId], forge: Forge) -> Vec<Arc<Listed>> {
    let all: Vec<_> = catalogue
        .packages()
        .filter(|package| mods.contains(&package.manifest.id))
        .flat_map(|package| forge.everything(package))
        .collect();
    let mut material_library = MaterialLibrary::new(forge);
    let list = |mut made: BuildResult| {
        let mut coats = Vec::new();
        if let Some(BuiltAsset::Model(model)) = &made.thing {
            coats = material_library.resolve_all(&made.id, model, catalogue);
            made.problems
                .extend(std::mem::take::<Problems>(&mut material_library.errors));
        }
        Arc::new(Listed {
            title: made.id.replacen(':', &format!(":{}/", made.folder), 1),
            made,
            coats,
        })
    };
    all.into_iter().map(list).collect()
}

impl ForgePanel {
    /// `title` is `mod:folder/name`.
    pub fn select(&mut self, title: String) {
        self.selected = title;
    }
}

impl PanelState for ForgePanel {
    fn show(&mut self, editor: &mut Editor, ui: &mut Ui) {
        let (available_mods, listed) = (
            editor.bench().available_mods(),
            &editor.bench().document().room().mods,
        );
        let (catalogue, cache) = (
            available_mods.catalogue.clone(),
            available_mods.library.cache.clone(),
        );
        let wanted = available_mods.packages.iter().filter(|package| {
            listed.contains_key(&package.manifest.id)
                || !available_mods.library.is_built_in(package)
        });
        let mods: Vec<_> = wanted.map(|package| package.manifest.id.clone()).collect();
        if !Arc::ptr_eq(&self.catalogue, &catalogue) || self.mods != mods {
            (self.catalogue, self.mods) = (catalogue.clone(), mods.clone());
            self.job = Some(Job::begin(move |_| {
                build(&catalogue, &mods, Forge::new(cache))
            }));
        }
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width((ui.available_width() * 0.42).min(300.0));
                list(self, ui);
            });
            ui.separator();
            ui.vertical(|ui| {
                match self
                    .all
                    .iter()
                    .find(|listed| listed.title == self.selected)
                    .cloned()
                {
                    Some(listed) => {
                        _ = ScrollArea::vertical().show(ui, |ui| details(self, &listed, ui))
                    }
                    None => _ = ui.weak("Pick a model, texture, clip or sound to preview it."),
                }
            });
        });
    }

    fn is_busy(&self) -> bool {
        self.job.is_some() || self.preview.is_busy()
    }

    fn poll(&mut self) -> Result<Option<String>, Problem> {
        if let Some(all) = Job::finished(&mut self.job)? {
            self.all = all;
        }
        self.preview.poll_drawing().map(|()| None)
    }
}

fn list(panel: &mut ForgePanel, ui: &mut Ui) {
    widgets::search(ui, &mut panel.search, "Search the forge");
    if panel.job.is_some() {
        ui.weak("Building…");
    }
    let found: Vec<_> = panel
        .all
        .iter()
        .filter(|listed| widgets::matches(&panel.search, &[&listed.title, &listed.made.verdict()]))
        .collect();
    super::list(
        ui,
        ScrollArea::vertical().id_salt("forged"),
        found.len(),
        |ui, index| {
            let Listed { title, made, .. } = &**found[index];
            match (
                made.problems.count(Severity::Error),
                made.problems.count(Severity::Warning),
            ) {
                (0, 0) => ui.weak(made.verdict()),
                (errors, _) => ui.colored_label(
                    if errors > 0 {
                        theme::ERROR
                    } else {
                        theme::WARNING
                    },
                    made.verdict(),
                ),
            };
            if super::label(ui, panel.selected == *title, title).clicked() {
                panel.selected.clone_from(title);
                panel.audition = Some(None);
            }
        },
    );
}

fn details(panel: &mut ForgePanel, listed: &Arc<Listed>, ui: &mut Ui) {
    ui.label(listed.made.figures());
    for problem in listed.made.problems.iter() {
        ui.colored_label(
            if problem.severity == Severity::Error {
                theme::ERROR
            } else {
                theme::WARNING
            },
            problem.sentence(),
        );
    }
    if let Some(BuiltAsset::Sound(cue)) = &listed.made.thing {
        ui.horizontal_wrapped(|ui| {
            for take in 0..cue.takes.len() {
                if ui.button(format!("Play {}", take + 1)).clicked() {
                    (panel.audition, panel.preview.take) = (Some(Some((cue.clone(), take))), take);
                }
            }
            if ui.button("Silence").clicked() {
                panel.audition = Some(None);
            }
        });
    }
    panel.preview.show(listed, &panel.all, ui);
}
