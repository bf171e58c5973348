//! The colliders of a room, in two trees. One is built once, from the objects as the room places
//! them. The other holds whatever has been moved or made since, so a change costs the same in a room
//! of any size. Queries meet colliders in an order that depends only on where they stand now, so a
//! run that is loaded goes on as one that was played.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy};
use rapier3d::parry::query::DefaultQueryDispatcher;
use rapier3d::prelude::{
    Aabb, Collider, ColliderHandle, ColliderSet, QueryFilter, QueryPipeline, RigidBodySet,
};

use super::shapes::{ShapeKey, Shapes, owner};
use super::solids::PlacedSolid;
use crate::world::object::ObjectId;

/// An object's shapes, and the bits of its place, yaw and tilt.
type PoseKey = (ShapeKey, [u32; 6]);

fn pose_key(object: &PlacedSolid) -> PoseKey {
    let PlacedSolid { at, yaw, tilt, .. } = *object;
    (
        Shapes::key(object),
        [at.x, at.y, at.z, yaw, tilt.x, tilt.y].map(f32::to_bits),
    )
}

/// Colliders as rapier's queries want them.
#[derive(Default)]
struct Pipeline {
    set: ColliderSet,
    tree: Bvh,
    /// Always empty: queries ask for it, but nothing here is a rigid body.
    bodies: RigidBodySet,
}

impl Pipeline {
    fn of(solids: impl IntoIterator<Item = Collider>) -> Self {
        let (mut set, mut boxes) = (ColliderSet::new(), Vec::new());
        for solid in solids {
            boxes.push(solid.compute_aabb());
            set.insert(solid);
        }
        Self {
            set,
            tree: Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes),
            bodies: RigidBodySet::new(),
        }
    }

    fn queries<'a>(&'a self, filter: QueryFilter<'a>) -> QueryPipeline<'a> {
        QueryPipeline {
            dispatcher: &DefaultQueryDispatcher,
            bvh: &self.tree,
            bodies: &self.bodies,
            colliders: &self.set,
            filter,
        }
    }
}

/// The objects as the room places them.
#[derive(Default)]
struct Fixed {
    pipeline: Pipeline,
    objects: BTreeMap<ObjectId, (PoseKey, Aabb)>,
    shapes: BTreeMap<ShapeKey, Arc<Shapes>>,
}

/// An object that isn't where the room placed it.
struct Loose {
    id: ObjectId,
    pose: PoseKey,
    bounds: Aabb,
    solids: Vec<(Aabb, Collider)>,
}

#[derive(Clone, Default)]
pub(crate) struct Colliders {
    fixed: Arc<Fixed>,
    /// The fixed objects that have gone or moved.
    hidden: BTreeSet<ObjectId>,
    /// Each loose object's place in `slots`, which is its leaf in `tree`.
    loose: BTreeMap<ObjectId, u32>,
    slots: Vec<Option<Arc<Loose>>>,
    free_slots: Vec<u32>,
    tree: Bvh,
    shapes: BTreeMap<ShapeKey, Arc<Shapes>>,
}

fn around(boxes: impl Iterator<Item = Aabb>) -> Aabb {
    boxes.fold(Aabb::new_invalid(), |all, one| all.merged(&one))
}

impl Colliders {
    pub fn of(objects: &[(ObjectId, PlacedSolid)]) -> Self {
        let (mut fixed, mut solids) = (Fixed::default(), Vec::new());
        for (id, object) in objects {
            let shapes = fixed.shapes.entry(Shapes::key(object));
            let (shapes, first) = (
                shapes.or_insert_with(|| Shapes::of(object).into()),
                solids.len(),
            );
            solids.extend(shapes.placed(*id, object));
            if solids.len() > first {
                let bounds = around(solids[first..].iter().map(Collider::compute_aabb));
                fixed.objects.insert(*id, (pose_key(object), bounds));
            }
        }
        fixed.pipeline = Pipeline::of(solids);
        Self {
            fixed: fixed.into(),
            ..Self::default()
        }
    }

    fn placed(&self, id: ObjectId) -> Option<(PoseKey, Aabb)> {
        match self.loose.get(&id) {
            Some(&slot) => {
                (self.slots[slot as usize].as_ref()).map(|loose| (loose.pose, loose.bounds))
            }
            None => (self.fixed.objects.get(&id).copied()).filter(|_| !self.hidden.contains(&id)),
        }
    }

    /// The box round the solids of the object `id`, if it has any.
    pub fn bounds_of(&self, id: ObjectId) -> Option<Aabb> {
        Some(self.placed(id)?.1)
    }

    /// Whether it has `object` just so, or with `None`, nothing of the object `id`.
    pub fn has(&self, id: ObjectId, object: Option<&PlacedSolid>) -> bool {
        self.placed(id).map(|(pose, _)| pose) == object.map(pose_key)
    }

