//! `nightfalls mod install`, and the other commands for a player's mods.

use std::io::IsTerminal;
use std::path::PathBuf;

use content::{Problem, Problems, printable};
use library::{INDEX_FILE, Installer, Plan};

use super::listing;
use super::listing::DownloadBar;
use super::profiles::Profile;
use crate::arguments::mods;
use crate::terminal::{asking, printing};

#[derive(clap::Subcommand)]
pub enum Managing {
    /// Install and enable mods, with what they depend on
    Install {
        /// A zip, a folder, a URL, or an id in an index, as `stalker` or `stalker@1.2`
        #[arg(required = true, value_name = "SOURCE")]
        sources: Vec<String>,
        #[command(flatten)]
        how: InstallOptions,
    },
    /// Show the built-in and installed mods, in load order
    List {
        /// Print them as a JSON array
        #[arg(long)]
        json: bool,
    },
    /// Take mods out of the profile in use
    Remove(Ids),
    /// Enable disabled mods, and the mods that they depend on
    Enable {
        #[command(flatten)]
        ids: Ids,
        #[command(flatten)]
        how: InstallOptions,
    },
    /// Disable mods, but keep them installed
    Disable(Ids),
    /// Get the newest versions that work together, each from where its mod came from
    Update {
        /// [default: every enabled mod]
        #[arg(value_name = "ID")]
        ids: Vec<String>,
        #[command(flatten)]
        how: InstallOptions,
    },
    /// Return a mod to its previous version; run this again to undo it
    Rollback {
        #[command(flatten)]
        ids: Ids,
        #[command(flatten)]
        how: InstallOptions,
    },
    /// Choose one of a mod's settings for the profile in use
    Set {
        #[arg(value_name = "MOD:SETTING=VALUE")]
        choice: content::Choice,
    },
    /// Find mods in the indexes
    Search {
        /// Words to search for; each must be in a mod's id, name, description, authors or tags
        words: Vec<String>,
        /// Look in this index too (may repeat)
        #[arg(long = "index", value_name = "URL|DIR")]
        indexes: Vec<String>,
        /// Print them as a JSON array
        #[arg(long)]
        json: bool,
    },
    /// Write an index and a website of the zips in a folder, for any web host to serve
    Index {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Show, add or remove the indexes that you install from
    Indexes {
        #[command(subcommand)]
        change: Option<Indexes>,
    },
    /// Show or change your named sets of mods
    Profile {
        #[command(subcommand)]
        change: Option<Profile>,
    },
}

#[derive(clap::Subcommand)]
pub enum Indexes {
    /// Install from this index too
    Add {
        #[arg(value_name = "URL|DIR")]
        place: String,
    },
    /// Stop installing from this index
    Remove {
        #[arg(value_name = "URL|DIR")]
        place: String,
    },
}

#[derive(clap::Args)]
pub struct Ids {
    #[arg(required = true, value_name = "ID")]
    ids: Vec<String>,
}

#[derive(clap::Args, Default)]
pub struct InstallOptions {
    /// Look in this index too (may repeat)
    #[arg(long = "index", value_name = "URL|DIR")]
    indexes: Vec<String>,
    /// Show what would be done, and do nothing
    #[arg(long)]
    dry_run: bool,
    /// Don't ask first. Nothing is asked anyway unless standard input is a terminal
    #[arg(long, short)]
    yes: bool,
}

impl Managing {
    pub fn run(self, problems: &mut Problems) -> Option<()> {
        if let Self::Index { folder } = &self {
            if hub::Store::is_in(folder) {
                let problem = Problem::error(format!(
                    "`{}` is a hub's folder, whose index the hub writes",
                    folder.display()
                ));
                return problems.note(Err(
                    problem.help("send it mods with `nightfalls mod publish`")
                ));
            }
            let count = library::write_index(folder, problems)?;
            return problems.note(printing::result(&format!(
                "listed {count} in {}",
                printing::path(&folder.join(INDEX_FILE))
            )));
        }
        let home = problems.note(mods::home())?;
        if let Self::List { json } = self {
            let listed = library::listed(&home, &mods::compile, problems)?;
            return problems.note(if json {
                printing::json(&listed)
            } else {
                printing::result(&listing::list(&listed))
            });
        }
        let progress = DownloadBar::default();
        let tell = |stage: library::Stage| progress.show(&stage);
        let helpers = mods::hooks(library::InstallProgress {
            tell: &tell,
            ..Default::default()
        });
        let said = self.manage(
            &mut Installer::open(&home, helpers, problems)?,
            &progress,
            problems,
        )?;
        progress.clear();
        problems.note(printing::result(&said))
    }

