//! A script's steps as one input after another.

mod expectations;
mod trip;

use content::{Problem, Problems, Script, Skill, Step, ValueRef, did_you_mean};
use glam::Vec2;
use sim::{Answer, Gaze, Input, Menu, Outcome, Tick, World, level};

use crate::agent::Bot;
use crate::agent::goals::is_level_with;
use playthrough::RunView;
use trip::Trip;

/// Metres from its spot at which a blocked `WalkTo` has still arrived.
const NEAR_ENOUGH: f32 = 0.1;
/// Metres that count as getting somewhere, and as being on the spot.
const PROGRESS: f32 = 0.01;

/// Seconds that `Talk` waits for a dialogue to open.
const OPENING: f32 = 0.5;
/// The most pages in one `Talk`. Past it, the dialogue is taken to go round for ever.
const MOST_PAGES: u64 = 1000;

pub(crate) struct ScriptPlayer<'a> {
    script: &'a Script,
    seat: usize,
    pub gaze: Gaze,
    step: usize,
    now: StepState,
    /// How many times the players had travelled when it last played.
    journeys: u32,
}

/// What is kept during one step.
#[derive(Default)]
struct StepState {
    /// For a `WalkTo`, since it last got somewhere.
    ticks: u64,
    /// How far a `WalkTo` was from its spot then.
    mark: Option<f32>,
    bot: Option<(Bot, Outcome)>,
    trip: Option<Trip>,
    /// The choices that a `Talk` has made, once its dialogue has opened; for a `Use`, that it has pressed.
    chosen: Option<usize>,
}

impl<'a> ScriptPlayer<'a> {
    pub fn new(script: &'a Script, world: &World, seat: usize) -> Self {
        Self {
            script,
            seat,
            gaze: world.players[seat].input.gaze,
            step: 0,
            now: StepState::default(),
            journeys: world.travel.journeys,
        }
    }

    /// Its player has another seat now.
    pub fn move_to(&mut self, seat: usize) {
        (self.seat, self.now.bot, self.now.trip) = (seat, None, None);
    }

    /// In another room it faces as the start does, and a walk that led there is done.
    fn follow_journey(&mut self, world: &World) {
        if std::mem::replace(&mut self.journeys, world.travel.journeys) == self.journeys {
            return;
        }
        self.gaze = world.players[self.seat].input.gaze;
        let step = self.script.steps.get(self.step);
        if matches!(step, Some(Step::WalkTo(..) | Step::GoTo(..)))
            && (self.now.mark.is_some() || self.now.trip.is_some())
        {
            (self.step, self.now) = (self.step + 1, StepState::default());
        }
        self.now.trip = None;
    }

