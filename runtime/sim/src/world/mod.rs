//! Everything that is true at one tick, and the ways to ask about it.

pub(crate) mod angles;
pub(crate) mod event;
pub(crate) mod input;
pub(crate) mod mutation;
pub(crate) mod object;
pub(crate) mod room_cache;
pub(crate) mod seats;
pub(crate) mod spatial_grid;
pub(crate) mod stored;
pub(crate) mod tick;

use std::sync::Arc;

use content::{Atmosphere, Catalogue, Kind, Layout, ModId, Soundscape, did_you_mean};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::collision::Collision;
use crate::combat::Combat;
use crate::combat::input_buffer::BufferedPress;
use crate::mechanisms::Mechanisms;
use crate::mechanisms::cutscenes::ShotQueue;
use crate::mods::{Call, ModError, ModState};
use crate::navigation::Navigation;
use crate::presentation::Presentation;
use crate::presentation::camera::CameraField;
use crate::presentation::effects::Goal;
use crate::presentation::hud::HudEntry;
use crate::presentation::menu::{Chosen, Menu};
use crate::presentation::overrides::Overrides;
use crate::travel::Travel;
use angles::level;
use event::Event;
use input::{Gaze, Input};
use object::{Object, ObjectId};
use room_cache::RoomCache;
use spatial_grid::SpatialGrid;
use tick::Tick;

/// Metres by which a distance may pass a radius, so that rounding doesn't decide an exact one.
pub(crate) const SLACK: f32 = 1e-4;

/// Only a [`Sim`](crate::Sim) changes it; everyone else gets it by shared reference.
#[derive(Clone, Serialize)]
pub struct World {
    /// Ticks played in this room.
    pub tick: Tick,
    pub seed: u64,
    #[serde(skip)]
    pub room_id: String,
    /// The room's name.
    pub room: String,
    /// As the room's file has them. Mods' changes are in `presentation`.
    pub atmosphere: Atmosphere,
    pub soundscape: Soundscape,
    /// The mods of the players' kind and of those that it is like. They look after the players' HUD, their deaths
    /// and the outcome.
    pub owners: std::collections::BTreeSet<ModId>,
    /// In order of id.
    pub objects: Vec<Object>,
    pub(crate) next_id: ObjectId,
    pub players: Vec<Player>,
    /// What mods are being told of in this tick.
    pub events: Vec<Event>,
    /// What they will be told of next. Every mod hears of everything once, whatever its place
    /// in the load order.
    pub(crate) pending_events: Vec<Event>,
    pub outcome: Outcome,
    #[serde(skip)]
    pub collision: Collision,
    pub(crate) navigation: Navigation,
    pub combat: Combat,
    pub mechanisms: Mechanisms,
    pub presentation: Presentation,
    pub mods: ModState,
    pub travel: Travel,
    #[serde(skip)]
    pub catalogue: Arc<Catalogue>,
    #[serde(skip)]
    pub(crate) grid: SpatialGrid,
}

#[derive(Clone, Debug, Serialize)]
pub struct Player {
    pub body: ObjectId,
    /// The seat that they first took, whose start gave their kind. Seats move up as others leave.
    pub(crate) first_seat: usize,
    /// Their input in the latest tick.
    pub input: Input,
    /// With what stopped mods left there.
    pub(crate) hud: Vec<HudEntry>,
    pub(crate) menu: Option<Arc<Menu>>,
    #[serde(skip)]
    pub chosen: Option<Chosen>,
    pub(crate) waiting: Option<BufferedPress>,
    pub(crate) watching: ShotQueue,
    pub(crate) camera: Overrides<CameraField>,
}

impl Player {
    pub(crate) fn of(body: &Object, seat: usize) -> Self {
        let rig = body.kind.player.as_ref().map(|player| player.camera);
        Self {
            body: body.id,
            first_seat: seat,
            input: Input::idle(Gaze::new(body.yaw, rig.unwrap_or_default().pitch.0)),
            hud: Vec::new(),
            menu: None,
            chosen: None,
            waiting: None,
            watching: ShotQueue::default(),
            camera: Overrides::default(),
        }
    }
}

/// The indices of the objects that have something to do in a tick.
#[derive(Default)]
pub(crate) struct ActiveObjects {
    /// Living bodies that mods move.
    pub roaming: Vec<usize>,
    /// The other living bodies, players among them.
    pub rooted: Vec<usize>,
    /// Dead bodies that are still being carried by a push.
    pub thrown: Vec<usize>,
    /// Those that are attached to another.
    pub attached: Vec<usize>,
    /// Bodies that are making a move, regaining effort, guarding or held still.
    pub busy: Vec<usize>,
    pub flying: Vec<usize>,
    pub triggers: Vec<usize>,
    /// Switches and movers.
    pub mechanism: Vec<usize>,
    /// Those among `roaming` that have a behaviour.
    pub thinking: Vec<usize>,
    /// Spawners, and bodies whose deaths may send a signal.
    pub awaited: Vec<usize>,
}

