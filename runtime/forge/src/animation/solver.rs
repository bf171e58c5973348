//! From where the hips, hands and feet are to be, to the turn of every bone.

use content::{Joint, Point};
use glam::{Affine3A, Quat, Vec3, vec3};

use super::limbs::{self, Arm, Reached};
use super::recipe::Weapon;
use super::rig::{self, CHEST, HEAD, HIPS, Limb, NECK, RIBS, RIG, SOLE, SPINE, Side};

/// Metres that a weapon's ends are kept above the floor.
const CLEARANCE: f32 = 0.02;
/// The share of the way towards its hand that a collarbone turns.
const SHRUG: f32 = 0.18;

#[derive(Clone, Copy)]
pub(super) struct Hand {
    /// With none, it hangs by the body.
    pub at: Option<Vec3>,
    pub aim: Option<Vec3>,
    /// Degrees.
    pub elbow: f32,
    pub fist: Option<f32>,
}

#[derive(Clone, Copy)]
pub(super) struct Foot {
    pub at: Vec3,
    pub sole: Quat,
}

/// A key's fields, at one moment.
#[derive(Clone, Copy)]
pub(super) struct Stance {
    pub hips: Vec3,
    pub turn: Quat,
    /// Degrees.
    pub bend: Vec3,
    pub look: Vec3,
    pub carried: f32,
    pub hands: [Hand; 2],
    pub feet: [Foot; 2],
}

#[derive(Clone)]
pub(super) struct Solved {
    pub joints: Vec<Joint>,
    /// Metres by which each hand, and then each foot, falls short of its place.
    pub shortfalls: [[f32; 2]; 2],
    /// The right hand's grip and the way that it points.
    pub hold: (Vec3, Vec3),
}

impl Stance {
    /// `instead` is a share of the way to another [`Solved::hold`], at which the weapon is held.
    pub fn solve(&self, weapon: Option<Weapon>, instead: Option<(f32, (Vec3, Vec3))>) -> Solved {
        let mut joints = RIG.rest();
        joints[HIPS] = Joint::new(self.hips, self.turn);
        for (bones, degrees) in [
            (&[(SPINE, 0.3), (RIBS, 0.35), (CHEST, 0.35)][..], self.bend),
            (&[(NECK, 0.45), (HEAD, 0.55)], self.look),
        ] {
            let (mut done, mut so_far) = (Quat::IDENTITY, 0.0);
            for (bone, share) in bones {
                so_far += share;
                let wanted = Point(degrees * so_far).rotation();
                (joints[*bone].turn, done) = (done.inverse() * wanted, wanted);
            }
        }
        let chest = RIG.place(&joints[..=CHEST])[CHEST];
        let feet = Side::BOTH.map(|side| self.place_leg(side, &mut joints));

        let mut hands = Side::BOTH.map(|side| {
            let hand = self.hands[side as usize];
            let hanging =
                chest.transform_point3(side.of(vec3(0.26, 0.87, -0.07)) - rig::span(CHEST).0);
            (
                hand.at.map_or(hanging, |at| self.carry(at)),
                hand.aim.map(|aim| self.root_motion() * aim),
            )
        });
        let (asked, mut reached) = (hands, Side::BOTH.map(|_| None));
        let reach = |side: Side, (at, aim): (Vec3, Option<Vec3>)| {
            arm(side, chest, at)
                .1
                .reach(at, aim, self.hands[side as usize].elbow)
        };
        let mut shortfalls = [0.0; 2];
        if let Some(weapon) = weapon {
            let (mut at, aim) = asked[1];
            let mut aim = aim.unwrap_or_else(|| {
                reach(Side::Right, asked[1]).hand * Side::Right.grip() * Vec3::Y
            });
            if let Some((share, (other_at, other_aim))) = instead {
                (at, aim) = (
                    at.lerp(other_at, share),
                    Quat::IDENTITY.slerp(Quat::from_rotation_arc(aim, other_aim), share) * aim,
                );
            }
            // A haft that either hand can't reach is drawn in until both do.
            let wanted = at;
            for _ in 0..12 {
                let level = above_floor(aim, at, weapon);
                hands[1] = (at, Some(level));
                if let Some(offset) = weapon.second_hand {
                    hands[0] = (at + level * offset.0, Some(level));
                }
                reached = Side::BOTH.map(|side| Some(reach(side, hands[side as usize])));
                let misses = [0, 1].map(|side| {
                    reached[side]
                        .map_or(Vec3::ZERO, |reached: Reached| reached.grip - hands[side].0)
                });
                let worst =
                    if weapon.second_hand.is_some() && misses[0].length() > misses[1].length() {
                        misses[0]
                    } else {
                        misses[1]
                    };
                if worst.length() < 0.001 {
                    break;
                }
                at += worst;
            }
            shortfalls[1] = at.distance(wanted);
        }
        let arms = Side::BOTH.map(|side| {
            let (index, holds) = (
                side as usize,
                weapon.is_some_and(|weapon| side == Side::Right || weapon.second_hand.is_some()),
            );
            let reached = reached[index].unwrap_or_else(|| reach(side, hands[index]));
            let fist = self.hands[index]
                .fist
                .unwrap_or(if holds || hands[index].1.is_some() {
                    1.0
                } else {
                    0.3
                });
            place_arm(side, chest, hands[index].0, &reached, fist, &mut joints);
            shortfalls[index] += reached.grip.distance(hands[index].0);
            reached
        });
        Solved {
            joints,
            shortfalls: [shortfalls, feet],
            hold: (arms[1].grip, arms[1].hand * Side::Right.grip() * Vec3::Y),
        }
    }

