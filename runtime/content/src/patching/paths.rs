//! Dotted paths, such as `player.camera.distance` or `objects.left`: finding what one leads to.

use super::rules::ListRule;
use crate::ids::Referent;
use crate::syntax::tree::{Brackets, Shape, Tree};

/// A value that a path leads to.
pub(super) struct Found {
    /// Its place within each value on the way there.
    pub route: Vec<usize>,
    /// The path, cut into steps. A name can have a dot in it.
    pub steps: Vec<String>,
}

/// How far a path got.
pub(super) struct Lost {
    pub steps: Vec<String>,
    /// The step that couldn't be taken, and those that could have been.
    pub missing: String,
    pub known: Vec<String>,
}

pub(super) struct PathSearch {
    sort: Referent,
    pub found: Vec<Found>,
    pub lost: Option<Lost>,
    /// How many values it has looked at.
    pub work: usize,
}

/// A value that is one step from another.
struct Child<'a> {
    name: String,
    route: Vec<usize>,
    tree: &'a Tree,
}

impl PathSearch {
    /// A path can lead to several values, as to all the parts that have one name.
    pub fn of(tree: &Tree, sort: Referent, path: &str) -> Self {
        let mut search = Self {
            sort,
            found: Vec::new(),
            lost: None,
            work: 0,
        };
        search.follow(tree, path, &[], &[]);
        search
    }

    fn follow(&mut self, tree: &Tree, rest: &str, route: &[usize], steps: &[String]) {
        let children = children(tree, ListRule::at(self.sort, steps));
        self.work += children.len();
        let mut is_lost = true;
        for child in &children {
            let after = rest.strip_prefix(&child.name);
            let Some(after) = after.filter(|after| after.is_empty() || after.starts_with('.'))
            else {
                continue;
            };
            is_lost = false;
            let route = [route, &child.route].concat();
            let steps = [steps, std::slice::from_ref(&child.name)].concat();
            match after.strip_prefix('.') {
                Some(rest) => self.follow(child.tree, rest, &route, &steps),
                None => self.found.push(Found { route, steps }),
            }
        }
        if is_lost {
            let known = children.into_iter().map(|child| child.name);
            self.lost = Some(Lost {
                steps: steps.into(),
                missing: rest.split('.').next().unwrap_or(rest).into(),
                known: known.filter(|name| !name.is_empty()).collect(),
            });
        }
    }
}

fn children(tree: &Tree, rule: Option<ListRule>) -> Vec<Child<'_>> {
    let child = |name, index, tree| Child {
        name,
        route: vec![index],
        tree,
    };
    match &tree.shape {
        Shape::Atom(_) => Vec::new(),
        Shape::Fields(_, fields) => (fields.iter().enumerate())
            .map(|(index, (name, field))| child(name.clone(), index, &field.value))
            .collect(),
        Shape::Items(Brackets::Round(_), _) if let Some(list) = wrapped_list(tree) => {
            within(vec![0], children(list, None)).collect()
        }
        Shape::Items(_, items) => {
            let mut all = Vec::new();
            for (index, item) in items.iter().enumerate() {
                let name = match rule {
                    Some(rule) => rule.identity(item),
                    None => item.string().unwrap_or_else(|| index.to_string()),
                };
                all.push(child(name, index, item));
                let inner = item.fields().and_then(|fields| fields.get_full("parts"));
                if let Some((place, _, parts)) = inner.filter(|_| rule == Some(ListRule::Parts)) {
                    all.extend(within(vec![index, place], children(&parts.value, rule)));
                }
            }
            all
        }
    }
}

fn within(route: Vec<usize>, children: Vec<Child<'_>>) -> impl Iterator<Item = Child<'_>> {
    children.into_iter().map(move |child| Child {
        route: [&route[..], &child.route].concat(),
        ..child
    })
}

/// The list in a value such as `Choice([...])`, for which a path needs no step.
pub(super) fn wrapped_list(tree: &Tree) -> Option<&Tree> {
    match &tree.shape {
        Shape::Items(Brackets::Round(_), items) if items.len() == 1 => {
            Some(&items[0]).filter(|item| item.list().is_some())
        }
        _ => None,
    }
}

impl Tree {
    pub(super) fn at(&self, route: &[usize]) -> Option<&Self> {
        route
            .iter()
            .try_fold(self, |tree, &index| match &tree.shape {
                Shape::Atom(_) => None,
                Shape::Fields(_, fields) => Some(&fields.get_index(index)?.1.value),
                Shape::Items(_, items) => items.get(index),
            })
    }

    pub(super) fn at_mut(&mut self, route: &[usize]) -> Option<&mut Self> {
        route
            .iter()
            .try_fold(self, |tree, &index| match tree.fields() {
                Some(_) => Some(&mut tree.fields_mut()?.get_index_mut(index)?.1.value),
                None => tree.items_mut()?.get_mut(index),
            })
    }

    pub(super) fn remove_at(&mut self, route: &[usize]) -> Option<()> {
        let (&index, way) = route.split_last()?;
        let holder = self.at_mut(way)?;
        match holder.fields_mut() {
            Some(fields) => _ = fields.shift_remove_index(index),
            None => _ = holder.items_mut()?.remove(index),
        }
        Some(())
    }
}
