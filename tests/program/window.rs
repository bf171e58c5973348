//! The game's window, driven by real key and mouse events.

use crate::display::Sitting;
use crate::*;

/// The left edge of that button in the pause menu.
pub const QUIT: (usize, usize) = (321, 272);

impl Sitting {
    /// The first room, once its pause menu is drawn.
    pub fn paused() -> Self {
        let sitting = Self::begin(Desk::with(&[]), "play --json", (640, 360));
        if sitting.after("version", "the game begins", |_| true)["paused"] == false {
            sitting.after("key Escape", "Esc pauses", |state| state["paused"] == true);
        }
        sitting.has_a_panel_at((220, 247), true);
        sitting
    }

    /// From the pause menu.
    pub fn open_mods(&self) {
        self.click_lit((321, 172));
        self.has_a_panel_at((20, 200), true);
    }

    /// Likewise. Its page is shorter than the pause menu.
    pub fn open_settings(&self) {
        self.click_row(4, 300);
        self.has_a_panel_at((220, 291), false);
    }

    /// Clicks that page's row, counted from 0.
    pub fn click_setting(&self, row: usize, x: usize) {
        eventually("the row lights up", || {
            self.click_if_lit((225, 134 + 25 * row), x).then_some(())
        });
    }

    /// Waits for a page of the menu. A click is lost if the pointer moves on in the same picture.
    #[track_caller]
    pub fn has_a_panel_at(&self, (x, y): (usize, usize), has: bool) {
        eventually("the page is drawn", || {
            (self
                .pixels(x - 4..x, y - 1..y + 1)
                .iter()
                .all(|pixel| *pixel == [11, 8, 19])
                == has)
                .then_some(())
        });
    }

    /// Waits for the settings' file to hold `words`.
    #[track_caller]
    pub fn keeps(&self, words: &str) {
        let settings = || std::fs::read_to_string(self.desk.path("home/config/settings.ron")).ok();
        eventually(words, || settings().filter(|text| text.contains(words)));
    }

    /// Clicks the pause menu's row, counted from 0.
    pub fn click_row(&self, row: usize, x: usize) {
        let y = 122 + 25 * row;
        eventually("the row lights up", || {
            self.click_if_lit((225, y), x).then_some(())
        });
    }

    /// Clicks the button whose left edge is here.
    #[track_caller]
    pub fn click_lit(&self, edge: (usize, usize)) {
        eventually("the button lights up", || {
            self.click_if_lit(edge, edge.0 + 10).then_some(())
        });
    }

    /// Points at `x` in the row whose left edge is given, and clicks if it is lit.
    pub fn click_if_lit(&self, (edge, y): (usize, usize), x: usize) -> bool {
        self.xdotool(&format!("mousemove {x} {} mousemove {x} {y}", y + 1));
        let is_lit = drawing::is_red(self.pixel(edge, y));
        if is_lit {
            self.xdotool("click 1");
        }
        is_lit
    }
}

fn player(state: &Value, field: &str) -> f64 {
    state["players"][0]
        .pointer(field)
        .unwrap()
        .as_f64()
        .unwrap()
}

fn health(state: &Value, id: &str) -> Option<f64> {
    state["objects"]
        .as_array()
        .unwrap()
        .iter()
        .find(|object| object["id"] == id)?["health"]
        .as_f64()
}

