//! Things that appear as the story reaches them.

use mod_api::{Object, heading, objects, sounds, space};

pub const TAG: &str = "arrival";

pub fn bring(arrival: Object) {
    let (middle, yaw) = (arrival.position(), arrival.yaw());
    let [count, apart] = ["count", "apart"].map(|name| arrival.number(name).unwrap_or_default());
    let [kind, sound] = ["kind", "sound"].map(|name| arrival.text(name).unwrap_or_default());
    for place in (0..count as u8).filter(|_| !kind.is_empty()) {
        let at = middle + heading(yaw + 90.0) * apart * (f32::from(place) - (count - 1.0) / 2.0);
        objects::spawn(&kind, at.with_y(at.y.max(space::floor(at))), yaw);
    }
    if !sound.is_empty() {
        sounds::play_at(&sound, middle, 1.0);
    }
}
