use base64::prelude::{BASE64_STANDARD, Engine};
use glam::{Mat4, Quat};
use serde_json::Value;

use crate::*;

pub const WAVE: &str = "(seconds: 1, keys: [(at: 0), (at: 1, hips: (0, 0.8, 0), bend: (-20, 30, 0), right_hand: (0.4, 1.5, -0.3), right_aim: (80, 0), left_foot: (-0.2, 0.2, -0.3))])";

/// A character as Mixamo exports one: facing +Z, in centimetres under a turned and scaled root, with
/// bones whose own axes are askew. Its arms rest `droop` degrees below the level, and it has a
/// triangle at its right hand. Its animation walks it a metre forward while it raises that forearm.
fn mixamo(prefix: &str, droop: f32, stature: f32) -> Value {
    let arm = |side: f32, along: f32| {
        vec3(side * 0.19, 1.45, 0.0)
            + Quat::from_rotation_z(-side * droop.to_radians()) * Vec3::X * side * along
    };
    let trunk = [
        ("Hips", 0.96),
        ("Spine", 1.06),
        ("Spine1", 1.19),
        ("Spine2", 1.32),
        ("Neck", 1.5),
        ("Head", 1.6),
    ];
    let mut bones: Vec<_> = trunk
        .iter()
        .zip(0..)
        .map(|((name, y), parent)| (name.to_string(), parent, Vec3::Y * *y))
        .collect();
    for (name, side) in [("Left", 1.0), ("Right", -1.0)] {
        let arm = [
            ("Shoulder", vec3(side * 0.04, 1.45, 0.0)),
            ("Arm", arm(side, 0.0)),
            ("ForeArm", arm(side, 0.29)),
            ("Hand", arm(side, 0.55)),
        ];
        let leg = [("UpLeg", 0.92), ("Leg", 0.5), ("Foot", 0.08)]
            .map(|(name, y)| (name, vec3(side * 0.1, y, 0.0)));
        for (chain, root) in [(&arm[..], 4), (&leg, 1)] {
            for (index, (part, at)) in chain.iter().enumerate() {
                bones.push((
                    format!("{name}{part}"),
                    if index == 0 { root } else { bones.len() },
                    *at,
                ));
            }
        }
    }
    let world = |turn: Quat, at: Vec3| {
        Mat4::from_scale_rotation_translation(Vec3::splat(0.01), turn, at * stature)
    };
    let mut places = vec![world(Quat::from_rotation_x(1.57), Vec3::ZERO)];
    let mut nodes = vec![json!({ "name": "Armature", "matrix": places[0] })];
    for ((name, parent, at), node) in bones.iter().zip(1..) {
        places.push(world(
            Quat::from_scaled_axis(vec3(0.3, 0.7, -0.2) * node as f32),
            *at,
        ));
        let (_, turn, at) =
            (places[*parent].inverse() * places[node]).to_scale_rotation_translation();
        nodes.push(
            json!({ "name": format!("{prefix}{name}"), "translation": at, "rotation": turn }),
        );
        let siblings = nodes[*parent]["children"]
            .as_array()
            .cloned()
            .unwrap_or_default();
        nodes[*parent]["children"] = [siblings, vec![node.into()]].concat().into();
    }
    let (hips, forearm, hand) = (1, 16, 17);
    let rest = |node: usize| {
        (places[bones[node - 1].1].inverse() * places[node]).to_scale_rotation_translation()
    };
    let raised = places[forearm - 1]
        .to_scale_rotation_translation()
        .1
        .inverse()
        * Quat::from_rotation_z(-1.57)
        * places[forearm].to_scale_rotation_translation().1;
    let stepped = rest(hips).2 + places[0].inverse().transform_vector3(Vec3::Z);
    let corners = [Vec3::ZERO, Vec3::X * 0.01, Vec3::Y * 0.01]
        .map(|by| (places[hand].w_axis.truncate() + by).to_array());
    let lists: [(&str, Vec<f32>); 7] = [
        ("VEC3", corners.concat()),
        ("VEC4", vec![0.0; 12]),
        ("VEC4", [1.0, 0.0, 0.0, 0.0].repeat(3)),
        ("MAT4", places[hand].inverse().to_cols_array().into()),
        ("SCALAR", vec![0.04, 1.04]),
        (
            "VEC4",
            [rest(forearm).1.to_array(), raised.to_array()].concat(),
        ),
        (
            "VEC3",
            [rest(hips).2.to_array(), stepped.to_array()].concat(),
        ),
    ];
    let (mut bytes, mut accessors) = (Vec::new(), Vec::new());
    for ((form, numbers), count) in lists.iter().zip([3, 3, 3, 1, 2, 2, 2]) {
        accessors.push(json!({ "bufferView": 0, "byteOffset": bytes.len(), "componentType": 5126, "count": count, "type": form, "min": [0, 0, 0], "max": [0, 0, 0] }));
        bytes.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
    }
    nodes.push(json!({ "mesh": 0, "skin": 0 }));
    json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0, nodes.len() - 1] }],
        "nodes": nodes,
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2 } }] }],
        "skins": [{ "joints": [hand], "inverseBindMatrices": 3 }],
        "animations": [{
            "name": "mixamo.com",
            "channels": [{ "sampler": 0, "target": { "node": forearm, "path": "rotation" } }, { "sampler": 1, "target": { "node": hips, "path": "translation" } }],
            "samplers": [{ "input": 4, "output": 5 }, { "input": 4, "output": 6 }],
        }],
        "accessors": accessors,
        "bufferViews": [{ "buffer": 0, "byteLength": bytes.len() }],
        "buffers": [{ "byteLength": bytes.len(), "uri": format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(&bytes)) }],
    })
}

