//! `models/NAME.ron`: a tree of parts, each a shape and what is then done to it.

use std::collections::BTreeMap;

use content::{Color, Coordinate, Degrees, Fraction, Length, Problem, Source, ValueRef, quantity};
use serde::Deserialize;

use super::formula::{self, Number, Numbers, Params};

const MOST_PARAMS: usize = 64;

quantity!(Any, "a number", -1e9, 1e9);
quantity!(Extent, "a length in metres", 0.0, 10_000.0);
quantity!(Sides, "a number of sides", 3.0, 256.0);
quantity!(Steps, "a whole number", 1.0, 64.0);
quantity!(Copies, "a number of copies", 1.0, 10_000.0);
quantity!(Sweep, "an angle in degrees", 1.0, 360.0);
quantity!(Crease, "an angle in degrees", 0.0, 180.0);

pub(super) type Metres = Number<Length>;
pub(super) type Place = Numbers<Coordinate, 3>;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Recipe {
    #[serde(default)]
    params: BTreeMap<String, Any>,
    #[serde(default)]
    pub rig: Option<Rig>,
    pub parts: Vec<Part>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub(super) enum Rig {
    Humanoid,
}

/// `material`, `color`, `solid` and `bones` also hold for the parts inside it that give none.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(super) struct Part {
    pub shape: Option<Shape>,
    pub parts: Vec<Part>,
    pub scale: Option<Numbers<Length, 3>>,
    pub turn: Numbers<Degrees, 3>,
    pub at: Place,
    /// Done in order, once it is in its place.
    pub then: Vec<Step>,
    pub material: Option<String>,
    /// Multiplies the material's.
    pub color: Option<Color>,
    /// Each piece of it is up to this much darker.
    pub vary: Number<Fraction>,
    /// Round a round shape.
    pub sides: Option<Number<Sides>>,
    /// Faces that meet at less than this are shaded as one surface.
    pub smooth: Option<Number<Crease>>,
    pub solid: Option<Solidity>,
    pub bones: Option<Vec<String>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub(super) enum Solidity {
    /// Each piece, as if it were wrapped.
    Hull,
    /// Its very triangles.
    Mesh,
    No,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) enum Shape {
    Box(Metres, Metres, Metres),
    /// A box whose edges are cut back by the fourth length.
    Block(Metres, Metres, Metres, Metres),
    Sphere(Metres),
    /// Each a radius and a height.
    Capsule(Metres, Metres),
    Cylinder(Metres, Metres),
    Cone(Metres, Metres),
    /// The radii of the ring and of its wire.
    Torus(Metres, Metres),
    Extrude {
        profile: Profile,
        depth: Metres,
        #[serde(default)]
        holes: Vec<Profile>,
    },
    Lathe {
        profile: Profile,
        #[serde(default)]
        sweep: Option<Number<Sweep>>,
    },
    Tube {
        path: Path,
        section: Profile,
        /// Multiply the section: one for each of the path's points.
        #[serde(default)]
        widths: Vec<Number<Extent>>,
        #[serde(default)]
        twist: Number<Degrees>,
    },
    Arch {
        span: Metres,
        rise: Metres,
        thickness: Metres,
        depth: Metres,
        #[serde(default)]
        stones: Option<Number<Steps>>,
    },
    Terrain {
        size: Numbers<Length, 2>,
        cell: Metres,
        /// Rows from north to south, spread evenly over its size.
        #[serde(default)]
        heights: Vec<Vec<Number<Extent>>>,
        /// Their height and their width.
        #[serde(default)]
        hills: Option<Numbers<Length, 2>>,
        #[serde(default)]
        seed: Number<Any>,
    },
    /// Another recipe, as it comes or with some of its parameters given.
    Model(String),
    Use(String, BTreeMap<String, Number<Any>>),
}

/// A closed outline, in x and y.
#[derive(Debug, Deserialize)]
pub(super) enum Profile {
    Points(Vec<Numbers<Coordinate, 2>>),
    Circle(Metres),
    Rect(Metres, Metres),
    /// Its points, and their outer and inner radii.
    Star(Number<Sides>, Metres, Metres),
    /// A doorway that stands on y = 0: its width, its height, and how much of that is curved.
    Arch(Metres, Metres, Metres),
    Moved(Numbers<Coordinate, 2>, Box<Profile>),
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Path {
    pub points: Vec<Place>,
    #[serde(default)]
    pub closed: bool,
    /// Steps of a smooth curve from each point to the next. With 1 it goes straight.
    #[serde(default)]
    pub curve: Option<Number<Steps>>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) enum Step {
    /// Each copy is turned about the origin and shifted, by this much more than the last.
    Array {
        count: Number<Copies>,
        #[serde(default)]
        shift: Place,
        #[serde(default)]
        turn: Numbers<Degrees, 3>,
    },
    /// Copies spaced evenly, each with its Y along the path and spun this much more about that.
    Along {
        path: Path,
        count: Number<Copies>,
        #[serde(default)]
        spin: Number<Degrees>,
    },
    /// Adds its reflection.
    Mirror(Axis),
    /// Lumps that are `size` across and up to `amount` deep.
    Rough {
        amount: Metres,
        size: Metres,
        #[serde(default)]
        seed: Number<Any>,
    },
    /// Breaks its top away, at the worst places down to the height `to`, in gaps that are `size` across.
    Ruin {
        to: Number<Coordinate>,
        size: Metres,
        #[serde(default)]
        seed: Number<Any>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub(super) enum Axis {
    X,
    Y,
    Z,
}

impl Recipe {
    /// `given` are in place of its parameters' defaults.
    pub fn read(source: &Source, given: &Params) -> Result<Self, Problem> {
        let top = source.top();
        let declared: BTreeMap<String, Any> = top
            .get("params")
            .map_or(Ok(BTreeMap::new()), ValueRef::read)?;
        if declared.len() > MOST_PARAMS {
            return Err(top
                .field("params")
                .key_error(format!("there are {} parameters", declared.len()))
                .help(format!("keep to {MOST_PARAMS}")));
        }
        let is_word = |name: &str| {
            name.starts_with(|c: char| c.is_ascii_alphabetic())
                && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        };
        if let Some(name) = declared.keys().find(|name| !is_word(name)) {
            let problem = top
                .field("params")
                .field(name)
                .key_error(format!("a formula couldn't name `{name}`"));
            return Err(problem.help("begin with a letter, and use only letters, digits and `_`"));
        }
        let params = declared
            .into_iter()
            .map(|(name, default)| (name.clone(), *given.get(&name).unwrap_or(&default.0)));
        formula::read(top, &params.collect())
    }

    pub fn params(&self) -> impl Iterator<Item = &String> {
        self.params.keys()
    }
}

impl Shape {
    /// The other recipe that it is, and the parameters that it gives that.
    pub fn used(&self) -> Option<(&String, Params)> {
        match self {
            Self::Model(name) => Some((name, Params::new())),
            Self::Use(name, given) => Some((
                name,
                given
                    .iter()
                    .map(|(name, value)| (name.clone(), value.0))
                    .collect(),
            )),
            _ => None,
        }
    }
}

/// Each of `parts`, which are listed in `holder`, and all that are inside them, with where each is written.
pub(super) fn all_parts<'a>(
    parts: &'a [Part],
    holder: ValueRef<'a>,
) -> Vec<(&'a Part, ValueRef<'a>)> {
    let own = parts.iter().zip(holder.field("parts").items());
    own.flat_map(|(part, spot)| {
        [(part, spot)]
            .into_iter()
            .chain(all_parts(&part.parts, spot))
    })
    .collect()
}
