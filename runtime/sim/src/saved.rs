//! A world as it is stored: what play has done, with kinds and the room's objects named by string,
//! so that it can go on in a room and with mods that have been edited since.
//!
//! Saves hold these types by their fields' names. A new field needs a default, and none can go.

use std::collections::BTreeMap;
use std::sync::Arc;

use content::{KindId, Layout, ModId, Placement, Value};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::event::{Event, Hit};
use crate::flight::Flight;
use crate::hud::Shown;
use crate::object::{Life, ObjectId};
use crate::signs::{Cue, Goal, Noise, Toast};
use crate::story::Story;
use crate::tick::Tick;
use crate::works::Works;
use crate::world::{Outcome, Player, World};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedWorld {
    pub tick: Tick,
    pub seed: u64,
    pub outcome: Outcome,
    pub(crate) next_id: ObjectId,
    /// Their HUDs are among the belongings.
    pub(crate) players: Vec<Player>,
    pub(crate) belongings: Belongings,
    pub(crate) dealt: Vec<Hit>,
    pub(crate) occupants: BTreeMap<ObjectId, Vec<ObjectId>>,
    pub(crate) untold: Vec<Event>,
    pub(crate) toasts: Vec<Toast>,
    pub(crate) cues: Vec<Cue>,
    pub(crate) noises: Vec<Noise>,
    pub(crate) are_solids_stale: bool,
    #[serde(default)]
    pub(crate) story: Story,
}

/// All that is some mod's, and so has to be left out while that mod is away. What is left out goes
/// into the next save, and comes back with its mod.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Belongings {
    /// In order of id.
    pub(crate) objects: Vec<SavedObject>,
    /// The room's objects that play has removed.
    pub(crate) gone: Vec<(Arc<str>, KindId)>,
    pub(crate) hud: Vec<(ObjectId, Shown)>,
    pub(crate) goals: Vec<Goal>,
    pub(crate) values: BTreeMap<ModId, BTreeMap<String, f64>>,
    /// The run was neither won nor lost when a body was left out, and is so again when it is back.
    pub(crate) was_undecided: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SavedObject {
    pub id: ObjectId,
    pub name: Arc<str>,
    pub kind: KindId,
    pub at: Vec3,
    pub yaw: f32,
    /// Where the room put it, if the room did.
    pub began: Option<(Vec3, f32)>,
    /// The properties that mods have set.
    pub set: BTreeMap<String, Value>,
    pub life: Option<Life>,
    pub flight: Option<Box<Flight>>,
    pub maker: Option<ModId>,
    pub placed: Tick,
    #[serde(default)]
    pub works: Option<Box<Works>>,
    /// Mods have been told that it was removed.
    pub is_left_out: bool,
}

impl Belongings {
    /// How many objects there are of each kind.
    pub fn kinds(&self) -> BTreeMap<&KindId, usize> {
        let mut counts = BTreeMap::new();
        for object in &self.objects {
            *counts.entry(&object.kind).or_default() += 1;
        }
        counts
    }
}

pub(crate) fn by_name(layout: &Layout) -> BTreeMap<&str, &Placement> {
    let placements = layout.placements.iter();
    placements.map(|placed| (&*placed.name, placed)).collect()
}

pub(crate) fn start_of(layout: &Layout, seat: usize) -> &Placement {
    &layout.starts()[seat % layout.starts().len()]
}

impl World {
    /// `layout` is the one that it is played in.
    pub fn saved(&self, layout: &Layout, left_out: &Belongings) -> SavedWorld {
        let (mut unseen, mut belongings) = (by_name(layout), left_out.clone());
        for object in &self.objects {
            let seat = self.player(object.id).map(|player| player.first_seat);
            let placement = match (seat, &object.maker) {
                (Some(seat), _) => Some(start_of(layout, seat)),
                (None, None) => unseen.remove(&*object.name),
                (None, Some(_)) => None,
            };
            let usual = placement.map_or(&object.kind.defaults, |placed| &placed.props);
            let set = object
                .props
                .iter()
                .filter(|(name, value)| usual.get(name) != Some(value));
            belongings.objects.push(SavedObject {
                id: object.id,
                name: object.name.clone(),
                kind: object.kind.id.clone(),
                at: object.at,
                yaw: object.yaw,
                began: placement.map(|placed| (placed.at, placed.yaw)),
                set: set
                    .map(|(name, value)| (name.clone(), value.clone()))
                    .collect(),
                life: object.life.clone(),
                flight: object.flight.clone(),
                maker: object.maker.clone(),
                placed: object.placed,
                works: object.works.clone(),
                is_left_out: false,
            });
        }
        belongings.objects.sort_by_key(|object| object.id);
        let gone = unseen.into_values();
        belongings
            .gone
            .extend(gone.map(|placed| (placed.name.clone(), placed.kind.id.clone())));
        belongings.goals.extend(self.goals.iter().cloned());
        belongings.values.extend(self.values.clone());
        let mut players = self.players.clone();
        for Player { body, hud, .. } in &mut players {
            belongings
                .hud
                .extend(hud.drain(..).map(|shown| (*body, shown)));
        }
        SavedWorld {
            tick: self.tick,
            seed: self.seed,
            outcome: self.outcome,
            next_id: self.next_id,
            players,
            belongings,
            dealt: self.dealt.clone(),
            occupants: self.occupants.clone(),
            untold: self.untold.clone(),
            toasts: self.toasts.clone(),
            cues: self.cues.clone(),
            noises: self.noises.clone(),
            are_solids_stale: self.are_solids_stale,
            story: self.story.clone(),
        }
    }
}

impl SavedWorld {
    /// Whether it holds objects of this mod's kinds that had to be left out.
    pub fn has_left_out(&self, id: &ModId) -> bool {
        self.belongings
            .objects
            .iter()
            .any(|saved| saved.is_left_out && saved.kind.owner() == *id)
    }
}
