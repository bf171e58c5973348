//! A clip: keys that turn, shift, grow and brighten named parts as something goes on.

use std::collections::BTreeMap;

use glam::Vec3;
use serde::Deserialize;

use crate::schema::{Described, Schema};
use crate::value_error::ValueError;
use crate::values::binding::PropertyBinding;
use crate::values::color::Color;
use crate::values::condition::Condition;
use crate::values::quantity::{Amount, Degrees, Fraction, Point, Seconds};

#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields)]
pub struct Clip {
    #[form(inline)]
    pub plays: Plays,
    #[serde(default)]
    pub when: Condition,
    /// Of a `Walking` clip: the way that it goes, from the way that the body faces.
    #[serde(default)]
    pub heading: Degrees,
    /// A bone. Its motion then moves only that one and those inside it, over the gaits.
    #[serde(default)]
    #[form(names = Bone)]
    pub only: Option<String>,
    /// Multiplies everything that the clip does.
    #[serde(default = "full_strength")]
    pub strength: PropertyBinding<Amount>,
    /// A name in this mod's `clips`, or `mod:name`: it moves the bones of the look's models.
    #[serde(default)]
    #[form(names = Clip)]
    pub motion: Option<String>,
    /// By part.
    #[serde(default)]
    pub tracks: BTreeMap<String, Track>,
    #[serde(default)]
    pub trail: Option<Trail>,
}

impl Clip {
    /// A clip for the move `name` that does nothing yet.
    pub(crate) fn during(name: &str) -> Self {
        Self::playing(Plays::During(name.into()))
    }

    /// One that does nothing yet.
    pub(crate) fn playing(plays: Plays) -> Self {
        Self {
            plays,
            when: Condition::default(),
            heading: Degrees(0.0),
            only: None,
            strength: full_strength(),
            motion: None,
            tracks: BTreeMap::new(),
            trail: None,
        }
    }
}

fn full_strength() -> PropertyBinding<Amount> {
    PropertyBinding::Fixed(Amount(1.0))
}

/// What carries a clip from 0 to 1. The tracks of clips that play together add up, and their motions blend.
#[derive(Clone, Debug, Deserialize, Described)]
pub enum Plays {
    /// Loops with this period.
    Always(Seconds),
    /// Loops once a stride, at full strength at this many metres a second.
    Walking(PropertyBinding<Amount>),
    /// Follows the move of this name, and takes its parts over from the `Walking` clips.
    During(#[form(names = Move)] String),
    /// Plays once, for this long, after a hit.
    Struck(Seconds),
    /// Stands at the fraction of health that is lost.
    Wounded,
    /// Stands at its beginning while the body guards.
    Guarding,
    /// Plays once, for this long, when the body dies, and stands at its end.
    Dead(Seconds),
    /// Loop with this period while the body is out of its depth: as it rests, and as it goes along.
    Afloat(Seconds),
    Swimming(Seconds),
    /// Stands at how far its mover has travelled, and begins again past each 1.
    Moved,
    /// Stands at its beginning while the body is in the air after a leap or a push.
    Airborne,
    /// Plays for this long when a mod's code asks for it, and at no other time.
    OnRequest(Seconds),
}

#[derive(Clone, Debug, Default, Deserialize, Described)]
#[serde(deny_unknown_fields, default)]
pub struct Track {
    /// Degrees added about each axis.
    pub turn: Keys<Point>,
    /// Metres added.
    pub shift: Keys<Point>,
    /// Multiplies the size.
    pub grow: Keys<Amount>,
    /// Multiplies glow and light.
    pub glow: Keys<Amount>,
}

/// The streak that an edge leaves in the air during a move.
#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields)]
pub struct Trail {
    pub part: String,
    /// The ends of the edge, in the part's own space.
    pub edge: (Point, Point),
    /// The stretch of the clip that leaves it.
    pub between: (Fraction, Fraction),
    /// How much of the clip passes before it has faded.
    pub lingers: Fraction,
    pub color: Color,
}

/// `[(when, value), ...]`, with `when` rising from 0 to 1.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Vec<(Fraction, T)>")]
pub struct Keys<T>(Vec<(Fraction, T)>);

impl<T> TryFrom<Vec<(Fraction, T)>> for Keys<T> {
    type Error = ValueError;

    fn try_from(keys: Vec<(Fraction, T)>) -> Result<Self, Self::Error> {
        if keys.is_sorted_by(|earlier, later| earlier.0.0 < later.0.0) {
            Ok(Self(keys))
        } else {
            Err(ValueError::new(
                "these keys are out of order",
                "give each a later moment than the one before",
            ))
        }
    }
}

impl<T: Described> Described for Keys<T> {
    fn schema() -> Schema {
        Vec::<(Fraction, T)>::schema()
    }
}

impl Keys<Point> {
    pub fn at(&self, progress: f32) -> Vec3 {
        let along = |axis: usize| self.sample(progress, |point| point.0[axis]);
        Vec3::from_array([0, 1, 2].map(|axis| along(axis).unwrap_or(0.0)))
    }
}

impl Keys<Amount> {
    pub(crate) fn at(&self, progress: f32) -> f32 {
        self.sample(progress, |amount| amount.0).unwrap_or(1.0)
    }
}

impl<T> Keys<T> {
    /// A smooth curve through the keys that never overshoots them. Two keys make a straight
    /// line, so that a spin can loop; with more, it eases at both ends.
    fn sample(&self, progress: f32, value: impl Fn(&T) -> f32) -> Option<f32> {
        let keys = &self.0;
        let last = keys.len().checked_sub(1)?;
        let next = keys.partition_point(|key| key.0.0 <= progress);
        if next == 0 || next > last {
            return Some(value(&keys[next.min(last)].1));
        }
        let gap = |from: usize| keys[from + 1].0.0 - keys[from].0.0;
        let slope = |from: usize| (value(&keys[from + 1].1) - value(&keys[from].1)) / gap(from);
        let tangent = |key: usize| match key {
            _ if last == 1 => slope(0),
            _ if key == 0 || key == last || slope(key - 1) * slope(key) <= 0.0 => 0.0,
            _ => 2.0 / (1.0 / slope(key - 1) + 1.0 / slope(key)),
        };
        let from = next - 1;
        let t = (progress - keys[from].0.0) / gap(from);
        let bend = (1.0 - t) * (tangent(from) - slope(from)) - t * (tangent(next) - slope(from));
        Some(value(&keys[from].1) + gap(from) * t * (slope(from) + (1.0 - t) * bend))
    }
}
