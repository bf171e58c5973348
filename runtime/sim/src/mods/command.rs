//! One thing that a mod asks for, and what makes it valid. A command about an object that is gone does
//! nothing, whatever else it says.

use std::sync::Arc;

use content::{Flags, Kind, Value, limits};
use glam::{Vec2, Vec3};
use serde_bytes::ByteBuf;

use super::{ModError, ensure};
use crate::combat::projectiles::Launch;
use crate::mechanisms::story::Objective;
use crate::presentation::appearance::AppearanceChange;
use crate::presentation::camera::{CameraChange, LONGEST_SHAKE};
use crate::presentation::effects::ParticleBurst;
use crate::presentation::environment::EnvironmentChange;
use crate::presentation::hud::{Anchor, Element};
use crate::presentation::labels::Label;
use crate::presentation::menu::Menu;
use crate::presentation::overrides::MOST_SECONDS;
use crate::travel::Departure;
use crate::world::Outcome;
use crate::world::event::Hit;
use crate::world::object::ObjectId;

const MOST_TEXT_BYTES: usize = limits::LINE_BYTES;

/// Of a hit. More is cut to this, so that mods that each multiply one never make it infinite.
pub(crate) const MOST_DAMAGE: f32 = 1e9;
/// An object to be made.
#[derive(Clone, Debug)]
pub struct Spawn {
    pub kind: Arc<Kind>,
    pub at: Vec3,
    pub yaw: f32,
    /// With none, it is its kind's usual size.
    pub size: Option<Vec3>,
    /// Pitch and roll, in degrees.
    pub tilt: Vec2,
    /// Each with its value as a file would give it.
    pub props: Vec<(String, Value)>,
}

impl Spawn {
    /// As its kind comes.
    pub fn plain(kind: Arc<Kind>, at: Vec3, yaw: f32) -> Self {
        Self {
            kind,
            at,
            yaw,
            size: None,
            tilt: Vec2::ZERO,
            props: Vec::new(),
        }
    }

    fn check(&self) -> Result<(), ModError> {
        in_the_world(self.at).and(finite_yaw(self.yaw))?;
        for metres in self.size.iter().flat_map(Vec3::to_array) {
            within("a size", metres, 0.001, limits::METRES)?;
        }
        for degrees in self.tilt.to_array() {
            within("a tilt", degrees, -36_000.0, 36_000.0)?;
        }
        ensure(
            self.tilt == Vec2::ZERO || !self.kind.stays_upright(),
            || format!("tilted `{}`, which stays upright", self.kind.id),
        )?;
        self.props
            .iter()
            .try_for_each(|(name, value)| check_property(name, value))
    }
}

fn check_property(name: &str, value: &Value) -> Result<(), ModError> {
    short(name)?;
    match value {
        Value::Text(text) => short(text),
        _ => Ok(()),
    }
}

#[derive(Clone, Debug)]
pub enum Command {
    Spawn(Spawn),
    Launch(Launch),
    To(ObjectId, ObjectCommand),
    /// Each body's x and z for the next tick, in metres a second.
    Steer(Vec<(ObjectId, Vec2)>),
    Strike(Hit),
    /// The damage of one of the world's incoming hits, or `None` to cancel it.
    Alter(usize, Option<f32>),
    Publish(String, f64),
    Conclude(Outcome),
    Toast {
        /// `None` for every player.
        player: Option<ObjectId>,
        text: String,
    },
    Play {
        sound: String,
        at: Option<Vec3>,
        volume: f32,
    },
    SetGoal {
        name: String,
        at: Vec3,
        radius: f32,
        action: Option<String>,
    },
    ClearGoal(String),
    SetFlags(Flags),
    SetObjective(Objective),
    Send {
        topic: String,
        body: Vec<u8>,
    },
    Shake {
        /// `None` for every player.
        player: Option<ObjectId>,
        strength: f32,
        seconds: f32,
    },
    ShowLabel(Box<Label>),
    HideLabel(String),
    Burst(ParticleBurst),
    SetEnvironment(EnvironmentChange),
    /// Over so many seconds.
    ResetEnvironment(f32),
    Travel(Departure),
    /// What the giver takes from room to room.
    Carry(ByteBuf),
}

/// What is done to one object.
#[derive(Clone, Debug)]
pub enum ObjectCommand {
    Remove,
    /// At a place, facing a yaw.
    Place(Vec3, f32),
    Face(f32),
    Perform(String),
    /// Takes health quietly, on behalf of another object: it is no hit, though it can be a death.
    Drain(f32, Option<ObjectId>),
    Heal(f32),
    AddEffort(f32),
    /// Back to where it began, with full health.
    Revive,
    /// A property, and its value as a file would give it.
    Set(String, Value),
    /// On a player's HUD, under a name.
    Show(String, Anchor, Element),
    Hide(String),
    /// Whom it faces.
    Target(Option<ObjectId>),
    Guard(bool),
    /// Before a player, in place of any other.
    Open(Arc<Menu>),
    /// Whichever of the giver's is open.
    Close,
    /// By this body.
    Use(ObjectId),
    /// Begins a dialogue, which is `mod:name`, with a player.
    Talk(String),
    /// Metres a second.
    Push(Vec3),
    Restyle(Box<AppearanceChange>),
    SetCamera(Box<CameraChange>),
    /// Over so many seconds.
    ResetCamera(f32),
}

pub fn within(what: &str, number: f32, low: f32, high: f32) -> Result<(), ModError> {
    ensure((low..=high).contains(&number), || {
        format!("gave {number} as {what}, which must be from {low} to {high}")
    })
}

