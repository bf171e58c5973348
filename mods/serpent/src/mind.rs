//! One foe that is awake: closing in, circling, waiting its turn and attacking.

use mod_api::space::{self, Route};
use mod_api::{Object, Timer, Vec3, random};
use serde::{Deserialize, Serialize};

use crate::rules::{rule, stat};
use crate::tactics;

/// Metres. What is lower doesn't stop it, and what is narrower it doesn't try to pass through.
const KNEES: Vec3 = Vec3::new(0.0, 0.7, 0.0);
const GIRTH: f32 = 0.3;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Mind {
    /// With none, it goes home.
    pub prey: Option<Object>,
    /// The kind whose tactics it uses, and its row of `phases`, if it has any.
    pub school: String,
    pub phase: String,
    /// A move that it makes as soon as it is free, before any tactic.
    pub urge: Option<String>,
    /// The tactic that its string goes on with.
    pub sequel: Option<String>,
    /// Whether it has the turn to attack.
    pub is_attacking: bool,
    home: Vec3,
    pause: Timer,
    patience: Timer,
    /// 1 or -1.
    circling: f32,
    route: Route,
}

impl Mind {
    pub fn woken(foe: Object) -> Self {
        let school = foe.text("fights_as").unwrap_or_default();
        Self {
            school,
            home: foe.position(),
            ..Self::default()
        }
    }

    pub fn turn_on(&mut self, foe: Object, prey: Object) {
        (self.prey, self.patience) = (Some(prey), Timer::after(rule("patience")));
        foe.set_target(self.prey);
        foe.set_guard(stat(foe, "guards") > 0.0);
    }

    /// It gives up on prey that is dead, or that it has lost sight of for too long.
    pub fn review(&mut self, foe: Object) {
        let Some(prey) = self.prey else { return };
        let there = prey.position();
        if space::in_sight(foe.position(), there) && there.distance(self.home) < stat(foe, "leash")
        {
            self.patience = Timer::after(rule("patience"));
        }
        if !prey.is_alive() || !self.patience.is_running() {
            (self.prey, self.sequel, self.is_attacking) = (None, None, false);
            foe.set_target(None);
            foe.set_guard(false);
        }
    }

    /// Says whether it is still awake.
    pub fn tick(&mut self, foe: Object, is_turn_free: bool) -> bool {
        if foe.doing().is_some() {
            return true;
        }
        let here = foe.position();
        let Some(prey) = self.prey else {
            let way = self.route.towards(foe, self.home);
            foe.steer(way * stat(foe, "walk_speed"));
            return way != Vec3::ZERO && here.distance(self.home) > 1.0;
        };
        if self.go_on(foe) {
            return true;
        }

        let there = prey.position();
        let (way, metres) = (there - here).with_y(0.0).normalize_and_length();
        let is_keen = !self.pause.is_running() && (is_turn_free || stat(foe, "waits_turn") == 0.0);
        let is_clear = space::sweep(here + KNEES, there + KNEES, GIRTH) >= metres - 0.05;
        if is_keen
            && (is_clear || space::in_sight(here, there))
            && let Some(tactic) = tactics::choose(&self.school, &self.phase, metres, |name| {
                foe.can_perform(name)
            })
        {
            foe.perform(&tactic.action);
            (self.sequel, self.is_attacking) = (tactic.sequel(), true);
            return true;
        }

        let (standoff, walk) = (stat(foe, "standoff"), stat(foe, "walk_speed"));
        let speed = if metres > standoff + rule("charge_from") {
            stat(foe, "run_speed")
        } else {
            walk
        };
        foe.steer(match () {
            () if !is_clear => self.route.towards(foe, there) * speed,
            () if metres > standoff || is_keen && stat(foe, "waits_turn") > 0.0 => way * speed,
            () => {
                (way.cross(Vec3::Y) * self.circling + way * (metres / standoff - 1.0))
                    * walk
                    * rule("circling")
            }
        });
        true
    }

    /// Makes the move that is owed, if one is. Otherwise any string is over, and it pauses.
    fn go_on(&mut self, foe: Object) -> bool {
        let sequel = self.sequel.as_deref().and_then(tactics::named);
        if let Some(action) = self
            .urge
            .as_deref()
            .or(sequel.map(|tactic| tactic.action.as_str()))
        {
            if foe.can_perform(action) {
                foe.perform(action);
                self.sequel = sequel
                    .filter(|_| self.urge.is_none())
                    .and_then(|tactic| tactic.sequel());
                self.urge = None;
                return true;
            }
            self.sequel = None;
        }
        if std::mem::take(&mut self.is_attacking) {
            self.pause = Timer::after(stat(foe, "pause") * random::number(0.5..1.5));
            self.circling = if random::chance(0.5) { 1.0 } else { -1.0 };
        }
        false
    }
}
