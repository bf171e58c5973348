//! One thing in the world, and what can be asked of it and done to it.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::host::{commands, input, objects as host};
use crate::{objects, point};

/// A handle on scenery, a creature or a player. It is safe to keep after the object is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Object(pub(crate) u32);

/// An amount and its ceiling.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Gauge {
    /// The amount.
    pub now: f32,
    /// The ceiling.
    pub most: f32,
}

impl Gauge {
    /// How full it is, from 0 to 1.
    pub fn fraction(self) -> f32 {
        if self.most > 0.0 {
            self.now / self.most
        } else {
            0.0
        }
    }
}

/// A body's health and effort.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Vitals {
    /// At 0 the body is dead.
    pub health: Gauge,
    /// What moves are paid with.
    pub effort: Gauge,
}

/// Questions. To ask one of many objects at once, see [`objects`].
impl Object {
    /// Whether it is still in the world.
    pub fn exists(self) -> bool {
        self.position().is_finite()
    }

    /// Whether it is in the world and has health.
    pub fn is_alive(self) -> bool {
        self.vitals().health.now > 0.0
    }

    /// Whether it is a player's body.
    pub fn is_player(self) -> bool {
        host::players().contains(&self.0)
    }

    /// The middle of its foot; NaN if it is gone.
    pub fn position(self) -> Vec3 {
        objects::positions(&[self])[0]
    }

    /// The yaw that it faces, in degrees; NaN if it is gone.
    pub fn yaw(self) -> f32 {
        objects::yaws(&[self])[0]
    }

    /// Metres over the ground, centre to centre; NaN if either is gone.
    pub fn distance_to(self, other: Self) -> f32 {
        (other.position() - self.position()).with_y(0.0).length()
    }

    /// The level direction of `other`, of length 1; zero if they coincide or either is gone.
    pub fn direction_to(self, other: Self) -> Vec3 {
        (other.position() - self.position())
            .with_y(0.0)
            .normalize_or_zero()
    }

    /// All 0 if it is gone or has no body.
    pub fn vitals(self) -> Vitals {
        objects::vitals(&[self])[0]
    }

    /// Its width, height and depth; NaN if it is gone. A body's are those of its capsule.
    pub fn size(self) -> Vec3 {
        objects::sizes(&[self])[0]
    }

    /// A body's or a projectile's metres a second; zero for anything else, and NaN if it is gone.
    pub fn velocity(self) -> Vec3 {
        objects::velocities(&[self])[0]
    }

    /// Whether it is a body that is neither in the air nor afloat.
    pub fn is_on_ground(self) -> bool {
        host::is_on_ground(self.0)
    }

    /// The names of its body's moves, in alphabetical order.
    pub fn moves(self) -> Vec<String> {
        host::moves(self.0)
    }

    /// Whether its look has a part with this name.
    pub fn has_part(self, name: &str) -> bool {
        host::has_part(self.0, name)
    }

    /// Whether its look has a part or a bone with this name, to which an object can be attached.
    pub fn has_socket(self, name: &str) -> bool {
        host::has_socket(self.0, name)
    }

    /// Whether its look has this clip.
    pub fn has_clip(self, clip: &str) -> bool {
        host::has_clip(self.0, clip)
    }

    /// What it is attached to, if anything.
    pub fn holder(self) -> Option<Self> {
        host::holder(self.0).map(Self)
    }

    /// Whether it is a player whom nothing can harm now: one in a menu that shelters, or on the way to another room.
    pub fn is_sheltered(self) -> bool {
        host::is_sheltered(self.0)
    }

    /// As `mod:name`; `None` if it is gone.
    pub fn kind(self) -> Option<String> {
        host::kind(self.0)
    }

    /// Its body's team; `None` if it is gone or has no body.
    pub fn team(self) -> Option<String> {
        host::team(self.0)
    }

    /// Whether its kind has this tag; false if it is gone.
    pub fn has_tag(self, tag: &str) -> bool {
        host::has_tag(self.0, tag)
    }

    /// The move that it is making, if any.
    pub fn doing(self) -> Option<String> {
        host::doing(self.0)
    }

    /// Whom it faces: a player's lock-on, or what [`Object::set_target`] gave it.
    pub fn target(self) -> Option<Self> {
        host::target(self.0).map(Self)
    }

    /// Whether it could start this move now: alive, free, cooled down and able to pay.
    pub fn can_perform(self, name: &str) -> bool {
        host::can_perform(self.0, name)
    }

