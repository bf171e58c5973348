//! Telling people what patches have done, and where two disagree.

use super::*;

fn by_two(first: &str, second: &str) -> Merged {
    let [first, second] = [first, second].map(|patch| format!("[\n{patch}]"));
    merge_all(&[
        ("keep", &KEEP),
        ("one", &[("patches.ron", &first)]),
        ("two", &[("patches.ron", &second)]),
    ])
    .clean()
}

fn guard(fields: &str) -> String {
    format!(r#"(kind: "keep:guard", {fields})"#)
}

#[test]
fn a_values_history_has_each_mod_that_set_it_in_load_order() {
    let merged = by_two(
        &guard("player: (camera: (distance: 9, pitch: 40))"),
        &guard("player: (camera: (distance: 12))"),
    );
    let target = Target::new(Referent::Kind, "keep:guard");
    let explained = merged
        .catalogue
        .explain(&target, "player.camera.distance")
        .unwrap();
    let history: Vec<_> = (explained.edits.iter())
        .map(|edit| format!("{} {} {}", edit.by, edit.value, edit.place()))
        .collect();
    assert_eq!(explained.value.unwrap(), "12");
    assert_eq!(
        history,
        [
            "keep 5 keep/kinds/guard.ron:13",
            "one 9 one/patches.ron:2",
            "two 12 two/patches.ron:2"
        ]
    );
    let slip = merged.catalogue.explain(&target, "player.camra.distance");
    assert_eq!(slip.err().unwrap().help.unwrap(), "did you mean `camera`?");
}

#[test]
fn two_mods_clash_only_where_one_undoes_the_others_change() {
    let horn = |field| guard(&format!(r#"look: (parts: [(name: "horn", {field})])"#));
    let replace = r#"(replace: Sound("keep:thud"), with: "keep:thud")"#;
    for (first, second, paths) in [
        (guard("name: \"A\""), guard("doc: \"B\""), &[][..]),
        (guard("tags: [\"a\"]"), guard("tags: [\"b\"]"), &[]),
        (
            guard("remove: [\"tags.tall\"]"),
            guard("remove: [\"tags.tall\"]"),
            &[],
        ),
        (horn("at: (0, 1, 0)"), horn("turn: (0, 1, 0)"), &[]),
        (
            horn("at: (0, 1, 0)"),
            horn("at: (0, 2, 0)"),
            &["look.parts.horn.at"],
        ),
        (
            guard("props: { \"health\": 2 }"),
            guard("props: { \"health\": 3 }"),
            &["health"],
        ),
        (
            guard("player: (buffer: 1)"),
            guard("remove: [\"player.buffer\"]"),
            &["player.buffer"],
        ),
        (replace.into(), replace.into(), &[""]),
    ] {
        let clashes = by_two(&first, &second).catalogue.clashes();
        let found: Vec<_> = clashes.iter().flat_map(|clash| &clash.paths).collect();
        assert_eq!(found, Vec::from_iter(paths), "{first} and {second}");
        for clash in clashes {
            assert!(clash.warning().message.contains("`two` wins"));
        }
    }
}

#[test]
fn what_is_shown_of_a_patched_kind_is_a_kinds_file_that_gives_the_same() {
    let merged = patched(&guard(
        r#"name: "A \"quoted\" Warder", props: { "health": 9 }, body: (moves: { "spin": (seconds: 0.8, speed: 1) })"#,
    ))
    .clean();
    let shown = |merged: &Merged| {
        let target = Target::new(Referent::Kind, "keep:guard");
        merged
            .catalogue
            .find_definition(&target)
            .unwrap()
            .text()
            .unwrap()
    };
    let text = shown(&merged);
    let again =
        merge_all(&[("keep", &[&KEEP[..], &[("kinds/guard.ron", &text)]].concat())]).clean();
    assert_eq!(again.guard().name, "A \"quoted\" Warder");
    assert_eq!(health(again.guard()), Some(&number(9.0)));
    assert_eq!(again.guard().body.as_ref().unwrap().moves.len(), 3);
    assert_eq!(shown(&again), text);
}

#[test]
fn a_mod_that_removes_a_thing_has_its_way_over_a_later_one_that_changes_it() {
    let merged = by_two(
        r#"(room: "keep:yard", remove: ["objects.left"])"#,
        r#"(room: "keep:yard", objects: [(id: "left", yaw: 5)])"#,
    );
    assert!(
        merged.catalogue.clashes()[0]
            .warning()
            .message
            .ends_with("`one` removes that")
    );
}

#[test]
fn a_property_that_a_patch_has_unbound_is_said_to_be_so() {
    let is_unbound = |fields| {
        let target = Target::new(Referent::Kind, "keep:guard");
        patched(&guard(fields))
            .catalogue
            .explain(&target, "health")
            .unwrap()
            .is_unbound
    };
    assert!(is_unbound("body: (health: 500)") && !is_unbound("body: (radius: 1)"));
}
