//! `nightfalls mod`

mod listing;
pub mod managing;
mod profiles;
mod writing;

use content::Problems;

#[derive(clap::Subcommand)]
pub enum Mod {
    #[command(flatten)]
    Managing(managing::Managing),
    #[command(flatten)]
    Writing(writing::Writing),
}

impl Mod {
    pub fn run(self, problems: &mut Problems) -> Option<()> {
        match self {
            Self::Managing(command) => command.run(problems),
            Self::Writing(command) => command.run(problems),
        }
    }
}
