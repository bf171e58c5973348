use library::Home;

use crate::*;

#[test]
fn a_tuned_object_becomes_a_kind_that_a_fresh_start_can_play() {
    let root = tempfile::tempdir().unwrap();
    let (home, mut bench) = (Home::within(root.path()), open(DUEL));
    let left = bench.find("left");
    bench.step(|draft| draft.set_size(left, Some(Vec3::splat(3.2))));
    assert_eq!(
        bench
            .save_as_kind(left, "Big \"Brute\"", &home)
            .unwrap()
            .as_ref(),
        "mine:big-brute"
    );
    assert!(
        bench
            .text()
            .contains(r#"(id: "left", kind: "mine:big-brute", at: (-3.6, 0, -1.5)),"#)
    );
    assert!(
        bench
            .save_as_kind(left, "Big \"Brute\"", &home)
            .unwrap_err()
            .message
            .contains("already")
    );

    // A kind can be like one of the user's own, and a name that gives a taken id gets another.
    bench.step(|draft| draft.set_prop(left, "reach", Some(&Value::Number(2.0))));
    assert_eq!(
        bench
            .save_as_kind(left, "big brute", &home)
            .unwrap()
            .as_ref(),
        "mine:big-brute-2"
    );

    let mut problems = Problems::default();
    let mut library = Library::built_in(&mut problems);
    library.add_own(&home, &mut problems);
    assert_eq!(problems.iter().len(), 0);
    let review = authoring::review(
        bench.document().contents(),
        "room.ron",
        &AvailableMods::of(library),
        &SANDBOX,
        |_| true,
    );
    let setup = review.setup.unwrap();
    let brute = &setup.layout.placements[2];
    let numbers = ["health", "reach"].map(|name| brute.props.get(name).cloned());
    assert_eq!(
        (numbers, brute.scale),
        ([5.0, 2.0].map(|n| Some(Value::Number(n))), Vec3::splat(2.0))
    );
    assert!(
        brute.kind.tags.contains("corruption")
            && setup.catalogue.material(&brute.kind.id, "flesh").is_some()
    );
}

#[test]
fn a_broken_own_mod_is_a_warning_and_stops_no_other_room() {
    let root = tempfile::tempdir().unwrap();
    let (home, mut bench) = (Home::within(root.path()), open(DUEL));
    bench
        .save_as_kind(bench.find("left"), "Brute", &home)
        .unwrap();
    std::fs::write(home.own_mod().join("kinds/brute.ron"), "(like: ").unwrap();
    let (mut library, mut problems) = (Library::default(), Problems::default());
    library.add_own(&home, &mut problems);
    assert_eq!(
        (
            problems.count(content::Severity::Warning),
            problems.iter().len()
        ),
        (1, 1)
    );
    assert_eq!(library.all().len(), 0);
}

#[test]
fn a_kind_that_is_like_nothing_or_like_itself_is_an_error() {
    let manifest =
        r#"(id: "m", name: "M", version: "1.0.0", api: "1.0", depends: { "base": "1" })"#;
    let files = [
        ("mod.ron", manifest),
        ("kinds/a.ron", r#"(like: "m:a", name: "A")"#),
        ("kinds/b.ron", r#"(like: "base:rok", name: "B")"#),
        (
            "kinds/c.ron",
            r#"(like: "base:wall", name: "C", props: { "ruin": 2 })"#,
        ),
    ];
    let mut problems = Problems::default();
    let mut library = Library::built_in(&mut problems);
    library.add(ModFiles::of("m", files).unwrap(), &mut problems);
    content::Catalogue::merge(&library.all(), &mut problems);
    let mut messages: Vec<_> = problems
        .iter()
        .map(|problem| problem.message.as_str())
        .collect();
    messages.sort_unstable();
    assert_eq!(
        messages,
        [
            "`m:a` doesn't lead to a whole kind",
            "there is no kind `base:rok`",
            "this breaks the kind `base:wall`: `ruin` must be from 0 to 1"
        ]
    );
}
