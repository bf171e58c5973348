//! One thing in the world: scenery, a creature or a player.

use std::collections::BTreeMap;
use std::sync::Arc;

use content::{Body, Catalogue, Control, Kind, ModId, Placement, Props};
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize, Serializer};

use crate::flight::Flight;
use crate::tick::Tick;

/// Never used again once its object is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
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
    pub scale: Vec3,
    pub props: Props,
    /// There if its kind has a body.
    pub life: Option<Life>,
    /// There if it was launched.
    pub(crate) flight: Option<Box<Flight>>,
    /// The mod that made it; `None` if the room did.
    pub maker: Option<ModId>,
    /// When it was last put somewhere without passing through the space between.
    pub(crate) placed: Tick,
}

fn by_id<S: Serializer>(kind: &Arc<Kind>, serializer: S) -> Result<S::Ok, S::Error> {
    kind.id.serialize(serializer)
}

/// All that changes about a body.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Life {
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
    /// The move under way, and how many ticks of it are done.
    pub(crate) acting: Option<(String, u64)>,
    /// When each move's cooldown ends.
    pub(crate) ready: BTreeMap<String, Tick>,
    /// Metres a second, downwards.
    pub(crate) falling: f32,
    /// Metres walked.
    pub(crate) travelled: f32,
    /// Metres a second, eased so that a walk cycle fades in and out.
    pub(crate) pace: f32,
    pub(crate) struck: Option<Tick>,
}

impl Life {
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

    /// The move under way.
    pub fn doing(&self) -> Option<&str> {
        self.acting.as_ref().map(|(name, _)| name.as_str())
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
            scale: placement.scale,
            props: placement.props.clone(),
            life: None,
            flight: None,
            maker: None,
            placed: Tick(0),
        };
        object.refit();
        object
    }

    /// Brings its life into line with its kind and its properties.
    pub(crate) fn refit(&mut self) {
        let Some(body) = &self.kind.body else {
            self.life = None;
            return;
        };
        let life = self.life.get_or_insert_with(|| Life {
            home: (self.at, self.yaw),
            ..Life::default()
        });
        life.health.resize(body.health.of(&self.props).0);
        life.effort.resize(body.effort.of(&self.props).0);
        life.acting
            .take_if(|(name, _)| !body.moves.contains_key(name));
    }

    /// Its body, while it has health.
    pub fn living(&self) -> Option<&Body> {
        let has_health = self.life.as_ref().is_some_and(|life| life.health.now > 0.0);
        self.kind.body.as_ref().filter(|_| has_health)
    }

    /// Such a body stays until every mod has been told of its death.
    pub(crate) fn is_dead(&self) -> bool {
        self.life.is_some() && self.living().is_none()
    }

    /// What each action does to it, by the action's place in `catalogue`'s list.
    pub fn controls<'a>(
        &'a self,
        catalogue: &'a Catalogue,
    ) -> impl Iterator<Item = (usize, &'a Control)> {
        let controls = self.kind.player.iter().flat_map(|player| &player.controls);
        controls.filter_map(|(action, control)| Some((catalogue.action(action)?, control)))
    }

    /// Whether it could start the move `name` at `tick`: free, cooled down and able to pay.
    pub fn can_start(&self, name: &str, tick: Tick) -> bool {
        let action = self.living().and_then(|body| body.moves.get(name));
        action
            .zip(self.life.as_ref())
            .is_some_and(|(action, life)| {
                life.acting.is_none()
                    && life.ready.get(name).is_none_or(|&ready| ready <= tick)
                    && life.effort.now >= action.effort.of(&self.props).0
            })
    }

    /// Whether its hits can land on `other`.
    pub fn opposes(&self, other: &Self) -> bool {
        let teams = self.kind.body.as_ref().zip(other.living());
        teams.is_some_and(|(own, other)| own.team != other.team)
    }
}
