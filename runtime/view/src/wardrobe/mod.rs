//! Meshes and materials, each made once and shared by every object that wears it.

mod facets;
mod masonry;
mod shapes;
mod textures;

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use content::{Catalogue, KindId, Props, Shape, Surface};
use noise_functions::Noise;

use crate::convert;
use crate::engine::Graphics;
pub use facets::Facets;
pub use textures::PAVING_METRES;

/// Glow changes in steps too fine to see, so that pulsing objects still share materials.
const GLOW_STEPS_PER_DOUBLING: f32 = 16.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Made>().add_systems(Last, sweep);
}

/// Forgets what nothing wears, each time the wardrobe has doubled. Dragging a wall's size or a
/// colour in the editor makes a mesh or a material at every step.
fn sweep(mut made: ResMut<Made>, mut kept: Local<usize>) {
    const LEAST: usize = 128;
    fn is_worn<A: Asset>(handle: &Handle<A>) -> bool {
        matches!(handle, Handle::Strong(shared) if Arc::strong_count(shared) > 1)
    }
    if made.meshes.len() + made.materials.len() >= 2 * LEAST.max(*kept) {
        made.meshes.retain(|_, mesh| is_worn(mesh));
        made.materials
            .retain(|_, steps| steps.values().any(is_worn));
        *kept = made.meshes.len() + made.materials.len();
    }
}

/// A number from -1 to 1 that is always the same for the same arguments, and otherwise unrelated.
pub fn scatter(seed: i32, place: [i32; 3]) -> f32 {
    noise_functions::Value
        .seed(seed)
        .sample3(place.map(|axis| axis as f32))
}

/// A material as one part wears it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Finish {
    pub kind: KindId,
    /// As `kind`'s look names it.
    pub material: Option<String>,
    pub tint: Option<content::Color>,
}

#[derive(Resource, Default)]
struct Made {
    /// By kind, part, and the bits of all that varies between objects.
    meshes: BTreeMap<(KindId, usize, [u32; 5]), Handle<Mesh>>,
    materials: BTreeMap<Finish, BTreeMap<i16, Handle<StandardMaterial>>>,
    /// Mottling and relief.
    textures: BTreeMap<Surface, Option<[Handle<Image>; 2]>>,
}

#[derive(SystemParam)]
pub struct Wardrobe<'w> {
    made: ResMut<'w, Made>,
    graphics: Res<'w, Graphics>,
    pub meshes: ResMut<'w, Assets<Mesh>>,
    pub materials: ResMut<'w, Assets<StandardMaterial>>,
    pub images: ResMut<'w, Assets<Image>>,
}

impl Wardrobe<'_> {
    /// For when kinds and materials have been edited.
    pub fn forget(&mut self) {
        self.made.meshes.clear();
        self.made.materials.clear();
    }

    /// The mesh of `kind`'s part number `part`, which will be drawn stretched by `stretch`.
    pub fn mesh(
        &mut self,
        kind: &KindId,
        part: usize,
        shape: &Shape,
        stretch: Vec3,
        props: &Props,
    ) -> Handle<Mesh> {
        let cut = shapes::Cut::of(shape, stretch, props);
        let made = self.made.meshes.entry((kind.clone(), part, cut.bits()));
        made.or_insert_with(|| self.meshes.add(shapes::mesh(shape, cut)))
            .clone()
    }

    /// `glow` multiplies the light that it gives off.
    pub fn material(
        &mut self,
        catalogue: &Catalogue,
        finish: &Finish,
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
        wanted.color = finish.tint.unwrap_or(wanted.color);
        if let Some((color, strength)) = &mut wanted.glow {
            *color = finish.tint.unwrap_or(*color);
            strength.0 *= (f32::from(step) / GLOW_STEPS_PER_DOUBLING).exp2();
        }
        let made = self.unshared_material(&wanted);
        let steps = self.made.materials.entry(finish.clone()).or_default();
        steps.entry(step).or_insert(made).clone()
    }

    pub fn unshared_material(&mut self, wanted: &content::Material) -> Handle<StandardMaterial> {
        let textures = self.made.textures.entry(wanted.surface).or_insert_with(|| {
            let sampler = textures::sampler(*self.graphics);
            let add = |image| {
                self.images.add(Image {
                    sampler: sampler.clone(),
                    ..image
                })
            };
            textures::of(wanted.surface).map(|pair| pair.map(add))
        });
        let (mottling, relief) = textures.clone().map(|[a, b]| (a, b)).unzip();
        let glow = wanted
            .glow
            .map(|(color, strength)| convert::color(color).to_linear() * strength.0);
        self.materials.add(StandardMaterial {
            base_color: convert::color(wanted.color),
            emissive_texture: mottling.clone().filter(|_| glow.is_some()),
            base_color_texture: mottling,
            normal_map_texture: relief,
            metallic: wanted.metal.0,
            perceptual_roughness: wanted.roughness.0,
            // Dull things reflect less, or a dark one turns grey wherever light grazes it.
            reflectance: 0.7 - 0.5 * wanted.roughness.0,
            emissive: glow.unwrap_or(LinearRgba::BLACK),
            ..default()
        })
    }
}
