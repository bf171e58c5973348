use crate::*;

const SWORD: &str = "weapon: (tip: 1, butt: 0.2),";
const GREATSWORD: &str = "weapon: (tip: 1.2, butt: 0.3, second_hand: -0.15),";

fn still(head: &str, key: &str) -> String {
    format!("(seconds: 0.1, {head} keys: [(at: 0, {key})])")
}

fn tip(clip: &Clip, frame: usize) -> Vec3 {
    bone(&clip.motion, frame, "right-grip").transform_point3(Vec3::Y * clip.weapon.unwrap().tip.0)
}

/// Degrees from its rest, in its parent's space.
fn turned(clip: &Clip, name: &str) -> f32 {
    clip.motion.frames[0][clip.motion.skeleton.find(name).unwrap()]
        .turn
        .angle_between(glam::Quat::IDENTITY)
        .to_degrees()
}

#[test]
fn each_lint_fails_a_pose_that_breaks_it_and_passes_one_that_does_not() {
    for (lint, head, broken, sound_one) in [
        (
            "reach: at 0.00 s the right hand",
            "",
            "right_hand: (0.2, 1.4, -0.9)",
            "right_hand: (0.2, 1.4, -0.55)",
        ),
        (
            "reach: at 0.00 s the left foot",
            "",
            "left_foot: (-0.1, 0, -0.5)",
            "hips: (0, 0.8, 0), left_foot: (-0.1, 0, -0.4)",
        ),
        (
            "ankle",
            "",
            "right_foot: (0.1, 0, -0.3), right_sole: (-75, 0, 0)",
            "right_foot: (0.1, 0, 0.3), right_sole: (-60, 0, 0)",
        ),
        ("ankle", "", "hips: (0, 0.45, -0.2)", "hips: (0, 0.75, 0.1)"),
        (
            "floor",
            "",
            "hips: (0, 0.8, 0), left_foot: (-0.1, -0.08, 0)",
            "hips: (0, 0.8, 0), left_foot: (-0.1, 0, 0)",
        ),
        (
            "blade through body",
            SWORD,
            "right_hand: (0.1, 1.2, -0.4), right_aim: (0, 170)",
            "right_hand: (0.1, 1.2, -0.4), right_aim: (40, 0)",
        ),
        (
            "hand in torso",
            "",
            "left_hand: (0, 1.1, -0.05)",
            "left_hand: (0, 1.1, -0.3)",
        ),
        (
            "wrist bend",
            "",
            "right_hand: (0.2, 1.4, -0.55), right_aim: (165, 0)",
            "right_hand: (0.2, 1.4, -0.55), right_aim: (60, 0)",
        ),
        (
            "forearm twist",
            "",
            "right_hand: (0.25, 1.1, -0.35), right_aim: (-30, -120)",
            "right_hand: (0.25, 1.1, -0.35), right_aim: (40, -40)",
        ),
        ("hit window", "hits: [(0.05, 0.2)],", "", ""),
    ] {
        let found = said(&made(&[("clips/a.ron", still(head, broken))]).problems);
        assert!(
            found.contains(&format!("warning: {lint}")) && found.contains("clips/a.ron:1:"),
            "wanted `{lint}` in\n{found}"
        );
        sound(&[(
            "clips/a.ron",
            still(&head.replace("0.2)],", "0.1)],"), sound_one),
        )]);
    }
}

#[test]
fn a_frame_between_two_sound_keys_is_linted_too() {
    let keys = [
        "right_hand: (0.05, 1.1, -0.3)",
        "right_hand: (0.05, 1.1, 0.3)",
    ];
    keys.iter()
        .for_each(|key| _ = sound(&[("clips/a.ron", still("", key))]));
    let through = clip(&format!(
        "(seconds: 1, keys: [(at: 0, {}), (at: 1, {})])",
        keys[0], keys[1]
    ));
    assert!(
        through
            .findings
            .iter()
            .any(|finding| (finding.lint, finding.frame) == (forge::Lint::HandInTorso, 15))
    );
}

