//! An outline carried through a run of frames, which is how most shapes are made.

use glam::{Affine3A, Vec2, Vec3};

use super::faces::{Budget, Face, ShapeError};

pub(super) struct Sweep<'a> {
    /// The outline and then its holes, all anticlockwise.
    pub rings: &'a [Vec<Vec2>],
    /// Each puts the outline's x and y somewhere.
    pub frames: &'a [Affine3A],
    /// If so, its last frame is where its first is, and it needs no ends.
    pub is_closed: bool,
    /// The shape's field that the outline is written in.
    pub field: &'static str,
}

/// The distance to each of `points` from the first, through those between.
fn distances(points: impl Iterator<Item = Vec3>) -> Vec<f32> {
    let mut walked = (0.0, None);
    let each = points.map(|point| {
        walked = (
            walked.0 + walked.1.map_or(0.0, |last| point.distance(last)),
            Some(point),
        );
        walked.0
    });
    each.collect()
}

impl Sweep<'_> {
    /// A closed surface. Its textures go round the outline from left to right, and down its length.
    pub fn faces(&self, budget: &mut Budget) -> Result<Vec<Face>, ShapeError> {
        let points = self.rings.concat();
        budget.spend(2 * points.len() * (self.frames.len() - usize::from(self.is_closed)))?;
        let end = self.end(&points)?;
        let put = |frame: &Affine3A, point: Vec2| frame.transform_point3(point.extend(0.0));
        let tracks = points
            .iter()
            .map(|&point| distances(self.frames.iter().map(|frame| put(frame, point))));
        let along = tracks
            .max_by(|a, b| a[a.len() - 1].total_cmp(&b[b.len() - 1]))
            .unwrap_or_default();

        let mut faces = Vec::new();
        for (ring, number) in self.rings.iter().zip(0..) {
            let mut ring = [ring, &ring[..1]].concat();
            if number > 0 {
                ring.reverse();
            }
            let around = distances(ring.iter().map(|point| point.extend(0.0)));
            for (step, side) in (1..self.frames.len())
                .flat_map(|step| (1..ring.len()).map(move |side| (step, side)))
            {
                let quad = [
                    (step - 1, side - 1),
                    (step - 1, side),
                    (step, side),
                    (step, side - 1),
                ];
                faces.extend([[0, 1, 2], [0, 2, 3]].map(|corners| {
                    Face {
                        at: corners
                            .map(|corner| put(&self.frames[quad[corner].0], ring[quad[corner].1])),
                        uv: corners.map(|corner| {
                            Vec2::new(around[quad[corner].1], -along[quad[corner].0])
                        }),
                    }
                }));
            }
        }
        for &[a, b, c] in end.iter().filter(|_| !self.is_closed) {
            for (frame, corners) in [(0, [a, c, b]), (self.frames.len() - 1, [a, b, c])] {
                faces.push(Face {
                    at: corners.map(|corner| put(&self.frames[frame], corner)),
                    uv: corners,
                });
            }
        }
        faces.retain(|face| face.span().length_squared() > 1e-20);
        let inside = Vec3::from(self.frames[0].translation);
        if faces
            .iter()
            .map(|face| f64::from((face.at[0] - inside).dot(face.span())))
            .sum::<f64>()
            < 0.0
        {
            faces.iter_mut().for_each(Face::flip);
        }
        Ok(faces)
    }

    /// The triangles that fill the outline, anticlockwise.
    fn end(&self, points: &[Vec2]) -> Result<Vec<[Vec2; 3]>, ShapeError> {
        let starts = self.rings.iter().scan(0, |start, ring| {
            Some(std::mem::replace(start, *start + ring.len() as u32))
        });
        let (holes, mut corners) = (starts.skip(1).collect::<Vec<u32>>(), Vec::new());
        let plain = || points.iter().map(|point| point.as_dvec2().to_array());
        earcut::Earcut::new().earcut(plain(), &holes, &mut corners);
        if earcut::deviation(plain(), &holes, &corners) > 1e-3 {
            return Err(match holes.is_empty() {
                true => ShapeError(
                    self.field,
                    "this outline crosses itself".into(),
                    "give its points in order round it",
                ),
                false => ShapeError(
                    "holes",
                    "these outlines cross themselves or each other".into(),
                    "keep each hole inside the profile, and apart from the others",
                ),
            });
        }
        let triangles = corners.as_chunks().0.iter().map(|corners: &[u32; 3]| {
            let [a, b, c] = corners.map(|corner| points[corner as usize]);
            if (b - a).perp_dot(c - a) < 0.0 {
                [a, c, b]
            } else {
                [a, b, c]
            }
        });
        Ok(triangles.collect())
    }
}
