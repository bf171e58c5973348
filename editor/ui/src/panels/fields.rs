//! The widget for each type of property.

use authoring::Target;
use content::{Form, Placement, Property, Targets, Value};
use egui::Ui;

use super::choices;
use crate::editor::Editor;
use crate::files::RoomChange;
use crate::style::widgets::{self, NumberField};

/// What a reference to nothing is called in its list.
const NOTHING: &str = "(nothing)";
const WINS: &str = "(nowhere: it wins)";
const NEW_ROOM: &str = "(a new room)";
const FIRST_START: &str = "(its first)";

/// One property of the selected objects.
pub struct Field<'a> {
    pub editor: &'a Editor,
    pub name: &'a str,
    pub property: &'a Property,
    /// One for each object.
    pub values: &'a [&'a Value],
    /// The first of the objects.
    pub owner: (Target, &'a Placement),
}

/// One of a `list`, or empty text for `none`.
fn optional(
    ui: &mut Ui,
    label: &str,
    (current, none): (&str, &str),
    list: impl FnOnce() -> Vec<String>,
) -> Option<String> {
    let shown = if current.is_empty() { none } else { current };
    let chosen = widgets::choice(ui, label, shown, || {
        [none.into()].into_iter().chain(list()).collect()
    })?;
    Some(if chosen == none {
        String::new()
    } else {
        chosen
    })
}

/// Another of the sounds at hand, or an empty name for none.
pub fn sound(editor: &Editor, ui: &mut Ui, label: &str, current: &str) -> Option<String> {
    optional(ui, label, (current, NOTHING), || {
        editor
            .bench()
            .available_mods()
            .catalogue
            .sound_ids()
            .collect()
    })
}

impl Field<'_> {
    /// A new value for each object, if it has been changed. A room that it asks to open goes in `opened`.
    pub fn show(&self, ui: &mut Ui, opened: &mut Option<RoomChange>) -> Option<Vec<Value>> {
        match self.property.form {
            Form::Number(low, high) | Form::Whole(low, high) => self.number(ui, low..=high),
            _ => self
                .other(ui, opened)
                .map(|value| vec![value; self.values.len()]),
        }
    }

    fn label(&self) -> String {
        format!("Set {}", self.name)
    }

    fn number(&self, ui: &mut Ui, range: std::ops::RangeInclusive<f32>) -> Option<Vec<Value>> {
        let mut field = NumberField::around(
            self.property.default.0.number()?,
            range,
            &self.property.unit,
        );
        if matches!(self.property.form, Form::Whole(..)) {
            (field.is_whole, field.speed) = (true, field.speed.max(0.1));
        }
        let numbers = self.values.iter().filter_map(|value| value.number());
        let change = widgets::number(ui, &self.label(), numbers.clone(), &field)?;
        Some(
            numbers
                .map(|number| Value::Number(change.of(number)))
                .collect(),
        )
    }

    fn other(&self, ui: &mut Ui, opened: &mut Option<RoomChange>) -> Option<Value> {
        let Self {
            editor,
            name,
            owner: (target, placed),
            ..
        } = *self;
        let (first, label, mods) = (
            *self.values.first()?,
            &self.label(),
            editor.bench().available_mods(),
        );
        let is_mixed = self.values.iter().any(|value| *value != first);
        let current = &if is_mixed {
            "mixed".into()
        } else {
            first.text().unwrap_or_default()
        };
        let kinds = || choices::kinds(editor, &placed.kind, name);
        let objects = || choices::objects(editor, (target, &placed.kind), name);
        let chosen = match (&self.property.form, first) {
            (Form::Choice(all), _) => widgets::choice(ui, label, current, || all.clone()),
            (Form::Sound, _) => sound(editor, ui, label, current),
            (Form::Dialogue, _) => optional(ui, label, (current, NOTHING), || {
                mods.catalogue.dialogue_ids().collect()
            }),
            (Form::Material, _) => {
                let current = if is_mixed {
                    current
                } else {
                    &placed.kind.author.qualify(current)
                };
                widgets::choice(ui, label, current, || mods.building_materials())
            }
            (Form::Kind, _) => widgets::choice(ui, label, current, kinds),
            (Form::KindOrNone, _) => optional(ui, label, (current, NOTHING), kinds),
            (Form::Object, _) => optional(ui, label, (current, NOTHING), objects),
            (Form::Objects, _) => return self.objects(ui, (first, current), objects),
            (Form::Room, _) => self.room(ui, current, opened),
            (Form::Start, _) => {
                let room = placed
                    .kind
                    .exit
                    .as_ref()
                    .map(|exit| exit.to.of(&placed.props))
                    .unwrap_or_default();
                optional(ui, label, (current, FIRST_START), || {
                    choices::starts(editor, &room)
                })
            }
            (Form::ColorOrNone, _) => {
                let own = if let Value::Color(color) = first {
                    Some(*color)
                } else {
                    None
                };
                let color =
                    widgets::optional_color(ui, label, own, content::Color([160; 3]), is_mixed)?;
                Some(color.map(String::from).unwrap_or_default())
            }
            (_, Value::Heights(heights)) => {
                let [columns, rows] = heights.counts();
                ui.weak(format!("{columns} × {rows}; use a brush"));
                None
            }
            (_, &Value::Flag(mut flag)) => {
                let checkbox =
                    ui.add(egui::Checkbox::without_text(&mut flag).indeterminate(is_mixed));
                widgets::name(&checkbox, label);
                return checkbox.changed().then_some(Value::Flag(flag));
            }
            (_, Value::Color(color)) => {
                return widgets::color(ui, label, *color, is_mixed).map(Value::Color);
            }
            _ => {
                return widgets::text(
                    ui,
                    label,
                    Some(current.as_str()).filter(|_| !is_mixed),
                    // The rest of the row is for the button that resets it.
                    (ui.clip_rect().right() - ui.cursor().left() - 48.0).max(140.0),
                )
                .1
                .map(Value::Text);
            }
        };
        self.property
            .accept(name, &content::Literal(Value::Text(chosen?)))
            .ok()
    }

    /// Choosing one adds it, or takes it away if it is there.
    fn objects(
        &self,
        ui: &mut Ui,
        (first, current): (&Value, &str),
        list: impl FnOnce() -> Vec<String>,
    ) -> Option<Value> {
        let chosen = optional(ui, &self.label(), (current, NOTHING), list)?;
        let mut ids = first.object_ids().to_vec();
        match ids.iter().position(|id| *id == chosen) {
            _ if chosen.is_empty() => ids.clear(),
            Some(place) => _ = ids.remove(place),
            None => ids.push(chosen),
        }
        Some(Targets(ids).into())
    }

    fn room(&self, ui: &mut Ui, current: &str, opened: &mut Option<RoomChange>) -> Option<String> {
        let list = || {
            [NEW_ROOM.into()]
                .into_iter()
                .chain(choices::rooms(self.editor))
                .collect()
        };
        let chosen = optional(ui, &self.label(), (current, WINS), list);
        if !current.is_empty() && content::Room::is_a_file(current) && self.values.len() == 1 {
            let button = ui
                .small_button("Edit")
                .on_hover_text("Open that room, or begin it");
            widgets::name(&button, "Edit that room");
            if button.clicked() {
                *opened = Some(RoomChange::Beside(current.into()));
            }
        }
        chosen.map(|chosen| {
            if chosen == NEW_ROOM {
                choices::new_room(self.editor)
            } else {
                chosen
            }
        })
    }
}
