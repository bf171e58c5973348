//! A room with every kind looked up and every property settled: what the simulation starts from.

pub(crate) mod placement;

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;

use crate::catalogue::Catalogue;
use crate::diagnostics::fix::{Fix, stem};
use crate::diagnostics::problem::Problems;
use crate::ids::KindId;
use crate::kinds::kind::Kind;
use crate::kinds::sounds::Soundscape;
use crate::limits;
use crate::rooms::atmosphere::Atmosphere;
use crate::rooms::entry::Entry;
use crate::rooms::room::Room;
use crate::syntax::source::ValueRef;
use placement::Placement;

#[derive(Clone, Debug)]
pub struct Layout {
    /// Its room's.
    pub id: String,
    pub name: String,
    pub atmosphere: Atmosphere,
    pub soundscape: Soundscape,
    /// In the file's order, with each copy of a prefab replaced by its parts.
    pub placements: Vec<Placement>,
    /// A player as they would stand at each start, in the file's order. Never empty.
    starts: Vec<Placement>,
}

impl Layout {
    /// Objects with errors are reported and left out. With no start there is no layout.
    pub fn of(room: &Room, catalogue: &Catalogue, problems: &mut Problems) -> Option<Self> {
        let mut found = Problems::default();
        let layout = Self::place_all(room, catalogue, &mut found);
        let plain_room = room.unpatched.as_deref().unwrap_or(room);
        catalogue.blame(
            found,
            |plain, without| _ = Self::place_all(plain_room, plain, without),
            problems,
        );
        layout
    }

    fn place_all(room: &Room, catalogue: &Catalogue, problems: &mut Problems) -> Option<Self> {
        let listed = room.source.top().field("objects");
        let (mut prefabs, mut bytes) = (BTreeMap::new(), 0);
        let mut make_room = |placed: &Placement, problems: &mut Problems| {
            bytes += placed.props.bytes_beyond(&placed.kind.defaults);
            let fits = (bytes <= limits::ROOM_PROPERTY_BYTES).then_some(());
            problems.note(fits.ok_or_else(|| {
                let most = limits::ROOM_PROPERTY_BYTES >> 20;
                (listed.key_error(format!(
                    "these objects' properties take more than {most} MiB"
                )))
                .help("set `props` on fewer objects, or use shorter properties")
            }))
        };
        for (name, parts) in &room.prefabs {
            let list = room.prefab_spot(name);
            check_ids(parts.iter().map(|(i, p)| (&*p.id, list.item(*i))), problems);
            let placed = parts.iter().filter_map(|(index, part)| {
                place(room, part, (*index, list.item(*index)), catalogue, problems)
            });
            let placed: Vec<_> = placed.collect();
            placed
                .iter()
                .try_for_each(|part| make_room(part, problems))?;
            prefabs.insert(name, placed);
        }

        let mut named = Vec::with_capacity(room.objects.len());
        let mut placed = Vec::with_capacity(room.objects.len());
        // An object that was left out may have been the start.
        let mut all_placed = room.objects.len() == listed.items().len();
        let mut all_named = all_placed;
        for (index, entry) in &room.objects {
            let spot = listed.item(*index);
            named.push((entry.id.clone(), spot));
            let Some(name) = &entry.prefab else {
                let placement = place(room, entry, (*index, spot), catalogue, problems);
                placement
                    .iter()
                    .try_for_each(|placed| make_room(placed, problems))?;
                all_placed &= placement.is_some();
                placed.extend(placement.map(|placement| (placement, spot)));
                continue;
            };
            let Some(parts) = prefabs.get(name) else {
                let problem = (spot.field("prefab")).error(format!("there is no prefab `{name}`"));
                problems.push(problem.meaning_text(name, prefabs.keys()));
                (all_placed, all_named) = (false, false);
                continue;
            };
            parts
                .iter()
                .try_for_each(|part| make_room(part, problems))?;
            let (list, written) = (room.prefab_spot(name), &room.prefabs[name]);
            all_placed &= parts.len() == list.items().len();
            all_named &= written.len() == list.items().len();
            let ids: BTreeSet<_> = written.iter().map(|(_, part)| &part.id).collect();
            named.extend(ids.into_iter().map(|id| (entry.name_of(id), spot)));
            placed.extend(parts.iter().map(|part| {
                let copied = part.within(entry, *index, written);
                (copied, list.item(part.index))
            }));
        }
        let mut names = check_ids(named.iter().map(|(id, spot)| (&**id, *spot)), problems);
        // An object that can't be read has been reported, and references to it may well be right.
        let is_unread = |index: &usize| {
            room.objects
                .binary_search_by_key(index, |(read, _)| *read)
                .is_err()
        };
        let unread = (0..listed.items().len()).filter(is_unread);
        let unread: Vec<String> = unread
            .filter_map(|index| listed.item(index).get("id")?.read().ok())
            .collect();
        names.extend(unread.iter().map(String::as_str));

        let mut weights = placed.iter().map(|(placed, _)| placed.kind.solid_weight());
        if weights
            .try_fold(limits::ROOM_SOLIDS, usize::checked_sub)
            .is_none()
        {
            let problem = listed.key_error(format!(
                "these objects have more than {} solids",
                limits::ROOM_SOLIDS
            ));
            problems.push(problem.help("use fewer, or simpler kinds"));
            return None;
        }

        let count =
            |is: fn(&Kind) -> bool| placed.iter().filter(|(placed, _)| is(&placed.kind)).count();
        for (what, count, most) in [
            (
                "terrains",
                count(|kind| kind.terrain.is_some()),
                limits::TERRAINS,
            ),
            (
                "bodies of water",
                count(|kind| kind.water.is_some()),
                limits::WATERS,
            ),
        ] {
            if count > most {
                problems.push(
                    listed
                        .key_error(format!("this room has more than {most} {what}"))
                        .help("use fewer and larger ones"),
                );
                return None;
            }
        }
        for (field, id) in [
            ("bed", &room.soundscape.bed),
            ("music", &room.soundscape.music),
        ] {
            catalogue.check_sound(id, room.source.top().field("sound").field(field), problems);
        }
        let mut starts = Vec::new();
        for (placement, spot) in &placed {
            if placement.check_references((&names, all_named), catalogue, *spot, problems) {
                starts.extend(placement.player(catalogue, *spot, problems));
            }
        }
        if all_placed && placed.iter().all(|(p, _)| p.kind.start.is_none()) {
            let kind = catalogue.start_kind().map(|kind| &kind.id);
            let shown = kind.map_or("mod:start", AsRef::as_ref);
            let help =
                format!("add one, such as `(id: \"start\", kind: \"{shown}\", at: (0, 0, 0))`");
            let problem = listed.key_error("this room has no start").help(help);
            problems.push(problem.fix(Fix::Start(kind.cloned())));
        }
        (!starts.is_empty()).then(|| Self {
            id: room.id.clone(),
            name: room.name.clone(),
            atmosphere: room.atmosphere,
            soundscape: room.soundscape.clone(),
            placements: placed.into_iter().map(|(placement, _)| placement).collect(),
            starts,
        })
    }

