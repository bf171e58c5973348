//! Finding ways round what is solid, on a navigation mesh that is built a tile at a time.
//!
//! A tile depends only on the solids round it and on the size of the body that it is for. The world
//! keeps the tiles that mods' paths have needed, and builds a few more in each tick. The bot, `check`
//! and the editor each have a [`Navigator`](navigator::Navigator), which builds all that it needs at once.

pub(crate) mod cache;
mod components;
mod field;
mod funnel;
pub(crate) mod mesh;
pub(crate) mod navigator;
pub(crate) mod pathfinder;
mod stances;
pub(crate) mod stored;
mod survey;
mod tile;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec3;

use crate::collision::solids::{PlacedSolid, Solids};
use crate::world::World;
use crate::world::object::{Object, ObjectId};
use cache::NavCache;
use survey::Survey;

/// A map that is quick, and that doesn't differ from run to run.
type FastMap<K, V> = indexmap::IndexMap<K, V, rustc_hash::FxBuildHasher>;
type FastSet<T> = indexmap::IndexSet<T, rustc_hash::FxBuildHasher>;

/// Ticks between looks at an object that keeps moving.
const LOOK_INTERVAL: u64 = 30;

#[derive(Clone, Default)]
pub(crate) struct Navigation {
    /// What the tiles are built from: the world's solids, with those in `seen` where they were seen.
    solids: Arc<Solids>,
    /// The place and yaw of each object that has moved lately. Following it in every tick would cost
    /// its tiles, and every search, as often.
    seen: BTreeMap<ObjectId, (Vec3, f32)>,
    survey: Survey,
    cache: NavCache,
}

impl Navigation {
    pub fn new(solids: Arc<Solids>, cache: NavCache) -> Self {
        Self {
            solids,
            seen: BTreeMap::new(),
            survey: Survey::starting(),
            cache,
        }
    }

    /// The object `id` has changed, or with `None` has gone. The tiles that it was in are dropped.
    fn follow(&mut self, id: ObjectId, object: Option<&Object>) {
        let placed = object.map(|object| {
            let (at, yaw) = *self.seen.entry(id).or_insert((object.at, object.yaw));
            PlacedSolid {
                at,
                yaw,
                ..object.into()
            }
        });
        if object.is_none() {
            self.seen.remove(&id);
        }
        for change in Arc::make_mut(&mut self.solids).disturb(id, placed) {
            self.survey.forget(&change);
        }
    }

    /// About how many bytes it takes that an `earlier` one doesn't share.
    pub fn bytes_beyond(&self, earlier: &Self) -> usize {
        let solids = usize::from(!Arc::ptr_eq(&self.solids, &earlier.solids)) * self.solids.bytes();
        solids + self.survey.bytes_beyond(&earlier.survey)
    }
}

impl World {
    /// The object `id` has come, gone or changed.
    pub(crate) fn update_navigation(&mut self, id: ObjectId) {
        let object = self.index_of(id).map(|index| &self.objects[index]);
        self.navigation.follow(id, object);
    }

    /// One tick's work on the mesh.
    pub(crate) fn tend_navigation(&mut self) {
        if self.tick.0.is_multiple_of(LOOK_INTERVAL) {
            for (id, pose) in std::mem::take(&mut self.navigation.seen) {
                if self
                    .object(id)
                    .is_some_and(|object| (object.at, object.yaw) != pose)
                {
                    self.update_navigation(id);
                }
            }
        }
        let Navigation {
            solids,
            survey,
            cache,
            ..
        } = &mut self.navigation;
        survey.begin_tick();
        survey.work(solids, cache);
    }
}
