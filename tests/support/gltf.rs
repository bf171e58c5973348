//! Small glTF files, for the tests and benchmarks of several crates.
#![allow(dead_code, reason = "each of those uses some of this")]

use glam::{Quat, Vec3, vec3};
use serde_json::{Value, json};

#[derive(Clone)]
pub struct Gltf {
    pub json: Value,
    pub bin: Vec<u8>,
}

impl Gltf {
    pub fn empty() -> Self {
        let json = json!({ "asset": { "version": "2.0" }, "scenes": [{ "nodes": [] }] });
        Self {
            json,
            bin: Vec::new(),
        }
    }

    /// One node of boxes, each from its lowest corner to its highest.
    pub fn of(boxes: &[(Vec3, Vec3)]) -> Self {
        let mut file = Self::empty();
        let mesh = file.boxes(boxes);
        file.node(None, json!({ "mesh": mesh }));
        file
    }

    /// A metre each way, with its foot at the origin.
    pub fn cube() -> Self {
        Self::of(&[(vec3(-0.5, 0.0, -0.5), vec3(0.5, 1.0, 0.5))])
    }

    /// Eight steps of this rise, each as deep, 3 m wide. In the game they climb northwards from the origin.
    pub fn stairs(rise: f32) -> Self {
        let step = |number: u8| {
            let front = f32::from(number) * rise;
            (
                vec3(-1.5, 0.0, front),
                vec3(1.5, front + rise, front + rise),
            )
        };
        Self::of(&Vec::from_iter((0..8).map(step)))
    }

    /// A wall 6 m wide, with a gap of 2 m that the node `Door` fills. In the game its hinge is at x = 1.
    pub fn doorway() -> Self {
        let mut file = Self::empty();
        let posts = [-3.0, 1.0].map(|x| (vec3(x, 0.0, -0.2), vec3(x + 2.0, 3.0, 0.2)));
        let [wall, door] = [&posts[..], &[(vec3(0.0, 0.0, -0.1), vec3(2.0, 2.5, 0.1))]]
            .map(|boxes| file.boxes(boxes));
        let wall = file.node(None, json!({ "name": "Wall", "mesh": wall }));
        file.node(
            Some(wall),
            json!({ "name": "Door", "mesh": door, "translation": [-1, 0, 0] }),
        );
        file
    }

    /// With the proportions of our own rig, facing +Z and then turned by `degrees`. `name` is given each bone's
    /// side (-1 is its right) and its plain name. Its node `Sword` is a metre long, and stands in its right hand.
    pub fn humanoid(name: impl Fn(f32, &str) -> String, degrees: f32) -> Self {
        let mut file = Self::empty();
        let turn = Quat::from_rotation_y(degrees.to_radians());
        let root = (file.node(None, json!({ "rotation": turn })), Vec3::ZERO);
        let mut bone = |(parent, from): (usize, Vec3), side: f32, part: &str, at: Vec3| {
            let node = json!({ "name": name(side, part), "translation": at - from });
            (file.node(Some(parent), node), at)
        };
        let hips = bone(root, 0.0, "hips", Vec3::Y * 0.96);
        let spine = bone(hips, 0.0, "spine", Vec3::Y * 1.06);
        let ribs = bone(spine, 0.0, "ribs", Vec3::Y * 1.19);
        let chest = bone(ribs, 0.0, "chest", Vec3::Y * 1.32);
        let neck = bone(chest, 0.0, "neck", Vec3::Y * 1.5);
        bone(neck, 0.0, "head", Vec3::Y * 1.6);
        let mut hand = root;
        for side in [1.0, -1.0] {
            hand = chest;
            for (part, x) in [
                ("shoulder", 0.04),
                ("upperarm", 0.19),
                ("lowerarm", 0.48),
                ("hand", 0.74),
            ] {
                hand = bone(hand, side, part, vec3(side * x, 1.45, 0.0));
            }
            let mut leg = hips;
            for (part, y, z) in [
                ("upperleg", 0.92, 0.0),
                ("lowerleg", 0.5, 0.0),
                ("foot", 0.08, 0.0),
                ("toes", 0.02, 0.13),
            ] {
                leg = bone(leg, side, part, vec3(side * 0.1, y, z));
            }
        }
        let body = file.boxes(&[(vec3(-0.2, -0.96, -0.1), vec3(0.2, 0.84, 0.1))]);
        file.json["nodes"][hips.0]["mesh"] = body.into();
        let sword = file.boxes(&[(vec3(-0.02, 0.0, -0.02), vec3(0.02, 1.0, 0.02))]);
        file.node(Some(hand.0), json!({ "name": "Sword", "mesh": sword }));
        file.animate("T-Pose", hips.0, 0.0);
        file
    }

    /// Gives its place in that list.
    pub fn push(&mut self, list: &str, item: Value) -> usize {
        append(&mut self.json[list], item)
    }

