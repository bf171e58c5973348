//! The palette's categories, and how well a kind answers a search.

use authoring::Icon;
use content::Kind;

/// In the order that they are listed. Those that mods add follow.
const CATEGORIES: [&str; 8] = [
    "Building",
    "Foes",
    "Items",
    "Progress",
    "Mechanisms",
    "Light and sound",
    "Scenery",
    "Land",
];

/// Words that people search by, each with words in the names and categories of what they mean.
const MEANINGS: [(&[&str], &[&str]); 8] = [
    (
        &[
            "enemy", "enemies", "monster", "creature", "mob", "npc", "boss",
        ],
        &["foes"],
    ),
    (
        &["treasure", "loot", "pickup", "reward"],
        &["items", "chest", "coin", "gold", "gem"],
    ),
    (
        &["stair", "staircase", "step", "climb"],
        &["stair", "step", "ramp", "ladder"],
    ),
    (
        &["lamp", "torch", "fire"],
        &["light", "lantern", "candle", "torch"],
    ),
    (
        &["roof", "ceiling", "ground"],
        &["floor", "roof", "terrain"],
    ),
    (&["switch", "button", "logic"], &["mechanisms"]),
    (&["music", "audio"], &["sound"]),
    (&["prop", "decoration", "decor"], &["scenery"]),
];

pub fn category(kind: &Kind) -> &str {
    match Icon::of(kind) {
        _ if let Some(own) = &kind.editor.category => own,
        _ if kind.editor.role.is_some() || kind.editor.drawn => "Building",
        _ if kind.start.is_some() || kind.exit.is_some() => "Progress",
        _ if kind.behaviour.is_some() || kind.patrol_point.is_some() => "Foes",
        _ if kind.body.is_some() && kind.switch.is_none() => "Foes",
        _ if kind.terrain.is_some() || kind.water.is_some() => "Land",
        _ if kind.switch.is_some() || kind.mover.is_some() => "Mechanisms",
        Some(Icon::Trigger) => "Mechanisms",
        Some(_) => "Light and sound",
        None => "Scenery",
    }
}

/// What sorts categories.
pub fn order(category: &str) -> (usize, &str) {
    (
        CATEGORIES
            .iter()
            .position(|known| *known == category)
            .unwrap_or(CATEGORIES.len()),
        category,
    )
}

/// Lower is better: its very name, then the start of that, a part of it, a word that means it, and last its id or its description.
/// `None` if it doesn't answer every word of `search`, which is in lower case.
pub fn rank(kind: &Kind, search: &str) -> Option<u32> {
    let name = kind.name.to_lowercase();
    if [&*name, kind.id.name(), kind.id.as_ref()].contains(&search) {
        return Some(0);
    }
    let own = format!("{} {}", category(kind), kind.editor.words.join(" ")).to_lowercase();
    let has = |text: &str, word: &str| {
        text.split([' ', '-', '_'])
            .any(|known| known.starts_with(word))
    };
    let of_word = |typed: &str| {
        let word = typed
            .strip_suffix('s')
            .filter(|stem| stem.len() > 2)
            .unwrap_or(typed);
        let meant = MEANINGS.iter().filter(|(words, _)| {
            word.len() > 2 && words.iter().any(|known| known.starts_with(word))
        });
        let mut meant = meant.flat_map(|(_, meant)| *meant);
        match () {
            () if name.starts_with(word) => Some(1),
            () if has(&name, word) => Some(2),
            () if has(&kind.editor.words.join(" ").to_lowercase(), word) => Some(3),
            () if has(&own, word) || meant.any(|meant| has(&name, meant) || has(&own, meant)) => {
                Some(4)
            }
            () if name.contains(word) || kind.id.as_ref().contains(word) => Some(5),
            () => kind.doc.to_lowercase().contains(typed).then_some(6),
        }
    };
    search.split_whitespace().map(of_word).sum()
}
