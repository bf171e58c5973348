//! `nightfalls play`

use std::path::{Path, PathBuf};

use content::{Problem, Problems};
use playthrough::Setup;

use crate::loading::Mods;
use crate::printing;

const FIRST_ROOM: &str = "base:first-room";

#[derive(clap::Args, Default)]
pub struct Play {
    /// A room's file, or `mod:room` [default: base:first-room]
    room: Option<PathBuf>,
    #[command(flatten)]
    mods: Mods,
    /// Print the state as `run --json` does, with `paused` added: a line each time it changes
    #[arg(long)]
    json: bool,
}

impl Play {
    pub fn run(self, problems: &mut Problems) -> Option<()> {
        let room = self.room.as_deref().unwrap_or(Path::new(FIRST_ROOM));
        let setup = self.mods.prepare(room, problems)?;
        printing::problems(problems);
        problems.note(self.open(setup))
    }

    #[cfg(feature = "view")]
    fn open(&self, setup: Setup) -> Result<(), Problem> {
        let settings = library::Home::find().map(|home| home.config.join("settings.ron"));
        view::play(setup, settings, Box::new(Terminal { json: self.json }))
    }

    #[cfg(not(feature = "view"))]
    fn open(&self, _: Setup) -> Result<(), Problem> {
        Err(super::no_graphics())
    }
}

#[cfg(feature = "view")]
struct Terminal {
    json: bool,
}

#[cfg(feature = "view")]
impl view::Onlooker for Terminal {
    fn state(&mut self, playthrough: &mut playthrough::Playthrough, paused: bool) {
        #[derive(serde::Serialize)]
        struct Line {
            #[serde(flatten)]
            report: playthrough::Report,
            paused: bool,
        }
        if self.json {
            let report = playthrough::Report::of(playthrough);
            // The game matters more than its commentary, so a failure ends only the commentary.
            if let Err(problem) = printing::json(&Line { report, paused }) {
                self.json = false;
                self.problem(problem);
            }
        }
    }

    fn problem(&mut self, problem: Problem) {
        let mut problems = Problems::default();
        problems.push(problem);
        printing::problems(&mut problems);
    }
}
