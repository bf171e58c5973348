//! The part of a kind that lives and fights: its body, its moves, and how a player drives it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::defence::{Absorption, Guard, Reactions};
use super::moves::{Move, Opening};
use crate::limits;
use crate::schema::Described;
use crate::values::binding::{KindCheck, PropertyBinding};
use crate::values::quantity::{Amount, Degrees, Fraction, Health, Length, Seconds};

crate::quantity!(Acceleration, "metres a second, each second,", 0.0, 1000.0);
crate::quantity!(Pitch, "an angle in degrees", -89.0, 89.0);

/// An upright capsule with health.
#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields)]
#[form(blank = r#"(radius: 0.4, height: 1.8, team: "foes", health: 3)"#)]
pub struct Body {
    pub radius: Length,
    pub height: Length,
    /// It walks up a ledge that is lower than this, and down one without falling.
    #[serde(default = "usual_step")]
    pub step: Length,
    /// Hits land only on other teams.
    pub team: String,
    pub health: PropertyBinding<Health>,
    #[serde(default)]
    pub effort: PropertyBinding<Amount>,
    /// Effort regained each second.
    #[serde(default)]
    pub recovery: PropertyBinding<Amount>,
    /// How long it regains none, after a move that cost some and after a block.
    #[serde(default)]
    pub winded: PropertyBinding<Seconds>,
    /// Degrees a second.
    #[serde(default = "usual_turning")]
    pub turning: PropertyBinding<Amount>,
    /// Metres a second.
    #[serde(default)]
    pub walk: PropertyBinding<Amount>,
    /// Metres a second.
    #[serde(default)]
    pub run: PropertyBinding<Amount>,
    /// The share of its speed that it keeps in the deepest water that it can stand in.
    #[serde(default = "usual_wading")]
    pub wade: PropertyBinding<Fraction>,
    /// Metres a second. At 0 it keeps within its depth.
    #[serde(default)]
    pub swim: PropertyBinding<Amount>,
    #[serde(default = "usual_acceleration")]
    pub gravity: PropertyBinding<Acceleration>,
    /// How quickly the ground takes away the speed that a push has given it.
    #[serde(default = "usual_acceleration")]
    pub friction: PropertyBinding<Acceleration>,
    /// The share of its walking that it can still steer in the air. The rest goes on as it left the ground.
    #[serde(default = "full_control")]
    pub air_control: PropertyBinding<Fraction>,
    /// The share of a hit's knockback that is taken away.
    #[serde(default)]
    pub knockback_resistance: PropertyBinding<Fraction>,
    /// Metres from its centre within which it does harm, for the bot to keep out of.
    #[serde(default)]
    pub danger: PropertyBinding<Amount>,
    /// By damage type.
    #[serde(default)]
    pub absorbs: BTreeMap<String, PropertyBinding<Absorption>>,
    #[serde(default)]
    pub guard: Option<Guard>,
    /// How much of hits' poise staggers it, and how long it must go unhit to have all that back.
    #[serde(default)]
    pub poise: PropertyBinding<Amount>,
    #[serde(default)]
    pub composure: PropertyBinding<Seconds>,
    #[serde(default)]
    pub reactions: Reactions,
    /// Multiplies the damage of its ripostes and backstabs.
    #[serde(default = "usual_ratio")]
    pub critical: PropertyBinding<Amount>,
    /// Whether it bars players' way. Otherwise they push it aside.
    #[serde(default)]
    pub blocks: bool,
    /// Whether it stays in the world when it is dead.
    #[serde(default)]
    pub remains: bool,
    #[serde(default)]
    pub moves: BTreeMap<String, Move>,
}

fn usual_step() -> Length {
    Length(Body::USUAL_STEP)
}

fn usual_turning() -> PropertyBinding<Amount> {
    PropertyBinding::Fixed(Amount(720.0))
}

fn usual_wading() -> PropertyBinding<Fraction> {
    PropertyBinding::Fixed(Fraction(0.45))
}

/// Heavier than life, as a drop in a game should feel.
fn usual_acceleration() -> PropertyBinding<Acceleration> {
    PropertyBinding::Fixed(Acceleration(20.0))
}

fn full_control() -> PropertyBinding<Fraction> {
    PropertyBinding::Fixed(Fraction(1.0))
}

