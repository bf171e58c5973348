//! What is stored of the last few seconds' effects, and of what mods have put in view.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Presentation;
use super::camera::Shake;
use super::effects::{ParticleBurst, SoundEvent, Toast, VisualCue};
use super::environment::Environment;
use super::labels::Label;
use crate::mods::command::in_the_world;
use crate::save::part::StoredPart;
use crate::save::replication::{Cell, CellReader, CellWriter};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StoredPresentation {
    toasts: Vec<Toast>,
    cues: Vec<VisualCue>,
    noises: Vec<SoundEvent>,
    #[serde(default)]
    bursts: Vec<ParticleBurst>,
    #[serde(default)]
    shakes: Vec<Shake>,
    #[serde(default)]
    pub labels: Vec<Arc<Label>>,
    #[serde(default)]
    environment: Environment,
}

impl StoredPresentation {
    /// So that none of them comes again when its room is next entered.
    pub fn forget_effects(&mut self) {
        (
            self.toasts,
            self.cues,
            self.noises,
            self.bursts,
            self.shakes,
        ) = Default::default();
    }
}

impl From<&Presentation> for StoredPresentation {
    fn from(state: &Presentation) -> Self {
        Self {
            toasts: state.toasts.clone(),
            cues: state.cues.clone(),
            noises: state.sounds.clone(),
            bursts: state.bursts.clone(),
            shakes: state.shakes.clone(),
            labels: state.labels.iter().cloned().collect(),
            environment: state.environment.clone(),
        }
    }
}

impl From<&StoredPresentation> for Presentation {
    fn from(stored: &StoredPresentation) -> Self {
        Self {
            toasts: stored.toasts.clone(),
            cues: stored.cues.clone(),
            sounds: stored.noises.clone(),
            bursts: stored.bursts.clone(),
            shakes: stored.shakes.clone(),
            labels: stored.labels.iter().cloned().collect(),
            environment: stored.environment.clone(),
        }
    }
}

impl StoredPart for StoredPresentation {
    fn is_valid(&self) -> bool {
        let is_playable = |sound: &SoundEvent| {
            (0.0..=1.0).contains(&sound.volume)
                && sound.at.is_none_or(|at| in_the_world(at).is_ok())
        };
        self.cues.iter().all(|cue| cue.at.is_finite())
            && self.noises.iter().all(is_playable)
            && self.bursts.iter().all(|burst| burst.check().is_ok())
            && self.shakes.iter().all(Shake::is_valid)
            && self.labels.iter().all(|label| label.check().is_ok())
            && self.environment.is_valid()
    }

    fn send(&self, cells: &mut CellWriter) {
        cells.write(&self.toasts);
        cells.write(&self.cues);
        cells.write(&self.noises);
        cells.write(&self.bursts);
        cells.write(&self.shakes);
        cells.write(&self.environment);
        for label in &self.labels {
            cells.write_named(Cell::of_label(label), label);
        }
    }

    fn receive(cells: &mut CellReader) -> Option<Self> {
        Some(Self {
            toasts: cells.read()?,
            cues: cells.read()?,
            noises: cells.read()?,
            bursts: cells.read()?,
            shakes: cells.read()?,
            environment: cells.read()?,
            labels: cells.read_all(|name| matches!(name, Cell::Label(_)))?,
        })
    }
}
