//! A room file, as written. A catalogue turns it into a [`Layout`](crate::Layout).

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::de::{DeserializeOwned, IgnoredAny};

use super::atmosphere::Atmosphere;
use super::entry::Entry;
use crate::diagnostics::problem::Problems;
use crate::ids::ModId;
use crate::kinds::sounds::Soundscape;
use crate::limits;
use crate::syntax::source::{Source, ValueRef};
use crate::values::version_range::Range;

#[derive(Clone, Debug)]
pub struct Room {
    pub source: Source,
    /// `mod:name`, or for a room that is no mod's, its file's name.
    pub id: String,
    pub name: String,
    pub mods: BTreeMap<ModId, Range>,
    pub atmosphere: Atmosphere,
    pub soundscape: Soundscape,
    /// The objects that could be read, each with its place in the file's list.
    pub objects: Vec<(usize, Entry)>,
    /// Groups of objects that `objects` can hold copies of; likewise.
    pub prefabs: BTreeMap<String, Vec<(usize, Entry)>>,
    /// The room as its own file has it, if patches have changed it.
    pub unpatched: Option<Arc<Room>>,
}

/// Each is read by itself, so that a mistake in one hides no other.
const FIELDS: [&str; 12] = [
    "format", "name", "objects", "mods", "sky", "fog", "moon", "ambient", "ground", "picture",
    "sound", "prefabs",
];
/// How many of them, from the first, a room must have.
const REQUIRED: usize = 3;

fn field<T: DeserializeOwned + Default>(
    top: ValueRef,
    name: &str,
    problems: &mut Problems,
) -> Option<T> {
    top.get(name)
        .map_or(Some(T::default()), |spot| problems.note(spot.read()))
}

impl Room {
    /// Has it list a mod, in any version, if it doesn't already.
    pub fn run_with(&mut self, id: &ModId) {
        self.mods
            .entry(id.clone())
            .or_insert(Range(semver::VersionReq::STAR));
    }

    pub const FORMAT: u32 = 1;

    /// Whether an id is a file's name, and not `mod:name`.
    pub fn is_a_file(id: &str) -> bool {
        !id.contains(':')
    }

    /// The id of the room that the mod `caller` has named: a file, if the name ends in `.ron`, or else a mod's.
    pub fn id_for(name: &str, caller: &ModId) -> String {
        match name.to_ascii_lowercase().ends_with(".ron") {
            true => name.into(),
            false => caller.qualify(name),
        }
    }

    /// The id of the room that an exit in the room `from` calls `name`. A name with no `mod:` is of a room beside that one.
    pub fn id_beside(name: &str, from: &str) -> String {
        let name = name.strip_prefix("./").unwrap_or(name);
        let stem = name
            .to_ascii_lowercase()
            .ends_with(".ron")
            .then(|| &name[..name.len() - ".ron".len()]);
        match (from.split_once(':'), stem) {
            _ if !Self::is_a_file(name) => name.into(),
            (Some((owner, _)), _) => format!("{owner}:{}", stem.unwrap_or(name)),
            (None, Some(_)) => name.into(),
            (None, None) => format!("{name}.ron"),
        }
    }

