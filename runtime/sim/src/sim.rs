//! The order of things within a tick.

use std::sync::Arc;

use content::{Catalogue, Layout, ModId};

use crate::cells::Cells;
use crate::event::Event;
use crate::input::Input;
use crate::mods::{Call, Fault, Mod, Stop};
use crate::neighbours::Allowance;
use crate::saved::{Belongings, SavedWorld};
use crate::seats::Seating;
use crate::world::{Player, World};
use crate::{buffering, crowd, flight, moves, switches, targeting, triggers, walking, works};

/// How long toasts, cues and noises are kept for frames to show, in seconds.
const RECENT: f32 = 3.0;
/// In one tick. The rest miss, so that one mod's flood can't use up the fuel of those that hear of it.
const MOST_HITS: usize = 10_000;

/// A clone is a snapshot, and costs nothing until one of the two is stepped.
#[derive(Clone)]
pub struct Sim {
    world: Arc<World>,
}

impl Sim {
    /// The room at tick 0, with `mods`, which are in load order, started.
    pub fn new(
        layout: &Layout,
        catalogue: Arc<Catalogue>,
        seed: u64,
        players: usize,
        mods: &mut [impl AsMut<dyn Mod>],
    ) -> Self {
        let world = Arc::new(World::new(layout, catalogue, seed, players));
        let mut sim = Self { world };
        sim.call_each(mods, Call::Start);
        sim
    }

    /// Goes on from `saved`, and gives what had to be left out of it. Unless the room and its mods
    /// `are_unchanged`, their edits are taken up. Mods that were stopped count as running again.
    pub fn restore(
        saved: &SavedWorld,
        layout: &Layout,
        catalogue: Arc<Catalogue>,
        are_unchanged: bool,
    ) -> (Self, Belongings) {
        let (world, left_out) = saved.restore(layout, catalogue, are_unchanged);
        (
            Self {
                world: world.into(),
            },
            left_out,
        )
    }