/// Settled once; play goes on afterwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Playing,
    Won,
    Lost,
}

impl std::fmt::Display for Outcome {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Playing => "still playing",
            Self::Won => "won",
            Self::Lost => "lost",
        })
    }
}

impl World {
    /// Players take the room's starts in turn, sharing them if there are too few. Ids count up from `first_id`.
    pub(crate) fn new(
        layout: &Layout,
        catalogue: Arc<Catalogue>,
        cache: &RoomCache,
        seed: u64,
        (players, first_id): (usize, ObjectId),
    ) -> Self {
        let starts = layout.starts().iter().cycle().take(players);
        let objects: Vec<_> = (layout.placements.iter().chain(starts).zip(first_id.0..))
            .map(|(placement, id)| Object::placed(ObjectId(id), placement))
            .collect();
        let players = objects[layout.placements.len()..].iter().zip(0..);
        let players = players.map(|(body, seat)| Player::of(body, seat));
        let mut grid = SpatialGrid::default();
        for body in objects.iter().filter(|object| object.life.is_some()) {
            grid.insert(body.id, level(body.at));
        }
        let solids = Arc::new(cache.solids_among(layout, first_id, &objects));
        Self {
            players: players.collect(),
            next_id: ObjectId(first_id.0 + objects.len() as u32),
            travel: Travel {
                first_id,
                ..Travel::default()
            },
            navigation: Navigation::new(solids.clone(), cache.navigation()),
            collision: Collision {
                solids,
                ..Collision::default()
            },
            objects,
            grid,
            ..Self::empty(layout, catalogue, seed)
        }
    }

    /// At tick 0, with no objects and no players.
    pub(crate) fn empty(layout: &Layout, catalogue: Arc<Catalogue>, seed: u64) -> Self {
        Self {
            tick: Tick(0),
            seed,
            room_id: layout.id.clone(),
            room: layout.name.clone(),
            atmosphere: layout.atmosphere,
            soundscape: layout.soundscape.clone(),
            owners: layout.starts()[0].kind.lineage.clone(),
            objects: Vec::new(),
            next_id: ObjectId(0),
            players: Vec::new(),
            events: Vec::new(),
            pending_events: Vec::new(),
            outcome: Outcome::Playing,
            collision: Collision::default(),
            navigation: Navigation::default(),
            combat: Combat::default(),
            mechanisms: Mechanisms::default(),
            presentation: Presentation::default(),
            mods: ModState::default(),
            travel: Travel::default(),
            catalogue,
            grid: SpatialGrid::default(),
        }
    }

    pub fn object(&self, id: ObjectId) -> Option<&Object> {
        self.index_of(id).map(|index| &self.objects[index])
    }

    /// The body of the player in this seat. It stays for as long as they do.
    pub fn body_of(&self, seat: usize) -> Option<&Object> {
        self.object(self.players.get(seat)?.body)
    }

    pub fn seat_of(&self, body: ObjectId) -> Option<usize> {
        self.players.iter().position(|player| player.body == body)
    }

    pub fn is_player(&self, id: ObjectId) -> bool {
        self.player(id).is_some()
    }

    pub fn player(&self, body: ObjectId) -> Option<&Player> {
        self.players.iter().find(|player| player.body == body)
    }

    /// The object with each of `ids`. It is quickest when they are in order.
    pub fn each(
        &self,
        ids: impl Iterator<Item = ObjectId>,
    ) -> impl Iterator<Item = Option<&Object>> {
        let mut next = 0;
        ids.map(move |id| {
            self.index_near(id, &mut next)
                .map(|index| &self.objects[index])
        })
    }

    /// Every object whose kind `fits`, in order of id.
    pub fn with_kind(&self, fits: impl Fn(&Kind) -> bool) -> impl Iterator<Item = &Object> {
        let mut last: Option<(&Arc<Kind>, bool)> = None;
        self.objects.iter().filter(move |object| {
            let known = last.filter(|(kind, _)| Arc::ptr_eq(kind, &object.kind));
            last.insert(known.unwrap_or_else(|| (&object.kind, fits(&object.kind))))
                .1
        })
    }

    /// The bodies whose centres are within `radius` over the ground, in order of id.
    pub fn near(&self, centre: Vec2, radius: f32) -> impl Iterator<Item = &Object> {
        self.near_at_a_cost(centre, radius).0
    }

    /// As `near`, and how many bodies it looked at.
    pub fn near_at_a_cost(
        &self,
        centre: Vec2,
        radius: f32,
    ) -> (impl Iterator<Item = &Object>, usize) {
        let radius = radius.max(0.0) + SLACK;
        let (mut ids, columns) = self.grid.around(centre, radius);
        ids.sort_unstable();
        let cost = ids.len().max(columns);
        let bodies = self.each(ids.into_iter()).flatten();
        (
            bodies.filter(move |body| level(body.at).distance(centre) <= radius),
            cost,
        )
    }

