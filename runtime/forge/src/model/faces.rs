//! Loose triangles: what a shape is while a recipe works on it.

use content::{Problem, ValueRef};
use glam::{Affine3A, Vec2, Vec3};

/// In one model.
pub(crate) const MOST_TRIANGLES: usize = 300_000;

/// Anticlockwise from outside. Its texture coordinates are in metres.
#[derive(Clone, Copy)]
pub(super) struct Face {
    pub at: [Vec3; 3],
    pub uv: [Vec2; 3],
}

/// Why a shape can't be made: the field at fault, if it is one of the shape's, what is wrong, and what to do.
pub(super) struct ShapeError(pub &'static str, pub String, pub &'static str);

impl ShapeError {
    pub fn at(self, spot: ValueRef) -> Problem {
        spot.field(self.0).error(self.1).help(self.2)
    }
}

/// The triangles that a build has made. They are counted before they are made.
#[derive(Default)]
pub(super) struct Budget(pub usize);

impl Budget {
    pub fn spend(&mut self, triangles: usize) -> Result<(), ShapeError> {
        if triangles > MOST_TRIANGLES - self.0 {
            let message =
                format!("with this, the model would have more than {MOST_TRIANGLES} triangles");
            return Err(ShapeError(
                "",
                message,
                "use fewer copies or sides, or larger cells and lumps",
            ));
        }
        self.0 += triangles;
        Ok(())
    }
}

impl Face {
    /// With its texture laid on from the nearest axis, upright on its sides.
    pub fn projected(at: [Vec3; 3]) -> Self {
        let axis = (at[1] - at[0]).cross(at[2] - at[0]).abs().max_position();
        Self {
            at,
            uv: at.map(|at| {
                [
                    Vec2::new(at.z, -at.y),
                    Vec2::new(at.x, at.z),
                    Vec2::new(at.x, -at.y),
                ][axis]
            }),
        }
    }

    /// Twice its area, along its normal.
    pub fn span(&self) -> Vec3 {
        (self.at[1] - self.at[0]).cross(self.at[2] - self.at[0])
    }

    pub fn flip(&mut self) {
        self.at.swap(1, 2);
        self.uv.swap(1, 2);
    }
}

pub(super) fn transform(faces: &mut [Face], by: Affine3A) {
    let volume = by.matrix3.determinant();
    let growth = libm::cbrtf(volume.abs());
    for face in faces {
        *face = Face {
            at: face.at.map(|at| by.transform_point3(at)),
            uv: face.uv.map(|uv| uv * growth),
        };
        if volume < 0.0 {
            face.flip();
        }
    }
}

/// Halves edges until none is over `longest`. Both faces on an edge halve it alike, so no cracks open.
pub(super) fn divide(
    faces: &mut Vec<Face>,
    longest: f32,
    budget: &mut Budget,
) -> Result<(), ShapeError> {
    let mut waiting = std::mem::take(faces);
    while let Some(face) = waiting.pop() {
        let lengths =
            Vec3::from_array([0, 1, 2].map(|from| face.at[from].distance(face.at[(from + 1) % 3])));
        if lengths.max_element() <= longest {
            faces.push(face);
            continue;
        }
        budget.spend(1)?;
        let ends = [lengths.max_position(), (lengths.max_position() + 1) % 3];
        waiting.extend(ends.map(|moved| {
            let mut half = face;
            half.at[moved] = face.at[ends[0]].midpoint(face.at[ends[1]]);
            half.uv[moved] = face.uv[ends[0]].midpoint(face.uv[ends[1]]);
            half
        }));
    }
    Ok(())
}
