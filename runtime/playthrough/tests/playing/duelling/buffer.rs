use super::*;

#[track_caller]
fn assert_moves(presses: &[(u64, &str)], expected: &[(u64, &str)]) {
    assert_eq!(Duel::of(&face_to_face(), presses, &[]).moves(), expected);
}

#[test]
fn a_press_lives_for_a_fifth_of_a_second() {
    // The sip ends with tick 60.
    assert_moves(&[(1, "sip"), (49, "attack")], &[(1, "sip"), (61, "cut")]);
    assert_moves(&[(1, "sip"), (48, "attack")], &[(1, "sip")]);
}

#[test]
fn there_is_one_slot_and_the_latest_press_wins() {
    assert_moves(
        &[(1, "sip"), (54, "attack"), (56, "parry")],
        &[(1, "sip"), (61, "parry")],
    );
    assert_moves(
        &[(1, "sip"), (20, "roll"), (56, "attack")],
        &[(1, "sip"), (61, "cut")],
    );
}

#[test]
fn an_attack_in_the_combo_window_goes_on_with_the_combo_at_the_cancel_point() {
    let duel = Duel::of(
        &face_to_face(),
        &[(1, "attack"), (30, "attack"), (120, "attack")],
        &[],
    );
    assert_eq!(duel.moves(), [(1, "cut"), (37, "return"), (120, "cut")]);
    assert_eq!(duel.dealt_to("foe"), 40.0);
}

#[test]
fn an_attack_before_the_combo_window_is_dropped_though_it_would_have_lived() {
    assert_moves(&[(1, "attack"), (26, "attack")], &[(1, "cut")]);
}

#[test]
fn a_roll_is_held_until_the_cancel_point_or_the_end() {
    assert_moves(&[(1, "attack"), (3, "roll")], &[(1, "cut"), (37, "roll")]);
    assert_moves(&[(1, "sip"), (3, "roll")], &[(1, "sip"), (61, "roll")]);
}

#[test]
fn nothing_fires_during_hit_stop() {
    // The thump lands in tick 15, past its cancel point, and holds both for 30 more.
    assert_moves(&[(1, "thump"), (20, "roll")], &[(1, "thump"), (46, "roll")]);
}

#[test]
fn nothing_ages_during_hit_stop() {
    assert_moves(
        &[(1, "thump"), (13, "attack")],
        &[(1, "thump"), (49, "cut")],
    );
}

#[test]
fn a_move_with_uses_runs_out() {
    let duel = Duel::of(
        &face_to_face(),
        &[(70, "sip"), (140, "sip"), (210, "sip")],
        &[(1, perform("jab"))],
    );
    assert_eq!(
        (duel.moves(), duel.taken()),
        (vec![(70, "sip"), (140, "sip")], 30.0)
    );
}
