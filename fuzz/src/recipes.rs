//! Recipes, and glTF and sound files.

use std::sync::Arc;

use content::{Catalogue, ModFiles, Package, Problems};
use forge::{Forge, MaterialLibrary};

use crate::games::{LIBRARY, attempt, example, named_files, path_and_bytes};
use crate::{Reader, mangling};

pub const RECIPES: Reader = Reader {
    name: "recipes",
    samples: || {
        let is_recipe = |path: &str| {
            path.ends_with(".ron")
                && ["models/", "clips/", "sounds/"]
                    .iter()
                    .any(|folder| path.starts_with(folder))
        };
        let mods = LIBRARY.all().into_iter().chain([example("ruins")]);
        // Small, to be quick.
        let textures = named_files(&example("ruins"), |path| {
            ["ashlar", "turf", "oak", "cobbles", "iron"]
                .iter()
                .any(|name| *path == format!("textures/{name}.ron"))
        })
        .into_iter();
        let textures = textures.map(|named| {
            String::from_utf8_lossy(&named)
                .replacen('(', "(pixels: 32, ", 1)
                .into()
        });
        mods.flat_map(|package| named_files(&package, is_recipe))
            .chain(textures)
            .collect()
    },
    mangle: mangling::text,
    read: |named| build(named).is_some(),
};

pub const IMPORTS: Reader = Reader {
    name: "imports",
    samples: || {
        let ruins = example("ruins");
        let mut made = Forge::default().everything(&ruins);
        made.retain(|made| ["sword", "boulder", "flinch"].contains(&&*made.name));
        let files = forge::files(
            &made,
            &Catalogue::default(),
            &mut MaterialLibrary::default(),
            &mut Problems::ignored(),
        );
        let models = files.into_iter().filter(|(path, _)| path.ends_with(".glb"));
        let sounds = ["finesse", "spitter"]
            .map(|name| named_files(&example(name), |path| path.starts_with("sounds/")));
        models
            .map(|(path, bytes)| [path.as_bytes(), b"\n", &bytes].concat())
            .chain(sounds.concat())
            .collect()
    },
    // A glTF file's JSON is at its front, and says how long it is.
    mangle: |bytes, dice| {
        let (front, rest) = bytes.split_at(bytes.len().min(2000 << dice.below(6)));
        [&mangling::raw(front, dice), rest].concat()
    },
    read: |named| build(named).is_some(),
};

fn build(named: &[u8]) -> Option<()> {
    let manifest = br#"(id: "toy", name: "", version: "1.0.0", api: "1.0")"#;
    let files = ModFiles::of("toy", [("mod.ron", &manifest[..]), path_and_bytes(named)?]).ok()?;
    attempt(|problems| {
        let made = Forge::default()
            .everything(&Arc::new(Package::read(files, problems)?))
            .pop()?;
        made.figures();
        problems.extend(made.problems);
        made.thing.map(drop)
    })
}
