//! `nightfalls check`

use std::path::PathBuf;

use content::{Problems, Severity};

use crate::arguments::mods;
use crate::arguments::mods::Mods;
use crate::terminal::printing;

#[derive(clap::Args)]
pub struct Check {
    /// Rooms (files, or `mod:room`) and mods' folders or zips
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    mods: Mods,
}

impl Check {
    pub fn run(self, problems: &mut Problems) -> Option<()> {
        let sandbox = problems.note(mods::sandbox())?;
        authoring::check(
            &self.paths,
            self.mods.for_authors(problems),
            &sandbox,
            problems,
        );
        let counts = [Severity::Error, Severity::Warning].map(|kind| problems.count(kind));
        printing::problems(problems);
        let plural = |count| if count == 1 { "" } else { "s" };
        problems.note(printing::result(&match counts {
            [0, 0] => "no problems".into(),
            [errors, warnings] => {
                format!(
                    "{errors} error{}, {warnings} warning{}",
                    plural(errors),
                    plural(warnings)
                )
            }
        }))?;
        (counts[0] == 0).then_some(())
    }
}
