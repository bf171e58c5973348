//! A path's points, and a frame at each that turns as little as it can from the last.

use glam::{Affine3A, Mat3, Quat, Vec3, Vec4};

use super::faces::ShapeError;
use super::recipe::Path;

const MOST_POINTS: usize = 1024;

pub(super) struct PathFrame {
    pub at: Vec3,
    /// Its Z is along the path. At the first, its X is level.
    pub turn: Quat,
    /// From the first.
    pub metres: f32,
    /// Widens a section across a corner, or a tube would be pinched there.
    mitre: Mat3,
    width: f32,
}

impl PathFrame {
    /// For a section that is turned by `twist` radians.
    pub fn frame(&self, twist: f32) -> Affine3A {
        Affine3A::from_mat3_translation(
            self.mitre * Mat3::from_quat(self.turn * Quat::from_rotation_z(twist)) * self.width,
            self.at,
        )
    }
}

impl Path {
    /// A closed path ends with its first again. `widths` are none, or one for each point.
    pub fn stations(&self, widths: &[f32]) -> Result<Vec<PathFrame>, ShapeError> {
        let points = self.curved(widths)?;
        let count = points.len();
        let way = |from: usize| {
            (points[(from + 1) % count] - points[from % count])
                .truncate()
                .normalize_or(Vec3::Z)
        };
        let mut stations = Vec::<PathFrame>::new();
        for index in 0..count + usize::from(self.closed) {
            let (before, after) = match self.closed {
                true => (way(index + count - 1), way(index)),
                false => (way(index.max(1) - 1), way(index.min(count - 2))),
            };
            if before.dot(after) < -0.98 {
                return Err(ShapeError(
                    "path",
                    "this path doubles back on itself".into(),
                    "widen its sharpest turn",
                ));
            }
            let (at, ahead, bend) = (
                points[index % count].truncate(),
                (before + after).normalize(),
                (after - before).normalize_or_zero(),
            );
            let (turn, metres) = match stations.last() {
                Some(last) => (
                    (Quat::from_rotation_arc(last.turn * Vec3::Z, ahead) * last.turn).normalize(),
                    last.metres + last.at.distance(at),
                ),
                None => {
                    let across = Vec3::Y
                        .cross(ahead)
                        .try_normalize()
                        .filter(|_| ahead.y.abs() < 0.999)
                        .unwrap_or(Vec3::X.reject_from(ahead).normalize_or(Vec3::X));
                    (
                        Quat::from_mat3(&Mat3::from_cols(across, ahead.cross(across), ahead)),
                        0.0,
                    )
                }
            };
            let widened = bend * (ahead.dot(after).recip() - 1.0);
            let mitre = Mat3::IDENTITY
                + Mat3::from_cols(widened * bend.x, widened * bend.y, widened * bend.z);
            stations.push(PathFrame {
                at,
                turn,
                metres,
                mitre,
                width: points[index % count].w.max(0.0),
            });
        }
        if self.closed {
            // A loop that isn't flat comes round turned, so that is undone along its length.
            let (across, length) = (
                stations[count].turn.inverse() * stations[0].turn * Vec3::X,
                stations[count].metres,
            );
            let off = libm::atan2f(across.y, across.x);
            for station in stations.iter_mut() {
                station.turn *= Quat::from_rotation_z(off * station.metres / length)
            }
        }
        Ok(stations)
    }

    /// Each is a place and a width.
    fn curved(&self, widths: &[f32]) -> Result<Vec<Vec4>, ShapeError> {
        if self.points.len() > MOST_POINTS {
            return Err(ShapeError(
                "path",
                format!("this path has more than {MOST_POINTS} points"),
                "simplify it",
            ));
        } else if !widths.is_empty() && widths.len() != self.points.len() {
            return Err(ShapeError(
                "widths",
                format!(
                    "there are {} widths for {} points",
                    widths.len(),
                    self.points.len()
                ),
                "give one for each point of the path",
            ));
        }
        let widths = widths.iter().chain(std::iter::repeat(&1.0));
        let mut points: Vec<_> = self
            .points
            .iter()
            .zip(widths)
            .map(|(point, width)| point.get::<Vec3>().extend(*width))
            .collect();
        let is_same = |a: &Vec4, b: &Vec4| a.truncate().abs_diff_eq(b.truncate(), 1e-5);
        points.dedup_by(|a, b| is_same(a, b));
        if self.closed && points.len() > 1 && is_same(&points[0], &points[points.len() - 1]) {
            points.pop();
        }
        let count = points.len();
        if count < 2 + usize::from(self.closed) {
            return Err(ShapeError(
                "path",
                "this path goes nowhere".into(),
                "give it two different points, or three if it is closed",
            ));
        }
        let steps = self.curve.map_or(1, |steps| steps.count());
        let point = |index: usize| {
            if self.closed {
                points[(index + count - 1) % count]
            } else {
                points[index.clamp(1, count) - 1]
            }
        };
        let spans = count - usize::from(!self.closed);
        let curve = (0..spans * steps).map(|step| {
            // Catmull and Rom's spline.
            let ([a, b, c, d], t) = (
                [0, 1, 2, 3].map(|next| point(step / steps + next)),
                (step % steps) as f32 / steps as f32,
            );
            b + t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
                / 2.0
        });
        Ok(curve
            .chain(points.last().copied().filter(|_| !self.closed))
            .collect())
    }
}
