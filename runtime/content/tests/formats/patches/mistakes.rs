//! What is said of a patch that is wrong, or whose target has gone.

use content::Severity;

use super::*;

/// Asserts that the patch has one problem, of this `severity`, which is marked in its own file.
#[track_caller]
fn assert_marked(patch: &str, severity: Severity, culprit: &str, words: &[&str]) -> Merged {
    let mut merged = patched(patch);
    if patch.starts_with("(room") {
        merged.yard();
    }
    let problems = merged.problems.iter().as_slice();
    for words in words {
        assert_one(problems, &format!("[{patch}]"), culprit, words);
    }
    assert_eq!(problems[0].position().unwrap().0, "mine/patches.ron");
    assert_eq!(problems[0].severity, severity, "{}", problems[0]);
    merged
}

#[test]
fn a_mistake_is_marked_in_the_patch_and_says_whose_definition_it_broke() {
    let guard = |rest: &str| format!("(kind: \"keep:guard\",\n  {rest})");
    let broke = "the kind `keep:guard`";
    for (patch, culprit, words) in [
        (
            guard("player: (camera: (distanse: 9))"),
            "distanse",
            [broke, "did you mean `distance`?"],
        ),
        (
            guard(r#"player: (camera: (distance: "far"))"#),
            "\"far",
            [broke, "number"],
        ),
        (guard("body: (radius: -1)"), "-1", [broke, "out of range"]),
        (
            guard(r#"props: { "health": 51 }"#),
            "51",
            [broke, "from 1 to 50"],
        ),
        (
            guard(r#"props: { "helth": 5 }"#),
            "\"helth",
            [broke, "did you mean `health`?"],
        ),
        (
            guard(r#"remove: ["body.moves.duck"]"#),
            "\"body",
            [broke, "no move `duck`"],
        ),
        (
            guard(r#"remove: ["body.radius"]"#),
            "\"body",
            [broke, "`radius`"],
        ),
        (
            guard(r#"look: (parts: [(name: "horn", material: "hide")])"#),
            "\"hide",
            [broke, "keep:hide"],
        ),
        (
            format!(
                r#"(kind: "keep:start", solids: [{}])"#,
                "(shape: Box(1, 1, 1)),".repeat(65)
            ),
            "",
            ["the kind `keep:start`", "65 solids"],
        ),
        (
            guard(r#"extend: { "name": ["x"] }"#),
            "[\"x",
            [broke, "is no list"],
        ),
        (
            r#"(material: "keep:hide", colour: "red")"#.into(),
            "colour",
            ["the material `keep:hide`", "did you mean `color`?"],
        ),
        (
            r#"(table: "keep:wares", rows: [(id: "salt", prise: 1)])"#.into(),
            "prise",
            ["the table `keep:wares`", "did you mean `price`?"],
        ),
        (
            r#"(dialogue: "keep:porter", remove: ["lines.thanks"])"#.into(),
            "\"lines",
            ["the dialogue `keep:porter`", "`thanks`"],
        ),
        (
            r#"(action: "dodge", keys: ["Crtl"])"#.into(),
            "\"Crtl",
            ["the action `dodge`", "did you mean `Ctrl`?"],
        ),
        (
            r#"(room: "keep:yard", objects: [(id: "left", at: "here")])"#.into(),
            "\"here",
            ["the room `keep:yard`", "breaks"],
        ),
        (
            r#"(replace: Sound("keep:thud"), with: "gone")"#.into(),
            "\"gone",
            ["no sound `mine:gone`", "`keep:thud`"],
        ),
        (
            r#"(knid: "keep:guard")"#.into(),
            "knid",
            ["unknown field", "did you mean `kind`?"],
        ),
        (
            r#"(kind: "castle:guard")"#.into(),
            "\"castle",
            ["isn't loaded", "`depends`"],
        ),
    ] {
        assert_marked(&patch, Severity::Error, culprit, &words);
    }
    let silent = guard(r#"sounds: [(when: Struck, play: "thud")]"#);
    assert_marked(&silent, Severity::Warning, "\"thud", &[broke, "mine:thud"]);
}

#[test]
fn a_target_that_has_gone_is_a_warning_that_names_it_and_the_rest_is_applied() {
    for (patch, culprit, words) in [
        (
            r#"(kind: "keep:cook", name: "")"#,
            "\"keep:cook",
            "no kind `keep:cook`",
        ),
        (
            r#"(material: "keep:fur", metal: 1)"#,
            "\"keep:fur",
            "no material `keep:fur`",
        ),
        (
            r#"(table: "keep:arms", rows: [])"#,
            "\"keep:arms",
            "no table `keep:arms`",
        ),
        (
            r#"(dialogue: "keep:cook", speaker: "")"#,
            "\"keep:cook",
            "no dialogue `keep:cook`",
        ),
        (
            r#"(room: "keep:cellar", name: "")"#,
            "\"keep:cellar",
            "no room `keep:cellar`",
        ),
        (
            r#"(replace: Sound("keep:yell"), with: "keep:thud")"#,
            "\"keep:yell",
            "no sound `keep:yell`",
        ),
        (
            r#"(kind: "keep:guard", props: { "valour": 1 })"#,
            "\"valour",
            "no property `valour`",
        ),
        (
            r#"(kind: "keep:guard", body: (moves: { "kick": (effort: 1) }))"#,
            "\"kick",
            "no move `kick`",
        ),
        (
            r#"(kind: "keep:guard", look: (parts: [(name: "tail", at: (0, 1, 0))]))"#,
            "(name",
            "no part `tail`",
        ),
        (
            r#"(kind: "keep:guard", body: (moves: { "bash": (seconds: 2) }))"#,
            "\"bash",
            "no move `bash`",
        ),
        (
            r#"(kind: "keep:guard", remove: ["tags.tal"])"#,
            "\"tags",
            "did you mean `tall`?",
        ),
        (
            r#"(table: "keep:wares", rows: [(id: "ale", price: 1)])"#,
            "(id",
            "no row `ale`",
        ),
        (
            r#"(room: "keep:yard", objects: [(id: "back", yaw: 5)])"#,
            "(id",
            "no object `back`",
        ),
    ] {
        let both = format!(r#"{patch}, (kind: "keep:guard", props: {{ "health": 7 }})"#);
        let merged = assert_marked(&both, Severity::Warning, culprit, &[words]);
        assert_eq!(health(merged.guard()), Some(&number(7.0)), "{patch}");
    }
}

#[test]
fn a_patch_to_an_optional_mod_that_is_absent_is_passed_over() {
    let manifest =
        r#"(id: "mine", name: "", version: "1.0.0", api: "1.1", optional: { "castle": "1" })"#;
    let patches = r#"(kind: "castle:guard", name: ""), (room: "castle:yard", name: "")"#;
    patched_with(patches, &[("mod.ron", manifest)]).clean();
}

#[test]
fn a_mistake_that_the_target_had_already_is_not_blamed_on_a_patch() {
    let broken = GUARD.replace(
        r#"(when: Felled, play: "thud")"#,
        r#"(when: Felled, play: "thub")"#,
    );
    let keep = [&KEEP[..], &[("kinds/guard.ron", &broken)]].concat();
    let patch = r#"[(kind: "keep:guard", name: "Warder")]"#;
    let merged = merge_all(&[("keep", &keep), ("mine", &[("patches.ron", patch)])]);
    let problems = merged.problems.iter().as_slice();
    assert_one(problems, &broken, "\"thub", "thub");
    assert_eq!(problems[0].position().unwrap().0, "keep/kinds/guard.ron");
}
