//! Where the patches of two mods change the same thing, so that only the later has its way.

use std::collections::BTreeMap;

use super::Catalogue;
use crate::diagnostics::problem::Problem;
use crate::ids::ModId;
use crate::patching::edits::{Edit, Verb};
use crate::patching::patch::Target;

/// How many of its paths a warning names.
const MOST_NAMED: usize = 4;

pub struct Clash {
    pub target: Target,
    /// In load order.
    pub mods: Vec<ModId>,
    /// As [`Edit::name`] gives them. One that is empty is the whole target.
    pub paths: Vec<String>,
    /// The mod that removes them, if they are gone in the end.
    remover: Option<ModId>,
}

impl Catalogue {
    pub fn clashes(&self) -> Vec<Clash> {
        self.patches
            .keys()
            .flat_map(|target| self.clashes_in(target))
            .collect()
    }

    pub fn clashes_in(&self, target: &Target) -> Vec<Clash> {
        let edits = self.edits_to(target);
        let mut by_path: Vec<(usize, &Edit)> = edits.iter().enumerate().collect();
        by_path.sort_by_key(|(_, edit)| (&edit.path, edit.verb == Verb::Adds));
        let (mut rest, mut clashes) = (&by_path[..], BTreeMap::<_, Vec<_>>::new());
        while let Some((_, outer)) = rest.first() {
            // An addition to a list leaves all that is in the list as it is.
            let is_covered = |(_, edit): &&(usize, &Edit)| match outer.verb {
                Verb::Adds => edit.path == outer.path && edit.verb == Verb::Adds,
                _ => edit.path.starts_with(&outer.path),
            };
            let count = rest.iter().take_while(is_covered).count();
            let (mut group, after) = (rest[..count].to_vec(), &rest[count..]);
            rest = after;
            group.sort_by_key(|(place, _)| *place);
            let mut mods: Vec<_> = group.iter().map(|(_, edit)| edit.by.clone()).collect();
            mods.dedup();
            let all_do = |verb| group.iter().all(|(_, edit)| edit.verb == verb);
            if mods.len() > 1 && !all_do(Verb::Adds) && !all_do(Verb::Removes) {
                let is_gone = outer.verb == Verb::Removes && !self.has_path(target, outer);
                clashes
                    .entry((mods, is_gone.then(|| outer.by.clone())))
                    .or_default()
                    .push(outer.name());
            }
        }
        let target = || target.clone();
        (clashes.into_iter())
            .map(|((mods, remover), paths)| Clash {
                remover,
                target: target(),
                mods,
                paths,
            })
            .collect()
    }

    /// Whether `target` still has what `edit` is to, after every patch.
    fn has_path(&self, target: &Target, edit: &Edit) -> bool {
        let explained = self.explain(target, &edit.path.join("."));
        explained.is_ok_and(|explained| explained.value.is_some())
    }
}

impl Clash {
    pub fn warning(&self) -> Problem {
        let ticked = |name: &dyn std::fmt::Display| format!("`{name}`");
        let mods: Vec<_> = self.mods.iter().map(|id| ticked(id)).collect();
        let (all, last) = (mods.join(" and "), &mods[mods.len() - 1]);
        let (id, first) = (&self.target.id, &self.paths[0]);
        if first.is_empty() {
            return Problem::warning(format!(
                "{all} each replace {}; {last} wins, as it loads last",
                self.target
            ));
        }
        let mut paths: Vec<_> = self
            .paths
            .iter()
            .take(MOST_NAMED)
            .map(|path| ticked(path))
            .collect();
        if self.paths.len() > MOST_NAMED {
            paths.push("and more".into());
        }
        let paths = paths.join(", ");
        let outcome = match &self.remover {
            Some(remover) => format!("`{remover}` removes that"),
            None => format!("{last} wins, as it loads last"),
        };
        Problem::warning(format!("{all} each patch {paths} of `{id}`; {outcome}"))
            .help(format!("`nightfalls why {id} {first}` shows each value"))
    }
}
