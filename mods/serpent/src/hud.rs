//! A pilgrim's HUD.

use std::collections::BTreeMap;

use mod_api::hud::{self, Anchor, Bar, Color, Style, Typeface};
use mod_api::run::{self, Standing};
use mod_api::{Gauge, Hit, Object, Timer, menus, text, texts};
use serde::{Deserialize, Serialize};

use crate::foes::{self, Foes};
use crate::pilgrim::Pilgrim;
use crate::rules::{is_the_church, stat};
use crate::{bells, pyre, way};

const BLOOD: (Color, Color) = (0x5a0a_10ff, 0xc22a_2aff);
const BREATH: (Color, Color) = (0x1f45_2aff, 0x6fae_62ff);
const GOLD: Style = Style {
    typeface: Typeface::Serif,
    size: 19.0,
    spacing: 2.5,
    color: 0xe8c9_8aff,
};
const BANNER: Style = Style {
    size: 54.0,
    spacing: 12.0,
    ..GOLD
};
const KEYS: [&str; 3] = [
    text!("{ATTACK} ATTACK · {HEAVY} HEAVY · {CAST} CAST · {FLASK} FLASK"),
    text!("{GUARD} GUARD · {PARRY} PARRY · {DODGE} ROLL"),
    text!("{FORWARD LEFT BACK RIGHT} MOVE · {RUN} RUN · {LOCK} LOCK ON · {USE} USE"),
];
/// Seconds for which a foe's bar stays after a hit, and the victory's words.
const LINGERS: f32 = 6.0;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Hud {
    /// What each line says and how full each bar is, so that only changes are sent.
    lines: BTreeMap<String, String>,
    bars: BTreeMap<String, (Object, u32, u32)>,
    last_struck: Option<(Object, Timer)>,
    triumph: Timer,
}

impl Hud {
    pub fn triumph(&mut self) {
        self.triumph = Timer::after(LINGERS);
    }

    /// The bars.
    pub fn show_fight(&mut self, body: Object, hits: &[Hit], boss: Option<Object>) {
        let vitals = body.vitals();
        for (name, gauge, pixels, colors) in [
            (text!("HEALTH"), vitals.health, 0.7, BLOOD),
            (text!("EFFORT"), vitals.effort, 2.2, BREATH),
        ] {
            if self.has_changed(name, body, gauge) {
                let width = (gauge.most * pixels).clamp(60.0, 600.0);
                let readout = gauge.now.ceil().to_string();
                hud::show_bar(
                    body,
                    name,
                    Anchor::TopLeft,
                    &Bar {
                        label: name.into(),
                        readout,
                        fill: gauge.fraction(),
                        width,
                        colors,
                    },
                );
            }
        }

        if let Some(hit) = hits
            .iter()
            .rfind(|hit| hit.attacker == body && hit.target.has_tag(foes::TAG))
        {
            self.last_struck = Some((hit.target, Timer::after(LINGERS)));
        }
        self.last_struck.take_if(|(_, timer)| timer.rings());
        let foe = boss
            .or_else(|| body.target())
            .or(self.last_struck.map(|(foe, _)| foe));
        match foe
            .map(|foe| (foe, foe.vitals().health))
            .filter(|(_, health)| health.now > 0.0)
        {
            Some((foe, health)) if self.has_changed("foe", foe, health) => {
                let label = foe.text("title").unwrap_or_default().to_uppercase();
                let width = if boss.is_some() { 620.0 } else { 220.0 };
                hud::show_bar(
                    body,
                    "foe",
                    Anchor::Bottom,
                    &Bar {
                        label,
                        readout: String::new(),
                        fill: health.fraction(),
                        width,
                        colors: BLOOD,
                    },
                );
            }
            None if self.bars.remove("foe").is_some() => hud::hide(body, "foe"),
            _ => {}
        }
    }

    fn has_changed(&mut self, name: &str, of: Object, gauge: Gauge) -> bool {
        let now = (of, gauge.now.ceil() as u32, gauge.most as u32);
        self.bars.get(name) != Some(&now) && {
            self.bars.insert(name.into(), now);
            true
        }
    }

    /// The words.
    pub fn show_standing(&mut self, body: Object, pilgrim: &Pilgrim, foes: &Foes) {
        let count = |words: &str, most: &str, left: &str| match stat(body, most) {
            0.0 => String::new(),
            _ => texts::format(words, &[("left", &stat(body, left))]),
        };
        let is_calm = !foes.hunt(body) && body.is_alive() && !menus::is_open(body);
        let prompt = match () {
            () if bells::within_reach(body).is_some() => text!("{USE} · RING THE BELL"),
            () if is_calm && pyre::within_reach(body).is_some() => text!("{USE} · REST"),
            () => "",
        };
        let (level, ash) = (pilgrim.level.max(1), pilgrim.ash);
        let standing = match pilgrim.can_level() {
            true => text!("LEVEL $level · $ash ASH · ENOUGH TO RISE", level, ash),
            false => text!("LEVEL $level · $ash ASH", level, ash),
        };
        let aim = if is_calm && run::outcome() == Standing::Playing {
            way::in_words(pilgrim)
        } else {
            String::new()
        };
        for (name, anchor, text, style) in [
            (
                "flasks",
                Anchor::BottomLeft,
                count(text!("FLASK $left"), "flasks", "flasks_left"),
                GOLD,
            ),
            (
                "casts",
                Anchor::BottomLeft,
                count(text!("ROTFIRE $left"), "casts", "casts_left"),
                Style {
                    color: 0xa9e0_8aff,
                    ..GOLD
                },
            ),
            ("ash", Anchor::TopRight, standing, GOLD),
            ("way", Anchor::TopRight, aim, Style::LABEL),
            ("prompt", Anchor::Bottom, prompt.into(), GOLD),
        ] {
            self.say(body, name, anchor, text, style);
        }
        for line in KEYS {
            self.say(
                body,
                line,
                Anchor::BottomRight,
                if is_calm { line.into() } else { String::new() },
                Style::LABEL,
            );
        }

        let (banner, color) = match () {
            () if !body.is_alive() => (text!("YOU DIED"), 0xb31d_1dff),
            () if self.triumph.is_running() && is_the_church() => {
                (text!("THE SERPENT LIES STILL"), GOLD.color)
            }
            () if self.triumph.is_running() => (text!("VICTORY"), GOLD.color),
            () => ("", 0),
        };
        if self.say(
            body,
            "banner",
            Anchor::Center,
            banner.into(),
            Style { color, ..BANNER },
        ) {
            hud::show_veil(
                body,
                "pall",
                if banner.is_empty() { 0 } else { 0x0000_00d0 },
            );
        }
    }

    /// An empty text hides the line. Says whether that was a change.
    fn say(
        &mut self,
        body: Object,
        name: &str,
        anchor: Anchor,
        text: String,
        style: Style,
    ) -> bool {
        if self.lines.get(name).map_or("", String::as_str) == text {
            return false;
        }
        if text.is_empty() {
            hud::hide(body, name);
        } else {
            hud::show_text(body, name, anchor, &text, style);
        }
        self.lines.insert(name.into(), text);
        true
    }
}
