//! `nightfalls play`

use std::path::{Path, PathBuf};

use content::{Problem, Problems};
#[cfg(feature = "view")]
use playthrough::Setup;

use crate::loading::{FIRST_ROOM, Mods};
#[cfg(feature = "view")]
use crate::printing;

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
    pub fn first_room(safe: bool) -> Self {
        let mut play = Self::default();
        play.mods.safe = safe;
        play
    }

    pub fn run(self, problems: &mut Problems) -> Option<()> {
        let room = self.room.as_deref().unwrap_or(Path::new(FIRST_ROOM));
        self.open(room, problems)
    }

    #[cfg(feature = "view")]
    fn open(&self, room: &Path, problems: &mut Problems) -> Option<()> {
        super::mods::managing::offer_what_is_lacking(room, &self.mods);
        let watcher = watch(&self.mods, room);
        let setup = self.mods.prepare(room, problems)?;
        let home = library::Home::find();
        let preferences = view::stage::Preferences::open(home.as_ref(), problems);
        let browser = home.map(|home| {
            browser::Browser::begin(home, room.into(), std::sync::Arc::new(self.mods.clone()))
        });
        printing::problems(problems);
        let wants_editor = std::rc::Rc::default();
        let terminal = Terminal {
            json: self.json,
            mods: self.mods.clone(),
            room: room.into(),
            watcher,
            wants_editor: std::rc::Rc::clone(&wants_editor),
        };
        problems.note(view::play(setup, preferences, browser, Box::new(terminal)))?;
        if let Some(room) = wants_editor.take() {
            let opened = self.become_editor(&room);
            problems.note(
                opened.map_err(|error| Problem::error(format!("can't open the editor: {error}"))),
            )?;
        }
        Some(())
    }

    /// A process can open its display only once, so the editor is this program started afresh.
    #[cfg(feature = "view")]
    fn become_editor(&self, room: &Path) -> std::io::Result<()> {
        let mut editor = std::process::Command::new(std::env::current_exe()?);
        editor
            .arg("edit")
            .args(self.mods.arguments())
            .arg("--")
            .arg(room);
        #[cfg(unix)]
        return Err(std::os::unix::process::CommandExt::exec(&mut editor));
        #[cfg(not(unix))]
        editor.status().map(drop)
    }

    #[cfg(not(feature = "view"))]
    fn open(&self, _: &Path, problems: &mut Problems) -> Option<()> {
        problems.note(Err::<_, Problem>(super::no_graphics()))
    }
}

#[cfg(feature = "view")]
fn watch(mods: &Mods, room: &Path) -> authoring::Watcher<Setup> {
    let name = room.to_owned();
    mods.watch(Some(room), move |mods, problems| {
        mods.prepare(&name, problems)
    })
}

#[cfg(feature = "view")]
struct Terminal {
    json: bool,
    mods: Mods,
    room: PathBuf,
    watcher: authoring::Watcher<Setup>,
    /// The room to open it with.
    wants_editor: std::rc::Rc<std::cell::Cell<Option<PathBuf>>>,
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
        printing::problems(&mut problem.into());
    }

    fn log(&mut self, line: &playthrough::Line) {
        printing::log([line]);
    }

    fn edits(&mut self) -> Option<view::Edits> {
        Some(match self.watcher.news()? {
            authoring::News::Building(folder) => view::Edits::Building(printing::path(&folder)),
            authoring::News::Loaded(setup, mut warnings) => {
                printing::problems(&mut warnings);
                view::Edits::Ready(setup)
            }
            authoring::News::Broken(problems) => view::Edits::Broken(problems),
        })
    }

    fn edit(&mut self) {
        self.wants_editor.set(Some(self.room.clone()));
    }

    fn enters(&mut self, room: &Path) {
        (self.room, self.watcher) = (room.into(), watch(&self.mods, room));
    }
}
