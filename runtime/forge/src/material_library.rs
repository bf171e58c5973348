//! Materials with their textures at hand, as the game, the previews and the exported files all use them.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use content::{
    Catalogue, Material, Mesh, Model, OwnPaint, Paint, Problem, Problems, Sampler,
    SpecularGlossiness, Surface, TextureMap, UV_METRES,
};
use glam::{Vec3, Vec4};

use crate::cache::Forge;
use crate::map_conversion::{
    maps_from_specular, metal_from_specular, scaled_normals, weakened_occlusion,
};
use crate::picture::{LARGEST_SIDE, Picture};
use crate::texture::{Texture, surfaces};

/// Bytes of textures that one game has. Past that, the rest get the stand-in.
const MOST_BYTES: usize = 1 << 30;

/// Its colours are linear, and each map multiplies its number.
#[derive(Clone, Debug)]
pub struct ResolvedMaterial {
    pub color: Vec4,
    pub metal: f32,
    pub roughness: f32,
    pub glow: Vec3,
    pub color_map: Option<ResolvedMap>,
    pub normal_map: Option<ResolvedMap>,
    pub roughness_map: Option<ResolvedMap>,
    pub glow_map: Option<ResolvedMap>,
    pub occlusion_map: Option<ResolvedMap>,
    /// Multiplies a mesh's texture coordinates.
    pub repeats: f32,
    /// These are as in [`OwnPaint`].
    pub reflectance: f32,
    pub clearcoat: (f32, f32),
    pub cutoff: Option<f32>,
    pub is_translucent: bool,
    pub is_two_sided: bool,
    pub is_unlit: bool,
}

#[derive(Clone, Debug)]
pub struct ResolvedMap {
    pub picture: Arc<Picture>,
    pub sampler: Sampler,
}

/// How a picture is made from the files in models: the hashes of those, and the bits of the numbers that change them.
#[derive(Clone, PartialEq, Eq, Hash)]
enum PictureKey {
    File(blake3::Hash),
    Normals(blake3::Hash, u32),
    Occlusion(blake3::Hash, u32),
    /// The first or the second of the maps that are made from a diffuse and a specular one.
    FromSpecular(usize, [Option<blake3::Hash>; 2], [[u32; 4]; 2]),
}

/// Builds each texture when it is first used.
#[derive(Default)]
pub struct MaterialLibrary {
    forge: Forge,
    surfaces: BTreeMap<Surface, Option<Arc<Texture>>>,
    /// By `mod:name`.
    textures: BTreeMap<String, Arc<Texture>>,
    /// Models that have the same picture share it, as all of a kit's may.
    pictures: HashMap<PictureKey, Arc<Picture>>,
    bytes: usize,
    /// Why each that has a stand-in does.
    pub errors: Problems,
}

impl MaterialLibrary {
    pub fn new(forge: Forge) -> Self {
        Self {
            forge,
            ..Self::default()
        }
    }

    /// For when mods' files have changed.
    pub fn forget(&mut self) {
        self.textures.clear();
        self.pictures.clear();
        self.bytes = 0;
    }

    pub fn resolve(&mut self, material: &Material, catalogue: &Catalogue) -> ResolvedMaterial {
        let texture = match &material.texture {
            Some(id) => Some(self.texture(id, catalogue)),
            None => self
                .surfaces
                .entry(material.surface)
                .or_insert_with(|| surfaces::of(material.surface).map(Arc::new))
                .clone(),
        };
        let tiled = |picture: Arc<Picture>| ResolvedMap {
            picture,
            sampler: Sampler::default(),
        };
        let color_map = texture.as_ref().map(|texture| tiled(texture.color.clone()));
        ResolvedMaterial {
            color: material.base().linear().extend(1.0),
            metal: material.metal.0,
            roughness: material.roughness.0,
            glow: material
                .glow
                .map_or(Vec3::ZERO, |(color, strength)| color.linear() * strength.0),
            glow_map: color_map.clone().filter(|_| material.glow.is_some()),
            color_map,
            normal_map: texture
                .as_ref()
                .and_then(|texture| texture.normal.clone().map(tiled)),
            roughness_map: texture
                .as_ref()
                .and_then(|texture| texture.roughness.clone().map(tiled)),
            occlusion_map: None,
            reflectance: 1.0,
            clearcoat: (0.0, 0.0),
            is_unlit: false,
            repeats: texture.map_or(1.0, |texture| UV_METRES / texture.metres),
            cutoff: None,
            is_translucent: false,
            is_two_sided: false,
        }
    }

    /// The colours of the texture `mod:name`.
    pub fn colors_of(&mut self, id: &str, catalogue: &Catalogue) -> Arc<Picture> {
        self.texture(id, catalogue).color.clone()
    }

    /// For each mesh of `model`, which is `mod:name`.
    pub fn resolve_all(
        &mut self,
        id: &str,
        model: &Model,
        catalogue: &Catalogue,
    ) -> Vec<ResolvedMaterial> {
        let coat = |mesh: &Mesh| match &mesh.paint {
            Paint::Bare => self.resolve(&Material::default(), catalogue),
            Paint::Named(name) => self.resolve(
                catalogue
                    .material_by_id(name)
                    .unwrap_or(&Material::default()),
                catalogue,
            ),
            Paint::Own(paint) => self.resolve_own(id, model, paint),
        };
        model.meshes.iter().map(coat).collect()
    }

