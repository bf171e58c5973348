//! Changes to several of a mod's files, worked out before any is made.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use content::{MANIFEST_FILE, ModId, Package, Problem, Source, limits, quoted, read_file};

use super::Project;
use super::loading::Loaded;
use crate::available_mods::AvailableMods;
use crate::forms::{FormEdit, ValuePath};
use crate::text::Encoding;

pub struct FilePlan {
    folder: PathBuf,
    /// By path within the mod. `None` deletes it.
    changes: BTreeMap<String, Option<Vec<u8>>>,
    /// What the user should hear once it is carried out.
    pub notes: Vec<String>,
}

impl Project {
    /// One that changes nothing yet.
    pub fn plan(&self) -> FilePlan {
        FilePlan {
            folder: self.folder.clone(),
            changes: BTreeMap::new(),
            notes: Vec::new(),
        }
    }
}

impl Loaded {
    /// The mod, and all that are at hand.
    pub fn whole(&self) -> Result<(&Package, &AvailableMods), Problem> {
        let found = self.package.as_deref().zip(self.mods.as_ref());
        found.ok_or_else(|| {
            Problem::error(format!("the mod's `{MANIFEST_FILE}` can't be read"))
                .help("mend it first")
        })
    }
}

impl FilePlan {
    pub(super) fn into_changes(self) -> impl Iterator<Item = (String, Option<Vec<u8>>)> {
        self.changes.into_iter()
    }

    pub(super) fn folder(&self) -> &Path {
        &self.folder
    }

    pub(super) fn has(&self, path: &str) -> bool {
        self.changes
            .get(path)
            .map_or_else(|| self.folder.join(path).exists(), Option::is_some)
    }

    /// As the plan leaves it so far.
    pub(super) fn bytes(&self, path: &str) -> Result<Vec<u8>, Problem> {
        match self.changes.get(path) {
            Some(Some(bytes)) => Ok(bytes.clone()),
            _ => read_file(&self.folder.join(path), limits::MOD_BYTES),
        }
    }

    pub(super) fn source(&self, path: &str) -> Result<Source, Problem> {
        let text = Encoding::read(&self.bytes(path)?, path)?.0;
        Source::fragment(&text).map_err(|problem| {
            Problem::error(format!("`{path}` can't be read: {}", problem.message))
                .help("mend it first")
        })
    }

    pub fn put(&mut self, path: &str, bytes: impl Into<Vec<u8>>) {
        self.changes.insert(path.into(), Some(bytes.into()));
    }

    /// Unless there is such a file.
    pub fn add(&mut self, path: &str, bytes: impl Into<Vec<u8>>) -> Result<(), Problem> {
        if self.has(path) {
            return Err(
                Problem::error(format!("there is already a `{path}`")).help("choose another name")
            );
        }
        self.put(path, bytes);
        Ok(())
    }

    pub(super) fn remove(&mut self, path: &str) {
        self.changes.insert(path.into(), None);
    }

    pub(super) fn relocate(&mut self, from: &str, to: &str) -> Result<(), Problem> {
        self.add(to, self.bytes(from)?)?;
        self.remove(from);
        Ok(())
    }

    /// The file keeps its encoding.
    pub(super) fn rewrite(
        &mut self,
        path: &str,
        change: impl FnOnce(&str) -> Result<String, Problem>,
    ) -> Result<(), Problem> {
        let (text, encoding) = Encoding::read(&self.bytes(path)?, path)?;
        let changed = change(&text)?;
        if changed != text {
            self.put(path, encoding.bytes(&changed));
        }
        Ok(())
    }

    pub(super) fn edit(
        &mut self,
        path: &str,
        value: &ValuePath,
        edit: FormEdit,
    ) -> Result<(), Problem> {
        self.source(path)?;
        self.rewrite(path, |text| edit.apply(text, value))
    }

    /// Has the manifest depend on a mod, unless it names that one already.
    pub(super) fn depend_on(&mut self, id: &ModId, loaded: &Loaded) -> Result<(), Problem> {
        let (package, mods) = loaded.whole()?;
        let manifest = &package.manifest;
        let is_named = *id == manifest.id
            || manifest.depends.contains_key(id)
            || manifest.optional.contains_key(id);
        match mods.range(id).filter(|_| !is_named) {
            Some(range) => self.edit(
                MANIFEST_FILE,
                &ValuePath::of("depends").key(id.as_ref()),
                FormEdit::Set(quoted(&range)),
            ),
            None => Ok(()),
        }
    }

    /// Has the manifest depend on each mod whose things the files at `paths` name. A room lists its own.
    pub fn depend_on_what_is_named(
        &mut self,
        paths: &[String],
        loaded: &Loaded,
    ) -> Result<(), Problem> {
        let (package, mods) = loaded.whole()?;
        for path in paths
            .iter()
            .filter(|path| path.ends_with(".ron") && !path.starts_with("rooms/"))
        {
            let named = self.source(path).map(|source| {
                mods.catalogue
                    .references(&package.manifest.id, path, &source)
            });
            for reference in named.into_iter().flatten() {
                self.depend_on(&reference.owner, loaded)?;
            }
        }
        Ok(())
    }
}
