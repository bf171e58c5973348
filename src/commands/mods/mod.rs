//! `nightfalls mod`

mod listing;
pub mod managing;
mod profiles;
mod texts;
mod writing;

use content::Problems;

#[derive(clap::Subcommand)]
pub enum Mod {
    #[command(flatten)]
    Managing(managing::Managing),
    #[command(flatten)]
    Writing(writing::Writing),
    /// Write the texts that players see as a gettext template, for translators
    Texts(texts::Texts),
}

impl Mod {
    pub fn run(self, problems: &mut Problems) -> Option<()> {
        match self {
            Self::Managing(command) => command.run(problems),
            Self::Writing(command) => command.run(problems),
            Self::Texts(command) => command.run(problems),
        }
    }
}
