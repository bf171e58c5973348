use super::*;

/// `near` and `aside` are in the blade's way, and the others aren't.
fn ring() -> Setup {
    let places = [
        ("near", 0.0, -1.5),
        ("aside", -1.4, -1.0),
        ("far", 1.8, -1.8),
        ("behind", 0.0, 1.5),
    ];
    arena(&places.map(|(id, x, z)| rival(id, x, z, 180.0)).concat())
}

fn dealt(action: &str) -> [f32; 4] {
    let duel = Duel::of(&ring(), &[(1, action)], &[]);
    ["near", "aside", "far", "behind"].map(|id| duel.dealt_to(id))
}

#[test]
fn a_blade_strikes_those_that_it_passes_through_and_no_others() {
    assert_eq!(dealt("swing"), [7.0, 7.0, 0.0, 0.0]);
}

#[test]
fn a_window_that_opens_and_closes_within_one_tick_still_strikes() {
    assert_eq!(dealt("flick"), [7.0, 7.0, 0.0, 0.0]);
}

#[test]
fn a_blade_that_stays_in_a_foe_strikes_once_for_each_window() {
    assert_eq!(dealt("saw"), [14.0, 0.0, 0.0, 0.0]);
}

#[test]
fn a_blade_does_not_strike_through_a_wall() {
    let setup =
        arena(&(rival("foe", 0.0, -1.5, 180.0) + &wall("screen", (0.0, -0.75), (4.0, 3.0, 0.2))));
    assert_eq!(Duel::of(&setup, &[(1, "swing")], &[]).dealt_to("foe"), 0.0);
}
