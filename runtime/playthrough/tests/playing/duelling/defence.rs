use super::*;

/// The rival's blow lands in tick 31.
fn against(blow: &str, presses: &[(u64, &str)]) -> (f32, Vec<ClashOutcome>) {
    let duel = Duel::of(&face_to_face(), presses, &[(1, perform(blow))]);
    (duel.taken(), duel.clashes)
}

#[test]
fn a_roll_is_invulnerable_only_in_its_window() {
    assert_eq!(
        against("crush", &[(22, "roll")]),
        (0.0, vec![ClashOutcome::Dodged])
    );
    assert_eq!(against("crush", &[(31, "roll")]), (40.0, vec![]));
    assert_eq!(against("crush", &[(10, "roll")]), (40.0, vec![]));
}

#[test]
fn a_block_takes_its_share_off_and_costs_effort() {
    let duel = Duel::of(&face_to_face(), &[(1, "+guard")], &[(1, perform("jab"))]);
    assert_eq!(
        (duel.taken(), duel.game.life().effort.now, duel.clashes),
        (8.0, 60.0, vec![ClashOutcome::Blocked])
    );
}

#[test]
fn a_guard_is_no_use_from_behind_or_against_what_cannot_be_blocked() {
    assert_eq!(against("crush", &[(1, "+guard")]), (40.0, vec![]));
    let behind = arena(&rival("foe", 0.0, 1.5, 0.0));
    assert_eq!(
        Duel::of(&behind, &[(1, "+guard")], &[(1, perform("jab"))]).taken(),
        40.0
    );
}

#[test]
fn a_guard_breaks_when_its_effort_is_gone() {
    let duel = Duel::of(
        &face_to_face(),
        &[(1, "+guard")],
        &[1, 71, 141].map(|tick| (tick, perform("jab"))),
    );
    assert_eq!(
        duel.clashes,
        [
            ClashOutcome::Blocked,
            ClashOutcome::Blocked,
            ClashOutcome::GuardBroken
        ]
    );
    assert_eq!(duel.moves(), [(171, "reel")]);
}

#[test]
fn a_parry_needs_its_window_and_a_blow_that_can_be_parried() {
    assert_eq!(
        against("jab", &[(22, "parry")]),
        (0.0, vec![ClashOutcome::Parried])
    );
    assert_eq!(against("jab", &[(10, "parry")]), (40.0, vec![]));
    assert_eq!(against("crush", &[(22, "parry")]), (40.0, vec![]));
}

#[test]
fn absorption_takes_its_share_of_its_own_type_alone() {
    assert_eq!(
        [against("burn", &[]).0, against("jab", &[]).0],
        [26.0, 40.0]
    );
}

#[test]
fn poise_wears_down_to_a_stagger_and_comes_back_with_a_rest() {
    let clashes = |last: u64, deeds: &[(u64, ObjectCommand)]| {
        Duel::of(
            &face_to_face(),
            &[1, 70, last].map(|tick| (tick, "attack")),
            deeds,
        )
        .clashes
    };
    assert_eq!(clashes(140, &[]), [ClashOutcome::Staggered]);
    assert_eq!(clashes(200, &[]), []);
    assert_eq!(clashes(140, &[(100, perform("brace"))]), []);
}

#[test]
fn a_stagger_cuts_an_attack_short() {
    let duel = Duel::of(
        &face_to_face(),
        &[1, 70, 140].map(|tick| (tick, "attack")),
        &[(135, perform("jab"))],
    );
    assert_eq!(duel.taken(), 0.0);
}

#[test]
fn a_body_that_blocks_bars_the_way() {
    assert_at(
        Duel::of(&face_to_face(), &[(1, "+forward")], &[]).game.at(),
        0.0,
        -0.7,
    );
}

#[test]
fn a_guard_covers_the_angle_that_its_kind_gives() {
    let behind = rival("foe", 0.0, 1.5, 0.0);
    let all_round = r#"[(kind: "extra:duellist", body: (guard: (angle: 180)))]"#;
    let setup = patched_arena(all_round, &behind);
    let duel = Duel::of(&setup, &[(1, "+guard")], &[(1, perform("jab"))]);
    assert_eq!(duel.taken(), 8.0);
}

#[test]
fn sparks_that_start_ahead_of_a_body_do_so_whichever_way_it_faces() {
    for (yaw, ahead) in [(0.0, Vec3::NEG_Z), (90.0, Vec3::NEG_X), (180.0, Vec3::Z)] {
        let duel = Duel::of(&arena(&rival("foe", 3.0, 0.0, yaw)), &[], &[]);
        let frame = duel.game.playthrough.frame();
        let foe = frame.poses.iter().find(|pose| pose.at.x == 3.0).unwrap();
        let cue = sim::VisualCue {
            tick: frame.tick,
            moment: content::Moment::Blocks,
            object: foe.id,
            kind: foe.kind.clone(),
            at: foe.at,
        };
        let start = frame.offset_from(&cue, Vec3::new(0.0, 1.3, -0.5));
        assert_near(
            start.distance(Vec3::new(3.0, 1.3, 0.0) + ahead / 2.0),
            0.0,
            0.001,
        );
    }
}
