//! Telling whether a skeleton is a humanoid's, which bone does what, and which way it faces. It goes by
//! the skeleton's shape at rest: two pairs of limbs that mirror each other, one above the other. Names only settle doubts.

use std::collections::{BTreeMap, BTreeSet};

use content::{Skeleton, words_in};
use glam::Vec3;

use super::rig::Side;

/// Bones that steer others, and that no skin follows.
const CONTROLS: &[&str] = &["ik", "pole", "target", "control", "ctrl", "mch"];
const TWISTS: &[&str] = &["twist", "roll"];
const TIPS: &[&str] = &["end", "nub", "leaf", "tip"];
const LEGS: &[&str] = &["leg", "thigh", "upperleg", "upleg", "hip", "pelvis"];
const ARMS: &[&str] = &["arm", "upperarm", "shoulder", "shldr", "clavicle", "collar"];
const NO_LIMBS: &[&str] = &[
    "wing", "ear", "hair", "horn", "cape", "skirt", "tail", "eye", "breast",
];
const GRIPS: &[&str] = &["handslot", "slot", "grip", "socket"];

/// Of one bone, among which pairs of limbs are sought.
const MOST_CHILDREN: usize = 32;

struct Anatomy<'a> {
    skeleton: &'a Skeleton,
    at: Vec<Vec3>,
    words: Vec<Vec<String>>,
    children: Vec<Vec<usize>>,
    /// The length of the longest way from each bone to an end.
    reach: Vec<f32>,
    floor: f32,
    height: f32,
}

/// Gives a humanoid's skeleton its `roles` and its `facing`. `meshes` are nodes that are no bones.
pub(crate) fn recognise(skeleton: &mut Skeleton, meshes: &BTreeSet<usize>) {
    if let Some((roles, facing)) = Anatomy::of(skeleton, meshes).humanoid() {
        (skeleton.roles, skeleton.facing) = (roles, facing);
    }
}

impl<'a> Anatomy<'a> {
    fn of(skeleton: &'a Skeleton, meshes: &BTreeSet<usize>) -> Self {
        let (count, placed) = (skeleton.bones.len(), skeleton.place(&skeleton.rest()));
        let mut anatomy = Self {
            skeleton,
            at: placed
                .iter()
                .map(|place| place.translation.into())
                .collect(),
            words: skeleton
                .bones
                .iter()
                .map(|bone| words_in(&bone.name))
                .collect(),
            children: vec![Vec::new(); count],
            reach: vec![0.0; count],
            floor: f32::MAX,
            height: 0.0,
        };
        let mut top = f32::MIN;
        for bone in (0..count).rev() {
            let Some(parent) = skeleton.bones[bone].parent else {
                continue;
            };
            let is_leaf = anatomy.children[bone].is_empty();
            if !(is_leaf && (meshes.contains(&bone) || anatomy.says(bone, CONTROLS))) {
                let reach = anatomy.reach[bone] + anatomy.length(parent, bone);
                anatomy.reach[parent] = anatomy.reach[parent].max(reach);
                anatomy.children[parent].push(bone);
                (anatomy.floor, top) = (
                    anatomy.floor.min(anatomy.at[bone].y),
                    top.max(anatomy.at[bone].y),
                );
            }
        }
        anatomy.height = (top - anatomy.floor).max(1e-6);
        anatomy
    }

    fn says(&self, bone: usize, any: &[&str]) -> bool {
        self.words[bone]
            .iter()
            .any(|word| any.contains(&word.as_str()))
    }

    fn length(&self, from: usize, to: usize) -> f32 {
        self.at[from].distance(self.at[to])
    }

    /// `bone`, and then each bone on the longest way from it, less those that only twist.
    fn chain(&self, bone: usize) -> Vec<usize> {
        let next = |&bone: &usize| {
            let reach = |child: &usize| self.reach[*child] + self.length(bone, *child);
            self.children[bone]
                .iter()
                .copied()
                .max_by(|a, b| reach(a).total_cmp(&reach(b)))
        };
        let all = std::iter::successors(Some(bone), next);
        all.filter(|&each| each == bone || !self.says(each, TWISTS))
            .collect()
    }

    fn tip(&self, bone: usize) -> Vec3 {
        self.at[self.chain(bone).last().copied().unwrap_or(bone)]
    }

    fn inside(&self, outer: usize) -> impl Iterator<Item = usize> {
        (outer..self.at.len()).filter(move |&bone| self.skeleton.is_within(bone, outer))
    }

