//! Chance. It follows from the run's seed, so a run that is played again rolls the same.

use std::cell::RefCell;
use std::ops::Range;

use fastrand::Rng;
use glam::Vec3;

thread_local! {
    static DICE: RefCell<Option<Rng>> = const { RefCell::new(None) };
}

/// Each call has a seed of its own, so there is nothing to save between calls.
pub(crate) fn begin_call() {
    DICE.set(None);
}

fn roll<T>(roll: impl FnOnce(&mut Rng) -> T) -> T {
    let seeded = || Rng::with_seed(crate::host::run::seed());
    DICE.with_borrow_mut(|dice| roll(dice.get_or_insert_with(seeded)))
}

/// A number within `range`.
pub fn number(range: Range<f32>) -> f32 {
    range.start + roll(Rng::f32) * (range.end - range.start)
}

/// True this share of the time, from 0 to 1.
pub fn chance(share: f32) -> bool {
    roll(Rng::f32) < share
}

/// One of `choices`, if there are any.
pub fn pick<T>(choices: &[T]) -> Option<&T> {
    roll(|dice| dice.choice(choices))
}

/// A level direction, of length 1.
pub fn direction() -> Vec3 {
    crate::heading(number(0.0..360.0))
}
