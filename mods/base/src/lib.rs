//! The base game's rules: corruptions drain whoever is near, and purging them all wins.

mod contact;
mod ending;
mod status;

use std::collections::BTreeMap;

use mod_api::{Mod, Object, events, hud, objects, run, text};
use serde::{Deserialize, Serialize};

use ending::Ending;
use status::Status;

/// Any mod's kind with this tag scores and must be purged, as a corruption does. With a `reach` and a `drain`, it drains too.
const CORRUPTION: &str = "corruption";
/// A room that has an object with this tag is won by leaving it, and not by purging.
const EXIT: &str = "exit";
/// The `count` of an object with this tag is how many foes are still to come from it.
const SPAWNER: &str = "spawner";
/// Ticks between looks at every corruption, for what no event tells of, such as an edited reach.
const SURVEY: u64 = 30;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Rules {
    /// Metres round a player within which to look for corruptions.
    longest_reach: f32,
    score: u32,
    /// Foes still standing, and still to come.
    left: u32,
    ending: Option<Ending>,
    statuses: BTreeMap<Object, Status>,
}

mod_api::export_mod!(Rules);

impl Mod for Rules {
    fn start(&mut self) {
        self.take_count();
        if run::owns_players() {
            run::publish("score", 0);
            for player in objects::players() {
                self.show_status(player, false);
            }
        }
    }

    fn tick(&mut self) {
        // Corruptions drain in anyone's room. The rest is only for rooms played as our knight.
        let in_charge = run::owns_players();
        let players = objects::players();
        let has_changed = !events::spawned().is_empty() || !events::removed().is_empty();
        if has_changed || run::ticks().is_multiple_of(SURVEY) {
            self.take_count();
            self.statuses.retain(|body, _| players.contains(body));
        }
        if in_charge {
            self.settle_fights(&players);
        }
        for player in players {
            let touched = contact::drain(player, self.longest_reach);
            if in_charge {
                self.show_status(player, touched);
            }
        }
    }
}

impl Rules {
    fn settle_fights(&mut self, players: &[Object]) {
        let wounds = |hit: &events::Hit| hit.target.has_tag(CORRUPTION) && hit.target.is_alive();
        if events::hits().iter().any(wounds) {
            hud::toast(text!("CRIMSON FLESH CUT"));
        }
        let mut purged = 0;
        for death in events::deaths() {
            if players.contains(&death.object) {
                death.object.revive();
                hud::toast_for(death.object, text!("THE FALL CLAIMED YOU"));
            } else if death.object.has_tag(CORRUPTION) {
                purged += 1;
            }
        }
        if purged > 0 {
            hud::toast(text!("CORRUPTION PURGED"));
            self.score += purged;
            run::publish("score", self.score);
            self.take_count();
        }
        // A save that gets a missing mod's foes back is being played again.
        if self.ending.is_some() && run::outcome() == run::Standing::Playing {
            self.ending = None;
            players.iter().copied().for_each(Ending::hide);
        }
        if self.ending.is_none() {
            let is_purged = self.left == 0 && self.score > 0 && objects::tagged(EXIT).is_empty();
            self.ending = Ending::now(is_purged);
            if is_purged {
                run::win();
            }
        }
    }

    fn take_count(&mut self) {
        let vitals = objects::vitals(&objects::tagged(CORRUPTION));
        let to_come: f32 = objects::numbers(&objects::tagged(SPAWNER), "count")
            .into_iter()
            .flatten()
            .sum();
        self.left = (vitals.iter().filter(|v| v.health.now > 0.0).count() as u32)
            .saturating_add(to_come as u32);
        self.longest_reach = contact::longest_reach();
    }

    fn show_status(&mut self, player: Object, touched: bool) {
        let status = self
            .statuses
            .entry(player)
            .or_insert_with(|| Status::open(player));
        status.update(player, self.score, self.score + self.left, touched);
        if let Some(ending) = &self.ending {
            ending.show(player);
        }
    }
}
