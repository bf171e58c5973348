//! Builds a mod's recipes, reads its glTF and sound files, and lints what comes of them. A recipe
//! always builds to the same thing, so what it built is kept by a hash of all that went into it.

mod animation;
mod batch;
mod cache;
mod drawing;
mod export;
mod gltf;
mod importing;
mod inventory;
mod map_conversion;
mod material_library;
mod model;
mod picture;
mod sound;
mod texture;

pub use animation::{Clip, Lint};
pub use batch::Outcome;
pub use cache::Forge;
pub use drawing::{Angle, contact_sheet, filmstrip, portrait, sketch, wave};
pub use export::{export, files};
pub use inventory::{BuildResult, BuiltAsset};
pub use material_library::{MaterialLibrary, ResolvedMap, ResolvedMaterial};
pub use picture::Picture;
pub use sound::{Cue, Decoder, MOST_FRAMES, Measure, RATE, Samples, Take};
pub use texture::{PAVING_METRES, Texture};
