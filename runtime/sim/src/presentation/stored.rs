//! What is stored of the last few seconds' toasts, cues and sounds.

use serde::{Deserialize, Serialize};

use super::Presentation;
use super::effects::{SoundEvent, Toast, VisualCue};
use crate::mods::command::in_the_world;
use crate::save::part::StoredPart;
use crate::save::replication::{CellReader, CellWriter};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct StoredPresentation {
    toasts: Vec<Toast>,
    cues: Vec<VisualCue>,
    noises: Vec<SoundEvent>,
}

impl From<&Presentation> for StoredPresentation {
    fn from(state: &Presentation) -> Self {
        Self {
            toasts: state.toasts.clone(),
            cues: state.cues.clone(),
            noises: state.sounds.clone(),
        }
    }
}

impl From<&StoredPresentation> for Presentation {
    fn from(stored: &StoredPresentation) -> Self {
        Self {
            toasts: stored.toasts.clone(),
            cues: stored.cues.clone(),
            sounds: stored.noises.clone(),
        }
    }
}

impl StoredPart for StoredPresentation {
    fn is_valid(&self) -> bool {
        let is_playable = |sound: &SoundEvent| {
            (0.0..=1.0).contains(&sound.volume)
                && sound.at.is_none_or(|at| in_the_world(at).is_ok())
        };
        self.cues.iter().all(|cue| cue.at.is_finite()) && self.noises.iter().all(is_playable)
    }

    fn send(&self, cells: &mut CellWriter) {
        cells.write(&self.toasts);
        cells.write(&self.cues);
        cells.write(&self.noises);
    }

    fn receive(cells: &mut CellReader) -> Option<Self> {
        Some(Self {
            toasts: cells.read()?,
            cues: cells.read()?,
            noises: cells.read()?,
        })
    }
}
