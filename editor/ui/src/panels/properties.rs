//! The inspector's rows for the properties that kinds declare, under their headings.

use std::collections::BTreeSet;

use authoring::{Target, notation};
use content::{Entry, Form, Placement, Property};
use egui::Ui;

use super::fields::Field;
use super::inspector::set_each;
use super::patches;
use crate::editor::Editor;
use crate::style::{theme, widgets};

/// Those that all the objects of known kinds have, with one type; then any that are written but
/// that no kind at hand declares.
pub fn show(editor: &mut Editor, ui: &mut Ui, objects: &[(Target, Entry)]) {
    let with_kinds = objects
        .iter()
        .filter_map(|object| Some((object.clone(), editor.bench().placement_of(&object.1)?)));
    let (known, placed): (Vec<_>, Vec<Placement>) = with_kinds.unzip();
    let histories = placed
        .first()
        .map(|first| patches::of_kind(editor, ui, &first.kind.id));
    let histories = &histories.unwrap_or_default().defaults;
    let mut opened = None;
    widgets::form(ui, "properties", |ui| {
        for (heading, mut group) in placed
            .first()
            .map(|first| first.kind.grouped_props())
            .unwrap_or_default()
        {
            group.retain(|(name, property)| {
                placed.iter().all(|other| {
                    other
                        .kind
                        .props
                        .get(*name)
                        .is_some_and(|own| own.form == property.form)
                })
            });
            if !heading.is_empty() && !group.is_empty() {
                ui.label(
                    egui::RichText::new(heading)
                        .strong()
                        .size(11.0)
                        .color(theme::GHOST),
                );
                ui.end_row();
            }
            for (name, property) in group {
                let values: Vec<_> = placed
                    .iter()
                    .filter_map(|other| other.props.get(name))
                    .collect();
                let is_set = known
                    .iter()
                    .any(|(_, entry)| entry.props.contains_key(name));
                let field = Field {
                    editor,
                    name,
                    property,
                    values: &values,
                    owner: (known[0].0, &placed[0]),
                };
                if let Some(new) = widgets::row(
                    ui,
                    name,
                    &about(property, histories.get(name)),
                    is_set,
                    |ui| field.show(ui, &mut opened),
                ) {
                    editor.edit(&editor.step_name(&format!("Set {name} of")), |draft| {
                        let mut each = known.iter().enumerate();
                        each.try_for_each(|(place, (target, _))| {
                            draft.set_prop(
                                *target,
                                name,
                                new.as_ref().and_then(|new| new.get(place)),
                            )
                        })
                    });
                }
            }
        }
        let undeclared = |entry: &Entry, name: &String| {
            editor
                .bench()
                .kind_of(entry)
                .is_none_or(|kind| !kind.props.contains_key(name))
        };
        let strays: BTreeSet<_> = (objects.iter())
            .flat_map(|(_, entry)| entry.props.keys().filter(|name| undeclared(entry, name)))
            .collect();
        for name in strays {
            let first = objects.iter().find_map(|(_, entry)| entry.props.get(name));
            let shown = |ui: &mut Ui| {
                ui.colored_label(
                    theme::WARNING,
                    first
                        .map(|literal| notation::value(&literal.0))
                        .unwrap_or_default(),
                );
                None::<()>
            };
            if widgets::row(
                ui,
                name,
                "No loaded kind has this property. It is saved as it is.",
                true,
                shown,
            )
            .is_some()
            {
                set_each(editor, name, objects, |draft, target, _| {
                    draft.set_prop(target, name, None)
                });
            }
        }
    });
    if let Some(change) = opened {
        editor.leave(change);
    }
}

fn about(property: &Property, history: Option<&String>) -> String {
    let range = match property.form {
        Form::Number(low, high) | Form::Whole(low, high) => {
            format!("From {low} to {high} {}", property.unit)
        }
        _ => String::new(),
    };
    let default = history
        .map(|history| format!("Default: {history}"))
        .unwrap_or_default();
    let lines = [property.doc.as_str(), range.trim_end(), &default].map(String::from);
    lines
        .into_iter()
        .filter(|line| !line.is_empty())
        .collect::<Vec<_>>()
        .join("\n")
}
