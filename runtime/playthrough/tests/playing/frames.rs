use content::PosedPart;

use crate::*;

/// Where the part of this name is in the object's own space, as the view would pose it.
fn part(game: &Game, object: &str, name: &str) -> PosedPart {
    let world = game.playthrough.world();
    let object = world.objects.iter().rfind(|o| &*o.name == object).unwrap();
    let frame = game.playthrough.frame();
    let pose = frame.pose(object.id).unwrap();
    let index = object
        .kind
        .look
        .all_parts()
        .iter()
        .position(|part| part.name == name)
        .unwrap();
    object
        .kind
        .look
        .pose(&pose.activity(frame.tick.seconds()), &pose.props)
        .swap_remove(index)
}

#[test]
fn motion_between_two_ticks_is_blended() {
    let mut game = Game::after(&field(""), r#"Hold(["forward"], 1)"#);
    let before = game.playthrough.frame();
    let now = game.play(r#"Press("forward")"#).playthrough.frame();
    let quarter = now
        .pose(now.subject.unwrap())
        .unwrap()
        .coming_from(before.pose(now.subject.unwrap()).unwrap(), 0.25);
    assert_at(quarter.at, 0.0, -3.2 - 3.2 * TICK * 0.25);
}

#[test]
fn coming_back_to_the_start_is_not_blended_into_a_flight() {
    let mut game = Game::after(&field(&corruption("c", 5.0, 0.0)), "WalkTo(5, 0), Wait(13)");
    let mut before = game.playthrough.frame();
    while game.play("Wait(0.01)").at().x > 0.0 {
        before = game.playthrough.frame();
        assert!(before.tick.0 < 2000, "the knight never fell");
    }
    let now = game.playthrough.frame();
    assert_at(
        now.pose(now.subject.unwrap())
            .unwrap()
            .coming_from(before.pose(now.subject.unwrap()).unwrap(), 0.5)
            .at,
        0.0,
        0.0,
    );
}

#[test]
fn walking_alternates_the_legs_and_swings_each_arm_against_its_leg() {
    let ahead = |game: &Game| {
        ["left-shin", "right-shin", "left-forearm", "right-forearm"]
            .map(|name| part(game, "start", name).at.z < -0.05)
    };
    // One stride is 2.5 m.
    let mut game = Game::after(&field(""), "WalkTo(0, -2.5)");
    assert_eq!(ahead(&game), [true, false, false, true]);
    assert_eq!(
        ahead(game.play("WalkTo(0, -3.75)")),
        [false, true, true, false]
    );
    assert_eq!(ahead(game.play("Wait(1)")), [false; 4]);
}

#[test]
fn the_sword_sweeps_from_the_right_through_the_front_at_the_cut_to_the_left() {
    let tip_after = |wait| {
        let game = Game::after(&field(""), &format!(r#"Press("attack"), Wait({wait})"#));
        part(&game, "start", "sword").place(Vec3::NEG_Y * 0.86)
    };
    let [drawn, cutting, spent] = [0.1, 0.21, 0.3].map(tip_after);
    assert!(drawn.x > 0.6 && drawn.y > 1.8, "{drawn}");
    assert!(cutting.z < -1.2 && cutting.x.abs() < 0.7, "{cutting}");
    assert!(spent.x < -0.6 && spent.y < 1.2, "{spent}");
}

#[test]
fn a_cut_corruption_flashes_for_a_moment_and_stays_smaller() {
    let setup = field(&corruption("c", 0.0, -2.0));
    let cut_over_whole = |wait| {
        let [cut, whole] = ["attack", "run"].map(|key| {
            part(
                &Game::after(&setup, &format!(r#"Press("{key}"), Wait({wait})"#)),
                "c",
                "core",
            )
        });
        (cut.glow / whole.glow, cut.grow / whole.grow)
    };
    assert!(cut_over_whole(0.24).0 > 3.0);
    let (glow, size) = cut_over_whole(1.0);
    assert_near(glow, 1.0, 0.001);
    assert!((0.8..0.95).contains(&size), "{size}");
}

#[test]
fn each_player_has_their_own_input_frame_and_word_of_their_fall() {
    let setup = field(
        &(corruption("c", 6.0, 0.0) + r#"(id: "second", kind: "base:start", at: (5, 0, 0))"#),
    );
    let mut playthrough = Playthrough::begin(&setup, 0, 2);
    let walking = sim::Input {
        stick: glam::Vec2::Y,
        ..Default::default()
    };
    (0..900).for_each(|_| playthrough.step(&[walking]));
    let [first, second] = [0, 1].map(|seat| sim::Frame::of(playthrough.world(), seat).unwrap());
    assert_near(
        first.pose(first.subject.unwrap()).unwrap().at.z,
        -48.0,
        0.01,
    );
    assert_at(second.pose(second.subject.unwrap()).unwrap().at, 5.0, 0.0);
    assert_eq!(first.toast, None);
    assert_eq!(second.toast.unwrap().text, "THE FALL CLAIMED YOU");
}
