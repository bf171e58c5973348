//! A world in play taking on edits to its room and its mods. What an edit changed is changed, and
//! all that play has done is kept.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use content::{Catalogue, Layout, Placement};

use crate::compass::level;
use crate::object::Object;
use crate::world::World;

/// `begun` is the layout that the world has had until now.
pub(crate) fn remake(
    world: &mut World,
    begun: &Layout,
    layout: &Layout,
    catalogue: Arc<Catalogue>,
) {
    let (old, new) = (by_name(begun), by_name(layout));
    let mut gone = BTreeSet::new();
    for index in 0..world.objects.len() {
        let object = &world.objects[index];
        let as_made = |kind| Placement::usual(kind, object.at);
        let seat = world
            .players
            .iter()
            .position(|player| player.body == object.id);
        let placements = match (seat, &object.maker) {
            (Some(seat), _) => {
                [begun, layout].map(|layout| layout.starts().iter().cycle().nth(seat).cloned())
            }
            (None, Some(_)) => {
                [Some(&object.kind), catalogue.kind(&object.kind.id)].map(|kind| kind.map(as_made))
            }
            (None, None) => [&old, &new].map(|placed| placed.get(&*object.name).copied().cloned()),
        };
        let [Some(was), Some(is)] = placements else {
            gone.insert(object.id);
            continue;
        };
        let is_moved =
            seat.is_none() && object.maker.is_none() && (was.at, was.yaw) != (is.at, is.yaw);
        let object = &mut world.objects[index];
        world.neighbours.remove(object.id, level(object.at));
        adopt(object, &was, &is);
        if object.life.is_some() {
            world.neighbours.insert(object.id, level(object.at));
        }
        if is_moved {
            world.put(index, is.at, is.yaw);
        }
    }
    world.remove(&gone);
    for added in layout
        .placements
        .iter()
        .filter(|placed| !old.contains_key(&*placed.name))
    {
        world.spawn(added, None);
    }

    world.faults.clear();
    world.goals.retain(|goal| catalogue.has_mod(&goal.owner));
    for player in &mut world.players {
        player.hud.retain(|shown| catalogue.has_mod(&shown.owner));
    }
    world.room.clone_from(&layout.name);
    world.atmosphere = layout.atmosphere;
    world.owner = layout.starts()[0].kind.id.owner();
    world.catalogue = catalogue;
    world.are_solids_stale = true;
    world.settle_solids();
}

fn by_name(layout: &Layout) -> BTreeMap<&str, &Placement> {
    layout
        .placements
        .iter()
        .map(|placed| (&*placed.name, placed))
        .collect()
}

/// `was` and `is` are the object as it would be made before the edit and after.
fn adopt(object: &mut Object, was: &Placement, is: &Placement) {
    let mut props = is.props.clone();
    for (name, value) in object.props.iter() {
        let was_set_by_a_mod = was.props.get(name) != Some(value);
        if was_set_by_a_mod
            && is
                .kind
                .props
                .get(name)
                .is_some_and(|property| property.allows(value))
        {
            props.set(name, value.clone());
        }
    }
    (object.kind, object.scale, object.props) = (is.kind.clone(), is.scale, props);
    object.refit();
    if let Some(life) = object
        .life
        .as_mut()
        .filter(|_| (was.at, was.yaw) != (is.at, is.yaw))
    {
        life.home = (is.at, is.yaw);
    }
}
