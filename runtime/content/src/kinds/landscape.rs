//! The parts of a kind that make it land or water.

use serde::Deserialize;

use crate::schema::Described;
use crate::values::binding::{KindCheck, PropertyBinding};
use crate::values::color::Color;
use crate::values::heights::Heights;

crate::quantity!(Current, "a speed in metres a second", 0.0, 10.0);

/// Ground that is spread over an object's width and depth.
#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields)]
pub struct Terrain {
    /// The land's heights, in metres above the object's foot, as in `"0 2 0; 0 1* 0"`. Rows go from north to south, and
    /// end at a new line or a `;`. A `*` after a height paints a path there.
    pub heights: PropertyBinding<Heights>,
    /// The material of most of the land.
    #[form(names = Of(Material))]
    pub ground: String,
    /// The material of ground that is steeper than 45 degrees. Bodies can't climb such ground, and slide down it.
    #[form(names = Of(Material))]
    pub cliff: String,
    /// The material of the places that `heights` marks with a `*`.
    #[form(names = Of(Material))]
    pub path: String,
}

/// Water from the ground up to the top of an object's box.
#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields)]
pub struct Water {
    /// The water's colour where it is deep.
    pub color: PropertyBinding<Color>,
    /// The speed of the current, in metres a second, which flows the way that the object faces. It carries a floating
    /// body at that speed, and a wading one by the square of how nearly it floats.
    #[serde(default)]
    pub current: PropertyBinding<Current>,
}

impl Terrain {
    pub fn materials(&self) -> [&String; 3] {
        [&self.ground, &self.cliff, &self.path]
    }
}

impl Water {
    pub(crate) fn check(&self, check: &mut KindCheck) {
        check.dial(&self.color);
        check.dial(&self.current);
    }
}
