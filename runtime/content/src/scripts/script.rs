//! A script: steps that play one player's part.

use serde::Deserialize;

use super::expectation::Expectation;
use crate::catalogue::Catalogue;
use crate::diagnostics::problem::{Problems, did_you_mean};
use crate::limits;
use crate::syntax::source::{Source, ValueRef};
use crate::values::quantity::{Degrees, Length, Seconds};

#[derive(Clone, Debug, Deserialize)]
pub enum Step {
    /// Turns the camera to this yaw. It takes no time.
    Face(Degrees),
    /// Tilts the camera to look this far down. It takes no time.
    Tilt(Degrees),
    Hold(Vec<String>, Seconds),
    /// Takes one tick.
    Press(String),
    Wait(Seconds),
    /// Chooses the item with this id from the menu that is open, or with `""` dismisses it. It takes one tick.
    Choose(String),
    /// Walks straight to an x and z, without turning the camera.
    WalkTo(f32, f32),
    /// Runs round whatever is in the way, to within this many metres of an object. It fights what turns
    /// on it as the expert bot would.
    GoTo(String, Length),
    /// Goes likewise until the object's prompt is shown, and presses its action.
    Use(String),
    /// Turns each page of the dialogue that is open, and makes these choices in turn.
    Talk(Vec<String>),
    /// Waits for it to be so, and is an error if it isn't within this long.
    Until(Expectation, Seconds),
    /// The same, with the bot playing.
    BotUntil(Skill, Expectation, Seconds),
    /// The bot plays for this long, or until the outcome changes.
    Bot(Skill, Seconds),
    /// It takes no time.
    Expect(Expectation),
}

/// How well the bot plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, serde::Serialize)]
#[serde(rename_all(serialize = "lowercase"))]
pub enum Skill {
    Novice,
    Fair,
    Expert,
}

impl Skill {
    pub const ALL: [Self; 3] = [Self::Novice, Self::Fair, Self::Expert];
}

impl std::fmt::Display for Skill {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

#[derive(Clone, Debug)]
pub struct Script {
    source: Source,
    pub steps: Vec<Step>,
    /// The field of a mod's test that holds it.
    field: &'static str,
    /// The second player's, if a test has one.
    pub partner: Option<Box<Script>>,
}

impl Script {
    /// A list of steps, or a mod's test that holds one. Every action and kind in it is one of `catalogue`'s.
    pub fn read(source: Source, catalogue: &Catalogue, problems: &mut Problems) -> Option<Self> {
        let first = Self::of_field(source.clone(), "script", catalogue, problems);
        let partner = match source.top().get("partner") {
            Some(_) => Some(Self::of_field(source, "partner", catalogue, problems)?.into()),
            None => None,
        };
        Some(Self { partner, ..first? })
    }

    fn of_field(
        source: Source,
        field: &'static str,
        catalogue: &Catalogue,
        problems: &mut Problems,
    ) -> Option<Self> {
        problems.unless_errors(|problems| {
            let list = source.top().field(field);
            let steps: Vec<(usize, Step)> = list.read_each(problems);
            for (index, step) in &steps {
                step.check(list.item(*index), catalogue, problems);
            }
            let seconds = steps.iter().map(|(_, step)| match step {
                Step::Hold(_, seconds)
                | Step::Wait(seconds)
                | Step::Bot(_, seconds)
                | Step::Until(_, seconds)
                | Step::BotUntil(.., seconds) => f64::from(seconds.0),
                _ => 0.0,
            });
            if seconds.sum::<f64>() > f64::from(limits::SECONDS) {
                let message = format!("this script lasts more than {} seconds", limits::SECONDS);
                problems.push(source.top().error(message).help("shorten it"));
            }
            let steps = steps.into_iter().map(|(_, step)| step).collect();
            Some(Self {
                source,
                steps,
                field,
                partner: None,
            })
        })
    }

    pub fn players(&self) -> usize {
        1 + usize::from(self.partner.is_some())
    }

    pub fn spot(&self, step: usize) -> ValueRef<'_> {
        self.source.top().field(self.field).item(step)
    }
}

impl Step {
    fn check(&self, spot: ValueRef, catalogue: &Catalogue, problems: &mut Problems) {
        let actions = match self {
            Self::Hold(actions, _) if actions.len() > limits::ACTIONS => {
                let problem =
                    spot.error(format!("this holds more than {} actions", limits::ACTIONS));
                return problems.push(problem.help("name each once"));
            }
            Self::Hold(actions, _) => actions.as_slice(),
            Self::Press(action) => std::slice::from_ref(action),
            Self::WalkTo(x, z) if !(x.abs() <= limits::METRES && z.abs() <= limits::METRES) => {
                let help = format!("keep within {} m of the origin", limits::METRES);
                return problems.push(spot.error("this spot is outside the world").help(help));
            }
            Self::Expect(Expectation::Count(kind, _))
            | Self::Until(Expectation::Count(kind, _), _)
            | Self::BotUntil(_, Expectation::Count(kind, _), _) => {
                catalogue.look_up(kind.as_ref(), spot.string(kind.as_ref()), problems);
                return;
            }
            _ => return,
        };
        for action in actions.iter().filter(|a| catalogue.action(a).is_none()) {
            let known = catalogue.actions().iter().map(|action| &action.id);
            let message = format!("this room has no action `{action}`");
            problems.push((spot.string(action).error(message)).help(did_you_mean(action, known)));
        }
    }
}
