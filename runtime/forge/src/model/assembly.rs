//! A recipe's tree of parts, made into pieces: each put in its place, copied, and worn down.

use std::collections::BTreeMap;

use content::{Color, Point, Problem, Source, ValueRef, bone_name};
use glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles};
use noise_functions::{Noise, Perlin, Value};

use super::faces::{Budget, Face, ShapeError, divide, transform};
use super::formula::Params;
use super::recipe::{Axis, Part, Recipe, Solidity, Step};
use super::shapes;

const USUAL_SIDES: usize = 20;
/// Bytes of another recipe that take as long to read as a triangle does to make.
const BYTES_PER_TRIANGLE: usize = 64;

/// One closed surface.
#[derive(Clone, Default)]
pub(super) struct Piece {
    pub faces: Vec<Face>,
    pub material: Option<String>,
    pub color: Option<Color>,
    /// The share by which it is darkened.
    pub shade: f32,
    pub smooth: Option<f32>,
    pub solid: Option<Solidity>,
    pub bones: Option<Vec<String>>,
}

pub(super) struct Assembly<'a> {
    /// Every recipe that this one is made of, however deep.
    pub sources: &'a BTreeMap<String, Source>,
    pub budget: Budget,
}

impl Assembly<'_> {
    pub fn recipe(
        &mut self,
        source: &Source,
        given: &Params,
        sides: Option<usize>,
    ) -> Result<Vec<Piece>, Problem> {
        self.parts(&Recipe::read(source, given)?.parts, source.top(), sides)
    }

    fn parts(
        &mut self,
        parts: &[Part],
        holder: ValueRef,
        sides: Option<usize>,
    ) -> Result<Vec<Piece>, Problem> {
        let mut pieces = Vec::new();
        for (part, spot) in parts.iter().zip(holder.field("parts").items()) {
            pieces.append(&mut self.part(
                part,
                spot,
                part.sides.map(|sides| sides.count()).or(sides),
            )?);
        }
        Ok(pieces)
    }

    fn part(
        &mut self,
        part: &Part,
        spot: ValueRef,
        sides: Option<usize>,
    ) -> Result<Vec<Piece>, Problem> {
        let mut pieces = self.parts(&part.parts, spot, sides)?;
        if let Some(shape) = &part.shape {
            let spot = spot.field("shape");
            let own = shapes::pieces(shape, sides.unwrap_or(USUAL_SIDES), &mut self.budget)
                .map_err(|flaw| flaw.at(spot))?;
            pieces.extend(own.into_iter().map(|faces| Piece {
                faces,
                ..Piece::default()
            }));
            if let Some((name, given)) = shape.used() {
                let source = &self.sources[name];
                self.budget
                    .spend(1 + source.text().len() / BYTES_PER_TRIANGLE)
                    .map_err(|flaw| flaw.at(spot))?;
                // It builds as it comes, so the fault is with how it is used here.
                let misused = |inner: Problem| {
                    spot.error(format!("`{name}` can't be used so"))
                        .help(inner.sentence())
                };
                pieces.append(&mut self.recipe(source, &given, sides).map_err(misused)?);
            }
        }
        let place = Affine3A::from_scale_rotation_translation(
            part.scale.map_or(Vec3::ONE, |scale| scale.get()),
            Point(part.turn.get()).rotation(),
            part.at.get(),
        );
        for piece in &mut pieces {
            transform(&mut piece.faces, place);
            piece.material = piece.material.take().or_else(|| part.material.clone());
            piece.bones = piece.bones.take().or_else(|| {
                Some(
                    part.bones
                        .as_ref()?
                        .iter()
                        .map(|name| bone_name(name))
                        .collect(),
                )
            });
            piece.color = piece.color.or(part.color);
            piece.smooth = piece.smooth.or(part.smooth.map(|degrees| degrees.0));
            piece.solid = piece.solid.or(part.solid);
        }
        for (step, spot) in part.then.iter().zip(spot.field("then").items()) {
            self.step(step, &mut pieces).map_err(|flaw| flaw.at(spot))?;
        }
        for (piece, number) in pieces.iter_mut().zip(0..) {
            let chance = 0.5 + 0.5 * Value.sample2([number as f32, 0.0]);
            piece.shade = 1.0 - (1.0 - piece.shade) * (1.0 - part.vary.0 * chance);
        }
        Ok(pieces)
    }

    fn step(&mut self, step: &Step, pieces: &mut Vec<Piece>) -> Result<(), ShapeError> {
        match step {
            Step::Array { count, shift, turn } => {
                if count.count() > 1 && shift.0 == [0.0; 3] && turn.0 == [0.0; 3] {
                    return Err(ShapeError(
                        "",
                        "these copies would all be in one place".into(),
                        "give a `shift` or a `turn`",
                    ));
                }
                let place = |copy: f32| {
                    Affine3A::from_rotation_translation(
                        Point(turn.get::<Vec3>() * copy).rotation(),
                        shift.get::<Vec3>() * copy,
                    )
                };
                self.copy(pieces, (0..count.count()).map(|copy| place(copy as f32)))
            }
            Step::Along { path, count, spin } => {
                let (stations, count) = (path.stations(&[])?, count.count());
                let spacing = stations[stations.len() - 1].metres
                    / (count - usize::from(!path.closed)).max(1) as f32;
                let places = (0..count).map(|copy| {
                    let metres = copy as f32 * spacing;
                    let next = stations
                        .partition_point(|station| station.metres <= metres)
                        .min(stations.len() - 1);
                    let (from, to) = (&stations[next - 1], &stations[next]);
                    let along = Quat::from_rotation_arc(
                        from.turn * Vec3::Z,
                        (to.at - from.at).normalize_or(Vec3::Z),
                    ) * from.turn;
                    let upright = Quat::from_rotation_x(std::f32::consts::FRAC_PI_2)
                        * Quat::from_rotation_y((spin.0 * copy as f32).to_radians());
                    Affine3A::from_rotation_translation(
                        along * upright,
                        from.at.move_towards(to.at, metres - from.metres),
                    )
                });
                self.copy(pieces, places)
            }
            Step::Mirror(axis) => {
                let originals = pieces.len();
                self.copy(
                    pieces,
                    [
                        Affine3A::IDENTITY,
                        Affine3A::from_scale(1.0 - 2.0 * Vec3::AXES[*axis as usize]),
                    ]
                    .into_iter(),
                )?;
                let bones = pieces[originals..]
                    .iter_mut()
                    .flat_map(|piece| piece.bones.iter_mut().flatten());
                for name in bones.filter(|_| *axis == Axis::X) {
                    *name = if name.starts_with("left-") {
                        name.replacen("left-", "right-", 1)
                    } else {
                        name.replacen("right-", "left-", 1)
                    };
                }
                Ok(())
            }
            Step::Rough { amount, size, seed } => {
                let noise = |axis: i32| {
                    Perlin
                        .seed((seed.0 as i32).wrapping_mul(3).wrapping_add(axis))
                        .fbm(2, 0.5, 2.3)
                };
                self.bend(pieces, size.0 / 2.5, |at| {
                    at + amount.0
                        * Vec3::from_array(
                            [0, 1, 2]
                                .map(|axis| noise(axis).sample3((at / size.0 + 0.37).to_array())),
                        )
                })
            }
            Step::Ruin { to, size, seed } => self.ruin(pieces, to.0, size.0, seed.0 as i32),
        }
    }

    /// A piece that stands below `to` is worn down. One that is all above it, as the stones of an
    /// arch are, stays whole or is gone.
    fn ruin(
        &mut self,
        pieces: &mut Vec<Piece>,
        to: f32,
        size: f32,
        seed: i32,
    ) -> Result<(), ShapeError> {
        let worn = |at: Vec3| {
            let noise = Perlin
                .seed(seed)
                .fbm(3, 0.55, 2.3)
                .sample2((at.xz() / size + 0.37).to_array());
            at.with_y(at.y.min(to) + (at.y - to).max(0.0) * (0.55 + 1.4 * noise).clamp(0.02, 1.0))
        };
        let bounds = |piece: &Piece| {
            let corners = piece.faces.iter().flat_map(|face| face.at);
            corners.fold((Vec3::MAX, Vec3::MIN), |(low, high), at| {
                (low.min(at), high.max(at))
            })
        };
        let top = pieces
            .iter()
            .map(|piece| bounds(piece).1.y)
            .fold(to, f32::max);
        for mut piece in std::mem::take(pieces) {
            let (low, high) = bounds(&piece);
            let middle = low.midpoint(high);
            if low.y <= to {
                self.bend(std::slice::from_mut(&mut piece), size / 3.0, worn)?;
            } else if middle.y > worn(middle.with_y(top)).y {
                continue;
            }
            pieces.push(piece);
        }
        Ok(())
    }

    fn copy(
        &mut self,
        pieces: &mut Vec<Piece>,
        places: impl ExactSizeIterator<Item = Affine3A>,
    ) -> Result<(), ShapeError> {
        let triangles: usize = pieces.iter().map(|piece| piece.faces.len()).sum();
        let names = (pieces.iter())
            .flat_map(|piece| piece.material.iter().chain(piece.bones.iter().flatten()));
        let weight = triangles.max(1) + names.map(|name| 24 + name.len()).sum::<usize>() / 512;
        // Even a single copy is work.
        self.budget
            .spend((weight * (places.len() - 1)).max(weight.div_ceil(8)))?;
        let originals = std::mem::take(pieces);
        for (place, number) in places.zip(0..) {
            pieces.extend(originals.iter().cloned().map(|mut piece| {
                transform(&mut piece.faces, place);
                // Each shows another stretch of its texture.
                for face in piece.faces.iter_mut() {
                    face.uv = face.uv.map(|uv| uv + Vec2::X * (number % 16) as f32 * 0.77)
                }
                piece
            }));
        }
        Ok(())
    }

    /// Moves every corner, once no edge is longer than `detail`.
    fn bend(
        &mut self,
        pieces: &mut [Piece],
        detail: f32,
        moved: impl Fn(Vec3) -> Vec3,
    ) -> Result<(), ShapeError> {
        for piece in pieces {
            // Small as its faces may be already, moving them is work.
            self.budget.spend(piece.faces.len().div_ceil(8))?;
            divide(&mut piece.faces, detail, &mut self.budget)?;
            for face in piece.faces.iter_mut() {
                face.at = face.at.map(&moved);
            }
        }
        Ok(())
    }
}
