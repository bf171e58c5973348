//! Each player's camera. Each mod's changes are kept apart. Where two mods set the same thing, the
//! later in load order has its way. A mod's changes end when it is stopped.

use glam::Vec3;

use crate::host::camera as host;
use crate::space::Contact;
use crate::{Object, point, vector};

/// Changes to a camera. What is `None` stays as it is.
#[derive(Clone, Copy, Debug, Default)]
pub struct View {
    /// Metres behind the point that it looks at, from 0 to 500. Walls still bring it nearer.
    pub distance: Option<f32>,
    /// Degrees that it looks down, in place of its kind's `pitch`. The player still tilts it from there.
    pub pitch: Option<f32>,
    /// The least and the most that it can look down, each from -89 to 89. Make them equal to fix the pitch.
    pub pitch_limits: Option<(f32, f32)>,
    /// Degrees from the top of the picture to the bottom, from 5 to 140.
    pub field_of_view: Option<f32>,
    /// Moves the point that it looks at: x metres to the right, y up and z back.
    pub offset: Option<Vec3>,
    /// Whether it is at the body's eyes.
    pub first_person: Option<bool>,
    /// The object that it orbits, in place of the player. The player's own body brings it back.
    pub follow: Option<Object>,
}

/// Where a camera is, and the way that it looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    /// Its place.
    pub origin: Vec3,
    /// Of length 1.
    pub direction: Vec3,
}

/// Changes a player's camera, easing over `seconds`.
pub fn set(player: Object, view: View, seconds: f32) {
    let view = host::View {
        distance: view.distance,
        pitch: view.pitch,
        pitch_limits: view.pitch_limits,
        field_of_view: view.field_of_view,
        offset: view.offset.map(point),
        first_person: view.first_person,
        follow: view.follow.map(|object| object.0),
    };
    host::set(player.0, view, Some(seconds));
}

/// Takes back all of this mod's changes to a player's camera, easing over `seconds`.
pub fn reset(player: Object, seconds: f32) {
    host::reset(player.0, Some(seconds));
}

/// Shakes one player's camera, or everyone's. `strength` is from 0 to 1, and dies away over `seconds`.
pub fn shake(player: Option<Object>, strength: f32, seconds: f32) {
    host::shake(player.map(|player| player.0), strength, seconds);
}

/// A player's camera, with no shake. `None` for anything but a player.
pub fn eye(player: Object) -> Option<Ray> {
    host::eye(player.0).map(|ray| Ray {
        origin: vector(ray.origin),
        direction: vector(ray.direction),
    })
}

/// What is under the middle of a player's picture, within `reach` metres of the camera.
pub fn aim(player: Object, reach: f32) -> Option<Contact> {
    host::aim(player.0, reach).map(Contact::of)
}
