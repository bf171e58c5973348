//! Work that takes time, and plain delays. What is wound stays wound when the wheel is let go.

use std::collections::{BTreeMap, BTreeSet};

use mod_api::{Object, run, sounds, story};
use serde::{Deserialize, Serialize};

use crate::linked;

pub const TAG: &str = "winding";

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Windings {
    counting: BTreeSet<Object>,
    seconds: BTreeMap<Object, f32>,
}

impl Windings {
    pub fn switch(&mut self, winding: Object, is_on: bool) {
        if is_on && self.share(winding) < 1.0 {
            self.counting.insert(winding);
        } else {
            self.counting.remove(&winding);
        }
    }

    pub fn tick(&mut self, is_survey: bool) {
        for &winding in &self.counting {
            *self.seconds.entry(winding).or_default() += run::TICK_SECONDS;
        }
        for winding in self.counting.clone().into_iter().filter(|_| is_survey) {
            if let Some(load) = linked(winding, "lifts") {
                load.set_number("level", self.share(winding).min(1.0));
            }
            if self.share(winding) >= 1.0 {
                self.counting.remove(&winding);
                story::set_flags(&winding.text("then").unwrap_or_default());
                if let Some(sound) = winding.text("sound").filter(|sound| !sound.is_empty()) {
                    sounds::play(&sound, 1.0);
                }
            }
        }
    }

    /// The label of one that is counting, and how far it has got.
    pub fn shown(&self) -> Option<(String, f32)> {
        self.counting.iter().find_map(|&winding| {
            let label = winding.text("label").filter(|label| !label.is_empty())?;
            Some((label, self.share(winding)))
        })
    }

    fn share(&self, winding: Object) -> f32 {
        let takes = winding.number("takes").unwrap_or_default();
        self.seconds.get(&winding).unwrap_or(&0.0) / takes.max(run::TICK_SECONDS)
    }
}
