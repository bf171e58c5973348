//! Replays and saves. An input is the CBOR within one, since a checksum stops any change outside that.

use std::io::{Read, Write};

use flate2::Compression;
use playthrough::{Journal, ReplayPlayer, Save};

use crate::games::{GAMES, moments, play};
use crate::{Reader, mangling};

pub const REPLAYS: Reader = Reader {
    name: "replays",
    samples: || {
        let fresh = moments(|_, playthrough| unpacked(&playthrough.journal().bytes()));
        let resumed = moments(|game, playthrough| {
            let (mut playthrough, _) = Save::of(playthrough, "room".as_ref()).resume(&GAMES[game]);
            play(&mut playthrough, 0.5);
            unpacked(&playthrough.journal().bytes())
        });
        fresh
            .into_iter()
            .step_by(3)
            .chain(resumed.into_iter().step_by(3))
            .collect()
    },
    mangle: mangling::cbor,
    read: |plain| replay(plain).is_some(),
};

pub const SAVES: Reader = Reader {
    name: "saves",
    samples: || moments(|_, playthrough| unpacked(&Save::of(playthrough, "room".as_ref()).bytes())),
    mangle: mangling::cbor,
    read: |plain| resume(plain).is_some(),
};

fn replay(plain: &[u8]) -> Option<()> {
    let mut entries = plain;
    ciborium::from_reader::<ciborium::Value, _>(&mut entries).ok()?;
    let opening = &plain[..plain.len() - entries.len()];
    let file = [
        b"Night Falls replay 1\n".into(),
        packed(opening),
        packed(entries),
    ]
    .concat();
    let (journal, _) = Journal::read(&file, "it").ok()?;
    let setup = GAMES
        .iter()
        .find(|game| game.origin.mods == journal.origin().mods)?;
    let (mut replaying, mut playthrough) = ReplayPlayer::begin(&journal, setup);
    (0..90)
        .map_while(|_| replaying.step(&mut playthrough))
        .count();
    playthrough.frame();
    Some(())
}

fn resume(plain: &[u8]) -> Option<()> {
    let file = [b"Night Falls save 1\n".into(), packed(plain)].concat();
    let save = Save::read(&file, "it").ok()?;
    let setup = GAMES.iter().find(|game| game.layout.name == save.title)?;
    play(&mut save.resume(setup).0, 0.5);
    Some(())
}

fn packed(plain: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), Compression::none());
    let packed = packer.write_all(plain).and_then(|()| packer.finish());
    packed.expect("memory takes any bytes")
}

fn unpacked(file: &[u8]) -> Vec<u8> {
    let (body, mut plain) = (file.splitn(2, |byte| *byte == b'\n').last(), Vec::new());
    let read = flate2::read::MultiGzDecoder::new(body.unwrap_or_default()).read_to_end(&mut plain);
    read.expect("it was just written");
    plain
}
