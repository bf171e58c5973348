//! Writing an edit of a whole kind as a change to the patch that makes it. Several ways are tried, from the one
//! that says least, and the first that merges into the wanted kind is taken. So the rules of merging stay in one place.

use content::{ModId, Problem, Source, ValueRef, patched_kind, quoted};

use super::comparing::are_same;
use super::edit::FormEdit;
use super::path::{Segment, ValuePath};
use crate::text;

/// The fields by which a patch can pick an item of a list.
const IDENTITIES: [&str; 2] = ["name", "when"];

pub(super) struct Overrides<'a> {
    /// The patch, or the file with `like`.
    pub own: ValueRef<'a>,
    pub base: &'a Source,
    /// The whole kind, before the edit and after it.
    pub shown: ValueRef<'a>,
    pub wanted: ValueRef<'a>,
    pub by: &'a ModId,
}

impl Overrides<'_> {
    /// The new text of `own`.
    pub fn after(&self, path: &ValuePath, edit: &FormEdit) -> Result<String, Problem> {
        let own = self.own.written();
        // The part of the path that is outside any list.
        let outer = path.prefix(
            path.0
                .iter()
                .position(|segment| matches!(segment, Segment::Item(_)))
                .unwrap_or(path.0.len()),
        );
        let small: [&dyn Fn() -> Option<String>; 7] = [
            &|| without_removal(&text::remove(own, &outer.steps()).ok()?, &outer),
            &|| self.bare_default(path, edit),
            &|| edit.apply(own, path).ok().filter(|_| outer == *path),
            &|| self.in_own_item(&outer, path, edit),
            &|| self.by_identity(&outer, path, edit),
            &|| self.appended(&outer, path, edit),
            &|| {
                with_removal(
                    &text::remove(own, &outer.steps())
                        .ok()
                        .filter(|_| outer == *path)
                        .unwrap_or(own.into()),
                    &self.dotted(path)?,
                )
            },
        ];
        let whole = (1..=outer.0.len())
            .rev()
            .flat_map(|count| [false, true].map(|clears| (count, clears)));
        let whole = whole.filter_map(|(count, clears)| self.replaced(&outer.prefix(count), clears));
        let mut all = small.into_iter().filter_map(|way| way()).chain(whole);
        all.find(|patch| self.makes_the_wanted(patch))
            .ok_or_else(|| Problem::error(format!("a patch can't make that change to `{path}`")).help("a new move, clip or part must keep its required fields; remove it whole, or edit the text"))
    }

    fn makes_the_wanted(&self, patch: &str) -> bool {
        let merged =
            Source::fragment(patch).and_then(|patch| patched_kind(self.base, patch.top(), self.by));
        merged.is_ok_and(|merged| are_same(Some(merged.top()), Some(self.wanted)))
    }

    /// `"health": 5`.
    fn bare_default(&self, path: &ValuePath, edit: &FormEdit) -> Option<String> {
        let property = path.parent();
        let is_bare = property
            .find(self.own)
            .is_none_or(|given| given.items().len() == 0);
        let is_a_default =
            property.parent() == ValuePath::of("props") && *path == property.field("default");
        edit.apply(self.own.written(), &property)
            .ok()
            .filter(|_| is_bare && is_a_default)
    }

    /// In an item that the patch gives whole.
    fn in_own_item(&self, list: &ValuePath, path: &ValuePath, edit: &FormEdit) -> Option<String> {
        let depth = list.0.len() + 1;
        let item = path.prefix(depth.min(path.0.len())).find(self.shown);
        let place = list
            .find(self.own)?
            .items()
            .position(|own| are_same(Some(own), item))?;
        edit.apply(
            self.own.written(),
            &list.item(place).then(path.0.get(depth..)?),
        )
        .ok()
    }

    /// As `(name: "sword", tint: "#ff0000")`, for the innermost item on the way that can be picked so.
    fn by_identity(&self, list: &ValuePath, path: &ValuePath, edit: &FormEdit) -> Option<String> {
        let (depth, field, identity) =
            (list.0.len() + 1..path.0.len()).rev().find_map(|depth| {
                let item = path
                    .prefix(depth)
                    .find(self.shown)
                    .filter(|_| matches!(path.0[depth - 1], Segment::Item(_)))?;
                IDENTITIES
                    .into_iter()
                    .find_map(|field| Some((depth, field, item.get(field)?)))
            })?;
        let items = Vec::from_iter(list.find(self.own).into_iter().flat_map(ValueRef::items));
        let known = items
            .iter()
            .position(|item| are_same(item.get(field), Some(identity)));
        let item = list.item(known.unwrap_or(items.len()));
        let mut text = self.own.written().to_owned();
        if known.is_none() {
            text = FormEdit::Set(format!("({field}: {})", identity.written()))
                .apply(&text, &item)
                .ok()?;
        }
        let inner = path.prefix(depth + 1);
        let value = inner
            .find(self.wanted)
            .map_or(edit.clone(), |value| FormEdit::Set(value.written().into()));
        value.apply(&text, &item.then(&path.0[depth..=depth])).ok()
    }

    fn appended(&self, list: &ValuePath, path: &ValuePath, edit: &FormEdit) -> Option<String> {
        let count = list.find(self.own).map_or(0, |list| list.items().len());
        edit.apply(self.own.written(), &list.item(count))
            .ok()
            .filter(|_| path.0.len() == list.0.len() + 1)
    }

    /// With all of the wanted value at `path`. If it `clears`, the inherited one is removed first.
    fn replaced(&self, path: &ValuePath, clears: bool) -> Option<String> {
        let edit = path.find(self.wanted).map_or(FormEdit::Remove, |value| {
            FormEdit::Set(value.written().into())
        });
        let text = edit.apply(self.own.written(), path).ok()?;
        if clears {
            with_removal(&without_removal(&text, path)?, &path.to_string())
        } else {
            Some(text)
        }
    }

    /// As a patch's `remove` would give it.
    fn dotted(&self, path: &ValuePath) -> Option<String> {
        let words = path
            .0
            .iter()
            .enumerate()
            .map(|(depth, segment)| match segment {
                Segment::Field(name) | Segment::Key(name) => Some(name.clone()),
                Segment::Item(_) => {
                    let item = path.prefix(depth + 1).find(self.shown)?;
                    let identity = IDENTITIES
                        .into_iter()
                        .find_map(|field| item.get(field))
                        .unwrap_or(item);
                    Some(
                        identity
                            .read()
                            .unwrap_or_else(|_| identity.written().to_owned()),
                    )
                }
            });
        Some(words.collect::<Option<Vec<_>>>()?.join("."))
    }
}

fn removals(patch: &str) -> Option<Vec<String>> {
    Source::fragment(patch)
        .ok()?
        .top()
        .get("remove")
        .map_or(Some(Vec::new()), |list| list.read().ok())
}

fn with_removal(patch: &str, dotted: &str) -> Option<String> {
    let place = ValuePath::of("remove").item(removals(patch)?.len());
    FormEdit::Set(quoted(dotted)).apply(patch, &place).ok()
}

/// `patch`, no longer removing what is at `path` or inside it.
fn without_removal(patch: &str, path: &ValuePath) -> Option<String> {
    let (all, list, mut patch) = (removals(patch)?, ValuePath::of("remove"), patch.to_owned());
    let is_inside = |removal: &String| format!("{removal}.").starts_with(&format!("{path}."));
    if !all.is_empty() && all.iter().all(is_inside) {
        return FormEdit::Remove.apply(&patch, &list).ok();
    }
    for (index, _) in all
        .iter()
        .enumerate()
        .rev()
        .filter(|(_, removal)| is_inside(removal))
    {
        patch = FormEdit::Remove.apply(&patch, &list.item(index)).ok()?;
    }
    Some(patch)
}
