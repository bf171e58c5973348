//! The lists that a patch merges into and doesn't replace, and what a new entry must have.

use crate::ids::Referent;
use crate::syntax::tree::Tree;

/// Bytes of a value that is no string, when it stands for an item in a path.
const LONGEST_IDENTITY: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ListRule {
    /// Its items are added, unless they are there.
    Set,
    /// An item merges into those that have its value of this field.
    By(&'static str),
    /// The items that share a value of this field are replaced together.
    Groups(&'static str),
    /// As `By("name")`, but at any depth.
    Parts,
}

impl ListRule {
    /// For the list at `path`. With none, a patch replaces it.
    pub fn at(sort: Referent, path: &[String]) -> Option<Self> {
        match (sort, &steps(path)[..]) {
            (Referent::Kind, ["tags"]) => Some(Self::Set),
            (Referent::Kind, ["sounds"]) => Some(Self::By("when")),
            (Referent::Kind, ["look", "parts"] | ["look", "parts", .., "parts"]) => {
                Some(Self::Parts)
            }
            (Referent::Table, ["rows"]) | (Referent::Room, ["objects"] | ["prefabs", _]) => {
                Some(Self::By("id"))
            }
            (Referent::Dialogue, ["lines"]) => Some(Self::Groups("id")),
            _ => None,
        }
    }

    /// The field that tells its items apart.
    pub fn key(self) -> Option<&'static str> {
        match self {
            Self::Set => None,
            Self::By(key) | Self::Groups(key) => Some(key),
            Self::Parts => Some("name"),
        }
    }

    /// What a path calls `item`. It is empty for one that lacks the field.
    pub fn identity(self, item: &Tree) -> String {
        let value = self.key().map_or(Some(item), |key| item.get(key));
        value.map_or_else(String::new, |value| {
            (value.string()).unwrap_or_else(|| value.line(LONGEST_IDENTITY))
        })
    }
}

/// What the entry at `path` is called, and the fields of which a new one has at least one. A patch
/// that gives none of them was meant for an entry that is there already.
pub(super) fn needs(
    sort: Referent,
    path: &[String],
) -> Option<(&'static str, &'static [&'static str])> {
    match (sort, &steps(path)[..]) {
        (Referent::Kind, ["props", _]) => Some(("property", &["type"])),
        (Referent::Kind, ["body", "moves", _]) => Some(("move", &["seconds", "motion"])),
        (Referent::Kind, ["look", "clips", _]) => Some(("clip", &["plays"])),
        (Referent::Kind, ["sounds", _]) => Some(("sound for", &["play"])),
        (Referent::Kind, ["look", "parts", name] | ["look", "parts", .., "parts", name])
            if !name.is_empty() =>
        {
            Some((
                "part",
                &["shape", "node", "light", "emitter", "fog", "edge", "parts"],
            ))
        }
        (Referent::Room, ["objects", _] | ["prefabs", _, _]) => {
            Some(("object", &["kind", "prefab"]))
        }
        _ => None,
    }
}

pub(super) fn steps(path: &[String]) -> Vec<&str> {
    path.iter().map(String::as_str).collect()
}
