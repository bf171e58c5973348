//! Noise that tiles, which every pattern is made from.

use glam::{FloatExt, IVec2, Vec2};
use noise_functions::{Noise, Perlin};

/// A number from -1 to 1 that is always the same for the same arguments, and otherwise unrelated.
pub(super) fn scatter(seed: i32, place: [i32; 3]) -> f32 {
    noise_functions::Value
        .seed(seed)
        .sample3(place.map(|axis| axis as f32))
}

pub(super) fn ease(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// A tile of soft noise. Reading it at whole multiples of its size gives finer noise that still
/// tiles, far faster than new noise would.
pub(super) struct Clouds(Vec<f32>);

impl Clouds {
    const SIDE: i32 = 256;

    pub fn new(seed: i32) -> Self {
        let noise = Perlin
            .seed(seed)
            .fbm(5, 0.6, 2.0)
            .tileable(2.0, 2.0)
            .frequency(2.0);
        let texel = |i: i32| [i % Self::SIDE, i / Self::SIDE].map(|a| a as f32 / Self::SIDE as f32);
        Self(
            (0..Self::SIDE.pow(2))
                .map(|i| noise.sample2(texel(i)))
                .collect(),
        )
    }

    /// From about -0.4 to 0.4.
    pub fn at(&self, uv: Vec2) -> f32 {
        let (x, y) = (uv.x * Self::SIDE as f32, uv.y * Self::SIDE as f32);
        let (left, top) = (x.floor(), y.floor());
        let texel = |right: i32, down: i32| {
            self.0[(((top as i32 + down) & (Self::SIDE - 1)) * Self::SIDE
                + ((left as i32 + right) & (Self::SIDE - 1))) as usize]
        };
        let row = |down| texel(0, down).lerp(texel(1, down), x - left);
        row(0).lerp(row(1), y - top)
    }

    /// Ragged patches. It is read aslant, or they would lie in rows.
    pub fn patches(&self, uv: Vec2) -> f32 {
        let Vec2 { x, y } = uv;
        self.at(Vec2::new(x + y + 0.3, x - y))
            + 0.7 * self.at(Vec2::new(2.0 * x - y, x + 2.0 * y + 0.6))
            + 0.4 * self.at(uv * 9.0)
    }

    /// The level that this `share` of its patches are above.
    pub fn level(&self, share: f32) -> f32 {
        let mut all: Vec<_> = (0..101 * 101)
            .map(|i| self.patches(IVec2::new(i % 101, i / 101).as_vec2() / 101.0))
            .collect();
        let place = ((1.0 - share) * (all.len() - 1) as f32) as usize;
        *all.select_nth_unstable_by(place, f32::total_cmp).1
    }
}

/// A tile cut into uneven cells, as flagstones or the grain of a hide are.
pub(super) struct Cells {
    across: i32,
    /// How far each lies from its place in a grid, and how pale it is.
    seeds: Vec<[f32; 3]>,
}

impl Cells {
    pub fn new(across: i32, seed: i32) -> Self {
        Self {
            across,
            seeds: (0..across.pow(2))
                .map(|number| [0, 1, 2].map(|salt| scatter(salt, [number, seed, 0])))
                .collect(),
        }
    }

    /// For a point in cells' widths: about twice the way to its cell's edge, and its cell's paleness, from -1 to 1.
    pub fn at(&self, point: Vec2) -> (f32, f32) {
        let (mut nearest, mut second, home) = ((f32::MAX, 0.0), f32::MAX, point.floor().as_ivec2());
        for step in 0..9 {
            let cell = home + IVec2::new(step % 3 - 1, step / 3 - 1);
            let [x, y, pale] = self.seeds[(cell.y.rem_euclid(self.across) * self.across
                + cell.x.rem_euclid(self.across))
                as usize];
            let distance = point.distance(cell.as_vec2() + 0.5 + Vec2::new(x, y) * 0.36);
            second = second.min(distance.max(nearest.0));
            if distance < nearest.0 {
                nearest = (distance, pale);
            }
        }
        (second - nearest.0, nearest.1)
    }
}
