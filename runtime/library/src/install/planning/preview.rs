//! What a mod adds and changes, in words, to be shown before it is installed.

use std::collections::BTreeMap;

use content::{ModId, Package, Problem, Value, brief};

use super::{Change, Replaced};
use crate::install::fetching::provenance::Provenance;
use crate::library::Library;

/// The most characters that are shown of a mod's own words, and of a list of names.
const MOST_CHARACTERS: usize = 200;

/// Lines that are safe to print.
pub fn describe(package: &Package) -> Vec<String> {
    let what = if package.code().is_some() {
        "has code"
    } else {
        "has no code"
    };
    let place = if package.runs_everywhere() {
        "every room"
    } else {
        "the rooms that list it"
    };
    let adds = [
        (
            "kinds",
            package
                .kind_ids()
                .map(|id| id.name().to_owned())
                .collect::<Vec<_>>(),
        ),
        (
            "rooms",
            package
                .room_names()
                .map(|name| package.manifest.id.qualify(name))
                .collect(),
        ),
        ("actions", package.action_ids().cloned().collect()),
        (
            "settings",
            package.settings.declared.keys().cloned().collect(),
        ),
        ("sounds", package.sounds.keys().cloned().collect()),
    ];
    let adds = adds
        .into_iter()
        .filter(|(_, names)| !names.is_empty())
        .map(|(what, names)| format!("adds {what}: {}", names.join(", ")));
    let patches = package.patched().map(|(kind, name, value)| {
        let value = match value {
            Value::Number(number) => number.to_string(),
            Value::Flag(flag) => flag.to_string(),
            text => content::quoted(&text.text().unwrap_or_default()),
        };
        format!("sets {kind} {name} = {value}")
    });
    let lines = [format!("{what}, and applies in {place}")]
        .into_iter()
        .chain(adds)
        .chain(patches);
    lines.map(|line| brief(&line, MOST_CHARACTERS)).collect()
}

impl Change {
    /// What is done, and then, indented, what the mod does.
    pub fn describe(&self) -> Vec<String> {
        let manifest = &self.package.manifest;
        let (id, version) = (&manifest.id, &manifest.version);
        let verb = match &self.from {
            _ if self.is_enabling => format!("enable {id} {version}"),
            Some(from) if from == version => format!("reinstall {id} {version}"),
            Some(from) => format!("change {id} from {from} to {version}"),
            None => format!("install {id} {version}"),
        };
        let head = brief(&format!("{verb}: {}", manifest.name), MOST_CHARACTERS);
        let by = |authors: &[String]| match authors {
            [] => "with no author named".into(),
            _ => format!("by {}", brief(&authors.join(", "), MOST_CHARACTERS)),
        };
        let from = |source: &Provenance| brief(&source.to_string(), MOST_CHARACTERS);
        let mut lines = vec![format!(
            "from {}, {}",
            from(&self.source),
            by(&manifest.authors)
        )];
        if let Some(Replaced { source, authors }) = &self.replaces {
            let authors = authors.as_deref().map_or("by someone unknown".into(), by);
            lines.push(format!(
                "in place of the `{id}` from {}, {authors}",
                from(source)
            ));
        }
        lines.extend(describe(&self.package));
        let indented = lines.into_iter().map(|line| format!("  {line}"));
        [head].into_iter().chain(indented).collect()
    }
}

/// `library` has the `changes` in it.
pub(crate) fn clashes(library: &Library, changes: &[Change]) -> Vec<Problem> {
    let (all, mut patchers) = (library.all(), BTreeMap::<_, Vec<&ModId>>::new());
    let catalogue = content::Catalogue::merge(&all, &mut content::Problems::ignored());
    for package in &all {
        for (kind, property, _) in package.patched() {
            // By their names now, whichever the patch uses.
            let Some(kind) = catalogue.kind(kind) else {
                continue;
            };
            let mods = patchers
                .entry((&kind.id, kind.name_now(property)))
                .or_default();
            mods.push(&package.manifest.id);
            mods.dedup();
        }
    }
    let is_new = |id: &&ModId| {
        changes
            .iter()
            .any(|change| change.package.manifest.id == **id)
    };
    let clashing = patchers
        .into_iter()
        .filter(|(_, mods)| mods.len() > 1 && mods.iter().any(is_new));
    let warnings = clashing.map(|((kind, property), mods)| {
        let names: Vec<_> = mods.iter().map(|id| format!("`{id}`")).collect();
        let message = format!(
            "{} each patch `{property}` of `{kind}`; {} wins, as it loads last",
            names.join(" and "),
            names[names.len() - 1]
        );
        Problem::warning(message).help(format!(
            "`nightfalls why {kind} {property}` shows each value"
        ))
    });
    warnings.collect()
}
