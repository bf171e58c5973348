//! Mab's goats, who follow once called, stay once penned, and turn up later on the high road.

use std::collections::BTreeMap;

use mod_api::{Object, Timer, objects, random, sounds, story};
use serde::{Deserialize, Serialize};

use crate::linked;
use crate::roaming::Roaming;

pub const TAG: &str = "goat";
/// Metres: from its pen at which it makes for that, and from a player at which it stops.
const HOMING: f32 = 9.0;
const HEEL: f32 = 3.2;
/// Metres a second.
const TROT: f32 = 4.8;

#[derive(Default, Serialize, Deserialize)]
pub struct Goats(BTreeMap<Object, Goat>);

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Goat {
    stage: Stage,
    roaming: Roaming,
    bleating: Timer,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
enum Stage {
    #[default]
    Astray,
    Following,
    Penned,
    Wandered,
}

impl Goats {
    pub fn tick(&mut self, is_survey: bool) {
        if is_survey {
            for body in objects::tagged(TAG) {
                self.0.entry(body).or_default().survey(body);
            }
            let is_herding = self.0.values().any(|goat| goat.stage == Stage::Following);
            crate::flag("herding", is_herding);
        }
        for (&body, goat) in &mut self.0 {
            if goat.stage == Stage::Following && body.exists() {
                goat.follow(body);
            }
        }
    }
}

impl Goat {
    fn survey(&mut self, body: Object) {
        if self.bleating.rings_every(random::number(3.0..8.0)) {
            sounds::play_at("bleat", body.position(), 0.8);
        }
        match (self.stage, linked(body, "later")) {
            (Stage::Astray, _) if body.number("on") == Some(1.0) => self.stage = Stage::Following,
            (Stage::Penned, Some(ledge)) if story::holds("goats hook") => {
                body.place(ledge.position(), ledge.yaw());
                self.stage = Stage::Wandered;
            }
            _ => {}
        }
    }

    fn follow(&mut self, body: Object) {
        let player = objects::nearest_player(body.position());
        match linked(body, "pen").filter(|pen| body.distance_to(*pen) < HOMING) {
            Some(pen) if self.roaming.go(body, pen.position(), 1.2, TROT) => {
                self.stage = Stage::Penned;
                story::set_flags(&body.text("home").unwrap_or_default());
            }
            // One that is left far behind waits to be come back for.
            None if body.distance_to(player) < 30.0 => {
                self.roaming.go(body, player.position(), HEEL, TROT);
            }
            _ => {}
        }
    }
}
