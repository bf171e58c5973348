//! The order of things within a tick.

use std::sync::Arc;

use content::{Catalogue, Layout, ModId};

use crate::compass::level;
use crate::input::Input;
use crate::mods::{Fault, Mod, Stop};
use crate::orders::Orders;
use crate::world::{Event, World};
use crate::{moves, walking};

/// How long toasts and cues are kept for frames to show, in seconds.
const RECENT: f32 = 3.0;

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
        mods: &mut [Box<dyn Mod>],
    ) -> Self {
        let world = Arc::new(World::new(layout, catalogue, seed, players));
        let mut sim = Self { world };
        sim.call_each(mods, |code, world| code.start(world));
        sim
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// One tick. `inputs` are by seat; a player with none stands idle.
    pub fn step(&mut self, inputs: &[Input], mods: &mut [Box<dyn Mod>]) {
        let world = Arc::make_mut(&mut self.world);
        world.tick.0 += 1;
        let now = world.tick;
        world.toasts.retain(|toast| toast.tick.after(RECENT) > now);
        world.cues.retain(|cue| cue.tick.after(RECENT) > now);

        // Everyone moves before anyone strikes, so that no seat has the advantage.
        let mut bodies = Vec::with_capacity(world.players.len());
        for seat in 0..world.players.len() {
            let player = &mut world.players[seat];
            let input = inputs
                .get(seat)
                .map_or(Input::idle(player.gaze), |i| i.sound());
            player.gaze = input.gaze;
            let body = player.body;
            if let Some(index) = world.index_of(body) {
                moves::start(world, index, &input);
                walking::walk(world, index, &input);
                bodies.push(index);
            }
        }
        for index in bodies {
            moves::advance(world, index);
            moves::recover(&mut world.objects[index]);
        }

        world.events = std::mem::take(&mut world.untold);
        self.call_each(mods, |code, world| code.tick(world));
        self.clear_the_dead();
    }

    /// Records that a mod has failed. It is never called again, and its HUD is taken down.
    pub fn stop(&mut self, culprit: &ModId, Stop(cause): Stop) {
        let world = Arc::make_mut(&mut self.world);
        for player in &mut world.players {
            player.hud.retain(|shown| shown.owner != *culprit);
        }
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

    fn call_each(
        &mut self,
        mods: &mut [Box<dyn Mod>],
        call: impl Fn(&mut dyn Mod, &Arc<World>) -> Result<Orders, Stop>,
    ) {
        for code in mods {
            if self.world.has_stopped(code.id()) {
                continue;
            }
            let done = call(code.as_mut(), &self.world)
                .and_then(|orders| orders.carry_out(code.id(), Arc::make_mut(&mut self.world)));
            if let Err(stop) = done {
                self.stop(code.id(), stop);
            }
        }
    }

    fn clear_the_dead(&mut self) {
        let world = Arc::make_mut(&mut self.world);
        let mut gone = std::collections::BTreeSet::new();
        for event in std::mem::take(&mut world.events) {
            if let Event::Death { object: id, .. } = event
                && let Some(object) = world.object(id)
                && object.living().is_none()
                && !world.is_player(id)
            {
                let at = level(object.at);
                world.neighbours.remove(id, at);
                gone.insert(id);
            }
        }
        if !gone.is_empty() {
            world.objects.retain(|object| !gone.contains(&object.id));
        }
    }
}
