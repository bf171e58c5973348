//! Applying the patches of a room's mods: finding each one's target, merging it, and reading the result.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::Catalogue;
use crate::diagnostics::fix::Fix;
use crate::diagnostics::problem::{Problem, Problems, did_you_mean, nearest};
use crate::diagnostics::text::Origin;
use crate::ids::Referent;
use crate::input::action::Action;
use crate::limits;
use crate::looks::material::Material;
use crate::mods::dialogue::Dialogue;
use crate::mods::package::Package;
use crate::mods::table::Table;
use crate::patching::blame::{Suspect, blame};
use crate::patching::definition::Definition;
use crate::patching::merge::{Merger, PropertyNames};
use crate::patching::patch::{Patch, Target};
use crate::syntax::source::Source;
use crate::syntax::tree::Tree;

impl Catalogue {
    /// Sorts the patches by their targets. One whose target has gone is a warning, and is left out.
    pub(super) fn find_targets(&mut self, problems: &mut Problems) {
        for package in self.load_order.clone() {
            for patch in &package.patches {
                if let Some(target) = self.target_of(patch, &package, problems) {
                    self.patches.entry(target).or_default().push(patch.clone());
                }
            }
        }
    }

    fn target_of(
        &self,
        patch: &Patch,
        package: &Package,
        problems: &mut Problems,
    ) -> Option<Target> {
        let target = self.current(&patch.target);
        if let Some(owner) = target.owner().filter(|owner| !self.has_mod(owner)) {
            if !package.manifest.optional.contains_key(&owner) {
                let problem = Problem::error(format!(
                    "there is no {} `{}`",
                    target.sort.word(),
                    target.id
                ));
                let help = format!(
                    "the mod `{owner}` isn't loaded: list it in this mod's `depends` or `optional`"
                );
                problems.push(problem.help(help).at_origin(&patch.head));
            }
            return None;
        }
        if self.has(&target) {
            self.check_new_moves(patch, &target, package, problems);
            return self.can_replace(patch, problems).then_some(target);
        }
        let known = self.ids_of(target.sort);
        if target.sort == Referent::Action {
            if let Some(meant) =
                nearest(&target.id, &known).filter(|_| !self.patches.contains_key(&target))
            {
                let problem = Problem::warning(format!("this adds {target}, as no mod has it"));
                let help = format!("did you mean `{meant}`? If not, declare it in `actions.ron`");
                problems.push(problem.help(help).at_origin(&patch.head));
            }
            return Some(target);
        }
        let message = format!(
            "there is no {} `{}`, so this patch does nothing",
            target.sort.word(),
            target.id
        );
        let problem = Problem::warning(message).at_origin(&patch.head);
        let has_the_name = |id: &&String| {
            id.split_once(':')
                .is_some_and(|(_, name)| name == target.name())
        };
        problems.push(match known.iter().find(has_the_name) {
            Some(meant) => (problem.help(format!("did you mean `{meant}`?"))).fix(Fix::text(meant)),
            None => problem.help(did_you_mean(&target.id, &known)),
        });
        None
    }

    /// A new move that does nothing but take time, and that its mod has no way to start, was meant for one that has gone.
    fn check_new_moves(
        &self,
        patch: &Patch,
        target: &Target,
        package: &Package,
        problems: &mut Problems,
    ) -> Option<()> {
        const TIMING: [&str; 3] = ["seconds", "cooldown", "effort"];
        let given = patch.body.get("body")?.get("moves")?.fields()?;
        let known = &self.kind(&target.id.parse().ok()?)?.body.as_ref()?.moves;
        let named = std::cell::LazyCell::new(|| {
            let all = self.load_order.iter().flat_map(|package| &package.patches);
            let trees = all.flat_map(|patch| {
                patch
                    .extensions
                    .iter()
                    .map(|(_, more)| more)
                    .chain([&patch.body])
            });
            trees.flat_map(Tree::strings).collect::<BTreeSet<_>>()
        });
        for (name, field) in given.iter().filter(|(name, _)| !known.contains_key(*name)) {
            let mut fields = field.value.fields()?.keys();
            let is_idle = field.value.get("seconds").is_some()
                && fields.all(|field| TIMING.contains(&field.as_str()));
            if is_idle && !package.has_code() && !named.contains(name) {
                let problem = Problem::warning(format!("{target} has no move `{name}` to change"));
                problems.push(
                    problem
                        .help(did_you_mean(name, known.keys()))
                        .at_origin(&field.key),
                );
            }
        }
        Some(())
    }

    /// Rooms are left for when they are played. What is wrong with a result goes in `found`.
    pub(super) fn apply_patches(&mut self, problems: &mut Problems, found: &mut Problems) {
        let mut steps_left = limits::PATCH_STEPS;
        // Kinds come first, since tables name their properties.
        for target in self.patches.keys().cloned().collect::<Vec<_>>() {
            if target.sort != Referent::Room
                && let Some((definition, source)) = self.patched(&target, &mut steps_left, problems)
                && self.take_up(&definition, source, found).is_some()
            {
                self.definitions.insert(target, Arc::new(definition));
            }
        }
    }

