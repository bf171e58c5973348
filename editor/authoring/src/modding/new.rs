//! `mod new`: a working mod to start from, named after its folder.

use std::path::Path;

use content::{ModId, PLAIN_HELP, Problem};
use library::Library;

use super::{file_problem, sdk, write};

/// Each template is a working mod with this id and name, which stand for the new one's.
const STAND_INS: [&str; 2] = ["newcomer", "Newcomer"];
/// Where a template's own `Cargo.toml` finds the SDK.
const SDK_IN_CHECKOUT: &str = "../../../../mod-api";

/// Within the new mod's folder.
const STAGING: &str = ".nightfalls-new";

#[derive(rust_embed::Embed)]
#[folder = "templates"]
#[exclude = "items/*"]
#[exclude = "*/target/*"]
#[exclude = "*/Cargo.lock"]
#[exclude = "*/mod.wasm"]
struct Templates;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Template {
    /// An enemy, and the Rust that makes it hunt.
    Code,
    /// The same enemy, in Luau.
    Script,
    /// A kind, a patch and a room.
    Data,
    /// An empty room, for the editor.
    Blank,
}

/// `folder` must be empty, or not be there yet. Gives the mod's id, which no mod of `shipped` has.
pub fn new_mod(folder: &Path, template: Template, shipped: &Library) -> Result<ModId, Problem> {
    let shown = folder.display();
    let (id, name) = names(folder)?;
    (shipped.check_installable(&id))
        .map_err(|problem| problem.help("give the folder another name"))?;
    let was_there = folder.exists();
    if was_there {
        let entries = std::fs::read_dir(folder).map_err(|error| file_problem(folder, error))?;
        // A repository that was just made, or a file manager's own notes, is no one's work.
        if entries
            .flatten()
            .any(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
        {
            return Err(Problem::error(format!("`{shown}` is not empty")).help("name a new folder"));
        }
    }

    // Out of sight until it is whole, so that neither a failure nor a kill blocks the next try.
    let staging = folder.join(STAGING);
    _ = std::fs::remove_dir_all(&staging);
    let written =
        write_template(&staging, template, &id, &name).and_then(|()| move_out(&staging, folder));
    _ = std::fs::remove_dir_all(&staging);
    if written.is_err() && !was_there {
        _ = std::fs::remove_dir(folder);
    }
    written.map(|()| id)
}

/// Moves all of `staging` into `folder`, or none of it. A file that `folder` has already is kept.
fn move_out(staging: &Path, folder: &Path) -> Result<(), Problem> {
    let entries = std::fs::read_dir(staging).map_err(|error| file_problem(folder, error))?;
    let mut names: Vec<_> = entries.flatten().map(|entry| entry.file_name()).collect();
    names.retain(|name| !folder.join(name).exists());
    for (done, name) in names.iter().enumerate() {
        if let Err(error) = std::fs::rename(staging.join(name), folder.join(name)) {
            for moved in &names[..done] {
                _ = std::fs::rename(folder.join(moved), staging.join(moved));
            }
            return Err(file_problem(folder, error));
        }
    }
    Ok(())
}

/// A template's `text`, with an id and a name in place of its own.
pub(crate) fn fill_in(text: &str, id: &str, name: &str) -> String {
    text.replace(STAND_INS[0], id).replace(STAND_INS[1], name)
}

fn write_template(
    folder: &Path,
    template: Template,
    id: &ModId,
    name: &str,
) -> Result<(), Problem> {
    let source_of = |path: &str| match template {
        Template::Code => path.strip_prefix("code/").map(String::from),
        Template::Data => path.strip_prefix("data/").map(String::from),
        Template::Blank => path.strip_prefix("blank/").map(String::from),
        Template::Script => (path
            .strip_prefix("code/")
            .filter(|path| path.ends_with(".ron")))
        .or(path.strip_prefix("script/"))
        .map(String::from),
    };
    for path in Templates::iter() {
        if let (Some(within), Some(file)) = (source_of(&path), Templates::get(&path)) {
            let own = |text: &str| fill_in(text, id.as_ref(), name);
            let text =
                own(&String::from_utf8_lossy(&file.data)).replace(SDK_IN_CHECKOUT, sdk::FOLDER);
            write(&folder.join(own(&within)), text.as_bytes())?;
        }
    }
    if template == Template::Code {
        write(&folder.join("Cargo.lock"), sdk::LOCK.as_bytes())?;
        sdk::write_into(folder)?;
    } else if template == Template::Script {
        sdk::write_types_into(folder)?;
    }
    if matches!(template, Template::Code | Template::Script) {
        write(&folder.join(".gitignore"), b"target/\n*.zip\n")?;
    }
    Ok(())
}

/// The id and the name that a folder's name gives: `My Mod` is `my-mod`, and `My mod`.
pub(super) fn names(folder: &Path) -> Result<(ModId, String), Problem> {
    let whole = folder
        .canonicalize()
        .or_else(|_| std::path::absolute(folder));
    let whole = whole.map_err(|error| file_problem(folder, error))?;
    let typed = whole.file_name().unwrap_or_default().to_string_lossy();
    let words = typed.split(|c: char| !c.is_alphanumeric() && !"-_".contains(c));
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    let id = words.join("-").to_lowercase();
    let id: ModId = id.parse().map_err(|_| {
        Problem::error(format!("a mod's id can't be made from the name `{typed}`")).help(PLAIN_HELP)
    })?;
    let mut name = words.join(" ").replace(['-', '_'], " ");
    if let Some(initial) = name.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    Ok((id, name))
}
