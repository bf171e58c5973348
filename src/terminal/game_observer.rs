//! What the terminal and the files have to do with a game in a window: it prints what happens, and brings in edits.

use std::path::{Path, PathBuf};

use content::Problem;
use playthrough::Setup;

use super::printing;
use crate::arguments::mods::Mods;

pub struct Terminal {
    pub json: bool,
    pub mods: Mods,
    pub room: PathBuf,
    pub watcher: authoring::Watcher<Setup>,
    /// With the room to open it with, unless that is a new one.
    pub wants_editor: std::rc::Rc<std::cell::Cell<Option<Option<PathBuf>>>>,
}

impl view::GameObserver for Terminal {
    fn state(&mut self, report: &mut dyn FnMut() -> playthrough::Report, paused: bool) {
        // The game matters more than its commentary, so a failure ends only the commentary.
        if self.json
            && let Err(problem) = printing::state(report(), paused)
        {
            self.json = false;
            self.problem(problem);
        }
    }

    fn bug_report(&mut self, culprit: &content::ModId, path: &Path) {
        let problem = Problem::warning(format!(
            "there is a bug report for the author of `{culprit}`"
        ));
        self.problem(problem.help(self.mods.about_bug_report(path)));
    }

    fn problem(&mut self, problem: Problem) {
        printing::problems(&mut problem.into());
    }

    fn news(&mut self, news: &str) {
        printing::aside(news);
    }

    fn log(&mut self, line: &playthrough::LogLine) {
        printing::log([line]);
    }

    fn edits(&mut self) -> Option<view::Edits> {
        Some(match self.watcher.news()? {
            authoring::WatchEvent::Building(folder) => {
                view::Edits::Building(printing::path(&folder))
            }
            authoring::WatchEvent::Loaded(setup, mut warnings) => {
                printing::problems(&mut warnings);
                view::Edits::Ready(setup)
            }
            authoring::WatchEvent::Broken(problems) => view::Edits::Broken(problems),
        })
    }

    fn edit(&mut self) {
        self.wants_editor.set(Some(Some(self.room.clone())));
    }

    fn build(&mut self) {
        self.wants_editor.set(Some(None));
    }

    fn enters(&mut self, room: &Path) {
        (self.room, self.watcher) = (room.into(), self.mods.watch_room(room));
    }
}
