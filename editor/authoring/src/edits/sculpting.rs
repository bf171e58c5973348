//! Brushes that shape terrain, and what stands on it going up and down with it.

use content::{HeightSample, Heights, Problem, Value};
use glam::{Vec2, Vec3};
use sim::{Land, level};

use crate::document::Target;
use crate::text::notation::tidy;
use crate::workbench::Workbench;

/// Metres between the posts that a terrain is given at its first stroke.
const FIRST_CELL: f32 = 1.0;
/// Metres from the land within which a thing stands on it.
const STANDING: f32 = 0.06;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brush {
    Raise,
    Lower,
    Smooth,
    /// Towards the height at which the stroke began, which makes terraces and steps.
    Level,
    Path,
    Unpath,
}

/// One moment of a stroke.
#[derive(Clone, Copy, Debug)]
pub struct Dab {
    pub brush: Brush,
    /// Its y is the height that `Level` goes towards.
    pub at: Vec3,
    pub radius: f32,
    /// At its middle: the metres that it raises or lowers, or the share of the way that it smooths or levels.
    pub amount: f32,
}

impl Dab {
    /// `ground` is the height of any terrain at an x and z, so that two which meet stay joined.
    fn applied(&self, land: &Land, ground: impl Fn(Vec2) -> Option<f32>) -> Heights {
        let cell = land.cell().max_element();
        Heights::from_fn(land.heights.counts(), |column, row| {
            let (post, spot) = (land.heights.post(column, row), land.spot(column, row));
            let near = 1.0 - spot.distance(level(self.at)) / self.radius.max(0.75 * cell);
            if near <= 0.0 {
                return post;
            }
            let (now, amount) = (
                land.foot + post.metres * land.stretch,
                self.amount * near * near * (3.0 - 2.0 * near),
            );
            let around = || {
                [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y]
                    .map(|way| ground(spot + way * cell).unwrap_or(now))
                    .iter()
                    .sum::<f32>()
                    / 4.0
            };
            let rise = match self.brush {
                Brush::Raise => amount,
                // The level ground hides what is under it.
                Brush::Lower => -amount.min(now - 0.02).max(0.0),
                Brush::Smooth => (around() - now) * amount.min(0.8),
                Brush::Level => (self.at.y - now) * (4.0 * amount).min(1.0),
                Brush::Path | Brush::Unpath => {
                    return HeightSample {
                        is_worn: self.brush == Brush::Path,
                        ..post
                    };
                }
            };
            HeightSample {
                metres: tidy(post.metres + rise / land.stretch),
                ..post
            }
        })
    }
}

fn height_among<'a>(lands: impl Iterator<Item = &'a Land>, spot: Vec2) -> Option<f32> {
    lands
        .filter_map(|land| Some(land.ground(spot)?.height))
        .reduce(f32::max)
}

impl Workbench {
    /// Shapes each terrain under `dab` that isn't hidden or locked, as a part of the step `name`.
    pub fn sculpt(&mut self, name: &str, dab: &Dab) -> Result<(), Problem> {
        let near = || {
            self.scene()
                .around(level(dab.at), dab.radius + 4.0)
                .filter(|thing| self.is_pickable(thing.target.key))
        };
        let lands = near().filter_map(|thing| {
            let placed = thing.placement.as_ref()?;
            let (mut land, property) = (
                Land::of(&placed.into())?,
                placed.kind.terrain.as_ref()?.heights.followed()?,
            );
            if land.heights.counts() == [2, 2] {
                let cells = (level(thing.size) / FIRST_CELL)
                    .ceil()
                    .min(Vec2::splat((content::limits::TERRAIN_POSTS - 1) as f32));
                let post = |column, row| HeightSample {
                    metres: tidy(
                        land.heights
                            .surface(Vec2::new(column as f32, row as f32) / cells)
                            .0,
                    ),
                    is_worn: false,
                };
                land.heights =
                    Heights::from_fn(cells.to_array().map(|count| count as usize + 1), post);
            }
            Some((thing.target, property.to_owned(), land))
        });
        let before: Vec<(Target, String, Land)> = lands.collect();
        let was = |spot| height_among(before.iter().map(|(.., land)| land), spot);
        let mut after: Vec<_> = before.iter().map(|(.., land)| land.clone()).collect();
        for land in after.iter_mut() {
            land.heights = dab.applied(land, was);
        }
        let standing = near().filter(|thing| {
            thing
                .placement
                .as_ref()
                .is_none_or(|placed| placed.kind.terrain.is_none() && placed.kind.water.is_none())
        });
        let mut lifted: Vec<_> = standing
            .filter_map(|thing| {
                let target = Target::from(thing.target.key);
                let (at, _) = self.document().pose(target)?;
                let (old, new) = (was(level(at))?, height_among(after.iter(), level(at))?);
                ((at.y - old).abs() <= STANDING && new != old)
                    .then(|| (target, at.with_y(tidy(new))))
            })
            .collect();
        lifted.dedup();
        self.edit(name, |draft| {
            for ((target, property, old), new) in before.iter().zip(after) {
                if new.heights != old.heights {
                    draft.set_prop(*target, property, Some(&Value::Heights(new.heights)))?;
                }
            }
            lifted
                .into_iter()
                .try_for_each(|(target, at)| draft.set_at(target, at))
        })
    }

    /// Puts each of the selection on the floor under it, or if it is buried, on the land above it.
    pub fn drop_selection(&mut self, name: &str) -> Result<(), Problem> {
        let rests = self.selection().into_iter().filter_map(|target| {
            let (at, _) = self.document().pose(target)?;
            let lands: Vec<_> = self
                .scene()
                .around(level(at), 0.0)
                .filter(|thing| thing.target.key != target.key)
                .filter_map(|thing| Land::of(&thing.placement.as_ref()?.into()))
                .collect();
            let from = at.with_y(
                height_among(lands.iter(), level(at))
                    .unwrap_or(0.0)
                    .max(at.y)
                    + 0.1,
            );
            let floor = self.scene().floor(from, Vec3::NEG_Y, 0.0, |thing| {
                !self.is_selected(thing.target) && !self.is_selected(thing.target.key.into())
            })?;
            Some((target, Vec3::Y * (floor.y - at.y)))
        });
        let rests: Vec<_> = rests.collect();
        self.edit(name, |draft| {
            rests
                .into_iter()
                .try_for_each(|(target, by)| draft.transform(&[target], crate::Transform::Move(by)))
        })
    }
}
