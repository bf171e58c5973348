//! Where the rooms of this user's saves are. A save may be given to others, so it holds only a
//! token for its room's path, and this list stays at home.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use content::{FileLock, Problem, Problems};
use serde::{Deserialize, Serialize};

use super::home::Home;
use super::settings_file::read_ron;
use crate::user::settings_file::unwritable;
use crate::user::settings_file::write_ron;

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Stored {
    format: u32,
    /// Whole paths, by their tokens.
    rooms: BTreeMap<String, String>,
}

#[derive(Clone, Debug)]
pub struct SavedRooms(PathBuf);

impl SavedRooms {
    pub fn of(home: &Home) -> Self {
        Self(home.data.join("saved-rooms.ron"))
    }

    /// The token for a room's whole `path`. A new one is random, so it tells nothing of the path.
    pub fn token_for(&self, path: &str) -> Result<String, Problem> {
        let _turn = std::fs::create_dir_all(self.0.with_file_name(""))
            .and_then(|()| FileLock::on(&self.0))
            .map_err(|error| unwritable(&self.0, error))?;
        let mut stored = self.read()?;
        if let Some((token, _)) = stored.rooms.iter().find(|(_, known)| *known == path) {
            return Ok(token.clone());
        }
        let token = format!("{:016x}", RandomState::new().hash_one(path));
        stored.rooms.insert(token.clone(), path.into());
        write_ron(&self.0, &stored).map(|()| token)
    }

    /// `None` for a token that was made in another home.
    pub fn path_of(&self, token: &str) -> Result<Option<String>, Problem> {
        Ok(self.read()?.rooms.remove(token))
    }

    fn read(&self) -> Result<Stored, Problem> {
        if !Path::exists(&self.0) {
            return Ok(Stored {
                format: FORMAT,
                rooms: BTreeMap::new(),
            });
        }
        let mut problems = Problems::default();
        read_ron(&self.0, FORMAT, &mut problems).ok_or_else(|| problems.first())
    }
}
