//! Which switches could ever be on, given those that a player can get to.

use std::collections::{BTreeMap, BTreeSet};

use content::{Flags, ModId, Mode, WorkedBy};
use sim::{Object, ObjectId, World};

pub struct Wiring<'a> {
    world: &'a World,
    switches: Vec<&'a Object>,
    /// The mods that have code.
    coded: Vec<&'a ModId>,
    /// The names that some switch is wired to, and the flags that some switch sets.
    wired: BTreeSet<String>,
    set_by_some: BTreeSet<String>,
    pub can_be_on: BTreeSet<ObjectId>,
    /// By name: how many of the switches that are wired to it can be on.
    live_wires: BTreeMap<String, u32>,
    can_be_set: BTreeSet<String>,
}

impl<'a> Wiring<'a> {
    pub fn of(world: &'a World) -> Self {
        let switches: Vec<_> = world.with_kind(|kind| kind.switch.is_some()).collect();
        let coded = world
            .catalogue
            .packages()
            .filter(|package| package.has_code());
        Self {
            world,
            coded: coded.map(|package| &package.manifest.id).collect(),
            wired: switches.iter().filter_map(|thing| target(thing)).collect(),
            set_by_some: switches
                .iter()
                .flat_map(|thing| flags_set_by(world, thing))
                .collect(),
            switches,
            can_be_on: BTreeSet::new(),
            live_wires: BTreeMap::new(),
            can_be_set: BTreeSet::new(),
        }
    }

    /// Whether a mod other than its kind's own has code, which could do anything to it.
    pub fn is_scripted(&self, thing: &Object) -> bool {
        self.coded.iter().any(|id| **id != thing.kind.id.owner())
    }

    /// Follows wires and flags from the switches that have been `reached`. Says whether any more can be on.
    pub fn spread(&mut self, reached: &BTreeSet<ObjectId>) -> bool {
        let before = self.can_be_on.len();
        loop {
            let off = self
                .switches
                .iter()
                .filter(|thing| !self.can_be_on.contains(&thing.id));
            let new: Vec<_> = off
                .filter(|thing| thing.is_on() || self.is_worked(thing, reached))
                .copied()
                .collect();
            if new.is_empty() {
                return self.can_be_on.len() > before;
            }
            for thing in new {
                self.can_be_on.insert(thing.id);
                self.can_be_set.extend(flags_set_by(self.world, thing));
                if let Some(target) = target(thing) {
                    *self.live_wires.entry(target).or_default() += 1;
                }
            }
        }
    }

    fn is_worked(&self, thing: &Object, reached: &BTreeSet<ObjectId>) -> bool {
        let Some(switch) = &thing.kind.switch else {
            return false;
        };
        let when = switch.when.of(&thing.props);
        let is_worked = match &switch.by {
            WorkedBy::Wires(needed) if self.wired.contains(&*thing.name) => {
                let live = self.live_wires.get(&*thing.name).copied().unwrap_or(0);
                live as f32 >= needed.of(&thing.props).0
            }
            WorkedBy::Wires(_) => !when.is_empty() || self.is_scripted(thing),
            _ => reached.contains(&thing.id),
        };
        let can_be_set = |flag: &str| {
            self.can_be_set.contains(flag)
                || self.is_scripted(thing) && !self.set_by_some.contains(flag)
        };
        is_worked
            && when
                .iter()
                .all(|(flag, is_set)| !is_set || can_be_set(flag))
    }
}

fn target(thing: &Object) -> Option<String> {
    Some(thing.kind.switch.as_ref()?.target.of(&thing.props)).filter(|name| !name.is_empty())
}

/// As it goes on or off, or in any line of what it says.
fn flags_set_by(world: &World, thing: &Object) -> Vec<String> {
    let Some(switch) = &thing.kind.switch else {
        return Vec::new();
    };
    let (own, is_undone) = (
        switch.sets.of(&thing.props),
        switch.mode.of(&thing.props) != Mode::Once,
    );
    let dialogue = thing
        .kind
        .dialogue_id(&thing.props)
        .and_then(|id| world.catalogue.dialogue(&id));
    let lines = dialogue.into_iter().flat_map(|dialogue| &dialogue.lines);
    let said = lines.flat_map(|line| {
        line.choices
            .iter()
            .map(|reply| &reply.sets)
            .chain([&line.sets])
    });
    let all = (own.iter().filter(|(_, is_set)| *is_set || is_undone))
        .chain(said.flat_map(Flags::iter).filter(|(_, is_set)| *is_set));
    all.map(|(flag, _)| flag.into()).collect()
}
