//! The run with no one at the keys that `run` and `shot` share.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bot::{Played, Run};
use content::{Problem, Problems, Translator};
use playthrough::{Playthrough, Report};
use sim::{Frame, Gaze, Outcome};

use super::language::{LanguageChoice, translator};
use super::windowless::Windowless;
use crate::arguments;

#[derive(clap::Args)]
pub struct Unattended {
    #[command(flatten)]
    windowless: Windowless,
    /// Write what the player hears, for up to ten minutes
    #[arg(long, value_name = "FILE.wav", value_parser = arguments::output("the sound is a WAV file", &["wav"]))]
    audio: Option<PathBuf>,
    #[command(flatten)]
    pub choice: LanguageChoice,
}

pub struct FinishedRun {
    pub playthrough: Playthrough,
    pub report: Report,
    pub gaze: Gaze,
    pub translator: Translator,
}

impl Unattended {
    pub fn play(&self, problems: &mut Problems) -> Option<FinishedRun> {
        let (run, mut playthrough) = self.windowless.begin(problems)?;
        let Played { gaze, stuck } = match &self.audio {
            Some(path) => play_aloud(&run, &mut playthrough, path, problems),
            None => run.play(&mut playthrough, problems),
        };
        let translations = &playthrough.world().catalogue.translations;
        let translator = (self.choice.language.as_ref())
            .map_or_else(Translator::default, |language| {
                translator(language, translations, problems)
            });
        let report = Report::translated(&mut playthrough, &translator);
        if stuck.is_none()
            && run.bot.is_some()
            && run.seconds.is_none()
            && report.outcome == Outcome::Playing
        {
            problems.push(never_won());
        }
        self.windowless.end(&mut playthrough, problems);
        Some(FinishedRun {
            playthrough,
            report,
            gaze,
            translator,
        })
    }
}

/// The same as [`Run::play`], and writes the game's mix to `path`.
fn play_aloud(
    run: &Run,
    playthrough: &mut Playthrough,
    path: &Path,
    problems: &mut Problems,
) -> Played {
    const MOST_SECONDS: f32 = 600.0;
    let (mut catalogue, forge) = (playthrough.world().catalogue.clone(), super::mods::forge());
    let (mut recorder, mut later) = (
        mixer::Recorder::new(&catalogue, &forge, problems),
        Problems::default(),
    );
    let (mut frame, mut is_cut) = (Some(playthrough.frame()), false);
    let played = run.play_while(playthrough, problems, |_, world| {
        is_cut = frame
            .take()
            .map(|frame| recorder.record(&frame, &catalogue))
            .is_none();
        if !Arc::ptr_eq(&catalogue, &world.catalogue) {
            catalogue = world.catalogue.clone();
            recorder.load(&catalogue, &forge, &mut later);
        }
        frame = Frame::of(world, 0).filter(|_| recorder.samples.seconds() < MOST_SECONDS);
        true
    });
    problems.extend(later);
    if is_cut {
        problems.push(Problem::warning(format!(
            "`{}` holds only the first ten minutes",
            path.display()
        )));
    }
    let written = content::write_file(path, &recorder.samples.wav());
    problems.note(
        written
            .map_err(|error| Problem::error(format!("can't write `{}`: {error}", path.display()))),
    );
    played
}

pub fn never_won() -> Problem {
    let help = "the room may have nothing to win by, or a foe out of reach, which `check` finds";
    Problem::warning("the bot didn't win in an hour of play").help(help)
}
