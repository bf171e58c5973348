//! Setting one field or property of an object, or one setting of the room. A value that is
//! already so leaves the text as it was written.

use content::{Form, KindId, ModId, Problem, Value, did_you_mean, quoted};
use glam::{Vec2, Vec3};

use crate::document::{Draft, Target};
use crate::text::{self, Step, notation};

/// An object's `text`, with this tilt. None is written as no field.
pub(super) fn with_tilt(text: &str, tilt: Vec2) -> Result<String, Problem> {
    let path = [Step::Field("tilt")];
    match tilt.to_array().map(notation::number) {
        _ if tilt == Vec2::ZERO => text::remove(text, &path),
        [pitch, roll] => text::set(text, &path, &format!("({pitch}, {roll})")),
    }
}

impl Draft<'_> {
    /// Only the numbers that differ are written anew.
    fn set_triple(
        &mut self,
        target: Target,
        field: &str,
        was: Vec3,
        to: Vec3,
    ) -> Result<(), Problem> {
        self.amend(target, |text| {
            let mut changed = (0..3).filter(|&axis| was[axis] != to[axis]);
            changed.try_fold(text.to_string(), |text, axis| {
                let path = [Step::Field(field), Step::Item(axis)];
                text::set(&text, &path, &notation::number(to[axis]))
            })
        })
    }

    /// As written: a part's place is within its prefab.
    pub fn set_at(&mut self, target: Target, at: Vec3) -> Result<(), Problem> {
        self.set_triple(target, "at", self.read(target)?.at.0, at)
    }

    pub fn set_yaw(&mut self, target: Target, yaw: f32) -> Result<(), Problem> {
        if self.read(target)?.yaw.0 == yaw {
            return Ok(());
        }
        self.amend(target, |text| {
            text::set(text, &[Step::Field("yaw")], &notation::number(yaw))
        })
    }

    /// Pitch and roll, in degrees.
    pub fn set_tilt(&mut self, target: Target, tilt: Vec2) -> Result<(), Problem> {
        if self.read(target)?.tilt.0 == tilt {
            return Ok(());
        }
        self.amend(target, |text| with_tilt(text, tilt))
    }

    /// `None` goes back to its kind's.
    pub fn set_size(&mut self, target: Target, size: Option<Vec3>) -> Result<(), Problem> {
        let path = [Step::Field("size")];
        match (self.read(target)?.size, size) {
            (Some(was), Some(size)) => self.set_triple(target, "size", was.0, size),
            (None, Some(size)) => self.amend(target, |text| {
                text::set(text, &path, &notation::triple(size))
            }),
            (_, None) => self.amend(target, |text| text::remove(text, &path)),
        }
    }

    /// `None` goes back to the default.
    pub fn set_prop(
        &mut self,
        target: Target,
        name: &str,
        value: Option<&Value>,
    ) -> Result<(), Problem> {
        let path = [Step::Field("props"), Step::Key(name)];
        let Some(value) = value else {
            return self.amend(target, |text| text::remove(text, &path));
        };
        let entry = self.read(target)?;
        let declared = self
            .available_mods
            .kind(&entry.kind)
            .and_then(|kind| kind.props.get(name));
        let was = entry.props.get(name).map(|literal| match declared {
            Some(property) => property.accept(name, literal).ok(),
            None => Some(literal.0.clone()),
        });
        if was.flatten().as_ref() == Some(value) {
            return Ok(());
        }
        let names_a_mods_own = declared.is_some_and(|property| {
            matches!(property.form, Form::Material | Form::Sound | Form::Dialogue)
        });
        let id = value
            .text()
            .filter(|_| names_a_mods_own || matches!(value, Value::Kind(_)));
        if let Some(owner) = id.and_then(|id| id.split_once(':')?.0.parse().ok()) {
            self.list_mod(&owner)?;
        }
        let written = self.with_newlines(&notation::value(value));
        self.amend(target, |text| text::set(text, &path, &written))
    }

    /// Those of its properties that the new kind lacks, or wouldn't accept, are dropped.
    pub fn set_kind(&mut self, target: Target, kind: &KindId) -> Result<(), Problem> {
        if self.read(target)?.kind == kind.as_ref() {
            return Ok(());
        }
        if let Some(new) = self.available_mods.kind(kind.as_ref()) {
            let is_stale = |(name, literal): &(&String, &content::Literal)| {
                content::find_property(&new.props, name)
                    .is_none_or(|(_, property)| property.accept(name, literal).is_err())
            };
            let stale = self
                .read(target)?
                .props
                .iter()
                .filter(is_stale)
                .map(|(name, _)| name.clone());
            for name in Vec::from_iter(stale) {
                self.set_prop(target, &name, None)?;
            }
        }
        self.list_mod(&kind.owner())?;
        self.amend(target, |text| {
            text::set(text, &[Step::Field("kind")], &quoted(kind.as_ref()))
        })
    }

    /// Makes a copy of one prefab a copy of another.
    pub fn set_prefab(&mut self, target: Target, name: &str) -> Result<(), Problem> {
        let known = &self.room().prefabs;
        if !known.contains_key(name) {
            let problem = Problem::error(format!("there is no prefab `{name}`"));
            return Err(problem.help(did_you_mean(name, known.keys())));
        }
        self.amend(target, |text| {
            text::set(text, &[Step::Field("prefab")], &quoted(name))
        })
    }

    /// Replaces all of an object's RON, as one must to mend an object that can't be read.
    pub fn set_text(&mut self, target: Target, text: &str) -> Result<(), Problem> {
        let text = self.with_newlines(text);
        self.amend(target, |_| Ok(text))
    }

    /// Sets a field of the room, such as `["fog", "end"]`. `None` goes back to the default.
    pub fn set_setting(&mut self, fields: &[&str], value: Option<&Value>) -> Result<(), Problem> {
        let path: Vec<_> = fields.iter().map(|field| Step::Field(field)).collect();
        self.amend_head(|text| match value {
            Some(value) => text::set(text, &path, &notation::value(value)),
            None => text::remove(text, &path),
        })
    }

    /// Adds a mod to the room's `mods`, if it is at hand and isn't there yet.
    pub fn list_mod(&mut self, id: &ModId) -> Result<(), Problem> {
        let Some(range) = self
            .available_mods
            .range(id)
            .filter(|_| !self.room().mods.contains_key(id))
        else {
            return Ok(());
        };
        self.require_mod(id, &quoted(&range))
    }

    /// `range` is RON.
    pub(super) fn require_mod(&mut self, id: &ModId, range: &str) -> Result<(), Problem> {
        let path = [Step::Field("mods"), Step::Key(id.as_ref())];
        self.amend_head(|text| text::set(text, &path, range))
    }

    pub fn unlist_mod(&mut self, id: &ModId) -> Result<(), Problem> {
        let path = [Step::Field("mods"), Step::Key(id.as_ref())];
        self.amend_head(|text| text::remove(text, &path))
    }
}
