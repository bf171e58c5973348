//! What is stored of each object and each player.

use std::collections::BTreeMap;
use std::sync::Arc;

use content::{KindId, ModId, Placement, Value, find_property, limits};
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::angles::level;
use super::input::Input;
use super::object::{BodyState, Gauge, Object, ObjectId};
use super::tick::Tick;
use super::{Player, World};
use crate::behaviour::mind::Mind;
use crate::combat::stored::{StoredCombatState, StoredFlight, StoredMove, StoredPress};
use crate::mechanisms::stored::{StoredMechanismState, StoredShots};
use crate::movement::stored::StoredMomentum;
use crate::presentation::appearance::Appearance;
use crate::presentation::camera::CameraField;
use crate::presentation::menu::Menu;
use crate::presentation::overrides::Overrides;
use crate::save::part::is_plausible;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StoredObject {
    pub id: ObjectId,
    pub name: Arc<str>,
    pub kind: KindId,
    pub at: Vec3,
    pub yaw: f32,
    /// Where the room put it, if the room did.
    pub began: Option<(Vec3, f32)>,
    /// The properties that mods have set.
    pub set: BTreeMap<String, Value>,
    pub life: Option<StoredBody>,
    pub flight: Option<Box<StoredFlight>>,
    pub maker: Option<ModId>,
    pub placed: Tick,
    pub works: Option<Box<StoredMechanismState>>,
    /// Mods have been told that it was removed.
    pub is_left_out: bool,
    /// The scale that it was spawned with, if not its kind's usual one, and its tilt, if it has any.
    #[serde(default)]
    pub scale: Option<Vec3>,
    #[serde(default)]
    pub tilt: Option<Vec2>,
    #[serde(default)]
    pub appearance: Option<Arc<Appearance>>,
}

impl StoredObject {
    /// `placement` is where the room put it, if the room did.
    pub fn of(object: &Object, placement: Option<&Placement>) -> Self {
        let usual = placement.map_or(&object.kind.defaults, |placed| &placed.props);
        let set = object
            .props
            .iter()
            .filter(|(name, value)| usual.get(name) != Some(value));
        let (kind, is_spawned) = (&object.kind, placement.is_none());
        Self {
            id: object.id,
            name: object.name.clone(),
            kind: object.kind.id.clone(),
            at: object.at,
            yaw: object.yaw,
            began: placement.map(|placed| (placed.at, placed.yaw)),
            set: set
                .map(|(name, value)| (name.clone(), value.clone()))
                .collect(),
            life: object.life.as_ref().map(Into::into),
            flight: object
                .flight
                .as_deref()
                .map(|flight| Box::new(flight.into())),
            maker: object.maker.clone(),
            placed: object.placed,
            works: object
                .mechanism
                .as_deref()
                .map(|state| Box::new(state.into())),
            is_left_out: false,
            scale: (is_spawned && object.scale != kind.usual_size.0 / kind.size.0)
                .then_some(object.scale),
            tilt: (is_spawned && object.tilt != Vec2::ZERO).then_some(object.tilt),
            appearance: object.appearance.clone(),
        }
    }

    pub fn is_valid(&self) -> bool {
        is_plausible(self.at)
            && self.yaw.is_finite()
            && self
                .scale
                .is_none_or(|scale| scale.is_finite() && scale.min_element() > 0.0)
            && self.tilt.is_none_or(Vec2::is_finite)
            && self
                .appearance
                .iter()
                .all(|appearance| appearance.is_valid())
            && self.life.iter().all(StoredBody::is_valid)
            && self.flight.iter().all(|flight| flight.is_valid())
            && self.works.iter().all(|state| state.is_valid())
    }

    /// Puts a player's body at a `start` of another room, at rest and with its health and effort. One that
    /// was dead is whole again.
    pub fn arrive_at(&mut self, start: &Placement) {
        if self.kind != start.kind.id {
            (self.set, self.appearance) = Default::default();
        }
        (self.name, self.kind) = (start.name.clone(), start.kind.id.clone());
        (self.at, self.yaw, self.began) = (start.at, start.yaw, Some((start.at, start.yaw)));
        if let Some(life) = &mut self.life {
            let Gauge { now, most } = life.health;
            *life = (&BodyState {
                health: Gauge {
                    now: if now > 0.0 { now } else { most },
                    most,
                },
                effort: life.effort,
                home: (start.at, start.yaw),
                ..BodyState::default()
            })
                .into();
        }
    }

    /// Leaves out what only mods' code and behaviours read.
    pub fn abridge_for_guests(&mut self) {
        if let Some(life) = &mut self.life {
            (life.velocity, life.mind) = (None, None);
        }
    }

