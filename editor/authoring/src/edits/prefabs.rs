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
    pub fn copies_of(&self, prefab: &str) -> impl Iterator<Item = Key> {
        let is_copy = move |key: &Key| self.prefab(*key).is_some_and(|(name, _)| name == prefab);
        self.keys().filter(is_copy)
    }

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
        let ((at, yaw), text) = self.pose(part).zip(self.text(part)).ok_or_else(gone)?;
        let text = text::set(text, &[Step::Field("at")], &notation::triple(at.map(tidy)))?;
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
            let row = self.row(member.key).ok_or_else(gone)?;
            parts.push(format!("{},{}", row.text, row.remark()));
            self.take_out(member.key);
        }
        self.define_prefab(name, &parts)?;
        let copy = self.place_copy(name, origin, 0.0)?;
        let entry = self.read(copy)?;
        let renames = ids
            .iter()
            .map(|id| (id.clone(), entry.name_of(id)))
            .collect();
        self.repoint_all(&renames)?;
        Ok(copy)
    }

    /// The point that copies are placed and turned by: the foot of the one large object, if the
    /// rest only dress it; or else their middle, on whole metres so as to stay on the grid.
    fn origin_of(&self, members: &[Target]) -> Result<Vec3, Problem> {
        let (mut low, mut high, mut bulk, mut largest) =
            (Vec3::MAX, Vec3::MIN, 0.0, (0.0, Vec3::ZERO));
        for &member in members {
            let entry = self.read(member)?;
            let kind = self.stock.kind(&entry.kind);
            let lift = kind.map_or(0.0, |kind| kind.editor.lift.0);
            let floor = entry.at.0.with_y((entry.at.0.y - lift).max(0.0));
            let volume = entry
                .size
                .or(kind.map(|kind| kind.usual_size))
                .unwrap_or_default()
                .0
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

    /// Each of `parts` is a line of its list, with its comma.
    pub(super) fn define_prefab(&mut self, name: &str, parts: &[String]) -> Result<(), Problem> {
        let lines: String = parts
            .iter()
            .map(|part| format!("            {part}\n"))
            .collect();
        let list = format!("[\n{lines}        ]");
        let (map, key) = (Step::Field("prefabs"), Step::Key(name));
        let (path, value) = match self.room().source.top().get("prefabs") {
            Some(_) => (vec![map, key], list),
            None => (
                vec![map],
                format!("{{\n        {}: {list},\n    }}", quoted(name)),
            ),
        };
        let value = self.with_newlines(&value);
        self.amend_head(|text| text::set(text, &path, &value))
    }

    pub fn place_copy(&mut self, prefab: &str, at: Vec3, yaw: f32) -> Result<Target, Problem> {
        let (id, pose) = (quoted(&self.unused_id(prefab)), pose_fields(at, yaw));
        let text = format!("(id: {id}, prefab: {}, {pose})", quoted(prefab));
        Ok(self.append(&text, "")?.into())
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
                let object = self.append(&self.freed(part)?, "")?.into();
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

    /// Adds an object to the prefab that `copy` is a copy of. `text` gives its place within it.
    pub(super) fn add_part(&mut self, copy: Key, text: &str, id: &str) -> Result<Target, Problem> {
        let (name, parts) = self.prefab(copy).ok_or_else(gone)?;
        let (name, stem) = (name.to_string(), content::stem(id));
        let index = self.room().prefab_spot(&name).items().len();
        if index >= limits::PREFAB_PARTS {
            return Err(Problem::error(format!(
                "a prefab holds up to {index} objects"
            )));
        }
        let numbered = (2..).map(|number| format!("{stem}-{number}"));
        let mut ids = [id.to_string()].into_iter().chain(numbered);
        let id = ids.find(|id| parts.iter().all(|(_, part)| part.id != *id));
        let text = text::set(text, &[Step::Field("id")], &quoted(&id.unwrap_or_default()))?;
        let path = [Step::Field("prefabs"), Step::Key(&name)];
        self.amend_head(|head| text::push(head, &path, &text))?;
        Ok(Target {
            key: copy,
            part: Some(index),
        })
    }

    /// Moves plain objects into the prefab that `copy` is a copy of, and so into every copy.
    pub fn add_to_prefab(&mut self, copy: Key, targets: &[Target]) -> Result<(), Problem> {
        let mut renames = Renames::new();
        for &target in targets {
            let entry = self.read(target)?.clone();
            if target.part.is_none() && entry.prefab.is_none() {
                let text = self.text(target).ok_or_else(gone)?.to_string();
                let part = self.add_part(copy, &text, &entry.id)?;
                self.set_pose(part, entry.at.0, entry.yaw.0)?;
                self.take_out(target.key);
                renames.insert(entry.id, self.name(part));
            }
        }
        // Within the prefab, each is now known by its own id, whatever the room called it.
        let parts: Vec<_> = self.parts(copy).collect();
        let ids = parts
            .iter()
            .filter_map(|part| Some((self.name(*part), self.entry(*part)?.id.clone())));
        let mut within: Renames = ids.collect();
        within.extend(
            renames
                .iter()
                .filter_map(|(old, new)| Some((old.clone(), within.get(new)?.clone())))
                .collect::<Vec<_>>(),
        );
        self.repoint(&parts, &within)?;
        self.repoint_all(&renames)
    }

    /// Its copies stay, as plain objects.
    pub fn delete_prefab(&mut self, name: &str) -> Result<(), Problem> {
        self.unlink(&self.copies_of(name).map(Target::from).collect::<Vec<_>>())?;
        self.amend_head(|text| text::remove(text, &[Step::Field("prefabs"), Step::Key(name)]))
    }
}
