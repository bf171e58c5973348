//! `nightfalls mod`

pub mod key;
mod listing;
pub mod managing;
mod profiles;
mod publishing;
mod texts;
mod writing;

use content::Problems;

#[derive(clap::Subcommand)]
pub enum Mod {
    #[command(flatten)]
    Managing(managing::Managing),
    #[command(flatten)]
    Writing(writing::Writing),
    #[command(flatten)]
    Publishing(publishing::Publishing),
    /// Show, back up, restore or replace the key that you sign with
    Key {
        #[command(subcommand)]
        change: Option<key::Key>,
    },
    /// Write the texts that players see as a gettext template, for translators
    Texts(texts::Texts),
}

impl Mod {
    pub fn run(self, problems: &mut Problems) -> Option<()> {
        match self {
            Self::Managing(command) => command.run(problems),
            Self::Writing(command) => command.run(problems),
            Self::Publishing(command) => command.run(problems),
            Self::Key { change } => problems.note(key::run(change)),
            Self::Texts(command) => command.run(problems),
        }
    }
}
