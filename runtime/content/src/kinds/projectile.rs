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
    /// The radius of the ball that the projectile strikes with, in metres.
    pub radius: Length,
    /// The projectile's speed as it is launched, in metres a second.
    pub speed: PropertyBinding<Amount>,
    /// The health that the projectile takes from the foe that it strikes.
    pub damage: PropertyBinding<Amount>,
    /// How many seconds the projectile lasts if it meets nothing.
    pub seconds: PropertyBinding<Seconds>,
    /// How fast the projectile gains speed downwards, in m/s². At 0 it flies straight.
    #[serde(default)]
    pub gravity: PropertyBinding<Amount>,
    /// The projectile's damage type, poise damage, knockback and other effects. It is never parried, and its `stop`
    /// freezes only the target.
    #[serde(default)]
    pub force: Force,
}

/// A moment in a move that launches a projectile.
#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields)]
pub struct Shot {
    /// The moment of the move at which the projectile leaves.
    pub at: Fraction,
    /// The kind to launch, as `mod:name`. It must have a `projectile`.
    pub kind: KindId,
    /// Where the projectile leaves, in metres from the middle of the body's foot. X is to the body's right, Y is up and
    /// -Z is ahead.
    pub from: Point,
    /// The degrees to the left of the way that the body faces at which the projectile leaves.
    #[serde(default)]
    pub yaw: Degrees,
    /// The degrees above the horizontal at which the projectile leaves.
    #[serde(default)]
    pub rise: Degrees,
    /// If true, the shot is tilted up or down towards the chest of the body's target, and `rise` is added to that.
    #[serde(default)]
    pub aimed: bool,
    /// The health that this shot takes. Left out, it is the projectile's own `damage`.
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
