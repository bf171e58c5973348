//! What a player is shown and hears.

pub(crate) mod appearance;
pub(crate) mod camera;
pub(crate) mod effects;
pub(crate) mod environment;
pub(crate) mod frame;
pub(crate) mod hud;
pub(crate) mod labels;
pub(crate) mod menu;
pub(crate) mod orbit;
pub(crate) mod overrides;
pub(crate) mod stored;
pub(crate) mod widget;

use serde::Serialize;

use crate::world::tick::Tick;
use camera::Shake;
use effects::{ParticleBurst, SECONDS_KEPT, SoundEvent, Toast, VisualCue};
use environment::Environment;
use labels::Labels;

/// What has happened in the last few seconds, and what mods have put in view. Each list is oldest first.
#[derive(Clone, Default, Serialize)]
pub struct Presentation {
    pub toasts: Vec<Toast>,
    pub(crate) cues: Vec<VisualCue>,
    pub sounds: Vec<SoundEvent>,
    pub bursts: Vec<ParticleBurst>,
    pub(crate) shakes: Vec<Shake>,
    pub(crate) labels: Labels,
    pub(crate) environment: Environment,
}

impl Presentation {
    pub(crate) fn forget_old(&mut self, now: Tick) {
        let is_recent = |tick: Tick| tick.after(SECONDS_KEPT) > now;
        self.toasts.retain(|toast| is_recent(toast.tick));
        self.cues.retain(|cue| is_recent(cue.tick));
        self.sounds.retain(|sound| is_recent(sound.tick));
        self.bursts.retain(|burst| is_recent(burst.tick));
        self.shakes.retain(|shake| shake.strength_at(now) > 0.0);
        self.labels.forget_ended(now);
    }
}
