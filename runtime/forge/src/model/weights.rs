//! Which of the humanoid's bones each vertex follows.

use content::Skin;
use glam::Vec3;

use crate::animation::rig::{self, RIG};

/// Adds each of `positions`, shared among the nearest of the `named` bones, or of them all.
pub(super) fn bind(positions: &[Vec3], named: Option<&[String]>, skin: &mut Skin) {
    let is_named = |name: &String| {
        named.map_or(!name.ends_with("grip"), |named| {
            named.contains(name)
                || name
                    .strip_suffix("-twist")
                    .is_some_and(|limb| named.len() > 1 && named.iter().any(|name| name == limb))
        })
    };
    let bones: Vec<_> = (0..RIG.bones.len())
        .filter(|bone| is_named(&RIG.bones[*bone].name))
        .map(|bone| (bone as u16, rig::span(bone)))
        .collect();
    for &at in positions {
        let pull = |&(bone, (from, to)): &(u16, (Vec3, Vec3))| {
            (bone, (rig::distance(at, from, to) + 0.005).powi(-6))
        };
        let mut pulls: Vec<_> = bones.iter().map(pull).collect();
        pulls.sort_by(|a, b| b.1.total_cmp(&a.1));
        let strongest = pulls[0].1;
        pulls.retain(|(_, pull)| *pull >= 0.01 * strongest);
        pulls.resize(4, (0, 0.0));
        let sum: f32 = pulls.iter().map(|(_, pull)| pull).sum();
        skin.joints
            .push(std::array::from_fn(|place| pulls[place].0));
        skin.weights
            .push(std::array::from_fn(|place| pulls[place].1 / sum));
    }
}
