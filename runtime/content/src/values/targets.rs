//! The objects that something is wired to: `"gate"`, or `["gate", "bridge"]`.

use super::binding::FromValue;
use super::property::Value;
use crate::value_error::ValueError;

/// Their ids.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Targets(pub Vec<String>);

impl Targets {
    /// In one list.
    pub const MOST: usize = 256;
}

impl FromValue for Targets {
    fn from_value(value: &Value) -> Result<Self, ValueError> {
        match value {
            Value::Objects(ids) => Ok(Self(ids.clone())),
            Value::Text(id) | Value::Object(id) => {
                Ok(Self(Vec::from_iter((!id.is_empty()).then(|| id.clone()))))
            }
            _ => Err(ValueError::new(
                "expected objects' ids",
                "write one in quotes, or a list of them",
            )),
        }
    }
}

/// One id, or none, is held as an `Object` property holds it.
impl From<Targets> for Value {
    fn from(Targets(mut ids): Targets) -> Self {
        match ids.len() {
            0 | 1 => Self::Object(ids.pop().unwrap_or_default()),
            _ => Self::Objects(ids),
        }
    }
}
