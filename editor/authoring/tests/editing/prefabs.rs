use crate::*;

const SHRINE: &str = r#"
        (id: "gate", kind: "base:gate", at: (2, 0, 0)), // the way out
        (id: "lever", kind: "works:lever", at: (6, 0, 0), props: { "opens": "gate" }),
        (id: "master", kind: "works:lever", at: (0, 0, 9), props: { "opens": "lever" }),"#;

/// With `shrine` where its objects were, and `shrine-2` at (20, 0, 0) facing west.
fn two_shrines() -> Workbench {
    let mut bench = room_with(SHRINE);
    let parts = ["gate", "lever"].map(|name| bench.find(name));
    bench.step(|draft| draft.make_prefab(&parts, "shrine"));
    bench.step(|draft| draft.place_copy("shrine", Vec3::X * 20.0, 90.0));
    bench
}

#[test]
fn a_prefab_leaves_its_objects_where_they_were_with_their_references_and_comments() {
    let bench = two_shrines();
    assert_eq!(
        [bench.at("shrine/gate"), bench.at("shrine/lever")],
        [Vec3::X * 2.0, Vec3::X * 6.0]
    );
    assert_eq!(bench.at("shrine-2/lever"), vec3(20.0, 0.0, -4.0));
    assert_eq!(
        bench.prop("shrine-2/lever", "opens"),
        Value::Object("shrine-2/gate".into())
    );
    assert_eq!(
        bench.prop("master", "opens"),
        Value::Object("shrine/lever".into())
    );
    assert!(bench.text().contains(
        "            (id: \"gate\", kind: \"base:gate\", at: (0, 0, 0)), // the way out\n"
    ));
    bench.assert_sound();
}

#[test]
fn editing_a_part_of_one_copy_changes_one_line_and_every_copy() {
    let mut bench = two_shrines();
    let (before, levers) = (
        bench.text(),
        ["shrine-2/lever", "shrine/lever"].map(|name| bench.find(name)),
    );
    // North, in the copy that faces west, is east in the other. Both are named, and it moves once.
    bench.step(|draft| draft.transform(&levers, Transform::Move(Vec3::NEG_Z)));
    assert_eq!(
        [bench.at("shrine-2/lever"), bench.at("shrine/lever")],
        [vec3(20.0, 0.0, -5.0), Vec3::X * 7.0]
    );
    assert_eq!(
        bench.text(),
        before.replace("at: (4, 0, 0), props", "at: (5, 0, 0), props")
    );
    assert_eq!(
        bench.scene().things_of(levers[1]).next().unwrap().at,
        Vec3::X * 7.0
    );
}

#[test]
fn the_game_plays_each_part_of_each_copy() {
    let bench = two_shrines();
    let review = authoring::review(
        bench.document().contents(),
        "room.ron",
        bench.available_mods(),
        &SANDBOX,
        |_| true,
    );
    let setup = review.setup.unwrap();
    let names: Vec<_> = setup
        .layout
        .placements
        .iter()
        .map(|placed| &*placed.name)
        .collect();
    assert_eq!(
        names,
        [
            "start",
            "master",
            "shrine/gate",
            "shrine/lever",
            "shrine-2/gate",
            "shrine-2/lever"
        ]
    );
    let last = &setup.layout.placements[5];
    assert!(last.at.distance(vec3(20.0, 0.0, -4.0)) < 1e-4 && last.yaw == 90.0);
}

#[test]
fn renaming_a_part_or_a_copy_takes_references_along() {
    let mut bench = two_shrines();
    for (old, new) in [
        ("shrine-2/gate", "door"),
        ("shrine-2/lever", "handle"),
        ("shrine", "altar"),
    ] {
        let target = bench.find(old);
        bench.step(|draft| draft.rename(target, new));
    }
    assert_eq!(
        bench.prop("altar/handle", "opens"),
        Value::Object("altar/door".into())
    );
    assert_eq!(
        bench.prop("master", "opens"),
        Value::Object("altar/handle".into())
    );
    bench.assert_sound();
}

#[test]
fn parts_can_be_added_doubled_and_deleted() {
    let mut bench = two_shrines();
    let (copy, master) = (bench.find("shrine"), bench.find("master"));
    bench.step(|draft| draft.add_to_prefab(copy.key, &[copy, master]));
    assert_eq!(bench.at("shrine/master"), Vec3::Z * 9.0);
    assert_eq!(
        bench.prop("shrine-2/master", "opens"),
        Value::Object("shrine-2/lever".into())
    );
    let part = bench.find("shrine/master");
    bench.step(|draft| draft.duplicate(&[part], Vec3::X));
    bench.step(|draft| draft.delete(&[part]));
    assert_eq!(bench.document().named("shrine-2/master"), []);
    assert_eq!(bench.at("shrine/master-2"), vec3(1.0, 0.0, 9.0));
    bench.assert_sound();
}

