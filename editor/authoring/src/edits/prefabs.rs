//! Prefabs: making one from objects, placing copies, and making a copy plain objects again.

use std::collections::BTreeSet;

use content::{Problem, limits, quoted};
use glam::Vec3;

use super::naming::Renames;
use super::placing::pose_fields;
use crate::document::{Document, Draft, Key, Target, gone};
use crate::text::notation::{self, tidy, tidy_yaw};
use crate::text::{self, Step};

impl Document {
    /// `targets`, less those that an edit of another would already change: the same part in a
    /// second copy, and a part of a copy that is there whole.
    pub fn distinct(&self, targets: &[Target]) -> Vec<Target> {
        let wholes: BTreeSet<_> = targets.iter().filter(|t| t.part.is_none()).collect();
        let mut parts = BTreeSet::new();
        let is_new = |target: &Target| match (self.prefab(target.key), target.part) {
            (Some((name, _)), Some(part)) => {
                !wholes.contains(&Target::from(target.key)) && parts.insert((name, part))
            }
            (_, part) => part.is_none(),
        };
        targets.iter().copied().filter(is_new).collect()
    }

    /// A part's text as an object of the room's own.
    pub(super) fn freed(&self, part: Target) -> Result<String, Problem> {
        let ((at, _), text) = self.pose(part).zip(self.text(part)).ok_or_else(gone)?;
        let (yaw, tilt) = self.turn(part).ok_or_else(gone)?;
        let mut text = text::set(text, &[Step::Field("at")], &notation::triple(at.map(tidy)))?;
        if self.entry(part).is_some_and(|entry| entry.tilt.0 != tilt) {
            text = super::fields::with_tilt(&text, tilt.map(tidy))?;
        }
        if self.entry(part).is_some_and(|entry| entry.yaw.0 == yaw) {
            return Ok(text);
        }
        text::set(
            &text,
            &[Step::Field("yaw")],
            &notation::number(tidy_yaw(yaw)),
        )
    }
}

