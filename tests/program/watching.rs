//! Saves and replays in the real window.

use crate::display::Sitting;
use crate::reloading::is_paused;
use crate::*;

fn ticks(state: &Value) -> u64 {
    state["ticks"].as_u64().unwrap()
}

impl Sitting {
    fn ends(mut self) -> Desk {
        let status = eventually("it quits", || self.game.0.try_wait().unwrap());
        assert!(status.success(), "{}", self.errors());
        self.desk
    }
}

#[test]
fn a_game_is_saved_killed_continued_and_quit_and_then_its_replays_play() {
    let sitting = Sitting::with_mod(Desk::with(&[]), "");
    sitting.after("keydown j", "a corruption is purged", |state| {
        state["values"]["base:score"] == 1
    });
    sitting.after("keyup j", "five seconds are in the replay", |state| {
        ticks(state) > 330
    });
    let saved = sitting.after("key Escape", "it pauses", is_paused);
    sitting.click_lit((289, 147));
    eventually("it says that it has saved", || {
        sitting.shows_green(290..350, 335..360).then_some(())
    });
    let Sitting { game, desk, .. } = sitting;
    drop(game);
    let cut = desk
        .run("replay home/data/replays/0001-the-first-room.replay")
        .ends(0, &["is cut off after tick"]);
    assert!(cut.out.contains("base:score = 1"));

    let sitting = Sitting::begin(desk, "play --json", (640, 360));
    assert_eq!(
        ticks(&sitting.after("version", "it offers the save", is_paused)),
        0
    );
    eventually("the save is lit", || {
        drawing::is_red(sitting.pixel(190, 185)).then_some(())
    });
    let resumed = sitting.after("key Return", "it is continued", |state| ticks(state) > 0);
    assert!((ticks(&saved)..ticks(&saved) + 60).contains(&ticks(&resumed)));
    assert_eq!(
        (&resumed["objects"], &resumed["values"]),
        (&saved["objects"], &saved["values"])
    );
    sitting.after("keydown w", "it is worth an autosave", |state| {
        ticks(state) > 620
    });
    let last = sitting.after("keyup w key Escape", "it pauses", is_paused);
    sitting.click_lit(window::QUIT);
    let desk = sitting.ends();
    assert_eq!(
        desk.json("replay home/data/replays/0002-the-first-room.replay")["hash"],
        last["hash"]
    );

    let sitting = Sitting::begin(desk, "play --json --continue", (640, 360));
    let first = sitting.after("version", "the autosave is continued", |_| true);
    assert!((ticks(&last)..ticks(&last) + 60).contains(&ticks(&first)));
}

#[test]
fn a_replay_is_watched_with_pause_speed_and_a_scrub_bar() {
    let desk = Desk::with(&[("script.ron", r#"[Hold(["attack"], 2), Wait(598)]"#)]);
    let run = desk.json("run base:first-room --script script.ron --record it.replay");
    let sitting = Sitting::begin(desk, "replay it.replay --watch --json", (640, 360));
    sitting.after("version", "it plays", |state| {
        state["values"]["base:score"] == 1
    });
    let paused = ticks(&sitting.after("key space", "Space pauses", is_paused));
    sitting.after("key period", "it steps", |state| ticks(state) == paused + 1);
    sitting.after("key Right", "it skips", |state| {
        ticks(state) == paused + 301
    });
    let start = sitting.after("key Home", "it goes back", |state| ticks(state) == 0);
    assert_eq!(start["values"]["base:score"], 0);

    let near = |share: u64| move |state: &Value| ticks(state).abs_diff(360 * share) < 500;
    sitting.after(
        "mousemove 320 335 mousedown 1",
        "a click goes to the middle",
        near(50),
    );
    sitting.after("mousemove 385 335", "a drag goes on", near(75));
    sitting.xdotool("mouseup 1");
    for _ in 0..4 {
        let before = ticks(&sitting.after("key comma", "it steps back", |_| true));
        sitting.after("key Up key period", "the key is taken", |state| {
            ticks(state) == before + 1
        });
    }
    sitting.xdotool("mousemove 210 319");
    eventually("the button lights up", || {
        (sitting.pixel(194, 319)[0] > 60).then_some(())
    });
    let from = ticks(&sitting.after("click 1", "the button plays", |state| !is_paused(state)));
    let next = ticks(&sitting.after("version", "it goes on", |state| ticks(state) > from));
    assert!(
        next - from >= 16,
        "at sixteen times the speed, even the quickest picture has that many"
    );
    assert_eq!(
        sitting.after("key End", "it pauses at the end", is_paused)["hash"],
        run["hash"]
    );
    sitting.xdotool("key Escape");
    sitting.ends();
}
