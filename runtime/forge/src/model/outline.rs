//! A profile's points.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::Vec2;

use super::faces::ShapeError;
use super::recipe::Profile;

const MOST_POINTS: usize = 1024;
/// Along each half of an arch.
pub(super) const ARCH_STEPS: usize = 12;

pub(super) fn arc(
    centre: Vec2,
    radius: f32,
    (from, to): (f32, f32),
    steps: usize,
) -> impl Iterator<Item = Vec2> {
    (0..=steps).map(move |step| {
        centre + Vec2::from_angle(from + (to - from) * step as f32 / steps as f32) * radius
    })
}

pub(super) fn circle(centre: Vec2, radius: f32, sides: usize) -> Vec<Vec2> {
    arc(centre, radius, (0.0, TAU), sides).take(sides).collect()
}

/// The point `along` an arch, from 0 at its right foot to 1 at its left, and `out` from its underside.
/// One that rises more than half its span is pointed, and any other is part of a circle.
pub(super) fn arch(span: f32, rise: f32, out: f32, along: f32) -> Vec2 {
    let half = span / 2.0;
    let radius = (half * half + rise * rise) / (2.0 * half.min(rise));
    let (centre, from, to) = match rise > half {
        true => (
            Vec2::X * (half - radius),
            0.0,
            libm::acosf((radius - half) / (radius + out)),
        ),
        false => (
            Vec2::Y * (rise - radius),
            libm::asinf((radius - rise) / radius),
            FRAC_PI_2,
        ),
    };
    let point = centre
        + Vec2::from_angle(from + (to - from) * 2.0 * along.min(1.0 - along)) * (radius + out);
    if along > 0.5 {
        point.with_x(-point.x)
    } else {
        point
    }
}

/// Above zero if they go anticlockwise.
pub(super) fn area(points: &[Vec2]) -> f32 {
    points
        .windows(2)
        .map(|pair| (pair[0] - points[0]).perp_dot(pair[1] - points[0]))
        .sum::<f32>()
        / 2.0
}

impl Profile {
    /// Anticlockwise, with none repeated. It is written in the shape's `field`.
    pub fn outline(&self, sides: usize, field: &'static str) -> Result<Vec<Vec2>, ShapeError> {
        let mut points: Vec<Vec2> = match self {
            Self::Points(points) => points.iter().map(|point| point.get()).collect(),
            Self::Circle(radius) => circle(Vec2::ZERO, radius.0, sides),
            Self::Rect(x, y) => [(1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0)]
                .map(|corner| Vec2::from(corner) * Vec2::new(x.0, y.0) / 2.0)
                .into(),
            Self::Star(tips, outer, inner) => {
                let ways = circle(Vec2::ZERO, 1.0, 2 * tips.count());
                ways.into_iter()
                    .zip([outer.0, inner.0].into_iter().cycle())
                    .map(|(way, radius)| way.perp() * radius)
                    .collect()
            }
            Self::Arch(_, height, rise) if rise.0 > height.0 => {
                return Err(ShapeError(
                    field,
                    "this arch's curve is taller than the whole of it".into(),
                    "write `Arch(width, height, rise)`, with `rise` no more than `height`",
                ));
            }
            Self::Arch(width, height, rise) => {
                let curve = (0..=2 * ARCH_STEPS).map(|step| {
                    arch(width.0, rise.0, 0.0, step as f32 / (2 * ARCH_STEPS) as f32)
                        + Vec2::Y * (height.0 - rise.0)
                });
                curve
                    .chain([-0.5, 0.5].map(|side| Vec2::X * side * width.0))
                    .collect()
            }
            Self::Moved(by, profile) => profile
                .outline(sides, field)?
                .into_iter()
                .map(|point| point + by.get::<Vec2>())
                .collect(),
        };
        if points.len() > MOST_POINTS {
            return Err(ShapeError(
                field,
                format!("this outline has more than {MOST_POINTS} points"),
                "simplify it",
            ));
        }
        let is_same = |a: Vec2, b: Vec2| a.abs_diff_eq(b, 1e-5);
        points.dedup_by(|a, b| is_same(*a, *b));
        if points.len() > 1 && is_same(points[0], points[points.len() - 1]) {
            points.pop();
        }
        match area(&points) {
            ..-1e-9 => points.reverse(),
            1e-9.. => {}
            _ => {
                return Err(ShapeError(
                    field,
                    "this outline encloses nothing".into(),
                    "give it three or more points that aren't in a line, in order round it",
                ));
            }
        }
        Ok(points)
    }
}
