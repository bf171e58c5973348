//! Values that mods put in place of the usual ones, each eased in and out by itself.
//!
//! Where two mods set one field, the later in load order has its way. When it lets go or is stopped,
//! the earlier mod's value shows again.

use content::ModId;
use glam::{Vec3, Vec4};
use serde::{Deserialize, Serialize};

use crate::world::World;
use crate::world::tick::Tick;

/// The longest that a change can take.
pub(crate) const MOST_SECONDS: f32 = 3600.0;

/// Up to three numbers, each already multiplied by the fourth: the share of the result that they give.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Weighted(Vec4);

impl Weighted {
    pub fn over(self, usual: Vec3) -> Vec3 {
        usual * (1.0 - self.0.w) + self.0.truncate()
    }

    pub fn over_number(self, usual: f32) -> f32 {
        self.over(Vec3::splat(usual)).x
    }

    pub fn share(self) -> f32 {
        self.0.w
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Override<F> {
    owner: ModId,
    field: F,
    from: Weighted,
    /// `None` as it is let go.
    to: Option<Vec3>,
    began: Tick,
    ticks: u64,
    /// One that cuts another short doesn't start slowly, or a value that is set in every tick would never move.
    is_linear: bool,
}

impl<F> Override<F> {
    fn progress(&self, now: Tick) -> f32 {
        let done = now.0.saturating_sub(self.began.0);
        if done >= self.ticks {
            1.0
        } else {
            done as f32 / self.ticks as f32
        }
    }

    fn at(&self, now: Tick) -> Weighted {
        let share = self.progress(now);
        let eased = if self.is_linear {
            share
        } else {
            share * share * (3.0 - 2.0 * share)
        };
        let to = self.to.map_or(Vec4::ZERO, |to| to.extend(1.0));
        Weighted(self.from.0 * (1.0 - eased) + to * eased)
    }

    fn aim(&mut self, to: Option<Vec3>, seconds: f32, now: Tick) {
        // A change that was only just asked for can be asked for again, to be made at once or more slowly.
        if to != self.to || self.began == now && self.ticks > 0 {
            self.is_linear = self.progress(now) < 1.0 && (self.is_linear || self.began != now);
            (self.from, self.to) = (self.at(now), to);
            (self.began, self.ticks) = (now, Tick::covering(seconds));
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Overrides<F>(Vec<Override<F>>);

impl<F> Default for Overrides<F> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<F: Clone + PartialEq> Overrides<F> {
    /// Asking again for the same value doesn't begin the change again.
    pub fn set(&mut self, owner: &ModId, field: F, to: Vec3, (seconds, now): (f32, Tick)) {
        let known = (self.0.iter()).position(|known| known.field == field && known.owner == *owner);
        let place = known.unwrap_or_else(|| {
            self.0.push(Override {
                owner: owner.clone(),
                field,
                from: Weighted::default(),
                to: None,
                began: now,
                ticks: 0,
                is_linear: false,
            });
            self.0.len() - 1
        });
        self.0[place].aim(Some(to), seconds, now);
    }

    /// Lets go of those of `owner`'s fields that are `chosen`.
    pub fn release(
        &mut self,
        owner: &ModId,
        chosen: impl Fn(&F) -> bool,
        (seconds, now): (f32, Tick),
    ) {
        /// For each mod. Past it, the oldest that are on their way out end at once.
        const MOST_FADING: usize = 32;
        let is_owned = |each: &Override<F>| each.owner == *owner;
        for each in &mut self.0 {
            if is_owned(each) && chosen(&each.field) {
                each.aim(None, seconds, now);
            }
        }
        self.0
            .retain(|each| each.to.is_some() || each.progress(now) < 1.0);
        let is_fading = |each: &Override<F>| is_owned(each) && each.to.is_none();
        let mut fading = self.0.iter().filter(|each| is_fading(each)).count();
        self.0.retain(|each| {
            let is_dropped = fading > MOST_FADING && is_fading(each);
            fading -= usize::from(is_dropped);
            !is_dropped
        });
    }

    /// Those of the mods that are running, in load order, each to be laid over the last.
    pub fn in_force(&self, world: &World) -> Vec<(&F, Weighted)> {
        let running = self.0.iter().filter(|each| world.is_running(&each.owner));
        let mut running: Vec<_> = running.collect();
        running.sort_by_key(|each| world.catalogue.load_position(&each.owner));
        let values = running
            .into_iter()
            .map(|each| (&each.field, each.at(world.tick)));
        values.collect()
    }

    pub fn retain(&mut self, is_kept: impl Fn(&ModId) -> bool) {
        self.0.retain(|each| is_kept(&each.owner));
    }

    /// Has the mods that are `chosen` take their values from `other`, which is of another room's clock.
    pub fn take_from(&mut self, other: &Self, chosen: impl Fn(&ModId) -> bool) {
        self.retain(|owner| !chosen(owner));
        let taken = (other.0.iter()).filter(|each| chosen(&each.owner) && each.to.is_some());
        self.0.extend(taken.map(|each| Override {
            began: Tick(0),
            ticks: 0,
            ..each.clone()
        }));
    }

    pub fn is_valid(&self) -> bool {
        /// More than any field allows.
        const LARGEST: f32 = 1e10;
        self.0.iter().all(|each| {
            let numbers = [each.from.0, each.to.unwrap_or_default().extend(0.0)];
            (0.0..=1.001).contains(&each.from.share())
                && numbers
                    .iter()
                    .all(|four| four.abs().cmple(Vec4::splat(LARGEST)).all())
        })
    }
}
