//! A move: an attack, a roll, a parry, a stagger or a drink. Its moments are shares of its length.

use serde::Deserialize;

use super::defence::HalfAngle;
use super::projectile::Shot;
use crate::limits;
use crate::schema::{Described, Schema};
use crate::syntax::source::ValueRef;
use crate::value_error::ValueError;
use crate::values::binding::{KindCheck, PropertyBinding};
use crate::values::condition::Condition;

use crate::values::quantity::{Amount, Fraction, Length, Seconds};

crate::quantity!(Pause, "a time in seconds", 0.0, 1.0);
crate::quantity!(Speed, "a speed in metres a second", -1e9, 1e9);
crate::quantity!(
    Impulse,
    "a speed in metres a second",
    -limits::SPEED,
    limits::SPEED
);

#[derive(Clone, Debug, Default, Deserialize, Described)]
#[serde(deny_unknown_fields, default)]
#[form(blank = "(seconds: 0.8, hits: [(at: 0.5, reach: 2, damage: 1)])")]
pub struct Move {
    /// Left out, it is as long as its motion.
    pub seconds: PropertyBinding<Seconds>,
    /// A name in this mod's `clips`, or `mod:name`, which its look plays meanwhile.
    #[form(names = Clip)]
    pub motion: Option<String>,
    pub when: Condition,
    /// From one start to the earliest next.
    pub cooldown: PropertyBinding<Seconds>,
    /// Paid at the start; a move that can't be paid for doesn't start.
    pub effort: PropertyBinding<Amount>,
    /// A property that counts how many more times it can be made.
    pub uses: Option<String>,
    /// Metres a second, straight ahead.
    pub speed: PropertyBinding<Speed>,
    /// When that speed carries it; left out, all through.
    pub lunge: Option<Window>,
    pub leap: Option<Leap>,
    /// How much of its walking speed the body keeps meanwhile.
    pub footwork: Fraction,
    /// Whether a player's goes the way that they walk, and not the way that they look.
    pub steered: bool,
    /// Whether the body goes on turning the way that it walks, as if it were making no move.
    pub turns_freely: bool,
    /// Until then, the body keeps turning towards its target.
    pub tracks: Fraction,
    /// Whether holding the action starts it again as soon as it can.
    pub repeats: bool,
    pub combo: Option<Combo>,
    /// From then on, its combo or a move that `cancels` can cut it short.
    pub cancel: Option<Fraction>,
    pub cancels: bool,
    pub invulnerable: Option<Window>,
    pub parries: Option<Window>,
    /// The part of the move in which hits do no poise damage to it.
    pub steady: Option<Window>,
    pub critical: Option<Critical>,
    pub blade: Option<Blade>,
    pub hits: Vec<Hit>,
    pub shots: Vec<Shot>,
    /// When, and how much health.
    pub heals: Option<(Fraction, PropertyBinding<Amount>)>,
}

/// `(opens, closes)`.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "(Fraction, Fraction)")]
pub struct Window {
    pub opens: f32,
    pub closes: f32,
}

impl TryFrom<(Fraction, Fraction)> for Window {
    type Error = ValueError;

    fn try_from(
        (Fraction(opens), Fraction(closes)): (Fraction, Fraction),
    ) -> Result<Self, Self::Error> {
        (opens < closes)
            .then_some(Self { opens, closes })
            .ok_or_else(|| {
                ValueError::new(
                    "this window closes before it opens",
                    "write `(opens, closes)`",
                )
            })
    }
}

impl Described for Window {
    fn schema() -> Schema {
        Schema::Window
    }
}

impl Window {
    pub const WHOLE: Self = Self {
        opens: 0.0,
        closes: 1.0,
    };

    /// The part of it that lies from one moment to another, if any does.
    pub fn between(self, from: f32, to: f32) -> Option<Self> {
        let (opens, closes) = (self.opens.max(from), self.closes.min(to));
        (opens < closes).then_some(Self { opens, closes })
    }
}

/// A moment in a move at which the body leaves the ground.
#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields)]
pub struct Leap {
    #[serde(default)]
    pub at: Fraction,
    /// It takes the place of any speed that the body is rising or falling at.
    pub up: PropertyBinding<Impulse>,
    /// The way that the body faces.
    #[serde(default)]
    pub ahead: PropertyBinding<Impulse>,
    /// How many leaps the body can make in the air before it must land.
    #[serde(default)]
    pub in_air: PropertyBinding<Amount>,
}

#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields)]
pub struct Combo {
    /// An attack that is pressed earlier is dropped.
    pub opens: Fraction,
    /// The move that the same action then asks for.
    #[form(names = Move)]
    pub next: String,
}

/// What makes a move one that can start only on a victim who is open to it, and that hits no other.
#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields)]
pub struct Critical {
    pub on: Opening,
    /// Multiplies the body's critical ratio.
    pub times: PropertyBinding<Amount>,
    /// Metres over the ground, centre to centre.
    pub reach: Length,
    /// Of a backstab: from straight behind the victim.
    #[serde(default = "usual_backstab_angle")]
    pub angle: PropertyBinding<HalfAngle>,
}

