//! A winning replay that goes with a mod's room, to show that the room can be won.

use content::{Catalogue, Package, Problem, Problems};
use library::Library;
use sandbox::Sandbox;
use sim::{Outcome, Tick};

use super::rerun::rerun;
use crate::journal::Journal;
use crate::run::Playthrough;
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
        let (id, room) = (
            package.manifest.id.qualify(room),
            package.room(room, problems)?,
        );
        let listed = library.just(room.mods.keys(), problems);
        let room = Catalogue::patch_room(room, &id, &listed, problems)?;
        Setup::of(&room, &listed, library, sandbox, problems)
    });
    setup.ok_or_else(|| problems.first())
}

/// Why a proof doesn't show that its room can be won.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ProofError {
    /// Its inputs don't win under today's rules, and it was recorded under earlier ones.
    EarlierRules,
    /// With the reason.
    Fails(String),
}

impl std::fmt::Display for ProofError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::EarlierRules => {
                "it was recorded under earlier rules, and doesn't win under today's"
            }
            Self::Fails(reason) => reason,
        })
    }
}

impl<T: Into<String>> From<T> for ProofError {
    fn from(reason: T) -> Self {
        Self::Fails(reason.into())
    }
}

/// The tick at which the proof of one of `package`'s rooms wins it. Only the seed and the inputs are
/// taken from it: the rooms, mods and settings are the real ones, and mods' storage is empty.
pub fn check_proof(
    package: &Package,
    room: &str,
    library: &Library,
    sandbox: &Sandbox,
) -> Result<Tick, ProofError> {
    let path = Package::proof_path(room);
    let bytes = package.files.files.get(&path).ok_or("there is none")?;
    let won = replay_win(&read_win(bytes, &path)?, (package, room), library, sandbox)?;
    Ok(won.world().run_tick())
}

/// A replay that is whole, and could be a proof or a record. `shown` is for messages.
pub fn read_win(bytes: &[u8], shown: &str) -> Result<Journal, ProofError> {
    let (journal, truncation) = Journal::read(bytes, shown).map_err(|problem| problem.message)?;
    if truncation.is_some() {
        return Err("it is cut off or damaged".into());
    } else if journal.ends() > Tick(0).after(LONGEST_PROOF) || !journal.is_solo() {
        return Err("it is not one player's run from the start, of at most three hours".into());
    } else if let Some(fault) = journal.faults().first() {
        return Err(format!("in it, {fault}").into());
    }
    Ok(journal)
}

/// The run that the seed and inputs of `journal` make in the real room, up to its win.
pub fn replay_win(
    journal: &Journal,
    (package, room): (&Package, &str),
    library: &Library,
    sandbox: &Sandbox,
) -> Result<Playthrough, ProofError> {
    let setup = proof_setup(package, room, library, sandbox).map_err(|problem| problem.message)?;
    let mut playthrough = Playthrough::begin(&setup, journal.opening.seed, 1);
    rerun(journal, &mut playthrough, |playthrough| {
        !playthrough.world().is_over()
    });
    let (world, then) = (playthrough.world(), journal.origin());
    let extra = then
        .mods
        .iter()
        .find(|stamp| setup.origin.stamp(&stamp.id).is_none());
    // A room that has been edited since has no such excuse.
    let is_outdated = journal
        .other_rules()
        .is_some_and(|rules| rules < sim::RULES)
        && then.room == setup.origin.room;
    match (world.mods.faults.first(), world.outcome, extra) {
        (None, Outcome::Won, _) => Ok(playthrough),
        (Some(fault), ..) => Err(format!("in it, {fault}").into()),
        (.., Some(stamp)) => {
            Err(format!("it was recorded with the mod {stamp}, which the room doesn't list").into())
        }
        _ if is_outdated => Err(ProofError::EarlierRules),
        (_, outcome, _) => Err(format!("at the end of its inputs, the run is {outcome}").into()),
    }
}
