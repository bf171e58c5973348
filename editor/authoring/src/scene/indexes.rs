//! What the scene knows about its objects by name and by height, so that no question looks at them all.

use std::collections::{BTreeMap, BTreeSet};

use super::{Link, Scene, SceneObject};

/// Metres. A floor that is nearer than this to the one below is on the same storey.
const STOREY: f32 = 2.0;
const MOST_STOREYS: usize = 64;

#[derive(Default)]
pub(super) struct Indexes {
    /// Slots, by the id that each is wired to, and by a flag that each needs.
    wired_to: BTreeSet<(String, u32)>,
    needing: BTreeSet<(String, u32)>,
    /// Floors' slots, with their heights, by those in centimetres.
    floors: BTreeMap<(i32, u32), f32>,
}

impl Indexes {
    /// The thing in `slot` has come, or unless it `is_there`, has gone.
    pub fn note(&mut self, slot: u32, thing: &SceneObject, is_there: bool) {
        let wires = thing.links().into_iter().filter_map(|link| match link {
            Link::Wire(id) => Some(id),
            _ => None,
        });
        for (index, names) in [
            (&mut self.wired_to, wires.collect()),
            (&mut self.needing, thing.needed_flags()),
        ] {
            for name in names {
                _ = if is_there {
                    index.insert((name, slot))
                } else {
                    index.remove(&(name, slot))
                };
            }
        }
        let key = ((thing.at.y * 100.0).round() as i32, slot);
        if is_there && thing.is_a_floor() {
            self.floors.insert(key, thing.at.y);
        } else {
            self.floors.remove(&key);
        }
    }
}

impl Scene {
    fn listed<'a>(
        &'a self,
        index: &'a BTreeSet<(String, u32)>,
        name: &str,
    ) -> impl Iterator<Item = &'a SceneObject> + use<'a> {
        index
            .range((name.to_owned(), 0)..=(name.to_owned(), u32::MAX))
            .filter_map(|(_, slot)| self.in_slot(*slot))
    }

    /// Those that are wired to the object with this id.
    pub fn wired_to(&self, id: &str) -> impl Iterator<Item = &SceneObject> + use<'_> {
        self.listed(&self.indexes.wired_to, id)
    }

    /// Those that don't work until this flag is set.
    pub fn needing(&self, flag: &str) -> impl Iterator<Item = &SceneObject> + use<'_> {
        self.listed(&self.indexes.needing, flag)
    }

    /// The height of the floor of each storey but the ground's, and of each roof, lowest first.
    pub fn storeys(&self) -> Vec<f32> {
        let next = |below: &f32| {
            let mut above = self
                .indexes
                .floors
                .range((((below + STOREY) * 100.0).round() as i32, 0)..);
            above.next().map(|(_, height)| *height)
        };
        std::iter::successors(next(&0.0), next)
            .take(MOST_STOREYS)
            .collect()
    }
}
