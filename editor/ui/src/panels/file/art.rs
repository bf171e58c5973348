//! A file of art. A model is offered as a prop, a foe or a player.

use std::sync::Arc;

use authoring::{Casting, Item, Part, Sort, foes_to_copy, notation, usual_player};
use content::{Catalogue, Kind, KindId};
use egui::Ui;

use crate::editor::Editor;
use crate::panels::Panel;
use crate::style::widgets::{self, NumberField};
use crate::tools::{Place, Stamp};

/// What the user has chosen for the model that is shown.
#[derive(Default)]
pub struct CastingForm {
    model: Option<Arc<Kind>>,
    title: String,
    /// Metres.
    height: f32,
    fights_as: Option<KindId>,
}

impl CastingForm {
    /// The model's kind, and what it is scaled by.
    pub fn figure(&self, item: &Item) -> Option<(&Arc<Kind>, f32)> {
        let model = self
            .model
            .as_ref()
            .filter(|model| item.sort == Sort::Model && model.id.name() == item.name)?;
        Some((model, self.height / model.size.0.y))
    }
}

/// Metres.
fn height_of(kind: &Kind) -> f32 {
    kind.body
        .as_ref()
        .map_or(kind.usual_size.0.y, |body| body.height.0)
}

pub fn show(form: &mut CastingForm, editor: &mut Editor, ui: &mut Ui, item: &Item) {
    let mods = editor.bench().available_mods().clone();
    let id = mods
        .library
        .project
        .clone()
        .unwrap_or_default()
        .qualify(&item.name);
    ui.strong(&item.path);
    ui.label(format!(
        "Files and scripts call this {} {id}.",
        item.sort.words().0
    ));
    let has_a_file = editor
        .open_mod
        .iter()
        .flat_map(|open| &open.loaded.items)
        .any(|other| other.sort == Sort::Kind && other.name == item.name);
    let Some(model) = mods
        .kind(&id)
        .filter(|_| item.sort == Sort::Model && !has_a_file)
    else {
        if ui.button("Preview it in the Forge").clicked() {
            editor.panels.forge.select(id.replacen(
                ':',
                &format!(":{}/", item.sort.words().1.to_lowercase()),
                1,
            ));
            editor.bring_forward(Panel::Forge);
        }
        return;
    };
    if form
        .model
        .as_ref()
        .is_none_or(|known| known.id != model.id || known.size != model.size)
    {
        let fights_as = foes_to_copy(&mods.catalogue)
            .first()
            .map(|kind| kind.id.clone());
        *form = CastingForm {
            model: None,
            title: model.name.clone(),
            height: model.size.0.y,
            fights_as,
        };
    }
    form.model = Some(model.clone());
    let mut problems = content::Problems::default();
    mods.catalogue.note_model_problems(&mut problems);
    for problem in problems
        .iter()
        .filter(|problem| problem.sentence().contains(&item.path))
    {
        ui.colored_label(
            crate::style::theme::of(problem.severity),
            problem.sentence(),
        );
    }
    ui.separator();
    fields(form, ui, model, &mods.catalogue);
    ui.separator();
    let offers = [
        (
            "Make it a prop",
            "A solid thing to place in rooms.",
            Some(Part::Prop),
        ),
        (
            "Make it a foe",
            "It hunts and fights, and plays its own animations.",
            form.fights_as.clone().map(Part::Foe),
        ),
        (
            "Make it the player",
            "Players use this model wherever the mod runs, with the usual moves.",
            Some(Part::Player),
        ),
    ];
    let mut chosen = None;
    widgets::form(ui, "parts", |ui| {
        for (label, about, part) in offers {
            if ui
                .add_enabled(
                    part.is_some(),
                    egui::Button::new(label).min_size(egui::vec2(140.0, 26.0)),
                )
                .clicked()
            {
                chosen = part;
            }
            ui.weak(about);
            ui.end_row();
        }
    });
    match chosen {
        // It is one already.
        Some(Part::Prop) if form.height == model.size.0.y && form.title == model.name => {
            editor
                .tools
                .take_up_as(|place: &mut Place| place.load(Stamp::One(model.clone()), false));
            editor.bring_forward(Panel::Viewport);
        }
        Some(part) => {
            let casting = Casting {
                model,
                part,
                title: &form.title,
                height: form.height,
            };
            let made = editor.change_files(
                &format!("Make a kind of {}", item.name),
                false,
                |plan, loaded| plan.cast(&casting, loaded),
            );
            editor.show_made(made);
        }
        None => {}
    }
}

fn fields(form: &mut CastingForm, ui: &mut Ui, model: &Kind, catalogue: &Catalogue) {
    widgets::form(ui, "casting", |ui| {
        widgets::row(ui, "Name", "", false, |ui| {
            widgets::text(ui, "The kind's name", Some(&form.title), 200.0)
                .1
                .map(|title| form.title = title)
        });
        let is_scaled = form.height != model.size.0.y;
        let height = widgets::row(ui, "Height", "", is_scaled, |ui| {
            let shown = notation::tidy(form.height);
            let typed = widgets::number(
                ui,
                "The kind's height",
                [shown].into_iter(),
                &NumberField::around(shown, 0.01..=1000.0, "m"),
            );
            let player =
                usual_player(catalogue).filter(|_| ui.button("As tall as the player").clicked());
            typed
                .map(|change| change.of(shown))
                .or(player.map(|player| height_of(player)))
        });
        form.height = height.map_or(form.height, |height| height.unwrap_or(model.size.0.y));
        widgets::row(ui, "As a foe, it fights as", "", false, |ui| {
            let list = || {
                foes_to_copy(catalogue)
                    .iter()
                    .map(|kind| kind.id.to_string())
                    .collect()
            };
            widgets::choice(
                ui,
                "Fights as",
                form.fights_as.as_ref().map_or("", AsRef::as_ref),
                list,
            )
            .map(|id| form.fights_as = id.parse().ok())
        });
    });
}
