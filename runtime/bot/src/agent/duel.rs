//! Fighting as a player who has a way to evade: answering each wind-up, and attacking between them.

use std::collections::BTreeMap;

use content::{Control, Window};
use glam::Vec2;
use rand_core::Rng;
use rand_pcg::Pcg32;
use sim::{Input, Object, ObjectId, Tick, World, level, turn_between, turn_towards, yaw_of};

use super::move_choice::{Choice, ReachCache, action_for, affordable, choices};
use super::skill::SkillProfile;
use super::threats::{self, AWARENESS, Threat};
use super::{AIM, TURNING};

/// Metres within which it fights a foe that hasn't turned on it.
const PROVOKED: f32 = 4.0;
/// Metres from every foe at which it is safe to heal, and beyond which a shot is worth its cost.
const SAFE: f32 = 4.5;
/// Metres of drop that it won't step off to get at a foe who is no lower than itself.
const BRINK: f32 = 1.5;
/// Seconds before a blow at which it raises its guard.
const BRACING: f32 = 0.45;

#[derive(Clone, Copy, PartialEq)]
enum Reply {
    Evade,
    Parry,
    Block,
    Unseen,
}

/// What it has made up its mind to do about one blow.
#[derive(Clone, Copy)]
struct Plan {
    reply: Reply,
    /// Seconds.
    early: f32,
    is_greedy: bool,
}

pub(super) struct Duel {
    pub lore: ReachCache,
    chance: Pcg32,
    plans: BTreeMap<(ObjectId, usize), Plan>,
    /// When it will take the chance to attack that it has now, and whether with its heaviest move.
    strike: Option<(Tick, bool)>,
    /// Whether it is waiting for its effort to come back.
    is_winded: bool,
}

/// One tick of it.
struct Moment<'a> {
    world: &'a World,
    me: &'a Object,
    habits: &'a SkillProfile,
    /// The threats that the bot has noticed, soonest first.
    threats: Vec<(Threat, Plan)>,
}

impl Duel {
    pub fn new(chance: Pcg32) -> Self {
        Self {
            lore: ReachCache::default(),
            chance,
            plans: BTreeMap::new(),
            strike: None,
            is_winded: false,
        }
    }

    fn roll(&mut self) -> f32 {
        self.chance.next_u32() as f32 / u32::MAX as f32
    }

    /// Fills in `input` if there is a fight on, or a wound to see to.
    pub fn fight(
        &mut self,
        world: &World,
        me: &Object,
        habits: &SkillProfile,
        input: &mut Input,
    ) -> Option<()> {
        let evasion = choices(me, world).find(|choice| is_evasion(choice.data))?;
        let threats = self.notice(world, me, habits);
        let now = Moment {
            world,
            me,
            habits,
            threats,
        };
        let near = world
            .near(level(me.at), AWARENESS)
            .filter(|foe| me.opposes(foe));
        let engaged = near.filter(|foe| {
            (foe.target() == Some(me.id) || foe.at.distance(me.at) < PROVOKED)
                && world.sees(me, foe)
        });
        let foe = engaged.min_by(|a, b| a.at.distance(me.at).total_cmp(&b.at.distance(me.at)));
        let way = foe.map(|foe| level(foe.at - me.at));
        if let Some(way) = now
            .threats
            .first()
            .filter(|(_, plan)| plan.reply != Reply::Evade)
            .map(|(threat, _)| threat.way)
            .or(way)
        {
            input.gaze.yaw = turn_towards(input.gaze.yaw, yaw_of(way), TURNING * Tick::SECONDS);
        }
        (now.reply(input).or_else(|| now.heal(foe, input)))
            .or_else(|| self.press(&now, foe?, evasion.effort, input))
    }

