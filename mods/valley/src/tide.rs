//! The valley's water, which stands where `tables/tides.ron` says.

use mod_api::{objects, run, sounds, story, tables};
use serde::{Deserialize, Serialize};

/// The row that was last followed.
#[derive(Default, Serialize, Deserialize)]
pub struct Tide(String);

impl Tide {
    pub fn follow(&mut self) {
        let mut rows = tables::rows("tides").into_iter();
        let due = rows.find(|row| story::holds(&row.text("when")));
        let Some(row) = due.filter(|row| row.id != self.0) else {
            return;
        };
        for floating in objects::tagged("tidal") {
            floating.set_number("level", row.number("level"));
        }
        run::publish("water", row.number("state"));
        let sound = row.text("sound");
        if !sound.is_empty() {
            sounds::play(&sound, 1.0);
        }
        self.0 = row.id;
    }
}
