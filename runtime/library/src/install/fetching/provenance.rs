//! Where an installed mod came from, which is the only place that it is updated from.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::download::is_url;
use super::index::INDEX_FILE;

/// In the list of installed mods, this comes before an index's address. No URL or whole path begins so.
const INDEX: &str = "index+";
const EXAMPLES: &str = "built-in";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Option<String>", into = "Option<String>")]
pub enum Provenance {
    /// The URL or the whole path of a zip or a folder.
    Address(String),
    /// An index, by its [`index_address`].
    Index(String),
    /// The index of examples inside the program.
    Examples,
    /// Some index. Release 1.0.0 didn't record which.
    #[default]
    Unrecorded,
}

impl Provenance {
    /// Whether they are one place, however a folder was reached.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        match (self, other) {
            _ if self == other => true,
            (Self::Index(one), Self::Index(other)) | (Self::Address(one), Self::Address(other)) => {
                !is_url(one) && same_file::is_same_file(one, other).unwrap_or(false)
            }
            _ => false,
        }
    }

    /// The URL of its index, if it is one on the web, which may be a hub.
    pub fn index_url(&self) -> Option<&str> {
        match self {
            Self::Index(url) if is_url(url) => Some(url),
            _ => None,
        }
    }

    /// Its URL, if it is one, less any user name and password: all that others may be told.
    pub(crate) fn public_url(&self) -> Option<String> {
        match self {
            Self::Address(url) if is_url(url) => Some(without_credentials(url)),
            _ => None,
        }
    }
}

pub(crate) fn without_credentials(address: &str) -> String {
    let Some((scheme, rest)) = address.split_once("://") else {
        return address.into();
    };
    let authority = rest.split(['/', '?', '#']).next().unwrap_or(rest);
    let host = authority.rfind('@').map_or(0, |at| at + 1);
    format!("{scheme}://{}", &rest[host..])
}

/// An index's URL or path, written so that it means the same from any folder.
pub(crate) fn index_address(typed: &str) -> String {
    let path = std::path::absolute(typed).ok().filter(|_| !is_url(typed));
    let whole = path.map_or(typed.into(), |path| path.to_string_lossy().into_owned());
    let folder = whole
        .strip_suffix(INDEX_FILE)
        .filter(|folder| folder.ends_with(['/', '\\']));
    folder
        .unwrap_or(&whole)
        .trim_end_matches(['/', '\\'])
        .into()
}

impl fmt::Display for Provenance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Address(address) => f.write_str(&without_credentials(address)),
            Self::Index(address) => write!(f, "the index {}", without_credentials(address)),
            Self::Examples => f.write_str("the built-in examples"),
            Self::Unrecorded => f.write_str("an index that wasn't recorded"),
        }
    }
}

impl From<Option<String>> for Provenance {
    fn from(stored: Option<String>) -> Self {
        let Some(address) = stored else {
            return Self::Unrecorded;
        };
        match address.strip_prefix(INDEX) {
            Some(EXAMPLES) => Self::Examples,
            Some(index) => Self::Index(index.into()),
            None => Self::Address(address),
        }
    }
}

impl From<Provenance> for Option<String> {
    fn from(provenance: Provenance) -> Self {
        match provenance {
            Provenance::Address(address) => Some(address),
            Provenance::Index(address) => Some(format!("{INDEX}{address}")),
            Provenance::Examples => Some(format!("{INDEX}{EXAMPLES}")),
            Provenance::Unrecorded => None,
        }
    }
}
