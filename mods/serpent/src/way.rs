//! What to do next: in words for a player, and as a goal for the bot.

use mod_api::{Object, goals, objects, plural, settings, text};

use crate::foes::{self, Foes};
use crate::pilgrim::Pilgrim;
use crate::rules::{nearest, rule, stat};
use crate::{bells, boss, pyre};

const GOAL: &str = "way";

fn living(tag: &str) -> Vec<Object> {
    let all = objects::tagged(tag);
    let vitals = objects::vitals(&all);
    all.into_iter()
        .zip(vitals)
        .filter(|(_, vitals)| vitals.health.now > 0.0)
        .map(|(foe, _)| foe)
        .collect()
}

pub fn in_words(pilgrim: &Pilgrim) -> String {
    let boss = living(boss::TAG)
        .first()
        .and_then(|boss| boss.text("title"));
    match (bells::silent().len(), boss) {
        _ if pilgrim.hearth.is_none() && !pyre::all().is_empty() => {
            text!("REST AT THE PYRE").into()
        }
        (0, Some(title)) => text!("FELL $foe", foe = title.to_uppercase()),
        (0, None) => String::new(),
        (1, _) => text!("RING THE LAST BELL").into(),
        (left, _) => plural!(
            "RING $count BELL TO RAISE THE GATE",
            "RING THE $count BELLS TO RAISE THE GATE",
            left
        ),
    }
}

/// The bot plays the first seat.
pub fn point(body: Object, pilgrim: &Pilgrim, foes: &Foes) {
    if objects::players()[0] != body {
        return;
    }
    match next(body, pilgrim).filter(|_| !foes.hunt(body)) {
        Some((thing, true)) => goals::press_at(GOAL, "use", thing.position(), rule("reach") * 0.9),
        Some((thing, false)) => goals::go_to(GOAL, thing.position(), rule("reach") * 0.7),
        None => goals::clear(GOAL),
    }
}

/// Where to go, and whether to use what is there.
fn next(body: Object, pilgrim: &Pilgrim) -> Option<(Object, bool)> {
    let (bells, bosses) = (bells::silent(), living(boss::TAG));
    let is_levelling = (pilgrim.level as f32) < settings::number("aim");
    let quarry: Vec<_> = living(foes::TAG)
        .into_iter()
        .filter(|foe| is_levelling && !bosses.contains(foe))
        .collect();

    if let Some((pyre, metres)) = nearest(body, &pyre::all()) {
        let (flasks, health) = (stat(body, "flasks_left"), body.vitals().health.fraction());
        let is_new = pilgrim
            .hearth
            .is_none_or(|(at, _)| at.distance(pyre.position()) > 2.0 * rule("reach"));
        // On the direct way, a rest before the first bell would only bring back the foes just felled.
        let would_level = pilgrim.can_level() && (is_levelling || bells.len() < 2);
        let is_passing = metres < rule("detour") && (is_new || would_level);
        let is_between_bouts = if is_levelling {
            quarry.is_empty()
        } else {
            bells.is_empty() && (is_new || pilgrim.can_level() || flasks < stat(body, "flasks"))
        };
        let is_spent = flasks == 0.0 && health < rule("retreat_below");
        if is_passing || is_between_bouts || is_spent {
            return Some((pyre, true));
        }
    }
    let heap = pilgrim
        .dropped
        .map(|(heap, _)| heap)
        .filter(|heap| heap.exists());
    let first_of = |among: &[Object], is_used| Some((nearest(body, among)?.0, is_used));
    (first_of(heap.as_slice(), false))
        .or_else(|| first_of(&quarry, false))
        .or_else(|| first_of(&bells, true))
        .or_else(|| first_of(&bosses, false))
}
