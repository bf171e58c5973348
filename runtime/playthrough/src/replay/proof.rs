//! A winning replay that goes with a mod's room, to show that the room can be won.

use content::{Package, Problem, Problems};
use library::Library;
use sandbox::Sandbox;
use sim::{Outcome, Tick};

use super::player::ReplayPlayer;
use crate::journal::Journal;
use crate::progress::Progress;
use crate::setup::Setup;

/// Seconds. Checking a longer one would keep a player waiting.
pub const LONGEST_PROOF: f32 = 3.0 * 3600.0;

/// The room with only the mods that it lists, and their settings as they come.
pub fn proof_setup(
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
    let (journal, truncation) = Journal::read(bytes, &path).map_err(|problem| problem.message)?;
    if truncation.is_some() {
        return Err("it is cut off or damaged".into());
    } else if journal.ends() > Tick(0).after(LONGEST_PROOF) || !journal.is_solo() {
        return Err("it is not one player's run from the start, of at most three hours".into());
    } else if let Some(fault) = journal.faults().first() {
        return Err(format!("in it, {fault}"));
    }
    let setup = proof_setup(package, room, library, sandbox).map_err(|problem| problem.message)?;
    let (mut replaying, mut playthrough) = ReplayPlayer::begin(&journal, &setup);
    replaying.finish(&mut playthrough, &Progress::default());
    let extra = journal
        .origin()
        .mods
        .iter()
        .find(|stamp| setup.origin.stamp(&stamp.id).is_none());
    let world = playthrough.world();
    match (
        replaying.difference(),
        world.mods.faults.first(),
        world.outcome,
    ) {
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
