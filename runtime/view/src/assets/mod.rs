//! Meshes and materials, each made once and shared by every object that uses it.

mod facets;
mod masonry;
mod models;
mod shapes;
pub mod terrain;
pub mod textures;

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use bevy::ecs::system::SystemParam;
use bevy::math::Affine2;
use bevy::mesh::UvChannel;
use bevy::mesh::skinning::SkinnedMeshInverseBindposes;
use bevy::prelude::*;
use bevy::render::render_resource::Face;
use content::{BoundModel, Catalogue, KindId, OwnPaint, Problem, Sampler, Shape};
use forge::{Forge, MaterialLibrary, Picture, ResolvedMap, ResolvedMaterial};
use noise_functions::Noise;

use crate::graphics::CacheFolder;
use crate::graphics::Graphics;
pub use facets::{Corner, Facets};
pub use shapes::Cut;

/// Glow changes in steps too fine to see, so that pulsing objects still share materials.
const GLOW_STEPS_PER_DOUBLING: f32 = 16.0;

pub fn plugin(app: &mut App) {
    let CacheFolder(cache) = app.world().resource::<CacheFolder>().clone();
    let material_library = MaterialLibrary::new(Forge::new(cache));
    app.insert_resource(Materials(material_library))
        .init_resource::<CachedAssets>()
        .add_systems(Last, sweep);
}

/// Forgets what nothing uses, each time the asset cache has doubled. Dragging a wall's size or a colour
/// in the editor makes a mesh or a material at every step.
fn sweep(mut made: ResMut<CachedAssets>, mut kept: Local<usize>) {
    const LEAST: usize = 128;
    fn is_worn<A: Asset>(handle: &Handle<A>) -> bool {
        matches!(handle, Handle::Strong(shared) if Arc::strong_count(shared) > 1)
    }
    if made.count() >= 2 * LEAST.max(*kept) {
        made.meshes.retain(|_, mesh| is_worn(mesh));
        made.materials
            .retain(|_, steps| steps.values().any(is_worn));
        made.own_paints
            .retain(|(.., tint), paint| tint.is_none() || is_worn(paint));
        made.sparks.retain(|_, spark| is_worn(spark));
        *kept = made.count();
    }
}

/// A number from -1 to 1 that is always the same for the same arguments, and otherwise unrelated.
pub fn scatter(seed: i32, place: [i32; 3]) -> f32 {
    noise_functions::Value
        .seed(seed)
        .sample3(place.map(|axis| axis as f32))
}

/// A material as one part uses it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct MaterialKey {
    pub kind: KindId,
    /// As `kind`'s look names it.
    pub material: Option<String>,
    pub tint: Option<content::Color>,
}

#[derive(Resource, Default)]
struct CachedAssets {
    /// By kind, part, and the bits of all that varies between objects.
    meshes: BTreeMap<(KindId, usize, shapes::CutBits), Handle<Mesh>>,
    materials: BTreeMap<MaterialKey, BTreeMap<i16, Handle<StandardMaterial>>>,
    /// By a model's id and their places in it.
    models: BTreeMap<(String, usize), ModelMesh>,
    own_paints: BTreeMap<(String, usize, Option<content::Color>), Handle<StandardMaterial>>,
    /// By texture, with their sizes.
    hud_images: BTreeMap<String, (Handle<Image>, Vec2)>,
    sparks: BTreeMap<content::Color, Handle<StandardMaterial>>,
    /// By a picture's address, which no other can have while it is held, whether it is of colours, and its sampler.
    images: BTreeMap<(usize, bool, Sampler), (Weak<Picture>, Handle<Image>)>,
}

impl CachedAssets {
    /// Of those that vary from object to object.
    fn count(&self) -> usize {
        self.meshes.len() + self.materials.len() + self.own_paints.len() + self.sparks.len()
    }
}

/// One of a model's meshes, and its skin's binds.
pub type ModelMesh = (Handle<Mesh>, Option<Handle<SkinnedMeshInverseBindposes>>);

