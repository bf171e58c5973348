//! Lists for a player to choose from. While one is open the game goes on, and that player does
//! nothing else. Choosing closes it, so show it again to keep it open.

use crate::host::menus as host;
pub use crate::host::menus::{Choice, Item, Menu, Options};
use crate::object::Object;

impl Item {
    /// One that can be chosen, with no note or detail.
    pub fn new(id: &str, label: &str) -> Self {
        Self {
            id: id.into(),
            label: label.into(),
            note: String::new(),
            detail: String::new(),
            enabled: true,
        }
    }
}

impl Menu {
    /// One that can be closed, with no text and no suggestion.
    pub fn new(name: &str, title: &str, items: Vec<Item>) -> Self {
        Self {
            name: name.into(),
            title: title.into(),
            text: String::new(),
            items,
            suggested: None,
            closable: true,
        }
    }

    /// The same, suggesting the item with this id, if there is one that can be chosen.
    #[must_use]
    pub fn suggesting(self, id: &str) -> Self {
        let place = self
            .items
            .iter()
            .position(|item| item.id == id && item.enabled);
        Self {
            suggested: place.map(|place| place as u32),
            ..self
        }
    }
}

/// Opens a menu for a player, in place of any that is open.
pub fn show(player: Object, menu: &Menu) {
    host::show(player.0, menu);
}

impl Options {
    /// A list with no icons, whose player is safe while it is open.
    pub const SHELTER: Self = Self {
        icons: Vec::new(),
        columns: None,
        shelters: true,
    };
}

/// As [`show`], with icons, a grid or shelter.
pub fn show_with(player: Object, menu: &Menu, options: &Options) {
    host::show_with(player.0, menu, options);
}

/// Closes a player's menu, if it is this mod's.
pub fn close(player: Object) {
    host::close(player.0);
}

/// Whether a player has any mod's menu open.
pub fn is_open(player: Object) -> bool {
    host::is_open(player.0)
}

/// What a player chose in this tick from one of this mod's menus.
pub fn chosen(player: Object) -> Option<Choice> {
    host::chosen(player.0)
}
