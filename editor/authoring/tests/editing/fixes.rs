//! Each problem names its object, and its fix leaves the room sound.

use crate::*;

/// The one problem holds `words` and is about `object`; returns the room once it is fixed.
#[track_caller]
fn fixed(mut bench: Workbench, words: &str, object: Option<&str>) -> Workbench {
    let found = bench.findings();
    let all: Vec<_> = found
        .iter()
        .map(|found| found.problem.to_string())
        .collect();
    assert!(all.len() == 1 && all[0].contains(words), "{all:#?}");
    assert_eq!(
        found[0]
            .target
            .map(|target| bench.document().name(target))
            .as_deref(),
        object
    );
    bench.step(|draft| draft.apply(found[0].remedy.as_ref().unwrap()));
    bench.assert_sound();
    bench
}

#[track_caller]
fn assert_mends(wrong: &str, right: &str, words: &str) {
    let object = |fields| format!("(id: \"it\", at: (0, 0, 0), {fields})");
    let bench = fixed(room_with(&object(wrong)), words, Some("it"));
    assert_eq!(bench.text(), room_with(&object(right)).text());
}

#[test]
fn a_room_with_no_start_gets_one() {
    let bench = fixed(
        open("(format: 1, name: \"\", objects: [])"),
        "no start",
        None,
    );
    assert_eq!(bench.at("start"), Vec3::ZERO);
}

#[test]
fn a_start_in_an_outer_wall_comes_out_on_the_inside() {
    let bench = fixed(
        open(DUEL.replace("3.50", "-8")),
        "inside something solid",
        Some("start"),
    );
    assert!(
        (-7.2..-6.0).contains(&bench.at("start").z),
        "{}",
        bench.text()
    );
}

