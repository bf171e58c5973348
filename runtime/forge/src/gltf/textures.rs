//! A glTF file's textures: their pictures, their samplers, and the coordinates that they are laid by.

use std::collections::BTreeMap;

use content::{Sampler, TextureMap, Wrap, limits};
use glam::{Affine2, Vec2};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::Reason;
use super::file::{Dropped, File, embedded};

const MOST_PICTURES: usize = 256;

// OpenGL's numbers, which glTF uses.
const NEAREST: u32 = 9728;
const LINEAR: u32 = 9729;
const NEAREST_MIPMAP_NEAREST: u32 = 9984;
const NEAREST_MIPMAP_LINEAR: u32 = 9986;
const CLAMP_TO_EDGE: u32 = 33071;
const MIRRORED_REPEAT: u32 = 33648;

#[derive(Serialize, Deserialize)]
pub(super) enum PictureFile {
    Embedded(ByteBuf),
    Beside { uri: String, image: usize },
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Image {
    buffer_view: Option<usize>,
    uri: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Texture {
    sampler: Option<usize>,
    source: Option<usize>,
    extensions: TextureExtensions,
}

#[derive(Default, Deserialize)]
struct TextureExtensions {
    #[serde(rename = "EXT_texture_webp")]
    webp: Option<Box<Texture>>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Filters {
    mag_filter: u32,
    min_filter: u32,
    wrap_s: u32,
    wrap_t: u32,
}

/// A material's use of a texture.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct TextureInfo {
    index: usize,
    #[serde(default)]
    tex_coord: u32,
    /// Of a normal map, or of an occlusion map.
    #[serde(alias = "strength")]
    pub scale: Option<f32>,
    #[serde(default)]
    extensions: InfoExtensions,
}

#[derive(Default, Deserialize)]
struct InfoExtensions {
    #[serde(rename = "KHR_texture_transform", default)]
    transform: Transform,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Transform {
    offset: Vec2,
    rotation: f32,
    scale: Option<Vec2>,
    tex_coord: Option<u32>,
}

/// One of a primitive's sets of texture coordinates, and what is done to it.
pub(super) type Coordinates = (u32, Affine2);

/// The pictures that a model's materials use, as those are read.
#[derive(Default)]
pub(super) struct Pictures {
    pub files: Vec<PictureFile>,
    /// Their places, by their places in the file.
    places: BTreeMap<usize, usize>,
    bytes: u64,
}

impl TextureInfo {
    /// `laid` has the coordinates of its material's other maps so far. A mesh has two sets at most.
    pub fn map(
        &self,
        file: &File,
        laid: &mut Vec<Coordinates>,
        pictures: &mut Pictures,
        dropped: &mut Dropped,
    ) -> Result<Option<TextureMap>, Reason> {
        let all = &file.materials;
        let texture = all.textures.get(self.index);
        let texture = texture.ok_or_else(|| format!("`textures[{}]` isn't there", self.index))?;
        let webp = texture.extensions.webp.as_ref();
        let Some(image) = texture.source.or(webp.and_then(|webp| webp.source)) else {
            dropped.insert("a texture with no PNG, JPEG or WebP picture".into());
            return Ok(None);
        };
        let Transform {
            offset,
            rotation,
            scale,
            tex_coord,
        } = self.extensions.transform;
        // V runs downwards, so the extension's turn is the other way round.
        let change =
            Affine2::from_scale_angle_translation(scale.unwrap_or(Vec2::ONE), -rotation, offset);
        let wanted = (tex_coord.unwrap_or(self.tex_coord), change);
        if !change.is_finite() {
            return Err(format!(
                "a transform of `textures[{}]` isn't a number",
                self.index
            ));
        } else if !laid.contains(&wanted) && laid.len() == 2 {
            dropped.insert("a map that needs a third set of texture coordinates".into());
            return Ok(None);
        } else if !laid.contains(&wanted) {
            laid.push(wanted);
        }
        let filters = texture.sampler.and_then(|place| all.samplers.get(place));
        let Filters {
            mag_filter,
            min_filter,
            wrap_s,
            wrap_t,
        } = filters.copied().unwrap_or_default();
        let sampler = Sampler {
            uses_second_uvs: laid[0] != wanted,
            wrap: [wrap_s, wrap_t].map(|wrap| match wrap {
                CLAMP_TO_EDGE => Wrap::Clamp,
                MIRRORED_REPEAT => Wrap::Mirror,
                _ => Wrap::Repeat,
            }),
            is_nearest: [mag_filter, min_filter].map(|filter| {
                matches!(
                    filter,
                    NEAREST | NEAREST_MIPMAP_NEAREST | NEAREST_MIPMAP_LINEAR
                )
            }),
            lacks_mipmaps: matches!(min_filter, NEAREST | LINEAR),
        };
        let picture = pictures.place_of(file, image)?;
        Ok(Some(TextureMap { picture, sampler }))
    }
}

impl Pictures {
    fn place_of(&mut self, file: &File, image: usize) -> Result<usize, Reason> {
        if let Some(place) = self.places.get(&image) {
            return Ok(*place);
        }
        let field = format!("images[{image}]");
        let absent = || format!("`{field}` isn't there");
        let Image { buffer_view, uri } = file.materials.images.get(image).ok_or_else(absent)?;
        let bytes = match buffer_view {
            Some(view) => Some(
                file.view(&file.document.views().nth(*view).ok_or_else(absent)?)?
                    .to_vec(),
            ),
            None => embedded(uri, &field).transpose()?,
        };
        self.bytes += bytes.as_ref().map_or(0, |bytes| bytes.len() as u64);
        if self.files.len() == MOST_PICTURES || self.bytes > limits::MODEL_BYTES {
            let most = limits::MODEL_BYTES >> 20;
            return Err(format!(
                "it has more than {MOST_PICTURES} `images`, or more than {most} MiB of them"
            ));
        }
        self.places.insert(image, self.files.len());
        self.files.push(match bytes {
            Some(bytes) => PictureFile::Embedded(bytes.into()),
            None => PictureFile::Beside {
                uri: uri.clone(),
                image,
            },
        });
        Ok(self.files.len() - 1)
    }
}
