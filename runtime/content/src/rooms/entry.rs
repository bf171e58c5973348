//! One item of a room's `objects` or of a prefab, as written.

use std::collections::BTreeMap;

use glam::{Quat, Vec3};
use serde::Deserialize;

use crate::diagnostics::problem::{Problem, Problems};
use crate::limits;
use crate::syntax::source::ValueRef;
use crate::values::property::Literal;
use crate::values::quantity::{Degrees, Point, Size};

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
                .help("give that to the prefab's own objects")),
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

    fn facing(&self) -> Quat {
        Quat::from_rotation_y(self.yaw.0.to_radians())
    }
}
