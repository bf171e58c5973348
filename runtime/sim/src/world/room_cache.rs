//! What is worked out once for all the runs of one layout. It saves time, and changes no result.

use std::sync::{Arc, OnceLock};

use content::Layout;

use super::object::Object;
use crate::collision::solids::Solids;
use crate::navigation::cache::NavCache;

/// Clones share it.
#[derive(Clone, Default)]
pub struct RoomCache {
    /// Those of the objects as the room places them.
    solids: Arc<OnceLock<Solids>>,
    navigation: NavCache,
}

impl RoomCache {
    /// The solids of `objects`, in a run of `layout`.
    pub(crate) fn solids_among(&self, layout: &Layout, objects: &[Object]) -> Solids {
        let mut solids = (self.solids.get_or_init(|| Solids::of(&layout.placements))).clone();
        solids.set_all(objects.iter().map(|object| (object.id, object.into())));
        solids
    }

    pub(crate) fn navigation(&self) -> NavCache {
        self.navigation.clone()
    }
}
