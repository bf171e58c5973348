//! Finding a document's objects and parts, and reading them.

use content::Entry;
use glam::Vec3;

use super::row::Row;
use super::{Document, Key, Target};

impl Document {
    pub fn keys(&self) -> impl Iterator<Item = Key> {
        let objects = self.contents.rows.iter().filter(|(_, row)| row.is_object());
        objects.map(|(key, _)| *key)
    }

    pub fn count(&self) -> usize {
        self.tally.ids.len()
    }

    pub(crate) fn row(&self, key: Key) -> Option<&Row> {
        let row = self.contents.rows.get(&key)?;
        row.is_object().then_some(row)
    }

    /// The prefab's name and parts, if `key` is a copy of one that exists.
    pub fn prefab(&self, key: Key) -> Option<(&str, &[(usize, Entry)])> {
        let name = self.row(key)?.prefab()?;
        Some((name, self.room().prefabs.get(name)?))
    }

    pub fn copies_of(&self, prefab: &str) -> impl Iterator<Item = Key> + use<'_> {
        self.tally.copies.get(prefab).into_iter().flatten().copied()
    }

    /// The parts of `key`, if it is a copy of a prefab.
    pub fn parts(&self, key: Key) -> impl Iterator<Item = Target> {
        let parts = self.prefab(key).into_iter().flat_map(|(_, parts)| parts);
        parts.map(move |(index, _)| Target {
            key,
            part: Some(*index),
        })
    }

    /// The text of a prefab's part, and what it says if it can be read.
    pub(crate) fn part(&self, prefab: &str, index: usize) -> Option<(&str, Option<&Entry>)> {
        if let Some(row) = self.amended.get(prefab).and_then(|parts| parts.get(&index)) {
            return Some((&row.text, row.entry.as_ref()));
        }
        let (parts, list) = (
            self.room().prefabs.get(prefab)?,
            self.room().prefab_spot(prefab),
        );
        let read = parts.binary_search_by_key(&index, |(index, _)| *index);
        let entry = read.ok().map(|place| &parts[place].1);
        (index < list.items().len()).then(|| (list.item(index).written(), entry))
    }

    fn written(&self, target: Target) -> Option<(&str, Option<&Entry>)> {
        let row = self.row(target.key)?;
        match target.part {
            Some(index) => self.part(row.prefab()?, index),
            None => Some((&row.text, row.entry.as_ref())),
        }
    }

    /// As written: a part's place is within its prefab. `None` if it is gone or can't be read.
    pub fn entry(&self, target: Target) -> Option<&Entry> {
        self.written(target)?.1
    }

    /// Its RON. `None` if it is gone.
    pub fn text(&self, target: Target) -> Option<&str> {
        Some(self.written(target)?.0)
    }

    /// What the room calls it.
    pub fn name(&self, target: Target) -> String {
        match (self.entry(target.key.into()), self.entry(target)) {
            (Some(copy), Some(part)) if target.part.is_some() => copy.name_of(&part.id),
            _ => self
                .row(target.key)
                .map(|row| row.id.clone())
                .unwrap_or_default(),
        }
    }

    /// Its place and yaw in the room.
    pub fn pose(&self, target: Target) -> Option<(Vec3, f32)> {
        let entry = self.entry(target)?;
        Some(match target.part {
            Some(_) => (self.entry(target.key.into())?).to_room(entry.at.0, entry.yaw.0),
            None => (entry.at.0, entry.yaw.0),
        })
    }

    /// Its yaw and tilt in the room.
    pub fn turn(&self, target: Target) -> Option<(f32, glam::Vec2)> {
        let entry = self.entry(target)?;
        Some(match target.part {
            Some(_) => (self.entry(target.key.into())?).turn_to_room(entry.yaw.0, entry.tilt.0),
            None => (entry.yaw.0, entry.tilt.0),
        })
    }

    fn with_id(&self, id: &str) -> impl Iterator<Item = Key> + use<'_> {
        let all = (id.to_string(), Key(0))..=(id.to_string(), Key(u64::MAX));
        self.tally.ids.range(all).map(|(_, key)| *key)
    }

    /// Everything that the room calls `name`: one thing, in a sound room.
    pub fn named(&self, name: &str) -> Vec<Target> {
        let mut found: Vec<Target> = self.with_id(name).map(Target::from).collect();
        for (slash, _) in name.match_indices('/') {
            let parts = self.with_id(&name[..slash]).flat_map(|key| self.parts(key));
            found.extend(parts.filter(|part| self.name(*part) == name));
        }
        found
    }
}
