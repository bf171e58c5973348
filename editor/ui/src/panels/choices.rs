//! What a property's list offers: only what the field that follows it could take.

use std::path::{Path, PathBuf};

use authoring::{SceneObject, Target};
use content::{Kind, Problems, Room, Source};

use crate::editor::Editor;

/// Each is read to see whether it is a room.
const MOST_FILES: usize = 200;

pub fn kinds(editor: &Editor, owner: &Kind, property: &str) -> Vec<String> {
    let is_the_player = owner
        .start
        .as_ref()
        .is_some_and(|field| field.followed() == Some(property));
    let is_spawned = owner
        .spawned_kinds()
        .any(|field| field.followed() == Some(property));
    let catalogue = &editor.bench().available_mods().catalogue;
    if !is_the_player && !is_spawned {
        return catalogue.kind_ids().map(ToString::to_string).collect();
    }
    let fits = |kind: &Kind| match is_the_player {
        true => kind.player.is_some(),
        false => {
            kind.can_be_spawned()
                && (kind.behaviour.is_some()
                    || kind.body.is_some()
                    || kind.carried.is_some()
                    || kind.switch.iter().any(|switch| switch.vanishes))
        }
    };
    catalogue
        .kinds()
        .filter(|kind| fits(kind))
        .map(|kind| kind.id.to_string())
        .collect()
}

/// As the object `from` would name them.
pub fn objects(editor: &Editor, (from, owner): (Target, &Kind), property: &str) -> Vec<String> {
    let is_a_wire = owner
        .wire_fields()
        .any(|field| field.followed() == Some(property));
    let is_a_patrol = owner
        .patrol_field()
        .is_some_and(|field| field.followed() == Some(property));
    let fits = |thing: &&SceneObject| {
        let kind = thing.placement.as_ref().map(|placed| &placed.kind);
        thing.target != from
            && (!is_a_wire || kind.is_some_and(|kind| kind.takes_wires()))
            && (!is_a_patrol || kind.is_some_and(|kind| kind.patrol_point.is_some()))
    };
    let mut things: Vec<_> = editor.bench().scene().things().filter(fits).collect();
    things.sort_by_key(|thing| (thing.target.key != from.key, thing.target));
    things
        .into_iter()
        .map(|thing| editor.bench().id_from(from, thing.target))
        .collect()
}

fn read_room(path: &Path) -> Option<Room> {
    let unheard = &mut Problems::ignored();
    Room::read(Source::open(path, unheard)?, unheard)
}

/// The files beside the room's own, and then the rooms of the mods at hand.
pub fn rooms(editor: &Editor) -> Vec<String> {
    let folder = editor
        .room
        .path()
        .and_then(Path::parent)
        // A mod's rooms are listed by their ids, below.
        .filter(|_| editor.room_in_mod().is_none())
        .map(|folder| Path::new(".").join(folder));
    let files = folder
        .iter()
        .filter_map(|folder| folder.read_dir().ok())
        .flatten()
        .flatten();
    let files = files.filter(|file| {
        file.path()
            .extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case("ron"))
    });
    let rooms = files
        .take(MOST_FILES)
        .filter(|file| read_room(&file.path()).is_some());
    let mut names = Vec::from_iter(rooms.filter_map(|file| file.file_name().into_string().ok()));
    names.sort();
    for package in editor.bench().available_mods().packages.iter() {
        names.extend(
            package
                .room_names()
                .map(|name| package.manifest.id.qualify(name)),
        );
    }
    names
}

/// The file that an exit's room is, if it is one and this room has a folder.
pub fn file_of(editor: &Editor, room: &str) -> Option<PathBuf> {
    let is_beside = !room.is_empty()
        && Room::is_a_file(room)
        && !room.trim_start_matches("./").contains(['/', '\\']);
    Some(
        editor
            .room
            .path()
            .filter(|_| is_beside)?
            .with_file_name(Room::id_beside(room, "")),
    )
}

/// A name for a room beside this one that no file has yet.
pub fn new_room(editor: &Editor) -> String {
    let own = editor.room.file_name();
    let stem = content::stem(own.rsplit_once('.').map_or(&own, |(stem, _)| stem));
    let mut names = (2..).map(|number| format!("{stem}-{number}.ron"));
    names
        .find(|name| *name != own && file_of(editor, name).is_none_or(|file| !file.exists()))
        .unwrap_or_default()
}

/// The ids of the starts in a `room` that an exit names.
pub fn starts(editor: &Editor, room: &str) -> Vec<String> {
    let mods = editor.bench().available_mods();
    let room = match file_of(editor, room) {
        Some(file) => read_room(&file),
        None => mods.library.room(Path::new(room), &mut Problems::ignored()),
    };
    let entries = room.into_iter().flat_map(|room| room.objects);
    let starts = entries.filter(|(_, entry)| {
        mods.kind(&entry.kind)
            .is_some_and(|kind| kind.start.is_some())
    });
    starts.map(|(_, entry)| entry.id).collect()
}
