//! What mods have changed about how one object is drawn, and what it is attached to.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use content::{Color, Kind, Plays, did_you_mean, limits};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::mods::command::{in_the_world, short, within};
use crate::mods::{ModError, ensure};
use crate::world::World;
use crate::world::object::{Object, ObjectId};
use crate::world::tick::Tick;

/// Parts go by their names. It changes nothing about how the object collides or strikes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Appearance {
    pub is_hidden: bool,
    pub shown: BTreeMap<String, bool>,
    /// Under the empty name is that of the whole object.
    pub tints: BTreeMap<String, Color>,
    pub clip: Option<RequestedClip>,
    pub attachment: Option<Attachment>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RequestedClip {
    pub name: String,
    pub began: Tick,
    pub seconds: f32,
    pub loops: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attachment {
    pub holder: ObjectId,
    /// A part or a bone; empty for the holder's foot.
    pub socket: String,
    /// From the socket, in metres, and in degrees about each axis.
    pub offset: Vec3,
    pub turn: Vec3,
}

/// An empty name is that of the whole object. `None` gives back what its look says.
#[derive(Clone, Debug)]
pub enum AppearanceChange {
    Show(String, Option<bool>),
    Tint(String, Option<Color>),
    Play {
        clip: String,
        seconds: Option<f32>,
        loops: bool,
    },
    StopClip,
    Attach(Option<Attachment>),
}

impl RequestedClip {
    /// How far through it is, `seconds` into the room, unless it has ended.
    pub fn progress(&self, seconds: f64) -> Option<f32> {
        let cycles = (seconds - self.began.seconds()).max(0.0) / f64::from(self.seconds);
        (self.loops || cycles < 1.0).then_some(cycles.fract() as f32)
    }
}

impl Attachment {
    fn check(&self) -> Result<(), ModError> {
        short(&self.socket).and(in_the_world(self.offset))?;
        ensure(self.turn.is_finite(), || {
            format!("gave {} as a turn", self.turn)
        })
    }

    /// Checks its socket against the kind of its holder.
    pub(crate) fn fit(&self, holder: &Kind) -> Result<(), ModError> {
        let (name, look) = (&self.socket, &holder.look);
        ensure(name.is_empty() || look.socket(name).is_some(), || {
            let help = did_you_mean(name, look.socket_names());
            format!(
                "named the part or bone `{name}`, which `{}` doesn't have; {help}",
                holder.id
            )
        })
    }
}

impl Appearance {
    pub(crate) fn is_valid(&self) -> bool {
        (self.clip.iter()).all(|clip| (Tick::SECONDS..=limits::SECONDS).contains(&clip.seconds))
            && self.attachment.iter().all(|held| held.check().is_ok())
    }
}

impl AppearanceChange {
    /// Checks it against the kind of its object.
    pub(crate) fn fit(&self, kind: &Kind) -> Result<(), ModError> {
        let look = &kind.look;
        match self {
            Self::Show(name, _) | Self::Tint(name, _) => {
                short(name)?;
                ensure(
                    name.is_empty() || look.part_names().any(|known| known == name),
                    || {
                        let help = did_you_mean(name, look.part_names());
                        format!(
                            "named the part `{name}`, which `{}` doesn't have; {help}",
                            kind.id
                        )
                    },
                )
            }
            Self::Play { clip, seconds, .. } => {
                short(clip)?;
                ensure(look.clips.contains_key(clip), || {
                    let help = did_you_mean(clip, look.clips.keys());
                    format!(
                        "named the clip `{clip}`, which `{}` doesn't have; {help}",
                        kind.id
                    )
                })?;
                seconds.map_or(Ok(()), |seconds| {
                    within("a clip's seconds", seconds, 0.0, limits::SECONDS)
                })
            }
            Self::Attach(Some(attachment)) => {
                let has_its_own_way =
                    kind.body.is_some() || kind.mover.is_some() || kind.projectile.is_some();
                ensure(!has_its_own_way && !kind.is_physical(), || {
                    format!("attached `{}`, which is solid or moves by itself", kind.id)
                })?;
                attachment.check()
            }
            Self::Attach(None) | Self::StopClip => Ok(()),
        }
    }

    pub(crate) fn apply(self, object: &mut Object, now: Tick) {
        fn put<T>(map: &mut BTreeMap<String, T>, name: String, value: Option<T>) {
            match value {
                Some(value) => map.insert(name, value),
                None => map.remove(&name),
            };
        }
        let mut appearance = Arc::unwrap_or_clone(object.appearance.take().unwrap_or_default());
        match self {
            Self::Show(name, shown) if name.is_empty() => {
                appearance.is_hidden = shown == Some(false)
            }
            Self::Show(name, shown) => put(&mut appearance.shown, name, shown),
            Self::Tint(name, color) => put(&mut appearance.tints, name, color),
            Self::Play {
                clip,
                seconds,
                loops,
            } => {
                let seconds = seconds.unwrap_or_else(|| usual_seconds(object, &clip));
                appearance.clip = Some(RequestedClip {
                    name: clip,
                    began: now,
                    seconds: seconds.max(Tick::SECONDS),
                    loops,
                });
            }
            Self::StopClip => appearance.clip = None,
            Self::Attach(attachment) => appearance.attachment = attachment,
        }
        object.appearance = (appearance != Appearance::default()).then(|| appearance.into());
    }
}

/// How long one of `object`'s clips takes when it plays by itself. One that has no length takes a second.
fn usual_seconds(object: &Object, clip: &str) -> f32 {
    match &object.kind.look.clips[clip].plays {
        Plays::Always(seconds)
        | Plays::Struck(seconds)
        | Plays::Dead(seconds)
        | Plays::Afloat(seconds)
        | Plays::Swimming(seconds)
        | Plays::OnRequest(seconds) => seconds.0,
        Plays::During(name) => {
            let action = object
                .kind
                .body
                .as_ref()
                .and_then(|body| body.moves.get(name));
            action.map_or(1.0, |action| action.seconds.of(&object.props).0)
        }
        Plays::Walking(_) | Plays::Wounded | Plays::Guarding | Plays::Moved | Plays::Airborne => {
            1.0
        }
    }
}

impl Object {
    /// What it is attached to.
    pub fn holder(&self) -> Option<ObjectId> {
        Some(self.appearance.as_ref()?.attachment.as_ref()?.holder)
    }
}

/// All that is attached to any of `holders`, directly or not. `links` are objects, each with its holder.
pub(crate) fn attached_to(
    holders: impl IntoIterator<Item = ObjectId>,
    links: impl Iterator<Item = (ObjectId, ObjectId)>,
) -> BTreeSet<ObjectId> {
    let mut held = BTreeMap::<_, Vec<_>>::new();
    for (object, holder) in links {
        held.entry(holder).or_default().push(object);
    }
    let (mut found, mut open) = (BTreeSet::new(), Vec::from_iter(holders));
    while let Some(holder) = open.pop() {
        let objects = held.remove(&holder).unwrap_or_default();
        found.extend(&objects);
        open.extend(objects);
    }
    found
}

/// Has the objects at `attached` stand where their holders do. Only the view puts each at its socket.
pub(crate) fn follow_holders(world: &mut World, attached: &[usize]) {
    for &index in attached {
        let holder = world.objects[index]
            .holder()
            .and_then(|id| world.object(id));
        if let Some(held) = holder.map(|holder| (holder.at, holder.yaw, holder.placed)) {
            let object = &mut world.objects[index];
            (object.at, object.yaw, object.placed) = held;
        }
    }
}
