//! `nightfalls mod profile`

use std::path::PathBuf;

use content::{Problems, printable};
use library::Installer;

use super::listing::DownloadBar;
use super::managing::InstallOptions;

#[derive(clap::Subcommand)]
pub enum Profile {
    /// Make an empty profile, and use it
    New {
        name: String,
        /// Begin with the mods of the current profile
        #[arg(long)]
        copy: bool,
    },
    /// Play and install with this profile from now on
    Use { name: String },
    /// Delete a profile, and the mods that no other profile uses
    Delete { name: String },
    /// Write the exact versions and hashes of the enabled mods to a file
    Export { file: PathBuf },
    /// Make a profile of exactly the mods in an exported file, and use it
    Import {
        file: PathBuf,
        /// [default: the name that it was exported under]
        #[arg(long)]
        name: Option<String>,
        #[command(flatten)]
        how: InstallOptions,
    },
}

impl Profile {
    /// Gives the profiles as they then stand.
    pub fn run(
        change: Option<Self>,
        installer: &mut Installer,
        progress: &DownloadBar,
        problems: &mut Problems,
    ) -> Option<String> {
        problems.note(match change {
            None => Ok(()),
            Some(Self::New { name, copy }) => installer.new_profile(&name, copy),
            Some(Self::Use { name }) => installer.use_profile(&name),
            Some(Self::Delete { name }) => installer.delete_profile(&name),
            Some(Self::Export { file }) => {
                return problems
                    .note(installer.export_profile(&file))
                    .map(|()| crate::terminal::printing::path(&file));
            }
            Some(Self::Import { file, name, how }) => {
                return how.apply(installer, progress, problems, |installer, problems| {
                    installer.plan_import(&file, name.as_deref(), problems)
                });
            }
        })?;
        let lines = installer.profiles().map(|(name, count, is_in_use)| {
            format!(
                "{} {} ({count} enabled)",
                if is_in_use { '*' } else { ' ' },
                printable(name)
            )
        });
        Some(lines.collect::<Vec<_>>().join("\n"))
    }
}
