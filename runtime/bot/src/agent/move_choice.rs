//! What the bot learns of moves from their data: which of its own do what, and how far any reaches.

use std::collections::BTreeMap;
use std::sync::Arc;

use content::{Control, KindId, Move};
use sim::{Object, Tick, World};

/// A move that one of its actions asks for.
#[derive(Clone, Copy)]
pub(super) struct Choice<'a> {
    pub action: usize,
    pub name: &'a str,
    pub data: &'a Move,
    pub seconds: f32,
    pub effort: f32,
}

impl Choice<'_> {
    /// Seconds from its start until an evasion could cut it short.
    pub fn commitment(&self) -> f32 {
        self.seconds * self.data.cancel.map_or(1.0, |at| at.0)
    }
}

/// Each that the player has with their present gear, whether or not it can be paid for now.
pub(super) fn choices<'a>(me: &'a Object, world: &'a World) -> impl Iterator<Item = Choice<'a>> {
    let named = me
        .controls(&world.catalogue)
        .flat_map(|(action, control)| control.moves().iter().map(move |name| (action, name)));
    named.filter_map(|(action, name)| {
        let data = me
            .living()?
            .moves
            .get(name)
            .filter(|data| data.when.holds(&me.props))?;
        Some(Choice {
            action,
            name,
            data,
            seconds: data.seconds.of(&me.props).0,
            effort: data.effort.of(&me.props).0,
        })
    })
}

/// The first of them that `suits` and that can be paid for.
pub(super) fn affordable<'a>(
    me: &'a Object,
    world: &'a World,
    suits: impl Fn(&Move) -> bool,
) -> Option<Choice<'a>> {
    choices(me, world)
        .find(|choice| suits(choice.data) && me.can_afford(choice.name, Tick(world.tick.0 + 1)))
}

pub(crate) fn action_for(me: &Object, world: &World, wanted: &Control) -> Option<usize> {
    me.controls(&world.catalogue)
        .find(|(_, control)| *control == wanted)
        .map(|(action, _)| action)
}

/// [`content::Kind::blows`] for each move that it has seen, since finding those poses a figure.
#[derive(Default)]
pub(super) struct ReachCache(BTreeMap<KindId, BTreeMap<String, Blows>>);

/// The moment and the reach of each.
type Blows = Arc<[(f32, f32)]>;

impl ReachCache {
    pub fn blows(&mut self, object: &Object, name: &str) -> Blows {
        if let Some(known) = self
            .0
            .get(&object.kind.id)
            .and_then(|moves| moves.get(name))
        {
            return known.clone();
        }
        let blows: Arc<[_]> = object.kind.blows(name, &object.props).into();
        // A blade that is put away for now has no reach.
        if blows.iter().all(|(_, reach)| *reach > 0.0) {
            let moves = self.0.entry(object.kind.id.clone()).or_default();
            moves.insert(name.into(), blows.clone());
        }
        blows
    }
}
