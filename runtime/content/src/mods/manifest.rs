//! `mod.ron`: who a mod is and what it needs.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use semver::Version;
use serde::Deserialize;
use serde::de::{Deserializer, Error};

use crate::diagnostics::problem::Problem;
use crate::ids::ModId;
use crate::patching::patch::Author;
use crate::schema::{Described, Schema};
use crate::syntax::source::Source;
use crate::value_error::ValueError;
use crate::values::version_range::Range;

/// The newest mod API that this program speaks. It versions a mod's data files as well as its code.
pub const API: ApiVersion = ApiVersion { major: 1, minor: 1 };

#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    /// The name by which rooms and other mods know the mod. It is up to 64 lower-case letters, digits, `-` and `_`.
    #[form(fixed)]
    pub id: ModId,
    /// The name that players see.
    pub name: String,
    /// The mod's version, as three numbers such as `"1.2.0"`. Raise it each time that you share the mod.
    #[serde(deserialize_with = "version")]
    pub version: Version,
    /// The version of the mod API that the mod is written for, which covers both its code and all its data files. An
    /// older game refuses a mod for a newer API.
    pub api: ApiVersion,
    /// The names of those who made the mod.
    #[serde(default)]
    pub authors: Vec<String>,
    /// The terms on which others may use the mod, such as `"CC-BY-4.0"` or `"MIT"`.
    #[serde(default)]
    pub license: String,
    /// A sentence or two about the mod, which the Mods screen shows.
    #[serde(default)]
    pub description: String,
    /// Words that players can search for, such as `"dungeon"` or `"co-op"`.
    #[serde(default)]
    pub tags: Vec<String>,
    /// The mods that this one needs, each with a version range as Cargo writes them, as in `{ "base": "1" }`. They load
    /// before this mod.
    #[serde(default)]
    pub depends: BTreeMap<ModId, Range>,
    /// The mods that this one can work with but doesn't need, each with a version range. If one is active, it must be
    /// in that range, and it loads before this mod.
    #[serde(default)]
    pub optional: BTreeMap<ModId, Range>,
    /// The mods that this one can't run with, each with the range of versions that conflict.
    #[serde(default)]
    pub conflicts: BTreeMap<ModId, Range>,
    /// Which rooms the mod runs in. Left out, a mod that has rooms runs where it is listed, and any other runs
    /// everywhere.
    #[serde(default)]
    pub runs: Option<Runs>,
    /// The names of the damage types that kinds can deal and absorb. Mods that list the same name share that type.
    #[serde(default)]
    pub damage_types: Vec<String>,
    /// The room in which the mod's game begins. The title screen offers that room, and the mod's other rooms count as later parts of
    /// the same game. Left out, each room is a game of its own, and the first by name is offered.
    #[serde(default)]
    #[form(names = Of(Room))]
    pub first_room: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Described)]
pub enum Runs {
    /// The mod runs in every room.
    Everywhere,
    /// The mod runs only in rooms that list it, or that run a mod which depends on it.
    WhereListed,
}

impl Manifest {
    pub(crate) fn author(&self) -> Author<'_> {
        Author {
            id: &self.id,
            is_for_api_1_0: self.api.minor == 0,
        }
    }

    /// Its `first_room`, with no `mod:`.
    pub(crate) fn first_room_name(&self) -> Option<&str> {
        let given = self.first_room.as_deref()?;
        Some(given.strip_prefix(&self.id.qualify("")).unwrap_or(given))
    }

    pub(crate) fn read(source: &Source) -> Result<Self, Problem> {
        // First and alone, because a newer API may have fields that this program doesn't know.
        if let Some(spot) = source.top().get("api") {
            let api: ApiVersion = spot.read()?;
            if !API.runs(api) {
                let message = format!("this mod is for API {api}, but this game has API {API}");
                let help = format!("update Night Falls, or get a release of the mod for API {API}");
                return Err(spot.error(message).help(help));
            }
        }
        let manifest: Self = source.top().read()?;
        (source.top().field("damage_types"))
            .declares(manifest.damage_types.len(), "damage types")?;
        (source.top().field("tags")).declares(manifest.tags.len(), "tags")?;
        Ok(manifest)
    }
}

fn version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Version, D::Error> {
    let text = String::deserialize(deserializer)?;
    let refuse = |_| {
        ValueError::new(
            format!("`{text}` is not a version"),
            "write three numbers, such as \"1.2.0\"",
        )
    };
    // `v1.2` is 1.2.0.
    let typed = text.trim().trim_start_matches(['v', 'V']);
    let (numbers, rest) = typed.split_at(typed.find(['-', '+']).unwrap_or(typed.len()));
    let zeros = ".0".repeat(2usize.saturating_sub(numbers.matches('.').count()));
    format!("{numbers}{zeros}{rest}")
        .parse()
        .map_err(refuse)
        .map_err(Error::custom)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct ApiVersion {
    pub major: u32,
    pub minor: u32,
}

impl ApiVersion {
    /// Whether a game with this API can run a mod for `other`.
    pub fn runs(self, other: Self) -> bool {
        self.major == other.major && self.minor >= other.minor
    }
}

impl Described for ApiVersion {
    fn schema() -> Schema {
        Schema::Choice(
            (0..=API.minor)
                .map(|minor| Self { minor, ..API }.to_string())
                .collect(),
        )
    }
}

impl FromStr for ApiVersion {
    type Err = ValueError;

    /// `1`, `1.0` and `1.0.0` are the same API.
    fn from_str(text: &str) -> Result<Self, ValueError> {
        let numbers: Result<Vec<u32>, _> = text.trim().split('.').map(str::parse).collect();
        match numbers.as_deref() {
            Ok(&[major]) => Ok(Self { major, minor: 0 }),
            Ok(&[major, minor] | &[major, minor, _]) => Ok(Self { major, minor }),
            _ => Err(ValueError::new(
                format!("`{text}` is not an API version"),
                format!("write \"{API}\""),
            )),
        }
    }
}

impl TryFrom<String> for ApiVersion {
    type Error = ValueError;

    fn try_from(text: String) -> Result<Self, ValueError> {
        text.parse()
    }
}

impl fmt::Display for ApiVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)
    }
}
