//! Where land and water let a body go: not up cliffs, and not out of its depth unless it swims.

use glam::{Vec2, Vec3};

use crate::collision::solids::Solids;
use crate::collision::walker::{SKIN, Walker};
use crate::world::angles::{heading, level};
use crate::world::tick::Tick;

/// Metres a second: down a cliff, and up out of the water.
const SLIDING: f32 = 5.0;
const CLIMBING: f32 = 3.0;
/// Metres above the water of the highest bank that a swimmer can climb onto.
const BANK: f32 = 0.5;

impl Solids {
    /// Whether one at `from` can step to a `spot` close by.
    pub(crate) fn admits(&self, walker: Walker, from: Vec3, spot: Vec2) -> bool {
        if self.is_plain() {
            return true;
        }
        let ground = self.ground(spot);
        let most = if ground.is_steep() {
            0.0
        } else {
            walker.step + spot.distance(level(from))
        };
        let is_deep = |at| self.is_out_of_depth(walker, at);
        ground.height - from.y <= most
            && (walker.swims || !is_deep(Vec3::new(spot.x, from.y, spot.y)) || is_deep(from))
    }

    /// As much of `way` as it can cover, turning along what bars it and sliding down what is steep.
    pub(crate) fn admitted(&self, walker: Walker, from: Vec3, mut way: Vec2) -> Vec2 {
        if self.is_plain() {
            return way;
        }
        let here = self.ground(level(from));
        if here.is_steep() && from.y <= here.height + SKIN {
            let uphill = here.slope.normalize();
            way -=
                uphill * (way.dot(uphill).max(0.0) + SLIDING * Tick::SECONDS / here.slope.length());
        }
        let turns =
            [0.0, 25.0, -25.0, 50.0, -50.0, 75.0, -75.0].map(|degrees| heading(degrees).perp());
        let mut ways = turns.into_iter().map(|turn| turn.rotate(way) * turn.x);
        ways.find(|way| self.admits(walker, from, level(from) + *way))
            .unwrap_or_default()
    }

    /// Where one in the water gets to in this tick, if `way` presses it against a bank that it can climb.
    pub(crate) fn clamber(&self, walker: Walker, from: Vec3, way: Vec2) -> Option<Vec3> {
        let surface = self.water(level(from))?.surface;
        if surface - self.floor_under(walker, from) < walker.draught() / 2.0 {
            return None;
        }
        let ahead = level(from) + way.try_normalize()? * (walker.radius + 4.0 * SKIN);
        let over = Vec3::new(ahead.x, surface + BANK - walker.step, ahead.y);
        let bank = over.with_y(self.floor_under(walker, over));
        let ground = self.ground(ahead);
        let is_firm = !ground.is_steep() || bank.y > ground.height;
        let raised = from + Vec3::Y * CLIMBING * Tick::SECONDS;
        let is_bank = is_firm && (from.y + walker.step..=surface + BANK).contains(&(bank.y + SKIN));
        (is_bank && self.fits(walker, bank) && self.fits(walker, raised)).then_some(raised)
    }
}
