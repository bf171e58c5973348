//! Applying patches to a mod's room. It is done as the room is read, so a replay holds the result.

use std::sync::Arc;

use super::Catalogue;
use crate::diagnostics::problem::Problems;
use crate::ids::Referent;
use crate::limits;
use crate::mods::package::Package;
use crate::patching::patch::Target;
use crate::rooms::room::Room;

impl Catalogue {
    /// `room`, which is `id`, after the patches of `packages`. Those are in load order.
    pub fn patch_room(
        room: Room,
        id: &str,
        packages: &[Arc<Package>],
        problems: &mut Problems,
    ) -> Option<Room> {
        let target = Target::new(Referent::Room, id);
        let mut patches = packages.iter().flat_map(|package| &package.patches);
        if patches.all(|patch| patch.target != target) {
            return Some(room);
        }
        let catalogue = Self::merge(packages, &mut Problems::ignored());
        let (_, source) = catalogue.patched(&target, &mut { limits::PATCH_STEPS }, problems)?;
        let mut found = Problems::default();
        let patched = Room::read(source, &mut found);
        let read_plain =
            |_: &mut Self, without: &mut Problems| _ = Room::read(room.source.clone(), without);
        catalogue.blame(found, read_plain, problems);
        let mut patched = patched?;
        patched.run_with(&target.owner()?);
        patched.id.clone_from(&room.id);
        patched.unpatched = Some(Arc::new(room));
        Some(patched)
    }
}

impl Package {
    /// The ids of the rooms that it patches.
    pub fn patched_rooms(&self) -> impl Iterator<Item = &str> {
        let targets = self.patches.iter().map(|patch| &patch.target);
        targets
            .filter(|target| target.sort == Referent::Room)
            .map(|target| target.id.as_str())
    }
}