#[test]
fn twist_is_measured_from_the_elbows_fold_so_a_handshake_passes_wherever_the_arm_is() {
    // Overhead, this hand is a half turn from how it is held in front.
    for key in [
        "right_hand: (0.25, 1.1, -0.35), right_aim: (50, 0)",
        "right_hand: (0.25, 1.85, 0.05), right_aim: (170, 0)",
        "right_hand: (0.6, 1.3, -0.2), right_aim: (60, -60)",
    ] {
        let clip = clip(&still(SWORD, key));
        assert!(
            clip.findings.is_empty() && turned(&clip, "right-forearm-twist") < 30.0,
            "{key}"
        );
    }
}

#[test]
fn it_is_baked_at_thirty_frames_a_second_through_its_keys() {
    let keys = "(at: 0, left_hand: (-0.3, 1, -0.2), right_foot: (0.1, 0, 0)), (at: 0.5, left_hand: (-0.4, 1.7, -0.2)), (at: 1, right_foot: (0.2, 0.3, -0.3))";
    let motion = &clip(&format!("(seconds: 1, keys: [{keys}])")).motion;
    assert_eq!(motion.frames.len(), 31);
    assert_at(place(motion, 0, "left-grip"), vec3(-0.3, 1.0, -0.2), 0.005);
    assert_at(place(motion, 15, "left-grip"), vec3(-0.4, 1.7, -0.2), 0.005);
    // An ankle is 8 cm above its sole.
    assert_at(
        place(motion, 30, "right-foot"),
        vec3(0.2, 0.38, -0.3),
        0.005,
    );
}

#[test]
fn elbows_and_knees_are_hinges_that_fold_one_way() {
    let keys = "(at: 0, right_hand: (0.3, 0.9, 0.3), right_aim: (0, 0), left_foot: (-0.3, 0.2, 0.4)), (at: 1, hips: (0, 0.7, 0), turn: (0, 50, 0), right_hand: (0, 1.7, -0.3), right_aim: (120, 40), left_foot: (0, 0.4, -0.4))";
    let motion = &clip(&format!("(seconds: 1, keys: [{keys}])")).motion;
    for frame in &motion.frames {
        for (name, hinge) in [
            ("right-forearm", Vec3::Y),
            ("left-forearm", Vec3::NEG_Y),
            ("left-shin", Vec3::NEG_X),
            ("right-shin", Vec3::NEG_X),
        ] {
            assert_at(
                frame[motion.skeleton.find(name).unwrap()]
                    .turn
                    .to_scaled_axis()
                    .normalize()
                    .abs(),
                hinge.abs(),
                0.01,
            );
            let turn = frame[motion.skeleton.find(name).unwrap()].turn;
            assert!(
                turn.xyz().dot(hinge) * turn.w > 0.0,
                "{name} folds backwards"
            );
        }
    }
}

#[test]
fn bend_is_spread_over_the_spine_and_neck_and_twist_along_a_limb() {
    let clip = clip(&still(
        "",
        "bend: (-45, 0, 0), look: (0, 60, 0), right_sole: (0, -40, 0), right_hand: (0.25, 1, -0.6), right_aim: (0, 80)",
    ));
    ["spine", "ribs", "chest"]
        .iter()
        .for_each(|name| assert_near(turned(&clip, name), 15.0, 2.0));
    ["neck", "head"]
        .iter()
        .for_each(|name| assert_near(turned(&clip, name), 30.0, 4.0));
    assert_near(
        bone(&clip.motion, 0, "chest")
            .transform_vector3(Vec3::Y)
            .angle_between(Vec3::Y)
            .to_degrees(),
        45.0,
        0.1,
    );
    assert!(
        (10.0..0.6 * turned(&clip, "right-hand")).contains(&turned(&clip, "right-forearm-twist"))
    );
    assert!((2.0..0.6 * turned(&clip, "right-foot")).contains(&turned(&clip, "right-shin-twist")));
}

