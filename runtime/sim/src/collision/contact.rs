//! How far a body is into a solid, and the level push that takes it out.

use glam::Vec3;
use rapier3d::parry::query;
use rapier3d::prelude::Collider;

use super::shapes::is_upright;
use super::walker::{SKIN, Walker};

/// Metres by which a body can overlap a solid and not count as inside it.
const OVERLAP: f32 = 0.015;
/// The least level share of a contact's normal that pushes a body aside. Less only presses on it.
const GLANCING: f32 = 0.3;

struct Contact {
    /// Metres that the body lacks of keeping its gap.
    depth: f32,
    /// Out of the solid.
    normal: Vec3,
}

pub(crate) fn overlaps(solid: &Collider, walker: Walker, foot: Vec3) -> bool {
    contact(solid, walker, foot).is_some_and(|contact| contact.depth > SKIN + OVERLAP)
}

pub(crate) fn is_inside(solids: &[&Collider], walker: Walker, foot: Vec3) -> bool {
    solids.iter().any(|solid| overlaps(solid, walker, foot))
}

/// The nearest place to `foot`, on the level, that is clear of `solids`; `None` if it is wedged.
pub(crate) fn pushed_clear(solids: &[&Collider], walker: Walker, mut foot: Vec3) -> Option<Vec3> {
    // A push out of one solid can be into another, as in a corner.
    for _ in 0..5 {
        let mut is_clear = true;
        for solid in solids {
            if let Some(Contact { depth, normal }) = contact(solid, walker, foot) {
                let (out, share) = normal.with_y(0.0).normalize_and_length();
                if share >= GLANCING {
                    foot += out * depth / share;
                }
                is_clear &= depth <= SKIN;
            }
        }
        if is_clear {
            return Some(foot);
        }
    }
    None
}

/// Boxes and upright shapes are measured from their nearest points, which stay exact at any size.
fn contact(solid: &Collider, walker: Walker, foot: Vec3) -> Option<Contact> {
    let (capsule, centre) = walker.capsule(foot);
    let (middle, half) = (centre.translation, capsule.half_height());
    let nearest = |y: f32, is_filled| {
        (solid.shape()).project_point(solid.position(), middle.with_y(y), is_filled)
    };
    let (mut low, mut high) = (middle.y - half, middle.y + half);
    let height = if is_upright(solid) {
        solid.translation().y.clamp(low, high)
    } else if solid.shape().as_cuboid().is_some() {
        // The distance to a box has one least value along the body's spine.
        let distance = |y: f32| nearest(y, true).point.distance_squared(middle.with_y(y));
        for _ in 0..12 {
            let third = (high - low) / 3.0;
            if distance(low + third) <= distance(high - third) {
                high -= third;
            } else {
                low += third;
            }
        }
        low.midpoint(high)
    } else {
        let found =
            query::contact(solid.position(), solid.shape(), &centre, &capsule, SKIN).ok()??;
        return Some(Contact {
            depth: SKIN - found.dist,
            normal: found.normal1,
        });
    };
    let surface = nearest(height, false);
    let (away, metres) = (middle.with_y(height) - surface.point).normalize_and_length();
    let wanted = walker.radius + SKIN;
    if surface.is_inside {
        // It was put there. It leaves by the nearest side, or if that is the top, by any.
        return Some(Contact {
            depth: wanted + metres,
            normal: (-away.with_y(0.0)).normalize_or(Vec3::X),
        });
    }
    (metres < wanted).then_some(Contact {
        depth: wanted - metres,
        normal: away,
    })
}
