//! A body finding its way, and knowing when it is getting nowhere.

use mod_api::space::Route;
use mod_api::{Object, Vec3, run};
use serde::{Deserialize, Serialize};

/// Metres that count as getting somewhere.
const PROGRESS: f32 = 1.5;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Roaming {
    route: Route,
    /// Where it last got to, and the seconds that it has tried for since.
    mark: Vec3,
    stalled: f32,
}

impl Roaming {
    /// One tick's walk. Says whether it is `within` so many metres of `goal` already.
    pub fn go(&mut self, body: Object, goal: Vec3, within: f32, speed: f32) -> bool {
        let here = body.position();
        let is_there = (goal - here).with_y(0.0).length() <= within && (goal - here).y.abs() < 2.0;
        if is_there || here.distance(self.mark) > PROGRESS {
            (self.mark, self.stalled) = (here, 0.0);
        }
        if !is_there {
            self.stalled += run::TICK_SECONDS;
            body.steer(self.route.towards(body, goal) * speed);
        }
        is_there
    }

    pub fn is_stuck_for(&self, seconds: f32) -> bool {
        self.stalled > seconds
    }
}
