//! Ground that rises and falls.

use glam::{Vec2, Vec3, Vec3Swizzles};
use noise_functions::{Noise, Perlin};

use super::faces::{Budget, Face, ShapeError};

pub(super) struct Land {
    pub size: Vec2,
    pub heights: Vec<Vec<f32>>,
    /// Their height and their width.
    pub hills: Option<Vec2>,
    pub seed: i32,
}

fn ease(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// Between the two of `items` that are either side of `share` of the way along them.
fn between<T>(items: &[T], share: f32, value: impl Fn(&T) -> f32) -> f32 {
    let place = share * (items.len() - 1) as f32;
    let [from, to] = [0, 1].map(|next| value(&items[(place as usize + next).min(items.len() - 1)]));
    from + (to - from) * ease(place.fract())
}

impl Land {
    /// Its top, centred on the origin, and its sides down to height 0.
    pub fn faces(&self, cell: f32, budget: &mut Budget) -> Result<Vec<Face>, ShapeError> {
        if self
            .heights
            .iter()
            .any(|row| row.is_empty() || row.len() != self.heights[0].len())
        {
            return Err(ShapeError(
                "heights",
                "these rows aren't all of one length".into(),
                "give each as many heights as the first, and at least one",
            ));
        }
        let cells = (self.size / cell).round().max(Vec2::ONE);
        budget.spend((2.0 * (cells + 2.0).element_product()) as usize)?;
        let [columns, rows] = cells.to_array().map(|count| count as usize);
        let points: Vec<Vec<_>> = (0..=rows)
            .map(|row| {
                (0..=columns)
                    .map(|column| self.point(Vec2::new(column as f32, row as f32) / cells))
                    .collect()
            })
            .collect();

        let mut faces = Vec::new();
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)))
        {
            let [a, b, c, d] = [(0, 0), (1, 0), (1, 1), (0, 1)]
                .map(|(south, east)| points[row + south][column + east]);
            faces.extend([[a, b, c], [a, c, d]].map(|at| Face {
                at,
                uv: at.map(|corner| corner.xz()),
            }));
        }
        let rim = (0..rows)
            .map(|row| points[row][0])
            .chain((0..columns).map(|column| points[rows][column]));
        let rim = rim
            .chain((1..=rows).rev().map(|row| points[row][columns]))
            .chain((0..=columns).rev().map(|column| points[0][column]));
        for pair in rim.collect::<Vec<_>>().windows(2) {
            let skirt = [
                [pair[0], pair[0].with_y(0.0), pair[1]],
                [pair[1], pair[0].with_y(0.0), pair[1].with_y(0.0)],
            ]
            .map(Face::projected);
            faces.extend(skirt.into_iter().filter(|face| face.span() != Vec3::ZERO));
        }
        Ok(faces)
    }

    /// `share` is of the way from its north-west corner.
    fn point(&self, share: Vec2) -> Vec3 {
        let at = (share - 0.5) * self.size;
        let given = if self.heights.is_empty() {
            0.0
        } else {
            between(&self.heights, share.y, |row| {
                between(row, share.x, |height| *height)
            })
        };
        let rolling = self.hills.map_or(0.0, |hills| {
            // They die away at its edges, so that it can be walked onto.
            let inland = ease((self.size / 2.0 - at.abs()).min_element() / (hills.y / 2.0));
            let noise = Perlin
                .seed(self.seed)
                .fbm(4, 0.45, 2.1)
                .sample2((at / hills.y + 0.37).to_array());
            hills.x * inland * (0.5 + noise).clamp(0.0, 1.0)
        });
        Vec3::new(at.x, given + rolling, at.y)
    }
}
