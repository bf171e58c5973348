//! Merging one patch into the text of its target.

use std::collections::{BTreeMap, BTreeSet};

use super::patch::{Patch, Target};
use super::paths::{PathSearch, wrapped_list};
use super::rules::{self, ListRule};
use crate::diagnostics::problem::{Problem, Problems, did_you_mean, nearest};
use crate::diagnostics::text::Origin;
use crate::ids::Referent;
use crate::limits;
use crate::syntax::tree::{Brackets, Field, Fields, Shape, Tree};

/// The name that each of a kind's properties has now, by that name and by each that it had.
pub(crate) type PropertyNames = BTreeMap<String, String>;

pub(crate) struct Merger<'a> {
    target: &'a Target,
    /// Gives the names of a kind's properties, by its id as a file of the target's gives it.
    properties_of: &'a dyn Fn(&Tree) -> Option<PropertyNames>,
    /// What is left of [`limits::PATCH_STEPS`].
    steps: &'a mut usize,
    problems: &'a mut Problems,
    /// The way to the value that is being merged.
    path: Vec<String>,
    /// By the last step of a path: the properties that the keys of the map there name.
    declared: BTreeMap<String, PropertyNames>,
    /// The paths that have been removed, so that a second mod can remove one too.
    removed: BTreeSet<String>,
}

/// A limit has been passed, and reported.
struct Stopped;

type Merging = Result<(), Stopped>;

impl<'a> Merger<'a> {
    pub fn new(
        target: &'a Target,
        properties_of: &'a dyn Fn(&Tree) -> Option<PropertyNames>,
        steps: &'a mut usize,
        problems: &'a mut Problems,
    ) -> Self {
        Self {
            target,
            properties_of,
            steps,
            problems,
            path: Vec::new(),
            declared: BTreeMap::new(),
            removed: BTreeSet::new(),
        }
    }

    /// `None` if a limit was passed, which leaves `tree` half changed.
    pub fn apply(&mut self, tree: &mut Tree, patch: &Patch) -> Option<()> {
        self.path.clear();
        self.note_declarations(tree);
        for (path, origin) in &patch.removals {
            self.remove(tree, path, origin).ok()?;
        }
        if !patch.removals.is_empty() {
            self.note_declarations(tree);
        }
        let body = self.with_current_bindings(&patch.body);
        self.merge(tree, body.as_ref().unwrap_or(&patch.body))
            .ok()?;
        for (path, more) in &patch.extensions {
            self.extend(tree, path, more).ok()?;
        }
        Some(())
    }

    fn spend(&mut self, steps: usize, origin: &Origin) -> Merging {
        let (message, help) = match self.steps.checked_sub(steps) {
            Some(_) if self.path.len() > limits::PATCH_DEPTH => (
                format!("this is more than {} levels deep", limits::PATCH_DEPTH),
                "put fewer parts inside one another",
            ),
            Some(left) => {
                *self.steps = left;
                return Ok(());
            }
            None => (
                "these mods' patches take too long to merge".into(),
                "join the patches that change one thing, or use fewer mods",
            ),
        };
        (self.problems).push(Problem::error(message).help(help).at_origin(origin));
        Err(Stopped)
    }

    fn note_declarations(&mut self, tree: &Tree) {
        self.declared.clear();
        let entries = |name| tree.get(name).and_then(Tree::fields).into_iter().flatten();
        if self.target.sort == Referent::Kind {
            self.declared.insert("props".into(), property_names(tree));
        }
        for (column, field) in entries("columns") {
            if let Shape::Items(Brackets::Round(word), kinds) = &field.value.shape
                && &**word == "Amounts"
                && let Some(names) = (self.properties_of)(&kinds[0])
            {
                self.declared.insert(column.clone(), names);
            }
        }
    }

    /// `body`, if it has a `"$property"` whose property has been renamed.
    fn with_current_bindings(&self, body: &Tree) -> Option<Tree> {
        let names = (self.declared.get("props")).filter(|_| self.target.sort == Referent::Kind)?;
        body.rewritten(&|atom| {
            let old = atom.string()?;
            let now = names
                .get(old.strip_prefix('$')?)
                .filter(|now| **now != old[1..])?;
            Some(atom.with_string(&format!("${now}")))
        })
    }

