//! What a mod holds, as the editor lists it. An item is a file, or one entry of a file of several.

use std::path::Path;

use content::{
    GENERATORS_FILE, MANIFEST_FILE, MATERIALS_FILE, ModFiles, PATCHES_FILE, Problems, Referent,
    ValueRef,
};

use crate::forms::{ValuePath, entries};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Sort {
    Room,
    Kind,
    Model,
    Script,
    Dialogue,
    Patch,
    Sound,
    Material,
    Table,
    Generator,
    Texture,
    Clip,
    Test,
    Other,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Item {
    pub sort: Sort,
    /// What the game calls it, less its `mod:`. A patch goes by its target, and any other file by its path.
    pub name: String,
    /// Of its file, within the mod.
    pub path: String,
}

impl Sort {
    /// For one, and for several.
    pub fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Room => ("room", "Rooms"),
            Self::Kind => ("kind", "Kinds"),
            Self::Model => ("model", "Models"),
            Self::Script => ("script", "Scripts"),
            Self::Dialogue => ("dialogue", "Dialogue"),
            Self::Patch => ("patch", "Patches"),
            Self::Sound => ("sound", "Sounds"),
            Self::Material => ("material", "Materials"),
            Self::Table => ("table", "Tables"),
            Self::Generator => ("generator", "Generators"),
            Self::Texture => ("texture", "Textures"),
            Self::Clip => ("clip", "Clips"),
            Self::Test => ("test", "Tests"),
            Self::Other => ("file", "Other files"),
        }
    }

    pub(super) fn referent(self) -> Option<Referent> {
        Some(match self {
            Self::Room => Referent::Room,
            Self::Kind => Referent::Kind,
            Self::Model => Referent::Model,
            Self::Dialogue => Referent::Dialogue,
            Self::Sound => Referent::Sound,
            Self::Material => Referent::Material,
            Self::Table => Referent::Table,
            Self::Texture => Referent::Texture,
            Self::Clip => Referent::Clip,
            _ => return None,
        })
    }

    /// Whether its items come from files that are imported.
    pub fn is_art(self) -> bool {
        matches!(self, Self::Model | Self::Sound | Self::Texture | Self::Clip)
    }

    /// The one file that holds all of its items, if they share one.
    pub(super) fn shared_file(self) -> Option<&'static str> {
        match self {
            Self::Patch => Some(PATCHES_FILE),
            Self::Material => Some(MATERIALS_FILE),
            Self::Generator => Some(GENERATORS_FILE),
            _ => None,
        }
    }
}

/// What a patch is for, as its first value gives that.
fn patch_name(patch: ValueRef) -> String {
    let words = [
        "kind", "material", "table", "room", "dialogue", "action", "replace",
    ];
    let target = words
        .into_iter()
        .find_map(|word| Some((word, patch.get(word)?)));
    target.map_or("(no target)".into(), |(word, target)| {
        let name: String = target.item(0).read().unwrap_or_default();
        if word == "kind" {
            name
        } else {
            format!("{word} {name}")
        }
    })
}

impl Item {
    /// The one that the whole file at `path` is.
    pub fn at(path: &str) -> Self {
        let (folder, file) = path.split_once('/').unwrap_or(("", path));
        let (stem, ending) = file.rsplit_once('.').unwrap_or((file, ""));
        let (sort, name) = match (
            &*folder.to_lowercase(),
            &*ending.to_lowercase(),
            ModFiles::art_name(path),
        ) {
            (_, "luau", _) => (Sort::Script, path[..path.len() - ".luau".len()].into()),
            ("models", _, Some(name)) => (Sort::Model, name),
            ("sounds", _, Some(name)) => (Sort::Sound, name),
            ("textures", _, Some(name)) => (Sort::Texture, name),
            ("clips", _, Some(name)) => (Sort::Clip, name),
            ("rooms", "ron", _) => (Sort::Room, stem.into()),
            ("kinds", "ron", _) => (Sort::Kind, stem.into()),
            ("dialogue", "ron", _) => (Sort::Dialogue, stem.into()),
            ("tables", "ron", _) => (Sort::Table, stem.into()),
            ("tests", "ron", _) => (Sort::Test, stem.into()),
            _ => (Sort::Other, path.into()),
        };
        Self {
            sort,
            name,
            path: path.into(),
        }
    }

    pub fn manifest() -> Self {
        Self::at(MANIFEST_FILE)
    }

    pub(super) fn entry(sort: Sort, name: &str) -> Self {
        Self {
            sort,
            name: name.into(),
            path: sort.shared_file().unwrap_or_default().into(),
        }
    }

    /// Whether its file is text.
    pub fn is_text(&self) -> bool {
        [".ron", ".luau", ".po", ".md", ".txt"]
            .iter()
            .any(|ending| self.path.to_lowercase().ends_with(ending))
    }

    /// Where it is in its file, whose value is `top`.
    pub fn root(&self, top: ValueRef) -> Option<ValuePath> {
        let root = ValuePath::default();
        match self.sort {
            Sort::Patch => Some(
                root.item(
                    top.items()
                        .position(|patch| patch_name(patch) == self.name)?,
                ),
            ),
            Sort::Material | Sort::Generator => top.get(&self.name).map(|_| root.key(&self.name)),
            _ => Some(root),
        }
    }

    /// All but the manifest, by sort and name. A file that can't be read is there too.
    pub(super) fn all(files: &ModFiles, folder: &Path) -> Vec<Self> {
        let mut all = Vec::new();
        for path in files.files.keys() {
            let shared = [Sort::Patch, Sort::Material, Sort::Generator]
                .into_iter()
                .find(|sort| sort.shared_file() == Some(path));
            let source = shared.and_then(|_| files.source(path, &mut Problems::ignored()));
            let names: Vec<String> = match (shared, &source) {
                (Some(Sort::Patch), Some(source)) => source.top().items().map(patch_name).collect(),
                (_, Some(source)) => entries(source.top())
                    .into_iter()
                    .map(|(name, _)| name.into())
                    .collect(),
                _ => Vec::new(),
            };
            match shared.filter(|_| !names.is_empty()) {
                Some(sort) => all.extend(names.iter().map(|name| Self::entry(sort, name))),
                None => all.push(Self::at(files.spelling(path))),
            }
        }
        let others = crate::modding::test_files(folder)
            .into_iter()
            .chain(Some(folder.join("README.md")).filter(|file| file.is_file()));
        all.extend(others.map(|file| Self::at(&library::path_within(folder, &file))));
        all.retain(|item| {
            item.path != MANIFEST_FILE && (item.sort != Sort::Other || item.is_text())
        });
        all.sort();
        all.dedup();
        all
    }
}
