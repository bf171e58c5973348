//! Wave after wave of husks, each larger than the last. Falling starts the count again.

use mod_api::hud::{self, Anchor, Style};
use mod_api::{
    Mod, Object, Timer, Vec3, events, log, messages, objects, plural, random, run, settings,
    sounds, space, text,
};
use serde::{Deserialize, Serialize};

const KIND: &str = "husk";
/// Seconds between one wave's end and the next.
const REST: f32 = 5.0;
/// Metres from a player at which a husk stops to bite.
const BITE: f32 = 1.1;

#[derive(Default, Serialize, Deserialize)]
struct Siege {
    wave: u32,
    best: u32,
    /// Set during a rest.
    next: Timer,
    is_resting: bool,
}

mod_api::export_mod!(Siege);

impl Mod for Siege {
    fn tick(&mut self) {
        let (players, husks) = (objects::players(), objects::of_kind(KIND));
        if events::deaths()
            .iter()
            .any(|death| death.object.is_player())
        {
            husks.iter().for_each(|husk| husk.remove());
            self.wave = 0;
        } else if self.is_resting {
            if self.next.rings() || players.iter().any(|player| player.pressed("summon")) {
                self.send_wave(players[0]);
            }
        } else if husks.is_empty() {
            self.best = self.best.max(self.wave);
            (self.next, self.is_resting) = (Timer::after(REST), true);
        }
        close_in(&husks, &objects::positions(&players));
        self.show(&players, husks.len());
    }
}

impl Siege {
    fn send_wave(&mut self, player: Object) {
        (self.wave, self.is_resting) = (self.wave + 1, false);
        let (more, speed) = match settings::text("difficulty").as_str() {
            "easy" => (1, 1.3),
            "hard" => (4, 2.7),
            _ => (2, 1.9),
        };
        // Finding a spot is work for the game, so a few gates each let in many husks.
        let gates = (0..6)
            .filter_map(|_| space::open_spot(KIND, player.position(), random::direction() * 9.0));
        let gates: Vec<Vec3> = gates.collect();
        let count = 1 + self.wave * more;
        for &gate in gates.iter().cycle().take(count as usize) {
            let husk = objects::spawn(KIND, gate, mod_api::yaw_of(player.position() - gate));
            husk.set_number("speed", speed * random::number(0.85..1.15));
        }
        log!(
            "wave {}: {count} husks through {} gates",
            self.wave,
            gates.len()
        );
        hud::toast(&text!("WAVE $wave", wave = self.wave));
        sounds::play("horn", 0.6);
        messages::send("waves:began", &self.wave);
    }

    fn show(&self, players: &[Object], left: usize) {
        run::publish("wave", self.wave);
        let wave = text!("WAVE $wave", wave = self.wave + u32::from(self.is_resting));
        let state = match self.is_resting {
            true => text!(
                "IN $seconds · {SUMMON} TO SUMMON",
                seconds = self.next.seconds_left().ceil()
            ),
            false => plural!(
                "$count LEFT · BEST $best",
                "$count LEFT · BEST $best",
                left,
                best = self.best
            ),
        };
        for &player in players {
            hud::show_text(player, "wave", Anchor::TopRight, &wave, Style::TITLE);
            hud::show_text(player, "state", Anchor::TopRight, &state, Style::LABEL);
        }
    }
}

/// A few calls steer the whole crowd, however large it is.
fn close_in(husks: &[Object], players: &[Vec3]) {
    let (places, speeds) = (objects::positions(husks), objects::numbers(husks, "speed"));
    let velocities = husks
        .iter()
        .zip(places)
        .zip(speeds)
        .map(|((husk, at), speed)| {
            let ways = players.iter().map(|player| (*player - at).with_y(0.0));
            let way = ways
                .min_by(|a, b| a.length().total_cmp(&b.length()))
                .unwrap_or_default();
            if way.length() > BITE {
                return way.normalize() * speed.unwrap_or(0.0);
            }
            husk.perform("bite");
            Vec3::ZERO
        });
    objects::steer(husks, velocities);
}
