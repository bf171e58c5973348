//! Adding objects and deleting them.

use std::collections::BTreeSet;
use std::sync::Arc;

use content::{Kind, Placement, Problem, Value, quoted};
use glam::Vec3;
use sim::level;

use crate::document::{Draft, Target};
use crate::text;
use crate::text::notation::{self, tidy, tidy_yaw};

/// An object that is about to be placed.
#[derive(Clone, Debug)]
pub struct Sketch {
    pub kind: Arc<Kind>,
    pub at: Vec3,
    pub yaw: f32,
    pub size: Vec3,
    /// Those that aren't to have their defaults.
    pub props: Vec<(String, Value)>,
    /// What its id begins with, if not its kind's name.
    pub called: Option<&'static str>,
}

impl Sketch {
    /// One as it comes, on or above the point `floor`.
    pub fn on(kind: &Arc<Kind>, floor: Vec3, yaw: f32) -> Self {
        Self {
            kind: kind.clone(),
            at: floor + Vec3::Y * kind.editor.lift.0,
            yaw,
            size: kind.usual_size.0,
            called: None,
            props: Vec::new(),
        }
    }

    /// One that is stretched between two points of a floor, and `past` metres beyond each.
    fn between(kind: &Arc<Kind>, from: Vec3, to: Vec3, past: f32) -> Self {
        let along = level(to - from);
        // Its two faces are alike, so it takes the smaller of the two yaws.
        let yaw = 90.0 - (90.0 + along.y.atan2(along.x).to_degrees()).rem_euclid(180.0);
        let mut sketch = Self::on(kind, from.midpoint(to), yaw);
        sketch.size.x = along.length() + 2.0 * past;
        sketch
    }

    /// One along a line, from end to end.
    pub fn line(kind: &Arc<Kind>, from: Vec3, to: Vec3) -> Self {
        Self::between(kind, from, to, 0.0)
    }

    /// Four around the rectangle with these corners, meeting with no gap or overlap. A rectangle
    /// too thin to have an inside gets one.
    pub fn rectangle(kind: &Arc<Kind>, from: Vec3, to: Vec3) -> Vec<Self> {
        let (low, high, half) = (from.min(to), from.max(to), kind.usual_size.0.z / 2.0);
        if level(high - low).min_element() <= 2.0 * half {
            return vec![Self::line(kind, from, to)];
        }
        let across = |z| Self::between(kind, low.with_z(z), high.with_z(z), half);
        let along = |x| Self::between(kind, low.with_x(x), high.with_x(x), -half);
        vec![across(low.z), across(high.z), along(low.x), along(high.x)]
    }

    pub fn placement(&self) -> Placement {
        let mut placement = Placement {
            yaw: self.yaw,
            scale: self.size / self.kind.size.0,
            ..Placement::usual(&self.kind, self.at)
        };
        for (name, value) in &self.props {
            placement.props.set(name, value.clone());
        }
        placement
    }
}

/// `at`, and `yaw` unless it is 0, as fields.
pub(super) fn pose_fields(at: Vec3, yaw: f32) -> String {
    let at = notation::triple(at.map(tidy));
    match tidy_yaw(yaw) {
        0.0 => format!("at: {at}"),
        yaw => format!("at: {at}, yaw: {}", notation::number(yaw)),
    }
}

impl Draft<'_> {
    /// Its kind's mod is added to the room's `mods`.
    pub fn place(&mut self, sketch: &Sketch) -> Result<Target, Problem> {
        let kind = &sketch.kind;
        self.list_mod(&kind.id.owner())?;
        let id = quoted(&self.unused_id(sketch.called.unwrap_or(kind.id.name())));
        let pose = pose_fields(sketch.at, sketch.yaw);
        let size = Some(sketch.size.map(tidy)).filter(|size| *size != kind.usual_size.0);
        let size = size.map_or(String::new(), |size| {
            format!(", size: {}", notation::triple(size))
        });
        let text = format!(
            "(id: {id}, kind: {}, {pose}{size})",
            quoted(kind.id.as_ref())
        );
        let target = self.append(&text)?.into();
        for (name, value) in &sketch.props {
            self.set_prop(target, name, Some(value))?;
        }
        Ok(target)
    }

    /// A part goes from its prefab, and so from every copy.
    pub fn delete(&mut self, targets: &[Target]) -> Result<(), Problem> {
        let mut parts = BTreeSet::new();
        for target in self.distinct(targets) {
            match (self.prefab(target.key), target.part) {
                (Some((name, _)), Some(part)) => _ = parts.insert((name.to_string(), part)),
                _ => self.take_out(target.key),
            }
        }
        self.amend_room(|room| {
            let items = parts
                .iter()
                .map(|(name, part)| room.prefab_spot(name).item(*part));
            Ok(text::remove_items(&room.source, items))
        })
    }
}
