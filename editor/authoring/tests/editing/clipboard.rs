use crate::*;

const PAIR: &str = r#"
        (id: "gate", kind: "base:gate", at: (2, 0, 0)),
        (id: "lever", kind: "works:lever", at: (6, 0, 0), props: { "opens": "gate" }),"#;

#[test]
fn copied_text_is_the_objects_own_lines() {
    let bench = open(DUEL);
    let text = bench.document().copy(&[bench.find("start")]).unwrap();
    assert_eq!(
        text,
        "(id: \"start\", kind: \"base:start\", at: (0, 0, 3.50)),\n"
    );
}

#[test]
fn doubles_get_their_own_ids_and_refer_to_each_other() {
    let mut bench = room_with(PAIR);
    let pair = ["gate", "lever"].map(|name| bench.find(name));
    bench.step(|draft| draft.duplicate(&pair, Vec3::Z));
    bench.step(|draft| draft.duplicate(&pair[1..], Vec3::Z));
    assert_eq!(bench.at("gate-2"), vec3(2.0, 0.0, 1.0));
    let opened = ["lever", "lever-2", "lever-3"].map(|lever| bench.prop(lever, "opens"));
    assert_eq!(
        opened,
        ["gate", "gate-2", "gate"].map(|gate| Value::Object(gate.into()))
    );
}

#[test]
fn one_object_lines_a_list_and_a_whole_room_all_paste() {
    let rock = r#"(id: "rock", kind: "base:rock", at: (9, 0, 9))"#;
    let forms = [
        rock.to_string(),
        format!("  // mine\r\n  {rock}, // the end"),
        format!("[{rock}]"),
        format!("// A room.\n(format: 1, name: \"Other\", objects: [{rock}])"),
    ];
    for form in forms {
        let mut bench = open(DUEL);
        bench.step(|draft| draft.paste(&form));
        assert_eq!(
            bench.text(),
            DUEL.replace("    ],", &format!("        {rock},\n    ],")),
            "{form}"
        );
    }
}

#[test]
fn text_that_is_not_objects_pastes_nothing() {
    let half = r#"(id: "a", kind: "base:rock", at: (0, 0, 0)), (id: "b", knid: "base:rock")"#;
    for text in ["", "Dear reader,", "42", "[]", "(objects: 3)", half] {
        let mut bench = open(DUEL);
        assert!(
            bench.edit("Paste", |draft| draft.paste(text)).is_err(),
            "{text}"
        );
        assert_eq!(bench.text(), DUEL);
    }
}

#[test]
fn a_copy_takes_its_prefab_and_its_mods_to_another_room() {
    let mut from = room_with(PAIR);
    let pair = ["gate", "lever"].map(|name| from.find(name));
    let copy = from.step(|draft| draft.make_prefab(&pair, "door"));
    let text = from.document().copy(&[copy]).unwrap();

    let mut to = open(DUEL);
    let glow = to.find("glow");
    to.step(|draft| draft.make_prefab(&[glow], "door"));
    for _ in 0..2 {
        to.step(|draft| draft.paste(&text));
    }
    assert_eq!(
        to.document().room().prefabs.keys().collect::<Vec<_>>(),
        ["door", "door-2"]
    );
    assert_eq!(
        [to.at("door/glow"), to.at("door-3/lever")],
        [Vec3::Y * 2.0, Vec3::X * 6.0]
    );
    to.assert_sound();
}
