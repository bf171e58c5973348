//! `mod test`: playing the scripts in a mod's `tests`.

use std::path::{Path, PathBuf};

use bot::Run;
use content::{ModTest, Need, Package, Problem, Problems, Script, Severity, Source};
use library::Library;
use playthrough::{Inputs, Journal, LogLine, Playthrough, Setup};
use sandbox::Sandbox;
use sim::Input;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    Failed,
    /// For want of these assets. Whatever it found proves nothing either way.
    Blocked(Vec<String>),
}

pub struct Tested {
    pub verdict: Verdict,
    /// Why it failed, and any warnings.
    pub problems: Problems,
    /// What the mods logged last.
    pub log: Vec<LogLine>,
    /// The replay of the test's run, if it got as far as one.
    pub replay: Option<Journal>,
}

/// In order of name. Folders within `tests` are for its rooms.
pub fn test_files(folder: &Path) -> Vec<PathBuf> {
    let walk = walkdir::WalkDir::new(folder.join("tests"))
        .min_depth(1)
        .max_depth(1);
    visible_ron_files(walk)
}

fn visible_ron_files(walk: walkdir::WalkDir) -> Vec<PathBuf> {
    let entries = walk.sort_by_file_name().into_iter().flatten();
    let visible = entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    let paths = visible.map(walkdir::DirEntry::into_path);
    paths
        .filter(|path| {
            path.extension()
                .is_some_and(|e| e.eq_ignore_ascii_case("ron"))
        })
        .collect()
}

/// Warns of each script that is in a folder within `tests`, where it is never played.
pub fn check_test_places(folder: &Path, problems: &mut Problems) {
    let walk = walkdir::WalkDir::new(folder.join("tests")).min_depth(2);
    for file in visible_ron_files(walk) {
        let source = Source::open(&file, &mut Problems::ignored());
        if source.is_none_or(|source| source.top().get("objects").is_none()) {
            let problem = Problem::warning(format!("`{}` is never played", file.display()));
            let help = "put each test straight in `tests`; the folders there are for its rooms";
            problems.push(problem.help(help));
        }
    }
}

/// Notes each of a mod's tests that can't be read, or is never played. It plays none.
pub fn check_tests(folder: &Path, problems: &mut Problems) {
    check_test_places(folder, problems);
    for file in test_files(folder) {
        if let Some(source) = Source::open(&file, problems)
            && ModTest::read(&source, problems).is_some()
        {
            source
                .top()
                .field("script")
                .read_each::<content::Step>(problems);
            source
                .top()
                .get("partner")
                .map(|list| list.read_each::<content::Step>(problems));
        }
    }
}

impl Tested {
    /// Writes its replay in the `target/replays` of the mod in `folder`, under the name of its `file`.
    pub fn keep_replay(&self, folder: &Path, file: &Path) -> Result<(), Problem> {
        let Some((replay, name)) = self.replay.as_ref().zip(file.file_name()) else {
            return Ok(());
        };
        let folder = folder.join("target/replays");
        std::fs::create_dir_all(&folder).map_err(|error| {
            Problem::error(format!("can't make `{}`: {error}", folder.display()))
        })?;
        replay.write(&folder.join(name).with_extension("replay"))
    }
}

/// Plays the test in `file` with `package`, which is in `library`. If it names no room, it is
/// played in the mod's first, or in `usual_room` if the mod has none.
pub fn test_one(
    file: &Path,
    package: &Package,
    usual_room: &str,
    library: &Library,
    sandbox: &Sandbox,
) -> Tested {
    let (mut problems, mut log) = (Problems::default(), Vec::new());
    let prepared = problems.unless_errors(|problems| {
        prepare(
            file,
            package,
            usual_room,
            library.clone(),
            sandbox,
            problems,
        )
    });
    let (mut lacking, mut replay) = (Vec::new(), None);
    let prepared = prepared.and_then(|(source, test, setup)| {
        Some((
            problems.note(recorded_inputs(file, &source, &test))?,
            source,
            test,
            setup,
        ))
    });
    if let Some((recorded, source, test, setup)) = prepared {
        lacking.extend(
            test.needs
                .iter()
                .filter_map(|need| need.lacking_from(&setup.catalogue)),
        );
        let script = lacking
            .is_empty()
            .then(|| Script::read(source, &setup.catalogue, &mut problems));
        if let Some(script) = script.flatten() {
            let played = play(
                &setup,
                (test.seed, recorded.as_ref()),
                script,
                &mut problems,
            );
            lacking.extend(
                played
                    .missing_sounds()
                    .map(|id| content::sound_in_words(id)),
            );
            replay = Some(played.journal());
            log.extend(played.monitor().lines_after(0).into_iter().cloned());
        }
    }
    // A missing sound changes nothing in a run, so it is no excuse for a failure.
    let verdict = match (problems.count(Severity::Error), lacking.is_empty()) {
        (0, true) => Verdict::Passed,
        (0, false) => Verdict::Blocked(lacking),
        _ => Verdict::Failed,
    };
    Tested {
        verdict,
        problems,
        log,
        replay,
    }
}

