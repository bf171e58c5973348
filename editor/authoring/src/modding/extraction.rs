//! The files of a mod that holds a room and those that it leads to, and all that they use of the user's own mod.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use content::{
    API, Catalogue, MANIFEST_FILE, MATERIALS_FILE, ModFiles, ModId, Package, Problems, Referent,
    Room, Source, quoted,
};

use super::linked_rooms::LinkedRoom;

pub(super) type Files = BTreeMap<String, content::FileBytes>;

pub(super) struct Extraction<'a> {
    id: &'a ModId,
    /// The catalogue of the mods that the room runs with.
    catalogue: &'a Catalogue,
    /// The user's own mod, if the room runs with it.
    own: Option<&'a Package>,
    files: Files,
    /// The parts of the user's own mod that have been taken, and those that are yet to be.
    taken: BTreeSet<(Referent, String)>,
    waiting: Vec<(Referent, String)>,
    /// The entries of the new `materials.ron`.
    materials: Vec<String>,
    /// The mods that any of the files names.
    named: BTreeSet<ModId>,
}

impl<'a> Extraction<'a> {
    /// The new mod is called `id`, and takes its name and its dependencies from `room`.
    pub fn of(
        (room, rooms): (&Room, &[LinkedRoom]),
        (id, version): (&'a ModId, &str),
        catalogue: &'a Catalogue,
        own: Option<&'a Package>,
        problems: &mut Problems,
    ) -> Files {
        let mut extraction = Self {
            id,
            catalogue,
            own,
            files: Files::new(),
            taken: BTreeSet::new(),
            waiting: Vec::new(),
            materials: Vec::new(),
            named: BTreeSet::new(),
        };
        for linked in rooms {
            extraction.take_room(linked);
        }
        if let Some(own) = own {
            extraction.take_from(own, problems);
        }
        let manifest = extraction.manifest(room, version);
        extraction.add(MANIFEST_FILE, &manifest);
        extraction.files
    }

    fn add(&mut self, path: &str, text: &str) {
        self.files.insert(path.into(), text.as_bytes().into());
    }

    fn take_room(
        &mut self,
        LinkedRoom {
            name,
            room,
            edits: exits,
        }: &LinkedRoom,
    ) {
        let (path, mods) = (format!("rooms/{name}.ron"), room.source.top().get("mods"));
        let mut edits = self.follow(&path, &room.source);
        edits.extend(exits.iter().cloned());
        let listed = (self.own).and_then(|own| mods?.get(own.manifest.id.as_ref()));
        edits.extend(listed.map(|spot| (spot.extent(), format!("\"{}\": \"*\"", self.id))));
        self.add(&path, &edited(room.source.text(), edits));
    }

    fn take_from(&mut self, own: &Package, problems: &mut Problems) {
        let materials = own.files.source(MATERIALS_FILE, problems);
        let has_code = own.has_code();
        // What code names can't be known, so with code everything goes. Patches, actions and
        // settings change the room without being named.
        for path in own.files.files.keys() {
            let is_at_top = ModFiles::TOP.contains(&&**path);
            let is_not_for_this_room = [MANIFEST_FILE, MATERIALS_FILE, "picture.png"]
                .contains(&&**path)
                || path.starts_with("rooms/")
                || path.starts_with("proofs/");
            if (has_code || is_at_top) && !is_not_for_this_room {
                self.take_file(own, path, problems);
            }
        }
        for name in materials.iter().flat_map(|all| all.top().names()) {
            if has_code {
                self.waiting.push((Referent::Material, name.into()));
            }
        }
        while let Some((referent, name)) = self.waiting.pop() {
            if !self.taken.insert((referent, name.clone())) {
                continue;
            }
            for path in own.files_of(referent, &name) {
                self.take_file(own, path, problems);
            }
            if let Some(all) = materials
                .as_ref()
                .filter(|_| referent == Referent::Material)
            {
                self.take_material(all, &name, problems);
            }
        }
        if !self.materials.is_empty() {
            self.materials.sort();
            let text = format!("{{\n    {},\n}}\n", self.materials.join(",\n    "));
            self.add(MATERIALS_FILE, &text);
        }
    }

    fn take_file(&mut self, own: &Package, path: &str, problems: &mut Problems) {
        if !path.ends_with(".ron") {
            self.files
                .insert(path.into(), own.files.files[path].clone());
        } else if let Some(source) = own.files.source(path, problems) {
            let edits = self.follow(path, &source);
            self.add(path, &edited(source.text(), edits));
        }
    }

    fn take_material(&mut self, all: &Source, name: &str, problems: &mut Problems) {
        let Some(entry) = all.top().get(name) else {
            return;
        };
        let alone = Source::fragment(&format!("{{{}}}", &all.text()[entry.extent()]));
        if let Some(alone) = problems.note(alone) {
            let text = edited(alone.text(), self.follow(MATERIALS_FILE, &alone));
            self.materials.push(text[1..text.len() - 1].into());
        }
    }

    /// Notes all that a file names, and gives the edits that move the own mod's names to the new one.
    fn follow(&mut self, path: &str, source: &Source) -> Vec<(Range<usize>, String)> {
        let owner = self.own.map_or(self.id, |own| &own.manifest.id);
        let mut edits = Vec::new();
        for reference in self.catalogue.references(owner, path, source) {
            if reference.owner != *owner {
                self.named.insert(reference.owner);
                continue;
            }
            if reference.is_qualified {
                let moved = format!("{}:{}", self.id, reference.name);
                edits.push((reference.span, quoted(&moved)));
            }
            self.waiting.push((reference.referent, reference.name));
        }
        edits
    }

    fn manifest(&self, room: &Room, version: &str) -> String {
        let (mut depends, mut optional) = (room.mods.clone(), BTreeMap::new());
        let mut damage_types = Vec::new();
        if let Some(own) = self.own {
            depends.remove(&own.manifest.id);
            let is_needed = |id: &ModId| self.named.contains(id) || own.has_code();
            for (id, range) in own.manifest.depends.iter().filter(|(id, _)| is_needed(id)) {
                depends.entry(id.clone()).or_insert_with(|| range.clone());
            }
            optional.clone_from(&own.manifest.optional);
            optional.retain(|id, _| is_needed(id) && !depends.contains_key(id));
            damage_types.extend(own.manifest.damage_types.iter().map(|name| quoted(name)));
        }
        let ranges = |ranges: &BTreeMap<ModId, content::Range>| {
            let entries = (ranges.iter())
                .map(|(id, range)| format!("\"{id}\": {}", quoted(&range.0.to_string())));
            format!("{{ {} }}", Vec::from_iter(entries).join(", "))
        };
        let mut fields = vec![
            format!("id: \"{}\"", self.id),
            format!("name: {}", quoted(&room.name)),
            format!("version: \"{version}\""),
            format!("api: \"{API}\""),
            format!("depends: {}", ranges(&depends)),
        ];
        if !optional.is_empty() {
            fields.push(format!("optional: {}", ranges(&optional)));
        }
        if !damage_types.is_empty() {
            fields.push(format!("damage_types: [{}]", damage_types.join(", ")));
        }
        format!("(\n    {},\n)\n", fields.join(",\n    "))
    }
}

/// `text`, with each span replaced. The spans don't overlap.
fn edited(text: &str, mut edits: Vec<(Range<usize>, String)>) -> String {
    edits.sort_by_key(|(span, _)| span.start);
    let (mut result, mut done) = (String::new(), 0);
    for (span, replacement) in edits {
        result += &text[done..span.start];
        result += &replacement;
        done = span.end;
    }
    result + &text[done..]
}
