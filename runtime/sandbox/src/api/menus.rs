//! `menus`: lists for a player to choose from.

use sim::{Item, Menu, ObjectCommand, ObjectId};
use wasmtime::Result;

use crate::bindings::nightfalls::api::menus;
use crate::host::Host;

impl menus::Host for Host {
    fn show(&mut self, player: u32, menu: menus::Menu) -> Result<()> {
        let plain = menus::Options {
            icons: Vec::new(),
            columns: None,
            shelters: false,
        };
        self.show_with(player, menu, plain)
    }

    fn show_with(&mut self, player: u32, menu: menus::Menu, options: menus::Options) -> Result<()> {
        let (icons, items) = (options.icons.len(), menu.items.len());
        sim::ensure(icons <= items, || {
            format!("gave {icons} icons for a menu of {items} items")
        })?;
        self.charge(options.icons.iter().map(String::len).sum())?;
        let bytes = menu.items.iter().map(|item| {
            20 + item.id.len() + item.label.len() + item.note.len() + item.detail.len()
        });
        self.charge(bytes.sum())?;
        let mut icons = options.icons.iter();
        let items = menu.items.into_iter().map(|item| Item {
            icon: icons
                .next()
                .filter(|name| !name.is_empty())
                .map(|name| self.id.qualify(name)),
            id: item.id,
            label: item.label,
            note: item.note,
            detail: item.detail,
            is_enabled: item.enabled,
        });
        let menu = Menu {
            owner: self.id.clone(),
            name: menu.name,
            title: menu.title,
            text: menu.text,
            items: items.collect(),
            suggested: menu.suggested.map(|place| place as usize),
            is_closable: menu.closable,
            page: None,
            columns: options.columns,
            shelters: options.shelters,
        };
        self.order(player, ObjectCommand::Open(menu.into()))
    }

    fn close(&mut self, player: u32) -> Result<()> {
        self.order(player, ObjectCommand::Close)
    }

    fn is_open(&mut self, player: u32) -> Result<bool> {
        let world = self.world(0)?;
        Ok(world
            .player(ObjectId(player))
            .is_some_and(|player| world.menu_of(player).is_some()))
    }

    fn chosen(&mut self, player: u32) -> Result<Option<menus::Choice>> {
        let chosen = self
            .world(0)?
            .player(ObjectId(player))
            .and_then(|player| player.chosen.clone());
        Ok(chosen
            .filter(|chosen| chosen.owner == self.id)
            .map(|chosen| menus::Choice {
                menu: chosen.menu,
                item: chosen.item,
            }))
    }
}
