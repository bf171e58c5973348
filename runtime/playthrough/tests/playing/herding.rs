//! A native mod and its beasts, so that each test can give its own commands.

use std::sync::Arc;

use content::ModId;
use glam::Vec2;
use sim::{Call, Command, CommandBuffer, Mod, ModError, World};

use crate::*;

pub const HERD: [(&str, &str); 5] = [
    (
        "mod.ron",
        r#"(id: "herd", name: "", version: "1.0.0", api: "1.0")"#,
    ),
    (
        "kinds/goat.ron",
        r#"(name: "", body: (radius: 0.3, height: 1.2, team: "herd", health: 1, moves: {
        "bleat": (seconds: 0, hits: [(at: 0, reach: 9999, damage: 0)]),
    }))"#,
    ),
    (
        "kinds/ox.ron",
        r#"(name: "", body: (radius: 1.5, height: 3, team: "oxen", health: 1))"#,
    ),
    (
        "kinds/ibex.ron",
        r#"(name: "", body: (radius: 0.3, height: 1.2, step: 0.6, team: "herd", health: 1))"#,
    ),
    (
        "kinds/beam.ron",
        r#"(name: "", solids: [(shape: Box(6, 0.1, 0.1), at: (0, 1.5, 0))])"#,
    ),
];

struct Herder<F>(ModId, F);

impl<F: FnMut(&World, &mut CommandBuffer) -> Vec<Command> + Send> Mod for Herder<F> {
    fn id(&self) -> &ModId {
        &self.0
    }

    fn call(&mut self, call: Call, world: &Arc<World>) -> Result<CommandBuffer, ModError> {
        let mut orders = CommandBuffer::by(self.0.clone());
        let given = if call == Call::Alter {
            Vec::new()
        } else {
            self.1(world, &mut orders)
        };
        given
            .into_iter()
            .try_for_each(|order| orders.give(order, world))
            .map(|()| orders)
    }

    fn save(&mut self) -> Result<Vec<u8>, ModError> {
        Ok(Vec::new())
    }

    fn load(&mut self, _: &[u8], _: Option<&str>) -> Result<(), ModError> {
        Ok(())
    }
}

pub fn herding(
    objects: &str,
    ticks: usize,
    orders: impl FnMut(&World) -> Vec<Command> + Send + 'static,
) -> Playthrough {
    let setup = modded(
        &HERD,
        &format!(r#"(id: "start", kind: "base:start", at: (0, 0, 900)), {objects}"#),
    );
    let mut playthrough = herded(&setup, orders);
    (0..ticks).for_each(|_| playthrough.step(&[]));
    playthrough
}

pub fn herded(
    setup: &Setup,
    mut orders: impl FnMut(&World) -> Vec<Command> + Send + 'static,
) -> Playthrough {
    herded_with(setup, move |world, _| orders(world))
}

/// The same, for a mod that asks for paths.
pub fn herded_with(
    setup: &Setup,
    orders: impl FnMut(&World, &mut CommandBuffer) -> Vec<Command> + Send + 'static,
) -> Playthrough {
    Playthrough::begin_with(
        setup,
        0,
        1,
        vec![Box::new(Herder("herd".parse().unwrap(), orders))],
    )
}

pub fn beasts(world: &World) -> impl Iterator<Item = &Object> {
    world.with_kind(|kind| kind.body.is_some() && kind.player.is_none())
}

pub fn steer(world: &World, way: impl Fn(&Object) -> Vec2) -> Vec<Command> {
    vec![Command::Steer(
        beasts(world).map(|beast| (beast.id, way(beast))).collect(),
    )]
}

pub fn put(kind: &str, x: f32, y: f32, z: f32) -> String {
    format!(r#"(id: "{kind} {x} {y} {z}", kind: "herd:{kind}", at: ({x}, {y}, {z})),"#)
}

pub fn spawn_goats(world: &World, count: usize) -> Vec<Command> {
    vec![
        Command::Spawn(sim::Spawn::plain(
            world.catalogue.find("herd:goat").unwrap().clone(),
            Vec3::ZERO,
            0.0
        ));
        count
    ]
}

/// Where the room's one beast is after `ticks` at this velocity.
pub fn walked(objects: &str, velocity: Vec2, ticks: usize) -> Vec3 {
    let playthrough = herding(objects, ticks, move |world| steer(world, |_| velocity));
    beasts(playthrough.world()).next().unwrap().at
}