    /// `target` with its patches merged in, and its text.
    pub(super) fn patched(
        &self,
        target: &Target,
        steps_left: &mut usize,
        problems: &mut Problems,
    ) -> Option<(Definition, Source)> {
        let earlier = self.definition(target)?;
        let mut definition = Definition {
            patches: self.patches.get(target)?.clone(),
            earlier: Some(earlier.clone()),
            ..Definition::clone(&earlier)
        };
        let source = self.merged(&mut definition, steps_left, problems)?;
        Some((definition, source))
    }

    /// Merges the patches of `definition` into its tree, and gives its text.
    pub(super) fn merged(
        &self,
        definition: &mut Definition,
        steps_left: &mut usize,
        problems: &mut Problems,
    ) -> Option<Source> {
        let author = definition.author.clone();
        let properties_of = |id: &Tree| {
            let id = id
                .origin
                .namespace
                .as_ref()
                .unwrap_or(&author)
                .qualify(&id.string()?);
            let declared = &self.kind(&id.parse().ok()?)?.props;
            let olds = (declared.iter())
                .flat_map(|(now, property)| property.was.iter().map(move |old| (old, now)));
            let names = olds.chain(declared.keys().zip(declared.keys()));
            Some(
                names
                    .map(|(name, now)| (name.clone(), now.clone()))
                    .collect::<PropertyNames>(),
            )
        };
        let mut merger = Merger::new(&definition.target, &properties_of, steps_left, problems);
        for patch in &definition.patches {
            merger.apply(&mut definition.tree, patch)?;
        }
        let source = problems.note(definition.source())?;
        match self.with_whole_names(definition, &source) {
            Some(tree) => {
                definition.tree = tree;
                problems.note(definition.source())
            }
            None => Some(source),
        }
    }

    /// The tree of `definition` with `mod:` put before each name that a patch gave without one.
    /// `None` if there are none.
    fn with_whole_names(&self, definition: &Definition, source: &Source) -> Option<Tree> {
        let place = |origin: &Origin| (Arc::as_ptr(&origin.text), origin.span.start);
        // A choice is matched by its spelling, whatever it names.
        let props = definition
            .earlier
            .as_ref()?
            .tree
            .get("props")
            .and_then(Tree::fields);
        let types = props
            .into_iter()
            .flatten()
            .filter_map(|(_, field)| field.value.get("type"));
        let choices: BTreeSet<_> = types.flat_map(Tree::strings).collect();
        let references =
            self.references_in(definition.target.sort, &definition.author, source.top());
        let bare: BTreeMap<_, _> = (references.iter())
            .filter(|reference| !reference.is_qualified && reference.origin.namespace.is_some())
            .filter(|reference| !choices.contains(&reference.name))
            .map(|reference| {
                (
                    place(&reference.origin),
                    reference.owner.qualify(&reference.name),
                )
            })
            .collect();
        if bare.is_empty() {
            return None;
        }
        (definition.tree).rewritten(&|atom| Some(atom.with_string(bare.get(&place(&atom.origin))?)))
    }

    /// Reads the text of `definition`, and has it stand in for what was there.
    fn take_up(
        &mut self,
        definition: &Definition,
        source: Source,
        found: &mut Problems,
    ) -> Option<()> {
        let (target, id) = (&definition.target, definition.target.id.clone());
        match target.sort {
            Referent::Kind => {
                let id = id.parse().ok()?;
                let kind = self.kinds.get(&id)?.read_changed(&id, &source, found)?;
                self.kinds.insert(id, Arc::new(kind));
                self.sources.insert(target.clone(), source);
            }
            Referent::Material => {
                let material: Material = found.note(source.top().read())?;
                self.materials
                    .insert(id, material.of_mod(&definition.author));
                self.sources.insert(target.clone(), source);
            }
            Referent::Table => _ = self.tables.insert(id, Table::read(source, found)?.into()),
            Referent::Dialogue => {
                _ = self
                    .dialogues
                    .insert(id, Dialogue::read(&source, found)?.into())
            }
            Referent::Action => {
                let action: Action = found.note(source.top().read())?;
                match self.action(&id) {
                    Some(known) => self.actions[known] = action,
                    None => found.note(self.add_action(action, source.top()))?,
                }
            }
            _ => {}
        }
        Some(())
    }

    /// Adds `found` to `problems`, each pointing at the patch that caused it, if one did. `check` is
    /// what found them, and is asked what it finds with no patches.
    pub(crate) fn blame(
        &self,
        found: Problems,
        check: impl FnOnce(&mut Self, &mut Problems),
        problems: &mut Problems,
    ) {
        if self.patches.is_empty() || found.iter().len() == 0 {
            return problems.extend(found);
        }
        let suspects: Vec<Suspect> = (self.patches.iter())
            .flat_map(|(target, patches)| {
                let file = self.file_of(target);
                patches.iter().map(move |patch| (&**patch, file.clone()))
            })
            .collect();
        let without = || {
            let mut without = Problems::default();
            check(
                &mut Self::declared(&self.load_order, &mut Problems::ignored()),
                &mut without,
            );
            without
        };
        blame(found, &suspects, without, problems);
    }
}
