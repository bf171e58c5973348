//! What a body does about a hit before it lands, and what the hit does to it besides harm.

use content::{Guard, Moment, Move, Reactions, Window};

use glam::Vec3;

use super::moves;
use crate::world::World;
use crate::world::angles::level;
use crate::world::event::{Clash, ClashOutcome, Event, Hit};
use crate::world::object::Object;

impl Object {
    pub fn is_invulnerable(&self) -> bool {
        self.is_within(|action| action.invulnerable)
    }

    fn is_within(&self, window: fn(&Move) -> Option<Window>) -> bool {
        let open = self
            .under_way()
            .and_then(|(action, progress)| Some((window(action)?, progress)));
        open.is_some_and(|(window, progress)| (window.opens..=window.closes).contains(&progress))
    }

    /// Whether it has such a reaction.
    fn react(&mut self, reaction: fn(&Reactions) -> &Option<String>) -> bool {
        let name = self
            .living()
            .and_then(|body| reaction(&body.reactions).clone());
        name.map(|name| moves::force(self, &name)).is_some()
    }

    fn knock_back(&mut self, hit: &Hit) {
        if let Some((body, knockback)) = self.kind.body.as_ref().zip(hit.force.knockback) {
            let away = level(self.at - knockback.from).normalize_or_zero() * knockback.speed;
            let share = 1.0 - body.knockback_resistance.of(&self.props).0;
            self.push(Vec3::new(away.x, knockback.lift, away.y) * share);
        }
    }

    fn freeze(&mut self, ticks: u32) {
        if let Some(life) = &mut self.life {
            life.fight.frozen = life.fight.frozen.max(ticks);
        }
    }
}

impl World {
    /// Leaves what is left of the incoming hits once their targets have dodged, parried, blocked
    /// and absorbed them.
    pub(crate) fn defend(&mut self) {
        let hits = std::mem::take(&mut self.combat.incoming).into_iter();
        self.combat.incoming = hits.filter_map(|hit| self.meet(hit)).collect();
    }

    fn meet(&mut self, mut hit: Hit) -> Option<Hit> {
        let index = self.index_of(hit.target)?;
        let target = &self.objects[index];
        let is_watching = self
            .player(target.id)
            .is_some_and(|player| self.is_watching(player));
        let body = target
            .living()
            .filter(|_| !is_watching && !self.is_sheltered(target.id))?;
        let front = body
            .guard
            .as_ref()
            .map_or(Guard::USUAL_ANGLE, |guard| guard.angle.of(&target.props))
            .0;
        let absorption = body
            .absorbs
            .get(&hit.force.damage_type)
            .map(|share| share.of(&target.props))
            .unwrap_or_default();
        let attacker = self.index_of(hit.attacker);
        if target.is_invulnerable() && !hit.force.is_critical {
            self.clash(&hit, ClashOutcome::Dodged);
            return None;
        } else if let Some(attacker) = attacker
            && hit.force.is_parryable
            && target.is_within(|action| action.parries)
            && target.bearing(self.objects[attacker].at) <= front
        {
            self.objects[attacker].react(|reactions| &reactions.parried);
            // Twice as long as a hit's, since it is the moment of the fight.
            hit.force.stop = (2 * hit.force.stop).min(crate::Tick::PER_SECOND);
            self.hold_still(&hit, index);
            self.clash(&hit, ClashOutcome::Parried);
            self.cue(index, Moment::Parries);
            return None;
        } else if let Some((guard, from)) = target.guard().zip(hit.force.blockable_from)
            && target.bearing(from) <= front
        {
            let (cost, rested) = (
                hit.damage * guard.effort.of(&target.props).0,
                self.tick.after(body.winded.of(&target.props).0),
            );
            (hit.damage, hit.force.is_blocked) =
                (guard.absorbs.of(&target.props).leaves(hit.damage), true);
            let life = self.objects[index].life.as_mut()?;
            life.effort.add(-cost);
            life.fight.rested = rested;
            let is_broken = cost > 0.0
                && life.effort.now == 0.0
                && self.objects[index].react(|reactions| &reactions.guard_broken);
            self.hold_still(&hit, index);
            self.clash(
                &hit,
                if is_broken {
                    ClashOutcome::GuardBroken
                } else {
                    ClashOutcome::Blocked
                },
            );
            self.cue(index, Moment::Blocks);
        }
        hit.damage = absorption.leaves(hit.damage);
        (hit.damage > 0.0 || !hit.force.is_blocked).then_some(hit)
    }

    /// The hit-stop, the knockback and the loss of poise from a hit that has landed, unblocked, on the body at `index`.
    pub(crate) fn shake(&mut self, hit: &Hit, index: usize) {
        self.hold_still(hit, index);
        let (now, target) = (self.tick, &mut self.objects[index]);
        target.knock_back(hit);
        let is_steady = target.is_within(|action| action.steady);
        let Some((body, life)) = target.kind.body.as_ref().zip(target.life.as_mut()) else {
            return;
        };
        let is_held = life
            .doing()
            .is_some_and(|name| body.reactions.opens(name) || body.reactions.pins(name));
        if hit.force.poise == 0.0 || is_steady || is_held {
            return;
        }
        let (lost, until) = life.fight.strain;
        let strain = hit.force.poise + if now < until { lost } else { 0.0 };
        let is_broken = strain >= body.poise.of(&target.props).0;
        life.fight.strain = (
            if is_broken { 0.0 } else { strain },
            now.after(body.composure.of(&target.props).0),
        );
        if is_broken && target.react(|reactions| &reactions.staggered) {
            self.clash(hit, ClashOutcome::Staggered);
        }
    }

    fn hold_still(&mut self, hit: &Hit, target: usize) {
        let attacker = self.index_of(hit.attacker).filter(|_| hit.force.is_melee);
        for index in attacker.into_iter().chain([target]) {
            self.objects[index].freeze(hit.force.stop);
        }
    }

    fn clash(&mut self, hit: &Hit, how: ClashOutcome) {
        self.pending_events.push(Event::Clash(Clash {
            attacker: hit.attacker,
            defender: hit.target,
            how,
        }));
    }
}
