//! Patches to different fields give one result, whichever mod loads first.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::*;

/// No two change the same field. `@` stands for a number from 1 to 9.
const PATCHES: [&str; 24] = [
    r#"(kind: "keep:guard", name: "Guard @")"#,
    r#"(kind: "keep:guard", tags: ["first-@"])"#,
    r#"(kind: "keep:guard", tags: ["second-@", "foe"])"#,
    r#"(kind: "keep:guard", remove: ["tags.tall"])"#,
    r#"(kind: "keep:guard", props: { "health": @ })"#,
    r#"(kind: "keep:guard", props: { "health": (doc: "@") })"#,
    r#"(kind: "keep:guard", props: { "reach": (type: Number(0, 9), default: @) })"#,
    r#"(kind: "keep:guard", body: (radius: 0.@))"#,
    r#"(kind: "keep:guard", body: (moves: { "jab": (seconds: @) }))"#,
    r#"(kind: "keep:guard", body: (moves: { "jab": (effort: @) }))"#,
    r#"(kind: "keep:guard", body: (moves: { "spin": (seconds: @, speed: 1) }))"#,
    r#"(kind: "keep:guard", player: (camera: (distance: @)))"#,
    r#"(kind: "keep:guard", remove: ["player.controls.dodge"])"#,
    r#"(kind: "keep:guard", look: (parts: [(name: "horn", at: (0, @, 0))]))"#,
    r#"(kind: "keep:guard", look: (parts: [(name: "horn", turn: (@, 0, 0))]))"#,
    r#"(kind: "keep:guard", sounds: [(when: Struck, volume: 0.@)])"#,
    r#"(kind: "keep:guard", sounds: [(when: Step, play: "keep:thud", volume: 0.@)])"#,
    r#"(material: "keep:hide", metal: 0.@)"#,
    r#"(material: "keep:hide", roughness: 0.@)"#,
    r#"(table: "keep:wares", rows: [(id: "bread", price: @)])"#,
    r#"(table: "keep:wares", rows: [(id: "bread", adds: { "health": @ })])"#,
    r#"(room: "keep:yard", objects: [(id: "left", yaw: @)])"#,
    r#"(room: "keep:yard", objects: [(id: "left", props: { "health": @ })])"#,
    r#"(room: "keep:yard", fog: (start: @), remove: ["objects.right"])"#,
];

/// All that the game would use of `keep`, with a mod for each of `patches`.
fn outcome(patches: &[String]) -> String {
    let files: Vec<_> = (patches.iter().enumerate())
        .map(|(place, patch)| (format!("m{place}"), format!("[{patch}]")))
        .collect();
    let files: Vec<_> = (files.iter())
        .map(|(id, list)| (id.as_str(), [("patches.ron", list.as_str())]))
        .collect();
    let mods = files.iter().map(|(id, files)| (*id, &files[..]));
    let mut merged = merge_all(&Vec::from_iter(
        [("keep", &KEEP[..])].into_iter().chain(mods),
    ));
    let yard = merged.yard().unwrap();
    let merged = merged.clean();
    assert!(merged.catalogue.clashes().is_empty());
    let placed = yard.placements.iter();
    let placed: Vec<_> = placed
        .map(|object| (object.at, object.yaw, &object.props))
        .collect();
    let rows = merged.catalogue.table("keep:wares").unwrap().rows.iter();
    let rows: Vec<_> = rows.map(|row| (&row.id, &row.cells)).collect();
    let hide = merged.catalogue.material_by_id("keep:hide");
    format!(
        "{:?}",
        (merged.guard(), hide, rows, placed, yard.atmosphere)
    )
}

#[test]
fn patches_to_different_fields_give_one_result_in_any_order() {
    let numbered = prop::collection::vec(1..=9_u8, PATCHES.len()).prop_map(|numbers| {
        let each = PATCHES.iter().zip(numbers);
        each.map(|(patch, number)| patch.replace('@', &number.to_string()))
            .collect::<Vec<_>>()
    });
    let orders = numbered
        .prop_flat_map(|all| prop::sample::subsequence(all, 2..=PATCHES.len()))
        .prop_flat_map(|chosen| (Just(chosen.clone()), Just(chosen).prop_shuffle()));
    let config = Config {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let unpatched = outcome(&[]);
    let agree = |(one, other): (Vec<String>, Vec<String>)| {
        let result = outcome(&one);
        prop_assert_ne!(&result, &unpatched);
        prop_assert_eq!(result, outcome(&other));
        Ok(())
    };
    TestRunner::new(config).run(&orders, agree).unwrap();
}
