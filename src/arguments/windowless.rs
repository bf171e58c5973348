//! How a run with no window begins, and what is kept of it: the arguments that `run`, `shot` and `serve` share.

use std::path::PathBuf;

use bot::Run;
use content::{ModTest, Problem, Problems, Script, Skill, Source};
use library::{Home, SavedRooms};
use playthrough::{Journal, Playthrough, Save, StorageFile};

use super::mods;
use super::mods::Mods;
use super::{seconds, skill};
use crate::terminal::printing;

#[derive(clap::Args)]
pub struct Windowless {
    /// A room's file, or `mod:room`
    room: PathBuf,
    /// Play the steps in this file
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Let the bot play, after the script if there is one, until it wins or loses
    #[arg(long, value_name = "SKILL", value_parser = skill())]
    bot: Option<Skill>,
    /// Stop after this long [default: the script's end, or an hour for the bot]
    #[arg(long, value_name = "S", value_parser = seconds, allow_negative_numbers = true)]
    seconds: Option<f32>,
    /// The seed for the run's random numbers [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write a replay of the run
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Continue from this save, instead of starting fresh
    #[arg(long, value_name = "FILE", conflicts_with = "seed")]
    load: Option<PathBuf>,
    /// Write a save at the end; an existing file is kept as FILE.previous
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Read mods' lasting storage from this file, if it is there, and write it back [default: it starts empty]
    #[arg(long, value_name = "FILE")]
    storage: Option<PathBuf>,
    #[command(flatten)]
    mods: Mods,
}

impl Windowless {
    pub fn begin(&self, problems: &mut Problems) -> Option<(Run, Playthrough)> {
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
        problems.note(self.check_outputs())?;
        let storage = problems.note(
            self.storage
                .as_deref()
                .map(|path| StorageFile::at(path).read())
                .transpose(),
        )?;
        let save = match &self.load {
            Some(path) => Some(mods::open_save(path, problems)?),
            None => None,
        };
        let setup = mods.prepare_for(&self.room, save.as_ref(), problems)?;
        let script = match source {
            Some(source) => Some(Script::read(source, &setup.catalogue, problems)?),
            None => None,
        };
        let run = Run {
            script,
            bot: self.bot,
            seconds: self.seconds,
        };
        let playthrough = match &save {
            Some(save) => {
                let (playthrough, mut changes) = save.resume_stored(&setup, storage);
                let seats = playthrough.world().players.len();
                if run
                    .script
                    .as_ref()
                    .is_some_and(|script| script.players() > seats)
                {
                    return problems.note(Err(Problem::error(
                        "the script has a `partner`, but the save has only one player",
                    )));
                }
                for file in self.load.iter().filter(|_| is_one(&self.load, &self.save)) {
                    save.preserve(file, &mut changes);
                }
                for change in changes.all() {
                    problems.push(Problem::warning(change));
                }
                playthrough
            }
            None => Playthrough::begin_stored(
                &setup,
                seed.unwrap_or(0),
                run.script.as_ref().map_or(1, Script::players),
                storage,
            ),
        };
        Some((run, playthrough))
    }

    /// Hears of edits to its room and its mods.
    pub fn watch(&self) -> authoring::Watcher<playthrough::Setup> {
        self.mods.watch_room(&self.room)
    }

    /// Before the run, which may be long.
    fn check_outputs(&self) -> Result<(), Problem> {
        for (names, one, other) in [
            ("`--record` and `--save`", &self.record, &self.save),
            ("`--record` and `--storage`", &self.record, &self.storage),
            ("`--save` and `--storage`", &self.save, &self.storage),
        ] {
            if is_one(one, other) {
                return Err(
                    Problem::error(format!("{names} name the same file")).help("use one file each")
                );
            }
        }
        if let Some(path) = &self.storage {
            content::check_writable(path).map_err(|error| library::unwritable(path, error))?;
        }
        self.record
            .as_deref()
            .map(Journal::check_writable)
            .transpose()?;
        self.save
            .as_deref()
            .map(Save::replaceable)
            .transpose()
            .map(drop)
    }

    /// Prints the mods' logs, and writes the files that were asked for, and a bug report if a mod was stopped.
    pub fn end(&self, playthrough: &mut Playthrough, problems: &mut Problems) {
        let mods = &self.mods;
        printing::log(playthrough.monitor().lines_after(0));
        for id in playthrough.missing_sounds() {
            problems.push(content::missing_sound(id));
        }
        for warning in playthrough.warnings() {
            problems.push(Problem::warning(warning));
        }
        if let Some(path) = &self.storage {
            problems.note(StorageFile::at(path).update(&playthrough.take_storage_changes()));
        }
        if let Some(path) = &self.save {
            let mut save = Save::of(playthrough, &self.room);
            if let Some(home) = Home::find() {
                let registered = save.register(&SavedRooms::of(&home));
                problems.as_warnings(|problems| problems.note(registered));
            }
            problems.note(save.replace(path));
        }
        let journal = playthrough.journal();
        let recorded = self
            .record
            .as_ref()
            .filter(|path| problems.note(journal.write(path)).is_some());
        for fault in &playthrough.world().mods.faults {
            let warning = match recorded {
                Some(path) => printing::fault(fault).help(mods.about_bug_report(path)),
                None => {
                    mods.with_bug_report(printing::fault(fault), &fault.culprit, &journal, problems)
                }
            };
            problems.push(warning);
        }
    }
}

fn is_one(one: &Option<PathBuf>, other: &Option<PathBuf>) -> bool {
    let whole = |path: &PathBuf| {
        path.canonicalize()
            .or_else(|_| std::path::absolute(path))
            .ok()
    };
    one.as_ref()
        .zip(other.as_ref())
        .is_some_and(|(one, other)| whole(one) == whole(other))
}
