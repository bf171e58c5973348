//! A document's objects as they stand in space, kept in step with it one change at a time, and
//! the questions that the viewport asks of them.

mod icon;
mod indexes;
mod snapping;
mod thing;

use std::collections::{BTreeMap, BTreeSet};

use content::{Catalogue, Placement};
use glam::{Vec2, Vec3, Vec4};
use rapier3d::parry::partitioning::{Bvh, BvhNode};
use rapier3d::prelude::Ray;
use sim::level;

pub use icon::Icon;
use indexes::Indexes;
pub use snapping::SnapBox;
pub use thing::{Link, Reach, SceneObject, box_corners, corners_of, figure_of};

use crate::available_mods::AvailableMods;
use crate::document::{Document, Key, Target};

/// Metres. Nothing farther from the eye can be pointed at.
const FARTHEST: f32 = 5_000.0;

#[derive(Default)]
pub struct Scene {
    /// A thing keeps its slot for as long as it is there.
    slots: Vec<Option<SceneObject>>,
    vacant: Vec<u32>,
    by_target: BTreeMap<Target, u32>,
    tree: Bvh,
    /// The objects that have icons.
    icons: Bvh,
    /// The objects that have links to others.
    linked: Bvh,
    indexes: Indexes,
    changed: BTreeSet<u32>,
}

impl Scene {
    /// Brings what stands for `key` up to date.
    pub(crate) fn follow(
        &mut self,
        key: Key,
        document: &Document,
        active: &Catalogue,
        available_mods: &AvailableMods,
    ) {
        let mut targets: Vec<_> = document.parts(key).collect();
        if targets.is_empty() {
            targets.push(key.into());
        }
        let things = targets.into_iter().filter_map(|target| {
            let entry = document.entry(target)?;
            let Some(mut placement) = available_mods
                .kind_in(active, entry)
                .map(|kind| Placement::lenient(entry, kind))
            else {
                return Some(SceneObject::placeholder(
                    target,
                    entry,
                    document.pose(target)?,
                ));
            };
            if let Some((_, parts)) = document.prefab(key) {
                placement = placement.within(document.entry(key.into())?, 0, parts);
            }
            Some(SceneObject::of(
                target,
                placement,
                &available_mods.catalogue,
            ))
        });

        let mut old: BTreeMap<_, _> = self.slots_of(key.into()).collect();
        for slot in old.values() {
            self.tree.remove(*slot);
            self.icons.remove(*slot);
            self.linked.remove(*slot);
            if let Some(thing) = self.slots[*slot as usize].take() {
                self.indexes.note(*slot, &thing, false);
            }
            self.changed.insert(*slot);
        }
        for thing in things {
            let slot = old.remove(&thing.target).or_else(|| self.vacant.pop());
            let slot = slot.unwrap_or_else(|| {
                self.slots.push(None);
                self.slots.len() as u32 - 1
            });
            self.tree.insert(thing.bounds(), slot);
            if thing.icon.is_some() {
                self.icons.insert(thing.bounds(), slot);
            }
            if !thing.links().is_empty() {
                self.linked.insert(thing.bounds(), slot);
            }
            self.indexes.note(slot, &thing, true);
            self.by_target.insert(thing.target, slot);
            self.slots[slot as usize] = Some(thing);
            self.changed.insert(slot);
        }
        for (target, slot) in old {
            self.by_target.remove(&target);
            self.vacant.push(slot);
        }
    }

    fn slots_of(&self, target: Target) -> impl Iterator<Item = (Target, u32)> {
        let last = Target {
            part: target.part.or(Some(usize::MAX)),
            ..target
        };
        self.by_target
            .range(target..=last)
            .map(|(target, slot)| (*target, *slot))
    }

    /// Itself, or all its parts.
    pub fn things_of(&self, target: Target) -> impl Iterator<Item = &SceneObject> {
        self.slots_of(target)
            .filter_map(|(_, slot)| self.in_slot(slot))
    }

    pub fn things(&self) -> impl Iterator<Item = &SceneObject> {
        self.slots.iter().flatten()
    }

    pub fn in_slot(&self, slot: u32) -> Option<&SceneObject> {
        self.slots.get(slot as usize)?.as_ref()
    }

    /// The slots that have changed since this was last called.
    pub(crate) fn take_changed(&mut self) -> BTreeSet<u32> {
        std::mem::take(&mut self.changed)
    }

    pub(crate) fn touch(&mut self, key: Key) {
        let slots: Vec<_> = self.slots_of(key.into()).map(|(_, slot)| slot).collect();
        self.changed.extend(slots);
    }

    fn nearest(
        &self,
        ray: &Ray,
        hit: impl Fn(&SceneObject) -> Option<f32>,
    ) -> Option<(&SceneObject, f32)> {
        let cast = |slot, _| self.in_slot(slot).and_then(&hit);
        let (slot, distance) = self.tree.cast_ray(ray, FARTHEST, cast)?;
        Some((self.in_slot(slot)?, distance))
    }

