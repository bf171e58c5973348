//! The order of things within a tick.

use std::sync::Arc;

use content::{Catalogue, Layout, ModId};

use crate::combat::{input_buffer, moves, projectiles, targeting};
use crate::mechanisms::{endings, movers, spawners, switches, triggers};
use crate::mods::storage::{StorageChanges, Stores};
use crate::mods::stored::ModOwnedState;
use crate::mods::{Call, Fault, Mod, ModError};
use crate::movement::{crowd, player};
use crate::presentation::appearance::follow_holders;
use crate::save::replication::Cells;
use crate::save::stored_world::StoredWorld;
use crate::travel::Refusal;

use crate::world::input::Input;
use crate::world::object::ObjectId;
use crate::world::room_cache::RoomCache;
use crate::world::seats::SeatChange;
use crate::world::spatial_grid::QueryBudget;
use crate::world::{Player, World};

/// The version of the rules of play. It rises with any change that can take the same inputs to
/// another end, and a replay records it.
pub const RULES: u32 = 2;

/// In one tick. The rest miss, so that one mod's flood can't use up the fuel of those that hear of it.
const MOST_HITS: usize = 10_000;

/// A clone is a snapshot, and costs nothing until one of the two is stepped.
#[derive(Clone)]
pub struct Sim {
    world: Arc<World>,
}

impl Sim {
    /// The room at tick 0, with `mods`, which are in load order, started. `cache` is for this layout alone.
    pub fn new(
        layout: &Layout,
        catalogue: Arc<Catalogue>,
        cache: &RoomCache,
        (seed, storage): (u64, Stores),
        players: usize,
        mods: &mut [impl AsMut<dyn Mod>],
    ) -> Self {
        let world = Arc::new(World::new(
            layout,
            catalogue,
            cache,
            seed,
            (players, ObjectId(0)),
        ));
        let mut sim = Self { world };
        sim.fill_storage(storage);
        sim.call_each(mods, Call::Start);
        sim
    }

    /// Goes on from `saved`, and gives what had to be left out of it. Unless the room and its mods
    /// `are_unchanged`, their edits are taken up. Mods that were stopped count as running again.
    pub fn restore(
        saved: &StoredWorld,
        layout: &Layout,
        catalogue: Arc<Catalogue>,
        cache: &RoomCache,
        are_unchanged: bool,
    ) -> (Self, ModOwnedState) {
        let (world, left_out) = saved.restore(layout, catalogue, cache, are_unchanged);
        (
            Self {
                world: world.into(),
            },
            left_out,
        )
    }

