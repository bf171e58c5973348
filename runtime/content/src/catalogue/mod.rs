//! All that a room's mods declare, merged in load order with patches applied.

pub(crate) mod clashes;
pub(crate) mod cross_checks;
mod definitions;
mod dialogues;
pub(crate) mod idle_entries;
pub(crate) mod inheritance;
mod linking;
mod model_kinds;
mod patches;
pub(crate) mod references;
mod replacements;
mod room_patches;
mod tables;
pub(crate) mod texts;
mod variants;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::diagnostics::fix::Fix;
use crate::diagnostics::problem::{Problem, Problems, did_you_mean};
use crate::ids::{KindId, ModId, Referent};
use crate::input::action::Action;
use crate::kinds::kind::Kind;
use crate::limits;
use crate::looks::material::Material;
use crate::mods::asset::Asset;
use crate::mods::dialogue::Dialogue;
use crate::mods::package::Package;
use crate::mods::settings::{Choice, Settings};
use crate::mods::table::Table;
use crate::patching::definition::Definition;
use crate::patching::patch::{Patch, Target};
use crate::syntax::source::{Source, ValueRef};
use crate::translation::translator::Translations;
use model_kinds::LinkedModelKinds;
use variants::VariantBudget;

#[derive(Clone, Debug, Default)]
pub struct Catalogue {
    pub(crate) mods: BTreeMap<ModId, Arc<Package>>,
    settings: BTreeMap<ModId, Settings>,
    pub(crate) kinds: BTreeMap<KindId, Arc<Kind>>,
    /// `kinds` has only those of the models' own kinds that are patched, or that another is like.
    /// The rest are here, once the assets have been linked.
    model_kinds: Option<Arc<LinkedModelKinds>>,
    /// What each old id is now.
    renamed: BTreeMap<KindId, KindId>,
    /// Kinds whose files have been reported as broken; a use of one needs no second report.
    unreadable: BTreeSet<KindId>,
    /// By `mod:name`.
    pub(crate) materials: BTreeMap<String, Material>,
    actions: Vec<Action>,
    widest_body: f32,
    load_order: Vec<Arc<Package>>,
    /// The text of each kind, and of each material that has been patched.
    sources: BTreeMap<Target, Source>,
    /// Those that aren't as one file has them.
    definitions: BTreeMap<Target, Arc<Definition>>,
    /// The patches whose targets are there, by what those are called now, in load order.
    patches: BTreeMap<Target, Vec<Arc<Patch>>>,
    /// Those that have been patched, by `mod:name`.
    tables: BTreeMap<String, Arc<Table>>,
    dialogues: BTreeMap<String, Arc<Dialogue>>,
    /// Of every mod at hand, whether or not it runs here. Only the view reads them.
    pub translations: Arc<Translations>,
}

impl Catalogue {
    /// `packages` are in load order.
    pub fn merge(packages: &[Arc<Package>], problems: &mut Problems) -> Self {
        let mut catalogue = Self::declared(packages, problems);
        catalogue.find_targets(problems);
        let mut found = Problems::default();
        catalogue.apply_patches(problems, &mut found);
        catalogue.cross_check(&mut found);
        catalogue.blame(found, |plain, without| plain.cross_check(without), problems);
        catalogue.offer_rows_as_choices(problems);
        let bodies = catalogue.kinds().filter_map(|kind| kind.body.as_ref());
        catalogue.widest_body = bodies.map(|body| body.radius.0).fold(0.0, f32::max);
        catalogue
    }

    /// With no patches, and unchecked.
    fn declared(packages: &[Arc<Package>], problems: &mut Problems) -> Self {
        let mut catalogue = Self {
            load_order: packages.into(),
            ..Self::default()
        };
        let mut budget = VariantBudget::default();
        let changed = model_kinds::changed_in(packages);
        for package in packages {
            catalogue.add(package, problems);
            catalogue.add_model_kinds(package, &changed);
            catalogue.add_variants(package, &mut budget, problems);
        }
        catalogue
    }

    pub fn has_mod(&self, id: &ModId) -> bool {
        self.mods.contains_key(id)
    }

