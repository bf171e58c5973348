//! What a patch, or a kind with `like`, begins from and comes to, for a form that shows the whole kind.

use super::Catalogue;
use crate::diagnostics::fix::quoted;
use crate::diagnostics::problem::{Problem, Problems};
use crate::ids::{KindId, ModId, Referent};
use crate::limits;
use crate::patching::merge::Merger;
use crate::patching::patch::{Author, Patch, Target};
use crate::syntax::source::{Source, ValueRef};
use crate::syntax::tree::Tree;

impl Catalogue {
    /// The text of a kind before any patch. Each name in it has its `mod:`, so any piece of it means the same in another mod.
    pub fn unpatched_kind(&self, id: &KindId) -> Option<Source> {
        let target = self.current(&Target::new(Referent::Kind, id));
        let mut definition = self.definition(&target)?;
        while let Some(earlier) = definition
            .earlier
            .clone()
            .filter(|earlier| earlier.target == target)
        {
            definition = earlier;
        }
        let mut tree = definition.tree.clone();
        tree.take("was");
        let source = tree.to_source("").ok()?;
        let mut names = self.references_in(Referent::Kind, &definition.author, source.top());
        names.sort_by_key(|name| name.span.start);
        names.dedup_by_key(|name| name.span.start);
        let mut text = source.text().to_owned();
        for name in names.into_iter().rev() {
            text.replace_range(name.span, &quoted(&name.owner.qualify(&name.name)));
        }
        Source::fragment(&text).ok()
    }
}

/// The kind `base` with `changes`, which are a patch of the mod `by` or a file with `like`. Nothing in the result is checked.
pub fn patched_kind(base: &Source, changes: ValueRef, by: &ModId) -> Result<Source, Problem> {
    let author = Author {
        id: by,
        is_for_api_1_0: false,
    };
    let patch = match changes.get("like") {
        Some(_) => Patch::read_variant(changes, author)?,
        None => Patch::read(changes, author)?,
    };
    let (mut tree, mut steps, mut problems) = (
        Tree::of(base.top(), None),
        limits::PATCH_STEPS,
        Problems::default(),
    );
    let merged =
        Merger::new(&patch.target, &|_| None, &mut steps, &mut problems).apply(&mut tree, &patch);
    merged.ok_or_else(|| problems.first())?;
    tree.to_source("")
}
