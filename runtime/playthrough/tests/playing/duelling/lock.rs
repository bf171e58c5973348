use super::*;

fn target(duel: &Duel) -> Option<&str> {
    Some(
        &duel
            .game
            .playthrough
            .world()
            .object(duel.game.knight().target()?)?
            .name,
    )
}

#[test]
fn a_lock_takes_the_foe_ahead_and_a_second_press_lets_go() {
    let setup = arena(
        &[
            rival("foe", 1.0, -6.0, 0.0),
            rival("aside", -4.0, -2.0, 0.0),
            rival("behind", 0.0, 2.0, 0.0),
        ]
        .concat(),
    );
    assert_eq!(target(&Duel::of(&setup, &[(1, "lock")], &[])), Some("foe"));
    assert_eq!(
        target(&Duel::of(&setup, &[(1, "lock"), (50, "lock")], &[])),
        None
    );
}

#[test]
fn body_and_camera_keep_facing_it_so_that_a_sidestep_circles() {
    let duel = Duel::of(
        &arena(&rival("foe", 0.0, -5.0, 0.0)),
        &[(1, "lock"), (200, "+right")],
        &[],
    );
    let (foe, gaze) = (
        Vec3::new(0.0, 0.0, -5.0),
        duel.game.playthrough.frame().gaze,
    );
    assert_near(duel.game.at().distance(foe), 5.0, 0.1);
    assert!(duel.game.at().x > 4.5 && duel.game.knight().bearing(foe) < 2.0);
    assert_near(gaze.yaw, duel.game.knight().yaw, 2.0);
}

#[test]
fn it_cannot_be_taken_through_a_wall_and_ends_with_death_or_distance() {
    let foe = rival("foe", 0.0, -5.0, 0.0);
    let walled = arena(&(wall("screen", (0.0, -2.0), (4.0, 3.0, 0.2)) + &foe));
    assert_eq!(target(&Duel::of(&walled, &[(1, "lock")], &[])), None);
    for deed in [
        ObjectCommand::Drain(1000.0, None),
        ObjectCommand::Place(Vec3::NEG_Z * 13.0, 0.0),
    ] {
        assert_eq!(
            target(&Duel::of(&arena(&foe), &[(1, "lock")], &[(20, deed)])),
            None
        );
    }
}
