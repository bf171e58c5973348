//! The humanoid in one pose, as capsules: what the lints measure and the filmstrips draw.

use content::Joint;
use glam::{Affine3A, Quat, Vec3};
use rapier3d::parry::query::details::closest_points_segment_segment_with_locations;
use rapier3d::prelude::{Pose, Segment};

use super::recipe::Weapon;
use super::rig::{self, CHEST, HEAD, HIPS, Limb, NECK, RIBS, RIG, SOLE, Side};

#[derive(Clone, Copy)]
pub(crate) struct Capsule {
    pub ends: (Vec3, Vec3),
    pub radius: f32,
}

impl Capsule {
    /// How far the line between two ends goes into it; below 0 if it stays out.
    pub fn depth(&self, (from, to): (Vec3, Vec3)) -> f32 {
        if from == to || self.ends.0 == self.ends.1 {
            return self.radius
                - rig::distance(from, self.ends.0, self.ends.1).min(rig::distance(
                    self.ends.0,
                    from,
                    to,
                ));
        }
        let (own, other) = (
            Segment::new(self.ends.0, self.ends.1),
            Segment::new(from, to),
        );
        let (here, there) =
            closest_points_segment_segment_with_locations(&Pose::IDENTITY, &own, &other);
        self.radius - own.point_at(&here).distance(other.point_at(&there))
    }
}

pub(crate) struct Anatomy(Vec<Affine3A>);

impl Anatomy {
    pub fn of(joints: &[Joint]) -> Self {
        Self(RIG.place(joints))
    }

    pub fn at(&self, bone: usize) -> Vec3 {
        self.0[bone].translation.into()
    }

    pub fn turn(&self, bone: usize) -> Quat {
        Quat::from_mat3a(&self.0[bone].matrix3).normalize()
    }

    fn between(&self, from: usize, to: usize, radius: f32) -> Capsule {
        Capsule {
            ends: (self.at(from), self.at(to)),
            radius,
        }
    }

    pub fn torso(&self) -> [Capsule; 2] {
        [
            self.between(HIPS, RIBS, 0.13),
            Capsule {
                ends: (
                    self.at(RIBS),
                    self.0[CHEST].transform_point3(Vec3::Y * 0.05),
                ),
                radius: 0.135,
            },
        ]
    }

    /// The head and the neck.
    pub fn head(&self) -> [Capsule; 2] {
        let middle = self.0[HEAD].transform_point3(Vec3::Y * 0.09);
        [
            self.between(NECK, HEAD, 0.045),
            Capsule {
                ends: (middle, middle),
                radius: 0.105,
            },
        ]
    }

    pub fn leg(&self, side: Side) -> [Capsule; 3] {
        let [thigh, shin, foot] = [Limb::Thigh, Limb::Shin, Limb::Foot].map(|limb| side.bone(limb));
        let [heel, toe] = SOLE.map(|end| {
            self.0[foot].transform_point3(end + Vec3::new(0.0, 0.03, -0.02 * end.z.signum()))
        });
        [
            self.between(thigh, shin, 0.07),
            self.between(shin, foot, 0.05),
            Capsule {
                ends: (heel, toe),
                radius: 0.03,
            },
        ]
    }

    pub fn arm(&self, side: Side) -> [Capsule; 4] {
        let [collar, arm, forearm, hand, fingers] = [
            Limb::Shoulder,
            Limb::Arm,
            Limb::Forearm,
            Limb::Hand,
            Limb::Fingers,
        ]
        .map(|limb| side.bone(limb));
        [
            self.between(collar, arm, 0.05),
            self.between(arm, forearm, 0.045),
            self.between(forearm, hand, 0.037),
            self.between(hand, fingers, 0.035),
        ]
    }

    /// Its butt, its grip and its tip.
    pub fn weapon(&self, weapon: Weapon) -> [Vec3; 3] {
        [-weapon.butt.0, 0.0, weapon.tip.0]
            .map(|along| self.0[Side::Right.bone(Limb::Grip)].transform_point3(Vec3::Y * along))
    }

    /// How far the blade, from the grip to the tip, goes into the torso, the head or a leg.
    pub fn blade_depth(&self, weapon: Weapon) -> f32 {
        let [_, grip, tip] = self.weapon(weapon);
        let body = self
            .torso()
            .into_iter()
            .chain(self.head())
            .chain(Side::BOTH.into_iter().flat_map(|side| self.leg(side)));
        body.map(|capsule| capsule.depth((grip, tip)))
            .fold(f32::MIN, f32::max)
    }
}
