//! `nightfalls room`

use std::path::PathBuf;

use content::Problems;
use library::Home;

use crate::arguments::mods::Mods;

#[derive(clap::Subcommand)]
pub enum Room {
    /// Make one edit, and save it as the editor does: comments and all other text stay
    #[command(after_help = "Example: nightfalls room set duel.ron left at '(1, 0, 2)'")]
    Set {
        /// The room's file
        file: PathBuf,
        /// The object's id; for a part of a prefab's copy, `copy/part`
        id: String,
        /// `id`, `kind`, `prefab`, `at`, `yaw`, `tilt`, `size`, or a property
        field: String,
        /// As it would be written in the file; text needs no quotes
        #[arg(allow_hyphen_values = true)]
        value: String,
        #[command(flatten)]
        mods: Mods,
    },
}

impl Room {
    pub fn run(self, problems: &mut Problems) -> Option<()> {
        let Self::Set {
            file,
            id,
            field,
            value,
            mods,
        } = self;
        let available_mods = mods.available_mods(problems)?;
        authoring::set_in_file(
            &file,
            [&id, &field, &value],
            &available_mods,
            Home::find().as_ref(),
            problems,
        )
    }
}
