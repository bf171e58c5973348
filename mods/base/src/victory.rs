//! The quiet moment after the last purge: two lines that fade in, stay a while, and go.

use mod_api::hud::{self, Anchor, Style};
use mod_api::{Object, run};

use crate::status::{SMALL, TITLE};

/// Seconds after the win at which the lines start to appear, and are gone.
const SHOWN: (f32, f32) = (0.6, 9.0);
/// Seconds that each fade takes.
const FADE: f32 = 1.2;

pub fn show(player: Object, won_at: f64) {
    let since = (run::seconds() - won_at) as f32;
    if since < SHOWN.0 || since > SHOWN.1 + 1.0 {
        return;
    }
    let tenths = (won_at * 10.0).round() as u64;
    let time = format!(
        "PURGED IN {}:{:02}.{}",
        tenths / 600,
        tenths / 10 % 60,
        tenths % 10
    );
    let strength = (since - SHOWN.0).min(SHOWN.1 - since) / FADE;
    let heading = Style {
        size: 28.0,
        ..TITLE
    };
    for (name, text, style) in [
        ("victory", "THE NIGHT IS STILL", heading),
        ("time", &time, SMALL),
    ] {
        if strength >= 0.0 {
            let color = hud::faded(style.color, strength);
            hud::text(player, name, Anchor::Top, text, Style { color, ..style });
        } else {
            hud::hide(player, name);
        }
    }
}
