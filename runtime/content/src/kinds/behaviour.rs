//! How a body that no player controls acts with no code, and what follows from its death.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::kind::Kind;
use crate::ids::KindId;
use crate::schema::Described;
use crate::values::binding::{KindCheck, PropertyBinding};
use crate::values::flags::Flags;
use crate::values::property::Form;
use crate::values::quantity::{Amount, Fraction, Seconds};
use crate::values::targets::Targets;

crate::quantity!(FieldOfView, "an angle in degrees", 0.0, 360.0);

#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields, default)]
pub struct Behaviour {
    /// The body notices an enemy within this many metres, if no solid is between them. Once it is roused, it sees 1.5
    /// times as far.
    pub sight: PropertyBinding<Amount>,
    /// The body sees across this many degrees, from side to side, until it is roused. After that it sees all round.
    pub field_of_view: PropertyBinding<FieldOfView>,
    /// The body hears an enemy run or make a move within this many metres, and walk within 0.35 of that. A solid
    /// between them halves the distance.
    pub hearing: PropertyBinding<Amount>,
    /// When the body is roused, it rouses those of its team that it can see within this many metres. A hit always
    /// rouses the body that it strikes.
    pub alerts: PropertyBinding<Amount>,
    /// The body gives up the hunt this many seconds after it last noticed its enemy.
    pub memory: PropertyBinding<Seconds>,
    /// The body gives up the hunt this many metres from where it was roused. It then notices no one until it is half
    /// way back.
    pub leash: PropertyBinding<Amount>,
    /// The id of the first patrol point that the body walks to, from which it goes on to each point's `next`. With
    /// none, it guards the place where it began.
    pub patrol: PropertyBinding<String>,
    /// The body backs away from an enemy who is nearer than this many metres, but not off a ledge.
    pub keeps_away: PropertyBinding<Amount>,
    /// The body runs away the first time that its health falls to this share. At 0 it never does.
    pub flees_at: PropertyBinding<Fraction>,
    /// The seconds for which the body runs away.
    pub flees_for: PropertyBinding<Seconds>,
    /// The seconds that the body waits from the end of one move to the start of the next.
    pub rest: PropertyBinding<Seconds>,
    /// The moves that the body chooses among, by name, each with when to choose it. Left out, it chooses among all its
    /// attacks. With no move to choose, it closes in until it touches its enemy.
    pub moves: Option<BTreeMap<String, Tactic>>,
}

impl Default for Behaviour {
    fn default() -> Self {
        use PropertyBinding::Fixed;
        Self {
            sight: Fixed(Amount(15.0)),
            field_of_view: Fixed(FieldOfView(360.0)),
            hearing: Fixed(Amount(6.0)),
            alerts: Fixed(Amount(6.0)),
            memory: Fixed(Seconds(6.0)),
            leash: Fixed(Amount(40.0)),
            patrol: PropertyBinding::default(),
            keeps_away: PropertyBinding::default(),
            flees_at: PropertyBinding::default(),
            flees_for: Fixed(Seconds(3.0)),
            rest: Fixed(Seconds(0.6)),
            moves: None,
        }
    }
}

/// When a behaviour chooses one of its moves.
#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields, default)]
pub struct Tactic {
    /// The move is chosen only if the enemy is within this many metres. Left out, that is 0.9 of the move's reach, and
    /// a move that strikes nothing has no limit.
    pub within: Option<PropertyBinding<Amount>>,
    /// The move is chosen only if the enemy is at least this many metres away.
    pub beyond: PropertyBinding<Amount>,
    /// The move is chosen only if the body has this share of its health, or less.
    pub below: PropertyBinding<Fraction>,
    /// How likely the move is, compared with the others that could be chosen. Its own `cooldown`, `effort`, `uses` and
    /// `when` apply too.
    pub weight: PropertyBinding<Amount>,
}

impl Default for Tactic {
    fn default() -> Self {
        Self {
            within: None,
            beyond: PropertyBinding::default(),
            below: PropertyBinding::Fixed(Fraction(1.0)),
            weight: PropertyBinding::Fixed(Amount(1.0)),
        }
    }
}

/// Makes an object a place that patrols go to.
#[derive(Clone, Debug, Default, Deserialize, Described)]
#[serde(deny_unknown_fields, default)]
pub struct PatrolPoint {
    /// The id of the next patrol point. With none, the body goes back to where it began, and then round again.
    pub next: PropertyBinding<String>,
    /// The seconds that a patrolling body waits at this point.
    pub pause: PropertyBinding<Seconds>,
}

/// What follows when a body dies and no mod revives it.
#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields, default)]
pub struct Death {
    /// The id of the object that the body is wired to, or a list of ids. The wires go on when it dies, and stay on.
    pub target: PropertyBinding<Targets>,
    /// The story flags that the death sets, as in `"gate-open !guarded"`. A `!` clears a flag.
    pub sets: PropertyBinding<Flags>,
    /// The kind of the one object that the body leaves behind, or empty for none. Solids, land, water, projectiles,
    /// players and starts can't be dropped.
    pub drops: PropertyBinding<Option<KindId>>,
    /// How likely the body is to leave what it `drops`. 1 means always.
    pub chance: PropertyBinding<Fraction>,
}

impl Default for Death {
    fn default() -> Self {
        Self {
            target: PropertyBinding::default(),
            sets: PropertyBinding::default(),
            drops: PropertyBinding::default(),
            chance: PropertyBinding::Fixed(Fraction(1.0)),
        }
    }
}

impl Kind {
    pub(super) fn check_behaviour(&self, moves: &[&str], check: &mut KindCheck) {
        if let Some(point) = &self.patrol_point {
            check.follows(&point.next, &[Form::Object]);
            check.dial(&point.pause);
        }
        if let Some(death) = &self.death {
            check.follows(&death.target, &[Form::Objects, Form::Object]);
            check.follows(&death.sets, &[Form::Flags]);
            check.follows(&death.drops, &[Form::KindOrNone, Form::Kind]);
            check.dial(&death.chance);
        }
        for field in ["behaviour", "death"] {
            if let Some(spot) = check.top.get(field).filter(|_| self.body.is_none()) {
                let problem = spot.key_error(format!("a kind with `{field}` needs a `body`"));
                check.problems.push(problem.help("add `body: (...)`"));
            }
        }
        let Some(behaviour) = &self.behaviour else {
            return;
        };
        let Behaviour {
            sight,
            hearing,
            alerts,
            leash,
            keeps_away,
            ..
        } = behaviour;
        for metres in [sight, hearing, alerts, leash, keeps_away] {
            check.dial(metres);
        }
        for seconds in [&behaviour.memory, &behaviour.flees_for, &behaviour.rest] {
            check.dial(seconds);
        }
        check.dial(&behaviour.field_of_view);
        check.dial(&behaviour.flees_at);
        check.follows(&behaviour.patrol, &[Form::Object]);
        for (name, tactic) in behaviour.moves.iter().flatten() {
            if !moves.contains(&name.as_str()) {
                let spot = check.top.field("behaviour").field("moves").field(name);
                let problem = spot.key_error(format!("this kind has no move `{name}`"));
                check.problems.push(problem.meaning_text(name, moves));
            }
            for amount in tactic.within.iter().chain([&tactic.beyond, &tactic.weight]) {
                check.dial(amount);
            }
            check.dial(&tactic.below);
        }
    }
}