    /// Whether what was made from `older` is out of date: a mod in both has been read again since, or one
    /// that has patches is in only one.
    pub fn supersedes(&self, older: &Self) -> bool {
        let patches_alone = |one: &Self, other: &Self| {
            one.mods
                .iter()
                .any(|(id, package)| !package.patches.is_empty() && !other.has_mod(id))
        };
        patches_alone(self, older)
            || patches_alone(older, self)
            || self
                .mods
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

    /// `id` is `mod:name`. It gives the replacement of one that has been replaced.
    pub fn texture(&self, id: &str) -> Option<(&Package, &Asset)> {
        let id = self.in_place_of(Referent::Texture, id);
        let (owner, name) = id.split_once(':')?;
        let package = self.mods.get(&owner.parse().ok()?)?;
        Some((package, package.textures.get(name)?))
    }

    /// Likewise.
    pub fn sound(&self, id: &str) -> Option<&Asset> {
        let id = self.in_place_of(Referent::Sound, id);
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

    /// A mod's place in the load order, if it is among these.
    pub fn load_position(&self, id: &ModId) -> Option<usize> {
        self.load_order
            .iter()
            .position(|package| package.manifest.id == *id)
    }

    /// Each as `mod:name`, in order.
    pub fn texture_ids(&self) -> impl Iterator<Item = String> {
        self.mods
            .iter()
            .flat_map(|(id, package)| package.textures.keys().map(|name| id.qualify(name)))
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
            .or_else(|| self.model_kind(id))
    }

    /// `id` is `mod:name`.
    pub fn material_by_id(&self, id: &str) -> Option<&Material> {
        self.materials.get(id)
    }

    /// Each with its `mod:name`.
    pub fn materials(&self) -> impl Iterator<Item = (&String, &Material)> {
        self.materials.iter()
    }

    /// The material that `kind`'s look calls `name`.
    pub fn material(&self, kind: &KindId, name: &str) -> Option<&Material> {
        if name.contains(':') {
            self.materials.get(name)
        } else {
            let owner = &self.kind(kind)?.author;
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
                .help(did_you_mean(typed, self.kind_ids()))
        })
    }

    /// Those that have been written or changed, in order of id. [`Catalogue::unlinked_model_kinds`] has the rest.
    pub fn kinds(&self) -> impl Iterator<Item = &Arc<Kind>> {
        self.kinds.values()
    }

    /// Of all that [`Catalogue::kind`] finds by their present names.
    pub fn kind_ids(&self) -> impl Iterator<Item = &KindId> {
        self.kinds.keys().chain(self.model_kind_ids())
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

        problems.push(match (unknown, self.kind_ids().find(unprefixed)) {
            (Some(owner), _) => problem
                .help(format!(
                    "the mod `{owner}` isn't loaded: list it in the room's `mods` or the mod's `depends`"
                ))
                .fix(Fix::List(owner)),
            (_, Some(known)) => problem
                .help(format!("did you mean `{known}`?"))
                .fix(Fix::text(known.as_ref())),
            _ => problem.meaning_text(typed, self.kind_ids()),
        });
        None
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
                Some((kind, source)) => {
                    self.kinds.insert(kind_id.clone(), Arc::new(kind.clone()));
                    let target = Target::new(Referent::Kind, kind_id);
                    self.sources.insert(target, source.clone());
                }
                None => _ = self.unreadable.insert(kind_id.clone()),
            }
        }
        for (name, material) in package
            .materials
            .iter()
            .flat_map(|(materials, _)| materials)
        {
            let material = material.clone().of_mod(id);
            self.materials.insert(format!("{id}:{name}"), material);
        }
        let Some(listed) = &package.actions else {
            return;
        };
        for (index, action) in &listed.entries {
            match self.action(&action.id) {
                // Mods that name the same action share it.
                Some(known) => self.actions[known].keys.extend(&action.keys),
                None => {
                    let added = self.add_action(action.clone(), listed.source.top().item(*index));
                    if problems.note(added).is_none() {
                        return;
                    }
                }
            }
        }
    }

    /// `spot` is where it is written.
    fn add_action(&mut self, action: Action, spot: ValueRef) -> Result<(), Problem> {
        if self.actions.len() == limits::ACTIONS {
            let message = format!("these mods have over {} actions", limits::ACTIONS);
            return Err(spot.error(message).help("use fewer actions, or fewer mods"));
        }
        self.actions.push(action);
        Ok(())
    }
}
