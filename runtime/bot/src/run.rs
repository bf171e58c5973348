//! Playing with no one at the keys: a script, then the bot, until the time is up.

use content::{Problems, Script, Skill, limits};
use sim::{Gaze, Input, Tick, World};

use crate::agent::Bot;
use crate::script::ScriptPlayer;
use crate::stuck::Stuck;
use playthrough::Playthrough;

/// How long the bot is given unless told otherwise.
pub(crate) const BOT_SECONDS: f32 = 3600.0;

#[derive(Clone, Debug, Default)]
pub struct Run {
    pub script: Option<Script>,
    /// Takes over when the script ends, and stops when the run is won or lost.
    pub bot: Option<Skill>,
    /// Left out, the run ends with the script, or after an hour of the bot.
    pub seconds: Option<f32>,
}

/// How a run ended for its first player.
pub struct Played {
    /// Where they look, which a script's last steps can change without taking a tick.
    pub gaze: Gaze,
    pub stuck: Option<Stuck>,
}

impl Run {
    /// Plays the first player's part, and any `partner`'s.
    ///
    /// A walk that is blocked is a warning, as is a bot that ends stuck. An expectation that isn't met is an error.
    pub fn play(&self, playthrough: &mut Playthrough, problems: &mut Problems) -> Played {
        self.play_while(playthrough, problems, |_, _| true)
    }

    /// The same, for as long as `goes_on` says so of each tick's inputs and the world that they led to.
    pub fn play_while(
        &self,
        playthrough: &mut Playthrough,
        problems: &mut Problems,
        mut goes_on: impl FnMut(&[Input], &World) -> bool,
    ) -> Played {
        let world = playthrough.world();
        let began = world.run_tick();
        let mut end = began.after(self.seconds.unwrap_or(limits::SECONDS));
        let mut gaze = world.players[0].input.gaze;

        if let Some(script) = &self.script {
            let parts = [script]
                .into_iter()
                .chain(script.partner.as_deref())
                .zip(0..world.players.len());
            let mut parts: Vec<_> = parts
                .map(|(script, seat)| ScriptPlayer::new(script, world, seat))
                .collect();
            loop {
                let inputs: Vec<_> = parts
                    .iter_mut()
                    .map(|part| part.next(playthrough.scene(), problems))
                    .collect();
                gaze = parts[0].gaze;
                if inputs.iter().all(Option::is_none) || playthrough.world().run_tick() >= end {
                    let cut = parts
                        .iter()
                        .zip(&inputs)
                        .filter(|(_, input)| input.is_some());
                    for (part, _) in cut {
                        problems.push(part.unfinished());
                    }
                    break;
                }
                let inputs: Vec<_> = inputs
                    .iter()
                    .zip(&parts)
                    .map(|(input, part)| input.unwrap_or(Input::idle(part.gaze)))
                    .collect();
                playthrough.step(&inputs);
                if !goes_on(&inputs, playthrough.world()) {
                    return Played { gaze, stuck: None };
                }
            }
        }
        if self.seconds.is_none() {
            let extra = if self.bot.is_some() { BOT_SECONDS } else { 0.0 };
            end = playthrough.world().run_tick().after(extra);
        }
        let seed = playthrough.world().seed;
        let mut bot = self.bot.map(|skill| Bot::new(skill, seed, 0));
        while is_on(playthrough, end, bot.is_some()) {
            let input = match &mut bot {
                Some(bot) => bot.next(playthrough.world(), gaze),
                None => Input::idle(gaze),
            };
            let journeys = playthrough.world().travel.journeys;
            playthrough.step(&[input]);
            let world = playthrough.world();
            gaze = if world.travel.journeys == journeys {
                input.gaze
            } else {
                world.players[0].input.gaze
            };
            if !goes_on(&[input], playthrough.world()) {
                break;
            }
        }
        let world = playthrough.world();
        let stuck = bot
            .filter(|_| !world.is_over())
            .and_then(|bot| bot.stuck(world));
        if let Some(stuck) = &stuck {
            problems.push(stuck.problem());
        }
        Played { gaze, stuck }
    }
}

fn is_on(playthrough: &Playthrough, end: Tick, by_bot: bool) -> bool {
    let world = playthrough.world();
    world.run_tick() < end && !(by_bot && world.is_over())
}
