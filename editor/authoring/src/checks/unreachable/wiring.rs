//! Which switches could ever be on, and which foes dead, given those that a player can get to.

use std::collections::{BTreeMap, BTreeSet};

use content::{Catalogue, Flags, Kind, ModId, Mode, Props, WorkedBy};
use sim::{Object, ObjectId, World};

pub struct Wiring<'a> {
    world: &'a World,
    /// Switches, and foes whose deaths do something.
    pub sources: Vec<&'a Object>,
    /// The mods that have code.
    coded: Vec<&'a ModId>,
    /// The names that some source is wired to, and the flags that some source sets.
    wired: BTreeSet<String>,
    set_by_some: BTreeSet<String>,
    pub can_be_on: BTreeSet<ObjectId>,
    /// By name: how many of the sources that are wired to it can be on.
    live_wires: BTreeMap<String, u32>,
    can_be_set: BTreeSet<String>,
}

impl<'a> Wiring<'a> {
    /// The players may arrive with the `given` flags.
    pub fn of(world: &'a World, given: BTreeSet<String>) -> Self {
        let flags = |thing: &Object| flags_set_by(&world.catalogue, &thing.kind, &thing.props);
        let matters = |thing: &&Object| {
            thing.kind.switch.is_some()
                || !thing.kind.wires(&thing.props).is_empty()
                || !flags(thing).is_empty()
        };
        let sources: Vec<_> = world
            .with_kind(|kind| kind.switch.is_some() || kind.death.is_some())
            .filter(matters)
            .collect();
        let coded = world
            .catalogue
            .packages()
            .filter(|package| package.has_code());
        Self {
            world,
            coded: coded.map(|package| &package.manifest.id).collect(),
            wired: sources
                .iter()
                .flat_map(|thing| thing.kind.wires(&thing.props))
                .collect(),
            set_by_some: sources.iter().flat_map(|thing| flags(thing)).collect(),
            sources,
            can_be_on: BTreeSet::new(),
            live_wires: BTreeMap::new(),
            can_be_set: given,
        }
    }

    /// Whether a mod other than its kind's own has code, which could do anything to it.
    pub fn is_scripted(&self, thing: &Object) -> bool {
        self.coded.iter().any(|id| **id != thing.kind.id.owner())
    }

    /// Follows wires and flags from the sources that have been `reached`.
    pub fn spread(&mut self, reached: &BTreeSet<ObjectId>) {
        loop {
            let off = self
                .sources
                .iter()
                .filter(|thing| !self.can_be_on.contains(&thing.id));
            let new: Vec<_> = off
                .filter(|thing| thing.is_on() || self.is_worked(thing, reached))
                .copied()
                .collect();
            if new.is_empty() {
                return;
            }
            for thing in new {
                self.can_be_on.insert(thing.id);
                self.can_be_set.extend(flags_set_by(
                    &self.world.catalogue,
                    &thing.kind,
                    &thing.props,
                ));
                for target in thing.kind.wires(&thing.props) {
                    *self.live_wires.entry(target).or_default() += 1;
                }
            }
        }
    }

    fn is_worked(&self, thing: &Object, reached: &BTreeSet<ObjectId>) -> bool {
        let Some(switch) = &thing.kind.switch else {
            return reached.contains(&thing.id);
        };
        let live = self.live_wires.get(&*thing.name).copied().unwrap_or(0);
        let is_worked = match &switch.by {
            WorkedBy::Wires(needed) if self.wired.contains(&*thing.name) => {
                live as f32 >= needed.of(&thing.props).0
            }
            WorkedBy::Wires(_) => {
                !switch.when.of(&thing.props).is_empty()
                    || reached.contains(&thing.id)
                    || self.is_scripted(thing)
            }
            // One wire may go on many times.
            WorkedBy::Count(_) => live > 0,
            _ => reached.contains(&thing.id),
        };
        is_worked && self.lacking(thing).is_empty()
    }

    /// The flags that its switch needs, and that can't be set.
    pub fn lacking(&self, thing: &Object) -> Vec<String> {
        let can_be_set = |flag: &str| {
            self.can_be_set.contains(flag)
                || self.is_scripted(thing) && !self.set_by_some.contains(flag)
        };
        let when = thing
            .kind
            .switch
            .as_ref()
            .map(|switch| switch.when.of(&thing.props))
            .unwrap_or_default();
        when.iter()
            .filter(|(flag, is_set)| *is_set && !can_be_set(flag))
            .map(|(flag, _)| flag.into())
            .collect()
    }
}

/// By an object of `kind` with these properties, or by what it spawns or drops.
pub fn flags_set_by(catalogue: &Catalogue, kind: &Kind, props: &Props) -> Vec<String> {
    let spawned = kind
        .spawned_kinds()
        .filter_map(|field| catalogue.kind(&field.of(props)?));
    let of_spawned = spawned.flat_map(|kind| own_flags(catalogue, kind, &kind.defaults));
    own_flags(catalogue, kind, props)
        .into_iter()
        .chain(of_spawned)
        .collect()
}

/// As it dies, as it goes on or off, or in any line of what it says.
fn own_flags(catalogue: &Catalogue, kind: &Kind, props: &Props) -> Vec<String> {
    let own: Vec<_> = kind.flag_fields().map(|field| field.of(props)).collect();
    let is_undone = kind
        .switch
        .as_ref()
        .is_some_and(|switch| switch.mode.of(props) != Mode::Once);
    let dialogue = kind
        .dialogue_id(props)
        .and_then(|id| catalogue.dialogue(&id));
    let lines = dialogue.into_iter().flat_map(|dialogue| &dialogue.lines);
    let said = lines.flat_map(|line| {
        line.choices
            .iter()
            .map(|reply| &reply.sets)
            .chain([&line.sets])
    });
    let all = (own
        .iter()
        .flat_map(Flags::iter)
        .filter(|(_, is_set)| *is_set || is_undone))
    .chain(said.flat_map(Flags::iter).filter(|(_, is_set)| *is_set));
    all.map(|(flag, _)| flag.into()).collect()
}
