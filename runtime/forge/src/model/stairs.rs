//! Unseen half steps for a model's stairs. Kits are drawn chunky, with steps that are too high for a body to walk up.

use std::sync::Arc;

use content::Collider;
use glam::Vec3;
use rapier3d::parry::query::RayCast;
use rapier3d::prelude::{Ray, TriMesh};

const FEWEST_STEPS: usize = 3;
/// Lines along which the model is felt in each direction, and places along each.
const LANES: usize = 16;
const SAMPLES: usize = 160;
/// Larger models are whole buildings, whose stairs are narrower than a lane.
const MOST_TRIANGLES: usize = 50_000;

/// A rise from one tread to the next.
#[derive(Clone, Copy)]
struct Step {
    /// Metres along its lane.
    at: f32,
    from: f32,
    to: f32,
}

/// A line across a model, and the width of the strip that it stands for.
struct Lane {
    start: Vec3,
    ahead: Vec3,
    length: f32,
    width: f32,
    /// Any higher rise is a ledge.
    highest_step: f32,
}

/// For each run of like steps along one of the model's axes, a step of half the height in front of each of them.
pub(crate) fn half_steps(surface: &Collider) -> Option<Arc<Collider>> {
    let corners = surface.points.iter().map(|&at| (at, at));
    let (low, high) = corners.reduce(|all, one| (all.0.min(one.0), all.1.max(one.1)))?;
    let size = high - low;
    if surface.triangles.len() > MOST_TRIANGLES || levels(surface, size) < FEWEST_STEPS {
        return None;
    }
    let mesh = TriMesh::new(surface.points.clone(), surface.triangles.clone()).ok()?;
    // A model that will be scaled down has steps of any height, up to its own share of the whole.
    let at_any_scale = 1.1 * high.y / FEWEST_STEPS as f32;
    halve_flights(&mesh, (low, high), Collider::HIGHEST_STEP)
        .or_else(|| halve_flights(&mesh, (low, high), at_any_scale))
}

fn halve_flights(
    mesh: &TriMesh,
    (low, high): (Vec3, Vec3),
    highest_step: f32,
) -> Option<Arc<Collider>> {
    // Open stairs begin with a tread that is over the floor.
    let (size, foot) = (
        high - low,
        if (0.0..highest_step).contains(&low.y) {
            0.0
        } else {
            low.y
        },
    );
    let (mut faces, mut highest) = (Vec::new(), 0.0_f32);
    for ahead in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
        let across = ahead.cross(Vec3::Y);
        let (length, breadth) = (size.dot(ahead.abs()), size.dot(across.abs()));
        for lane in 0..LANES {
            let aside = across * breadth * ((lane as f32 + 0.5) / LANES as f32 - 0.5);
            let lane = Lane {
                start: low.midpoint(high).with_y(foot) - ahead * length / 2.0 + aside,
                ahead,
                length,
                width: breadth / LANES as f32,
                highest_step,
            };
            let steps = lane.steps(mesh, size.y);
            for flight in steps
                .chunk_by(are_alike)
                .filter(|flight| flight.len() >= FEWEST_STEPS)
            {
                let going =
                    (flight[flight.len() - 1].at - flight[0].at) / (flight.len() - 1) as f32;
                for step in flight {
                    highest = highest.max(step.to - step.from);
                    faces.extend(lane.half_of(step, going / 2.0));
                }
            }
        }
    }
    let halves = Arc::into_inner(Collider::of_faces(faces.into_iter())?)?;
    Some(Arc::new(Collider {
        halves_steps_of: Some(highest),
        ..halves
    }))
}

/// How many heights it has much level ground at. It is a quick way to pass over most models.
fn levels(surface: &Collider, size: Vec3) -> usize {
    const BANDS: usize = 128;
    let low = surface
        .points
        .iter()
        .map(|at| at.y)
        .fold(f32::MAX, f32::min);
    let mut areas = [0.0; BANDS + 1];
    for corners in &surface.triangles {
        let [a, b, c] = corners.map(|corner| surface.points[corner as usize]);
        let span = (b - a).cross(c - a) / 2.0;
        if span.y > 0.97 * span.length() {
            areas[(((a.y - low) / size.y * BANDS as f32) as usize).min(BANDS)] += span.y;
        }
    }
    areas
        .iter()
        .filter(|area| **area > 0.015 * size.x * size.z)
        .count()
}

/// Whether `upper` is the next step of the flight that `lower` is in.
fn are_alike(lower: &Step, upper: &Step) -> bool {
    let ([first, second], going) = (
        [lower, upper].map(|step| step.to - step.from),
        upper.at - lower.at,
    );
    (upper.from - lower.to).abs() < 0.3 * first
        && (first - second).abs() < 0.3 * first.max(second)
        && (0.6 * second..3.0 * second).contains(&going)
}

impl Lane {
    /// Those that a walk along it goes up, from the model's foot.
    fn steps(&self, mesh: &TriMesh, height: f32) -> Vec<Step> {
        let (mut steps, mut floor, mut last_level) = (Vec::new(), self.start.y, 0.0);
        for sample in 0..SAMPLES {
            let at = self.length * (sample as f32 + 0.5) / SAMPLES as f32;
            let from = (self.start + self.ahead * at).with_y(floor + self.highest_step);
            let hit =
                mesh.cast_local_ray_and_get_normal(&Ray::new(from, Vec3::NEG_Y), f32::MAX, false);
            // A bevel is no tread.
            if hit.is_some_and(|hit| hit.normal.y.abs() < 0.97) {
                continue;
            }
            let found = hit.map_or(self.start.y, |hit| from.y - hit.time_of_impact);
            if found - floor > (height / 40.0).min(0.1) {
                steps.push(Step {
                    at: at.midpoint(last_level),
                    from: floor,
                    to: found,
                });
            }
            (floor, last_level) = (found, at);
        }
        steps
    }

    /// The top and the front of a block that stands on the lower tread, and reaches `depth` out from the riser.
    fn half_of(&self, step: &Step, depth: f32) -> [[Vec3; 3]; 4] {
        let middle = step.from.midpoint(step.to);
        let edge = |at: f32, y: f32| {
            let aside = self.ahead.cross(Vec3::Y) * self.width / 2.0;
            [-aside, aside].map(|aside| (self.start + self.ahead * at + aside).with_y(y))
        };
        let ([a, b], [c, d]) = (
            edge(step.at - depth, step.from),
            edge(step.at - depth, middle),
        );
        let [e, f] = edge(step.at + depth / 2.0, middle);
        [[a, b, d], [a, d, c], [c, d, f], [c, f, e]]
    }
}
