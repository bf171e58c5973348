//! What a file's values can be, for the editor's forms. It is derived from the types that the files are read into.

mod plain_types;

use std::borrow::Cow;

pub(crate) use derive::Described;

use crate::ids::Referent;

pub trait Described {
    fn schema() -> Schema;

    /// As a file would give it, if it is a value with no fields or items to leave out.
    fn written(&self) -> Option<String> {
        None
    }
}

#[derive(Clone, Debug)]
pub enum Schema {
    Number {
        low: f32,
        high: f32,
        is_whole: bool,
    },
    Flag,
    Text,
    /// Text that names something.
    Name(Names),
    /// Text that is one of these.
    Choice(Vec<String>),
    Color,
    /// `(opens, closes)`, as shares of a move.
    Window,
    /// A number, a flag or text, as the declaration that it is in says.
    Literal,
    /// Its value, or `"$property"`.
    Bound(Box<Schema>),
    Optional(Box<Schema>),
    List(Box<Schema>),
    /// By text.
    Map(Box<Schema>),
    Tuple(Vec<Schema>),
    /// With what a new one begins as, if that is more than its required fields.
    Struct(Vec<Field>, Option<&'static str>),
    Enum(Vec<Variant>),
    /// It is made when it is looked at, since a part holds parts.
    Later(fn() -> Schema),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Names {
    /// Something of some mod's.
    Of(Referent),
    /// Those of the kind that the text is in.
    Move,
    Node,
    Bone,
    /// Of the dialogue that the text is in.
    Line,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: &'static str,
    pub doc: &'static str,
    pub schema: Schema,
    pub default: Fallback,
    /// Whether it is shown in the heading of its struct.
    pub is_inline: bool,
    /// Whether a form leaves it as it is.
    pub is_fixed: bool,
}

/// What a field is when a file leaves it out.
#[derive(Clone, Debug, PartialEq)]
pub enum Fallback {
    Required,
    /// Nothing, an empty list or map, or a struct with all its own defaults.
    Empty,
    Written(String),
}

#[derive(Clone, Debug)]
pub struct Variant {
    pub name: &'static str,
    pub doc: &'static str,
    /// A tuple, which may be empty, or a struct.
    pub holds: Schema,
}

impl Fallback {
    pub(crate) fn of(value: &impl Described) -> Self {
        value.written().map_or(Self::Empty, Self::Written)
    }
}

impl Field {
    pub fn is_optional(&self) -> bool {
        matches!(*self.schema.now(), Schema::Optional(_))
    }

    pub fn is_required(&self) -> bool {
        self.default == Fallback::Required && !self.is_optional()
    }
}

impl Variant {
    pub fn blank(&self) -> String {
        match &self.holds {
            Schema::Tuple(items) if items.is_empty() => self.name.into(),
            holds => format!("{}{}", self.name, holds.blank()),
        }
    }
}

impl Schema {
    pub fn number(low: f32, high: f32) -> Self {
        Self::Number {
            low,
            high,
            is_whole: false,
        }
    }

    /// This, made if it was left for later.
    pub fn now(&self) -> Cow<'_, Self> {
        match self {
            Self::Later(make) => Cow::Owned(make()),
            made => Cow::Borrowed(made),
        }
    }

    /// This, less any `Optional`.
    pub fn given(&self) -> Self {
        match &*self.now() {
            Self::Optional(inner) => inner.given(),
            other => other.clone(),
        }
    }

    /// That of one of a struct's fields, less any `Optional`.
    pub fn field(&self, name: &str) -> Option<Self> {
        let Self::Struct(fields, _) = self.given() else {
            return None;
        };
        Some(
            fields
                .iter()
                .find(|field| field.name == name)?
                .schema
                .given(),
        )
    }

    /// This, with its text as one of `names`.
    pub(crate) fn naming(self, names: Names) -> Self {
        let inside = |inner: Box<Self>| Box::new(inner.naming(names));
        match self.now().into_owned() {
            Self::Text => Self::Name(names),
            Self::Bound(inner) => Self::Bound(inside(inner)),
            Self::Optional(inner) => Self::Optional(inside(inner)),
            Self::List(inner) => Self::List(inside(inner)),
            other => other,
        }
    }

    /// The text of a new one.
    pub fn blank(&self) -> String {
        let joined = |items: Vec<String>| format!("({})", items.join(", "));
        match self {
            Self::Number { high, .. } if *high <= 1.0 => (high / 2.0).to_string(),
            Self::Number { low, .. } if *low < 0.0 => "0".into(),
            Self::Number { low, high, .. } => 1.0f32.max(*low).min(*high).to_string(),
            Self::Flag => "false".into(),
            Self::Text | Self::Name(_) => "\"\"".into(),
            Self::Choice(choices) => choices
                .first()
                .cloned()
                .unwrap_or_default()
                .written()
                .unwrap_or_default(),
            Self::Color => "\"#ffffff\"".into(),
            Self::Window => "(0.4, 0.6)".into(),
            Self::Literal => "0".into(),
            Self::Bound(inner) | Self::Optional(inner) => inner.blank(),
            Self::List(_) => "[]".into(),
            Self::Map(_) => "{}".into(),
            Self::Tuple(items) => joined(items.iter().map(Self::blank).collect()),
            Self::Struct(_, Some(blank)) => (*blank).into(),
            Self::Struct(fields, None) => {
                let required = fields.iter().filter(|field| field.is_required());
                joined(
                    required
                        .map(|field| format!("{}: {}", field.name, field.schema.blank()))
                        .collect(),
                )
            }
            Self::Enum(variants) => variants.first().map(Variant::blank).unwrap_or_default(),
            Self::Later(make) => make().blank(),
        }
    }
}
