//! One object of a layout: its kind, where it stands, and the values of its properties.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::{Vec2, Vec3};

use crate::catalogue::Catalogue;
use crate::diagnostics::fix::Fix;
use crate::diagnostics::problem::Problems;
use crate::kinds::kind::Kind;
use crate::rooms::entry::Entry;
use crate::syntax::source::ValueRef;
use crate::values::property::{Props, Value};
use crate::values::targets::Targets;

const NEIGHBOURS: usize = 250;

#[derive(Clone, Debug)]
pub struct Placement {
    /// Its place in the room file's list, or that of the copy which it is a part of.
    pub index: usize,
    pub is_part: bool,
    pub name: Arc<str>,
    pub kind: Arc<Kind>,
    /// The middle of its foot.
    pub at: Vec3,
    /// Degrees.
    pub yaw: f32,
    /// Pitch and roll, in degrees.
    pub tilt: Vec2,
    /// Its size over the size at which its kind is written.
    pub scale: Vec3,
    pub props: Props,
}

impl Placement {
    /// An object of `kind` as it comes, facing north.
    pub fn usual(kind: &Arc<Kind>, at: Vec3) -> Self {
        Self {
            index: 0,
            is_part: false,
            name: kind.name.as_str().into(),
            kind: kind.clone(),
            at,
            yaw: 0.0,
            tilt: Vec2::ZERO,
            scale: kind.usual_size.0 / kind.size.0,
            props: kind.defaults.clone(),
        }
    }

    /// Width, height and depth.
    pub fn size(&self) -> Vec3 {
        self.scale * self.kind.size.0
    }

    /// `entry`, with its kind's defaults in place of its own properties.
    pub(crate) fn bare(index: usize, entry: &Entry, kind: &Arc<Kind>) -> Self {
        Self {
            index,
            name: entry.id.as_str().into(),
            yaw: entry.yaw.0,
            tilt: if kind.stays_upright() {
                Vec2::ZERO
            } else {
                entry.tilt.0
            },
            scale: entry.size.unwrap_or(kind.usual_size).0 / kind.size.0,
            ..Self::usual(kind, entry.at.0)
        }
    }

    /// `entry` as it would be played, passing over any value that its kind doesn't accept.
    pub fn lenient(entry: &Entry, kind: &Arc<Kind>) -> Self {
        let mut placement = Self::bare(0, entry, kind);
        for (name, literal) in &entry.props {
            if let Some((now, property)) = crate::values::property::find(&kind.props, name)
                && (now == name || !entry.props.contains_key(now))
                && let Ok(value) = property.accept(name, literal)
            {
                placement.props.set(now, value);
            }
        }
        placement
    }

    /// This, one of a prefab's `parts`, in the `copy` at `index`. A reference to another of the
    /// parts means the one in the same copy.
    #[must_use]
    pub fn within(&self, copy: &Entry, index: usize, parts: &[(usize, Entry)]) -> Self {
        let (at, yaw) = copy.to_room(self.at, self.yaw);
        let (yaw, tilt) = if self.kind.stays_upright() {
            (yaw, Vec2::ZERO)
        } else {
            copy.turn_to_room(self.yaw, self.tilt)
        };
        let mut props = self.props.clone();
        for (name, value) in self.props.iter() {
            let is_a_part = |id: &String| parts.iter().any(|(_, part)| part.id == *id);
            if value.object_ids().iter().any(is_a_part) {
                let ids = value.object_ids().iter().map(|id| {
                    if is_a_part(id) {
                        copy.name_of(id)
                    } else {
                        id.clone()
                    }
                });
                props.set(name, Targets(ids.collect()).into());
            }
        }
        Self {
            index,
            is_part: true,
            name: copy.name_of(&self.name).into(),
            at,
            yaw,
            tilt,
            props,
            ..self.clone()
        }
    }

    /// A player of `kind` as they would stand here.
    #[must_use]
    pub fn played_as(&self, kind: &Arc<Kind>) -> Self {
        Self {
            kind: kind.clone(),
            at: self.at.with_y(self.at.y.max(0.0)),
            scale: kind.usual_size.0 / kind.size.0,
            props: kind.defaults.clone(),
            ..self.clone()
        }
    }

    /// Whether every object and kind that its properties name exists. Unless `names` `is_whole`,
    /// a name that isn't among them gets no fix, as it may be right.
    pub(crate) fn check_references(
        &self,
        (names, is_whole): (&BTreeSet<&str>, bool),
        catalogue: &Catalogue,
        spot: ValueRef,
        problems: &mut Problems,
    ) -> bool {
        catalogue.check_given(&self.kind, &self.props, spot.field("props"), problems);
        let mut sound = true;
        for (property, value) in self.props.iter() {
            let spot = || spot.field("props").field(property);
            if let Value::Kind(kind) = value {
                sound &= catalogue.look_up(kind.as_ref(), spot(), problems).is_some();
            }
            for name in value
                .object_ids()
                .iter()
                .filter(|name| !names.contains(name.as_str()))
            {
                let message = format!("`{property}` names `{name}`, which isn't in this room");
                // In a large room, only the names that are near it in order are compared.
                let before = names.range(..name.as_str()).rev().take(NEIGHBOURS);
                let near: Vec<_> = before
                    .chain(names.range(name.as_str()..).take(NEIGHBOURS))
                    .collect();
                let problem = spot().string(name).error(message).meaning_text(name, &near);
                problems.push(match is_whole {
                    true if near.len() == names.len() => problem.or_fix(Fix::text("")),
                    true => problem,
                    false => problem.fix(None),
                });
                sound = false;
            }
        }
        sound
    }

    /// The player who stands here, if this is a start.
    pub(crate) fn player(
        &self,
        catalogue: &Catalogue,
        spot: ValueRef,
        problems: &mut Problems,
    ) -> Option<Self> {
        let id = self.kind.start.as_ref()?.of(&self.props);
        let kind = catalogue.look_up(id.as_ref(), spot, problems)?;
        if kind.player.is_none() || kind.body.is_none() {
            let problem = spot
                .string(id.as_ref())
                .error(format!("`{id}` can't be played"));
            problems.push(problem.help("name a kind that has `body` and `player` sections"));
            return None;
        }
        Some(self.played_as(kind))
    }
}
