//! The mods that ship inside the program.

use std::collections::BTreeMap;

use content::ModFiles;

#[derive(rust_embed::Embed)]
#[folder = "../../mods"]
#[include = "*.ron"]
#[include = "*/mod.wasm"]
#[include = "*/sounds/*"]
#[exclude = "*/target/*"]
struct Shipped;

pub(crate) fn mods() -> impl Iterator<Item = ModFiles> {
    let mut mods = BTreeMap::<String, ModFiles>::new();
    for path in Shipped::iter() {
        if let (Some((folder, name)), Some(file)) = (path.split_once('/'), Shipped::get(&path))
            && ModFiles::limit_of(name).is_some()
        {
            let files = mods.entry(folder.into()).or_default();
            files.origin = format!("(built in) {folder}");
            files.files.insert(name.into(), file.data.into());
        }
    }
    mods.into_values()
}
