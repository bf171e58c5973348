//! Renaming an item, and every mention of it in the mod.

use std::ops::Range;

use content::{
    Catalogue, Form, GENERATORS_FILE, MAIN_SCRIPT, MANIFEST_FILE, ModId, PREFABS_FILE, Package,
    Problem, Referent, Room, Source, ValueRef, quoted,
};

use super::creating::{beside, plain_name};
use super::items::{Item, Sort};
use super::loading::Loaded;
use super::plan::FilePlan;
use crate::forms::{FormEdit, ValuePath, entries};

/// One name that becomes another, among the things of one mod.
struct Renaming<'a> {
    owner: &'a ModId,
    old: &'a Item,
    new: &'a Item,
    /// A model is a clip and can be a kind too.
    referents: Vec<Referent>,
    catalogue: &'a Catalogue,
}

impl FilePlan {
    /// Gives the item as it is afterwards.
    pub fn rename(&mut self, old: &Item, typed: &str, loaded: &Loaded) -> Result<Item, Problem> {
        let ((package, mods), name) = (loaded.whole()?, plain_name(typed)?);
        if matches!(old.sort, Sort::Patch | Sort::Other) || old.path == MAIN_SCRIPT {
            return Err(Problem::error(format!(
                "`{}` can't be renamed, as the game finds it by name",
                old.name
            )));
        }
        let new = match old.sort.shared_file() {
            Some(_) => Item::entry(old.sort, &name),
            None => Item::at(&beside(&old.path, &name)),
        };
        let has = |sort, name: &str| {
            loaded
                .items
                .iter()
                .any(|item| item.sort == sort && item.name == name)
        };
        if new.name == old.name {
            return Ok(old.clone());
        } else if has(new.sort, &new.name) {
            return Err(Problem::error(format!(
                "there is already a {} `{}`",
                new.sort.words().0,
                new.name
            ))
            .help("choose another name"));
        }
        let mut referents = Vec::from_iter(old.sort.referent());
        if old.sort == Sort::Model {
            referents.extend(
                [(Sort::Clip, Referent::Clip), (Sort::Kind, Referent::Kind)]
                    .into_iter()
                    .filter(|(sort, _)| !has(*sort, &old.name))
                    .map(|(_, referent)| referent),
            );
        }
        let renaming = Renaming {
            owner: &package.manifest.id,
            old,
            new: &new,
            referents,
            catalogue: &mods.catalogue,
        };
        let mut files = Vec::from_iter(loaded.items.iter().filter(|item| item.is_text()));
        files.dedup_by_key(|item| &item.path);
        for file in files.into_iter().chain([&Item::at(MANIFEST_FILE)]) {
            self.follow(&renaming, file)?;
        }
        self.move_item(old, &new)?;
        Ok(new)
    }

    fn follow(&mut self, renaming: &Renaming, file: &Item) -> Result<(), Problem> {
        let path = &file.path;
        match file.sort {
            Sort::Script | Sort::Test => {
                let mut is_left = false;
                self.rewrite(path, |text| {
                    let changed = String::from_iter(
                        text.split_inclusive('\n')
                            .map(|line| renaming.in_line(line, file.sort == Sort::Script)),
                    );
                    is_left = renaming
                        .spellings(file.sort == Sort::Script)
                        .iter()
                        .any(|(old, _)| changed.contains(old));
                    Ok(changed)
                })?;
                self.notes.extend(is_left.then(|| {
                    format!(
                        "`{path}` still says `{}`, which may mean something else there",
                        renaming.old.name
                    )
                }));
                Ok(())
            }
            _ if path.ends_with(".ron") => {
                let source = self.source(path)?;
                let mut changes = renaming.in_data(path, &source);
                changes.sort_by_key(|(span, _)| std::cmp::Reverse(span.start));
                changes.dedup_by_key(|(span, _)| span.start);
                self.rewrite(path, |text| {
                    let mut text = text.to_owned();
                    for (span, name) in changes {
                        text.replace_range(span, &quoted(&name));
                    }
                    Ok(text)
                })
            }
            _ => Ok(()),
        }
    }

    fn move_item(&mut self, old: &Item, new: &Item) -> Result<(), Problem> {
        if old.sort.shared_file().is_some() {
            return self.edit(
                &old.path,
                &self.entry_of(old)?.0,
                FormEdit::Rename(new.name.clone()),
            );
        }
        self.relocate(&old.path, &new.path)?;
        let proofs = [old, new].map(|room| Package::proof_path(&room.name));
        if old.sort == Sort::Room && self.has(&proofs[0]) {
            self.relocate(&proofs[0], &proofs[1])?;
        } else if old.sort == Sort::Kind {
            let source = self.source(&new.path)?;
            let mut olds: Vec<String> = source
                .top()
                .get("was")
                .map_or(Ok(Vec::new()), ValueRef::read)?;
            olds.retain(|name| *name != new.name);
            olds.push(old.name.clone());
            let list = format!(
                "[{}]",
                Vec::from_iter(olds.iter().map(|name| quoted(name))).join(", ")
            );
            self.edit(&new.path, &ValuePath::of("was"), FormEdit::Set(list))?;
        }
        Ok(())
    }
}

