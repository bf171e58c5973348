//! `clips/NAME.ron`: where the hips, hands and feet are at some moments, and so at any between.

use content::{Degrees, Fraction, Keys, Length, Point, Problem, Seconds, Source, quantity};
use glam::{Vec3, vec3};
use serde::{Deserialize, Serialize};

use super::MOST_SECONDS;
use super::rig::Side;
use super::solver::{Foot, Hand, Stance};

const MOST_KEYS: usize = 256;
const MOST_HITS: usize = 32;

quantity!(Duration, "a time in seconds", 0.03, MOST_SECONDS);
quantity!(Butt, "a length in metres", 0.0, 10.0);
quantity!(Offset, "a distance in metres", -2.0, 2.0);

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Recipe {
    pub seconds: Duration,
    /// If so, its last key leads back to its first.
    #[serde(default)]
    pub loops: bool,
    #[serde(default)]
    pub weapon: Option<Weapon>,
    /// When each window opens and closes.
    #[serde(default)]
    pub hits: Vec<(Seconds, Seconds)>,
    pub keys: Vec<Key>,
}

/// What the right hand holds, in metres along it from that hand.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub tip: Length,
    #[serde(default)]
    pub butt: Butt,
    /// Where the left hand holds it: towards the tip, or if this is below 0, towards the butt.
    #[serde(default)]
    pub second_hand: Option<Offset>,
}

