use content::{Color, Value};
use glam::Vec3;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::*;

#[test]
fn a_room_as_people_save_or_type_it_reads_as_a_clean_one() {
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{ROOM}")
            .encode_utf16()
            .flat_map(order)
            .collect()
    };
    let typed = [
        ROOM.into(),
        format!("\u{feff}{ROOM}"),
        ROOM.replace('\n', "\r\n"),
        ROOM.replace("    ", "\t").trim_end().into(),
        format!("{ROOM}// The end, with no line break."),
        ROOM.replace("format: 1", "format: 1.0")
            .replace(": 5", ": 5.0"),
        ROOM.replace("(1, 2, -3)", "[+1., 2e0, -3.00,]"),
        ROOM.replace("(1, 2, -3)", "(.1e1, 2.e0, -.3E1)"),
        ROOM.replace("#ff0088", "F08"),
        ROOM.replace("\n(", "\nRoom(")
            .replace("(id:", "/* one */ Object(id:"),
        ROOM.replace("size: (4, 2, 1)", "size: Some((4, 2, 1))"),
    ];
    for bytes in typed
        .map(String::into_bytes)
        .into_iter()
        .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
    {
        let (layout, problems) = lay_out(&bytes);
        assert!(problems.is_empty(), "{}", problems[0]);
        let layout = layout.unwrap();
        let lamp = &layout.placements[1];
        assert_eq!(
            (layout.name.as_str(), lamp.at, lamp.scale),
            ("Café", Vec3::new(1.0, 2.0, -3.0), Vec3::new(2.0, 1.0, 0.5))
        );
        assert_eq!(lamp.props.get("count"), Some(&Value::Number(5.0)));
        assert_eq!(
            lamp.props.get("color"),
            Some(&Value::Color(Color([255, 0, 136])))
        );
        assert_eq!(lamp.props.get("mood"), Some(&Value::Text("calm".into())));
    }
}

#[test]
fn a_file_in_a_legacy_encoding_is_refused_at_its_first_odd_character() {
    let latin1: Vec<u8> = ROOM.chars().map(|c| c as u8).collect();
    assert_one(&lay_out(&latin1).1, ROOM, "é", "save it as UTF-8");
}

#[test]
fn text_from_a_file_cannot_drive_the_terminal() {
    let room = ROOM.replace("toy:lamp", "\u{1b}[2J\u{9b}\\n\\u{1b}]0;");
    let shown = lay_out(room.as_bytes()).1[0].to_string();
    assert!(
        !shown.chars().any(|c| c.is_control() && c != '\n'),
        "{shown:?}"
    );
    assert!(shown.lines().next().unwrap().ends_with("]0;`"), "{shown:?}");
}

#[test]
fn no_damage_to_a_room_causes_a_panic_or_a_refusal_with_no_reason() {
    let scraps = [
        "", "(", ")", "[", "]", "{", "\"", "'", ",", ":", "\\", "é", "\u{a0}", "\r", "\n", "/*",
        "//", "#", "r#\"", "-", "1e99", "0x", "..", "None", "b'",
    ];
    let edits = prop::collection::vec(
        (
            any::<prop::sample::Index>(),
            0usize..6,
            prop::sample::select(scraps.to_vec()),
        ),
        1..4,
    );
    let config = Config {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let survives = |edits: Vec<(prop::sample::Index, usize, &str)>| {
        let mut text: Vec<char> = ROOM.chars().collect();
        for (place, cut, scrap) in edits {
            let from = place.index(text.len());
            text.splice(from..(from + cut).min(text.len()), scrap.chars());
        }
        let (layout, problems) = lay_out(String::from_iter(text).as_bytes());
        prop_assert!(layout.is_some() || !problems.is_empty());
        for problem in problems {
            let (path, line, column) = problem.position().unwrap();
            let place = format!("{path}:{line}:{column}");
            prop_assert!(
                problem.to_string().contains(&place),
                "{} lacks {}",
                problem,
                place
            );
        }
        Ok(())
    };
    TestRunner::new(config).run(&edits, survives).unwrap();
}
