//! A traveller's HUD. The objective, prompts and dialogue are the engine's.

use mod_api::hud::{self, Anchor, Bar, Color, Style, Typeface};
use mod_api::{Object, story, text, texts};

use crate::{Valley, ending, guide, warden};

const BLOOD: (Color, Color) = (0x7a1c_14ff, 0xd85a_3aff);
const BRASS: (Color, Color) = (0x7a55_1cff, 0xf0c0_62ff);
const RUNE: (Color, Color) = (0x1550_4cff, 0x4fe6_d2ff);
const PLAIN: Style = Style {
    typeface: Typeface::Sans,
    size: 14.0,
    spacing: 0.6,
    color: 0xf4ec_dcff,
};
const SPOKEN: Style = Style {
    typeface: Typeface::Serif,
    size: 19.0,
    ..PLAIN
};
/// The flags with which each key is listed.
const KEYS: [(&str, &str); 6] = [
    ("!lowmere", text!("{forward left back right}  Walk")),
    ("!lowmere", text!("{run}  Run")),
    ("sword", text!("{attack}  Cut")),
    ("", text!("{dodge}  Dodge")),
    ("horn", text!("{horn}  Horn")),
    ("hook", text!("{hook}  Hook")),
];
/// Errands that are listed at one time.
const MOST_ERRANDS: usize = 6;

pub fn show(body: Object, valley: &Valley) {
    let is_shown = guide::is_free(body) && !story::holds("ending");
    let bar = |name, anchor, width, colors, shown: Option<(String, f32)>| match shown
        .filter(|_| is_shown)
    {
        Some((label, fill)) => hud::show_bar(
            body,
            name,
            anchor,
            &Bar {
                label,
                readout: String::new(),
                fill,
                width,
                colors,
            },
        ),
        None => hud::hide(body, name),
    };
    let line = |name: &str, anchor, style, text: Option<String>| match text.filter(|_| is_shown) {
        Some(text) => hud::show_text(body, name, anchor, &text, style),
        None => hud::hide(body, name),
    };
    let health = |label: &str, body: Object| (label.into(), body.vitals().health.fraction());

    bar(
        "health",
        Anchor::BottomLeft,
        220.0,
        BLOOD,
        Some(health(text!("HEALTH"), body)),
    );
    let boss = warden::body().filter(|_| valley.foes.warden.is_roused());
    bar(
        "warden",
        Anchor::Top,
        520.0,
        RUNE,
        boss.map(|boss| health(text!("THE WEIR-WARDEN"), boss)),
    );
    let vote = valley
        .votes
        .shown(body)
        .map(|(words, left)| (words, left / ending::AGREEING));
    bar(
        "work",
        Anchor::Top,
        420.0,
        BRASS,
        vote.or_else(|| valley.windings.shown()),
    );
    line(
        "remark",
        Anchor::Top,
        SPOKEN,
        valley.guide.remark().map(String::from),
    );

    let keys = KEYS.iter().filter(|(when, _)| story::holds(when));
    let keys = keys.map(|(_, words)| texts::format(words, &[]));
    let command = valley
        .companion
        .offer()
        .map(|words| format!("{{command}}  {words}"));
    let keys = keys.chain(command).collect::<Vec<_>>().join("   ·   ");
    line("keys", Anchor::BottomRight, PLAIN, Some(keys));
    let mut errands = guide::due("errands").map(|row| row.text("text"));
    for place in 0..MOST_ERRANDS {
        line(
            &format!("errand-{place}"),
            Anchor::Right,
            PLAIN,
            errands.next(),
        );
    }
}
