//! Copying objects as RON text, pasting such text, and duplicating.

use std::collections::{BTreeMap, BTreeSet};

use content::{Entry, KindId, ModId, Problem, Source, ValueRef, limits, quoted};
use glam::Vec3;

use super::Transform;
use super::naming::Renames;
use crate::document::{Document, Draft, Target, gone};
use crate::forms::{FormEdit, ValuePath, are_same};
use crate::text::notation::candidates;

impl Document {
    /// Lines for a room's `objects`; or, if there are copies of prefabs among them, a record that
    /// holds those prefabs too.
    pub fn copy(&self, targets: &[Target]) -> Result<String, Problem> {
        let (mut objects, mut prefabs) = (String::new(), BTreeSet::new());
        for target in self.distinct(targets) {
            let text = match target.part {
                Some(_) => self.freed(target)?,
                None => self.text(target).ok_or_else(gone)?.into(),
            };
            objects += &format!("{text},\n");
            prefabs.extend(
                self.prefab(target.key)
                    .filter(|_| target.part.is_none())
                    .map(|(name, _)| name),
            );
        }
        if prefabs.is_empty() {
            return Ok(objects);
        }
        let define = |name: &&str| {
            format!(
                "{}: {},\n",
                quoted(name),
                self.room().prefab_spot(name).written()
            )
        };
        let prefabs: String = prefabs.iter().map(define).collect();
        Ok(format!(
            "(\nprefabs: {{\n{prefabs}}},\nobjects: [\n{objects}],\n)\n"
        ))
    }
}

/// Text that was pasted, as a list of objects or a record that has one.
fn read_pasted(text: &str) -> Result<Source, Problem> {
    if text.len() as u64 > limits::TEXT_BYTES {
        return Err(Problem::error("there is more text than a room can hold"));
    }
    let is_whole = |source: &Source| {
        source.top().written().starts_with('[') || source.top().get("objects").is_some()
    };
    let whole = Source::fragment(text).ok().filter(is_whole);
    whole.map_or_else(|| Source::fragment(&format!("[{text}\n]")), Ok)
}

impl Draft<'_> {
    /// Adds the objects of `text`: some lines of a room's `objects`, a list, or a whole room. They
    /// get ids of their own, and references among them follow.
    pub fn paste(&mut self, text: &str) -> Result<Vec<Target>, Problem> {
        let source = read_pasted(text)?;
        let top = source.top();
        let prefabs = self.adopt_prefabs(top)?;
        let (mut pasted, mut renames) = (Vec::new(), Renames::new());
        for spot in top.field("objects").items() {
            let entry = Entry::read(spot)?;
            self.adopt_mod(&entry, top)?;
            let id = self.unused_id(&entry.id);
            let object = self.append(spot.written())?.into();
            if let Some(name) = entry.prefab.as_deref().and_then(|name| prefabs.get(name)) {
                self.set_prefab(object, name)?;
            }
            if id != entry.id {
                self.set_id(object, &id)?;
                renames.insert(entry.id, id);
            }
            pasted.push(object);
        }
        if pasted.is_empty() {
            return Err(Problem::error("the text holds no objects"));
        }
        self.repoint(&pasted, &renames)?;
        Ok(pasted)
    }

    /// Lists the mod of `entry`'s kind: as the room that it came `from` does, if that is known.
    fn adopt_mod(&mut self, entry: &Entry, from: ValueRef) -> Result<(), Problem> {
        let Ok(id): Result<ModId, _> = entry.kind.parse::<KindId>().map(|kind| kind.owner()) else {
            return Ok(());
        };
        match from.get("mods").and_then(|mods| mods.get(id.as_ref())) {
            Some(range) if !self.room().mods.contains_key(&id) => {
                self.require_mod(&id, range.written())
            }
            _ => self.list_mod(&id),
        }
    }

    /// For each prefab of the record `from`, the name of one of this room's with the same parts,
    /// added if need be.
    fn adopt_prefabs<'s>(
        &mut self,
        from: ValueRef<'s>,
    ) -> Result<BTreeMap<&'s str, String>, Problem> {
        let (mut names, mut new, mut taken) = (BTreeMap::new(), Vec::new(), BTreeSet::new());
        for name in from.get("prefabs").into_iter().flat_map(ValueRef::names) {
            let list = from.field("prefabs").field(name);
            let parts: Vec<_> = list.items().map(Entry::read).collect::<Result<_, _>>()?;
            parts
                .iter()
                .try_for_each(|part| self.adopt_mod(part, from))?;
            let known = &self.room().prefabs;
            let suits = |name: &String| match known.get(name) {
                Some(own) => own.iter().map(|(_, part)| part).eq(&parts),
                None => taken.insert(name.clone()),
            };
            let own = candidates(name).find(suits).unwrap_or_default();
            if !known.contains_key(&own) {
                new.push((
                    own.clone(),
                    list.items()
                        .map(|part| format!("{},", part.written()))
                        .collect(),
                ));
            }
            names.insert(name, own);
        }
        self.define_prefabs(&new)?;
        Ok(names)
    }

    /// Has the room's prefab called `name` be these `parts`, whether or not it has one.
    pub fn take_prefab(&mut self, name: &str, parts: ValueRef) -> Result<(), Problem> {
        let own = self
            .room()
            .source
            .top()
            .get("prefabs")
            .and_then(|all| all.get(name));
        if are_same(own, Some(parts)) {
            return Ok(());
        }
        let is_new = own.is_none();
        for part in parts.items() {
            self.adopt_mod(&Entry::read(part)?, parts)?;
        }
        match is_new {
            true => self.define_prefabs(&[(
                name.into(),
                parts
                    .items()
                    .map(|part| format!("{},", part.written()))
                    .collect(),
            )]),
            false => self.amend_head(|text| {
                FormEdit::Set(parts.written().into())
                    .apply(text, &ValuePath::of("prefabs").key(name))
            }),
        }
    }

    /// A part's double is in its prefab too.
    pub fn duplicate(&mut self, targets: &[Target], offset: Vec3) -> Result<Vec<Target>, Problem> {
        let (parts, wholes): (Vec<_>, Vec<_>) = self
            .distinct(targets)
            .into_iter()
            .partition(|target| target.part.is_some());
        let mut doubles = Vec::new();
        if !wholes.is_empty() {
            doubles = self.paste(&self.copy(&wholes)?)?;
        }
        for parts in parts.chunk_by(|a, b| a.key == b.key) {
            doubles.extend(self.double_parts(parts[0].key, parts)?);
        }
        self.transform(&doubles, Transform::Move(offset))?;
        Ok(doubles)
    }
}
