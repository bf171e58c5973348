//! `nightfalls mod`

use std::path::{Path, PathBuf};

use content::{Problem, Problems, printable};
use library::{Home, Library};

use crate::{loading, printing};

#[derive(clap::Subcommand)]
pub enum Mod {
    /// Compile a mod's Rust into its mod.wasm
    Build {
        /// The mod's folder
        #[arg(default_value = ".", value_name = "DIR")]
        folder: PathBuf,
    },
}

impl Mod {
    pub fn run(self, problems: &mut Problems) -> Option<()> {
        match self {
            Self::Build { folder } => build(&folder, problems),
        }
    }
}

fn build(folder: &Path, problems: &mut Problems) -> Option<()> {
    // Shared between mods, so that the SDK is compiled once.
    let scratch = Home::find().map_or(folder.join("target"), |home| home.cache.join("build"));
    let built = authoring::build(folder, &scratch);
    let built = problems.note(built.map_err(|error| Problem::error(error.to_string())))?;
    // So that its author hears now, not at the next play, if the game would refuse it.
    problems.unless_errors(|problems| {
        let package = Library::default().add_folder(folder, problems)?;
        problems.note(loading::sandbox().and_then(|sandbox| sandbox.compile(&package)))
    })?;
    problems.note(printing::result(&match built {
        Some(path) => format!("built {}", printable(&path.to_string_lossy())),
        None => "this mod has no code, so there is nothing to build".into(),
    }))
}
