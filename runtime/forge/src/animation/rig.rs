//! The humanoid that clips are keyed for. It is 1.8 m tall, and rests facing north with its arms
//! straight out and its palms down.

use std::sync::{Arc, LazyLock};

use content::{Bone, Joint, Skeleton};
use glam::{Affine3A, Mat3, Quat, Vec3, vec3};

pub const HIPS: usize = 0;
pub const SPINE: usize = 1;
pub const RIBS: usize = 2;
pub const CHEST: usize = 3;
pub const NECK: usize = 4;
pub const HEAD: usize = 5;

/// Each is inside the one before: its name and its height.
const TRUNK: [(&str, f32); 6] = [
    ("hips", 0.96),
    ("spine", 1.06),
    ("ribs", 1.19),
    ("chest", 1.32),
    ("neck", 1.5),
    ("head", 1.6),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Limb {
    Shoulder,
    Arm,
    Forearm,
    ForearmTwist,
    Hand,
    Fingers,
    Grip,
    Thigh,
    Shin,
    ShinTwist,
    Foot,
}

/// In the order of [`Limb`], and then the toe: its name, its parent, its place on the right side, and where it ends.
const LIMBS: [(&str, Option<Limb>, Vec3, Vec3); 12] = [
    (
        "shoulder",
        None,
        vec3(0.04, 1.45, 0.0),
        vec3(0.19, 1.45, 0.0),
    ),
    (
        "arm",
        Some(Limb::Shoulder),
        vec3(0.19, 1.45, 0.0),
        vec3(0.48, 1.45, 0.0),
    ),
    (
        "forearm",
        Some(Limb::Arm),
        vec3(0.48, 1.45, 0.0),
        vec3(0.61, 1.45, 0.0),
    ),
    (
        "forearm-twist",
        Some(Limb::Forearm),
        vec3(0.61, 1.45, 0.0),
        vec3(0.74, 1.45, 0.0),
    ),
    (
        "hand",
        Some(Limb::Forearm),
        vec3(0.74, 1.45, 0.0),
        vec3(0.84, 1.45, 0.0),
    ),
    (
        "fingers",
        Some(Limb::Hand),
        vec3(0.84, 1.45, 0.0),
        vec3(0.92, 1.45, 0.0),
    ),
    (
        "grip",
        Some(Limb::Hand),
        vec3(0.81, 1.425, 0.0),
        vec3(0.81, 1.425, 0.0),
    ),
    ("thigh", None, vec3(0.1, 0.92, 0.0), vec3(0.1, 0.5, 0.0)),
    (
        "shin",
        Some(Limb::Thigh),
        vec3(0.1, 0.5, 0.0),
        vec3(0.1, 0.29, 0.0),
    ),
    (
        "shin-twist",
        Some(Limb::Shin),
        vec3(0.1, 0.29, 0.0),
        vec3(0.1, 0.08, 0.0),
    ),
    (
        "foot",
        Some(Limb::Shin),
        vec3(0.1, 0.08, 0.0),
        vec3(0.1, 0.02, -0.13),
    ),
    (
        "toe",
        Some(Limb::Foot),
        vec3(0.1, 0.02, -0.13),
        vec3(0.1, 0.02, -0.19),
    ),
];

/// The two ends of a sole, from its ankle.
pub const SOLE: [Vec3; 2] = [vec3(0.0, -0.08, 0.05), vec3(0.0, -0.08, -0.16)];
/// Degrees by which a haft leans from the thumb's side towards the fingers, as it does in a real fist.
const OBLIQUE: f32 = 30.0;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    /// The sign of x on this side.
    pub fn sign(self) -> f32 {
        if self == Self::Left { -1.0 } else { 1.0 }
    }

    pub fn name(self) -> &'static str {
        ["left", "right"][self as usize]
    }

    pub fn bone(self, limb: Limb) -> usize {
        TRUNK.len() + self as usize * LIMBS.len() + limb as usize
    }

    /// A place on the right side, on this one.
    pub fn of(self, right: Vec3) -> Vec3 {
        right.with_x(right.x * self.sign())
    }

    /// Where `limb` rests.
    pub fn rest(self, limb: Limb) -> Vec3 {
        self.of(LIMBS[limb as usize].2)
    }

    /// The grip's turn in its hand. What is held stands along its Y, with its edge to its -Z.
    pub fn grip(self) -> Quat {
        let lean = Quat::from_rotation_y(-self.sign() * OBLIQUE.to_radians());
        held(lean * Vec3::NEG_Z, lean * self.of(Vec3::X))
    }
}

