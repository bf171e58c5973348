//! The fields of all that is selected. A change goes to every object that has the field.

use authoring::{Draft, Target};
use content::{Entry, Problem, limits};
use egui::{TextEdit, Ui};
use glam::{Vec2, Vec3};

use super::PanelState;
use super::{patches, properties};
use crate::commands::Command;
use crate::commands::menus;
use crate::editor::Editor;
use crate::style::theme;
use crate::style::widgets;
use crate::style::widgets::{Change, NumberField};

#[derive(Default)]
pub struct Inspector;

impl PanelState for Inspector {
    const SCROLLS: bool = true;

    fn show(&mut self, editor: &mut Editor, ui: &mut Ui) {
        let targets = editor
            .bench()
            .document()
            .distinct(&editor.bench().selection());
        let Some(&first) = targets.first() else {
            ui.weak("Select something to see its properties.");
            return;
        };
        ui.push_id(first, |ui| {
            let document = editor.bench().document();
            let read = |target: &Target| Some((*target, document.entry(*target)?.clone()));
            let objects: Vec<_> = targets.iter().filter_map(read).collect();
            if objects.is_empty() {
                return unreadable(editor, ui, first);
            }
            heading(editor, ui, &objects);
            widgets::form(ui, "fields", |ui| {
                identity(editor, ui, &objects);
                pose(editor, ui, &objects);
            });
            ui.separator();
            properties::show(editor, ui, &objects);
            if let Some(kind) = editor.bench().kind_of(&objects[0].1).filter(|_| {
                objects
                    .iter()
                    .all(|(_, entry)| entry.kind == objects[0].1.kind)
            }) {
                patches::show(editor, ui, &kind.id);
            }
            prefab(editor, ui, first, objects.len());
            ui.add_space(6.0);
            ui.horizontal_wrapped(|ui| {
                for command in [
                    Command::MakePrefab,
                    Command::AddToPrefab,
                    Command::Unlink,
                    Command::MakeKind,
                ] {
                    if editor.can(command) {
                        menus::button(editor, ui, command);
                    }
                }
            });
        });
    }
}

/// Makes one change to each of `objects`, as one step.
pub(super) fn set_each(
    editor: &mut Editor,
    what: &str,
    objects: &[(Target, Entry)],
    change: impl Fn(&mut Draft, Target, &Entry) -> Result<(), Problem>,
) {
    editor.edit(&editor.step_name(&format!("Set {what} of")), |draft| {
        objects
            .iter()
            .try_for_each(|(target, entry)| change(draft, *target, entry))
    });
}

fn heading(editor: &Editor, ui: &mut Ui, objects: &[(Target, Entry)]) {
    let [(target, entry)] = objects else {
        ui.heading(format!("{} objects", objects.len()));
        return;
    };
    let (title, about) = match (
        editor.bench().kind_of(entry),
        editor.bench().document().prefab(target.key),
    ) {
        (Some(kind), _) => (kind.name.as_str(), kind.doc.as_str()),
        (None, Some(_)) if target.part.is_none() => (
            "Copy of a prefab",
            "Double-click a part of it to edit that part in every copy.",
        ),
        (None, _) => (
            "Placeholder",
            "This object's kind or prefab isn't loaded. You can move it; its other fields are saved unchanged.",
        ),
    };
    ui.heading(title);
    ui.add(egui::Label::new(egui::RichText::new(about).weak()).wrap());
    if let Some((name, _)) = editor
        .bench()
        .document()
        .prefab(target.key)
        .filter(|_| target.part.is_some())
    {
        let note = format!("A part of the prefab {name}: edits change every copy.");
        ui.add(egui::Label::new(egui::RichText::new(note).color(theme::ACCENT)).wrap());
    }
}

fn identity(editor: &mut Editor, ui: &mut Ui, objects: &[(Target, Entry)]) {
    if let [(target, entry)] = objects {
        let field = |ui: &mut Ui| widgets::text(ui, "Id", Some(&entry.id), 170.0).1;
        if let Some(Some(id)) = widgets::row(
            ui,
            "id",
            "What other objects and scripts call it.",
            false,
            field,
        ) {
            editor.edit(&format!("Rename {} to {id}", entry.id), |draft| {
                draft.rename(*target, &id)
            });
        }
    }
    if objects.iter().all(|(_, entry)| entry.prefab.is_none()) {
        let kind = &objects[0].1.kind;
        let current = if objects.iter().all(|(_, entry)| entry.kind == *kind) {
            kind
        } else {
            "mixed"
        };
        let kinds = || {
            editor
                .bench()
                .available_mods()
                .placeable()
                .map(|kind| kind.id.to_string())
                .collect()
        };
        let chosen = widgets::row(ui, "kind", "", false, |ui| {
            widgets::choice(ui, "Kind", current, kinds)
        });
        if let Some(Ok(kind)) = chosen.flatten().map(|id| id.parse()) {
            set_each(editor, "kind", objects, |draft, target, _| {
                draft.set_kind(target, &kind)
            });
        }
    }
}

/// Three numbers; gives the axis that was changed, and how.
fn triple(
    ui: &mut Ui,
    label: &str,
    values: &[Vec3],
    dial: &NumberField,
) -> Option<(usize, Change)> {
    let plain = ui.visuals().widgets.inactive.fg_stroke;
    let changes = ["x", "y", "z"]
        .iter()
        .enumerate()
        .filter_map(|(axis, letter)| {
            ui.visuals_mut().widgets.inactive.fg_stroke.color =
                theme::AXES[axis].lerp_to_gamma(egui::Color32::WHITE, 0.55);
            let numbers = values.iter().map(|value| value[axis]);
            Some((
                axis,
                widgets::number(ui, &format!("{label} {letter}"), numbers, dial)?,
            ))
        });
    let change = changes.last();
    ui.visuals_mut().widgets.inactive.fg_stroke = plain;
    change
}

