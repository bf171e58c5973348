//! Whole ticks with a crowd that finds its way to a moving player, and with a solid that moves.

#[path = "../common/mod.rs"]
mod common;
mod detour;
mod rooms;

use std::error::Error;
use std::path::Path;
use std::sync::Arc;

use authoring::Builder;
use common::{median, timed, verdict, verdict_on};
use content::{ModId, Problems, Room, Source};
use glam::Vec2;
use library::{Home, Library};
use playthrough::{Playthrough, Setup};
use rooms::BEAT;
use sandbox::Sandbox;
use sim::{Call, Command, CommandBuffer, Gaze, Input, Mod, ModError, ObjectCommand, World, level};

/// Long enough for the maze to be mapped, and for crowds to have formed in its passages.
const WARM_TICKS: usize = 20 * 60;
/// In each round, each run takes its turn, so that a slow spell of the machine falls on them all.
const ROUNDS: usize = 7;
/// Enough to hold one of the checkpoints that a run takes as it goes.
const TICKS_A_ROUND: usize = 300;
/// Metres from the player at which a hunter has arrived, and the ticks that they all have to do so.
const ARRIVED: f32 = 1.5;
const MOST_TICKS: u64 = 20 * 60 * 60;

type Outcome<T> = Result<T, Box<dyn Error>>;

/// A run in which the player paces to and fro.
struct Hunt {
    playthrough: Playthrough,
    is_returning: bool,
}

impl Hunt {
    fn of(setup: &Setup, extra: Vec<Box<dyn Mod>>) -> Self {
        Self {
            playthrough: Playthrough::begin_with(setup, 0, 1, extra),
            is_returning: false,
        }
    }

    fn step(&mut self) {
        let here = self
            .playthrough
            .world()
            .body_of(0)
            .map_or(Vec2::ZERO, |player| level(player.at));
        let way = BEAT[usize::from(!self.is_returning)] - here;
        self.is_returning ^= way.length() < 0.2;
        let mut input = Input::idle(Gaze::default());
        input.steer(way.normalize_or_zero());
        self.playthrough.step(&[input]);
    }

    /// Seconds a tick.
    fn time(&mut self, ticks: usize) -> f64 {
        timed(|| (0..ticks).for_each(|_| self.step())) / ticks as f64
    }

    fn hunters(&self) -> usize {
        self.playthrough
            .world()
            .with_kind(|kind| kind.tags.contains("hunter"))
            .count()
    }
}

/// Takes away each hunter that arrives, to make room for the next.
struct Usher(ModId);

impl Mod for Usher {
    fn id(&self) -> &ModId {
        &self.0
    }

    fn call(&mut self, _: Call, world: &Arc<World>) -> Result<CommandBuffer, ModError> {
        let mut commands = CommandBuffer::by(self.0.clone());
        if let Some(player) = world.body_of(0) {
            for hunter in world
                .near(level(player.at), ARRIVED)
                .filter(|body| world.sees(player, body))
            {
                commands.give(Command::To(hunter.id, ObjectCommand::Remove), world)?;
            }
        }
        Ok(commands)
    }

    fn save(&mut self) -> Result<Vec<u8>, ModError> {
        Ok(Vec::new())
    }

    fn load(&mut self, _: &[u8], _: Option<&str>) -> Result<(), ModError> {
        Ok(())
    }
}

fn prepare(text: &str, folder: &Path, sandbox: &Sandbox) -> Outcome<Setup> {
    let problems = &mut Problems::default();
    let setup = problems.unless_errors(|problems| {
        let room = Room::read(
            Source::parse("maze".into(), text.as_bytes(), problems)?,
            problems,
        )?;
        let mut library = Library::built_in(problems);
        library.add_path(folder, problems)?;
        Setup::prepare(&room, &library, sandbox, problems)
    });
    Ok(setup.ok_or_else(|| problems.first())?)
}

