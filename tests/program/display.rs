//! The program in a real window, on an X server of the test's own. It needs Xvfb, xdotool and
//! xclip, which `script/test` installs.

use std::io::{BufRead, BufReader};
use std::ops::Range;
use std::process::Stdio;
use std::sync::mpsc::{Receiver, channel};

use crate::*;

pub struct Sitting {
    pub game: Process,
    _server: Process,
    display: String,
    size: (u32, u32),
    pub window: String,
    states: Receiver<Value>,
    pub desk: Desk,
}

impl Sitting {
    /// Runs the program with `arguments`, on a screen of this width and height.
    pub fn begin(desk: Desk, arguments: &str, size: (u32, u32)) -> Self {
        let mut server = Command::new("Xvfb");
        server.args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            &format!("{}x{}x24", size.0, size.1),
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

        let mut play = desk.command(arguments);
        let errors = std::fs::File::create(desk.path("errors")).unwrap();
        let mut game = Process(
            play.env("DISPLAY", &display)
                .env("ALSA_CONFIG_PATH", desk.path("no-speaker.conf"))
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
            size,
            window: String::new(),
            states,
            desk,
        };
        sitting.take_window("Night.Falls");
        sitting
    }

    /// Waits for a window with this title, and does for it what a window manager would.
    pub fn take_window(&mut self, title: &str) {
        self.window = eventually("the window opens", || {
            assert!(
                self.game.0.try_wait().unwrap().is_none(),
                "{}",
                self.errors()
            );
            Some(self.xdotool(&format!("search --onlyvisible --name {title}")))
                .filter(|id| !id.is_empty())
        });
        let (window, (width, height)) = (&self.window, self.size);
        self.xdotool(&format!(
            "windowmove {window} 0 0 windowsize {window} {width} {height} windowfocus {window}"
        ));
    }

    pub fn errors(&self) -> String {
        std::fs::read_to_string(self.desk.path("errors")).unwrap()
    }

    pub fn xdotool(&self, arguments: &str) -> String {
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

    /// Puts `text` on the clipboard, and presses Ctrl+V.
    pub fn paste(&self, text: &str) {
        self.desk.write("copied", text);
        let mut xclip = Command::new("xclip");
        xclip
            .args(["-display", &self.display, "-selection", "clipboard"])
            .arg(self.desk.path("copied"))
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        assert!(xclip.status().expect("this test needs xclip").success());
        self.xdotool("key ctrl+v");
    }

    /// Sends the events, then gives the first state in which `holds`.
    pub fn after(&self, events: &str, what: &str, holds: impl Fn(&Value) -> bool) -> Value {
        self.xdotool(events);
        eventually(what, || self.states.try_iter().find(&holds))
    }

    pub fn pixel(&self, x: usize, y: usize) -> [u8; 3] {
        self.pixels(x..x + 1, y..y + 1)[0]
    }

    /// From the server's own screen, which it keeps as an XWD file.
    pub fn pixels(&self, across: Range<usize>, down: Range<usize>) -> Vec<[u8; 3]> {
        let screen = std::fs::read(self.desk.path("Xvfb_screen0")).unwrap();
        let field = |at: usize| u32::from_be_bytes(screen[at..at + 4].try_into().unwrap()) as usize;
        let (header, line, colors) = (field(0), field(48), field(76));
        let places = down.flat_map(|y| {
            across
                .clone()
                .map(move |x| header + colors * 12 + y * line + x * 4)
        });
        places
            .map(|at| [screen[at + 2], screen[at + 1], screen[at]])
            .collect()
    }
}
