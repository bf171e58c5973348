//! Turning a run that was just played into one of a mod's tests.

use std::path::Path;

use content::{ModId, Problem, Problems, quoted};
use library::Library;
use playthrough::{Inputs, Playthrough, Progress, Setup};
use sandbox::Sandbox;
use sim::World;

use crate::text::notation;

pub struct RecordedTest {
    room: String,
    /// How the run stood at its end, as a script's steps.
    steps: Vec<String>,
    pub replay: Vec<u8>,
}

impl RecordedTest {
    /// Plays `inputs` in `room` as the tests of the mod `owner` are played, so what it expects is what a test will find.
    pub fn of(
        inputs: &Inputs,
        (room, owner): (&str, &ModId),
        library: &Library,
        sandbox: &Sandbox,
        progress: &Progress,
    ) -> Result<Self, Problem> {
        let mut problems = Problems::default();
        let setup = problems.unless_errors(|problems| {
            let mut room = library.room(Path::new(room), problems)?;
            room.run_with(owner);
            Setup::prepare(&room, library, sandbox, problems)
        });
        let mut run = Playthrough::begin(&setup.ok_or_else(|| problems.first())?, inputs.seed(), 1);
        progress.expect(inputs.until.0);
        inputs.rerun(&mut run, |_| {
            progress.advance();
            !progress.is_cancelled()
        });
        if let Some(fault) = run.world().mods.faults.first() {
            return Err(
                Problem::error(format!("in that run, {fault}")).help("mend that, and play again")
            );
        }
        Ok(Self {
            room: room.into(),
            steps: expectations(run.world(), owner),
            replay: run.journal().bytes(),
        })
    }

    /// Its file, where its replay is beside it as `replay`.
    pub fn text(&self, replay: &str) -> String {
        let steps: String = self
            .steps
            .iter()
            .map(|step| format!("        Expect({step}),\n"))
            .collect();
        format!(
            "(\n    room: {},\n    inputs: {},\n    script: [\n{steps}    ],\n)\n",
            quoted(&self.room),
            quoted(replay)
        )
    }
}

fn expectations(world: &World, owner: &ModId) -> Vec<String> {
    /// In one list.
    const MOST_FLAGS: usize = 32;
    let mut all = vec![
        format!("{:?}", world.outcome),
        format!("Room({})", quoted(&world.room_id)),
    ];
    let life = world.body_of(0).and_then(|body| body.life.as_ref());
    all.extend(life.map(|life| {
        format!(
            "Health(\"player\", Is({}))",
            notation::number(life.health.now)
        )
    }));
    let flags = Vec::from_iter(world.mechanisms.story.flags.iter().map(String::as_str));
    all.extend(
        flags
            .chunks(MOST_FLAGS)
            .map(|flags| format!("Flags({})", quoted(&flags.join(" ")))),
    );
    let values = world.mods.values.get(owner).into_iter().flatten();
    all.extend(
        values
            .map(|(name, value)| format!("Value({}, Is({value:?}))", quoted(&owner.qualify(name)))),
    );
    all
}
