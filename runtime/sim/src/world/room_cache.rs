//! What is worked out once for all the runs of one layout. It saves time, and changes no result.

use std::sync::{Arc, Mutex, PoisonError};

use content::Layout;

use super::object::{Object, ObjectId};
use crate::collision::solids::Solids;
use crate::navigation::cache::NavCache;

/// Clones share it.
#[derive(Clone, Default)]
pub struct RoomCache {
    /// Those of the objects as the room places them, and the id of the first. That differs only in a room that is travelled to.
    solids: Arc<Mutex<Option<(ObjectId, Solids)>>>,
    navigation: NavCache,
}

impl RoomCache {
    /// The solids of `objects`, in a run of `layout` whose first object had the id `first`.
    pub(crate) fn solids_among(
        &self,
        layout: &Layout,
        first: ObjectId,
        objects: &[Object],
    ) -> Solids {
        let mut solids = {
            let mut known = self.solids.lock().unwrap_or_else(PoisonError::into_inner);
            known.take_if(|(id, _)| *id != first);
            let build = || (first, Solids::numbered_from(first, &layout.placements));
            known.get_or_insert_with(build).1.clone()
        };
        solids.set_all(objects.iter().map(|object| (object.id, object.into())));
        solids
    }

    pub(crate) fn navigation(&self) -> NavCache {
        self.navigation.clone()
    }
}
