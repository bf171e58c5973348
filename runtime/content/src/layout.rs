//! A room with every kind looked up and every property settled: what the simulation starts from.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::Vec3;

use crate::atmosphere::Atmosphere;
use crate::catalogue::Catalogue;
use crate::ids::KindId;
use crate::kind::Kind;
use crate::problem::{Problems, did_you_mean};
use crate::property::{Props, Value};
use crate::room::Room;
use crate::source::Spot;

#[derive(Clone, Debug)]
pub struct Layout {
    pub name: String,
    pub atmosphere: Atmosphere,
    pub placements: Vec<Placement>,
    /// A player as they would stand at each start, in the file's order. Never empty.
    starts: Vec<Placement>,
}

#[derive(Clone, Debug)]
pub struct Placement {
    /// Its place in the room file's list.
    pub index: usize,
    pub name: Arc<str>,
    pub kind: Arc<Kind>,
    /// The middle of its foot.
    pub at: Vec3,
    /// Degrees.
    pub yaw: f32,
    /// Its size over its kind's.
    pub scale: Vec3,
    pub props: Props,
}

impl Layout {
    /// Objects with errors are reported and left out. With no start there is no layout.
    pub fn of(room: &Room, catalogue: &Catalogue, problems: &mut Problems) -> Option<Self> {
        let mut names = BTreeSet::new();
        let mut placements = Vec::with_capacity(room.objects.len());
        for (index, entry) in &room.objects {
            let spot = room.spot(*index);
            if entry.id.trim().is_empty() {
                problems.push(
                    spot.field("id")
                        .error("this id is empty")
                        .help("give it a name"),
                );
            } else if !names.insert(entry.id.as_str()) {
                let message = format!("another object is already called `{}`", entry.id);
                problems.push(spot.field("id").error(message).help("give each its own id"));
            }
            // A listed mod that couldn't be loaded has been reported, and that covers its kinds.
            let owner = entry.kind.parse::<KindId>().map(|kind| kind.owner());
            if owner.is_ok_and(|owner| room.mods.contains_key(&owner) && !catalogue.has_mod(&owner))
            {
                continue;
            }
            let Some(kind) = catalogue.look_up(&entry.kind, spot.field("kind"), problems) else {
                continue;
            };
            let mut props = kind.defaults.clone();
            props.overlay(
                &kind.id,
                &kind.props,
                &entry.props,
                spot.field("props"),
                problems,
            );
            placements.push(Placement {
                index: *index,
                name: entry.id.as_str().into(),
                kind: kind.clone(),
                at: entry.at.0,
                yaw: entry.yaw.0,
                scale: entry.size.map_or(Vec3::ONE, |size| size.0 / kind.size.0),
                props,
            });
        }

        let mut starts = Vec::new();
        for placement in &placements {
            let spot = room.spot(placement.index);
            if placement.check_references(&names, catalogue, spot, problems) {
                starts.extend(placement.player(catalogue, spot, problems));
            }
        }
        let listed = room.source.top().field("objects");
        // An object that was left out may have been the start.
        if placements.len() == listed.items().len()
            && placements.iter().all(|p| p.kind.start.is_none())
        {
            let kind = catalogue.start_kind().map_or("mod:start", AsRef::as_ref);
            let help =
                format!("add one, such as `(id: \"start\", kind: \"{kind}\", at: (0, 0, 0))`");
            problems.push(listed.key_error("this room has no start").help(help));
        }
        (!starts.is_empty()).then(|| Self {
            name: room.name.clone(),
            atmosphere: room.atmosphere,
            placements,
            starts,
        })
    }

    pub fn starts(&self) -> &[Placement] {
        &self.starts
    }
}

impl Placement {
    /// Whether every object and kind that its properties name exists.
    fn check_references(
        &self,
        names: &BTreeSet<&str>,
        catalogue: &Catalogue,
        spot: Spot,
        problems: &mut Problems,
    ) -> bool {
        let mut sound = true;
        for (property, value) in self.props.iter() {
            let spot = || spot.field("props").field(property);
            match value {
                Value::Kind(kind) => {
                    sound &= catalogue.look_up(kind.as_ref(), spot(), problems).is_some();
                }
                Value::Object(name) if !name.is_empty() && !names.contains(name.as_str()) => {
                    let message = format!("`{property}` names `{name}`, which isn't in this room");
                    problems.push(spot().error(message).help(did_you_mean(name, names)));
                    sound = false;
                }
                _ => {}
            }
        }
        sound
    }

    /// The player who stands here, if this is a start.
    fn player(&self, catalogue: &Catalogue, spot: Spot, problems: &mut Problems) -> Option<Self> {
        let id = self.kind.start.as_ref()?.of(&self.props);
        let kind = catalogue.look_up(id.as_ref(), spot, problems)?;
        if kind.player.is_none() || kind.body.is_none() {
            let problem = spot
                .string(id.as_ref())
                .error(format!("`{id}` can't be played"));
            problems.push(problem.help("name a kind that has `body` and `player` sections"));
            return None;
        }
        Some(Self {
            kind: kind.clone(),
            at: self.at.with_y(self.at.y.max(0.0)),
            scale: Vec3::ONE,
            props: kind.defaults.clone(),
            ..self.clone()
        })
    }
}
