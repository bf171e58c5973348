//! The texts in a mod's data that a player can see, for translators.

use std::collections::BTreeSet;

use super::Catalogue;
use super::references::at;
use crate::diagnostics::problem::Problems;
use crate::ids::Referent;
use crate::mods::files::{
    ACTIONS_FILE, DIALOGUE, KINDS, MANIFEST_FILE, PATCHES_FILE, ROOMS, SETTINGS_FILE, TABLES,
};
use crate::mods::package::Package;
use crate::mods::table::Column;
use crate::syntax::source::ValueRef;
use crate::values::property::{Form, find};

/// A text, and where it is written.
pub struct DataText {
    pub text: String,
    /// Within its mod.
    pub path: String,
    pub line: usize,
}

/// Paths within a file, as `references` writes them.
const IN_A_KIND: &[&str] = &[
    "name",
    "switch objective",
    "switch hint",
    "switch text",
    "switch toast",
    "switch by prompt",
    "switch by hint",
    "shot caption",
];
const IN_A_DIALOGUE: &[&str] = &[
    "speaker",
    "lines * speaker",
    "lines * says *",
    "lines * objective",
    "lines * choices * text",
];

impl Catalogue {
    /// Those of `package`, which is one of its mods, file by file.
    pub fn texts_of(&self, package: &Package, problems: &mut Problems) -> Vec<DataText> {
        let mut texts = Vec::new();
        for path in package
            .files
            .files
            .keys()
            .filter(|path| path.ends_with(".ron"))
        {
            let Some(source) = package.files.source(path, problems) else {
                continue;
            };
            let not_for_reading: BTreeSet<_> =
                (self.references(&package.manifest.id, path, &source).iter())
                    .map(|reference| reference.span.start)
                    .collect();
            let mut spots = self.text_spots(package, path, source.top());
            spots.retain(|spot| !not_for_reading.contains(&spot.span().start));
            spots.sort_by_key(|spot| spot.span().start);
            let strings = spots
                .into_iter()
                .filter_map(|spot| Some((spot.read::<String>().ok()?, spot)));
            let mut found: Vec<_> = strings.collect();
            if path == SETTINGS_FILE {
                let top = source.top();
                found.extend(top.names().map(|name| (name.into(), top.field(name))));
            }
            for (text, spot) in found {
                let is_a_binding = text
                    .strip_prefix('$')
                    .is_some_and(|name| !name.contains(' '));
                if text.contains(char::is_alphabetic) && !is_a_binding {
                    let (line, _) = spot.origin().text.line_at(spot.span().start);
                    texts.push(DataText {
                        text,
                        path: path.clone(),
                        line,
                    });
                }
            }
        }
        texts
    }

    fn text_spots<'a>(
        &self,
        package: &Package,
        path: &str,
        top: ValueRef<'a>,
    ) -> Vec<ValueRef<'a>> {
        let (folder, file) = path.split_once('/').unwrap_or((path, ""));
        let id = package.manifest.id.qualify(file.trim_end_matches(".ron"));
        let sorts = [
            (KINDS, Referent::Kind),
            (TABLES, Referent::Table),
            (DIALOGUE, Referent::Dialogue),
            (ROOMS, Referent::Room),
        ];
        match folder {
            MANIFEST_FILE => all_at(top, &["name", "description"]),
            ACTIONS_FILE => at(top, "* id"),
            SETTINGS_FILE => all_at(top, &["* doc", "* type Choice( *"]),
            PATCHES_FILE => {
                let of_patch = |patch: ValueRef<'a>| {
                    let changed = sorts.iter().find_map(|(_, sort)| {
                        let id = package
                            .manifest
                            .id
                            .qualify(&patch.get(sort.word())?.read::<String>().ok()?);
                        Some(self.spots_in(package, *sort, &id, patch))
                    });
                    changed.unwrap_or_else(|| at(patch, "action"))
                };
                top.items().flat_map(of_patch).collect()
            }
            _ => (sorts.iter().find(|((name, _), _)| *name == folder))
                .map_or(Vec::new(), |(_, sort)| {
                    self.spots_in(package, *sort, &id, top)
                }),
        }
    }

    /// `top` is the file of `id`, or a patch of `package`'s to it.
    fn spots_in<'a>(
        &self,
        package: &Package,
        sort: Referent,
        id: &str,
        top: ValueRef<'a>,
    ) -> Vec<ValueRef<'a>> {
        match sort {
            Referent::Kind => [all_at(top, IN_A_KIND), self.property_spots(id, top)].concat(),
            Referent::Dialogue => all_at(top, IN_A_DIALOGUE),
            Referent::Table => {
                let columns = self.table(id).into_iter().flat_map(|table| &table.columns);
                let names: Vec<_> = columns
                    .filter(|(_, column)| matches!(column, Column::Text))
                    .map(|(name, _)| name)
                    .collect();
                let rows = at(top, "rows *").into_iter();
                rows.flat_map(|row| names.iter().filter_map(move |name| row.get(name)))
                    .collect()
            }
            _ => {
                let objects = all_at(top, &["objects *", "prefabs * *"])
                    .into_iter()
                    .flat_map(|object| {
                        let kind = object
                            .get("kind")
                            .and_then(|kind| kind.read::<String>().ok());
                        let kind = kind.or_else(|| self.kind_of_object(id, object));
                        self.property_spots(
                            &package.manifest.id.qualify(&kind.unwrap_or_default()),
                            object,
                        )
                    });
                objects.chain(top.get("name")).collect()
            }
        }
    }

    /// The kind of the object that `patch` changes in the room `id`.
    fn kind_of_object(&self, id: &str, patch: ValueRef) -> Option<String> {
        let (owner, name) = id.split_once(':')?;
        let room = self
            .mods
            .get(&owner.parse().ok()?)?
            .room(name, &mut Problems::ignored())?;
        let wanted: String = patch.get("id")?.read().ok()?;
        let (_, entry) = room
            .objects
            .into_iter()
            .find(|(_, entry)| entry.id == wanted)?;
        Some(entry.kind)
    }

    /// The values that `holder` gives to properties of the kind `id` whose type is `Text`.
    fn property_spots<'a>(&self, id: &str, holder: ValueRef<'a>) -> Vec<ValueRef<'a>> {
        let kind = id.parse().ok().and_then(|id| self.kind(&id));
        let Some((kind, props)) = kind.zip(holder.get("props")) else {
            return Vec::new();
        };
        let is_text = |name: &&str| {
            find(&kind.props, name).is_some_and(|(_, property)| property.form == Form::Text)
        };
        props
            .names()
            .filter(is_text)
            .map(|name| props.field(name).field("default"))
            .collect()
    }
}

fn all_at<'a>(top: ValueRef<'a>, paths: &[&str]) -> Vec<ValueRef<'a>> {
    paths.iter().flat_map(|path| at(top, path)).collect()
}
