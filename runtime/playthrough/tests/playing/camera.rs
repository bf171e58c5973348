use sim::{Gaze, Orbit};

use crate::*;

#[test]
fn the_camera_starts_five_metres_behind_and_above_with_the_knight_in_the_middle() {
    let game = Game::new(&first_room());
    let frame = game.playthrough.frame();
    let orbit = Orbit::around(
        game.at(),
        frame.gaze,
        &frame.camera,
        f32::MAX,
        &game.playthrough.world().collision.solids,
    );
    assert_near(orbit.length, 5.0, 0.001);
    assert!(
        orbit.eye.z > 8.0 && (1.8..3.5).contains(&orbit.eye.y),
        "{}",
        orbit.eye
    );
    let looked_at = orbit.eye + orbit.rotation * Vec3::NEG_Z * 5.0;
    assert_at(looked_at.with_y(0.0), 0.0, 3.5);
}

#[test]
fn the_camera_stays_out_of_the_walls_and_the_ground_from_anywhere() {
    let game = Game::new(&first_room());
    let (solids, rig) = (
        &game.playthrough.world().collision.solids,
        game.playthrough.frame().camera,
    );
    let body = game.knight().kind.body.as_ref().unwrap();
    let grid = (-12..=12)
        .flat_map(|x| (-12..=13).map(move |z| Vec3::new(x as f32, 0.0, z as f32) * 0.719));
    let mut pushed_in = 0;
    for foot in grid.filter(|&foot| solids.has_room(body, foot)) {
        for gaze in (0..360)
            .step_by(30)
            .flat_map(|yaw| [-30.0, 13.0, 75.0].map(|pitch| Gaze::new(yaw as f32, pitch)))
        {
            let Orbit { eye, length, .. } = Orbit::around(foot, gaze, &rig, f32::MAX, solids);
            pushed_in += usize::from(length < 1.0);
            assert!(eye.y > 0.2, "{eye} from {foot}");
            // The three tall walls' inner faces. Over their tops, which are 4 m up, is open air.
            assert!(
                eye.y > 4.0 || eye.x.abs() < 8.8 && eye.z > -8.8 || eye.z > 10.5,
                "{eye} from {foot}"
            );
            for way in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
                assert_eq!(
                    solids.clearance(eye, way, 0.01, 0.15),
                    0.15,
                    "{eye} from {foot}"
                );
            }
        }
    }
    assert!(pushed_in > 100, "the grid never came near a wall");
}
