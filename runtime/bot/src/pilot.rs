//! A run's script and bot, for one seat of a game that someone else steps.

use content::{Problem, Problems};
use sim::{Gaze, Input};

use crate::agent::Bot;
use crate::run::Run;
use crate::script::ScriptPlayer;
use playthrough::RunView;

pub struct Pilot<'a> {
    run: &'a Run,
    /// `None` until it has been given one.
    seat: Option<usize>,
    /// Until the script ends.
    scripted: Option<ScriptPlayer<'a>>,
    bot: Option<Bot>,
    gaze: Gaze,
}

impl<'a> Pilot<'a> {
    pub fn new(run: &'a Run) -> Self {
        Self {
            run,
            seat: None,
            scripted: None,
            bot: None,
            gaze: Gaze::default(),
        }
    }

    /// One that begins in any seat but the first plays the script's `partner`, if it has one.
    pub fn next(&mut self, scene: RunView, seat: usize, problems: &mut Problems) -> Input {
        let world = scene.world;
        match self.seat.replace(seat) {
            None => {
                self.gaze = world.players[seat].input.gaze;
                self.scripted = self.run.script.as_ref().map(|script| {
                    let partner = script.partner.as_deref().filter(|_| seat > 0);
                    ScriptPlayer::new(partner.unwrap_or(script), world, seat)
                });
            }
            Some(old) if old != seat => {
                self.bot = None;
                if let Some(scripted) = &mut self.scripted {
                    scripted.move_to(seat);
                }
            }
            Some(_) => {}
        }
        if let Some(scripted) = &mut self.scripted {
            let input = scripted.next(scene, problems);
            self.gaze = scripted.gaze;
            match input {
                Some(input) => return input,
                None => self.scripted = None,
            }
        }
        let Some(skill) = self.run.bot.filter(|_| !world.is_over()) else {
            return Input::idle(self.gaze);
        };
        let bot = self
            .bot
            .get_or_insert_with(|| Bot::new(skill, world.seed, seat));
        let input = bot.next(world, self.gaze);
        self.gaze = input.gaze;
        input
    }

    /// For a game that has ended: the step that its script had not got past, if there is one.
    pub fn unfinished(&self) -> Option<Problem> {
        self.scripted.as_ref().map(ScriptPlayer::unfinished)
    }
}