    /// What `path` leads to. A warning says so if it leads nowhere.
    fn search(&mut self, tree: &Tree, path: &str, origin: &Origin) -> Result<PathSearch, Stopped> {
        let mut steps: Vec<_> = path.split('.').collect();
        if let (["props", name, ..], Some(names)) = (&mut steps[..], self.declared.get("props")) {
            *name = names.get(*name).map_or(name, String::as_str);
        }
        let path = steps.join(".");
        let search = PathSearch::of(tree, self.target.sort, &path);
        self.spend(search.work, origin)?;
        let is_removed = |(end, _)| self.removed.contains(&path[..end]);
        let is_removed = path
            .match_indices('.')
            .chain([(path.len(), "")])
            .any(is_removed);
        if let Some(lost) = search
            .lost
            .as_ref()
            .filter(|_| search.found.is_empty() && !is_removed)
        {
            let problem = Problem::warning(format!("{} has no `{path}`", self.target));
            let help = did_you_mean(&lost.missing, &lost.known);
            self.problems.push(problem.help(help).at_origin(origin));
        }
        Ok(search)
    }

    fn remove(&mut self, tree: &mut Tree, path: &str, origin: &Origin) -> Merging {
        let mut all = self.search(tree, path, origin)?.found;
        // From the last, so that each route still holds when its turn comes.
        all.sort_by(|one, other| other.route.cmp(&one.route));
        for found in all {
            tree.remove_at(&found.route);
            self.removed.insert(found.steps.join("."));
        }
        Ok(())
    }

    fn extend(&mut self, tree: &mut Tree, path: &str, more: &Tree) -> Merging {
        for mut found in self.search(tree, path, &more.origin)?.found {
            if tree.at(&found.route).and_then(wrapped_list).is_some() {
                found.route.push(0);
            }
            match tree
                .at_mut(&found.route)
                .filter(|list| list.list().is_some())
            {
                Some(list) => self.add_missing(list, more)?,
                None => {
                    let problem = Problem::error(format!("`{path}` of {} is no list", self.target));
                    let help = "to replace a value, give it as a field of the patch";
                    self.problems.push(more.mark(problem.help(help)));
                }
            }
        }
        Ok(())
    }

    /// Adds the items of `more` that `list` lacks.
    fn add_missing(&mut self, list: &mut Tree, more: &Tree) -> Merging {
        let (Some(items), Some(more_items)) = (list.items_mut(), more.list()) else {
            return Ok(());
        };
        self.spend(items.len() + more_items.len(), &more.origin)?;
        let mut had: BTreeSet<_> = items.iter().filter_map(Tree::string).collect();
        let is_new = |item: &&Tree| item.string().is_none_or(|text| had.insert(text));
        items.extend(more_items.iter().filter(is_new).cloned());
        Ok(())
    }

    fn merge(&mut self, base: &mut Tree, patch: &Tree) -> Merging {
        self.spend(1, &patch.origin)?;
        let rule = ListRule::at(self.target.sort, &self.path).filter(|_| patch.list().is_some());
        if patch.fields().is_none() && rule.is_none() {
            *base = patch.clone();
            return Ok(());
        }
        if !can_merge(base, patch) {
            *base = patch.emptied();
        }
        match rule {
            None => self.merge_fields(base, patch),
            Some(ListRule::Set) => {
                self.add_missing(base, patch)?;
                // So that the order of patches doesn't show.
                let added = |item: &Tree| item.origin.namespace.as_ref().and(item.string());
                if let Some(items) = base.items_mut() {
                    items.sort_by_cached_key(added);
                }
                Ok(())
            }
            Some(rule) => self.merge_items(base, patch, rule),
        }
    }

