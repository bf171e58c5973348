//! What `check` says can't be reached.

use crate::*;

/// The names in the warnings about a room with a start at the origin and `objects`.
fn unreachable(objects: &str) -> Vec<String> {
    let text = format!(
        r#"(format: 1, name: "", mods: {{ "base": "1" }}, objects: [(id: "start", kind: "base:start", at: (0, 0, 0)), {objects}])"#
    );
    let folder = tempfile::tempdir().unwrap();
    let (path, problems) = (
        folder.path().join("room.ron"),
        &mut content::Problems::default(),
    );
    std::fs::write(&path, text).unwrap();
    authoring::check(
        &[path],
        library::Library::built_in(problems),
        &SANDBOX,
        problems,
    );
    let names = problems.iter().map(|problem| {
        assert!(
            problem.message.starts_with("the player can't get"),
            "{problem}"
        );
        problem.message.split('`').nth(1).unwrap().into()
    });
    names.collect()
}

fn thing(id: &str, kind: &str, [x, y, z]: [f32; 3], props: &str) -> String {
    format!(r#"(id: "{id}", kind: "base:{kind}", at: ({x}, {y}, {z}), props: {{ {props} }}),"#)
}

fn wall(id: &str, [x, y, z]: [f32; 3], size: (f32, f32, f32)) -> String {
    format!(r#"(id: "{id}", kind: "base:wall", at: ({x}, {y}, {z}), size: {size:?}),"#)
}

/// Walls round a square, with a gap 3 m wide in the middle of the south one.
fn yard(id: &str, (x, z): (f32, f32), side: f32) -> String {
    let (half, short) = (side / 2.0, side / 2.0 - 1.5);
    wall(&format!("{id}-n"), [x, 0.0, z - half], (side, 3.0, 0.5))
        + &wall(&format!("{id}-e"), [x + half, 0.0, z], (0.5, 3.0, side))
        + &wall(&format!("{id}-w"), [x - half, 0.0, z], (0.5, 3.0, side))
        + &wall(
            &format!("{id}-se"),
            [x + 1.5 + short / 2.0, 0.0, z + half],
            (short, 3.0, 0.5),
        )
        + &wall(
            &format!("{id}-sw"),
            [x - 1.5 - short / 2.0, 0.0, z + half],
            (short, 3.0, 0.5),
        )
}

/// A yard 8 m square that a portcullis of this `id` shuts.
fn cell(id: &str, (x, z): (f32, f32), props: &str) -> String {
    yard(id, (x, z), 8.0) + &thing(id, "portcullis", [x, 0.0, z + 4.0], props)
}

#[test]
fn a_foe_upstairs_needs_stairs_or_a_lift_that_can_be_sent() {
    let deck = wall("deck", [0.0, 1.95, -10.0], (10.0, 0.2, 10.0))
        + &thing("foe", "corruption", [0.0, 2.15, -10.0], "");
    let lift = thing("lift", "platform", [0.0, 0.0, -3.45], r#""rise": 1.9"#);
    assert_eq!(unreachable(&deck), ["foe"]);
    assert_eq!(
        unreachable(&(deck.clone() + &thing("steps", "steps", [0.0, 0.0, -3.0], ""))),
        [""; 0]
    );
    assert_eq!(unreachable(&(deck.clone() + &lift)), ["foe"]);
    assert_eq!(
        unreachable(
            &(deck + &lift + &thing("lever", "lever", [2.0, 0.0, -3.0], r#""target": "lift""#))
        ),
        [""; 0]
    );
}

#[test]
fn a_gate_counts_as_open_only_if_what_opens_it_can_be_reached_first() {
    let rooms = |lever: [f32; 3], key: &str| {
        cell("first", (-10.0, -10.0), "")
            + &thing("lever", "lever", lever, r#""target": "first""#)
            + &thing(
                "key",
                "usable",
                [-10.0, 0.0, -11.0],
                &format!(r#""sets": "{key}""#),
            )
            + &cell("second", (10.0, -10.0), r#""when": "key""#)
            + &thing("foe", "corruption", [10.0, 0.0, -11.0], "")
    };
    assert_eq!(unreachable(&rooms([3.0, 0.0, 0.0], "key")), [""; 0]);
    assert_eq!(unreachable(&rooms([3.0, 0.0, 0.0], "other")), ["foe"]);
    assert_eq!(
        unreachable(&rooms([12.0, 0.0, -12.0], "key")),
        ["lever", "key", "foe"]
    );
}

#[test]
fn a_room_of_any_size_is_checked() {
    let far = cell("far", (4000.0, -3000.0), "")
        + &thing("shut-in", "corruption", [4000.0, 0.0, -3000.0], "")
        + &thing("free", "corruption", [-4000.0, 0.0, 3000.0], "");
    assert_eq!(unreachable(&far), ["shut-in"]);
    let arena =
        yard("arena", (0.0, 0.0), 400.0) + &thing("outside", "corruption", [0.0, 0.0, -260.0], "");
    assert_eq!(unreachable(&arena), [""; 0]);
    assert_eq!(
        unreachable(&(arena + &wall("plug", [0.0, 0.0, 200.0], (4.0, 3.0, 0.5)))),
        ["outside"]
    );
}