    /// `paint` is that of one of the meshes of `model`, which is `mod:name`.
    pub fn resolve_own(&mut self, id: &str, model: &Model, paint: &OwnPaint) -> ResolvedMaterial {
        let mut plain = |map: Option<TextureMap>| Some(self.map(id, model, map?));
        let mut resolved = ResolvedMaterial {
            color: paint.color,
            metal: paint.metal,
            roughness: paint.roughness,
            glow: paint.glow,
            color_map: plain(paint.color_map),
            roughness_map: plain(paint.roughness_map),
            glow_map: plain(paint.glow_map),
            normal_map: (paint.normal_map).map(|scaled| {
                self.changed_map(id, model, scaled, PictureKey::Normals, scaled_normals)
            }),
            occlusion_map: (paint.occlusion_map).map(|scaled| {
                self.changed_map(id, model, scaled, PictureKey::Occlusion, weakened_occlusion)
            }),
            repeats: 1.0,
            reflectance: paint.reflectance,
            clearcoat: paint.clearcoat,
            cutoff: paint.cutoff,
            is_translucent: paint.is_translucent,
            is_two_sided: paint.is_two_sided,
            is_unlit: paint.is_unlit,
        };
        if let Some(specular) = paint.specular {
            self.convert_specular(id, model, (paint, specular), &mut resolved);
        }
        resolved
    }

    fn convert_specular(
        &mut self,
        id: &str,
        model: &Model,
        (paint, specular): (&OwnPaint, SpecularGlossiness),
        resolved: &mut ResolvedMaterial,
    ) {
        let maps = [paint.color_map, specular.map];
        let Some(sampler) = maps.iter().flatten().next().map(|map| map.sampler) else {
            let (color, metal) = metal_from_specular(paint.color.truncate(), specular.color);
            (resolved.color, resolved.metal) = (color.extend(paint.color.w), metal);
            resolved.roughness = 1.0 - specular.glossiness;
            return;
        };
        let factors = [paint.color, specular.color.extend(specular.glossiness)];
        let hashes = maps.map(|map| Some(blake3::hash(&model.pictures[map?.picture])));
        let bits = factors.map(|factor| factor.to_array().map(f32::to_bits));
        let given = maps.map(|map| Some(self.map(id, model, map?).picture));
        let made = std::cell::LazyCell::new(|| {
            maps_from_specular([0, 1].map(|map| (given[map].as_deref(), factors[map])))
        });
        [resolved.color_map, resolved.roughness_map] = [0, 1].map(|map| {
            let picture = self.picture(id, PictureKey::FromSpecular(map, hashes, bits), || {
                Ok(made[map].clone())
            });
            Some(ResolvedMap { picture, sampler })
        });
        (resolved.color, resolved.metal, resolved.roughness) = (Vec4::ONE, 1.0, 1.0);
    }

    fn map(
        &mut self,
        id: &str,
        model: &Model,
        TextureMap { picture, sampler }: TextureMap,
    ) -> ResolvedMap {
        let file = &model.pictures[picture];
        let picture = self.picture(id, PictureKey::File(blake3::hash(file)), || {
            decode(file, id)
        });
        ResolvedMap { picture, sampler }
    }

    /// `map`, changed by a `factor` unless that is 1.
    fn changed_map(
        &mut self,
        id: &str,
        model: &Model,
        (map, factor): (TextureMap, f32),
        key: fn(blake3::Hash, u32) -> PictureKey,
        change: fn(&Picture, f32) -> Picture,
    ) -> ResolvedMap {
        if factor == 1.0 {
            return self.map(id, model, map);
        }
        let file = &model.pictures[map.picture];
        let key = key(blake3::hash(file), factor.to_bits());
        ResolvedMap {
            picture: self.picture(id, key, || Ok(change(&decode(file, id)?, factor))),
            sampler: map.sampler,
        }
    }

    fn has_room(&mut self, id: &str) -> bool {
        self.errors.note(has_room(id, self.bytes)).is_some()
    }

    fn texture(&mut self, id: &str, catalogue: &Catalogue) -> Arc<Texture> {
        if !self.textures.contains_key(id) {
            let file = catalogue.texture(id).filter(|_| self.has_room(id));
            let built = file.and_then(|(package, file)| {
                self.errors
                    .unless_errors(|errors| self.forge.texture(&package.manifest.id, file, errors))
            });
            let texture = built.unwrap_or_else(Texture::stand_in);
            self.bytes += texture.bytes();
            self.textures.insert(id.into(), texture.into());
        }
        self.textures[id].clone()
    }

    /// For the model `id`.
    fn picture(
        &mut self,
        id: &str,
        key: PictureKey,
        make: impl FnOnce() -> Result<Picture, Problem>,
    ) -> Arc<Picture> {
        if !self.pictures.contains_key(&key) {
            let read = self
                .has_room(id)
                .then(|| self.errors.note(make()))
                .flatten();
            let picture = read.map_or_else(|| Texture::stand_in().color, Arc::new);
            self.bytes += picture.bytes.len();
            self.pictures.insert(key.clone(), picture);
        }
        self.pictures[&key].clone()
    }
}

/// A picture of the glTF file that messages call `model`.
pub(crate) fn decode(file: &[u8], model: &str) -> Result<Picture, Problem> {
    Picture::decode(file).map_err(|error| {
        Problem::error(format!(
            "one of the `images` of `{model}`, of {} bytes, can't be read: {error}",
            file.len()
        ))
        .help(format!(
            "export it with PNG, JPEG or WebP textures, up to {LARGEST_SIDE} pixels a side"
        ))
    })
}

/// For the texture `what`, after `bytes` of others.
pub(crate) fn has_room(what: &str, bytes: usize) -> Result<(), Problem> {
    let full = || {
        Problem::error(format!(
            "`{what}` is past the limit of {} MiB of textures",
            MOST_BYTES >> 20
        ))
        .help("use fewer or smaller ones")
    };
    (bytes <= MOST_BYTES).then_some(()).ok_or_else(full)
}
