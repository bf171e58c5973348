//! The widgets for the values that fit in one row.

use authoring::{FormEdit, ValuePath, notation, variant_of};
use content::{Color, Schema, Source, ValueRef, Variant, quoted};
use egui::Ui;

use super::{BUTTONS, Form, fits, is_a_group};
use crate::style::widgets::{self, NumberField};

const NOTHING: &str = "(nothing)";
const FIXED: &str = "(a fixed value)";

impl Form<'_> {
    /// A value that the file leaves out, shown as its default `text`. An edit of any part of it writes it whole.
    pub fn unwritten(&mut self, ui: &mut Ui, path: &ValuePath, schema: &Schema, text: &str) {
        let Ok(source) = Source::fragment(text) else {
            return;
        };
        let earlier = self.edits.len();
        self.inline(ui, path, schema, source.top(), None);
        for (inner, edit) in &mut self.edits[earlier..] {
            if let Some(Ok(whole)) = inner
                .0
                .strip_prefix(&path.0[..])
                .map(|rest| edit.apply(text, &ValuePath(rest.into())))
            {
                (*inner, *edit) = (path.clone(), FormEdit::Set(whole));
            }
        }
    }

    /// `holder` is the struct that it is a field of.
    pub fn inline(
        &mut self,
        ui: &mut Ui,
        path: &ValuePath,
        schema: &Schema,
        spot: ValueRef,
        holder: Option<ValueRef>,
    ) {
        let (label, text) = (format!("Set {path}"), spot.read::<String>());
        let width = (ui.clip_rect().right() - ui.cursor().left() - BUTTONS).clamp(90.0, 520.0);
        let schema = schema.given();
        let new = match (&schema, text) {
            (
                &Schema::Number {
                    low,
                    high,
                    is_whole,
                },
                _,
            ) if let Ok(number) = spot.read::<f32>() => {
                let usual = NumberField::around(number, low..=high, "");
                let field = NumberField {
                    is_whole,
                    speed: if is_whole {
                        usual.speed.max(0.1)
                    } else {
                        usual.speed
                    },
                    ..usual
                };
                widgets::number(ui, &label, [number].into_iter(), &field)
                    .map(|change| notation::number(change.of(number)))
            }
            (Schema::Flag, _) if let Ok(mut flag) = spot.read::<bool>() => {
                let checkbox = ui.add(egui::Checkbox::without_text(&mut flag));
                widgets::name(&checkbox, &label);
                checkbox.changed().then(|| flag.to_string())
            }
            (Schema::Text, Ok(text)) => widgets::text(ui, &label, Some(&text), width)
                .1
                .map(|text| quoted(&text)),
            (Schema::Choice(choices), Ok(text)) => {
                widgets::choice(ui, &label, &text, || choices.clone()).map(|text| quoted(&text))
            }
            (&Schema::Name(names), Ok(text)) => {
                let list = || {
                    [NOTHING.into()]
                        .into_iter()
                        .chain((self.names)(names))
                        .collect()
                };
                let chosen = widgets::choice(
                    ui,
                    &label,
                    if text.is_empty() { NOTHING } else { &text },
                    list,
                );
                chosen.map(|name| quoted(if name == NOTHING { "" } else { &name }))
            }
            (Schema::Color, Ok(text)) => widgets::color(
                ui,
                &label,
                text.parse().unwrap_or(Color([160; 3])),
                text.is_empty(),
            )
            .map(|color| quoted(&String::from(color))),
            (Schema::Window, _) => {
                return self.inline(
                    ui,
                    path,
                    &Schema::Tuple(vec![Schema::number(0.0, 1.0); 2]),
                    spot,
                    None,
                );
            }
            (Schema::Literal, _)
                if let Some(Ok(declared)) =
                    holder.and_then(|holder| Some(holder.get("type")?.read::<content::Form>())) =>
            {
                self.inline(ui, path, &declared.values(), spot, None);
                if let Some(Ok(unit)) =
                    holder.and_then(|holder| Some(holder.get("unit")?.read::<String>()))
                {
                    ui.weak(unit);
                }
                return;
            }
            (Schema::Bound(inner), text) => self.bound(ui, path, inner, (spot, text.ok())),
            (Schema::Tuple(items), _) if fits(&schema, spot) => {
                for (index, (schema, item)) in items.iter().zip(spot.items()).enumerate() {
                    self.inline(ui, &path.item(index), schema, item, None);
                }
                return;
            }
            (Schema::Enum(variants), _)
                if let Some(variant) = variants
                    .iter()
                    .find(|variant| variant.name == variant_of(spot)) =>
            {
                let chosen = widgets::choice(ui, &label, variant.name, || {
                    variants.iter().map(|variant| variant.name.into()).collect()
                });
                if spot.items().len() > 0 && !is_a_group(&variant.holds) {
                    self.inline(ui, path, &variant.holds, spot, None);
                }
                variants
                    .iter()
                    .find(|other| {
                        Some(other.name) == chosen.as_deref() && other.name != variant.name
                    })
                    .map(Variant::blank)
            }
            // It isn't what its schema says, so it is mended as RON.
            _ => widgets::text(ui, &label, Some(spot.written()), width).1,
        };
        self.edits
            .extend(new.map(|text| (path.clone(), FormEdit::Set(text))));
    }

    /// A value, or the property that it follows, with that property's default.
    fn bound(
        &mut self,
        ui: &mut Ui,
        path: &ValuePath,
        inner: &Schema,
        (spot, text): (ValueRef, Option<String>),
    ) -> Option<String> {
        let view = self.view;
        let props = view
            .top()
            .get("props")
            .filter(|props| props.items().len() > 0);
        let followed = text.as_deref().and_then(|text| text.strip_prefix('$'));
        let declared = followed.and_then(|name| Some((name, props?.get(name)?)));
        let default = declared.and_then(|(_, declared)| declared.get("default"));
        match (declared.zip(default), followed) {
            (Some(((name, declared), default)), _) => {
                let place = ValuePath::of("props").key(name).field("default");
                ui.push_id(path, |ui| {
                    self.inline(ui, &place, &Schema::Literal, default, Some(declared))
                });
            }
            (None, None) => self.inline(ui, path, inner, spot, None),
            (None, Some(_)) => {}
        }
        if props.is_none() && followed.is_none() {
            return None;
        }
        let button = ui.add(
            egui::Button::new(
                egui::RichText::new(format!("${}", followed.unwrap_or_default())).weak(),
            )
            .frame(followed.is_some()),
        );
        let button =
            button.on_hover_text("A field can follow a property, which each object can set");
        widgets::name(&button, &format!("Have {path} follow"));
        let list = || {
            [FIXED.into()]
                .into_iter()
                .chain(
                    props
                        .into_iter()
                        .flat_map(ValueRef::names)
                        .map(String::from),
                )
                .collect()
        };
        Some(
            match widgets::list_under(&button, followed.unwrap_or(FIXED), list)?.as_str() {
                FIXED if followed.is_none() => return None,
                FIXED => default.map_or_else(|| inner.blank(), |default| default.written().into()),
                name => quoted(&format!("${name}")),
            },
        )
    }
}