    fn notice(&mut self, world: &World, me: &Object, habits: &SkillProfile) -> Vec<(Threat, Plan)> {
        let (old, temper) = (std::mem::take(&mut self.plans), habits.temper);
        let planned = threats::gather(world, me, &mut self.lore)
            .into_iter()
            .filter(|threat| threat.seen >= habits.reaction.min(0.35))
            .map(|threat| {
                let plan = old.get(&threat.id).copied().unwrap_or_else(|| {
                    let (sight, taste) = (self.roll(), self.roll());
                    let reply = match taste {
                        _ if sight > temper.notices => Reply::Unseen,
                        _ if taste < temper.parries && threat.is_parryable => Reply::Parry,
                        _ if taste > 1.0 - temper.blocks && threat.is_blockable => Reply::Block,
                        _ => Reply::Evade,
                    };
                    Plan {
                        reply,
                        early: (self.roll() - self.roll()) * temper.slop,
                        is_greedy: self.roll() < temper.greed,
                    }
                });
                self.plans.insert(threat.id, plan);
                (threat, plan)
            });
        planned
            .filter(|(_, plan)| plan.reply != Reply::Unseen)
            .collect()
    }

    /// Closes with `foe`, and attacks when it can afford to.
    fn press(&mut self, now: &Moment, foe: &Object, evasion: f32, input: &mut Input) -> Option<()> {
        let Moment {
            world, me, habits, ..
        } = *now;
        let (way, metres) = level(foe.at - me.at).normalize_and_length();
        if let Some(critical) = affordable(me, world, |action| world.victim(me, action).is_some()) {
            input.press(critical.action);
            return Some(());
        }
        let mut attacks: Vec<_> = choices(me, world)
            .filter(|choice| {
                choice.data.critical.is_none() && !self.lore.blows(me, choice.name).is_empty()
            })
            .collect();
        attacks.sort_by(|a, b| a.effort.total_cmp(&b.effort));
        let (light, heavy) = (*attacks.first()?, *attacks.last()?);
        let reach = self.lore.blows(me, light.name)[0].1 * 0.85 + foe.living()?.radius.0 / 2.0;
        let effort = me.life.as_ref()?.effort;
        let spare = effort.now - habits.temper.reserve * evasion;
        self.is_winded = spare < light.effort || self.is_winded && effort.now < 0.7 * effort.most;

        let (due, wants_heavy) = match self.strike {
            Some(strike) => strike,
            None => (
                world.tick.after(habits.reaction * (0.5 + self.roll())),
                self.roll() < 0.25,
            ),
        };
        let shot = affordable(me, world, |action| !action.shots.is_empty())
            .filter(|shot| spare >= shot.effort && (metres > SAFE || wants_heavy));
        let is_reeling = foe.under_way().is_some_and(|(action, progress)| {
            !action.is_attack()
                && (1.0 - progress) * action.seconds.of(&foe.props).0 > heavy.commitment()
        });
        let blow = if spare >= heavy.effort && (is_reeling || wants_heavy) {
            heavy
        } else {
            light
        };
        let attack = shot
            .or((me.distance_to(foe) <= reach).then_some(blow))
            .filter(|attack| !self.is_winded && now.has_time_for(attack));
        let is_aimed = turn_between(input.gaze.yaw, yaw_of(way)).abs() <= AIM / 4.0;
        let is_ready = me.under_way().is_none_or(|(action, progress)| {
            action
                .combo
                .as_ref()
                .is_some_and(|combo| progress >= combo.opens.0)
        });
        self.strike = attack.map(|_| (due, wants_heavy));
        if let Some(attack) = attack.filter(|_| is_aimed && is_ready && world.tick >= due) {
            input.press(attack.action);
            self.strike = None;
        }

        // A foe that it can't walk straight to, it goes to as it would to a goal.
        let solids = &world.collision.solids;
        let ahead = me.at + glam::Vec3::new(way.x, 0.0, way.y) * metres.min(1.0);
        let is_at_brink =
            solids.floor_at(ahead) < me.at.y.min(foe.at.y) - BRINK && solids.depth(ahead) == 0.0;
        if attack.is_none()
            && me.distance_to(foe) > reach
            && (me.height_apart(foe) > 0.0 || is_at_brink)
        {
            return None;
        }
        if self.is_winded && metres < SAFE {
            input.steer(-way);
        } else if metres > reach * 0.9 {
            let knees = glam::Vec3::Y * 0.6;
            let clear = solids.reach(
                me.at + knees,
                glam::Vec3::new(way.x, 0.0, way.y),
                0.25,
                metres,
            );
            if clear < metres - 0.3 && attack.is_none() {
                return None;
            }
            input.steer(way);
        }
        Some(())
    }
}