fn prepare(
    file: &Path,
    package: &Package,
    usual_room: &str,
    mut library: Library,
    sandbox: &Sandbox,
    problems: &mut Problems,
) -> Option<(Source, ModTest, Setup)> {
    let source = Source::open(file, problems)?;
    let test = ModTest::read(&source, problems)?;
    for choice in test.choices(&source, problems) {
        let spot = source
            .top()
            .field("settings")
            .field(&format!("{}:{}", choice.owner, choice.name));
        // A test that needs a mod which isn't at hand is blocked, whatever it would have chosen there.
        if library.package(&choice.owner).is_some()
            || !test.needs.contains(&Need::Mod(choice.owner.clone()))
        {
            problems.note(library.choose(choice).map_err(|problem| spot.mark(problem)));
        }
    }
    let own_room = package
        .room_names()
        .next()
        .map(|name| package.manifest.id.qualify(name));
    let name = test
        .room
        .clone()
        .or(own_room)
        .unwrap_or_else(|| usual_room.into());
    let path = if name.contains(['/', '.']) {
        file.with_file_name("").join(name)
    } else {
        name.into()
    };
    let mut room = library.room(&path, problems)?;
    room.run_with(&package.manifest.id);
    Some((
        source,
        test,
        Setup::prepare(&room, &library, sandbox, problems)?,
    ))
}

/// Those of the replay that a test names, if it does.
fn recorded_inputs(
    file: &Path,
    source: &Source,
    test: &ModTest,
) -> Result<Option<Inputs>, Problem> {
    let Some(name) = &test.inputs else {
        return Ok(None);
    };
    let spot = source.top().field("inputs");
    if name.contains(['/', '\\', ':']) {
        return Err(spot
            .error("this is not the name of a file beside the test")
            .help("put the replay in `tests`"));
    }
    let (journal, truncation) =
        Journal::open(&file.with_file_name(name)).map_err(|problem| spot.mark(problem))?;
    if truncation.is_some() || !journal.is_solo() {
        return Err(spot
            .error(format!(
                "`{name}` is not one player's whole run from the start"
            ))
            .help("record it again"));
    }
    Ok(Some(Inputs::of(journal)))
}

fn play(
    setup: &Setup,
    (seed, recorded): (u64, Option<&Inputs>),
    script: Script,
    problems: &mut Problems,
) -> Playthrough {
    let players = script.players();
    let begin = |restores_halfway: bool| {
        let mut run = Playthrough::begin(setup, recorded.map_or(seed, Inputs::seed), players);
        if let Some(inputs) = recorded {
            inputs.rerun(&mut run, |run| {
                if restores_halfway && run.world().run_tick().0 == inputs.until.0 / 2 {
                    let moment = run.snapshot();
                    run.restore(&moment);
                }
                true
            });
        }
        run
    };
    let (mut unbroken, mut inputs) = (begin(false), Vec::new());
    let run = Run {
        script: Some(script),
        ..Run::default()
    };
    // A fault is told first, as it is the likely cause of all else.
    let mut unmet = Problems::default();
    run.play_while(&mut unbroken, &mut unmet, |tick, _| {
        inputs.push(tick.to_vec());
        true
    });
    let ending = unbroken.snapshot().hash();
    let mut faults = unbroken.world().mods.faults.clone();
    let mut when = "";
    if faults.is_empty() {
        let mut resumed = with_restores(begin(true), &inputs);
        let is_alike = resumed.snapshot().hash() == ending;
        (faults, when) = (
            resumed.world().mods.faults.clone(),
            " after a save and restore",
        );
        if faults.is_empty() && !is_alike {
            let help = "in Rust, keep all that the mod remembers in its struct, with no `#[serde(skip)]`, and use `BTreeMap` in place of `HashMap`";
            problems.push(
                Problem::error("the run ends differently if it is saved and restored midway")
                    .help(help),
            );
        }
    }
    for fault in faults {
        problems.push(Problem::error(format!(
            "at tick {}{when}, {fault}",
            fault.tick.0
        )));
    }
    problems.extend(unmet);
    unbroken
}

/// The same run, with its mods saved and loaded afresh after each quarter of it.
fn with_restores(mut playthrough: Playthrough, inputs: &[Vec<Input>]) -> Playthrough {
    for quarter in 0..4 {
        let stretch = inputs.len() * quarter / 4..inputs.len() * (quarter + 1) / 4;
        for tick in inputs[stretch].iter() {
            playthrough.step(tick);
        }
        let moment = playthrough.snapshot();
        playthrough.restore(&moment);
    }
    playthrough
}
