//! What a mod adds and changes, in words, to be shown before it is installed.

use content::{
    Catalogue, Clash, Edit, ModId, Package, Patch, Problem, Problems, Referent, Verb, brief,
    message, text,
};

use super::{Change, Replaced};
use crate::install::fetching::provenance::Provenance;
use crate::library::Library;
use crate::signing::key::AuthorKey;

/// The most characters that are shown of a mod's own words, and of a list of names.
const MOST_CHARACTERS: usize = 200;

/// Lines that are safe to show, and that can be translated.
pub fn describe(package: &Package) -> Vec<String> {
    let manner = match (
        package.has_code() || !package.scripts.is_empty(),
        package.runs_everywhere(),
    ) {
        (true, true) => text!("has code, and applies in every room"),
        (true, false) => text!("has code, and applies in the rooms that list it"),
        (false, true) => text!("has no code, and applies in every room"),
        (false, false) => text!("has no code, and applies in the rooms that list it"),
    };
    let rooms = package
        .room_names()
        .map(|name| package.manifest.id.qualify(name));
    let adds: [(_, Vec<String>); 6] = [
        (
            text!("adds kinds: $names"),
            package.kind_ids().map(|id| id.name().into()).collect(),
        ),
        (text!("adds rooms: $names"), rooms.collect()),
        (
            text!("adds actions: $names"),
            package.action_ids().cloned().collect(),
        ),
        (
            text!("adds settings: $names"),
            package.settings.declared.keys().cloned().collect(),
        ),
        (
            text!("adds sounds: $names"),
            package.sounds.keys().cloned().collect(),
        ),
        (
            text!("translates into: $names"),
            package
                .translations()
                .map(|(name, _)| name.into())
                .collect(),
        ),
    ];
    let adds = (adds.into_iter().filter(|(_, names)| !names.is_empty()))
        .map(|(words, names)| message::format(words, &[("names", &shown(&names.join(", ")))]));
    let patches = package
        .patches
        .iter()
        .flat_map(|patch| describe_patch(patch));
    [manner.into()]
        .into_iter()
        .chain(adds)
        .chain(patches)
        .collect()
}

pub fn signed_in_words(key: Option<&AuthorKey>) -> String {
    match key {
        Some(key) => text!("signed by the key $key", key = key.fingerprint()),
        None => text!("unsigned, so nothing shows who made it").into(),
    }
}

fn shown(text: &str) -> String {
    message::verbatim(&brief(text, MOST_CHARACTERS))
}

/// A line for each thing that `patch` changes. Several changes to one move, row or object share a line.
fn describe_patch(patch: &Patch) -> Vec<String> {
    let target = shown(&patch.target.id);
    if let Some(with) = patch.replacement() {
        return vec![text!(
            "replaces $target with $with",
            target,
            with = shown(&with)
        )];
    }
    let (edits, depth) = (
        patch.edits(),
        if patch.target.sort == Referent::Kind {
            3
        } else {
            2
        },
    );
    let subject = |edit: &Edit| edit.path[..edit.path.len().min(depth)].join(".");
    let lines = edits
        .chunk_by(|one, next| subject(one) == subject(next))
        .map(|group| {
            let (path, value) = (shown(&group[0].name()), shown(&group[0].value));
            match group[0].verb {
                _ if group.len() > 1 => text!(
                    "changes $target $path",
                    target,
                    path = shown(&subject(&group[0]))
                ),
                Verb::Sets => text!("sets $target $path = $value", target, path, value),
                Verb::Adds => text!("adds to $target $path: $value", target, path, value),
                Verb::Removes => text!("removes $target $path", target, path),
            }
        });
    lines.collect()
}

impl Change {
    /// What is done, and then, indented, what the mod does.
    pub fn describe(&self) -> Vec<String> {
        let manifest = &self.package.manifest;
        let (id, version) = (&manifest.id, &manifest.version);
        let (name, version) = (
            brief(&manifest.name, MOST_CHARACTERS),
            shown(&version.to_string()),
        );
        let head = match &self.from {
            _ if self.is_enabling => text!("enable $id $version: $name", id, version, name),
            Some(from) if *from == manifest.version => {
                text!("reinstall $id $version: $name", id, version, name)
            }
            Some(from) => text!(
                "change $id from $from to $version: $name",
                id,
                from,
                version,
                name
            ),
            None => text!("install $id $version: $name", id, version, name),
        };
        let by = |authors: &[String]| match authors {
            [] => text!("with no author named").into(),
            _ => text!("by $authors", authors = shown(&authors.join(", "))),
        };
        let from = |source: &Provenance| shown(&source.to_string());
        let mut lines = vec![text!(
            "from $source, $by",
            source = from(&self.source),
            by = by(&manifest.authors)
        )];
        if let Some(Replaced { source, authors }) = &self.replaces {
            let by = authors
                .as_deref()
                .map_or(text!("by someone unknown").into(), by);
            lines.push(text!(
                "in place of the `$id` from $source, $by",
                id,
                source = from(source),
                by
            ));
        }
        if self.source != Provenance::Examples {
            lines.push(signed_in_words(self.key.as_ref()));
        }
        lines.extend(describe(&self.package));
        let indented = lines
            .into_iter()
            .map(|line| format!("  {}", message::format("$line", &[("line", &line)])));
        [head].into_iter().chain(indented).collect()
    }
}

/// `library` has the `changes` in it.
pub(crate) fn clashes(library: &Library, changes: &[Change]) -> Vec<Problem> {
    let is_new = |id: &ModId| {
        changes
            .iter()
            .any(|change| change.package.manifest.id == *id)
    };
    let clashes = Catalogue::merge(&library.all(), &mut Problems::ignored()).clashes();
    let theirs = clashes.iter().filter(|clash| clash.mods.iter().any(is_new));
    let mut keys = Problems::default();
    let everywhere = library
        .all()
        .into_iter()
        .filter(|package| package.runs_everywhere());
    let ids: Vec<_> = everywhere
        .map(|package| package.manifest.id.clone())
        .collect();
    if ids.len() > 1 {
        let together = Catalogue::merge(
            &library.just(&ids, &mut Problems::ignored()),
            &mut Problems::ignored(),
        );
        for package in together.packages() {
            together.check_keys(package, &mut keys);
        }
    }
    theirs
        .map(Clash::warning)
        .chain(keys.iter().cloned())
        .collect()
}
