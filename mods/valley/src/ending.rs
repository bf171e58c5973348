//! The choice of an ending, on which all the players must agree within ten seconds.

use std::collections::BTreeMap;

use mod_api::{Object, Timer, hud, menus, run, story, text};
use serde::{Deserialize, Serialize};

pub const AGREEING: f32 = 10.0;
/// Each ending's flag, which is also the id of the choice that asks for it, and what it is called.
const ENDINGS: [(&str, &str); 2] = [
    ("spillway", text!("OPEN THE SPILLWAY")),
    ("sealed", text!("TURN THE SWORD")),
];

/// What each player has asked for, as its place in [`ENDINGS`], and until when that stands.
#[derive(Default, Serialize, Deserialize)]
pub struct Votes(BTreeMap<Object, (usize, Timer)>);

impl Votes {
    pub fn tick(&mut self, players: &[Object]) {
        if story::holds("told") && !players.iter().any(|player| menus::is_open(*player)) {
            run::win();
        }
        if !story::holds("warden-down !ending") {
            return;
        }
        let before = self.0.len();
        self.0.retain(|_, (_, until)| until.is_running());
        if self.0.len() < before {
            hud::toast(text!("YOU DID NOT AGREE. THE WATER WAITS"));
        }
        for &player in players {
            let asked = menus::chosen(player)
                .and_then(|choice| ENDINGS.iter().position(|(flag, _)| *flag == choice.item));
            self.0
                .extend(asked.map(|ending| (player, (ending, Timer::after(AGREEING)))));
        }
        let wish = |player| self.0.get(player).map(|(ending, _)| *ending);
        if let Some(ending) = wish(&players[0])
            .filter(|first| players.iter().all(|player| wish(player) == Some(*first)))
        {
            story::set_flags(&format!("ending {}", ENDINGS[ending].0));
            self.0.clear();
        }
    }

    /// What `player` is told of a vote that is open, and the seconds that are left of it.
    pub fn shown(&self, player: Object) -> Option<(String, f32)> {
        let (&voter, (ending, until)) = self.0.iter().min_by_key(|(voter, _)| **voter == player)?;
        let ending = ENDINGS[*ending].1;
        let words = match voter == player {
            true => text!("WAITING FOR YOUR PARTNER TO $ending", ending),
            false => text!("YOUR PARTNER WOULD $ending", ending),
        };
        Some((words, until.seconds_left()))
    }
}
