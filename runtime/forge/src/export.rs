//! What was built as files: writing them into a folder, and clearing away what an earlier export wrote there.

use std::collections::BTreeMap;
use std::io;
use std::path::{Component, Path};

use content::{Catalogue, Problem, Problems, limits, read_file, write_file};
use rayon::prelude::*;

use crate::drawing::{contact_sheet, filmstrip};
use crate::inventory::{BuildResult, BuiltAsset};
use crate::material_library::MaterialLibrary;

/// Lists each file that was written, after its hash.
const LEDGER: &str = ".forged";
/// Its first line.
const FORMAT: &str = "format 1";

/// The files for `all` that one of `catalogue`'s mods makes, by their paths within a folder. A glTF
/// file or a picture that the mod already has isn't written again. No name has a dot, so one that
/// is given a second can't be another's.
pub fn files(
    all: &[BuildResult],
    catalogue: &Catalogue,
    material_library: &mut MaterialLibrary,
    problems: &mut Problems,
) -> BTreeMap<String, Vec<u8>> {
    let mut files = BTreeMap::new();
    for BuildResult {
        folder,
        name,
        id,
        is_recipe,
        thing,
        ..
    } in all
    {
        let mut add =
            |ending: &str, bytes| _ = files.insert(format!("{folder}/{name}.{ending}"), bytes);
        match thing {
            Some(BuiltAsset::Model(model)) if *is_recipe => add(
                "glb",
                crate::gltf::write_model(
                    model,
                    &material_library.resolve_all(id, model, catalogue),
                ),
            ),
            Some(BuiltAsset::Clip(clip)) if *is_recipe => {
                add("glb", crate::gltf::write_motion(name, &clip.motion))
            }
            Some(BuiltAsset::Texture(texture)) if *is_recipe => {
                add("png", texture.color.png());
                if let Some(map) = &texture.normal {
                    add("normal.png", map.png());
                }
                if let Some(map) = &texture.roughness {
                    add("roughness.png", map.png());
                }
            }
            Some(BuiltAsset::Sound(cue)) if cue.takes.len() == 1 => {
                add("wav", cue.takes[0].samples.wav())
            }
            Some(BuiltAsset::Sound(cue)) => {
                for (take, number) in cue.takes.iter().zip(1..) {
                    add(&format!("{number}.wav"), take.samples.wav());
                }
            }
            _ => {}
        }
    }
    let mut strips = BTreeMap::new();
    for (made, number) in all.iter().zip(1..) {
        let Some(BuiltAsset::Clip(clip)) = &made.thing else {
            continue;
        };
        // An animation in a glTF file can be called anything.
        let plain = made.name.to_lowercase().replace('/', ".").replace(
            |c: char| !c.is_ascii_alphanumeric() && !"._".contains(c),
            "-",
        );
        let plain = if strips.contains_key(&plain) {
            format!("{plain}+{number}")
        } else {
            plain
        };
        strips.insert(plain, (made, clip));
    }
    files.par_extend(strips.into_par_iter().map(|(name, (made, clip))| {
        (
            format!("filmstrips/{name}.png"),
            filmstrip(&format!("{}   {}", made.id, made.figures()), clip).png(),
        )
    }));
    for (page, number) in contact_sheet(all, catalogue, material_library, problems)
        .into_iter()
        .zip(1..)
    {
        files.insert(
            if number == 1 {
                "contact-sheet.png".into()
            } else {
                format!("contact-sheet.{number}.png")
            },
            page.png(),
        );
    }
    files
}

/// `files` are by their paths within `folder`. A file that an earlier export wrote is removed if it
/// isn't among them. No other file, nor one that has been changed since, is removed or replaced.
pub fn export(files: &BTreeMap<String, Vec<u8>>, folder: &Path) -> Result<(), Problem> {
    let ledger = read_file(&folder.join(LEDGER), limits::TEXT_BYTES).unwrap_or_default();
    let ledger = String::from_utf8_lossy(&ledger);
    if (ledger.lines().next()).is_some_and(|first| first.starts_with("format ") && first != FORMAT)
    {
        let problem = Problem::error(format!(
            "`{}` was forged by a later release",
            folder.display()
        ));
        return Err(problem.help("update Night Falls, or give another `--out`"));
    }
    let is_within = |name: &str| {
        Path::new(name)
            .components()
            .all(|part| matches!(part, Component::Normal(_)))
    };
    let listed = ledger
        .lines()
        .filter_map(|line| line.split_once(' '))
        .filter(|(_, name)| is_within(name));
    let hash_of = |name: &str| {
        Some(blake3::hash(
            &read_file(&folder.join(name), limits::MOD_BYTES).ok()?,
        ))
    };
    let ours = listed
        .filter(|(hash, name)| hash_of(name).is_some_and(|now| now.to_hex().as_str() == *hash));
    let ours: Vec<_> = ours.map(|(_, name)| name).collect();
    for (name, bytes) in files {
        let path = folder.join(name);
        if path.exists()
            && !ours.contains(&name.as_str())
            && hash_of(name) != Some(blake3::hash(bytes))
        {
            let problem = Problem::error(format!(
                "`{}` already exists, and the forge didn't write this version",
                path.display()
            ));
            return Err(problem.help("move it away, or give another `--out`"));
        }
    }
    let write = || -> io::Result<()> {
        std::fs::create_dir_all(folder)?;
        for (name, bytes) in files {
            std::fs::create_dir_all(folder.join(name).with_file_name(""))?;
            write_file(&folder.join(name), bytes)?;
        }
        let mut stale = ours.iter().filter(|name| !files.contains_key(**name));
        stale.try_for_each(|name| std::fs::remove_file(folder.join(name)))?;
        let lines = files
            .iter()
            .map(|(name, bytes)| format!("{} {name}\n", blake3::hash(bytes)));
        let ledger = format!("{FORMAT}\n{}", lines.collect::<String>());
        write_file(&folder.join(LEDGER), ledger.as_bytes())
    };
    write()
        .map_err(|error| Problem::error(format!("can't write in `{}`: {error}", folder.display())))
}
