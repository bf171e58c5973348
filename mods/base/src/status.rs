//! A player's HUD: the title, the two bars, the score, the controls and the red of being drained.

use mod_api::hud::{self, Anchor, Bar, Color, Style, Typeface};
use mod_api::{Gauge, Object, Vitals, run, text};
use serde::{Deserialize, Serialize};

pub const TITLE: Style = Style {
    typeface: Typeface::Serif,
    size: 36.0,
    spacing: 9.0,
    color: 0xd9d1_c7ff,
};
pub const SMALL: Style = Style {
    typeface: Typeface::Sans,
    size: 14.0,
    spacing: 4.5,
    color: 0xb3a9_bdff,
};
const VITALITY: (Color, Color) = (0x5a0a_18ff, 0xe326_3fff);
const EFFORT: (Color, Color) = (0x4526_7dff, 0xbba4_f2ff);
const DRAINED: Color = 0xa008_241c;
/// Seconds for the red to come in fully, and to leave.
const FLUSH: (f32, f32) = (0.25, 0.6);

/// What is on the screen, so that only changes are sent.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Status {
    vitals: Option<Vitals>,
    tally: (u32, u32),
    /// From 0 to 1.
    flush: f32,
}

impl Status {
    /// Puts up the parts that never change.
    pub fn open(player: Object) -> Self {
        let room = run::room_name().to_uppercase();
        let room: String = room.chars().take(64).collect();
        hud::show_text(
            player,
            "title",
            Anchor::TopLeft,
            text!("NIGHT FALLS"),
            TITLE,
        );
        hud::show_text(player, "room", Anchor::TopLeft, &room, SMALL);
        for (name, line) in [
            (
                "moving",
                text!("{FORWARD LEFT BACK RIGHT} MOVE · {RUN} RUN · {DODGE} DODGE"),
            ),
            ("fighting", text!("{ATTACK} ATTACK · MOUSE LOOK")),
        ] {
            hud::show_text(player, name, Anchor::BottomRight, line, Style::LABEL);
        }
        Self::default()
    }

    pub fn update(&mut self, player: Object, score: u32, total: u32, touched: bool) {
        let vitals = player.vitals();
        let before = self.vitals.replace(vitals);
        // Vitality reads 0 only when it is gone, and effort reads only what can be spent.
        if before.is_none_or(|before| before.health != vitals.health) {
            bar(
                player,
                text!("VITALITY"),
                vitals.health,
                f32::ceil,
                VITALITY,
            );
        }
        if before.is_none_or(|before| before.effort != vitals.effort) {
            bar(player, text!("EFFORT"), vitals.effort, f32::floor, EFFORT);
        }

        if self.tally != (score, total) {
            self.tally = (score, total);
            let tally = text!("PURGED $score / $total", score, total);
            hud::show_text(player, "score", Anchor::TopRight, &tally, Style::LABEL);
        }

        let rate = if touched {
            1.0 / FLUSH.0
        } else {
            -1.0 / FLUSH.1
        };
        let flush = (self.flush + rate * run::TICK_SECONDS).clamp(0.0, 1.0);
        if flush != self.flush {
            self.flush = flush;
            if flush > 0.0 {
                hud::show_veil(player, "drained", hud::faded(DRAINED, flush));
            } else {
                hud::hide(player, "drained");
            }
        }
    }
}

fn bar(player: Object, label: &str, gauge: Gauge, round: fn(f32) -> f32, colors: (Color, Color)) {
    let bar = Bar {
        label: label.into(),
        readout: format!("{} / {}", round(gauge.now) as u32, round(gauge.most) as u32),
        fill: gauge.fraction(),
        width: 250.0,
        colors,
    };
    hud::show_bar(player, label, Anchor::BottomLeft, &bar);
}
