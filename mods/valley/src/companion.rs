//! Wren or Osk, who follows, fights, and does whatever the one command means where it is given.

use mod_api::{Object, Timer, Vec3, objects, run, sounds, story, text};
use serde::{Deserialize, Serialize};

use crate::roaming::Roaming;
use crate::{choose, flag, foes, linked, nearest, traveller};

/// Metres from the leader: at which they stop, and past which they run.
const HEEL: f32 = 2.6;
const HURRY: f32 = 4.5;
/// Metres from the leader within which a post can be taken, and past which they are lost.
const CALL: f32 = 20.0;
const LOST: f32 = 32.0;
/// Metres from the leader within which they fight unasked.
const GUARD: f32 = 6.0;
/// Seconds: of getting nowhere before they are lost, of lying hurt, and between blows.
const PATIENCE: f32 = 4.0;
const LYING: f32 = 6.0;
const BREATH: f32 = 2.2;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
enum Order {
    #[default]
    Follow,
    Wait,
    Hold(Object),
    Attack(Object),
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Companion {
    body: Option<Object>,
    order: Order,
    /// What the command would now mean.
    offer: Order,
    is_posted: bool,
    roaming: Roaming,
    rising: Timer,
    resting: Timer,
    catch_ups: u32,
}

fn is_wanted(post: Object) -> bool {
    post.text("when").is_some_and(|when| story::holds(&when))
}

impl Companion {
    pub fn name(&self) -> Option<(String, String)> {
        self.body?.text("who").zip(self.body?.text("name"))
    }

    /// Their body, if foes can go for it.
    pub fn fighter(&self) -> Option<Object> {
        self.body.filter(|body| body.is_alive() && !self.is_posted)
    }

    pub fn is_at_post(&self, body: Object) -> bool {
        self.is_posted && self.body == Some(body)
    }

    /// What the command would do, in words.
    pub fn offer(&self) -> Option<String> {
        let words = match self.offer {
            Order::Follow => text!("follow me").into(),
            Order::Wait => text!("wait here").into(),
            Order::Attack(_) => text!("attack").into(),
            Order::Hold(post) => post.text("order")?,
        };
        Some(text!("$name, $order", name = self.name()?.1, order = words))
    }

    /// `behind` is where they turn up if they are lost.
    pub fn tick(&mut self, leader: Object, behind: Vec3, is_survey: bool) {
        if is_survey {
            self.survey(leader);
        }
        let Some(body) = self.body else { return };
        if !body.is_alive() {
            if self.rising.rings_every(LYING) {
                self.rising = Timer::default();
                body.revive();
                self.catch_up(body, behind);
            }
            return;
        }
        if leader.pressed("command") {
            self.order = self.offer;
            sounds::play_at("command", leader.position(), 1.0);
        }
        self.obey(body, leader);
        if body.distance_to(leader) > LOST || self.roaming.is_stuck_for(PATIENCE) {
            self.catch_up(body, behind);
        }
    }

    fn survey(&mut self, leader: Object) {
        let mut all = objects::tagged("companion").into_iter();
        let chosen = all.find(|body| {
            body.text("who")
                .is_some_and(|who| story::holds(&format!("{who} !pair")))
        });
        // One whose place a second player has taken goes back to the beacon.
        if let Some(dismissed) = self.body.filter(|_| chosen.is_none()) {
            dismissed.revive();
            choose(dismissed, "hauling", false);
            self.order = Order::Follow;
        }
        self.body = chosen;
        self.order = match self.order {
            Order::Hold(post) if !is_wanted(post) => Order::Follow,
            Order::Attack(foe) if !foe.is_alive() => Order::Follow,
            order => order,
        };
        self.is_posted &=
            matches!(self.order, Order::Hold(_)) && chosen.is_some_and(Object::is_alive);
        flag("posted", self.is_posted);
        let Some(body) = chosen else { return };
        traveller::buoy(body);
        traveller::mend(body);
        let posts = objects::tagged("post")
            .into_iter()
            .filter(|post| is_wanted(*post));
        let foe = || {
            nearest(
                leader,
                foes::near(leader.position(), CALL / 2.0),
                CALL / 2.0,
            )
        };
        self.offer = (nearest(leader, posts, CALL).map(Order::Hold))
            .or_else(|| foe().map(Order::Attack))
            .unwrap_or(if self.order == Order::Follow {
                Order::Wait
            } else {
                Order::Follow
            });
        run::publish("catch-ups", self.catch_ups);
    }

    fn obey(&mut self, body: Object, leader: Object) {
        let foe = match self.order {
            Order::Attack(foe) => Some(foe),
            Order::Follow => nearest(body, foes::near(leader.position(), GUARD), CALL)
                .filter(|foe| foe.target().is_some()),
            _ => None,
        };
        body.set_target(foe.filter(|foe| body.distance_to(*foe) < HURRY));
        let mut wheel = None;
        match (self.order, foe) {
            (_, Some(foe)) => {
                if self.roaming.go(body, foe.position(), 1.9, 4.5) && !self.resting.is_running() {
                    body.perform("attack");
                    self.resting = Timer::after(BREATH);
                }
            }
            (Order::Hold(post), _) => {
                self.is_posted = self.roaming.go(body, post.position(), 0.5, 4.5);
                wheel = linked(post, "works").filter(|_| self.is_posted);
            }
            (Order::Wait, _) => {}
            _ => {
                let speed = if body.distance_to(leader) > HURRY {
                    5.6
                } else {
                    3.0
                };
                self.roaming.go(body, leader.position(), HEEL, speed);
            }
        }
        if let Some(wheel) = wheel.filter(|wheel| wheel.number("on") == Some(0.0)) {
            body.face_towards(wheel);
            body.work(wheel);
        }
        choose(body, "hauling", wheel.is_some());
    }

    fn catch_up(&mut self, body: Object, behind: Vec3) {
        body.place(behind, body.yaw());
        (self.order, self.roaming) = (Order::Follow, Roaming::default());
        self.catch_ups += 1;
    }
}
