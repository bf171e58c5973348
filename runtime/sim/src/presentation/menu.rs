//! A list that a mod has put before one player. The game goes on, but that player does nothing else.

use content::ModId;
use serde::{Deserialize, Serialize};

use crate::mechanisms::dialogue::Page;
use crate::mods::command::short;
use crate::mods::{ModError, ensure};
use crate::world::input::{Answer, Input};
use crate::world::object::ObjectId;
use crate::world::{Player, World};

const MOST_ITEMS: usize = 64;
const MOST_COLUMNS: u32 = 8;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Menu {
    pub owner: ModId,
    /// The owner's name for it.
    pub name: String,
    pub title: String,
    /// Under the title.
    pub text: String,
    pub items: Vec<Item>,
    /// The place of the item that is lit as it opens, and that the bot chooses.
    pub suggested: Option<usize>,
    pub is_closable: bool,
    /// There if it is a page of a dialogue. Its title is then who speaks.
    pub page: Option<Page>,
    /// With any, its items are a grid.
    #[serde(default)]
    pub columns: Option<u32>,
    /// Whether its player takes no harm while it is open.
    #[serde(default)]
    pub shelters: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub id: String,
    pub label: String,
    /// At the end of its line.
    pub note: String,
    /// Shown while it is lit.
    pub detail: String,
    pub is_enabled: bool,
    /// A texture, as `mod:name`.
    #[serde(default)]
    pub icon: Option<String>,
}

/// What a player chose in this tick.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Chosen {
    pub owner: ModId,
    pub menu: String,
    pub item: String,
}

impl Menu {
    pub(crate) fn check(&self) -> Result<(), ModError> {
        ensure(self.items.len() <= MOST_ITEMS, || {
            format!("showed a menu of more than {MOST_ITEMS} items")
        })?;
        let columns = self.columns.unwrap_or(1);
        ensure((1..=MOST_COLUMNS).contains(&columns), || {
            format!("gave {columns} as a menu's columns, which must be from 1 to {MOST_COLUMNS}")
        })?;
        let texts = self.items.iter().flat_map(|item| {
            [&item.id, &item.label, &item.note, &item.detail]
                .into_iter()
                .chain(&item.icon)
        });
        texts
            .chain([&self.name, &self.title, &self.text])
            .try_for_each(|text| short(text))?;
        ensure(
            self.suggested
                .is_none_or(|place| self.items.get(place).is_some_and(|item| item.is_enabled)),
            || {
                format!(
                    "suggested an item of the menu `{}` that can't be chosen",
                    self.name
                )
            },
        )?;
        ensure(
            self.is_closable || self.items.iter().any(|item| item.is_enabled),
            || format!("showed the menu `{}`, which has no way out", self.name),
        )
    }
}

impl World {
    /// The one that is open, unless its mod has stopped or gone, or a shot comes first.
    pub fn menu_of<'a>(&self, player: &'a Player) -> Option<&'a Menu> {
        player
            .menu
            .as_deref()
            .filter(|menu| self.is_running(&menu.owner) && !self.is_watching(player))
    }

    /// Whether it is a player whom nothing can harm: one in a menu that shelters, or on the way to another room.
    pub fn is_sheltered(&self, id: ObjectId) -> bool {
        self.player(id).is_some_and(|player| {
            self.travel.departure.is_some()
                || self.menu_of(player).is_some_and(|menu| menu.shelters)
        })
    }

    /// Takes `input`'s answer to any menu or shot that is open for `seat`, and gives what is left of that input.
    pub(crate) fn answer(&mut self, seat: usize, input: Input) -> Input {
        self.players[seat].chosen = None;
        let player = &self.players[seat];
        let Some(menu) = self.menu_of(player).and(player.menu.clone()) else {
            return self.watch(seat, input);
        };
        let item = match input.answer {
            Some(Answer::Item(place)) => menu
                .items
                .get(usize::from(place))
                .filter(|item| item.is_enabled),
            _ => None,
        };
        let chosen = item.map(|item| Chosen {
            owner: menu.owner.clone(),
            menu: menu.name.clone(),
            item: item.id.clone(),
        });
        if chosen.is_some() || menu.is_closable && input.answer == Some(Answer::Dismiss) {
            (self.players[seat].menu, self.players[seat].chosen) = (None, chosen);
        }
        item.and_then(|item| self.turn_page(seat, &menu, &item.id));
        Input::idle(input.gaze)
    }
}
