//! A modder's round in the real window: an edit shows with no restart, and a fault ends nothing.

use crate::display::Sitting;
use crate::modding::TICK;
use crate::*;

/// Has ALSA play into a file.
const NO_SPEAKER: &str =
    r#"pcm.!default { type file; file "heard.raw"; format "raw"; slave.pcm { type null } }"#;

pub fn has_toast(state: &Value, text: &str) -> bool {
    state["toasts"]
        .as_array()
        .unwrap()
        .iter()
        .any(|toast| toast["text"] == text)
}

pub fn is_paused(state: &Value) -> bool {
    state["paused"] == true
}

impl Sitting {
    pub fn with_mod(desk: Desk, arguments: &str) -> Self {
        let sitting = Self::begin(desk, &format!("play --json {arguments}"), (640, 360));
        if is_paused(&sitting.after("version", "the game begins", |_| true)) {
            sitting.after("key Escape", "it resumes", |state| !is_paused(state));
        }
        sitting
    }

    pub fn waits_to_be_told(&self, words: &str) {
        eventually(words, || self.errors().contains(words).then_some(()));
    }

    /// Whether there is much green lettering or colour within these columns and rows.
    pub fn shows_green(
        &self,
        across: std::ops::Range<usize>,
        down: std::ops::Range<usize>,
    ) -> bool {
        let is_green =
            |[red, green, blue]: [u8; 3]| green > 90 && green - 20 > red && green - 8 > blue;
        self.pixels(across, down)
            .into_iter()
            .filter(|pixel| is_green(*pixel))
            .count()
            > 20
    }
}

#[test]
fn saved_code_and_data_show_in_the_running_game_and_a_broken_edit_leaves_it_running() {
    let desk = Desk::with(&[("no-speaker.conf", NO_SPEAKER)]);
    desk.run("mod new wisp").succeeds();
    desk.build("wisp").succeeds();
    // The game builds in its own home, which here is one that has compiled the SDK already.
    std::fs::create_dir_all(desk.path("home/cache")).unwrap();
    std::os::unix::fs::symlink(
        Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache/build"),
        desk.path("home/cache/build"),
    )
    .unwrap();
    desk.copy_in("examples/mods/waves/sounds", "wisp/sounds");
    desk.edit("wisp/kinds/wisp.ron", "default: 10", "default: 1");
    // With no wind and no hum, what is heard is the mod's own.
    desk.write("quiet.ron", r#"(format: 1, name: "", mods: { "base": "1" }, objects: [(id: "start", kind: "base:start", at: (0, 0, 0))])"#);
    let sitting = Sitting::with_mod(desk, "quiet.ron --mod wisp");
    let desk = &sitting.desk;
    let met = sitting.after("version", "it finds the player", |state| {
        has_toast(state, "IT FOUND YOU: 1")
    });
    sitting.waits_to_be_told("[wisp 0.00 s] it rises at");
    assert!(
        !desk.path("heard.raw").exists(),
        "a silent game needs no device"
    );
    desk.edit(
        "wisp/src/lib.rs",
        "self.wounds += 1;",
        "self.wounds += one;",
    );
    sitting.waits_to_be_told("cannot find value `one`");
    desk.edit(
        "wisp/src/lib.rs",
        "+= one;",
        r#"= self.wounds.min(1) + 100; mod_api::sounds::play("horn", 1.0);"#,
    );
    let changed = sitting.after("version", "the new code runs", |state| {
        has_toast(state, "IT FOUND YOU: 101")
    });
    sitting.waits_to_be_told("Reloaded");
    assert_eq!(
        (&changed["toasts"][0], &changed["faults"]),
        (&met["toasts"][0], &met["faults"])
    );
    eventually("the horn is heard", || {
        let heard = std::fs::read(desk.path("heard.raw")).ok()?;
        (heard.iter().filter(|byte| **byte != 0).count() > 50_000).then_some(())
    });

    let (middle, corner) = ((250..390, 150..300), (420..630, 65..130));
    desk.edit(
        "wisp/materials.ron",
        r##"("#1a6470", 0.12)"##,
        r##"("#00ff00", 3)"##,
    );
    eventually("it turns green", || {
        sitting
            .shows_green(middle.0.clone(), middle.1.clone())
            .then_some(())
    });
    let shows_the_log = || sitting.shows_green(corner.0.clone(), corner.1.clone());
    assert!(!shows_the_log());
    sitting.xdotool("key F3");
    eventually("F3 shows the log", || shows_the_log().then_some(()));
}

#[test]
fn when_the_players_own_mod_stops_the_game_pauses_and_offers_the_last_checkpoint() {
    let room = r#"(format: 1, name: "", mods: { "base": "1" }, objects: [
        (id: "start", kind: "base:start", at: (0, 0, 0), props: { "player": "host:pawn" }),
    ])"#;
    let desk = Desk::with(&[("room.ron", room)]);
    desk.run("mod new host").succeeds();
    desk.write(
        "host/kinds/pawn.ron",
        r#"(like: "base:knight", name: "Pawn")"#,
    );
    desk.edit(
        "host/src/lib.rs",
        TICK,
        &format!(r#"{TICK} assert!(!objects::players()[0].pressed("dodge"));"#),
    );
    desk.build("host").succeeds();
    let sitting = Sitting::with_mod(desk, "room.ron --mod host");
    sitting.after("version", "a checkpoint is two seconds old", |state| {
        state["ticks"].as_u64() > Some(420)
    });
    let stopped = sitting.after("key space", "the fault pauses it", is_paused);
    assert_eq!(stopped["faults"][0]["mod"], "host");
    sitting.waits_to_be_told("the mod `host` was stopped: it panicked at src/lib.rs:");

    sitting.waits_to_be_told("reports/0001-host.replay --blame --mod host");
    let report = sitting
        .desk
        .json("replay home/data/reports/0001-host.replay --blame --mod host");
    assert_eq!(
        (&report["faults"], &report["blame"][0]["mods"]),
        (&stopped["faults"], &serde_json::json!(["host"]))
    );
    let back = sitting.after("key Return", "the offer is taken", |state| {
        !is_paused(state)
    });
    assert!((Some(300)..stopped["ticks"].as_u64()).contains(&back["ticks"].as_u64()));
    assert_eq!(back["faults"], serde_json::json!([]));
}
