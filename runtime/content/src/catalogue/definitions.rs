//! Looking up what a room's mods declare by its sort and id: its text, and how that came to be.

use std::sync::Arc;

use super::Catalogue;
use crate::diagnostics::problem::{Problem, Problems, did_you_mean};
use crate::ids::{KindId, Referent};
use crate::kinds::kind::Kind;
use crate::limits;
use crate::mods::files::{DIALOGUE, MATERIALS_FILE, ROOMS, TABLES};
use crate::mods::package::Package;
use crate::patching::definition::{Definition, Explanation};
use crate::patching::edits::Edit;
use crate::patching::patch::Target;
use crate::syntax::tree::Tree;

impl Package {
    /// What it has of this sort, less their `mod:`.
    fn names_of(&self, sort: Referent) -> Vec<&str> {
        let materials = self.materials.iter().flat_map(|(all, _)| all.keys());
        let names: Vec<&String> = match sort {
            Referent::Kind => return self.kind_ids().map(KindId::name).collect(),
            Referent::Material => materials.collect(),
            Referent::Model => self.models.keys().collect(),
            Referent::Clip => self.clips.keys().collect(),
            Referent::Texture => self.textures.keys().collect(),
            Referent::Sound => self.sounds.keys().collect(),
            Referent::Dialogue => self.dialogues.keys().collect(),
            Referent::Table => self.tables.keys().collect(),
            Referent::Room => self.room_names().collect(),
            Referent::Action => self.action_ids().collect(),
        };
        names.into_iter().map(String::as_str).collect()
    }
}

impl Catalogue {
    /// `target`, by the name that it has now.
    pub fn current(&self, target: &Target) -> Target {
        let kind = (target.id.parse().ok()).filter(|_| target.sort == Referent::Kind);
        let now = kind.and_then(|id| self.kind(&id));
        now.map_or_else(|| target.clone(), |kind| Target::new(target.sort, &kind.id))
    }

    /// Whether some mod declares `target`, even in a file that can't be read.
    pub fn has(&self, target: &Target) -> bool {
        if target.sort == Referent::Action {
            return self.action(&target.id).is_some();
        }
        let Some(package) = target.owner().and_then(|owner| self.mods.get(&owner)) else {
            return false;
        };
        match target.sort {
            Referent::Material => self.materials.contains_key(&target.id),
            sort => !package.files_of(sort, target.name()).is_empty(),
        }
    }

    /// The ids of all that is of this sort.
    pub fn ids_of(&self, sort: Referent) -> Vec<String> {
        let each = self.mods.iter().flat_map(|(id, package)| {
            package
                .names_of(sort)
                .into_iter()
                .map(move |name| match sort {
                    Referent::Action => name.into(),
                    _ => id.qualify(name),
                })
        });
        each.collect()
    }

    /// Each animation of the glTF file that is the model or the clip `id`, as `mod:file/animation`.
    pub fn animations_of(&self, id: &str) -> Vec<String> {
        let found = id.split_once(':').and_then(|(owner, name)| {
            let built = self.mods.get(&owner.parse().ok()?)?.forged.get()?;
            built
                .model_animations
                .get(name)
                .or(built.clip_animations.get(name))?
                .as_ref()
                .ok()
        });
        found
            .into_iter()
            .flatten()
            .map(|(animation, _)| format!("{id}/{animation}"))
            .collect()
    }

    /// The path of the file that declares `target`, as messages give it.
    pub(super) fn file_of(&self, target: &Target) -> String {
        if let Some(source) = self.sources.get(target) {
            return source.path().into();
        }
        let package = target.owner().and_then(|owner| self.mods.get(&owner));
        package.map_or_else(String::new, |package| {
            let files = package.files_of(target.sort, target.name());
            package
                .files
                .shown(files.first().unwrap_or(&MATERIALS_FILE))
        })
    }

    /// That of `target`, with the patches that have been applied. `None` if it is no RON, or can't be read.
    pub(super) fn definition(&self, target: &Target) -> Option<Arc<Definition>> {
        if let Some(known) = self.definitions.get(target) {
            return Some(known.clone());
        } else if target.sort == Referent::Action {
            return self.action_definition(target).map(Arc::new);
        }
        let (owner, name) = (target.owner()?, target.name());
        let package = self.mods.get(&owner)?;
        let source = match target.sort {
            Referent::Kind => match self.sources.get(target) {
                Some(source) => source.clone(),
                None => self.model_kind_source(&target.id.parse().ok()?)?,
            },
            Referent::Material => package.materials.as_ref()?.1.clone(),
            Referent::Table => package.source_in(TABLES, name)?,
            Referent::Dialogue => package.source_in(DIALOGUE, name)?,
            Referent::Room => package.source_in(ROOMS, name)?,
            _ => return None,
        };
        let spot = match target.sort {
            Referent::Material => source.top().get(name)?,
            _ => source.top(),
        };
        Some(Arc::new(Definition::written(target.clone(), &owner, spot)))
    }

