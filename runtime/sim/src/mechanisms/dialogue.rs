//! Dialogue. Each page is a menu, so keys, scripts, the bot, saves and replays need nothing more.

use std::sync::Arc;

use content::Kind;
use serde::{Deserialize, Serialize};

use crate::presentation::menu::{Item, Menu};
use crate::world::World;

/// Where in its dialogue a menu is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Page {
    /// The line's id, and how many with that id come before it. Lines can then be added round it.
    line: String,
    namesakes: usize,
    page: usize,
    /// Whether its items are the line's choices. Otherwise its one item goes on.
    pub asks: bool,
}

fn item(id: &str, label: &str) -> Item {
    Item {
        id: id.into(),
        label: label.into(),
        note: String::new(),
        detail: String::new(),
        is_enabled: true,
        icon: None,
    }
}

impl World {
    /// Shows one page that is in no dialogue, under the name of a `kind`.
    pub(super) fn show_page(&mut self, seat: usize, kind: &Kind, text: &str) {
        self.players[seat].menu = Some(Arc::new(Menu {
            owner: kind.id.owner(),
            name: String::new(),
            title: super::story::cut(&kind.name),
            text: super::story::cut(text),
            page: Some(Page {
                line: String::new(),
                namesakes: 0,
                page: 0,
                asks: false,
            }),
            items: vec![item("next", "")],
            suggested: Some(0),
            columns: None,
            shelters: false,
            is_closable: true,
        }));
    }
    /// Begins the line `line` of the dialogue `id`, which is `mod:name`, if one with that id is due.
    pub(crate) fn say(&mut self, seat: usize, id: &str, line: &str) -> Option<()> {
        let catalogue = self.catalogue.clone();
        let dialogue = catalogue.dialogue(id)?;
        let line = dialogue.line_for(line, &self.mechanisms.story.flags)?;
        self.mechanisms.story.set(&dialogue.lines[line].sets);
        self.mechanisms
            .story
            .suggest(&dialogue.lines[line].objective);
        self.open_page(seat, id, line, 0)
    }

    fn open_page(&mut self, seat: usize, id: &str, place: usize, page: usize) -> Option<()> {
        let ((owner, name), dialogue) = (id.split_once(':')?, self.catalogue.dialogue(id)?);
        let line = dialogue.lines.get(place)?;

        let offered = line.choices.iter().filter(|choice| {
            page + 1 == line.says.len() && choice.when.hold_in(&self.mechanisms.story.flags)
        });
        let choices: Vec<_> = offered
            .map(|choice| item(&choice.id, &choice.text))
            .collect();
        self.players[seat].menu = Some(Arc::new(Menu {
            owner: owner.parse().ok()?,
            name: name.into(),
            title: line.speaker.as_ref().unwrap_or(&dialogue.speaker).clone(),
            text: line.says.get(page)?.clone(),
            page: Some(Page {
                line: line.id.clone(),
                namesakes: (dialogue.lines[..place].iter())
                    .filter(|other| other.id == line.id)
                    .count(),
                page,
                asks: !choices.is_empty(),
            }),
            items: if choices.is_empty() {
                vec![item("next", "")]
            } else {
                choices
            },
            suggested: Some(0),
            columns: None,
            shelters: dialogue.shelters,
            is_closable: true,
        }));
        Some(())
    }

    /// Goes on from `menu`, in which `item` was chosen. A dialogue that has been edited since may end there.
    pub(crate) fn turn_page(&mut self, seat: usize, menu: &Menu, item: &str) -> Option<()> {
        let (open, id) = (menu.page.as_ref()?, menu.owner.qualify(&menu.name));
        let catalogue = self.catalogue.clone();
        let lines = catalogue.dialogue(&id)?.lines.iter().enumerate();
        let (place, line) = lines
            .filter(|(_, line)| line.id == open.line)
            .nth(open.namesakes)?;
        if open.asks {
            let choice = line.choices.iter().find(|choice| choice.id == item)?;
            // Another player may have changed the story since it was offered.
            choice
                .when
                .hold_in(&self.mechanisms.story.flags)
                .then(|| self.mechanisms.story.set(&choice.sets))?;
            return self.say(seat, &id, choice.then.as_ref()?);
        }
        self.open_page(seat, &id, place, open.page.saturating_add(1))
            .or_else(|| self.say(seat, &id, line.then.as_ref()?))
    }
}