/// The turn of a grip whose haft and knuckles point these ways, which are square to each other.
pub fn held(haft: Vec3, knuckles: Vec3) -> Quat {
    Quat::from_mat3(&Mat3::from_cols(knuckles.cross(haft), haft, -knuckles)).normalize()
}

pub static RIG: LazyLock<Arc<Skeleton>> = LazyLock::new(|| {
    let mut bones: Vec<_> = TRUNK
        .iter()
        .enumerate()
        .map(|(bone, (name, _))| (name.to_string(), bone.checked_sub(1), Quat::IDENTITY))
        .collect();
    for side in Side::BOTH {
        bones.extend(LIMBS.iter().map(|(name, parent, at, _)| {
            let parent = parent.map_or(if at.y > 1.0 { CHEST } else { HIPS }, |limb| {
                side.bone(limb)
            });
            (
                format!("{}-{name}", side.name()),
                Some(parent),
                if *name == "grip" {
                    side.grip()
                } else {
                    Quat::IDENTITY
                },
            )
        }));
    }
    let bones = bones
        .into_iter()
        .enumerate()
        .map(|(bone, (name, parent, turn))| Bone {
            name,
            parent,
            rest: Joint::new(
                span(bone).0 - parent.map_or(Vec3::ZERO, |parent| span(parent).0),
                turn,
            ),
        });
    let bones: Vec<_> = bones.collect();
    Arc::new(Skeleton {
        roles: bones
            .iter()
            .map(|bone| bone.name.clone())
            .zip(0..)
            .collect(),
        facing: 0.0,
        bones,
    })
});

/// Where a bone begins and ends at rest.
pub fn span(bone: usize) -> (Vec3, Vec3) {
    match bone.checked_sub(TRUNK.len()) {
        None => (
            Vec3::Y * TRUNK[bone].1,
            Vec3::Y * TRUNK.get(bone + 1).map_or(1.8, |(_, height)| *height),
        ),
        Some(limb) => {
            let (side, (.., from, to)) =
                (Side::BOTH[limb / LIMBS.len()], LIMBS[limb % LIMBS.len()]);
            (side.of(from), side.of(to))
        }
    }
}

/// From `point` to the nearest place between two ends.
pub fn distance(point: Vec3, from: Vec3, to: Vec3) -> f32 {
    let share = (point - from).dot(to - from) / from.distance_squared(to).max(1e-9);
    point.distance(from.lerp(to, share.clamp(0.0, 1.0)))
}

/// Gives each hand of another humanoid the grip that this one's has, so that it can hold things.
pub fn add_grips(skeleton: &mut Skeleton) {
    let (placed, turns): (Vec<Affine3A>, _) = (
        skeleton.place(&skeleton.rest()),
        skeleton.turns(&skeleton.rest()),
    );
    for side in Side::BOTH {
        let [forearm, hand, name] =
            [Limb::Forearm, Limb::Hand, Limb::Grip].map(|limb| &RIG.bones[side.bone(limb)].name);
        if let (Some(way), Some(elbow), Some(hand), None) = (
            skeleton.limb(forearm, &placed),
            skeleton.role(forearm),
            skeleton.role(hand),
            skeleton.find(name),
        ) {
            let to_north = skeleton.to_north();
            let lowered =
                to_north.inverse() * Quat::from_rotation_arc(side.of(Vec3::X), to_north * way);
            let stature = placed[hand].translation.distance(placed[elbow].translation)
                / side.rest(Limb::Hand).distance(side.rest(Limb::Forearm));
            let at = placed[hand]
                .inverse()
                .transform_vector3(lowered * RIG.bones[side.bone(Limb::Grip)].rest.at * stature);
            if !at.is_finite() {
                continue;
            } else if !skeleton.roles.is_empty() {
                skeleton.roles.insert(name.clone(), skeleton.bones.len());
            }
            skeleton.bones.push(Bone {
                name: name.clone(),
                parent: Some(hand),
                rest: Joint::new(at, turns[hand].inverse() * lowered * side.grip()),
            });
        }
    }
}
