//! All that a room's mods declare, merged in load order with patches applied.

pub(crate) mod asset_linking;
pub(crate) mod cross_checks;
mod dialogues;
pub(crate) mod idle_entries;
pub(crate) mod references;
mod tables;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::diagnostics::fix::Fix;
use crate::diagnostics::problem::{Problem, Problems, did_you_mean};
use crate::ids::{KindId, ModId};
use crate::input::action::Action;
use crate::kinds::kind::Kind;
use crate::limits;
use crate::looks::material::Material;
use crate::mods::asset::Asset;
use crate::mods::package::Package;
use crate::mods::settings::{Choice, Settings};
use crate::syntax::source::ValueRef;
use crate::values::property::Props;

#[derive(Clone, Debug, Default)]
pub struct Catalogue {
    pub(crate) mods: BTreeMap<ModId, Arc<Package>>,
    settings: BTreeMap<ModId, Settings>,
    pub(crate) kinds: BTreeMap<KindId, Arc<Kind>>,
    /// What each old id is now.
    renamed: BTreeMap<KindId, KindId>,
    /// Kinds whose files have been reported as broken; a use of one needs no second report.
    unreadable: BTreeSet<KindId>,
    /// By `mod:name`.
    pub(crate) materials: BTreeMap<String, Material>,
    actions: Vec<Action>,
    widest_body: f32,
    /// Towards [`limits::VARIANT_BYTES`].
    variant_bytes: usize,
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
            catalogue.cross_check(package, problems);
        }
        let bodies = catalogue.kinds().filter_map(|kind| kind.body.as_ref());
        catalogue.widest_body = bodies.map(|body| body.radius.0).fold(0.0, f32::max);
        catalogue
    }

    pub fn has_mod(&self, id: &ModId) -> bool {
        self.mods.contains_key(id)
    }

    /// Whether any mod in both has been read again since, so that what was made from `older` is out of date.
    pub fn supersedes(&self, older: &Self) -> bool {
        self.mods
            .iter()
            .any(|(id, new)| older.mods.get(id).is_some_and(|old| !Arc::ptr_eq(old, new)))
    }

    pub fn settings(&self, owner: &ModId) -> Option<&Settings> {
        self.settings.get(owner)
    }

    /// A choice for a mod that isn't among these does nothing.
    pub fn choose(&mut self, choice: &Choice) -> Result<(), Problem> {
        self.settings
            .get_mut(&choice.owner)
            .map_or(Ok(()), |settings| settings.choose(choice))
    }

    /// `id` is `mod:name`.
    pub fn texture(&self, id: &str) -> Option<(&Package, &Asset)> {
        let (owner, name) = id.split_once(':')?;
        let package = self.mods.get(&owner.parse().ok()?)?;
        Some((package, package.textures.get(name)?))
    }

    /// Likewise.
    pub fn sound(&self, id: &str) -> Option<&Asset> {
        let (owner, name) = id.split_once(':')?;
        self.mods.get(&owner.parse().ok()?)?.sounds.get(name)
    }

    /// The damage types that its mods declare.
    pub fn damage_types(&self) -> impl Iterator<Item = &String> + Clone {
        self.mods
            .values()
            .flat_map(|package| &package.manifest.damage_types)
    }

    /// In order of id.
    pub fn packages(&self) -> impl Iterator<Item = &Arc<Package>> {
        self.mods.values()
    }

    /// Each as `mod:name`, in order.
    pub fn sound_ids(&self) -> impl Iterator<Item = String> {
        self.mods
            .iter()
            .flat_map(|(id, package)| package.sounds.keys().map(|name| id.qualify(name)))
    }

    /// By its id, or by one that it had.
    pub fn kind(&self, id: &KindId) -> Option<&Arc<Kind>> {
        self.kinds
            .get(id)
            .or_else(|| self.kinds.get(self.renamed.get(id)?))
    }

    /// `id` is `mod:name`.
    pub fn material_by_id(&self, id: &str) -> Option<&Material> {
        self.materials.get(id)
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

    /// The greatest radius of any kind's body.
    pub fn widest_body(&self) -> f32 {
        self.widest_body
    }

    /// Some kind that is a start, for a room that needs one.
    pub fn start_kind(&self) -> Option<&Arc<Kind>> {
        self.kinds().find(|kind| kind.start.is_some())
    }

    /// The kind that a file names at `spot`.
    pub(crate) fn look_up(
        &self,
        typed: &str,
        spot: ValueRef,
        problems: &mut Problems,
    ) -> Option<&Arc<Kind>> {
        let id = typed.parse::<KindId>().ok();
        if let Some(id) = &id
            && (self.kind(id).is_some() || self.unreadable.contains(id))
        {
            return self.kind(id);
        }
        let unprefixed = |known: &&KindId| known.name() == typed;
        let problem = spot.error(format!("there is no kind `{typed}`"));
        let unknown = id.map(|id| id.owner()).filter(|id| !self.has_mod(id));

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
            let is_current = self.kinds.contains_key(&variant.like)
                || package.variants.contains_key(&variant.like);
            let like = self
                .renamed
                .get(&variant.like)
                .filter(|_| !is_current)
                .unwrap_or(&variant.like);
            waiting.entry(like.clone()).or_default().push(id);
        }
        let known = waiting.keys().filter(|id| self.kind(id).is_some());
        let mut models: Vec<KindId> = known.cloned().collect();
        while let Some(model) = models.pop() {
            for id in waiting.remove(&model).unwrap_or_default() {
                let (variant, source) = &package.variants[id];
                let Some(like) = self.kind(&model).cloned() else {
                    continue;
                };
                self.variant_bytes +=
                    like.bytes + like.doc.len() + like.defaults.bytes_beyond(&Props::default());
                if self.variant_bytes > limits::VARIANT_BYTES {
                    let most = limits::VARIANT_BYTES >> 20;
                    let problem = source.top().field("like").error(format!(
                        "with this, kinds that are like others copy more than {most} MiB"
                    ));
                    self.unreadable.extend(package.variants.keys().cloned());
                    return problems.push(
                        problem.help("have fewer, or make the kind that they are like smaller"),
                    );
                }
                let kind = variant.of(&like, id, source, problems);
                self.kinds.insert(id.clone(), Arc::new(kind));
                models.push(id.clone());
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

    fn add(&mut self, package: &Arc<Package>, problems: &mut Problems) {
        let id = &package.manifest.id;
        self.mods.insert(id.clone(), package.clone());
        self.settings.insert(id.clone(), package.settings.clone());
        let whole = package
            .kinds
            .values()
            .flatten()
            .map(|(kind, _)| (&kind.id, &kind.was));
        for (now, olds) in whole.chain(
            package
                .variants
                .iter()
                .map(|(now, (variant, _))| (now, &variant.was)),
        ) {
            self.renamed
                .extend(olds.iter().map(|old| (KindId::new(id, old), now.clone())));
        }
        for (kind_id, read) in &package.kinds {
            match read {
                Some((kind, _)) => _ = self.kinds.insert(kind_id.clone(), Arc::new(kind.clone())),
                None => _ = self.unreadable.insert(kind_id.clone()),
            }
        }
        for (name, material) in package
            .materials
            .iter()
            .flat_map(|(materials, _)| materials)
        {
            let texture = material.texture.as_ref().map(|texture| id.qualify(texture));
            self.materials.insert(
                format!("{id}:{name}"),
                Material {
                    texture,
                    ..material.clone()
                },
            );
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
            if !self.has_mod(&target) && package.manifest.optional.contains_key(&target) {
                continue;
            }
            let id = self
                .look_up(patch.kind.as_ref(), spot.field("kind"), problems)
                .map(|kind| kind.id.clone());
            if let Some(kind) = id.and_then(|id| self.kinds.get_mut(&id)).map(Arc::make_mut) {
                let spot = spot.field("props");
                kind.patch(&package.manifest.id, &patch.props, spot, problems);
                let kind = kind.clone();
                self.check_given(&kind, &kind.defaults, spot, problems);
            }
        }
    }
}
