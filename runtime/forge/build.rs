//! Hashes the sources and libraries that decide what a recipe builds to, so that no build of the program takes up what another kept.

use std::hash::{DefaultHasher, Hash, Hasher};

fn main() -> std::io::Result<()> {
    let mut hasher = DefaultHasher::new();
    for folder in ["src", "../content/src", "../../Cargo.lock"] {
        println!("cargo::rerun-if-changed={folder}");
        for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
            let path = entry?.into_path();
            path.is_file()
                .then(|| std::fs::read(path))
                .transpose()?
                .hash(&mut hasher);
        }
    }
    println!("cargo::rustc-env=FORGE_EDITION={:x}", hasher.finish());
    Ok(())
}
