//! Making the kinds that are `like` others.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Catalogue;
use crate::diagnostics::problem::{Problem, Problems};
use crate::ids::{KindId, Referent};
use crate::kinds::kind::Kind;
use crate::limits;
use crate::mods::package::Package;
use crate::patching::blame::blame;
use crate::patching::definition::Definition;
use crate::patching::patch::Target;
use crate::syntax::source::Source;

/// What all of a room's variants have cost so far.
pub(super) struct VariantBudget {
    /// By kind: the bytes of its file, and of those of the kinds that it is like.
    weights: BTreeMap<KindId, usize>,
    bytes: usize,
    steps_left: usize,
}

impl Default for VariantBudget {
    fn default() -> Self {
        Self {
            weights: BTreeMap::new(),
            bytes: 0,
            steps_left: limits::PATCH_STEPS,
        }
    }
}

impl Catalogue {
    pub(super) fn add_variants(
        &mut self,
        package: &Package,
        budget: &mut VariantBudget,
        problems: &mut Problems,
    ) {
        let ordered = self.order_variants(package, problems);
        if problems
            .note(self.weigh(package, &ordered, budget))
            .is_none()
        {
            return self.unreadable.extend(package.variants.keys().cloned());
        }
        let mut models = BTreeMap::new();
        for (id, model) in ordered {
            let definition = models
                .entry(model.clone())
                .or_insert_with(|| self.definition(&Target::new(Referent::Kind, &model)));
            let made = definition.clone().and_then(|definition| {
                self.make_variant(package, (id, &model), definition, budget, problems)
            });
            if made.is_none() {
                self.unreadable.insert(id.clone());
            }
        }
    }

    /// Each with the kind that it is like, and after that kind. Those that lead to none are reported.
    fn order_variants<'a>(
        &mut self,
        package: &'a Package,
        problems: &mut Problems,
    ) -> Vec<(&'a KindId, KindId)> {
        let mut waiting = BTreeMap::<_, Vec<_>>::new();
        for (id, (variant, _)) in &package.variants {
            let like = variant
                .patch
                .target
                .id
                .parse::<KindId>()
                .unwrap_or_default();
            let is_current = self.kinds.contains_key(&like) || package.variants.contains_key(&like);
            let renamed = self.renamed.get(&like).filter(|_| !is_current).cloned();
            waiting.entry(renamed.unwrap_or(like)).or_default().push(id);
        }
        let known = waiting.keys().filter(|id| self.kinds.contains_key(id));
        let (mut models, mut ordered): (Vec<KindId>, _) = (known.cloned().collect(), Vec::new());
        while let Some(model) = models.pop() {
            for id in waiting.remove(&model).unwrap_or_default() {
                ordered.push((id, model.clone()));
                models.push(id.clone());
            }
        }
        for (like, ids) in waiting {
            for id in ids {
                let (variant, source) = &package.variants[id];
                let spot = source.top().field("like");
                if package.variants.contains_key(&like) {
                    let problem = spot.error(format!("`{like}` doesn't lead to a whole kind"));
                    problems.push(
                        problem
                            .help("its chain of `like` fields loops or is broken; fix that chain"),
                    );
                } else {
                    self.look_up(&variant.patch.target.id, spot, problems);
                }
                self.unreadable.insert(id.clone());
            }
        }
        ordered
    }

    /// Refuses them all, before any is made, if they pass the limit.
    fn weigh(
        &self,
        package: &Package,
        ordered: &[(&KindId, KindId)],
        budget: &mut VariantBudget,
    ) -> Result<(), Problem> {
        for (id, model) in ordered {
            let (variant, source) = &package.variants[id];
            let whole = || self.sources.get(&Target::new(Referent::Kind, model));
            let copied = (budget.weights.get(model).copied())
                .unwrap_or_else(|| whole().map_or(0, |source| source.text().len()));
            // The fields of API 1.0 only replace others.
            let added = if variant.patch.is_of_api_1_0 {
                0
            } else {
                source.text().len()
            };
            budget.weights.insert((*id).clone(), copied + added);
            budget.bytes += copied;
            if budget.bytes > limits::VARIANT_BYTES {
                let most = limits::VARIANT_BYTES >> 20;
                let problem = source.top().field("like").error(format!(
                    "with this kind, the kinds that use `like` copy more than {most} MiB"
                ));
                return Err(problem.help("use `like` less, or make the kind that it names smaller"));
            }
        }
        Ok(())
    }

    fn make_variant(
        &mut self,
        package: &Package,
        (id, model): (&KindId, &KindId),
        earlier: Arc<Definition>,
        budget: &mut VariantBudget,
        problems: &mut Problems,
    ) -> Option<()> {
        let (patch, like) = (
            &package.variants[id].0.patch,
            self.kinds.get(model)?.clone(),
        );
        let target = Target::new(Referent::Kind, id);
        let mut definition = Definition {
            target: target.clone(),
            author: earlier.author.clone(),
            tree: earlier.tree.clone(),
            patches: vec![patch.clone()],
            earlier: Some(earlier),
        };
        definition.tree.take("was");
        let source = self.merged(&mut definition, &mut budget.steps_left, problems)?;
        let mut found = Problems::default();
        let kind = like.read_changed(id, &source, &mut found);
        let written = self.sources.get(&Target::new(Referent::Kind, model))?;
        let without = || {
            let mut without = Problems::default();
            Kind::read(model.clone(), written, &mut without);
            without
        };
        blame(found, &[(patch, source.path().into())], without, problems);
        self.kinds.insert(id.clone(), Arc::new(kind?));
        self.sources.insert(target.clone(), source);
        self.definitions.insert(target, Arc::new(definition));
        Some(())
    }
}

impl Kind {
    /// The kind `id`, whose `source` is this one's with changes. Its solids and its look are still
    /// written at this one's size, so another `size` stretches them.
    pub(super) fn read_changed(
        &self,
        id: &KindId,
        source: &Source,
        problems: &mut Problems,
    ) -> Option<Self> {
        let mut kind = Self::read(id.clone(), source, problems)?;
        (kind.size, kind.author) = (self.size, self.author.clone());
        kind.is_sized_by_model = self.is_sized_by_model;
        kind.lineage.extend(self.lineage.iter().cloned());
        Some(kind)
    }
}