    pub fn node(&mut self, parent: Option<usize>, node: Value) -> usize {
        let place = self.push("nodes", node);
        let siblings = match parent {
            Some(parent) => &mut self.json["nodes"][parent]["children"],
            None => &mut self.json["scenes"][0]["nodes"],
        };
        append(siblings, place.into());
        place
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({ "buffer": 0, "byteOffset": self.bin.len(), "byteLength": bytes.len() });
        self.bin.extend(bytes);
        self.bin.resize(self.bin.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    pub fn floats<const N: usize>(&mut self, items: &[[f32; N]]) -> usize {
        let bytes = Vec::from_iter(
            items
                .as_flattened()
                .iter()
                .flat_map(|number| number.to_le_bytes()),
        );
        let (view, form) = (self.view(&bytes), ["SCALAR", "VEC2", "VEC3", "VEC4"][N - 1]);
        self.push("accessors", json!({ "bufferView": view, "componentType": 5126, "count": items.len(), "type": form }))
    }

    /// A mesh with no normals, and the whole of a texture on each face.
    pub fn boxes(&mut self, boxes: &[(Vec3, Vec3)]) -> usize {
        const CORNERS: [[f32; 2]; 6] = [
            [0.0, 0.0],
            [1.0, 0.0],
            [1.0, 1.0],
            [0.0, 0.0],
            [1.0, 1.0],
            [0.0, 1.0],
        ];
        let (mut positions, mut uvs) = (Vec::new(), Vec::new());
        for ((low, high), face) in boxes
            .iter()
            .flat_map(|each| (0..6).map(move |face| (each, face)))
        {
            for [u, v] in CORNERS {
                let mut shares = if face < 3 { [1.0, u, v] } else { [0.0, v, u] };
                shares.rotate_right(face % 3);
                positions.push((*low + (*high - *low) * Vec3::from(shares)).to_array());
                uvs.push([u, v]);
            }
        }
        let attributes =
            json!({ "POSITION": self.floats(&positions), "TEXCOORD_0": self.floats(&uvs) });
        self.push(
            "meshes",
            json!({ "primitives": [{ "attributes": attributes }] }),
        )
    }

    /// For a second, `node` is `shift` metres above its place.
    pub fn animate(&mut self, name: &str, node: usize, shift: f32) {
        let rest = serde_json::from_value(self.json["nodes"][node]["translation"].clone());
        let at = (rest.unwrap_or(Vec3::ZERO) + Vec3::Y * shift).to_array();
        let sampler =
            json!({ "input": self.floats(&[[0.0], [1.0]]), "output": self.floats(&[at; 2]) });
        let channel = json!({ "sampler": 0, "target": { "node": node, "path": "translation" } });
        self.push(
            "animations",
            json!({ "name": name, "channels": [channel], "samplers": [sampler] }),
        );
    }

    /// Its first mesh gets `material`, whose texture 0 has `image`.
    pub fn painted(mut self, material: Value, image: Value) -> Self {
        self.json["meshes"][0]["primitives"][0]["material"] = 0.into();
        self.push("materials", material);
        self.push("images", image);
        self.push("textures", json!({ "source": 0 }));
        self
    }

    /// Its colours are those of the picture at `uri`.
    pub fn textured(self, uri: &str) -> Self {
        let pbr = json!({ "baseColorTexture": { "index": 0 }, "metallicFactor": 0 });
        self.painted(
            json!({ "pbrMetallicRoughness": pbr }),
            json!({ "uri": uri }),
        )
    }

    /// As a `.gltf` file, whose `bin` is to be at `uri`.
    pub fn beside(&self, uri: &str) -> Vec<u8> {
        let mut json = self.json.clone();
        json["buffers"] = json!([{ "byteLength": self.bin.len(), "uri": uri }]);
        json.to_string().into_bytes()
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut json = self.json.clone();
        json["buffers"] = json!([{ "byteLength": self.bin.len() }]);
        let mut text = json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let [version, all, first, second] = [
            2,
            28 + text.len() + self.bin.len(),
            text.len(),
            self.bin.len(),
        ]
        .map(|number| (number as u32).to_le_bytes());
        [
            b"glTF",
            &version[..],
            &all,
            &first,
            b"JSON",
            &text,
            &second,
            b"BIN\0",
            &self.bin,
        ]
        .concat()
    }
}

fn append(list: &mut Value, item: Value) -> usize {
    let mut items = list.as_array().cloned().unwrap_or_default();
    items.push(item);
    let place = items.len() - 1;
    *list = items.into();
    place
}

/// As Blender's rigs have them: `hand.l`.
pub fn with_suffixes(side: f32, part: &str) -> String {
    let suffix = if side > 0.0 {
        ".l"
    } else if side < 0.0 {
        ".r"
    } else {
        ""
    };
    format!("{part}{suffix}")
}
