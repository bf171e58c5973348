//! The example mods: each passes its own tests, and they all run together.

use authoring::{Verdict, check_mod, is_stale, test_files, test_one};

use crate::*;

fn folders(within: &str) -> Vec<PathBuf> {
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
            library::has_sources(&folder) && sound(|problems| problems.note_all(is_stale(&folder)));
        assert!(
            !is_stale,
            "run `script/build-mods`: {} is stale",
            folder.display()
        );
    }
}

#[test]
fn each_example_has_no_problems_and_passes_its_own_tests() {
    for folder in folders("examples/mods") {
        let mut library = library(&[]);
        let package = sound(|problems| {
            library
                .add_path(&folder, problems)
                .inspect(|package| check_mod(package, &library, &SANDBOX, problems))
        });
        assert!(!test_files(&folder).is_empty());
        for file in test_files(&folder) {
            let tested = test_one(&file, &package, FIRST_ROOM, &library, &SANDBOX);
            assert_eq!(
                (tested.verdict, said(&tested.problems)),
                (Verdict::Passed, String::new()),
                "{}",
                file.display()
            );
        }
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
        assert_eq!(playthrough.world().faults, []);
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
