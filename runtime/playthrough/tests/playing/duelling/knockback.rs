//! The rival's shove throws at 8 m/s, which a friction of 20 stops in 1.6 m.

use super::*;

/// How far back the duellist ends, with `body` patched.
fn thrown(body: &str, presses: &[(u64, &str)], more: &str) -> f32 {
    let patches = format!(
        r#"[
            (kind: "extra:rival", body: (moves: {{
                "shove": (seconds: 1, hits: [(at: 0.5, reach: 3, damage: 1, force: (knockback: 8))]),
            }})),
            (kind: "extra:duellist", body: ({body})),
        ]"#
    );
    let setup = patched_arena(&patches, &(rival("foe", 0.0, -1.5, 180.0) + more));
    Duel::of(&setup, presses, &[(1, perform("shove"))])
        .game
        .at()
        .z
}

#[test]
fn a_hit_throws_its_target_away_from_the_attacker_until_friction_stops_it() {
    assert_near(thrown("friction: 20", &[], ""), 1.6, 0.08);
    assert_near(thrown("friction: 10", &[], ""), 3.2, 0.08);
}

#[test]
fn resistance_takes_its_share_of_the_speed() {
    assert_near(thrown("knockback_resistance: 0.5", &[], ""), 0.4, 0.05);
    assert_near(thrown("knockback_resistance: 1", &[], ""), 0.0, 0.001);
}

#[test]
fn a_wall_stops_a_thrown_body() {
    let behind = wall("wall", (0.0, 1.5), (4.0, 3.0, 1.0));
    assert_near(thrown("friction: 20", &[], &behind), 0.6, 0.03);
}

#[test]
fn a_parried_hit_throws_no_one() {
    assert_near(thrown("friction: 20", &[(22, "parry")], ""), 0.0, 0.001);
}
