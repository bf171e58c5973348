//! The ground: level at height 0, except where terrain rises above that. It is worked out from the
//! heights and is no collider, so nothing can catch on it or fall through it.

use content::Heights;
use glam::{Vec2, Vec3};
use serde::Serialize;

use super::solids::{PlacedSolid, Solids};
use crate::world::angles::{heading, level};

/// Metres of rise for each metre along, past which ground can't be climbed: just over 45 degrees.
const STEEPEST: f32 = 1.03;

#[derive(Clone, Copy, Debug, Default)]
pub struct Ground {
    pub height: f32,
    /// Metres of rise for each metre along x and z.
    pub slope: Vec2,
}

impl Ground {
    pub fn is_steep(self) -> bool {
        self.slope.length_squared() > STEEPEST * STEEPEST
    }
}

/// The rectangle that an object covers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Footprint {
    centre: Vec2,
    /// The x and z of its own X.
    across: Vec2,
    size: Vec2,
}

impl Footprint {
    pub fn of(object: &PlacedSolid) -> Self {
        Self {
            centre: level(object.at),
            across: heading(object.yaw).perp(),
            size: level(object.size()),
        }
    }

    /// The lowest and highest x and z in it.
    pub fn bounds(self) -> [Vec2; 2] {
        let half = (self.across.abs() * self.size.x + self.across.perp().abs() * self.size.y) / 2.0;
        [self.centre - half, self.centre + half]
    }

    /// Whether it may overlap the area between these corners.
    pub fn meets(self, [low, high]: [Vec2; 2]) -> bool {
        let [own_low, own_high] = self.bounds();
        own_low.cmple(high).all() && low.cmple(own_high).all()
    }

    /// How far across and along it a spot is, each from 0 to 1, if it is within it.
    pub fn shares(&self, spot: Vec2) -> Option<Vec2> {
        let shares = self.shares_from_middle(spot);
        (shares.abs().max_element() <= 0.5).then(|| shares + 0.5)
    }

    fn shares_from_middle(&self, spot: Vec2) -> Vec2 {
        let away = spot - self.centre;
        Vec2::new(away.dot(self.across), away.dot(self.across.perp())) / self.size
    }
}

/// One terrain, where it lies.
#[derive(Clone, Debug, PartialEq)]
pub struct Land {
    pub heights: Heights,
    pub(crate) plot: Footprint,
    pub foot: f32,
    /// Multiplies its heights.
    pub stretch: f32,
}

impl Land {
    pub fn of(object: &PlacedSolid) -> Option<Self> {
        Some(Self {
            heights: object.kind.terrain.as_ref()?.heights.of(object.props),
            plot: Footprint::of(object),
            foot: object.at.y,
            stretch: object.scale.y,
        })
    }

    /// Metres along either side of one of its cells.
    pub fn cell(&self) -> Vec2 {
        self.plot.size / self.heights.cells()
    }

    /// The x and z of a post.
    pub fn spot(&self, column: usize, row: usize) -> Vec2 {
        let own = Vec2::new(column as f32, row as f32) * self.cell() - self.plot.size / 2.0;
        self.plot.centre + self.plot.across.rotate(own)
    }

    /// The heights of the posts that shape it between these corners, and whether it covers all of that area.
    pub(crate) fn posts_under(&self, [low, high]: [Vec2; 2]) -> (Vec<f32>, bool) {
        let corners = [low, high, low.with_x(high.x), high.with_x(low.x)];
        let shares = corners.map(|corner| self.plot.shares_from_middle(corner) + 0.5);
        let least = shares.into_iter().fold(Vec2::MAX, Vec2::min);
        let most = shares.into_iter().fold(Vec2::MIN, Vec2::max);
        let [first, last] =
            [least, most].map(|share| share.clamp(Vec2::ZERO, Vec2::ONE) * self.heights.cells());
        let columns = first.x as usize..=last.x.ceil() as usize;
        let posts = (first.y as usize..=last.y.ceil() as usize).flat_map(|row| {
            (columns.clone())
                .map(move |column| self.foot + self.heights.post(column, row).metres * self.stretch)
        });
        (
            posts.collect(),
            least.min_element() >= 0.0 && most.max_element() <= 1.0,
        )
    }

    pub fn ground(&self, spot: Vec2) -> Option<Ground> {
        let (height, rise) = self
            .heights
            .surface(self.plot.shares(spot)? * self.heights.cells());
        Some(Ground {
            height: self.foot + height * self.stretch,
            slope: self.plot.across.rotate(rise * self.stretch / self.cell()),
        })
    }

    /// How far a ball goes along a unit `way`, up to `most`, before it touches. Unless it
    /// `stops_within`, one that begins too near goes on for as long as it gets no nearer.
    pub(crate) fn cast(
        &self,
        from: Vec3,
        way: Vec3,
        radius: f32,
        most: f32,
        stops_within: bool,
    ) -> f32 {
        const MOST_STEPS: f32 = 1024.0;
        let gap = |metres: f32| {
            let at = from + way * metres;
            self.ground(level(at)).map_or(f32::MAX, |ground| {
                (at.y - ground.height) / (1.0 + ground.slope.length_squared()).sqrt()
            })
        };
        let radius = if stops_within {
            radius
        } else {
            radius.min(gap(0.0) - 0.001)
        };
        // Only the stretch that can be over it is tried.
        let (along, run) = level(way).normalize_and_length();
        let (nearest, span) = (
            (self.plot.centre - level(from)).dot(along),
            self.plot.size.length() / 2.0,
        );
        let (first, last) = if run > 0.0 {
            (
                ((nearest - span) / run).max(0.0),
                ((nearest + span) / run).min(most),
            )
        } else {
            (0.0, most)
        };
        let steps = ((last - first) * run * 4.0 / self.cell().min_element())
            .clamp(1.0, MOST_STEPS)
            .ceil();
        let mut tried = (0..=steps as u32).map(|step| first + (last - first) * step as f32 / steps);
        let Some(mut blocked) = tried.find(|&metres| first <= last && gap(metres) < radius) else {
            return most;
        };
        let mut clear = (blocked - (last - first) / steps).max(first);
        for _ in 0..24 {
            let middle = clear.midpoint(blocked);
            *(if gap(middle) < radius {
                &mut blocked
            } else {
                &mut clear
            }) = middle;
        }
        clear
    }
}

impl Solids {
    /// The highest there is at an x and z.
    pub fn ground(&self, spot: Vec2) -> Ground {
        let grounds = self.lands().filter_map(|land| land.ground(spot));
        grounds.fold(Ground::default(), |highest, ground| {
            if ground.height > highest.height {
                ground
            } else {
                highest
            }
        })
    }

    /// `at`, or the ground above it.
    pub fn above_ground(&self, at: Vec3) -> Vec3 {
        at.with_y(at.y.max(self.ground(level(at)).height))
    }
}
