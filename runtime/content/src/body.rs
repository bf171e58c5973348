//! The part of a kind that lives and fights: its body, its moves, and how a player drives it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::dial::{Dial, KindCheck};
use crate::limits;
use crate::projectile::Shot;
use crate::quantity::{Amount, Degrees, Fraction, Health, Length, Seconds};

/// An upright capsule with health.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Body {
    pub radius: Length,
    pub height: Length,
    /// Hits land only on other teams.
    pub team: String,
    pub health: Dial<Health>,
    #[serde(default)]
    pub effort: Dial<Amount>,
    /// Effort regained each second.
    #[serde(default)]
    pub recovery: Dial<Amount>,
    /// Metres a second.
    #[serde(default)]
    pub walk: Dial<Amount>,
    /// Metres a second.
    #[serde(default)]
    pub run: Dial<Amount>,
    /// Metres from its centre within which it does harm, for the bot to keep out of.
    #[serde(default)]
    pub danger: Dial<Amount>,
    #[serde(default)]
    pub moves: BTreeMap<String, Move>,
}

/// An attack or a dodge. It runs to its end. A player's starts facing the way they look.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Move {
    pub seconds: Dial<Seconds>,
    /// From one start to the earliest next.
    #[serde(default)]
    pub cooldown: Dial<Seconds>,
    /// Paid at the start; a move that can't be paid for doesn't start.
    #[serde(default)]
    pub effort: Dial<Amount>,
    /// Metres a second, straight ahead.
    #[serde(default)]
    pub speed: Dial<Amount>,
    /// How much of its walking speed the body keeps meanwhile.
    #[serde(default)]
    pub footwork: Fraction,
    /// Whether holding the action starts it again as soon as it can.
    #[serde(default)]
    pub repeats: bool,
    #[serde(default)]
    pub hits: Vec<Hit>,
    #[serde(default)]
    pub shots: Vec<Shot>,
}

/// A moment in a move that strikes every foe within reach.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hit {
    /// How far through the move.
    pub at: Fraction,
    /// Metres over the ground, centre to centre.
    pub reach: Dial<Amount>,
    pub damage: Dial<Amount>,
}

/// What makes a kind one that a player can be.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Playable {
    /// What each input action does.
    pub controls: BTreeMap<String, Control>,
    #[serde(default)]
    pub camera: CameraRig,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Control {
    Forward,
    Back,
    Left,
    Right,
    Run,
    Move(String),
}

/// A camera that orbits a point above the player's feet.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct CameraRig {
    pub distance: Length,
    /// Of the point that it looks at.
    pub height: Length,
    /// How far it looks down at the start.
    pub pitch: Degrees,
    /// Top of the picture to bottom.
    pub field_of_view: Degrees,
}

impl Default for CameraRig {
    fn default() -> Self {
        Self {
            distance: Length(5.0),
            height: Length(1.5),
            pitch: Degrees(15.0),
            field_of_view: Degrees(55.0),
        }
    }
}

impl Body {
    pub(crate) fn check(&self, check: &mut KindCheck) {
        let speeds = [&self.walk, &self.run];
        check.dial(&self.health);
        let stats = [&self.effort, &self.recovery, &self.danger];
        speeds.into_iter().chain(stats).for_each(|d| check.dial(d));
        let spot = check.top.field("body");
        check.at_most(
            spot.field("team"),
            self.team.len(),
            limits::NAME_BYTES,
            "bytes in this name",
        );
        for (name, action) in &self.moves {
            let spot = spot.field("moves").field(name);
            check.at_most(spot, name.len(), limits::NAME_BYTES, "bytes in this name");
            check.at_most(
                spot,
                action.hits.len() + action.shots.len(),
                limits::BLOWS,
                "hits and shots in this move",
            );
            check.dial(&action.seconds);
            check.dial(&action.cooldown);
            check.dial(&action.effort);
            check.dial(&action.speed);
            for hit in &action.hits {
                check.dial(&hit.reach);
                check.dial(&hit.damage);
            }
        }
    }
}