    /// Adds it to `world`. `placement` is the object as it would be made now.
    pub fn enter(&self, world: &mut World, placement: &Placement) {
        let mut props = placement.props.clone();
        for (name, value) in &self.set {
            let property = find_property(&placement.kind.props, name);
            if let Some((name, _)) = property.filter(|(_, property)| property.allows(value)) {
                props.set(name, value.clone());
            }
        }
        let mut object = Object {
            id: self.id,
            name: self.name.clone(),
            kind: placement.kind.clone(),
            at: self.at,
            yaw: self.yaw,
            tilt: (self.tilt.filter(|_| !placement.kind.stays_upright())).unwrap_or(placement.tilt),
            scale: self.scale.unwrap_or(placement.scale),
            appearance: self.appearance.clone(),
            props,
            life: self.life.as_ref().map(Into::into),
            flight: self.flight.as_deref().map(|flight| Box::new(flight.into())),
            maker: self.maker.clone(),
            placed: self.placed,
            mechanism: self.works.as_deref().map(|state| Box::new(state.into())),
        };
        object.refit();
        let home = (placement.at, placement.yaw);
        let is_moved = self.began.is_some_and(|began| began != home);
        if let Some(life) = &mut object.life {
            life.home = if is_moved { home } else { life.home };
            world.grid.insert(object.id, level(object.at));
        }
        world.objects.push(object);
        if is_moved && !world.is_player(self.id) {
            world.put(world.objects.len() - 1, home.0, home.1);
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StoredBody {
    health: Gauge,
    effort: Gauge,
    home: (Vec3, f32),
    roams: bool,
    steering: Vec2,
    leeway: f32,
    acting: Option<Box<StoredMove>>,
    fight: StoredCombatState,
    ready: BTreeMap<String, Tick>,
    falling: f32,
    travelled: f32,
    pace: f32,
    drift: f32,
    struck: Option<Tick>,
    depth: f32,
    #[serde(default)]
    velocity: Option<Vec2>,
    #[serde(default)]
    momentum: Option<Box<StoredMomentum>>,
    #[serde(default)]
    mind: Option<Box<Mind>>,
}

impl From<&BodyState> for StoredBody {
    fn from(state: &BodyState) -> Self {
        Self {
            health: state.health,
            effort: state.effort,
            home: state.home,
            roams: state.roams,
            steering: state.steering,
            leeway: state.leeway,
            acting: state
                .active_move
                .as_deref()
                .map(|inner| Box::new(inner.into())),
            fight: (&state.fight).into(),
            ready: state.ready.clone(),
            falling: state.falling,
            travelled: state.travelled,
            pace: state.pace,
            drift: state.drift,
            struck: state.struck,
            depth: state.depth,
            mind: state.mind.clone(),
            velocity: Some(state.velocity).filter(|velocity| *velocity != Vec2::ZERO),
            momentum: state
                .momentum
                .as_deref()
                .map(|inner| Box::new(inner.into())),
        }
    }
}

impl From<&StoredBody> for BodyState {
    fn from(stored: &StoredBody) -> Self {
        Self {
            health: stored.health,
            effort: stored.effort,
            home: stored.home,
            roams: stored.roams,
            steering: stored.steering,
            leeway: stored.leeway,
            active_move: stored.acting.as_deref().map(|inner| Box::new(inner.into())),
            fight: (&stored.fight).into(),
            ready: stored.ready.clone(),
            falling: stored.falling,
            travelled: stored.travelled,
            pace: stored.pace,
            drift: stored.drift,
            struck: stored.struck,
            depth: stored.depth,
            mind: stored.mind.clone(),
            velocity: stored.velocity.unwrap_or_default(),
            momentum: stored
                .momentum
                .as_deref()
                .map(|inner| Box::new(inner.into())),
        }
    }
}

impl StoredBody {
    fn is_valid(&self) -> bool {
        let fits = |gauge: Gauge| gauge.most.is_finite() && (0.0..=gauge.most).contains(&gauge.now);
        let numbers = [
            self.home.1,
            self.leeway,
            self.falling,
            self.travelled,
            self.pace,
            self.drift,
            self.depth,
        ];
        is_plausible(self.home.0)
            && fits(self.health)
            && fits(self.effort)
            && numbers.iter().all(|number| number.is_finite())
            && self.steering.abs().cmple([limits::SPEED; 2].into()).all()
            && self.fight.is_valid()
            && self.mind.iter().all(|mind| mind.is_valid())
            && self.velocity.is_none_or(Vec2::is_finite)
            && self.momentum.iter().all(|momentum| momentum.is_valid())
            && self.acting.iter().all(|active_move| active_move.is_valid())
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StoredPlayer {
    pub body: ObjectId,
    pub first_seat: usize,
    input: Input,
    /// Always empty: each entry is stored with the mod that shows it.
    hud: [(); 0],
    pub menu: Option<Arc<Menu>>,
    waiting: Option<StoredPress>,
    watching: StoredShots,
    #[serde(default)]
    pub camera: Overrides<CameraField>,
}

impl From<&Player> for StoredPlayer {
    fn from(state: &Player) -> Self {
        Self {
            body: state.body,
            first_seat: state.first_seat,
            input: state.input,
            hud: [],
            menu: state.menu.clone(),
            waiting: state.waiting.as_ref().map(Into::into),
            watching: (&state.watching).into(),
            camera: state.camera.clone(),
        }
    }
}

impl From<&StoredPlayer> for Player {
    fn from(stored: &StoredPlayer) -> Self {
        Self {
            body: stored.body,
            first_seat: stored.first_seat,
            input: stored.input,
            menu: stored.menu.clone(),
            waiting: stored.waiting.as_ref().map(Into::into),
            watching: (&stored.watching).into(),
            camera: stored.camera.clone(),
            hud: Vec::new(),
            chosen: None,
        }
    }
}

impl StoredPlayer {
    /// One who has just come to the start at `place` among a room's. `before` is how they last left that room.
    pub fn arriving(
        body: ObjectId,
        (place, start): (usize, &Placement),
        before: Option<&Self>,
    ) -> Self {
        let fresh = Self::from(&Player::of(&Object::placed(body, start), place));
        Self {
            menu: before.and_then(|before| before.menu.clone()),
            camera: before
                .map(|before| before.camera.clone())
                .unwrap_or_default(),
            ..fresh
        }
    }
    pub fn is_valid(&self) -> bool {
        let gaze = self.input.gaze;
        gaze.yaw.is_finite()
            && gaze.pitch.is_finite()
            && self.camera.is_valid()
            && self.menu.iter().all(|menu| menu.check().is_ok())
    }
}