    /// A copy of another's world, to [`predict`](Self::predict) in. `None` unless play could have
    /// led to `cells`. It is quicker with the copy that came `before`.
    pub fn of_cells(
        cells: &Cells,
        layout: &Layout,
        catalogue: Arc<Catalogue>,
        cache: &RoomCache,
        before: Option<&Self>,
    ) -> Option<Self> {
        let world =
            World::of_cells(cells, layout, catalogue, cache, before.map(Self::world))?.into();
        Some(Self { world })
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// Has mods' lasting storage hold these values, and no others.
    pub fn fill_storage(&mut self, values: Stores) {
        Arc::make_mut(&mut self.world).mods.storage.values = values;
    }

    /// What mods have changed in their lasting storage since this was last asked.
    pub fn take_storage_changes(&mut self) -> StorageChanges {
        if self.world.mods.storage.changes.is_empty() {
            return StorageChanges::new();
        }
        std::mem::take(&mut Arc::make_mut(&mut self.world).mods.storage.changes)
    }

    /// Calls off the journey that has been asked for.
    pub fn refuse_travel(&mut self, reason: &str) {
        let world = Arc::make_mut(&mut self.world);
        world.travel.departure = None;
        world.travel.refusal = Some(Refusal {
            tick: world.tick,
            reason: crate::cut(reason),
        });
    }

    /// For a world that has been restored as the players have [entered](StoredWorld::entered) it: gives each
    /// a place of their own. The mods in `faults` were stopped in other rooms, and stay so.
    pub fn welcome(&mut self, faults: Vec<Fault>) {
        let world = Arc::make_mut(&mut self.world);
        world.spread_players();
        world.mods.faults = faults;
    }

    /// Puts each player's HUD in load order, as what was carried into a room is older than what began there.
    pub fn sort_huds(&mut self) {
        let World {
            players, catalogue, ..
        } = Arc::make_mut(&mut self.world);
        for player in players {
            player
                .hud
                .sort_by_key(|shown| catalogue.load_position(&shown.owner));
        }
    }

    /// One tick. `inputs` are by seat; a player with none stands idle.
    pub fn step(&mut self, inputs: &[Input], mods: &mut [impl AsMut<dyn Mod>]) {
        let world = Arc::make_mut(&mut self.world);
        world.tick.0 += 1;
        world.combat.losses.clear();
        world.presentation.forget_old(world.tick);

        // Everyone moves before anyone strikes, so that no seat has the advantage.
        for seat in 0..world.players.len() {
            take_input(world, seat, inputs.get(seat));
            world.use_pressed(seat);
        }
        let active_objects = world.active_objects();
        crate::behaviour::think(world, &active_objects.thinking);
        crowd::walk(world, &active_objects);

        world.combat.incoming = std::mem::take(&mut world.combat.dealt);
        let budget = &mut QueryBudget::default();
        go_on_with_moves(world, &active_objects.busy, budget);
        triggers::watch(world, &active_objects.triggers, budget);
        switches::work(world, &active_objects);
        spawners::work(world, &active_objects.mechanism);
        movers::travel(world, &active_objects.mechanism);
        world.tend_navigation();
        movers::carry(world, &active_objects.mechanism);
        follow_holders(world, &active_objects.attached);
        projectiles::fly(world, &active_objects.flying, budget);
        world.combat.incoming.truncate(MOST_HITS);
        world.defend();
        if !world.combat.incoming.is_empty() {
            self.call_each(mods, Call::Alter);
        }

        let world = Arc::make_mut(&mut self.world);
        for hit in std::mem::take(&mut world.combat.incoming) {
            world.land(hit);
        }
        world.events = std::mem::take(&mut world.pending_events);
        self.call_each(mods, Call::Tick);
        endings::clear(Arc::make_mut(&mut self.world));
        if self.world.has_arrived() {
            self.sort_huds();
        }
    }

    /// As much of a tick as one player's input decides, with no mods: they walk and begin their
    /// moves, and all the moves that are under way go on, but no hit lands.
    pub fn predict(&mut self, seat: usize, input: &Input) {
        let world = Arc::make_mut(&mut self.world);
        world.tick.0 += 1;
        take_input(world, seat, Some(input));
        let active_objects = world.active_objects();
        go_on_with_moves(world, &active_objects.busy, &mut QueryBudget::default());
        movers::carry(world, &active_objects.mechanism);
        world.combat.incoming.clear();
    }

    /// Between two ticks. `layout` is the one that it is played in.
    pub fn reseat(&mut self, seat_change: SeatChange, layout: &Layout) {
        Arc::make_mut(&mut self.world).reseat(seat_change, layout);
    }

    /// Records that a mod has failed. It is not called again, and its HUD and goals are passed over.
    pub fn stop(&mut self, culprit: &ModId, ModError(cause): ModError) {
        let world = Arc::make_mut(&mut self.world);
        world.mods.faults.push(Fault {
            culprit: culprit.clone(),
            tick: world.run_tick(),
            cause,
        });
    }

    /// A digest of the world and of `extra`, which is for the mods' own state.
    pub fn hash(&self, extra: &impl serde::Serialize) -> String {
        let hasher = postcard::to_io(&(&*self.world, extra), blake3::Hasher::new());
        let digest = hasher.expect("a hasher takes any bytes").finalize();
        digest.to_hex()[..16].into()
    }

    /// Makes one call of a mod, and applies its commands or stops it.
    pub fn call(&mut self, code: &mut dyn Mod, call: Call) {
        if self.world.has_stopped(code.id()) {
            return;
        }
        let done = (code.call(call, &self.world))
            .and_then(|orders| orders.apply(Arc::make_mut(&mut self.world)));
        if let Err(stop) = done {
            self.stop(code.id(), stop);
        }
    }

    /// Starts a mod in a restored world. It remembers nothing, so what it made before is taken
    /// away, from among the `left_out` too; or it would make it all a second time.
    pub fn start_afresh(
        &mut self,
        code: &mut dyn Mod,
        left_out: &mut ModOwnedState,
        keeps_luggage: bool,
    ) {
        let world = Arc::make_mut(&mut self.world);
        world.clear_work_of(code.id());
        if !keeps_luggage {
            world.travel.luggage.remove(code.id());
        }
        (left_out.objects).retain(|object| object.maker.as_ref() != Some(code.id()));
        self.call(code, Call::Start);
    }

    fn call_each(&mut self, mods: &mut [impl AsMut<dyn Mod>], call: Call) {
        for code in mods {
            self.call(code.as_mut(), call);
        }
    }
}

fn take_input(world: &mut World, seat: usize, input: Option<&Input>) {
    let Player {
        body,
        input: Input { gaze, .. },
        ..
    } = world.players[seat];
    let mut input = world.answer(
        seat,
        input.map_or(Input::idle(gaze), |input| input.sanitised()),
    );
    if let Some(index) = world.index_of(body) {
        targeting::lock_on(world, index, gaze.yaw, &mut input);
        input_buffer::start_asked(world, seat, index, &input);
        player::walk(world, index, &input);
    }
    world.players[seat].input = input;
}

fn go_on_with_moves(world: &mut World, busy: &[usize], budget: &mut QueryBudget) {
    for &index in busy {
        if let Some(life) = world.objects[index]
            .life
            .as_mut()
            .filter(|life| life.fight.frozen > 0)
        {
            life.fight.frozen -= 1;
            continue;
        }
        moves::advance(world, index, budget);
        moves::recover(&mut world.objects[index], world.tick);
    }
}
