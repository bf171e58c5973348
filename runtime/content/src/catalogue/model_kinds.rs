//! The kinds that are glTF models with no file. A kit has hundreds and a room uses a few, so each
//! model is built only when its kind is first looked up.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use super::Catalogue;
use super::linking::{Forged, Linker};
use crate::diagnostics::problem::Problems;
use crate::ids::{KindId, Referent};
use crate::kinds::kind::Kind;
use crate::mods::package::Package;
use crate::patching::patch::Target;
use crate::syntax::source::Source;

#[derive(Debug)]
pub(super) struct LinkedModelKinds {
    forged: Forged,
    /// Each with what is wrong with its model.
    kinds: BTreeMap<KindId, OnceLock<(Arc<Kind>, Problems)>>,
}

/// The ids of the kinds that these mods patch, or have kinds like.
pub(super) fn changed_in(packages: &[Arc<Package>]) -> BTreeSet<KindId> {
    let patches = packages.iter().flat_map(|package| {
        let likes = package.variants.values().map(|(variant, _)| &variant.patch);
        package.patches.iter().chain(likes)
    });
    let of_kinds = patches.filter(|patch| patch.target.sort == Referent::Kind);
    of_kinds
        .filter_map(|patch| patch.target.id.parse().ok())
        .collect()
}

impl Catalogue {
    /// Those of `package` that are among the `changed` become kinds like any other.
    pub(super) fn add_model_kinds(&mut self, package: &Package, changed: &BTreeSet<KindId>) {
        for (kind, source) in changed.iter().filter_map(|id| package.model_kind(id)) {
            self.kinds.insert(kind.id.clone(), kind.clone());
            let target = Target::new(Referent::Kind, &kind.id);
            self.sources.insert(target, source.clone());
        }
    }

    pub(super) fn defer_model_kinds(&mut self, forged: Forged) {
        let ids = self.model_kind_ids();
        let kinds = ids.map(|id| (id.clone(), OnceLock::new())).collect();
        self.model_kinds = Some(LinkedModelKinds { forged, kinds }.into());
    }

    pub(super) fn model_kind_ids(&self) -> impl Iterator<Item = &KindId> {
        let ids = (self.mods.values()).flat_map(|package| package.model_kinds.keys());
        ids.filter(|id| !self.kinds.contains_key(id))
    }

    /// Those that [`Catalogue::kinds`] lacks, to list them by. They have no models, solids or sizes.
    pub fn unlinked_model_kinds(&self) -> impl Iterator<Item = &Arc<Kind>> {
        (self.model_kind_ids())
            .filter_map(|id| Some(&self.mods.get(&id.owner())?.model_kind(id)?.0))
    }

    pub(super) fn model_kind(&self, id: &KindId) -> Option<&Arc<Kind>> {
        let (unlinked, source) = self.mods.get(&id.owner())?.model_kind(id)?;
        let Some(LinkedModelKinds { forged, kinds }) = self.model_kinds.as_deref() else {
            return Some(unlinked);
        };
        let (kind, _) = kinds.get(id)?.get_or_init(|| {
            let (mut kind, mut problems) = (Kind::clone(unlinked), Problems::default());
            Linker::new(self, forged, &mut problems).link(&mut kind, Some(source.top()));
            (kind.into(), problems)
        });
        Some(kind)
    }

    /// The file that would declare it.
    pub(super) fn model_kind_source(&self, id: &KindId) -> Option<Source> {
        let kind = self.model_kind(id)?;
        let size = self.model_kinds.as_ref().map(|_| kind.size.0);
        self.mods.get(&id.owner())?.model_kind_source(id, size)
    }

    /// Notes what is wrong with the models of those that have been looked up so far.
    pub fn note_model_problems(&self, problems: &mut Problems) {
        let each = self
            .model_kinds
            .iter()
            .flat_map(|linked| linked.kinds.values());
        for (_, found) in each.filter_map(OnceLock::get) {
            problems.extend(found.clone());
        }
    }
}
