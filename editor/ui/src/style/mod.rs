//! Colours, fonts, icons and small widgets.

pub(crate) mod icons;
pub(crate) mod system_fonts;
pub(crate) mod theme;
pub(crate) mod widgets;