fn with(mut vector: Vec3, (axis, change): (usize, Change)) -> Vec3 {
    vector[axis] = change.of(vector[axis]);
    vector
}

fn pose(editor: &mut Editor, ui: &mut Ui, objects: &[(Target, Entry)]) {
    let metres = |least: f32| NumberField::around(5.0, least..=limits::METRES, "");
    let places: Vec<_> = objects.iter().map(|(_, entry)| entry.at.0).collect();
    let about =
        "The centre of its base, in metres east, up and south. For a part, relative to its prefab.";
    if let Some(Some(change)) = widgets::row(ui, "at", about, false, |ui| {
        triple(ui, "At", &places, &metres(-limits::METRES))
    }) {
        set_each(editor, "place", objects, |draft, target, entry| {
            draft.set_at(target, with(entry.at.0, change))
        });
    }

    let yaws = || objects.iter().map(|(_, entry)| entry.yaw.0);
    let degrees = NumberField::around(100.0, -360.0..=360.0, "°");
    let field = |ui: &mut Ui| widgets::number(ui, "Yaw", yaws(), &degrees);
    if let Some(yaw) = widgets::row(
        ui,
        "yaw",
        "0 faces north; higher values turn it left.",
        yaws().any(|yaw| yaw != 0.0),
        field,
    ) {
        set_each(editor, "yaw", objects, |draft, target, entry| {
            draft.set_yaw(target, yaw.map_or(0.0, |yaw| yaw.of(entry.yaw.0)))
        });
    }

    tilt(editor, ui, objects);

    let available_mods = editor.bench().available_mods().clone();
    let sizes: Vec<_> = objects
        .iter()
        .filter_map(|(_, entry)| available_mods.size_of(entry))
        .collect();
    let is_set = objects.iter().any(|(_, entry)| entry.size.is_some());
    let about = "Width, height and depth, in metres. It stretches the look and the solids, but not a body or its reach.";
    if !sizes.is_empty()
        && let Some(change) = widgets::row(ui, "size", about, is_set, |ui| {
            triple(ui, "Size", &sizes, &metres(0.01))
        })
    {
        set_each(
            editor,
            "size",
            objects,
            |draft, target, entry| match available_mods.size_of(entry) {
                Some(size) => draft.set_size(target, change.map(|change| with(size, change))),
                None => Ok(()),
            },
        );
    }
}

fn tilt(editor: &mut Editor, ui: &mut Ui, objects: &[(Target, Entry)]) {
    let is_upright = |entry| {
        editor
            .bench()
            .kind_of(entry)
            .is_some_and(|kind| kind.stays_upright())
    };
    let is_set = objects.iter().any(|(_, entry)| entry.tilt.0 != Vec2::ZERO);
    if !is_set && objects.iter().any(|(_, entry)| is_upright(entry)) {
        return;
    }
    let degrees = NumberField::around(100.0, -180.0..=180.0, "°");
    let fields = |ui: &mut Ui| {
        let changes = ["Pitch", "Roll"]
            .into_iter()
            .enumerate()
            .filter_map(|(axis, label)| {
                let angles = objects.iter().map(|(_, entry)| entry.tilt.0[axis]);
                Some((axis, widgets::number(ui, label, angles, &degrees)?))
            });
        changes.last()
    };
    let about = "Pitch lifts its front, and roll lifts its right side. It turns about the centre of its base.";
    if let Some(change) = widgets::row(ui, "tilt", about, is_set, fields) {
        set_each(editor, "tilt", objects, |draft, target, entry| {
            let mut tilt = entry.tilt.0;
            match change {
                Some((axis, change)) => tilt[axis] = change.of(tilt[axis]),
                None => tilt = Vec2::ZERO,
            }
            draft.set_tilt(target, tilt)
        });
    }
}

/// The way from a copy to its parts, and back.
fn prefab(editor: &mut Editor, ui: &mut Ui, target: Target, selected: usize) {
    let document = editor.bench().document();
    if selected > 1 || document.prefab(target.key).is_none() {
        return;
    }
    let others: Vec<_> = match target.part {
        Some(_) => vec![target.key.into()],
        None => document.parts(target.key).collect(),
    };
    let is_clicked = |other: &Target| ui.link(format!("Edit {}", document.name(*other))).clicked();
    if let Some(other) = others.into_iter().filter(is_clicked).last() {
        editor.room.bench.select([other]);
    }
}

/// An object that can't be read is mended as text.
fn unreadable(editor: &mut Editor, ui: &mut Ui, target: Target) {
    ui.heading("Can't be read");
    ui.add(
        egui::Label::new("The Problems panel says why. Until you fix it, it is saved unchanged.")
            .wrap(),
    );
    let written = editor.bench().document().text(target).unwrap_or_default();
    let id = ui.id().with(written);
    let mut text: String = ui
        .data(|data| data.get_temp(id))
        .unwrap_or_else(|| written.into());
    widgets::name(
        &ui.add(TextEdit::multiline(&mut text).code_editor()),
        "Its text",
    );
    if ui.button("Apply").clicked() {
        editor.edit(&editor.step_name("Rewrite"), |draft| {
            draft.set_text(target, &text)
        });
    }
    ui.data_mut(|data| data.insert_temp(id, text));
}
