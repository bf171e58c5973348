//! Materials with their textures at hand, as the game, the previews and the exported files all use them.

use std::collections::BTreeMap;
use std::sync::Arc;

use content::{
    Catalogue, Material, Mesh, Model, OwnPaint, Paint, Problem, Problems, Surface, UV_METRES,
};
use glam::{Vec3, Vec4};

use crate::cache::Forge;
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
    pub color_map: Option<Arc<Picture>>,
    pub normal_map: Option<Arc<Picture>>,
    pub roughness_map: Option<Arc<Picture>>,
    pub glow_map: Option<Arc<Picture>>,
    /// Multiplies a mesh's texture coordinates.
    pub repeats: f32,
    /// These are as in [`OwnPaint`].
    pub cutoff: Option<f32>,
    pub is_translucent: bool,
    pub is_two_sided: bool,
}

/// Builds each texture when it is first used.
#[derive(Default)]
pub struct MaterialLibrary {
    forge: Forge,
    surfaces: BTreeMap<Surface, Option<Arc<Texture>>>,
    /// By `mod:name`.
    textures: BTreeMap<String, Arc<Texture>>,
    /// By a model's `mod:name`, and their places in it.
    pictures: BTreeMap<(String, usize), Arc<Picture>>,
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
        let color_map = texture.as_ref().map(|texture| texture.color.clone());
        ResolvedMaterial {
            color: material.base().linear().extend(1.0),
            metal: material.metal.0,
            roughness: material.roughness.0,
            glow: material
                .glow
                .map_or(Vec3::ZERO, |(color, strength)| color.linear() * strength.0),
            glow_map: color_map.clone().filter(|_| material.glow.is_some()),
            color_map,
            normal_map: texture.as_ref().and_then(|texture| texture.normal.clone()),
            roughness_map: texture
                .as_ref()
                .and_then(|texture| texture.roughness.clone()),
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
        let mut map = |place: Option<usize>| Some(self.picture(id, model, place?));
        ResolvedMaterial {
            color: paint.color,
            metal: paint.metal,
            roughness: paint.roughness,
            glow: paint.glow,
            color_map: map(paint.color_map),
            normal_map: map(paint.normal_map),
            roughness_map: map(paint.roughness_map),
            glow_map: map(paint.glow_map),
            repeats: 1.0,
            cutoff: paint.cutoff,
            is_translucent: paint.is_translucent,
            is_two_sided: paint.is_two_sided,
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

    fn picture(&mut self, id: &str, model: &Model, place: usize) -> Arc<Picture> {
        let key = (id.to_owned(), place);
        if !self.pictures.contains_key(&key) {
            let damaged = |error| {
                Problem::error(format!(
                    "`images[{place}]` in the glTF file of the model `{id}` can't be read: {error}"
                ))
                .help(format!(
                    "export it with PNG or JPEG textures, up to {LARGEST_SIDE} pixels a side"
                ))
            };
            let read = self
                .has_room(id)
                .then(|| {
                    self.errors
                        .note(Picture::decode(&model.pictures[place]).map_err(damaged))
                })
                .flatten();
            let picture = read.map_or_else(|| Texture::stand_in().color, Arc::new);
            self.bytes += picture.bytes.len();
            self.pictures.insert(key.clone(), picture);
        }
        self.pictures[&key].clone()
    }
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