    /// Each two children of one bone that mirror each other.
    fn pairs(&self) -> Vec<[usize; 2]> {
        let (tips, height) = (
            Vec::from_iter((0..self.at.len()).map(|bone| self.tip(bone))),
            self.height,
        );
        let mirror = |a: usize, b: usize| {
            let apart = (self.at[a] - self.at[b])
                .with_y(0.0)
                .length()
                .max(tips[a].distance(tips[b]));
            apart > 0.03 * height
                && (self.at[a].y - self.at[b].y).abs() < 0.04 * height
                && (tips[a].y - tips[b].y).abs() < 0.25 * height
                && (self.reach[a] - self.reach[b]).abs() <= 0.3 * self.reach[a].max(self.reach[b])
                && !self.says(a, CONTROLS)
                && !self.says(b, CONTROLS)
        };
        let mut pairs = Vec::new();
        for children in &self.children {
            let children = &children[..children.len().min(MOST_CHILDREN)];
            for (place, &a) in children.iter().enumerate() {
                pairs.extend(
                    children[..place]
                        .iter()
                        .filter(|&&b| mirror(a, b))
                        .map(|&b| [a, b]),
                );
            }
        }
        pairs
    }

    /// Of `pairs`, that whose worse limb has the best `merit`. A name among `hints` adds to it, and one among `others` takes away.
    fn best(
        &self,
        pairs: impl Iterator<Item = [usize; 2]>,
        [hints, others]: [&[&str]; 2],
        merit: impl Fn(usize) -> f32,
    ) -> Option<[usize; 2]> {
        let score = |bone: usize| {
            let is_something_else = self.says(bone, others) || self.says(bone, NO_LIMBS);
            merit(bone) / self.height + 0.2 * f32::from(self.says(bone, hints))
                - 0.3 * f32::from(is_something_else)
        };
        let scored = pairs.map(|pair| (pair, score(pair[0]).min(score(pair[1]))));
        let best = scored.max_by(|a, b| a.1.total_cmp(&b.1))?;
        (best.1 > 0.15).then_some(best.0)
    }

    fn humanoid(&self) -> Option<(BTreeMap<String, usize>, f32)> {
        let pairs = self.pairs();
        let legs = self.best(pairs.iter().copied(), [LEGS, ARMS], |leg| {
            self.at[leg].y - self.tip(leg).y
        })?;
        let middle = |[a, b]: [usize; 2]| self.at[a].midpoint(self.at[b]);
        let is_above_the_legs = |pair: &[usize; 2]| {
            let rise = middle(*pair) - middle(legs);
            rise.y > (0.1 * self.height).max(rise.with_y(0.0).length())
        };
        let higher = pairs.iter().copied().filter(is_above_the_legs);
        let arms = self.best(higher, [ARMS, LEGS], |arm| self.reach[arm])?;

        let mut roles = self.trunk(legs[0], arms)?;
        let (legs, arms) = (legs.map(|leg| self.leg(leg)), arms.map(|arm| self.arm(arm)));
        let ahead = self.ahead(&legs, &arms)?;
        let right = ahead.cross(Vec3::Y);
        for (mut pair, first) in [(legs, "thigh"), (arms, "arm")] {
            pair.sort_by(|a, b| {
                self.at[a[first]]
                    .dot(right)
                    .total_cmp(&self.at[b[first]].dot(right))
            });
            for (side, limb) in Side::BOTH.into_iter().zip(pair) {
                roles.extend(
                    limb.into_iter()
                        .map(|(role, bone)| (format!("{}-{role}", side.name()), bone)),
                );
            }
        }
        // Artists turn characters by right angles, and the rest is the pose.
        let facing = match ahead.z.abs() >= ahead.x.abs() {
            true if ahead.z < 0.0 => 0.0,
            true => 180.0,
            false => 90.0 * ahead.x.signum(),
        };
        Some((roles, facing))
    }

    fn trunk(&self, leg: usize, arms: [usize; 2]) -> Option<BTreeMap<String, usize>> {
        let parent = |bone: usize| self.skeleton.bones[bone].parent;
        let mut spine = Vec::new();
        let mut hips = parent(arms[0])?;
        while !self.skeleton.is_within(leg, hips) {
            spine.insert(0, hips);
            hips = parent(hips)?;
        }
        let shoulders = parent(arms[0])?;
        let mut neck = spine.pop_if(|last| self.says(*last, &["neck"]));
        let others = self.children[shoulders]
            .iter()
            .filter(|child| !arms.contains(child));
        let above: Vec<_> = others.flat_map(|&child| self.inside(child)).collect();
        let is_head = |bone: &usize| self.says(*bone, &["head"]);
        let head = above.iter().copied().find(is_head).or_else(|| {
            let highest = above
                .iter()
                .max_by(|a, b| self.at[**a].y.total_cmp(&self.at[**b].y))?;
            let way = std::iter::successors(Some(*highest), |&bone| parent(bone));
            let way: Vec<_> = way.take_while(|&bone| bone != shoulders).collect();
            way.get(way.len().saturating_sub(2)).copied()
        });
        neck = neck.or(head.and_then(parent).filter(|&bone| bone != shoulders));
        let count = spine.len();
        let roles = [
            ("hips", Some(hips)),
            ("spine", spine.first().copied().filter(|_| count > 1)),
            ("ribs", spine.get(count / 2).copied().filter(|_| count > 2)),
            ("chest", spine.last().copied()),
            ("neck", neck),
            ("head", head),
        ];
        Some(
            roles
                .into_iter()
                .filter_map(|(role, bone)| Some((role.into(), bone?)))
                .collect(),
        )
    }

