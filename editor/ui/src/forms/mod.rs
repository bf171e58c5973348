//! The form for any value that has a schema. It knows no file's fields: it shows what the schema declares.

mod inline;
pub(crate) mod names;

use authoring::{FormEdit, FormView, ValuePath, entries, variant_of};
use content::{Fallback, Field, Names, Schema, ValueRef};
use egui::collapsing_header::CollapsingState;
use egui::{Button, Label, RichText, Ui, vec2};

use crate::style::{theme, widgets};

/// Points, for a row's name.
const LABEL: f32 = 104.0;
/// Points at the end of a row, for its buttons.
const BUTTONS: f32 = 64.0;

pub struct Form<'a> {
    view: &'a FormView,
    /// What can be chosen for a text that names something.
    names: &'a dyn Fn(Names) -> Vec<String>,
    /// How many levels begin open.
    pub open_levels: usize,
    /// What the user has done in this frame.
    pub edits: Vec<(ValuePath, FormEdit)>,
}

/// One value, as a row shows it.
#[derive(Clone, Copy)]
struct Row<'r> {
    path: &'r ValuePath,
    name: Name<'r>,
    schema: &'r Schema,
    /// `None` if the file leaves it out.
    spot: Option<ValueRef<'r>>,
    /// Of the struct that it is a field of.
    holder: Option<ValueRef<'r>>,
}

