//! The WIT can only grow: all that each release had is there still, under the same names.

use std::collections::BTreeSet;

use wit_parser::{Resolve, TypeDefKind, WorldItem};

use crate::manual::{signature, type_name};
use crate::*;

const WIT: &str = include_str!("../../../../mod-api/wit/api.wit");

/// Its version, and a line for each thing that a built mod or its source relies on.
fn promises(text: &str) -> (String, BTreeSet<String>) {
    let mut wit = Resolve::new();
    let package = wit.push_str("api.wit", text).unwrap();
    let world = &wit.worlds[wit.select_world(&[package], None).unwrap()];
    let name = &wit.packages[package].name;
    let mut lines = BTreeSet::from([format!(
        "world {}:{}/{}",
        name.namespace, name.name, world.name
    )]);
    let mut exports = Vec::new();
    let imported = world.imports.values().map(|item| (item, false));
    for (item, is_export) in imported.chain(world.exports.values().map(|item| (item, true))) {
        let WorldItem::Interface { id, .. } = item else {
            panic!("the world has more than interfaces")
        };
        let interface = &wit.interfaces[*id];
        let functions = interface
            .functions
            .values()
            .map(|function| signature(&wit, function));
        let types = interface.types.iter().map(|(name, id)| {
            let members: Vec<_> = match &wit.types[*id].kind {
                TypeDefKind::Type(other) => vec![type_name(&wit, *other)],
                TypeDefKind::Enum(cases) => {
                    cases.cases.iter().map(|case| case.name.clone()).collect()
                }
                TypeDefKind::Record(record) => (record.fields.iter())
                    .map(|field| format!("{}: {}", field.name, type_name(&wit, field.ty)))
                    .collect(),
                other => panic!("a {} can't be compared yet", other.as_str()),
            };
            format!("{name} = {}", members.join(", "))
        });
        let own = functions
            .chain(types)
            .map(|line| format!("{}.{line}", interface.name.as_ref().unwrap()));
        if is_export {
            exports.extend(own)
        } else {
            lines.extend(own)
        }
    }
    // As one, since a mod must have them all.
    lines.insert(format!("exports {}", exports.join("; ")));
    (name.version.as_ref().unwrap().to_string(), lines)
}

fn breaks(released: &str, now: &str) -> Vec<String> {
    let ((old_version, old), (version, new)) = (promises(released), promises(now));
    let lost = old
        .difference(&new)
        .map(|line| format!("gone or changed: {line}"));
    let unnumbered = new.difference(&old).filter(|_| version == old_version);
    lost.chain(unnumbered.map(|line| format!("added with no new version: {line}")))
        .collect()
}

#[test]
fn the_wit_keeps_all_that_any_release_had() {
    let releases = checkout().join("tests/released").read_dir().unwrap();
    let texts = releases.filter_map(|release| {
        std::fs::read_to_string(release.unwrap().path().join("api.wit")).ok()
    });
    let texts: Vec<_> = texts.collect();
    assert!(!texts.is_empty());
    for released in texts {
        assert_eq!(breaks(&released, WIT), [""; 0]);
    }
}

#[test]
fn the_sandbox_knows_exactly_which_functions_api_1_0_lacks() {
    let functions = |text: &str| -> BTreeSet<(String, String)> {
        let lines = promises(text).1;
        let imports = lines.iter().filter(|line| !line.contains(" = "));
        let names = imports.filter_map(|line| line.split_once('(')?.0.split_once('.'));
        let names = names.map(|(interface, name)| (interface.into(), name.into()));
        names.collect()
    };
    let first = std::fs::read_to_string(checkout().join("tests/released/1.0.0/api.wit")).unwrap();
    let (first, now) = (functions(&first), functions(WIT));
    let is_listed = |(interface, name): &&(String, String)| {
        sandbox::ADDITIONS.iter().any(|(listed, names, _)| {
            listed == interface && (names.is_empty() || names.contains(&name.as_str()))
        })
    };
    assert!(now.len() > first.len());
    assert_eq!(
        Vec::from_iter(now.iter().filter(is_listed)),
        Vec::from_iter(now.difference(&first))
    );
}

#[test]
fn only_an_addition_under_a_new_version_is_no_break() {
    let later = WIT.replace(&format!("@{}", promises(WIT).0), "@1.99.0");
    let changed = |text: &str, from: &str, to: &str| {
        assert!(text.contains(from));
        breaks(WIT, &text.replacen(from, to, 1))
    };
    let (win, more) = ("win: func();", "win: func(); draw: func();");
    assert_eq!(changed(&later, win, more), [""; 0]);
    assert_eq!(
        changed(WIT, win, more),
        ["added with no new version: run.draw()"]
    );
    for (from, to) in [
        (win, ""),
        (win, "win: func(score: u32);"),
        ("ticks: func() -> u64", "ticks: func() -> u32"),
        ("z: f32,", "z: f32, w: f32,"),
        ("serif,", "serif, mono,"),
        ("type id = u32", "type id = u64"),
        ("import goals;", ""),
        ("start: func();", "start: func(); stop: func();"),
    ] {
        assert_ne!(changed(&later, from, to), [""; 0], "`{from}` became `{to}`");
    }
}
