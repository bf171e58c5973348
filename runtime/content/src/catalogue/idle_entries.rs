//! Warnings of entries in a mod's files that are valid, but don't do what their author meant.

use std::collections::BTreeMap;

use super::Catalogue;
use crate::diagnostics::problem::{Problem, Problems};
use crate::ids::{KindId, ModId};
use crate::mods::package::Package;

impl Catalogue {
    /// `package` is one of its mods.
    pub fn check_idle_entries(&self, package: &Package, problems: &mut Problems) {
        check_material_names(package, problems);
        check_patches(package, problems);
        check_old_names(package, problems);
        self.check_keys(package, problems);
    }

    /// Warns of each key that `package` gives to an action, and that some other action has too.
    pub fn check_keys(&self, package: &Package, problems: &mut Problems) {
        let Some(listed) = &package.actions else {
            return;
        };
        for (index, action) in &listed.entries {
            let keys = listed.source.top().item(*index).field("keys");
            // Of the two, the later is the one to change.
            let earlier = self.actions().iter();
            let earlier: Vec<_> = earlier.take_while(|other| other.id != action.id).collect();
            let is_shared = self.declarer_of(&action.id, &package.manifest.id).is_some();
            let others = if is_shared {
                self.actions().iter().collect()
            } else {
                earlier
            };
            for (place, key) in action.keys.iter().enumerate() {
                let rival =
                    (others.iter()).find(|other| other.id != action.id && other.keys.contains(key));
                if let Some(rival) = rival {
                    let problem = keys.item(place).warning(format!(
                        "`{}` is the key of both `{}` and `{}`, so one press asks for both",
                        String::from(*key),
                        rival.id,
                        action.id
                    ));
                    problems.push(problem.help("give one of them another key"));
                }
            }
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
                "this file can't change another mod's material; call it `\"{own_name}\"`, and use it in a kind of your own"
            ),
        };
        let problem = source.top().field(name).key_error(message).help(help);
        problems.push(problem.into_warning());
    }
}

/// A patch that sets nothing, or a value that a later patch in the same file sets again.
fn check_patches(package: &Package, problems: &mut Problems) {
    let Some(listed) = &package.patches else {
        return;
    };
    let mut set = BTreeMap::new();
    for (index, patch) in &listed.entries {
        let props = listed.source.top().item(*index).field("props");
        if patch.props.is_empty() {
            let problem = props.warning("this patch changes nothing");
            problems.push(problem.help("give it a property to set, or remove it"));
        }
        for name in patch.props.keys() {
            if let Some(earlier) = set.insert((&patch.kind, name), props.field(name)) {
                let message = format!("a later patch in this file sets `{name}` again");
                problems.push(earlier.warning(message).help("remove one of the two"));
            }
        }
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