    /// The step that it is at.
    pub fn spot(&self) -> ValueRef<'a> {
        self.script.spot(self.step)
    }

    /// For a game that has ended before the script did.
    pub fn unfinished(&self) -> Problem {
        self.spot().warning("the run ended before this step did")
    }

    /// `None` at the script's end.
    pub fn next(&mut self, scene: RunView, problems: &mut Problems) -> Option<Input> {
        let (world, seat) = (scene.world, self.seat);
        self.follow_journey(world);
        if world.body_of(seat).is_some_and(|me| me.target().is_some()) {
            self.gaze.yaw = world.players[seat].input.gaze.yaw;
        }
        let is_watching = world.is_watching(&world.players[seat]);
        loop {
            let check = |expected| expectations::check(expected, scene, seat);
            let input = match self.script.steps.get(self.step)? {
                Step::WalkTo(..) | Step::GoTo(..) | Step::Use(_) | Step::Talk(_) if is_watching => {
                    return Some(Input::idle(self.gaze));
                }
                step if !scene.is_settled
                    && (self.now.ticks == 0 || matches!(step, Step::Talk(_))) =>
                {
                    return Some(Input::idle(self.gaze));
                }
                Step::Face(yaw) => Ok(self.look(yaw.0, self.gaze.pitch)),
                Step::Tilt(pitch) => Ok(self.look(self.gaze.yaw, pitch.0)),
                Step::Hold(actions, seconds) => Ok(self.hold(actions, seconds.0, world)),
                Step::Press(action) => {
                    Ok(self.hold(std::slice::from_ref(action), Tick::SECONDS, world))
                }
                Step::Wait(seconds) => Ok(self.hold(&[], seconds.0, world)),
                Step::Choose(_) if self.now.ticks > 0 => Ok(None),
                Step::Choose(id) => self.choose(id, world).map(Some),
                Step::Talk(choices) => self.talk(choices, world),
                Step::WalkTo(x, z) => Ok(self.walk_to(Vec2::new(*x, *z), world, problems)),
                Step::GoTo(name, metres) => self.go_to(name, Some(metres.0), scene),
                Step::Use(_) if self.now.chosen.is_some() => Ok(None),
                Step::Use(name) => self.go_to(name, None, scene),
                Step::Bot(skill, seconds) => Ok(self.hand_over(*skill, seconds.0, world)),
                Step::Expect(expected) => check(expected).map(|()| None).map_err(Problem::error),
                Step::Until(expected, seconds) => {
                    check(expected).map(|()| None).or_else(|reason| {
                        self.hold(&[], seconds.0, world)
                            .map(Some)
                            .ok_or_else(|| Problem::error(reason))
                    })
                }
                Step::BotUntil(skill, expected, seconds) => {
                    check(expected).map(|()| None).or_else(|reason| {
                        self.hand_over(*skill, seconds.0, world)
                            .map(Some)
                            .ok_or_else(|| Problem::error(reason))
                    })
                }
            };
            let input = input.map_err(|mut problem| {
                problem.message = format!(
                    "after {:.2} s, {}",
                    world.run_tick().seconds(),
                    problem.message
                );
                self.spot().mark(problem)
            });
            // The steps after a failed way or wait could only fail too, and slowly.
            if input.is_err()
                && !matches!(
                    self.script.steps[self.step],
                    Step::Expect(_) | Step::Choose(_)
                )
            {
                self.step = self.script.steps.len();
            }
            if let Some(input) = problems.note(input).flatten() {
                self.now.ticks += 1;
                return Some(input);
            }
            (self.step, self.now) = (self.step + 1, StepState::default());
        }
    }

    fn menu<'w>(&self, world: &'w World) -> Option<&'w Menu> {
        world.menu_of(&world.players[self.seat])
    }

    fn talk(&mut self, choices: &[String], world: &World) -> Result<Option<Input>, Problem> {
        let refuse = |reason: String| Err(Problem::error(reason));
        let Some((menu, page)) = self
            .menu(world)
            .and_then(|menu| Some((menu, menu.page.as_ref()?)))
        else {
            return match self.now.chosen.map(|made| choices.get(made)) {
                None if self.now.ticks < Tick::covering(OPENING) => {
                    Ok(Some(Input::idle(self.gaze)))
                }
                None => refuse("no dialogue is open".into()),
                Some(Some(id)) => refuse(format!("the dialogue ended before `{id}` was offered")),
                Some(None) => Ok(None),
            };
        };
        let made = *self.now.chosen.get_or_insert(0);
        let id = match choices.get(made) {
            _ if self.now.ticks > MOST_PAGES => {
                return refuse(format!("the dialogue `{}` doesn't end", menu.name));
            }
            _ if !page.asks => menu.items.first().map_or("", |item| &item.id),
            Some(id) => id.as_str(),
            None => {
                return Err(Problem::error(format!(
                    "the dialogue `{}` waits for a choice",
                    menu.name
                ))
                .help(did_you_mean("", menu.items.iter().map(|item| &item.id))));
            }
        };
        self.now.chosen = Some(made + usize::from(page.asks));
        self.choose(id, world).map(Some)
    }

    /// Within `metres` of the object `name`; with none, it uses that.
    fn go_to(
        &mut self,
        name: &str,
        metres: Option<f32>,
        RunView {
            world, is_settled, ..
        }: RunView,
    ) -> Result<Option<Input>, Problem> {
        let (player, thing) = match expectations::find(name, world, self.seat) {
            Ok(thing) => (&world.players[self.seat], thing),
            // Coming near has taken it, as a touch takes a key.
            Err(_) if metres.is_some() && self.now.trip.is_some() => return Ok(None),
            Err(reason) => return Err(Problem::error(reason)),
        };
        let Some(me) = world.object(player.body) else {
            return Ok(None);
        };
        let away = level(thing.at - me.at).length();
        if metres
            .is_some_and(|metres| away <= metres && is_level_with(world, (thing.at, metres), me.at))
        {
            return Ok(None);
        } else if let Some(menu) = self.menu(world) {
            return Err(
                Problem::error(format!("`{}` opened on the way to `{name}`", menu.name))
                    .help("add a `Talk` or `Choose` step at the spot where it opens"),
            );
        }
        let prompts = if metres.is_none() {
            world.prompts(player)
        } else {
            Vec::new()
        };
        if let Some(action) = prompts
            .iter()
            .find_map(|prompt| prompt.action.filter(|_| prompt.object == thing.id))
        {
            let mut input = Input::idle(self.gaze);
            if is_settled {
                input.press(action);
                self.now.chosen = Some(0);
            }
            return Ok(Some(input));
        }
        let trip = self
            .now
            .trip
            .get_or_insert_with(|| Trip::new(self.seat, world.seed));
        let input = trip.next(world, me, (thing, metres), self.gaze).ok_or_else(|| {
            let (verb, at) = (if metres.is_some() { "get to" } else { "use" }, me.at);
            let away = thing.at.distance(at);
            Problem::error(format!("the player can't {verb} `{name}`, from {away:.1} m off at ({:.1}, {:.1}, {:.1})", at.x, at.y, at.z))
        })?;
        self.gaze = input.gaze;
        Ok(Some(input))
    }

    fn choose(&self, id: &str, world: &World) -> Result<Input, Problem> {
        let menu = self
            .menu(world)
            .ok_or_else(|| Problem::error("no menu is open"))?;
        let answer = match menu.items.iter().position(|item| item.id == id) {
            Some(place) if menu.items[place].is_enabled => Answer::Item(place as u8),
            Some(_) => return Err(Problem::error(format!("`{id}` can't be chosen"))),
            None if id.is_empty() && menu.is_closable => Answer::Dismiss,
            None => {
                return Err(
                    Problem::error(format!("the menu `{}` has no item `{id}`", menu.name))
                        .help(did_you_mean(id, menu.items.iter().map(|item| &item.id))),
                );
            }
        };
        Ok(Input {
            answer: Some(answer),
            ..Input::idle(self.gaze)
        })
    }

    fn look(&mut self, yaw: f32, pitch: f32) -> Option<Input> {
        self.gaze = Gaze::new(yaw, pitch);
        None
    }

    /// Until the time is up, or the run is newly won or lost.
    fn hand_over(&mut self, skill: Skill, seconds: f32, world: &World) -> Option<Input> {
        let (bot, outcome) = self
            .now
            .bot
            .get_or_insert_with(|| (Bot::new(skill, world.seed, self.seat), world.outcome));
        let is_on = self.now.ticks < Tick::covering(seconds)
            && (world.outcome == *outcome || !world.is_over());
        let input = is_on.then(|| bot.next(world, self.gaze))?;
        self.gaze = input.gaze;
        Some(input)
    }

    fn hold(&self, actions: &[String], seconds: f32, world: &World) -> Option<Input> {
        let mut input = Input::idle(self.gaze);
        for action in actions
            .iter()
            .filter_map(|name| world.catalogue.action(name))
        {
            match self.now.ticks {
                0 => input.press(action),
                _ => input.held.insert(action),
            }
        }
        (self.now.ticks < Tick::covering(seconds)).then_some(input)
    }

    fn walk_to(&mut self, spot: Vec2, world: &World, warnings: &mut Problems) -> Option<Input> {
        let player = world.body_of(self.seat)?;
        let way = spot - level(player.at);
        let distance = way.length();
        // A change either way: falling puts the player farther off, but doesn't block them.
        if self
            .now
            .mark
            .is_none_or(|mark| (mark - distance).abs() > PROGRESS)
        {
            (self.now.mark, self.now.ticks) = (Some(distance), 0);
        }
        if distance <= PROGRESS || distance <= NEAR_ENOUGH && self.now.ticks > 0 {
            return None;
        }
        if self.now.ticks >= Tick::covering(1.0) {
            let message = format!("the way is blocked, so this walk gave up {distance:.1} m short");
            let help = "`WalkTo` goes in a straight line: add spots that lead round the obstacle";
            warnings.push(self.spot().warning(message).help(help));
            return None;
        }
        let stride = player.kind.body.as_ref()?.walk.of(&player.props).0 * Tick::SECONDS;
        let mut input = Input::idle(self.gaze);
        input.steer(way / distance.max(stride));
        Some(input)
    }
}
