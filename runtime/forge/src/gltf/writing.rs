//! A model or a motion as a `.glb` file.

use std::sync::Arc;

use content::{Mesh, Model, Motion, Skeleton};
use glam::{Mat4, Quat, Vec3};
use gltf::binary::{Glb, Header};
use serde_json::{Value, json};

use crate::material_library::{ResolvedMap, ResolvedMaterial};
use crate::picture::Picture;

pub(super) const ABOUT_TURN: Quat = Quat::from_xyzw(0.0, 1.0, 0.0, 0.0);

/// glTF's codes for the types of numbers, and for what a view holds.
const U16: u32 = 5123;
const U32: u32 = 5125;
const F32: u32 = 5126;
const VERTICES: Option<u32> = Some(34962);
const INDICES: Option<u32> = Some(34963);

struct Writer {
    root: Value,
    blob: Vec<u8>,
    /// Each is the texture of that number.
    pictures: Vec<Arc<Picture>>,
}

/// `coats` are one for each of its meshes, whose skins all bind the same bones, as a recipe's do.
pub(crate) fn write_model(model: &Model, coats: &[ResolvedMaterial]) -> Vec<u8> {
    let mut writer = Writer::new(&model.skeleton);
    let primitives: Vec<_> = model
        .meshes
        .iter()
        .zip(coats)
        .map(|(mesh, coat)| writer.primitive(mesh, coat))
        .collect();
    let mesh = writer.push("meshes", json!({ "primitives": primitives }));
    match &model.meshes[0].skin {
        Some(skin) => {
            let inverses = skin
                .binds
                .iter()
                .map(|(_, bind)| Mat4::from(*bind).to_cols_array());
            let joints: Vec<_> = skin.binds.iter().map(|(bone, _)| bone + 1).collect();
            let skin =
                json!({ "joints": joints, "inverseBindMatrices": writer.floats(inverses, None) });
            let node = json!({ "name": "skin", "mesh": mesh, "skin": writer.push("skins", skin) });
            writer.root["scenes"][0]["nodes"] = json!([0, writer.push("nodes", node)]);
        }
        None => writer.root["nodes"][0]["mesh"] = mesh.into(),
    }
    writer.finish()
}

pub(crate) fn write_motion(name: &str, motion: &Motion) -> Vec<u8> {
    let mut writer = Writer::new(&motion.skeleton);
    let times = writer.floats(Motion::times(motion.seconds).map(|time| [time]), None);
    writer.bound(times, &[0.0], &[motion.seconds]);
    let turns = (0..motion.skeleton.bones.len()).map(|bone| {
        (
            bone,
            "rotation",
            writer.floats(
                motion
                    .frames
                    .iter()
                    .map(|frame| frame[bone].turn.normalize().to_array()),
                None,
            ),
        )
    });
    let mut tracks: Vec<_> = turns.collect();
    tracks.extend(motion.carrier().map(|bone| {
        (
            bone,
            "translation",
            writer.floats(
                motion.frames.iter().map(|frame| frame[bone].at.to_array()),
                None,
            ),
        )
    }));
    let each = tracks
        .into_iter()
        .zip(0..)
        .map(|((bone, path, values), sampler)| {
            (
                json!({ "sampler": sampler, "target": { "node": bone + 1, "path": path } }),
                json!({ "input": times, "output": values }),
            )
        });
    let (channels, samplers): (Vec<_>, Vec<_>) = each.unzip();
    writer.push(
        "animations",
        json!({ "name": name, "channels": channels, "samplers": samplers }),
    );
    // With a skin, other programs take its nodes for bones.
    writer.push(
        "skins",
        json!({ "joints": (1..=motion.skeleton.bones.len()).collect::<Vec<_>>() }),
    );
    writer.finish()
}

impl Writer {
    /// Node 0 holds everything, and each bone is the node after its own number.
    fn new(skeleton: &Skeleton) -> Self {
        let mut nodes = vec![json!({ "name": "north", "rotation": ABOUT_TURN })];
        for (bone, node) in skeleton.bones.iter().zip(1..) {
            append(
                &mut nodes[bone.parent.map_or(0, |parent| parent + 1)]["children"],
                node.into(),
            );
            nodes.push(json!({ "name": bone.name, "translation": bone.rest.at, "rotation": bone.rest.turn }));
        }
        let root = json!({ "asset": { "version": "2.0", "generator": "Night Falls" }, "scene": 0, "scenes": [{ "nodes": [0] }], "nodes": nodes });
        Self {
            root,
            blob: Vec::new(),
            pictures: Vec::new(),
        }
    }

    fn push(&mut self, list: &str, item: Value) -> usize {
        append(&mut self.root[list], item)
    }

