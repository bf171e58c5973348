//! `nightfalls mod texts`

use std::path::{Path, PathBuf};

use content::{Problem, Problems, did_you_mean};
use library::Library;

use crate::arguments;
use crate::arguments::mods::Mods;
use crate::terminal::printing;

#[derive(clap::Args)]
pub struct Texts {
    /// A mod's folder or zip, or the id of a built-in or installed mod [default: the game's own screens]
    #[arg(value_name = "MOD")]
    of: Option<PathBuf>,
    /// The gettext template to write
    #[arg(long, value_name = "FILE.pot", value_parser = arguments::output("a template is a POT file", &["pot"]))]
    out: PathBuf,
    #[command(flatten)]
    mods: Mods,
}

impl Texts {
    pub fn run(self, problems: &mut Problems) -> Option<()> {
        let template = match &self.of {
            Some(name) => problems.unless_errors(|problems| self.of_a_mod(name, problems))?,
            None => authoring::GAME_TEMPLATE.into(),
        };
        let written = content::write_file(&self.out, template.as_bytes());
        problems.note(written.map_err(|error| {
            Problem::error(format!("can't write `{}`: {error}", self.out.display()))
        }))?;
        problems.note(printing::result(&printing::path(&self.out)))
    }

    fn of_a_mod(&self, name: &Path, problems: &mut Problems) -> Option<String> {
        let mut library = self.mods.for_authors(problems);
        if Library::names_a_file(name) {
            let package = library.add_path(name, problems)?;
            return authoring::mod_template(&package, Some(name), &library, problems);
        }
        let typed = name.to_string_lossy();
        let package = typed.parse().ok().and_then(|id| library.package(&id));
        let package = problems.note(package.ok_or_else(|| {
            let ids = library
                .all()
                .into_iter()
                .map(|package| package.manifest.id.clone());
            Problem::error(format!("there is no mod or folder `{typed}`"))
                .help(did_you_mean(&typed, ids))
        }))?;
        authoring::mod_template(package, None, &library, problems)
    }
}
