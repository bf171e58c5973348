//! A room file, as written. A catalogue turns it into a [`Layout`](crate::Layout).

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::atmosphere::{Ambient, Atmosphere, Fog, Ground, Moon, Sky};
use crate::ids::ModId;
use crate::limits;
use crate::manifest::Range;
use crate::problem::Problems;
use crate::property::Literal;
use crate::quantity::{Degrees, Point, Size};
use crate::source::{Source, Spot};

const FORMAT: u32 = 1;

#[derive(Clone, Debug)]
pub struct Room {
    pub source: Source,
    pub name: String,
    pub mods: BTreeMap<ModId, Range>,
    pub atmosphere: Atmosphere,
    /// Those that could be read, each with its place in the file's list.
    pub(crate) objects: Vec<(usize, Entry)>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, rename = "Object")]
pub(crate) struct Entry {
    pub id: String,
    /// Text until it is looked up, so that a mistyped one gets the nearest real kind as help.
    pub kind: String,
    pub at: Point,
    #[serde(default)]
    pub yaw: Degrees,
    #[serde(default)]
    pub size: Option<Size>,
    #[serde(default)]
    pub props: BTreeMap<String, Literal>,
}

/// All but the objects, which are read one by one.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Room")]
struct Heading {
    #[serde(rename = "format")]
    _format: IgnoredAny,
    name: String,
    #[serde(default)]
    mods: BTreeMap<ModId, Range>,
    #[serde(default)]
    sky: Sky,
    #[serde(default)]
    fog: Fog,
    #[serde(default)]
    moon: Moon,
    #[serde(default)]
    ambient: Ambient,
    #[serde(default)]
    ground: Ground,
    #[serde(rename = "objects")]
    _objects: IgnoredAny,
}

impl Room {
    /// Objects that can't be read are reported and left out, so that the rest can be checked.
    pub fn read(source: Source, problems: &mut Problems) -> Option<Self> {
        let top = source.top();
        if let Some(spot) = top.get("format") {
            let format: f32 = problems.note(spot.read())?;
            if format != FORMAT as f32 {
                let message =
                    format!("this room has format {format}, but this game reads {FORMAT}");
                let help =
                    format!("update Night Falls, or write `format: {FORMAT}` if it is a slip");
                problems.push(spot.error(message).help(help));
                return None;
            }
        }
        let heading = problems.note(top.read::<Heading>());
        let listed = top.get("objects")?;
        if listed.items().len() > limits::OBJECTS {
            let message = format!("this room has more than {} objects", limits::OBJECTS);
            problems.push(
                listed
                    .key_error(message)
                    .help("split it into several rooms"),
            );
            return None;
        }
        let objects = listed.read_each(problems);
        let heading = heading?;
        if heading.fog.start.0 >= heading.fog.end.0 {
            let problem = top.field("fog").error("the fog ends before it starts");
            problems.push(problem.help("make `end` larger than `start`"));
        }
        Some(Self {
            name: heading.name,
            mods: heading.mods,
            atmosphere: Atmosphere {
                sky: heading.sky,
                fog: heading.fog,
                moon: heading.moon,
                ambient: heading.ambient,
                ground: heading.ground,
            },
            objects,
            source,
        })
    }

    /// Where the object at `index` in the file's list is written.
    pub fn spot(&self, index: usize) -> Spot<'_> {
        self.source.top().field("objects").item(index)
    }
}
