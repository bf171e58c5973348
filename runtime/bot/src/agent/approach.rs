//! The bot's way to a foe: to within reach of it and, if the bot is wary, out of harm's way.

use glam::{Vec2, Vec3};
use sim::{Navigator, Object, Place, World, level};

/// Metres that a wary bot keeps outside a foe's danger, and that it gives one in passing.
const MARGIN: f32 = 0.2;
const BERTH: f32 = 0.6;
/// How many of the nearest foes it looks for a way to, at the first try and at the second.
const BATCHES: [usize; 2] = [8, 256];
/// The most bends that it adds to one route.
const MOST_DETOURS: usize = 12;

pub(super) struct Approach<'a> {
    pub world: &'a World,
    pub me: &'a Object,
    /// Nearest first.
    pub foes: &'a [&'a Object],
    pub standoff: f32,
    pub needs_sight: bool,
    pub is_wary: bool,
}

fn danger(foe: &Object) -> f32 {
    foe.living()
        .map_or(0.0, |body| body.danger.of(&foe.props).0)
}

impl Approach<'_> {
    pub fn route(&self, navigator: &mut Navigator) -> Option<Vec<Place>> {
        let widest = self.foes.iter().map(|foe| danger(foe)).fold(0.0, f32::max);
        let mut tried = 0;
        let way = BATCHES.into_iter().find_map(|count| {
            let mut places = Vec::new();
            for foe in self
                .foes
                .iter()
                .take(count)
                .skip(std::mem::replace(&mut tried, count))
            {
                places.extend(navigator.places_to_strike(
                    foe,
                    (self.standoff, self.needs_sight),
                    self.me.at,
                ));
            }
            places.retain(|place| self.threat_between(place.at, place.at, widest).is_none());
            navigator.route(self.me.at, &places)
        })?;
        Some(self.skirting(way, navigator, widest))
    }

    /// If it is wary: the first foe whose danger the line between two places crosses, and the nearest spot
    /// of that line. No danger is wider than `widest`.
    fn threat_between(&self, from: Vec3, to: Vec3, widest: f32) -> Option<(&Object, Vec2)> {
        if !self.is_wary || widest == 0.0 {
            return None;
        }
        let (way, metres) = level(to - from).normalize_and_length();
        let near = self
            .world
            .near(level(from.midpoint(to)), metres / 2.0 + widest + MARGIN);
        let height = self.me.living()?.height.0;
        let crossed =
            near.filter(|foe| self.me.opposes(foe) && danger(foe) > 0.0)
                .filter_map(|foe| {
                    let along = level(foe.at - from).dot(way).clamp(0.0, metres);
                    let at = from.lerp(to, if metres > 0.0 { along / metres } else { 0.0 });
                    // Walking out of a danger is no reason to turn.
                    let is_leaving = along == 0.0 && metres > 0.0;
                    (!is_leaving && foe.distance_from(at, height) <= danger(foe) + MARGIN)
                        .then_some((along, foe, level(at)))
                });
        crossed
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, foe, spot)| (foe, spot))
    }

    /// `way`, bent round each danger that there is room to pass.
    fn skirting(&self, mut way: Vec<Place>, navigator: &mut Navigator, widest: f32) -> Vec<Place> {
        let Some(mut from) = navigator.place_of(self.me.at) else {
            return way;
        };
        let (mut next, mut detours) = (0, 0);
        while let Some(&to) = way.get(next).filter(|_| detours < MOST_DETOURS) {
            let bend = self
                .threat_between(from.at, to.at, widest)
                .and_then(|(foe, spot)| {
                    let side = (spot - level(foe.at))
                        .normalize_or(level(to.at - from.at).perp().normalize_or_zero());
                    [side, -side].into_iter().find_map(|side| {
                        let aside = Vec3::new(side.x, 0.0, side.y) * (danger(foe) + MARGIN + BERTH);
                        let bend = navigator.place_within(foe.at + aside, BERTH / 2.0)?;
                        (navigator.is_straight(from, bend) && navigator.is_straight(bend, to))
                            .then_some(bend)
                    })
                });
            match bend {
                Some(bend) => {
                    way.insert(next, bend);
                    detours += 1;
                }
                None => (from, next) = (to, next + 1),
            }
        }
        way
    }
}
