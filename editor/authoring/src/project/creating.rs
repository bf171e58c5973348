//! Adding an item to a mod, copying one, and deleting one.

use std::collections::BTreeSet;

use content::{
    KindId, MAIN_SCRIPT, PATCHES_FILE, PLAIN_HELP, Package, Problem, Referent, is_plain, quoted,
};

use super::items::{Item, Sort};
use super::loading::Loaded;
use super::plan::FilePlan;
use crate::forms::{FormEdit, ValuePath};
use crate::modding::RecordedTest;
use crate::modding::new::fill_in;
use crate::open_room::OpenRoom;
use crate::text::notation::{candidates, slug};

macro_rules! template {
    ($name:literal) => {
        include_str!(concat!("../../templates/items/", $name))
    };
}

/// What a typed name comes to in a file's name.
pub(super) fn plain_name(typed: &str) -> Result<String, Problem> {
    let name = if is_plain(typed.trim()) {
        typed.trim().into()
    } else {
        slug(typed)
    };
    is_plain(&name).then_some(name).ok_or_else(|| {
        Problem::error(format!("a file's name can't be made from `{typed}`")).help(PLAIN_HELP)
    })
}

/// `black-rat` is "Black rat". A name that was typed as a title stays so.
fn title(typed: &str) -> String {
    let mut title = typed.trim().to_owned();
    if is_plain(&title) {
        title = title.replace(['-', '_'], " ");
        title[..1].make_ascii_uppercase();
    }
    title
}

/// `path` with another name, in the same folder and with the same ending.
pub(super) fn beside(path: &str, name: &str) -> String {
    let (folder, ending) = (
        path.rfind('/').map_or(0, |slash| slash + 1),
        path.rfind('.').unwrap_or(path.len()),
    );
    [&path[..folder], name, &path[ending..]].concat()
}

impl FilePlan {
    /// A new item with this name, of any sort but art, a patch and other files.
    pub fn create(&mut self, sort: Sort, typed: &str, loaded: &Loaded) -> Result<Item, Problem> {
        let (name, title) = (plain_name(typed)?, title(typed));
        let in_quotes = quoted(&title);
        let filled = |text: &str| fill_in(text, &name, &in_quotes[1..in_quotes.len() - 1]);
        let (path, text) = match sort {
            Sort::Room => {
                let room = OpenRoom::new(None, loaded.whole()?.1.clone())
                    .map_err(|problems| problems.first())?;
                let text = FormEdit::Set(in_quotes.clone()).apply(
                    &room.bench.document().contents().text(),
                    &ValuePath::of("name"),
                )?;
                (format!("rooms/{name}.ron"), text)
            }
            Sort::Kind => (format!("kinds/{name}.ron"), filled(template!("kind.ron"))),
            Sort::Dialogue => (
                format!("dialogue/{name}.ron"),
                filled(template!("dialogue.ron")),
            ),
            Sort::Table => (format!("tables/{name}.ron"), template!("table.ron").into()),
            Sort::Test => (format!("tests/{name}.ron"), template!("test.ron").into()),
            Sort::Script if format!("{name}.luau") == MAIN_SCRIPT => {
                (MAIN_SCRIPT.into(), template!("main.luau").into())
            }
            Sort::Script => (format!("{name}.luau"), template!("module.luau").into()),
            Sort::Material => return self.add_entry(sort, &name, "(color: \"#808080\")"),
            Sort::Generator => {
                self.add(
                    &format!("generators/{name}.luau"),
                    template!("generator.luau"),
                )?;
                return self.add_entry(sort, &name, filled(template!("generator.ron")).trim_end());
            }
            _ => {
                return Err(Problem::error(format!(
                    "a {} isn't made from a name",
                    sort.words().0
                )));
            }
        };
        self.add(&path, text)?;
        Ok(Item::at(&path))
    }

    /// A kind whose file says `like`, and then the `fields`, each of which is a line with its comma.
    pub fn create_kind_like(
        &mut self,
        typed: &str,
        like: &KindId,
        fields: &[String],
        loaded: &Loaded,
    ) -> Result<Item, Problem> {
        self.add_kind_like(&plain_name(typed)?, &title(typed), like, fields, loaded)
    }

    pub(super) fn add_kind_like(
        &mut self,
        name: &str,
        title: &str,
        like: &KindId,
        fields: &[String],
        loaded: &Loaded,
    ) -> Result<Item, Problem> {
        let (path, fields) = (
            format!("kinds/{name}.ron"),
            String::from_iter(fields.iter().map(|line| format!("    {line}\n"))),
        );
        if *like.as_ref() == loaded.whole()?.0.manifest.id.qualify(name) {
            return Err(Problem::error("a kind can't be like itself").help("choose another name"));
        }
        self.add(
            &path,
            format!(
                "(\n    like: {},\n    name: {},\n{fields})\n",
                quoted(like.as_ref()),
                quoted(title)
            ),
        )?;
        self.depend_on(&like.owner(), loaded)?;
        Ok(Item::at(&path))
    }