pub fn in_the_world(at: Vec3) -> Result<(), ModError> {
    ensure(at.abs().cmple(Vec3::splat(limits::METRES)).all(), || {
        let Vec3 { x, y, z } = at;
        format!(
            "gave ({x}, {y}, {z}) as a place, which must be within {} m of the origin",
            limits::METRES
        )
    })
}

fn amount(what: &str, number: f32) -> Result<(), ModError> {
    ensure((0.0..=f32::MAX).contains(&number), || {
        format!("gave {number} as {what}, which must be finite and not negative")
    })
}

fn finite_yaw(yaw: f32) -> Result<(), ModError> {
    ensure(yaw.is_finite(), || format!("gave {yaw} as a yaw"))
}

pub fn short(text: &str) -> Result<(), ModError> {
    ensure(text.len() <= MOST_TEXT_BYTES, || {
        format!("gave a text of more than {MOST_TEXT_BYTES} bytes")
    })
}

impl Command {
    pub(crate) fn check_texts(&self) -> Result<(), ModError> {
        let texts: &[&str] = match self {
            Self::To(_, ObjectCommand::Set(name, value)) => return check_property(name, value),
            Self::SetGoal {
                name,
                action: Some(text),
                ..
            }
            | Self::Travel(Departure {
                room: name,
                start: Some(text),
                ..
            }) => &[name, text],
            Self::To(
                _,
                ObjectCommand::Show(text, ..)
                | ObjectCommand::Perform(text)
                | ObjectCommand::Hide(text),
            )
            | Self::Publish(text, _)
            | Self::Toast { text, .. }
            | Self::Play { sound: text, .. }
            | Self::SetGoal { name: text, .. }
            | Self::ClearGoal(text)
            | Self::HideLabel(text)
            | Self::Travel(Departure { room: text, .. })
            | Self::SetObjective(Objective { text, .. })
            | Self::Send { topic: text, .. } => &[text],
            Self::Strike(hit) => &[&hit.cause, &hit.force.damage_type],
            _ => &[],
        };
        texts.iter().copied().try_for_each(short)
    }

    /// All else that can be told without the world.
    pub(crate) fn check(&self) -> Result<(), ModError> {
        match self {
            Self::Spawn(spawn) => spawn.check(),
            Self::Shake {
                strength, seconds, ..
            } => within("a shake's strength", *strength, 0.0, 1.0).and(within(
                "a shake's seconds",
                *seconds,
                0.0,
                LONGEST_SHAKE,
            )),
            Self::ShowLabel(label) => label.check(),
            Self::Burst(burst) => burst.check(),
            Self::ResetEnvironment(seconds) => {
                within("the seconds of a change", *seconds, 0.0, MOST_SECONDS)
            }
            Self::Launch(Launch {
                kind,
                at,
                direction,
                ..
            }) => {
                in_the_world(*at)?;
                ensure(kind.projectile.is_some(), || {
                    format!("launched `{}`, which has no `projectile` section", kind.id)
                })?;
                ensure(direction.try_normalize().is_some(), || {
                    format!("gave {direction} as a direction to launch in")
                })
            }
            Self::To(_, command) => command.check(),
            Self::Strike(Hit { damage, .. }) | Self::Alter(_, Some(damage)) => {
                amount("a hit's damage", *damage)
            }
            Self::Publish(name, value) => ensure(value.is_finite(), || {
                format!("published {value} as `{name}`")
            }),
            Self::Play { at, volume, .. } => {
                within("a volume", *volume, 0.0, 1.0).and(at.map_or(Ok(()), in_the_world))
            }
            Self::SetGoal { at, radius, .. } => {
                in_the_world(*at).and(within("a goal's radius", *radius, 0.0, limits::METRES))
            }
            Self::SetObjective(Objective { at, .. }) => at.map_or(Ok(()), in_the_world),
            Self::Steer(_)
            | Self::SetFlags(_)
            | Self::Alter(_, None)
            | Self::Conclude(_)
            | Self::Toast { .. }
            | Self::ClearGoal(_)
            | Self::HideLabel(_)
            | Self::SetEnvironment(_)
            | Self::Travel(_)
            | Self::Carry(_)
            | Self::Send { .. } => Ok(()),
        }
    }
}

impl ObjectCommand {
    /// Whether it would do a sheltered player harm, or take their body out of their hands.
    pub(crate) fn is_hostile(&self) -> bool {
        match self {
            Self::Drain(..) | Self::Push(_) | Self::Perform(_) => true,
            Self::AddEffort(effort) => *effort < 0.0,
            _ => false,
        }
    }
    pub(crate) fn check(&self) -> Result<(), ModError> {
        match self {
            Self::Place(at, yaw) => in_the_world(*at).and(finite_yaw(*yaw)),
            Self::Face(yaw) => finite_yaw(*yaw),
            Self::Drain(health, _) => amount("an amount to drain", *health),
            Self::Heal(health) => amount("an amount to heal", *health),
            Self::AddEffort(effort) => amount("an amount of effort", effort.abs()),
            Self::Show(_, _, element) => element.check(),
            Self::Open(menu) => menu.check(),
            Self::Push(velocity) => (velocity.to_array().into_iter()).try_for_each(|speed| {
                within(
                    "a push along one axis",
                    speed,
                    -limits::SPEED,
                    limits::SPEED,
                )
            }),
            Self::SetCamera(change) => change.check(),
            Self::ResetCamera(seconds) => {
                within("the seconds of a change", *seconds, 0.0, MOST_SECONDS)
            }
            Self::Restyle(_)
            | Self::Remove
            | Self::Revive
            | Self::Perform(_)
            | Self::Set(..)
            | Self::Hide(_)
            | Self::Target(_)
            | Self::Guard(_)
            | Self::Use(_)
            | Self::Talk(_)
            | Self::Close => Ok(()),
        }
    }
}
