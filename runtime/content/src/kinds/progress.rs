//! What a kind's switch can set going besides a mover: a spawner, and an exit.

use serde::Deserialize;

use super::kind::Kind;
use crate::ids::KindId;
use crate::schema::Described;
use crate::values::binding::{KindCheck, PropertyBinding};
use crate::values::flags::Flags;
use crate::values::property::{Form, Props, Value};
use crate::values::quantity::{Amount, Point, Seconds};
use crate::values::targets::Targets;

/// Makes objects while its switch is on.
#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields)]
pub struct Spawner {
    /// The kind of object to make. Solids, land, water, projectiles, players and starts can't be spawned.
    pub kind: PropertyBinding<Option<KindId>>,
    /// The name of a `Whole` property that says how many objects are still to come. The spawner counts it down to 0.
    pub count: String,
    /// The seconds from one object to the next.
    #[serde(default)]
    pub every: PropertyBinding<Seconds>,
    /// The most of the spawner's objects that are in the world at one time. At 0 there is no limit.
    #[serde(default)]
    pub at_once: PropertyBinding<Amount>,
    /// Where the objects appear, in metres from the middle of the spawner's foot. If a wall is on that side, they
    /// appear on another.
    #[serde(default)]
    pub at: Point,
    /// The id of the object that the spawner is wired to, or a list of ids. The wires go on for good once all its
    /// objects have been made and are dead or gone.
    #[serde(default)]
    pub target: PropertyBinding<Targets>,
    /// The story flags that are set once all the spawner's objects have been made and are dead or gone.
    #[serde(default)]
    pub sets: PropertyBinding<Flags>,
}

impl Spawner {
    /// How many more an object with these properties will make.
    pub fn left(&self, props: &Props) -> f32 {
        props
            .get(&self.count)
            .and_then(Value::number)
            .unwrap_or(0.0)
    }
}

/// Takes the players to another room as its switch goes on, or with no room, wins.
#[derive(Clone, Debug, Default, Deserialize, Described)]
#[serde(deny_unknown_fields, default)]
pub struct Exit {
    /// The room that the exit leads to: a file in the same folder, such as `"cellar.ron"`, or a mod's room, as
    /// `mod:name`. In a mod's room, a name with no `mod:` is one of that mod's rooms. With none, the exit wins.
    #[form(names = Of(Room))]
    pub to: PropertyBinding<String>,
    /// The id of the start in that room at which the players arrive. With none, they arrive at its first start.
    pub start: PropertyBinding<String>,
}

impl Kind {
    /// Whether a spawner can make one, and a body drop one.
    pub fn can_be_spawned(&self) -> bool {
        !self.is_physical()
            && self.projectile.is_none()
            && self.player.is_none()
            && self.start.is_none()
    }

    /// The fields that name a kind which its objects make.
    pub fn spawned_kinds(&self) -> impl Iterator<Item = &PropertyBinding<Option<KindId>>> {
        let made = self.spawner.iter().map(|spawner| &spawner.kind);
        made.chain(self.death.iter().map(|death| &death.drops))
    }

    pub(super) fn check_progress(&self, check: &mut KindCheck) {
        if let Some(exit) = &self.exit {
            check.follows(&exit.to, &[Form::Room]);
            check.follows(&exit.start, &[Form::Start]);
        }
        if let Some(spawner) = &self.spawner {
            check.follows(&spawner.kind, &[Form::Kind, Form::KindOrNone]);
            check.follows(&spawner.target, &[Form::Objects, Form::Object]);
            check.follows(&spawner.sets, &[Form::Flags]);
            check.dial(&spawner.every);
            check.dial(&spawner.at_once);
            check.counter(check.top.field("spawner").field("count"), &spawner.count);
        }
    }
}
