//! The fastest wins of a mod's rooms, as files beside an index: one for each version, and a replay for each record.

use std::path::Path;

use content::{ModId, Problem, limits};
use semver::Version;
use serde::{Deserialize, Serialize};

use crate::install::fetching::index::parse;
use crate::signing::key::AuthorKey;
use crate::user::settings_file::unwritable;

const FORMAT: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Records {
    format: u32,
    pub boards: Vec<Board>,
}

/// One room under one version of the game's rules.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Board {
    /// `mod:room`.
    pub room: String,
    pub rules: u32,
    /// Fastest first. Of equals, the earlier is first.
    pub records: Vec<Record>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub name: String,
    /// `None` for the proof that came with the mod.
    pub key: Option<AuthorKey>,
    /// Whether it is that proof, or was sent by the mod's author.
    pub is_authors: bool,
    pub ticks: u64,
    /// The same, as players read it.
    pub time: String,
    pub date: String,
    /// A name in the same folder.
    pub replay: String,
}

impl Record {
    /// Whose it is, fit to be shown. Only the hub's own words stand before a player's name, so no name can pass for them.
    pub fn holder(&self) -> String {
        let name = content::brief(&content::printable(&self.name), 40);
        match (&self.key, self.is_authors) {
            (None, _) => content::text!("The author's proof").into(),
            (Some(_), true) => content::text!(
                "The author, “$name”",
                name = content::message::verbatim(&name)
            ),
            (Some(_), false) => content::message::verbatim(&format!("“{name}”")),
        }
    }
}

impl Default for Records {
    fn default() -> Self {
        Self {
            format: FORMAT,
            boards: Vec::new(),
        }
    }
}

impl Records {
    pub const FOLDER: &str = "records";
    pub const CAVEAT: &str = content::text!(
        "A replay proves that its inputs win the room, and not that a person made them."
    );

    pub fn file_name(id: &ModId, version: &Version) -> String {
        format!("{id}-{version}.json")
    }

    /// Those of one room that have any records, with the latest rules' first.
    pub fn boards_of(mut self, room: &str) -> Vec<Board> {
        self.boards
            .retain(|board| board.room == room && !board.records.is_empty());
        self.boards
            .sort_by_key(|board| std::cmp::Reverse(board.rules));
        self.boards
    }

    pub(crate) fn parse(json: &[u8], shown: &str) -> Result<Self, Problem> {
        let records = parse::<Self>(json)
            .ok()
            .filter(|records| records.format == FORMAT);
        records.ok_or_else(|| {
            Problem::error(format!(
                "`{shown}` is not a list of records that this release can read"
            ))
        })
    }

    /// None, if there is no such file.
    pub fn read(file: &Path) -> Result<Self, Problem> {
        if !file.exists() {
            return Ok(Self::default());
        }
        Self::parse(
            &content::read_file(file, limits::TEXT_BYTES)?,
            &file.to_string_lossy(),
        )
    }

    pub fn write(&self, file: &Path) -> Result<(), Problem> {
        let json = serde_json::to_vec_pretty(self).map_err(|error| unwritable(file, error))?;
        content::write_file(file, &json).map_err(|error| unwritable(file, error))
    }
}
