//! A winning replay that goes with a mod's room, to show that the room can be won.

use content::{Package, Problem, Problems, Skill};
use library::Library;
use sandbox::Sandbox;
use sim::{Outcome, Tick};

use super::replaying::Replaying;
use super::rerun::Inputs;
use crate::headway::Headway;
use crate::journal::Journal;
use crate::playthrough::Playthrough;
use crate::run::{BOT_SECONDS, Run};
use crate::setup::Setup;

/// Seconds. Checking a longer one would keep a player waiting.
const LONGEST: f32 = 3.0 * BOT_SECONDS;
/// How the bot tries in turn, each for so many seconds.
const ATTEMPTS: [(Skill, f32); 4] = [
    (Skill::Expert, 120.0),
    (Skill::Fair, 300.0),
    (Skill::Novice, 300.0),
    (Skill::Expert, BOT_SECONDS),
];

/// The room with only the mods that it lists, and their settings as they come.
fn plain_setup(
    package: &Package,
    room: &str,
    library: &Library,
    sandbox: &Sandbox,
) -> Result<Setup, Problem> {
    let problems = &mut Problems::default();
    let setup = problems.unless_errors(|problems| {
        let room = package.room(room, problems)?;
        Setup::of(
            &room,
            &library.just(room.mods.keys(), problems),
            library,
            sandbox,
            problems,
        )
    });
    setup.ok_or_else(|| problems.first())
}

/// A win of one of `package`'s rooms: with the inputs of a run that someone `played`, if they win
/// there, or else by the bot.
pub fn find_proof(
    (package, room): (&Package, &str),
    played: Option<&Inputs>,
    library: &Library,
    sandbox: &Sandbox,
    headway: &Headway,
) -> Option<Journal> {
    let setup = plain_setup(package, room, library, sandbox).ok()?;
    let is_on = |world: &sim::World| {
        world.outcome == Outcome::Playing
            && world.tick < Tick(0).after(LONGEST)
            && !headway.is_cancelled()
    };
    let by_hand = played.into_iter().map(|inputs| {
        let mut playthrough = Playthrough::begin(&setup, inputs.journals[0].opening.seed, 1);
        inputs.rerun(&mut playthrough, |playthrough| is_on(playthrough.world()));
        playthrough
    });
    headway.expect(ATTEMPTS.len() as u64);
    let by_bot = ATTEMPTS
        .into_iter()
        .zip(0..)
        .map(|((skill, seconds), seed)| {
            let mut playthrough = Playthrough::begin(&setup, seed, 1);
            let run = Run {
                bot: Some(skill),
                seconds: Some(seconds),
                script: None,
            };
            run.play_while(&mut playthrough, &mut Problems::default(), |_, world| {
                is_on(world)
            });
            headway.advance();
            playthrough
        });
    let won = by_hand.chain(by_bot).filter(|playthrough| {
        playthrough.world().outcome == Outcome::Won && playthrough.world().faults.is_empty()
    });
    won.map(|playthrough| playthrough.journal())
        .find(Journal::is_solo)
}

/// The tick at which the proof of one of `package`'s rooms wins it, or the reason that it doesn't.
/// Only the seed and the inputs are taken from it: the room, mods and settings are the real ones.
pub fn check_proof(
    package: &Package,
    room: &str,
    library: &Library,
    sandbox: &Sandbox,
) -> Result<Tick, String> {
    let path = Package::proof_path(room);
    let bytes = package.files.files.get(&path).ok_or("there is none")?;
    let (journal, shortfall) = Journal::read(bytes, &path).map_err(|problem| problem.message)?;
    if shortfall.is_some() {
        return Err("it is cut off or damaged".into());
    } else if journal.ends() > Tick(0).after(LONGEST) || !journal.is_solo() {
        return Err("it is not one player's run from the start, of at most three hours".into());
    } else if let Some(fault) = journal.faults().first() {
        return Err(format!("in it, {fault}"));
    }
    let setup = plain_setup(package, room, library, sandbox).map_err(|problem| problem.message)?;
    let (mut replaying, mut playthrough) = Replaying::begin(&journal, &setup);
    replaying.finish(&mut playthrough, &Headway::default());
    let extra = journal
        .origin()
        .mods
        .iter()
        .find(|stamp| setup.origin.stamp(&stamp.id).is_none());
    let world = playthrough.world();
    match (replaying.difference(), world.faults.first(), world.outcome) {
        (Some(difference), ..) => Err(match extra {
            Some(stamp) => {
                format!("it was recorded with the mod {stamp}, which the room doesn't list")
            }
            None => difference.problem().message,
        }),
        (None, Some(fault), _) => Err(format!("in it, {fault}")),
        (None, None, Outcome::Won) => Ok(journal.ends()),
        (None, None, outcome) => Err(format!("at its end, the run is {outcome}")),
    }
}
