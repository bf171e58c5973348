//! A language, as a gettext file's name or a system's locale gives it.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::value_error::ValueError;

/// `fr`, `pt_BR` or `zh_Hans`, however it was spelt.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Language(String);

impl Language {
    /// The language that texts are written in.
    pub fn english() -> Self {
        Self("en".into())
    }

    /// Less any region or script.
    pub(crate) fn base(&self) -> &str {
        self.0.split('_').next().unwrap_or(&self.0)
    }

    /// Whether this is `other`, perhaps with more detail.
    pub(crate) fn refines(&self, other: &Self) -> bool {
        let mut own = self.0.split('_');
        self.base() == other.base() && other.0.split('_').all(|part| own.any(|own| own == part))
    }
}

impl FromStr for Language {
    type Err = ValueError;

    /// It takes `pt-br` and `pt_BR.UTF-8` alike.
    fn from_str(text: &str) -> Result<Self, ValueError> {
        let tag = text
            .trim()
            .split(['.', '@'])
            .next()
            .unwrap_or_default()
            .to_ascii_lowercase();
        let parts: Vec<_> = tag.split(['-', '_']).collect();
        let is_a_part = |part: &&str| {
            (2..=8).contains(&part.len()) && part.bytes().all(|b| b.is_ascii_alphanumeric())
        };
        if parts.len() > 4 || parts[0].len() > 3 || !parts.iter().all(is_a_part) {
            let help = "write its code, such as `fr`, `ja` or `pt_BR`";
            return Err(ValueError::new(
                format!("`{text}` is not a language's code"),
                help,
            ));
        }
        let details = parts[1..].iter().map(|part| match part.len() {
            4 => format!("_{}{}", part[..1].to_ascii_uppercase(), &part[1..]),
            _ => format!("_{}", part.to_ascii_uppercase()),
        });
        Ok(Self(parts[0].to_owned() + &details.collect::<String>()))
    }
}

impl TryFrom<String> for Language {
    type Error = ValueError;

    fn try_from(text: String) -> Result<Self, ValueError> {
        text.parse()
    }
}

impl From<Language> for String {
    fn from(language: Language) -> Self {
        language.0
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