#[test]
fn a_keyed_clip_plays_on_a_mixamo_character_whatever_its_prefix_rest_pose_and_size() {
    let ours = clip(WAVE).motion.clone();
    for (prefix, droop, stature) in [
        ("mixamorig:", 0.0, 1.0),
        ("mixamorig7:", 45.0, 1.0),
        ("mixamorig", 0.0, 2.0),
        ("mixamorig_", 30.0, 0.5),
        ("", 0.0, 1.0),
    ] {
        let model = model(&[("models/a.gltf", mixamo(prefix, droop, stature).to_string())]);
        let theirs = ours.fitted(&model.skeleton).unwrap();
        for name in [
            "hips",
            "head",
            "right-forearm",
            "right-hand",
            "right-grip",
            "left-hand",
            "left-shin",
            "left-foot",
        ] {
            assert_at(
                place(&theirs, 30, name),
                place(&ours, 30, name) * stature,
                0.003,
            );
        }
        assert_at(
            bone(&theirs, 30, "right-grip")
                .transform_vector3(Vec3::Y)
                .normalize(),
            vec3(0.0, 0.985, -0.174),
            0.01,
        );
        assert_at(
            model.meshes[0].posed(&model.skeleton.place(&theirs.frames[30]))[0].0,
            place(&theirs, 30, "right-hand"),
            0.001,
        );
    }
}

#[test]
fn a_mixamo_clip_plays_in_place_on_other_characters() {
    let BuiltAsset::Clip(theirs) =
        sound(&[("clips/a.gltf", mixamo("mixamorig:", 0.0, 1.0).to_string())])
    else {
        panic!()
    };
    assert_near(theirs.motion.seconds, 1.0, 1e-4);
    let others = [
        (
            "models/a.gltf",
            mixamo("mixamorig1:", 40.0, 1.0).to_string(),
        ),
        (
            "models/a.ron",
            "(rig: Humanoid, parts: [(shape: Sphere(1))])".into(),
        ),
    ];
    for other in others {
        let fitted = theirs.motion.fitted(&model(&[other]).skeleton).unwrap();
        assert_at(
            place(&fitted, 0, "right-hand"),
            vec3(0.74, 1.45, 0.0),
            0.003,
        );
        assert_at(
            place(&fitted, 30, "right-hand"),
            vec3(0.48, 1.71, 0.0),
            0.003,
        );
    }
}

