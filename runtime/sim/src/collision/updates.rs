//! Keeping the solids, the navigation mesh and the bodies among them true to objects that change.

use std::sync::Arc;

use glam::Vec2;

use super::contact::overlaps;
use super::depenetration::LOOKOUT;
use super::shapes::owner;
use crate::world::World;
use crate::world::angles::level;
use crate::world::object::ObjectId;
use crate::world::spatial_grid::QueryBudget;

/// How many looks at a body cost as much as finding one a way out of a solid.
const FREEING: usize = 50;

impl World {
    /// Notes that the object at `index` is new, or has been moved or changed.
    pub(crate) fn note_change(&mut self, index: usize) {
        let object = &self.objects[index];
        if object.kind.is_physical() {
            self.collision.changed.insert(object.id);
        }
    }

    /// Takes up the changes that have been noted. A body that a solid has been put on is moved out of it.
    pub(crate) fn settle_solids(&mut self) {
        let changed = std::mem::take(&mut self.collision.changed);
        let was_plain = self.collision.solids.is_plain();
        for &id in &changed {
            self.update_solid(id);
            self.update_navigation(id);
        }
        if was_plain && !self.collision.solids.is_plain() {
            self.forget_leeway();
        }
        let budget = &mut QueryBudget::default();
        for id in changed {
            let Some(bounds) = self.collision.solids.bounds_of(id) else {
                continue;
            };
            for index in self.alert_bodies(bounds.map(level), budget) {
                if self.is_inside_of(index, id) && budget.spend(FREEING) {
                    self.free(index);
                }
            }
        }
    }

    /// Brings the solids up to date with the object `id`.
    pub(crate) fn update_solid(&mut self, id: ObjectId) {
        let object = self.index_of(id).map(|index| (&self.objects[index]).into());
        Arc::make_mut(&mut self.collision.solids).set(id, object);
    }

    /// Has every body look about it before its next step.
    pub(crate) fn forget_leeway(&mut self) {
        for life in self
            .objects
            .iter_mut()
            .filter_map(|object| object.life.as_mut())
        {
            life.leeway = 0.0;
        }
    }

    /// Does the same for the bodies near an area, and gives the indices of those that may be in it.
    pub(crate) fn alert_bodies(
        &mut self,
        [low, high]: [Vec2; 2],
        budget: &mut QueryBudget,
    ) -> Vec<usize> {
        // Twice a radius is more than a body's ring.
        let radius = low.distance(high) / 2.0 + 2.0 * self.catalogue.widest_body() + LOOKOUT;
        let near = budget.near(self, low.midpoint(high), radius);
        let mut near: Vec<_> = near.filter_map(|body| self.index_of(body.id)).collect();
        near.retain(|&index| {
            let object = &mut self.objects[index];
            if let Some(life) = &mut object.life {
                life.leeway = 0.0;
            }
            let spot = level(object.at);
            object
                .walker()
                .is_some_and(|walker| spot.distance(spot.clamp(low, high)) <= walker.ring())
        });
        near
    }

    fn is_inside_of(&self, index: usize, id: ObjectId) -> bool {
        let body = &self.objects[index];
        body.walker().is_some_and(|walker| {
            let mut near = self.collision.solids.beside(walker, body.at).into_iter();
            near.any(|solid| owner(solid) == id && overlaps(solid, walker, body.at))
        })
    }

    /// Moves the body at `index` out of any solid that it is in.
    pub(crate) fn free(&mut self, index: usize) {
        let body = &self.objects[index];
        let clear = (body.walker()).map_or(body.at, |walker| {
            self.collision.solids.freed(walker, body.at)
        });
        if clear != body.at {
            self.displace(index, clear);
        }
    }
}
