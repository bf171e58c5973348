//! The kinds, materials and actions of a room's mods, merged in load order with patches applied.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::action::Action;
use crate::fix::Fix;
use crate::ids::{KindId, ModId};
use crate::kind::Kind;
use crate::limits;
use crate::material::Material;
use crate::package::Package;
use crate::problem::{Problem, Problems, did_you_mean};
use crate::source::{Source, Spot};

#[derive(Debug, Default)]
pub struct Catalogue {
    mods: BTreeSet<ModId>,
    kinds: BTreeMap<KindId, Arc<Kind>>,
    /// Kinds whose files have been reported as broken; a use of one needs no second report.
    unreadable: BTreeSet<KindId>,
    /// By `mod:name`.
    materials: BTreeMap<String, Material>,
    actions: Vec<Action>,
}

impl Catalogue {
    /// `packages` are in load order.
    pub fn merge(packages: &[Arc<Package>], problems: &mut Problems) -> Self {
        let mut catalogue = Self::default();
        for package in packages {
            catalogue.add(package, problems);
            catalogue.add_variants(package, problems);
        }
        for package in packages {
            catalogue.apply_patches(package, problems);
            for (kind, source) in package.kinds.values().flatten() {
                if package.materials.is_some() {
                    catalogue.check_materials(kind, source, problems);
                }
                catalogue.check_controls(kind, source, problems);
            }
        }
        catalogue
    }

    pub fn has_mod(&self, id: &ModId) -> bool {
        self.mods.contains(id)
    }

    pub fn kind(&self, id: &KindId) -> Option<&Arc<Kind>> {
        self.kinds.get(id)
    }

    /// The material that `kind`'s look calls `name`.
    pub fn material(&self, kind: &KindId, name: &str) -> Option<&Material> {
        if name.contains(':') {
            self.materials.get(name)
        } else {
            let owner = &self.kinds.get(kind)?.look_owner;
            self.materials.get(&format!("{owner}:{name}"))
        }
    }

    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// An action's place in [`Catalogue::actions`].
    pub fn action(&self, id: &str) -> Option<usize> {
        self.actions.iter().position(|action| action.id == id)
    }

    /// The kind that someone has typed outside any file.
    pub fn find(&self, typed: &str) -> Result<&Arc<Kind>, Problem> {
        let known = typed.parse().ok().and_then(|id| self.kind(&id));
        known.ok_or_else(|| {
            Problem::error(format!("there is no kind `{typed}`"))
                .help(did_you_mean(typed, self.kinds.keys()))
        })
    }

    /// In order of id.
    pub fn kinds(&self) -> impl Iterator<Item = &Arc<Kind>> {
        self.kinds.values()
    }

    /// Some kind that is a start, for a room that needs one.
    pub fn start_kind(&self) -> Option<&Arc<Kind>> {
        self.kinds().find(|kind| kind.start.is_some())
    }

    /// The kind that a file names at `spot`.
    pub(crate) fn look_up(
        &self,
        typed: &str,
        spot: Spot,
        problems: &mut Problems,
    ) -> Option<&Arc<Kind>> {
        let id = typed.parse::<KindId>().ok();
        if let Some(id) = &id
            && (self.kinds.contains_key(id) || self.unreadable.contains(id))
        {
            return self.kinds.get(id);
        }
        let unprefixed = |known: &&KindId| known.name() == typed;
        let problem = spot.error(format!("there is no kind `{typed}`"));
        let unknown = id.map(|id| id.owner()).filter(|id| !self.mods.contains(id));

        problems.push(match (unknown, self.kinds.keys().find(unprefixed)) {
            (Some(owner), _) => problem
                .help(format!(
                    "the mod `{owner}` isn't loaded: list it in the room's `mods` or the mod's `depends`"
                ))
                .fix(Fix::List(owner)),
            (_, Some(known)) => problem
                .help(format!("did you mean `{known}`?"))
                .fix(Fix::text(known.as_ref())),
            _ => problem.meaning_text(typed, self.kinds.keys()),
        });
        None
    }

