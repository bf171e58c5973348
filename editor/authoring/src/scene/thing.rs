//! One object or part as the editor shows it, and the space that it takes.

use content::{Activity, Catalogue, Entry, Part, Placement, Shape, orientation};
use glam::{Affine3A, Quat, Vec2, Vec3};
use rapier3d::parry::query::RayCast;
use rapier3d::prelude::{Aabb, Ray, Triangle};
use sim::{Land, PlacedSolid, Solids};

use crate::document::Target;

/// What stands for a thing that has no shape to be seen by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Icon {
    Start,
    Light,
    Sound,
    /// Particles or fog.
    Haze,
    /// Anything else that can't be seen in play, such as a trigger.
    Trigger,
    /// Its kind or its prefab is missing.
    Placeholder,
}

impl Icon {
    pub fn of(kind: &content::Kind) -> Option<Self> {
        let parts = kind.look.all_parts();
        if kind.start.is_some() {
            Some(Self::Start)
        } else if parts.iter().any(|part| part.shape.is_some())
            || kind.terrain.is_some()
            || kind.water.is_some()
        {
            None
        } else if kind.switch.is_some() {
            Some(Self::Trigger)
        } else if parts.iter().any(|part| part.light.is_some()) {
            Some(Self::Light)
        } else if parts
            .iter()
            .any(|part| part.emitter.is_some() || part.fog.is_some())
        {
            Some(Self::Haze)
        } else if !kind.sounds.is_empty() || kind.zone.is_some() {
            Some(Self::Sound)
        } else {
            Some(Self::Trigger)
        }
    }
}

#[derive(Clone, Debug)]
pub struct SceneObject {
    pub target: Target,
    /// `None` for a placeholder.
    pub placement: Option<Placement>,
    /// What is drawn for it: itself, or for a start its player.
    pub figure: Option<Placement>,
    pub icon: Option<Icon>,
    /// The middle of its foot.
    pub at: Vec3,
    pub yaw: f32,
    pub tilt: Vec2,
    pub size: Vec3,
}

/// A distance from a thing that matters in play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reach {
    /// Its centre, and the metres at which its light has faded.
    Light(Vec3, f32),
    /// Where a spot light is, where the middle of its beam ends, and the beam's radius there.
    Beam(Vec3, Vec3, f32),
    /// The metres over the ground within which it does harm.
    Contact(f32),
}

/// What is drawn for `placement`.
pub fn figure_of(placement: &Placement, catalogue: &Catalogue) -> Placement {
    let player = placement.kind.start.as_ref();
    let player = player.and_then(|player| catalogue.kind(&player.of(&placement.props)));
    player.map_or_else(|| placement.clone(), |kind| placement.played_as(kind))
}

/// Of a box with its foot `at`. Bits 0, 1 and 2 of a corner's number say whether it is on the high
/// side along the box's own x, y and z.
pub fn box_corners(at: Vec3, facing: Quat, size: Vec3) -> [Vec3; 8] {
    std::array::from_fn(|corner| {
        let high = Vec3::from_array([1, 2, 4].map(|bit| f32::from(corner & bit != 0)));
        at + facing * ((high - Vec3::new(0.5, 0.0, 0.5)) * size)
    })
}

impl SceneObject {
    pub(super) fn of(target: Target, placement: Placement, catalogue: &Catalogue) -> Self {
        let figure = figure_of(&placement, catalogue);
        let mut size = figure.size();
        if let Some(land) = Land::of(&(&placement).into()) {
            size.y = size.y.max(land.heights.highest() * land.stretch);
        }
        Self {
            target,
            icon: Icon::of(&placement.kind),
            at: placement.at,
            yaw: placement.yaw,
            tilt: placement.tilt,
            size,
            figure: Some(figure),
            placement: Some(placement),
        }
    }

