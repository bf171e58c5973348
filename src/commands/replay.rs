//! `nightfalls replay`

use std::path::PathBuf;

use content::{ModId, Problem, Problems, printable};
use library::Library;
use playthrough::{Blame, Journal, ReplayPlayer, Report, Setup};

use crate::arguments::mods;
use crate::arguments::mods::Mods;
use crate::terminal::{printing, progress_bar};

/// The faults of one replay that are looked into, from its first.
const MOST_BLAMED: usize = 8;

#[derive(clap::Args)]
#[command(mut_arg("choices", |set| set.hide(true)))]
pub struct Replay {
    /// A replay or a bug report
    file: PathBuf,
    /// Print the end state as `run --json` does; with `--watch`, a line each time it changes
    #[arg(long)]
    json: bool,
    /// Show it in a window, with pause, speed and a scrub bar
    #[arg(long, conflicts_with = "blame")]
    watch: bool,
    /// For each fault in the replay, find the fewest mods that reproduce it
    #[arg(long)]
    blame: bool,
    #[command(flatten)]
    mods: Mods,
}

impl Replay {
    pub fn run(self, problems: &mut Problems) -> Option<()> {
        if !self.mods.choices.is_empty() {
            let problem =
                Problem::error("a replay plays with the settings that it was recorded with");
            return problems.note(Err(problem.help("leave out `--set`")));
        }
        let (journal, truncation) = problems.note(Journal::open(&self.file))?;
        let library = problems.unless_errors(|problems| Some(self.mods.library(problems).0))?;
        let sandbox = problems.note(mods::sandbox())?;
        let setup = journal.setup(&library, &sandbox, problems)?;
        if let Some(how) = &truncation {
            problems.push(how.problem(&journal, &self.file.to_string_lossy()));
        }
        if self.watch {
            return watch(&journal, &setup, self.json, problems);
        }
        let (mut replaying, mut playthrough) = ReplayPlayer::begin(&journal, &setup);
        progress_bar::with_bar("ticks", |progress| {
            replaying.finish(&mut playthrough, progress)
        });
        if let Some(difference) = &replaying.difference() {
            problems.push(difference.problem());
        }
        let report = Report::of(&mut playthrough);
        if self.blame {
            return self.print_blame(&journal, &setup, &library, report, problems);
        }
        printing::log(playthrough.monitor().lines_after(0));
        for fault in report.faults.iter() {
            problems.push(printing::fault(fault));
        }
        problems.note(if self.json {
            printing::json(&report)
        } else {
            let verdict = match (replaying.difference(), truncation) {
                (None, None) => "\nIt plays as it was recorded.",
                (None, Some(_)) => "\nThe part that could be read plays as it was recorded.",
                (Some(_), _) => "",
            };
            printing::result(&(super::run::summary(&playthrough.world().room, &report) + verdict))
        })
    }

    fn print_blame(
        &self,
        journal: &Journal,
        setup: &Setup,
        library: &Library,
        report: Report,
        problems: &mut Problems,
    ) -> Option<()> {
        #[derive(serde::Serialize)]
        struct Blamed {
            #[serde(flatten)]
            report: Report,
            blame: Vec<Blame>,
        }
        let (sandbox, faults) = (problems.note(mods::sandbox())?, journal.faults());
        if faults.len() > MOST_BLAMED {
            problems.push(Problem::warning(format!(
                "only the first {MOST_BLAMED} of its {} faults are looked into",
                faults.len()
            )));
        }
        let blame: Vec<_> = progress_bar::with_bar("reruns", |progress| {
            let faults = faults.iter().take(MOST_BLAMED);
            faults
                .filter_map(|fault| {
                    playthrough::blame(journal, fault, setup, library, &sandbox, progress)
                })
                .collect()
        });
        problems.note(match (self.json, blame.is_empty()) {
            (true, _) => printing::json(&Blamed { report, blame }),
            (false, true) => {
                printing::result("No mod was stopped in this replay, so there is none to blame.")
            }
            (false, false) => {
                printing::result(&blame.iter().map(in_words).collect::<Vec<_>>().join("\n"))
            }
        })
    }
}

#[cfg(feature = "view")]
pub fn watch(
    journal: &Journal,
    setup: &Setup,
    mut json: bool,
    problems: &mut Problems,
) -> Option<()> {
    problems.note(view::has_display("with no display, leave out `--watch`"))?;
    let (timeline, playthrough, difference) = progress_bar::with_bar("ticks", |progress| {
        playthrough::Timeline::of(journal, setup, progress)
    });
    if let Some(difference) = &difference {
        problems.push(difference.problem());
    }
    let preferences = view::stage::Preferences::open(library::Home::find().as_ref(), problems);
    let is_valid = problems.count(content::Severity::Error) == 0;
    printing::problems(problems);

    let tell = move |playthrough: &mut _, paused| {
        json = json && printing::state(playthrough::Report::of(playthrough), paused).is_ok()
    };
    problems.note(view::watch(
        timeline,
        playthrough,
        difference.map(|difference| difference.tick),
        preferences,
        Box::new(tell),
    ))?;
    is_valid.then_some(())
}

#[cfg(not(feature = "view"))]
pub fn watch(_: &Journal, _: &Setup, _: bool, problems: &mut Problems) -> Option<()> {
    problems.note(Err(super::no_graphics()))
}

fn in_words(
    Blame {
        fault,
        mods,
        needs,
        is_smallest,
    }: &Blame,
) -> String {
    let list = |ids: &[ModId]| {
        ids.iter()
            .map(|id| format!("`{id}`"))
            .collect::<Vec<_>>()
            .join(", ")
    };
    let mut lines = vec![printable(&format!("At tick {}, {fault}", fault.tick.0))];
    lines.push(match (mods.len(), is_smallest) {
        (0, _) => "  With the available mods, that fault doesn't happen again.".into(),
        (1, _) => format!(
            "  The smallest set that still faults: {} alone.",
            list(mods)
        ),
        (_, true) => format!(
            "  The smallest set that still faults: {} together.",
            list(mods)
        ),
        (_, false) => format!(
            "  A set that still faults, but not with any one mod removed: {} together.",
            list(mods)
        ),
    });
    if !needs.is_empty() {
        lines.push(format!(
            "  Also loaded, because those mods or the room's start need it: {}.",
            list(needs)
        ));
    }
    lines.join("\n")
}
