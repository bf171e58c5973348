//! The Serpent Lies Still: a pilgrim, a Pyre, two bells and the Bishop.
//!
//! Blows, rolls and parries are the engine's, from the moves in `kinds`. Every number here comes
//! from a kind's properties or from `tables`.

mod bells;
mod boss;
mod death;
mod foes;
mod hud;
mod menus;
mod mind;
mod perks;
mod pilgrim;
mod pyre;
mod rules;
mod tactics;
mod way;

use std::collections::BTreeMap;

use mod_api::run::{self, Standing};
use mod_api::{Hit, Mod, Object, events, objects, settings, sounds};
use serde::{Deserialize, Serialize};

use bells::Gates;
use foes::Foes;
use hud::Hud;
use perks::Perks;
use pilgrim::Pilgrim;

/// Ticks between looks at what changes slowly.
const SURVEY: u64 = 12;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Game {
    pilgrims: BTreeMap<Object, Pilgrim>,
    huds: BTreeMap<Object, Hud>,
    foes: Foes,
    gates: Gates,
    perks: Perks,
}

mod_api::export_mod!(Game);

impl Mod for Game {
    fn start(&mut self) {
        for circle in objects::of_kind("summons") {
            objects::spawn(&settings::text("foe"), circle.position(), circle.yaw());
        }
        self.welcome();
        for (&body, pilgrim) in &self.pilgrims {
            pilgrim.publish(body);
        }
    }

    fn alter(&mut self, hit: &Hit) -> Option<f32> {
        Some(perks::alter(hit, &mut self.pilgrims))
    }

    fn tick(&mut self) {
        let (hits, clashes, deaths) = (events::hits(), events::clashes(), events::deaths());
        let is_survey = run::ticks() % SURVEY == 1;
        // Foes fight, and gates open, in anyone's room.
        self.foes.tick(&hits, &clashes, is_survey);
        self.gates.tick(self.foes.boss().is_some(), is_survey);
        if is_survey || !events::removed().is_empty() {
            self.welcome();
        }
        self.perks.tick(&hits, &clashes, &self.pilgrims);
        for death in &deaths {
            self.mourn(death.object);
        }

        let is_alone = self.pilgrims.len() == 1;
        for (&body, pilgrim) in &mut self.pilgrims {
            let has_risen = death::tick(body, pilgrim, is_survey);
            let has_rested = body.pressed("use") && use_nearest(body, pilgrim, &self.foes);
            if has_rested || has_risen && is_alone {
                self.foes.bring_back();
            }
            menus::answer(body, pilgrim);
            let hud = self.huds.entry(body).or_default();
            hud.show_fight(body, &hits, self.foes.boss());
            if is_survey {
                hud.show_standing(body, pilgrim, &self.foes);
                pilgrim.publish(body);
                way::point(body, pilgrim, &self.foes);
                if (1.0..=pilgrim.level as f32).contains(&settings::number("aim")) {
                    run::win();
                }
            }
        }
    }
}

impl Game {
    /// Makes a pilgrim of each player who isn't one yet, and forgets those who have left.
    fn welcome(&mut self) {
        let players = objects::players();
        self.pilgrims.retain(|body, _| players.contains(body));
        self.huds.retain(|body, _| players.contains(body));
        for body in players.into_iter().filter(|_| run::owns_players()) {
            self.pilgrims
                .entry(body)
                .or_insert_with(|| menus::welcome(body));
        }
    }

    fn mourn(&mut self, dead: Object) {
        if let Some(pilgrim) = self.pilgrims.get_mut(&dead) {
            return death::fall(dead, pilgrim);
        }
        if !dead.has_tag(foes::TAG) || self.pilgrims.is_empty() {
            return;
        }
        for (&body, pilgrim) in &mut self.pilgrims {
            pilgrim.ash += perks::spoils(body, dead);
        }
        sounds::play("ash", 0.6);
        let bosses = objects::tagged(boss::TAG);
        let needed = if bosses.is_empty() {
            objects::tagged(foes::TAG)
        } else {
            bosses
        };
        if run::outcome() == Standing::Playing && !needed.into_iter().any(Object::is_alive) {
            run::win();
            sounds::play("felled", 1.0);
            self.huds.values_mut().for_each(Hud::triumph);
        }
    }
}

/// Says whether that was a rest.
fn use_nearest(body: Object, pilgrim: &mut Pilgrim, foes: &Foes) -> bool {
    if let Some(bell) = bells::within_reach(body) {
        bells::ring(bell);
        return false;
    }
    pyre::within_reach(body).is_some_and(|pyre| pyre::rest(body, pilgrim, pyre, foes))
}
