//! The mods at hand and all their kinds, whether or not the room runs with them yet.

use std::sync::Arc;

use content::{Catalogue, Entry, Form, Kind, ModId, Package, Problems};
use glam::Vec3;
use library::Library;
use sandbox::Sandbox;

#[derive(Clone)]
pub struct AvailableMods {
    pub library: Arc<Library>,
    /// All of them, in load order.
    pub packages: Arc<[Arc<Package>]>,
    pub catalogue: Arc<Catalogue>,
}

/// With no word of their problems, which are reported when a room runs with them.
pub(crate) fn with_assets(packages: &[Arc<Package>], library: &Library) -> Catalogue {
    let unheard = &mut Problems::ignored();
    let mut catalogue = Catalogue::merge(packages, unheard);
    forge::Forge::new(library.cache.clone()).link_assets(&mut catalogue, unheard);
    catalogue
}

impl AvailableMods {
    pub fn of(library: Library) -> Self {
        let packages = library.all();
        let catalogue = with_assets(&packages, &library);
        Self {
            library: Arc::new(library),
            packages: packages.into(),
            catalogue: Arc::new(catalogue),
        }
    }

    /// Notes what would stop any of them from loading. Their code is then ready in `sandbox`.
    pub fn check(&self, sandbox: &Sandbox, problems: &mut Problems) {
        Catalogue::merge(&self.packages, problems);
        for package in self.packages.iter() {
            problems.note(sandbox.compile(package));
        }
    }

    pub fn kind(&self, id: &str) -> Option<&Arc<Kind>> {
        self.catalogue.kind(&id.parse().ok()?)
    }

    /// An entry's kind: as the `active` mods of its room have patched it, if it is among theirs.
    pub(crate) fn kind_in<'a>(
        &'a self,
        active: &'a Catalogue,
        entry: &Entry,
    ) -> Option<&'a Arc<Kind>> {
        let known = self.kind(&entry.kind)?;
        Some(active.kind(&known.id).unwrap_or(known))
    }

    /// Its own, or else its kind's if that is at hand.
    pub fn size_of(&self, entry: &Entry) -> Option<Vec3> {
        let usual = || Some(self.kind(&entry.kind)?.usual_size);
        entry.size.or_else(usual).map(|size| size.0)
    }

    /// What the palette offers. A player is placed by a start, and a projectile is launched.
    /// A model with no kind's file isn't built for this; [`AvailableMods::kind`] gives it whole.
    pub fn placeable(&self) -> impl Iterator<Item = &Arc<Kind>> {
        let all = self
            .catalogue
            .kinds()
            .chain(self.catalogue.unlinked_model_kinds());
        all.filter(|kind| kind.player.is_none() && kind.projectile.is_none())
    }

    /// The `mod:name` of each material that suits a wall or a floor, in load order: those with a pattern and no glow, and all of the open mod's.
    pub fn building_materials(&self) -> Vec<String> {
        let project = self.library.project.as_ref().map(AsRef::as_ref);
        let is_own = |id: &str| id.split_once(':').map(|(owner, _)| owner) == project;
        let suited = self.catalogue.materials().filter(|(id, material)| {
            material.is_patterned() && material.glow.is_none() || is_own(id)
        });
        let mut ids = Vec::from_iter(suited.map(|(id, _)| id.clone()));
        ids.sort_by_cached_key(|id| {
            self.catalogue
                .load_position(&id.split_once(':')?.0.parse().ok()?)
        });
        ids
    }

    /// The range that takes the version at hand and those that keep its promises.
    pub(crate) fn range(&self, id: &ModId) -> Option<String> {
        let version = &self.library.package(id)?.manifest.version;
        Some(match (version.major, version.minor) {
            // A mod's own rooms go with whatever version it has.
            _ if self.library.project.as_ref() == Some(id) => "*".into(),
            _ if !version.pre.is_empty() => version.to_string(),
            (major @ 1.., 0) => major.to_string(),
            (major, minor) => format!("{major}.{minor}"),
        })
    }

    /// Whether the property of `kind` holds other objects' ids.
    pub(crate) fn is_reference(&self, kind: &str, property: &str) -> bool {
        let declared = self.kind(kind).and_then(|kind| kind.props.get(property));
        declared.is_some_and(|property| matches!(property.form, Form::Object | Form::Objects))
    }
}