    pub(super) fn placeholder(target: Target, entry: &Entry, (at, yaw): (Vec3, f32)) -> Self {
        Self {
            target,
            placement: None,
            figure: None,
            icon: Some(Icon::Placeholder),
            at,
            yaw,
            tilt: entry.tilt.0,
            size: entry.size.unwrap_or_default().0,
        }
    }

    pub fn facing(&self) -> Quat {
        orientation(self.yaw, self.tilt)
    }

    /// Where its icon goes.
    pub fn badge(&self) -> Vec3 {
        let rise = match self.icon {
            Some(Icon::Light) => 0.0,
            Some(Icon::Start) => self.size.y + 0.4,
            _ => self.size.y / 2.0,
        };
        self.at + Vec3::Y * rise
    }

    pub fn corners(&self) -> [Vec3; 8] {
        box_corners(self.at, self.facing(), self.size)
    }

    pub(super) fn bounds(&self) -> Aabb {
        // Looks may stray a little outside their size.
        let mut bounds = Aabb::from_points(self.corners());
        if self
            .placement
            .as_ref()
            .is_some_and(|placed| placed.kind.terrain.is_some())
        {
            bounds.take_point(self.at.with_y(0.0));
        }
        if let Some(moved) = self.moved() {
            for corner in box_corners(moved.0, orientation(moved.1, self.tilt), self.size) {
                bounds.take_point(corner);
            }
        }
        bounds.take_point(self.badge());
        Aabb::new(bounds.mins - 0.5, bounds.maxs + 0.5)
    }

    /// The id of the object that its switch is wired to.
    pub fn wire(&self) -> Option<String> {
        let placed = self.placement.as_ref()?;
        Some(placed.kind.switch.as_ref()?.target.of(&placed.props)).filter(|id| !id.is_empty())
    }

    /// Where its mover has it as play begins, and its yaw there.
    fn moved(&self) -> Option<(Vec3, f32)> {
        let placed = self.placement.as_ref()?;
        let mover = placed.kind.mover.as_ref()?;
        Some(mover.carry(
            (self.at, self.yaw),
            self.tilt,
            mover.to.of(&placed.props).0,
            &placed.props,
        ))
    }

    pub fn reaches(&self) -> Vec<Reach> {
        let Some(Placement {
            kind, props, scale, ..
        }) = &self.placement
        else {
            return Vec::new();
        };
        let posed = kind.look.pose(&Activity::default(), &kind.defaults);
        let lights = kind
            .look
            .all_parts()
            .into_iter()
            .zip(posed)
            .filter_map(|(part, posed)| {
                let centre = self.at + self.facing() * (posed.at * *scale);
                let (light, facing) = (part.light.as_ref()?, self.facing() * posed.rotation);
                let range = light.range.of(props).0;
                Some(
                    light
                        .beam
                        .as_ref()
                        .map_or(Reach::Light(centre, range), |beam| {
                            let way = facing
                                * Quat::from_rotation_x(-beam.dip.of(props).0.to_radians())
                                * Vec3::NEG_Z;
                            let (across, along) =
                                (beam.angle.of(props).0.to_radians() / 2.0).sin_cos();
                            Reach::Beam(centre, centre + way * range * along, range * across)
                        }),
                )
            });
        let contact = kind.body.as_ref().map(|body| body.danger.of(props).0);
        let contact = contact.filter(|metres| *metres > 0.0).map(Reach::Contact);
        contact.into_iter().chain(lights).collect()
    }

