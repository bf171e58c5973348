//! All the foes together: which are awake, whose turn it is, and bringing them back.

use std::collections::BTreeMap;

use mod_api::events::{Clash, Meeting};
use mod_api::{Hit, Object, heading, objects, sounds, space};
use serde::{Deserialize, Serialize};

use crate::boss;
use crate::mind::Mind;
use crate::rules::{rule, stat};

pub const TAG: &str = "serpent-foe";

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Foes {
    awake: BTreeMap<Object, Mind>,
}

impl Foes {
    pub fn tick(&mut self, hits: &[Hit], clashes: &[Clash], is_survey: bool) {
        for hit in hits
            .iter()
            .filter(|hit| hit.target.has_tag(TAG) && hit.attacker.is_player())
        {
            self.wake(hit.target, hit.attacker);
        }
        for clash in clashes {
            let shaken = match clash.how {
                Meeting::Dodged | Meeting::Blocked => continue,
                Meeting::Parried => clash.attacker,
                _ => clash.defender,
            };
            self.awake
                .entry(shaken)
                .and_modify(|mind| mind.sequel = None);
        }
        if is_survey {
            self.awake
                .iter_mut()
                .for_each(|(&foe, mind)| mind.review(foe));
            objects::players()
                .into_iter()
                .filter(|player| player.is_alive())
                .for_each(|player| self.notice(player));
        }

        let mut is_turn_free = !self
            .awake
            .iter()
            .any(|(&foe, mind)| mind.is_attacking && stat(foe, "waits_turn") > 0.0);
        self.awake.retain(|&foe, mind| {
            let is_awake = foe.is_alive() && mind.tick(foe, is_turn_free);
            is_turn_free &= !mind.is_attacking || stat(foe, "waits_turn") == 0.0;
            if !is_awake {
                boss::lull(foe);
            } else if is_survey && foe.has_tag(boss::TAG) {
                boss::follow_phases(foe, mind);
            }
            is_awake
        });
    }

    /// Wakes those that see `player` in front of them, or hear them run.
    fn notice(&mut self, player: Object) {
        let there = player.position();
        for foe in objects::tagged_near(TAG, there, rule("farthest_sight")) {
            if self.awake.get(&foe).is_some_and(|mind| mind.prey.is_some()) {
                continue;
            }
            let here = foe.position();
            let (way, metres) = (there - here).normalize_and_length();
            let is_noticed = metres < stat(foe, "sight")
                && (heading(foe.yaw()).dot(way) > (rule("field_of_view") / 2.0).to_radians().cos()
                    || metres < rule("hearing") && player.held("run"));
            if is_noticed && space::in_sight(here, there) {
                self.wake(foe, player);
            }
        }
    }

    fn wake(&mut self, foe: Object, prey: Object) {
        if !foe.is_alive() {
            return;
        }
        let mind = self.awake.entry(foe).or_insert_with(|| Mind::woken(foe));
        if mind.prey.is_none() {
            sounds::play_at("groan", foe.position(), 0.7);
        }
        mind.turn_on(foe, prey);
    }

    pub fn hunt(&self, player: Object) -> bool {
        self.awake.values().any(|mind| mind.prey == Some(player))
    }

    /// One that is fighting.
    pub fn boss(&self) -> Option<Object> {
        let mut hunters = self.awake.iter().filter(|(_, mind)| mind.prey.is_some());
        hunters
            .find(|(foe, mind)| !mind.phase.is_empty() && foe.is_alive())
            .map(|(&foe, _)| foe)
    }

    /// Whole, asleep and where they began. A boss that was felled stays so.
    pub fn bring_back(&mut self) {
        self.awake.clear();
        for foe in objects::tagged(TAG) {
            if foe.has_tag(boss::TAG) {
                boss::lull(foe);
            } else {
                foe.revive();
            }
        }
    }
}
