//! `nightfalls serve`

use std::net::SocketAddr;
use std::time::Duration;

use content::{Problem, Problems, Severity};
use net::{Hosting, MOST_PLAYERS, Metronome, Standing, Trouble, Venue};
use playthrough::{Pilot, Playthrough, Report, Run};
use sim::{Outcome, Tick};

use crate::windowless::Windowless;
use crate::{interrupt, printing};

/// Seconds that `--until-over` plays on for, so that the players see how it ended.
const ENCORE: f32 = 3.0;

#[derive(clap::Args)]
#[command(
    mut_arg("script", |script| script.help("Take the first seat, and play the steps in this file")),
    mut_arg("bot", |bot| bot.help("Take the first seat, and let the bot play, after the script if there is one")),
    mut_arg("seconds", |seconds| seconds.help("Stop after this much play [default: at Ctrl+C]"))
)]
pub struct Serve {
    #[command(flatten)]
    windowless: Windowless,
    /// Use this relay [default: the one in your settings, or else one of the host's own]
    #[arg(long, value_name = "ADDRESS")]
    relay: Option<String>,
    /// Run the host's own relay here; 0.0.0.0:4000 lets other computers in
    #[arg(long, value_name = "ADDRESS", value_parser = super::relay::address, conflicts_with = "relay")]
    listen: Option<SocketAddr>,
    /// Begin once there are this many players [default: with the first guest]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=MOST_PLAYERS as i64))]
    players: Option<u8>,
    /// Stop once the room is won or lost
    #[arg(long)]
    until_over: bool,
    /// Print the code and the relay as one JSON object, and the end state as another
    #[arg(long)]
    json: bool,
}

impl Serve {
    pub fn run(self, problems: &mut Problems) -> Option<()> {
        let venue = self.venue(problems)?;
        let (run, mut playthrough) = self.windowless.begin(problems)?;
        problems.note(interrupt::catch())?;
        let plays = run.script.is_some() || run.bot.is_some();
        let mut hosting =
            problems.note(open(&venue, plays).map_err(|trouble| trouble.problem()))?;
        problems.note(self.invite(&hosting))?;
        printing::problems(problems);

        let hosted = self.host(
            &mut hosting,
            &mut playthrough,
            plays.then(|| Pilot::new(&run)),
            &run,
            problems,
        );
        hosting.close(&playthrough);
        problems.note(hosted.map_err(|trouble| trouble.problem()));
        let report = Report::of(&mut playthrough);
        self.windowless.end(&mut playthrough, problems);
        problems.note(super::run::print(
            &playthrough.world().room,
            &report,
            self.json,
        ))
    }

    fn venue(&self, problems: &mut Problems) -> Option<Venue> {
        if let Some(address) = self.listen {
            return Some(Venue::Listening(address));
        }
        let settings = net::Settings::open(library::Home::find().as_ref(), problems);
        problems.note(settings.venue(self.relay.as_deref()))
    }

    fn invite(&self, hosting: &Hosting) -> Result<(), Problem> {
        let (code, relay) = (hosting.host.code().to_string(), hosting.address());
        if self.json {
            return printing::json(&serde_json::json!({ "code": code, "relay": relay }));
        }
        let reach = match hosting.is_open() {
            Some(false) => {
                "\nOnly this computer can reach it; `--listen 0.0.0.0:4000` lets others in."
            }
            _ => "",
        };
        printing::result(&format!("{}{reach}", hosting.invitation()))
    }

    /// The world stands still until there are enough players, and whenever there are none.
    fn host(
        &self,
        hosting: &mut Hosting,
        playthrough: &mut Playthrough,
        mut pilot: Option<Pilot>,
        run: &Run,
        problems: &mut Problems,
    ) -> Result<(), Trouble> {
        let own = usize::from(pilot.is_some());
        let (mut needed, mut ticks) = (
            self.players.map_or(own + 1, usize::from),
            Metronome::of_ticks(),
        );
        let mut end = run.seconds.map_or(Tick(u64::MAX), |seconds| {
            playthrough.world().tick.after(seconds)
        });
        while playthrough.world().tick < end
            && !interrupt::has_come()
            && problems.count(Severity::Error) == 0
        {
            hosting.listen()?;
            let players = own + hosting.guests_here();
            if ticks.beats(hosting.now()) && players >= needed {
                let input = pilot
                    .as_mut()
                    .map(|pilot| pilot.next(playthrough.scene(), 0, problems));
                let known = playthrough.world().faults.len();
                hosting.host.step(playthrough, input);
                playthrough
                    .world()
                    .faults
                    .iter()
                    .skip(known)
                    .for_each(printing::aside);
                needed = 1;
            }
            if self.until_over && playthrough.world().outcome != Outcome::Playing {
                end =
                    end.min(
                        playthrough
                            .world()
                            .tick
                            .after(if players > 0 { ENCORE } else { 0.0 }),
                    );
            }
            hosting.speak(playthrough);
            std::iter::from_fn(|| hosting.news()).for_each(printing::aside);
            std::thread::sleep(ticks.left(hosting.now()));
        }
        pilot
            .and_then(|pilot| pilot.unfinished())
            .into_iter()
            .for_each(|problem| problems.push(problem));
        Ok(())
    }
}

/// Once guests can find it.
fn open(venue: &Venue, plays: bool) -> Result<Hosting, Trouble> {
    let mut hosting = Hosting::begin(venue, plays)?;
    while hosting.standing() == Standing::Connecting && !interrupt::has_come() {
        hosting.listen()?;
        std::thread::sleep(Duration::from_millis(10));
    }
    hosting.listen().map(|()| hosting)
}
