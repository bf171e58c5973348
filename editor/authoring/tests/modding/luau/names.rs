//! A script has all that the WIT and the Rust SDK have, and its types say so.

use std::collections::BTreeSet;

use sha2::{Digest, Sha256};

use super::*;

/// The functions of the WIT that the SDK calls for a script, which has no name for them.
const CALLED_BY_THE_SDK: [&str; 10] = [
    "diagnostics.abort",
    "goals.set",
    "incoming.hits",
    "incoming.set_damage",
    "menus.show_with",
    "run.carried",
    "run.carry",
    "run.saved_by",
    "run.seed",
    "tables.amounts",
];

/// Every name that a script can reach, such as `nf.hud.toast` and `Object.steer`.
fn reachable() -> BTreeSet<String> {
    let body = r#"local function list(names, path)
            for name, value in names do
                if type(value) == "table" and getmetatable(value) then
                    list(value, `{path}.{name}`)
                else
                    table.insert(mod, `{path}.{name}`)
                end
            end
        end
        list(nf, "nf")
        local player = nf.objects.players()[1]
        for _, value in { player:vitals().health, nf.Timer.new(), nf.space.Route.new(), nf.space.Routes.new(), nf.tables.row("", "") } do
            list(getmetatable(value).__index, getmetatable(value).__type)
        end
        list(getmetatable(player).__index, "Object")
        function mod.tick()
            for _ = 1, math.min(#mod, 50) do nf.hud.toast(table.remove(mod)) end
        end"#;
    let run = after_ticks(&scripted(body), 10);
    assert_eq!(run.world().mods.faults, []);
    run.toasts().map(|toast| toast.text.clone()).collect()
}

fn read(path: &str) -> String {
    std::fs::read_to_string(checkout().join(path)).unwrap()
}

#[test]
fn every_function_of_the_wit_has_a_name_in_luau() {
    let (names, mut wit) = (reachable(), wit_parser::Resolve::new());
    let (package, _) = wit.push_dir(checkout().join("mod-api/wit")).unwrap();
    let mut missing = Vec::new();
    for (interface, id) in wit.packages[package]
        .interfaces
        .iter()
        .filter(|(name, _)| *name != "guest")
    {
        for function in wit.interfaces[*id]
            .functions
            .keys()
            .map(|name| name.replace('-', "_"))
        {
            let homes = match interface.as_str() {
                "objects" | "commands" | "input" => ["Object", "nf.objects"],
                "looks" => ["Object", "nf.looks"],
                "tables" => ["Row", "nf.tables"],
                "diagnostics" => ["nf", "nf"],
                _ => ["", &format!("nf.{interface}")],
            };
            let is_there = homes
                .iter()
                .any(|home| names.contains(&format!("{home}.{function}")));
            if !is_there && !CALLED_BY_THE_SDK.contains(&&*format!("{interface}.{function}")) {
                missing.push(format!("{interface}.{function}"));
            }
        }
    }
    assert_eq!(missing, [""; 0], "run `script/build-luau`");
}

#[test]
fn every_function_of_the_rust_sdk_has_its_name_in_luau() {
    let (names, mut found) = (reachable(), 0);
    for file in checkout().join("mod-api/src").read_dir().unwrap() {
        let path = file.unwrap().path();
        let module = path
            .file_stem()
            .unwrap()
            .to_str()
            .unwrap()
            .replace("widget", "hud");
        let mut owner = String::new();
        for line in std::fs::read_to_string(&path).unwrap().lines() {
            if let Some(rest) = line.strip_prefix("impl ") {
                owner = rest.trim_end_matches(" {").into();
            }
            let Some((indent, rest)) = line.split_once("pub fn ") else {
                continue;
            };
            let name = rest.split(['(', '<']).next().unwrap();
            let homes = match indent {
                "" => vec![format!("nf.{module}"), "nf".into()],
                _ => vec![
                    owner.clone(),
                    format!("nf.{owner}"),
                    format!("nf.{module}.{owner}"),
                ],
            };
            // A script's state needs no reading, it writes a table where Rust builds a value, and it removes with nil.
            let is_there = ["Saved", "Node", "Burst"].contains(&&*owner) && !indent.is_empty()
                || (&*module, name) == ("storage", "remove")
                || name == "$field"
                || CALLED_BY_THE_SDK.contains(&&*format!("{module}.{name}"))
                || homes
                    .iter()
                    .any(|home| names.contains(&format!("{home}.{name}")));
            assert!(is_there, "luau/sdk lacks `{name}` of {}", path.display());
            found += 1;
        }
    }
    assert!(found > 90);
}

#[test]
fn the_types_declare_just_what_a_script_can_reach() {
    let (mut declared, mut path) = (BTreeSet::new(), Vec::<&str>::new());
    let types = read("luau/built/nightfalls.luau");
    for line in types
        .lines()
        .map(str::trim)
        .filter(|line| !line.starts_with("--"))
    {
        if let Some(opened) = line.strip_suffix(" = {").or(line.strip_suffix(": {")) {
            path.push(
                opened
                    .rsplit(' ')
                    .next()
                    .filter(|name| *name != "Api")
                    .unwrap_or("nf"),
            );
        } else if line.starts_with('}') {
            path.pop();
        } else if let (Some((name, of_type)), Some(top)) = (line.split_once(": "), path.first())
            && (*top == "nf" || of_type.starts_with("(self"))
        {
            declared.insert(format!("{}.{name}", path.join(".")));
        }
    }
    assert_eq!(
        Vec::from_iter(declared.symmetric_difference(&reachable())),
        [""; 0]
    );
}

#[test]
fn the_shipped_interpreter_was_built_from_the_shipped_sources() {
    let folders = [
        "../mod-api/wit",
        "interpreter.wit",
        "Makefile",
        "interpreter",
        "sdk",
        "generator",
    ];
    let top = checkout().join("luau");
    let files = folders.into_iter().flat_map(|folder| {
        let walk = walkdir::WalkDir::new(top.join(folder)).into_iter();
        walk.filter_entry(|entry| entry.file_name() != "target")
            .map(Result::unwrap)
    });
    let lines = files
        .filter(|entry| entry.file_type().is_file())
        .map(|file| {
            let hash = Sha256::digest(std::fs::read(file.path()).unwrap());
            let hash: String = hash.iter().map(|byte| format!("{byte:02x}")).collect();
            format!("{hash}  {}", library::path_within(&top, file.path()))
        });
    let recorded = read("luau/built/sources.sha256")
        .lines()
        .map(String::from)
        .collect();
    let lines: BTreeSet<_> = lines.collect();
    assert_eq!(
        Vec::from_iter(lines.symmetric_difference(&recorded)),
        [""; 0],
        "run `script/build-luau`"
    );
}