    /// Objects that can't be read are reported and left out, so that the rest can be checked.
    pub fn read(source: Source, problems: &mut Problems) -> Option<Self> {
        let top = source.top();
        if let Some(spot) = top.get("format") {
            let format: f32 = problems.note(spot.read())?;
            let known = Self::FORMAT;
            if format != known as f32 {
                let message = format!("this room has format {format}, but this game reads {known}");
                let help =
                    format!("update Night Falls, or write `format: {known}` if it is a typo");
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
            problems.push(problem.meaning_word(name, FIELDS, |field| top.get(field).is_some()));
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
            picture: field(top, "picture", problems).unwrap_or_default(),
        };
        if atmosphere.fog.start.0 >= atmosphere.fog.end.0 {
            let problem = top.field("fog").error("the fog ends before it starts");
            problems.push(problem.help("make `end` larger than `start`"));
        }
        let soundscape = field(top, "sound", problems).unwrap_or_default();
        let listed = top.get("objects")?;
        let prefabs = read_prefabs(top, problems);
        let is_too_full = |count: usize, problems: &mut Problems| {
            if count > limits::OBJECTS {
                let message = format!("this room has more than {} objects", limits::OBJECTS);
                let help = "split it into several rooms";
                problems.push(listed.key_error(message).help(help));
            }
            count > limits::OBJECTS
        };
        if is_too_full(listed.items().len(), problems) {
            return None;
        }
        let objects = Entry::read_all(listed, problems);
        let parts = |entry: &Entry| Some(prefabs.get(entry.prefab.as_ref()?)?.len());
        let counts = objects.iter().map(|(_, entry)| parts(entry).unwrap_or(1));
        if is_too_full(counts.sum(), problems) {
            return None;
        }
        let file = std::path::Path::new(source.path()).file_name();
        Some(Self {
            id: file.unwrap_or_default().to_string_lossy().into(),
            name,
            mods: mods?,
            atmosphere,
            soundscape,
            objects,
            prefabs,
            source,
            unpatched: None,
        })
    }

    /// Whether `source` is a file of a room's `format` and `prefabs` alone, with no errors.
    pub(crate) fn check_prefabs(source: &Source, problems: &mut Problems) -> bool {
        #[derive(serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Head {
            format: u32,
            #[serde(rename = "prefabs")]
            _prefabs: IgnoredAny,
        }
        let check = |problems: &mut Problems| {
            let Head { format, .. } = problems.note(source.top().read())?;
            if format != Self::FORMAT {
                let problem = source.top().field("format").error(format!(
                    "this file has format {format}, but this game reads {}",
                    Self::FORMAT
                ));
                problems.push(problem.help("update Night Falls"));
            }
            Some(read_prefabs(source.top(), problems))
        };
        problems.unless_errors(check).is_some()
    }

    /// Where the object at `index` in the file's list is written.
    pub fn spot(&self, index: usize) -> ValueRef<'_> {
        self.source.top().field("objects").item(index)
    }

    /// The mods whose kinds its objects and parts are of.
    pub fn placed_mods(&self) -> BTreeSet<&str> {
        let all = self.objects.iter().chain(self.prefabs.values().flatten());
        all.filter_map(|(_, entry)| Some(entry.kind.split_once(':')?.0))
            .collect()
    }

    /// Those of a prefab's parts that could be read; none if there is no such prefab.
    pub fn parts_of(&self, prefab: &str) -> &[(usize, Entry)] {
        self.prefabs.get(prefab).map_or(&[], Vec::as_slice)
    }

    /// Where a prefab's list of parts is written.
    pub fn prefab_spot(&self, name: &str) -> ValueRef<'_> {
        self.source.top().field("prefabs").field(name)
    }
}

fn read_prefabs(top: ValueRef, problems: &mut Problems) -> BTreeMap<String, Vec<(usize, Entry)>> {
    let names: Option<BTreeMap<String, IgnoredAny>> = field(top, "prefabs", problems);
    let mut prefabs = BTreeMap::new();
    for name in names.unwrap_or_default().into_keys() {
        let list = top.field("prefabs").field(&name);
        if list.items().len() > limits::PREFAB_PARTS {
            let message = format!("this prefab has more than {} objects", limits::PREFAB_PARTS);
            problems.push(list.key_error(message).help("split it into several"));
            prefabs.insert(name, Vec::new());
            continue;
        }
        let mut parts = Entry::read_all(list, problems);
        for (index, _) in parts.extract_if(.., |(_, part)| part.prefab.is_some()) {
            let spot = list.item(index).field("prefab");
            let problem = spot.key_error("a prefab can't hold a copy of another");
            problems.push(problem.help("list the other's objects here instead"));
        }
        prefabs.insert(name, parts);
    }
    prefabs
}
