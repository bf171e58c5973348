//! What glTF 2.0 and its common extensions say, and warnings of what is left out.

use content::{Sampler, Wrap};
use forge::ResolvedMaterial;
use glam::{Vec2, vec2};
use serde_json::Value;

use crate::*;

fn read(file: &Gltf) -> Arc<Model> {
    model(&[("models/a.glb", file.glb())])
}

/// A cube of `material`, whose texture is one `pixel`, after a `change` to its file.
fn painted(
    material: Value,
    pixel: [u8; 4],
    change: impl FnOnce(&mut Gltf),
) -> (Arc<Model>, ResolvedMaterial) {
    let mut file = Gltf::cube();
    let image = json!({ "bufferView": file.view(&png(&[pixel])), "mimeType": "image/png" });
    file = file.painted(material, image);
    change(&mut file);
    let model = read(&file);
    let material = MaterialLibrary::default()
        .resolve_all("", &model, &Catalogue::default())
        .remove(0);
    (model, material)
}

fn colored_by(info: Value) -> Value {
    json!({ "pbrMetallicRoughness": { "baseColorTexture": info } })
}

fn primitive(file: &mut Gltf) -> &mut Value {
    &mut file.json["meshes"][0]["primitives"][0]
}

#[test]
fn a_sampler_says_how_a_texture_wraps_and_whether_it_is_smoothed() {
    let (_, material) = painted(colored_by(json!({ "index": 0 })), [9; 4], |file| {
        file.json["samplers"] =
            json!([{ "magFilter": 9728, "minFilter": 9729, "wrapS": 33071, "wrapT": 33648 }]);
        file.json["textures"][0]["sampler"] = 0.into();
    });
    let wanted = Sampler {
        uses_second_uvs: false,
        wrap: [Wrap::Clamp, Wrap::Mirror],
        is_nearest: [true, false],
        lacks_mipmaps: true,
    };
    assert_eq!(material.color_map.unwrap().sampler, wanted);
}

#[test]
fn a_texture_transform_scales_turns_and_then_shifts() {
    let transform =
        json!({ "offset": [0.5, 0], "rotation": std::f32::consts::FRAC_PI_2, "scale": [4, 2] });
    let info = json!({ "index": 0, "extensions": { "KHR_texture_transform": transform } });
    let (model, _) = painted(colored_by(info), [9; 4], |_| ());
    // The second and third corners are at (1, 0) and (1, 1).
    assert!(model.meshes[0].uvs[1].abs_diff_eq(vec2(0.5, -4.0), 1e-5));
    assert!(model.meshes[0].uvs[2].abs_diff_eq(vec2(2.5, -4.0), 1e-5));
}

#[test]
fn each_map_is_laid_by_its_own_set_of_coordinates() {
    let mut material = colored_by(json!({ "index": 0 }));
    material["occlusionTexture"] = json!({ "index": 0, "texCoord": 1, "strength": 0.5 });
    let (model, material) = painted(material, [55, 0, 0, 255], |file| {
        let second = file.floats(&[[0.25, 0.75]; 36]);
        primitive(file)["attributes"]["TEXCOORD_1"] = second.into();
    });
    let (color, occlusion) = (material.color_map.unwrap(), material.occlusion_map.unwrap());
    assert!(!color.sampler.uses_second_uvs && occlusion.sampler.uses_second_uvs);
    assert_eq!(
        (model.meshes[0].uvs[1], model.meshes[0].second_uvs[1]),
        (Vec2::X, vec2(0.25, 0.75))
    );
    assert_eq!(
        (
            color.picture.pixel(0, 0)[0],
            occlusion.picture.pixel(0, 0)[0]
        ),
        (55, 155)
    );
}

#[test]
fn unlit_and_webp_are_read_even_when_they_are_required() {
    let mut material = colored_by(json!({ "index": 0 }));
    material["extensions"] = json!({ "KHR_materials_unlit": {} });
    let (_, material) = painted(material, [0; 4], |file| {
        let mut webp = std::io::Cursor::new(Vec::new());
        let picture = image::RgbaImage::from_pixel(1, 1, [1, 2, 3, 255].into());
        picture
            .write_to(&mut webp, image::ImageFormat::WebP)
            .unwrap();
        file.json["images"][0]["bufferView"] = file.view(webp.get_ref()).into();
        file.json["textures"][0] = json!({ "extensions": { "EXT_texture_webp": { "source": 0 } } });
        file.json["extensionsRequired"] = json!(["EXT_texture_webp", "KHR_materials_unlit"]);
    });
    assert!(material.is_unlit);
    assert_eq!(
        material.color_map.unwrap().picture.pixel(0, 0),
        [1, 2, 3, 255]
    );
}

#[test]
fn specular_and_glossiness_become_metal_and_roughness() {
    let glossy =
        |fields: Value| json!({ "extensions": { "KHR_materials_pbrSpecularGlossiness": fields } });
    let gold = json!({ "diffuseFactor": [0, 0, 0, 1], "specularFactor": [1, 0.77, 0.34], "glossinessFactor": 0.75 });
    let (_, gold) = painted(glossy(gold), [0; 4], |_| ());
    assert_at(gold.color.truncate(), vec3(1.0, 0.77, 0.34), 0.01);
    assert_near(gold.metal, 1.0, 1e-4);
    assert_eq!(gold.roughness, 0.25);

    let paint = json!({ "diffuseTexture": { "index": 0 }, "specularFactor": [0.04, 0.04, 0.04], "glossinessFactor": 0 });
    let (_, paint) = painted(glossy(paint), [200, 100, 50, 255], |_| ());
    assert_eq!(
        paint.color_map.unwrap().picture.pixel(0, 0),
        [200, 100, 50, 255]
    );
    assert_eq!(
        paint.roughness_map.unwrap().picture.pixel(0, 0)[1..3],
        [255, 0]
    );
}

