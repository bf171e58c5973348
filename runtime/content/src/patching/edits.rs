//! A patch as a list of the single things that it does, to tell people of and to compare.

use super::patch::Patch;
use super::rules::ListRule;
use crate::diagnostics::text::Origin;
use crate::ids::{ModId, Referent};
use crate::syntax::tree::{Brackets, Shape, Tree};

/// The most bytes that are shown of a value.
pub(super) const SHOWN: usize = 400;

#[derive(Clone, Debug)]
pub struct Edit {
    pub by: ModId,
    pub verb: Verb,
    /// Empty if the whole target is replaced.
    pub path: Vec<String>,
    /// On one line. It is empty for a removal.
    pub value: String,
    pub(crate) origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Sets,
    /// To a list, beside whatever other mods add.
    Adds,
    Removes,
}

impl Edit {
    /// Its dotted path. A property's default goes by the property's name alone.
    pub fn name(&self) -> String {
        self.property()
            .map_or_else(|| self.path.join("."), String::from)
    }

    /// The property whose default it sets, if it does.
    pub fn property(&self) -> Option<&str> {
        match &self.path[..] {
            [props, name, default] if props == "props" && default == "default" => Some(name),
            _ => None,
        }
    }

    /// `file:line`.
    pub fn place(&self) -> String {
        self.origin.place()
    }

    /// Whether it changes the value at `path`, something inside that, or something that holds it.
    pub fn touches(&self, path: &[String]) -> bool {
        self.path.iter().zip(path).all(|(own, other)| own == other)
    }
}

impl Patch {
    /// In the order in which they are made.
    pub fn edits(&self) -> Vec<Edit> {
        let mut list = EditList {
            patch: self,
            edits: Vec::new(),
        };
        let steps = |path: &str| path.split('.').map(String::from).collect::<Vec<_>>();
        for (path, origin) in &self.removals {
            list.add(Verb::Removes, steps(path), String::new(), origin);
        }
        list.walk(&self.body, Vec::new());
        for (path, more) in &self.extensions {
            list.add(Verb::Adds, steps(path), more.line(SHOWN), &more.origin);
        }
        list.edits
    }
}

struct EditList<'a> {
    patch: &'a Patch,
    edits: Vec<Edit>,
}

impl EditList<'_> {
    fn add(&mut self, verb: Verb, path: Vec<String>, value: String, origin: &Origin) {
        self.edits.push(Edit {
            by: self.patch.by.clone(),
            verb,
            path,
            value,
            origin: origin.clone(),
        });
    }

    fn walk(&mut self, tree: &Tree, mut path: Vec<String>) {
        let sort = self.patch.target.sort;
        let then = |step: &str| [&path[..], &[step.to_owned()]].concat();
        match (&tree.shape, ListRule::at(sort, &path)) {
            (Shape::Fields(_, fields), _) => {
                for (name, field) in fields.iter() {
                    self.walk(&field.value, then(name));
                }
            }
            (Shape::Items(Brackets::Square, items), Some(rule)) => {
                for item in items.iter() {
                    self.item(item, rule, &path);
                }
            }
            _ => {
                if sort == Referent::Kind && path.len() == 2 && path[0] == "props" {
                    path.push("default".into());
                }
                self.add(Verb::Sets, path, tree.line(SHOWN), &tree.origin);
            }
        }
    }

    fn item(&mut self, item: &Tree, rule: ListRule, list: &[String]) {
        let identity = rule.identity(item);
        if rule == ListRule::Set || rule == ListRule::Parts && identity.is_empty() {
            return self.add(Verb::Adds, list.into(), item.line(SHOWN), &item.origin);
        }
        // A part has the same path at any depth.
        let list = if rule == ListRule::Parts {
            &list[..2]
        } else {
            list
        };
        let path = [list, &[identity]].concat();
        if let ListRule::Groups(_) = rule {
            return self.add(Verb::Sets, path, item.line(SHOWN), &item.origin);
        }
        let mut rest = item.clone();
        rest.take(rule.key().unwrap_or_default());
        self.walk(&rest, path);
    }
}
