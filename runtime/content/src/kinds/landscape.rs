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
    pub heights: PropertyBinding<Heights>,
    /// The materials of most of it, of what is too steep to climb, and of its paths.
    #[form(names = Material)]
    pub ground: String,
    #[form(names = Material)]
    pub cliff: String,
    #[form(names = Material)]
    pub path: String,
}

/// Water from the ground up to the top of an object's box.
#[derive(Clone, Debug, Deserialize, Described)]
#[serde(deny_unknown_fields)]
pub struct Water {
    pub color: PropertyBinding<Color>,
    /// The way that the object faces.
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
