//! A glTF file's materials. They are read here and not by the library, which gives only some maps their transforms.

use content::{OwnPaint, SpecularGlossiness};
use glam::{Vec3, Vec4};
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::Reason;
use super::file::{Dropped, File};
use super::textures::{Coordinates, Filters, Image, Pictures, Texture, TextureInfo};

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Materials {
    #[serde(rename = "materials")]
    all: Vec<Material>,
    pub textures: Vec<Texture>,
    pub samplers: Vec<Filters>,
    pub images: Vec<Image>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Material {
    pbr_metallic_roughness: MetalRoughness,
    normal_texture: Option<TextureInfo>,
    occlusion_texture: Option<TextureInfo>,
    emissive_texture: Option<TextureInfo>,
    emissive_factor: Vec3,
    alpha_mode: String,
    alpha_cutoff: Option<f32>,
    double_sided: bool,
    extensions: Extensions,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct MetalRoughness {
    base_color_factor: Option<Vec4>,
    base_color_texture: Option<TextureInfo>,
    metallic_factor: Option<f32>,
    roughness_factor: Option<f32>,
    metallic_roughness_texture: Option<TextureInfo>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Extensions {
    #[serde(rename = "KHR_materials_pbrSpecularGlossiness")]
    glossy: Option<Glossy>,
    #[serde(rename = "KHR_materials_unlit")]
    unlit: Option<IgnoredAny>,
    #[serde(rename = "KHR_materials_emissive_strength")]
    emissive: Factors,
    #[serde(rename = "KHR_materials_ior")]
    ior: Factors,
    #[serde(rename = "KHR_materials_specular")]
    specular: Factors,
    #[serde(rename = "KHR_materials_clearcoat")]
    clearcoat: Factors,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Glossy {
    diffuse_factor: Option<Vec4>,
    diffuse_texture: Option<TextureInfo>,
    specular_factor: Option<Vec3>,
    glossiness_factor: Option<f32>,
    specular_glossiness_texture: Option<TextureInfo>,
}

/// The fields of all the extensions whose numbers we use, and whose maps we don't.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Factors {
    emissive_strength: Option<f32>,
    ior: Option<f32>,
    specular_factor: Option<f32>,
    specular_color_factor: Option<Vec3>,
    specular_texture: Option<IgnoredAny>,
    specular_color_texture: Option<IgnoredAny>,
    clearcoat_factor: f32,
    clearcoat_roughness_factor: f32,
    clearcoat_texture: Option<IgnoredAny>,
    clearcoat_roughness_texture: Option<IgnoredAny>,
    clearcoat_normal_texture: Option<IgnoredAny>,
}

impl Extensions {
    /// As a multiple of that of the usual material, which reflects 4% of the light that comes straight at it.
    fn reflectance(&self) -> f32 {
        let ior = self.ior.ior.unwrap_or(1.5).clamp(0.0, 10.0);
        let color = self.specular.specular_color_factor.unwrap_or(Vec3::ONE);
        let share = self.specular.specular_factor.unwrap_or(1.0) * color.max_element();
        ((ior - 1.0) / (ior + 1.0) / 0.2).abs() * share.clamp(0.0, 4.0).sqrt()
    }

    fn note_unused_maps(&self, dropped: &mut Dropped) {
        let (specular, coat) = (&self.specular, &self.clearcoat);
        if specular
            .specular_texture
            .or(specular.specular_color_texture)
            .is_some()
        {
            dropped.insert("a specular map (`KHR_materials_specular`)".into());
        }
        let maps = coat.clearcoat_texture.or(coat.clearcoat_roughness_texture);
        if maps.or(coat.clearcoat_normal_texture).is_some() {
            dropped.insert("a clear coat's map (`KHR_materials_clearcoat`)".into());
        }
    }
}

/// The material at this `place` in the file, and the one or two sets of coordinates that its maps are laid by.
pub(super) fn paint(
    file: &File,
    place: usize,
    pictures: &mut Pictures,
    dropped: &mut Dropped,
) -> Result<(OwnPaint, Vec<Coordinates>), Reason> {
    let material = &file.materials.all[place];
    let (pbr, more) = (&material.pbr_metallic_roughness, &material.extensions);
    more.note_unused_maps(dropped);
    let mut laid = Vec::new();
    let mut map = |info: &Option<TextureInfo>| {
        let Some(info) = info else { return Ok(None) };
        let map = info.map(file, &mut laid, pictures, dropped);
        let map = map.map_err(|reason| format!("in `materials[{place}]`, {reason}"))?;
        Ok::<_, Reason>(map.map(|map| (map, info.scale.unwrap_or(1.0))))
    };
    // First, since tangents follow the first set.
    let normal_map = map(&material.normal_texture)?;
    let (color, color_map, roughness_map) = match &more.glossy {
        Some(glossy) => (
            glossy.diffuse_factor,
            &glossy.diffuse_texture,
            &glossy.specular_glossiness_texture,
        ),
        None => (
            pbr.base_color_factor,
            &pbr.base_color_texture,
            &pbr.metallic_roughness_texture,
        ),
    };
    let color_map = map(color_map)?.map(|(map, _)| map);
    let mut roughness_map = map(roughness_map)?.map(|(map, _)| map);
    let specular = more.glossy.as_ref().map(|glossy| SpecularGlossiness {
        color: glossy
            .specular_factor
            .unwrap_or(Vec3::ONE)
            .clamp(Vec3::ZERO, Vec3::ONE),
        glossiness: share(glossy.glossiness_factor),
        map: roughness_map.take(),
    });
    let glow = material.emissive_factor * more.emissive.emissive_strength.unwrap_or(1.0);
    let coat = [
        more.clearcoat.clearcoat_factor,
        more.clearcoat.clearcoat_roughness_factor,
    ];
    let paint = OwnPaint {
        color: color.unwrap_or(Vec4::ONE).clamp(Vec4::ZERO, Vec4::ONE),
        metal: share(pbr.metallic_factor),
        roughness: share(pbr.roughness_factor),
        glow: glow.max(Vec3::ZERO).min(Vec3::splat(1e6)),
        reflectance: more.reflectance(),
        clearcoat: coat.map(|factor| share(Some(factor))).into(),
        color_map,
        normal_map,
        roughness_map,
        glow_map: map(&material.emissive_texture)?.map(|(map, _)| map),
        occlusion_map: map(&material.occlusion_texture)?,
        specular,
        cutoff: (material.alpha_mode == "MASK").then(|| material.alpha_cutoff.unwrap_or(0.5)),
        is_translucent: material.alpha_mode == "BLEND",
        is_two_sided: material.double_sided,
        is_unlit: more.unlit.is_some(),
    };
    Ok((paint, laid))
}

fn share(given: Option<f32>) -> f32 {
    given.unwrap_or(1.0).clamp(0.0, 1.0)
}
