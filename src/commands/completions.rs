//! `nightfalls completions`

use clap_complete::Shell;
use content::Problems;

use crate::terminal::printing;

#[derive(clap::Args)]
pub struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut program: clap::Command, problems: &mut Problems) -> Option<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut program, "nightfalls", &mut script);
        problems.note(printing::result(
            String::from_utf8_lossy(&script).trim_end(),
        ))
    }
}