    fn manage(
        self,
        installer: &mut Installer,
        progress: &DownloadBar,
        problems: &mut Problems,
    ) -> Option<String> {
        let done = |verb: &str, what: &[String]| printable(&format!("{verb} {}", what.join(", ")));
        match self {
            Self::Install { sources, how } => {
                for source in &sources {
                    authoring::check_freshness(source.as_ref(), problems);
                }
                how.apply(installer, progress, problems, |i, p| {
                    i.plan_install(&sources, p)
                })
            }
            Self::Update { ids, how } => {
                how.apply(installer, progress, problems, |i, p| i.plan_update(&ids, p))
            }
            Self::Rollback { ids, how } => how.apply(installer, progress, problems, |i, p| {
                i.plan_rollback(&ids.ids, p)
            }),
            Self::Enable { ids, how } => how.apply(installer, progress, problems, |i, p| {
                i.plan_enable(&ids.ids, p)
            }),
            Self::Set { choice } => problems
                .note(installer.choose(&choice))
                .map(|()| "done".into()),
            Self::Remove(Ids { ids }) => problems
                .note(installer.remove(&ids))
                .map(|()| done("removed", &ids)),
            Self::Disable(Ids { ids }) => problems
                .note(installer.disable(&ids))
                .map(|()| done("disabled", &ids)),
            Self::Search {
                words,
                indexes,
                json,
            } => {
                installer.extra_indexes = indexes;
                let found = installer.search(&words, problems);
                if json {
                    problems.note(printing::to_json(&found))
                } else {
                    Some(listing::found(&found))
                }
            }
            Self::Indexes {
                change: Some(Indexes::Add { place }),
            } => {
                let count = installer.add_index(&place, problems)?;
                Some(format!("{}, which lists {count}", done("added", &[place])))
            }
            Self::Indexes {
                change: Some(Indexes::Remove { place }),
            } => problems
                .note(installer.remove_index(&place))
                .map(|()| done("removed", &[place])),
            Self::Indexes { change: None } => {
                let places = installer.indexes().iter().map(|place| printable(place));
                Some(Vec::from_iter(places.chain(["(built in) the examples".into()])).join("\n"))
            }
            Self::Profile { change } => Profile::run(change, installer, progress, problems),
            Self::List { .. } | Self::Index { .. } => unreachable!("they need no installer"),
        }
    }
}

impl InstallOptions {
    /// Makes the plan, shows it, asks if there is someone to ask, and applies it.
    pub fn apply(
        self,
        installer: &mut Installer,
        progress: &DownloadBar,
        problems: &mut Problems,
        plan: impl FnOnce(&Installer, &mut Problems) -> Option<Plan>,
    ) -> Option<String> {
        installer.extra_indexes = self.indexes;
        let plan = plan(installer, problems)?;
        progress.clear();
        let is_idle = plan.changes.is_empty();
        plan.changes.iter().try_for_each(|change| {
            problems.note(printing::result(&content::english(
                &change.describe().join("\n"),
            )))
        })?;
        for clash in plan.clashes.iter().cloned() {
            problems.push(clash);
        }
        printing::problems(problems);
        if self.dry_run
            || !is_idle
                && !self.yes
                && std::io::stdin().is_terminal()
                && !asking::agrees("Go on?", true)
        {
            return Some("nothing was changed".into());
        }
        problems.note(installer.apply(plan))?;
        Some(
            if is_idle {
                "no mod needed changing"
            } else {
                "done"
            }
            .into(),
        )
    }
}
