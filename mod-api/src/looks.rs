//! Changing how objects are drawn. Nothing here changes what they collide with or strike.

use glam::Vec3;

use crate::host::looks as host;
pub use crate::host::looks::Burst;
use crate::{Object, point};

impl Burst {
    /// A small one of a colour, such as "#ff8040".
    pub fn new(color: &str) -> Self {
        Self {
            color: color.into(),
            count: None,
            size: None,
            speed: None,
            seconds: None,
        }
    }
}

/// Throws a burst of particles from a place.
pub fn emit(at: Vec3, burst: &Burst) {
    host::emit(point(at), burst);
}

/// Commands about its look. A part is named as in its kind's file, and an empty name is the whole object.
impl Object {
    /// Hangs it on a part or a bone of `holder`, or with an empty `socket` on its foot. `offset` is in metres
    /// and `turn` in degrees about each axis. It goes when its holder does, and travels with a player.
    pub fn attach(self, holder: Self, socket: &str, offset: Vec3, turn: Vec3) {
        host::attach(
            self.0,
            holder.0,
            socket,
            Some(point(offset)),
            Some(point(turn)),
        );
    }

    /// Leaves it at its holder's foot.
    pub fn detach(self) {
        host::detach(self.0);
    }

    /// Shows or hides a part and those inside it, whatever its `when` says. With `None`, it is as its look says.
    pub fn show_part(self, part: &str, shown: Option<bool>) {
        host::show_part(self.0, part, shown);
    }

    /// Gives a part and those inside it a colour, such as "#ff0000". With `None`, it has its own again.
    pub fn tint_part(self, part: &str, color: Option<&str>) {
        host::tint_part(self.0, part, color);
    }

    /// Plays one of its look's clips once, for `seconds`, or else for its own length.
    pub fn play_clip(self, clip: &str, seconds: Option<f32>) {
        host::play_clip(self.0, clip, seconds);
    }

    /// As [`Object::play_clip`], over and over.
    pub fn loop_clip(self, clip: &str, seconds: Option<f32>) {
        host::loop_clip(self.0, clip, seconds);
    }

    /// Ends the clip that a mod has asked for.
    pub fn stop_clip(self) {
        host::stop_clip(self.0);
    }
}
