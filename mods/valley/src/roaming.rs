//! A body finding its way, and knowing when it is getting nowhere.

use mod_api::space::Route;
use mod_api::{Object, Timer, Vec3, run};
use serde::{Deserialize, Serialize};

/// Metres that count as getting somewhere.
const PROGRESS: f32 = 1.5;
/// Seconds between looks at whether someone is in its way, which a route knows nothing of.
const GLANCE: f32 = 0.3;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Roaming {
    route: Route,
    /// Where it last got to, and the seconds that it has tried for since.
    mark: Vec3,
    stalled: f32,
    /// Where it was at its last glance, and whether it has been stepping aside since.
    glanced: (Vec3, Timer),
    is_blocked: bool,
}

impl Roaming {
    /// One tick's walk. Says whether it is `within` so many metres of `goal` already.
    pub fn go(&mut self, body: Object, goal: Vec3, within: f32, speed: f32) -> bool {
        let here = body.position();
        let is_there = (goal - here).with_y(0.0).length() <= within && (goal - here).y.abs() < 2.0;
        if is_there || here.distance(self.mark) > PROGRESS {
            (self.mark, self.stalled) = (here, 0.0);
        }
        if is_there || !self.glanced.1.is_running() {
            self.is_blocked = !is_there && here.distance(self.glanced.0) < 0.15 * speed * GLANCE;
            self.glanced = (here, Timer::after(GLANCE));
        }
        if !is_there {
            self.stalled += run::TICK_SECONDS;
            let way = self.route.towards(body, goal);
            let aside = way.cross(Vec3::Y);
            body.steer(if self.is_blocked { aside } else { way } * speed);
        }
        is_there
    }

    pub fn is_stuck_for(&self, seconds: f32) -> bool {
        self.stalled > seconds
    }
}