fn usual_ratio() -> PropertyBinding<Amount> {
    PropertyBinding::Fixed(Amount(1.0))
}

/// What makes a kind one that a player can be.
#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields)]
pub struct Playable {
    /// What each input action does.
    pub controls: BTreeMap<String, Control>,
    /// How long a press waits for its move to be possible.
    #[serde(default)]
    pub buffer: Seconds,
    #[serde(default)]
    pub camera: CameraRig,
    /// A tag. It tells the checks that the mod's code wins a room with no exit when all who have it are dead.
    #[serde(default)]
    pub must_defeat: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Described)]
pub enum Control {
    Forward,
    Back,
    Left,
    Right,
    Run,
    Move(#[form(names = Move)] String),
    /// The first of these that can start.
    Moves(#[form(names = Move)] Vec<String>),
    /// While it is held.
    Guard,
    /// Takes a foe within this many metres as the target, or lets go.
    Lock(Length),
}

impl Control {
    pub fn moves(&self) -> &[String] {
        match self {
            Self::Move(name) => std::slice::from_ref(name),
            Self::Moves(names) => names,
            _ => &[],
        }
    }
}

/// A camera that orbits a point above the player's feet.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Described)]
#[serde(deny_unknown_fields, default)]
pub struct CameraRig {
    pub distance: Length,
    /// The height of the point that the camera looks at.
    pub height: Length,
    /// Metres to the right of the player, to see past them.
    pub aside: Amount,
    /// How far it looks down at the start.
    pub pitch: Degrees,
    /// Top of the picture to bottom.
    pub field_of_view: Degrees,
    /// The least and the most that the player can look down.
    pub pitch_limits: (Pitch, Pitch),
    /// Puts the camera at the body's eyes, in place of `distance`, `height` and `aside`.
    pub first_person: bool,
}

impl Default for CameraRig {
    fn default() -> Self {
        Self {
            distance: Length(5.0),
            height: Length(1.5),
            aside: Amount(0.0),
            pitch: Degrees(15.0),
            field_of_view: Degrees(55.0),
            pitch_limits: (Pitch(-30.0), Pitch(75.0)),
            first_person: false,
        }
    }
}

impl Body {
    pub const USUAL_STEP: f32 = 0.31;

    pub(crate) fn check(&self, check: &mut KindCheck) {
        let speeds = [&self.walk, &self.run, &self.swim];
        for share in [&self.wade, &self.air_control, &self.knockback_resistance] {
            check.dial(share);
        }
        check.dial(&self.gravity);
        check.dial(&self.friction);
        check.dial(&self.health);
        let stats = [
            &self.effort,
            &self.recovery,
            &self.danger,
            &self.turning,
            &self.poise,
            &self.critical,
        ];
        for seconds in [&self.winded, &self.composure] {
            check.dial(seconds);
        }
        for share in self.absorbs.values() {
            check.dial(share);
        }
        if let Some(guard) = &self.guard {
            check.dial(&guard.absorbs);
            check.dial(&guard.effort);
            check.dial(&guard.angle);
        }
        for d in speeds.into_iter().chain(stats) {
            check.dial(d);
        }
        let spot = check.top.field("body");
        check.at_most(
            spot.field("team"),
            self.team.len(),
            limits::NAME_BYTES,
            "bytes in this name",
        );
        if let Some(step) = spot.get("step").filter(|_| self.step.0 >= self.height.0) {
            let problem = step.error("this body's step is as high as the body itself");
            check
                .problems
                .push(problem.help("make it less than `height`"));
        }
        let moves: Vec<_> = self.moves.keys().map(String::as_str).collect();
        for name in self.reactions.all() {
            check.name(spot.field("reactions"), "move", name, &moves);
        }
        for (name, action) in &self.moves {
            let spot = spot.field("moves").field(name);
            check.at_most(spot, name.len(), limits::NAME_BYTES, "bytes in this name");
            action.check(spot, &moves, check);
            if action
                .critical
                .as_ref()
                .is_some_and(|critical| critical.on == Opening::Riposte)
                && check.top.get("player").is_none()
            {
                let problem = spot.field("critical").key_error("only players riposte");
                check
                    .problems
                    .push(problem.help("remove this, or give the kind a `player` section"));
            }
        }
    }
}
