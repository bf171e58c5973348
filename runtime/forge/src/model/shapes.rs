//! The triangles of each shape.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Quat, Vec2, Vec3, vec2};

use super::faces::{Budget, Face, ShapeError};
use super::outline::{ARCH_STEPS, arc, arch, circle};
use super::recipe::Shape;
use super::sweep::Sweep;
use super::terrain;

const MOST_HOLES: usize = 64;

/// One list for each separate piece. Another recipe has none of its own.
pub(super) fn pieces(
    shape: &Shape,
    sides: usize,
    budget: &mut Budget,
) -> Result<Vec<Vec<Face>>, ShapeError> {
    let mut turned = |outline: Vec<Vec2>| lathe(outline, 360.0, sides, budget);
    let faces = match shape {
        Shape::Box(x, y, z) => block(Vec3::new(x.0, y.0, z.0) / 2.0, 0.0, budget),
        Shape::Block(x, y, z, bevel) => block(Vec3::new(x.0, y.0, z.0) / 2.0, bevel.0, budget),
        Shape::Sphere(radius) => turned(rounded(radius.0, 0.0, sides)),
        Shape::Capsule(radius, height) if height.0 < 2.0 * radius.0 => Err(ShapeError(
            "",
            "this capsule is shorter than its two ends".into(),
            "make its height, which is from end to end, at least twice its radius",
        )),
        Shape::Capsule(radius, height) => {
            turned(rounded(radius.0, height.0 / 2.0 - radius.0, sides))
        }
        Shape::Cylinder(radius, height) => turned(
            [(0.0, -0.5), (1.0, -0.5), (1.0, 0.5), (0.0, 0.5)]
                .map(|(x, y)| vec2(x * radius.0, y * height.0))
                .into(),
        ),
        Shape::Cone(radius, height) => turned(
            [(0.0, -0.5), (1.0, -0.5), (0.0, 0.5)]
                .map(|(x, y)| vec2(x * radius.0, y * height.0))
                .into(),
        ),
        Shape::Torus(ring, wire) if wire.0 > ring.0 => Err(ShapeError(
            "",
            "this torus's tube is too thick for its ring".into(),
            "make its second radius the smaller",
        )),
        Shape::Torus(ring, wire) => turned(circle(Vec2::X * ring.0, wire.0, (sides / 2).max(3))),
        Shape::Lathe { profile, sweep } => lathe(
            profile.outline(sides, "profile")?,
            sweep.map_or(360.0, |sweep| sweep.0),
            sides,
            budget,
        ),
        Shape::Extrude { holes, .. } if holes.len() > MOST_HOLES => Err(ShapeError(
            "holes",
            format!("there are more than {MOST_HOLES} holes"),
            "split it into several parts",
        )),
        Shape::Extrude {
            profile,
            depth,
            holes,
        } => {
            let rings = [profile.outline(sides, "profile")]
                .into_iter()
                .chain(holes.iter().map(|hole| hole.outline(sides, "holes")));
            extrude(
                &rings.collect::<Result<Vec<_>, _>>()?,
                &[(-depth.0 / 2.0, Vec2::ONE), (depth.0 / 2.0, Vec2::ONE)],
                budget,
            )
        }
        Shape::Tube {
            path,
            section,
            widths,
            twist,
        } => {
            let stations =
                path.stations(&widths.iter().map(|width| width.0).collect::<Vec<_>>())?;
            let length = stations[stations.len() - 1].metres;
            let frames: Vec<_> = stations
                .iter()
                .map(|station| station.frame(twist.0.to_radians() * station.metres / length))
                .collect();
            Sweep {
                rings: &[section.outline(sides, "section")?],
                frames: &frames,
                is_closed: path.closed,
                field: "section",
            }
            .faces(budget)
        }
        Shape::Arch {
            span,
            rise,
            thickness,
            depth,
            stones,
        } => {
            let stones = stones.map_or(1, |stones| stones.count());
            // An even number, so that a keystone has a point at the very top.
            let steps = 2 * ARCH_STEPS.div_ceil(stones);
            let stone = |stone: usize| {
                let point = |out: f32| {
                    move |step: usize| {
                        arch(
                            span.0,
                            rise.0,
                            out,
                            (stone * steps + step) as f32 / (stones * steps) as f32,
                        )
                    }
                };
                let outline = (0..=steps)
                    .map(point(thickness.0))
                    .chain((0..=steps).rev().map(point(0.0)))
                    .collect();
                extrude(
                    &[outline],
                    &[(-depth.0 / 2.0, Vec2::ONE), (depth.0 / 2.0, Vec2::ONE)],
                    budget,
                )
            };
            return (0..stones).map(stone).collect();
        }
        Shape::Terrain {
            size,
            cell,
            heights,
            hills,
            seed,
        } => {
            let heights = heights
                .iter()
                .map(|row| row.iter().map(|height| height.0).collect())
                .collect();
            terrain::Land {
                size: size.get(),
                heights,
                hills: hills.map(|hills| hills.get()),
                seed: seed.0 as i32,
            }
            .faces(cell.0, budget)
        }
        Shape::Model(_) | Shape::Use(..) => return Ok(Vec::new()),
    }?;
    if faces.is_empty() {
        return Err(ShapeError(
            "widths",
            "this shape has no surface".into(),
            "give it some thickness",
        ));
    }
    Ok(vec![faces])
}