    fn view(&mut self, bytes: impl Iterator<Item = u8>, target: Option<u32>) -> usize {
        let start = self.blob.len();
        self.blob.extend(bytes);
        let mut view =
            json!({ "buffer": 0, "byteOffset": start, "byteLength": self.blob.len() - start });
        if let Some(target) = target {
            view["target"] = target.into();
        }
        self.blob.resize(self.blob.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    /// Each of `items` is `N` numbers of `B` bytes.
    fn accessor<const N: usize, const B: usize>(
        &mut self,
        items: Vec<[[u8; B]; N]>,
        form: u32,
        target: Option<u32>,
    ) -> usize {
        let view = self.view(items.iter().flatten().flatten().copied(), target);
        let shape = match N {
            1 => "SCALAR".into(),
            16 => "MAT4".into(),
            _ => format!("VEC{N}"),
        };
        self.push("accessors", json!({ "bufferView": view, "componentType": form, "count": items.len(), "type": shape }))
    }

    fn floats<const N: usize>(
        &mut self,
        items: impl Iterator<Item = [f32; N]>,
        target: Option<u32>,
    ) -> usize {
        self.accessor(
            items.map(|item| item.map(f32::to_le_bytes)).collect(),
            F32,
            target,
        )
    }

    fn bound(&mut self, accessor: usize, low: &[f32], high: &[f32]) {
        self.root["accessors"][accessor]["min"] = json!(low);
        self.root["accessors"][accessor]["max"] = json!(high);
    }

    fn primitive(&mut self, mesh: &Mesh, coat: &ResolvedMaterial) -> Value {
        let positions = self.floats(mesh.positions.iter().map(Vec3::to_array), VERTICES);
        let (low, high) = mesh
            .positions
            .iter()
            .fold((Vec3::MAX, Vec3::MIN), |(low, high), at| {
                (low.min(*at), high.max(*at))
            });
        self.bound(positions, &low.to_array(), &high.to_array());
        let mut attributes = json!({
            "POSITION": positions,
            "NORMAL": self.floats(mesh.normals.iter().map(Vec3::to_array), VERTICES),
            "TANGENT": self.floats(mesh.tangents.iter().map(|tangent| tangent.to_array()), VERTICES),
            "TEXCOORD_0": self.floats(mesh.uvs.iter().map(|uv| (uv * coat.repeats).to_array()), VERTICES),
            "COLOR_0": self.floats(mesh.colors.iter().map(|color| color.to_array()), VERTICES),
        });
        if let Some(skin) = &mesh.skin {
            attributes["JOINTS_0"] = self
                .accessor(
                    skin.joints
                        .iter()
                        .map(|four| four.map(u16::to_le_bytes))
                        .collect(),
                    U16,
                    VERTICES,
                )
                .into();
            attributes["WEIGHTS_0"] = self.floats(skin.weights.iter().copied(), VERTICES).into();
        }
        let indices = self.accessor(
            mesh.triangles
                .iter()
                .flatten()
                .map(|index| [index.to_le_bytes()])
                .collect(),
            U32,
            INDICES,
        );
        json!({ "attributes": attributes, "indices": indices, "material": self.material(coat) })
    }

    fn material(&mut self, coat: &ResolvedMaterial) -> usize {
        const BRIGHT: &str = "KHR_materials_emissive_strength";
        let strength = coat.glow.max_element().max(1.0);
        let mut pbr = json!({ "baseColorFactor": coat.color, "metallicFactor": coat.metal, "roughnessFactor": coat.roughness });
        let mut material = json!({ "emissiveFactor": coat.glow / strength });
        self.map(&mut pbr, "baseColorTexture", &coat.color_map);
        self.map(&mut pbr, "metallicRoughnessTexture", &coat.roughness_map);
        self.map(&mut material, "normalTexture", &coat.normal_map);
        self.map(&mut material, "emissiveTexture", &coat.glow_map);
        material["pbrMetallicRoughness"] = pbr;
        if strength > 1.0 {
            material["extensions"] = json!({ BRIGHT: { "emissiveStrength": strength } });
            self.root["extensionsUsed"] = json!([BRIGHT]);
        }
        self.push("materials", material)
    }

    fn map(&mut self, holder: &mut Value, field: &str, map: &Option<ResolvedMap>) {
        let Some(ResolvedMap { picture, .. }) = map else {
            return;
        };
        let texture = self.pictures.iter().position(|known| Arc::ptr_eq(known, picture)).unwrap_or_else(|| {
            self.pictures.push(picture.clone());
            let image = json!({ "bufferView": self.view(picture.png().into_iter(), None), "mimeType": "image/png" });
            let texture = json!({ "source": self.push("images", image) });
            self.push("textures", texture)
        });
        holder[field] = json!({ "index": texture });
    }

    fn finish(mut self) -> Vec<u8> {
        self.root["buffers"] = json!([{ "byteLength": self.blob.len() }]);
        let glb = Glb {
            header: Header {
                magic: *b"glTF",
                version: 2,
                length: 0,
            },
            json: self.root.to_string().into_bytes().into(),
            bin: Some(self.blob.into()),
        };
        glb.to_vec().expect("memory takes any bytes")
    }
}

/// Adds to a list that may not have been begun, and gives the item's place in it.
fn append(list: &mut Value, item: Value) -> usize {
    let mut items = if let Value::Array(items) = list.take() {
        items
    } else {
        Vec::new()
    };
    items.push(item);
    let place = items.len() - 1;
    *list = items.into();
    place
}
