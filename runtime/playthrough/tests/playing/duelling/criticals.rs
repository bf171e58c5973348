//! The duellist's blows do 10, and its critical ratio is 1.5.

use super::*;

#[test]
fn a_riposte_after_a_parry_multiplies_the_critical_ratio_by_two_and_a_half() {
    let duel = Duel::of(
        &face_to_face(),
        &[(22, "parry"), (60, "attack")],
        &[(1, perform("jab"))],
    );
    assert_eq!(
        (duel.dealt_to("foe"), duel.clashes),
        (37.5, vec![ClashOutcome::Parried, ClashOutcome::Riposted])
    );
}

#[test]
fn the_opening_closes_when_its_victim_recovers() {
    let duel = Duel::of(
        &face_to_face(),
        &[(22, "parry"), (160, "attack")],
        &[(1, perform("jab"))],
    );
    assert_eq!(duel.dealt_to("foe"), 10.0);
}

#[test]
fn a_backstab_multiplies_it_by_two_and_strikes_only_its_victim() {
    let setup = arena(&(rival("foe", 0.0, -1.5, 20.0) + &rival("other", 1.5, 0.0, 90.0)));
    let duel = Duel::of(&setup, &[(1, "attack")], &[]);
    assert_eq!((duel.dealt_to("foe"), duel.dealt_to("other")), (30.0, 0.0));
}

#[test]
fn there_is_no_backstab_from_the_side() {
    let duel = Duel::of(
        &arena(&rival("foe", 0.0, -1.5, 60.0)),
        &[(1, "attack")],
        &[],
    );
    assert_eq!(duel.moves(), [(1, "cut")]);
}

#[test]
fn a_broken_guard_opens_its_victim_to_a_riposte() {
    let duel = Duel::of(
        &face_to_face(),
        &[5, 70, 140].map(|tick| (tick, "attack")),
        &[(1, ObjectCommand::Guard(true))],
    );
    assert_eq!(
        duel.clashes,
        [
            ClashOutcome::Blocked,
            ClashOutcome::GuardBroken,
            ClashOutcome::Riposted
        ]
    );
    assert_eq!(duel.dealt_to("foe"), 37.5);
}

#[test]
fn a_foe_never_ripostes_even_if_it_is_of_a_kind_that_could() {
    let twin = include_str!("duellist.ron").replace("\"players\"", "\"rivals\"");
    let files = [&FILES[..], &[("kinds/twin.ron", twin.as_str())]].concat();
    let objects = r#"
        (id: "start", kind: "base:start", at: (0, 0, 0), props: { "player": "extra:duellist" }),
        (id: "foe", kind: "extra:twin", at: (0, 0, -1.5), yaw: 180)"#;
    let mut deeds = Vec::from_iter((0..5).map(|blow| (1 + 61 * blow, perform("return"))));
    deeds.push((310, perform("riposte")));
    let duel = Duel::of(&modded(&files, objects), &[(1, "+guard")], &deeds);
    assert_eq!(
        (duel.clashes.last(), duel.taken()),
        (Some(&ClashOutcome::GuardBroken), 20.0)
    );
}

#[test]
fn a_backstab_reaches_as_far_round_as_its_angle() {
    let wide =
        r#"[(kind: "extra:duellist", body: (moves: { "backstab": (critical: (angle: 70)) }))]"#;
    let setup = patched_arena(wide, &rival("foe", 0.0, -1.5, 60.0));
    assert_eq!(
        Duel::of(&setup, &[(1, "attack")], &[]).moves(),
        [(1, "backstab")]
    );
}
