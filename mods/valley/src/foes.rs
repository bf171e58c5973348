//! The drowned, who make for whoever is nearest, and sink again if they can't get at anyone.

use std::collections::BTreeMap;

use mod_api::{Object, Timer, Vec3, objects, random, space, story};
use serde::{Deserialize, Serialize};

use crate::roaming::Roaming;
use crate::warden::{self, Warden};
use crate::{flag, nearest};

pub const TAG: &str = "valley-foe";
/// Metres within which one hunts, and within which it breaks the peace.
const SIGHT: f32 = 20.0;
const MENACE: f32 = 11.0;
/// Seconds for which one tries to get somewhere, before it sinks.
const PATIENCE: f32 = 12.0;
/// Seconds from one attack on someone to the next, so that a pack leaves openings.
const TURN: f32 = 2.0;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Foes {
    minds: BTreeMap<Object, Mind>,
    /// Until each quarry can be attacked again.
    turns: BTreeMap<Object, Timer>,
    pub warden: Warden,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Mind {
    roaming: Roaming,
    resting: Timer,
}

/// The living ones.
pub fn near(at: Vec3, metres: f32) -> Vec<Object> {
    let mut foes = objects::tagged_near(TAG, at, metres);
    foes.retain(|foe| foe.is_alive());
    foes
}

impl Foes {
    pub fn tick(&mut self, players: &[Object], companion: Option<Object>, is_survey: bool) {
        if is_survey {
            self.survey(players, companion);
        }
        for (&foe, mind) in &mut self.minds {
            if let Some(quarry) = foe.target().filter(|_| foe.is_alive()) {
                mind.hunt(foe, quarry, self.turns.entry(quarry).or_default());
            }
        }
    }

    fn survey(&mut self, players: &[Object], companion: Option<Object>) {
        self.warden.survey(players);
        self.minds.retain(|foe, _| foe.is_alive());
        // No one is set upon during a shot.
        let awake = players
            .iter()
            .copied()
            .filter(|player| player.is_alive() && !story::is_watching(*player));
        let mut is_peace = true;
        for foe in objects::tagged(TAG)
            .into_iter()
            .filter(|foe| foe.is_alive())
        {
            let (mind, is_warden) = (self.minds.entry(foe).or_default(), foe.has_tag(warden::TAG));
            let player = nearest(foe, awake.clone(), SIGHT)
                .filter(|_| !is_warden || self.warden.is_roused());
            // A companion draws only those who are much nearer to them.
            let quarry = player.map(|player| {
                nearest(foe, companion, foe.distance_to(player) / 3.0)
                    .filter(|_| !is_warden)
                    .unwrap_or(player)
            });
            foe.set_target(quarry);
            is_peace &= player.is_none_or(|player| {
                !is_warden && foe.position().distance(player.position()) > MENACE
            });
            if mind.roaming.is_stuck_for(PATIENCE) && !is_warden {
                foe.drain(f32::from(u16::MAX), None);
            }
        }
        flag("peace", is_peace);
    }
}

impl Mind {
    fn hunt(&mut self, foe: Object, quarry: Object, turn: &mut Timer) {
        let [pace, reach, rest] =
            ["pace", "reach", "rest"].map(|name| foe.number(name).unwrap_or_default());
        if foe.doing().is_some() {
            self.resting = Timer::after(rest * random::number(0.5..1.5));
            return;
        }
        let (here, there) = (foe.position(), quarry.position());
        let within = if here.distance(there) > reach || space::in_sight(here, there) {
            reach
        } else {
            0.0
        };
        let is_its_turn = !turn.is_running() || foe.has_tag(warden::TAG);
        if self.roaming.go(foe, there, within, pace) && is_its_turn && !self.resting.is_running() {
            *turn = Timer::after(TURN);
            let attacks = foe.text("attacks").unwrap_or_default();
            if let Some(attack) = random::pick(&attacks.split_whitespace().collect::<Vec<_>>()) {
                foe.perform(attack);
            }
        }
    }
}
