//! Kinds that are `like` others.

use super::*;

#[test]
fn like_takes_a_patchs_fields_and_can_be_chained_across_mods() {
    let captain = r#"(like: "keep:guard", name: "Captain", props: { "health": 12 }, tags: ["chief"],
        body: (moves: { "spin": (seconds: 1) }), remove: ["tags.tall"])"#;
    let merged = merge_all(&[
        ("keep", &KEEP),
        ("mine", &[("kinds/captain.ron", captain)]),
        (
            "theirs",
            &[
                ("kinds/admiral.ron", r#"(like: "general", name: "Admiral")"#),
                (
                    "kinds/general.ron",
                    r#"(like: "mine:captain", name: "General", body: (radius: 0.9))"#,
                ),
            ],
        ),
    ])
    .clean();
    let admiral = merged.kind("theirs:admiral");
    let body = admiral.body.as_ref().unwrap();
    assert_eq!((admiral.name.as_str(), body.radius.0), ("Admiral", 0.9));
    assert_eq!(health(admiral), Some(&number(12.0)));
    assert_eq!(Vec::from_iter(&admiral.tags), ["chief", "foe"]);
    assert_eq!(Vec::from_iter(body.moves.keys()), ["duck", "jab", "spin"]);
    assert!(merged.catalogue.material(&admiral.id, "hide").is_some());
    assert_eq!(health(merged.guard()), Some(&number(6.0)));
}

#[test]
fn a_patch_reaches_only_the_kind_that_it_names() {
    let merged = patched_with(
        r#"(kind: "keep:guard", props: { "health": 20 }), (kind: "captain", tags: ["chief"])"#,
        &[(
            "kinds/captain.ron",
            r#"(like: "keep:guard", name: "Captain")"#,
        )],
    )
    .clean();
    let captain = merged.kind("mine:captain");
    assert_eq!(health(captain), Some(&number(6.0)));
    assert!(captain.tags.contains("chief") && !merged.guard().tags.contains("chief"));
}

#[test]
fn a_loop_of_likes_and_a_mistake_in_one_are_marked_in_its_file() {
    for (text, culprit, words) in [
        (
            r#"(like: "captain", name: "")"#,
            "\"captain",
            "doesn't lead to a whole kind",
        ),
        (
            r#"(like: "keep:gaurd", name: "")"#,
            "\"keep",
            "did you mean `keep:guard`?",
        ),
        (
            r#"(like: "keep:guard", name: "", body: (raduis: 1))"#,
            "raduis",
            "did you mean `radius`?",
        ),
    ] {
        let merged = patched_with("", &[("kinds/captain.ron", text)]);
        let problems = merged.problems.iter().as_slice();
        assert_one(problems, text, culprit, words);
        assert_eq!(problems[0].position().unwrap().0, "mine/kinds/captain.ron");
    }
}
