//! `nightfalls playtest`

use std::path::{Path, PathBuf};

use bot::playtest;
use bot::playtest::{Findings, Plan};
use content::{Choice, ModId, Problem, Problems, Skill};
use library::Library;
use playthrough::Setup;

use crate::arguments;
use crate::arguments::mods::Mods;
use crate::arguments::unattended;
use crate::terminal::{printing, progress_bar};

#[derive(clap::Args)]
pub struct Playtest {
    /// A room's file, or `mod:room`
    room: PathBuf,
    /// How many runs for each skill and each mix of settings
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = clap::value_parser!(u64).range(1..=playtest::MOST_RUNS))]
    runs: u64,
    /// The bot's skill, or several with commas between
    #[arg(long, value_name = "SKILL", default_value = "fair", value_delimiter = ',', value_parser = arguments::skill())]
    bot: Vec<Skill>,
    /// Play with each of a setting's choices, or with the values that are listed (may repeat)
    #[arg(long, value_name = "MOD:SETTING[=A,B]")]
    by: Vec<String>,
    /// A run that takes longer counts as not won [default: an hour]
    #[arg(long, value_name = "S", value_parser = arguments::seconds, allow_negative_numbers = true)]
    seconds: Option<f32>,
    /// The first run's seed; each later run adds 1 to it
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print the findings as one JSON object
    #[arg(long)]
    json: bool,
    /// Also write the findings as a web page, with plots and a map
    #[arg(long, value_name = "FILE.html", value_parser = arguments::output("a report is a web page", &["html", "htm"]))]
    report: Option<PathBuf>,
    /// How many runs to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    #[command(flatten)]
    mods: Mods,
    #[command(flatten, next_help_heading = "Comparing on the same seeds")]
    against: Against,
}

/// How the second side differs from the first.
#[derive(clap::Args)]
struct Against {
    /// Another room; or a mod's folder or zip, to add to this one (may repeat)
    #[arg(long = "against", value_name = "ROOM|DIR")]
    others: Vec<PathBuf>,
    /// A mod to leave out (may repeat)
    #[arg(long = "against-without", value_name = "ID")]
    without: Vec<ModId>,
    /// Another of your profiles of installed mods
    #[arg(long = "against-profile", value_name = "NAME")]
    profile: Option<String>,
    /// Another choice of a mod's setting (may repeat)
    #[arg(long = "against-set", value_name = "MOD:SETTING=VALUE")]
    settings: Vec<Choice>,
}

impl Playtest {
    pub fn run(self, problems: &mut Problems) -> Option<()> {
        if let Some(path) = &self.report {
            problems
                .note(content::check_writable(path).map_err(|error| unwritable(path, &error)))?;
        }
        let mut sides = vec![(
            self.room.to_string_lossy().into_owned(),
            self.room.clone(),
            self.mods.clone(),
        )];
        sides.extend(problems.note(self.second_side())?);
        let mut setups = Vec::new();
        for (name, room, mods) in &sides {
            let setup = mods.prepare(room, problems);
            if setup.is_none() && !setups.is_empty() {
                problems.push(Problem::error(format!(
                    "so the second side ({name}) can't be played"
                )));
            }
            setups.push(setup?);
        }
        let mut bots = self.bot.clone();
        bots.sort();
        bots.dedup();
        let by = self
            .by
            .iter()
            .map(|typed| problems.note(choices(typed, &setups)));
        let plan = Plan {
            runs: self.runs,
            seed: self.seed,
            seconds: self.seconds,
            bots,
            by: by.collect::<Option<_>>()?,
            threads: self.jobs.unwrap_or(0).into(),
        };
        problems.note(self.check_varied(&plan))?;
        let findings = progress_bar::with_bar("runs", |progress| {
            plan.play(&setups[0], setups.get(1), progress, problems)
        })?;
        for (side, (.., mods)) in findings.sides().zip(&sides) {
            warn(&plan, side, mods, problems);
        }
        let names: Vec<_> = sides.into_iter().map(|(name, ..)| name).collect();
        if let Some(path) = &self.report {
            let page = playtest::page(&findings, &names);
            problems.note(
                content::write_file(path, page.as_bytes())
                    .map_err(|error| unwritable(path, &error)),
            );
        }
        problems.note(if self.json {
            printing::json(&findings)
        } else {
            printing::result(&playtest::in_words(&findings, &names))
        })
    }