#[test]
fn a_walled_in_foe_is_moved_to_where_it_can_be_reached() {
    let mut bench = room_with(r#"(id: "foe", kind: "base:corruption", at: (0, 0, 0))"#);
    for wall in Sketch::rectangle(
        STOCK.kind("base:wall").unwrap(),
        Vec3::splat(-3.0).with_y(0.0),
        Vec3::splat(3.0).with_y(0.0),
    ) {
        bench.step(|draft| draft.place(&wall));
    }
    let bench = fixed(bench, "can't get within", Some("foe"));
    assert!((3.5..4.5).contains(&bench.at("foe").length()));
}

#[test]
fn mistyped_names_become_the_nearest_real_ones() {
    assert_mends(r#"kind: "base:rok""#, r#"kind: "base:rock""#, "no kind");
    assert_mends(r#"kind: "rock""#, r#"kind: "base:rock""#, "no kind");
    assert_mends(
        r#"kind: "base:rock", yew: 9"#,
        r#"kind: "base:rock", yaw: 9"#,
        "unknown field",
    );
    for (wrong, right, words) in [
        (r#""opns": "start""#, r#""opens": "start""#, "no property"),
        (
            r#""opens": "strat""#,
            r#""opens": "start""#,
            "isn't in this room",
        ),
        (
            r#""side": "rigth""#,
            r#""side": "right""#,
            "one of its choices",
        ),
    ] {
        let lever = |props| format!("kind: \"works:lever\", props: {{ {props} }}");
        assert_mends(&lever(wrong), &lever(right), words);
    }
}

#[test]
fn what_has_no_near_name_is_cleared() {
    let lever = r#"kind: "works:lever", props: { "opens": "portcullis" }"#;
    assert_mends(
        lever,
        &lever.replace("portcullis", ""),
        "isn't in this room",
    );
    assert_mends(
        r#"kind: "base:rock", props: { "flavour": 1 }"#,
        r#"kind: "base:rock""#,
        "no property",
    );
    let twice = r#"kind: "base:rock", props: { "sed": 1, "seed": 2 }"#;
    assert_mends(
        twice,
        r#"kind: "base:rock", props: { "seed": 2 }"#,
        "no property",
    );
}

#[test]
fn a_value_out_of_range_becomes_the_nearest_allowed() {
    let wall = |props| format!("kind: \"base:wall\", props: {{ {props} }}");
    assert_mends(&wall(r#""ruin": 7"#), &wall(r#""ruin": 1"#), "from 0 to 1");
    assert_mends(
        &wall(r#""seed": 2.7"#),
        &wall(r#""seed": 3"#),
        "a whole number",
    );
}

#[test]
fn the_second_of_two_ids_gets_an_unused_one() {
    let rock = |id| format!("(id: \"{id}\", kind: \"base:rock\", at: (0, 0, 0)),");
    let bench = fixed(
        room_with(&["a", "a", "a-2"].map(rock).concat()),
        "already called",
        Some("a"),
    );
    assert_eq!(
        bench.text(),
        room_with(&["a", "a-3", "a-2"].map(rock).concat()).text()
    );
}

#[test]
fn a_mod_that_is_at_hand_but_not_listed_is_listed() {
    let bench = open(
        DUEL.replace("base:light", "works:lever")
            .replace(r##""color": "#C2185B""##, ""),
    );
    assert!(
        fixed(bench, "isn't loaded", Some("glow"))
            .text()
            .contains(r#""works": "2.3""#)
    );
}

#[test]
fn problems_in_a_prefab_and_after_the_objects_are_placed_too() {
    let prefab = r#"    ],
    prefabs: { "p": [(id: "r", kind: "base:rok", at: (0, 0, 0))] },"#;
    let room = DUEL.replace(
        "    ],",
        &format!("(id: \"c\", prefab: \"p\", at: (9, 0, 9)),\n{prefab}"),
    );
    assert_eq!(
        fixed(open(&room), "room.ron:15:", Some("c/r")).text(),
        room.replace("rok", "rock")
    );
    let room = DUEL.replace("    ],", "    ],\n    mon: (yaw: 3),");
    assert_eq!(
        fixed(open(&room), "did you mean `moon`", None).text(),
        room.replace("mon:", "moon:")
    );
}

#[test]
fn a_kind_that_is_like_no_known_one_has_no_fix() {
    for kind in ["gone:thing", "base:dragon"] {
        let found = room_with(&format!("(id: \"it\", kind: \"{kind}\", at: (0, 0, 0))")).findings();
        assert!(found.len() == 1 && found[0].remedy.is_none() && found[0].target.is_some());
    }
}

#[test]
fn no_fix_gives_a_field_twice_or_changes_a_reference_that_may_be_right() {
    let twice = DUEL
        .replace("    ],", "    ],\n    object: (a: 1),")
        .replace("yaw: 0", "yaw: 0, yew: 1");
    let found = open(twice).findings();
    assert!(found.len() == 2 && found.iter().all(|found| found.remedy.is_none()));

    let found = room_with(
        r#"
        (id: "gate-1", kind: "base:gate", at: (0, 0)),
        (id: "gate-2", prefab: "gaet", at: (0, 0, 0)),
        (id: "a", kind: "works:lever", at: (0, 0, 0), props: { "opens": "gate-1" }),
        (id: "b", kind: "works:lever", at: (0, 0, 0), props: { "opens": "gate-2/door" }),"#,
    )
    .findings();
    assert!(
        found.len() == 3 && found.iter().all(|found| found.remedy.is_none()),
        "{found:#?}"
    );
}

#[test]
fn a_mistyped_reference_is_mended_among_a_thousand_names() {
    let rocks: String = (0..999)
        .map(|n| format!("(id: \"r{n}\", kind: \"base:rubble\", at: (0, 0, 0)),"))
        .collect();
    let lever = r#"(id: "zebra", kind: "works:lever", at: (0, 0, 0), props: { "opens": "zebr" })"#;
    let bench = fixed(
        room_with(&(rocks + lever)),
        "did you mean `zebra`",
        Some("zebra"),
    );
    assert_eq!(bench.prop("zebra", "opens"), Value::Object("zebra".into()));
}

#[test]
fn a_missing_mod_is_unlisted_only_if_nothing_in_the_room_is_of_its_kinds() {
    let room = DUEL.replace(r#""base": "1""#, r#""base": "1", "gone": "2""#);
    assert_eq!(fixed(open(&room), "`gone` is missing", None).text(), DUEL);
    assert!(
        open(room.replace("base:light", "gone:lamp")).findings()[0]
            .remedy
            .is_none()
    );
}
