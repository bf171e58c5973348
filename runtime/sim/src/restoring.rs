//! A saved world going on, in a room and with mods that may have been edited. What an edit changed
//! is changed, and all that play has done is kept.

use std::sync::Arc;

use content::{Catalogue, Layout, Placement, find_property};

use crate::compass::level;
use crate::event::Event;
use crate::neighbours::Neighbours;
use crate::object::Object;
use crate::saved::{Belongings, SavedObject, SavedWorld, by_name, start_of};
use crate::solids::Solids;
use crate::world::{Outcome, World};

impl SavedWorld {
    pub(crate) fn restore(
        &self,
        layout: &Layout,
        catalogue: Arc<Catalogue>,
        is_unchanged: bool,
    ) -> (World, Belongings) {
        let (mut world, left_out) = self.populate(layout, catalogue);
        if is_unchanged {
            world.solids = Solids::of(&world.objects).into();
        } else {
            world.are_solids_stale = true;
            world.settle_solids();
        }
        (world, left_out)
    }

    /// The same, but for the solids.
    pub(crate) fn populate(
        &self,
        layout: &Layout,
        catalogue: Arc<Catalogue>,
    ) -> (World, Belongings) {
        let (mut unseen, mut left_out) = (by_name(layout), Belongings::default());
        let mut world = self.emptied(layout, catalogue.clone());
        for saved in &self.belongings.objects {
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
                (Some(_), true) => world.untold.push(Event::Spawned(saved.id)),
                (None, false) => world.untold.push(Event::Removed(saved.id)),
                _ => {}
            }
            match placement {
                Some(placement) => saved.enter(&mut world, &placement),
                None if kind.is_none() => left_out.objects.push(SavedObject {
                    is_left_out: true,
                    ..saved.clone()
                }),
                None => {}
            }
        }
        for (name, kind) in &self.belongings.gone {
            if unseen.remove(&**name).is_none() && catalogue.kind(kind).is_none() {
                left_out.gone.push((name.clone(), kind.clone()));
            }
        }
        for added in &layout.placements {
            if unseen.contains_key(&*added.name) {
                world.spawn(added, None);
            }
        }
        self.reopen(&mut world, &mut left_out);
        self.share_out(&mut world, &mut left_out);
        (world, left_out)
    }

    /// A win that came only because a foe was left out is taken back when it returns.
    fn reopen(&self, world: &mut World, left_out: &mut Belongings) {
        let mut bodies = self
            .belongings
            .objects
            .iter()
            .filter(|saved| saved.is_left_out && saved.life.is_some());
        if self.belongings.was_undecided && bodies.any(|saved| world.object(saved.id).is_some()) {
            world.outcome = Outcome::Playing;
        }
        let is_undecided = self.belongings.was_undecided || world.outcome == Outcome::Playing;
        left_out.was_undecided =
            is_undecided && left_out.objects.iter().any(|saved| saved.life.is_some());
    }

    /// With none of its belongings.
    fn emptied(&self, layout: &Layout, catalogue: Arc<Catalogue>) -> World {
        World {
            tick: self.tick,
            seed: self.seed,
            room: layout.name.clone(),
            atmosphere: layout.atmosphere,
            soundscape: layout.soundscape.clone(),
            owner: layout.starts()[0].kind.id.owner(),
            objects: Vec::new(),
            next_id: self.next_id,
            players: self.players.clone(),
            incoming: Vec::new(),
            dealt: self.dealt.clone(),
            occupants: self.occupants.clone(),
            events: Vec::new(),
            untold: self.untold.clone(),
            toasts: self.toasts.clone(),
            cues: self.cues.clone(),
            noises: self.noises.clone(),
            goals: Vec::new(),
            values: Default::default(),
            story: self.story.clone(),
            outcome: self.outcome,
            faults: Vec::new(),
            harms: Vec::new(),
            catalogue,
            solids: Arc::default(),
            are_solids_stale: self.are_solids_stale,
            neighbours: Neighbours::default(),
        }
    }

    /// Puts what each mod has shown, set and published in `world`, or leaves it out with its mod.
    fn share_out(&self, world: &mut World, left_out: &mut Belongings) {
        let Belongings {
            hud, goals, values, ..
        } = self.belongings.clone();
        let is_here = |id: &_| world.catalogue.has_mod(id);
        (world.goals, left_out.goals) = goals.into_iter().partition(|goal| is_here(&goal.owner));
        (world.values, left_out.values) = values.into_iter().partition(|(owner, _)| is_here(owner));
        for (body, shown) in hud {
            match world.players.iter_mut().find(|player| player.body == body) {
                Some(player) if is_here(&shown.owner) => player.hud.push(shown),
                _ => left_out.hud.push((body, shown)),
            }
        }
    }
}

impl SavedObject {
    /// `placement` is the object as it would be made now.
    fn enter(&self, world: &mut World, placement: &Placement) {
        let mut props = placement.props.clone();
        for (name, value) in &self.set {
            let property = find_property(&placement.kind.props, name);
            if let Some((name, _)) = property.filter(|(_, property)| property.allows(value)) {
                props.set(name, value.clone());
            }
        }
        let mut object = Object {
            id: self.id,
            name: self.name.clone(),
            kind: placement.kind.clone(),
            at: self.at,
            yaw: self.yaw,
            scale: placement.scale,
            props,
            life: self.life.clone(),
            flight: self.flight.clone(),
            maker: self.maker.clone(),
            placed: self.placed,
            works: self.works.clone(),
        };
        object.refit();
        let home = (placement.at, placement.yaw);
        let is_moved = self.began.is_some_and(|began| began != home);
        if let Some(life) = &mut object.life {
            life.home = if is_moved { home } else { life.home };
            world.neighbours.insert(object.id, level(object.at));
        }
        world.objects.push(object);
        if is_moved && !world.is_player(self.id) {
            world.put(world.objects.len() - 1, home.0, home.1);
        }
    }
}
