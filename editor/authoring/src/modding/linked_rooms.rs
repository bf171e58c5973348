//! A room, and the files beside it that its exits lead to, as the rooms of one mod.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use content::{Catalogue, ModId, Problem, Problems, Room, Source, quoted};

pub(super) struct LinkedRoom {
    /// Within the mod.
    pub name: String,
    pub room: Room,
    /// The changes to its text that have its exits lead to the mod's rooms.
    pub edits: Vec<(Range<usize>, String)>,
}

/// The first is `room`, which is the file at `path` if it has been saved, and is named after the mod `id`. `catalogue` has every kind.
pub(super) fn gather(
    room: Room,
    path: Option<&Path>,
    id: &ModId,
    catalogue: &Catalogue,
    problems: &mut Problems,
) -> Option<Vec<LinkedRoom>> {
    let own_file = path
        .and_then(Path::file_name)
        .map(|name| name.to_string_lossy().into_owned());
    let mut names = BTreeMap::from([(own_file.unwrap_or_default(), id.to_string())]);
    let (mut all, mut waiting) = (Vec::new(), vec![(id.to_string(), room)]);
    while let Some((name, room)) = waiting.pop() {
        let mut edits = Vec::new();
        for (file, span) in files_named_in(&room, catalogue) {
            if !names.contains_key(&file) {
                let beside = path
                    .filter(|_| !file.contains(['/', '\\']))
                    .map(|path| path.with_file_name(&file));
                let missing = || {
                    Problem::error(format!(
                        "an exit leads to `{file}`, which isn't saved beside this room"
                    ))
                    .help("save both rooms in one folder")
                };
                let found =
                    problems.note(beside.filter(|path| path.is_file()).ok_or_else(missing))?;
                let other = problems.unless_errors(|problems| {
                    Room::read(Source::open(&found, problems)?, problems)
                })?;
                let wanted = super::new::names(&found.with_extension(""))
                    .map_or("room".into(), |(id, _)| id.to_string());
                let unused = crate::text::notation::candidates(&wanted)
                    .find(|name| names.values().all(|taken| taken != name))?;
                names.insert(file.clone(), unused.clone());
                waiting.push((unused, other));
            }
            edits.push((span, quoted(&names[&file])));
        }
        all.push(LinkedRoom { name, room, edits });
    }
    Some(all)
}

/// Each with where it is named.
fn files_named_in(room: &Room, catalogue: &Catalogue) -> Vec<(String, Range<usize>)> {
    let objects = room
        .objects
        .iter()
        .map(|(index, entry)| (entry, room.spot(*index)));
    let parts = room.prefabs.iter().flat_map(|(name, parts)| {
        parts
            .iter()
            .map(|(index, part)| (part, room.prefab_spot(name).item(*index)))
    });
    let named = objects.chain(parts).filter_map(|(entry, spot)| {
        let property = catalogue
            .kind(&entry.kind.parse().ok()?)?
            .exit
            .as_ref()?
            .to
            .followed()?;
        let spot = spot.get("props")?.get(property)?;
        let name = spot
            .read::<String>()
            .ok()
            .filter(|name| !name.is_empty() && Room::is_a_file(name))?;
        Some((Room::id_beside(&name, ""), spot.span()))
    });
    named.collect()
}