    /// The first that declares it, with the keys that the others add. One that only patches have is empty.
    fn action_definition(&self, target: &Target) -> Option<Definition> {
        let mut declared = self.load_order.iter().flat_map(|package| {
            let listed = package.actions.iter();
            listed.flat_map(move |listed| {
                let entries = (listed.entries.iter()).filter(|(_, action)| action.id == target.id);
                entries
                    .map(move |(index, _)| (&package.manifest.id, listed.source.top().item(*index)))
            })
        });
        let Some((author, spot)) = declared.next() else {
            let patch = self.patches.get(target)?.first()?;
            let mut id = patch.body.with_string(&target.id);
            id.origin = patch.head.clone();
            return Some(Definition {
                target: target.clone(),
                author: patch.by.clone(),
                tree: id.wrapped_as("id"),
                earlier: None,
                patches: Vec::new(),
            });
        };
        let mut definition = Definition::written(target.clone(), author, spot);
        let more = declared.flat_map(|(_, spot)| spot.field("keys").items());
        let keys = definition.tree.get_mut("keys")?.items_mut()?;
        keys.extend(more.map(|key| Tree::of(key, None)));
        Some(definition)
    }

    /// What someone has typed outside any file, after every patch.
    pub fn find_definition(&self, typed: &Target) -> Result<Arc<Definition>, Problem> {
        let target = self.current(typed);
        let (mut steps, ignored) = (limits::PATCH_STEPS, &mut Problems::ignored());
        let room =
            (target.sort == Referent::Room).then(|| self.patched(&target, &mut steps, ignored));
        let found = room.flatten().map(|(definition, _)| Arc::new(definition));
        found.or_else(|| self.definition(&target)).ok_or_else(|| {
            Problem::error(format!("there is no {} `{}`", typed.sort.word(), typed.id))
                .help(did_you_mean(&typed.id, self.ids_of(typed.sort)))
        })
    }

    /// How the value at a dotted `path` of `typed` came to be. A kind's property can go by its name alone.
    pub fn explain(&self, typed: &Target, path: &str) -> Result<Explanation, Problem> {
        let definition = self.find_definition(typed)?;
        let kind = self.kind_of(&definition.target);
        let path = kind.map_or(path.into(), |kind| kind.whole_path(path));
        let explained = definition.explain(&path, |edit| {
            self.with_current_names(&definition.target, edit)
        });
        let (Some(kind), Err(problem)) = (kind, &explained) else {
            return explained;
        };
        // No file gives it, but it may be a field that has a default.
        let refusal = definition
            .probe(&path)
            .map(|probe| probe.top().read::<Kind>().err());
        match refusal {
            Some(Some(refusal)) if refusal.message.starts_with("unknown field") => {
                let is_a_property = !path.contains('.')
                    && !refusal
                        .help
                        .as_ref()
                        .is_some_and(|help| help.ends_with('?'));
                Err(match is_a_property {
                    true => Problem::error(format!("`{}` has no property `{path}`", typed.id))
                        .help(did_you_mean(&path, kind.props.keys())),
                    false => problem.clone().help(refusal.help.unwrap_or_default()),
                })
            }
            Some(_) if !path.starts_with("props.") => Ok(Explanation {
                path: path.split('.').map(String::from).collect(),
                value: None,
                edits: Vec::new(),
                is_unbound: false,
            }),
            _ => explained,
        }
    }

    fn kind_of(&self, target: &Target) -> Option<&Arc<Kind>> {
        self.kind(
            &target
                .id
                .parse()
                .ok()
                .filter(|_| target.sort == Referent::Kind)?,
        )
    }

    /// All that these mods' patches do to `target`, in order.
    pub fn edits_to(&self, target: &Target) -> Vec<Edit> {
        let edits = self
            .patches
            .get(target)
            .into_iter()
            .flatten()
            .flat_map(|patch| patch.edits());
        edits
            .map(|edit| self.with_current_names(target, edit))
            .collect()
    }

    fn with_current_names(&self, target: &Target, mut edit: Edit) -> Edit {
        if let (Some(kind), [props, name, ..]) = (self.kind_of(target), &mut edit.path[..])
            && props == "props"
        {
            *name = kind.name_now(name).into();
        }
        edit
    }
}

impl Kind {
    /// `path` in full, if it is a property's name alone, or `props.` and that name.
    fn whole_path(&self, path: &str) -> String {
        let name = self.name_now(path.strip_prefix("props.").unwrap_or(path));
        match self.props.contains_key(name) {
            true => format!("props.{name}.default"),
            false => path.into(),
        }
    }
}
