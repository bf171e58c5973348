//! A glTF file's document and its numbers. The library's own readers panic on a damaged file, so
//! what they would trust is checked here.

use std::borrow::Cow;

use base64::prelude::{BASE64_STANDARD, Engine};
use gltf::accessor::DataType;
use gltf::buffer::{Source, View};
use gltf::json::validation::Checked;
use gltf::{Accessor, Document, Glb, json};

use super::Reason;

pub(super) struct File<'a> {
    pub document: Document,
    buffers: Vec<Cow<'a, [u8]>>,
}

pub(super) fn embedded(uri: &str, field: &str) -> Result<Vec<u8>, Reason> {
    let data = uri
        .strip_prefix("data:")
        .and_then(|data| data.split_once(";base64,"));
    let (_, data) = data.ok_or_else(|| {
        format!(
            "`{field}` is in another file, `{}`",
            content::brief(uri, 80)
        )
    })?;
    BASE64_STANDARD
        .decode(data)
        .map_err(|_| format!("`{field}` is damaged"))
}

impl<'a> File<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, Reason> {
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
        let root =
            json::Root::from_slice(&text).map_err(|error| format!("it isn't glTF: {error}"))?;
        for (number, mesh) in root.meshes.iter().enumerate() {
            if mesh
                .primitives
                .iter()
                .flat_map(|primitive| primitive.attributes.values())
                .any(|index| index.value() >= root.accessors.len())
            {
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
        let document =
            Document::from_json(root).map_err(|error| content::brief(&error.to_string(), 300))?;
        let buffers = document.buffers().map(|buffer| match buffer.source() {
            Source::Bin => blob
                .take()
                .ok_or_else(|| format!("`buffers[{}]` isn't there", buffer.index())),
            Source::Uri(uri) => {
                embedded(uri, &format!("buffers[{}]", buffer.index())).map(Cow::from)
            }
        });
        Ok(Self {
            buffers: buffers.collect::<Result<_, _>>()?,
            document,
        })
    }

    pub fn view(&self, view: &View) -> Result<&[u8], Reason> {
        let bytes = self.buffers[view.buffer().index()]
            .get(view.offset()..)
            .and_then(|rest| rest.get(..view.length()));
        bytes.ok_or_else(|| {
            format!(
                "`bufferViews[{}]` runs past the end of its buffer",
                view.index()
            )
        })
    }

    /// Its items, of `N` finite numbers each; a colour's missing opacity is 1.
    pub fn numbers<const N: usize>(&self, accessor: &Accessor) -> Result<Vec<[f32; N]>, Reason> {
        let wrong = |what: &str| format!("`accessors[{}]` {what}", accessor.index());
        let (given, form) = (accessor.dimensions().multiplicity(), accessor.data_type());
        if given != N && (given, N) != (3, 4) {
            return Err(wrong("has the wrong type"));
        }
        let view = accessor
            .view()
            .filter(|_| accessor.sparse().is_none())
            .ok_or_else(|| wrong("is sparse"))?;
        let (bytes, stride) = (
            self.view(&view)?
                .get(accessor.offset()..)
                .unwrap_or_default(),
            view.stride().unwrap_or(accessor.size()).max(1),
        );
        let whole = |value: f32, most: f32| {
            if accessor.normalized() {
                (value / most).max(-1.0)
            } else {
                value
            }
        };
        let number = |bytes: &[u8]| {
            Some(match form {
                DataType::F32 => f32::from_le_bytes(*bytes.first_chunk()?),
                DataType::U32 => u32::from_le_bytes(*bytes.first_chunk()?) as f32,
                DataType::U16 => whole(u16::from_le_bytes(*bytes.first_chunk()?).into(), 65_535.0),
                DataType::I16 => whole(i16::from_le_bytes(*bytes.first_chunk()?).into(), 32_767.0),
                DataType::U8 => whole((*bytes.first()?).into(), 255.0),
                DataType::I8 => whole(bytes.first()?.cast_signed().into(), 127.0),
            })
        };
        let item = |index: usize| {
            let mut item = [1.0; N];
            for (place, slot) in item.iter_mut().take(given).enumerate() {
                *slot = bytes
                    .get(index * stride + place * form.size()..)
                    .and_then(number)
                    .ok_or_else(|| wrong("runs past the end of its view"))?;
            }
            item.iter()
                .all(|number| number.abs() < 1e9)
                .then_some(item)
                .ok_or_else(|| wrong("holds something that isn't a sane number"))
        };
        (0..accessor.count()).map(item).collect()
    }
}
