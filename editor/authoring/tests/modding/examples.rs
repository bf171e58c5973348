//! The example mods: each passes its own tests, and they all run together.

use authoring::{Verdict, check_mod, is_stale, test_files, test_one};

use crate::*;

pub fn folders(within: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(checkout().join(within)).unwrap();
    entries
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_dir())
        .collect()
}

fn example(name: &str) -> PathBuf {
    checkout().join("examples/mods").join(name)
}

#[test]
fn the_shipped_code_was_built_from_the_shipped_sources() {
    for folder in [folders("mods"), folders("examples/mods")].concat() {
        let is_stale =
            library::has_sources(&folder) && valid(|problems| problems.note_all(is_stale(&folder)));
        assert!(
            !is_stale,
            "run `script/build-mods`: {} is stale",
            folder.display()
        );
    }
}

pub fn assert_sound_and_passes_its_own_tests(folder: &Path) {
    let mut library = library(&[]);
    let package = valid(|problems| {
        library
            .add_path(folder, problems)
            .inspect(|package| check_mod(package, &library, &SANDBOX, problems))
    });
    assert!(!test_files(folder).is_empty());
    for file in test_files(folder) {
        let tested = test_one(&file, &package, FIRST_ROOM, &library, &SANDBOX);
        assert_eq!(
            (tested.verdict, said(&tested.problems)),
            (Verdict::Passed, String::new()),
            "{}",
            file.display()
        );
    }
}

#[test]
fn each_example_has_no_problems_and_passes_its_own_tests() {
    for folder in folders("examples/mods") {
        assert_sound_and_passes_its_own_tests(&folder);
    }
}

#[test]
fn each_shipped_room_that_can_be_won_has_a_proof_that_holds() {
    let all = folders("examples/mods");
    let library = library(&Vec::from_iter(all.iter().map(PathBuf::as_path)));
    for name in [
        "base:first-room",
        "delve:floor",
        "delve:mouth",
        "idol:sanctum",
        "keep:cistern",
        "keep:gate",
        "keep:hall",
        "keep:ramparts",
        "keep:summit",
        "ruins:chapel",
        "scarab:tomb",
        "serpent:church",
        "stalker:den",
        "thorns:thicket",
        "valley:drowned-valley",
    ] {
        let (package, room) = library.owner_of(name.as_ref()).unwrap();
        let proof = playthrough::check_proof(package, room, &library, &SANDBOX);
        assert!(proof.is_ok(), "run `script/build-mods`: {name}: {proof:?}");
    }
}

#[test]
fn with_every_example_at_once_the_bot_still_wins() {
    let all = folders("examples/mods");
    let setup = prepare(
        &library(&Vec::from_iter(all.iter().map(PathBuf::as_path))),
        FIRST_ROOM,
        &[],
    );
    for seed in 0..4 {
        let mut playthrough = Playthrough::begin(&setup, seed, 1);
        assert!(bot_wins(&mut playthrough), "seed {seed}");
        assert_eq!(playthrough.world().mods.faults, []);
    }
}

#[test]
fn one_mods_rule_alters_another_mods_hit() {
    let library = library(&[&example("finesse"), &example("spitter")]);
    let setup = prepare(&library, example("spitter/tests/rooms/range.ron"), &[]);
    // The glob leaves at 0.7 s and closes at 9 m/s, and the dodge runs to meet it.
    let steps = r#"Wait(1.05), Press("dodge"), Wait(1), Expect(Toast("SLIPPED")), Expect(Health("player", Is(100)))"#;
    play(&mut Playthrough::begin(&setup, 0, 1), steps);
}

/// After a dodge and a cut in a room of `objects`, with `examples` and a mod `odd` of these files.
fn faults_among(examples: &[&str], files: &[(&str, &str)], objects: &str) -> Vec<sim::Fault> {
    let desk = tempfile::tempdir().unwrap();
    let room = format!(r#"(format: 1, name: "", mods: {{ "base": "1" }}, objects: [{objects}])"#);
    let manifest = r#"(id: "odd", name: "", version: "1.0.0", api: "1.0")"#;
    write(
        desk.path(),
        &[&[("tests/room.ron", &*room), ("mod.ron", manifest)], files].concat(),
    );
    let folders: Vec<_> = examples.iter().map(|name| example(name)).collect();
    let folders: Vec<_> = folders
        .iter()
        .map(PathBuf::as_path)
        .chain([desk.path()])
        .collect();
    let mut playthrough = Playthrough::begin(
        &prepare(&library(&folders), desk.path().join("tests/room.ron"), &[]),
        0,
        1,
    );
    play(
        &mut playthrough,
        r#"Press("dodge"), Wait(0.25), Press("attack"), Wait(1)"#,
    );
    playthrough.world().mods.faults.clone()
}

fn many(kind: &str, count: u16, z: f32) -> String {
    let one = |place| {
        format!(
            r#"(id: "{place}", kind: "{kind}", at: ({}, 0, {z})),"#,
            f32::from(place) / 100.0
        )
    };
    (0..count).map(one).collect()
}

#[test]
fn no_room_and_no_other_mods_data_gets_a_sound_mod_stopped() {
    let start = r#"(id: "start", kind: "base:start", at: (0, 0, 0)),"#;
    let wall = r#"(id: "wall", kind: "base:wall", at: (0, 0, -5), size: (30, 3, 1)),"#;
    assert_eq!(
        faults_among(
            &["stalker"],
            &[],
            &[start, wall, &many("stalker:stalker", 60, -9.0)].concat()
        ),
        []
    );
    let at_the_edge = r#"(id: "start", kind: "base:start", at: (0, 0, -9995))"#;
    assert_eq!(
        faults_among(&["stalker", "spitter", "shrine"], &[], at_the_edge),
        []
    );

    let balm = r#"(name: "", tags: ["corruption"], body: (radius: 1, height: 1, team: "", health: 9), props: {
        "reach": (type: Number(0, 9), default: 5), "drain": (type: Number(-9, 9), default: -1),
    })"#;
    let odd = [("kinds/balm.ron", balm)];
    assert_eq!(
        faults_among(
            &["finesse"],
            &odd,
            &[start, &many("odd:balm", 1, -3.0)].concat()
        ),
        []
    );
}
