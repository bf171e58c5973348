//! What a body couldn't do, or shouldn't, in each baked frame.

use content::{Motion, Problem, ValueRef};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::anatomy::Anatomy;
use super::limbs::wrist;
use super::recipe::{Recipe, Weapon};
use super::rig::{Limb, Side};
use super::solver::Solved;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Lint {
    HandReach,
    FootReach,
    Ankle,
    Floor,
    BladeThroughBody,
    HandInTorso,
    WristBend,
    ForearmTwist,
}

/// A frame that fails a lint.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Finding {
    pub lint: Lint,
    pub frame: usize,
    side: Option<Side>,
    /// Metres or degrees.
    figure: f32,
}

impl Lint {
    pub fn name(self) -> &'static str {
        match self {
            Self::HandReach | Self::FootReach => "reach",
            Self::Ankle => "ankle",
            Self::Floor => "floor",
            Self::BladeThroughBody => "blade through body",
            Self::HandInTorso => "hand in torso",
            Self::WristBend => "wrist bend",
            Self::ForearmTwist => "forearm twist",
        }
    }

    /// The most that passes, in metres or degrees.
    fn limit(self) -> f32 {
        match self {
            Self::HandReach | Self::FootReach => 0.03,
            Self::Floor => 0.02,
            Self::BladeThroughBody | Self::HandInTorso => 0.005,
            Self::Ankle => 55.0,
            Self::WristBend => 70.0,
            Self::ForearmTwist => 95.0,
        }
    }
}

pub(super) fn of_frame(frame: usize, solved: &Solved, weapon: Option<Weapon>) -> Vec<Finding> {
    let body = Anatomy::of(&solved.joints);
    let limbs = Side::BOTH
        .into_iter()
        .flat_map(|side| body.leg(side).into_iter().chain(body.arm(side)));
    let flesh = limbs
        .chain(body.torso())
        .chain(body.head())
        .map(|capsule| capsule.radius - capsule.ends.0.y.min(capsule.ends.1.y));
    let sunk = flesh
        .chain(
            weapon
                .into_iter()
                .flat_map(|weapon| body.weapon(weapon))
                .map(|end| -end.y),
        )
        .fold(0.0, f32::max);
    let mut figures = vec![
        (Lint::Floor, None, sunk),
        (
            Lint::BladeThroughBody,
            None,
            weapon.map_or(0.0, |weapon| body.blade_depth(weapon)),
        ),
    ];
    for side in Side::BOTH {
        let (turn, grip) = (
            |limb| body.turn(side.bone(limb)),
            body.at(side.bone(Limb::Grip)),
        );
        let (bend, twist) = wrist(side, turn(Limb::Forearm), turn(Limb::Hand));
        let ankle = libm::acosf(
            (turn(Limb::Shin) * Vec3::Y)
                .dot(turn(Limb::Foot) * Vec3::Y)
                .clamp(-1.0, 1.0),
        )
        .to_degrees();
        let turned = (turn(Limb::Shin).inverse() * turn(Limb::Foot) * Vec3::X).x;
        let each = [
            (Lint::HandReach, solved.shortfalls[0][side as usize]),
            (Lint::FootReach, solved.shortfalls[1][side as usize]),
            (
                Lint::Ankle,
                ankle.max(libm::acosf(turned.clamp(-1.0, 1.0)).to_degrees()),
            ),
            (
                Lint::HandInTorso,
                body.torso()
                    .map(|capsule| capsule.depth((grip, grip)))
                    .into_iter()
                    .fold(0.0, f32::max),
            ),
            (Lint::WristBend, bend),
            (Lint::ForearmTwist, twist.abs()),
        ];
        figures.extend(each.map(|(lint, figure)| (lint, Some(side), figure)));
    }
    let failed = figures
        .into_iter()
        .filter(|(lint, _, figure)| *figure > lint.limit());
    failed
        .map(|(lint, side, figure)| Finding {
            lint,
            frame,
            side,
            figure,
        })
        .collect()
}

/// A warning for each lint that fails on each side, at the key that is nearest to its worst frame.
pub(super) fn warnings(recipe: &Recipe, findings: &[Finding], top: ValueRef) -> Vec<Problem> {
    let (times, mut sorted): (Vec<_>, _) =
        (Motion::times(recipe.seconds.0).collect(), findings.to_vec());
    let group = |finding: &Finding| (finding.lint, finding.side.map(|side| side as u8));
    sorted.sort_by(|a, b| group(a).cmp(&group(b)).then(b.figure.total_cmp(&a.figure)));
    let of_frames = sorted.chunk_by(|a, b| group(a) == group(b)).map(|alike| {
        let Finding {
            lint,
            frame,
            side,
            figure,
        } = alike[0];
        let (side, cm, most) = (side.map_or("", Side::name), 100.0 * figure, lint.limit());
        let (field, what, help) = match lint {
            Lint::HandReach => (
                "hand",
                format!("the {side} hand is {cm:.0} cm short of its place"),
                "keep the hand 0.15 to 0.6 m from the shoulder, or lean the body",
            ),
            Lint::FootReach => (
                "foot",
                format!("the {side} foot is {cm:.0} cm short of its place"),
                "lower the hips, shorten the step, or raise the heel with its `sole`",
            ),
            Lint::Ankle => (
                "foot",
                format!("the {side} ankle bends {figure:.0}°, past {most}°"),
                "tilt or turn its `sole`, or bring the foot under the knee",
            ),
            Lint::Floor => (
                "",
                format!("something is {cm:.0} cm under the floor"),
                "raise the hips, or what the filmstrip shows under the line",
            ),
            Lint::BladeThroughBody => (
                "",
                format!("the blade is {cm:.0} cm into the body"),
                "move the hand or its aim, or add a key that takes the blade round",
            ),
            Lint::HandInTorso => (
                "hand",
                format!("the {side} hand is {cm:.0} cm into the torso"),
                "move it out, or add a key that takes it round",
            ),
            Lint::WristBend => (
                "aim",
                format!("the {side} wrist bends {figure:.0}°, past {most}°"),
                "aim more across the forearm, or move the hand",
            ),
            Lint::ForearmTwist => (
                "aim",
                format!("the {side} forearm twists {figure:.0}° from a handshake, past {most}°"),
                "change the aim, or move that `elbow`",
            ),
        };
        let gaps = recipe
            .keys
            .iter()
            .map(|key| (key.at.0 - times[frame]).abs())
            .enumerate();
        let key = top.field("keys").item(
            gaps.min_by(|a, b| a.1.total_cmp(&b.1))
                .map_or(0, |(key, _)| key),
        );
        let message = format!(
            "{}: at {:.2} s {what} ({} of {} frames fail)",
            lint.name(),
            times[frame],
            alike.len(),
            times.len()
        );
        key.field(&format!("{side}_{field}"))
            .warning(message)
            .help(help)
    });
    let late = recipe
        .hits
        .iter()
        .enumerate()
        .filter(|(_, (_, closes))| closes.0 > recipe.seconds.0);
    let of_hits = late.map(|(index, (_, closes))| {
        let message = format!(
            "hit window: this closes at {} s, and the clip ends at {} s",
            closes.0, recipe.seconds.0
        );
        top.field("hits")
            .item(index)
            .warning(message)
            .help("move it earlier, or lengthen the clip")
    });
    of_frames.chain(of_hits).collect()
}
