//! The schemas of the standard library's types, and of ids.

use std::collections::{BTreeMap, BTreeSet};

use super::{Described, Names, Schema};
use crate::diagnostics::fix::quoted;
use crate::ids::{KindId, ModId, Referent};
use crate::limits;

fn later<T: Described>() -> Box<Schema> {
    Box::new(Schema::Later(T::schema))
}

impl Described for bool {
    fn schema() -> Schema {
        Schema::Flag
    }

    fn written(&self) -> Option<String> {
        Some(self.to_string())
    }
}

impl Described for u8 {
    fn schema() -> Schema {
        Schema::Number {
            low: 0.0,
            high: Self::MAX.into(),
            is_whole: true,
        }
    }

    fn written(&self) -> Option<String> {
        Some(self.to_string())
    }
}

impl Described for f32 {
    fn schema() -> Schema {
        Schema::number(-limits::NUMBER, limits::NUMBER)
    }
}

impl Described for String {
    fn schema() -> Schema {
        Schema::Text
    }

    fn written(&self) -> Option<String> {
        Some(quoted(self))
    }
}

impl Described for KindId {
    fn schema() -> Schema {
        Schema::Name(Names::Of(Referent::Kind))
    }
}

impl Described for ModId {
    fn schema() -> Schema {
        Schema::Text
    }
}

impl Described for semver::Version {
    fn schema() -> Schema {
        Schema::Text
    }
}

impl<T: Described> Described for Option<T> {
    fn schema() -> Schema {
        Schema::Optional(later::<T>())
    }
}

impl<T: Described> Described for Vec<T> {
    fn schema() -> Schema {
        Schema::List(later::<T>())
    }
}

impl<T: Described> Described for BTreeSet<T> {
    fn schema() -> Schema {
        Schema::List(later::<T>())
    }
}

impl<K, T: Described> Described for BTreeMap<K, T> {
    fn schema() -> Schema {
        Schema::Map(later::<T>())
    }
}

impl<A: Described, B: Described> Described for (A, B) {
    fn schema() -> Schema {
        Schema::Tuple(vec![A::schema(), B::schema()])
    }

    fn written(&self) -> Option<String> {
        Some(format!("({}, {})", self.0.written()?, self.1.written()?))
    }
}

impl<A: Described, B: Described, C: Described> Described for (A, B, C) {
    fn schema() -> Schema {
        Schema::Tuple(vec![A::schema(), B::schema(), C::schema()])
    }

    fn written(&self) -> Option<String> {
        Some(format!(
            "({}, {}, {})",
            self.0.written()?,
            self.1.written()?,
            self.2.written()?
        ))
    }
}
