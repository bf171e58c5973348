//! A mod's menus and lock-on, driven by real key and mouse events.

use crate::display::Sitting;
use crate::*;

#[test]
fn keys_choose_a_class_from_a_mods_menu_and_lock_on() {
    let room = r#"(format: 1, name: "", mods: { "base": "1", "serpent": "1" }, objects: [
        (id: "start", kind: "base:start", at: (0, 0, 0), props: { "player": "serpent:pilgrim" }),
        (id: "foe", kind: "serpent:penitent", at: (-8, 0, -8), props: { "sight": 0 }),
    ])"#;
    let sitting = Sitting::begin(
        Desk::with(&[("r.ron", room)]),
        "play r.ron --json",
        (640, 360),
    );
    if sitting.after("version", "the game begins", |_| true)["paused"] == true {
        sitting.after("key Escape", "it resumes", |state| state["paused"] == false);
    }
    // The lit line has a bright mark at its left.
    let lit = || {
        sitting
            .pixels(28..29, 0..360)
            .iter()
            .position(|[red, _, blue]| *red > 150 && *blue < 110)
    };
    let first = eventually("the menu is drawn", lit);
    sitting.xdotool("key w");
    eventually("W goes round to the last class", || {
        lit().filter(|line| *line > first + 27)
    });
    sitting.after("key e", "E chooses the Hexborn", |state| {
        state["values"]["serpent:casts"] == 8
    });
    sitting.after("key Tab", "Tab turns the camera to the foe", |state| {
        state["players"][0]["camera_yaw"] == 45
    });
    sitting.after("key c", "C casts at it", |state| {
        let mut objects = state["objects"].as_array().unwrap().iter();
        objects.any(|object| object["id"] == "foe" && object["health"].as_f64() < Some(200.0))
    });
}