impl Draft<'_> {
    /// Replaces objects by one copy of a new prefab that holds them. Copies among them are
    /// unlinked first.
    pub fn make_prefab(&mut self, targets: &[Target], name: &str) -> Result<Target, Problem> {
        let name = name.trim();
        if name.is_empty() {
            return Err(Problem::error("a prefab needs a name"));
        }
        if self.room().prefabs.contains_key(name) {
            let problem = Problem::error(format!("there is already a prefab called `{name}`"));
            return Err(problem.help("choose another name"));
        }
        let members = self.unlink(targets)?;
        if !(1..=limits::PREFAB_PARTS).contains(&members.len()) {
            let message = format!("a prefab holds from 1 to {} objects", limits::PREFAB_PARTS);
            return Err(Problem::error(message));
        }
        let origin = self.origin_of(&members)?;
        let (mut parts, mut ids) = (Vec::new(), Vec::new());
        for &member in &members {
            let entry = self.read(member)?;
            if entry.prefab.is_some() {
                return Err(Problem::error(format!(
                    "`{}` is a copy of a prefab that is missing",
                    entry.id
                )));
            }
            ids.push(entry.id.clone());
            self.set_at(member, (entry.at.0 - origin).map(tidy))?;
            parts.push(self.take_line(member.key)?);
        }
        self.define_prefabs(&[(name.into(), parts)])?;
        let copy = self.place_copy(name, origin, 0.0)?;
        let entry = self.read(copy)?;
        let renames = ids
            .iter()
            .map(|id| (id.clone(), entry.name_of(id)))
            .collect();
        self.repoint_all(&renames)?;
        Ok(copy)
    }

    /// Takes an object out of the room, as a line for a prefab's list with its comment.
    fn take_line(&mut self, key: Key) -> Result<String, Problem> {
        let row = self.row(key).ok_or_else(gone)?;
        let line = format!("{},{}", row.text, row.remark());
        self.take_out(key);
        Ok(line)
    }

    /// The point that copies are placed and turned by: the foot of the one large object, if the rest
    /// only decorate it; or else their middle, on whole metres so as to stay on the grid.
    fn origin_of(&self, members: &[Target]) -> Result<Vec3, Problem> {
        let (mut low, mut high, mut bulk, mut largest) =
            (Vec3::MAX, Vec3::MIN, 0.0, (0.0, Vec3::ZERO));
        for &member in members {
            let entry = self.read(member)?;
            let kind = self.available_mods.kind(&entry.kind);
            let lift = kind.map_or(0.0, |kind| kind.editor.lift.0);
            let floor = entry.at.0.with_y((entry.at.0.y - lift).max(0.0));
            let volume = self
                .available_mods
                .size_of(entry)
                .unwrap_or(Vec3::ONE)
                .element_product();
            (low, high, bulk) = (low.min(floor), high.max(floor), bulk + volume);
            if volume > largest.0 {
                largest = (volume, floor);
            }
        }
        let is_dressed = largest.0 > bulk * 2.0 / 3.0;
        Ok(if is_dressed {
            largest.1
        } else {
            low.midpoint(high).round()
        }
        .with_y(low.y))
    }

    /// Each has its name and the lines of its list, with their commas.
    pub(super) fn define_prefabs(
        &mut self,
        prefabs: &[(String, Vec<String>)],
    ) -> Result<(), Problem> {
        let define = |(name, parts): &(String, Vec<String>)| {
            let lines: String = parts
                .iter()
                .map(|part| format!("            {part}\n"))
                .collect();
            self.with_newlines(&format!("{}: [\n{lines}        ],", quoted(name)))
        };
        let (lines, newline): (Vec<_>, _) = (prefabs.iter().map(define).collect(), self.newline());
        if lines.is_empty() {
            return Ok(());
        }
        match self.room().source.top().get("prefabs") {
            None => self.amend_head(|text| text::set(text, &[Step::Field("prefabs")], "{}"))?,
            Some(map) if map.written().ends_with('}') => {}
            Some(_) => {
                return Err(
                    Problem::error("the room's `prefabs` can't be read").help("mend it first")
                );
            }
        }
        self.amend_room(|room| {
            Ok(text::push_lines(
                &room.source,
                room.source.top().field("prefabs"),
                &lines,
                2,
                newline,
            ))
        })
    }

    pub fn place_copy(&mut self, prefab: &str, at: Vec3, yaw: f32) -> Result<Target, Problem> {
        let (id, pose) = (quoted(&self.unused_id(prefab)), pose_fields(at, yaw));
        let text = format!("(id: {id}, prefab: {}, {pose})", quoted(prefab));
        Ok(self.append(&text)?.into())
    }

    /// Replaces each copy by plain objects that follow nothing. Returns those, and the rest of
    /// `targets`.
    pub fn unlink(&mut self, targets: &[Target]) -> Result<Vec<Target>, Problem> {
        let keys: BTreeSet<_> = targets.iter().map(|target| target.key).collect();
        let (mut plain, mut outside) = (Vec::new(), Renames::new());
        for key in keys {
            let Some((name, read)) = self.prefab(key) else {
                plain.push(key.into());
                continue;
            };
            if self.room().prefab_spot(name).items().len() != read.len() {
                let problem = Problem::error(format!("a part of `{name}` can't be read"));
                return Err(problem.help("mend it first"));
            }
            let (mut freed, mut inside) = (Vec::new(), Renames::new());
            for part in self.parts(key).collect::<Vec<_>>() {
                let old = self.read(part)?.id.clone();
                let id = self.unused_id(&old);
                let object = self.append(&self.freed(part)?)?.into();
                self.set_id(object, &id)?;
                outside.insert(self.name(part), id.clone());
                inside.insert(old, id);
                freed.push(object);
            }
            self.repoint(&freed, &inside)?;
            self.take_out(key);
            plain.extend(freed);
        }
        if !outside.is_empty() {
            self.repoint_all(&outside)?;
        }
        Ok(plain)
    }

    /// For each of `wanted`, an id that no part of the prefab has, nor another of these.
    fn unused_part_ids(&self, prefab: &str, wanted: &[String]) -> Vec<String> {
        let mut taken = self.part_ids(prefab);
        let unused = |id: &String| notation::candidates(id).find(|id| taken.insert(id.clone()));
        wanted.iter().filter_map(unused).collect()
    }

    /// Adds `lines`, each with its comma, to the prefab that `copy` is a copy of.
    fn add_parts(&mut self, copy: Key, lines: &[String]) -> Result<Vec<Target>, Problem> {
        let (name, newline) = (
            self.prefab(copy).ok_or_else(gone)?.0.to_string(),
            self.newline(),
        );
        let list = self.room().prefab_spot(&name);
        let added = list.items().len()..list.items().len() + lines.len();
        if added.end > limits::PREFAB_PARTS || !list.written().ends_with(']') {
            return Err(Problem::error(format!(
                "a prefab is a list of up to {} objects",
                limits::PREFAB_PARTS
            )));
        }
        self.amend_room(|room| {
            Ok(text::push_lines(
                &room.source,
                room.prefab_spot(&name),
                lines,
                3,
                newline,
            ))
        })?;
        Ok(added
            .map(|index| Target {
                key: copy,
                part: Some(index),
            })
            .collect())
    }

    /// Gives each of `parts`, which are all of one copy, a double in their prefab.
    pub(super) fn double_parts(
        &mut self,
        copy: Key,
        parts: &[Target],
    ) -> Result<Vec<Target>, Problem> {
        let ids: Vec<_> = parts
            .iter()
            .map(|part| Ok(self.read(*part)?.id.clone()))
            .collect::<Result<_, Problem>>()?;
        let ids = self.unused_part_ids(self.prefab(copy).ok_or_else(gone)?.0, &ids);
        let double = |(part, id): (&Target, &String)| {
            Ok(text::set(
                self.text(*part).ok_or_else(gone)?,
                &[Step::Field("id")],
                &quoted(id),
            )? + ",")
        };
        let lines: Vec<_> = parts
            .iter()
            .zip(&ids)
            .map(double)
            .collect::<Result<_, Problem>>()?;
        self.add_parts(copy, &lines)
    }

    /// Moves plain objects into the prefab that `copy` is a copy of, and so into every copy.
    pub fn add_to_prefab(&mut self, copy: Key, targets: &[Target]) -> Result<(), Problem> {
        let is_plain = |target: &&Target| {
            target.part.is_none()
                && self
                    .entry(**target)
                    .is_some_and(|entry| entry.prefab.is_none())
        };
        let members: Vec<_> = targets.iter().filter(is_plain).copied().collect();
        let (prefab, frame) = (
            self.prefab(copy).ok_or_else(gone)?.0.to_string(),
            self.read(copy.into())?.clone(),
        );
        let old: Vec<_> = members.iter().map(|member| self.name(*member)).collect();
        let (own, ids) = (self.part_ids(&prefab), self.unused_part_ids(&prefab, &old));
        let joining: Renames = old.into_iter().zip(ids.clone()).collect();

        // Within the prefab, each is known by its own id, whatever the room called it.
        self.repoint_parts(&prefab, |name| {
            Ok(joining.get(name).filter(|_| !own.contains(name)).cloned())
        })?;
        let within = own
            .iter()
            .map(|id| (frame.name_of(id), id.clone()))
            .chain(joining.clone());
        self.repoint(&members, &within.collect())?;
        let mut lines = Vec::new();
        for (&member, id) in members.iter().zip(&ids) {
            let (at, yaw) = self.pose(member).ok_or_else(gone)?;
            let was = self.read(member)?.tilt.0;
            let ((at, _), (yaw, tilt)) = (frame.to_prefab(at, yaw), frame.turn_to_prefab(yaw, was));
            self.set_pose(member, at, yaw)?;
            self.set_tilt(member, if tilt == was { was } else { tilt.map(tidy) })?;
            self.set_id(member, id)?;
            lines.push(self.take_line(member.key)?);
        }
        self.add_parts(copy, &lines)?;
        self.repoint_all(
            &joining
                .into_iter()
                .map(|(old, id)| (old, frame.name_of(&id)))
                .collect(),
        )
    }

    /// Its copies stay, as plain objects.
    pub fn delete_prefab(&mut self, name: &str) -> Result<(), Problem> {
        self.unlink(&self.copies_of(name).map(Target::from).collect::<Vec<_>>())?;
        self.amend_head(|text| text::remove(text, &[Step::Field("prefabs"), Step::Key(name)]))
    }
}
