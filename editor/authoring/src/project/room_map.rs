//! Which exit of a mod's rooms leads to which room.

use content::{Catalogue, Package, Placement, Problems, Room};

#[derive(Debug, PartialEq, Eq)]
pub struct MappedRoom {
    /// `mod:name`.
    pub id: String,
    pub title: String,
    /// Each one's id, and that of its room. With none, it wins.
    pub exits: Vec<(String, Option<String>)>,
}

/// A room that can't be read has no exits.
pub fn room_map(package: &Package, catalogue: &Catalogue) -> Vec<MappedRoom> {
    let mapped = |name: &String| {
        let (id, room) = (
            package.manifest.id.qualify(name),
            package.room(name, &mut Problems::ignored()),
        );
        let exits = room
            .iter()
            .flat_map(|room| exits(room, catalogue))
            .collect();
        MappedRoom {
            title: room.map_or(name.clone(), |room| room.name),
            id,
            exits,
        }
    };
    package.room_names().map(mapped).collect()
}

fn exits(room: &Room, catalogue: &Catalogue) -> Vec<(String, Option<String>)> {
    let all = room
        .objects
        .iter()
        .flat_map(|(_, entry)| match &entry.prefab {
            Some(prefab) => Vec::from_iter(
                room.parts_of(prefab)
                    .iter()
                    .map(|(_, part)| (entry.name_of(&part.id), part)),
            ),
            None => vec![(entry.id.clone(), entry)],
        });
    let exits = all.filter_map(|(name, entry)| {
        let kind = catalogue.kind(&entry.kind.parse().ok()?)?;
        let to = kind
            .exit
            .as_ref()?
            .to
            .of(&Placement::lenient(entry, kind).props);
        Some((
            name,
            (!to.is_empty()).then(|| Room::id_beside(&to, &room.id)),
        ))
    });
    exits.collect()
}