    /// A setting that is varied can't also be chosen, or one of the two would be passed over.
    fn check_varied(&self, plan: &Plan) -> Result<(), Problem> {
        let chosen = self.mods.choices.iter().chain(&self.against.settings);
        let mut named: std::collections::BTreeSet<_> = chosen.map(Choice::setting).collect();
        let mut varied = plan
            .by
            .iter()
            .filter_map(|choices| choices.first())
            .map(Choice::setting);
        varied
            .find(|setting| !named.insert(setting.clone()))
            .map_or(Ok(()), |setting| {
                let problem = Problem::error(format!(
                    "`{setting}` is varied by `--by`, and is given again"
                ));
                Err(problem.help(format!(
                    "give it once, with all its values, as in `--by {setting}=A,B`"
                )))
            })
    }

    /// What to call it, its room and its mods; `None` if nothing is to be compared.
    fn second_side(&self) -> Result<Option<(String, PathBuf, Mods)>, Problem> {
        let Against {
            others,
            without,
            profile,
            settings,
        } = &self.against;
        let is_mod = |path: &&PathBuf| {
            path.is_dir() || Library::is_zip_name(path) || path.ends_with(content::MANIFEST_FILE)
        };
        let (folders, rooms): (Vec<_>, Vec<_>) = others.iter().partition(is_mod);
        if rooms.len() > 1 {
            return Err(Problem::error("`--against` names more than one room")
                .help("a playtest compares two"));
        }
        let mut words: Vec<_> = rooms
            .iter()
            .map(|room| room.to_string_lossy().into_owned())
            .collect();
        words.extend(
            profile
                .iter()
                .map(|name| format!("with the profile {name}")),
        );
        words.extend(
            folders
                .iter()
                .map(|folder| format!("with {}", folder.display())),
        );
        words.extend(without.iter().map(|id| format!("without {id}")));
        words.extend(
            settings
                .iter()
                .map(|choice| format!("with {}={}", choice.setting(), choice.typed())),
        );
        let mut mods = Mods {
            profile: profile.clone(),
            without: without.clone(),
            ..self.mods.clone()
        };
        mods.folders.extend(folders.into_iter().cloned());
        mods.choices.extend(settings.iter().cloned());
        let room = rooms.first().copied().unwrap_or(&self.room);
        Ok((!words.is_empty()).then(|| (words.join(", "), room.clone(), mods)))
    }
}

/// What `--by` means by `typed`.
fn choices(typed: &str, setups: &[Setup]) -> Result<Vec<Choice>, Problem> {
    let (setting, listed) = typed
        .split_once('=')
        .map_or((typed, None), |(setting, values)| (setting, Some(values)));
    let of = |value: &str| {
        format!("{setting}={value}")
            .parse::<Choice>()
            .map_err(Problem::error)
    };
    let Choice { owner, name, .. } = of("")?;
    let settings = setups
        .iter()
        .find_map(|setup| setup.catalogue.settings(&owner));
    let settings = settings.ok_or_else(|| {
        Problem::error(format!(
            "the mod `{owner}` doesn't run in this room, so its settings change nothing"
        ))
        .help("install it, or add it with `--mod DIR`")
    })?;
    let values = match listed {
        Some(listed) => listed.split(',').map(String::from).collect(),
        None => settings.values_of(&owner, &name)?.ok_or_else(|| {
            Problem::error(format!("`{setting}` has no list of choices")).help(format!(
                "list the values to try, as in `--by {setting}=1,2,4`"
            ))
        })?,
    };
    let checked = values.iter().map(|value| {
        of(value).and_then(|choice| settings.clone().choose(&choice).map(|()| choice))
    });
    checked.collect()
}

/// Of each mod that was stopped, with a bug report of the first run in which it was.
fn warn(plan: &Plan, side: &Findings, mods: &Mods, problems: &mut Problems) {
    for trouble in &side.figures.faults {
        let culprit = &trouble.fault.culprit;
        let has_it = |group: &&playtest::GroupFindings| {
            group
                .figures
                .faults
                .iter()
                .any(|own| own.fault.culprit == *culprit)
        };
        let Some(found) = side.groups.iter().find(has_it) else {
            continue;
        };
        let setup = side.setup.clone().choosing(&found.group.choices, problems);
        let run = plan.run(&setup, found.bot, trouble.seed, |world| {
            !world.has_stopped(culprit)
        });
        let message = format!(
            "in {} of {} runs, first with the seed {}, {}",
            trouble.runs, side.figures.runs, trouble.seed, trouble.fault
        );
        let warning =
            mods.with_bug_report(Problem::warning(message), culprit, &run.journal(), problems);
        problems.push(warning);
    }
    if side.figures.wins + side.figures.losses == 0
        && plan.seconds.is_none()
        && side.figures.stuck.is_empty()
    {
        problems.push(unattended::never_won());
    }
}

fn unwritable(path: &Path, error: &std::io::Error) -> Problem {
    Problem::error(format!(
        "can't write the report `{}`: {error}",
        path.display()
    ))
}
