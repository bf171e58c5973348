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
    /// Metres.
    pub sight: PropertyBinding<Amount>,
    /// From one side to the other. Once it is roused, it sees all round.
    pub field_of_view: PropertyBinding<FieldOfView>,
    /// Metres within which it hears an enemy run or make a move.
    pub hearing: PropertyBinding<Amount>,
    /// Metres within which it rouses those of its team that it can see.
    pub alerts: PropertyBinding<Amount>,
    /// How long it hunts an enemy that it no longer notices.
    pub memory: PropertyBinding<Seconds>,
    /// Metres from where it was roused at which it gives up.
    pub leash: PropertyBinding<Amount>,
    /// The id of the first point of its patrol. With none, it guards the place where it began.
    pub patrol: PropertyBinding<String>,
    /// Metres. It backs away from an enemy who is nearer.
    pub keeps_away: PropertyBinding<Amount>,
    /// The share of its health at which it flees, once, and for how long.
    pub flees_at: PropertyBinding<Fraction>,
    pub flees_for: PropertyBinding<Seconds>,
    /// From the end of one move to the start of the next.
    pub rest: PropertyBinding<Seconds>,
    /// The moves that it chooses among. Left out, all of its body's attacks.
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
    /// The most metres to its enemy. Left out, as far as the move reaches.
    pub within: Option<PropertyBinding<Amount>>,
    /// The least.
    pub beyond: PropertyBinding<Amount>,
    /// The most of its health that it can have, as a share.
    pub below: PropertyBinding<Fraction>,
    /// How likely it is, beside the others that it could choose.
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
    /// The id of the next. With none, a patrol goes back to where it began, and then round again.
    pub next: PropertyBinding<String>,
    pub pause: PropertyBinding<Seconds>,
}

/// What follows when a body dies and no mod revives it.
#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields, default)]
pub struct Death {
    /// Wires to these go on, and stay on.
    pub target: PropertyBinding<Targets>,
    pub sets: PropertyBinding<Flags>,
    pub drops: PropertyBinding<Option<KindId>>,
    /// How likely it is to drop that.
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