#[test]
fn an_unlinked_copy_stays_put_and_no_longer_follows() {
    let mut bench = two_shrines();
    let (second, lever) = (bench.find("shrine-2"), bench.find("shrine/lever"));
    bench.step(|draft| draft.unlink(&[second]));
    bench.step(|draft| draft.transform(&[lever], Transform::Move(Vec3::X)));
    assert_eq!(
        bench.document().pose(bench.find("lever")),
        Some((vec3(20.0, 0.0, -4.0), 90.0))
    );

    bench.step(|draft| draft.delete_prefab("shrine"));
    assert!(!bench.text().contains("prefab"), "{}", bench.text());
    assert_eq!(
        bench.prop("lever-2", "opens"),
        Value::Object("gate-2".into())
    );
    assert_eq!(
        bench.prop("master", "opens"),
        Value::Object("lever-2".into())
    );
    bench.assert_sound();
}

#[test]
fn copies_count_towards_a_rooms_limit_by_their_parts() {
    let part = |n| format!("(id: \"{n}\", kind: \"base:rock\", at: (0, 0, 0)),");
    let copy = |n| format!("(id: \"{n}\", prefab: \"p\", at: (0, 0, 0)),");
    let (parts, copies): (String, String) =
        ((0..500).map(part).collect(), (0..101).map(copy).collect());
    let room =
        format!("(format: 1, name: \"\", prefabs: {{ \"p\": [{parts}] }}, objects: [{copies}])");
    let refusal = Document::read("room.ron", room.as_bytes())
        .err()
        .unwrap()
        .first();
    assert_eq!(refusal.message, "this room has more than 50000 objects");
}

#[test]
fn an_edit_that_would_pass_that_limit_is_refused() {
    let part = |n| format!("(id: \"{n}\", kind: \"base:rock\", at: (0, 0, 0)),");
    let copy = |n| format!("(id: \"{n}\", prefab: \"p\", at: (0, 0, 0)),");
    let (parts, copies): (String, String) =
        ((0..500).map(part).collect(), (0..100).map(copy).collect());
    let mut bench = open(format!(
        "(format: 1, name: \"\", prefabs: {{ \"p\": [{parts}] }}, objects: [{copies}])"
    ));
    let refusal = bench
        .edit("Place", |draft| draft.place_copy("p", Vec3::ZERO, 0.0))
        .unwrap_err();
    assert!(refusal.message.contains("more than 50000 objects") && bench.document().count() == 100);
}

#[test]
fn references_in_a_prefab_with_no_copies_follow_a_rename_and_are_never_captured() {
    let mut bench = room_with(&format!(
        "{SHRINE} (id: \"door\", kind: \"base:gate\", at: (9, 0, 9)),"
    ));
    let [lever, door, gate] = ["lever", "door", "gate"].map(|name| bench.find(name));
    let copy = bench.step(|draft| draft.make_prefab(&[lever, door], "works"));
    let door = bench.find("works/door");
    for (target, id) in [(gate, "door"), (door, "gate")] {
        let refusal = bench
            .edit("Rename", |draft| draft.rename(target, id))
            .unwrap_err();
        assert!(refusal.message.contains("would then mean its own"));
    }
    bench.step(|draft| draft.delete(&[copy]));
    bench.step(|draft| draft.rename(gate, "portal"));
    bench.step(|draft| draft.place_copy("works", Vec3::ZERO, 0.0));
    assert_eq!(
        bench.prop("works/lever", "opens"),
        Value::Object("portal".into())
    );
}

#[test]
fn objects_that_join_a_prefab_keep_their_references_and_comments_when_ids_clash() {
    let mut bench = two_shrines();
    let pasted = bench.step(|draft| draft.paste(&SHRINE.replace("master", "spare")));
    let copy = bench.find("shrine").key;
    bench.step(|draft| draft.add_to_prefab(copy, &pasted[..2]));
    assert_eq!(
        bench.prop("shrine-2/lever-2", "opens"),
        Value::Object("shrine-2/gate-2".into())
    );
    assert_eq!(
        bench.prop("shrine-2/lever", "opens"),
        Value::Object("shrine-2/gate".into())
    );
    assert_eq!(
        bench.prop("spare", "opens"),
        Value::Object("shrine/lever-2".into())
    );

    let mut bench = room_with(SHRINE);
    let [gate, lever] = ["gate", "lever"].map(|name| bench.find(name));
    let copy = bench.step(|draft| draft.make_prefab(&[lever], "shrine"));
    bench.step(|draft| draft.add_to_prefab(copy.key, &[gate]));
    assert!(
        bench
            .text()
            .contains("at: (-4, 0, 0)), // the way out\n        ],"),
        "{}",
        bench.text()
    );
    bench.assert_sound();
}
