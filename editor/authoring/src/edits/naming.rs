//! Objects' ids, and the references that must follow them.

use std::collections::{BTreeMap, BTreeSet};

use content::{Entry, Problem, Targets, Value, quoted};

use crate::document::{Draft, Target};
use crate::text::{self, Step, notation};

/// New names, by the old.
pub(super) type Renames = BTreeMap<String, String>;

/// What `name` becomes. A part's name follows its copy's.
fn renamed(name: &str, renames: &Renames) -> Option<String> {
    let ends = name.match_indices('/').map(|(slash, _)| slash);
    let mut ends = [name.len()].into_iter().chain(ends);
    ends.find_map(|end| Some([renames.get(&name[..end])?, &name[end..]].concat()))
}

/// Properties, each with the objects that it is to name.
type Changes = Vec<(String, Targets)>;

/// An object's `text`, with those changes.
fn pointing(text: &str, changes: Changes) -> Result<String, Problem> {
    changes
        .into_iter()
        .try_fold(text.to_string(), |text, (property, names)| {
            text::set(
                &text,
                &[Step::Field("props"), Step::Key(&property)],
                &notation::value(&names.into()),
            )
        })
}

/// Within a prefab, a name means a part before it means an object of the room's.
fn captured(prefab: &str, id: &str) -> Problem {
    let message = format!(
        "a reference in the prefab `{prefab}` would then mean its own `{id}`, not the room's"
    );
    Problem::error(message).help("give one of the two another id")
}

impl Draft<'_> {
    /// References to it follow.
    pub fn rename(&mut self, target: Target, id: &str) -> Result<(), Problem> {
        let (id, old) = (id.trim(), self.read(target)?.id.clone());
        if id == old {
            return Ok(());
        }
        if id.is_empty() {
            return Err(Problem::error("an id can't be empty").help("give it a name"));
        }
        let name = match target.part {
            Some(_) => self.read(target.key.into())?.name_of(id),
            None => id.into(),
        };
        if !self.named(&name).is_empty() {
            let problem = Problem::error(format!("another object is already called `{name}`"));
            return Err(problem.help("choose another id"));
        }
        // References to an id that two objects share stay with the one that keeps it.
        if self.named(&self.name(target)).len() > 1 {
            return self.set_id(target, id);
        }
        let Some((prefab, parts)) = self.prefab(target.key).filter(|_| target.part.is_some())
        else {
            self.set_id(target, id)?;
            return self.repoint_all(&[(old, name)].into());
        };
        if parts
            .iter()
            .flat_map(|(_, part)| self.references(part))
            .any(|(_, names)| names.iter().any(|named| named == id))
        {
            return Err(captured(prefab, id));
        }
        let copies = self
            .copies_of(prefab)
            .filter_map(|key| self.entry(key.into()));
        let outside = copies
            .map(|copy| (copy.name_of(&old), copy.name_of(id)))
            .collect();
        let prefab = prefab.to_string();
        self.set_id(target, id)?;
        self.repoint_parts(&prefab, |name| Ok((name == old).then(|| id.into())))?;
        self.repoint_all(&outside)
    }

    pub(super) fn set_id(&mut self, target: Target, id: &str) -> Result<(), Problem> {
        self.amend(target, |text| {
            text::set(text, &[Step::Field("id")], &quoted(id))
        })
    }

    /// Each property of `entry`'s that holds other objects' names, with those names.
    fn references<'e>(&self, entry: &'e Entry) -> impl Iterator<Item = (&'e String, &'e [String])> {
        let naming = entry
            .props
            .iter()
            .filter(|(property, _)| self.available_mods.is_reference(&entry.kind, property));
        naming.map(|(property, literal)| match &literal.0 {
            Value::Text(name) => (property, std::slice::from_ref(name)),
            value => (property, value.object_ids()),
        })
    }

    /// What comes of `entry`'s references when each name becomes what `new` makes of it, if anything.
    fn changed_references(
        &self,
        entry: Option<&Entry>,
        new: impl Fn(&str) -> Result<Option<String>, Problem>,
    ) -> Result<Changes, Problem> {
        let mut changes = Vec::new();
        for (property, names) in entry.into_iter().flat_map(|entry| self.references(entry)) {
            let now = names
                .iter()
                .map(|name| Ok(new(name)?.unwrap_or_else(|| name.clone())));
            let now: Vec<_> = now.collect::<Result<_, Problem>>()?;
            if now != names {
                changes.push((property.clone(), Targets(now)));
            }
        }
        Ok(changes)
    }

    /// Changes the references that `targets`, which are objects of the room's own, hold.
    pub(super) fn repoint(&mut self, targets: &[Target], renames: &Renames) -> Result<(), Problem> {
        for &target in targets {
            let changes =
                self.changed_references(self.entry(target), |name| Ok(renamed(name, renames)))?;
            if !changes.is_empty() {
                self.amend(target, |text| pointing(text, changes))?;
            }
        }
        Ok(())
    }

    /// Changes the references that a prefab's parts hold, each to what `new` makes of it.
    pub(super) fn repoint_parts(
        &mut self,
        prefab: &str,
        new: impl Fn(&str) -> Result<Option<String>, Problem>,
    ) -> Result<(), Problem> {
        let count = self.room().prefab_spot(prefab).items().len();
        for index in 0..count {
            let entry = self.part(prefab, index).and_then(|(_, entry)| entry);
            let changes = self.changed_references(entry, &new)?;
            if !changes.is_empty() {
                self.amend_part(prefab, index, |text| pointing(text, changes))?;
            }
        }
        Ok(())
    }

    pub(super) fn part_ids(&self, prefab: &str) -> BTreeSet<String> {
        let parts = self.room().parts_of(prefab).iter();
        let entries = parts.filter_map(|(index, _)| self.part(prefab, *index)?.1);
        entries.map(|entry| entry.id.clone()).collect()
    }

    /// Changes every reference to objects of the room's, those in prefabs with no copies too.
    pub(super) fn repoint_all(&mut self, renames: &Renames) -> Result<(), Problem> {
        self.repoint(&self.keys().map(Target::from).collect::<Vec<_>>(), renames)?;
        for prefab in self.room().prefabs.keys().cloned().collect::<Vec<_>>() {
            let own = self.part_ids(&prefab);
            self.repoint_parts(&prefab, |name| {
                match renamed(name, renames).filter(|_| !own.contains(name)) {
                    Some(new) if own.contains(&new) => Err(captured(&prefab, &new)),
                    new => Ok(new),
                }
            })?;
        }
        Ok(())
    }
}
