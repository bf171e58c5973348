//! Models, clips, textures and sounds that patches have put in place of others.

use std::collections::BTreeSet;

use super::Catalogue;
use crate::diagnostics::problem::{Problem, Problems, did_you_mean};
use crate::ids::Referent;
use crate::patching::patch::{Patch, Target};

impl Catalogue {
    /// The `mod:name` of what stands in for `id`, which is `id` unless a patch has replaced it. A
    /// replacement can be replaced in its turn, and two can be swapped.
    pub fn in_place_of(&self, sort: Referent, id: &str) -> String {
        let (mut target, mut seen) = (Target::new(sort, id), BTreeSet::new());
        while let Some(next) = (self.patches.get(&target)).and_then(|all| all.last()?.replacement())
        {
            seen.insert(target.id.clone());
            if seen.contains(&next) {
                break;
            }
            target.id = next;
        }
        target.id
    }

    /// Whether the replacement that `patch` gives is there. It is so for one that gives none.
    pub(super) fn can_replace(&self, patch: &Patch, problems: &mut Problems) -> bool {
        let sort = patch.target.sort;
        let Some(id) = patch
            .replacement()
            .filter(|id| !self.has(&Target::new(sort, id)))
        else {
            return true;
        };
        let message = format!(
            "there is no {} `{id}` to replace `{}` with",
            sort.word(),
            patch.target.id
        );
        let problem = Problem::error(message).help(did_you_mean(&id, self.ids_of(sort)));
        problems.push(patch.body.mark(problem));
        false
    }
}
