//! The valley's mod: its own tests, and that nothing traps a player.

use std::sync::Arc;

use content::ModId;
use playthrough::Save;
use sim::{Call, Command, CommandBuffer, Mod, ModError, ObjectCommand, World};

use crate::*;

const ROOM: &str = "valley:drowned-valley";
/// A flag from the middle of each water state, and one from the warden's second phase.
const MOMENTS: [&str; 6] = [
    "wound",
    "orchard-cut",
    "pin-west",
    "sluice-half",
    "second-drains",
    "reflood",
];

/// At each of [`MOMENTS`] it kills the player, and the companion too or else throws them far off.
struct Misfortune {
    id: ModId,
    done: usize,
}

impl Mod for Misfortune {
    fn id(&self) -> &ModId {
        &self.id
    }

    fn call(&mut self, call: Call, world: &Arc<World>) -> Result<CommandBuffer, ModError> {
        let mut orders = CommandBuffer::by(self.id.clone());
        if call == Call::Tick
            && MOMENTS
                .get(self.done)
                .is_some_and(|flag| world.mechanisms.story.flags.contains(*flag))
        {
            let wren = world
                .objects
                .iter()
                .find(|object| &*object.name == "wren")
                .unwrap();
            let (death, exile) = (
                ObjectCommand::Drain(1e6, None),
                ObjectCommand::Place([44.0, 40.0, -60.0].into(), 0.0),
            );
            orders.give(Command::To(world.players[0].body, death.clone()), world)?;
            orders.give(
                Command::To(
                    wren.id,
                    if self.done.is_multiple_of(2) {
                        exile
                    } else {
                        death
                    },
                ),
                world,
            )?;
            self.done += 1;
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

#[test]
fn it_has_no_problems_or_lints_and_passes_its_own_tests() {
    examples::assert_sound_and_passes_its_own_tests(&checkout().join("mods/valley"));
}

#[test]
fn dying_and_losing_the_companion_in_every_water_state_leaves_it_finishable() {
    let misfortune = Misfortune {
        id: "misfortune".parse().unwrap(),
        done: 0,
    };
    let mut game = Playthrough::begin_with(
        &prepare(&library(&[]), ROOM, &[]),
        0,
        1,
        vec![Box::new(misfortune)],
    );
    play(
        &mut game,
        r#"BotUntil(Expert, Won, 1800), Expect(Value("valley:put-back", AtLeast(6))), Expect(Value("valley:catch-ups", AtLeast(6)))"#,
    );
}

#[test]
fn so_does_saving_and_loading_in_each_and_during_the_ending() {
    let mut game = Playthrough::begin(&prepare(&library(&[]), ROOM, &[]), 1, 1);
    for flag in [
        "wound",
        "risen",
        "float",
        "sluice-half",
        "drained",
        "lower-pulled",
        "first-drains",
        "reflood",
        "end-door",
    ] {
        play(
            &mut game,
            &format!(r#"BotUntil(Expert, Flags("{flag}"), 600), Wait(1)"#),
        );
        let bytes = Save::of(&mut game, ROOM.as_ref()).bytes();
        let (again, changes) = Save::read(&bytes, "it").unwrap().resume(game.setup());
        assert_eq!(changes.all().count(), 0);
        game = again;
    }
    play(&mut game, "BotUntil(Expert, Won, 60)");
}

#[test]
fn a_novice_who_keeps_trying_fells_the_warden() {
    let mut game = Playthrough::begin(&prepare(&library(&[]), ROOM, &[]), 0, 1);
    play(
        &mut game,
        r#"BotUntil(Expert, Flags("roused"), 900), BotUntil(Novice, Flags("warden-down"), 600)"#,
    );
    assert!(game.world().mechanisms.story.flags.contains("warden-down"));
}
