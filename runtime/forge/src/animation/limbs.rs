//! Two-bone inverse kinematics: arms and legs whose elbows and knees are hinges.

use glam::{Mat3, Quat, Vec3, vec3};

use super::rig::{Limb, Side, held};

/// The turns of a limb's two bones, in the model's space, and where it ends.
#[derive(Clone, Copy)]
pub(super) struct Hinge {
    pub upper: Quat,
    pub lower: Quat,
    pub middle: Vec3,
    pub end: Vec3,
}

/// How a limb rests: the way it points, the side that it folds to, and its bones' lengths.
struct Build {
    way: Vec3,
    fold: Vec3,
    lengths: (f32, f32),
}

impl Build {
    fn of(side: Side, [upper, lower, end]: [Limb; 3], fold: Vec3) -> Self {
        let [upper, lower, end] = [upper, lower, end].map(|limb| side.rest(limb));
        Self {
            way: (end - upper).normalize(),
            fold,
            lengths: (upper.distance(lower), lower.distance(end)),
        }
    }

    /// The shortest and the longest that it can be.
    fn reach(&self) -> (f32, f32) {
        (
            0.2 * (self.lengths.0 + self.lengths.1),
            0.9995 * (self.lengths.0 + self.lengths.1),
        )
    }

    /// As near to `target` as it gets. `pole` gives the way that its joint points, for the way that the limb does.
    fn solve(&self, root: Vec3, target: Vec3, pole: impl Fn(Vec3) -> Vec3) -> Hinge {
        let ((upper, lower), (least, most)) = (self.lengths, self.reach());
        let (way, length) = (
            (target - root).normalize_or(Vec3::NEG_Y),
            root.distance(target).clamp(least, most),
        );
        let pole = pole(way)
            .reject_from_normalized(way)
            .normalize_or(way.any_orthonormal_vector());
        let along = (upper * upper - lower * lower + length * length) / (2.0 * length);
        let (middle, end) = (
            root + way * along + pole * (upper * upper - along * along).max(0.0).sqrt(),
            root + way * length,
        );
        let basis = |way: Vec3, fold: Vec3| Mat3::from_cols(way, fold, way.cross(fold));
        let turn = |bone: Vec3| {
            Quat::from_mat3(
                &(basis(bone, bone.cross(way.cross(pole)))
                    * basis(self.way, self.fold).transpose()),
            )
            .normalize()
        };
        Hinge {
            upper: turn((middle - root).normalize()),
            lower: turn((end - middle).normalize()),
            middle,
            end,
        }
    }
}

/// `facing` is the turn of a leg that hangs straight down with its knee as it is wanted.
pub(super) fn leg(side: Side, root: Vec3, ankle: Vec3, facing: Quat) -> Hinge {
    let pole = |way| Quat::from_rotation_arc(facing * Vec3::NEG_Y, way) * facing * Vec3::NEG_Z;
    Build::of(side, [Limb::Thigh, Limb::Shin, Limb::Foot], Vec3::Z).solve(root, ankle, pole)
}

/// A wrist's bend and its forearm's twist, in degrees, given the turns of that forearm and its hand.
///
/// The twist is the angle about the forearm from the side that the elbow folds to, to the thumb. So
/// a handshake is 0 however the arm is held, and palm up is above 0.
pub(super) fn wrist(side: Side, forearm: Quat, hand: Quat) -> (f32, f32) {
    let (within, along) = (forearm.inverse() * hand, side.of(Vec3::X));
    let thumb = Quat::from_rotation_arc(within * along, along) * within * Vec3::NEG_Z;
    (
        libm::acosf((within * along).dot(along).clamp(-1.0, 1.0)).to_degrees(),
        libm::atan2f(thumb.y, -thumb.z).to_degrees(),
    )
}

pub(super) struct Arm {
    pub side: Side,
    pub root: Vec3,
    pub chest: Quat,
}

/// An arm, the turn of its hand, and where that puts its grip.
#[derive(Clone, Copy)]
pub(super) struct Reached {
    pub hinge: Hinge,
    pub hand: Quat,
    pub grip: Vec3,
}

impl Arm {
    /// With its grip at `wanted`, and what that holds along `aim`; with no aim, the wrist is straight.
    /// Its elbow goes where the wrist is easiest, and then `raised` degrees further out.
    pub fn reach(&self, wanted: Vec3, aim: Option<Vec3>, raised: f32) -> Reached {
        // A mean of all swivels by how easy each is, because the very easiest can leap between frames.
        let swivels = (-5..=8i8)
            .map(|step| 15.0 * f32::from(step))
            .filter(|_| aim.is_some());
        let strains: Vec<_> = swivels
            .map(|swivel| {
                (
                    swivel,
                    self.strain(&self.swivelled(wanted, aim, swivel), swivel),
                )
            })
            .collect();
        let least = strains
            .iter()
            .map(|(_, strain)| *strain)
            .fold(f32::MAX, f32::min);
        let (sum, whole) = strains
            .iter()
            .fold((0.0, 1e-9), |(sum, whole), (swivel, strain)| {
                let weight = libm::expf(3.0 * (least - strain));
                (sum + swivel * weight, whole + weight)
            });
        self.swivelled(wanted, aim, sum / whole + raised)
    }

    fn strain(&self, reached: &Reached, swivel: f32) -> f32 {
        let (bend, twist) = wrist(self.side, reached.hinge.lower, reached.hand);
        let elbow = self
            .side
            .of(self.chest.inverse() * (reached.hinge.middle - self.root))
            + Side::Right.rest(Limb::Arm).with_y(0.0);
        let crowding = (1.0 - elbow.with_y(0.0).length() / 0.2).max(0.0);
        square(square(bend / 60.0))
            + square(square(twist / 80.0))
            + square(swivel / 80.0)
            + 8.0 * crowding * crowding
    }

    fn swivelled(&self, wanted: Vec3, aim: Option<Vec3>, swivel: f32) -> Reached {
        let side = self.side;
        let build = Build::of(side, [Limb::Arm, Limb::Forearm, Limb::Hand], Vec3::NEG_Z);
        // The elbow points down and out for a hand held forward, and is carried round from there.
        let (ahead, pointing) = (
            self.chest * side.of(vec3(0.5, -0.2, -0.85)).normalize(),
            self.chest * side.of(vec3(0.4, -0.9, 0.42)),
        );
        let pole = |way| {
            Quat::from_axis_angle(way, -side.sign() * swivel.to_radians())
                * Quat::from_rotation_arc(ahead, way)
                * pointing
        };
        let palm = side.rest(Limb::Grip) - side.rest(Limb::Hand);
        let mut hinge = build.solve(
            self.root,
            wanted.move_towards(self.root, palm.length()),
            pole,
        );
        let mut hand = hinge.lower;
        for _ in 0..4 {
            hand = aim.map_or(hinge.lower, |aim| {
                // In a thrust the forearm says nothing of where the knuckles go, so they are drawn away from the fold.
                let thrust = square(aim.dot(hinge.lower * build.way).max(0.0));
                let knuckles =
                    (hinge.lower * (build.way - thrust * build.fold)).reject_from_normalized(aim);
                held(aim, knuckles.normalize_or(aim.any_orthonormal_vector()))
                    * side.grip().inverse()
            });
            hinge = build.solve(self.root, wanted - hand * palm, pole);
        }
        Reached {
            hinge,
            hand,
            grip: hinge.end + hand * palm,
        }
    }
}

/// Not `powi`, which platforms may round differently: these clips swing blades.
fn square(number: f32) -> f32 {
    number * number
}