/// A platform that goes on gliding for as long as the benchmark lasts, or that stays still.
fn platform(metres: f32) -> String {
    let props = format!(r#""when": "!never", "rise": 0, "aside": {metres}, "takes": 600"#);
    format!(r#"(id: "platform", kind: "base:platform", at: (0, 0, 6), props: {{ {props} }}),"#)
}

fn main() -> Outcome<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/maze/hunters");
    let builder = Builder::new(Some(&Home::within(env!("CARGO_TARGET_TMPDIR").as_ref())));
    builder
        .rebuild_if_stale(&folder, || true)
        .map_err(|problems| problems.first())?;
    let sandbox = Sandbox::new(None)?;

    let (maze, few, many) = (
        rooms::maze(),
        rooms::scattered(1_000),
        rooms::scattered(10_000),
    );
    let pen = rooms::square(BEAT[0].midpoint(BEAT[1]), 24.0);
    let outside: Vec<_> = few
        .iter()
        .map(|at| *at + at.normalize_or(Vec2::X) * 20.0)
        .collect();
    let (nobody, small, large) = (("hunter", &[][..]), rooms::field(50), rooms::field(5_000));
    let cases = [
        (
            "1,000 in the maze",
            rooms::text(&maze, ("hunter", &few), ""),
        ),
        (
            "1,000 straight in the open",
            rooms::text(&[], ("runner", &few), ""),
        ),
        (
            "10,000 in the maze",
            rooms::text(&maze, ("hunter", &many), ""),
        ),
        (
            "1,000 round a shut pen",
            rooms::text(&pen, ("hunter", &outside), ""),
        ),
        (
            "1,000 round a pen with three walls",
            rooms::text(&pen[1..], ("hunter", &outside), ""),
        ),
        (
            "50 walls, still",
            rooms::text(&small, nobody, &platform(0.0)),
        ),
        (
            "50 walls and a mover",
            rooms::text(&small, nobody, &platform(900.0)),
        ),
        (
            "5,000 walls, still",
            rooms::text(&large, nobody, &platform(0.0)),
        ),
        (
            "5,000 walls and a mover",
            rooms::text(&large, nobody, &platform(900.0)),
        ),
    ];
    let setups: Vec<_> = (cases
        .iter()
        .map(|(_, text)| prepare(text, &folder, &sandbox)))
    .collect::<Outcome<_>>()?;
    let mut hunts: Vec<_> = setups
        .iter()
        .map(|setup| Hunt::of(setup, Vec::new()))
        .collect();
    let warming: Vec<_> = hunts.iter_mut().map(|hunt| hunt.time(WARM_TICKS)).collect();
    let round = |_| {
        hunts
            .iter_mut()
            .map(|hunt| hunt.time(TICKS_A_ROUND))
            .collect()
    };
    let rounds: Vec<Vec<f64>> = (0..ROUNDS).map(round).collect();
    let over_rounds =
        |figure: &dyn Fn(&[f64]) -> f64| median(rounds.iter().map(|round| figure(round)).collect());
    for (case, ((name, _), hunt)) in cases.iter().zip(&hunts).enumerate() {
        if let Some(fault) = hunt.playthrough.world().mods.faults.first() {
            return Err(fault.to_string().into());
        }
        let (later, first) = (over_rounds(&|round| round[case]) * 1e3, warming[case] * 1e3);
        println!("{name}: {later:.3} ms a tick, and {first:.3} ms in the first 20 s");
    }
    let peer = detour::update_seconds(&maze, &few, [WARM_TICKS, ROUNDS * TICKS_A_ROUND])?;
    println!(
        "1,000 in the maze, in DetourCrowd: {:.3} ms an update",
        peer * 1e3
    );

    let mut hunt = Hunt::of(&setups[0], vec![Box::new(Usher("hunters".parse()?))]);
    while hunt.hunters() > 0 && hunt.playthrough.world().tick.0 < MOST_TICKS {
        hunt.step();
    }
    let (left, seconds) = (hunt.hunters(), hunt.playthrough.world().tick.seconds());
    println!(
        "{} of 1,000 have arrived after {seconds:.0} s\n",
        few.len() - left
    );

    verdict_on("hunters that never arrive", left as f64, left == 0, "none");
    verdict(
        "the maze / straight in the open",
        over_rounds(&|round| round[0] / round[1]),
        3.0,
    );
    verdict(
        "the maze / DetourCrowd",
        over_rounds(&|round| round[0] / peer),
        0.5,
    );
    verdict(
        "10,000 / 1,000",
        over_rounds(&|round| round[2] / round[0]),
        12.0,
    );
    verdict(
        "a shut pen / an open one",
        over_rounds(&|round| round[3] / round[4]),
        1.5,
    );
    verdict(
        "50 walls: a mover / none",
        over_rounds(&|round| round[6] / round[5]),
        1.5,
    );
    verdict(
        "5,000 walls: a mover / none",
        over_rounds(&|round| round[8] / round[7]),
        1.5,
    );
    Ok(())
}