impl Renaming<'_> {
    /// Each string of a RON file that is to change, and its new text.
    fn in_data(&self, path: &str, source: &Source) -> Vec<(Range<usize>, String)> {
        let (old, new) = (&self.old.name, &self.new.name);
        let named = self
            .catalogue
            .references(self.owner, path, source)
            .into_iter();
        let named = named
            .filter(|named| named.owner == *self.owner && self.referents.contains(&named.referent));
        let mut changes = Vec::from_iter(named.filter_map(|named| {
            // `fox/Run` is an animation in the file `fox`.
            let rest = named.name.strip_prefix(old.as_str()).filter(|rest| {
                rest.is_empty() || named.referent == Referent::Clip && rest.starts_with('/')
            })?;
            let name = format!("{new}{rest}");
            Some((
                named.span,
                if named.is_qualified {
                    self.owner.qualify(&name)
                } else {
                    name
                },
            ))
        }));
        let text_of = |spot: ValueRef| Some((spot.span(), spot.read::<String>().ok()?));
        if self.old.sort == Sort::Room && (path.starts_with("rooms/") || path == PREFABS_FILE) {
            let is_it = |(_, to): &(_, String)| {
                Room::id_beside(to, &self.owner.qualify(new)) == self.owner.qualify(old)
            };
            let exits = self
                .rooms_named_in(source.top())
                .into_iter()
                .filter_map(text_of)
                .filter(is_it);
            changes.extend(exits.map(|(span, to)| {
                (
                    span,
                    if to.contains(':') {
                        self.owner.qualify(new)
                    } else {
                        new.clone()
                    },
                )
            }));
        } else if self.old.sort == Sort::Script && path == GENERATORS_FILE {
            let scripts = source
                .top()
                .items()
                .filter_map(|generator| text_of(generator.get("script")?));
            changes.extend(
                scripts
                    .filter(|(_, script)| script.eq_ignore_ascii_case(&self.old.path))
                    .map(|(span, _)| (span, self.new.path.clone())),
            );
        }
        changes
    }

    /// The values of its objects' `Room` properties.
    fn rooms_named_in<'s>(&self, room: ValueRef<'s>) -> Vec<ValueRef<'s>> {
        let lists = room
            .get("objects")
            .into_iter()
            .chain(room.get("prefabs").into_iter().flat_map(ValueRef::items));
        let of_object = |object: ValueRef<'s>| {
            let kind = self.catalogue.kind(&object.get("kind")?.read().ok()?)?;
            let is_a_room = |name: &str| {
                content::find_property(&kind.props, name)
                    .is_some_and(|(_, property)| property.form == Form::Room)
            };
            Some(Vec::from_iter(
                entries(object.get("props")?)
                    .into_iter()
                    .filter(|(name, _)| is_a_room(name))
                    .map(|(_, value)| value),
            ))
        };
        lists
            .flat_map(ValueRef::items)
            .filter_map(of_object)
            .flatten()
            .collect()
    }

    /// How a script or a test could write the old name, each with the new one written so.
    fn spellings(&self, is_a_script: bool) -> Vec<(String, String)> {
        let names = [&self.old.name, &self.new.name];
        let mut all = match self.old.sort {
            Sort::Script => {
                vec![names.map(|name| format!("/{}", name.rsplit('/').next().unwrap_or(name)))]
            }
            _ if self.referents.is_empty() => Vec::new(),
            // In a test, a name alone is an object's.
            _ => Vec::from_iter(
                [names.map(|name| self.owner.qualify(name))]
                    .into_iter()
                    .chain(is_a_script.then(|| names.map(String::clone))),
            ),
        };
        let in_quotes = |[old, new]: [String; 2]| {
            ['"', '\''].map(|quote| {
                let opening = if old.starts_with('/') {
                    String::new()
                } else {
                    quote.into()
                };
                (
                    format!("{opening}{old}{quote}"),
                    format!("{opening}{new}{quote}"),
                )
            })
        };
        all.drain(..).flat_map(in_quotes).collect()
    }

    /// Code isn't parsed, so a name is changed only in a line with a word that tells what it names.
    fn in_line(&self, line: &str, is_a_script: bool) -> String {
        let words: &[&str] = match self.old.sort {
            Sort::Kind | Sort::Model => &[
                "kind",
                "spawn",
                "launch",
                "has_room",
                "open_spot",
                "count(",
                "health(",
                "distance(",
                "goto(",
                "clip(",
            ],
            Sort::Room => &["room", "travel"],
            Sort::Dialogue => &["talk", "dialogue"],
            Sort::Sound => &["sound", "music", "audio"],
            Sort::Table => &["row", "table"],
            Sort::Texture => &["image", "icon", "texture"],
            Sort::Script => &["require"],
            _ => &[],
        };
        let lower = line.to_lowercase();
        let spellings = self
            .spellings(is_a_script)
            .into_iter()
            .filter(|_| words.iter().any(|word| lower.contains(word)));
        spellings.fold(line.into(), |line: String, (old, new)| {
            line.replace(&old, &new)
        })
    }
}
