//! Finding the models, nodes and motions that a kind names.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Linker;
use crate::diagnostics::problem::{Problem, did_you_mean};
use crate::ids::{ModId, Referent};
use crate::limits;
use crate::looks::built::{BuiltAssets, Deferred, NamedMotions};
use crate::looks::clip_roles::ClipRole;
use crate::looks::model::Model;
use crate::looks::motion::Motion;
use crate::looks::nodes::NodeSelection;

/// A model, and the `mod:name` that it is known by.
pub(super) type Found = (String, Arc<Model>);

impl<'a> Linker<'a> {
    pub(super) fn model(&mut self, name: &str) -> Option<Found> {
        let (id, own_name, made) = self.resolve(Referent::Model, name)?;
        if let Some(built) = made.models.get(&own_name) {
            return Some((id, built.clone()?));
        } else if let Some(imported) = made.imported_models.get(&own_name) {
            return Some((id, self.built(imported)?.clone()));
        }
        let known = made.models.keys().chain(made.imported_models.keys());
        self.lacks(Referent::Model, name, did_you_mean(&own_name, known))
    }

    /// `file/animation` is one of a glTF file's, by its own name or by its role.
    pub(super) fn motion(&mut self, name: &str) -> Option<Arc<Motion>> {
        let (_, own_name, made) = self.resolve(Referent::Clip, name)?;
        if let Some(built) = made.motions.get(&own_name) {
            return built.clone();
        }
        let (file, wanted) = own_name.split_once('/').unwrap_or((&own_name, ""));
        let mut known = Vec::from_iter(
            made.motions
                .keys()
                .chain(made.clip_animations.keys())
                .cloned(),
        );
        let files = [&made.model_animations, &made.clip_animations];
        for all in files {
            let Some(all) = all.get(file) else { continue };
            let all = self.built(all)?;
            let names = || all.iter().map(|(name, _)| name.as_str());
            let role = ClipRole::ALL.into_iter().find(|role| role.name() == wanted);
            let is_the_only = wanted.is_empty() && all.len() == 1;
            let place = (names().position(|name| name == wanted))
                .or_else(|| role?.best_of(telling_names(file, all)))
                .or(is_the_only.then_some(0));
            if let Some(place) = place {
                return Some(all[place].1.clone());
            }
            known.retain(|name| name != file);
            known.extend(names().map(|name| format!("{file}/{name}")));
        }

        self.lacks(Referent::Clip, name, did_you_mean(&own_name, known))
    }

    /// Each of the animations of the glTF file `name`: what `motion` calls it, and the name that tells its role.
    pub(super) fn animations(&mut self, name: &str) -> Option<Vec<(String, String)>> {
        let (id, file, made) = self.resolve(Referent::Clip, name)?;
        let all: &NamedMotions = match made.clip_animations.get(&file) {
            Some(all) => self.built(all)?,
            None if let Some(all) = made.model_animations.get(&file) => self.built(all)?,
            None => {
                let known = made
                    .clip_animations
                    .keys()
                    .chain(made.model_animations.keys());
                let message = format!("there is no glTF file `{name}` with animations");
                self.complain(name, message, did_you_mean(&file, known));
                return None;
            }
        };
        let each = all.iter().zip(telling_names(&file, all));
        Some(
            each.map(|((own, _), telling)| (format!("{id}/{own}"), telling.into()))
                .collect(),
        )
    }

    /// The places of the nodes with these names. `None` if it lacks one.
    pub(super) fn nodes<'n>(
        &mut self,
        (id, model): &Found,
        names: impl IntoIterator<Item = &'n String>,
    ) -> Option<Vec<usize>> {
        let mut all = Vec::new();
        for name in names {
            let found = model.nodes_named(name);
            if found.is_empty() {
                // Those that are drawn come first, as a rig's bones would fill the list.
                let drawn: BTreeSet<_> = model.meshes.iter().map(|mesh| mesh.node).collect();
                let mut known = Vec::from_iter(model.nodes.iter().enumerate());
                known.sort_by_key(|(place, _)| !drawn.contains(place));
                let known = known.into_iter().map(|(_, node)| &node.name);
                let help = match model.nodes.is_empty() {
                    true => "only a model from a glTF file has nodes".into(),
                    false => did_you_mean(name, known.filter(|name| !name.is_empty())),
                };
                self.complain(name, format!("the model `{id}` has no node `{name}`"), help);
                return None;
            }
            all.extend(found);
        }
        Some(all)
    }

    /// What `selection` keeps of a model, with an id of its own.
    pub(super) fn select(&mut self, (id, model): &Found, selection: NodeSelection) -> Found {
        if selection == NodeSelection::default() {
            return (id.clone(), model.clone());
        }
        let (own_id, key) = (format!("{id} {selection:?}"), (id.clone(), selection));
        if !self.selections.contains_key(&key) {
            if self.triangles > limits::PICKED_TRIANGLES {
                let message = format!(
                    "with `{id}`, kinds pick or hide nodes of more than {} triangles",
                    limits::PICKED_TRIANGLES
                );
                (self.problems).push(
                    Problem::error(message).help("export those nodes as models of their own"),
                );
                return (id.clone(), model.clone());
            }
            let selected = model.selected(&key.1);
            self.triangles += selected.triangles() + selected.nodes.len();
            self.selections.insert(key.clone(), selected.into());
        }
        (own_id, self.selections[&key].clone())
    }

    /// The id of what stands for `name`, its name within its mod, and that mod's assets.
    fn resolve(&mut self, sort: Referent, name: &str) -> Option<(String, String, &'a BuiltAssets)> {
        let id = self.catalogue.in_place_of(sort, &self.owner.qualify(name));
        let (owner, own_name) = id.split_once(':')?;
        let made = (owner.parse().ok()).and_then(|owner: ModId| self.forged.get(&owner));
        let Some(made) = made else {
            let help = format!("the mod `{owner}` isn't loaded: list it in the mod's `depends`");
            return self.lacks(sort, name, help);
        };
        let own_name = own_name.into();
        Some((id, own_name, made))
    }

    fn built<T>(&mut self, deferred: &'a Deferred<T>) -> Option<&'a T> {
        self.problems
            .note(deferred.as_ref().map_err(Problem::clone))
    }

    fn lacks<T>(&mut self, sort: Referent, name: &str, help: String) -> Option<T> {
        self.complain(name, format!("there is no {} `{name}`", sort.word()), help);
        None
    }
}

/// The name that tells the role of each of the animations of `file`. Mixamo gives each a file and calls them all
/// `mixamo.com`, so where no name tells a role, the longest goes by the file's.
fn telling_names<'n>(file: &'n str, all: &'n NamedMotions) -> Vec<&'n str> {
    let mut names = Vec::from_iter(all.iter().map(|(name, _)| name.as_str()));
    let has_role = |names: &[&str]| {
        ClipRole::ALL
            .iter()
            .any(|role| role.best_of(names.iter().copied()).is_some())
    };
    let longest = (0..all.len()).max_by(|&a, &b| all[a].1.seconds.total_cmp(&all[b].1.seconds));
    if let Some(longest) =
        longest.filter(|_| !has_role(&names) || all.len() == 1 && has_role(&[file]))
    {
        names[longest] = file;
    }
    names
}
