//! A stored world without what its room already says, for the many that a replay holds.

use std::collections::BTreeSet;

use content::{Layout, Placement};

use super::stored_world::StoredWorld;
use crate::navigation::stored::StoredNavigation;
use crate::world::object::{Object, ObjectId};
use crate::world::stored::StoredObject;
use crate::world::tick::Tick;

/// Whether all that is stored of `object` follows from its being the room's `placement`.
fn is_untouched(object: &StoredObject, placement: &Placement) -> bool {
    (&object.name, object.at, object.yaw) == (&placement.name, placement.at, placement.yaw)
        && object.maker.is_none()
        && object.placed == Tick(0)
        && object.set.is_empty()
        && object.life.is_none()
        && object.works.is_none()
        && object.appearance.is_none()
        && !object.is_left_out
}

impl StoredWorld {
    /// Leaves out the scenery that play hasn't touched, and the navigation mesh.
    #[must_use]
    pub fn abridged(mut self, layout: &Layout) -> Self {
        self.navigation = StoredNavigation::default();
        let first = self.travel.first_id.0;
        self.mod_owned.objects.retain(|object| {
            let placement = layout
                .placements
                .get(object.id.0.wrapping_sub(first) as usize);
            !placement.is_some_and(|placement| is_untouched(object, placement))
        });
        self
    }

    /// Puts back the scenery that [`abridged`](Self::abridged) left out.
    #[must_use]
    pub fn unabridged(mut self, layout: &Layout) -> Self {
        let (objects, gone) = (&mut self.mod_owned.objects, &self.mod_owned.gone);
        // A player has the name of their start, but isn't that object.
        let is_player = |id| self.players.iter().any(|player| player.body == id);
        let placed =
            (objects.iter()).filter(|object| object.maker.is_none() && !is_player(object.id));
        let names = placed
            .map(|object| &object.name)
            .chain(gone.iter().map(|(name, _)| name));
        let names: BTreeSet<_> = names.cloned().collect();
        for (id, placement) in (self.travel.first_id.0..=u32::MAX)
            .map(ObjectId)
            .zip(&layout.placements)
        {
            if !names.contains(&placement.name) {
                objects.push(StoredObject::of(
                    &Object::placed(id, placement),
                    Some(placement),
                ));
            }
        }
        objects.sort_by_key(|object| object.id);
        self
    }
}
