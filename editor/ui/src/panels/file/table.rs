//! A table as a grid, with each cell's widget by the type of its column.

use std::collections::BTreeMap;

use authoring::{FormEdit, ValuePath, entries};
use content::{Column, Described, Schema, ValueRef, quoted};
use egui::{Align, Button, CollapsingHeader, Layout, ScrollArea, Ui, vec2};

use super::Subject;
use crate::forms::Form;
use crate::style::widgets;

/// Points.
const COLUMN: f32 = 130.0;

pub fn show(ui: &mut Ui, subject: &Subject) -> Vec<(ValuePath, FormEdit)> {
    let top = subject.view.top();
    let rows = Vec::from_iter(top.get("rows").into_iter().flat_map(ValueRef::items));
    let declared = top.get("columns").into_iter().flat_map(entries);
    let declared = declared.map(|(name, column)| {
        (
            name,
            column
                .read::<Column>()
                .map_or(Schema::Literal, |column| column.values()),
        )
    });
    let columns = Vec::from_iter([("id", Schema::Text)].into_iter().chain(declared));
    let mut edits = subject.form(|form| {
        CollapsingHeader::new("Columns").show(ui, |ui| {
            ScrollArea::vertical().max_height(160.0).show(ui, |ui| {
                form.show(
                    ui,
                    &ValuePath::of("columns"),
                    &BTreeMap::<String, Column>::schema(),
                )
            })
        });
        if ui.button("Add a row").clicked() {
            let is_free = |id: &String| rows.iter().all(|row| row.field("id").written() != id);
            let id = (rows.len() + 1..)
                .map(|number| quoted(&format!("row-{number}")))
                .find(is_free)
                .unwrap_or_default();
            form.edits.push((
                ValuePath::of("rows").item(rows.len()),
                FormEdit::Set(format!("(id: {id})")),
            ));
        }
        ScrollArea::both().auto_shrink(false).show_rows(
            ui,
            ui.spacing().interact_size.y,
            rows.len() + 1,
            |ui, shown| {
                for index in shown {
                    ui.horizontal(|ui| match index.checked_sub(1) {
                        None => {
                            ui.add_space(
                                ui.spacing().interact_size.y + ui.spacing().item_spacing.x,
                            );
                            columns
                                .iter()
                                .for_each(|(name, _)| cell(ui, |ui| _ = ui.strong(*name)));
                        }
                        Some(index) => row(form, ui, (index, rows[index]), &columns),
                    });
                }
            },
        );
    });
    // A column's cells go with it.
    if let Some((path, edit @ (FormEdit::Rename(_) | FormEdit::Remove))) = edits
        .first_mut()
        .filter(|(path, _)| path.parent() == ValuePath::of("columns"))
    {
        if let FormEdit::Rename(name) = edit {
            *name = name.trim().replace([' ', '-'], "_");
        }
        let (name, edit) = (ValuePath(path.0[1..].into()).to_string(), edit.clone());
        let cells = rows
            .iter()
            .enumerate()
            .filter(|(_, row)| row.get(&name).is_some());
        edits.extend(
            cells.map(|(index, _)| (ValuePath::of("rows").item(index).field(&name), edit.clone())),
        );
    }
    edits
}

fn cell(ui: &mut Ui, show: impl FnOnce(&mut Ui)) {
    let (rect, _) = ui.allocate_exact_size(
        vec2(COLUMN, ui.spacing().interact_size.y),
        egui::Sense::hover(),
    );
    let mut inside = ui.new_child(
        egui::UiBuilder::new()
            .max_rect(rect)
            .layout(Layout::left_to_right(Align::Center)),
    );
    show(&mut inside);
}

fn row(form: &mut Form, ui: &mut Ui, (index, spot): (usize, ValueRef), columns: &[(&str, Schema)]) {
    let path = ValuePath::of("rows").item(index);
    let remove = ui
        .add_sized(
            egui::Vec2::splat(ui.spacing().interact_size.y),
            Button::new("×").frame(false),
        )
        .on_hover_text("Remove this row");
    widgets::name(&remove, &format!("Remove {path}"));
    form.edits
        .extend(remove.clicked().then(|| (path.clone(), FormEdit::Remove)));
    for (name, schema) in columns {
        let path = path.field(name);
        cell(ui, |ui| match (spot.get(name), schema) {
            (_, Schema::Map(_)) => {
                let button = ui.button(format!(
                    "{} amounts",
                    spot.get(name).map_or(0, |map| map.items().len())
                ));
                widgets::name(&button, &format!("Open {path}"));
                egui::Popup::menu(&button)
                    .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside)
                    .show(|ui| form.show(ui, &path, schema));
            }
            (Some(value), _) => form.inline(ui, &path, schema, value, None),
            (None, Schema::Number { .. }) => form.unwritten(ui, &path, schema, "0"),
            (None, _) => form.unwritten(ui, &path, schema, &schema.blank()),
        });
    }
}