    /// The first of the things that `count` to be seen from `eye` along a unit direction, and
    /// how far away. The ground hides what is under it.
    pub fn seen(
        &self,
        eye: Vec3,
        along: Vec3,
        count: impl Fn(&SceneObject) -> bool,
    ) -> Option<(&SceneObject, f32)> {
        let ray = Ray::new(eye, along);
        let found = self.nearest(&ray, |thing| thing.seen_at(&ray).filter(|_| count(thing)));
        found.filter(|(_, distance)| eye.y < 0.0 || ray.point_at(*distance).y > -0.01)
    }

    /// As [`Scene::seen`], but each is taken to fill the box of its size.
    pub fn box_seen(
        &self,
        eye: Vec3,
        along: Vec3,
        count: impl Fn(&SceneObject) -> bool,
    ) -> Option<(&SceneObject, f32)> {
        let ray = Ray::new(eye, along);
        self.nearest(&ray, |thing| count(thing).then(|| thing.box_at(&ray))?)
    }

    /// Those that may reach to between two heights.
    pub(crate) fn between(&self, low: f32, high: f32) -> impl Iterator<Item = &SceneObject> {
        let slots = self
            .tree
            .leaves(move |node| node.maxs().y >= low && node.mins().y <= high);
        slots.filter_map(|slot| self.in_slot(slot))
    }

    /// The floor that is pointed at: the ground, or the top of something solid. Pointing at a
    /// solid's side means the floor `margin` metres in front of it.
    pub fn floor(
        &self,
        eye: Vec3,
        along: Vec3,
        margin: f32,
        count: impl Fn(&SceneObject) -> bool,
    ) -> Option<Vec3> {
        let cast = |ray: Ray| {
            let to_ground =
                Some(-ray.origin.y / ray.dir.y).filter(|far| (0.0..FARTHEST).contains(far));
            let solid =
                |thing: &SceneObject| count(thing).then(|| thing.solid_at(&ray, FARTHEST))?;
            match (self.nearest(&ray, solid), to_ground) {
                (Some((_, far)), ground) if ground.is_none_or(|ground| far < ground) => {
                    Some(ray.point_at(far))
                }
                (_, ground) => Some(ray.point_at(ground?).with_y(0.0)),
            }
        };
        let drop = |from: Vec3| cast(Ray::new(from + Vec3::Y * 0.05, Vec3::NEG_Y));
        let hit = cast(Ray::new(eye, along))?;
        let back = -along.with_y(0.0).normalize_or_zero();
        let floor = match drop(hit + back * 0.02) {
            Some(under) if (-0.2..0.05).contains(&(hit.y - under.y)) => hit,
            _ => drop(hit + back * margin.max(0.05))?,
        };
        Some(floor.with_y((floor.y * 100.0).round() / 100.0))
    }

    /// Those that may be on the inner side of all `planes`, each a normal and an offset.
    pub fn within<'a>(&'a self, planes: &'a [Vec4]) -> impl Iterator<Item = &'a SceneObject> {
        let slots = self.tree.leaves(move |node| may_be_within(node, planes));
        slots.filter_map(|slot| self.in_slot(slot))
    }

    /// The objects that may be within `metres` of an x and z, at any height.
    pub fn around(&self, spot: Vec2, metres: f32) -> impl Iterator<Item = &SceneObject> {
        let is_near = move |node: &BvhNode| {
            (level(node.mins()) - metres).cmple(spot).all()
                && (level(node.maxs()) + metres).cmpge(spot).all()
        };
        self.tree
            .leaves(is_near)
            .filter_map(|slot| self.in_slot(slot))
    }

    /// The same as [`Scene::within`], of those that have links to others.
    pub fn linked_within<'a>(
        &'a self,
        planes: &'a [Vec4],
    ) -> impl Iterator<Item = &'a SceneObject> {
        let slots = self.linked.leaves(move |node| may_be_within(node, planes));
        slots.filter_map(|slot| self.in_slot(slot))
    }

    /// Likewise, of those that have icons.
    pub fn icons_within<'a>(&'a self, planes: &'a [Vec4]) -> impl Iterator<Item = &'a SceneObject> {
        let slots = self.icons.leaves(move |node| may_be_within(node, planes));
        slots.filter_map(|slot| self.in_slot(slot))
    }
}

fn may_be_within(node: &BvhNode, planes: &[Vec4]) -> bool {
    planes.iter().all(|plane| {
        let deepest = Vec3::select(plane.truncate().cmpge(Vec3::ZERO), node.maxs(), node.mins());
        plane.dot(deepest.extend(1.0)) >= 0.0
    })
}