    /// About how many bytes its solids and its navigation mesh take that an `earlier` world doesn't share.
    pub fn space_bytes_beyond(&self, earlier: &Self) -> usize {
        let (solids, before) = (&self.collision.solids, &earlier.collision.solids);
        usize::from(!Arc::ptr_eq(solids, before)) * solids.bytes()
            + self.navigation.bytes_beyond(&earlier.navigation)
    }

    pub fn has_stopped(&self, id: &ModId) -> bool {
        self.mods.faults.iter().any(|fault| fault.culprit == *id)
    }

    /// Whether a mod is among the room's, and hasn't been stopped.
    pub fn is_running(&self, id: &ModId) -> bool {
        self.catalogue.has_mod(id) && !self.has_stopped(id)
    }

    /// `name` is `mod:name`.
    pub fn published(&self, name: &str) -> Option<f64> {
        let (owner, name) = name.split_once(':')?;
        self.mods
            .values
            .get(&owner.parse().ok()?)?
            .get(name)
            .copied()
    }

    /// The goals of the mods that are running, oldest first.
    pub fn goals(&self) -> impl Iterator<Item = &Goal> {
        self.mods
            .goals
            .iter()
            .filter(|goal| !self.has_stopped(&goal.owner))
    }

    /// A number that is `caller`'s own for this call of this run.
    pub fn seed_for(&self, caller: &ModId, call: Call) -> u64 {
        let hasher = postcard::to_io(
            &(self.seed, self.run_tick(), caller, call),
            blake3::Hasher::new(),
        );
        let mut bytes = [0; 8];
        hasher
            .expect("a hasher takes any bytes")
            .finalize_xof()
            .fill(&mut bytes);
        u64::from_le_bytes(bytes)
    }

    /// A number from 0 to just under 1 that is this object's own for this tick of this run.
    pub(crate) fn chance(&self, object: ObjectId) -> f32 {
        let key = [self.seed, self.run_tick().0, object.0.into()].map(u64::to_le_bytes);
        let [low, high, ..] = *blake3::hash(key.as_flattened()).as_bytes();
        f32::from(u16::from_le_bytes([low, high])) / 65_536.0
    }

    /// The kind that `caller` has named, in full or as its own.
    pub fn kind(&self, name: &str, caller: &ModId) -> Result<&Arc<Kind>, ModError> {
        let id = caller.qualify(name);
        let known = id.parse().ok().and_then(|id| self.catalogue.kind(&id));
        known.ok_or_else(|| {
            let mut ids: Vec<_> = self.catalogue.kind_ids().collect();
            ids.sort_by_key(|known| known.owner() != *caller);
            let help = did_you_mean(&id, ids);
            ModError(format!(
                "named the kind `{id}`, which no mod here has; {help}"
            ))
        })
    }

    /// The action that a mod has named.
    pub fn action(&self, name: &str) -> Result<usize, ModError> {
        self.catalogue.action(name).ok_or_else(|| {
            let help = did_you_mean(
                name,
                self.catalogue.actions().iter().map(|action| &action.id),
            );
            ModError(format!(
                "named the action `{name}`, which no mod here has; {help}"
            ))
        })
    }

    pub(crate) fn index_of(&self, id: ObjectId) -> Option<usize> {
        self.objects.binary_search_by_key(&id, |o| o.id).ok()
    }

    /// The same, trying `next` first, and leaving there the index after the one that it finds.
    #[inline]
    pub(crate) fn index_near(&self, id: ObjectId, next: &mut usize) -> Option<usize> {
        let is_next = self
            .objects
            .get(*next)
            .is_some_and(|object| object.id == id);
        let index = if is_next { *next } else { self.index_of(id)? };
        *next = index + 1;
        Some(index)
    }

    pub(crate) fn active_objects(&self) -> ActiveObjects {
        let mut active_objects = ActiveObjects::default();
        for (index, object) in self.objects.iter().enumerate() {
            if let Some(life) = &object.life {
                match life.roams && life.fight.frozen == 0 && !self.is_player(object.id) {
                    _ if life.health.now == 0.0 => active_objects
                        .thrown
                        .extend(life.momentum.as_ref().map(|_| index)),
                    true => {
                        active_objects.roaming.push(index);
                        active_objects
                            .thinking
                            .extend(life.mind.as_ref().map(|_| index));
                    }
                    false => active_objects.rooted.push(index),
                }
                let fight = &life.fight;
                if life.active_move.is_some()
                    || life.effort.now < life.effort.most
                    || fight.wants_guard
                    || fight.guard_height > 0.0
                    || fight.frozen > 0
                {
                    active_objects.busy.push(index);
                }
            } else if object.flight.is_some() {
                active_objects.flying.push(index);
            } else if object.holder().is_some() {
                active_objects.attached.push(index);
            }
            if object.kind.is_trigger() {
                active_objects.triggers.push(index);
            }
            if object.kind.death.is_some() || object.kind.spawner.is_some() {
                active_objects.awaited.push(index);
            }
            if object.mechanism.is_some() {
                active_objects.mechanism.push(index);
            }
        }
        active_objects
    }
}
