//! Heights, flags, switches and dialogue, as people write them.

use content::{Flags, Heights};

use crate::*;

#[test]
fn heights_are_the_same_however_their_rows_are_parted_and_come_back_as_they_were_written() {
    let clean: Heights = "0 1.5*\n2 3".parse().unwrap();
    for typed in [
        "0 1.5*; 2 3;",
        "\r\n  0,\t1.5*,\r\n\r\n  2, 3\r\n",
        &clean.to_string(),
    ] {
        assert_eq!(typed.parse(), Ok(clean.clone()), "{typed:?}");
    }
    assert_eq!(clean.surface([1.0, 0.5].into()).0, 2.25);
    let wide = "0 ".repeat(258);
    for (typed, cause) in [
        ("1,5 2; 3 4", "`1,5`"),
        ("1 2; 3", "row 2 has 1"),
        ("1 2", "only one"),
        ("1 NaN; 1 1", "`NaN`"),
        (&wide, "more than 257"),
    ] {
        assert!(
            typed
                .parse::<Heights>()
                .unwrap_err()
                .to_string()
                .contains(cause),
            "{typed}"
        );
    }
}

#[test]
fn flags_hold_when_each_is_as_it_is_listed() {
    let set = ["goats".to_owned()].into();
    for (typed, holds) in [
        ("", true),
        ("goats !horn", true),
        (" goats,!horn, ", true),
        ("goats horn", false),
        ("!goats", false),
    ] {
        assert_eq!(
            typed.parse::<Flags>().unwrap().hold_in(&set),
            holds,
            "{typed}"
        );
    }
    assert!("! goats".parse::<Flags>().is_err() && "goats && horn".parse::<Flags>().is_err());
}

#[test]
fn each_mistake_in_a_dialogue_or_a_mechanism_is_marked() {
    let kind = |rest: &str| {
        (
            "kinds/new.ron",
            format!(r#"(name: "", props: {{ "on": (type: Flag, default: false) }}, {rest})"#),
        )
    };
    let lines = |lines: &str| ("dialogue/new.ron", format!("(lines: [{lines}])"));
    for ((file, text), culprit, words) in [
        (
            lines(r#"(id: "later", says: ["Hm."])"#),
            "lines",
            "no line opens",
        ),
        (
            lines(r#"(says: ["Hm."], then: "lator"), (id: "later", says: ["So."])"#),
            "\"lator",
            "did you mean `later`",
        ),
        (
            lines(r#"(when: "Goats", says: ["Hm."])"#),
            "\"Goats",
            "not a flag",
        ),
        (
            kind(r#"switch: (state: "onn", by: Touch)"#),
            "\"onn",
            "did you mean `on`",
        ),
        (
            kind(r#"switch: (state: "on", by: Touch, says: "nobody")"#),
            "\"nobody",
            "no dialogue",
        ),
        (kind("carried: (0, 1, 0)"), "carried", "needs a `switch`"),
    ] {
        let problems = &mut Problems::default();
        catalogue(&[(file, &text)], problems);
        assert_one(problems.iter().as_slice(), &text, culprit, words);
    }
}
