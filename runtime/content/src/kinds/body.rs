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
    /// The radius of the body's capsule, in metres.
    pub radius: Length,
    /// The height of the body's capsule, in metres.
    pub height: Length,
    /// The body walks up a ledge that is lower than this many metres, and down one without falling. It must be less
    /// than `height`.
    #[serde(default = "usual_step")]
    pub step: Length,
    /// The name of the body's team. Its hits land only on other teams. The base game's player is on the team
    /// `"players"`.
    pub team: String,
    /// The body's full health. It dies when its health reaches 0.
    pub health: PropertyBinding<Health>,
    /// The body's full effort, which is the stamina that pays for moves and blocks.
    #[serde(default)]
    pub effort: PropertyBinding<Amount>,
    /// The effort that the body regains each second.
    #[serde(default)]
    pub recovery: PropertyBinding<Amount>,
    /// The seconds for which the body regains no effort after a block, or after a move that cost some. For a move, they
    /// count from its `cancel` moment, or else from its end.
    #[serde(default)]
    pub winded: PropertyBinding<Seconds>,
    /// How fast the body turns, in degrees a second.
    #[serde(default = "usual_turning")]
    pub turning: PropertyBinding<Amount>,
    /// The walking speed of a player or a `behaviour`, in metres a second. A behaviour patrols and backs away at this
    /// speed, or if it is 0, at half its running speed.
    #[serde(default)]
    pub walk: PropertyBinding<Amount>,
    /// The running speed of a player or a `behaviour`, in metres a second. A behaviour hunts at the faster of `run` and
    /// `walk`, or at 3 if the kind gives neither.
    #[serde(default)]
    pub run: PropertyBinding<Amount>,
    /// The share of its speed that the body keeps in the deepest water that it can stand in, which is 0.7 of its
    /// height.
    #[serde(default = "usual_wading")]
    pub wade: PropertyBinding<Fraction>,
    /// The swimming speed, in metres a second. A body that floats makes no moves, and can climb a bank up to 0.5 m
    /// above the surface. At 0, the body and its paths keep out of deep water.
    #[serde(default)]
    pub swim: PropertyBinding<Amount>,
    /// How fast the body gains speed as it falls, in m/s².
    #[serde(default = "usual_acceleration")]
    pub gravity: PropertyBinding<Acceleration>,
    /// How fast the ground takes away the speed that the body was thrown with, in m/s².
    #[serde(default = "usual_acceleration")]
    pub friction: PropertyBinding<Acceleration>,
    /// The share of its walking that the body can steer in the air. The rest goes on as it was when the body left the
    /// ground.
    #[serde(default = "full_control")]
    pub air_control: PropertyBinding<Fraction>,
    /// The share of a hit's `knockback` and `lift` that is taken away.
    #[serde(default)]
    pub knockback_resistance: PropertyBinding<Fraction>,
    /// The distance, in metres from the body's centre, that the bot keeps from it. Give it to a body that harms whoever
    /// comes near.
    #[serde(default)]
    pub danger: PropertyBinding<Amount>,
    /// The share of the damage that is taken off, for each damage type, as in `{ "slash": 0.2 }`. A rating such as 35
    /// is refused.
    #[serde(default)]
    pub absorbs: BTreeMap<String, PropertyBinding<Absorption>>,
    /// Lets the body block. A hit is blocked if it comes from the front while the body guards and makes no move.
    #[serde(default)]
    pub guard: Option<Guard>,
    /// The poise damage that the body can take before it makes its `staggered` move. At 0, any poise damage staggers
    /// it.
    #[serde(default)]
    pub poise: PropertyBinding<Amount>,
    /// The seconds after its last poise damage at which the body has all its poise back.
    #[serde(default)]
    pub composure: PropertyBinding<Seconds>,
    /// The moves that hits force on the body, such as a stagger. A body doesn't suffer a reaction that it has no move
    /// for.
    #[serde(default)]
    pub reactions: Reactions,
    /// Multiplies the damage of the body's ripostes and backstabs.
    #[serde(default = "usual_ratio")]
    pub critical: PropertyBinding<Amount>,
    /// If true, the body bars a player's way. Otherwise a player pushes it aside.
    #[serde(default)]
    pub blocks: bool,
    /// If true, the body stays in the world when it is dead. Otherwise it is removed at once, unless it is a player.
    #[serde(default)]
    pub remains: bool,
    /// The body's moves, by name: its attacks, dodges, parries, staggers and so on. A moment in a move is a share of
    /// its length, from 0 to 1, and a window is two moments, `(opens, closes)`.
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
    /// What each input action does, by the action's id, as in `{ "attack": Move("cut") }`.
    pub controls: BTreeMap<String, Control>,
    /// The seconds for which a press waits until its move can start. Only one press waits, and a later one takes its
    /// place.
    #[serde(default)]
    pub buffer: Seconds,
    /// The player's camera, which orbits a point above their feet.
    #[serde(default)]
    pub camera: CameraRig,
    /// A tag, which tells `check` that the mod's code wins a room with no exit once every object with that tag is dead.
    /// Left out, `check` doesn't warn of rooms that have no way to win.
    #[serde(default)]
    pub must_defeat: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Described)]
pub enum Control {
    /// The player walks the way that the camera faces while the action is held.
    Forward,
    /// The player walks towards the camera while the action is held.
    Back,
    /// The player walks to the camera's left while the action is held.
    Left,
    /// The player walks to the camera's right while the action is held.
    Right,
    /// The player goes at the body's `run` speed while the action is held.
    Run,
    /// `Move("name")` starts that one of the body's moves.
    Move(#[form(names = Move)] String),
    /// `Moves(["a", "b"])` starts the first of those moves that can start.
    Moves(#[form(names = Move)] Vec<String>),
    /// The body keeps its `guard` up while the action is held.
    Guard,
    /// `Lock(metres)` locks on to a foe in sight within that range, favouring one that is near and in the middle of the
    /// picture. The body and the camera then face that foe. The lock ends with another press, with the foe's death, or
    /// beyond 1.25 times the range.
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
    /// How far the camera is behind the point that it looks at, in metres.
    pub distance: Length,
    /// The height of the point that the camera looks at, in metres above the player's feet.
    pub height: Length,
    /// How far the camera is moved to the right, in metres, to see past the player.
    pub aside: Amount,
    /// The degrees that the camera looks down at the start.
    pub pitch: Degrees,
    /// The degrees from the top of the picture to the bottom.
    pub field_of_view: Degrees,
    /// The least and the most degrees that the player can look down. A negative number looks up.
    pub pitch_limits: (Pitch, Pitch),
    /// If true, the camera is at the body's eyes, and `distance`, `height` and `aside` aren't used.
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
