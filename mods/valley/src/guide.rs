//! What to do next, for players and for the bot; what is said in passing; and how the time was spent.

use std::collections::BTreeSet;

use mod_api::tables::{self, Row};
use mod_api::{Object, Timer, Vec3, goals, menus, objects, run, space, story, text};
use serde::{Deserialize, Serialize};

const GOAL: &str = "way";
/// Metres of water through which one can walk under a chamber's wall.
const SHALLOW: f32 = 0.9;
/// Seconds for which a remark is shown.
const READING: f32 = 7.0;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Guide {
    /// The row of `tables/steps.ron` that is shown.
    step: String,
    remarked: BTreeSet<String>,
    remark: (String, Timer),
    /// Where the first player was, and the ticks that they have spent on plain travel.
    was_at: Vec3,
    travelled: u32,
}

/// The rows of a table whose flags hold.
pub fn due(table: &str) -> impl Iterator<Item = Row> {
    let rows = tables::rows(table).into_iter();
    rows.filter(|row| story::holds(&row.text("when")))
}

impl Guide {
    pub fn remark(&self) -> Option<&str> {
        self.remark.1.is_running().then_some(&self.remark.0)
    }

    /// `companion` is their column of `tables/remarks.ron`, and their name.
    pub fn follow(&mut self, companion: Option<(String, String)>) {
        let place = |row: &Row, column| objects::named(&row.text(column)).map(Object::position);
        let step = due("steps")
            .find(|row| place(row, "dry").is_none_or(|floor| space::depth(floor) < SHALLOW));
        if let Some(step) = step.filter(|step| step.id != self.step) {
            let (at, action, reach) = (
                place(&step, "at"),
                step.text("action"),
                step.number("reach"),
            );
            story::set_objective(&step.text("text"), at);
            match at.filter(|_| reach > 0.0) {
                Some(at) if action.is_empty() => goals::go_to(GOAL, at, reach),
                Some(at) => goals::press_at(GOAL, &action, at, reach),
                None => goals::clear(GOAL),
            }
            self.step = step.id;
        }
        let is_heard =
            self.remark.1.seconds_left() < READING / 2.0 && is_free(objects::players()[0]);
        // The flags of a choice are set a moment before the companion is found.
        let is_settled = companion.is_some() || story::holds("pair");
        if let Some(row) =
            due("remarks").find(|row| is_heard && is_settled && !self.remarked.contains(&row.id))
        {
            let words = companion.map_or_else(
                || row.text("plain"),
                |(who, name)| text!("$name: $words", name, words = row.text(&who)),
            );
            self.remark = (words, Timer::after(READING));
            self.remarked.insert(row.id);
        }
        if run::outcome() == run::Standing::Playing {
            run::publish("seconds", run::seconds());
            run::publish("travel", f64::from(self.travelled) / run::ticks() as f64);
        }
    }

    /// Plain travel is any walking, running or swimming with no foe near.
    pub fn keep_time(&mut self, player: Object) {
        let here = player.position();
        let has_moved = (here - std::mem::replace(&mut self.was_at, here))
            .with_y(0.0)
            .length()
            > 0.015;
        self.travelled += u32::from(has_moved && story::holds("peace"));
    }
}

pub fn is_free(player: Object) -> bool {
    !menus::is_open(player) && !story::is_watching(player)
}
