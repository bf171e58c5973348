//! `nightfalls mod publish` and `mod withdraw`.

use std::path::PathBuf;

use authoring::Builder;
use content::{Problem, Problems};
use library::{Author, Home, HubClient};

use crate::arguments::mods::{self, Mods};
use crate::terminal::printing;

#[derive(clap::Subcommand)]
pub enum Publishing {
    /// Pack a mod, sign it and upload it to a hub; the first time, this makes your key
    Publish {
        /// The mod's folder, or a zip of it
        #[arg(default_value = ".", value_name = "DIR")]
        folder: PathBuf,
        /// The hub's address
        #[arg(long, value_name = "URL")]
        to: String,
        /// Your name, which is shown if the mod lists no authors; it is remembered
        #[arg(long)]
        name: Option<String>,
        #[command(flatten)]
        mods: Mods,
    },
    /// Take one version of your mod off a hub; that version can't be published again
    Withdraw {
        #[arg(value_name = "ID@VERSION")]
        version: String,
        /// The hub's address
        #[arg(long, value_name = "URL")]
        from: String,
    },
}

impl Publishing {
    pub fn run(self, problems: &mut Problems) -> Option<()> {
        let home = problems.note(mods::home())?;
        let said = match self {
            Self::Publish {
                folder,
                to,
                name,
                mods,
            } => {
                let hub = problems.note(HubClient::at(&to))?;
                let temporary = problems.note(
                    tempfile::tempdir()
                        .map_err(|error| library::unwritable(&std::env::temp_dir(), error)),
                )?;
                let zip = match folder.is_file() && !folder.ends_with(content::MANIFEST_FILE) {
                    true => folder,
                    false => super::writing::pack(
                        &folder,
                        Some(temporary.path().into()),
                        false,
                        &Builder::new(Some(&home)),
                        &mods,
                        problems,
                    )?,
                };
                printing::problems(problems);
                super::key::for_signing(name.as_deref())
                    .and_then(|author| authoring::publish_zip(&zip, &hub, &author))
            }
            Self::Withdraw { version, from } => withdraw(&version, &from, &home),
        };
        problems.note(said.and_then(|said| printing::result(&said)))
    }
}

fn withdraw(typed: &str, hub: &str, home: &Home) -> Result<String, Problem> {
    let named = typed.trim().split_once('@').and_then(|(id, version)| {
        Some((
            id.to_lowercase().parse().ok()?,
            version.trim_start_matches(['v', 'V']).parse().ok()?,
        ))
    });
    let (id, version) = named.ok_or_else(|| {
        Problem::error(format!("`{typed}` is not one version of a mod"))
            .help("write it as `my-mod@1.0.0`")
    })?;
    let author = Author::find(home)?.ok_or_else(|| {
        Problem::error("you have no key").help(
            "restore the key that you published with, using `nightfalls mod key restore FILE`",
        )
    })?;
    let said = format!("withdrew `{id}` {version}; those who have installed it keep it");
    HubClient::at(hub)?
        .withdraw(id, version, &author)
        .map(|()| said)
}
