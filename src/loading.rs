//! The arguments that several commands share, and getting from them to a room in play.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use authoring::Stock;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use content::{Choice, ModId, ModTest, Package, Problem, Problems, Script, Seconds, Source};
use library::{Home, Library};
use playthrough::{Playthrough, Report, Run, Setup, Skill};
use sandbox::Sandbox;
use sim::{Gaze, Outcome};

use crate::printing;

pub const FIRST_ROOM: &str = "base:first-room";

#[derive(clap::Args, Clone, Default)]
pub struct Mods {
    /// Use the mod in this folder or zip, in place of any other with its id (may repeat)
    #[arg(long = "mod", value_name = "DIR")]
    folders: Vec<PathBuf>,
    /// Choose one of a mod's settings (may repeat)
    #[arg(long = "set", value_name = "MOD:SETTING=VALUE")]
    choices: Vec<Choice>,
    /// Leave out the installed mods and your own: use the built-in ones, and any `--mod`
    #[arg(long)]
    pub safe: bool,
}

/// One for the process, so that no mod's code is loaded twice.
pub fn sandbox() -> Result<Arc<Sandbox>, Problem> {
    static SANDBOX: LazyLock<Result<Arc<Sandbox>, Problem>> = LazyLock::new(|| {
        Sandbox::new(Home::find().map(|home| home.cache.join("code")).as_deref()).map(Arc::new)
    });
    SANDBOX.clone()
}

/// Whether a mod's code can run.
pub fn compile(package: &Package) -> Result<(), Problem> {
    sandbox()?.compile(package).map(drop)
}

/// Notes all that is wrong with a mod, which is among `library`'s.
pub fn check(package: &Arc<Package>, library: &Library, problems: &mut Problems) {
    if let Some(sandbox) = problems.note(sandbox()) {
        authoring::check_mod(package, library, &sandbox, problems);
    }
}

impl Mods {
    /// As they were given on the command line.
    #[cfg(feature = "view")]
    pub fn arguments(&self) -> impl Iterator<Item = std::ffi::OsString> {
        let folders = self
            .folders
            .iter()
            .map(|folder| ["--mod".into(), folder.into()]);
        let choices = self.choices.iter().map(|Choice { owner, name, value }| {
            let value = value.0.text().unwrap_or_default();
            ["--set".into(), format!("{owner}:{name}={value}").into()]
        });
        folders
            .chain(choices)
            .flatten()
            .chain(self.safe.then(|| "--safe".into()))
    }

    /// Hears of edits to these mods, to the user's own and to a `room`, and of installs, and has
    /// `load` load them again.
    #[cfg(feature = "view")]
    pub fn watch<T: Send + 'static>(
        &self,
        room: Option<&Path>,
        load: impl Fn(&Self, &mut Problems) -> Option<T> + Send + 'static,
    ) -> authoring::Watcher<T> {
        let (home, mods) = (Home::find(), self.clone());
        let others = home
            .iter()
            .flat_map(|home| [home.own_mod(), home.ledger()])
            .chain(room.map(PathBuf::from));
        let paths = self.folders.iter().cloned().chain(others).collect();
        let builder = authoring::Builder::new(home.as_ref());
        authoring::Watcher::begin(paths, builder, move |problems| load(&mods, problems))
    }

    /// The built-in mods, the installed ones that can run, the user's own and these; and the ids of these.
    pub fn library(&self, problems: &mut Problems) -> (Library, Vec<ModId>) {
        let mut library = Library::built_in(problems);
        if let Some(home) = Home::find().filter(|_| !self.safe) {
            library.add_installed(&home, problems);
            library.add_own(&home, problems);
        }
        let added = self
            .folders
            .iter()
            .filter_map(|folder| library.add_path(folder, problems));
        let ids = added.map(|package| package.manifest.id.clone()).collect();
        for (id, reason) in library.vet(&compile) {
            problems.push(library::left_out(&id, &reason));
        }
        for choice in &self.choices {
            problems.note(library.choose(choice.clone()));
        }
        (library, ids)
    }

    /// The same mods, but the installed ones run only where they are asked for.
    pub fn for_authors(&self, problems: &mut Problems) -> Library {
        let mut library = self.library(problems).0;
        library.quieten();
        library
    }

    /// The same mods, to edit with, unless one has errors.
    pub fn stock(&self, problems: &mut Problems) -> Option<Stock> {
        problems
            .unless_errors(|problems| Some(self.library(problems).0))
            .map(Stock::of)
    }

    /// `room`, ready to play.
    pub fn prepare(&self, room: &Path, problems: &mut Problems) -> Option<Setup> {
        problems.unless_errors(|problems| {
            let (library, given) = self.library(problems);
            self.folders
                .iter()
                .for_each(|folder| authoring::check_freshness(folder, problems));
            let room = library.room(room, problems)?;
            let sandbox = problems.note(sandbox())?;
            let setup = Setup::prepare(&room, &library, &sandbox, problems)?;
            for id in given.iter().filter(|id| !setup.catalogue.has_mod(id)) {
                let problem = Problem::warning(format!("the mod `{id}` doesn't run in this room"));
                let help =
                    "list it in the room's `mods`, or put `runs: Everywhere` in its manifest";
                problems.push(problem.help(help));
            }
            Some(setup)
        })
    }
}

