//! A player: what they carry, their healing, and their coming back when they fall or are lost.

use mod_api::{Object, Timer, Vec3, hud, run, sounds, space, story, text};
use serde::{Deserialize, Serialize};

use crate::{SURVEY, choose, verbs};

/// Metres a second, with the float.
const SWIMMING: f32 = 2.8;
/// Health a second, while no foe is near.
const MENDING: f32 = 10.0;
/// Metres of water in which a traveller floats, and the seconds that one with no float can bear it.
const OUT_OF_DEPTH: f32 = 1.3;
const FLOUNDERING: f32 = 1.5;
/// Seconds that the dead lie.
const LYING: f32 = 3.0;
/// Metres between the places that they leave for followers.
const PACE: f32 = 1.5;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Traveller {
    /// The one that they hold.
    pub wheel: Option<Object>,
    /// Two places where they have stood, the older first.
    trail: [Vec3; 2],
    rising: Timer,
    sinking: Timer,
    is_wet: bool,
}

impl Traveller {
    pub fn tick(&mut self, body: Object, waymark: Vec3, is_survey: bool) {
        if !body.is_alive() {
            if self.rising.rings_every(LYING) {
                self.rising = Timer::default();
                body.revive();
                self.put_back(body, waymark, text!("THE WATER GIVES YOU BACK"));
            }
            return;
        }
        verbs::answer(body);
        if body.pressed("recall") {
            if story::holds("peace") {
                self.put_back(body, waymark, text!("YOU FIND THE ROAD AGAIN"));
            } else {
                hud::toast_for(body, text!("NOT WITH THE DROWNED UPON YOU"));
            }
        } else if is_survey {
            self.survey(body, waymark);
        }
        let is_hauling = self.wheel.is_some() && body.doing().is_none() && story::holds("peace");
        choose(body, "hauling", is_hauling);
    }

    /// A place that they have just come from.
    pub fn behind(&self) -> Vec3 {
        self.trail[0]
    }

    pub fn put_back(&mut self, body: Object, waymark: Vec3, saying: &str) {
        body.place(waymark, 0.0);
        (self.trail, self.sinking) = ([waymark; 2], Timer::default());
        hud::toast_for(body, saying);
        let count = run::published("valley:put-back").unwrap_or_default();
        run::publish("put-back", count + 1.0);
    }

    fn survey(&mut self, body: Object, waymark: Vec3) {
        for gear in ["sword", "float", "horn", "hook"] {
            let is_spent = gear == "sword" && story::holds("sealed");
            choose(body, gear, story::holds(gear) && !is_spent);
        }
        let swims = buoy(body);
        mend(body);
        let here = body.position();
        let depth = space::depth(here);
        if !std::mem::replace(&mut self.is_wet, depth > 0.5) && self.is_wet {
            sounds::play_at("splash", here, 0.7);
        }
        let is_borne = depth > 1.0 || here.y - space::floor(here) < 0.1;
        if is_borne && here.distance(self.trail[1]) > PACE {
            self.trail = [self.trail[1], here];
        }
        if swims || depth < 1.0 || space::depth(here.with_y(space::floor(here))) < OUT_OF_DEPTH {
            self.sinking = Timer::default();
        } else if self.sinking.rings_every(FLOUNDERING) {
            self.put_back(
                body,
                waymark,
                text!("YOU CAN'T SWIM, AND ARE WASHED ASHORE"),
            );
        }
    }
}

/// Lets a traveller or a companion swim once the float is theirs, and says whether it is.
pub fn buoy(body: Object) -> bool {
    let swims = story::holds("float");
    if swims && body.number("swim") == Some(0.0) {
        body.set_number("swim", SWIMMING);
    }
    swims
}

/// One survey's healing of a traveller or a companion.
pub fn mend(body: Object) {
    if story::holds("peace") && body.is_alive() {
        body.heal(MENDING * SURVEY as f32 * run::TICK_SECONDS);
    }
}