    /// The place in `chain` of the first of its two long bones.
    fn upper_bone(&self, chain: &[usize], hints: &[&str]) -> usize {
        let lower = ["fore", "lower", "low"];
        let is_named = |bone: &usize| self.says(*bone, hints) && !self.says(*bone, &lower);
        let span = |three: &[usize]| {
            self.length(three[0], three[1])
                .min(self.length(three[1], three[2]))
        };
        let spans = chain.windows(3).take(3).map(span).enumerate();
        let longest = || {
            spans
                .max_by(|a, b| a.1.total_cmp(&b.1))
                .map(|(place, _)| place)
        };
        chain
            .iter()
            .take(3)
            .position(is_named)
            .or_else(longest)
            .unwrap_or(0)
    }

    fn leg(&self, top: usize) -> BTreeMap<&'static str, usize> {
        let chain = self.chain(top);
        let mut bones =
            chain[self.upper_bone(&chain, &["thigh", "leg", "upperleg", "upleg"])..].to_vec();
        // Some rigs hang their feet from the root.
        if let Some(&ankle) = bones.get(2).filter(|ankle| self.says(**ankle, TIPS)) {
            let feet = (0..self.at.len()).filter(|&bone| self.says(bone, &["foot"]));
            let feet = feet.filter(|&bone| !self.says(bone, TIPS) && !self.says(bone, CONTROLS));
            let nearest =
                feet.min_by(|&a, &b| self.length(a, ankle).total_cmp(&self.length(b, ankle)));
            if let Some(foot) = nearest.filter(|&foot| self.length(foot, ankle) < 0.1 * self.height)
            {
                bones.splice(2.., self.chain(foot));
            }
        }
        ["thigh", "shin", "foot", "toe"]
            .into_iter()
            .zip(bones)
            .collect()
    }

    fn arm(&self, top: usize) -> BTreeMap<&'static str, usize> {
        let chain = self.chain(top);
        let upper = self.upper_bone(&chain, &["arm", "upperarm", "shldr"]);
        let bones = chain[upper..].iter().copied();
        let mut roles: BTreeMap<_, _> = ["arm", "forearm", "hand"].into_iter().zip(bones).collect();
        roles.extend(
            upper
                .checked_sub(1)
                .map(|before| ("shoulder", chain[before])),
        );
        if let Some(&forearm) = roles.get("forearm") {
            let first = |hints: &[&str]| {
                self.inside(forearm)
                    .skip(1)
                    .find(|&bone| self.says(bone, hints))
            };
            roles.extend(first(&["hand", "palm"]).map(|hand| ("hand", hand)));
            roles.extend(first(GRIPS).map(|grip| ("grip", grip)));
        }
        roles
    }

    /// The way that it faces: that of its toes; or else as its bones' names have left and right; or else north.
    fn ahead(
        &self,
        legs: &[BTreeMap<&str, usize>; 2],
        arms: &[BTreeMap<&str, usize>; 2],
    ) -> Option<Vec3> {
        let [one, other] = arms.each_ref().map(|arm| arm["arm"]);
        // It faces this way if `other` is its right arm.
        let either = Vec3::Y
            .cross(self.at[other] - self.at[one])
            .try_normalize()?;
        let feet = legs.iter().filter_map(|leg| leg.get("foot"));
        let toes: f32 = feet
            .map(|&foot| (self.tip(foot) - self.at[foot]).dot(either))
            .sum();
        let is_right = |bone: usize| {
            f32::from(self.says(bone, &["r", "right"])) - f32::from(self.says(bone, &["l", "left"]))
        };
        let signs = [
            toes * f32::from(toes.abs() > 0.04 * self.height),
            is_right(other) - is_right(one),
            -either.z,
        ];
        let sign = signs.into_iter().find(|sign| *sign != 0.0).unwrap_or(1.0);
        Some(either * sign.signum())
    }
}
