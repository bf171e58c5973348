//! The inspector's rows for the properties that kinds declare: a widget for each type.

use std::collections::BTreeSet;

use authoring::{Target, notation};
use content::{Entry, Form, Placement, Property, Value};
use egui::Ui;

use super::inspector::set_each;
use super::patches;
use crate::editor::Editor;
use crate::style::theme;
use crate::style::widgets;
use crate::style::widgets::NumberField;

/// What a reference to nothing is called in its list.
const NOTHING: &str = "(nothing)";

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
    widgets::form(ui, "properties", |ui| {
        for (name, property) in placed
            .first()
            .into_iter()
            .flat_map(|first| &first.kind.props)
        {
            let has_it = |other: &Placement| {
                other
                    .kind
                    .props
                    .get(name)
                    .is_some_and(|own| own.form == property.form)
            };
            if !placed.iter().all(has_it) {
                continue;
            }
            let values: Vec<_> = placed
                .iter()
                .filter_map(|other| other.props.get(name))
                .collect();
            let is_set = known
                .iter()
                .any(|(_, entry)| entry.props.contains_key(name));
            let about = about(property, histories.get(name));
            let field = |ui: &mut Ui| match property.form {
                Form::Number(..) | Form::Whole(..) => dial(ui, name, property, &values),
                _ => field(editor, ui, name, property, &values, known[0].0)
                    .map(|value| vec![value; values.len()]),
            };
            if let Some(new) = widgets::row(ui, name, &about, is_set, field) {
                editor.edit(&editor.step_name(&format!("Set {name} of")), |draft| {
                    let mut each = known.iter().enumerate();
                    each.try_for_each(|(place, (target, _))| {
                        draft.set_prop(*target, name, new.as_ref().and_then(|new| new.get(place)))
                    })
                });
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
                "No kind at hand has this property. It is saved as it is.",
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

/// A new number for each of `values`.
fn dial(ui: &mut Ui, name: &str, property: &Property, values: &[&Value]) -> Option<Vec<Value>> {
    let (Form::Number(low, high) | Form::Whole(low, high)) = property.form else {
        return None;
    };
    let number = |value: &Value| {
        if let Value::Number(number) = value {
            Some(*number)
        } else {
            None
        }
    };
    let mut dial = NumberField::around(number(&property.default.0)?, low..=high, &property.unit);
    if matches!(property.form, Form::Whole(..)) {
        (dial.is_whole, dial.speed) = (true, dial.speed.max(0.1));
    }
    let numbers = values.iter().filter_map(|value| number(value));
    let change = widgets::number(ui, &format!("Set {name}"), numbers.clone(), &dial)?;
    Some(
        numbers
            .map(|number| Value::Number(change.of(number)))
            .collect(),
    )
}

/// Another of the sounds at hand, or an empty name for none.
pub fn sound(editor: &Editor, ui: &mut Ui, label: &str, current: &str) -> Option<String> {
    let all = || {
        [NOTHING.into()]
            .into_iter()
            .chain(editor.bench().available_mods().catalogue.sound_ids())
            .collect()
    };
    let chosen = widgets::choice(
        ui,
        label,
        if current.is_empty() { NOTHING } else { current },
        all,
    )?;
    Some(if chosen == NOTHING {
        String::new()
    } else {
        chosen
    })
}

fn field(
    editor: &Editor,
    ui: &mut Ui,
    name: &str,
    property: &Property,
    values: &[&Value],
    owner: Target,
) -> Option<Value> {
    let (first, label) = (*values.first()?, format!("Set {name}"));
    let is_mixed = values.iter().any(|value| *value != first);
    let mut choose = |current: &str, list: &dyn Fn() -> Vec<String>| {
        widgets::choice(ui, &label, if is_mixed { "mixed" } else { current }, list)
    };
    let (document, available_mods) = (editor.bench().document(), editor.bench().available_mods());
    match (&property.form, first) {
        (Form::Choice(choices), Value::Text(current)) => {
            choose(current, &|| choices.clone()).map(Value::Text)
        }
        (Form::Sound, Value::Text(current)) => {
            sound(editor, ui, &label, if is_mixed { "mixed" } else { current }).map(Value::Text)
        }
        (Form::Dialogue, Value::Text(current)) => {
            let all = || {
                [NOTHING.into()]
                    .into_iter()
                    .chain(available_mods.catalogue.dialogue_ids())
                    .collect()
            };
            let chosen = choose(if current.is_empty() { NOTHING } else { current }, &all)?;
            Some(Value::Text(if chosen == NOTHING {
                String::new()
            } else {
                chosen
            }))
        }
        (_, Value::Heights(heights)) => {
            let [columns, rows] = heights.counts();
            ui.weak(format!("{columns} × {rows}; use a brush"));
            None
        }
        (_, Value::Kind(current)) => {
            let kinds = || {
                available_mods
                    .catalogue
                    .kind_ids()
                    .map(ToString::to_string)
                    .collect()
            };
            choose(current.as_ref(), &kinds)?
                .parse()
                .ok()
                .map(Value::Kind)
        }
        (_, Value::Object(current)) => {
            let objects = || {
                let siblings = document
                    .parts(owner.key)
                    .filter_map(|part| Some(document.entry(part)?.id.clone()));
                let others = editor
                    .bench()
                    .scene()
                    .things()
                    .filter(|thing| thing.target.key != owner.key);
                [NOTHING.into()]
                    .into_iter()
                    .chain(siblings)
                    .chain(others.map(|thing| document.name(thing.target)))
                    .collect()
            };
            let chosen = choose(if current.is_empty() { NOTHING } else { current }, &objects)?;
            Some(Value::Object(if chosen == NOTHING {
                String::new()
            } else {
                chosen
            }))
        }
        (_, &Value::Flag(mut flag)) => {
            let checkbox = ui.add(egui::Checkbox::without_text(&mut flag).indeterminate(is_mixed));
            widgets::name(&checkbox, &label);
            checkbox.changed().then_some(Value::Flag(flag))
        }
        (_, Value::Color(color)) => widgets::color(ui, &label, *color, is_mixed).map(Value::Color),
        (_, Value::Text(text)) => {
            widgets::text(ui, &label, Some(text.as_str()).filter(|_| !is_mixed), 140.0)
                .1
                .map(Value::Text)
        }
        (_, Value::Number(_)) => None,
    }
}
