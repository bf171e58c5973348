//! A mod's state as bytes: CBOR, which keeps the names of fields.

use ciborium::Value;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// What another version of this mod saved.
pub struct Saved {
    /// As that version's `mod.ron` gave it, such as "1.2.0".
    pub version: String,
    pub(crate) bytes: Vec<u8>,
}

impl Saved {
    /// As a `T`, which can be a copy of the struct that the mod had then.
    pub fn read<T: Default + Serialize + DeserializeOwned>(&self) -> Result<T, String> {
        read(&self.bytes)
    }
}

pub(crate) fn write(value: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    if let Err(error) = ciborium::into_writer(value, &mut bytes) {
        crate::host::diagnostics::abort(&format!("has a value that can't be saved: {error}"));
    }
    bytes
}

/// Fields that an earlier version didn't have take their values from `T::default()`.
pub(crate) fn read<T: Default + Serialize + DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    ciborium::from_reader(bytes).or_else(|_| {
        let mut saved = ciborium::from_reader(bytes).map_err(reason)?;
        let default = Value::serialized(&T::default()).map_err(|error| error.to_string())?;
        fill_in(&mut saved, default.clone());
        ciborium::from_reader(write(&saved).as_slice()).map_err(|error| {
            match misfit::<T>(&saved, &default) {
                Some(field) => format!("`{field}`: {}", reason(error)),
                None => reason(error),
            }
        })
    })
}

/// The first field whose `saved` value a `T` can't have.
fn misfit<'a, T: DeserializeOwned>(saved: &'a Value, default: &Value) -> Option<&'a str> {
    let fits = |field: &&(Value, Value)| {
        let others = default
            .as_map()
            .into_iter()
            .flatten()
            .filter(|other| other.0 != field.0);
        let trial = Value::Map(others.chain([*field]).cloned().collect());
        ciborium::from_reader::<T, _>(write(&trial).as_slice()).is_ok()
    };
    saved
        .as_map()?
        .iter()
        .find(|field| !fits(field))?
        .0
        .as_text()
}

fn fill_in(saved: &mut Value, default: Value) {
    let (Value::Map(saved), Value::Map(default)) = (saved, default) else {
        return;
    };
    for (name, value) in default {
        match saved.iter_mut().find(|(known, _)| *known == name) {
            Some((_, within)) if is_other_variant(within, &value) => {}
            Some((_, within)) => fill_in(within, value),
            None => saved.push((name, value)),
        }
    }
}

/// An enum is written as a map with one entry, under its variant's name.
fn is_other_variant(saved: &Value, default: &Value) -> bool {
    let [saved, default] = [saved, default].map(|value| value.as_map().map(Vec::as_slice));
    matches!((saved, default), (Some([(one, _)]), Some([(other, _)])) if one != other)
}

pub(crate) fn reason(error: ciborium::de::Error<std::io::Error>) -> String {
    match error {
        ciborium::de::Error::Semantic(_, reason) => reason,
        _ => "it is damaged".into(),
    }
}
