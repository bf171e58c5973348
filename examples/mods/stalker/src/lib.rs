//! A hunter that finds its way round walls. It creeps while it is watched, and runs when it isn't.

use std::collections::BTreeMap;

use mod_api::space::{self, Route};
use mod_api::{Mod, Object, heading, objects, sounds};
use serde::{Deserialize, Serialize};

const KIND: &str = "stalker";
/// Metres from which it springs.
const SPRING: f32 = 2.8;

#[derive(Default, Serialize, Deserialize)]
struct Pack {
    hunts: BTreeMap<Object, Hunt>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Hunt {
    route: Route,
    has_crouched: bool,
}

mod_api::export_mod!(Pack);

impl Mod for Pack {
    /// A room that has no stalker of its own gets one.
    fn start(&mut self) {
        let player = objects::players()[0];
        let far = heading(player.yaw() - 15.0) * 11.0;
        if objects::of_kind(KIND).is_empty()
            && let Some(spot) = space::open_spot(KIND, player.position(), far)
        {
            objects::spawn(KIND, spot, player.yaw() + 180.0);
        }
    }

    fn tick(&mut self) {
        self.hunts.retain(|stalker, _| stalker.exists());
        for stalker in objects::of_kind(KIND) {
            if stalker.doing().is_none() {
                self.hunts.entry(stalker).or_default().go_on(stalker);
            }
        }
    }
}

impl Hunt {
    fn go_on(&mut self, stalker: Object) {
        let prey = objects::nearest_player(stalker.position());
        let in_sight = space::in_sight(stalker.position(), prey.position());
        if std::mem::take(&mut self.has_crouched) {
            stalker.perform("pounce");
        } else if !in_sight || stalker.distance_to(prey) > SPRING {
            let is_watched = in_sight && heading(prey.gaze()).dot(prey.direction_to(stalker)) > 0.7;
            let speed = stalker.number(if is_watched { "creep" } else { "run" });
            let way = self.route.towards(stalker, prey.position());
            stalker.steer(way * speed.unwrap_or(0.0));
        } else if stalker.can_perform("crouch") {
            // It takes aim now, so whoever sees it crouch can step aside.
            stalker.face_towards(prey);
            stalker.perform("crouch");
            sounds::play_at("growl", stalker.position(), 0.8);
            self.has_crouched = true;
        }
    }
}
