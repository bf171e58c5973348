//! The mods at hand and all their kinds, whether or not the room runs with them yet.

use std::sync::Arc;

use content::{Catalogue, Form, Kind, ModId, Problems};
use library::Library;

#[derive(Clone)]
pub struct Stock {
    pub library: Arc<Library>,
    pub catalogue: Arc<Catalogue>,
}

impl Stock {
    pub fn of(library: Library) -> Self {
        // A mod's problems are reported when a room runs with it.
        let catalogue = Catalogue::merge(&library.all(), &mut Problems::default());
        Self {
            library: Arc::new(library),
            catalogue: Arc::new(catalogue),
        }
    }

    pub fn kind(&self, id: &str) -> Option<&Arc<Kind>> {
        self.catalogue.kind(&id.parse().ok()?)
    }

    /// What the palette offers. A player is placed by a start.
    pub fn placeable(&self) -> impl Iterator<Item = &Arc<Kind>> {
        self.catalogue.kinds().filter(|kind| kind.player.is_none())
    }

    /// The range that takes the version at hand and those that keep its promises.
    pub(crate) fn range(&self, id: &ModId) -> Option<String> {
        let version = &self.library.package(id)?.manifest.version;
        Some(match (version.major, version.minor) {
            _ if !version.pre.is_empty() => version.to_string(),
            (major @ 1.., 0) => major.to_string(),
            (major, minor) => format!("{major}.{minor}"),
        })
    }

    /// Whether the property of `kind` holds another object's id.
    pub(crate) fn is_reference(&self, kind: &str, property: &str) -> bool {
        let declared = self.kind(kind).and_then(|kind| kind.props.get(property));
        declared.is_some_and(|property| property.form == Form::Object)
    }
}
