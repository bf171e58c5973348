//! What comes over the network: messages of every sort, and a host's world.

use sim::{Cells, Frame, Gaze, Input, Sim};

use crate::games::{GAMES, moments};
use crate::{Reader, mangling};

pub const MESSAGES: Reader = Reader {
    name: "messages",
    samples: || net::probe::samples(GAMES[0].origin.clone()),
    mangle: mangling::raw,
    read: net::probe::read,
};

pub const WORLDS: Reader = Reader {
    name: "worlds",
    samples: || {
        moments(|game, playthrough| {
            let cells = playthrough.world().cells(&GAMES[game].layout);
            postcard::to_stdvec(&(game, cells)).expect("plain values can be written")
        })
    },
    mangle: mangling::raw,
    read: |bytes| predict(bytes).is_some(),
};

/// As a guest does with each world that it is sent.
fn predict(bytes: &[u8]) -> Option<()> {
    let (game, cells): (usize, Cells) = postcard::from_bytes(bytes).ok()?;
    let setup = GAMES.get(game)?;
    let mut sim = Sim::of_cells(
        &cells,
        &setup.layout,
        setup.catalogue.clone(),
        &setup.cache,
        None,
    )?;
    let mut input = Input::idle(Gaze::default());
    (input.stick.y, input.pressed.0) = (1.0, u64::MAX);
    for _ in 0..10 {
        sim.predict(0, &input);
    }
    Frame::of(sim.world(), 0).map(drop)
}
