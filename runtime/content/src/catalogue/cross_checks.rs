//! Whether all that mods' files name is there, once the mods have been merged and patched.

use std::collections::BTreeSet;

use super::Catalogue;
use crate::diagnostics::fix::Fix;
use crate::diagnostics::problem::{Problems, did_you_mean};
use crate::ids::{KindId, Referent};
use crate::kinds::kind::Kind;
use crate::kinds::landscape::Terrain;
use crate::kinds::mechanism::WorkedBy;
use crate::mods::package::Package;
use crate::patching::patch::Target;
use crate::syntax::source::{Source, ValueRef};
use crate::values::binding::PropertyBinding;
use crate::values::property::{Form, Props, Value};

impl Catalogue {
    pub(super) fn cross_check(&self, problems: &mut Problems) {
        for package in &self.load_order {
            let owner = &package.manifest.id;
            self.check_textures(package, problems);
            for name in package.tables.keys() {
                if let Some(table) = self.table(&owner.qualify(name)) {
                    self.check_table(owner, table, problems);
                }
            }
            for id in package.kind_ids() {
                let source = self.sources.get(&Target::new(Referent::Kind, id));
                if let Some((kind, source)) = self.kinds.get(id).zip(source) {
                    self.check_kind(kind, source, problems);
                }
            }
        }
    }

    fn check_kind(&self, kind: &Kind, source: &Source, problems: &mut Problems) {
        let top = source.top();
        // Materials that can't be read have been reported.
        if self.mods[&kind.author].materials.is_some() {
            self.check_materials(kind, source, problems);
        }
        self.check_controls(kind, source, problems);
        self.check_shots(kind, source, problems);
        for field in kind.spawned_kinds() {
            if let Some(id) = field.of(&kind.defaults) {
                self.check_spawned(&id, top.string(id.as_ref()), problems);
            }
        }
        self.check_damage_types(kind, source, problems);
        let given = |binding: &PropertyBinding<String>| {
            top.get("props")?.get(binding.followed()?)?.get("default")
        };
        if let Some((id, switch)) = kind.dialogue_id(&kind.defaults).zip(kind.switch.as_ref()) {
            let spot = given(&switch.says).unwrap_or(top.field("switch").field("says"));
            self.check_dialogue(&id, spot, problems);
        }
        for (binding, name) in kind.sound_names(&kind.defaults) {
            let spot = given(binding).unwrap_or_else(|| top.string(&name));
            self.check_sound(&kind.sound_id(&name), spot, problems);
        }
    }

    fn check_spawned(&self, id: &KindId, spot: ValueRef, problems: &mut Problems) {
        if self
            .look_up(id.as_ref(), spot, problems)
            .is_some_and(|kind| !kind.can_be_spawned())
        {
            let problem = spot.error(format!("`{id}` can't be spawned or dropped"));
            problems.push(problem.help(
                "name a kind that isn't solid, land, water, a projectile, a player or a start",
            ));
        }
    }

    /// `name` is one that an object of `kind` has been given at `spot`.
    fn check_material(&self, kind: &Kind, name: &str, spot: ValueRef, problems: &mut Problems) {
        if self.material(&kind.id, name).is_some() {
            return;
        }
        let (problem, id) = (
            spot.error(format!("there is no material `{name}`")),
            kind.author.qualify(name),
        );
        let owner = id.split_once(':').and_then(|(owner, _)| owner.parse().ok());
        problems.push(match owner.filter(|owner| !self.has_mod(owner)) {
            Some(owner) => problem
                .help(format!(
                    "the mod `{owner}` isn't loaded: list it in the room's `mods`"
                ))
                .fix(Fix::List(owner)),
            None => problem.meaning_text(&id, self.materials.keys()),
        });
    }

    /// The sounds, materials, spawned kinds and dialogue among `props`, where a room has `given` them.
    pub(crate) fn check_given(
        &self,
        kind: &Kind,
        props: &Props,
        given: ValueRef,
        problems: &mut Problems,
    ) {
        for (dial, name) in kind.sound_names(props) {
            if let PropertyBinding::Property(property) = dial
                && let Some(spot) = given.get(property)
            {
                self.check_sound(&kind.sound_id(&name), spot, problems);
            }
        }
        for name in given.names() {
            let is_spawned = || {
                kind.spawned_kinds()
                    .any(|field| field.followed() == Some(name))
            };
            match (
                kind.props.get(name).map(|property| &property.form),
                props.get(name),
            ) {
                (Some(Form::Material), Some(Value::Text(material))) => {
                    self.check_material(kind, material, given.field(name), problems)
                }
                (_, Some(Value::Kind(id))) if is_spawned() && self.kind(id).is_some() => {
                    self.check_spawned(id, given.field(name), problems)
                }
                _ => {}
            }
        }
        let says = (kind.switch.as_ref()).and_then(|switch| given.get(switch.says.followed()?));
        if let Some((id, spot)) = kind.dialogue_id(props).zip(says) {
            self.check_dialogue(&id, spot, problems);
        }
    }

    /// Warns if there is no sound `id`, which a file names at `spot`. It would be silent.
    pub(crate) fn check_sound(&self, id: &str, spot: ValueRef, problems: &mut Problems) {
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

    fn check_materials(&self, kind: &Kind, source: &Source, problems: &mut Problems) {
        let own = format!("{}:", kind.author);
        let of_terrain = kind.terrain.iter().flat_map(Terrain::materials);
        let names: BTreeSet<_> = (kind.look.materials(&kind.defaults))
            .chain(of_terrain.cloned())
            .collect();
        for name in names
            .iter()
            .filter(|n| self.material(&kind.id, n).is_none())
        {
            let known = self.materials.keys();
            let is_bare = !name.contains(':');
            let known = known.map(|known| {
                known
                    .strip_prefix(&own)
                    .filter(|_| is_bare)
                    .unwrap_or(known)
            });
            let within =
                ["terrain", "look", "props"].map(|field| source.top().field(field).string(name));
            let spot = within
                .into_iter()
                .min_by_key(|spot| spot.span().len())
                .unwrap_or(source.top());
            let problem = spot.error(format!("there is no material `{name}`"));
            problems.push(problem.help(did_you_mean(name, known)));
        }
    }

    fn check_textures(&self, package: &Package, problems: &mut Problems) {
        let Some((materials, source)) = &package.materials else {
            return;
        };
        let id = &package.manifest.id;
        for name in materials.keys() {
            let target = Target::new(Referent::Material, format!("{id}:{name}"));
            let spot = (self.sources.get(&target)).map_or(source.top().field(name), Source::top);
            let texture = self.materials[&target.id].texture.as_ref();
            if texture.is_some_and(|texture| self.texture(texture).is_none()) {
                let spot = spot.field("texture");
                let texture = &spot.read::<String>().unwrap_or_default();
                let problem = spot.error(format!("there is no texture `{texture}`"));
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
                "add it to `damage_types` in `mod.ron`; {}",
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
            problems.push(problem.help(did_you_mean(action, self.actions().iter().map(|a| &a.id))));
        }
    }
}
