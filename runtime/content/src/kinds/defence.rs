//! How a body takes hits: what it absorbs, its guard, and the moves that hits force on it.

use serde::Deserialize;

use crate::schema::Described;
use crate::values::binding::PropertyBinding;
use crate::values::quantity::{Amount, Fraction};

crate::quantity!(
    /// The share of a hit that is taken away. It is no rating: 0.35 is 35%, and 35 is refused.
    Absorption, "a share of the damage (0.35 is 35%)", 0.0, 1.0
);

crate::quantity!(
    /// Degrees to either side of some direction.
    HalfAngle, "an angle in degrees", 0.0, 180.0
);

impl Absorption {
    pub fn leaves(self, damage: f32) -> f32 {
        damage * (1.0 - self.0)
    }
}

/// It meets what comes from in front, while the body guards and makes no move.
#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields)]
pub struct Guard {
    /// The share of a blocked hit's damage that is taken off.
    pub absorbs: PropertyBinding<Absorption>,
    /// The effort that a block costs for each point of the hit's damage. If that leaves no effort, the body makes its
    /// `guard_broken` move.
    pub effort: PropertyBinding<Amount>,
    /// The share of its walking speed that the body keeps while it guards.
    pub footwork: Fraction,
    /// The share of its `recovery` of effort that the body keeps while it guards.
    pub recovery: Fraction,
    /// The body blocks and parries hits from within this many degrees to either side of the way that it faces. A body
    /// with no guard parries within 80 degrees.
    #[serde(default = "usual_angle")]
    pub angle: PropertyBinding<HalfAngle>,
}

impl Guard {
    /// It is also that of a parry by a body with no guard.
    pub const USUAL_ANGLE: HalfAngle = HalfAngle(80.0);
}

fn usual_angle() -> PropertyBinding<HalfAngle> {
    PropertyBinding::Fixed(Guard::USUAL_ANGLE)
}

/// Each names a move. A body that has none for something doesn't suffer it.
#[derive(Clone, Debug, Default, Deserialize, Described)]
#[serde(deny_unknown_fields, default)]
pub struct Reactions {
    /// The move that the body is forced into when hits have worn its `poise` away. Left out, it never staggers.
    #[form(names = Move)]
    pub staggered: Option<String>,
    /// The move that the body is forced into when its attack is parried, which leaves it open to a riposte. Left out, a
    /// parry doesn't interrupt it.
    #[form(names = Move)]
    pub parried: Option<String>,
    /// The move that the body is forced into when a block takes the last of its effort, which leaves it open to a
    /// riposte. Left out, its guard never breaks.
    #[form(names = Move)]
    pub guard_broken: Option<String>,
    /// The move that the body makes as the victim of a riposte. Left out, it can't be riposted.
    #[form(names = Move)]
    pub riposted: Option<String>,
    /// The move that the body makes as the victim of a backstab. Left out, it can't be backstabbed.
    #[form(names = Move)]
    pub backstabbed: Option<String>,
}

impl Reactions {
    pub fn all(&self) -> impl Iterator<Item = &String> {
        [
            &self.staggered,
            &self.parried,
            &self.guard_broken,
            &self.riposted,
            &self.backstabbed,
        ]
        .into_iter()
        .flatten()
    }

    /// Whether this move leaves it open to a riposte.
    pub fn opens(&self, name: &str) -> bool {
        [&self.parried, &self.guard_broken]
            .iter()
            .any(|known| known.as_deref() == Some(name))
    }

    /// Whether this move is that of the victim of a critical hit.
    pub fn pins(&self, name: &str) -> bool {
        [&self.riposted, &self.backstabbed]
            .iter()
            .any(|known| known.as_deref() == Some(name))
    }
}
