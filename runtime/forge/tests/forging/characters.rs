//! Humanoids of any naming and facing, and their own animations by their usual names.

use content::{Kind, Plays};
use glam::Quat;

use crate::gltf::with_suffixes;
use crate::gltf_files::WAVE;
use crate::*;

type Naming = fn(f32, &str) -> String;

fn numbered(side: f32, part: &str) -> String {
    format!(
        "joint{}",
        part.bytes()
            .fold((side + 2.0) as usize, |sum, byte| sum * 31 % 9973
                + usize::from(byte))
    )
}

/// Mixamo's names, as Sketchfab changes them.
fn sketchfab(side: f32, part: &str) -> String {
    let theirs = [
        ("ribs", "Spine1"),
        ("chest", "Spine2"),
        ("upperarm", "Arm"),
        ("lowerarm", "ForeArm"),
        ("upperleg", "UpLeg"),
        ("lowerleg", "Leg"),
        ("toes", "ToeBase"),
    ];
    let usual = part[..1].to_uppercase() + &part[1..];
    let part = theirs
        .iter()
        .find(|(ours, _)| *ours == part)
        .map_or(&*usual, |(_, theirs)| theirs);
    format!(
        "mixamorig:{}{part}_01",
        ["Right", "", "Left"][(side + 1.0) as usize]
    )
}

fn mislabelled(side: f32, part: &str) -> String {
    with_suffixes(-side, part)
}

/// In the space of the character, as if it faced north.
fn place_of(motion: &Motion, frame: usize, role: &str) -> Vec3 {
    let skeleton = &motion.skeleton;
    let bone = skeleton
        .role(role)
        .unwrap_or_else(|| panic!("no {role} in {:?}", skeleton.roles));
    skeleton.to_north() * Vec3::from(skeleton.place(&motion.frames[frame])[bone].translation)
}

#[test]
fn a_clip_goes_to_and_from_a_humanoid_whatever_its_names_and_whichever_way_it_faces() {
    let ours = clip(WAVE).motion.clone();
    for naming in [with_suffixes as Naming, numbered, sketchfab, mislabelled] {
        for degrees in [0.0, 90.0, 180.0, -90.0] {
            let model = model(&[("models/a.glb", Gltf::humanoid(naming, degrees).glb())]);
            let turned =
                model.skeleton.to_north() * Quat::from_rotation_y(f32::to_radians(degrees));
            assert_at(turned * Vec3::X, Vec3::X, 1e-4);
            let theirs = ours.fitted(&model.skeleton).unwrap();
            let back = theirs.fitted(&ours.skeleton).unwrap();
            for role in [
                "hips",
                "head",
                "right-forearm",
                "right-hand",
                "left-hand",
                "left-shin",
                "left-foot",
            ] {
                assert_at(place_of(&theirs, 30, role), place(&ours, 30, role), 0.003);
                assert_at(place_of(&back, 30, role), place(&ours, 30, role), 0.003);
            }
        }
    }
}

#[test]
fn feet_that_hang_from_the_root_stay_at_the_ends_of_their_legs() {
    let mut file = Gltf::humanoid(
        |side, part| with_suffixes(side, part).replace("foot", "shin_end"),
        0.0,
    );
    for side in [1.0, -1.0] {
        file.node(
            Some(0),
            json!({ "name": with_suffixes(side, "Foot"), "translation": [0.1 * side, 0.08, 0] }),
        );
    }
    let (ours, model) = (
        clip(WAVE).motion.clone(),
        model(&[("models/a.glb", file.glb())]),
    );
    let theirs = ours.fitted(&model.skeleton).unwrap();
    assert_at(
        place(&theirs, 30, "Foot.l"),
        place(&ours, 30, "left-foot"),
        0.003,
    );
}

#[test]
fn what_goes_on_all_fours_is_no_humanoid() {
    let mut file = Gltf::humanoid(with_suffixes, 0.0);
    file.json["nodes"][2]["rotation"] = json!(Quat::from_rotation_x(1.5));
    let model = model(&[("models/a.glb", file.glb())]);
    assert!(model.skeleton.roles.is_empty() && !clip(WAVE).motion.fits(&model.skeleton));
}