    /// Puts the object `id` where `object` is, or with `None` takes it away.
    pub fn set(&mut self, id: ObjectId, object: Option<&PlacedSolid>) {
        if let Some(slot) = self.loose.remove(&id) {
            self.tree.remove(slot);
            self.slots[slot as usize] = None;
            self.free_slots.push(slot);
        }
        if let Some((pose, _)) = self.fixed.objects.get(&id) {
            if Some(*pose) == object.map(pose_key) {
                self.hidden.remove(&id);
                return;
            }
            self.hidden.insert(id);
        }
        let Some(object) = object else { return };
        self.forget_unused_shapes();
        let key = Shapes::key(object);
        let shapes = (self.fixed.shapes.get(&key)).unwrap_or_else(|| {
            self.shapes
                .entry(key)
                .or_insert_with(|| Shapes::of(object).into())
        });
        let solids: Vec<_> = (shapes.placed(id, object))
            .map(|solid| (solid.compute_aabb(), solid))
            .collect();
        if solids.is_empty() {
            return;
        }
        let bounds = around(solids.iter().map(|(bounds, _)| *bounds));
        let slot = self.free_slots.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() as u32 - 1
        });
        let pose = pose_key(object);
        self.slots[slot as usize] = Some(Arc::new(Loose {
            id,
            pose,
            bounds,
            solids,
        }));
        self.loose.insert(id, slot);
        self.tree.insert(bounds, slot);
    }

    /// Mods can spawn and remove solids of ever new sizes.
    fn forget_unused_shapes(&mut self) {
        const SPARE: usize = 64;
        if self.shapes.len() > 2 * self.loose.len() + SPARE {
            let used: BTreeSet<_> = self
                .slots
                .iter()
                .flatten()
                .map(|loose| loose.pose.0)
                .collect();
            self.shapes.retain(|key, _| used.contains(key));
        }
    }

    /// Every object that it has, and some that it had.
    pub fn ids(&self) -> impl Iterator<Item = ObjectId> {
        self.fixed.objects.keys().chain(self.loose.keys()).copied()
    }

    /// Those whose own boxes meet `bounds`.
    pub fn within<'a>(&'a self, bounds: &Aabb) -> impl Iterator<Item = &'a Collider> + use<'a> {
        let (Pipeline { set, tree, .. }, copy) = (&self.fixed.pipeline, *bounds);
        let found = tree.leaves(move |node| node.aabb().intersects(&copy));
        let fixed = found.filter_map(|index| Some(set.get_unknown_gen(index)?.0));
        fixed
            .filter(|solid| self.is_shown(solid))
            .chain(self.loose_within(bounds))
    }

    fn is_shown(&self, solid: &Collider) -> bool {
        !self.hidden.contains(&owner(solid))
    }

    /// In order of id, since the shape of their tree depends on how they came there.
    pub fn loose_within(&self, bounds: &Aabb) -> Vec<&Collider> {
        if self.loose.is_empty() {
            return Vec::new();
        }
        let slots = self.tree.intersect_aabb(bounds);
        let mut found: Vec<_> = slots
            .filter_map(|slot| self.slots[slot as usize].as_deref())
            .collect();
        found.sort_unstable_by_key(|loose| loose.id);
        let solids = found.into_iter().flat_map(|loose| &loose.solids);
        solids
            .filter(|(own, _)| own.intersects(bounds))
            .map(|(_, solid)| solid)
            .collect()
    }

    /// Puts a question to the colliders that are where the room placed them.
    pub fn query_fixed<T>(&self, ask: impl FnOnce(&QueryPipeline) -> T) -> T {
        let is_shown = |_: ColliderHandle, solid: &Collider| self.is_shown(solid);
        ask(&self
            .fixed
            .pipeline
            .queries(QueryFilter::default().predicate(&is_shown)))
    }

    /// Puts a question to all the colliders. It must not reach beyond `bounds`.
    pub fn query<T>(&self, bounds: &Aabb, ask: impl FnOnce(&QueryPipeline) -> T) -> T {
        if self.loose_within(bounds).is_empty() {
            return self.query_fixed(ask);
        }
        ask(&Pipeline::of(self.within(bounds).cloned()).queries(QueryFilter::default()))
    }

    /// A box that holds them all. With none, it is invalid.
    pub fn extent(&self) -> Aabb {
        let trees = [&self.fixed.pipeline.tree, &self.tree].into_iter();
        around(trees.filter(|tree| !tree.is_empty()).map(Bvh::root_aabb))
    }

    /// How many objects have been moved or made.
    pub fn loose_count(&self) -> usize {
        self.loose.len()
    }
}
