//! A door or an exit whose flags can never be set, as when its key is behind it.

use std::collections::{BTreeMap, BTreeSet};

use content::{Problem, Room};
use playthrough::Setup;
use sim::Object;

use super::exploration::Exploration;
use super::wiring::flags_set_by;
use crate::checks::CheckInput;

/// Each is loaded, so only this many are looked at.
const MOST_ROOMS: usize = 64;

/// The flags that keep `thing` from working, though a player can get to it.
pub fn lacking(exploration: &Exploration, thing: &Object) -> Vec<String> {
    match exploration.reached.contains(&thing.id) {
        true => exploration.wiring.lacking(thing),
        false => Vec::new(),
    }
}

/// One for each flag that such a thing lacks.
pub fn problems(survey: &CheckInput, exploration: &Exploration) -> Vec<Problem> {
    let objects = || survey.layout.placements.iter().zip(&survey.world.objects);
    let mut setters = BTreeMap::new();
    for (_, object) in objects() {
        for flag in flags_set_by(&survey.world.catalogue, &object.kind, &object.props) {
            setters.entry(flag).or_insert(object);
        }
    }
    let mut found = Vec::new();
    for (placed, lock, switch) in
        objects().filter_map(|(placed, lock)| Some((placed, lock, lock.kind.switch.as_ref()?)))
    {
        for flag in lacking(exploration, lock) {
            let (spot, name) = (survey.property_spot(placed, &switch.when), &placed.name);
            found.push(match setters.get(&flag) {
                None => spot.warning(format!("`{name}` needs the flag `{flag}`, which nothing sets")).help("add a key that sets it, here or in a room that leads here"),
                Some(setter) if setter.id == lock.id => spot.warning(format!("`{name}` can never be opened: it needs the flag `{flag}`, which only it sets")).help("put its key somewhere else"),
Some(setter) => spot.warning(format!("`{name}` can never be opened: it needs the flag `{flag}` from `{}`, which the player can't reach or use until it is open", setter.name))
                        .help(format!("move `{}` to the near side of `{name}`", setter.name)),
            });
        }
    }
    found
}

/// Those that can be set in the rooms beside this one from which exits lead here.
pub fn flags_from_other_rooms(survey: &CheckInput) -> BTreeSet<String> {
    let loaded = survey
        .setup
        .neighbours()
        .into_iter()
        .take(MOST_ROOMS)
        .filter_map(|id| survey.setup.room_named(&id).ok());
    let mut others: Vec<_> = loaded
        .filter(|other| other.layout.id != survey.layout.id)
        .collect();
    let (mut leading_here, mut flags) =
        (BTreeSet::from([survey.layout.id.clone()]), BTreeSet::new());
    let leads_to = |from: &Setup, rooms: &BTreeSet<String>| {
        let mut names = from
            .layout
            .placements
            .iter()
            .filter_map(|placed| Some(placed.kind.exit.as_ref()?.to.of(&placed.props)));
        names.any(|name| rooms.contains(&Room::id_beside(&name, &from.layout.id)))
    };
    // An exit of this room's may lead to a key, and another back again.
    while let Some(place) = others
        .iter()
        .position(|other| leads_to(other, &leading_here))
    {
        let other = others.swap_remove(place);
        flags.extend(
            other
                .layout
                .placements
                .iter()
                .flat_map(|placed| flags_set_by(&other.catalogue, &placed.kind, &placed.props)),
        );
        leading_here.insert(other.layout.id.clone());
    }
    flags
}
