//! What mods have put on a player's screen. Sizes are pixels of a picture 720 high.

use std::sync::Arc;

use content::ModId;
use serde::{Deserialize, Serialize};

use super::widget::Widget;
use crate::mods::command::{short, within};
use crate::mods::{ModError, ensure};
use crate::world::{Player, World};

/// sRGB, and opacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rgba(pub [u8; 4]);

/// Elements that share an anchor stack from top to bottom, in the order they were first shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Anchor {
    TopLeft,
    Top,
    TopRight,
    Left,
    Center,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Face {
    Serif,
    Sans,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TextStyle {
    pub face: Face,
    pub size: f32,
    /// Added between letters.
    pub spacing: f32,
    pub color: Rgba,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Element {
    Text(String, TextStyle),
    Bar {
        label: String,
        readout: String,
        /// From 0 to 1.
        fill: f32,
        width: f32,
        /// At the fill's left end and at its right.
        colors: (Rgba, Rgba),
    },
    /// A tint that creeps in from the edges of the picture. It ignores its anchor.
    Veil(Rgba),
    Widget(Arc<Widget>),
    /// Draws nothing, and hides the element that its own name gives as `mod:name`.
    Mask,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HudEntry {
    pub owner: ModId,
    /// The owner's name for it.
    pub id: String,
    pub anchor: Anchor,
    pub element: Element,
}

impl TextStyle {
    pub(crate) fn check(&self) -> Result<(), ModError> {
        within("a text's size", self.size, 1.0, 128.0)?;
        within("a text's spacing", self.spacing, 0.0, 128.0)
    }
}

impl Element {
    pub(crate) fn check(&self) -> Result<(), ModError> {
        match self {
            Self::Text(text, style) => short(text).and(style.check()),
            Self::Bar {
                label,
                readout,
                fill,
                width,
                ..
            } => {
                short(label).and(short(readout))?;
                ensure(!fill.is_nan(), || "gave NaN as a bar's fill".into())?;
                within("a bar's width", *width, 10.0, 1200.0)
            }
            Self::Widget(widget) => widget.check(),
            Self::Veil(_) | Self::Mask => Ok(()),
        }
    }

    /// How many it has, if it is a widget.
    pub(crate) fn nodes(&self) -> usize {
        match self {
            Self::Widget(widget) => widget.0.len(),
            _ => 0,
        }
    }
}

impl World {
    /// What the mods that are running show to `player`, less what they have hidden of each other's.
    pub fn hud_of<'a>(&'a self, player: &'a Player) -> impl Iterator<Item = &'a HudEntry> {
        let live = (player.hud.iter()).filter(|shown| !self.has_stopped(&shown.owner));
        let masks = live.clone().filter(|shown| shown.element == Element::Mask);
        let hidden: Vec<_> = masks.filter_map(|mask| mask.id.split_once(':')).collect();
        live.filter(move |shown| {
            let is_it = |(owner, name): &(&str, &str)| {
                *owner == shown.owner.as_ref() && (*name == shown.id || *name == "*")
            };
            shown.element != Element::Mask && !hidden.iter().any(is_it)
        })
    }
}
