//! `nightfalls why`

use std::path::PathBuf;

use authoring::notation;
use content::{Catalogue, KindId, Problem, Problems, did_you_mean, printable};

use crate::arguments::mods::Mods;
use crate::terminal::printing;

#[derive(clap::Args)]
pub struct Why {
    /// `mod:kind`
    kind: String,
    /// One of its properties
    property: String,
    /// Count the mods that this room runs with [default: the kind's, and those that run everywhere]
    #[arg(long)]
    room: Option<PathBuf>,
    #[command(flatten)]
    mods: Mods,
}

impl Why {
    pub fn run(self, problems: &mut Problems) -> Option<()> {
        let catalogue = problems.unless_errors(|problems| {
            let (library, _) = self.mods.library(problems);
            let owner = self
                .kind
                .parse::<KindId>()
                .ok()
                .and_then(|kind| library.package(&kind.owner()));
            let active = match (&self.room, owner) {
                (Some(room), _) => library.active_in(&library.room(room, problems)?, problems),
                (None, Some(owner)) => library.active_for(owner, problems),
                // It can only be a slip, so any mod's kind may be the one that was meant.
                (None, None) => library.all(),
            };
            Some(Catalogue::merge(&active, problems))
        })?;
        let lines = problems.note(self.explain(&catalogue))?;
        problems.note(printing::result(&lines.join("\n")))
    }

    fn explain(&self, catalogue: &Catalogue) -> Result<Vec<String>, Problem> {
        let (typed, property) = (&self.kind, &self.property);
        let kind = catalogue.find(typed)?;
        let value = kind.defaults.get(property).ok_or_else(|| {
            let help = did_you_mean(property, kind.props.keys());
            Problem::error(format!("`{typed}` has no property `{property}`")).help(help)
        })?;
        let mut lines = vec![format!("{typed} {property} = {}", notation::value(value))];
        lines.extend(kind.settings(property).iter().map(|setting| {
            format!(
                "  {} sets {} at {}",
                setting.by,
                notation::value(&setting.value),
                setting.place
            )
        }));
        Ok(lines.iter().map(|line| printable(line)).collect())
    }
}
