//! What a mod keeps from run to run, such as scores and unlocks: up to 1,000 keys and 64 KiB.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::host::storage as host;
use crate::{log, state};

/// The value under a key. One that isn't a `T`, as an earlier version's may not be, is logged and passed over.
pub fn get<T: DeserializeOwned>(key: &str) -> Option<T> {
    match ciborium::from_reader(host::get(key)?.as_slice()) {
        Ok(value) => value,
        Err(error) => {
            log!(
                "passed over the stored value of `{key}`: {}",
                state::reason(error)
            );
            None
        }
    }
}

/// Keeps a value under a key.
pub fn set(key: &str, value: &impl Serialize) {
    host::set(key, Some(&state::write(value)));
}

/// Takes a key away.
pub fn remove(key: &str) {
    host::set(key, None);
}
