//! The SDK, as the program carries it and writes it into a mod's folder.

use std::path::Path;

use content::Problem;

/// Within a mod's folder.
pub(super) const FOLDER: &str = "sdk";
pub(super) const WIT: &str = include_str!("../../../../mod-api/wit/api.wit");
/// The versions of the SDK's dependencies that it was tested with.
pub(super) const LOCK: &str = include_str!("../../../../mod-api/Cargo.lock");

/// The API as scripts see it.
pub(crate) const TYPES: &str = include_str!("../../../../luau/built/nightfalls.luau");

#[derive(rust_embed::Embed)]
#[folder = "../../mod-api"]
#[include = "Cargo.toml"]
#[include = "src/*"]
#[include = "wit/*"]
struct Files;

pub(super) fn write_into(folder: &Path) -> Result<(), Problem> {
    Files::iter().try_for_each(|name| {
        let file = Files::get(&name).expect("it was just listed");
        super::write(&folder.join(FOLDER).join(&*name), &file.data)
    })
}

/// For a mod whose `Cargo.toml` wants its own copy, and has none. So deleting the copy updates it.
pub(super) fn restore(folder: &Path) -> Result<(), Problem> {
    let manifest = std::fs::read_to_string(folder.join("Cargo.toml")).unwrap_or_default();
    let is_wanted = manifest.contains(&format!("\"{FOLDER}\""));
    if is_wanted && !folder.join(FOLDER).exists() {
        // Half of one would never be mended, so it gets its name only once it is whole.
        let staging = folder.join(".nightfalls-sdk");
        let written = write_into(&staging).and_then(|()| {
            std::fs::rename(staging.join(FOLDER), folder.join(FOLDER))
                .map_err(|error| super::file_problem(folder, error))
        });
        _ = std::fs::remove_dir_all(staging);
        written?;
    }
    Ok(())
}

/// For a script mod: the API's types, and the settings by which an editor finds them. The user's own settings stay.
pub(crate) fn write_types_into(folder: &Path) -> Result<(), Problem> {
    const SETTINGS: &str = r#"{
  "languageMode": "nonstrict",
  "globals": ["task"],
  "aliases": { "nightfalls": "./sdk/nightfalls" }
}
"#;
    super::write(
        &folder.join(FOLDER).join("nightfalls.luau"),
        TYPES.as_bytes(),
    )?;
    match folder.join(".luaurc") {
        settings if settings.exists() => Ok(()),
        settings => super::write(&settings, SETTINGS.as_bytes()),
    }
}
