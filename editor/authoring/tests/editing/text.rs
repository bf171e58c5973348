//! An edit changes its own text and no other.

use crate::*;

#[track_caller]
fn assert_changes(bench: &Workbench, old: &str, new: &str) {
    assert_eq!(DUEL.matches(old).count(), 1);
    assert_eq!(bench.text(), DUEL.replace(old, new));
}

#[test]
fn moving_an_object_rewrites_only_the_numbers_that_changed() {
    let mut bench = open(DUEL);
    let start = bench.find("start");
    bench.step(|draft| draft.transform(&[start], Transform::Move(vec3(0.1 + 0.2, 0.0, 0.0))));
    assert_changes(&bench, "at: (0, 0, 3.50)", "at: (0.3, 0, 3.50)");
}

#[test]
fn new_fields_go_in_their_usual_order_and_leave_no_trace_when_reset() {
    let mut bench = open(DUEL);
    let (left, start) = (bench.find("left"), bench.find("start"));
    bench.step(|draft| {
        draft.set_size(left, Some(vec3(2.0, 2.0, 2.0)))?;
        draft.set_yaw(left, -90.0)?;
        draft.set_prop(left, "reach", Some(&Value::Number(2.5)))
    });
    let tuned = r#"-1.5), yaw: -90, size: (2, 2, 2), props: { "health": 5, "reach": 2.5 })"#;
    assert_changes(&bench, r#"-1.5), props: { "health": 5 })"#, tuned);
    bench.step(|draft| {
        draft.set_size(left, None)?;
        draft.set_prop(
            start,
            "player",
            Some(&Value::Kind("base:knight".parse().unwrap())),
        )?;
        draft.set_prop(start, "player", None)?;
        ["health", "reach"]
            .iter()
            .try_for_each(|name| draft.set_prop(left, name, None))
    });
    assert_changes(
        &bench,
        r#"-1.5), props: { "health": 5 })"#,
        "-1.5), yaw: -90)",
    );
}

#[test]
fn a_value_that_is_already_so_is_no_step_and_keeps_its_spelling() {
    let mut bench = open(DUEL);
    let glow = bench.find("glow");
    bench.step(|draft| {
        draft.set_prop(
            glow,
            "color",
            Some(&Value::Color("c2185b".parse().unwrap())),
        )
    });
    assert_eq!(
        (bench.text().as_str(), bench.document().history().count()),
        (DUEL, 0)
    );
}

#[test]
fn deleting_takes_an_objects_line_and_leaves_the_comment_above_it() {
    let mut bench = open(DUEL);
    let north = bench.find("north");
    bench.step(|draft| draft.delete(&[north]));
    let line = DUEL
        .split_inclusive('\n')
        .find(|line| line.contains("north"))
        .unwrap();
    assert_changes(&bench, line, "");
    bench.undo();
    assert_eq!(bench.selection(), [north], "what comes back is selected");
}

#[test]
fn placing_adds_a_line_with_an_unused_id_and_lists_the_kinds_mod() {
    let mut bench = open(DUEL);
    for _ in 0..2 {
        bench.step(|draft| draft.place(&sketch("works:lever", vec3(1.0, 0.0, -2.0))));
    }
    let lines = r#"        (id: "lever", kind: "works:lever", at: (1, 0, -2)),
        (id: "lever-2", kind: "works:lever", at: (1, 0, -2)),
    ],"#;
    let listed = DUEL.replace(r#"{ "base": "1" }"#, r#"{ "base": "1", "works": "2.3" }"#);
    assert_eq!(bench.text(), listed.replace("    ],", lines));
    bench.assert_sound();
}

#[test]
fn an_object_written_over_several_lines_gets_a_line_for_a_new_field() {
    let mut bench =
        room_with("(\n  id: \"a\",\n  kind: \"base:rock\", // grey\n  at: (0, 0, 0) // here\n),");
    let rock = bench.find("a");
    bench.step(|draft| draft.set_yaw(rock, 45.0));
    assert!(
        bench
            .text()
            .contains("// grey\n  at: (0, 0, 0), // here\n  yaw: 45\n),"),
        "{}",
        bench.text()
    );
}

#[test]
fn room_settings_are_added_before_the_objects_and_go_when_reset() {
    let mut bench = open(DUEL);
    bench.step(|draft| {
        draft.set_setting(&["moon", "yaw"], Some(&Value::Number(10.0)))?;
        draft.set_setting(&["fog", "end"], Some(&Value::Number(50.0)))?;
        draft.set_setting(&["moon", "brightness"], Some(&Value::Number(0.5)))
    });
    assert_changes(
        &bench,
        "    objects",
        "    fog: (end: 50),\n    moon: (yaw: 10, brightness: 0.5),\n    objects",
    );
    assert_eq!(bench.document().room().atmosphere.moon.brightness.0, 0.5);
    let all = [["moon", "yaw"], ["fog", "end"], ["moon", "brightness"]];
    bench.step(|draft| {
        all.iter()
            .try_for_each(|path| draft.set_setting(path, None))
    });
    assert_eq!(bench.text(), DUEL);
}

#[test]
fn a_files_encoding_and_line_endings_are_kept_for_new_lines_too() {
    let utf16 = |text: &str| -> Vec<u8> {
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    let (mut windows, mut plain) = (open(utf16(DUEL)), open(DUEL));
    for bench in [&mut windows, &mut plain] {
        let rock = bench.step(|draft| draft.place(&sketch("base:rock", Vec3::X)));
        bench.step(|draft| draft.make_prefab(&[rock], "Štone"));
        bench.step(|draft| draft.set_setting(&["fog", "end"], Some(&Value::Number(50.0))));
    }
    assert_eq!(windows.document().contents().bytes(), utf16(&plain.text()));
}

#[test]
fn a_missing_mods_objects_are_placeholders_that_move_and_keep_all_else() {
    let written = r#"(id: "it", kind: "gone:thing", at: (1, 0, 1), size: (2., 3, 4), props: {"k":1e3, /* why */ "t": "x"})"#;
    let mut bench = room_with(written);
    let it = bench.find("it");
    let thing = bench.scene().things_of(it).next().unwrap();
    assert_eq!(
        (thing.icon, thing.size),
        (Some(authoring::Icon::Placeholder), vec3(2.0, 3.0, 4.0))
    );
    bench.step(|draft| draft.transform(&[it], Transform::Move(Vec3::X)));
    assert!(
        bench
            .text()
            .contains(&written.replace("(1, 0, 1)", "(2, 0, 1)"))
    );
}

#[test]
fn an_object_that_cannot_be_read_is_kept_and_can_be_rewritten() {
    let broken = r#"(id: "odd", kind: "base:rock", at: (1, 2))"#;
    let mut bench = room_with(broken);
    let all: Vec<Target> = bench.document().keys().map(Target::from).collect();
    bench.step(|draft| draft.transform(&all, Transform::Move(Vec3::X)));
    assert!(bench.text().contains(broken));
    let odd = bench.find("odd");
    bench
        .step(|draft| draft.set_text(odd, &format!("{} // mended", broken.replace("2)", "0, 2)"))));
    assert_eq!(bench.at("odd"), vec3(1.0, 0.0, 2.0));
    bench.assert_sound();
}

#[test]
fn an_edit_that_fails_halfway_changes_nothing() {
    let mut bench = open(DUEL);
    let both = ["start", "north"].map(|name| bench.find(name));
    let refusal = bench.edit("Move", |draft| {
        draft.transform(&both, Transform::Move(Vec3::NEG_Z * 9999.0))
    });
    assert!(refusal.unwrap_err().message.contains("out of range"));
    bench.commit();
    assert_eq!(
        (bench.text().as_str(), bench.document().history().count()),
        (DUEL, 0)
    );
    assert_eq!(
        bench.scene().things_of(both[0]).next().unwrap().at,
        vec3(0.0, 0.0, 3.5)
    );
}

#[test]
fn renaming_takes_references_along_and_refuses_a_taken_id() {
    let lever = r#"(id: "lever", kind: "works:lever", at: (0, 0, 0), props: { "opens": "start", "note": "start" })"#;
    let mut bench = room_with(lever);
    let start = bench.find("start");
    assert!(
        bench
            .edit("Rename", |draft| draft.rename(start, "lever"))
            .is_err()
    );
    bench.step(|draft| draft.rename(start, " way \"in\" "));
    assert_eq!(
        bench.prop("lever", "opens"),
        Value::Object("way \"in\"".into())
    );
    assert_eq!(bench.prop("lever", "note"), Value::Text("start".into()));
    bench.assert_sound();
}