#[test]
fn a_two_handed_haft_stays_between_the_hands_even_out_of_one_arms_reach() {
    let keys = "(at: 0, right_hand: (0.65, 1.3, -0.1), right_aim: (60, -60)), (at: 1, right_hand: (-0.1, 1.1, -0.45), right_aim: (10, 40))";
    let motion = &clip(&format!("(seconds: 1, {GREATSWORD} keys: [{keys}])")).motion;
    for frame in 0..=30 {
        assert_at(
            place(motion, frame, "left-grip"),
            bone(motion, frame, "right-grip").transform_point3(Vec3::Y * -0.15),
            0.01,
        );
    }
}

#[test]
fn a_weapon_is_pitched_just_enough_to_keep_both_ends_off_the_floor() {
    let low = "hips: (0, 0.7, 0), bend: (-40, 0, 0), right_hand: (0.3, 0.6, -0.4)";
    let down = clip(&still(SWORD, &format!("{low}, right_aim: (-70, -30)")));
    assert_near(tip(&down, 0).y, 0.02, 0.005);
    assert_at(
        (tip(&down, 0) - place(&down.motion, 0, "right-grip"))
            .with_y(0.0)
            .normalize(),
        vec3(0.5, 0.0, -0.866),
        0.01,
    );
    let pike = clip(&still(
        "weapon: (tip: 1, butt: 1),",
        &format!("{low}, right_aim: (80, 0)"),
    ));
    assert_near(
        bone(&pike.motion, 0, "right-grip")
            .transform_point3(Vec3::NEG_Y)
            .y,
        0.02,
        0.005,
    );
}

#[test]
fn a_follow_through_is_eased_out_of_the_body_and_the_cut_is_left_alone() {
    let keys = "(at: 0, right_hand: (0.3, 1.2, -0.4), right_aim: (10, -60)), (at: 0.3, right_hand: (0.1, 1.15, -0.45), right_aim: (0, 30)), (at: 0.6, right_hand: (0.1, 1.1, -0.35), right_aim: (0, 165))";
    let [raw, eased] = ["", "hits: [(0.1, 0.3)],"]
        .map(|hits| clip(&format!("(seconds: 0.6, {SWORD} {hits} keys: [{keys}])")));
    let stabs = |clip: &Clip| {
        clip.findings
            .iter()
            .any(|finding| finding.lint == forge::Lint::BladeThroughBody)
    };
    assert!(stabs(&raw) && !stabs(&eased));
    assert_eq!(tip(&raw, 9), tip(&eased, 9));
    assert!(
        tip(&eased, 18).z > 0.0,
        "it was eased further than it needed"
    );
}

#[test]
fn a_loop_ends_as_it_begins_and_does_not_pause_there() {
    let keys = [(0.0, 0.0), (0.25, 0.2), (0.5, 0.0), (0.75, -0.2)]
        .map(|(at, z)| format!("(at: {at}, left_foot: (-0.1, 0.1, {z})),"));
    let motion = &clip(&format!(
        "(seconds: 1, loops: true, keys: [{}])",
        keys.concat()
    ))
    .motion;
    let z = |frame| place(motion, frame, "left-foot").z;
    assert_near(z(30), z(0), 1e-4);
    assert_near(z(1) - z(0), z(15) - z(16), 1e-3);
}

