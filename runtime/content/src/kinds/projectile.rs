//! The part of a kind that flies, and the moment in a move that lets one go.

use serde::Deserialize;

use super::moves::Force;
use crate::ids::KindId;
use crate::schema::Described;
use crate::values::binding::{KindCheck, PropertyBinding};
use crate::values::quantity::{Amount, Degrees, Fraction, Length, Point, Seconds};

/// A ball, centred on its object's place, that ends at the first foe, solid or ground it meets.
#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields)]
pub struct Projectile {
    pub radius: Length,
    /// Metres a second, as it leaves.
    pub speed: PropertyBinding<Amount>,
    pub damage: PropertyBinding<Amount>,
    /// How long it lasts if it meets nothing.
    pub seconds: PropertyBinding<Seconds>,
    /// Metres a second, each second, downwards.
    #[serde(default)]
    pub gravity: PropertyBinding<Amount>,
    /// It is never parried, and its `stop` holds only its target.
    #[serde(default)]
    pub force: Force,
}

/// A moment in a move that launches a projectile.
#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields)]
pub struct Shot {
    /// How far through the move.
    pub at: Fraction,
    pub kind: KindId,
    /// From the middle of the body's foot, as it faces north.
    pub from: Point,
    /// To the left of the way that the body faces.
    #[serde(default)]
    pub yaw: Degrees,
    /// Above the level.
    #[serde(default)]
    pub rise: Degrees,
    /// Whether that level is instead the line up or down to the chest of the body's target.
    #[serde(default)]
    pub aimed: bool,
    /// In place of the projectile's own.
    #[serde(default)]
    pub damage: Option<PropertyBinding<Amount>>,
}

impl Projectile {
    pub(crate) fn check(&self, check: &mut KindCheck) {
        for amount in [&self.speed, &self.damage, &self.gravity] {
            check.dial(amount);
        }
        check.dial(&self.seconds);
        self.force.check(check);
    }
}