#[test]
fn quantised_positions_are_scaled_by_their_node() {
    let mut file = Gltf::empty();
    let corners = [[0, 0, 0, 0], [32767, 0, 0, 0], [0, -32767, 0, 0]];
    let view = file.view(&Vec::from_iter(
        corners
            .as_flattened()
            .iter()
            .flat_map(|number: &i16| number.to_le_bytes()),
    ));
    file.json["bufferViews"][view]["byteStride"] = 8.into();
    file.push("accessors", json!({ "bufferView": view, "componentType": 5122, "normalized": true, "count": 3, "type": "VEC3" }));
    file.push(
        "meshes",
        json!({ "primitives": [{ "attributes": { "POSITION": 0 } }] }),
    );
    file.node(None, json!({ "mesh": 0, "scale": [2, 3, 1] }));
    file.json["extensionsRequired"] = json!(["KHR_mesh_quantization"]);
    assert_at(read(&file).bounds.0, vec3(-2.0, -3.0, 0.0), 1e-5);
}

#[test]
fn sparse_values_replace_some_of_a_views_or_of_zeros() {
    let mut file = Gltf::cube();
    let (places, values) = (
        file.view(&[1]),
        file.view(&[0.0, 5.0, 0.0].map(f32::to_le_bytes).concat()),
    );
    let sparse = json!({ "count": 1, "indices": { "bufferView": places, "componentType": 5121 }, "values": { "bufferView": values } });
    let mut moved = file.clone();
    moved.json["accessors"][0]["sparse"] = sparse.clone();
    assert_near(read(&moved).bounds.1.y, 5.0, 1e-5);

    // A shape key at half strength. The corner that it moves is at the top.
    let shifts = file.push(
        "accessors",
        json!({ "componentType": 5126, "count": 36, "type": "VEC3", "sparse": sparse }),
    );
    let zeros = file.push(
        "accessors",
        json!({ "componentType": 5126, "count": 36, "type": "VEC3" }),
    );
    primitive(&mut file)["targets"] = json!([{ "POSITION": shifts }, { "POSITION": zeros }]);
    file.json["meshes"][0]["weights"] = json!([0.5, 1]);
    assert_near(read(&file).bounds.1.y, 3.5, 1e-5);
}

#[test]
fn a_mirrored_node_keeps_its_outside_out_whether_or_not_it_moves() {
    let mut file = Gltf::cube();
    file.json["nodes"][0]["scale"] = json!([-1, 1, 1]);
    let still = read(&file);
    file.animate("Rise", 0, 0.0);
    for model in [still, read(&file)] {
        for [a, b, c] in model.faces() {
            assert!((b - a).cross(c - a).dot(a - Vec3::Y / 2.0) > 0.0);
        }
        let vertices = model.meshes[0].posed(&model.skeleton.place(&model.skeleton.rest()));
        assert!(
            vertices
                .iter()
                .all(|(at, normal)| normal.dot(*at - Vec3::Y / 2.0) > 0.49)
        );
    }
}

#[test]
fn an_empty_scene_or_none_at_all_hides_nothing() {
    for scenes in [
        json!([{ "name": "Empty" }, { "nodes": [0] }]),
        json!([{}]),
        json!([]),
    ] {
        let mut file = Gltf::cube();
        file.json["scenes"] = scenes;
        assert_eq!(read(&file).triangles(), 12);
    }
}

#[test]
fn whatever_is_left_out_gets_a_warning_and_compression_an_error() {
    let problems = |change: &dyn Fn(&mut Gltf)| {
        let mut file = Gltf::cube();
        change(&mut file);
        let all = Forge::default().everything(&package(&[("models/a.glb", file.glb())]));
        all.iter()
            .map(|made| said(&made.problems))
            .collect::<String>()
    };
    type Change<'a> = &'a dyn Fn(&mut Gltf);
    let cases: [(Change, &str); 6] = [
        (
            &|file| {
                file.animate("Smile", 0, 0.0);
                file.json["animations"][0]["channels"][0]["target"]["path"] = "weights".into();
            },
            "warning: `toy/models/a.glb` has morph animation",
        ),
        (
            &|file| file.json["meshes"][0]["primitives"] = json!([{ "attributes": { "POSITION": 0 } }, { "attributes": { "POSITION": 0 }, "mode": 1 }]),
            "has points or lines, which the game leaves out",
        ),
        (
            &|file| file.json["extensionsUsed"] = json!(["KHR_lights_punctual"]),
            "has lights",
        ),
        (
            &|file| file.json["extensionsUsed"] = json!(["KHR_materials_sheen"]),
            "has the extension `KHR_materials_sheen`",
        ),
        (
            &|file| {
                let other = file.push("nodes", json!({ "mesh": 0 }));
                file.push("scenes", json!({ "nodes": [other] }));
            },
            "has more than one scene",
        ),
        (
            &|file| file.json["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]),
            "error: `toy/models/a.glb` can't be used: it needs the extension `KHR_draco_mesh_compression`",
        ),
    ];
    for (change, words) in cases {
        assert!(
            problems(change).contains(words),
            "wanted `{words}` in\n{}",
            problems(change)
        );
    }
}
