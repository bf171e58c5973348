//! Sending a mod's zip to a hub.

use std::path::Path;

use content::{Problem, limits};
use library::hub_api::Published;
use library::{Author, HubClient};

/// What to tell an author whose key has just been made.
pub const NEW_KEY: &str =
    "Made your key. Only it can update your mods, so keep a copy: nightfalls mod key backup FILE";

/// Gives a sentence that says where the mod is now.
pub fn publish_zip(zip: &Path, hub: &HubClient, author: &Author) -> Result<String, Problem> {
    let Published {
        id,
        version,
        is_new,
    } = hub.publish(&content::read_file(zip, limits::MOD_BYTES)?, author)?;
    let page = hub.page_of(&id);
    Ok(match is_new {
        true => format!("Published {id} {version} at {page}"),
        false => format!("The hub already has this exact {id} {version}, at {page}"),
    })
}
