//! An enemy that appears ahead of the player and follows them. While the game is running, save a
//! change to this file and it takes effect there. `sdk/wit/api.wit` lists all that a mod can do.

use mod_api::{Mod, events, heading, hud, log, objects, space, text};
use serde::{Deserialize, Serialize};

/// Its file is in `kinds`.
const KIND: &str = "newcomer";

/// All that the mod remembers. It is kept when the code is reloaded.
#[derive(Default, Serialize, Deserialize)]
struct State {
    wounds: u32,
}

mod_api::export_mod!(State);

impl Mod for State {
    fn start(&mut self) {
        let player = objects::players()[0];
        let ahead = heading(player.yaw() + 20.0) * 8.0;
        if let Some(spot) = space::open_spot(KIND, player.position(), ahead) {
            objects::spawn(KIND, spot, player.yaw() + 180.0);
            log!("it rises at {spot:.1}");
        }
    }

    fn tick(&mut self) {
        let enemies = objects::of_kind(KIND);
        for &enemy in &enemies {
            let player = objects::nearest_player(enemy.position());
            if enemy.distance_to(player) > 1.3 {
                let speed = enemy.number("speed").unwrap_or(0.0);
                enemy.steer(enemy.direction_to(player) * speed);
            } else if enemy.can_perform("lash") {
                enemy.face_towards(player);
                enemy.perform("lash");
            }
        }
        for hit in events::hits() {
            if enemies.contains(&hit.attacker) {
                self.wounds += 1;
                hud::toast(&text!("IT FOUND YOU: $wounds", wounds = self.wounds));
            }
        }
    }
}
