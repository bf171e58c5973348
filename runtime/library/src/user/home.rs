//! The per-user folders.

use std::path::{Path, PathBuf};

use directories::ProjectDirs;

/// The id of the mod in [`Home::own_mod`].
pub const OWN_MOD: &str = "mine";

#[derive(Clone, Debug)]
pub struct Home {
    pub config: PathBuf,
    /// What the user has made, and its backups.
    pub data: PathBuf,
    /// Everything here can be deleted at the cost of some time.
    pub cache: PathBuf,
}

impl Home {
    /// `NIGHTFALLS_HOME`, or else the platform's own places. `None` for a user with no home.
    pub fn find() -> Option<Self> {
        if let Some(root) = std::env::var_os("NIGHTFALLS_HOME").filter(|root| !root.is_empty()) {
            return Some(Self::within(Path::new(&root)));
        }
        ProjectDirs::from("", "", "nightfalls").map(|folders| Self {
            config: folders.config_dir().into(),
            data: folders.data_dir().into(),
            cache: folders.cache_dir().into(),
        })
    }

    pub fn within(root: &Path) -> Self {
        Self {
            config: root.join("config"),
            data: root.join("data"),
            cache: root.join("cache"),
        }
    }

    /// Where a search for a downloaded file begins.
    pub fn downloads() -> PathBuf {
        let own = directories::UserDirs::new().map(|own| {
            let usual = own
                .download_dir()
                .map_or_else(|| own.home_dir().join("Downloads"), PathBuf::from);
            if usual.is_dir() {
                usual
            } else {
                own.home_dir().into()
            }
        });
        own.or_else(|| std::env::current_dir().ok())
            .unwrap_or_default()
    }

    pub fn editor_preferences(&self) -> PathBuf {
        self.config.join("editor.ron")
    }

    /// The file with the user's secret key.
    pub fn author(&self) -> PathBuf {
        self.config.join("author.ron")
    }

    /// Where installed mods are kept.
    pub fn mods(&self) -> PathBuf {
        self.data.join("mods")
    }

    /// The file that says which of them are in use.
    pub fn ledger(&self) -> PathBuf {
        self.mods().join("installed.ron")
    }

    /// The file in which a profile's mods keep what outlasts runs.
    pub fn storage(&self, profile: &str) -> PathBuf {
        self.data.join("storage").join(format!("{profile}.ron"))
    }

    /// The folder of the mod in which the editor keeps the user's own kinds.
    pub fn own_mod(&self) -> PathBuf {
        self.data.join(OWN_MOD)
    }
}
