//! A room full of enemies of two kinds, all in the camera's view.

use std::sync::Arc;

use content::{Catalogue, Problem, Problems, Room, Source};
use library::Library;
use playthrough::{Playthrough, Setup};
use sandbox::Sandbox;
use sim::Frame;

const KINDS: [&str; 2] = ["base:corruption", "serpent:penitent"];

pub fn of(count: usize) -> Result<(Arc<Catalogue>, Frame), Problem> {
    let side = count.isqrt() + 1;
    let enemies = (0..count).map(|id| {
        let [x, z] = [id % side, id / side].map(|place| place as f32 / side as f32);
        let (kind, x, z) = (KINDS[id % 2], 12.0 * x - 6.0, -10.0 - 12.0 * z);
        format!(r#"(id: "{id}", kind: "{kind}", at: ({x}, 0, {z})),"#)
    });
    let text = format!(
        r#"(format: 1, name: "Horde", mods: {{ "base": "1", "serpent": "1" }}, objects: [(id: "start", kind: "base:start", at: (0, 0, 0)), {}])"#,
        enemies.collect::<String>()
    );
    let (sandbox, problems) = (Sandbox::new(None)?, &mut Problems::default());
    let setup = problems.unless_errors(|problems| {
        let room = Room::read(
            Source::parse("horde".into(), text.as_bytes(), problems)?,
            problems,
        )?;
        Setup::prepare(&room, &Library::built_in(problems), &sandbox, problems)
    });
    let setup = setup.ok_or_else(|| problems.first())?;
    Ok((
        setup.catalogue.clone(),
        Playthrough::begin(&setup, 0, 1).frame(),
    ))
}
