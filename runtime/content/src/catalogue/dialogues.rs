//! Looking up the dialogues of a room's mods.

use super::Catalogue;
use crate::diagnostics::problem::Problems;
use crate::mods::dialogue::Dialogue;
use crate::syntax::source::ValueRef;

impl Catalogue {
    /// `id` is `mod:name`.
    pub fn dialogue(&self, id: &str) -> Option<&Dialogue> {
        if let Some(patched) = self.dialogues.get(id) {
            return Some(patched);
        }
        let (owner, name) = id.split_once(':')?;
        self.mods
            .get(&owner.parse().ok()?)?
            .dialogues
            .get(name)?
            .as_ref()
    }

    /// Each as `mod:name`, in order, even those that can't be read.
    pub fn dialogue_ids(&self) -> impl Iterator<Item = String> {
        self.mods
            .iter()
            .flat_map(|(id, package)| package.dialogues.keys().map(|name| id.qualify(name)))
    }

    /// `id` is named at `spot`.
    pub(crate) fn check_dialogue(&self, id: &str, spot: ValueRef, problems: &mut Problems) {
        if self.dialogue(id).is_none() && self.dialogue_ids().all(|known| known != id) {
            problems.push(
                spot.error(format!("there is no dialogue `{id}`"))
                    .meaning_text(id, self.dialogue_ids()),
            );
        }
    }
}
