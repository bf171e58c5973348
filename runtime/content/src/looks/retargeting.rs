//! Carrying a motion over to another skeleton than its own.

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3};

use super::motion::Motion;
use super::skeleton::{Joint, Skeleton};

/// Each limb's bone and the next. Two rigs can rest with these at different angles, as in a T and an A.
const LIMBS: [(&str, &str); 4] = [
    ("arm", "forearm"),
    ("forearm", "hand"),
    ("thigh", "shin"),
    ("shin", "foot"),
];

impl Motion {
    /// The same movement in `target`'s bones; `None` if the two skeletons have too little in common.
    /// Each bone turns in the model's space as its match does, so their own axes needn't agree.
    pub fn fitted(self: &Arc<Self>, target: &Arc<Skeleton>) -> Option<Arc<Self>> {
        let source = &self.skeleton;
        if source == target {
            return Some(self.clone());
        }
        let matches = source.matches(target)?;
        let [theirs, ours] = [source, target].map(|skeleton| skeleton.place(&skeleton.rest()));
        let [their_turns, our_turns] =
            [source, target].map(|skeleton| skeleton.turns(&skeleton.rest()));
        // From the source's space into the target's.
        let across = match source.roles.is_empty() || target.roles.is_empty() {
            true => Quat::IDENTITY,
            false => target.to_north().inverse() * source.to_north(),
        };
        let mut aligned = Vec::<Quat>::new();
        for (index, bone) in target.bones.iter().enumerate() {
            let role = target.roles.iter().find(|(_, bone)| **bone == index);
            let name = role.map_or(&bone.name, |(role, _)| role);
            let ways = source.limb(name, &theirs).zip(target.limb(name, &ours));
            let inherited = bone.parent.map_or(Quat::IDENTITY, |parent| aligned[parent]);
            aligned.push(ways.map_or(inherited, |(theirs, ours)| {
                Quat::from_rotation_arc(ours, across * theirs)
            }));
        }
        let carrier = self.carrier().and_then(|from| {
            let to = matches.iter().position(|found| *found == Some(from))?;
            let thighs = source.role("left-thigh").zip(target.role("left-thigh"));
            // Some rigs' hips are at the floor.
            let heights = [Some((from, to)), thighs].into_iter().flatten();
            let mut heights =
                heights.map(|(from, to)| (theirs[from].translation.y, ours[to].translation.y));
            let heights = heights.find(|(theirs, ours)| theirs.min(*ours) > 1e-3);
            Some((
                from,
                to,
                heights.map_or(1.0, |(theirs, ours)| ours / theirs),
            ))
        });
        let frames = self.frames.iter().map(|frame| {
            let (posed, mut joints, mut turns) =
                (source.turns(frame), target.rest(), Vec::<Quat>::new());
            for (index, bone) in target.bones.iter().enumerate() {
                let above = bone.parent.map_or(Quat::IDENTITY, |parent| turns[parent]);
                if let Some(found) = matches[index] {
                    let change =
                        across * posed[found] * their_turns[found].inverse() * across.inverse();
                    let turn = change * aligned[index] * our_turns[index];
                    joints[index].turn = (above.inverse() * turn).normalize();
                }
                turns.push(above * joints[index].turn);
            }
            if let Some((from, to, stature)) = carrier {
                let gone = source.place(frame)[from].translation - theirs[from].translation;
                target.put(
                    &mut joints,
                    to,
                    (ours[to].translation + across * gone * stature).into(),
                );
            }
            target.join_feet(&mut joints, &ours);
            joints
        });
        Some(Arc::new(Self {
            skeleton: target.clone(),
            seconds: self.seconds,
            frames: frames.collect(),
            hits: self.hits.clone(),
        }))
    }

    pub fn fits(&self, target: &Skeleton) -> bool {
        self.skeleton.matches(target).is_some()
    }
}

impl Skeleton {
    /// The way that the bone with this role points among `placed`, if it is a limb's.
    pub fn limb(&self, name: &str, placed: &[Affine3A]) -> Option<Vec3> {
        let (side, part) = name.split_once('-')?;
        let (_, next) = LIMBS.iter().find(|(limb, _)| *limb == part)?;
        let (from, to) = (self.role(name)?, self.role(&format!("{side}-{next}"))?);
        Vec3::from(placed[to].translation - placed[from].translation).try_normalize()
    }

    /// For each of `target`'s bones, the one of its own that it follows. Two of one family of rigs go by
    /// their names, and other humanoids by their roles.
    fn matches(&self, target: &Self) -> Option<Vec<Option<usize>>> {
        let named = |name: &str| {
            self.bones
                .iter()
                .position(|bone| !name.is_empty() && bone.name == name)
        };
        let all_fingers = |name: &str| named(&name[..name.find("fingers-")? + "fingers".len()]);
        let names = target.bones.iter().map(|bone| bone.name.as_str());
        let mut matches =
            Vec::from_iter(names.map(|name| named(name).or_else(|| all_fingers(name))));
        let shared = matches.iter().flatten().count();
        let names_agree = 2 * shared > self.names().count().min(target.names().count());
        if self.roles.is_empty() || target.roles.is_empty() {
            return names_agree.then_some(matches);
        }
        let by_role = |role: &str| Some((*target.roles.get(role)?, *self.roles.get(role)?));
        let mut limbs = ["left-arm", "left-thigh"].into_iter().filter_map(by_role);
        let is_one_family =
            names_agree && limbs.all(|(ours, theirs)| matches[ours] == Some(theirs));
        if !is_one_family {
            matches.fill(None);
        }
        for (ours, theirs) in target.roles.keys().filter_map(|role| by_role(role)) {
            matches[ours].get_or_insert(theirs);
        }
        Some(matches)
    }

    /// Moves `bone` to a place in the model.
    fn put(&self, joints: &mut [Joint], bone: usize, at: Vec3) {
        let above = self.bones[bone].parent;
        let above = above.map_or(Affine3A::IDENTITY, |parent| self.place(joints)[parent]);
        joints[bone].at = above.inverse().transform_point3(at);
    }

    /// Some rigs hang their feet from the root, and rely on each animation to keep them at the shins' ends.
    fn join_feet(&self, joints: &mut [Joint], rest: &[Affine3A]) {
        for leg in [["left-shin", "left-foot"], ["right-shin", "right-foot"]] {
            if let [Some(&shin), Some(&foot)] = leg.map(|role| self.roles.get(role))
                && !self.is_within(foot, shin)
            {
                let moved = self.place(joints)[shin] * rest[shin].inverse();
                self.put(
                    joints,
                    foot,
                    moved.transform_point3(rest[foot].translation.into()),
                );
            }
        }
    }
}
