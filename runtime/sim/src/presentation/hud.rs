//! What mods have put on a player's screen. Sizes are pixels of a picture 720 high.

use content::ModId;
use serde::{Deserialize, Serialize};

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
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HudEntry {
    pub owner: ModId,
    /// The owner's name for it.
    pub id: String,
    pub anchor: Anchor,
    pub element: Element,
}
