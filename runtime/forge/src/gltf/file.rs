//! A glTF file's document and its buffers. The library refuses some files that the specification allows,
//! and panics on some damaged ones, so the JSON is looked at here first.

use std::borrow::Cow;
use std::collections::BTreeSet;

use base64::prelude::{BASE64_STANDARD, Engine};
use content::{Asset, brief};
use gltf::buffer::{Source, View};
use gltf::json::validation::{Checked, Error, Validate};
use gltf::{Document, Glb, json};
use serde::Deserialize;
use serde_json::{Value, json};

use super::materials::Materials;
use super::{Reason, side_file};

/// Commas and opening brackets in its JSON, each of which costs memory while that is read.
const MOST_VALUES: usize = 8_000_000;

/// The extensions that are honoured, or that say nothing of how a model is drawn.
const KNOWN: [&str; 12] = [
    "EXT_texture_webp",
    "KHR_materials_clearcoat",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_specular",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
    "KHR_xmp",
    "KHR_xmp_json_ld",
    "KHR_materials_variants",
];

/// Each is the end of "the file has".
pub(super) type Dropped = BTreeSet<String>;

pub(super) struct File<'a> {
    pub document: Document,
    pub materials: Materials,
    /// Of its extensions.
    pub dropped: Dropped,
    /// Whether some animation's channel moves anything but a node.
    pub animates_more: bool,
    buffers: Vec<Cow<'a, [u8]>>,
}

/// What a `data:` URI holds. `None` for another URI.
pub(super) fn embedded(uri: &str, field: &str) -> Option<Result<Vec<u8>, Reason>> {
    let data = uri.strip_prefix("data:")?.split_once(";base64,");
    let bytes = data.and_then(|(_, data)| BASE64_STANDARD.decode(data).ok());
    Some(bytes.ok_or_else(|| format!("`{field}` is damaged")))
}

impl<'a> File<'a> {
    pub fn open(asset: &'a Asset) -> Result<Self, Reason> {
        let bytes = &*asset.bytes;
        let (text, mut blob) = match bytes.starts_with(b"glTF") {
            true => Glb::from_slice(bytes)
                .map(|glb| (glb.json, glb.bin))
                .map_err(|_| "it is cut short or damaged, or isn't of version 2")?,
            false => (
                bytes
                    .strip_prefix("\u{feff}".as_bytes())
                    .unwrap_or(bytes)
                    .into(),
                None,
            ),
        };
        if text
            .iter()
            .filter(|byte| b",[{".contains(byte))
            .nth(MOST_VALUES)
            .is_some()
        {
            return Err(format!("its JSON has more than {MOST_VALUES} values"));
        }
        let is_not_gltf = |error: serde_json::Error| brief(&format!("it isn't glTF: {error}"), 300);
        let mut whole: Value = serde_json::from_slice(&text).map_err(is_not_gltf)?;
        let dropped = check_extensions(&whole)?;
        let materials = Materials::deserialize(&whole).map_err(is_not_gltf)?;
        let animates_more = keep_only_geometry(&mut whole);
        let root = serde_json::from_value(whole).map_err(is_not_gltf)?;
        validate(&root)?;
        let document = Document::from_json_without_validation(root);
        let buffers = document.buffers().map(|buffer| {
            let field = format!("buffers[{}]", buffer.index());
            match buffer.source() {
                Source::Bin => blob.take().ok_or_else(|| format!("`{field}` isn't there")),
                Source::Uri(uri) => match embedded(uri, &field) {
                    Some(bytes) => bytes.map(Cow::from),
                    None => side_file(asset, uri, &field).map(|bytes| Cow::from(&**bytes)),
                },
            }
        });
        Ok(Self {
            buffers: buffers.collect::<Result<_, _>>()?,
            document,
            materials,
            dropped,
            animates_more,
        })
    }

