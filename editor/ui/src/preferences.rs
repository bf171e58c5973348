//! What the editor remembers from one start to the next.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::dock::arrangement::Arrangement;

const RECENT: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Preferences {
    format: u32,
    /// Newest first.
    pub recent: Vec<PathBuf>,
    pub arrangement: Arrangement,
    pub shows_grid: bool,
    pub work_light: bool,
    pub snaps: bool,
    /// Whether solids that are moved or placed are drawn to their neighbours' faces and corners, while `snaps` is on.
    pub snaps_to_objects: bool,
    /// The ids of the kinds that were last taken from the palette, newest first.
    pub recent_kinds: Vec<String>,
    pub grid_metres: f32,
    pub snap_degrees: f32,
    /// The address that was last published to.
    pub hub: String,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            format: <Self as library::StoredSettings>::FORMAT,
            recent: Vec::new(),
            arrangement: Arrangement::default(),
            shows_grid: true,
            work_light: false,
            snaps: true,
            snaps_to_objects: true,
            recent_kinds: Vec::new(),
            grid_metres: 0.5,
            snap_degrees: 15.0,
            hub: String::new(),
        }
    }
}

impl library::StoredSettings for Preferences {
    const FORMAT: u32 = 1;

    fn within_bounds(mut self) -> Self {
        self.grid_metres = self.grid_metres.max(0.01).min(Self::COARSEST.0);
        self.snap_degrees = self.snap_degrees.max(0.1).min(Self::COARSEST.1);
        self
    }
}

impl Preferences {
    /// Metres and degrees.
    const COARSEST: (f32, f32) = (100.0, 180.0);

    pub fn note_kind(&mut self, id: &str) {
        self.recent_kinds.retain(|known| known != id);
        self.recent_kinds.insert(0, id.into());
        self.recent_kinds.truncate(RECENT);
    }

    pub fn note_recent(&mut self, path: &Path) {
        // RON can hold only a path that is text.
        if path.to_str().is_some() {
            self.recent.retain(|known| known != path);
            self.recent.insert(0, path.into());
            self.recent.truncate(RECENT);
        }
    }
}