    /// A copy of another's world, to [`foresee`](Self::foresee) in. `None` unless play could have
    /// led to `cells`. It is quicker with the copy that came `before`.
    pub fn of_cells(
        cells: &Cells,
        layout: &Layout,
        catalogue: Arc<Catalogue>,
        before: Option<&Self>,
    ) -> Option<Self> {
        let world = World::of_cells(cells, layout, catalogue, before.map(Self::world))?.into();
        Some(Self { world })
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// One tick. `inputs` are by seat; a player with none stands idle.
    pub fn step(&mut self, inputs: &[Input], mods: &mut [impl AsMut<dyn Mod>]) {
        let world = Arc::make_mut(&mut self.world);
        world.tick.0 += 1;
        world.harms.clear();
        world.settle_solids();
        let now = world.tick;
        world.toasts.retain(|toast| toast.tick.after(RECENT) > now);
        world.cues.retain(|cue| cue.tick.after(RECENT) > now);
        world.noises.retain(|noise| noise.tick.after(RECENT) > now);

        // Everyone moves before anyone strikes, so that no seat has the advantage.
        for seat in 0..world.players.len() {
            take_input(world, seat, inputs.get(seat));
            world.use_pressed(seat);
        }
        let roll = world.roll();
        crowd::walk(world, &roll.roaming, &roll.rooted);

        world.incoming = std::mem::take(&mut world.dealt);
        let allowance = &mut Allowance::default();
        go_on_with_moves(world, &roll.busy, allowance);
        triggers::watch(world, &roll.triggers, allowance);
        switches::work(world, &roll.works);
        works::travel(world, &roll.works, allowance);
        works::carry(world, &roll.works);
        flight::fly(world, &roll.flying, allowance);
        world.incoming.truncate(MOST_HITS);
        world.defend();
        if !world.incoming.is_empty() {
            self.call_each(mods, Call::Alter);
        }

        let world = Arc::make_mut(&mut self.world);
        for hit in std::mem::take(&mut world.incoming) {
            world.land(hit);
        }
        world.events = std::mem::take(&mut world.untold);
        self.call_each(mods, Call::Tick);
        self.clear_the_dead();
    }

    /// As much of a tick as one player's input decides, with no mods: they walk and begin their
    /// moves, and all the moves that are under way go on, but no hit lands.
    pub fn foresee(&mut self, seat: usize, input: &Input) {
        let world = Arc::make_mut(&mut self.world);
        world.tick.0 += 1;
        take_input(world, seat, Some(input));
        let roll = world.roll();
        go_on_with_moves(world, &roll.busy, &mut Allowance::default());
        works::carry(world, &roll.works);
        world.incoming.clear();
    }

    /// Between two ticks. `layout` is the one that it is played in.
    pub fn reseat(&mut self, seating: Seating, layout: &Layout) {
        Arc::make_mut(&mut self.world).reseat(seating, layout);
    }

    /// Records that a mod has failed. It is not called again, and its HUD and goals are passed over.
    pub fn stop(&mut self, culprit: &ModId, Stop(cause): Stop) {
        let world = Arc::make_mut(&mut self.world);
        world.faults.push(Fault {
            culprit: culprit.clone(),
            tick: world.tick,
            cause,
        });
    }

    /// A digest of the world and of `extra`, which is for the mods' own state.
    pub fn hash(&self, extra: &impl serde::Serialize) -> String {
        let hasher = postcard::to_io(&(&*self.world, extra), blake3::Hasher::new());
        let digest = hasher.expect("a hasher takes any bytes").finalize();
        digest.to_hex()[..16].into()
    }

    /// Makes one call of a mod, and carries out its orders or stops it.
    pub fn call(&mut self, code: &mut dyn Mod, call: Call) {
        if self.world.has_stopped(code.id()) {
            return;
        }
        let done = (code.call(call, &self.world))
            .and_then(|orders| orders.carry_out(Arc::make_mut(&mut self.world)));
        if let Err(stop) = done {
            self.stop(code.id(), stop);
        }
    }

    /// Starts a mod in a restored world. It remembers nothing, so what it made before is taken
    /// away, from among the `left_out` too; or it would make it all a second time.
    pub fn start_afresh(&mut self, code: &mut dyn Mod, left_out: &mut Belongings) {
        Arc::make_mut(&mut self.world).clear_work_of(code.id());
        (left_out.objects).retain(|object| object.maker.as_ref() != Some(code.id()));
        self.call(code, Call::Start);
    }

    fn call_each(&mut self, mods: &mut [impl AsMut<dyn Mod>], call: Call) {
        for code in mods {
            self.call(code.as_mut(), call);
        }
    }

    fn clear_the_dead(&mut self) {
        let world = Arc::make_mut(&mut self.world);
        let events = std::mem::take(&mut world.events).into_iter();
        let dead = events.filter_map(|event| match event {
            Event::Death { object, .. } => world
                .object(object)
                .filter(|dead| dead.is_dead() && !dead.remains())
                .map(|_| object),
            _ => None,
        });
        world.remove(&dead.collect());
    }
}

fn take_input(world: &mut World, seat: usize, input: Option<&Input>) {
    let Player {
        body,
        input: Input { gaze, .. },
        ..
    } = world.players[seat];
    let mut input = world.answer(seat, input.map_or(Input::idle(gaze), |input| input.sound()));
    if let Some(index) = world.index_of(body) {
        targeting::lock_on(world, index, gaze.yaw, &mut input);
        buffering::start_asked(world, seat, index, &input);
        walking::walk(world, index, &input);
    }
    world.players[seat].input = input;
}

fn go_on_with_moves(world: &mut World, busy: &[usize], allowance: &mut Allowance) {
    for &index in busy {
        if let Some(life) = world.objects[index]
            .life
            .as_mut()
            .filter(|life| life.fight.frozen > 0)
        {
            life.fight.frozen -= 1;
            continue;
        }
        moves::advance(world, index, allowance);
        moves::recover(&mut world.objects[index], world.tick);
    }
}
