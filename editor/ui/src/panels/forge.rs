//! Every model, texture, clip and sound of the mods at hand, with what its lints found. A built-in
//! mod that the room doesn't list is left out, since a whole game's are slow to build.

use std::sync::Arc;

use authoring::Job;
use content::{Catalogue, ModId, Problem, Problems, Severity};
use egui::{ScrollArea, Ui};
use forge::{Coat, Cue, Forge, Made, Paintbox, Thing};

use super::preview::Preview;
use crate::editor::Editor;
use crate::{theme, widgets};

pub struct Listed {
    /// `mod:folder/name`.
    pub title: String,
    pub made: Made,
    /// Of a model's meshes.
    pub coats: Vec<Coat>,
}

#[derive(Default)]
pub struct Shelf {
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

impl Shelf {
    pub fn is_busy(&self) -> bool {
        self.job.is_some() || self.preview.is_busy()
    }

    pub fn hear_of_build(&mut self) -> Result<(), Problem> {
        if let Some(all) = Job::finished(&mut self.job)? {
            self.all = all;
        }
        self.preview.hear_of_drawing()
    }
}

fn build(catalogue: &Catalogue, mods: &[ModId], forge: Forge) -> Vec<Arc<Listed>> {
    let all: Vec<_> = catalogue
        .packages()
        .filter(|package| mods.contains(&package.manifest.id))
        .flat_map(|package| forge.everything(package))
        .collect();
    let mut paintbox = Paintbox::new(forge);
    let list = |mut made: Made| {
        let mut coats = Vec::new();
        if let Some(Thing::Model(model)) = &made.thing {
            coats = paintbox.coats(&made.id, model, catalogue);
            made.problems
                .extend(std::mem::take::<Problems>(&mut paintbox.errors));
        }
        Arc::new(Listed {
            title: made.id.replacen(':', &format!(":{}/", made.folder), 1),
            made,
            coats,
        })
    };
    all.into_iter().map(list).collect()
}

pub fn show(editor: &mut Editor, ui: &mut Ui) {
    let (stock, listed) = (
        editor.bench().stock(),
        &editor.bench().document().room().mods,
    );
    let (catalogue, cache) = (stock.catalogue.clone(), stock.library.cache.clone());
    let wanted = stock.packages.iter().filter(|package| {
        listed.contains_key(&package.manifest.id) || !stock.library.is_built_in(package)
    });
    let mods: Vec<_> = wanted.map(|package| package.manifest.id.clone()).collect();
    let shelf = &mut editor.panels.forge;
    if !Arc::ptr_eq(&shelf.catalogue, &catalogue) || shelf.mods != mods {
        (shelf.catalogue, shelf.mods) = (catalogue.clone(), mods.clone());
        shelf.job = Some(Job::begin(move |_| {
            build(&catalogue, &mods, Forge::new(cache))
        }));
    }
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            ui.set_width((ui.available_width() * 0.42).min(300.0));
            list(shelf, ui);
        });
        ui.separator();
        ui.vertical(|ui| {
            match shelf
                .all
                .iter()
                .find(|listed| listed.title == shelf.selected)
                .cloned()
            {
                Some(listed) => {
                    _ = ScrollArea::vertical().show(ui, |ui| details(shelf, &listed, ui))
                }
                None => _ = ui.weak("Pick a model, texture, clip or sound to preview it."),
            }
        });
    });
}

fn list(shelf: &mut Shelf, ui: &mut Ui) {
    widgets::search(ui, &mut shelf.search, "Search the forge");
    if shelf.job.is_some() {
        ui.weak("Building…");
    }
    let found: Vec<_> = shelf
        .all
        .iter()
        .filter(|listed| widgets::matches(&shelf.search, &[&listed.title, &listed.made.verdict()]))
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
            if super::label(ui, shelf.selected == *title, title).clicked() {
                shelf.selected.clone_from(title);
                shelf.audition = Some(None);
            }
        },
    );
}

fn details(shelf: &mut Shelf, listed: &Arc<Listed>, ui: &mut Ui) {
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
    if let Some(Thing::Sound(cue)) = &listed.made.thing {
        ui.horizontal_wrapped(|ui| {
            for take in 0..cue.takes.len() {
                if ui.button(format!("Play {}", take + 1)).clicked() {
                    (shelf.audition, shelf.preview.take) = (Some(Some((cue.clone(), take))), take);
                }
            }
            if ui.button("Silence").clicked() {
                shelf.audition = Some(None);
            }
        });
    }
    shelf.preview.show(listed, &shelf.all, ui);
}
