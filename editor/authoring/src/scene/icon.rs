//! What stands for a thing that has no shape to be seen by.

use content::{Kind, Switch, WorkedBy};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Icon {
    Start,
    Light,
    Beam,
    Sound,
    /// A box that sounds unlike the rest.
    Echo,
    Particles,
    Fog,
    Gloom,
    Camera,
    Spawner,
    PatrolPoint,
    /// Switches: one that is used, and those that wires work.
    Usable,
    Relay,
    Counter,
    Delay,
    /// Anything else that can't be seen in play.
    Trigger,
    /// Its kind or its prefab is missing.
    Placeholder,
}

impl Icon {
    pub fn of(kind: &Kind) -> Option<Self> {
        let parts = kind.look.all_parts();
        let is_seen = parts.iter().any(|part| part.shape.is_some())
            || kind.terrain.is_some()
            || kind.water.is_some();
        let light = parts.iter().find_map(|part| part.light.as_ref());
        Some(match &kind.switch {
            _ if kind.start.is_some() => Self::Start,
            _ if is_seen => return None,
            _ if kind.shot.is_some() => Self::Camera,
            _ if kind.spawner.is_some() => Self::Spawner,
            _ if kind.patrol_point.is_some() => Self::PatrolPoint,
            Some(switch) => Self::of_switch(switch, kind),
            None if light.is_some_and(|light| light.beam.is_some()) => Self::Beam,
            None if light.is_some() => Self::Light,
            None if parts.iter().any(|part| part.emitter.is_some()) => Self::Particles,
            None if parts.iter().any(|part| part.fog.is_some()) => Self::Fog,
            None if kind.zone.is_some() => Self::Echo,
            None if !kind.sounds.is_empty() => Self::Sound,
            None if kind.gloom.is_some() => Self::Gloom,
            None => Self::Trigger,
        })
    }

    fn of_switch(switch: &Switch, kind: &Kind) -> Self {
        match switch.by {
            WorkedBy::Use { .. } => Self::Usable,
            WorkedBy::Count(_) => Self::Counter,
            WorkedBy::Wires(_) if switch.delay.of(&kind.defaults).0 > 0.0 => Self::Delay,
            WorkedBy::Wires(_) => Self::Relay,
            WorkedBy::Touch | WorkedBy::Weight => Self::Trigger,
        }
    }

    /// Whether it stands at its object's very place, which is in the air.
    pub fn is_a_light(self) -> bool {
        matches!(self, Self::Light | Self::Beam)
    }
}
