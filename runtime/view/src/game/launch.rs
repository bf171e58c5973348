//! What the program that starts the game hands to its window.

use content::{Problem, Problems};
use playthrough::{LogLine, Report, SaveFile, Setup};

/// Whoever started the game, told of how it goes.
pub trait GameObserver {
    /// After each picture in which the game moved on, or was paused or resumed.
    fn state(&mut self, report: &mut dyn FnMut() -> Report, paused: bool);
    /// Something went wrong that doesn't end the game.
    fn problem(&mut self, problem: Problem);
    /// The player wants this room in the editor. The game's window is about to close.
    fn edit(&mut self);
    /// The same, for the editor with a new room.
    fn build(&mut self);
    /// Another room is being played: a file, or `mod:room`.
    fn enters(&mut self, room: &std::path::Path);
    /// A replay of this mod's fault has been written.
    fn bug_report(&mut self, culprit: &content::ModId, path: &std::path::Path);
    /// Such as a co-op game's code, who has joined, or that an edit was taken up.
    fn news(&mut self, news: &str);
    /// A mod has logged a line.
    fn log(&mut self, line: &LogLine);
    /// The next thing to be said of edits to the room or its mods, if there is one.
    fn edits(&mut self) -> Option<Edits>;
}

pub enum Edits {
    /// The code in this folder.
    Building(String),
    Ready(Setup),
    Broken(Problems),
}

/// What it takes to host and to join.
pub struct CoOp {
    pub settings: net::Settings,
    pub own_mods: net::OwnMods,
}

impl CoOp {
    /// Where a guest looks if they type no address.
    pub(crate) fn usual_relay(&self) -> String {
        let relay = self.settings.relay_to_join(None);
        relay.map(|relay| relay.to_string()).unwrap_or_default()
    }
}

pub enum StartMode {
    /// The room is only what is seen behind the title screen.
    Title,
    Fresh,
    /// The room's saves are offered, if its latest run isn't over.
    Asking,
    From(SaveFile),
}