    fn merge_fields(&mut self, base: &mut Tree, patch: &Tree) -> Merging {
        let is_map = patch.is_map();
        let (Some(fields), Some(given)) = (base.fields_mut(), patch.fields()) else {
            return Ok(());
        };
        if self.target.sort == Referent::Room && given.contains_key("props") && !is_map {
            let kind = given.get("kind").or(fields.get("kind"));
            let names = kind.and_then(|kind| (self.properties_of)(&kind.value));
            self.declared = BTreeMap::from_iter(names.map(|names| ("props".into(), names)));
        }
        let list = self
            .path
            .last()
            .filter(|_| is_map && self.names_properties());
        let properties = list.and_then(|list| self.declared.get(list)).cloned();
        for (name, field) in given {
            match &properties {
                Some(names) => self.merge_property(fields, (name, field), given, names)?,
                None => self.merge_field(fields, name, field)?,
            }
        }
        Ok(())
    }

    /// Whether a map at this path could have the names of properties as its keys.
    fn names_properties(&self) -> bool {
        matches!(
            (self.target.sort, &rules::steps(&self.path)[..]),
            (Referent::Kind, ["props"])
                | (Referent::Table, ["rows", _, _])
                | (Referent::Room, [_, .., "props"])
        )
    }

    fn merge_property(
        &mut self,
        fields: &mut Fields,
        (name, field): (&String, &Field),
        given: &Fields,
        names: &PropertyNames,
    ) -> Merging {
        let (is_in_a_kind, mut field) = (self.target.sort == Referent::Kind, field.clone());
        let now = match names.get(name) {
            Some(now) if now != name && given.contains_key(now) => return Ok(()),
            Some(now) => now,
            None if is_in_a_kind && field.value.get("type").is_some() => name,
            None => {
                let known: Vec<_> = BTreeSet::from_iter(names.values()).into_iter().collect();
                let message = format!("there is no property `{name}` in {}", self.target);
                // One that is like no other has gone in an update, which mustn't stop this mod.
                let problem = match nearest(name, &known) {
                    Some(_) => Problem::error(message),
                    None => Problem::warning(message),
                };
                let problem = problem.meaning_text(name, known);
                self.problems.push(problem.at_origin(&field.key));
                return Ok(());
            }
        };
        if is_in_a_kind && field.value.fields().is_none() {
            field.value = field.value.wrapped_as("default");
        }
        self.merge_field(fields, now, &field)
    }

    fn merge_field(&mut self, fields: &mut Fields, name: &str, field: &Field) -> Merging {
        self.path.push(name.into());
        if fields.contains_key(name)
            || self.is_whole(&field.value, &field.key, || {
                fields.keys().cloned().collect()
            })
        {
            let new = || Field {
                key: field.key.clone(),
                value: field.value.emptied(),
            };
            self.merge(
                &mut fields.entry(name.into()).or_insert_with(new).value,
                &field.value,
            )?;
        }
        self.path.pop();
        Ok(())
    }

    /// Whether `entry`, at this path, can be a new one. Otherwise it was meant for one that has
    /// gone, and a warning says so.
    fn is_whole(
        &mut self,
        entry: &Tree,
        key: &Origin,
        known: impl FnOnce() -> Vec<String>,
    ) -> bool {
        let Some((what, needed)) = rules::needs(self.target.sort, &self.path) else {
            return true;
        };
        if entry.fields().is_none() || needed.iter().any(|field| entry.get(field).is_some()) {
            return true;
        }
        self.warn_of_gone(what, &format!("`{}`", needed.join("` or `")), key, &known());
        false
    }

    fn warn_of_gone(&mut self, what: &str, needed: &str, origin: &Origin, known: &[String]) {
        let name = self.path.last().map_or("", String::as_str);
        let message = format!("{} has no {what} `{name}` to change", self.target);
        let help = format!(
            "{} To add one, give it {needed}",
            match did_you_mean(name, known) {
                question if question.ends_with('?') => question,
                advice => advice + ".",
            }
        );
        self.problems
            .push(Problem::warning(message).help(help).at_origin(origin));
    }

