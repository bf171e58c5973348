//! One thing that a mod asks for, and what makes it valid. A command about an object that is gone does
//! nothing, whatever else it says.

use std::sync::Arc;

use content::{Flags, Kind, Value, limits};
use glam::{Vec2, Vec3};

use super::{ModError, ensure};
use crate::combat::projectiles::Launch;
use crate::mechanisms::story::Objective;
use crate::presentation::hud::{Anchor, Element};
use crate::presentation::menu::Menu;
use crate::world::Outcome;
use crate::world::event::Hit;
use crate::world::object::ObjectId;

const MOST_TEXT_BYTES: usize = limits::LINE_BYTES;

/// Of a hit. More is cut to this, so that mods that each multiply one never make it infinite.
pub(crate) const MOST_DAMAGE: f32 = 1e9;
/// Metres a second, along either axis.
pub(crate) const MOST_SPEED: f32 = 100.0;

#[derive(Clone, Debug)]
pub enum Command {
    /// At a place, facing a yaw.
    Spawn(Arc<Kind>, Vec3, f32),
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
            Self::To(_, ObjectCommand::Show(name, _, Element::Bar { label, readout, .. })) => {
                &[name, label, readout]
            }
            Self::To(
                _,
                ObjectCommand::Show(name, _, Element::Text(text, _))
                | ObjectCommand::Set(name, Value::Text(text)),
            )
            | Self::SetGoal {
                name,
                action: Some(text),
                ..
            } => &[name, text],
            Self::To(
                _,
                ObjectCommand::Show(text, ..)
                | ObjectCommand::Set(text, _)
                | ObjectCommand::Perform(text)
                | ObjectCommand::Hide(text),
            )
            | Self::Publish(text, _)
            | Self::Toast { text, .. }
            | Self::Play { sound: text, .. }
            | Self::SetGoal { name: text, .. }
            | Self::ClearGoal(text)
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
            Self::Spawn(_, at, yaw) => in_the_world(*at).and(finite_yaw(*yaw)),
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
            | Self::Send { .. } => Ok(()),
        }
    }
}

impl ObjectCommand {
    pub(crate) fn check(&self) -> Result<(), ModError> {
        match self {
            Self::Place(at, yaw) => in_the_world(*at).and(finite_yaw(*yaw)),
            Self::Face(yaw) => finite_yaw(*yaw),
            Self::Drain(health, _) => amount("an amount to drain", *health),
            Self::Heal(health) => amount("an amount to heal", *health),
            Self::AddEffort(effort) => amount("an amount of effort", effort.abs()),
            Self::Show(_, _, Element::Text(_, style)) => within(
                "a text's size",
                style.size,
                1.0,
                128.0,
            )
            .and(within("a text's spacing", style.spacing, 0.0, 128.0)),
            Self::Show(_, _, Element::Bar { fill, width, .. }) => {
                ensure(!fill.is_nan(), || "gave NaN as a bar's fill".into()).and(within(
                    "a bar's width",
                    *width,
                    10.0,
                    1200.0,
                ))
            }
            Self::Open(menu) => menu.check(),
            Self::Show(_, _, Element::Veil(_))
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
