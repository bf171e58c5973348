//! A kind's typed properties, and the values that rooms and patches give them.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::de::{Deserializer, Error, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};

use super::color::Color;
use super::flags::Flags;
use super::heights::Heights;
use super::targets::Targets;
use crate::diagnostics::fix::Fix;
use crate::diagnostics::problem::{Problem, Problems};
use crate::ids::KindId;
use crate::limits;
use crate::schema::Described;
use crate::syntax::source::ValueRef;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    Number(f32),
    Flag(bool),
    Text(String),
    Color(Color),
    Kind(KindId),
    /// The id of another object in the room; empty for none.
    Object(String),
    Heights(Heights),
    /// The ids of several.
    Objects(Vec<String>),
}

impl Value {
    /// As a file would give it.
    pub fn literal(&self) -> Literal {
        let text = self.text().filter(|_| !matches!(self, Self::Objects(_)));
        Literal(text.map_or_else(|| self.clone(), Self::Text))
    }

    /// The ids of the objects that it names.
    pub fn object_ids(&self) -> &[String] {
        match self {
            Self::Object(id) if !id.is_empty() => std::slice::from_ref(id),
            Self::Objects(ids) => ids,
            _ => &[],
        }
    }

    /// A flag is 1 or 0.
    pub fn number(&self) -> Option<f32> {
        match *self {
            Self::Number(number) => Some(number),
            Self::Flag(flag) => Some(flag.into()),
            _ => None,
        }
    }

    /// All that a file writes in quotes. A list has commas between its ids.
    pub fn text(&self) -> Option<String> {
        match self {
            Self::Number(_) | Self::Flag(_) => None,
            Self::Text(text) | Self::Object(text) => Some(text.clone()),
            Self::Objects(ids) => Some(ids.join(", ")),
            Self::Color(color) => Some((*color).into()),
            Self::Kind(kind) => Some(kind.to_string()),
            Self::Heights(heights) => Some(heights.to_string()),
        }
    }
}

/// A value as a file gives it, before its property says what it means: a number, a flag, text or a list of ids.
#[derive(Clone, Debug, PartialEq)]
pub struct Literal(pub Value);

/// One declaration: it drives the checks, the inspector and the reference.
#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields)]
#[form(blank = "(type: Number(0, 100), default: 1)")]
pub struct Property {
    /// The sort of value that the property holds.
    #[serde(rename = "type")]
    pub form: Form,
    /// The value that the property has unless a room, a patch or code gives it another.
    #[form(inline)]
    pub default: Literal,
    /// The unit that is shown with a number, such as `"m"`.
    #[serde(default)]
    pub unit: String,
    /// A sentence that says what the property does. The editor shows it as a tooltip, and the Mods screen shows a
    /// setting's.
    #[serde(default)]
    pub doc: String,
    /// The names that the property had in earlier versions. Rooms, saves and patches can still use those names, but
    /// code must use the new one.
    #[serde(default)]
    pub was: Vec<String>,
    /// Only for a setting that is a `Choice`: the name of a table. The id of each of its rows is offered as a choice
    /// too, rows from patches included.
    #[serde(default)]
    #[form(names = Of(Table))]
    pub rows_of: Option<String>,
    /// The property's heading in the inspector, where `""` puts it first. Left out, the heading is chosen from the
    /// fields that follow the property.
    #[serde(default)]
    pub group: Option<String>,
    /// Its place in its kind's file.
    #[serde(skip)]
    pub(crate) order: usize,
}

/// The property that has or had `name`, and its name now.
pub fn find<'a>(
    declared: &'a BTreeMap<String, Property>,
    name: &str,
) -> Option<(&'a String, &'a Property)> {
    let renamed = || {
        declared
            .iter()
            .find(|(_, property)| property.was.iter().any(|old| old == name))
    };
    declared.get_key_value(name).or_else(renamed)
}

#[derive(Clone, Debug, PartialEq, Deserialize, Described)]
pub enum Form {
    /// `Number(low, high)` is a number in that range, with both ends included.
    Number(f32, f32),
    /// `Whole(low, high)` is a whole number in that range, with both ends included.
    Whole(f32, f32),
    /// The value is `true` or `false`.
    Flag,
    /// The value is any text in quotes, which can be translated.
    Text,
    /// `Choice(["a", "b"])` is one of those texts.
    Choice(Vec<String>),
    /// The value is a colour, such as `"#c2185b"`.
    Color,
    /// The value names a kind, as `mod:name`.
    Kind,
    /// The value is a colour, or `""` for none.
    ColorOrNone,
    /// The value names a kind, as `mod:name`, or is `""` for none.
    KindOrNone,
    /// The value is the id of another object in the room, or `""` for none.
    Object,
    /// The value is one object's id, or a list of ids. Code reads a list as its ids with commas between.
    Objects,
    /// The value names a material, as `mod:name`. A name with no `mod:` is one of the kind's own mod's.
    Material,
    /// The value names a room: a file in the same folder, such as `"cellar.ron"`, or a mod's room, as `mod:name`.
    Room,
    /// The value is the id of a start in the room that the object's `exit` leads to.
    Start,
    /// The value names a sound, as `mod:name`, or is `""` for none.
    Sound,
    /// The value names a dialogue, as `mod:name`, or is `""` for none.
    Dialogue,
    /// The value is a list of story flags, such as `"sword !horn"`. As a condition, that holds if `sword` is set and
    /// `horn` isn't. As an effect, it sets `sword` and clears `horn`.
    Flags,
    /// The value is a terrain's heights in metres, in rows from north to south, such as `"0 2 0; 0 1* 0"`.
    Heights,
}

