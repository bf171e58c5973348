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
    /// The move's length, in seconds. Left out, it is as long as its `motion`, so a move needs one of the two.
    pub seconds: PropertyBinding<Seconds>,
    /// The animation clip that plays during the move, stretched to the move's length. It is a name in this mod's
    /// `clips`, or `mod:name`.
    #[form(names = Of(Clip))]
    pub motion: Option<String>,
    /// Only objects whose `Choice` properties have one of the listed values have the move, as in
    /// `{ "weapon": ["sword", "mace"] }`. Left out, all objects of the kind have it.
    pub when: Condition,
    /// The least seconds from one start of the move to the next.
    pub cooldown: PropertyBinding<Seconds>,
    /// The effort that the move costs as it starts. A body with less can't start it.
    pub effort: PropertyBinding<Amount>,
    /// The name of a `Whole` property that counts how many more times the move can be made. Each start takes 1 from it.
    /// Left out, there is no limit.
    pub uses: Option<String>,
    /// The speed at which the move carries the body straight ahead, in metres a second. A negative speed carries it
    /// backwards.
    pub speed: PropertyBinding<Speed>,
    /// The window in which `speed` carries the body. Left out, it does so for the whole move.
    pub lunge: Option<Window>,
    /// Makes the move take the body off the ground, as a jump does.
    pub leap: Option<Leap>,
    /// The share of its walking speed that the body keeps during the move.
    pub footwork: Fraction,
    /// If true, a player's move goes the way that they are walking, or backwards if they stand still. Otherwise it goes
    /// towards their target, or the way that the camera faces.
    pub steered: bool,
    /// If true, the body goes on turning the way that it walks, as it does when it is making no move.
    pub turns_freely: bool,
    /// The moment of the move until which the body keeps turning towards its target.
    pub tracks: Fraction,
    /// If true, a player who holds the action starts the move again as soon as it can start.
    pub repeats: bool,
    /// The move that follows if the player presses the same action again. It can start from this move's `cancel`
    /// moment.
    pub combo: Option<Combo>,
    /// The moment from which a player can cut the move short: with a move that `cancels`, with a `critical`, or if this
    /// move has a `combo`, with any attack. Left out, the move always plays to its end.
    pub cancel: Option<Fraction>,
    /// If true, the move can cut another short from that one's `cancel` moment. If it is pressed during one of the
    /// player's own moves, the press waits until that moment or the end, however short the `buffer` is.
    pub cancels: bool,
    /// The window in which no hit lands on the body.
    pub invulnerable: Option<Window>,
    /// The window in which the body parries hits from within its guard's `angle`. A parried hit doesn't land, and the
    /// attacker makes its `parried` move.
    pub parries: Option<Window>,
    /// The window in which the body takes no poise damage.
    pub steady: Option<Window>,
    /// Makes the move a riposte or a backstab. It then starts only if a foe within reach is open to it, and strikes
    /// only that foe.
    pub critical: Option<Critical>,
    /// Makes the move strike each foe that an `edge` of the kind's look passes through, once in each window. A blade
    /// doesn't strike through walls.
    pub blade: Option<Blade>,
    /// The moments at which the move strikes every foe within reach and in sight, on any side.
    pub hits: Vec<Hit>,
    /// The moments at which the move launches a projectile.
    pub shots: Vec<Shot>,
    /// `(moment, health)` gives the body that much health at that moment of the move.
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
    /// The moment of the move at which the body leaves the ground.
    #[serde(default)]
    pub at: Fraction,
    /// The speed at which the body rises, in metres a second, whatever speed it was rising or falling at. The leap's
    /// height is `up` squared, divided by twice the body's `gravity`.
    pub up: PropertyBinding<Impulse>,
    /// The speed at which the body is also thrown the way that it faces, in metres a second.
    #[serde(default)]
    pub ahead: PropertyBinding<Impulse>,
    /// How many leaps the body can make in the air before it must land. 1 gives a double jump.
    #[serde(default)]
    pub in_air: PropertyBinding<Amount>,
}

