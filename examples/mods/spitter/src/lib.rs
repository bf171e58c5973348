//! An enemy that keeps its distance and spits, and that bursts when it dies.

use mod_api::{Mod, Object, Vec3, events, heading, objects, sounds, space};
use serde::{Deserialize, Serialize};

const KIND: &str = "spitter";
/// The nearest and farthest that it likes its prey, in metres.
const RANGE: (f32, f32) = (4.5, 8.0);

/// Everything about a spitter is in the world, so there is nothing to remember.
#[derive(Default, Serialize, Deserialize)]
struct Brood {}

mod_api::export_mod!(Brood);

impl Mod for Brood {
    /// A room that has no spitters of its own gets two.
    fn start(&mut self) {
        let player = objects::players()[0];
        if objects::of_kind(KIND).is_empty() {
            for yaw in [player.yaw() - 14.0, player.yaw() + 14.0] {
                if let Some(spot) = space::open_spot(KIND, player.position(), heading(yaw) * 9.0) {
                    objects::spawn(KIND, spot, yaw + 180.0);
                }
            }
        }
    }

    fn tick(&mut self) {
        let spitters = objects::of_kind(KIND);
        for &spitter in spitters.iter().filter(|spitter| spitter.doing().is_none()) {
            harry(spitter, objects::nearest_player(spitter.position()));
        }
        for death in events::deaths() {
            if spitters.contains(&death.object) {
                burst(death.object);
            }
        }
    }
}

fn harry(spitter: Object, prey: Object) {
    let distance = spitter.distance_to(prey);
    let has_a_shot = distance <= RANGE.1 && space::in_sight(spitter.position(), prey.position());
    let advance = spitter.direction_to(prey) * spitter.number("speed").unwrap_or(0.0);
    if has_a_shot && spitter.can_perform("spit") {
        // The move itself lets the glob go, when its wind-up is over.
        spitter.face_towards(prey);
        spitter.perform("spit");
        sounds::play_at("spit", spitter.position(), 0.7);
    } else if distance < RANGE.0 {
        spitter.steer(-advance);
    } else if !has_a_shot {
        spitter.steer(advance);
    }
}

fn burst(spitter: Object) {
    let middle = spitter.position() + Vec3::Y * 0.7;
    for eighth in 0..8u8 {
        spitter.launch("glob", middle, heading(45.0 * f32::from(eighth)));
    }
}
