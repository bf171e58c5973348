//! Shots, prompts and dialogue, driven by real key events.

use crate::display::Sitting;
use crate::*;

#[test]
fn keys_skip_a_shot_talk_to_someone_and_choose_an_answer() {
    let room = r#"(format: 1, name: "", mods: { "base": "1", "valley": "1" }, objects: [
        (id: "start", kind: "base:start", at: (0, 0, 0), props: { "player": "valley:traveller" }),
        (id: "eye", kind: "base:camera", at: (0, 3, 5), props: { "when": "!never", "lasts": 60, "sets": "shown" }),
        (id: "osk", kind: "valley:companion", at: (0, 0, -1.5), props: { "who": "osk", "says": "valley:osk" }),
    ])"#;
    let sitting = Sitting::begin(
        Desk::with(&[("r.ron", room)]),
        "play r.ron --json",
        (640, 360),
    );
    if sitting.after("version", "the game begins", |_| true)["paused"] == true {
        sitting.after("key Escape", "it resumes", |state| state["paused"] == false);
    }
    let has = |state: &Value, flag: &str| state["flags"].as_array().unwrap().contains(&flag.into());
    let ticks = |state: &Value| state["ticks"].as_u64().unwrap();
    let mut state = sitting.after("version", "the shot begins", |state| has(state, "shown"));
    // Past the shot, to Osk, over his first page, and his first choice.
    for key in ["q", "e", "e", "e"] {
        assert!(!has(&state, "osk"));
        let then = ticks(&state);
        state = sitting.after(&format!("key {key}"), "some ticks pass", |state| {
            ticks(state) > then + 60
        });
    }
    sitting.after("version", "Osk comes along", |state| has(state, "osk"));
}
