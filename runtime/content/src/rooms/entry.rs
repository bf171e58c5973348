//! One item of a room's `objects` or of a prefab, as written.

use std::collections::BTreeMap;

use glam::{Quat, Vec2, Vec3};
use serde::Deserialize;

use crate::diagnostics::problem::{Problem, Problems};
use crate::limits;
use crate::syntax::source::ValueRef;
use crate::values::property::Literal;
use crate::values::quantity::{Degrees, Point, Size, Tilt, angles_of, orientation};

/// An object of some kind, or a copy of a prefab.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields, rename = "Object")]
pub struct Entry {
    pub id: String,
    /// Text until it is looked up, so that a mistyped one gets the nearest real kind as help.
    #[serde(default)]
    pub kind: String,
    #[serde(default)]
    pub prefab: Option<String>,
    pub at: Point,
    #[serde(default)]
    pub yaw: Degrees,
    #[serde(default)]
    pub tilt: Tilt,
    #[serde(default)]
    pub size: Option<Size>,
    #[serde(default)]
    pub props: BTreeMap<String, Literal>,
}

impl Entry {
    pub fn read(spot: ValueRef) -> Result<Self, Problem> {
        let entry: Self = spot.read()?;
        if entry.prefab.is_none() && spot.get("kind").is_none() {
            let problem = spot.error("the field `kind` is missing");
            return Err(problem.help("add `kind: ...` inside these brackets"));
        }
        if entry.id.len() > limits::ID_BYTES {
            let problem = spot
                .field("id")
                .error(format!("this id has more than {} bytes", limits::ID_BYTES));
            return Err(problem.help("shorten it"));
        }
        let mut extras = ["kind", "size", "props"].into_iter();
        let extra = extras.find_map(|name| Some((name, spot.get(name)?)));
        match extra.filter(|_| entry.prefab.is_some()) {
            Some((name, spot)) => Err(spot
                .key_error(format!("a copy of a prefab can't have `{name}`"))
                .help("set it on the prefab's own objects")),
            None => Ok(entry),
        }
    }

    /// The entries of a list that can be read, each with its place in the list.
    pub(crate) fn read_all(list: ValueRef, problems: &mut Problems) -> Vec<(usize, Self)> {
        list.each(problems, Self::read)
    }

    /// What the room calls a prefab's `part` in this copy.
    pub fn name_of(&self, part: &str) -> String {
        format!("{}/{part}", self.id)
    }

    /// A place and yaw within this copy's prefab, as they are in the room.
    pub fn to_room(&self, at: Vec3, yaw: f32) -> (Vec3, f32) {
        (self.at.0 + self.facing() * at, self.yaw.0 + yaw)
    }

    /// A place and yaw in the room, as they are within this copy's prefab.
    pub fn to_prefab(&self, at: Vec3, yaw: f32) -> (Vec3, f32) {
        (self.facing().inverse() * (at - self.at.0), yaw - self.yaw.0)
    }

    /// A yaw and tilt within this copy's prefab, as they are in the room.
    pub fn turn_to_room(&self, yaw: f32, tilt: Vec2) -> (f32, Vec2) {
        if self.tilt.0 == Vec2::ZERO {
            return (self.yaw.0 + yaw, tilt);
        }
        angles_of(self.facing() * orientation(yaw, tilt))
    }

    /// A yaw and tilt in the room, as they are within this copy's prefab.
    pub fn turn_to_prefab(&self, yaw: f32, tilt: Vec2) -> (f32, Vec2) {
        if self.tilt.0 == Vec2::ZERO {
            return (yaw - self.yaw.0, tilt);
        }
        angles_of(self.facing().inverse() * orientation(yaw, tilt))
    }

    fn facing(&self) -> Quat {
        orientation(self.yaw.0, self.tilt.0)
    }
}
