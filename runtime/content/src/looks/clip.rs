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
    /// When the clip plays, and what carries it from its beginning, at 0, to its end, at 1.
    #[form(inline)]
    pub plays: Plays,
    /// The clip plays only on objects whose `Choice` properties have one of the listed values, as in
    /// `{ "weapon": ["sword"] }`. Left out, it plays on all objects of the kind.
    #[serde(default)]
    pub when: Condition,
    /// Makes a `Walking` clip the gait for going this way while the body faces a target, in degrees to the left of the
    /// way that it faces. For example, 180 is for walking backwards.
    #[serde(default)]
    pub heading: Degrees,
    /// The name of a bone. The clip's `motion` then moves only that bone and those inside it, on top of the gaits. Left
    /// out, it moves the whole skeleton.
    #[serde(default)]
    #[form(names = Bone)]
    pub only: Option<String>,
    /// Multiplies everything that the clip does. For a `motion`, it is the share of the pose that the clip takes over.
    #[serde(default = "full_strength")]
    pub strength: PropertyBinding<Amount>,
    /// The animation that moves the bones of the look's models: a name in this mod's `clips`, or `mod:name`. An
    /// animation in a glTF file is `file/Animation`, or goes by its role, as in `file/attack`.
    #[serde(default)]
    #[form(names = Of(Clip))]
    pub motion: Option<String>,
    /// The keys that move the look's parts, by the part's name. Keys are written `[(when, value), ...]`, with `when`
    /// rising from 0 to 1.
    #[serde(default)]
    pub tracks: BTreeMap<String, Track>,
    /// A streak that a part leaves in the air during a `During` clip.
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
    /// `Always(seconds)` loops all the time, and takes that long for each loop.
    Always(Seconds),
    /// `Walking(speed)` loops once in each `stride`, and is at full strength at that many metres a second. At other
    /// speeds it blends with the other gaits, or with standing.
    Walking(PropertyBinding<Amount>),
    /// `During("move")` follows that move from start to end. It takes its parts over from the `Walking` clips, and can
    /// leave a `trail`.
    During(#[form(names = Move)] String),
    /// `Struck(seconds)` plays once, for that long, after a hit lands on the body.
    Struck(Seconds),
    /// The clip is held at the share of its health that the body has lost.
    Wounded,
    /// The clip is held at its beginning while the body guards.
    Guarding,
    /// `Dead(seconds)` plays once, for that long, when the body dies, and is then held at its end.
    Dead(Seconds),
    /// `Afloat(seconds)` loops while the body floats, and takes that long for each loop. Its `motion` takes the place
    /// of the `Always` and `Walking` ones.
    Afloat(Seconds),
    /// `Swimming(seconds)` loops while the body floats and moves along, and takes that long for each loop. Its `motion`
    /// takes the place of the `Afloat` one.
    Swimming(Seconds),
    /// The clip is held at how far the object's `mover` has travelled, and begins again past each 1.
    Moved,
    /// The clip is held at its beginning while the body is in the air after a leap or an upward push.
    Airborne,
    /// `OnRequest(seconds)` plays for that long when a mod's code asks for it, and at no other time.
    OnRequest(Seconds),
}

#[derive(Clone, Debug, Default, Deserialize, Described)]
#[serde(deny_unknown_fields, default)]
pub struct Track {
    /// The degrees added to the part's turn about X, Y and Z, as in `[(0, (0, 0, 0)), (1, (0, 90, 0))]`.
    pub turn: Keys<Point>,
    /// The metres added to the part's place along X, Y and Z, as in `[(0, (0, 0, 0)), (1, (0, 0.5, 0))]`.
    pub shift: Keys<Point>,
    /// Multiplies the size of the part and of those inside it, as in `[(0, 1), (1, 2)]`.
    pub grow: Keys<Amount>,
    /// Multiplies the glow and the light of the part and of those inside it, as in `[(0, 1), (1, 2)]`.
    pub glow: Keys<Amount>,
}

/// The streak that an edge leaves in the air during a move.
#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields)]
pub struct Trail {
    /// The name of the part that leaves the streak.
    pub part: String,
    /// The two ends of the line that leaves the streak, in metres from the part's centre.
    pub edge: (Point, Point),
    /// The two moments of the clip, each from 0 to 1, between which the streak is left.
    pub between: (Fraction, Fraction),
    /// The share of the clip's length that the streak takes to fade.
    pub lingers: Fraction,
    /// The streak's colour.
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