#[test]
fn what_is_exported_is_imported_as_it_was() {
    let files = exported(&[
        (
            "models/post.ron",
            r#"(parts: [(shape: Box(1, 2, 3), at: (4, 5, 6), material: "oak")])"#,
        ),
        (
            "models/body.ron",
            r#"(rig: Humanoid, parts: [(shape: Sphere(0.01), at: (0.81, 1.425, 0), bones: ["right-hand"])])"#,
        ),
        ("materials.ron", r#"{ "oak": (texture: "oak") }"#),
        (
            "textures/oak.ron",
            "(pixels: 32, layers: [(pattern: Wood(2))])",
        ),
        ("clips/wave.ron", WAVE),
    ]);
    let post = model(&[("models/a.glb", &files["models/post.glb"])]);
    assert_at(post.bounds.1, vec3(4.5, 6.0, 7.5), 1e-5);
    assert_eq!(
        MaterialLibrary::default().resolve_all("", &post, &Catalogue::default())[0]
            .color_map
            .as_ref()
            .unwrap()
            .picture
            .png(),
        files["textures/oak.png"]
    );

    let (body, BuiltAsset::Clip(wave)) = (
        model(&[("models/a.glb", &files["models/body.glb"])]),
        sound(&[("clips/a.glb", &files["clips/wave.glb"])]),
    ) else {
        panic!()
    };
    let bones = body
        .skeleton
        .place(&wave.motion.fitted(&body.skeleton).unwrap().frames[30]);
    assert_at(
        body.meshes[0].posed(&bones)[0].0,
        vec3(0.4, 1.5, -0.3),
        0.015,
    );
}

#[test]
fn a_damaged_file_is_an_error_that_names_it_and_the_field() {
    for (pointer, value, words) in [
        (
            "/accessors/0/count",
            json!(200),
            "`accessors[0]` runs past the end",
        ),
        (
            "/accessors/0/count",
            json!(4_000_000_000u32),
            "more than 300000 triangles",
        ),
        (
            "/accessors/2/type",
            json!("VEC2"),
            "`accessors[2]` has the wrong type",
        ),
        (
            "/meshes/0/primitives/0/attributes/POSITION",
            json!(99),
            "`meshes[0]`",
        ),
        (
            "/bufferViews/0/byteLength",
            json!(99999),
            "`bufferViews[0]`",
        ),
        (
            "/buffers/0/uri",
            json!("body.bin"),
            "`buffers[0]` is in `body.bin`, which is missing",
        ),
        (
            "/nodes/3/children",
            json!([1]),
            "`nodes[1]` is inside itself",
        ),
        ("/skins/0/joints", json!([]), "`skins[0]`"),
        (
            "/animations/0/channels/0/target/node",
            json!(99),
            "`animations[0]`",
        ),
    ] {
        let mut file = mixamo("", 0.0, 1.0);
        *file.pointer_mut(pointer).unwrap() = value;
        let found = said(&made(&[("models/a.gltf", file.to_string())]).problems);
        assert!(
            found.contains("`toy/models/a.gltf` can't be used") && found.contains(words),
            "wanted `{words}` in\n{found}"
        );
    }
}

#[test]
fn no_change_to_one_value_and_no_cut_makes_reading_a_file_panic() {
    fn pointers(value: &Value, at: &str) -> Vec<String> {
        let inner: Vec<_> = match value {
            Value::Array(items) => items
                .iter()
                .take(2)
                .zip(0..)
                .flat_map(|(item, index)| pointers(item, &format!("{at}/{index}")))
                .collect(),
            Value::Object(fields) => fields
                .iter()
                .flat_map(|(name, field)| pointers(field, &format!("{at}/{name}")))
                .collect(),
            _ => Vec::new(),
        };
        [vec![at.to_owned()], inner].concat()
    }
    let (whole, ours, mut refused) = (mixamo("", 0.0, 1.0), clip(WAVE).motion.clone(), 0);
    let changed = pointers(&whole, "").into_iter().flat_map(|pointer| {
        [
            json!(0),
            json!(1),
            json!(5121),
            json!(1e30),
            json!(u64::MAX),
            json!(null),
            json!([]),
            json!(""),
        ]
        .map(|value| {
            let mut file = whole.clone();
            *file.pointer_mut(&pointer).unwrap() = value;
            file.to_string().into_bytes()
        })
    });
    let binary = exported(&[("models/a.ron", "(parts: [(shape: Box(1, 1, 1))])")])
        .remove("models/a.glb")
        .unwrap();
    let flipped = (0..40).flat_map(|place| {
        [0, 0xff].map(|byte| [&binary[..place], &[byte], &binary[place + 1..]].concat())
    });
    for bytes in changed.chain(flipped).chain(
        (0..binary.len())
            .step_by(7)
            .map(|length| binary[..length].into()),
    ) {
        for made in Forge::default().everything(&package(&[("models/a.glb", bytes)])) {
            match made.thing {
                Some(BuiltAsset::Model(model)) => _ = ours.fitted(&model.skeleton),
                Some(BuiltAsset::Clip(clip)) => _ = clip.motion.fitted(&ours.skeleton),
                _ => refused += 1,
            }
        }
    }
    assert!(refused > 500);
}
