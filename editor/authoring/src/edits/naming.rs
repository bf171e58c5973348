//! Objects' ids, and the references that must follow them.

use std::collections::BTreeMap;

use content::{Problem, Value, quoted};

use crate::document::{Draft, Target};
use crate::text::{self, Step};

/// New names, by the old.
pub(super) type Renames = BTreeMap<String, String>;

/// What `name` becomes. A part's name follows its copy's.
fn renamed(name: &str, renames: &Renames) -> Option<String> {
    let ends = name.match_indices('/').map(|(slash, _)| slash);
    let mut ends = [name.len()].into_iter().chain(ends);
    ends.find_map(|end| Some([renames.get(&name[..end])?, &name[end..]].concat()))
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
        let is_shared = self.named(&self.name(target)).len() > 1;
        self.set_id(target, id)?;
        if is_shared {
            return Ok(());
        }
        let Some((prefab, _)) = self.prefab(target.key).filter(|_| target.part.is_some()) else {
            return self.repoint_all(&[(old, name)].into());
        };
        let copies = self
            .copies_of(prefab)
            .filter_map(|key| self.entry(key.into()));
        let outside = copies
            .map(|copy| (copy.name_of(&old), copy.name_of(id)))
            .collect();
        let siblings: Vec<_> = self.parts(target.key).collect();
        self.repoint(&siblings, &[(old, id.into())].into())?;
        self.repoint_all(&outside)
    }

    pub(super) fn set_id(&mut self, target: Target, id: &str) -> Result<(), Problem> {
        self.amend(target, |text| {
            text::set(text, &[Step::Field("id")], &quoted(id))
        })
    }

    /// Changes the references that `targets` hold.
    pub(super) fn repoint(&mut self, targets: &[Target], renames: &Renames) -> Result<(), Problem> {
        for &target in targets {
            let Some(entry) = self.entry(target) else {
                continue;
            };
            let siblings = self.prefab(target.key).map_or(&[][..], |(_, parts)| parts);
            let mut changes = Vec::new();
            for (property, literal) in &entry.props {
                if let Value::Text(name) = &literal.0
                    && let Some(new) = renamed(name, renames)
                    && self.stock.is_reference(&entry.kind, property)
                    && siblings.iter().all(|(_, part)| part.id != *name)
                {
                    changes.push((property.clone(), Value::Object(new)));
                }
            }
            for (property, value) in changes {
                self.set_prop(target, &property, Some(&value))?;
            }
        }
        Ok(())
    }

    pub(super) fn repoint_all(&mut self, renames: &Renames) -> Result<(), Problem> {
        let first_copies: BTreeMap<_, _> = (self.keys())
            .filter_map(|key| Some((self.prefab(key)?.0, key)))
            .collect();
        let parts = first_copies.into_values().flat_map(|key| self.parts(key));
        let all: Vec<_> = self.keys().map(Target::from).chain(parts).collect();
        self.repoint(&all, renames)
    }
}