#[test]
fn a_key_can_be_like_another_clips_first_and_carried_limbs_go_with_the_hips() {
    let tucked = (
        "clips/tucked.ron",
        &*still(
            "",
            "carried: 1, left_hand: (-0.3, 1.2, -0.3), hips: (0, 1, 0)",
        ),
    );
    let BuiltAsset::Clip(clip) = sound(&[
        (
            "clips/a.ron",
            &*still("", r#"like: "tucked", turn: (-180, 0, 0)"#),
        ),
        tucked,
    ]) else {
        panic!()
    };
    assert_at(
        place(&clip.motion, 0, "left-grip"),
        vec3(-0.3, 0.76, 0.3),
        0.005,
    );
}

#[test]
fn a_degenerate_circular_or_oversized_clip_is_an_error_at_its_field() {
    for (recipe, culprit, words) in [
        ("(seconds: 0, keys: [(at: 0)])", "0", "out of range"),
        ("(seconds: 9000, keys: [(at: 0)])", "9000", "out of range"),
        ("(seconds: 1, keys: [])", "keys", "there are 0 keys"),
        (
            "(seconds: 1, keys: [(at: 0.5), (at: 0.2)])",
            "0.2",
            "out of order",
        ),
        ("(seconds: 1, keys: [(at: 2)])", "2", "after the clip's end"),
        (
            "(seconds: 1, hits: [(0.5, 0.2)], keys: [(at: 0)])",
            "(0.5",
            "closes before it opens",
        ),
        (
            r#"(seconds: 1, keys: [(at: 0, like: "a")])"#,
            r#""a""#,
            "round in a circle",
        ),
        (
            "(seconds: 1, keys: [(at: 0, rigth_hand: (0, 0, 0))])",
            "rigth_hand",
            "did you mean `right_hand`?",
        ),
    ] {
        assert_refused(&[("clips/a.ron", recipe)], culprit, words);
    }
}

#[test]
fn no_key_however_wild_gives_a_bone_that_is_not_a_number() {
    let places = [
        "(0, 0, 0)",
        "(0.19, 1.44, 0)",
        "(0.1, 0.83, 0)",
        "(0, -9000, 0)",
        "(0, 9000, 0)",
    ];
    for (place, aim) in places
        .into_iter()
        .flat_map(|place| ["(0, 0)", "(90, 0)", "(-90, 0)", "(180, 0)"].map(|aim| (place, aim)))
    {
        let key = format!(
            "right_hand: {place}, right_aim: {aim}, right_foot: {place}, left_sole: {place}, bend: {place}"
        );
        let clip = clip(&still(&format!("{GREATSWORD} hits: [(0, 0.01)],"), &key));
        assert!(
            clip.motion
                .frames
                .concat()
                .iter()
                .all(|joint| joint.turn.is_normalized()),
            "{key}"
        );
        assert!(forge::filmstrip("", &clip).width > 0);
    }
}

#[test]
fn a_filmstrip_shows_the_hit_in_gold_and_a_failed_frame_on_red() {
    let has = |recipe: &str, color: [u8; 4]| {
        forge::filmstrip("a", &clip(recipe))
            .bytes
            .as_chunks()
            .0
            .contains(&color)
    };
    let (gold, red) = ([0xf2, 0xc1, 0x4e, 255], [0x4a, 0x1c, 0x2a, 255]);
    let cut = format!(
        "(seconds: 1, {SWORD} hits: [(0.3, 0.7)], keys: [(at: 0, right_hand: (0.2, 1.3, -0.4), right_aim: (80, 0)), (at: 1, right_aim: (20, 0))])"
    );
    assert!(has(&cut, gold) && !has(&cut, red));
    let reaching = still("", "right_hand: (2, 1, 0)");
    assert!(has(&reaching, red) && !has(&reaching, gold));
}

#[test]
fn a_key_at_a_loops_end_must_be_as_its_first() {
    let spin = |end: u32| {
        format!(
            "(seconds: 1, loops: true, keys: [(at: 0, turn: (0, 0, 0)), (at: 1.0, turn: (0, {end}, 0))])"
        )
    };
    assert_refused(&[("clips/a.ron", &spin(360))], "1.0", "end as it begins");
    sound(&[("clips/a.ron", spin(0))]);
}
