//! What a player sees over the picture. An element stays until it is hidden or shown anew under
//! the same name. Sizes are pixels of a picture 720 high.

use crate::host::hud as host;
pub use crate::host::hud::{Anchor, Bar, Color, Style, Typeface};
use crate::object::Object;
pub use crate::widget::{
    Node, Pin, bar, column, image, line, map, rectangle, row, show, show_label, text,
};

impl Style {
    /// Pale serif capitals, as for a heading.
    pub const TITLE: Self = Self {
        typeface: Typeface::Serif,
        size: 26.0,
        spacing: 7.0,
        color: 0xd9d1_c7ff,
    };
    /// Small and plain, as for a count or a hint.
    pub const LABEL: Self = Self {
        typeface: Typeface::Sans,
        size: 13.0,
        spacing: 1.4,
        color: 0xbdb9_c2ff,
    };
}

/// `color` with its opacity multiplied by `strength`, which is from 0 to 1.
pub fn faded(color: Color, strength: f32) -> Color {
    color & !0xff | ((color & 0xff) as f32 * strength.clamp(0.0, 1.0)) as u32
}

/// Shows a line of text.
pub fn show_text(player: Object, name: &str, anchor: Anchor, text: &str, style: Style) {
    host::show_text(player.0, name, anchor, text, style);
}

/// Shows a bar.
pub fn show_bar(player: Object, name: &str, anchor: Anchor, bar: &Bar) {
    host::show_bar(player.0, name, anchor, bar);
}

/// Shows a tint that creeps in from the edges of the picture.
pub fn show_veil(player: Object, name: &str, color: Color) {
    host::show_veil(player.0, name, color);
}

/// Takes an element down.
pub fn hide(player: Object, name: &str) {
    host::hide(player.0, name);
}

/// Takes a label down.
pub fn hide_label(name: &str) {
    host::hide_label(name);
}

/// Hides another mod's element from a player, or shows it again. `element` is `mod:name`, or `mod:*` for them all.
pub fn set_hidden(player: Object, element: &str, hidden: bool) {
    host::set_hidden(player.0, element, hidden);
}

/// Shows every player a message in the middle of the picture for a moment.
pub fn toast(text: &str) {
    host::toast(None, text);
}

/// Shows one player a message in the middle of the picture for a moment.
pub fn toast_for(player: Object, text: &str) {
    host::toast(Some(player.0), text);
}
