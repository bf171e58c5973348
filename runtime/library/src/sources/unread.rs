//! Warnings of files in a mod that the game passes over, but that were probably meant for it.

use std::collections::{BTreeMap, BTreeSet};

use content::{MANIFEST_FILE, ModFiles, Problem, Problems, folded, nearest};

/// Whether what is at a mod's top under this name could be more than its code, its tests or its tools.
pub(crate) fn may_be_content(name: &str) -> bool {
    name != "src" && !ModFiles::TOOLS.contains(&name)
}

/// Each is a folder, the endings of formats that people may put in it, and what the game reads instead.
const OTHER_FORMATS: [(&str, &[&str], &str); 5] = [
    ("lang", &["mo"], "a gettext `.po` file"),
    (
        "sounds",
        &["aac", "aif", "aiff", "m4a", "opus", "wma"],
        "WAV, Ogg Vorbis, MP3 or FLAC",
    ),
    (
        "models",
        &["fbx", "obj", "dae", "stl"],
        "binary glTF (`.glb`)",
    ),
    ("clips", &["fbx", "dae", "bvh"], "binary glTF (`.glb`)"),
    (
        "textures",
        &["tga", "bmp", "dds", "tif", "tiff"],
        "PNG, JPEG or WebP",
    ),
];

/// `paths` are those of all the mod's files, from its top. Files of one folder that are passed
/// over for one reason get one warning.
pub(crate) fn warn(files: &ModFiles, paths: &[String], problems: &mut Problems) {
    let other_mods: Vec<_> = (paths.iter())
        .filter_map(|path| path.strip_suffix(MANIFEST_FILE))
        .filter(|folder| folder.ends_with('/'))
        .collect();
    let art: BTreeSet<_> = files
        .files
        .keys()
        .filter_map(|path| subject(path))
        .collect();
    let mut unread = BTreeMap::<_, Vec<_>>::new();
    for path in paths {
        let top = path.split('/').next().unwrap_or(path);
        // Poedit compiles one beside each file that it saves.
        let is_compiled = |stem| files.files.contains_key(&format!("{stem}.po"));
        let is_no_concern = path.strip_suffix(".mo").is_some_and(is_compiled)
            || ModFiles::limit_of(path).is_some()
            || files.has(path)
            || subject(path).is_some_and(|subject| art.contains(&subject))
            || is_a_kits_picture(path)
            || !may_be_content(top)
            || path.split('/').any(|part| part.starts_with('.'))
            || other_mods.iter().any(|folder| path.starts_with(folder));
        if !is_no_concern && let Some(help) = advice(path) {
            let folder = path.rsplit_once('/').map_or("", |(folder, _)| folder);
            unread.entry((folder, help)).or_default().push(path);
        }
    }
    for ((_, help), paths) in unread {
        let more = match paths.len() - 1 {
            0 => String::new(),
            more => format!(", or {more} more beside it"),
        };
        let message = format!("the game doesn't read `{}`{more}", files.shown(paths[0]));
        problems.push(Problem::warning(message).help(help));
    }
}

/// The folder of art that a file is in, and its own name with no endings. A kit has each thing in several
/// formats, so one that the game doesn't read is no loss if it reads another of the same subject.
fn subject(path: &str) -> Option<(String, String)> {
    let (top, rest) = path.split_once('/').filter(|_| ModFiles::is_art(path))?;
    let name = rest.rsplit('/').next()?.split('.').next()?;
    Some((folded(top), folded(name)))
}

/// Kits come with previews, and with textures for other engines.
fn is_a_kits_picture(path: &str) -> bool {
    let path = folded(path);
    let as_a_texture = ModFiles::limit_of(&format!("textures/{path}"));
    ModFiles::is_art(&path) && !path.ends_with(".ron") && as_a_texture.is_some()
}

/// How to have the game read the file at `path`. `None` for one that is plainly for people or tools.
fn advice(path: &str) -> Option<String> {
    let (folders, name) = path.rsplit_once('/').unwrap_or(("", path));
    let top = path.split('/').next().unwrap_or(path);
    let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending);
    let ending = ending.to_ascii_lowercase();
    let is_read_in = |folder: &str| ModFiles::limit_of(&format!("{folder}/{name}")).is_some();
    let meaning = |meant: &str| Some(format!("did you mean `{meant}`?"));

    // Notepad adds `.txt` unless it is told not to.
    if let Some(meant) = (name.strip_suffix(".txt"))
        .filter(|meant| meant.ends_with(".ron") || meant.ends_with(".luau"))
    {
        return meaning(meant);
    }
    if let Some(stem) = name.strip_suffix(".lua").or(name.strip_suffix(".lua.txt")) {
        return meaning(&format!("{stem}.luau"));
    } else if ending == "luau" {
        return Some(format!(
            "keep each script within {} folders of the mod's top",
            ModFiles::SCRIPT_FOLDERS
        ));
    }
    let template_for = name.strip_suffix(".pot").filter(|_| top == "lang");
    if let Some(language) =
        template_for.filter(|stem| stem.len() == 2 || stem.chars().nth(2) == Some('_'))
    {
        return meaning(&format!("{language}.po"));
    }
    let mut formats = OTHER_FORMATS.iter();
    if let Some((.., format)) = formats.find(|(folder, endings, _)| {
        folder.eq_ignore_ascii_case(top) && endings.contains(&&*ending)
    }) {
        return Some(format!("save it as {format}"));
    }
    if folders.is_empty() {
        if let Some(meant) = nearest(name, &ModFiles::TOP).filter(|_| is_near_miss(&ending)) {
            return meaning(meant);
        }
    } else if let Some(meant) = nearest(top, &ModFiles::FOLDERS).filter(|meant| is_read_in(meant)) {
        return meaning(meant);
    } else if top.eq_ignore_ascii_case("test") && ending == "ron" {
        return meaning("tests");
    }
    let mut within = folders.split('/');
    if let Some(folder) = within.find(|part| ModFiles::FOLDERS.contains(part) && is_read_in(part)) {
        return Some(format!(
            "only the `{folder}` at the mod's top is read, and its files are this mod's own; `patches.ron` can put one in place of another mod's"
        ));
    }
    let homes = ModFiles::FOLDERS
        .into_iter()
        .filter(|home| is_read_in(home));
    let homes: Vec<_> = homes.map(|home| format!("`{home}`")).collect();
    let is_for_the_game = match &*ending {
        "ron" | "po" => true,
        // Elsewhere, such files are what its art is made from, or pictures for its README.
        "wav" | "ogg" | "mp3" | "flac" | "glb" | "gltf" => {
            folders.is_empty() || ModFiles::FOLDERS.contains(&top)
        }
        _ => false,
    };
    is_for_the_game.then(|| {
        format!(
            "such a file is read only in {}; keep test scripts and their rooms in `tests`",
            homes.join(", ")
        )
    })
}

/// Whether a file with this ending could be a slip for one at a mod's top, as a zip of it can't.
fn is_near_miss(ending: &str) -> bool {
    !["zip", "md", "rs", "toml", "txt"].contains(&ending)
}
