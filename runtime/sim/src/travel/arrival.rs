//! What stays in a room that is left, and what comes into the next. Both are worked out on stored worlds,
//! so that what belongs to a mod that one room lacks is kept as it is in a save.

use std::collections::BTreeSet;
use std::sync::Arc;

use content::{Catalogue, Layout, ModId};

use super::stored::StoredTravel;
use crate::mods::stored::ModOwnedState;
use crate::presentation::appearance::attached_to;
use crate::save::stored_world::StoredWorld;
use crate::world::World;
use crate::world::event::Event;
use crate::world::object::ObjectId;
use crate::world::room_cache::RoomCache;
use crate::world::stored::StoredPlayer;

impl StoredWorld {
    fn bodies(&self) -> BTreeSet<ObjectId> {
        self.players.iter().map(|player| player.body).collect()
    }

    /// The spawned objects that are attached to the players.
    fn held(&self) -> BTreeSet<ObjectId> {
        let spawned = self
            .mod_owned
            .objects
            .iter()
            .filter(|object| object.maker.is_some());
        let links = spawned.filter_map(|object| {
            Some((
                object.id,
                object.appearance.as_ref()?.attachment.as_ref()?.holder,
            ))
        });
        attached_to(self.bodies(), links)
    }

    /// The room as its players leave it.
    #[must_use]
    pub fn left_behind(mut self) -> Self {
        let held = self.held();
        self.mod_owned
            .objects
            .retain(|object| !held.contains(&object.id));
        self.pending_events
            .extend(held.into_iter().map(Event::Removed));
        self.presentation.forget_effects();
        self.travel = StoredTravel {
            first_id: self.travel.first_id,
            ..StoredTravel::default()
        };
        (self.navigation, self.written) = Default::default();
        self
    }

    /// The room of `layout` as it is before anyone has come, to be entered from this one.
    pub fn unvisited(&self, layout: &Layout, catalogue: Arc<Catalogue>, cache: &RoomCache) -> Self {
        World::new(layout, catalogue, cache, self.seed, (0, self.next_id))
            .stored(layout, &ModOwnedState::default())
    }

    /// This room, which is that of `layout`, once the players have come `from` another to the start at `place`.
    #[must_use]
    pub fn entered(mut self, from: &Self, layout: &Layout, place: usize) -> Self {
        self.admit_bodies(from, layout, place);
        let carries = |owner: &ModId| from.travel.luggage.contains_key(owner);
        let before = std::mem::take(&mut self.players);
        for player in &from.players {
            let earlier = before.iter().find(|earlier| earlier.body == player.body);
            let mut arriving =
                StoredPlayer::arriving(player.body, (place, &layout.starts()[place]), earlier);
            arriving.camera.take_from(&player.camera, carries);
            self.players.push(arriving);
        }

        let (here, there, bodies) = (&mut self.mod_owned, &from.mod_owned, from.bodies());
        here.hud
            .retain(|(body, shown)| bodies.contains(body) && !carries(&shown.owner));
        here.hud.extend(
            there
                .hud
                .iter()
                .filter(|(_, shown)| carries(&shown.owner))
                .cloned(),
        );
        here.values.retain(|owner, _| !carries(owner));
        here.values.extend(
            there
                .values
                .clone()
                .into_iter()
                .filter(|(owner, _)| carries(owner)),
        );
        let is_on_a_player =
            |object: Option<ObjectId>| object.is_some_and(|id| bodies.contains(&id));
        let labels = &mut self.presentation.labels;
        labels.retain(|label| !(carries(&label.owner) && is_on_a_player(label.pin.object)));
        let lasting = from.presentation.labels.iter().filter(|label| {
            carries(&label.owner) && is_on_a_player(label.pin.object) && label.pin.seconds.is_none()
        });
        labels.extend(lasting.cloned());

        self.mechanisms.take_flags(&from.mechanisms);
        self.written = from.written.clone();
        self.next_id = self.next_id.max(from.next_id);
        self.travel = StoredTravel {
            ticks_elsewhere: from.run_tick().0.saturating_sub(self.tick.0),
            first_id: self.travel.first_id,
            journeys: from.travel.journeys.saturating_add(1),
            arrived: Some(self.tick),
            luggage: from.travel.luggage.clone(),
            ..StoredTravel::default()
        };
        self
    }

    /// Puts the players' bodies and what they hold in place of those that left. All keep their ids.
    fn admit_bodies(&mut self, from: &Self, layout: &Layout, place: usize) {
        let (before, bodies, held) = (self.bodies(), from.bodies(), from.held());
        let is_coming = |id: &ObjectId| bodies.contains(id) || held.contains(id);
        let objects = &mut self.mod_owned.objects;
        objects.retain(|object| !before.contains(&object.id) && !is_coming(&object.id));
        let start = &layout.starts()[place];
        for mut object in from
            .mod_owned
            .objects
            .iter()
            .filter(|object| is_coming(&object.id))
            .cloned()
        {
            if bodies.contains(&object.id) {
                object.arrive_at(start);
            }
            (object.at, object.placed) = (start.at, self.tick);
            if let Some(appearance) = &mut object.appearance {
                Arc::make_mut(appearance).clip = None;
            }
            objects.push(object);
        }
        objects.sort_by_key(|object| object.id);
        // Mods that start in a room find the players there already.
        if !before.is_empty() {
            let events = &mut self.pending_events;
            events.retain(|event| !matches!(event, Event::Removed(id) if held.contains(id)));
            events.extend(before.difference(&bodies).copied().map(Event::Removed));
            events.extend(bodies.difference(&before).copied().map(Event::Spawned));
        }
    }
}

impl World {
    /// For players who have all come to one start.
    pub(crate) fn spread_players(&mut self) {
        for seat in 0..self.players.len() {
            let Some((first, index)) = self.body_of(0).zip(self.index_of(self.players[seat].body))
            else {
                continue;
            };
            let at = if seat == 0 {
                first.at
            } else {
                self.room_beside(first)
            };
            self.put(index, at, first.yaw);
        }
    }
}
