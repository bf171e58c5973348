//! Finding a room by its name, in a mod or on the disk.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use content::{Catalogue, Layout, Package, Problem, Problems, Room, Source, did_you_mean};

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

    /// `name` is a file's path, or `mod:room`. A mod's room has the patches of the mods that it runs with.
    pub fn room(&self, name: &Path, problems: &mut Problems) -> Option<Room> {
        let room = self.room_as_written(name, problems)?;
        let Some((package, name)) = self.owner_of(name) else {
            return Some(room);
        };
        let active = self.active_in(&room, &mut Problems::ignored());
        Catalogue::patch_room(room, &package.manifest.id.qualify(name), &active, problems)
    }

    /// Lays out each room at hand that `packages` patch, with them and with the mods that it lists.
    pub fn check_patched_rooms(
        &self,
        packages: &[Arc<Package>],
        problems: &mut Problems,
    ) -> Vec<Room> {
        let ids: BTreeSet<_> = packages
            .iter()
            .flat_map(|package| package.patched_rooms())
            .collect();
        let patched = ids.into_iter().filter_map(|id| {
            let (owner, name) = self.owner_of(Path::new(id))?;
            let room = owner.room(name, &mut Problems::ignored())?;
            let wanted = room
                .mods
                .keys()
                .chain(packages.iter().map(|package| &package.manifest.id));
            let active = self.just(wanted, problems);
            let room = Catalogue::patch_room(room, id, &active, problems)?;
            Layout::of(&room, &Catalogue::merge(&active, problems), problems)?;
            Some(room)
        });
        patched.collect()
    }

    /// As [`Library::room`], with no patches.
    pub fn room_as_written(&self, name: &Path, problems: &mut Problems) -> Option<Room> {
        let typed = name.to_string_lossy();
        if Self::names_a_file(name) {
            return Room::read(Source::open(name, problems)?, problems);
        }
        if let Some((package, room)) = self.owner_of(name) {
            return package.room(room, problems);
        }
        let problem = Problem::error(format!("there is no room or file `{typed}`"));
        problems.push(problem.help(self.suggest_room(&typed)));
        None
    }

    /// Help for a name that is no room's.
    pub fn suggest_room(&self, typed: &str) -> String {
        let rooms = self
            .packages
            .iter()
            .flat_map(|(id, package)| package.room_names().map(|room| id.qualify(room)));
        did_you_mean(typed, rooms)
    }

    /// The `mod:room` that a file is, if it is in the folder of a mod at hand.
    pub fn id_of_file(&self, file: &Path) -> Option<String> {
        let file = dunce::canonicalize(file).ok()?;
        let (name, folder) = (
            file.file_stem()?.to_str()?.to_lowercase(),
            file.parent()?.parent()?,
        );
        let owner = self.packages.values().find(|package| {
            package.room_names().any(|known| *known == name)
                && dunce::canonicalize(&package.files.origin).is_ok_and(|own| own == folder)
        })?;
        Some(owner.manifest.id.qualify(&name))
    }
}
