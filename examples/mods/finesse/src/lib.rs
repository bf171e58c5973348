//! A rule: a dodge slips every hit, and the cut that follows one is worth several.

use std::collections::BTreeMap;

use mod_api::{Hit, Mod, Object, Timer, hud, objects, settings, sounds, text};
use serde::{Deserialize, Serialize};

/// Seconds after a dodge in which a cut is a counter.
const OPENING: f32 = 0.7;

#[derive(Default, Serialize, Deserialize)]
struct Finesse {
    openings: BTreeMap<Object, Timer>,
}

mod_api::export_mod!(Finesse);

impl Mod for Finesse {
    fn alter(&mut self, hit: &Hit) -> Option<f32> {
        if is_dodging(hit.target) {
            hud::toast_for(hit.target, text!("SLIPPED"));
            return None;
        }
        let opening = self.openings.remove(&hit.attacker);
        if opening.is_some_and(Timer::is_running) {
            sounds::play_at("ring", hit.target.position(), 0.7);
            return Some(hit.damage * settings::number("counter"));
        }
        Some(hit.damage)
    }

    fn tick(&mut self) {
        for player in objects::players() {
            if is_dodging(player) {
                self.openings.insert(player, Timer::after(OPENING));
            }
        }
    }
}

fn is_dodging(body: Object) -> bool {
    body.doing().is_some_and(|name| name == "dodge")
}
