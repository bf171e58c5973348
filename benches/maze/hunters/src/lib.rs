//! The benchmark's mod: hunters find their way to the player, and runners go straight there.

use mod_api::space::Routes;
use mod_api::{Mod, objects};
use serde::{Deserialize, Serialize};

/// Metres a second.
const SPEED: f32 = 4.0;

#[derive(Default, Serialize, Deserialize)]
struct Hunt(Routes);

mod_api::export_mod!(Hunt);

impl Mod for Hunt {
    fn tick(&mut self) {
        let (hunters, prey) = (objects::tagged("hunter"), objects::players()[0].position());
        if hunters.is_empty() {
            let runners = objects::tagged("runner");
            let places = objects::positions(&runners).into_iter();
            objects::steer(
                &runners,
                places.map(|at| (prey - at).normalize_or_zero() * SPEED),
            );
        } else {
            let ways = self.0.towards(&hunters, prey).into_iter();
            objects::steer(&hunters, ways.map(|way| way * SPEED));
        }
    }
}