fn is_evasion(action: &content::Move) -> bool {
    action.invulnerable.is_some() && action.critical.is_none()
}

impl Moment<'_> {
    /// Whether it could make a move, and still answer the next blow that it means to.
    fn has_time_for(&self, choice: &Choice) -> bool {
        let busy = self.me.under_way().map_or(0.0, |(action, progress)| {
            (action.cancel.map_or(1.0, |at| at.0) - progress).max(0.0)
                * action.seconds.of(&self.me.props).0
        });
        self.threats
            .iter()
            .all(|(threat, plan)| plan.is_greedy || threat.due > busy + choice.commitment() + 0.15)
    }

    /// Evades, parries or blocks the next blow, if it is time to.
    fn reply(&self, input: &mut Input) -> Option<()> {
        let (threat, plan) = self.threats.first()?;
        let middle = |choice: &Choice, window: Option<Window>| {
            window.map_or(0.0, |window| {
                choice.seconds * (window.opens + window.closes) / 2.0
            })
        };
        let parry = affordable(self.me, self.world, |action| action.parries.is_some())
            .filter(|_| plan.reply == Reply::Parry);
        let evasion =
            affordable(self.me, self.world, is_evasion).filter(|_| plan.reply != Reply::Block);
        match parry
            .map(|parry| (parry, parry.data.parries))
            .or(evasion.map(|evasion| (evasion, evasion.data.invulnerable)))
        {
            Some((choice, window)) => {
                (threat.due <= middle(&choice, window) + plan.early && !self.me.is_invulnerable())
                    .then_some(())?;
                // Past its foe's side, so as to come up within reach of it.
                let towards = threat.way.normalize_or(Vec2::Y);
                let side = if threat
                    .id
                    .0
                    .0
                    .wrapping_add((self.world.tick.0 >> 8) as u32)
                    .is_multiple_of(2)
                {
                    1.0
                } else {
                    -1.0
                };
                input.steer((towards.perp() * side + towards * 0.6).normalize());
                // A press would be held through the rest of a move, and come out too late.
                let is_free = self.me.under_way().is_none_or(|(action, progress)| {
                    action.cancel.is_some_and(|at| progress >= at.0)
                });
                is_free.then(|| input.press(choice.action));
            }
            None => {
                (threat.due <= BRACING && threat.is_blockable).then_some(())?;
                input
                    .held
                    .insert(action_for(self.me, self.world, &Control::Guard)?);
            }
        }
        Some(())
    }

    /// Heals if it needs to and dares; otherwise backs away until it does.
    fn heal(&self, foe: Option<&Object>, input: &mut Input) -> Option<()> {
        let health = self.me.life.as_ref()?.health;
        let cure = affordable(self.me, self.world, |action| action.heals.is_some())
            .filter(|_| health.now < health.most * self.habits.temper.heals_at)?;
        let is_safe = foe.is_none_or(|foe| {
            let recovering = foe.under_way().map_or(0.0, |(action, progress)| {
                (1.0 - progress) * action.seconds.of(&foe.props).0
            });
            foe.at.distance(self.me.at) > SAFE || recovering > cure.commitment() / 2.0
        });
        if is_safe && self.has_time_for(&cure) && self.me.under_way().is_none() {
            input.press(cure.action);
        }
        if let Some(foe) = foe {
            input.steer(level(self.me.at - foe.at).normalize_or_zero());
        }
        Some(())
    }
}
