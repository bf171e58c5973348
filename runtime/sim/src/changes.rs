//! The changes that moves, projectiles and mods all make to the world, each keeping its indexes
//! true and telling mods what they should hear.

use std::collections::BTreeSet;
use std::sync::Arc;

use content::{ModId, Moment, Placement};
use glam::Vec3;

use crate::compass::level;
use crate::event::{Event, Harm, Hit, Hurt};
use crate::fight::Fight;
use crate::object::{Object, ObjectId};
use crate::signs::Cue;

use crate::world::World;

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
            self.neighbours.insert(id, level(object.at));
        }
        self.are_solids_stale |= object.kind.is_physical();
        self.objects.push(object);
        self.untold.push(Event::Spawned(id));
        self.objects.len() - 1
    }

    /// All at once, as it costs a pass over every object. Players stay.
    pub(crate) fn remove(&mut self, ids: &BTreeSet<ObjectId>) {
        if ids.is_empty() {
            return;
        }
        let is_going = |object: &mut Object| {
            ids.contains(&object.id) && self.players.iter().all(|player| player.body != object.id)
        };
        for object in self.objects.extract_if(.., is_going) {
            self.neighbours.remove(object.id, level(object.at));
            self.are_solids_stale |= object.kind.is_physical();
            self.untold.push(Event::Removed(object.id));
        }
    }

    /// Takes away all that a mod has spawned, shown and published.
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
        }
        self.goals.retain(|goal| goal.owner != *id);
        self.values.remove(id);
    }

    /// Builds the solids again, if any has come, gone or moved.
    pub(crate) fn settle_solids(&mut self) {
        if std::mem::take(&mut self.are_solids_stale) {
            self.solids = Arc::new(self.solids.renewed(&self.objects));
            let lives = self.objects.iter_mut().filter_map(|o| o.life.as_mut());
            lives.for_each(|life| life.leeway = 0.0);
        }
    }

    /// For a body that has walked there.
    pub(crate) fn relocate(&mut self, index: usize, to: Vec3) {
        let object = &mut self.objects[index];
        self.neighbours
            .relocate(object.id, level(object.at), level(to));
        object.at = to;
    }

    /// For anything, without its passing through the space between.
    pub(crate) fn put(&mut self, index: usize, at: Vec3, yaw: f32) {
        let object = &mut self.objects[index];
        (object.yaw, object.placed) = (yaw, self.tick);
        self.are_solids_stale |= object.kind.is_physical();
        match &mut object.life {
            Some(life) => {
                (life.falling, life.leeway, life.depth) = (0.0, 0.0, self.solids.depth(at));
                life.acting
                    .iter_mut()
                    .for_each(|acting| acting.stood = (at, yaw));
                self.relocate(index, at);
            }
            None => object.rest_at(at, yaw),
        }
    }

    pub(crate) fn cue(&mut self, index: usize, moment: Moment) {
        let object = &self.objects[index];
        if self.cues.len() < MOST_CUES {
            self.cues.push(Cue {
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
        let mut hits = std::mem::take(&mut self.incoming);
        hits.retain(|hit| {
            self.object(hit.target)
                .is_some_and(|target| target.living().is_some())
        });
        self.incoming = hits;
    }

    /// Unless an earlier hit has felled its target.
    pub(crate) fn land(&mut self, hit: Hit) {
        let index = self.index_of(hit.target);
        let Some(index) = index.filter(|&index| self.objects[index].living().is_some()) else {
            return;
        };
        if !hit.force.is_blocked {
            self.objects[index]
                .life
                .iter_mut()
                .for_each(|life| life.struck = Some(self.tick));
            self.cue(index, Moment::Struck);
            self.shake(&hit, index);
        }
        let (damage, attacker, how) = (hit.damage, hit.attacker, Hurt::Hit(hit.cause.clone()));
        self.untold.push(Event::Hit(hit));
        self.harm(index, damage, Some(attacker), how);
    }

    pub(crate) fn harm(&mut self, index: usize, amount: f32, killer: Option<ObjectId>, how: Hurt) {
        let victim = &self.objects[index];
        if let Some(life) = victim.life.as_ref().filter(|life| life.health.now > 0.0)
            && amount > 0.0
            && self.is_player(victim.id)
        {
            let by = killer.and_then(|id| Some(self.object(id)?.kind.id.clone()));
            self.harms.push(Harm {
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
            (life.acting, life.pace) = (None, 0.0);
            life.fight = Fight {
                died: Some(self.tick),
                ..Fight::default()
            };
            self.untold.push(Event::Death {
                object: *id,
                killer,
            });
            self.cue(index, Moment::Felled);
        }
    }

    pub(crate) fn revive(&mut self, index: usize) {
        if let Some(life) = &mut self.objects[index].life {
            life.health.now = life.health.most;
            (life.acting, life.fight) = (None, Fight::default());
            let (home, yaw) = life.home;
            self.put(index, home, yaw);
        }
    }
}
