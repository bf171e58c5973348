//! Story flags as files list them: `"met-mab !goats"`.

use std::collections::BTreeSet;
use std::str::FromStr;

use serde::Deserialize;

use super::binding::FromValue;
use super::property::Value;
use crate::diagnostics::problem::brief;
use crate::ids::{PLAIN_HELP, is_plain};
use crate::value_error::ValueError;

/// As a condition, each must be set, or with a `!` must not be. As an effect, each is made so.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Flags(Vec<(String, bool)>);

impl Flags {
    /// In one list.
    const MOST: usize = 32;

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each name, and whether it is to be set.
    pub fn iter(&self) -> impl Iterator<Item = (&str, bool)> {
        self.0.iter().map(|(name, is_set)| (name.as_str(), *is_set))
    }

    pub fn hold_in(&self, set: &BTreeSet<String>) -> bool {
        self.iter()
            .all(|(name, is_set)| set.contains(name) == is_set)
    }

    /// The effect that takes this one back.
    #[must_use]
    pub fn opposite(mut self) -> Self {
        for (_, is_set) in self.0.iter_mut() {
            *is_set ^= true;
        }
        self
    }
}

impl FromStr for Flags {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let words = text
            .split(|c: char| c.is_whitespace() || c == ',')
            .filter(|word| !word.is_empty());
        let flags = words.enumerate().map(|(place, word)| {
            let cleared = word.strip_prefix('!');
            let name = cleared.unwrap_or(word);
            if place >= Self::MOST {
                Err(ValueError::new(
                    format!("this lists more than {} flags", Self::MOST),
                    "use fewer",
                ))
            } else if is_plain(name) {
                Ok((name.into(), cleared.is_none()))
            } else {
                Err(ValueError::new(
                    format!("`{}` is not a flag, or `!` and a flag", brief(word, 70)),
                    PLAIN_HELP,
                ))
            }
        });
        flags.collect::<Result<_, _>>().map(Self)
    }
}

impl TryFrom<String> for Flags {
    type Error = ValueError;

    fn try_from(text: String) -> Result<Self, ValueError> {
        text.parse()
    }
}

impl FromValue for Flags {
    fn from_value(value: &Value) -> Result<Self, ValueError> {
        String::from_value(value)?.parse()
    }
}