#[derive(Resource)]
pub struct Materials(MaterialLibrary);

impl Materials {
    /// Why each texture that has got a stand-in since this was last asked did.
    pub fn take_problems(&mut self) -> Vec<Problem> {
        let mut warnings = content::Problems::default();
        warnings.as_warnings(|errors| errors.extend(std::mem::take(&mut self.0.errors)));
        warnings.iter().cloned().collect()
    }
}

#[derive(SystemParam)]
pub struct AssetCache<'w> {
    made: ResMut<'w, CachedAssets>,
    library: ResMut<'w, Materials>,
    graphics: Res<'w, Graphics>,
    binds: ResMut<'w, Assets<SkinnedMeshInverseBindposes>>,
    pub meshes: ResMut<'w, Assets<Mesh>>,
    pub materials: ResMut<'w, Assets<StandardMaterial>>,
    pub images: ResMut<'w, Assets<Image>>,
}

impl AssetCache<'_> {
    /// For when kinds and materials have been edited.
    pub fn forget(&mut self) {
        self.made.meshes.clear();
        self.made.materials.clear();
        self.made.models.clear();
        self.made.own_paints.clear();
        self.made.hud_images.clear();
        self.library.0.forget();
        self.made
            .images
            .retain(|_, (picture, _)| picture.strong_count() > 0);
    }

    /// The mesh at this `place` in a model.
    pub fn model(&mut self, fitting: &BoundModel, place: usize) -> ModelMesh {
        let mesh = &fitting.model.meshes[place];
        let make = || {
            (
                self.meshes.add(models::mesh(mesh)),
                mesh.skin
                    .as_ref()
                    .map(|skin| self.binds.add(models::binds(skin))),
            )
        };
        self.made
            .models
            .entry((fitting.id.clone(), place))
            .or_insert_with(make)
            .clone()
    }

    /// A texture as the HUD shows it, and its size in pixels. `id` is `mod:name`.
    pub fn hud_image(&mut self, id: &str, catalogue: &Catalogue) -> (Handle<Image>, Vec2) {
        let made = self.made.hud_images.entry(id.into()).or_insert_with(|| {
            let picture = self.library.0.colors_of(id, catalogue);
            let size = Vec2::new(picture.width as f32, picture.height as f32);
            (
                self.images.add(textures::icon(&picture, *self.graphics)),
                size,
            )
        });
        made.clone()
    }

    /// For shards that glow in a colour.
    pub fn spark(&mut self, color: content::Color) -> Handle<StandardMaterial> {
        const GLOW: f32 = 4.0;
        let made = self.made.sparks.entry(color).or_insert_with(|| {
            let color = crate::convert::color(color);
            self.materials.add(StandardMaterial {
                base_color: color,
                emissive: color.to_linear() * GLOW,
                ..default()
            })
        });
        made.clone()
    }

    /// The material that a glTF file gives that mesh, with any `tint` in place of its colour.
    pub fn own_paint(
        &mut self,
        fitting: &BoundModel,
        place: usize,
        paint: &OwnPaint,
        tint: Option<content::Color>,
    ) -> Handle<StandardMaterial> {
        let key = (fitting.id.clone(), place, tint);
        if let Some(made) = self.made.own_paints.get(&key) {
            return made.clone();
        }
        let mut coat = self
            .library
            .0
            .resolve_own(&fitting.id, &fitting.model, paint);
        if let Some(tint) = tint {
            coat.color = tint.linear().extend(coat.color.w);
        }
        let made = self.wear(coat);
        self.made.own_paints.entry(key).or_insert(made).clone()
    }

    /// The mesh of `kind`'s part number `part`.
    pub fn mesh(&mut self, kind: &KindId, part: usize, shape: &Shape, cut: Cut) -> Handle<Mesh> {
        let made = self.made.meshes.entry((kind.clone(), part, cut.bits()));
        made.or_insert_with(|| self.meshes.add(shapes::mesh(shape, cut)))
            .clone()
    }

    /// `glow` multiplies the light that it gives off.
    pub fn material(
        &mut self,
        catalogue: &Catalogue,
        finish: &MaterialKey,
        glow: f32,
    ) -> Handle<StandardMaterial> {
        let step = (glow.log2().clamp(-8.0, 8.0) * GLOW_STEPS_PER_DOUBLING).round() as i16;
        if let Some(made) = self
            .made
            .materials
            .get(finish)
            .and_then(|steps| steps.get(&step))
        {
            return made.clone();
        }
        let named =
            (finish.material.as_ref()).and_then(|name| catalogue.material(&finish.kind, name));
        let mut wanted = named.cloned().unwrap_or_default();
        wanted.color = finish.tint.or(wanted.color);
        if let Some((color, strength)) = &mut wanted.glow {
            *color = finish.tint.unwrap_or(*color);
            strength.0 *= (f32::from(step) / GLOW_STEPS_PER_DOUBLING).exp2();
        }
        let made = self.unshared_material(&wanted, catalogue);
        let steps = self.made.materials.entry(finish.clone()).or_default();
        steps.entry(step).or_insert(made).clone()
    }

    pub fn unshared_material(
        &mut self,
        wanted: &content::Material,
        catalogue: &Catalogue,
    ) -> Handle<StandardMaterial> {
        let coat = self.library.0.resolve(wanted, catalogue);
        self.wear(coat)
    }

    fn wear(&mut self, coat: ResolvedMaterial) -> Handle<StandardMaterial> {
        let mut image = |map: &Option<ResolvedMap>, is_color: bool| {
            let ResolvedMap { picture, sampler } = map.as_ref()?;
            let sampler = Sampler {
                uses_second_uvs: false,
                ..*sampler
            };
            let made = self
                .made
                .images
                .entry((Arc::as_ptr(picture).addr(), is_color, sampler));
            let (_, image) = made.or_insert_with(|| {
                let image = textures::texture(picture, is_color, sampler, *self.graphics);
                (Arc::downgrade(picture), self.images.add(image))
            });
            Some(image.clone())
        };
        let channel = |map: &Option<ResolvedMap>| match map {
            Some(map) if map.sampler.uses_second_uvs => UvChannel::Uv1,
            _ => UvChannel::Uv0,
        };
        self.materials.add(StandardMaterial {
            base_color: LinearRgba::from_f32_array(coat.color.into()).into(),
            base_color_texture: image(&coat.color_map, true),
            base_color_channel: channel(&coat.color_map),
            normal_map_texture: image(&coat.normal_map, false),
            normal_map_channel: channel(&coat.normal_map),
            metallic_roughness_texture: image(&coat.roughness_map, false),
            metallic_roughness_channel: channel(&coat.roughness_map),
            emissive_texture: image(&coat.glow_map, true),
            emissive_channel: channel(&coat.glow_map),
            occlusion_texture: image(&coat.occlusion_map, false),
            occlusion_channel: channel(&coat.occlusion_map),
            clearcoat: coat.clearcoat.0,
            clearcoat_perceptual_roughness: coat.clearcoat.1,
            unlit: coat.is_unlit,
            uv_transform: Affine2::from_scale(Vec2::splat(coat.repeats)),
            metallic: coat.metal,
            perceptual_roughness: coat.roughness,
            // Dull things reflect less, or a dark one turns grey wherever light grazes it.
            reflectance: ((0.7 - 0.5 * coat.roughness) * coat.reflectance).min(1.0),
            emissive: LinearRgba::from_f32_array_no_alpha(coat.glow.into()),
            alpha_mode: coat.cutoff.map_or(
                if coat.is_translucent {
                    AlphaMode::Blend
                } else {
                    AlphaMode::Opaque
                },
                AlphaMode::Mask,
            ),
            double_sided: coat.is_two_sided,
            cull_mode: (!coat.is_two_sided).then_some(Face::Back),
            ..default()
        })
    }
}