    fn merge_items(&mut self, base: &mut Tree, patch: &Tree, rule: ListRule) -> Merging {
        let (Some(items), Some(given)) = (base.items_mut(), patch.list()) else {
            return Ok(());
        };
        let mut named = BTreeMap::<_, Vec<_>>::new();
        for item in given {
            named.entry(rule.identity(item)).or_default().push(item);
        }
        if let ListRule::Groups(_) = rule {
            self.spend(items.len(), &patch.origin)?;
            items.retain(|item| !named.contains_key(&rule.identity(item)));
            items.extend(given.iter().cloned());
            return Ok(());
        }
        named.remove("");
        let mut present = BTreeSet::new();
        self.merge_into_matches(items, &named, rule, &mut present)?;
        let columns = std::cell::LazyCell::new(|| common_fields(items));
        let mut added = Vec::new();
        for item in given {
            let identity = rule.identity(item);
            if present.contains(&identity) {
                continue;
            }
            self.path.push(identity);
            let known = || present.iter().cloned().collect::<Vec<_>>();
            if self.target.sort == Referent::Table && is_mostly_missing(item, &columns) {
                let needed = format!("`{}`, as every other row has", columns.join("`, `"));
                self.warn_of_gone("row", &needed, &item.origin, &known());
            } else if self.is_whole(item, &item.origin, known) {
                let mut new = item.emptied();
                self.merge(&mut new, item)?;
                added.push(new);
            }
            self.path.pop();
        }
        items.extend(added);
        Ok(())
    }

    /// Merges each of `named` into the `items` that have its identity, and notes all of theirs.
    fn merge_into_matches(
        &mut self,
        items: &mut [Tree],
        named: &BTreeMap<String, Vec<&Tree>>,
        rule: ListRule,
        present: &mut BTreeSet<String>,
    ) -> Merging {
        for item in items {
            self.spend(1, &item.origin)?;
            let identity = rule.identity(item);
            self.path.push(identity.clone());
            if rule == ListRule::Parts
                && let Some(inner) = item.get_mut("parts").and_then(Tree::items_mut)
            {
                self.path.push("parts".into());
                self.merge_into_matches(inner, named, rule, present)?;
                self.path.pop();
            }
            for patch in named.get(&identity).into_iter().flatten() {
                self.merge(item, patch)?;
            }
            self.path.pop();
            present.extend(Some(identity).filter(|identity| !identity.is_empty()));
        }
        Ok(())
    }
}

/// Whether the two are alike enough for one to be merged into the other.
fn can_merge(base: &Tree, patch: &Tree) -> bool {
    match (&base.shape, &patch.shape) {
        (Shape::Fields(Brackets::Round(had), _), Shape::Fields(Brackets::Round(given), _)) => {
            given.is_empty() || had.is_empty() || had == given
        }
        _ => base.is_map() && patch.is_map() || base.list().is_some() && patch.list().is_some(),
    }
}

/// Of the kind that `tree` is the text of.
fn property_names(tree: &Tree) -> PropertyNames {
    let declared = || {
        tree.get("props")
            .and_then(Tree::fields)
            .into_iter()
            .flatten()
    };
    let olds = declared().flat_map(|(now, field)| {
        let olds = field
            .value
            .get("was")
            .and_then(Tree::list)
            .unwrap_or_default();
        olds.iter()
            .filter_map(|old| Some((old.string()?, now.clone())))
    });
    let current = declared().map(|(now, _)| (now.clone(), now.clone()));
    olds.chain(current).collect()
}

/// The cells that every one of a table's `rows` gives.
fn common_fields(rows: &[Tree]) -> Vec<String> {
    let first = rows
        .first()
        .and_then(Tree::fields)
        .into_iter()
        .flat_map(Fields::keys);
    first
        .filter(|name| *name != "id" && rows.iter().all(|row| row.get(name).is_some()))
        .cloned()
        .collect()
}

/// Whether `row` lacks so many of the `columns` that every other has that it can't be a new one.
fn is_mostly_missing(row: &Tree, columns: &[String]) -> bool {
    let given = columns
        .iter()
        .filter(|name| row.get(name).is_some())
        .count();
    columns.len() >= 3 && given * 2 < columns.len()
}
