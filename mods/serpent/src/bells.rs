//! The bells, and the gates that they raise.

use std::collections::BTreeMap;

use mod_api::{Object, hud, objects, run, sounds, text};
use serde::{Deserialize, Serialize};

use crate::rules::{rule, stat, usable};

pub fn silent() -> Vec<Object> {
    let bells = objects::tagged("bell").into_iter();
    bells.filter(|&bell| stat(bell, "rung") == 0.0).collect()
}

pub fn within_reach(body: Object) -> Option<Object> {
    usable(body, &silent())
}

pub fn ring(bell: Object) {
    bell.set_number("rung", 1.0);
    sounds::play("toll", 1.0);
    hud::toast(if silent().len() == 1 {
        text!("THE GATE RISES")
    } else {
        text!("A BELL IS RUNG")
    });
}

/// They stand open once every bell is rung, except during a boss's fight.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Gates {
    /// Metres that each has been raised.
    raised: BTreeMap<Object, f32>,
    are_open: bool,
    are_moving: bool,
}

impl Gates {
    pub fn tick(&mut self, is_boss_awake: bool, is_survey: bool) {
        if is_survey {
            let left = silent().len();
            run::publish("bells_left", left as u32);
            if self.are_open != (left == 0 && !is_boss_awake) {
                (self.are_open, self.are_moving) = (!self.are_open, true);
                objects::tagged("gate")
                    .iter()
                    .for_each(|gate| sounds::play_at("gate", gate.position(), 1.0));
            }
        }
        if !std::mem::take(&mut self.are_moving) {
            return;
        }
        for gate in objects::tagged("gate") {
            let raised = self.raised.entry(gate).or_default();
            let goal = if self.are_open {
                stat(gate, "rise")
            } else {
                0.0
            };
            let most = stat(gate, "speed") * run::TICK_SECONDS;
            let (step, at) = ((goal - *raised).clamp(-most, most), gate.position());
            self.are_moving |= step.abs() > f32::EPSILON;
            // It never comes down on a player.
            if step > 0.0 || gate.distance_to(objects::nearest_player(at)) > rule("reach") {
                *raised += step;
                gate.place(at.with_y(at.y + step), gate.yaw());
            }
        }
    }
}
