//! `nightfalls mod new`, `build`, `test` and `pack`.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use authoring::{Builder, Template, Verdict};
use content::{ModId, Package, Problem, Problems, printable};
use library::{Home, Installer, Library};

use crate::arguments::mods;
use crate::arguments::mods::{FIRST_ROOM, Mods};
use crate::terminal::{asking, printing};

/// Lines of the logs that are shown with a test that failed.
const LOG_SHOWN: usize = 20;

#[derive(clap::Subcommand)]
pub enum Writing {
    /// Write a working mod to start from, named after its folder: in Rust, unless you choose otherwise
    New {
        /// A folder that is empty, or isn't there yet
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// A mod with a script in Luau, which needs no compiler
        #[arg(long, conflicts_with = "data")]
        luau: bool,
        /// A mod of data alone
        #[arg(long)]
        data: bool,
    },
    /// Compile a mod's Rust or C into its mod.wasm; for a script mod, check its syntax and update its types
    Build {
        #[command(flatten)]
        of: Folder,
    },
    /// Play the scripts in a mod's `tests`, building it first if need be, and write their replays in its `target/replays`
    Test {
        #[command(flatten)]
        of: Folder,
        #[command(flatten)]
        mods: Mods,
    },
    /// Check a mod and write it as one zip, building it first if need be, and sign it if you have a key
    Pack {
        #[command(flatten)]
        of: Folder,
        /// The zip to write, or a folder to write it in [default: ID-VERSION.zip]
        #[arg(long, value_name = "FILE.zip")]
        out: Option<PathBuf>,
        /// Pack it though its id is a built-in mod's. It can't be installed, only played with `--mod`
        #[arg(long)]
        built_in: bool,
        #[command(flatten)]
        mods: Mods,
    },
}

#[derive(clap::Args)]
pub struct Folder {
    /// The mod's folder
    #[arg(default_value = ".", value_name = "DIR")]
    folder: PathBuf,
}

impl Writing {
    pub fn run(self, problems: &mut Problems) -> Option<()> {
        let builder = Builder::new(Home::find().as_ref());
        let said = match self {
            Self::New { folder, luau, data } => {
                let template = match (luau, data) {
                    (true, _) => Template::Script,
                    (_, true) => Template::Data,
                    _ => Template::Code,
                };
                new(&folder, template, &builder, problems)
            }
            Self::Build { of } => build(&of.folder, &builder, problems),
            Self::Test { of, mods } => return test(&of.folder, &builder, &mods, problems),
            Self::Pack {
                of,
                out,
                built_in,
                mods,
            } => pack(&of.folder, out, built_in, &builder, &mods, problems).and_then(|zip| {
                if let Some(key) = problems.note(library::sign_zip(&zip, Home::find().as_ref()))? {
                    printing::aside(format!(
                        "signed by your key {}, in {}",
                        key.fingerprint(),
                        library::Signature::beside(&zip).display()
                    ));
                }
                Some(printing::path(&zip))
            }),
        };
        problems.note(printing::result(&said?))
    }
}

fn new(
    folder: &Path,
    template: Template,
    builder: &Builder,
    problems: &mut Problems,
) -> Option<String> {
    let shipped = Library::built_in(problems);
    let id = problems.note(authoring::new_mod(folder, template, &shipped))?;
    problems.note(builder.trust(folder));
    problems.as_warnings(|problems| warn_if_taken(&id, problems));
    let (shown, typed) = (printing::path(folder), printing::argument(folder));
    let next = match template {
        Template::Code => format!("nightfalls mod build {typed}\n  nightfalls play --mod {typed}"),
        Template::Script => format!("nightfalls play --mod {typed}"),
        Template::Data => format!("nightfalls play {id}:lair --mod {typed}"),
        Template::Blank => format!("nightfalls edit {typed}"),
    };
    Some(format!("wrote the mod `{id}` in {shown}; next:\n  {next}"))
}

/// A player can have only one mod under each id.
fn warn_if_taken(id: &ModId, problems: &mut Problems) -> Option<()> {
    let home = Home::find()?;
    let helpers = mods::hooks(library::InstallProgress {
        patience: Duration::from_secs(3),
        ..Default::default()
    });
    let source = Installer::open(&home, helpers, problems)?.holder_of(id, problems)?;
    let problem = Problem::warning(format!("the id `{id}` is taken by a mod from {source}"));
    problems.push(problem.help(
        "two mods with one id can't both be installed; to share yours, use another folder name",
    ));
    Some(())
}

/// Builds the mod if its code is out of date, asking first unless its folder is trusted.
fn rebuild_if_stale(folder: &Path, builder: &Builder, problems: &mut Problems) -> Option<()> {
    let question = format!(
        "The code in {} needs building, which runs its build scripts outside the sandbox. Do you trust its author?",
        printing::path(folder)
    );
    problems.note_all(builder.rebuild_if_stale(folder, || asking::agrees(&question, false)))
}

