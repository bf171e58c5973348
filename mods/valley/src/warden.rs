//! The Weir-warden's fight: it wakes, refloods the pool at half health, and partly mends if it is left alone.

use mod_api::{Object, objects, run, sounds, story};
use serde::{Deserialize, Serialize};

use crate::{linked, nearest};

pub const TAG: &str = "weir-warden";
/// Metres within which it wakes, and past which it gives up.
const WAKING: f32 = 14.0;
const LEAVING: f32 = 26.0;
/// Multiplies its pace, and divides its rests, in its second phase.
const FURY: f32 = 1.5;
/// The share of its health that it regains as it gives up. It is less than a good try takes, so a player who keeps dying still gains.
const MENDING: f32 = 0.25;

/// Its phase: 0 while it sleeps.
#[derive(Default, Serialize, Deserialize)]
pub struct Warden(u8);

pub fn body() -> Option<Object> {
    objects::tagged(TAG).first().copied()
}

impl Warden {
    pub fn is_roused(&self) -> bool {
        self.0 > 0
    }

    pub fn survey(&mut self, players: &[Object]) {
        let Some(warden) = body() else { return };
        let within = |metres| {
            nearest(
                warden,
                players.iter().copied().filter(|player| player.is_alive()),
                metres,
            )
            .is_some()
        };
        let phase = match self.0 {
            _ if !warden.is_alive() => 0,
            0 => u8::from(within(WAKING)),
            _ if !within(LEAVING) => 0,
            1 if warden.vitals().health.fraction() <= 0.5 && warden.can_perform("roar") => 2,
            phase => phase,
        };
        if !warden.is_alive() {
            story::set_flags("warden-down");
        }
        if phase != self.0 {
            self.enter(warden, phase);
        }
    }

    fn enter(&mut self, warden: Object, phase: u8) {
        if phase > 0 {
            warden.perform("roar");
        } else if warden.is_alive() {
            let health = warden.vitals().health;
            // Reviving is what takes it back to its place.
            warden.revive();
            warden.drain(((1.0 - MENDING) * health.most - health.now).max(0.0), None);
        }
        if phase == 2 || self.0 == 2 {
            let times = if phase == 2 { FURY } else { 1.0 / FURY };
            for (name, times) in [("pace", times), ("rest", 1.0 / times)] {
                warden.set_number(
                    name,
                    (warden.number(name).unwrap_or_default() * times).min(10.0),
                );
            }
            sounds::play(if phase == 2 { "surge" } else { "drain" }, 1.0);
        }
        story::set_flags(["!reflood", "roused", "reflood"][usize::from(phase)]);
        if let Some(hall) = linked(warden, "hall").filter(|hall| hall.text("music").is_some()) {
            hall.set_text("music", if phase > 0 { "valley:theme-warden" } else { "" });
        }
        run::publish("phase", phase);
        self.0 = phase;
    }
}
