use content::Script;

use crate::*;

#[test]
fn each_mistake_in_a_room_is_marked_where_it_stands_with_its_fix() {
    // What was meant, what was typed, where the mark goes, and what is said.
    let mistakes = [
        ("name:", "nmae:", "nmae", "did you mean `name`?"),
        ("size:", "Size:", "Size", "did you mean `size`?"),
        (
            "\"toy:lamp\"",
            "\"toy:lmap\"",
            "\"toy:lmap",
            "did you mean `toy:lamp`?",
        ),
        (
            "\"toy:lamp\"",
            "\"lamp\"",
            "\"lamp\", at",
            "did you mean `toy:lamp`?",
        ),
        (
            "\"toy:lamp\"",
            "\"far:lamp\"",
            "\"far:",
            "the mod `far` isn't loaded",
        ),
        ("\"count\"", "\"cuont\"", "\"cuont", "did you mean `count`?"),
        (": 5", ": 12", "12", "from 1 to 9"),
        (": 5", ": 2.5", "2.5", "a whole number"),
        (": 5", ": \"5\"", "\"5\"", "no quotes"),
        (": 5", ": 5, \"count\": 6", "\"count\": 6", "given twice"),
        (
            "\"count\": 5",
            "\"mood\": \"wilt\"",
            "\"wilt",
            "did you mean `wild`?",
        ),
        (
            "\"count\": 5",
            "\"switch\": \"strat\"",
            "\"strat",
            "did you mean `start`?",
        ),
        ("\"#ff0088\"", "\"pink\"", "\"pink", "a colour"),
        ("\"#ff0088\"", "#ff0088", "#", "put a colour in quotes"),
        (
            "\"lamp\",",
            "\"start\",",
            "\"start\", kind: \"toy:lamp",
            "already called `start`",
        ),
        ("\"lamp\",", "lamp,", "lamp,", "double quotes"),
        ("\"lamp\",", "“lamp”,", "“", "straight double quotes"),
        ("at: (1, 2, -3), ", "", "(id: \"lamp", "`at` is missing"),
        ("(1, 2, -3)", "(1, 2)", "(1, 2)", "three numbers"),
        (
            "(1, 2, -3)",
            "(1, 2, -3,5)",
            "(1, 2, -3,5)",
            "three numbers",
        ),
        ("size:", "yaw: NaN, size:", "NaN", "out of range"),
        ("size:", "yaw: 1e40, size:", "1e40", "out of range"),
        (": 5", ": NaN", "NaN", "from 1 to 9"),
        ("(1, 2, -3)", "(inf, 2, -3)", "inf", "out of range"),
        ("(1, 2, -3)", "(1, 2, 20000)", "20000", "out of range"),
        ("(1, 2, -3)", "(1, 2, −3)", "−", "U+2212"),
        ("(4, 2, 1)", "(4, 0, 1)", "0, 1)", "out of range"),
        (
            "size:",
            "at: (0, 0, 0), size:",
            "at: (0, 0, 0)",
            "given twice",
        ),
        ("3.5)),", "3.5))", "(id: \"lamp", "missing comma"),
        ("format: 1,", "", "(", "add `format: 1`"),
        ("format: 1", "format = 1", "= 1", "write `name: value`"),
        ("format: 1,", "format: 2, portals: [],", "2", "has format 2"),
        (
            "\"toy\": \"1\"",
            "\"toy\": \"one\"",
            "\"one",
            "not a version range",
        ),
        (
            "name:",
            "fog: (start: 9, end: 3), name:",
            "(start",
            "ends before it starts",
        ),
        ("toy:start", "toy:lamp", "objects", "no start"),
        (
            "3.5))",
            "3.5), props: { \"player\": \"toy:lamp\" })",
            "\"toy:lamp\" }",
            "can't be played",
        ),
        ("],\n)", "],\n", "", "ends too early"),
        ("],\n)", "],\n))", ")", "more text after the end"),
    ];
    for (meant, typed, culprit, words) in mistakes {
        let room = ROOM.replacen(meant, typed, 1);
        assert_one(&lay_out(room.as_bytes()).1, &room, culprit, words);
    }
}

#[test]
fn a_file_that_is_no_room_at_all_says_so() {
    assert_one(&lay_out(b"").1, "", "", "holds no value");
    assert_one(&lay_out(b"[Wait(1)]").1, "[Wait(1)]", "[", "not a room");
    let old_mac = ROOM.replace('\n', "\r");
    assert_one(&lay_out(old_mac.as_bytes()).1, &old_mac, "", "LF or CRLF");
    let deep = "[".repeat(100_000);
    assert_one(&lay_out(deep.as_bytes()).1, &deep, "[", "nested too deeply");
}

#[test]
fn a_file_past_a_limit_is_refused_by_that_limit() {
    let values = format!("[{}]", "0,\n".repeat(1_000_001));
    assert_one(
        &lay_out(values.as_bytes()).1,
        &values,
        ",",
        "more than 1000000 values",
    );
    let crowd = ROOM.replace("],", &format!("{}],", "(),\n".repeat(49_999)));
    assert_one(
        &lay_out(crowd.as_bytes()).1,
        &crowd,
        "objects",
        "more than 50000 objects",
    );
}

#[test]
fn one_reading_reports_the_mistakes_of_every_object() {
    let extra = r#"(id: "a", kind: "toy:lamp"), (id: "b", kind: "toy:x", at: (0, 0, 0)),
        (id: "c", kind: "toy:lamp", at: (0, 0, 0), props: { "count": 0, "hue": 1 }), ],"#;
    assert_eq!(
        lay_out(
            ROOM.replace("],", extra)
                .replace("name:", "sky: (color: 1), fgo: (), name:")
                .as_bytes()
        )
        .1
        .len(),
        6
    );
}

#[test]
fn each_mistake_in_a_script_is_marked_where_it_stands_with_its_fix() {
    for (script, culprit, words) in [
        ("[Wait(1), Wiat(1)]", "Wiat", "did you mean `Wait`?"),
        ("[Press(\"atack\")]", "\"atack", "did you mean `attack`?"),
        (
            "[Hold([\"attack\", \"jump\"], 1)]",
            "\"jump",
            "no action `jump`",
        ),
        ("[Hold(\"attack\", 1)]", "\"attack", "expected a list"),
        ("[Press(attack)]", "attack", "double quotes"),
        ("[Wait(-1)]", "-1", "out of range"),
        ("[Wait(0,5)]", "", "decimals take a point"),
        ("[Wait(60000), Wait(60000)]", "[", "more than 86400 seconds"),
        ("[WalkTo(1e9, 0)]", "WalkTo", "outside the world"),
        ("[WalkTo(NaN, 0)]", "WalkTo", "outside the world"),
        ("Wait(1)", "Wait", "expected a list"),
    ] {
        let problems = &mut Problems::default();
        let catalogue = catalogue(&[], problems);
        let source = Source::parse("script.ron".into(), script.as_bytes(), problems).unwrap();
        assert!(Script::read(source, &catalogue, problems).is_none());
        assert_one(problems.iter().as_slice(), script, culprit, words);
    }
}
