//! The schemas of the values that have readers of their own.

use glam::Vec3;

use super::binding::PropertyBinding;
use super::color::Color;
use super::condition::Condition;
use super::flags::Flags;
use super::heights::Heights;
use super::property::{Form, Literal};
use super::quantity::{Coordinate, Length, Point, Size};
use super::targets::Targets;
use super::version_range::Range;
use crate::diagnostics::fix::quoted;
use crate::ids::Referent;
use crate::schema::{Described, Names, Schema};

impl<T: Described> Described for PropertyBinding<T> {
    fn schema() -> Schema {
        // Here none is empty text, and not a field that is left out.
        Schema::Bound(T::schema().given().into())
    }

    fn written(&self) -> Option<String> {
        Some(match self {
            Self::Fixed(value) => value.written().unwrap_or_else(|| quoted("")),
            Self::Property(name) => quoted(&format!("${name}")),
        })
    }
}

fn triple(Vec3 { x, y, z }: Vec3) -> Option<String> {
    Some(format!("({x}, {y}, {z})"))
}

impl Described for Point {
    fn schema() -> Schema {
        <(Coordinate, Coordinate, Coordinate)>::schema()
    }

    fn written(&self) -> Option<String> {
        triple(self.0)
    }
}

impl Described for Size {
    fn schema() -> Schema {
        <(Length, Length, Length)>::schema()
    }

    fn written(&self) -> Option<String> {
        triple(self.0)
    }
}

impl Described for Color {
    fn schema() -> Schema {
        Schema::Color
    }

    fn written(&self) -> Option<String> {
        String::from(*self).written()
    }
}

impl Described for Condition {
    fn schema() -> Schema {
        Schema::Map(Vec::<String>::schema().into())
    }
}

impl Described for Literal {
    fn schema() -> Schema {
        Schema::Literal
    }
}

/// Each is written as text, which is empty by default.
macro_rules! described_as_text {
    ($($name:ty),*) => {$(
        impl Described for $name {
            fn schema() -> Schema {
                Schema::Text
            }

            fn written(&self) -> Option<String> {
                Some(quoted(""))
            }
        }
    )*};
}

described_as_text!(Flags, Heights, Targets, Range);

impl Form {
    /// That of its values.
    pub fn values(&self) -> Schema {
        match self {
            &Self::Number(low, high) => Schema::number(low, high),
            &Self::Whole(low, high) => Schema::Number {
                low,
                high,
                is_whole: true,
            },
            Self::Flag => Schema::Flag,
            Self::Choice(choices) => Schema::Choice(choices.clone()),
            Self::Color | Self::ColorOrNone => Schema::Color,
            Self::Kind | Self::KindOrNone => Schema::Name(Names::Of(Referent::Kind)),
            Self::Material => Schema::Name(Names::Of(Referent::Material)),
            Self::Room => Schema::Name(Names::Of(Referent::Room)),
            Self::Sound => Schema::Name(Names::Of(Referent::Sound)),
            Self::Dialogue => Schema::Name(Names::Of(Referent::Dialogue)),
            Self::Text
            | Self::Object
            | Self::Objects
            | Self::Start
            | Self::Flags
            | Self::Heights => Schema::Text,
        }
    }
}
