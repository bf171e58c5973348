//! What a player is shown and hears.

pub(crate) mod camera;
pub(crate) mod effects;
pub(crate) mod frame;
pub(crate) mod hud;
pub(crate) mod menu;
pub(crate) mod stored;

use serde::Serialize;

use crate::world::tick::Tick;
use effects::{SoundEvent, Toast, VisualCue};

/// What has happened in the last few seconds, for frames to show. Each list is oldest first.
#[derive(Clone, Default, Serialize)]
pub struct Presentation {
    pub toasts: Vec<Toast>,
    pub(crate) cues: Vec<VisualCue>,
    pub sounds: Vec<SoundEvent>,
}

impl Presentation {
    pub(crate) fn forget_old(&mut self, now: Tick) {
        const SECONDS_KEPT: f32 = 3.0;
        let is_recent = |tick: Tick| tick.after(SECONDS_KEPT) > now;
        self.toasts.retain(|toast| is_recent(toast.tick));
        self.cues.retain(|cue| is_recent(cue.tick));
        self.sounds.retain(|sound| is_recent(sound.tick));
    }
}
