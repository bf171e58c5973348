//! Which mods `show` and `why` merge.

use std::path::{Path, PathBuf};

use content::{Catalogue, Problem, Problems, Referent, Target};
use library::Library;

use super::mods::Mods;

#[derive(clap::Args)]
pub struct Merged {
    /// Count the mods that this room runs with [default: its own mod, and those that run everywhere]
    #[arg(long)]
    pub room: Option<PathBuf>,
    #[command(flatten)]
    mods: Mods,
}

impl Merged {
    /// The mods at hand, and the catalogue of those that bear on `target`.
    pub fn catalogue(
        &self,
        target: &Target,
        problems: &mut Problems,
    ) -> Option<(Library, Catalogue)> {
        problems.unless_errors(|problems| {
            let (library, given) = self.mods.library(problems);
            let itself = Some(Path::new(&target.id))
                .filter(|name| target.sort == Referent::Room && library.owner_of(name).is_some());
            let owner = target.owner().and_then(|owner| library.package(&owner));
            let active = match (self.room.as_deref().or(itself), owner) {
                (Some(room), _) => library.active_in(&library.room(room, problems)?, problems),
                (None, Some(owner)) => library.active_for(owner, problems),
                // It is an action or a slip, so any mod's may be the one that was meant.
                (None, None) => library.all(),
            };
            for package in given.iter().filter_map(|id| library.package(id)) {
                let id = &package.manifest.id;
                let is_counted = active.iter().any(|other| other.manifest.id == *id);
                if !is_counted && package.patches.iter().any(|patch| patch.target == *target) {
                    let problem = Problem::warning(format!(
                        "`{id}` patches this too, but only in the rooms that list it"
                    ));
                    problems.push(problem.help("name such a room with `--room`"));
                }
            }
            let mut catalogue = Catalogue::merge(&active, problems);
            // A model with no kind's file has its size only then.
            if target.sort == Referent::Kind
                && catalogue
                    .unlinked_model_kinds()
                    .any(|kind| kind.id.as_ref() == target.id)
            {
                super::mods::forge().link_assets(&mut catalogue, &mut Problems::ignored());
            }
            Some((library, catalogue))
        })
    }
}
