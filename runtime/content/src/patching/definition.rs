//! The text of something that a mod declares, with the patches that have been merged into it.

use std::sync::Arc;

use super::edits::{Edit, SHOWN, Verb};
use super::patch::{Patch, Target};
use super::paths::PathSearch;
use crate::diagnostics::problem::{Problem, did_you_mean};
use crate::ids::ModId;
use crate::syntax::source::{Source, ValueRef};
use crate::syntax::tree::Tree;

#[derive(Clone, Debug)]
pub struct Definition {
    pub target: Target,
    /// The mod that wrote it whole.
    pub(crate) author: ModId,
    pub(crate) tree: Tree,
    /// The definition that `patches` were merged into. With none, this is as its author wrote it.
    pub(crate) earlier: Option<Arc<Definition>>,
    pub(crate) patches: Vec<Arc<Patch>>,
}

/// How the value at some path came to be.
pub struct Explanation {
    /// The path, cut into steps.
    pub path: Vec<String>,
    /// On one line. `None` if no file gives it, or a patch has removed it.
    pub value: Option<String>,
    /// Oldest first, beginning with its author's.
    pub edits: Vec<Edit>,
    /// It is a property's default, and patches have replaced each `"$name"` that followed that property.
    pub is_unbound: bool,
}

impl Definition {
    pub(crate) fn written(target: Target, author: &ModId, spot: ValueRef) -> Self {
        Self {
            target,
            author: author.clone(),
            tree: Tree::of(spot, None),
            earlier: None,
            patches: Vec::new(),
        }
    }

    pub(crate) fn source(&self) -> Result<Source, Problem> {
        self.tree.to_source(&self.original().tree.origin.text.path)
    }

    /// As RON.
    pub fn text(&self) -> Result<String, Problem> {
        Ok(self.source()?.text().into())
    }

    /// This, and then each that it was made from.
    fn lineage(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |later| later.earlier.as_deref())
    }

    fn original(&self) -> &Self {
        self.lineage().last().unwrap_or(self)
    }

    fn binds(&self, property: &str) -> bool {
        self.tree.strings().contains(&format!("${property}"))
    }

    /// All that patches have done to it, oldest first.
    pub fn edits(&self) -> Vec<Edit> {
        let newest_first = self.lineage().flat_map(|stage| stage.patches.iter().rev());
        let patches: Vec<_> = newest_first.collect();
        patches
            .into_iter()
            .rev()
            .flat_map(|patch| patch.edits())
            .collect()
    }

    /// `current` gives an edit the names that things have now. A path that no file has ever given
    /// is an error, whose help has the nearest that one has.
    pub(crate) fn explain(
        &self,
        path: &str,
        current: impl Fn(Edit) -> Edit,
    ) -> Result<Explanation, Problem> {
        let (sort, original) = (self.target.sort, self.original());
        let [now, first] = [self, original].map(|stage| PathSearch::of(&stage.tree, sort, path));
        let steps = match now.found.first().or(first.found.first()) {
            Some(found) => found.steps.clone(),
            None => path.split('.').map(String::from).collect(),
        };
        let written = first
            .found
            .first()
            .and_then(|found| original.tree.at(&found.route));
        let own = written.map(|value| Edit {
            by: original.author.clone(),
            verb: Verb::Sets,
            path: steps.clone(),
            value: value.line(SHOWN),
            origin: value.origin.clone(),
        });
        let patched = self.edits().into_iter().map(current);
        let edits: Vec<_> = own
            .into_iter()
            .chain(patched.filter(|edit| edit.touches(&steps)))
            .collect();
        let value = now
            .found
            .first()
            .and_then(|found| self.tree.at(&found.route));
        let was_given = edits.iter().any(|edit| edit.path.len() >= steps.len());
        match now.lost {
            Some(lost) if value.is_none() && !was_given => {
                let within = [&lost.steps[..], std::slice::from_ref(&lost.missing)].concat();
                let problem =
                    Problem::error(format!("{} has no `{}`", self.target, within.join(".")));
                Err(problem.help(did_you_mean(&lost.missing, &lost.known)))
            }
            _ => Ok(Explanation {
                is_unbound: match &steps[..] {
                    [props, name, _] if props == "props" => {
                        original.binds(name) && !self.binds(name)
                    }
                    _ => false,
                },
                path: steps,
                value: value.map(|value| value.line(SHOWN)),
                edits,
            }),
        }
    }

    /// This with an empty struct at `path`, to learn from its reader whether there is such a field.
    /// `None` if the path goes into a list, or names an entry of a map.
    pub(crate) fn probe(&self, path: &str) -> Option<Source> {
        let mut tree = self.tree.clone();
        let blank = Tree::of(Source::fragment("()").ok()?.top(), None);
        let (mut holder, steps) = (&mut tree, path.split('.'));
        for step in steps {
            if holder.get(step).is_none() {
                let new = blank.wrapped_as(step);
                let is_struct = !holder.is_map();
                holder
                    .fields_mut()
                    .filter(|_| is_struct)?
                    .extend(new.fields()?.clone());
            }
            holder = holder.get_mut(step)?;
        }
        tree.to_source("").ok()
    }
}