    /// The mod's patch to this kind, which is begun if it has none.
    pub fn patch(&mut self, kind: &KindId, loaded: &Loaded) -> Result<Item, Problem> {
        let item = Item::entry(Sort::Patch, kind.as_ref());
        if !self.has(PATCHES_FILE) {
            self.put(PATCHES_FILE, "[\n]\n");
        }
        let source = self.source(PATCHES_FILE)?;
        if item.root(source.top()).is_none() {
            let (end, text) = (
                ValuePath::default().item(source.top().items().len()),
                format!("(\n        kind: {},\n    )", quoted(kind.as_ref())),
            );
            self.edit(PATCHES_FILE, &end, FormEdit::Set(text))?;
            self.depend_on(&kind.owner(), loaded)?;
        }
        Ok(item)
    }

    pub fn add_test(&mut self, typed: &str, test: &RecordedTest) -> Result<Item, Problem> {
        let name = plain_name(typed)?;
        let (path, replay) = (format!("tests/{name}.ron"), format!("{name}.replay"));
        self.add(&path, test.text(&replay))?;
        self.add(&format!("tests/{replay}"), test.replay.clone())?;
        Ok(Item::at(&path))
    }

    fn add_entry(&mut self, sort: Sort, name: &str, value: &str) -> Result<Item, Problem> {
        let item = Item::entry(sort, name);
        if !self.has(&item.path) {
            self.put(&item.path, "{\n}\n");
        }
        if item.root(self.source(&item.path)?.top()).is_some() {
            return Err(
                Problem::error(format!("there is already a {} `{name}`", sort.words().0))
                    .help("choose another name"),
            );
        }
        self.edit(
            &item.path,
            &ValuePath::default().key(name),
            FormEdit::Set(value.into()),
        )?;
        Ok(item)
    }

    /// Where an item of a file of several is in that file, and its text.
    pub(super) fn entry_of(&self, item: &Item) -> Result<(ValuePath, String), Problem> {
        let source = self.source(&item.path)?;
        let found = item
            .root(source.top())
            .and_then(|root| Some((root.find(source.top())?.written().into(), root)));
        let (text, root) = found.ok_or_else(|| {
            Problem::error(format!("`{}` is no longer in `{}`", item.name, item.path))
        })?;
        Ok((root, text))
    }

    pub fn duplicate(&mut self, item: &Item, loaded: &Loaded) -> Result<Item, Problem> {
        if matches!(item.sort, Sort::Patch | Sort::Other) {
            return Err(Problem::error(format!(
                "a mod has no use for a second `{}`",
                item.name
            )));
        }
        let own = item
            .path
            .rsplit('/')
            .next()
            .and_then(|file| Some(file.rsplit_once('.')?.0));
        let is_shared = item.sort.shared_file().is_some();
        let copy_as = |name: &str| {
            if is_shared {
                Item::entry(item.sort, name)
            } else {
                Item::at(&beside(&item.path, name))
            }
        };
        let is_free = |copy: &Item| {
            loaded
                .items
                .iter()
                .all(|other| (other.sort, &other.name) != (copy.sort, &copy.name))
        };
        let copy = candidates(own.filter(|_| !is_shared).unwrap_or(&item.name))
            .map(|name| copy_as(&name))
            .find(is_free)
            .unwrap_or_else(|| item.clone());
        if is_shared {
            return self.add_entry(item.sort, &copy.name, &self.entry_of(item)?.1);
        }
        self.add(&copy.path, self.bytes(&item.path)?)?;
        if let (Sort::Kind | Sort::Room, Ok(source)) = (item.sort, self.source(&copy.path)) {
            self.edit(&copy.path, &ValuePath::of("was"), FormEdit::Remove)?;
            if let Some(Ok(name)) = source.top().get("name").map(|name| name.read::<String>()) {
                self.edit(
                    &copy.path,
                    &ValuePath::of("name"),
                    FormEdit::Set(quoted(&format!("{name} (copy)"))),
                )?;
            }
        }
        Ok(copy)
    }

    /// A room's proof goes with it, and so do the side files that only this model has.
    pub fn delete(&mut self, item: &Item, loaded: &Loaded) -> Result<(), Problem> {
        if item.sort.shared_file().is_some() {
            return self.edit(&item.path, &self.entry_of(item)?.0, FormEdit::Remove);
        }
        self.remove(&item.path);
        match (item.sort, &loaded.package) {
            (Sort::Room, _) => self.remove(&Package::proof_path(&item.name)),
            (Sort::Test, _) => {
                let replay = format!("{}.replay", item.name);
                let is_used = |other: &Item| {
                    other.sort == Sort::Test
                        && other != item
                        && self
                            .source(&other.path)
                            .is_ok_and(|test| test.text().contains(&quoted(&replay)))
                };
                if !loaded.items.iter().any(is_used) {
                    self.remove(&format!("tests/{replay}"));
                }
            }
            (Sort::Model, Some(package)) => {
                let others = loaded
                    .items
                    .iter()
                    .filter(|other| other.sort.is_art() && *other != item);
                let needed = BTreeSet::from_iter(others.flat_map(|other| {
                    package.files_of(
                        other.sort.referent().unwrap_or(Referent::Model),
                        &other.name,
                    )
                }));
                for path in package
                    .files_of(Referent::Model, &item.name)
                    .into_iter()
                    .filter(|path| !needed.contains(path))
                {
                    self.remove(package.files.spelling(path));
                }
            }
            _ => {}
        }
        Ok(())
    }
}
