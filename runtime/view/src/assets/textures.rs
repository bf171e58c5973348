//! The forge's pictures, as the graphics card wants them.

use bevy::asset::RenderAssetUsages;
use bevy::image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use forge::Picture;

use crate::graphics::Graphics;

/// A repeating texture with all its smaller copies, without which the distance shimmers.
pub fn tile(picture: &Picture, is_color: bool, graphics: Graphics) -> Image {
    let smaller = std::iter::successors(Some(picture.clone()), |last| {
        (last.width * last.height > 1).then(|| last.halved())
    });
    let levels: Vec<_> = smaller.map(|level| level.bytes).collect();
    let size = Extent3d {
        width: picture.width as u32,
        height: picture.height as u32,
        depth_or_array_layers: 1,
    };
    let format = if is_color {
        TextureFormat::Rgba8UnormSrgb
    } else {
        TextureFormat::Rgba8Unorm
    };
    let mut image = Image::new_uninit(
        size,
        TextureDimension::D2,
        format,
        RenderAssetUsages::RENDER_WORLD,
    );
    image.data = Some(levels.concat());
    image.texture_descriptor.mip_level_count = levels.len() as u32;
    image.sampler = ImageSampler::Descriptor(ImageSamplerDescriptor {
        address_mode_u: ImageAddressMode::Repeat,
        address_mode_v: ImageAddressMode::Repeat,
        // Mesa's software filter takes many seconds over one picture of a floor.
        anisotropy_clamp: if graphics.in_software { 1 } else { 8 },
        ..ImageSamplerDescriptor::linear()
    });
    image
}

/// The same, but its edges don't wrap round.
pub fn icon(picture: &Picture, graphics: Graphics) -> Image {
    let mut image = tile(picture, true, graphics);
    image.sampler = ImageSampler::linear();
    image
}
