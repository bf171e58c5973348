//! Warnings of entries in a mod's files that are valid, but don't do what their author meant.

use std::collections::BTreeMap;

use super::Catalogue;
use crate::diagnostics::problem::{Problem, Problems};
use crate::ids::{KindId, ModId, Referent};
use crate::input::action::Key;
use crate::mods::package::Package;
use crate::patching::edits::{Edit, Verb};
use crate::syntax::tree::Tree;

impl Catalogue {
    /// `package` is one of its mods.
    pub fn check_idle_entries(&self, package: &Package, problems: &mut Problems) {
        check_material_names(package, problems);
        self.check_patches(package, problems);
        check_api(package, problems);
        check_first_room(package, problems);
        check_old_names(package, problems);
        self.check_keys(package, problems);
    }

    /// Warns of each key that `package` gives to an action, and that some other action has too.
    pub fn check_keys(&self, package: &Package, problems: &mut Problems) {
        let mut given = Vec::new();
        if let Some(listed) = &package.actions {
            for (index, action) in &listed.entries {
                let keys = Tree::of(listed.source.top().item(*index).field("keys"), None);
                let is_shared = self.declarer_of(&action.id, &package.manifest.id).is_some();
                given.push((&action.id, keys, is_shared));
            }
        }
        for patch in package
            .patches
            .iter()
            .filter(|patch| patch.target.sort == Referent::Action)
        {
            given.extend(
                patch
                    .body
                    .get("keys")
                    .map(|keys| (&patch.target.id, keys.clone(), true)),
            );
        }
        for (id, keys, is_shared) in given {
            let Some(place) = self.action(id) else {
                continue;
            };
            // Of two that only their own mods have given keys, the later is the one to change.
            let others = if is_shared {
                self.actions()
            } else {
                &self.actions()[..place]
            };
            for written in keys.list().unwrap_or_default() {
                let key = written.string().and_then(|name| Key::try_from(name).ok());
                let Some(key) = key.filter(|key| self.actions()[place].keys.contains(key)) else {
                    continue;
                };
                if let Some(rival) =
                    (others.iter()).find(|other| other.id != *id && other.keys.contains(&key))
                {
                    let problem = Problem::warning(format!(
                        "`{}` is the key of both `{}` and `{id}`, so one press triggers both",
                        String::from(key),
                        rival.id,
                    ));
                    problems.push(written.mark(problem.help("give one of them another key")));
                }
            }
        }
    }

    /// A patch that does nothing, or a value that a later patch in the same file sets again.
    fn check_patches(&self, package: &Package, problems: &mut Problems) {
        let mut set = BTreeMap::new();
        for patch in &package.patches {
            let edits = patch.edits();
            if edits.is_empty() {
                let problem = Problem::warning("this patch changes nothing");
                let help = "give it a field to change, or remove it";
                problems.push(problem.help(help).at_origin(&patch.whole));
            }
            let edits: Vec<_> = edits
                .into_iter()
                .filter(|edit| edit.verb == Verb::Sets)
                .collect();
            let key = |edit: &Edit| (self.current(&patch.target), edit.path.clone());
            for earlier in edits.iter().filter_map(|edit| set.get(&key(edit))) {
                let Edit { origin, .. } = earlier;
                let message = format!("a later patch in this file sets `{}` again", earlier.name());
                problems.push(
                    Problem::warning(message)
                        .help("remove one of the two")
                        .at_origin(origin),
                );
            }
            set.extend(edits.into_iter().map(|edit| (key(&edit), edit)));
        }
    }

    /// Some mod other than `besides` that has the action `id`.
    fn declarer_of(&self, id: &str, besides: &ModId) -> Option<&ModId> {
        let mut others = self.mods.iter().filter(|(other, _)| *other != besides);
        let found = others.find(|(_, package)| package.action_ids().any(|own| own == id));
        found.map(|(other, _)| other)
    }
}

fn check_material_names(package: &Package, problems: &mut Problems) {
    let Some((materials, source)) = &package.materials else {
        return;
    };
    for name in materials.keys() {
        let Some((owner, own_name)) = name.split_once(':') else {
            continue;
        };
        let message = format!("the material `{name}` does nothing: a name here can't have a `:`");
        let help = match owner == package.manifest.id.as_ref() {
            true => format!("write `\"{own_name}\"`"),
            false => format!(
                "to change another mod's material, write `(material: \"{name}\", ...)` in `patches.ron`"
            ),
        };
        let problem = source.top().field(name).key_error(message).help(help);
        problems.push(problem.into_warning());
    }
}

fn check_first_room(package: &Package, problems: &mut Problems) {
    if let Some(name) = package.manifest.first_room_name()
        && !package.room_names().any(|own| own == name)
    {
        let field = package.manifest_source.top().field("first_room");
        let problem = field.warning(format!("this mod has no room `{name}`"));
        problems.push(problem.help(crate::did_you_mean(name, package.room_names())));
    }
}

/// A mod that says it is for API 1.0, though a game with that API would refuse or pass over its files.
fn check_api(package: &Package, problems: &mut Problems) {
    let variants = package.variants.values().map(|(variant, _)| &variant.patch);
    let mut patches = package.patches.iter().chain(variants);
    let newer = (patches.find(|patch| !patch.is_of_api_1_0)).map(|patch| patch.whole.place());
    let newer = newer.or_else(|| Some(package.translations().next()?.1.path));
    let newer = newer.or_else(|| Some(package.files.shown(package.scripts.keys().next()?)));
    let first_room = package.manifest_source.top().get("first_room");
    let newer = newer.or_else(|| first_room.map(|_| "`first_room`".into()));
    if let Some(place) = newer.filter(|_| package.manifest.author().is_for_api_1_0) {
        let api = package.manifest_source.top().field("api");
        let problem = api.warning(format!("this says API 1.0, but {place} needs 1.1"));
        problems.push(problem.help("write `api: \"1.1\"`"));
    }
}

/// A `was` that names a kind which is still there, or that no kind could be called.
fn check_old_names(package: &Package, problems: &mut Problems) {
    let whole = package.kinds.values().flatten();
    let whole = whole.map(|(kind, source)| (&kind.was, source));
    let variants = (package.variants.values()).map(|(variant, source)| (&variant.was, source));
    for (olds, source) in whole.chain(variants) {
        for (place, old) in olds.iter().enumerate() {
            let id = format!("{}:{old}", package.manifest.id).parse::<KindId>();
            let reason = match id {
                Err(_) => "it must be a kind's name alone, with no `mod:`",
                Ok(id) if package.kinds.contains_key(&id) || package.variants.contains_key(&id) => {
                    "this mod still has a kind of that name"
                }
                Ok(_) => continue,
            };
            let problem = Problem::warning(format!("`{old}` in `was` does nothing: {reason}"));
            problems.push(source.top().field("was").item(place).mark(problem));
        }
    }
}