    /// Each is made once the kind that it is like is there, so they can be in any order.
    fn add_variants(&mut self, package: &Package, problems: &mut Problems) {
        let mut waiting = BTreeMap::<_, Vec<_>>::new();
        for (id, (variant, _)) in &package.variants {
            waiting.entry(&variant.like).or_default().push(id);
        }
        let known = waiting.keys().filter(|id| self.kinds.contains_key(**id));
        let mut models: Vec<&KindId> = known.copied().collect();
        while let Some(model) = models.pop() {
            for id in waiting.remove(model).unwrap_or_default() {
                let (variant, source) = &package.variants[id];
                let kind = variant.of(&self.kinds[model], id, source, problems);
                self.kinds.insert(id.clone(), Arc::new(kind));
                models.push(id);
            }
        }
        for id in waiting.into_values().flatten() {
            let (variant, source) = &package.variants[id];
            let (like, spot) = (&variant.like, source.top().field("like"));
            if package.variants.contains_key(like) {
                let problem = spot.error(format!("`{like}` doesn't lead to a whole kind"));
                problems.push(
                    problem.help("follow each `like` from there, and mend the last or the loop"),
                );
            } else {
                self.look_up(like.as_ref(), spot, problems);
            }
            self.unreadable.insert(id.clone());
        }
    }

    fn add(&mut self, package: &Package, problems: &mut Problems) {
        let id = &package.manifest.id;
        self.mods.insert(id.clone());
        for (kind_id, read) in &package.kinds {
            match read {
                Some((kind, _)) => _ = self.kinds.insert(kind_id.clone(), Arc::new(kind.clone())),
                None => _ = self.unreadable.insert(kind_id.clone()),
            }
        }
        for (name, material) in package.materials.iter().flatten() {
            self.materials
                .insert(format!("{id}:{name}"), material.clone());
        }
        let Some(listed) = &package.actions else {
            return;
        };
        for (index, action) in &listed.entries {
            match self.action(&action.id) {
                // Mods that name the same action share it.
                Some(known) => self.actions[known].keys.extend(&action.keys),
                None if self.actions.len() < limits::ACTIONS => self.actions.push(action.clone()),
                None => {
                    let message = format!("these mods have over {} actions", limits::ACTIONS);
                    let problem = listed.source.top().item(*index).error(message);
                    return problems.push(problem.help("use fewer actions, or fewer mods"));
                }
            }
        }
    }

    fn apply_patches(&mut self, package: &Package, problems: &mut Problems) {
        let Some(listed) = &package.patches else {
            return;
        };
        for (index, patch) in &listed.entries {
            let spot = listed.source.top().item(*index);
            let target = patch.kind.owner();
            if !self.mods.contains(&target) && package.manifest.optional.contains_key(&target) {
                continue;
            }
            self.look_up(patch.kind.as_ref(), spot.field("kind"), problems);
            if let Some(kind) = self.kinds.get_mut(&patch.kind).map(Arc::make_mut) {
                let spot = spot.field("props");
                kind.patch(&package.manifest.id, &patch.props, spot, problems);
            }
        }
    }

    fn check_materials(&self, kind: &Kind, source: &Source, problems: &mut Problems) {
        let own = format!("{}:", kind.id.owner());
        let names: BTreeSet<_> = kind.look.materials().collect();
        for name in names
            .iter()
            .filter(|n| self.material(&kind.id, n).is_none())
        {
            let known = self.materials.keys();
            let known = known.map(|known| known.strip_prefix(&own).unwrap_or(known));
            let spot = source.top().field("look").string(name);
            let problem = spot.error(format!("there is no material `{name}`"));
            problems.push(problem.help(did_you_mean(name, known)));
        }
    }

    fn check_controls(&self, kind: &Kind, source: &Source, problems: &mut Problems) {
        let controls = kind.player.iter().flat_map(|player| player.controls.keys());
        for action in controls.filter(|action| self.action(action).is_none()) {
            let spot = source.top().field("player").field("controls").field(action);
            let problem = spot.key_error(format!("no `actions.ron` has the action `{action}`"));
            problems.push(problem.help(did_you_mean(action, self.actions.iter().map(|a| &a.id))));
        }
    }
}