    pub fn view(&self, view: &View) -> Result<&[u8], Reason> {
        let rest = self.buffers[view.buffer().index()].get(view.offset()..);
        rest.and_then(|rest| rest.get(..view.length()))
            .ok_or_else(|| {
                format!(
                    "`bufferViews[{}]` runs past the end of its buffer",
                    view.index()
                )
            })
    }
}

/// Refuses a file that can't be read without an extension that we lack, and names the others that we lack.
fn check_extensions(whole: &Value) -> Result<Dropped, Reason> {
    let unknown = |list: &str| {
        let names = whole[list]
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(Value::as_str);
        names.filter(|name| !KNOWN.contains(name)).take(16)
    };
    let is_only_a_look =
        |name: &str| name.starts_with("KHR_materials_") || name == "KHR_lights_punctual";
    if let Some(name) = unknown("extensionsRequired").find(|name| !is_only_a_look(name)) {
        return Err(format!(
            "it needs the extension `{}`, which the game lacks",
            brief(name, 64)
        ));
    }
    let each = unknown("extensionsUsed").map(|name| match name {
        "KHR_lights_punctual" => "lights (`KHR_lights_punctual`)".into(),
        _ => format!("the extension `{}`", brief(name, 64)),
    });
    Ok(each.collect())
}

fn items<'a>(holder: &'a mut Value, list: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    holder
        .get_mut(list)
        .and_then(Value::as_array_mut)
        .into_iter()
        .flatten()
}

/// Takes out what the library needn't read, and adds what it can't do without. Says whether
/// that took out any channel of an animation.
fn keep_only_geometry(whole: &mut Value) -> bool {
    let remove = |holder: &mut Value, fields: &[&str]| {
        if let Some(all) = holder.as_object_mut() {
            all.retain(|field, _| !fields.contains(&field.as_str()));
        }
    };
    remove(
        whole,
        &[
            "cameras",
            "extensions",
            "extensionsRequired",
            "images",
            "samplers",
            "textures",
        ],
    );
    for material in items(whole, "materials") {
        *material = json!({});
    }
    for node in items(whole, "nodes") {
        remove(node, &["camera"]);
    }
    for scene in items(whole, "scenes").filter_map(Value::as_object_mut) {
        scene.entry("nodes").or_insert(json!([]));
    }
    for mesh in items(whole, "meshes") {
        if let Some(primitives) = mesh.get_mut("primitives").and_then(Value::as_array_mut) {
            primitives.retain(|primitive| primitive["attributes"].get("POSITION").is_some());
        }
    }
    let mut animates_more = false;
    for animation in items(whole, "animations") {
        if let Some(channels) = animation.get_mut("channels").and_then(Value::as_array_mut) {
            let before = channels.len();
            channels.retain(|channel| channel["target"].get("node").is_some());
            animates_more |= channels.len() < before;
        }
    }
    animates_more
}

fn validate(root: &json::Root) -> Result<(), Reason> {
    for (number, mesh) in root.meshes.iter().enumerate() {
        let mut accessors = mesh
            .primitives
            .iter()
            .flat_map(|primitive| primitive.attributes.values());
        if accessors.any(|index| index.value() >= root.accessors.len()) {
            return Err(format!(
                "`meshes[{number}]` has an accessor that isn't there"
            ));
        }
    }
    for (number, animation) in root.animations.iter().enumerate() {
        if animation.channels.iter().any(|channel| {
            channel.target.node.value() >= root.nodes.len()
                || matches!(channel.target.path, Checked::Invalid)
        }) {
            return Err(format!(
                "`animations[{number}]` moves something that isn't there"
            ));
        }
    }
    let mut first = None;
    root.validate(root, json::Path::new, &mut |path, error| {
        let path = path().to_string();
        // An accessor with no view is zeros, and we measure meshes ourselves.
        let is_harmless = path.ends_with("].bufferView") && error == Error::Missing
            || path.ends_with(".min")
            || path.ends_with(".max");
        if !is_harmless {
            first.get_or_insert(format!("`{}` is wrong: {error}", brief(&path, 200)));
        }
    });
    first.map_or(Ok(()), Err)
}
