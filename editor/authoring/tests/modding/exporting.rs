//! A room that uses the user's own mod, exported as a mod that stands alone.

use content::Catalogue;

use crate::*;

const ROOM: &str = r#"// Don't touch "mine:statue".
(format: 1, name: "mine: the cave", mods: { "base": "1", "mine": "*" }, sound: (bed: "mine:drone"),
    prefabs: { "pair": [(id: "one", kind: "mine:bust", at: (0, 0, 0))] },
    objects: [
        (id: "start", kind: "base:start", at: (0, 0, 0)),
        (id: "foe", kind: "base:corruption", at: (0, 0, -2)),
        (id: "busts", prefab: "pair", at: (5, 0, 0)),
        (id: "sign", kind: "mine:statue", at: (-5, 0, 0), props: { "objective": "mine: keep out", "says": "mine:warning", "note": "mine:unused" }),
    ],
)"#;

const OWN: [(&str, &str); 16] = [
    (
        "mod.ron",
        r#"(id: "mine", name: "", version: "1.0.0", api: "1.0", depends: { "base": "1" }, runs: WhereListed)"#,
    ),
    (
        "patches.ron",
        r#"[(kind: "base:corruption", props: { "health": 1 })]"#,
    ),
    (
        "materials.ron",
        r#"{ "marble": (texture: "mine:veins"), "secret": (texture: "unused") }"#,
    ),
    (
        "kinds/bust.ron",
        r#"(like: "mine:statue", name: "mine: bust", props: { "says": "greeting" })"#,
    ),
    (
        "kinds/statue.ron",
        r#"(name: "Statue",
        props: { "objective": (type: Text, default: ""), "says": (type: Dialogue, default: ""), "note": (type: Text, default: ""), "on": (type: Flag, default: false) },
        switch: (state: "on", by: Use(action: "use", reach: 2, prompt: "Look"), objective: "$objective", says: "$says"),
        look: (parts: [(parts: [(shape: Model("figure"))])]))"#,
    ),
    ("kinds/unused.ron", r#"(name: "Unused")"#),
    (
        "models/figure.ron",
        r#"(parts: [(parts: [(shape: Model("plinth"))])])"#,
    ),
    (
        "models/plinth.ron",
        r#"(parts: [(shape: Box(1, 1, 1), material: "mine:marble")])"#,
    ),
    ("models/License.txt", "CC-BY"),
    ("textures/veins.ron", TEXTURE),
    ("textures/unused.ron", TEXTURE),
    ("sounds/drone.ron", r#"(layers: [(source: Sound("hum"))])"#),
    (
        "sounds/hum.ron",
        r#"(loudness: -25, layers: [(source: Sine(220), level: [(0, 0), (0.01, 1), (0.4, 0)])])"#,
    ),
    ("dialogue/warning.ron", DIALOGUE),
    ("dialogue/greeting.ron", DIALOGUE),
    ("dialogue/unused.ron", DIALOGUE),
];
const TEXTURE: &str = "(pixels: 16, layers: [(pattern: Metal)])";
const DIALOGUE: &str = r#"(speaker: "mine: foreman", lines: [(says: ["mine:statue"])])"#;

#[test]
fn all_that_the_room_uses_goes_with_it_and_no_prose_is_changed() {
    let desk = tempfile::tempdir().unwrap();
    let (own, out) = (desk.path().join("mine"), desk.path().join("cave.zip"));
    write(&own, &OWN);
    let (mine, progress) = (library(&[&own]), &Default::default());
    let exported = valid(|problems| {
        authoring::export_room(
            (ROOM, None, None),
            &mine,
            &SANDBOX,
            &out,
            progress,
            problems,
        )
    });
    assert!(exported.proof.is_some());

    let mut zip = zip::ZipArchive::new(std::fs::File::open(&out).unwrap()).unwrap();
    let mut names = Vec::from_iter(zip.file_names().map(String::from));
    names.sort();
    assert_eq!(
        names.join(" "),
        "dialogue/greeting.ron dialogue/warning.ron kinds/bust.ron kinds/statue.ron materials.ron \
         mod.ron models/License.txt models/figure.ron models/plinth.ron patches.ron \
         proofs/cave.replay rooms/cave.ron sounds/drone.ron sounds/hum.ron textures/veins.ron"
    );
    let mut text = |name| std::io::read_to_string(zip.by_name(name).unwrap()).unwrap();
    let mut room = ROOM.replace(r#""mine": "*""#, r#""cave": "*""#);
    for field in ["bed: ", "kind: ", r#""says": "#] {
        room = room.replace(&format!("{field}\"mine:"), &format!("{field}\"cave:"));
    }
    assert_eq!(text("rooms/cave.ron"), room);
    assert_eq!(text("dialogue/warning.ron"), DIALOGUE);
    assert!(text("kinds/bust.ron").starts_with(r#"(like: "cave:statue", name: "mine: bust""#));
    assert!(!text("materials.ron").contains("secret"));
    prepare(&library(&[&out]), "cave:cave", &[]);
}

/// A field that names things, and that `references` doesn't know, would be missed by an export.
#[test]
fn every_name_in_the_shipped_games_is_found_as_a_reference() {
    let all = library(&[]).all();
    let catalogue = valid(|problems| Some(Catalogue::merge(&all, problems)));
    let mut unnamed = Vec::new();
    for package in &all {
        let mut used = std::collections::BTreeSet::new();
        for path in package
            .files
            .files
            .keys()
            .filter(|path| path.ends_with(".ron"))
        {
            let source = valid(|problems| package.files.source(path, problems));
            let found = catalogue.references(&package.manifest.id, path, &source);
            for owner in &all {
                for (at, _) in source
                    .text()
                    .match_indices(&format!("\"{}:", owner.manifest.id))
                {
                    let is_found = found.iter().any(|one| one.span.start == at);
                    assert!(is_found, "{path}: {}", &source.text()[at..at + 20]);
                }
            }
            for one in found.iter().filter(|one| one.owner == package.manifest.id) {
                used.extend(package.files_of(one.referent, &one.name));
            }
        }
        // Code can name sounds and dialogue, but never these.
        let is_art = |path: &&String| {
            ["models/", "textures/"]
                .iter()
                .any(|folder| path.starts_with(folder))
        };
        for path in package.files.files.keys().filter(is_art) {
            if !used.contains(path.as_str()) {
                unnamed.push(format!("{}/{path}", package.manifest.id));
            }
        }
    }
    // The valley offers this one to other mods, and doesn't use it.
    assert_eq!(unnamed, ["valley/models/lantern.ron"]);
}

#[test]
fn the_rooms_that_exits_lead_to_go_along_and_are_proven_together() {
    let room = |exits: &[(&str, f32)]| {
        let exits = exits.iter().map(|(to, x)| format!(r#"(id: "to {to}", kind: "base:exit", at: ({x}, 0, -5), props: {{ "to": "{to}" }}),"#));
        format!(
            r#"(format: 1, name: "Hall", mods: {{ "base": "1" }}, objects: [(id: "start", kind: "base:start", at: (0, 0, 0)), {}])"#,
            String::from_iter(exits)
        )
    };
    let desk = tempfile::tempdir().unwrap();
    let (hall, out) = (
        room(&[("Deep Cellar.ron", 0.0)]),
        desk.path().join("tower.zip"),
    );
    let export = |problems: &mut content::Problems| {
        let path = desk.path().join("hall.ron");
        let room = (&*hall, Some(&*path), None);
        authoring::export_room(
            room,
            &library(&[]),
            &SANDBOX,
            &out,
            &Default::default(),
            problems,
        )
    };
    let mut problems = content::Problems::default();
    assert!(
        export(&mut problems).is_none() && problems.first().message.contains("`Deep Cellar.ron`")
    );

    write(
        desk.path(),
        &[("Deep Cellar.ron", &room(&[("hall", 0.0), ("", 9.0)]))],
    );
    assert!(valid(export).proof.is_some());
    let mut zip = zip::ZipArchive::new(std::fs::File::open(&out).unwrap()).unwrap();
    let mut text = |name| std::io::read_to_string(zip.by_name(name).unwrap()).unwrap();
    assert!(text("rooms/tower.ron").contains(r#""to": "deep-cellar""#));
    assert!(text("rooms/deep-cellar.ron").contains(r#""to": "tower""#));
}
