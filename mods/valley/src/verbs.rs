//! The hook and the horn. Cutting and swimming are the engine's.

use mod_api::{Object, Vec3, events, heading, story, yaw_of};

use crate::{foes, nearest};

pub const RING: &str = "ring";
/// Metres above their feet: of a ring, and of a thrower's hand.
pub const RING_HEIGHT: f32 = 2.2;
const HAND: f32 = 1.3;
/// Metres within which a throw finds a foe, and within which the horn staggers them.
const ROPE: f32 = 12.0;
const EARSHOT: f32 = 9.0;

pub fn answer(body: Object) {
    // A press that has caught a ring is answered by a throw at that.
    let is_ringing = body.pressed("hook")
        && events::switched()
            .iter()
            .any(|switching| switching.user == Some(body) && switching.object.has_tag(RING));
    if body.pressed("hook") && story::holds("hook") && !is_ringing && body.can_perform("throw") {
        let here = body.position();
        let foe = nearest(body, foes::near(here, ROPE), ROPE);
        let ahead = here + heading(body.gaze()) * ROPE;
        throw(body, foe.map_or(ahead, Object::position) + Vec3::Y * HAND);
    }
    if body.pressed("horn") && story::holds("horn") && body.can_perform("blow") {
        body.perform("blow");
        for foe in foes::near(body.position(), EARSHOT) {
            if foe.number("poise").is_some() {
                body.launch("blast", foe.position() + Vec3::Y, Vec3::Y);
            }
        }
    }
}

pub fn throw(body: Object, at: Vec3) {
    let hand = body.position() + Vec3::Y * HAND;
    if let Some(way) = (at - hand).try_normalize() {
        body.face(yaw_of(way));
        body.perform("throw");
        body.launch("grapnel", hand, way);
    }
}