fn usual_backstab_angle() -> PropertyBinding<HalfAngle> {
    PropertyBinding::Fixed(HalfAngle(40.0))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Described)]
pub enum Opening {
    /// One who has been parried, or whose guard is broken.
    Riposte,
    Backstab,
}

/// While a window is open, the edges of the body's look strike each foe that they pass through, once.
#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields)]
#[form(blank = "(damage: 1, windows: [(0.4, 0.6)])")]
pub struct Blade {
    pub damage: PropertyBinding<Amount>,
    #[serde(default)]
    pub force: Force,
    /// Left out, those of the move's motion.
    #[serde(default)]
    pub windows: Vec<Window>,
}

/// A moment in a move that strikes every foe within reach.
#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields)]
#[form(blank = "(at: 0.5, reach: 2, damage: 1)")]
pub struct Hit {
    pub at: Fraction,
    /// Metres over the ground, to a foe's centre.
    pub reach: PropertyBinding<Amount>,
    /// Metres in front of the body, from where its reach is measured.
    #[serde(default)]
    pub ahead: Amount,
    /// Whether it strikes foes that a solid or a hill hides.
    #[serde(default)]
    pub through_walls: bool,
    pub damage: PropertyBinding<Amount>,
    #[serde(default)]
    pub force: Force,
}

/// All that there is to a blow besides its damage.
#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields, default)]
pub struct Force {
    /// One of some manifest's `damage_types`, or empty for none.
    #[serde(rename = "type")]
    pub damage_type: PropertyBinding<String>,
    /// Poise damage. The target staggers when its poise reaches 0.
    pub poise: PropertyBinding<Amount>,
    /// Multiplies its damage and its poise.
    pub times: Amount,
    /// How long it holds both bodies still.
    pub stop: Pause,
    /// What it adds to its target's velocity, unless it is blocked: away from the blow, and upwards.
    pub knockback: PropertyBinding<Impulse>,
    pub lift: PropertyBinding<Impulse>,
    pub parryable: bool,
    pub blockable: bool,
}

impl Default for Force {
    fn default() -> Self {
        Self {
            damage_type: PropertyBinding::default(),
            poise: PropertyBinding::default(),
            times: Amount(1.0),
            stop: Pause(0.0),
            knockback: PropertyBinding::default(),
            lift: PropertyBinding::default(),
            parryable: true,
            blockable: true,
        }
    }
}

impl Force {
    pub(crate) fn check(&self, check: &mut KindCheck) {
        check.dial(&self.damage_type);
        check.dial(&self.poise);
        check.dial(&self.knockback);
        check.dial(&self.lift);
    }
}

impl Move {
    pub fn is_attack(&self) -> bool {
        self.blade.is_some() || !self.hits.is_empty() || !self.shots.is_empty()
    }

    pub fn windows(&self) -> &[Window] {
        self.blade.as_ref().map_or(&[], |blade| &blade.windows)
    }

    pub fn forces(&self) -> impl Iterator<Item = &Force> {
        self.blade
            .iter()
            .map(|blade| &blade.force)
            .chain(self.hits.iter().map(|hit| &hit.force))
    }

    /// `moves` are all of its kind's.
    pub(crate) fn check(&self, spot: ValueRef, moves: &[&str], check: &mut KindCheck) {
        check.at_most(
            spot,
            self.hits.len() + self.shots.len() + self.windows().len(),
            limits::BLOWS,
            "hits and shots in this move",
        );
        for seconds in [&self.seconds, &self.cooldown] {
            check.dial(seconds);
        }
        check.dial(&self.speed);
        if let Some(leap) = &self.leap {
            check.dial(&leap.up);
            check.dial(&leap.ahead);
            check.dial(&leap.in_air);
        }
        if let Some(critical) = &self.critical {
            check.dial(&critical.angle);
        }
        let amounts = (self.hits.iter().flat_map(|hit| [&hit.reach, &hit.damage]))
            .chain(self.blade.iter().map(|blade| &blade.damage))
            .chain(self.shots.iter().flat_map(|shot| &shot.damage))
            .chain(self.critical.iter().map(|critical| &critical.times))
            .chain(self.heals.iter().map(|(_, health)| health));
        for amount in amounts.chain([&self.effort]) {
            check.dial(amount);
        }
        for force in self.forces() {
            force.check(check);
        }
        self.when.check(spot, check);
        if let Some(combo) = &self.combo {
            check.name(spot.field("combo"), "move", &combo.next, moves);
        }
        if let Some(name) = &self.uses {
            check.counter(spot.field("uses"), name);
        }
        if self.motion.is_none() {
            for (field, is_lacking) in [
                ("seconds", spot.get("seconds").is_none()),
                ("windows", self.blade.is_some() && self.windows().is_empty()),
            ] {
                if is_lacking {
                    let problem = spot.key_error(format!("this move has no `{field}`"));
                    check
                        .problems
                        .push(problem.help("give them, or a `motion` to take them from"));
                }
            }
        }
    }
}
