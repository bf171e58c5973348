//! The per-user folders.

use std::path::PathBuf;

use directories::ProjectDirs;

#[derive(Clone, Debug)]
pub struct Home {
    pub config: PathBuf,
    /// Everything here can be deleted at the cost of some time.
    pub cache: PathBuf,
}

impl Home {
    /// `NIGHTFALLS_HOME`, or else the platform's own places. `None` for a user with no home.
    pub fn find() -> Option<Self> {
        if let Some(root) = std::env::var_os("NIGHTFALLS_HOME").filter(|root| !root.is_empty()) {
            let root = PathBuf::from(root);
            return Some(Self {
                config: root.join("config"),
                cache: root.join("cache"),
            });
        }
        ProjectDirs::from("", "", "nightfalls").map(|folders| Self {
            config: folders.config_dir().into(),
            cache: folders.cache_dir().into(),
        })
    }
}
