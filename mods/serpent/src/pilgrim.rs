//! What a player has become: class, level, gear and skills, and the stats that those add up to.

use std::collections::{BTreeMap, BTreeSet};

use mod_api::tables::{self, Row};
use mod_api::{Object, Timer, Vec3, objects, run};
use serde::{Deserialize, Serialize};

use crate::rules::stat;

/// Each is a column of `classes` and a property of the pilgrim, with the table that fills it.
pub const SLOTS: [(&str, &str); 2] = [("weapon", "weapons"), ("armour", "armours")];

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Pilgrim {
    /// Empty until it is chosen.
    pub class: String,
    pub level: usize,
    pub ash: u32,
    pub skills: BTreeSet<String>,
    /// By table: what is in use, and all that is owned.
    pub worn: BTreeMap<String, String>,
    pub owned: BTreeMap<String, BTreeSet<String>>,
    /// Where they last rested, and the way that they faced.
    pub hearth: Option<(Vec3, f32)>,
    /// The heap that their last death left, and the ash in it.
    pub dropped: Option<(Object, u32)>,
    pub rising: Timer,
    pub deaths: u32,
    /// Since the last rest.
    pub has_defied_death: bool,
}

/// A save may name a row that a later version lacks. It is kept, and counts for nothing.
pub fn known(table: &str, id: &str) -> Option<Row> {
    tables::rows(table).into_iter().find(|row| row.id == id)
}

impl Pilgrim {
    /// With the skills that the class suggests for every level after the first.
    pub fn take_class(&mut self, class: &str, level: usize) {
        (self.class, self.level) = (class.into(), level);
        for (slot, table) in SLOTS {
            self.wear(table, &tables::row("classes", class).text(slot));
        }
        while let Some(skill) = self.suggested_skill() {
            self.skills.insert(skill.id);
        }
    }

    pub fn class_name(&self) -> String {
        known("classes", &self.class).map_or(String::new(), |class| class.text("name"))
    }

    pub fn wear(&mut self, table: &str, id: &str) {
        self.worn.insert(table.into(), id.into());
        self.owned
            .entry(table.into())
            .or_default()
            .insert(id.into());
    }

    pub fn wears(&self, table: &str, id: &str) -> bool {
        self.worn.get(table).is_some_and(|worn| worn == id)
    }

    /// The ash that it takes to wear it.
    pub fn price(&self, table: &str, gear: &Row) -> u32 {
        let is_owned = self
            .owned
            .get(table)
            .is_some_and(|owned| owned.contains(&gear.id));
        if is_owned {
            0
        } else {
            gear.number("price") as u32
        }
    }

    /// With its cost in ash.
    pub fn next_level(&self) -> Option<(Row, u32)> {
        let level = tables::rows("levels").into_iter().nth(self.level)?;
        let cost = level.number("cost") as u32;
        Some((level, cost))
    }

    pub fn can_level(&self) -> bool {
        !self.class.is_empty() && self.next_level().is_some_and(|(_, cost)| cost <= self.ash)
    }

    /// Each level after the first gives one.
    pub fn points(&self) -> usize {
        let learnt = tables::rows("skills")
            .into_iter()
            .filter(|skill| self.skills.contains(&skill.id));
        self.level.saturating_sub(1 + learnt.count())
    }

    pub fn can_learn(&self, skill: &Row) -> bool {
        let needs = skill.text("needs");
        !self.skills.contains(&skill.id)
            && (needs.is_empty() || self.skills.contains(&needs))
            && self.points() > 0
    }

    /// The first that can be learnt in the class's own tree, or else in its second.
    pub fn suggested_skill(&self) -> Option<Row> {
        let class = known("classes", &self.class)?;
        ["tree", "second_tree"]
            .into_iter()
            .map(|column| class.text(column))
            .find_map(|tree| {
                let mut skills = tables::rows("skills").into_iter();
                skills.find(|skill| skill.text("tree") == tree && self.can_learn(skill))
            })
    }

    /// Gives `body` its gear and stats, and fills all that a rest fills.
    pub fn restore(&mut self, body: Object) {
        let mut rows: Vec<_> = tables::rows("levels")
            .into_iter()
            .take(self.level.max(1))
            .collect();
        rows.extend(known("classes", &self.class));
        rows.extend(
            tables::rows("skills")
                .into_iter()
                .filter(|skill| self.skills.contains(&skill.id)),
        );
        for (slot, table) in SLOTS {
            if let Some(gear) = self.worn.get(table).and_then(|id| known(table, id)) {
                body.set_text(slot, &gear.text(slot));
                rows.push(gear);
            }
        }
        let mut stats = BTreeMap::<String, f32>::new();
        for (name, amount) in rows.iter().flat_map(|row| row.amounts("adds")) {
            *stats.entry(name).or_default() += amount;
        }
        for (name, &amount) in &stats {
            body.set_number(name, amount);
        }
        let total = |name: &str| stats.get(name).copied().unwrap_or(0.0);
        body.set_number("flasks_left", total("flasks"));
        body.set_number("casts_left", total("casts"));
        body.heal(total("health"));
        body.add_effort(total("effort"));
        self.has_defied_death = false;
    }

    /// The first player's, for tests and reports.
    pub fn publish(&self, body: Object) {
        if objects::players()[0] == body {
            run::publish("level", self.level as u32);
            run::publish("ash", self.ash);
            run::publish("deaths", self.deaths);
            run::publish("flasks", stat(body, "flasks_left"));
            run::publish("casts", stat(body, "casts_left"));
        }
    }
}