macro_rules! key {
    ($($(#[$doc:meta])* $field:ident: $form:ty,)*) => {
        /// What it leaves out goes on its way between the keys that give it.
        #[derive(Clone, Debug, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(super) struct Key {
            pub at: Seconds,
            /// Another clip, whose first key gives all that this one doesn't.
            #[serde(default)]
            pub like: Option<String>,
            $($(#[$doc])* #[serde(default)] $field: Option<$form>,)*
        }

        impl Key {
            /// Whether all that it gives is as in `other`.
            fn repeats(&self, other: &Self) -> bool {
                $((self.$field.is_none() || self.$field == other.$field))&&*
            }

            pub fn fill_from(&mut self, other: &Self) {
                $(self.$field = self.$field.or(other.$field);)*
            }
        }
    };
}

key! {
    hips: Point,
    /// The turn of the hips; of the chest, from the hips; and of the head, from the chest.
    turn: Point,
    bend: Point,
    look: Point,
    /// At 1, hands, aims and feet are given as if standing, and go wherever the hips take them.
    carried: Fraction,
    /// The middle of the fist.
    left_hand: Point,
    right_hand: Point,
    /// The pitch and yaw of what it holds.
    left_aim: (Degrees, Degrees),
    right_aim: (Degrees, Degrees),
    /// How far it is raised out from where the solver would put it.
    left_elbow: Degrees,
    right_elbow: Degrees,
    left_fist: Fraction,
    right_fist: Fraction,
    /// Under the ankle, at the height of the sole's lowest point.
    left_foot: Point,
    right_foot: Point,
    left_sole: Point,
    right_sole: Point,
}

/// One field's way through a clip. A loop's has its keys thrice over, so that it is smooth at the join.
struct Channel(Option<Keys<Point>>);

pub(super) struct Channels {
    seconds: f32,
    trunk: [Channel; 5],
    sides: [[Channel; 6]; 2],
}

impl Recipe {
    pub fn read(source: &Source) -> Result<Self, Problem> {
        let (recipe, top): (Self, _) = (source.top().read()?, source.top());
        for (field, count, range) in [
            ("keys", recipe.keys.len(), 1..=MOST_KEYS),
            ("hits", recipe.hits.len(), 0..=MOST_HITS),
        ] {
            if !range.contains(&count) {
                return Err(top
                    .field(field)
                    .key_error(format!("there are {count} {field}"))
                    .help(format!("give it from {} to {}", range.start(), range.end())));
            }
        }
        for (index, key) in recipe.keys.iter().enumerate() {
            let (spot, seconds) = (top.field("keys").item(index).field("at"), recipe.seconds.0);
            if index > 0 && key.at.0 < recipe.keys[index - 1].at.0 + 0.001 {
                return Err(spot
                    .error("this key is out of order")
                    .help("give each a later time than the one before"));
            } else if key.at.0 > seconds {
                return Err(spot
                    .error(format!("this key is after the clip's end, at {seconds} s"))
                    .help("a key's time is in seconds; lower it, or raise `seconds`"));
            }
        }
        if let [first, .., last] = &recipe.keys[..]
            && recipe.loops
            && last.at.0 / recipe.seconds.0 > first.at.0 / recipe.seconds.0 + 0.9999
            && !last.repeats(first)
        {
            let spot = top.field("keys").item(recipe.keys.len() - 1).field("at");
            return Err(spot
                .error("a loop must end as it begins, but this last key differs from the first")
                .help("move it earlier, or remove it"));
        }
        if let Some(index) = recipe
            .hits
            .iter()
            .position(|(opens, closes)| opens.0 >= closes.0)
        {
            return Err(top
                .field("hits")
                .item(index)
                .error("this window closes before it opens")
                .help("write `(opens, closes)`, in seconds"));
        }
        Ok(recipe)
    }

    pub fn channels(&self) -> Channels {
        let point =
            |of: fn(&Key) -> Option<Point>| self.channel(|key| of(key).map(|point| point.0));
        let aim = |of: fn(&Key) -> Option<(Degrees, Degrees)>| {
            self.channel(|key| of(key).map(|(pitch, yaw)| vec3(pitch.0, yaw.0, 0.0)))
        };
        let number = |of: fn(&Key) -> Option<f32>| self.channel(|key| of(key).map(Vec3::splat));
        Channels {
            seconds: self.seconds.0,
            trunk: [
                point(|k| k.hips),
                point(|k| k.turn),
                point(|k| k.bend),
                point(|k| k.look),
                number(|k| Some(k.carried?.0)),
            ],
            sides: [
                [
                    point(|k| k.left_hand),
                    aim(|k| k.left_aim),
                    number(|k| Some(k.left_elbow?.0)),
                    number(|k| Some(k.left_fist?.0)),
                    point(|k| k.left_foot),
                    point(|k| k.left_sole),
                ],
                [
                    point(|k| k.right_hand),
                    aim(|k| k.right_aim),
                    number(|k| Some(k.right_elbow?.0)),
                    number(|k| Some(k.right_fist?.0)),
                    point(|k| k.right_foot),
                    point(|k| k.right_sole),
                ],
            ],
        }
    }

    fn channel(&self, of: impl Fn(&Key) -> Option<Vec3>) -> Channel {
        let given: Vec<_> = self
            .keys
            .iter()
            .filter_map(|key| Some((key.at.0 / self.seconds.0, of(key)?)))
            .collect();
        // A loop's key at its very end is the next time round's first.
        let is_repeat = |share: f32| self.loops && share > given[0].0 + 0.9999;
        let rounds = if self.loops { 0..3u8 } else { 1..2 };
        let keys = rounds.flat_map(|round| {
            given
                .iter()
                .filter(|(share, _)| !is_repeat(*share))
                .map(move |(share, value)| {
                    (Fraction((f32::from(round) + share) / 3.0), Point(*value))
                })
        });
        let mut keys: Vec<_> = keys.collect();
        keys.dedup_by(|later, earlier| later.0.0 <= earlier.0.0);
        Channel(Keys::try_from(keys).ok().filter(|_| !given.is_empty()))
    }
}

impl Channels {
    pub fn at(&self, seconds: f32) -> Stance {
        let read =
            |channel: &Channel| Some(channel.0.as_ref()?.at((1.0 + seconds / self.seconds) / 3.0));
        let turn = |degrees: Option<Vec3>| Point(degrees.unwrap_or_default()).rotation();
        let [hips, turned, bend, look, carried] = self.trunk.each_ref().map(read);
        let sides = Side::BOTH.map(|side| {
            let [at, aim, elbow, fist, foot, sole] = self.sides[side as usize].each_ref().map(read);
            let hand = Hand {
                at,
                aim: aim.map(|aim| turn(Some(aim)) * Vec3::NEG_Z),
                elbow: elbow.unwrap_or_default().x,
                fist: fist.map(|fist| fist.x),
            };
            (
                hand,
                Foot {
                    at: foot.unwrap_or(side.of(Vec3::X * 0.11)),
                    sole: turn(sole),
                },
            )
        });
        Stance {
            hips: hips.unwrap_or(Vec3::Y * 0.95),
            turn: turn(turned),
            bend: bend.unwrap_or_default(),
            look: look.unwrap_or_default(),
            carried: carried.unwrap_or_default().x,
            hands: sides.map(|(hand, _)| hand),
            feet: sides.map(|(_, foot)| foot),
        }
    }
}