fn build(folder: &Path, builder: &Builder, problems: &mut Problems) -> Option<String> {
    problems.note(builder.trust(folder));
    let built = problems.note_all(builder.build(folder))?;
    // So that its author hears now, not at the next play, if the game would refuse it.
    problems.unless_errors(|problems| {
        let package = Library::default().add_path(folder, problems)?;
        problems.note(mods::compile(&package))
    })?;
    Some(match built {
        Some(path) => format!("built {}", printing::path(&path)),
        None if folder.join(content::CODE_FILE).exists() => {
            "this mod has no sources, so nothing was rebuilt".into()
        }
        None if folder.join(content::MAIN_SCRIPT).exists() => {
            "scripts need no building; their syntax is right, and the types in `sdk` are up to date"
                .into()
        }
        None => "this mod has no code, so there is nothing to build".into(),
    })
}

/// The mod in `folder`, and the mods that it was checked among.
fn checked(folder: &Path, mods: &Mods, problems: &mut Problems) -> Option<(Arc<Package>, Library)> {
    let mut library = mods.for_authors(problems);
    let sandbox = problems.note(mods::sandbox())?;
    let package = library.add_path(folder, problems)?;
    authoring::check_mod(&package, &library, &sandbox, problems);
    Some((package, library))
}

fn test(folder: &Path, builder: &Builder, mods: &Mods, problems: &mut Problems) -> Option<()> {
    rebuild_if_stale(folder, builder, problems)?;
    let sandbox = problems.note(mods::sandbox())?;
    let (package, library) = problems.unless_errors(|problems| checked(folder, mods, problems))?;
    authoring::check_test_places(folder, problems);
    let files = authoring::test_files(folder);
    if files.is_empty() {
        let problem = Problem::warning(format!(
            "there are no tests in `{}`",
            folder.join("tests").display()
        ));
        problems.push(
            problem.help(
                "add a `.ron` file that holds a script, such as `[Bot(Fair, 60), Expect(Won)]`",
            ),
        );
    }
    printing::problems(problems);

    let [mut passed, mut failed, mut blocked] = [0; 3];
    for file in files {
        let mut tested = authoring::test_one(&file, &package, FIRST_ROOM, &library, &sandbox);
        let name = printing::path(file.strip_prefix(folder).unwrap_or(&file));
        let (count, line) = match &tested.verdict {
            Verdict::Passed => (&mut passed, format!("ok       {name}")),
            Verdict::Failed => (&mut failed, format!("FAILED   {name}")),
            Verdict::Blocked(lacking) => (
                &mut blocked,
                format!(
                    "BLOCKED  {name}: it lacks {}",
                    printable(&lacking.join(", "))
                ),
            ),
        };
        *count += 1;
        let kept = tested.keep_replay(folder, &file);
        tested.problems.as_warnings(|problems| problems.note(kept));
        problems.note(printing::result(&line))?;
        if tested.verdict == Verdict::Failed {
            printing::log(&tested.log[tested.log.len().saturating_sub(LOG_SHOWN)..]);
        }
        printing::problems(&mut tested.problems);
    }
    problems.note(printing::result(&format!(
        "{passed} passed, {failed} failed, {blocked} blocked"
    )))?;
    (failed == 0).then_some(())
}

/// Gives the zip's path.
pub(super) fn pack(
    folder: &Path,
    out: Option<PathBuf>,
    is_built_in: bool,
    builder: &Builder,
    mods: &Mods,
    problems: &mut Problems,
) -> Option<PathBuf> {
    rebuild_if_stale(folder, builder, problems)?;
    let package = problems.unless_errors(|problems| {
        let (package, library) = checked(folder, mods, problems)?;
        if !is_built_in {
            let help = "give it another id in its `mod.ron`; to change a built-in mod, depend on it and patch it";
            let checked = library.check_may_keep_id(&package.manifest);
            problems.note(checked.map_err(|problem| problem.help(help)))?;
        }
        authoring::check_tests(folder, problems);
        authoring::check_proofs(
            &package,
            &library,
            &*problems.note(crate::arguments::mods::sandbox())?,
            problems,
        );
        Some(package)
    })?;
    let name = format!("{}-{}.zip", package.manifest.id, package.manifest.version);
    let out = match out {
        Some(folder)
            if folder.is_dir() || folder.to_string_lossy().ends_with(std::path::is_separator) =>
        {
            let made = std::fs::create_dir_all(&folder);
            problems.note(made.map_err(|error| {
                Problem::error(format!("can't make `{}`: {error}", folder.display()))
            }))?;
            folder.join(name)
        }
        Some(file) if Library::is_zip_name(&file) => file,
        Some(other) => {
            let problem = Problem::error(format!("`{}` is not a zip's name", other.display()));
            return problems.note(Err(problem.help("end it with `.zip`")));
        }
        None => name.into(),
    };
    let left_out = problems.note(authoring::pack(&package, folder, &out))?;
    if !left_out.is_empty() {
        printing::aside(format!("left out of the zip: {}", left_out.join(", ")));
    }
    Some(out)
}
