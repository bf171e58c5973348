//! The quiet moment after the last purge, or after another mod has won or lost the run:
//! two lines that fade in, stay a while, and go.

use mod_api::hud::{self, Anchor, Style};
use mod_api::run::{self, Standing};
use mod_api::{Object, text};
use serde::{Deserialize, Serialize};

use crate::status::{SMALL, TITLE};

/// Seconds after the end at which the lines start to appear, and are gone.
const SHOWN: (f32, f32) = (0.6, 9.0);
/// Seconds that each fade takes.
const FADE: f32 = 1.2;
/// Their names on the HUD.
const LINES: [&str; 2] = ["ending", "time"];

#[derive(Serialize, Deserialize)]
pub struct Ending {
    /// Seconds into the room.
    at: f64,
    /// Seconds that the run had spent in other rooms.
    #[serde(default)]
    elsewhere: f64,
    heading: String,
    /// What goes before the time.
    verb: String,
}

impl Ending {
    /// If the run has ended, or this purge ends it.
    pub fn now(is_purged: bool) -> Option<Self> {
        let (heading, verb) = match run::outcome() {
            Standing::Lost => (text!("THE NIGHT HAS FALLEN"), text!("LOST AFTER")),
            _ if is_purged => (text!("THE NIGHT IS STILL"), text!("PURGED IN")),
            Standing::Won => (text!("THE NIGHT IS STILL"), text!("WON IN")),
            Standing::Playing => return None,
        };
        Some(Self {
            at: run::seconds(),
            elsewhere: (run::total_ticks() - run::ticks()) as f64 / 60.0,
            heading: heading.into(),
            verb: verb.into(),
        })
    }

    pub fn hide(player: Object) {
        LINES.into_iter().for_each(|name| hud::hide(player, name));
    }

    pub fn show(&self, player: Object) {
        let since = (run::seconds() - self.at) as f32;
        if since < SHOWN.0 || since > SHOWN.1 + 1.0 {
            return;
        }
        let tenths = ((self.at + self.elsewhere) * 10.0).round() as u64;
        let time = format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10);
        let time = text!("$outcome $time", outcome = self.verb, time);
        let strength = (since - SHOWN.0).min(SHOWN.1 - since) / FADE;
        let large = Style {
            size: 28.0,
            ..TITLE
        };
        for (name, (text, style)) in LINES
            .into_iter()
            .zip([(&self.heading, large), (&time, SMALL)])
        {
            if strength >= 0.0 {
                let color = hud::faded(style.color, strength);
                hud::show_text(player, name, Anchor::Top, text, Style { color, ..style });
            } else {
                hud::hide(player, name);
            }
        }
    }
}
