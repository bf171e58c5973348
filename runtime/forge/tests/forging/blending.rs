//! A look's motions, as the game plays them.

use content::Activity;

use crate::*;

const WALKER: &str = r#"(
    name: "",
    body: (radius: 1, height: 2, team: "", health: 1, moves: { "jump": (seconds: 1) }),
    look: (
        parts: [(shape: Model("body"), scale: (2, 2, 2), parts: [(bone: "mixamorig:Hips", at: (0, 0.1, 0))])],
        clips: {
            "stand": (plays: Always(1), motion: "90"),
            "walk": (plays: Walking(1), motion: "80"),
            "run": (plays: Walking(3), motion: "60"),
            "jump": (plays: During("jump"), motion: "150"),
        },
    ),
)"#;

/// Each clip holds the hips as many centimetres up as its name says.
fn files(kind: &str) -> Vec<(&'static str, String)> {
    let clips = [
        ("clips/90.ron", 0.9),
        ("clips/80.ron", 0.8),
        ("clips/60.ron", 0.6),
        ("clips/150.ron", 1.5),
    ];
    let clips = clips.map(|(name, height)| {
        (
            name,
            format!("(seconds: 1, keys: [(at: 0, hips: (0, {height}, 0))])"),
        )
    });
    let models = [
        (
            "models/body.ron",
            "(rig: Humanoid, parts: [(shape: Sphere(1))])",
        ),
        ("models/rock.ron", "(parts: [(shape: Sphere(1))])"),
        ("kinds/walker.ron", kind),
    ];
    clips
        .into_iter()
        .chain(models.map(|(name, text)| (name, text.into())))
        .collect()
}

#[test]
fn gaits_blend_by_speed_and_a_move_fades_in_and_out_over_them() {
    let (catalogue, errors) = with_assets(&files(WALKER));
    assert_eq!(errors, "");
    let kind = catalogue.find("toy:walker").unwrap();
    for (pace, jump, hips) in [
        (0.0, None, 0.9),
        (0.5, None, 0.85),
        (1.0, None, 0.8),
        (2.0, None, 0.7),
        (9.0, None, 0.6),
        (1.0, Some(0.0), 0.8),
        (1.0, Some(0.04), 1.15),
        (1.0, Some(0.5), 1.5),
        (3.0, Some(1.0), 0.6),
    ] {
        let posed = kind.look.pose(
            &Activity {
                pace,
                active_move: jump.map(|progress| ("jump", progress)),
                ..Activity::default()
            },
            &kind.defaults,
        );
        assert_near(posed[0].bones[0].translation.y, hips, 1e-4);
        assert_near(posed[1].at.y, 2.0 * (hips + 0.1), 1e-4);
    }
}

#[test]
fn a_name_that_leads_nowhere_is_an_error_in_the_kinds_file() {
    for (from, to, words) in [
        (
            r#"Model("body")"#,
            r#"Model("bodi")"#,
            "did you mean `body`?",
        ),
        (
            r#"Model("body")"#,
            r#"Model("other:body")"#,
            "the mod `other` isn't loaded",
        ),
        (
            r#"Model("body")"#,
            r#"Model("rock")"#,
            "the clip `80` fits no model",
        ),
        (
            r#"motion: "80""#,
            r#"motion: "eighty""#,
            "there is no clip `eighty`",
        ),
        ("mixamorig:Hips", "hip", "did you mean `hips`?"),
    ] {
        let (catalogue, errors) = with_assets(&files(&WALKER.replace(from, to)));
        assert!(
            errors.contains(words) && errors.contains("kinds/walker.ron:"),
            "wanted `{words}` in\n{errors}"
        );
        let kind = catalogue.find("toy:walker").unwrap();
        assert_eq!(
            kind.look.pose(&Activity::default(), &kind.defaults).len(),
            2
        );
    }
}

#[test]
fn skin_follows_its_bones_and_a_mirrored_part_follows_the_other_side() {
    let recipe = r#"(rig: Humanoid, parts: [(shape: Sphere(0.01), at: (0.81, 1.425, 0), bones: ["right-hand"], then: [Mirror(X)])])"#;
    let (model, clip) = (
        model(&[("models/a.ron", recipe)]),
        clip(
            "(seconds: 1, keys: [(at: 0, right_hand: (0.3, 1.2, -0.4), left_hand: (-0.3, 1.9, 0))])",
        ),
    );
    let posed = model.meshes[0].posed(&model.skeleton.place(&clip.motion.frames[0]));
    assert_at(posed[0].0, vec3(0.3, 1.2, -0.4), 0.015);
    assert_at(posed[posed.len() - 1].0, vec3(-0.3, 1.9, 0.0), 0.015);
}
