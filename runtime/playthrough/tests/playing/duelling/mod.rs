//! The engine's rules of combat, between two kinds that are only data: `duellist.ron` and `rival.ron`.

mod blades;
mod buffer;
mod criticals;
mod defence;
mod knockback;
mod lock;

use std::sync::{Arc, Mutex};

use content::ModId;
use sim::{
    Call, ClashOutcome, Command, CommandBuffer, Event, Input, Mod, ModError, ObjectCommand, World,
};

use crate::*;

const FILES: [(&str, &str); 4] = [
    (
        "mod.ron",
        r#"(id: "extra", name: "", version: "1.0.0", api: "1.0", depends: { "base": "1" }, damage_types: ["fire"])"#,
    ),
    ("actions.ron", include_str!("actions.ron")),
    ("kinds/duellist.ron", include_str!("duellist.ron")),
    ("kinds/rival.ron", include_str!("rival.ron")),
];

fn rival(id: &str, x: f32, z: f32, yaw: f32) -> String {
    format!(r#"(id: "{id}", kind: "extra:rival", at: ({x}, 0, {z}), yaw: {yaw}),"#)
}

/// The duellist is at the origin, and faces north.
fn arena(objects: &str) -> Setup {
    let start = r#"(id: "start", kind: "base:start", at: (0, 0, 0), props: { "player": "extra:duellist" })"#;
    modded(&FILES, &format!("{start}, {objects}"))
}

/// As [`arena`], with `patches` of the two kinds.
fn patched_arena(patches: &str, objects: &str) -> Setup {
    let manifest = FILES[0].1.replace(r#"api: "1.0""#, r#"api: "1.1""#);
    let changed = [("mod.ron", manifest.as_str()), ("patches.ron", patches)];
    let start = r#"(id: "start", kind: "base:start", at: (0, 0, 0), props: { "player": "extra:duellist" })"#;
    modded(
        &[&FILES[1..], &changed].concat(),
        &format!("{start}, {objects}"),
    )
}

/// With the rival `foe` 1.5 m ahead, and facing back.
fn face_to_face() -> Setup {
    arena(&rival("foe", 0.0, -1.5, 180.0))
}

/// Does each deed to `foe` in its tick, and notes the clashes.
struct Puppeteer {
    id: ModId,
    deeds: Vec<(u64, ObjectCommand)>,
    clashes: Arc<Mutex<Vec<ClashOutcome>>>,
}

impl Mod for Puppeteer {
    fn id(&self) -> &ModId {
        &self.id
    }

    fn call(&mut self, call: Call, world: &Arc<World>) -> Result<CommandBuffer, ModError> {
        let mut orders = CommandBuffer::by(self.id.clone());
        if call != Call::Tick {
            return Ok(orders);
        }
        for event in &world.events {
            if let Event::Clash(clash) = event {
                self.clashes.lock().unwrap().push(clash.how);
            }
        }
        for (_, deed) in self.deeds.iter().filter(|(tick, _)| *tick == world.tick.0) {
            let foe = world.objects.iter().find(|object| &*object.name == "foe");
            orders.give(Command::To(foe.unwrap().id, deed.clone()), world)?;
        }
        Ok(orders)
    }

    fn save(&mut self) -> Result<Vec<u8>, ModError> {
        Ok(Vec::new())
    }

    fn load(&mut self, _: &[u8], _: Option<&str>) -> Result<(), ModError> {
        Ok(())
    }
}

fn perform(name: &str) -> ObjectCommand {
    ObjectCommand::Perform(name.into())
}

struct Duel {
    game: Game,
    /// Each of the duellist's moves, with the tick that it began in.
    moves: Vec<(u64, String)>,
    clashes: Vec<ClashOutcome>,
}

impl Duel {
    /// Six seconds. Each action is pressed in its tick, and with a `+` is held from then on.
    fn of(setup: &Setup, presses: &[(u64, &str)], deeds: &[(u64, ObjectCommand)]) -> Self {
        let clashes = Arc::default();
        let puppeteer = Puppeteer {
            id: "extra".parse().unwrap(),
            deeds: deeds.to_vec(),
            clashes: Arc::clone(&clashes),
        };
        let mut playthrough = Playthrough::begin_with(setup, 0, 1, vec![Box::new(puppeteer)]);
        let (mut moves, mut before) = (Vec::new(), None);
        for tick in 1..=360 {
            let world = playthrough.world();
            let mut input = Input::idle(world.players[0].input.gaze);
            for &(when, name) in presses {
                let action = world
                    .catalogue
                    .action(name.trim_start_matches('+'))
                    .unwrap();
                if when == tick {
                    input.press(action);
                } else if when < tick && name.starts_with('+') {
                    input.held.insert(action);
                }
            }
            playthrough.step(&[input]);
            let life = playthrough
                .world()
                .body_of(0)
                .unwrap()
                .life
                .as_ref()
                .unwrap();
            let now = life.doing().map(String::from);
            moves.extend(
                now.clone()
                    .filter(|_| now != before)
                    .map(|name| (tick, name)),
            );
            before = now;
        }
        assert_eq!(playthrough.world().mods.faults, []);
        let clashes = std::mem::take(&mut *clashes.lock().unwrap());
        Self {
            game: Game {
                playthrough,
                warnings: Problems::default(),
            },
            moves,
            clashes,
        }
    }

    fn moves(&self) -> Vec<(u64, &str)> {
        self.moves
            .iter()
            .map(|(tick, name)| (*tick, name.as_str()))
            .collect()
    }

    /// The health that the duellist has lost.
    fn taken(&self) -> f32 {
        1000.0 - self.game.life().health.now
    }

    fn dealt_to(&self, id: &str) -> f32 {
        1000.0 - self.game.health_of(id).unwrap()
    }
}