impl Property {
    /// `literal` as a value of this property, which is called `name`.
    pub fn accept(&self, name: &str, literal: &Literal) -> Result<Value, Problem> {
        let needs = |what: &str, help: String| {
            Problem::error(format!("`{name}` must be {what}")).help(help)
        };
        let like = |example: &str| format!("write it like `{example}`");
        let text = match &literal.0 {
            Value::Text(text) => Some(text),
            _ => None,
        };
        if text.is_some_and(|text| text.len() > limits::LINE_BYTES)
            && !matches!(self.form, Form::Heights | Form::Flags)
        {
            return Err(needs(
                &format!("at most {} bytes long", limits::LINE_BYTES),
                "shorten it".into(),
            ));
        }
        match (&self.form, &literal.0) {
            (Form::Number(low, high) | Form::Whole(low, high), &Value::Number(number)) => {
                if !number.is_finite() || !(*low..=*high).contains(&number) {
                    let range = format!("from {low} to {high} {}", self.unit);
                    let nearest = number.max(*low).min(*high);
                    let help = format!("the nearest that is allowed is {nearest}");
                    Err(needs(range.trim_end(), help).fix(Fix::Write(nearest.to_string())))
                } else if matches!(self.form, Form::Whole(..)) && number.fract() != 0.0 {
                    let whole = number.round().to_string();
                    Err(needs("a whole number", like(&whole)).fix(Fix::Write(whole)))
                } else {
                    Ok(Value::Number(number))
                }
            }
            (Form::Number(..) | Form::Whole(..), _) => {
                Err(needs("a number", "write it with no quotes or unit".into()))
            }
            (Form::Flag, Value::Flag(_))
            | (
                Form::Text
                | Form::Sound
                | Form::Dialogue
                | Form::Material
                | Form::Room
                | Form::Start,
                Value::Text(_),
            ) => Ok(literal.0.clone()),
            (Form::ColorOrNone | Form::KindOrNone, Value::Text(text)) if text.is_empty() => {
                Ok(literal.0.clone())
            }
            (Form::Material, _) => Err(needs("a material's name", like("\"mod:material\""))),
            (Form::Room, _) => Err(needs("a room's name", like("\"cellar.ron\""))),
            (Form::Start, _) => Err(needs("a start's id", like("\"that-id\""))),
            (Form::Objects, Value::Objects(ids)) => {
                let mut distinct = Vec::new();
                for id in ids.iter().filter(|id| !id.is_empty()) {
                    if !distinct.contains(id) {
                        distinct.push(id.clone());
                    }
                }
                Ok(Targets(distinct).into())
            }
            (Form::Objects, _) => (text.cloned().map(Value::Object)).ok_or_else(|| {
                needs(
                    "an object's id, or a list of them",
                    like("[\"this-id\", \"that-id\"]"),
                )
            }),
            (Form::Flag, _) => Err(needs("`true` or `false`", like("true"))),
            (Form::Text, _) => Err(needs("text", like("\"this\""))),
            (Form::Sound, _) => Err(needs("a sound's name", like("\"mod:sound\""))),
            (Form::Dialogue, _) => Err(needs("a dialogue's name", like("\"mod:dialogue\""))),
            (Form::Flags, _) => text
                .ok_or_else(|| like("\"this !that\""))
                .and_then(|text| text.parse::<Flags>().map_err(String::from))
                .map(|_| literal.0.clone())
                .map_err(|help| needs("a list of flags", help)),
            (Form::Heights, _) => text
                .ok_or_else(|| like("\"0 1; 0 2\""))
                .and_then(|text| text.parse().map_err(String::from))
                .map(Value::Heights)
                .map_err(|help| needs("rows of heights", help)),
            (Form::Choice(choices), _) => (text.filter(|text| choices.contains(text)))
                .map(|text| Value::Text(text.clone()))
                .ok_or_else(|| {
                    let typed = text.map_or("", String::as_str);
                    needs("one of its choices", String::new()).meaning_text(typed, choices)
                }),
            (Form::Color | Form::ColorOrNone, _) => {
                (text.and_then(|text| text.parse().ok()).map(Value::Color))
                    .ok_or_else(|| needs("a colour", like("\"#c2185b\"")))
            }
            (Form::Kind | Form::KindOrNone, _) => {
                (text.and_then(|text| text.parse().ok()).map(Value::Kind))
                    .ok_or_else(|| needs("a kind's id", like("\"mod:kind\"")))
            }
            (Form::Object, _) => (text.cloned().map(Value::Object))
                .ok_or_else(|| needs("an object's id", like("\"that-id\""))),
        }
    }

