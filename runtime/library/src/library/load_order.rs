//! From the mods that are wanted to all that must run, in order: dependencies first, then by id.

use std::collections::BTreeMap;
use std::sync::Arc;

use content::{ModId, Package, Problem, Problems, ValueRef};
use semver::VersionReq;

use super::Library;

type Active = BTreeMap<ModId, Arc<Package>>;

/// The mod that a file asks for at `spot`.
pub(crate) fn require<'a>(
    library: &'a Library,
    id: &ModId,
    range: &VersionReq,
    spot: ValueRef,
) -> Result<&'a Arc<Package>, Problem> {
    let package = library.packages.get(id).ok_or_else(|| {
        let at_hand: Vec<_> = library
            .packages
            .keys()
            .map(|id| format!("`{id}`"))
            .collect();
        let help = format!(
            "run `nightfalls mod install {id}`, or add its folder with `--mod DIR`; the available mods are {}",
            at_hand.join(", ")
        );
        spot.key_error(format!("the mod `{id}` is missing"))
            .help(help)
    })?;
    let version = &package.manifest.version;
    if !content::Range(range.clone()).allows(version) {
        let message = format!("this needs `{id}` {range}, but the available version is {version}");
        let help = "add a version that fits with `--mod DIR`, or change the range";
        return Err(spot.error(message).help(help));
    }
    Ok(package)
}

pub(crate) fn complete(
    library: &Library,
    mut wanted: Vec<Arc<Package>>,
    problems: &mut Problems,
) -> Vec<Arc<Package>> {
    let mut active = Active::new();
    while let Some(package) = wanted.pop() {
        if active
            .insert(package.manifest.id.clone(), package.clone())
            .is_some()
        {
            continue;
        }
        for (id, range) in &package.manifest.depends {
            let spot = package
                .manifest_source
                .top()
                .field("depends")
                .field(id.as_ref());
            wanted.extend(problems.note(require(library, id, &range.0, spot)).cloned());
        }
    }
    for package in active.values() {
        check_compatible(library, package, &active, problems);
    }
    in_order(active, problems)
}

fn check_compatible(
    library: &Library,
    package: &Package,
    active: &Active,
    problems: &mut Problems,
) {
    let (manifest, top) = (&package.manifest, package.manifest_source.top());
    for (id, range) in manifest
        .optional
        .iter()
        .filter(|(id, _)| active.contains_key(id))
    {
        problems.note(require(
            library,
            id,
            &range.0,
            top.field("optional").field(id.as_ref()),
        ));
    }
    for (id, range) in &manifest.conflicts {
        if active
            .get(id)
            .is_some_and(|other| range.allows(&other.manifest.version))
        {
            let spot = top.field("conflicts").field(id.as_ref());
            let problem = spot.key_error(format!("`{}` can't run with `{id}`", manifest.id));
            problems.push(problem.help("leave one of the two out"));
        }
    }
}

fn in_order(mut waiting: Active, problems: &mut Problems) -> Vec<Arc<Package>> {
    let mut ordered = Vec::with_capacity(waiting.len());
    while let Some(first) = waiting.values().next() {
        let is_free = |package: &&Arc<Package>| {
            let manifest = &package.manifest;
            let mut before = manifest.depends.keys().chain(manifest.optional.keys());
            before.all(|id| !waiting.contains_key(id))
        };
        let Some(next) = waiting.values().find(is_free).cloned() else {
            let stuck: Vec<_> = waiting.keys().map(|id| format!("`{id}`")).collect();
            let message = format!(
                "the dependencies of {} go round in a circle",
                stuck.join(", ")
            );
            let problem = first.manifest_source.top().field("depends").error(message);
            problems.push(problem.help("remove one of them from `depends` or `optional`"));
            ordered.extend(waiting.into_values());
            break;
        };
        waiting.remove(&next.manifest.id);
        ordered.push(next);
    }
    ordered
}
