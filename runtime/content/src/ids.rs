//! The names of mods and of what they declare.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use crate::value_error::ValueError;
use serde::{Deserialize, Serialize};

/// Bytes in a name that is made from a file's path.
pub(crate) const LONGEST_NAME: usize = 200;

fn is_name(name: &str) -> bool {
    let allowed = |b: u8| b.is_ascii_lowercase() || b.is_ascii_digit() || b == b'-' || b == b'_';
    (1..=LONGEST_NAME).contains(&name.len()) && name.bytes().all(allowed)
}

/// Whether `name` can be a mod's, a kind's or a room's. Such a name is also a safe file name on
/// every platform, whether or not it tells capitals apart.
pub fn is_plain(name: &str) -> bool {
    let is_a_windows_device = matches!(
        name.as_bytes(),
        b"con"
            | b"nul"
            | b"aux"
            | b"prn"
            | [b'c', b'o', b'm', b'1'..=b'9']
            | [b'l', b'p', b't', b'1'..=b'9']
    );
    name.len() <= 64 && is_name(name) && !is_a_windows_device
}

pub const PLAIN_HELP: &str = "use up to 64 lower-case letters, digits, `-` and `_`, and no name that Windows reserves, such as `con`";

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct ModId(Arc<str>);

impl ModId {
    /// `name` as `mod:name`: it is this mod's, unless it says whose it is.
    pub fn qualify(&self, name: &str) -> String {
        if name.contains(':') {
            name.into()
        } else {
            format!("{self}:{name}")
        }
    }
}

impl FromStr for ModId {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        if is_plain(text) {
            Ok(Self(text.into()))
        } else {
            Err(ValueError::new(
                format!("`{text}` is not a mod's id"),
                PLAIN_HELP,
            ))
        }
    }
}

/// `mod:name`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct KindId(Arc<str>);

impl KindId {
    pub(crate) fn new(owner: &ModId, name: &str) -> Self {
        Self(format!("{owner}:{name}").into())
    }

    /// What follows the mod's id.
    pub fn name(&self) -> &str {
        self.0.split(':').next_back().unwrap_or_default()
    }

    /// The mod that declares this kind.
    pub fn owner(&self) -> ModId {
        ModId(self.0.split(':').next().unwrap_or_default().into())
    }
}

impl FromStr for KindId {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        match text.split_once(':') {
            Some((owner, name)) if is_plain(owner) && is_name(name) => Ok(Self(text.into())),
            _ => Err(ValueError::new(
                format!("`{text}` is not a kind's id"),
                "write `mod:kind`, in lower case with no spaces",
            )),
        }
    }
}

/// The sorts of thing that a file can name, and that a patch can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Referent {
    Kind,
    Material,
    Model,
    Clip,
    Texture,
    Sound,
    Dialogue,
    Table,
    Room,
    Action,
}

impl Referent {
    /// What files and commands call it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Kind => "kind",
            Self::Material => "material",
            Self::Model => "model",
            Self::Clip => "clip",
            Self::Texture => "texture",
            Self::Sound => "sound",
            Self::Dialogue => "dialogue",
            Self::Table => "table",
            Self::Room => "room",
            Self::Action => "action",
        }
    }
}

macro_rules! reads_as_text {
    ($id:ty) => {
        impl TryFrom<String> for $id {
            type Error = ValueError;

            fn try_from(text: String) -> Result<Self, ValueError> {
                text.parse()
            }
        }

        impl From<$id> for String {
            fn from(id: $id) -> Self {
                id.to_string()
            }
        }

        impl AsRef<str> for $id {
            fn as_ref(&self) -> &str {
                &self.0
            }
        }

        impl fmt::Display for $id {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&self.0)
            }
        }
    };
}

reads_as_text!(ModId);
reads_as_text!(KindId);
