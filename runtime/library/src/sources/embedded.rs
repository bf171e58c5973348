//! The mods that ship inside the program: those that are always there, and those it can install.

use std::collections::BTreeMap;

use content::{ApiVersion, ModFiles, ModId, Source};
use rust_embed::Embed;

#[derive(Embed)]
#[folder = "../../mods"]
#[include = "*.ron"]
#[include = "*.luau"]
#[include = "*/mod.wasm"]
#[include = "*/proofs/*"]
#[include = "*/sounds/*"]
#[include = "*/models/*"]
#[include = "*/clips/*"]
#[include = "*/textures/*"]
#[include = "*/lang/*.po"]
#[include = "*/picture.png"]
#[exclude = "*/target/*"]
#[exclude = "*/sdk/*"]
struct Shipped;

#[derive(Embed)]
#[folder = "../../examples/mods"]
#[include = "*.ron"]
#[include = "*.luau"]
#[include = "*/mod.wasm"]
#[include = "*/proofs/*"]
#[include = "*/sounds/*"]
#[include = "*/models/*"]
#[include = "*/clips/*"]
#[include = "*/textures/*"]
#[include = "*/lang/*.po"]
#[include = "*/picture.png"]
#[exclude = "*/target/*"]
#[exclude = "*/sdk/*"]
struct Examples;

pub(crate) fn mods() -> impl Iterator<Item = ModFiles> {
    gather::<Shipped>("built in")
}

/// For a built-in mod that the first release lacked, the API that it came with.
pub(crate) fn came_with(id: &ModId) -> Option<ApiVersion> {
    let listed = Source::fragment(include_str!("../../later-ids.ron")).ok()?;
    listed.top().get(id.as_ref())?.read().ok()
}

pub(crate) fn examples() -> impl Iterator<Item = ModFiles> {
    gather::<Examples>("example")
}

fn gather<Folder: Embed>(label: &str) -> impl Iterator<Item = ModFiles> {
    let mut mods = BTreeMap::<String, ModFiles>::new();
    for path in Folder::iter() {
        if let (Some((folder, name)), Some(file)) = (path.split_once('/'), Folder::get(&path))
            && ModFiles::limit_of(name).is_some()
        {
            let files = mods.entry(folder.into()).or_default();
            files.origin = format!("({label}) {folder}");
            files.files.insert(name.into(), file.data.into());
        }
    }
    mods.into_values()
}
