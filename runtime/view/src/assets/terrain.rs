//! A terrain's meshes: its cliffs, its paths and the rest, each cut from the same triangles.

use bevy::prelude::*;
use content::Heights;
use noise_functions::{Noise, Perlin};

use super::Facets;
use super::facets::Corner;

/// The upward share of a normal under which land is drawn as cliff: a little steeper than can be climbed.
const CLIFF: f32 = 0.7;

/// A corner of the land, with how far into cliff and into path it is. Their edges are at 0.
#[derive(Clone, Copy)]
struct Mark {
    corner: Corner,
    into: Vec2,
}

/// Ground, cliff and path, in metres, for a terrain of this `size` whose heights are multiplied by `stretch`.
pub fn meshes(heights: &Heights, size: Vec2, stretch: f32) -> [Facets; 3] {
    let [columns, rows] = heights.counts();
    let cell = size / Vec2::from_array(heights.cells().to_array());
    let height = |column: usize, row: usize| heights.post(column, row).metres * stretch;
    let mark = |column: usize, row: usize| {
        let spot = Vec2::new(column as f32, row as f32) * cell - size / 2.0;
        let around = [
            height(column.saturating_sub(1), row),
            height(column + 1, row),
            height(column, row.saturating_sub(1)),
            height(column, row + 1),
        ];
        let slope = Vec2::new(around[1] - around[0], around[3] - around[2]) / (2.0 * cell);
        let (at, normal) = (
            Vec3::new(spot.x, height(column, row), spot.y),
            Vec3::new(-slope.x, 1.0, -slope.y).normalize(),
        );
        let noise = |metres: f32, seed| Perlin.seed(seed).sample3((at / metres + 0.37).to_array());
        // Patches hide that a texture repeats, and hollows are darker than ridges.
        let ridge = (at.y - around.iter().sum::<f32>() / 4.0) / cell.min_element();
        let shade =
            (0.86 + 0.2 * noise(13.0, 1) + 0.12 * noise(4.0, 2) + 0.5 * ridge.clamp(-0.4, 0.25))
                .max(0.3);
        let color = Vec3::new(1.0 + 0.25 * noise(23.0, 3), 1.0, 1.0) * shade;
        let worn = if heights.post(column, row).is_worn {
            0.5
        } else {
            -0.5
        };
        Mark {
            corner: Corner {
                at,
                normal,
                color: color.extend(1.0),
            },
            into: Vec2::new(CLIFF - normal.y, worn + 0.4 * noise(2.3, 4)),
        }
    };
    let marks: Vec<_> = (0..columns * rows)
        .map(|place| mark(place % columns, place / columns))
        .collect();
    let [mut ground, mut cliff, mut path] = [(); 3].map(|()| Facets::default());
    for north_west in (0..columns * (rows - 1)).filter(|place| place % columns + 1 < columns) {
        let [a, b, c, d] = [0, 1, columns, columns + 1].map(|offset| marks[north_west + offset]);
        for triangle in [[a, c, b], [b, c, d]] {
            let (steep, gentle) = part(&triangle, 0);
            let (worn, rest) = part(&gentle, 1);
            // Rock reaches a little way out over the flat at a cliff's foot and lip.
            let [one, two, three] = triangle.map(|mark| mark.corner.at);
            let is_flat = (two - one).cross(three - one).normalize().y > CLIFF;
            for (facets, marks, is_level) in [
                (&mut cliff, steep, is_flat),
                (&mut path, worn, true),
                (&mut ground, rest, true),
            ] {
                facets.smooth_face(
                    &marks.iter().map(|mark| mark.corner).collect::<Vec<_>>(),
                    is_level,
                );
            }
        }
    }
    // Its edges are walls, down to its lowest.
    let lowest = marks
        .iter()
        .map(|mark| mark.corner.at.y)
        .fold(0.0, f32::min);
    let across =
        (1..columns).flat_map(|column| [0, rows - 1].map(|row| (row * columns + column, 1)));
    let along =
        (1..rows).flat_map(|row| [0, columns - 1].map(|column| (row * columns + column, columns)));
    for (place, back) in across.chain(along) {
        let [one, other] = [place, place - back].map(|place| marks[place].corner.at);
        cliff.face(
            &[
                one,
                other,
                other.with_y(lowest - 1.0),
                one.with_y(lowest - 1.0),
            ],
            Vec3::ZERO,
            0.8,
        );
    }
    [ground, cliff, path]
}

/// The part of a convex outline in which one of its marks' numbers is above 0, and the rest.
fn part(outline: &[Mark], which: usize) -> (Vec<Mark>, Vec<Mark>) {
    let (mut inside, mut outside) = (Vec::new(), Vec::new());
    for (one, next) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        let (here, there) = (one.into[which], next.into[which]);
        if here > 0.0 {
            &mut inside
        } else {
            &mut outside
        }
        .push(*one);
        if (here > 0.0) != (there > 0.0) {
            let (share, [from, to]) = (here / (here - there), [one.corner, next.corner]);
            let corner = Corner {
                at: from.at.lerp(to.at, share),
                normal: from.normal.lerp(to.normal, share).normalize(),
                color: from.color.lerp(to.color, share),
            };
            let edge = Mark {
                corner,
                into: one.into.lerp(next.into, share),
            };
            inside.push(edge);
            outside.push(edge);
        }
    }
    (inside, outside)
}
