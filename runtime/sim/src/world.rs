//! Everything that is true at one tick, and the ways to ask about it.

use std::collections::BTreeMap;
use std::sync::Arc;

use content::{Atmosphere, Catalogue, KindId, Layout, ModId, Moment};
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::compass::level;
use crate::hud::Shown;
use crate::input::Gaze;
use crate::mods::Fault;
use crate::neighbours::Neighbours;
use crate::object::{Object, ObjectId};
use crate::solids::Solids;
use crate::tick::Tick;

/// Metres by which a distance may pass a radius, so that rounding doesn't decide an exact one.
const SLACK: f32 = 1e-4;

/// Only a [`Sim`](crate::Sim) changes it; everyone else gets it by shared reference.
#[derive(Clone, Serialize)]
pub struct World {
    pub tick: Tick,
    pub seed: u64,
    /// The room's name.
    pub room: String,
    pub atmosphere: Atmosphere,
    /// The mod of the players' kind, which looks after their HUD, their deaths and the outcome.
    pub owner: ModId,
    /// In order of id.
    pub objects: Vec<Object>,
    pub players: Vec<Player>,
    /// What mods are being told of in this tick.
    pub events: Vec<Event>,
    /// What they will be told of next. Every mod hears of everything once, whatever its place
    /// in the load order.
    pub(crate) untold: Vec<Event>,
    /// Those of the last few seconds, oldest first.
    pub toasts: Vec<Toast>,
    pub(crate) cues: Vec<Cue>,
    /// What each mod has published.
    pub values: BTreeMap<ModId, BTreeMap<String, f64>>,
    pub outcome: Outcome,
    pub faults: Vec<Fault>,
    #[serde(skip)]
    pub catalogue: Arc<Catalogue>,
    #[serde(skip)]
    pub solids: Arc<Solids>,
    #[serde(skip)]
    pub(crate) neighbours: Neighbours,
}

#[derive(Clone, Debug, Serialize)]
pub struct Player {
    pub body: ObjectId,
    pub gaze: Gaze,
    pub hud: Vec<Shown>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Event {
    Hit {
        attacker: ObjectId,
        target: ObjectId,
        damage: f32,
    },
    /// The object stays until mods have been told. Then it goes, unless it is a player or a mod
    /// has revived it.
    Death {
        object: ObjectId,
        killer: Option<ObjectId>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Toast {
    pub tick: Tick,
    /// `None` for every player.
    pub player: Option<ObjectId>,
    pub text: String,
}

/// Something that happened and can be seen for a moment, even if its object is gone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cue {
    pub tick: Tick,
    pub moment: Moment,
    pub object: ObjectId,
    pub kind: KindId,
    pub at: Vec3,
}

/// Settled once; play goes on afterwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Playing,
    Won,
    Lost,
}

impl World {
    /// Players take the room's starts in turn, sharing them if there are too few.
    pub(crate) fn new(
        layout: &Layout,
        catalogue: Arc<Catalogue>,
        seed: u64,
        players: usize,
    ) -> Self {
        let starts = layout.starts().iter().cycle().take(players);
        let objects: Vec<_> = (layout.placements.iter().chain(starts).zip(0..))
            .map(|(placement, id)| Object::placed(ObjectId(id), placement))
            .collect();
        let players = objects[layout.placements.len()..].iter().map(|body| {
            let rig = body.kind.player.as_ref().map(|player| player.camera);
            Player {
                body: body.id,
                gaze: Gaze::new(body.yaw, rig.unwrap_or_default().pitch.0),
                hud: Vec::new(),
            }
        });
        let mut neighbours = Neighbours::default();
        for body in objects.iter().filter(|object| object.life.is_some()) {
            neighbours.insert(body.id, level(body.at));
        }
        let solids = Solids::of(objects.iter().map(|o| (&*o.kind, o.at, o.yaw, o.scale)));
        Self {
            tick: Tick(0),
            seed,
            room: layout.name.clone(),
            atmosphere: layout.atmosphere,
            owner: layout.starts()[0].kind.id.owner(),
            players: players.collect(),
            objects,
            events: Vec::new(),
            untold: Vec::new(),
            toasts: Vec::new(),
            cues: Vec::new(),
            values: BTreeMap::new(),
            outcome: Outcome::Playing,
            faults: Vec::new(),
            catalogue,
            solids: Arc::new(solids),
            neighbours,
        }
    }

    pub fn object(&self, id: ObjectId) -> Option<&Object> {
        self.index_of(id).map(|index| &self.objects[index])
    }

    /// The body of the player in this seat. Players' bodies are never removed.
    pub fn body_of(&self, seat: usize) -> Option<&Object> {
        self.object(self.players.get(seat)?.body)
    }

    pub fn is_player(&self, id: ObjectId) -> bool {
        self.players.iter().any(|player| player.body == id)
    }

    /// The bodies whose centres are within `radius` over the ground, in order of id.
    pub fn near(&self, centre: Vec2, radius: f32) -> impl Iterator<Item = &Object> {
        let radius = radius.max(0.0) + SLACK;
        let mut ids = self.neighbours.around(centre, radius);
        ids.sort_unstable();
        let bodies = ids.into_iter().filter_map(|id| self.object(id));
        bodies.filter(move |body| level(body.at).distance(centre) <= radius)
    }

    pub fn has_stopped(&self, id: &ModId) -> bool {
        self.faults.iter().any(|fault| fault.culprit == *id)
    }

    pub(crate) fn index_of(&self, id: ObjectId) -> Option<usize> {
        self.objects.binary_search_by_key(&id, |o| o.id).ok()
    }

    pub(crate) fn hud_of(&mut self, body: ObjectId) -> Option<&mut Vec<Shown>> {
        let player = self.players.iter_mut().find(|player| player.body == body);
        player.map(|player| &mut player.hud)
    }

    pub(crate) fn relocate(&mut self, index: usize, to: Vec3) {
        let object = &mut self.objects[index];
        self.neighbours
            .relocate(object.id, level(object.at), level(to));
        object.at = to;
    }

    pub(crate) fn cue(&mut self, index: usize, moment: Moment) {
        let object = &self.objects[index];
        self.cues.push(Cue {
            tick: self.tick,
            moment,
            object: object.id,
            kind: object.kind.id.clone(),
            at: object.at,
        });
    }

    pub(crate) fn harm(&mut self, object: ObjectId, amount: f32, killer: Option<ObjectId>) {
        let Some(index) = self.index_of(object) else {
            return;
        };
        let life = self.objects[index].life.as_mut();
        let Some(life) = life.filter(|life| life.health.now > 0.0) else {
            return;
        };
        life.health.add(-amount);
        if life.health.now == 0.0 {
            life.acting = None;
            self.untold.push(Event::Death { object, killer });
            self.cue(index, Moment::Felled);
        }
    }

    pub(crate) fn revive(&mut self, id: ObjectId) {
        let Some(index) = self.index_of(id) else {
            return;
        };
        let object = &mut self.objects[index];
        let Some(life) = &mut object.life else { return };
        life.health.now = life.health.most;
        life.acting = None;
        life.falling = 0.0;
        life.placed = self.tick;
        let (home, yaw) = life.home;
        object.yaw = yaw;
        self.relocate(index, home);
    }
}