    /// Its value of a property, if it has such a number. A flag is 1 or 0.
    pub fn number(self, property: &str) -> Option<f32> {
        objects::numbers(&[self], property)[0]
    }

    /// Its value of a property that files write in quotes, if it has one.
    pub fn text(self, property: &str) -> Option<String> {
        host::text(self.0, property)
    }

    /// The living bodies that are in it, if it is a trigger.
    pub fn occupants(self) -> Vec<Self> {
        objects::from_ids(host::occupants(self.0))
    }

    /// Whether it is a player whose action went down in this tick.
    pub fn pressed(self, action: &str) -> bool {
        input::pressed(self.0, action)
    }

    /// Whether it is a player whose action is down.
    pub fn held(self, action: &str) -> bool {
        input::held(self.0, action)
    }

    /// The yaw that a player's camera faces, in degrees; NaN for anything but a player.
    pub fn gaze(self) -> f32 {
        input::gaze(self.0)
    }
}

/// Commands. They take effect when this call returns.
impl Object {
    /// Has it walk for the next tick, at the x and z of `velocity`, in metres a second. It turns to
    /// face the way it goes, climbs steps, falls, slides along solids and keeps apart from other
    /// bodies. A player can't be steered.
    pub fn steer(self, velocity: Vec3) {
        objects::steer(&[self], [velocity]);
    }

    /// Adds metres a second to a body's velocity, a player's too, up to 100 along each axis.
    pub fn push(self, velocity: Vec3) {
        commands::push(self.0, point(velocity));
    }

    /// Turns it to face `yaw` degrees, at once.
    pub fn face(self, yaw: f32) {
        commands::face(self.0, yaw);
    }

    /// Turns it to face another object, at once.
    pub fn face_towards(self, other: Self) {
        let direction = self.direction_to(other);
        if direction != Vec3::ZERO {
            self.face(crate::yaw_of(direction));
        }
    }

    /// Has it turn to face another object from now on, whichever way it is steered, and in the moves
    /// that track. For a player it is a lock-on.
    pub fn set_target(self, target: Option<Self>) {
        commands::set_target(self.0, target.map(|target| target.0));
    }

    /// Has it keep its guard up between its moves, or drop it. A player's follows their input.
    pub fn set_guard(self, up: bool) {
        commands::set_guard(self.0, up);
    }

    /// Starts one of its moves, the way that it faces, if it can.
    pub fn perform(self, name: &str) {
        commands::perform(self.0, name);
    }

    /// Has it use something, such as a switch, as a player's press would, however far off it is.
    pub fn work(self, thing: Self) {
        commands::work(self.0, thing.0);
    }

    /// Has it launch a projectile of a kind from a place, at that kind's speed.
    pub fn launch(self, kind: &str, from: Vec3, direction: Vec3) -> Self {
        Self(commands::launch(
            self.0,
            kind,
            point(from),
            point(direction),
        ))
    }

    /// Has it deal a hit, which every mod can alter, in the next tick. They know it by `cause`. Its
    /// target may absorb one that has a damage type.
    pub fn strike(self, target: Self, damage: f32, cause: &str, damage_type: Option<&str>) {
        commands::strike(&commands::Hit {
            attacker: self.0,
            target: target.0,
            damage,
            cause: cause.into(),
            damage_type: damage_type.map(String::from),
        });
    }

    /// Takes health quietly: it is no hit, though it can be a death.
    pub fn drain(self, amount: f32, source: Option<Self>) {
        commands::drain(self.0, amount, source.map(|source| source.0));
    }

    /// Gives it health, up to its most, if it is alive.
    pub fn heal(self, amount: f32) {
        commands::heal(self.0, amount);
    }

    /// Gives it effort, or takes some if `amount` is negative.
    pub fn add_effort(self, amount: f32) {
        commands::add_effort(self.0, amount);
    }

    /// Puts it back where it began, with full health.
    pub fn revive(self) {
        commands::revive(self.0);
    }

    /// Puts it somewhere, facing `yaw` degrees, without passing through the space between.
    pub fn place(self, at: Vec3, yaw: f32) {
        commands::place(self.0, point(at), yaw);
    }

    /// Takes it out of the world, with no death. A player stays.
    pub fn remove(self) {
        commands::remove(self.0);
    }

    /// Sets one of its numbers, within the property's range; or a flag, to 1 or 0.
    pub fn set_number(self, property: &str, value: f32) {
        commands::set_number(self.0, property, value);
    }

    /// Sets one of its properties that files write in quotes.
    pub fn set_text(self, property: &str, value: &str) {
        commands::set_text(self.0, property, value);
    }
}