    /// How far along `ray` it is first seen.
    pub(super) fn seen_at(&self, ray: &Ray) -> Option<f32> {
        let figure = self.figure.as_ref()?;
        let look = &figure.kind.look;
        let (at, yaw) = self.moved().unwrap_or((figure.at, self.yaw));
        let whole = Affine3A::from_scale_rotation_translation(
            figure.scale,
            orientation(yaw, self.tilt),
            at,
        );
        let land = figure
            .kind
            .terrain
            .as_ref()
            .and_then(|_| self.solid_at(ray, super::FARTHEST));
        let water = figure.kind.water.as_ref().and_then(|_| {
            let (distance, pool) = (
                (at.y + self.size.y - ray.origin.y) / ray.dir.y,
                PlacedSolid {
                    at,
                    yaw,
                    ..figure.into()
                },
            );
            let point = ray.point_at(distance);
            (distance > 0.0 && pool.nearest(point).distance(point) < 0.01).then_some(distance)
        });
        let parts = look.all_parts().into_iter();
        let hits = parts
            .zip(look.pose(&Activity::default(), &figure.props))
            .filter_map(|(part, posed)| {
                let scale = part.scale.0 * posed.grow.max(0.001);
                let own = (whole
                    * Affine3A::from_scale_rotation_translation(scale, posed.rotation, posed.at))
                .inverse();
                hit(
                    part,
                    &Ray::new(
                        own.transform_point3(ray.origin),
                        own.transform_vector3(ray.dir),
                    ),
                )
            });
        hits.chain(land).chain(water).reduce(f32::min)
    }

    /// How far along `ray`, whose direction is a unit, it is first solid.
    pub(super) fn solid_at(&self, ray: &Ray, most: f32) -> Option<f32> {
        const PROBE: f32 = 0.0005;
        let placed = self.placement.as_ref().filter(|p| p.kind.is_physical())?;
        let (at, yaw) = self.moved().unwrap_or((self.at, self.yaw));
        let solids = Solids::of([PlacedSolid {
            at,
            yaw,
            ..placed.into()
        }]);
        let distance = solids.clearance(ray.origin, ray.dir, PROBE, most);
        (distance < most).then_some(distance + PROBE)
    }
}

/// Where a ray in `part`'s own space meets the box around its shape.
fn hit(part: &Part, ray: &Ray) -> Option<f32> {
    /// Metres to either side of a ring that count as on it.
    const RING_SLACK: f32 = 0.25;
    let half = match part.shape.as_ref()? {
        Shape::Box(x, y, z) => Vec3::new(x.0, y.0, z.0) / 2.0,
        Shape::Sphere(radius) | Shape::Icosahedron(radius) => Vec3::splat(radius.0),
        Shape::Capsule(radius, length) => Vec3::splat(radius.0).with_y(length.0 / 2.0),
        Shape::Taper {
            bottom,
            top,
            height,
            ..
        } => Vec3::splat(bottom.0.max(top.0)).with_y(height.0 / 2.0),
        Shape::Boulder { size, .. } | Shape::Masonry { size, .. } => size.0 / 2.0,
        Shape::Model(_) => {
            return part
                .fitting
                .as_ref()
                .and_then(|fitting| hit_model(&fitting.model, ray));
        }
        Shape::Ring(radius, width) => {
            let distance = -ray.origin.y / ray.dir.y;
            let off = (ray.point_at(distance).length() - radius.0).abs();
            return (distance > 0.0 && off < width.0 / 2.0 + RING_SLACK).then_some(distance);
        }
    };
    // From inside, as when the camera is in a wall, it isn't in the way.
    let distance = Aabb::new(-half, half).cast_local_ray(ray, f32::MAX, true)?;
    (distance > 0.0).then_some(distance)
}

/// On its triangles, so that what is seen through an arch or in a valley can be picked.
fn hit_model(model: &content::Model, ray: &Ray) -> Option<f32> {
    Aabb::new(model.bounds.0, model.bounds.1).cast_local_ray(ray, f32::MAX, true)?;
    let bones = model.skeleton.place(&model.skeleton.rest());
    let hits = model.meshes.iter().flat_map(|mesh| {
        let vertices = mesh.posed(&bones);
        mesh.triangles.iter().filter_map(move |corners| {
            let [a, b, c] = corners.map(|corner| vertices[corner as usize].0);
            Triangle::new(a, b, c).cast_local_ray(ray, f32::MAX, true)
        })
    });
    hits.reduce(f32::min)
}