    /// The turn that the hips give to what they carry.
    fn root_motion(&self) -> Quat {
        Quat::IDENTITY.slerp(self.turn, self.carried)
    }

    fn carry(&self, place: Vec3) -> Vec3 {
        place.lerp(
            self.hips + self.turn * (place - rig::span(HIPS).0),
            self.carried,
        )
    }

    /// Gives the metres by which it falls short.
    fn place_leg(&self, side: Side, joints: &mut [Joint]) -> f32 {
        let Foot { at, sole } = self.feet[side as usize];
        let lowest = |turn: Quat| {
            SOLE.map(|end| (turn * end).y)
                .into_iter()
                .fold(0.0, f32::min)
        };
        let (ankle, sole) = (
            self.carry(at - Vec3::Y * lowest(sole)),
            self.root_motion() * sole,
        );
        let toes = self.turn.inverse() * sole * Vec3::NEG_Z;
        let splay = 0.7 * libm::asinf(-toes.x.clamp(-1.0, 1.0));
        let root = self.hips + self.turn * RIG.bones[side.bone(Limb::Thigh)].rest.at;
        let leg = limbs::leg(side, root, ankle, self.turn * Quat::from_rotation_y(splay));
        // A foot that is off the floor hangs from its shin, as far as the floor lets it.
        let foot = sole.slerp(
            leg.lower,
            ((leg.end.y + lowest(sole)) / 0.25).clamp(0.0, 0.7),
        );
        let within = leg.lower.inverse() * foot;
        let twist = Quat::from_xyzw(0.0, within.y, 0.0, within.w + 1e-6).normalize();
        for (limb, turn) in [
            (Limb::Thigh, self.turn.inverse() * leg.upper),
            (Limb::Shin, leg.upper.inverse() * leg.lower),
            (Limb::ShinTwist, Quat::IDENTITY.slerp(twist, 0.5)),
            (Limb::Foot, within),
        ] {
            joints[side.bone(limb)].turn = turn;
        }
        leg.end.distance(ankle)
    }
}

/// The turn of the collarbone for a hand at `wanted`, and the arm that hangs from it.
fn arm(side: Side, chest: Affine3A, wanted: Vec3) -> (Quat, Arm) {
    let [collar, socket] =
        [Limb::Shoulder, Limb::Arm].map(|limb| RIG.bones[side.bone(limb)].rest.at);
    let towards = (chest.inverse().transform_point3(wanted) - collar - socket).normalize_or_zero();
    // It rises for a raised hand, but hardly drops for a lowered one.
    let way =
        socket.normalize() + 1.6 * SHRUG * vec3(0.0, towards.y.max(0.2 * towards.y), towards.z);
    let shrug = Quat::from_rotation_arc(socket.normalize(), way.normalize());
    (
        shrug,
        Arm {
            side,
            root: chest.transform_point3(collar + shrug * socket),
            chest: Quat::from_mat3a(&chest.matrix3).normalize(),
        },
    )
}

fn place_arm(
    side: Side,
    chest: Affine3A,
    wanted: Vec3,
    Reached { hinge, hand, .. }: &Reached,
    fist: f32,
    joints: &mut [Joint],
) {
    let ((shrug, arm), (_, twist)) = (
        arm(side, chest, wanted),
        limbs::wrist(side, hinge.lower, *hand),
    );
    for (limb, turn) in [
        (Limb::Shoulder, shrug),
        (Limb::Arm, (arm.chest * shrug).inverse() * hinge.upper),
        (Limb::Forearm, hinge.upper.inverse() * hinge.lower),
        (
            Limb::ForearmTwist,
            Quat::from_rotation_x(twist.to_radians() / 2.0),
        ),
        (Limb::Hand, hinge.lower.inverse() * *hand),
        (
            Limb::Fingers,
            Quat::from_rotation_z(-side.sign() * fist * 100f32.to_radians()),
        ),
    ] {
        joints[side.bone(limb)].turn = turn;
    }
}

/// `aim`, pitched about the `grip` just enough to keep both of the weapon's ends off the floor.
fn above_floor(aim: Vec3, grip: Vec3, weapon: Weapon) -> Vec3 {
    let room = (grip.y - CLEARANCE).max(0.0);
    let rise = aim
        .y
        .clamp(-room / weapon.tip.0, room / weapon.butt.0.max(1e-3));
    if rise == aim.y {
        aim
    } else {
        (aim.with_y(0.0).normalize_or(Vec3::NEG_Z) * (1.0 - rise * rise).sqrt()).with_y(rise)
    }
}
