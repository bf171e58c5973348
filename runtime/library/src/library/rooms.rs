//! Finding a room by its name, in a mod or on the disk.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use content::{Package, Problem, Problems, Room, Source, did_you_mean};

use super::Library;

impl Library {
    /// Whether `name` is a file's path, rather than `mod:room`.
    pub fn names_a_file(name: &Path) -> bool {
        name.exists() || name.to_string_lossy().contains(['/', '\\', '.'])
    }

    /// The one name for a room, however it was typed: a file's whole path, or `mod:room`.
    pub fn whole_name(name: &Path) -> PathBuf {
        let whole = Self::names_a_file(name).then(|| {
            // One that has been deleted keeps the name that it had.
            let within = || {
                let whole = std::path::absolute(name).ok()?;
                Some(
                    dunce::canonicalize(whole.parent()?)
                        .ok()
                        .zip(whole.file_name())
                        .map_or(whole.clone(), |(folder, file)| folder.join(file)),
                )
            };
            dunce::canonicalize(name).ok().or_else(within)
        });
        whole.flatten().unwrap_or_else(|| name.into())
    }

    /// The mod that `name` names a room of, and that room's name within it.
    pub fn owner_of<'a>(&self, name: &'a Path) -> Option<(&Arc<Package>, &'a str)> {
        let (id, room) = name
            .to_str()
            .filter(|_| !Self::names_a_file(name))?
            .split_once(':')?;
        let package = self.package(&id.parse().ok()?)?;
        package
            .room_names()
            .any(|known| known == room)
            .then_some((package, room))
    }

    /// Whether there is anything by that name, readable or not.
    pub fn has_room(&self, name: &Path) -> bool {
        name.exists() || self.owner_of(name).is_some()
    }

    /// `name` is a file's path, or `mod:room`.
    pub fn room(&self, name: &Path, problems: &mut Problems) -> Option<Room> {
        let typed = name.to_string_lossy();
        if Self::names_a_file(name) {
            return Room::read(Source::open(name, problems)?, problems);
        }
        if let Some((package, room)) = self.owner_of(name) {
            return package.room(room, problems);
        }
        let rooms = self
            .packages
            .iter()
            .flat_map(|(id, package)| package.room_names().map(|room| id.qualify(room)));
        let help = did_you_mean(&typed, rooms);
        problems.push(Problem::error(format!("there is no room or file `{typed}`")).help(help));
        None
    }
}
