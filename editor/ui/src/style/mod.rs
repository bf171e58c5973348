//! Colours, icons and small widgets.

pub(crate) mod icons;
pub(crate) mod theme;
pub(crate) mod widgets;
