//! The bones that a model's skin and a motion's frames follow.

use std::collections::BTreeMap;

use glam::{Affine3A, Quat, Vec3};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Skeleton {
    /// Each after its parent.
    pub bones: Vec<Bone>,
    /// Of a humanoid: which bone does the work of each of our own rig's, by that one's name. It can lack some.
    pub roles: BTreeMap<String, usize>,
    /// Of a humanoid: the degrees by which it has to be turned left to face north.
    pub facing: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bone {
    /// As [`bone_name`] gives it.
    pub name: String,
    pub parent: Option<usize>,
    pub rest: Joint,
}

/// A bone's place in its parent's space.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Joint {
    pub at: Vec3,
    pub turn: Quat,
    pub scale: Vec3,
}

impl Joint {
    pub fn new(at: Vec3, turn: Quat) -> Self {
        Self {
            at,
            turn,
            scale: Vec3::ONE,
        }
    }

    /// `share` of the way to `other`.
    #[must_use]
    pub fn towards(self, other: Self, share: f32) -> Self {
        Self {
            at: self.at.lerp(other.at, share),
            turn: self.turn.lerp(other.turn, share),
            scale: self.scale.lerp(other.scale, share),
        }
    }

    pub fn matrix(self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.turn, self.at)
    }
}

impl Skeleton {
    /// The bone with this name, or else with this role.
    pub fn find(&self, name: &str) -> Option<usize> {
        let mut bones = self.bones.iter();
        let named = bones.position(|bone| !name.is_empty() && bone.name == name);
        named.or_else(|| self.roles.get(name).copied())
    }

    /// The bone with this role, or else with this name.
    pub fn role(&self, name: &str) -> Option<usize> {
        self.roles.get(name).copied().or_else(|| self.find(name))
    }

    /// What turns it to face north.
    pub fn to_north(&self) -> Quat {
        Quat::from_rotation_y(self.facing.to_radians())
    }

    /// Whether `bone` is `outer`, or is inside it.
    pub fn is_within(&self, bone: usize, outer: usize) -> bool {
        std::iter::successors(Some(bone), |&bone| self.bones[bone].parent).any(|bone| bone == outer)
    }

    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.bones
            .iter()
            .map(|bone| &bone.name)
            .filter(|name| !name.is_empty())
    }

    pub fn rest(&self) -> Vec<Joint> {
        self.bones.iter().map(|bone| bone.rest).collect()
    }

    /// Each bone's place in the model's space, given each one's joint.
    pub fn place(&self, joints: &[Joint]) -> Vec<Affine3A> {
        self.chain(joints, Joint::matrix)
    }

    /// As `place`, for their turns alone.
    pub fn turns(&self, joints: &[Joint]) -> Vec<Quat> {
        self.chain(joints, |joint| joint.turn)
    }

    fn chain<T: Copy + std::ops::Mul<Output = T>>(
        &self,
        joints: &[Joint],
        own: fn(Joint) -> T,
    ) -> Vec<T> {
        let mut placed = Vec::<T>::with_capacity(joints.len());
        for (bone, &joint) in self.bones.iter().zip(joints) {
            placed.push(
                bone.parent
                    .map_or(own(joint), |parent| placed[parent] * own(joint)),
            );
        }
        placed
    }
}

/// The words of a bone's or an animation's name, in small letters: `LeftUpLeg_02` has left, up and leg.
pub fn words_in(name: &str) -> Vec<String> {
    let (letters, mut words) = (Vec::from_iter(name.chars()), vec![String::new()]);
    for (place, letter) in letters.iter().enumerate() {
        let is_lower = |place: Option<usize>| {
            place
                .and_then(|place| letters.get(place))
                .is_some_and(|c| c.is_lowercase())
        };
        let begins =
            letter.is_uppercase() && (is_lower(place.checked_sub(1)) || is_lower(Some(place + 1)));
        if begins || !letter.is_alphabetic() {
            words.push(String::new());
        }
        if let Some(word) = words.last_mut().filter(|_| letter.is_alphabetic()) {
            word.extend(letter.to_lowercase());
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

/// The humanoid rig's name for a bone that has one of Mixamo's, with or without its prefix. Any
/// other name stays as it is.
pub fn bone_name(given: &str) -> String {
    let unprefixed = |rest: &'_ str| {
        let rest = rest.trim_start_matches(|c: char| !c.is_alphabetic());
        // Sketchfab numbers the bones.
        let numbered = (rest.rsplit_once('_')).filter(|(_, number)| number.parse::<u32>().is_ok());
        numbered.map_or(rest, |(name, _)| name).to_owned()
    };
    let bare = given
        .rsplit_once("mixamorig")
        .map_or(given.into(), |(_, rest)| unprefixed(rest));
    let sided = [("Left", "left-"), ("Right", "right-")]
        .into_iter()
        .find_map(|(theirs, ours)| Some((ours, bare.strip_prefix(theirs)?)));
    let (side, part) = sided.unwrap_or(("", &bare));
    let ours = match part {
        "Hips" | "Spine" | "Neck" | "Head" | "Shoulder" | "Arm" | "ForeArm" | "Hand" | "Foot" => {
            &part.to_lowercase()
        }
        "Spine1" => "ribs",
        "Spine2" => "chest",
        "UpLeg" => "thigh",
        "Leg" => "shin",
        "ToeBase" => "toe",
        _ if part.starts_with("HandThumb") => &part["Hand".len()..].to_lowercase(),
        _ if part.starts_with("Hand") && !side.is_empty() => {
            &format!("fingers-{}", part["Hand".len()..].to_lowercase())
        }
        _ => return bare,
    };
    format!("{side}{ours}")
}