#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields)]
pub struct Combo {
    /// The moment from which a press counts. An attack that is pressed earlier is dropped.
    pub opens: Fraction,
    /// The move that the same action starts next, in place of its usual one.
    #[form(names = Move)]
    pub next: String,
}

/// What makes a move one that can start only on a victim who is open to it, and that hits no other.
#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields)]
pub struct Critical {
    /// Whether the move is a riposte or a backstab, which decides who is open to it.
    pub on: Opening,
    /// Multiplies the move's damage, as the body's own `critical` also does.
    pub times: PropertyBinding<Amount>,
    /// How near the victim must be, in metres over the ground from centre to centre. The victim must also be in sight.
    pub reach: Length,
    /// For a backstab, the attacker must be within this many degrees of straight behind the victim.
    #[serde(default = "usual_backstab_angle")]
    pub angle: PropertyBinding<HalfAngle>,
}

fn usual_backstab_angle() -> PropertyBinding<HalfAngle> {
    PropertyBinding::Fixed(HalfAngle(40.0))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Described)]
pub enum Opening {
    /// A foe is open to a riposte while it makes its `parried` or `guard_broken` move, if it has a `riposted` move.
    /// Only players can riposte.
    Riposte,
    /// A foe is open to a backstab while its back is to the attacker, if it has a `backstabbed` move and isn't
    /// invulnerable.
    Backstab,
}

/// While a window is open, the edges of the body's look strike each foe that they pass through, once.
#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields)]
#[form(blank = "(damage: 1, windows: [(0.4, 0.6)])")]
pub struct Blade {
    /// The health that the blade takes from each foe that it strikes.
    pub damage: PropertyBinding<Amount>,
    /// The blade's damage type, poise damage, knockback and other effects.
    #[serde(default)]
    pub force: Force,
    /// The windows in which the blade strikes. Left out, they are the `hits` of the move's `motion`.
    #[serde(default)]
    pub windows: Vec<Window>,
}

/// A moment in a move that strikes every foe within reach.
#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields)]
#[form(blank = "(at: 0.5, reach: 2, damage: 1)")]
pub struct Hit {
    /// The moment of the move at which the hit strikes.
    pub at: Fraction,
    /// How far the hit reaches, in metres over the ground to a foe's centre. If one body is wholly above the other, the
    /// gap between them adds to the distance, as the other side of a right angle.
    pub reach: PropertyBinding<Amount>,
    /// The reach is measured from this many metres in front of the body's centre.
    #[serde(default)]
    pub ahead: Amount,
    /// If true, the hit also strikes foes that are out of sight. A foe is out of sight if a solid or a hill lies
    /// between the two bodies' chests.
    #[serde(default)]
    pub through_walls: bool,
    /// The health that the hit takes from each foe that it strikes.
    pub damage: PropertyBinding<Amount>,
    /// The hit's damage type, poise damage, knockback and other effects.
    #[serde(default)]
    pub force: Force,
}

/// All that there is to a blow besides its damage.
#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields, default)]
pub struct Force {
    /// The damage type, which a target's `absorbs` can reduce. It is one of the `damage_types` in some mod's manifest,
    /// or empty for none.
    #[serde(rename = "type")]
    pub damage_type: PropertyBinding<String>,
    /// The poise damage. The target staggers when its poise reaches 0.
    pub poise: PropertyBinding<Amount>,
    /// Multiplies both the damage and the poise damage.
    pub times: Amount,
    /// The seconds of hit-stop, for which the blow freezes the attacker and the target. A parry's lasts twice as long,
    /// up to a second.
    pub stop: Pause,
    /// The speed at which the target is thrown away from the blow, in metres a second. A blocked hit throws no one.
    pub knockback: PropertyBinding<Impulse>,
    /// The speed at which the target is thrown upwards, in metres a second. A blocked hit throws no one.
    pub lift: PropertyBinding<Impulse>,
    /// If false, the blow can't be parried. A projectile is never parried.
    pub parryable: bool,
    /// If false, a guard doesn't block the blow.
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
                        .push(problem.help("add that field, or a `motion` to supply it"));
                }
            }
        }
    }
}
