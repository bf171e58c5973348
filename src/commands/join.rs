//! `nightfalls join`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use bot::{Pilot, Run};
use content::{Problem, Problems, Script, Severity, Skill, Source, Task};
use net::{Code, DownloadState, Guest, Joining, NetError, Ticker};
use playthrough::Report;
use sim::Tick;

use crate::arguments;
use crate::arguments::mods::Mods;
use crate::terminal::{asking, interrupt, printing};

#[derive(clap::Args)]
#[command(mut_arg("choices", |choices| choices.hide(true)))]
pub struct Join {
    /// The six characters that the host was given
    code: String,
    /// The relay that the host uses [default: the one in your settings, or else 127.0.0.1:4000]
    #[arg(long, value_name = "ADDRESS")]
    relay: Option<String>,
    /// With no window, play this script; in any seat but the first, its `partner` steps are played
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// With no window, let the bot play, after the script if there is one
    #[arg(long, value_name = "SKILL", value_parser = arguments::skill())]
    bot: Option<Skill>,
    /// With no window, leave after this long [default: when the host ends the game]
    #[arg(long, value_name = "S", value_parser = arguments::seconds, allow_negative_numbers = true)]
    seconds: Option<f32>,
    /// Print the state as `run --json` does, or in a window as `play --json` does
    #[arg(long)]
    json: bool,
    /// Take the host's mods that you lack without asking, for this game only
    #[arg(long, short)]
    yes: bool,
    #[command(flatten)]
    mods: Mods,
}

impl Join {
    pub fn run(self, problems: &mut Problems) -> Option<()> {
        let code = self.code.parse().map_err(Problem::error);
        let code: Code = problems.note(code)?;
        if self.script.is_none() && self.bot.is_none() && self.seconds.is_none() {
            return self.in_a_window(code, problems);
        }
        let source = match &self.script {
            Some(path) => Some(Source::open(path, problems)?),
            None => None,
        };
        problems.note(interrupt::catch())?;
        let mut joining = self.take_a_seat(code, false, problems)?;
        let catalogue = problems
            .note(joining.guest.replica().ok_or_else(unseated))?
            .catalogue();
        let script = match source {
            Some(source) => Some(Script::read(source, catalogue, problems)?),
            None => None,
        };
        printing::aside("Playing");
        let run = Run {
            script,
            bot: self.bot,
            seconds: self.seconds,
        };
        match play(&mut joining, &run, problems) {
            Ok(()) => {}
            Err(closed @ NetError::Closed) => printing::aside(closed),
            Err(error) => problems.push(error.problem()),
        }
        let scene = problems
            .note(joining.guest.replica().ok_or_else(unseated))?
            .confirmed();
        problems.note(super::run::print(
            &scene.world.room,
            &Report::of_scene(scene),
            self.json,
        ))
    }

    #[cfg(feature = "view")]
    fn in_a_window(self, code: Code, problems: &mut Problems) -> Option<()> {
        problems.note(view::has_display(
            "with no display, `--bot SKILL` or `--script FILE` plays in your place",
        ))?;
        let joining = self.take_a_seat(code, true, problems)?;
        super::play::Play::as_a_guest(self.mods, self.json).open(Some(joining), problems)
    }

    #[cfg(not(feature = "view"))]
    fn in_a_window(self, _: Code, problems: &mut Problems) -> Option<()> {
        problems.note(Err(
            super::no_graphics().help("`--bot SKILL` or `--script FILE` plays in your place")
        ))
    }

    /// With a window to come, it waits only until there is something for that window to show.
    fn take_a_seat(
        &self,
        code: Code,
        has_window: bool,
        problems: &mut Problems,
    ) -> Option<Joining> {
        let settings = net::Settings::open(library::Home::find().as_ref(), problems);
        let relay = problems.note(settings.relay_to_join(self.relay.as_deref()))?;
        let identity = settings.identity(problems);
        problems.unless_errors(|problems| Some(self.mods.library(problems)))?;
        printing::problems(problems);
        let mut joining = Joining::begin(&relay, code, identity, self.mods.for_a_guest());
        joining.always_agrees = self.yes;
        problems.note(wait_for_a_seat(joining, has_window).map_err(|error| error.problem()))
    }
}

fn unseated() -> Problem {
    Problem::error("the game ended before you had a seat, so there is nothing to report")
}

/// The terminal's side of a guest's wait.
#[derive(Default)]
struct Waiting {
    /// On a thread of its own, since the host must go on hearing from the guest.
    question: Option<Task<bool>>,
    has_fetched: bool,
    last_said: String,
}

impl Waiting {
    fn follow(&mut self, guest: &mut Guest) {
        let news = match (guest.download(), guest.held_as()) {
            (Some(DownloadState::Offered(mods)), _) => {
                let question = format!(
                    "The host can send you these mods, for this game only: {}. Take them?",
                    content::printable(&mods.join("; "))
                );
                let asking = self.question.get_or_insert_with(|| {
                    Task::spawn("asking", move || asking::agrees(&question, false))
                });
                if let Some(answer) = asking.poll() {
                    self.question = None;
                    guest.answer(answer.unwrap_or(false));
                }
                return;
            }
            (Some(DownloadState::Fetching { percent }), _) => {
                self.has_fetched = true;
                format!("Getting the host's mods: {}%", percent / 25 * 25)
            }
            (_, Some(number)) => {
                format!("You are newcomer {number}; waiting for the host to let you in")
            }
            _ if guest.replica().is_some() && self.has_fetched => "Got the host's mods".into(),
            _ => return,
        };
        if std::mem::replace(&mut self.last_said, news.clone()) != news {
            printing::aside(news);
        }
    }
}

fn wait_for_a_seat(mut joining: Joining, has_window: bool) -> Result<Joining, NetError> {
    let (mut was_welcomed, mut waiting) = (false, Waiting::default());
    while joining.guest.replica().is_none() && !interrupt::has_come() {
        joining.receive()?;
        joining.transmit();
        if let Some(news) = joining.news() {
            printing::aside(news);
        }
        if has_window && joining.guest.download().is_some() {
            break;
        }
        waiting.follow(&mut joining.guest);
        if joining.guest.is_welcomed() && !std::mem::replace(&mut was_welcomed, true) {
            printing::aside("Found the host; waiting for a seat");
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    Ok(joining)
}

fn play(joining: &mut Joining, run: &Run, problems: &mut Problems) -> Result<(), NetError> {
    let (mut pilot, mut ticks, began) = (Pilot::new(run), Ticker::of_ticks(), Instant::now());
    let mut waiting = Waiting::default();
    let (mut left, mut heard) = (run.seconds.map_or(u64::MAX, Tick::covering), Ok(()));
    while left > 0
        && heard.is_ok()
        && !interrupt::has_come()
        && problems.count(Severity::Error) == 0
    {
        heard = joining.receive();
        waiting.follow(&mut joining.guest);
        if ticks.beats(began.elapsed()) {
            if let Some(replica) = joining.guest.replica_mut() {
                replica.play_by(|run, seat| pilot.next(run, seat, problems));
            }
            left -= 1;
        }
        joining.transmit();
        if let Some(news) = joining.news() {
            printing::aside(news);
        }
        std::thread::sleep(ticks.left(began.elapsed()));
    }
    if let Some(problem) = pilot.unfinished() {
        problems.push(problem);
    }
    heard
}
