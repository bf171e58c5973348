use std::path::{Path, PathBuf};

use crate::*;

const FILES: [(&str, &str); 6] = [
    ("models/link.ron", "(parts: [(shape: Torus(1, 0.2))])"),
    (
        "models/chain.ron",
        r#"(parts: [(shape: Model("link"), then: [Array(count: 3, shift: (1, 0, 0))])])"#,
    ),
    ("models/post.ron", "(parts: [(shape: Box(1, 1, 1))])"),
    (
        "textures/iron.ron",
        "(pixels: 16, layers: [(pattern: Metal)])",
    ),
    (
        "clips/reach.ron",
        "(seconds: 1, keys: [(at: 0, right_hand: (9, 1, 0))])",
    ),
    (
        "sounds/pip.ron",
        "(layers: [(source: Sine(500), level: [(0, 1), (0.1, 0)])])",
    ),
];

fn kept(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    entries
        .flat_map(|path| {
            if path.is_dir() {
                kept(&path)
            } else {
                vec![path]
            }
        })
        .collect()
}

/// As a game does and then the editor: how many things it built, and all that it says of them.
fn load(cache: &Path, files: Files<&str>) -> (usize, Vec<String>) {
    let (forge, package, problems) = (
        Forge::new(Some(cache.into())),
        Arc::new(package(files)),
        &mut Problems::default(),
    );
    forge.link_assets(
        &mut Catalogue::merge(std::slice::from_ref(&package), problems),
        problems,
    );
    let told = forge
        .everything(&package)
        .iter()
        .map(|made| made.figures() + &said(&made.problems))
        .collect();
    (forge.builds(), told)
}

#[test]
fn a_second_load_builds_nothing_and_says_the_same() {
    let cache = tempfile::tempdir().unwrap();
    let (first, second) = (load(cache.path(), &FILES), load(cache.path(), &FILES));
    assert_eq!((first.0, second.0), (6, 0));
    assert!(first.1 == second.1 && first.1.concat().contains("reach"));
}

#[test]
fn an_edit_builds_that_recipe_and_those_made_of_it_and_nothing_stale_stays() {
    let (cache, mut files) = (tempfile::tempdir().unwrap(), FILES);
    let (_, before) = load(cache.path(), &files);
    files[0].1 = "(parts: [(shape: Torus(2, 0.2))])";
    let (builds, after) = load(cache.path(), &files);
    assert!(builds == 2 && after[0] != before[0] && kept(cache.path()).len() == 6);
    assert_eq!(
        (load(cache.path(), &files[..1]).0, kept(cache.path()).len()),
        (0, 1)
    );
}

#[test]
fn a_damaged_or_unwritable_cache_costs_only_the_building() {
    let cache = tempfile::tempdir().unwrap();
    let first = load(cache.path(), &FILES);
    for file in kept(cache.path()) {
        let bytes = std::fs::read(&file).unwrap();
        std::fs::write(file, &bytes[..bytes.len() - 1]).unwrap();
    }
    assert_eq!(load(cache.path(), &FILES), first);
    assert_eq!(load(&kept(cache.path())[0], &FILES).1, first.1);
}

#[test]
fn an_export_clears_away_what_it_wrote_before_and_touches_nothing_else() {
    let out = tempfile::tempdir().unwrap();
    let path = |name: &str| out.path().join(name);
    forge::export(&exported(&FILES), out.path()).unwrap();
    std::fs::write(path("models/mine.glb"), "mine").unwrap();
    std::fs::write(path("models/post.glb"), "retouched").unwrap();
    assert!(
        forge::export(&exported(&FILES), out.path())
            .unwrap_err()
            .message
            .contains("post.glb")
    );

    forge::export(&exported(&FILES[..1]), out.path()).unwrap();
    let mut left = kept(out.path());
    left.sort();
    assert_eq!(
        left,
        [
            ".forged",
            "contact-sheet.png",
            "models/link.glb",
            "models/mine.glb",
            "models/post.glb"
        ]
        .map(path)
    );
}

#[test]
fn a_folder_that_a_later_release_forged_is_left_as_it_is() {
    let out = tempfile::tempdir().unwrap();
    let list = out.path().join(".forged");
    forge::export(&exported(&FILES), out.path()).unwrap();
    let later = std::fs::read_to_string(&list)
        .unwrap()
        .replace("format 1", "format 2");
    std::fs::write(&list, &later).unwrap();
    let refusal = forge::export(&exported(&FILES[..1]), out.path()).unwrap_err();
    assert!(refusal.message.contains("a later release"));
    assert_eq!(std::fs::read_to_string(list).unwrap(), later);
}
