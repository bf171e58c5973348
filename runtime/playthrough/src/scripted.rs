//! A script's steps as one input after another.

use content::{Problems, Script, Skill, Step, did_you_mean};
use glam::Vec2;
use sim::{Answer, Gaze, Input, Outcome, Tick, World, level};

use crate::bot::Bot;
use crate::expecting;
use crate::playthrough::Playthrough;

/// Metres from its spot at which a blocked `WalkTo` has still arrived.
const NEAR_ENOUGH: f32 = 0.1;
/// Metres that count as getting somewhere, and as being on the spot.
const PROGRESS: f32 = 0.01;

pub(crate) struct Scripted<'a> {
    script: &'a Script,
    pub gaze: Gaze,
    step: usize,
    /// Ticks spent on this step; for a `WalkTo`, since it last got somewhere.
    ticks: u64,
    /// How far a `WalkTo` was from its spot then.
    mark: Option<f32>,
    bot: Option<(Bot, Outcome)>,
}

impl<'a> Scripted<'a> {
    pub fn new(script: &'a Script, gaze: Gaze) -> Self {
        Self {
            script,
            gaze,
            step: 0,
            ticks: 0,
            mark: None,
            bot: None,
        }
    }

    /// `None` at the script's end.
    pub fn next(&mut self, playthrough: &Playthrough, problems: &mut Problems) -> Option<Input> {
        let world = playthrough.world();
        if world.body_of(0).is_some_and(|me| me.target().is_some()) {
            self.gaze.yaw = world.players[0].input.gaze.yaw;
        }
        loop {
            let input = match self.script.steps.get(self.step)? {
                Step::Face(yaw) => self.look(yaw.0, self.gaze.pitch),
                Step::Tilt(pitch) => self.look(self.gaze.yaw, pitch.0),
                Step::Hold(actions, seconds) => self.hold(actions, seconds.0, world),
                Step::Press(action) => {
                    self.hold(std::slice::from_ref(action), Tick::SECONDS, world)
                }
                Step::Wait(seconds) => self.hold(&[], seconds.0, world),
                Step::Choose(id) => self.choose(id, world, problems),
                Step::WalkTo(x, z) => self.walk_to(Vec2::new(*x, *z), world, problems),
                Step::Bot(skill, seconds) => self.hand_over(*skill, seconds.0, world),
                Step::Expect(expected) => {
                    let unmet = |reason| {
                        self.script
                            .spot(self.step)
                            .error(format!("after {:.2} s, {reason}", world.tick.seconds()))
                    };
                    problems.note(expecting::check(expected, playthrough).map_err(unmet));
                    None
                }
            };
            if input.is_some() {
                self.ticks += 1;
                return input;
            }
            (self.step, self.ticks, self.mark, self.bot) = (self.step + 1, 0, None, None);
        }
    }

    fn choose(&self, id: &str, world: &World, problems: &mut Problems) -> Option<Input> {
        if self.ticks > 0 {
            return None;
        }
        let refusal = |reason: String| {
            self.script
                .spot(self.step)
                .error(format!("after {:.2} s, {reason}", world.tick.seconds()))
        };
        let answer = world
            .menu_of(&world.players[0])
            .ok_or_else(|| refusal("no menu is open".into()))
            .and_then(
                |menu| match menu.items.iter().position(|item| item.id == id) {
                    Some(place) if menu.items[place].is_enabled => Ok(Answer::Item(place as u8)),
                    Some(_) => Err(refusal(format!("`{id}` can't be chosen"))),
                    None if id.is_empty() && menu.is_closable => Ok(Answer::Dismiss),
                    None => Err(
                        refusal(format!("the menu `{}` has no item `{id}`", menu.name))
                            .help(did_you_mean(id, menu.items.iter().map(|item| &item.id))),
                    ),
                },
            );
        Some(Input {
            answer: Some(problems.note(answer)?),
            ..Input::idle(self.gaze)
        })
    }

    fn look(&mut self, yaw: f32, pitch: f32) -> Option<Input> {
        self.gaze = Gaze::new(yaw, pitch);
        None
    }

    /// Until the time is up or the outcome changes.
    fn hand_over(&mut self, skill: Skill, seconds: f32, world: &World) -> Option<Input> {
        let (bot, outcome) = self
            .bot
            .get_or_insert_with(|| (Bot::new(skill, world.seed), world.outcome));
        let is_on = self.ticks < Tick::covering(seconds) && world.outcome == *outcome;
        is_on
            .then(|| bot.next(world, self.gaze))
            .inspect(|input| self.gaze = input.gaze)
    }

    fn hold(&self, actions: &[String], seconds: f32, world: &World) -> Option<Input> {
        let mut input = Input::idle(self.gaze);
        for action in actions
            .iter()
            .filter_map(|name| world.catalogue.action(name))
        {
            match self.ticks {
                0 => input.press(action),
                _ => input.held.insert(action),
            }
        }
        (self.ticks < Tick::covering(seconds)).then_some(input)
    }

    fn walk_to(&mut self, spot: Vec2, world: &World, warnings: &mut Problems) -> Option<Input> {
        let player = world.body_of(0)?;
        let way = spot - level(player.at);
        let distance = way.length();
        // A change either way: falling puts the player farther off, but doesn't block them.
        if self
            .mark
            .is_none_or(|mark| (mark - distance).abs() > PROGRESS)
        {
            (self.mark, self.ticks) = (Some(distance), 0);
        }
        if distance <= PROGRESS || distance <= NEAR_ENOUGH && self.ticks > 0 {
            return None;
        }
        if self.ticks >= Tick::covering(1.0) {
            let message = format!("the way is blocked, so this walk gave up {distance:.1} m short");
            let help = "`WalkTo` goes in a straight line: add spots that lead round the obstacle";
            warnings.push(self.script.spot(self.step).warning(message).help(help));
            return None;
        }
        let stride = player.kind.body.as_ref()?.walk.of(&player.props).0 * Tick::SECONDS;
        let mut input = Input::idle(self.gaze);
        input.steer(way / distance.max(stride));
        Some(input)
    }
}