    /// Whether it could have `value`, which some version of it had.
    pub fn allows(&self, value: &Value) -> bool {
        self.accept("", &value.literal())
            .is_ok_and(|same| same == *value)
    }

    /// Values that stand for all it can take: its default, and its choices or the ends of its range.
    pub(crate) fn extremes(&self) -> Vec<Value> {
        let mut values = Vec::from_iter(self.accept("", &self.default));
        if let Form::Number(low, high) | Form::Whole(low, high) = self.form {
            values.extend([Value::Number(low), Value::Number(high)]);
        } else if let Form::Choice(choices) = &self.form {
            values.extend(choices.iter().cloned().map(Value::Text));
        }
        values
    }
}

/// The values in force for an object. Objects that set none share their kind's.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Props(Arc<BTreeMap<String, Value>>);

/// Most are compared with the very same, for each figure in each picture.
impl PartialEq for Props {
    fn eq(&self, other: &Self) -> bool {
        self.is_clone_of(other) || self.0 == other.0
    }
}

impl Props {
    /// Whether one is a clone of the other, and neither has been set since.
    pub fn is_clone_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// About the bytes that these take, besides those of `defaults`.
    pub(crate) fn bytes_beyond(&self, defaults: &Self) -> usize {
        let bytes = |(name, value): (&String, &Value)| match value {
            Value::Text(text) | Value::Object(text) => 64 + name.len() + text.len(),
            Value::Objects(ids) => {
                64 + name.len() + ids.iter().map(|id| 24 + id.len()).sum::<usize>()
            }
            _ => 64 + name.len(),
        };
        if self.is_clone_of(defaults) {
            0
        } else {
            self.iter().map(bytes).sum()
        }
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        self.0.get(name)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&String, &Value)> {
        self.0.iter()
    }

    /// `value` is one that the property has accepted.
    pub fn set(&mut self, name: &str, value: Value) {
        Arc::make_mut(&mut self.0).insert(name.into(), value);
    }

    /// Sets each of `given`, which a room wrote at `spot`, that `declared` accepts.
    pub(crate) fn overlay(
        &mut self,
        kind: &KindId,
        declared: &BTreeMap<String, Property>,
        given: &BTreeMap<String, Literal>,
        spot: ValueRef,
        problems: &mut Problems,
    ) {
        for (name, literal) in given {
            let spot = spot.field(name);
            let found = find(declared, name);
            let now = found.map_or(name, |(now, _)| now);
            if now != name && given.contains_key(now) {
                continue;
            }
            let value = match found {
                Some((_, property)) => property.accept(name, literal).map_err(|p| spot.mark(p)),
                None => Err(spot
                    .key_error(format!("`{kind}` has no property `{name}`"))
                    .meaning_text(name, declared.keys())),
            };
            // Mending its name mustn't give one property twice.
            let clashes = |fix: &Fix| given.keys().any(|other| *fix == Fix::text(other));
            let value = value.map_err(|problem| match problem.obvious_fix() {
                Some(fix) if found.is_some() || !clashes(fix) => problem,
                _ => problem.fix(Fix::Remove),
            });
            if let Some(value) = problems.note(value) {
                self.set(now, value);
            }
        }
    }
}

impl<'de> Deserialize<'de> for Literal {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyLiteral).map(Self)
    }
}

struct AnyLiteral;

impl<'de> Visitor<'de> for AnyLiteral {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a number, `true`, `false` or \"text in quotes\"")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        let mut ids = Vec::new();
        while let Some(Literal(item)) = list.next_element()? {
            let Value::Text(id) = item else {
                return Err(Error::invalid_type(serde::de::Unexpected::Seq, &self));
            };
            if ids.len() == Targets::MOST {
                let message = format!("this lists more than {} objects", Targets::MOST);
                return Err(Error::custom(crate::value_error::ValueError::new(
                    message,
                    "wire some of them through a relay",
                )));
            }
            ids.push(id);
        }
        Ok(Value::Objects(ids))
    }

    fn visit_bool<E: Error>(self, flag: bool) -> Result<Value, E> {
        Ok(Value::Flag(flag))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Value, E> {
        Ok(Value::Number(number as f32))
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Value, E> {
        Ok(Value::Number(number as f32))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Value, E> {
        Ok(Value::Number(number as f32))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Value, E> {
        Ok(Value::Text(text.into()))
    }
}
