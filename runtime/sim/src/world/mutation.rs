//! The changes that moves, projectiles and mods all make to the world, each keeping its indexes
//! true and telling mods what they should hear.

use std::collections::BTreeSet;

use content::{ModId, Moment, Placement};
use glam::Vec3;

use super::angles::level;
use super::event::{Event, HealthLoss, Hit, LossCause};
use super::object::{Object, ObjectId};
use crate::combat::state::CombatState;
use crate::presentation::appearance::attached_to;
use crate::presentation::effects::VisualCue;

use super::World;

/// In the last few seconds. More could not be told apart.
const MOST_CUES: usize = 1024;

impl World {
    /// Gives its index.
    pub(crate) fn spawn(&mut self, placement: &Placement, maker: Option<&ModId>) -> usize {
        let id = self.next_id;
        self.next_id.0 += 1;
        let mut object = Object::placed(id, placement);
        if maker.is_some() {
            object.name = format!("{}#{}", object.kind.id.name(), id.0).into();
            object.maker = maker.cloned();
        }
        if object.life.is_some() {
            self.grid.insert(id, level(object.at));
        }
        self.objects.push(object);
        self.note_change(self.objects.len() - 1);
        self.pending_events.push(Event::Spawned(id));
        self.objects.len() - 1
    }

    /// All at once, as it costs a pass over every object. Players stay, and what is attached to an object goes with it.
    pub(crate) fn remove(&mut self, ids: &BTreeSet<ObjectId>) {
        if ids.is_empty() {
            return;
        }
        let mut gone = BTreeSet::new();
        let is_going = |object: &mut Object| {
            ids.contains(&object.id) && self.players.iter().all(|player| player.body != object.id)
        };
        for object in self.objects.extract_if(.., is_going) {
            self.grid.remove(object.id, level(object.at));
            if object.kind.is_physical() {
                self.collision.changed.insert(object.id);
            }
            self.pending_events.push(Event::Removed(object.id));
            gone.insert(object.id);
        }
        self.presentation
            .labels
            .retain(|label| label.pin.object.is_none_or(|id| !gone.contains(&id)));
        self.remove_all_attached_to(gone);
    }

    fn remove_all_attached_to(&mut self, holders: BTreeSet<ObjectId>) {
        let attached = attached_to(
            holders,
            self.objects
                .iter()
                .filter_map(|object| Some((object.id, object.holder()?))),
        );
        self.remove(&attached);
    }

    /// Takes away all that a mod has spawned, shown, changed and published.
    pub(crate) fn clear_work_of(&mut self, id: &ModId) {
        let made = (self.objects.iter()).filter(|object| object.maker.as_ref() == Some(id));
        let made: BTreeSet<_> = made.map(|object| object.id).collect();
        if !made.is_empty() {
            self.remove(&made);
            self.settle_solids();
        }
        for player in &mut self.players {
            player.hud.retain(|shown| shown.owner != *id);
            player.menu.take_if(|menu| menu.owner == *id);
            player.camera.retain(|owner| owner != id);
        }
        self.presentation.labels.retain(|label| label.owner != *id);
        self.presentation.environment.forget(id);

        self.mods.goals.retain(|goal| goal.owner != *id);
        self.mods.values.remove(id);
    }

    /// For a body that has walked there.
    pub(crate) fn relocate(&mut self, index: usize, to: Vec3) {
        let object = &mut self.objects[index];
        self.grid.relocate(object.id, level(object.at), level(to));
        object.at = to;
    }

    /// For a body that a solid has moved there. It looks for a floor in the next tick.
    pub(crate) fn displace(&mut self, index: usize, to: Vec3) {
        self.relocate(index, to);
        if let Some(life) = &mut self.objects[index].life {
            (life.leeway, life.depth) = (0.0, self.collision.solids.depth(to));
            if !life.roams {
                life.falling = life.falling.max(f32::EPSILON);
            }
        }
    }

    /// For anything, without its passing through the space between.
    pub(crate) fn put(&mut self, index: usize, at: Vec3, yaw: f32) {
        let object = &mut self.objects[index];
        (object.yaw, object.placed) = (yaw, self.tick);
        match &mut object.life {
            Some(life) => {
                (life.falling, life.leeway, life.depth) =
                    (0.0, 0.0, self.collision.solids.depth(at));
                (life.velocity, life.momentum) = Default::default();
                if let Some(active_move) = &mut life.active_move {
                    active_move.stood = (at, yaw);
                }
                self.relocate(index, at);
            }
            None => object.rest_at(at, yaw),
        }
        self.note_change(index);
    }

    pub(crate) fn cue(&mut self, index: usize, moment: Moment) {
        let object = &self.objects[index];
        if self.presentation.cues.len() < MOST_CUES {
            self.presentation.cues.push(VisualCue {
                tick: self.tick,
                moment,
                object: object.id,
                kind: object.kind.id.clone(),
                at: object.at,
            });
        }
    }

    /// So that every incoming hit that a mod sees has a living target.
    pub(crate) fn drop_idle_hits(&mut self) {
        let mut hits = std::mem::take(&mut self.combat.incoming);
        hits.retain(|hit| {
            self.object(hit.target)
                .is_some_and(|target| target.living().is_some())
        });
        self.combat.incoming = hits;
    }

    /// Unless an earlier hit has felled its target.
    pub(crate) fn land(&mut self, hit: Hit) {
        let index = self.index_of(hit.target);
        let Some(index) = index.filter(|&index| {
            self.objects[index].living().is_some() && !self.is_sheltered(hit.target)
        }) else {
            return;
        };
        self.objects[index].provoke(hit.attacker);
        if !hit.force.is_blocked {
            if let Some(life) = &mut self.objects[index].life {
                life.struck = Some(self.tick);
            }
            self.cue(index, Moment::Struck);
            self.shake(&hit, index);
        }
        let (damage, attacker, how) = (hit.damage, hit.attacker, LossCause::Hit(hit.cause.clone()));
        self.pending_events.push(Event::Hit(hit));
        self.harm(index, damage, Some(attacker), how);
    }

    pub(crate) fn harm(
        &mut self,
        index: usize,
        amount: f32,
        killer: Option<ObjectId>,
        how: LossCause,
    ) {
        let victim = &self.objects[index];
        if let Some(life) = victim.life.as_ref().filter(|life| life.health.now > 0.0)
            && amount > 0.0
            && self.is_player(victim.id)
        {
            let by = killer.and_then(|id| Some(self.object(id)?.kind.id.clone()));
            self.combat.losses.push(HealthLoss {
                at: victim.at,
                by,
                how,
                dealt: amount,
                health: life.health,
            });
        }
        let Object { id, life, .. } = &mut self.objects[index];
        let Some(life) = life.as_mut().filter(|life| life.health.now > 0.0) else {
            return;
        };
        life.health.add(-amount);
        if life.health.now == 0.0 {
            (life.active_move, life.pace) = (None, 0.0);
            life.fight = CombatState {
                died: Some(self.tick),
                ..CombatState::default()
            };
            self.pending_events.push(Event::Death {
                object: *id,
                killer,
            });
            self.cue(index, Moment::Felled);
        }
    }

    pub(crate) fn revive(&mut self, index: usize) {
        self.mechanisms.signals.remove(&self.objects[index].id);
        if let Some(life) = &mut self.objects[index].life {
            life.health.now = life.health.most;
            (life.active_move, life.fight) = (None, CombatState::default());
            life.mind = life.mind.as_ref().map(|_| Box::default());
            let (home, yaw) = life.home;
            self.put(index, home, yaw);
        }
    }
}
