//! An object's solids as rapier's colliders.

use std::f32::consts::TAU;
use std::sync::Arc;

use content::{Kind, Solid, SolidShape, steps_of, stretch_along};
use glam::{Quat, Vec3};
use rapier3d::prelude::{Collider, ColliderBuilder, Pose};

use super::solids::PlacedSolid;
use crate::world::object::ObjectId;

pub(crate) const CYLINDER_SIDES: u8 = 16;

/// Metres. Stairs whose steps are lower than this need no half steps.
const HIGH_STEP: f32 = 0.28;

/// A flight of more is one slope.
const MOST_STEPS: usize = 64;

// A collider's `user_data` holds, from its low end: this bit, its place among its object's, that
// object's id, and a hash of its shape.
/// Set for a wedge, and for a model's collider, which can be of any shape.
const MODELLED: u128 = 1;
const PLACE_SHIFT: u32 = 1;
const OWNER_SHIFT: u32 = 32;
const SHAPE_SHIFT: u32 = 64;

/// A kind's address, and the bits of a scale.
pub(crate) type ShapeKey = (usize, [u32; 3]);

/// A kind's solids at one scale. Like objects share them, since finding a hull is most of the work.
pub(crate) struct Shapes {
    /// Held so that no other kind gets its address.
    _kind: Arc<Kind>,
    /// Each with its turn and its place in the object.
    parts: Vec<(ColliderBuilder, Quat, Vec3)>,
}

impl Shapes {
    pub fn key(object: &PlacedSolid) -> ShapeKey {
        (
            Arc::as_ptr(object.kind).addr(),
            object.scale.to_array().map(f32::to_bits),
        )
    }

    pub fn of(&PlacedSolid { kind, scale, .. }: &PlacedSolid) -> Self {
        let pieces = kind.solids.iter().flat_map(|solid| pieces(solid, scale));
        let parts = pieces.zip(0u128..).map(|((mut shape, turn, at), place)| {
            shape.user_data |= place << PLACE_SHIFT | u128::from(hash_of(&shape)) << SHAPE_SHIFT;
            (shape, turn, at)
        });
        Self {
            _kind: kind.clone(),
            parts: parts.collect(),
        }
    }

    /// The colliders of the object `id`, where it stands.
    pub fn placed(&self, id: ObjectId, object: &PlacedSolid) -> impl Iterator<Item = Collider> {
        let (at, facing) = (object.at, object.orientation());
        self.parts.iter().map(move |(shape, turn, within)| {
            let pose = Pose::from_parts(at + facing * *within, facing * *turn);
            let mut solid = shape.clone().position(pose).build();
            solid.user_data |= u128::from(id.0) << OWNER_SHIFT;
            solid
        })
    }
}

pub(crate) fn owner(solid: &Collider) -> ObjectId {
    ObjectId((solid.user_data >> OWNER_SHIFT) as u32)
}

/// Equal for two colliders only if they have the same shape.
pub(crate) fn shape_hash(solid: &Collider) -> u64 {
    (solid.user_data >> SHAPE_SHIFT) as u64
}

/// Whether its sides are all plumb, so that it has one outline at every height.
pub(crate) fn is_upright(solid: &Collider) -> bool {
    let turn = solid.position().rotation;
    turn.x == 0.0 && turn.z == 0.0 && solid.user_data & MODELLED == 0
}

fn hash_of(solid: &ColliderBuilder) -> u64 {
    let shape = &solid.shape;
    let outline = (
        shape.as_cuboid().map(|cuboid| cuboid.half_extents),
        shape.as_convex_polyhedron().map(|hull| hull.points()),
        shape
            .as_trimesh()
            .map(|mesh| (mesh.vertices(), mesh.indices())),
    );
    let bytes = postcard::to_stdvec(&outline).expect("plain values can be written");
    let [a, b, c, d, e, f, g, h, ..] = *blake3::hash(&bytes).as_bytes();
    u64::from_le_bytes([a, b, c, d, e, f, g, h])
}

/// The colliders of `solid` in an object of this `scale`, each with its turn and its place.
fn pieces(solid: &Solid, scale: Vec3) -> Vec<(ColliderBuilder, Quat, Vec3)> {
    let (turn, at) = (solid.turn.rotation(), solid.at.0 * scale);
    if let SolidShape::Stairs { size, steps } = &solid.shape {
        let steps = steps_of(size.0 * stretch_along(turn, scale) * solid.scale.0, *steps);
        if steps.len() <= MOST_STEPS {
            return steps
                .map(|(centre, size)| (cuboid(size / 2.0), turn, at + turn * centre))
                .collect();
        }
    }
    Vec::from_iter(collider(solid, scale).map(|(shape, turn)| (shape, turn, at)))
}

fn cuboid(half: Vec3) -> ColliderBuilder {
    ColliderBuilder::cuboid(half.x, half.y, half.z)
}

/// A slope that fills `size` and rises towards -Z.
fn wedge(size: Vec3) -> ColliderBuilder {
    let profile = [(-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)];
    let corners = profile
        .into_iter()
        .flat_map(|(y, z)| [-1.0, 1.0].map(|x| Vec3::new(x, y, z) * size / 2.0));
    ColliderBuilder::convex_hull(&Vec::from_iter(corners))
        .map_or_else(|| cuboid(size / 2.0), |hull| hull.user_data(MODELLED))
}

/// `solid` as one collider, in an object of this `scale`, and its turn within that. `None` if it encloses nothing, or isn't needed.
fn collider(solid: &Solid, scale: Vec3) -> Option<(ColliderBuilder, Quat)> {
    let turn = solid.turn.rotation();
    let stretch = stretch_along(turn, scale) * solid.scale.0;

    let shape = match &solid.shape {
        SolidShape::Model(_) => return None,
        SolidShape::Built(built)
            if built.halves_steps_of.is_some_and(|rise| {
                !(HIGH_STEP..=content::Collider::HIGHEST_STEP).contains(&(rise * stretch.y))
            }) =>
        {
            return None;
        }
        SolidShape::Built(built) => {
            let points: Vec<_> = built
                .points
                .iter()
                .map(|&point| turn * (point * solid.scale.0) * scale)
                .collect();
            let shape = match built.triangles.is_empty() {
                true => ColliderBuilder::convex_hull(&points)?,
                false => ColliderBuilder::trimesh(points, built.triangles.clone()).ok()?,
            };
            return Some((shape.user_data(MODELLED), Quat::IDENTITY));
        }
        SolidShape::Box(x, y, z) => cuboid(Vec3::new(x.0, y.0, z.0) * stretch / 2.0),
        SolidShape::Wedge(x, y, z) => wedge(Vec3::new(x.0, y.0, z.0) * stretch),
        SolidShape::Stairs { size, .. } => wedge(size.0 * stretch),
        // A prism, because a true cylinder can't be stretched into an oval.
        SolidShape::Cylinder(radius, height) => {
            let half = Vec3::new(radius.0, height.0 / 2.0, radius.0) * stretch;
            let corners = (0..CYLINDER_SIDES).flat_map(|side| {
                let (sin, cos) = libm::sincosf(TAU * f32::from(side) / f32::from(CYLINDER_SIDES));
                [-1.0, 1.0].map(|end| Vec3::new(cos, end, sin) * half)
            });
            // One squashed too flat to have a hull is as good as a box.
            ColliderBuilder::convex_hull(&corners.collect::<Vec<_>>())
                .unwrap_or_else(|| cuboid(half))
        }
    };
    Some((shape, turn))
}
