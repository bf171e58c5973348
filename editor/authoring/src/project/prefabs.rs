//! The prefabs that a mod's rooms share. A room holds its own copy of each that it uses, so that a save, a replay and a
//! guest need only the room; the editor keeps those copies the same as the mod's.

use content::{PREFABS_FILE, Problem, Room, Source, ValueRef};

use super::items::Sort;
use super::loading::Loaded;
use super::plan::FilePlan;
use crate::document::Document;
use crate::forms::{FormEdit, ValuePath, are_same, entries};

impl Loaded {
    /// Each one's name and its list of parts.
    pub fn prefabs(&self) -> Vec<(&str, ValueRef<'_>)> {
        let source = self
            .package
            .as_ref()
            .and_then(|package| package.prefabs.as_ref());
        source.map_or_else(Vec::new, |source| entries(source.top().field("prefabs")))
    }
}

fn prefab<'a>(file: &'a Source, name: &str) -> Option<ValueRef<'a>> {
    file.top().get("prefabs")?.get(name)
}

impl FilePlan {
    /// Makes a prefab of the room at `path` the mod's.
    pub fn share_prefab(&mut self, path: &str, name: &str, loaded: &Loaded) -> Result<(), Problem> {
        let room = self.source(path)?;
        let parts = prefab(&room, name)
            .ok_or_else(|| Problem::error(format!("`{path}` has no prefab `{name}`")))?;
        let others = loaded
            .items
            .iter()
            .filter(|item| item.sort == Sort::Room || item.path == PREFABS_FILE);
        for other in others {
            if self.source(&other.path).is_ok_and(|other| {
                prefab(&other, name).is_some_and(|own| !are_same(Some(own), Some(parts)))
            }) {
                return Err(Problem::error(format!(
                    "`{}` has another prefab called `{name}`",
                    other.path
                ))
                .help("unlink this one, and save it under another name"));
            }
        }
        if !self.has(PREFABS_FILE) {
            self.put(
                PREFABS_FILE,
                format!(
                    "(\n    format: {},\n    prefabs: {{\n    }},\n)\n",
                    Room::FORMAT
                ),
            );
        }
        self.edit(
            PREFABS_FILE,
            &ValuePath::of("prefabs").key(name),
            FormEdit::Set(parts.written().into()),
        )
    }

    /// Takes the mod's prefabs, as the file at `path` has them, to the mod's own file and to every room that uses them.
    pub fn spread_prefabs(&mut self, path: &str, loaded: &Loaded) -> Result<(), Problem> {
        let (Ok(from), Ok(shared)) = (self.source(path), self.source(PREFABS_FILE)) else {
            return Ok(());
        };
        for (name, known) in shared.top().get("prefabs").into_iter().flat_map(entries) {
            let Some(parts) = prefab(&from, name)
                .filter(|parts| path == PREFABS_FILE || !are_same(Some(*parts), Some(known)))
            else {
                continue;
            };
            self.edit(
                PREFABS_FILE,
                &ValuePath::of("prefabs").key(name),
                FormEdit::Set(parts.written().into()),
            )?;
            for room in loaded
                .items
                .iter()
                .filter(|item| item.sort == Sort::Room && item.path != path)
            {
                let mut document = Document::read(&room.path, &self.bytes(&room.path)?)
                    .map_err(|problems| problems.first())?;
                if document.room().prefabs.contains_key(name) {
                    document.edit("", loaded.whole()?.1, |draft| {
                        draft.take_prefab(name, parts)
                    })?;
                    self.put(&room.path, document.contents().bytes());
                }
            }
        }
        Ok(())
    }
}