/// A foe with a model that has these animations. `look` is more of its look.
fn foe(animations: &[&str], look: &str, more: Files<Vec<u8>>) -> Arc<Kind> {
    let mut file = Gltf::humanoid(with_suffixes, 180.0);
    for name in animations {
        file.animate(name, 1, 0.1);
    }
    let text = format!(
        r#"(name: "", look: (parts: [(shape: Model("man"))], {look}), body: (radius: 0.4, height: 2, team: "", health: 1,
            moves: {{ "cut": (seconds: 1, hits: [(at: 0.5, reach: 2, damage: 1)]), "wait": (seconds: 1) }}))"#
    );
    kind(&text, &[&[("models/man.glb", file.glb())], more].concat())
}

fn motions(kind: &Kind) -> Vec<String> {
    let each = kind
        .look
        .clips
        .iter()
        .filter(|(name, _)| kind.look.can_play(name));
    each.map(|(name, clip)| {
        format!(
            "{name} {}",
            clip.motion
                .as_ref()
                .unwrap()
                .rsplit(['/', '|'])
                .next()
                .unwrap()
        )
    })
    .collect()
}

#[test]
fn a_characters_own_animations_are_found_by_their_usual_names() {
    let many = [
        "Block_Attack",
        "1H_Melee_Attack_Chop",
        "2H_Melee_Idle",
        "Block_Hit",
        "Death_A_Pose",
        "Death_A",
        "Hit_A",
        "Sit_Floor_Idle",
        "Idle",
        "Running_Strafe_Left",
        "Running_A",
        "Walking_Backwards",
        "Walking_A",
    ];
    assert_eq!(
        motions(&foe(&many, "", &[])),
        [
            "cut 1H_Melee_Attack_Chop",
            "death Death_A",
            "hit Hit_A",
            "idle Idle",
            "run Running_A",
            "walk Walking_A"
        ]
    );
    let few = [
        "Rig|die",
        "Rig|Run_swordAttack",
        "Rig|sprint",
        "Rig|Idle_swordLeft",
        "Rig|HitRecieve",
    ];
    assert_eq!(
        motions(&foe(&few, "", &[])),
        [
            "cut Run_swordAttack",
            "death die",
            "hit HitRecieve",
            "idle Idle_swordLeft",
            "run sprint"
        ]
    );
}

#[test]
fn a_looks_own_clips_come_first_and_it_can_take_the_rest_from_other_files_or_none() {
    let own = r#"clips: { "amble": (plays: Walking(1), motion: "man/Limp") }"#;
    assert_eq!(
        motions(&foe(&["Idle", "Walk", "Limp"], own, &[])),
        ["amble Limp", "idle Idle"]
    );
    assert_eq!(motions(&foe(&["Idle"], "clips_from: []", &[])), [""; 0]);
    let other = [(
        "clips/Mixamo/Sad Walking.glb",
        Gltf::humanoid(sketchfab, 0.0).glb(),
    )];
    let borrower = foe(&["Idle"], r#"clips_from: ["mixamo-sad-walking"]"#, &other);
    assert!(
        borrower.look.can_play("walk")
            && matches!(borrower.look.clips["walk"].plays, Plays::Walking(_))
    );
}

#[test]
fn a_body_faces_north_whichever_way_its_model_was_made() {
    let kind = foe(&[], "", &[]);
    let posed = &kind.look.pose(&Default::default(), &kind.defaults)[0];
    let hand = kind.look.parts[0]
        .fitting
        .as_ref()
        .unwrap()
        .model
        .skeleton
        .find("hand.r")
        .unwrap();
    assert_at(
        posed.place(posed.bones[hand].translation.into()),
        vec3(0.74, 1.45, 0.0),
        1e-3,
    );
}

#[test]
fn a_file_whose_animations_have_no_telling_names_goes_by_its_own() {
    let mut file = Gltf::humanoid(with_suffixes, 180.0);
    file.animate("Armature|mixamo.com|Layer0", 1, 0.1);
    let statue = kind(
        r#"(name: "", look: (parts: [(shape: Model("breathing-idle"))]))"#,
        &[("models/Breathing Idle.glb", file.glb())],
    );
    assert_eq!(motions(&statue), ["idle Layer0"]);
}