#[test]
fn keys_and_mouse_play_the_game_and_work_the_pause_menu() {
    let mut sitting = Sitting::begin(
        Desk::with(&[("home/config/settings.ron", "(damaged")]),
        "play --json",
        (640, 360),
    );
    let paused = |state: &Value| state["paused"] == true;
    let first = sitting.after("version", "the game begins", |_| true);
    if paused(&first) {
        sitting.after("key Escape", "it resumes", |s| !paused(s));
    }
    eventually("the vitality bar is drawn", || {
        drawing::is_red(sitting.pixel(130, 321)).then_some(())
    });
    eventually("a corruption is drawn", || {
        drawing::is_red(sitting.pixel(470, 250)).then_some(())
    });

    let cut = sitting.after("click 1", "a click cuts", |s| {
        health(s, "back") == Some(2.0)
    });
    let cooled = cut["ticks"].as_u64().unwrap() + 41;
    sitting.after("version", "the sword is ready", |s| {
        s["ticks"].as_u64() > Some(cooled)
    });
    let cut = sitting.after("key j", "J cuts", |s| health(s, "back") == Some(1.0));
    assert_eq!(cut["toasts"][1]["text"], "CRIMSON FLESH CUT");
    sitting.after("keydown w", "W walks north", |s| player(s, "/at/2") < 2.0);
    sitting.after(
        "keyup w mousemove_relative -- -250 0",
        "the mouse turns the camera left",
        |s| player(s, "/camera_yaw") > 20.0,
    );
    sitting.after("key space", "Space dodges that way", |s| {
        player(s, "/at/0") < -0.5
    });

    let stopped = sitting.after("key Escape", "Esc pauses", paused);
    sitting.open_settings();
    for (row, x, kept) in [(3, 413, "sensitivity: 3.0"), (4, 300, "invert: true")] {
        sitting.click_setting(row, x);
        sitting.keeps(kept);
    }
    assert_eq!(
        std::fs::read_to_string(sitting.desk.path("home/config/settings.ron.old")).unwrap(),
        "(damaged"
    );
    assert!(
        sitting.errors().contains("settings.ron:1:"),
        "{}",
        sitting.errors()
    );
    sitting.click_setting(5, 300);
    sitting.has_a_panel_at((220, 291), true);
    // Resume is lit already, and so wouldn't show when the pointer has reached it.
    eventually("another row is lit", || {
        sitting.xdotool("mousemove 300 223 mousemove 300 222");
        drawing::is_red(sitting.pixel(225, 222)).then_some(())
    });
    sitting.click_row(0, 300);
    let resumed = sitting.after("version", "Resume resumes", |s| !paused(s));
    assert!(
        resumed["ticks"].as_u64().unwrap() - stopped["ticks"].as_u64().unwrap() <= 16,
        "time passed while paused"
    );

    assert!(
        player(&resumed, "/effort") >= player(&stopped, "/effort"),
        "the click was an attack too"
    );

    let root = sitting.xdotool("search --maxdepth 0 --name .*");
    sitting.after(
        &format!("windowfocus {root}"),
        "losing focus pauses",
        paused,
    );
    sitting.xdotool(&format!("windowfocus {}", sitting.window));
    sitting.click_row(1, 250);
    let fresh = sitting.after("version", "Restart restarts", |s| {
        health(s, "back") == Some(3.0)
    });
    assert_eq!(
        (player(&fresh, "/at/2"), player(&fresh, "/effort")),
        (3.5, 100.0)
    );

    sitting.after("key Escape", "Esc pauses again", paused);
    sitting.click_row(5, 300);
    sitting.take_window("first-room.ron.-.Night.Falls.editor");
    let status = eventually("the editor quits", || {
        sitting.xdotool("key ctrl+q");
        sitting.game.0.try_wait().unwrap()
    });
    assert!(status.success(), "{status}: {}", sitting.errors());

    let mut sitting = Sitting::paused();
    sitting.open_settings();
    sitting.click_setting(4, 300);
    sitting.keeps("invert: true");
    sitting.xdotool("key Escape");
    sitting.has_a_panel_at((220, 291), true);
    sitting.after("key Escape", "Esc resumes", |s| !paused(s));
    sitting.has_a_panel_at((220, 247), false);
    sitting.after("key Escape", "Esc pauses", paused);
    sitting.has_a_panel_at((220, 247), true);
    sitting.after(
        "key Return",
        "Enter resumes, wherever the pointer was left",
        |s| !paused(s),
    );
    sitting.after("key Escape", "Esc pauses", paused);
    sitting.click_lit(QUIT);
    let status = eventually("Quit quits", || sitting.game.0.try_wait().unwrap());
    assert!(status.success(), "{status}: {}", sitting.errors());
}
