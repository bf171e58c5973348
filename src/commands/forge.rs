//! `nightfalls forge`

use std::path::PathBuf;
use std::sync::Arc;

use content::{Catalogue, Package, Problem, Problems, Severity, did_you_mean};
use forge::{BuildResult, MaterialLibrary};
use library::Library;

use crate::arguments::mods;
use crate::arguments::mods::Mods;
use crate::terminal::printing;

#[derive(clap::Args)]
pub struct Forge {
    /// A mod's id, folder or zip
    #[arg(value_name = "MOD")]
    name: PathBuf,
    /// The folder to write in; files from an earlier run that no recipe makes any more are removed
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    mods: Mods,
}

impl Forge {
    pub fn run(self, problems: &mut Problems) -> Option<()> {
        let library =
            &mut problems.unless_errors(|problems| Some(self.mods.for_authors(problems)))?;
        let package = problems.unless_errors(|problems| self.find(library, problems))?;
        let (forge, mut catalogue) = (
            mods::forge(),
            Catalogue::merge(&library.active_with(&package, problems), problems),
        );
        let all = forge.everything(&package);
        for mut problem in all.iter().flat_map(|made| made.problems.iter().cloned()) {
            problem.severity = Severity::Error;
            problems.push(problem);
        }
        forge.link_assets(&mut catalogue, problems);
        let mut material_library = MaterialLibrary::new(forge);
        let files = forge::files(&all, &catalogue, &mut material_library, problems);
        problems.extend(material_library.errors);

        let names: Vec<_> = all
            .iter()
            .map(|made| format!("{}/{}", made.folder, made.name))
            .collect();
        let width = names
            .iter()
            .map(|name| name.chars().count())
            .max()
            .unwrap_or(0);
        let line = |(made, name): (&BuildResult, &String)| {
            format!("{name:width$}  {:7}  {}", made.verdict(), made.figures())
                .trim_end()
                .to_owned()
        };
        let mut lines: Vec<_> = all.iter().zip(&names).map(line).collect();
        problems.note(forge::export(&files, &self.out))?;
        lines.push(format!(
            "{} files in {}",
            files.len(),
            printing::path(&self.out)
        ));
        problems.note(printing::result(&lines.join("\n")))
    }

    fn find(&self, library: &mut Library, problems: &mut Problems) -> Option<Arc<Package>> {
        let (typed, is_here) = (
            self.name.to_string_lossy(),
            self.name.join(content::MANIFEST_FILE).exists() || self.name.is_file(),
        );
        let Some(id) = typed.parse().ok().filter(|_| !is_here) else {
            return library.add_path(&self.name, problems);
        };
        problems.note(library.package(&id).cloned().ok_or_else(|| {
            let ids = library
                .all()
                .into_iter()
                .map(|package| package.manifest.id.clone());
            Problem::error(format!(
                "there is no mod `{typed}`, nor a mod's folder of that name"
            ))
            .help(did_you_mean(&typed, ids))
        }))
    }
}
