//! How much one mod can have in the world at a time.

use std::collections::BTreeMap;
use std::sync::Arc;

use content::{Kind, ModId};

use super::command::{Command, ObjectCommand};
use super::{ModError, ensure};
use crate::presentation::labels::MOST_LABELS;
use crate::presentation::widget::MOST_NODES;
use crate::world::{Player, World};

const MOST_VALUES: usize = 256;
const MOST_GOALS: usize = 64;
const MOST_SPAWNED: usize = 20_000;
const MOST_SPAWNED_SOLIDS: usize = 20_000;
/// On each player's screen.
const MOST_ELEMENTS: usize = 64;

/// Past a limit, what the giver spawned goes with it, as the game could hardly go on among them.
pub(super) fn check_population(
    giver: &ModId,
    made: &[Arc<Kind>],
    world: &mut World,
) -> Result<(), ModError> {
    let own = world.objects.iter().filter(|object| {
        object.maker.as_ref() == Some(giver)
            && object.flight.as_ref().is_none_or(|flight| !flight.is_shot)
    });
    let kinds = own.clone().map(|object| &object.kind).chain(made);
    let (objects, solids) = kinds.fold((0, 0), |(objects, solids), kind| {
        (objects + 1, solids + kind.solid_weight())
    });
    let excess = match (objects > MOST_SPAWNED, solids > MOST_SPAWNED_SOLIDS) {
        (_, true) => format!("{MOST_SPAWNED_SOLIDS} solids in its spawned objects"),
        (true, _) => format!("{MOST_SPAWNED} spawned objects"),
        _ => return Ok(()),
    };
    world.remove(
        &own.filter(|object| !object.is_dead())
            .map(|object| object.id)
            .collect(),
    );
    world.settle_solids();
    Err(ModError(format!("had more than {excess} at once")))
}

/// Checks all else that the commands `given` would leave their giver with.
pub(super) fn check(giver: &ModId, given: &[Command], world: &World) -> Result<(), ModError> {
    let values = world
        .mods
        .values
        .get(giver)
        .into_iter()
        .flat_map(BTreeMap::keys);
    let publishing = given.iter().filter_map(|order| match order {
        Command::Publish(name, _) => Some((name, 1)),
        _ => None,
    });
    ensure(
        stays_within(MOST_VALUES, values.map(|name| (name, 1)), publishing),
        || format!("published more than {MOST_VALUES} values"),
    )?;

    let goals = world.mods.goals.iter().filter(|goal| goal.owner == *giver);
    let setting = given.iter().filter_map(|order| match order {
        Command::SetGoal { name, .. } => Some((name, 1)),
        Command::ClearGoal(name) => Some((name, 0)),
        _ => None,
    });
    ensure(
        stays_within(MOST_GOALS, goals.map(|goal| (&goal.name, 1)), setting),
        || format!("set more than {MOST_GOALS} goals"),
    )?;

    let labels = &world.presentation.labels;
    let labelling = given.iter().filter_map(|order| match order {
        Command::ShowLabel(label) if !label.name.is_empty() => Some((&label.name, 1)),
        Command::HideLabel(name) => Some((name, 0)),
        _ => None,
    });
    // Those with no name give way by themselves.
    let named = labels
        .names_of(giver)
        .filter(|name| !name.starts_with('\0'));
    ensure(
        labels.count_of(giver) + given.len() <= MOST_LABELS
            || stays_within(MOST_LABELS, named.map(|name| (name, 1)), labelling),
        || format!("showed more than {MOST_LABELS} labels"),
    )?;

    (world.players.iter()).try_for_each(|player| check_hud(giver, given, player))
}

fn check_hud(giver: &ModId, given: &[Command], player: &Player) -> Result<(), ModError> {
    let shown = player.hud.iter().filter(|shown| shown.owner == *giver);
    let showing = given.iter().filter_map(|order| match order {
        Command::To(id, ObjectCommand::Show(name, _, element)) if *id == player.body => {
            Some((name, Some(element)))
        }
        Command::To(id, ObjectCommand::Hide(name)) if *id == player.body => Some((name, None)),
        _ => None,
    });
    let is_within = |most, weight: fn(&crate::Element) -> usize| {
        stays_within(
            most,
            shown
                .clone()
                .map(|shown| (&shown.id, weight(&shown.element))),
            showing
                .clone()
                .map(|(name, element)| (name, element.map_or(0, weight))),
        )
    };
    ensure(is_within(MOST_ELEMENTS, |_| 1), || {
        format!("showed more than {MOST_ELEMENTS} HUD elements")
    })?;
    ensure(is_within(MOST_NODES, crate::Element::nodes), || {
        format!("showed more than {MOST_NODES} nodes to one player")
    })
}

/// Whether the `weights` of some named things never come to more than `most`, as each of `changes` sets one.
fn stays_within<'a>(
    most: usize,
    weights: impl Iterator<Item = (&'a String, usize)>,
    changes: impl Iterator<Item = (&'a String, usize)>,
) -> bool {
    let mut changes = changes.peekable();
    if changes.peek().is_none() {
        return true;
    }
    let mut weights: BTreeMap<_, _> = weights.collect();
    let mut total: usize = weights.values().sum();
    changes.all(|(name, weight)| {
        total = total + weight - weights.insert(name, weight).unwrap_or(0);
        total <= most
    })
}
