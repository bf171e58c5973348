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
    /// The middle of the foot of the box round it, from `at` and along its own axes; and that box's size.
    outline: (Vec3, Vec3),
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

/// As [`SceneObject::outline`]. It is round what is drawn, unless the kind's own box is what matters in play.
fn outline_of(figure: &Placement) -> (Vec3, Vec3) {
    let kind = &figure.kind;
    let is_a_volume = kind.trigger || kind.zone.is_some() || kind.gloom.is_some();
    let is_landscape = kind.terrain.is_some() || kind.water.is_some();
    let drawn = (!is_a_volume && !is_landscape).then(|| kind.look.bounds(&figure.props));
    drawn
        .flatten()
        .map_or((Vec3::ZERO, figure.size()), |(low, high)| {
            (
                low.midpoint(high).with_y(low.y) * figure.scale,
                (high - low) * figure.scale,
            )
        })
}

/// Of the box that an object is outlined by, in the order of [`box_corners`].
pub fn corners_of(placement: &Placement) -> [Vec3; 8] {
    let ((foot, size), facing) = (
        outline_of(placement),
        orientation(placement.yaw, placement.tilt),
    );
    box_corners(placement.at + facing * foot, facing, size)
}

impl SceneObject {
    pub(super) fn of(target: Target, placement: Placement, catalogue: &Catalogue) -> Self {
        let figure = figure_of(&placement, catalogue);
        let (mut size, mut outline) = (figure.size(), outline_of(&figure));
        if let Some(land) = Land::of(&(&placement).into()) {
            size.y = size.y.max(land.heights.highest() * land.stretch);
            outline.1 = size;
        }
        Self {
            target,
            icon: Icon::of(&placement.kind),
            at: placement.at,
            yaw: placement.yaw,
            tilt: placement.tilt,
            size,
            outline,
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
            outline: (Vec3::ZERO, entry.size.unwrap_or_default().0),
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
        self.corners_at((self.at, self.yaw))
    }

    fn corners_at(&self, (at, yaw): (Vec3, f32)) -> [Vec3; 8] {
        let ((foot, size), facing) = (self.outline, orientation(yaw, self.tilt));
        box_corners(at + facing * foot, facing, size)
    }

    pub(super) fn bounds(&self) -> Aabb {
        // Its solids can reach past what is drawn.
        let own_box = box_corners(self.at, self.facing(), self.size);
        let mut bounds = Aabb::from_points(self.corners().into_iter().chain(own_box));
        if self
            .placement
            .as_ref()
            .is_some_and(|placed| placed.kind.terrain.is_some())
        {
            bounds.take_point(self.at.with_y(0.0));
        }
        if let Some(moved) = self.moved() {
            for corner in self.corners_at(moved) {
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
            (self.tilt, placed.scale),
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
            .filter(|(_, posed)| posed.is_shown)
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
                    &posed.bones,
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

/// Where a ray in `part`'s own space meets the box around its shape, or its model with these `bones`.
fn hit(part: &Part, ray: &Ray, bones: &[Affine3A]) -> Option<f32> {
    /// Metres to either side of a ring that count as on it.
    const RING_SLACK: f32 = 0.25;
    let (low, high) = match part.shape.as_ref()? {
        Shape::Model(_) => return hit_model(&part.fitting.as_ref()?.model, ray, bones),
        Shape::Ring(radius, width) => {
            let distance = -ray.origin.y / ray.dir.y;
            let off = (ray.point_at(distance).length() - radius.0).abs();
            return (distance > 0.0 && off < width.0 / 2.0 + RING_SLACK).then_some(distance);
        }
        _ => part.bounds()?,
    };
    // From inside, as when the camera is in a wall, it isn't in the way.
    let distance = Aabb::new(low, high).cast_local_ray(ray, f32::MAX, true)?;
    (distance > 0.0).then_some(distance)
}

/// On its triangles, so that what is seen through an arch or in a valley can be picked.
fn hit_model(model: &content::Model, ray: &Ray, bones: &[Affine3A]) -> Option<f32> {
    if bones.is_empty() {
        Aabb::new(model.bounds.0, model.bounds.1).cast_local_ray(ray, f32::MAX, true)?;
    }
    let hits = model.meshes.iter().flat_map(|mesh| {
        let vertices = mesh.posed(bones);
        mesh.triangles.iter().filter_map(move |corners| {
            let [a, b, c] = corners.map(|corner| vertices[corner as usize].0);
            Triangle::new(a, b, c).cast_local_ray(ray, f32::MAX, true)
        })
    });
    hits.reduce(f32::min)
}
