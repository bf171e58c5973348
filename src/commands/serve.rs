//! `nightfalls serve`

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use authoring::{WatchEvent, Watcher};
use bot::{Pilot, Run};
use content::{Problem, Problems, Severity};
use net::{Hosting, LinkState, MOST_PLAYERS, NetError, RelayChoice, Ticker};
use playthrough::Setup;
use session::{Event, Role, Session};
use sim::Tick;

use crate::arguments::windowless::Windowless;
use crate::terminal::{interrupt, printing};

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
        let relay_choice = self.relay_choice(problems)?;
        let (run, playthrough) = self.windowless.begin(problems)?;
        problems.note(interrupt::catch())?;
        let plays = run.script.is_some() || run.bot.is_some();
        let hosting = problems.note(open(&relay_choice, plays).map_err(|error| error.problem()))?;
        problems.note(self.invite(&hosting))?;
        printing::problems(problems);

        let mut session = Session::of(playthrough);
        session.net.take_role(Role::Host(hosting.into()));
        self.host(
            &mut session,
            plays.then(|| Pilot::new(&run)),
            &run,
            problems,
        );
        session.close();
        let report = session.report();
        self.windowless.end(session.playthrough_mut(), problems);
        problems.note(super::run::print(&session.world().room, &report, self.json))
    }

    fn relay_choice(&self, problems: &mut Problems) -> Option<RelayChoice> {
        if let Some(address) = self.listen {
            return Some(RelayChoice::Listening(address));
        }
        let settings = net::Settings::open(library::Home::find().as_ref(), problems);
        problems.note(settings.relay_choice(self.relay.as_deref()))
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
        session: &mut Session,
        mut pilot: Option<Pilot>,
        run: &Run,
        problems: &mut Problems,
    ) {
        let own = usize::from(pilot.is_some());
        let mut needed = self.players.map_or(own + 1, usize::from);
        let (began, mut ticks) = (Instant::now(), Ticker::of_ticks());
        let (first, mut watcher) = (session.world().run_tick(), self.windowless.watch());
        let mut end = run
            .seconds
            .map_or(Tick(u64::MAX), |seconds| first.after(seconds));
        while session.world().run_tick() < end
            && !interrupt::has_come()
            && problems.count(Severity::Error) == 0
        {
            take_up_edits(session, &mut watcher);
            session.receive();
            let Role::Host(hosting) = session.net.role() else {
                return print_events(session, problems);
            };
            let players = own + hosting.guests_here();
            if ticks.beats(began.elapsed()) && players >= needed {
                let scene = session.playthrough().scene();
                let input = pilot.as_mut().map(|pilot| pilot.next(scene, 0, problems));
                session.tick(input);
                needed = 1;
            }
            if self.until_over && session.world().is_over() {
                end = end.min(session.world().run_tick().after(if players > 0 {
                    ENCORE
                } else {
                    0.0
                }));
            }
            session.flush();
            print_events(session, problems);
            std::thread::sleep(ticks.left(began.elapsed()));
        }
        if let Some(problem) = pilot.and_then(|pilot| pilot.unfinished()) {
            problems.push(problem);
        }
    }
}

/// An edit that can't be used is told of, and the game goes on without it.
fn take_up_edits(session: &mut Session, watcher: &mut Watcher<Setup>) {
    match watcher.news() {
        Some(WatchEvent::Loaded(setup, mut warnings)) => {
            printing::problems(&mut warnings);
            match session.reload(setup) {
                Ok(()) => printing::aside("Reloaded"),
                Err(refusal) => printing::problems(&mut refusal.problem.into()),
            }
        }
        Some(WatchEvent::Broken(mut problems)) => printing::problems(&mut problems),
        Some(WatchEvent::Building(_)) | None => {}
    }
}

/// The invitation is printed before play, and the mods' logs after it.
fn print_events(session: &mut Session, problems: &mut Problems) {
    while let Some(event) = session.next_event() {
        match event {
            Event::Fault(fault) => printing::aside(fault),
            Event::CoOp(news) => printing::aside(news),
            Event::Warning(warning) => printing::aside(warning),
            Event::Disconnected(problem) => problems.push(problem),
            _ => {}
        }
    }
}

/// Once guests can find it.
fn open(relay_choice: &RelayChoice, plays: bool) -> Result<Hosting, NetError> {
    let mut hosting = Hosting::begin(relay_choice, plays)?;
    while hosting.link_state() == LinkState::Connecting && !interrupt::has_come() {
        hosting.receive()?;
        std::thread::sleep(Duration::from_millis(10));
    }
    hosting.receive().map(|()| hosting)
}
