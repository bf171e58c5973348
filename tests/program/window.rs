//! The real window, on an X server of the test's own, driven by real key and mouse events. It
//! needs Xvfb and xdotool, which `script/test` installs.

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use crate::*;

/// How long to wait for any one state before calling it a hang. Nothing here waits for a time.
const PATIENCE: Duration = Duration::from_secs(120);

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

struct Sitting {
    game: Process,
    _server: Process,
    display: String,
    window: String,
    states: Receiver<Value>,
    desk: Desk,
}

fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(began.elapsed() < PATIENCE, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

impl Sitting {
    fn begin(desk: Desk) -> Self {
        let mut server = Command::new("Xvfb");
        server.args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            "640x360x24",
            "-nolisten",
            "tcp",
            "-noreset",
            "-fbdir",
        ]);
        let server = server
            .arg(desk.path(""))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let mut server = Process(server.expect("this test needs Xvfb"));
        let number = BufReader::new(server.0.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        let display = format!(":{number}");

        let mut play = desk.command("play --json");
        let errors = std::fs::File::create(desk.path("errors")).unwrap();
        let mut game = Process(
            play.env("DISPLAY", &display)
                .stdout(Stdio::piped())
                .stderr(errors)
                .spawn()
                .unwrap(),
        );
        let (send, states) = channel();
        let lines = BufReader::new(game.0.stdout.take().unwrap()).lines();
        std::thread::spawn(move || {
            lines
                .map_while(Result::ok)
                .try_for_each(|line| send.send(serde_json::from_str(&line).unwrap()))
        });

        let mut sitting = Self {
            game,
            _server: server,
            display,
            window: String::new(),
            states,
            desk,
        };
        sitting.window = eventually("the window opens", || {
            assert!(
                sitting.game.0.try_wait().unwrap().is_none(),
                "{}",
                sitting.errors()
            );
            Some(sitting.xdotool("search --onlyvisible --name NIGHT.FALLS"))
                .filter(|id| !id.is_empty())
        });
        // There is no window manager to do this.
        sitting.xdotool(&format!(
            "windowmove {0} 0 0 windowsize {0} 640 360 windowfocus {0}",
            sitting.window
        ));
        sitting
    }

    fn errors(&self) -> String {
        std::fs::read_to_string(self.desk.path("errors")).unwrap()
    }

    fn xdotool(&self, arguments: &str) -> String {
        let mut xdotool = Command::new("xdotool");
        let output = xdotool
            .args(arguments.split(' '))
            .env("DISPLAY", &self.display)
            .output();
        String::from_utf8(output.expect("this test needs xdotool").stdout)
            .unwrap()
            .trim()
            .into()
    }

    /// Sends the events, then gives the first state in which `holds`.
    fn after(&self, events: &str, what: &str, holds: impl Fn(&Value) -> bool) -> Value {
        self.xdotool(events);
        eventually(what, || self.states.try_iter().find(&holds))
    }

    /// From the server's own screen, which it keeps as an XWD file.
    fn pixel(&self, x: usize, y: usize) -> [u8; 3] {
        let screen = std::fs::read(self.desk.path("Xvfb_screen0")).unwrap();
        let field = |at: usize| u32::from_be_bytes(screen[at..at + 4].try_into().unwrap()) as usize;
        let (header, line, colors) = (field(0), field(48), field(76));
        let at = header + colors * 12 + y * line + x * 4;
        [screen[at + 2], screen[at + 1], screen[at]]
    }

    /// Clicks the pause menu's row, counted from 0, once it lights up under the pointer.
    fn click_row(&self, row: usize, x: usize) {
        let y = 147 + 25 * row;
        let mut nudge = 0;
        eventually("the row lights up", || {
            nudge ^= 1;
            self.xdotool(&format!("mousemove {x} {}", y + nudge));
            drawing::is_red(self.pixel(225, y)).then_some(())
        });
        self.xdotool("click 1");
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
    let mut sitting = Sitting::begin(Desk::with(&[("home/config/settings.ron", "(damaged")]));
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
    for (row, x, kept) in [(2, 413, "sensitivity: 3.0"), (3, 300, "invert: true")] {
        sitting.click_row(row, x);
        let settings =
            || std::fs::read_to_string(sitting.desk.path("home/config/settings.ron")).ok();
        eventually(kept, || settings().filter(|text| text.contains(kept)));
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
    sitting.click_row(1, 300);
    let fresh = sitting.after("version", "Restart restarts", |s| {
        health(s, "back") == Some(3.0)
    });
    assert_eq!(
        (player(&fresh, "/at/2"), player(&fresh, "/effort")),
        (3.5, 100.0)
    );

    sitting.after("key Escape", "Esc pauses again", paused);
    sitting.click_row(4, 300);
    let status = eventually("Quit quits", || sitting.game.0.try_wait().unwrap());
    assert!(status.success(), "{}", sitting.errors());
}