#[derive(Clone, Copy)]
enum Name<'r> {
    Field(&'r Field),
    Key(&'r str),
    Item(usize),
    /// A field that the schema doesn't have.
    Unknown(&'r str),
}

/// Whether a value that has fields or items is written as its schema says.
pub fn fits(schema: &Schema, spot: ValueRef) -> bool {
    let is_named = spot.names().next().is_some() || spot.items().len() == 0;
    match schema {
        Schema::Struct(..) => spot.written().ends_with(')') && is_named,
        Schema::List(_) => spot.written().starts_with('['),
        Schema::Map(_) => spot.written().starts_with('{'),
        Schema::Tuple(items) => spot.items().len() == items.len() && spot.names().next().is_none(),
        _ => true,
    }
}

/// Whether it takes rows of its own.
fn is_a_group(schema: &Schema) -> bool {
    match schema.given() {
        Schema::Struct(..) | Schema::List(_) | Schema::Map(_) => true,
        Schema::Tuple(items) => items.iter().any(is_a_group),
        _ => false,
    }
}

impl<'a> Form<'a> {
    pub fn new(view: &'a FormView, names: &'a dyn Fn(Names) -> Vec<String>) -> Self {
        Self {
            view,
            names,
            open_levels: 0,
            edits: Vec::new(),
        }
    }

    /// The rows of all that is inside the value at `path`.
    pub fn show(&mut self, ui: &mut Ui, path: &ValuePath, schema: &Schema) {
        self.contents(ui, path, &schema.given(), path.find(self.view.top()));
    }

    fn contents(&mut self, ui: &mut Ui, path: &ValuePath, schema: &Schema, spot: Option<ValueRef>) {
        let items = || spot.into_iter().flat_map(ValueRef::items).enumerate();
        let mut row = |ui: &mut Ui, path, name, schema, item| {
            self.row(
                ui,
                Row {
                    path: &path,
                    name,
                    schema,
                    spot: Some(item),
                    holder: None,
                },
            )
        };
        match schema {
            Schema::Struct(fields, _) => self.fields(ui, path, fields, spot),
            Schema::Tuple(schemas) => {
                for ((index, item), schema) in items().zip(schemas) {
                    match schema.given() {
                        list @ Schema::List(_) if fits(&list, item) => {
                            self.contents(ui, &path.item(index), &list, Some(item))
                        }
                        _ => {
                            _ = ui.horizontal(|ui| {
                                self.inline(ui, &path.item(index), schema, item, None)
                            })
                        }
                    }
                }
            }
            Schema::List(inner) => {
                items().for_each(|(index, item)| {
                    row(ui, path.item(index), Name::Item(index), inner, item)
                });
                self.add_button(ui, path, path.item(items().count()), inner);
            }
            Schema::Map(inner) => {
                spot.into_iter()
                    .flat_map(entries)
                    .for_each(|(key, value)| row(ui, path.key(key), Name::Key(key), inner, value));
                let keys = (1..).map(|number| {
                    if number == 1 {
                        "new".into()
                    } else {
                        format!("new-{number}")
                    }
                });
                let key = keys
                    .into_iter()
                    .find(|key: &String| spot.is_none_or(|map| map.get(key).is_none()))
                    .unwrap_or_default();
                self.add_button(ui, path, path.key(&key), inner);
            }
            _ => {}
        }
    }

    fn add_button(&mut self, ui: &mut Ui, holder: &ValuePath, new: ValuePath, schema: &Schema) {
        let button = ui.small_button("+ Add");
        widgets::name(&button, &format!("Add to {holder}"));
        if button.clicked() {
            self.add(ui, new, schema);
        }
    }

    /// It is opened, as it is to be filled in.
    fn add(&mut self, ui: &Ui, path: ValuePath, schema: &Schema) {
        let mut state = CollapsingState::load_with_default_open(ui.ctx(), self.id(&path), true);
        state.set_open(true);
        state.store(ui.ctx());
        self.edits.push((path, FormEdit::Set(schema.blank())));
    }

    fn id(&self, path: &ValuePath) -> egui::Id {
        egui::Id::new((self.view.name(), path))
    }

    /// Those that are optional and left out are offered in one list at the end.
    fn fields(
        &mut self,
        ui: &mut Ui,
        path: &ValuePath,
        fields: &[Field],
        holder: Option<ValueRef>,
    ) {
        let given = |field: &Field| {
            holder?
                .get(field.name)
                .filter(|spot| spot.written() != "None")
        };
        let (mut shown, absent): (Vec<_>, Vec<_>) = fields
            .iter()
            .partition(|field| !field.is_optional() || given(field).is_some());
        shown.sort_by_key(|field| is_a_group(&field.schema));
        for field in shown {
            self.row(
                ui,
                Row {
                    path: &path.field(field.name),
                    name: Name::Field(field),
                    schema: &field.schema,
                    spot: given(field),
                    holder,
                },
            );
        }
        for (name, value) in holder
            .into_iter()
            .flat_map(entries)
            .filter(|(name, _)| fields.iter().all(|field| field.name != *name))
        {
            self.row(
                ui,
                Row {
                    path: &path.field(name),
                    name: Name::Unknown(name),
                    schema: &Schema::Literal,
                    spot: Some(value),
                    holder: None,
                },
            );
        }
        let label = if path.0.is_empty() {
            "Add a field".into()
        } else {
            format!("Add a field to {path}")
        };
        let list = || absent.iter().map(|field| field.name.into()).collect();
        let chosen = (!absent.is_empty())
            .then(|| widgets::choice(ui, &label, "+ Add a field", list))
            .flatten();
        if let Some(field) = absent
            .iter()
            .find(|field| Some(field.name) == chosen.as_deref())
        {
            self.add(ui, path.field(field.name), &field.schema);
        }
    }

    fn row(&mut self, ui: &mut Ui, row: Row) {
        let (schema, path) = (row.schema.given(), row.path);
        if is_a_group(&schema) && row.spot.is_none_or(|spot| fits(&schema, spot)) {
            return self.group(ui, row, &schema);
        }
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.add_space(ui.spacing().indent);
            self.label(ui, row, true);
            ui.add_enabled_ui(
                !matches!(row.name, Name::Field(field) if field.is_fixed),
                |ui| self.value(ui, row),
            );
            self.buttons(ui, row);
        });
        if let (Schema::Enum(variants), Some(spot)) = (&schema, row.spot)
            && let Some(variant) = variants
                .iter()
                .find(|variant| variant.name == variant_of(spot))
            && is_a_group(&variant.holds)
            && fits(&variant.holds, spot)
        {
            ui.indent(self.id(path), |ui| {
                self.contents(ui, path, &variant.holds, Some(spot))
            });
        }
    }

    fn value(&mut self, ui: &mut Ui, row: Row) {
        match (row.spot, row.name) {
            (Some(spot), _) => self.inline(ui, row.path, row.schema, spot, row.holder),
            (
                None,
                Name::Field(Field {
                    default: Fallback::Written(text),
                    ..
                }),
            ) => self.unwritten(ui, row.path, row.schema, text),
            (None, _) => self.unwritten(ui, row.path, row.schema, &row.schema.blank()),
        }
    }

    fn group(&mut self, ui: &mut Ui, row: Row, schema: &Schema) {
        let has_items = row.spot.is_some_and(|spot| spot.items().len() > 0);
        let mut state = CollapsingState::load_with_default_open(
            ui.ctx(),
            self.id(row.path),
            has_items && row.path.0.len() <= self.open_levels,
        );
        let heading = ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            let toggle = state.show_toggle_button(ui, egui::collapsing_header::paint_default_icon);
            widgets::name(&toggle, &format!("Open {}", row.path));
            if self.label(ui, row, false) {
                state.toggle(ui);
            }
            if !state.is_open() {
                self.summary(ui, row, schema);
            }
            self.buttons(ui, row);
        });
        state.show_body_indented(&heading.response, ui, |ui| {
            self.contents(ui, row.path, schema, row.spot)
        });
    }

    /// What a closed group shows of itself.
    fn summary(&mut self, ui: &mut Ui, row: Row, schema: &Schema) {
        let Some(holder) = row.spot else { return };
        let Schema::Struct(fields, _) = schema else {
            ui.weak(holder.items().len().to_string());
            return;
        };
        let mut shown = fields
            .iter()
            .filter(|field| field.is_inline)
            .filter_map(|field| Some((field, holder.get(field.name)?)))
            .peekable();
        if shown.peek().is_none() {
            let text = Vec::from_iter(holder.written().split_whitespace().take(24)).join(" ");
            ui.add_sized(
                vec2(
                    (ui.available_width() - BUTTONS).max(20.0),
                    ui.spacing().interact_size.y,
                ),
                Button::new(RichText::new(text).weak())
                    .right_text("")
                    .frame(false)
                    .truncate()
                    .sense(egui::Sense::hover()),
            );
        }
        for (field, spot) in shown {
            self.inline(
                ui,
                &row.path.field(field.name),
                &field.schema,
                spot,
                Some(holder),
            );
        }
    }

    /// Says whether it is clicked.
    fn label(&mut self, ui: &mut Ui, row: Row, is_a_column: bool) -> bool {
        let is_own = self.view.inherits() && self.view.is_own(row.path);
        let (text, doc, color) = match row.name {
            Name::Key(key) => {
                let renamed =
                    widgets::text(ui, &format!("Rename {}", row.path), Some(key), LABEL - 8.0).1;
                self.edits
                    .extend(renamed.map(|name| (row.path.clone(), FormEdit::Rename(name))));
                return false;
            }
            Name::Unknown(name) => (name.into(), "The game knows no such field.", theme::ERROR),
            Name::Item(index) => ((index + 1).to_string(), "", ui.visuals().weak_text_color()),
            Name::Field(field) if row.spot.is_none() && field.is_required() => {
                (field.name.into(), "This field is required.", theme::ERROR)
            }
            Name::Field(field) if row.spot.is_none() => {
                (field.name.into(), field.doc, ui.visuals().weak_text_color())
            }
            Name::Field(field) => (field.name.into(), field.doc, ui.visuals().text_color()),
        };
        let label =
            Label::new(RichText::new(text).color(if is_own { theme::SELECTED } else { color }))
                .sense(egui::Sense::click());
        let response = ui.add(label);
        let width = if matches!(row.name, Name::Item(_)) {
            16.0
        } else if is_a_column {
            LABEL
        } else {
            0.0
        };
        ui.add_space((width - response.rect.width()).max(0.0));
        let is_clicked = response.clicked();
        if !doc.is_empty() {
            response.on_hover_text(doc);
        }
        is_clicked
    }

    fn buttons(&mut self, ui: &mut Ui, row: Row) {
        let can_remove =
            row.spot.is_some() && !matches!(row.name, Name::Field(field) if !field.is_optional());
        let can_reset = match row.name {
            _ if self.view.inherits() => {
                !matches!(row.name, Name::Item(_))
                    && self.view.is_own(row.path)
                    && self.view.is_inherited(row.path)
            }
            Name::Field(field) => {
                row.spot.is_some() && matches!(field.default, Fallback::Written(_))
            }
            _ => false,
        };
        let is_added = self.view.inherits()
            && !self.view.is_inherited(row.path)
            && row.spot.is_some()
            && matches!(row.name, Name::Field(field) if matches!(field.default, Fallback::Written(_)));
        let all = [
            (can_reset || is_added, "⟲", "Reset", FormEdit::Reset),
            (
                matches!(row.name, Name::Item(1..)),
                "⬆",
                "Move up",
                FormEdit::Raise,
            ),
            (can_remove, "×", "Remove", FormEdit::Remove),
        ];
        for (_, mark, verb, edit) in all.into_iter().filter(|(is_offered, ..)| *is_offered) {
            let button = ui.add(Button::new(mark).frame(false)).on_hover_text(verb);
            widgets::name(&button, &format!("{verb} {}", row.path));
            if button.clicked() {
                self.edits.push((row.path.clone(), edit));
            }
        }
    }
}
