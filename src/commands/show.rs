//! `nightfalls show`

use content::{Problems, Referent, Target};

use crate::arguments::merged::Merged;
use crate::terminal::printing;

#[derive(clap::Args)]
pub struct Show {
    sort: Sort,
    /// `mod:name`, or an action's id
    id: String,
    #[command(flatten)]
    merged: Merged,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Sort {
    Kind,
    Material,
    Table,
    Room,
    Dialogue,
    Action,
}

impl From<Sort> for Referent {
    fn from(sort: Sort) -> Self {
        match sort {
            Sort::Kind => Self::Kind,
            Sort::Material => Self::Material,
            Sort::Table => Self::Table,
            Sort::Room => Self::Room,
            Sort::Dialogue => Self::Dialogue,
            Sort::Action => Self::Action,
        }
    }
}

impl Show {
    pub fn run(self, problems: &mut Problems) -> Option<()> {
        let target = Target::new(self.sort.into(), &self.id);
        let (_, catalogue) = self.merged.catalogue(&target, problems)?;
        let definition = problems.note(catalogue.find_definition(&target))?;
        let text = problems.note(definition.text())?;
        let lines: Vec<_> = text.lines().map(content::printable).collect();
        problems.note(printing::result(&lines.join("\n")))
    }
}