/// A run with no one at the keys.
#[derive(clap::Args)]
pub struct Unattended {
    /// A room's file, or `mod:room`
    room: PathBuf,
    /// Play the steps in this file
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Let the bot play, after the script if there is one, until it wins
    #[arg(long, value_name = "SKILL", value_parser = skill())]
    bot: Option<Skill>,
    /// Stop after this long [default: the script's end, or an hour for the bot]
    #[arg(long, value_name = "S", value_parser = seconds, allow_negative_numbers = true)]
    seconds: Option<f32>,
    /// Where the run's chance starts from [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    mods: Mods,
}

pub struct Ending {
    pub playthrough: Playthrough,
    pub report: Report,
    pub gaze: Gaze,
}

impl Unattended {
    pub fn play(&self, problems: &mut Problems) -> Option<Ending> {
        let (mut mods, mut seed, mut source) = (self.mods.clone(), self.seed, None);
        if let Some(path) = &self.script {
            // A mod's test is played as `mod test` would, but for what the arguments say.
            source = Some(problems.unless_errors(|problems| {
                let source = Source::open(path, problems)?;
                let test = ModTest::read(&source, problems)?;
                mods.choices.splice(..0, test.choices(&source, problems));
                seed = seed.or(Some(test.seed));
                Some(source)
            })?);
        }
        let setup = mods.prepare(&self.room, problems)?;
        let script = match source {
            Some(source) => Some(Script::read(source, &setup.catalogue, problems)?),
            None => None,
        };
        let run = Run {
            script,
            bot: self.bot,
            seconds: self.seconds,
        };
        let mut playthrough = Playthrough::begin(&setup, seed.unwrap_or(0), 1);
        let gaze = run.play(&mut playthrough, problems);
        let report = Report::of(&mut playthrough);
        printing::log(playthrough.monitor().lines_after(0));
        playthrough
            .missing_sounds()
            .for_each(|id| problems.push(content::Sound::missing(id)));
        if self.bot.is_some() && self.seconds.is_none() && report.outcome == Outcome::Playing {
            let help =
                "the room may have nothing to win by, or a foe out of reach, which `check` finds";
            problems.push(Problem::warning("the bot didn't win in an hour of play").help(help));
        }
        for fault in &report.faults {
            problems.push(Problem::warning(format!(
                "at tick {}, {fault}",
                fault.tick.0
            )));
        }
        Some(Ending {
            playthrough,
            report,
            gaze,
        })
    }
}

fn skill() -> impl TypedValueParser<Value = Skill> {
    PossibleValuesParser::new(["novice", "fair", "expert"]).map(|name| match name.as_str() {
        "novice" => Skill::Novice,
        "fair" => Skill::Fair,
        _ => Skill::Expert,
    })
}

fn seconds(text: &str) -> Result<f32, String> {
    let number: f32 = text.parse().map_err(|_| "expected a number, such as 1.5")?;
    Seconds::try_from(number).map(f32::from)
}
