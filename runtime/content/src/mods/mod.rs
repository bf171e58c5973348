//! One mod's files.

pub(crate) mod art_names;
pub(crate) mod asset;
pub(crate) mod dialogue;
pub(crate) mod files;
pub(crate) mod generator;
pub(crate) mod gltf_outline;
pub(crate) mod luau_file;
pub(crate) mod manifest;
pub(crate) mod model_kinds;
pub(crate) mod package;
pub(crate) mod settings;
pub(crate) mod table;