    pub fn starts(&self) -> &[Placement] {
        &self.starts
    }

    /// Has the first player begin somewhere other than their start.
    pub fn begin_at(&mut self, at: Vec3, yaw: f32) {
        (self.starts[0].at, self.starts[0].yaw) = (at, yaw);
    }
}

fn place(
    room: &Room,
    entry: &Entry,
    (index, spot): (usize, ValueRef),
    catalogue: &Catalogue,
    problems: &mut Problems,
) -> Option<Placement> {
    // A listed mod that couldn't be loaded has been reported, and that covers its kinds.
    let owner = entry.kind.parse::<KindId>().map(|kind| kind.owner());
    if owner.is_ok_and(|owner| room.mods.contains_key(&owner) && !catalogue.has_mod(&owner)) {
        return None;
    }
    let kind = catalogue.look_up(&entry.kind, spot.field("kind"), problems)?;
    let mut placement = Placement::bare(index, entry, kind);
    if placement.tilt != entry.tilt.0 {
        let message = format!("`{}` stays upright, so this tilt does nothing", kind.id);
        let problem = spot.field("tilt").warning(message);
        problems.push(problem.help("remove it: bodies, starts, terrain and water can't be tilted"));
    }
    let spot = spot.field("props");
    (placement.props).overlay(&kind.id, &kind.props, &entry.props, spot, problems);
    Some(placement)
}

/// Reports each id that is empty or taken, given where its object is written. Returns them all.
fn check_ids<'a>(
    ids: impl Iterator<Item = (&'a str, ValueRef<'a>)> + Clone,
    problems: &mut Problems,
) -> BTreeSet<&'a str> {
    let all: BTreeSet<_> = ids.clone().map(|(id, _)| id).collect();
    let mut last_numbers = BTreeMap::new();
    let mut unused = |stem: &'a str| loop {
        let number = last_numbers.entry(stem).or_insert(1u32);
        *number += 1;
        let id = format!("{stem}-{number}");
        if !all.contains(id.as_str()) {
            return Fix::text(&id);
        }
    };
    let mut seen = BTreeSet::new();
    for (id, spot) in ids {
        let spot = spot.field("id");
        if id.trim().is_empty() {
            let problem = spot.error("this id is empty").help("give it a name");
            problems.push(problem.fix(unused("object")));
        } else if !seen.insert(id) {
            let problem = spot.error(format!("another object is already called `{id}`"));
            let own_stem = stem(id.split('/').next().unwrap_or(id));
            problems.push(problem.help("give each its own id").fix(unused(own_stem)));
        }
    }
    all
}
