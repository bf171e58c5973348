//! Whatever is tagged `hunter` waits until a player is near, runs up, walks the last few steps, and attacks.

use std::collections::BTreeMap;

use mod_api::space::Route;
use mod_api::{Mod, Object, objects};
use serde::{Deserialize, Serialize};

/// Metres within which it attacks, and within which it slows to a walk.
const STRIKING: f32 = 1.7;
const WARY: f32 = 4.5;

/// The route of each that has woken.
#[derive(Default, Serialize, Deserialize)]
struct Hunt(BTreeMap<Object, Route>);

mod_api::export_mod!(Hunt);

impl Mod for Hunt {
    fn tick(&mut self) {
        self.0.retain(|hunter, _| hunter.exists());
        for hunter in objects::tagged("hunter") {
            let prey = objects::nearest_player(hunter.position());
            let (metres, number) = (hunter.distance_to(prey), |name| {
                hunter.number(name).unwrap_or(0.0)
            });
            if hunter.doing().is_some() || metres > number("sight") && !self.0.contains_key(&hunter)
            {
                continue;
            }
            let route = self.0.entry(hunter).or_default();
            if metres > STRIKING {
                hunter.steer(
                    route.towards(hunter, prey.position())
                        * number(if metres > WARY { "run" } else { "walk" }),
                );
            } else {
                hunter.face_towards(prey);
                hunter.perform("attack");
            }
        }
    }
}
