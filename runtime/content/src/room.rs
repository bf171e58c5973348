//! A room file, as written. A catalogue turns it into a [`Layout`](crate::Layout).

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::atmosphere::Atmosphere;
use crate::ids::ModId;
use crate::limits;
use crate::manifest::Range;
use crate::problem::{Problems, did_you_mean};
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

/// Each is read by itself, so that a mistake in one hides no other.
const FIELDS: [&str; 9] = [
    "format", "name", "objects", "mods", "sky", "fog", "moon", "ambient", "ground",
];
/// How many of them, from the first, a room must have.
const REQUIRED: usize = 3;

fn field<T: DeserializeOwned + Default>(
    top: Spot,
    name: &str,
    problems: &mut Problems,
) -> Option<T> {
    top.get(name)
        .map_or(Some(T::default()), |spot| problems.note(spot.read()))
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
        if !top.written().ends_with(')') || top.names().next().is_none() && top.items().len() > 0 {
            let help = "a room is `(format: 1, name: \"...\", objects: [...])`; give a script with `--script`";
            problems.push(top.error("this file is not a room").help(help));
            return None;
        }
        let unknown: Vec<_> = top.names().filter(|name| !FIELDS.contains(name)).collect();
        for name in &unknown {
            let problem = top.field(name).key_error(format!("unknown field `{name}`"));
            problems.push(problem.help(did_you_mean(name, FIELDS)));
        }
        // One that seems to be missing is more likely the one that was mistyped.
        for name in FIELDS[..REQUIRED]
            .iter()
            .filter(|name| unknown.is_empty() && top.get(name).is_none())
        {
            let example = match *name {
                "format" => "1",
                "name" => "\"My room\"",
                _ => "[...]",
            };
            let problem = top.error(format!("the field `{name}` is missing"));
            problems.push(problem.help(format!("add `{name}: {example}` inside these brackets")));
        }

        let name = field(top, "name", problems).unwrap_or_default();
        let mods = field(top, "mods", problems);
        let atmosphere = Atmosphere {
            sky: field(top, "sky", problems).unwrap_or_default(),
            fog: field(top, "fog", problems).unwrap_or_default(),
            moon: field(top, "moon", problems).unwrap_or_default(),
            ambient: field(top, "ambient", problems).unwrap_or_default(),
            ground: field(top, "ground", problems).unwrap_or_default(),
        };
        if atmosphere.fog.start.0 >= atmosphere.fog.end.0 {
            let problem = top.field("fog").error("the fog ends before it starts");
            problems.push(problem.help("make `end` larger than `start`"));
        }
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
        Some(Self {
            name,
            mods: mods?,
            atmosphere,
            objects,
            source,
        })
    }

    /// Where the object at `index` in the file's list is written.
    pub fn spot(&self, index: usize) -> Spot<'_> {
        self.source.top().field("objects").item(index)
    }
}
