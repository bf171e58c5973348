//! One object or part as the editor shows it, and the space that it takes.

use content::{Activity, Catalogue, Entry, Part, Placement, Role, Shape, orientation};
use glam::{Affine3A, Quat, Vec2, Vec3};
use rapier3d::parry::query::RayCast;
use rapier3d::prelude::{Aabb, Ray, Triangle};
use sim::{Land, PlacedSolid, Solids};

use super::icon::Icon;
use crate::document::Target;

/// How an object acts on others.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Link {
    /// With the other's id.
    Wire(String),
    Patrol(String),
    /// With a flag that it sets.
    Flag(String),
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

/// As [`SceneObject::outline`]. It is round what is drawn, unless the kind's own box is what matters in play or in building.
fn outline_of(figure: &Placement) -> (Vec3, Vec3) {
    let kind = &figure.kind;
    let is_a_volume =
        kind.trigger || kind.zone.is_some() || kind.gloom.is_some() || kind.editor.role.is_some();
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
            Some(icon) if icon.is_a_light() => 0.0,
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

    pub fn role(&self) -> Option<Role> {
        self.placement.as_ref()?.kind.editor.role
    }

    pub fn is_solid(&self) -> bool {
        self.placement
            .iter()
            .any(|placed| !placed.kind.solids.is_empty())
    }

    /// Whether it is solid, flat and still, as a storey's floor is.
    pub(super) fn is_a_floor(&self) -> bool {
        let (size, is_still) = (self.outline.1, self.moved().is_none());
        self.role() == Some(Role::Floor)
            || self.is_solid()
                && is_still
                && self.role().is_none()
                && size.y <= 1.0
                && size.x.min(size.z) >= 1.0
                && size.y < size.x.min(size.z) / 3.0
    }

    pub fn links(&self) -> Vec<Link> {
        let Some(Placement { kind, props, .. }) = &self.placement else {
            return Vec::new();
        };
        let mut links = Vec::from_iter(kind.wires(props).into_iter().map(Link::Wire));
        links.extend(
            kind.patrol_field()
                .map(|field| field.of(props))
                .filter(|id| !id.is_empty())
                .map(Link::Patrol),
        );
        for flags in kind.flag_fields().map(|field| field.of(props)) {
            links.extend(
                flags
                    .iter()
                    .filter(|(_, is_set)| *is_set)
                    .map(|(flag, _)| Link::Flag(flag.into())),
            );
        }
        links
    }

    /// Those that must be set for its switch to work.
    pub(super) fn needed_flags(&self) -> Vec<String> {
        let when = (self.placement.as_ref())
            .and_then(|placed| Some(placed.kind.switch.as_ref()?.when.of(&placed.props)));
        let needed = when
            .iter()
            .flat_map(|when| when.iter())
            .filter(|(_, is_set)| *is_set);
        needed.map(|(flag, _)| flag.into()).collect()
    }

    /// How far along `ray` it enters the box of its size.
    pub(super) fn box_at(&self, ray: &Ray) -> Option<f32> {
        let (into_own, half) = (self.facing().inverse(), self.size.with_y(0.0) / 2.0);
        let own = Ray::new(into_own * (ray.origin - self.at), into_own * ray.dir);
        Aabb::new(-half, half.with_y(self.size.y)).cast_local_ray(&own, f32::MAX, true)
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
        Shape::Wedge(..) | Shape::Stairs { .. } => return hit_slope(part.bounds()?, ray),
        _ => part.bounds()?,
    };
    // From inside, as when the camera is in a wall, it isn't in the way.
    let distance = Aabb::new(low, high).cast_local_ray(ray, f32::MAX, true)?;
    (distance > 0.0).then_some(distance)
}

/// In the half of a box that is under a slope which rises towards -Z.
fn hit_slope((low, high): (Vec3, Vec3), ray: &Ray) -> Option<f32> {
    let (enters, leaves) = Aabb::new(low, high).clip_ray_parameters(ray)?;
    let over = |metres: f32| ray.point_at(metres).y / high.y + ray.point_at(metres).z / high.z;
    let distance = match (over(enters), over(leaves)) {
        (..=0.0, _) => enters,
        (first, last @ ..=0.0) => enters + (leaves - enters) * first / (first - last),
        _ => return None,
    };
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
