//! One thing in the world: scenery, a creature or a player.

use std::collections::BTreeMap;
use std::sync::Arc;

use content::{Body, Catalogue, Control, Guard, Kind, ModId, Move, Placement, Props, Value};
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize, Serializer};

use super::angles::{level, turn_between, turn_towards, yaw_of};
use super::tick::Tick;
use crate::behaviour::mind::Mind;
use crate::combat::projectiles::Flight;
use crate::combat::state::{ActiveMove, CombatState};
use crate::mechanisms::movers::MechanismState;
use crate::movement::momentum::Momentum;
use crate::presentation::appearance::Appearance;

/// Never used again once its object is gone, in any room of the run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ObjectId(pub u32);

#[derive(Clone, Debug, Serialize)]
pub struct Object {
    pub id: ObjectId,
    /// Its id in the room file, or one made from its kind and its id.
    pub name: Arc<str>,
    #[serde(serialize_with = "by_id")]
    pub kind: Arc<Kind>,
    /// The middle of its foot.
    pub at: Vec3,
    pub yaw: f32,
    /// Pitch and roll, in degrees.
    pub tilt: Vec2,
    pub scale: Vec3,
    pub props: Props,
    /// There if its kind has a body.
    pub life: Option<BodyState>,
    /// There if it was launched.
    pub(crate) flight: Option<Box<Flight>>,
    /// The mod that made it; `None` if the room did.
    pub maker: Option<ModId>,
    /// When it was last put somewhere without passing through the space between.
    pub(crate) placed: Tick,
    /// There if its kind has a switch or a mover.
    pub mechanism: Option<Box<MechanismState>>,
    /// There once a mod has changed how it looks, or attached it.
    pub appearance: Option<Arc<Appearance>>,
}

fn by_id<S: Serializer>(kind: &Arc<Kind>, serializer: S) -> Result<S::Ok, S::Error> {
    kind.id.serialize(serializer)
}

/// All that changes about a body.
#[derive(Clone, Debug, Default, Serialize)]
pub struct BodyState {
    pub health: Gauge,
    pub effort: Gauge,
    /// Where it began and which way it faced.
    pub(crate) home: (Vec3, f32),
    /// Whether a mod has ever moved it. Until then it stays exactly where it was put.
    pub(crate) roams: bool,
    /// The x and z that a mod wants of it for the next tick, in metres a second.
    pub(crate) steering: Vec2,
    /// Metres that it is known to be able to go any way over bare ground.
    pub(crate) leeway: f32,
    pub(crate) active_move: Option<Box<ActiveMove>>,
    pub fight: CombatState,
    /// When each move's cooldown ends.
    pub(crate) ready: BTreeMap<String, Tick>,
    /// Metres a second, downwards.
    pub(crate) falling: f32,
    /// The x and z that it covered in the latest tick, in metres a second.
    pub(crate) velocity: Vec2,
    pub(crate) momentum: Option<Box<Momentum>>,
    /// Metres walked.
    pub(crate) travelled: f32,
    /// Metres a second, eased so that a walk cycle fades in and out.
    pub(crate) pace: f32,
    /// Degrees from the way that it faces to the way that it goes, eased likewise.
    pub(crate) drift: f32,
    pub(crate) struck: Option<Tick>,
    /// Metres of water over its foot.
    pub depth: f32,
    /// There if its kind has a behaviour.
    pub(crate) mind: Option<Box<Mind>>,
}

impl BodyState {
    /// Notes the metres that it has walked in this tick.
    pub(crate) fn step(&mut self, metres: f32) {
        /// The share of the gap to its true speed that its pace closes in a tick.
        const EASING: f32 = 0.2;
        self.travelled += metres;
        self.pace += (metres / Tick::SECONDS - self.pace) * EASING;
        if self.pace < 0.001 {
            self.pace = 0.0;
        }
    }

    /// Notes the x and z that it has walked along in this tick, if it needn't face that way.
    pub(crate) fn note_drift(&mut self, way: Option<Vec2>, yaw: f32) {
        /// Degrees a tick.
        const EASING: f32 = 15.0;
        let drift = match way {
            Some(Vec2::ZERO) => return,
            Some(way) => yaw_of(way) - yaw,
            None if self.drift == 0.0 => return,
            None => 0.0,
        };
        self.drift = turn_between(0.0, turn_towards(self.drift, drift, EASING));
    }

