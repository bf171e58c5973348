//! A terrain's meshes: its cliffs, its paths and the rest, each cut from the same triangles.

use bevy::prelude::*;
use content::Heights;
use noise_functions::{Noise, Perlin};

use super::Facets;
use super::facets::Corner;

/// The upward share of a normal under which land is drawn as cliff: a little steeper than can be climbed.
const CLIFF: f32 = 0.7;
/// The wear above which it is drawn as path. A lone worn post has 0.44.
const PATH: f32 = 0.36;

/// A corner of the land, with how far into cliff and into path it is. Their edges are at 0.
#[derive(Clone, Copy)]
struct Mark {
    corner: Corner,
    into: Vec2,
}

impl Mark {
    fn towards(&self, other: &Self, share: f32) -> Self {
        let [from, to] = [self.corner, other.corner];
        let corner = Corner {
            at: from.at.lerp(to.at, share),
            normal: from.normal.lerp(to.normal, share).normalize(),
            color: from.color.lerp(to.color, share),
        };
        Self {
            corner,
            into: self.into.lerp(other.into, share),
        }
    }
}

/// Ground, cliff and path, in metres, for a terrain of this `size` whose heights are multiplied by `stretch`.
pub fn meshes(heights: &Heights, size: Vec2, stretch: f32) -> [Facets; 3] {
    let [columns, rows] = heights.counts();
    let cell = size / Vec2::from_array(heights.cells().to_array());
    let height = |column: usize, row: usize| heights.post(column, row).metres * stretch;
    let into_path = |at: Vec3| {
        let wobble = Perlin.seed(4).sample3((at / 2.3 + 0.37).to_array());
        wear(heights, (at.xz() + size / 2.0) / cell) - PATH + 0.1 * wobble
    };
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

        Mark {
            corner: Corner {
                at,
                normal,
                color: color.extend(1.0),
            },
            into: Vec2::new(CLIFF - normal.y, into_path(at)),
        }
    };
    let marks: Vec<_> = (0..columns * rows)
        .map(|place| mark(place % columns, place / columns))
        .collect();
    let [mut ground, mut cliff, mut path] = [(); 3].map(|()| Facets::default());
    for north_west in (0..columns * (rows - 1)).filter(|place| place % columns + 1 < columns) {
        let [a, b, c, d] = [0, 1, columns, columns + 1].map(|offset| marks[north_west + offset]);
        let mut triangles = vec![[a, c, b], [b, c, d]];
        // Finer ones where a path's edge may run, so that it can curve.
        let depths = [a, b, c, d].map(|mark| mark.into.y);
        if depths.iter().any(|depth| *depth > -0.2) && depths.iter().any(|depth| *depth < 0.2) {
            for _ in 0..2 {
                triangles = triangles
                    .into_iter()
                    .flat_map(|triangle| quarters(triangle, into_path))
                    .collect();
            }
        }
        for triangle in triangles {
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

/// How worn the land is at a place that is counted in cells, from 0 to 1: a cubic B-spline of its posts.
fn wear(heights: &Heights, place: Vec2) -> f32 {
    let posts = |along: f32| {
        let (first, share) = (along.floor() - 1.0, along - along.floor());
        let [outer, inner] = [
            |t: f32| t.powi(3) / 6.0,
            |t: f32| 2.0 / 3.0 - t * t + t.powi(3) / 2.0,
        ];
        let weights = [
            outer(1.0 - share),
            inner(share),
            inner(1.0 - share),
            outer(share),
        ];
        (0..4_u8).map(move |step| {
            (
                (first + f32::from(step)) as usize,
                weights[usize::from(step)],
            )
        })
    };
    let each = posts(place.y).flat_map(|(row, down)| {
        posts(place.x).map(move |(column, across)| (column, row, across * down))
    });
    each.filter(|(column, row, _)| heights.post(*column, *row).is_worn)
        .map(|(.., weight)| weight)
        .sum()
}

/// Four triangles in the same plane.
fn quarters([a, b, c]: [Mark; 3], into_path: impl Fn(Vec3) -> f32) -> [[Mark; 3]; 4] {
    let [ab, bc, ca] = [(a, b), (b, c), (c, a)].map(|(one, other)| {
        let middle = one.towards(&other, 0.5);
        Mark {
            into: middle.into.with_y(into_path(middle.corner.at)),
            ..middle
        }
    });
    [[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]]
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
            let edge = one.towards(next, here / (here - there));
            inside.push(edge);
            outside.push(edge);
        }
    }
    (inside, outside)
}
