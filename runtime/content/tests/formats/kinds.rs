use content::Activity;

use crate::*;

#[test]
fn each_mistake_in_a_mod_is_marked_where_it_stands_with_its_fix() {
    let body = r#"body: (radius: 1, height: 2, team: "", health: "$health")"#;
    let kind = |rest: &str| ("kinds/new.ron", format!(r#"(name: "", {rest})"#));
    let health = |declared: &str| kind(&format!(r#"props: {{ {declared} }}, {body}"#));
    let moving = |rest: &str| {
        kind(&format!(
            r#"body: (radius: 1, height: 1, health: 1, team: "", moves: {{ "jab": (seconds: 1, {rest}) }})"#
        ))
    };
    let table = |column: &str, cell: &str| {
        (
            "tables/t.ron",
            format!(r#"(columns: {{ "c": {column} }}, rows: [(id: "a", c: {cell})])"#),
        )
    };
    let manifest = |meant, typed| ("mod.ron", MANIFEST.replace(meant, typed));
    let mistakes = [
        (
            manifest("\"1.0\"", "\"1.7\", shaders: []"),
            "\"1.7",
            "this mod is for API 1.7",
        ),
        (
            manifest("\"1.0\"", "\"2.0\""),
            "\"2.0",
            "update Night Falls",
        ),
        (manifest("\"1.0.0\"", "\"one\""), "\"one", "not a version"),
        (manifest("\"toy\"", "\"My Mod\""), "\"My", "lower-case"),
        (
            health(r#""health": (type: Number(0, 9), default: 1)"#),
            "\"$health",
            "doesn't suit",
        ),
        (
            kind(&format!(
                "solids: [{}]",
                "(shape: Box(1, 1, 1)),".repeat(65)
            )),
            "solids",
            "65 solids in this kind",
        ),
        (
            kind(&format!(
                r#"body: (radius: 1, height: 1, health: 1, team: "{}")"#,
                "x".repeat(65)
            )),
            "team",
            "65 bytes in this name",
        ),
        (
            moving(&format!(
                "hits: [{}]",
                "(at: 0, reach: 1, damage: 1),".repeat(33)
            )),
            "\"jab",
            "33 hits and shots",
        ),
        (
            moving(r#"shots: [(at: 0, kind: "toy:new", from: (0, 0, 0))]"#),
            "\"toy:new",
            "can't be shot",
        ),
        (
            kind(
                "projectile: (radius: 1, speed: 1, damage: 1, seconds: 1), solids: [(shape: Box(1, 1, 1))]",
            ),
            "projectile",
            "can't have a `body` or `solids`",
        ),
        (
            (
                "settings.ron",
                r#"{ "pace": (type: Number(1, 2), default: 3) }"#.into(),
            ),
            "3",
            "must be from 1 to 2",
        ),
        (
            health(r#""helth": (type: Number(1, 9), default: 1)"#),
            "\"$health",
            "did you mean `helth`?",
        ),
        (
            health(r#""health": (type: Number(-5, 9), default: 1)"#),
            "\"$health",
            "doesn't suit",
        ),
        (
            health(r#""health": (type: Flag, default: true)"#),
            "\"$health",
            "doesn't suit",
        ),
        (
            health(r#""health": (type: Number(1, 9), default: 10)"#),
            "10",
            "from 1 to 9",
        ),
        (
            kind(r#"body: (radius: 1, height: 1, health: 1, team: "", absorbs: { "fire": 35 })"#),
            "35",
            "0.35 is 35%",
        ),
        (
            moving(r#"hits: [(at: 0, reach: 1, damage: 1, force: (type: "frost"))]"#),
            "\"frost",
            "`damage_types` has `frost`",
        ),
        (
            moving(r#"combo: (opens: 0.5, next: "hook")"#),
            "\"hook",
            "no move `hook`",
        ),
        (
            moving("critical: (on: Riposte, times: 2.5, reach: 2)"),
            "critical",
            "only players riposte",
        ),
        (
            moving("blade: (damage: 1, windows: [(0, 1)])"),
            "blade",
            "has an `edge`",
        ),
        (
            moving("invulnerable: (0.6, 0.2)"),
            "(0.6",
            "closes before it opens",
        ),
        (table("Kind", r#""ghost""#), "\"ghost", "ghost"),
        (
            table(r#"Row("t")"#, r#""gone""#),
            "\"gone",
            "no row of `t` called `gone`",
        ),
        (
            table(r#"Choice("lamp", "mood")"#, r#""wlid""#),
            "\"wlid",
            "did you mean `wild`?",
        ),
        (
            table(r#"Amounts("lamp")"#, r#"{ "cuont": 1 }"#),
            "\"cuont",
            "did you mean `count`?",
        ),
        (table("Number", "1, d: 2"), "d: 2", "no column `d`"),
        (table("Number", r#"1), (id: "a""#), "\"a\")", "two rows `a`"),
        (
            kind("solids: [(shape: Box(1, -1, 1))]"),
            "-1",
            "out of range",
        ),
        (
            kind("solids: [(shape: Bax(1, 1, 1))]"),
            "Bax",
            "did you mean `Box`?",
        ),
        (
            kind(r#"look: (parts: [(shape: Sphere(1), material: "gold")])"#),
            "\"gold",
            "no material `gold`",
        ),
        (
            kind(r#"look: (clips: { "a": (plays: Wounded, tracks: { "arm": () }) })"#),
            "\"arm",
            "no part `arm`",
        ),
        (
            kind(r#"look: (clips: { "a": (plays: During("kick"), tracks: {}) })"#),
            "\"kick",
            "no move `kick`",
        ),
        (
            kind("look: (parts: [(shape: Taper(bottom: 0, top: 0, height: 1, sides: 4))])"),
            "look",
            "no volume",
        ),
        (kind("player: (controls: {})"), "player", "needs a `body`"),
        (
            ("actions.ron", r#"[(id: "a", keys: ["Spcae"])]"#.into()),
            "\"Spcae",
            "did you mean `Space`?",
        ),
        (
            ("patches.ron", r#"[(kind: "toy:lmap", props: {})]"#.into()),
            "\"toy:lmap",
            "did you mean `toy:lamp`?",
        ),
        (
            (
                "patches.ron",
                r#"[(kind: "toy:lamp", props: { "count": 0 })]"#.into(),
            ),
            "0",
            "from 1 to 9",
        ),
    ];
    for ((file, text), culprit, words) in mistakes {
        let problems = &mut Problems::default();
        catalogue(&[(file, &text)], problems);
        assert_one(problems.iter().as_slice(), &text, culprit, words);
        assert_eq!(
            problems.iter().next().unwrap().position().unwrap().0,
            format!("toy/{file}")
        );
    }
}

#[test]
fn a_clip_passes_through_its_keys_without_overshooting_and_carries_the_parts_inside() {
    let arm = r#"(name: "", look: (
        parts: [(name: "arm", at: (0, 1, 0), parts: [(at: (0, -1, 0))])],
        clips: {
            "rise": (plays: Always(10), tracks: { "arm": (shift: [(0, (0, 0, 0)), (0.1, (0, 2, 0)), (1, (0, 3, 0))]) }),
            "lift": (plays: Wounded, tracks: { "arm": (turn: [(0, (0, 0, 0)), (1, (180, 0, 0))]) }),
        }))"#;
    let catalogue = catalogue(&[("kinds/arm.ron", arm)], &mut Problems::default());
    let kind = catalogue.kind(&"toy:arm".parse().unwrap()).unwrap();
    let hand = |seconds, wounded| {
        kind.look.pose(
            &Activity {
                seconds,
                wounded,
                ..Activity::default()
            },
            &kind.defaults,
        )[1]
        .at
    };
    assert!(hand(1.0, 0.0).abs_diff_eq([0.0, 2.0, 0.0].into(), 1e-4));
    assert!(hand(11.0, 0.5).abs_diff_eq([0.0, 3.0, -1.0].into(), 1e-4));
    let heights: Vec<_> = (0..100)
        .map(|tenth| hand(f64::from(tenth) / 10.0, 0.0).y)
        .collect();
    assert!(heights.is_sorted() && heights[99] <= 3.0, "{heights:?}");
}