    /// The move under way.
    pub fn doing(&self) -> Option<&str> {
        self.active_move
            .as_ref()
            .map(|active_move| active_move.name.as_str())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Gauge {
    pub now: f32,
    pub most: f32,
}

impl Gauge {
    /// It keeps its share.
    fn resize(&mut self, most: f32) {
        if most != self.most {
            let share = if self.most > 0.0 {
                self.now / self.most
            } else {
                1.0
            };
            (self.now, self.most) = (most * share, most);
        }
    }

    pub(crate) fn add(&mut self, amount: f32) {
        self.now = (self.now + amount).clamp(0.0, self.most);
    }
}

impl Object {
    pub(crate) fn placed(id: ObjectId, placement: &Placement) -> Self {
        let mut object = Self {
            id,
            name: placement.name.clone(),
            kind: placement.kind.clone(),
            at: placement.at,
            yaw: placement.yaw,
            tilt: placement.tilt,
            scale: placement.scale,
            props: placement.props.clone(),
            life: None,
            flight: None,
            maker: None,
            placed: Tick(0),
            mechanism: None,
            appearance: None,
        };
        object.refit();
        object
    }

    /// Brings its body's and its mechanism's state into line with its kind and its properties.
    pub(crate) fn refit(&mut self) {
        self.fit_works();
        let Some(body) = &self.kind.body else {
            self.life = None;
            return;
        };
        let life = self.life.get_or_insert_with(|| BodyState {
            home: (self.at, self.yaw),
            ..BodyState::default()
        });
        life.mind = (self.kind.behaviour.as_ref()).map(|_| life.mind.take().unwrap_or_default());
        life.roams |= life.mind.is_some();
        life.health.resize(body.health.of(&self.props).0);
        life.effort.resize(body.effort.of(&self.props).0);
        life.active_move
            .take_if(|active_move| !body.moves.contains_key(&active_move.name));
    }

    /// Its body, while it has health.
    pub fn living(&self) -> Option<&Body> {
        let has_health = self.life.as_ref().is_some_and(|life| life.health.now > 0.0);
        self.kind.body.as_ref().filter(|_| has_health)
    }

    /// Such a body stays until every mod has been told of its death, or for good if it `remains`.
    pub(crate) fn is_dead(&self) -> bool {
        self.life.is_some() && self.living().is_none()
    }

    pub(crate) fn remains(&self) -> bool {
        self.kind.body.as_ref().is_some_and(|body| body.remains)
    }

    /// What each action does to it, by the action's place in `catalogue`'s list.
    pub fn controls<'a>(
        &'a self,
        catalogue: &'a Catalogue,
    ) -> impl Iterator<Item = (usize, &'a Control)> {
        let controls = self.kind.player.iter().flat_map(|player| &player.controls);
        controls.filter_map(|(action, control)| Some((catalogue.action(action)?, control)))
    }

    /// Whether it could start the move `name` at `tick`: free, within its depth, cooled down and able to pay.
    pub fn can_start(&self, name: &str, tick: Tick) -> bool {
        self.life
            .as_ref()
            .is_some_and(|life| life.active_move.is_none() && life.fight.frozen == 0)
            && self.can_afford(name, tick)
    }

    /// As `can_start`, were it free.
    pub fn can_afford(&self, name: &str, tick: Tick) -> bool {
        let action = self.living().and_then(|body| body.moves.get(name));
        action
            .zip(self.life.as_ref())
            .is_some_and(|(action, life)| {
                action.when.holds(&self.props)
                    && !self.is_afloat()
                    && action.leap.as_ref().is_none_or(|leap| self.can_leap(leap))
                    && life.ready.get(name).is_none_or(|&ready| ready <= tick)
                    && life.effort.now >= action.effort.of(&self.props).0
                    && action
                        .uses
                        .iter()
                        .all(|count| self.props.get(count).and_then(Value::number) >= Some(1.0))
            })
    }

    /// The move that it is making, and how far through that it is.
    pub fn under_way(&self) -> Option<(&Move, f32)> {
        let active_move = self.life.as_ref()?.active_move.as_ref()?;
        let action = self.kind.body.as_ref()?.moves.get(&active_move.name)?;
        Some((
            action,
            (active_move.done as f32 * Tick::SECONDS
                / action.seconds.of(&self.props).0.max(f32::EPSILON))
            .min(1.0),
        ))
    }

    /// Its guard, while that is up.
    pub fn guard(&self) -> Option<&Guard> {
        let is_up = self
            .life
            .as_ref()
            .is_some_and(|life| life.fight.wants_guard && life.active_move.is_none());
        self.living()?.guard.as_ref().filter(|_| is_up)
    }

    /// The centres of its body's two ends, and its radius.
    pub(crate) fn capsule(&self) -> Option<([Vec3; 2], f32)> {
        let body = self.kind.body.as_ref()?;
        let low = body.radius.0.min(body.height.0 / 2.0);
        Some((
            [low, body.height.0 - low].map(|rise| self.at + Vec3::Y * rise),
            body.radius.0,
        ))
    }

    /// Its width, height and depth. A body's are those of its capsule.
    pub fn size(&self) -> Vec3 {
        match &self.kind.body {
            Some(body) => Vec3::splat(2.0 * body.radius.0).with_y(body.height.0),
            None => self.scale * self.kind.size.0,
        }
    }

    pub fn target(&self) -> Option<ObjectId> {
        self.life.as_ref()?.fight.target
    }

    pub(crate) fn is_frozen(&self) -> bool {
        self.life.as_ref().is_some_and(|life| life.fight.frozen > 0)
    }

    /// Degrees, either way, from the way that it faces to a place.
    pub fn bearing(&self, at: Vec3) -> f32 {
        turn_between(self.yaw, yaw_of(level(at - self.at))).abs()
    }

    /// Whether its hits can land on `other`.
    pub fn opposes(&self, other: &Self) -> bool {
        let teams = self.kind.body.as_ref().zip(other.living());
        teams.is_some_and(|(own, other)| own.team != other.team)
    }
}
