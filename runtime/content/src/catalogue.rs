//! All that a room's mods declare, merged in load order with patches applied.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::action::Action;
use crate::asset::Asset;
use crate::fix::Fix;
use crate::ids::{KindId, ModId};
use crate::kind::Kind;
use crate::landscape::Terrain;
use crate::limits;
use crate::material::Material;
use crate::mechanism::WorkedBy;
use crate::package::Package;
use crate::problem::{Problem, Problems, did_you_mean};
use crate::settings::{Choice, Settings};
use crate::source::{Source, Spot};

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
            catalogue.check_textures(package, problems);
            for table in package.tables.values() {
                catalogue.check_table(&package.manifest.id, table, problems);
            }
            for (kind, source) in package.kinds.values().flatten() {
                if package.materials.is_some() {
                    catalogue.check_materials(kind, source, problems);
                }
                catalogue.check_controls(kind, source, problems);
                catalogue.check_shots(kind, source, problems);
                if let Some(id) = kind.dialogue_id(&kind.defaults) {
                    catalogue.check_dialogue(
                        &id,
                        source.top().field("switch").field("says"),
                        problems,
                    );
                }
                catalogue.check_damage_types(kind, source, problems);
                for (_, name) in kind.sound_names(&kind.defaults) {
                    catalogue.check_sound(
                        &kind.sound_id(&name),
                        source.top().string(&name),
                        problems,
                    );
                }
            }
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

    /// Those that its mods declare.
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

    /// Warns if there is no sound `id`, which a file names at `spot`. It would be silent.
    pub(crate) fn check_sound(&self, id: &str, spot: Spot, problems: &mut Problems) {
        if id.is_empty() || self.sound(id).is_some() {
            return;
        }
        let problem = spot.warning(format!("there is no sound `{id}`"));
        let owner = id.split_once(':').and_then(|(owner, _)| owner.parse().ok());
        problems.push(match (owner.filter(|owner| !self.has_mod(owner)), self.sound_ids().find(|known| known.ends_with(&format!(":{id}")))) {
            (Some(owner), _) => problem.help(format!("the mod `{owner}` isn't loaded: list it in the room's `mods` or the mod's `depends`")).fix(Fix::List(owner)),
            (_, Some(known)) => problem.help(format!("did you mean `{known}`?")).fix(Fix::text(&known)),
            _ => problem.meaning_text(id, self.sound_ids()),
        });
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
        spot: Spot,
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
                let Some(like) = self.kind(&model) else {
                    continue;
                };
                let kind = variant.of(like, id, source, problems);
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
            }
        }
    }

    fn check_materials(&self, kind: &Kind, source: &Source, problems: &mut Problems) {
        let own = format!("{}:", kind.id.owner());
        let of_terrain = kind.terrain.iter().flat_map(Terrain::materials);
        let names: BTreeSet<_> = kind.look.materials().chain(of_terrain).collect();
        for name in names
            .iter()
            .filter(|n| self.material(&kind.id, n).is_none())
        {
            let known = self.materials.keys();
            let known = known.map(|known| known.strip_prefix(&own).unwrap_or(known));
            let spot = source
                .top()
                .get("terrain")
                .unwrap_or(source.top().field("look"))
                .string(name);
            let problem = spot.error(format!("there is no material `{name}`"));
            problems.push(problem.help(did_you_mean(name, known)));
        }
    }

    fn check_textures(&self, package: &Package, problems: &mut Problems) {
        let Some((materials, source)) = &package.materials else {
            return;
        };
        let id = &package.manifest.id;
        for (name, texture) in materials
            .iter()
            .filter_map(|(name, material)| Some((name, material.texture.as_ref()?)))
        {
            if self.texture(&id.qualify(texture)).is_none() {
                let problem = source
                    .top()
                    .field(name)
                    .field("texture")
                    .error(format!("there is no texture `{texture}`"));
                let others = self
                    .mods
                    .iter()
                    .flat_map(|(id, package)| package.textures.keys().map(|name| id.qualify(name)));
                problems.push(problem.help(did_you_mean(
                    texture,
                    package.textures.keys().cloned().chain(others),
                )));
            }
        }
    }

    fn check_shots(&self, kind: &Kind, source: &Source, problems: &mut Problems) {
        let moves = kind.body.iter().flat_map(|body| body.moves.values());
        for id in moves
            .flat_map(|action| &action.shots)
            .map(|shot| shot.kind.as_ref())
        {
            let spot = source.top().field("body").string(id);
            if self
                .look_up(id, spot, problems)
                .is_some_and(|shot| shot.projectile.is_none())
            {
                let problem = spot.error(format!("`{id}` can't be shot"));
                problems.push(problem.help("name a kind that has a `projectile` section"));
            }
        }
    }

    fn check_damage_types(&self, kind: &Kind, source: &Source, problems: &mut Problems) {
        for name in kind
            .damage_types()
            .iter()
            .filter(|name| self.damage_types().all(|known| known != *name))
        {
            let absorbed = source
                .top()
                .field("body")
                .get("absorbs")
                .and_then(|absorbs| absorbs.get(name));
            let message = format!("no mod's `damage_types` has `{name}`");
            let problem = absorbed.map_or_else(
                || source.top().string(name).error(&message),
                |spot| spot.key_error(&message),
            );
            problems.push(problem.help(format!(
                "add it to those in `mod.ron`; {}",
                did_you_mean(name, self.damage_types())
            )));
        }
    }

    fn check_controls(&self, kind: &Kind, source: &Source, problems: &mut Problems) {
        let controls = kind.player.iter().flat_map(|player| player.controls.keys());
        let mut named: Vec<_> = controls
            .map(|action| {
                (
                    action,
                    source.top().field("player").field("controls").field(action),
                )
            })
            .collect();
        if let Some(WorkedBy::Use { action, .. }) = kind.switch.as_ref().map(|switch| &switch.by) {
            named.push((
                action,
                source.top().field("switch").field("by").field("action"),
            ));
        }
        for (action, spot) in named
            .into_iter()
            .filter(|(action, _)| self.action(action).is_none())
        {
            let problem = spot.key_error(format!("no `actions.ron` has the action `{action}`"));
            problems.push(problem.help(did_you_mean(action, self.actions.iter().map(|a| &a.id))));
        }
    }
}
