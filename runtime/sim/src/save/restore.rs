//! A saved world going on, in a room and with mods that may have been edited. What an edit changed
//! is changed, and all that play has done is kept.

use std::sync::Arc;

use content::{Catalogue, Layout, Placement};

use super::stored_world::{StoredWorld, by_name};
use crate::mods::ModState;
use crate::mods::storage::Storage;
use crate::mods::stored::ModOwnedState;
use crate::navigation::Navigation;
use crate::world::event::Event;
use crate::world::room_cache::RoomCache;
use crate::world::seats::start_of;
use crate::world::stored::StoredObject;
use crate::world::{Outcome, World};

impl StoredWorld {
    pub(crate) fn restore(
        &self,
        layout: &Layout,
        catalogue: Arc<Catalogue>,
        cache: &RoomCache,
        is_unchanged: bool,
    ) -> (World, ModOwnedState) {
        let (mut world, left_out) = self.populate(layout, catalogue);
        world.collision.solids = cache
            .solids_among(layout, world.travel.first_id, &world.objects)
            .into();
        world.navigation = Navigation::new(world.collision.solids.clone(), cache.navigation());
        if is_unchanged {
            self.navigation.restore(&mut world);
        } else {
            world.forget_leeway();
        }
        (world, left_out)
    }

    /// As `restore`, but for the solids.
    pub(crate) fn populate(
        &self,
        layout: &Layout,
        catalogue: Arc<Catalogue>,
    ) -> (World, ModOwnedState) {
        let (mut unseen, mut left_out) = (by_name(layout), ModOwnedState::default());
        let mut world = self.emptied(layout, catalogue.clone());
        for saved in &self.mod_owned.objects {
            let seat = self
                .players
                .iter()
                .find(|player| player.body == saved.id)
                .map(|player| player.first_seat);
            let kind = catalogue.kind(&saved.kind);
            let placement = match (seat, &saved.maker) {
                (Some(seat), _) => Some(start_of(layout, seat).clone()),
                (None, None) => unseen.remove(&*saved.name).cloned(),
                (None, Some(_)) => kind.map(|kind| Placement::usual(kind, saved.at)),
            };
            match (&placement, saved.is_left_out) {
                (Some(_), true) => world.pending_events.push(Event::Spawned(saved.id)),
                (None, false) => world.pending_events.push(Event::Removed(saved.id)),
                _ => {}
            }
            match placement {
                Some(placement) => saved.enter(&mut world, &placement),
                None if kind.is_none() => left_out.objects.push(StoredObject {
                    is_left_out: true,
                    ..saved.clone()
                }),
                None => {}
            }
        }
        for (name, kind) in &self.mod_owned.gone {
            if unseen.remove(&**name).is_none() && catalogue.kind(kind).is_none() {
                left_out.gone.push((name.clone(), kind.clone()));
            }
        }
        for added in &layout.placements {
            if unseen.contains_key(&*added.name) {
                world.spawn(added, None);
            }
        }
        world.collision.changed.clear();
        self.reopen(&mut world, &mut left_out);
        self.mod_owned.restore(&mut world, &mut left_out);
        (world, left_out)
    }

    /// A win that came only because a foe was left out is taken back when it returns.
    fn reopen(&self, world: &mut World, left_out: &mut ModOwnedState) {
        let mut bodies = self
            .mod_owned
            .objects
            .iter()
            .filter(|saved| saved.is_left_out && saved.life.is_some());
        if self.mod_owned.was_undecided && bodies.any(|saved| world.object(saved.id).is_some()) {
            world.outcome = Outcome::Playing;
        }
        let is_undecided = self.mod_owned.was_undecided || world.outcome == Outcome::Playing;
        left_out.was_undecided =
            is_undecided && left_out.objects.iter().any(|saved| saved.life.is_some());
    }

    /// With no objects, and nothing else that is some mod's.
    fn emptied(&self, layout: &Layout, catalogue: Arc<Catalogue>) -> World {
        World {
            tick: self.tick,
            next_id: self.next_id,
            players: self.players.iter().map(Into::into).collect(),
            pending_events: self.pending_events.clone(),
            outcome: self.outcome,
            combat: (&self.combat).into(),
            mechanisms: (&self.mechanisms).into(),
            presentation: (&self.presentation).into(),
            travel: (&self.travel).into(),
            mods: ModState {
                storage: Storage {
                    values: self.written.clone(),
                    written: self.written.clone(),
                    ..Storage::default()
                },
                ..ModState::default()
            },
            ..World::empty(layout, catalogue, self.seed)
        }
    }
}
