//! The forge's pictures, as the graphics card wants them.

use bevy::asset::RenderAssetUsages;
use bevy::image::{ImageAddressMode, ImageFilterMode, ImageSampler, ImageSamplerDescriptor};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use content::{Sampler, Wrap};
use forge::Picture;

use crate::graphics::Graphics;

/// A texture with all its smaller copies, without which the distance shimmers, unless `sampler` wants none.
pub fn texture(picture: &Picture, is_color: bool, sampler: Sampler, graphics: Graphics) -> Image {
    let smaller = std::iter::successors(Some(picture.clone()), |last| {
        (last.width * last.height > 1 && !sampler.lacks_mipmaps).then(|| last.halved())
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
    let [address_mode_u, address_mode_v] = sampler.wrap.map(|wrap| match wrap {
        Wrap::Repeat => ImageAddressMode::Repeat,
        Wrap::Mirror => ImageAddressMode::MirrorRepeat,
        Wrap::Clamp => ImageAddressMode::ClampToEdge,
    });
    let [mag_filter, min_filter] = sampler.is_nearest.map(|is_nearest| match is_nearest {
        true => ImageFilterMode::Nearest,
        false => ImageFilterMode::Linear,
    });
    // Mesa's software filter takes many seconds over one picture of a floor, and no card has it with sharp pixels.
    let is_isotropic = graphics.in_software || sampler.is_nearest.contains(&true);
    image.sampler = ImageSampler::Descriptor(ImageSamplerDescriptor {
        address_mode_u,
        address_mode_v,
        mag_filter,
        min_filter,
        anisotropy_clamp: if is_isotropic { 1 } else { 8 },
        ..ImageSamplerDescriptor::linear()
    });
    image
}

/// A texture of colours whose edges don't wrap round.
pub fn icon(picture: &Picture, graphics: Graphics) -> Image {
    let sampler = Sampler {
        wrap: [Wrap::Clamp; 2],
        ..Sampler::default()
    };
    texture(picture, true, sampler, graphics)
}
