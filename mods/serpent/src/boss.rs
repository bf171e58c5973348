//! A boss's phases, from `tables/phases.ron`, and their music.

use mod_api::tables::{self, Row};
use mod_api::{Object, objects, run};

use crate::mind::Mind;

pub const TAG: &str = "serpent-boss";

fn phases(boss: Object) -> impl Iterator<Item = Row> {
    let school = boss.text("fights_as").unwrap_or_default();
    tables::rows("phases")
        .into_iter()
        .filter(move |phase| phase.text("kind") == school)
}

/// Enters the last phase that its health has fallen to.
pub fn follow_phases(boss: Object, mind: &mut Mind) {
    let health = boss.vitals().health.fraction();
    let reached = phases(boss)
        .filter(|phase| health <= phase.number("health"))
        .zip(1..)
        .last();
    if let Some((phase, number)) = reached.filter(|(phase, _)| phase.id != mind.phase) {
        enter(boss, &phase);
        play(boss, &phase.text("music"));
        mind.urge = Some(phase.text("opens_with")).filter(|name| !name.is_empty());
        mind.phase = phase.id;
        run::publish("phase", number);
    }
}

/// Its fight is over. If it lives, it is as it was before. It does nothing to any other foe.
pub fn lull(foe: Object) {
    if !foe.has_tag(TAG) {
        return;
    }
    play(foe, "");
    if let Some(first) = phases(foe).next().filter(|_| foe.is_alive()) {
        foe.revive();
        enter(foe, &first);
    }
}

fn enter(boss: Object, phase: &Row) {
    boss.set_text("aspect", &phase.text("aspect"));
    for (name, value) in phase.amounts("sets") {
        boss.set_number(&name, value);
    }
}

fn play(boss: Object, music: &str) {
    let hall = boss.text("hall").and_then(|name| objects::named(&name));
    if let Some(hall) = hall.filter(|hall| hall.text("music").is_some()) {
        hall.set_text("music", music);
    }
}