/// Half of a capsule's outline, whose ends' centres are `reach` from its middle.
fn rounded(radius: f32, reach: f32, sides: usize) -> Vec<Vec2> {
    let end = |side: f32, from: f32| {
        arc(
            Vec2::Y * side * reach,
            radius,
            (from, from + FRAC_PI_2),
            sides.div_ceil(4),
        )
    };
    let mut outline: Vec<_> = end(-1.0, -FRAC_PI_2)
        .chain(end(1.0, 0.0))
        .map(|point| {
            if point.x < 1e-5 * radius {
                point.with_x(0.0)
            } else {
                point
            }
        })
        .collect();
    outline.dedup();
    outline
}

fn lathe(
    outline: Vec<Vec2>,
    degrees: f32,
    sides: usize,
    budget: &mut Budget,
) -> Result<Vec<Face>, ShapeError> {
    if outline.iter().any(|point| point.x < 0.0) {
        return Err(ShapeError(
            "profile",
            "this profile crosses the axis that it turns about".into(),
            "keep every x, which is a radius, at 0 or more",
        ));
    }
    let (steps, is_closed) = (
        (sides as f32 * degrees / 360.0).ceil() as usize,
        degrees == 360.0,
    );
    let turn = |step: usize| {
        if is_closed && step == steps {
            0.0
        } else {
            degrees.to_radians() * step as f32 / steps as f32
        }
    };
    let frames: Vec<_> = (0..=steps)
        .map(|step| Affine3A::from_rotation_y(turn(step)))
        .collect();
    let mut faces = Sweep {
        rings: &[outline],
        frames: &frames,
        is_closed,
        field: "profile",
    }
    .faces(budget)?;
    for face in &mut faces {
        let is_level = face.span().normalize_or_zero().y.abs() > 0.95;
        *face = if is_level {
            Face::projected(face.at)
        } else {
            Face {
                uv: face.uv.map(|uv| -vec2(uv.y, uv.x)),
                ..*face
            }
        };
    }
    Ok(faces)
}

/// Each of `layers` is a z, and what the outline is multiplied by there.
fn extrude(
    rings: &[Vec<Vec2>],
    layers: &[(f32, Vec2)],
    budget: &mut Budget,
) -> Result<Vec<Face>, ShapeError> {
    let frames: Vec<_> = layers
        .iter()
        .map(|(z, scale)| {
            Affine3A::from_scale_rotation_translation(
                scale.extend(1.0),
                Quat::IDENTITY,
                Vec3::Z * *z,
            )
        })
        .collect();
    let faces = Sweep {
        rings,
        frames: &frames,
        is_closed: false,
        field: "profile",
    }
    .faces(budget)?;
    Ok(faces
        .into_iter()
        .map(|face| Face::projected(face.at))
        .collect())
}

fn block(half: Vec3, bevel: f32, budget: &mut Budget) -> Result<Vec<Face>, ShapeError> {
    if bevel >= half.min_element() {
        return Err(ShapeError(
            "",
            "this block's bevel would cut it all away".into(),
            "keep the bevel (the fourth number) under half of each side",
        ));
    }
    let (outer, inner) = (half.truncate(), half.truncate() - bevel);
    let side = [
        vec2(outer.x, -inner.y),
        vec2(outer.x, inner.y),
        vec2(inner.x, outer.y),
        vec2(-inner.x, outer.y),
    ];
    let mut outline: Vec<_> = side.into_iter().chain(side.map(|point| -point)).collect();
    let mut layers = vec![
        (-half.z, inner / outer),
        (bevel - half.z, Vec2::ONE),
        (half.z - bevel, Vec2::ONE),
        (half.z, inner / outer),
    ];
    outline.dedup();
    outline.truncate(if bevel > 0.0 { 8 } else { 4 });
    layers.dedup();
    extrude(&[outline], &layers, budget)
}
