//! Where the bot wants to stand: within reach of a foe and, if it is wary, out of harm's way.

use glam::{Vec2, Vec3};
use sim::{Object, PathGoal, World, level};

/// Metres that a wary bot keeps outside a foe's danger.
const MARGIN: f32 = 0.2;
/// The metres of detour worth taking to avoid a metre of danger.
const TOLL: f32 = 8.0;
/// How many of the nearest foes draw the search. Any foe at all can end it.
const LURES: usize = 8;

pub(super) struct Approach<'a> {
    world: &'a World,
    me: &'a Object,
    standoff: f32,
    needs_sight: bool,
    /// The widest danger of any foe; `None` if the bot doesn't care.
    widest_danger: Option<f32>,
    lures: Vec<Vec2>,
}

fn danger(foe: &Object) -> f32 {
    foe.living()
        .map_or(0.0, |body| body.danger.of(&foe.props).0)
}

impl<'a> Approach<'a> {
    pub fn new(
        world: &'a World,
        me: &'a Object,
        foes: &[&Object],
        standoff: f32,
        needs_sight: bool,
        wary: bool,
    ) -> Self {
        let here = level(me.at);
        let mut lures: Vec<Vec2> = foes.iter().map(|foe| level(foe.at)).collect();
        lures.sort_by(|a, b| {
            a.distance_squared(here)
                .total_cmp(&b.distance_squared(here))
        });
        lures.truncate(LURES);
        Self {
            world,
            me,
            standoff,
            needs_sight,
            widest_danger: wary.then(|| foes.iter().map(|foe| danger(foe)).fold(0.0, f32::max)),
            lures,
        }
    }

    fn foes_near(&self, spot: Vec2, metres: f32) -> impl Iterator<Item = &Object> {
        self.world
            .near(spot, metres)
            .filter(|other| self.me.opposes(other))
    }

    fn is_dangerous(&self, spot: Vec2) -> bool {
        self.widest_danger.is_some_and(|widest| {
            (self.foes_near(spot, widest + MARGIN))
                .any(|foe| level(foe.at).distance(spot) <= danger(foe) + MARGIN)
        })
    }
}

impl PathGoal for Approach<'_> {
    fn is_done_at(&self, spot: Vec2) -> bool {
        let at = Vec3::new(spot.x, self.me.at.y, spot.y);
        let is_open = |foe: &Object| !self.needs_sight || self.world.sees_from(at, self.me, foe);
        self.foes_near(spot, self.standoff).any(is_open) && !self.is_dangerous(spot)
    }

    fn left_from(&self, spot: Vec2) -> f32 {
        let nearest = self
            .lures
            .iter()
            .map(|lure| lure.distance(spot))
            .reduce(f32::min);
        (nearest.unwrap_or(0.0) - self.standoff).max(0.0)
    }

    fn toll_at(&self, spot: Vec2) -> f32 {
        if self.is_dangerous(spot) { TOLL } else { 0.0 }
    }
}
