//! Turning the maps of glTF materials into those that the renderer takes.

use content::Color;
use glam::{Vec3, Vec4};

use crate::picture::Picture;

/// The share of the light that what isn't metal reflects straight back.
const DIELECTRIC: f32 = 0.04;

fn each_pixel(picture: &Picture, change: impl Fn([u8; 4]) -> [u8; 4]) -> Picture {
    Picture {
        bytes: picture
            .bytes
            .as_chunks()
            .0
            .iter()
            .flat_map(|pixel| change(*pixel))
            .collect(),
        ..*picture
    }
}

fn byte(share: f32) -> u8 {
    (share * 255.0).round() as u8
}

/// A normal map whose slopes are `scale` times as steep.
pub(crate) fn scaled_normals(picture: &Picture, scale: f32) -> Picture {
    each_pixel(picture, |[x, y, z, _]| {
        let normal = Vec3::from_array([x, y, z].map(f32::from)) / 127.5 - 1.0;
        let normal = (normal * Vec3::new(scale, scale, 1.0)).normalize_or(Vec3::Z);
        (normal / 2.0 + 0.5).extend(1.0).to_array().map(byte)
    })
}

/// An occlusion map that darkens by `strength` times as much.
pub(crate) fn weakened_occlusion(picture: &Picture, strength: f32) -> Picture {
    each_pixel(picture, |[light, ..]| {
        [byte(1.0 + strength * (f32::from(light) / 255.0 - 1.0)); 4]
    })
}

/// The base colour and the metalness that come nearest to a diffuse and a specular colour.
pub(crate) fn metal_from_specular(diffuse: Vec3, specular: Vec3) -> (Vec3, f32) {
    let brightness = |color: Vec3| (color * color).dot(Vec3::new(0.299, 0.587, 0.114)).sqrt();
    let unreflected = 1.0 - specular.max_element();
    // Both colours follow from the base colour and the metalness, which leaves a quadratic in the latter.
    let b = brightness(diffuse) * unreflected / (1.0 - DIELECTRIC) + brightness(specular)
        - 2.0 * DIELECTRIC;
    let c = DIELECTRIC - brightness(specular);
    let metal = match c < 0.0 {
        true => (((b * b - 4.0 * DIELECTRIC * c).sqrt() - b) / (2.0 * DIELECTRIC)).clamp(0.0, 1.0),
        false => 0.0,
    };
    let as_paint = diffuse * unreflected / (1.0 - DIELECTRIC) / (1.0 - metal).max(1e-4);
    let as_metal = (specular - DIELECTRIC * (1.0 - metal)) / metal.max(1e-4);
    (
        as_paint
            .lerp(as_metal, metal * metal)
            .clamp(Vec3::ZERO, Vec3::ONE),
        metal,
    )
}

/// The same for each pixel: a colour map, and one of roughness and metal. Each given map comes with
/// what multiplies it, and the specular one has glossiness for its opacity.
pub(crate) fn maps_from_specular(given: [(Option<&Picture>, Vec4); 2]) -> [Picture; 2] {
    let pictures = || given.iter().flat_map(|(picture, _)| picture);
    let width = pictures().map(|picture| picture.width).max().unwrap_or(1);
    let height = pictures().map(|picture| picture.height).max().unwrap_or(1);
    let light: [f32; 256] = std::array::from_fn(|byte| Color([byte as u8; 3]).linear().x);
    let (mut colors, mut finish) = (Vec::new(), Vec::new());
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let [diffuse, specular] = given.map(|(picture, factor)| {
            let pixel =
                picture.map(|map| map.pixel(x * map.width / width, y * map.height / height));
            let [red, green, blue, opacity] = pixel.unwrap_or([255; 4]);
            let color = Vec3::from_array([red, green, blue].map(|byte| light[usize::from(byte)]));
            color.extend(f32::from(opacity) / 255.0) * factor
        });
        let (color, metal) = metal_from_specular(diffuse.truncate(), specular.truncate());
        colors.extend(Color::from_linear(color).0);
        colors.push(byte(diffuse.w));
        finish.extend([255, byte(1.0 - specular.w), byte(metal), 255]);
    }
    [colors, finish].map(|bytes| Picture {
        width,
        height,
        bytes,
    })
}
