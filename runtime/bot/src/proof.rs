//! Finding a win to prove a mod's room with.

use content::{Package, Problems, Skill};
use library::Library;
use playthrough::{Inputs, Journal, LONGEST_PROOF, Playthrough, Progress, proof_setup};
use sandbox::Sandbox;
use sim::{Outcome, Tick};

use crate::run::{BOT_SECONDS, Run};

/// How the bot tries in turn, each for so many seconds.
const ATTEMPTS: [(Skill, f32); 4] = [
    (Skill::Expert, 120.0),
    (Skill::Fair, 300.0),
    (Skill::Novice, 300.0),
    (Skill::Expert, BOT_SECONDS),
];

/// A win of one of `package`'s rooms: with the inputs of a run that someone `played`, if they win
/// there, or else by the bot.
pub fn find_proof(
    (package, room): (&Package, &str),
    played: Option<&Inputs>,
    library: &Library,
    sandbox: &Sandbox,
    progress: &Progress,
) -> Option<Journal> {
    let setup = proof_setup(package, room, library, sandbox).ok()?;
    let is_on = |world: &sim::World| {
        !world.is_over()
            && world.run_tick() < Tick(0).after(LONGEST_PROOF)
            && !progress.is_cancelled()
    };
    let by_hand = played.into_iter().map(|inputs| {
        let mut playthrough = Playthrough::begin(&setup, inputs.seed(), 1);
        inputs.rerun(&mut playthrough, |playthrough| is_on(playthrough.world()));
        playthrough
    });
    progress.expect(ATTEMPTS.len() as u64);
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
            run.play_while(&mut playthrough, &mut Problems::ignored(), |_, world| {
                is_on(world)
            });
            progress.advance();
            playthrough
        });
    let won = by_hand.chain(by_bot).filter(|playthrough| {
        playthrough.world().outcome == Outcome::Won && playthrough.world().mods.faults.is_empty()
    });
    won.map(|playthrough| playthrough.journal())
        .find(Journal::is_solo)
}
