//! A short, seeded round of what `script/fuzz` does at length, and all that it has ever found.
#![cfg(test)]

use std::path::{Path, PathBuf};

use fuzz::{Dice, READERS};

const ROUNDS: u64 = 100;

/// Each file's name begins with its reader's. The folder is there only once something has been found.
fn found_for(reader: &str) -> impl Iterator<Item = PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("found");
    let files = folder.read_dir().into_iter().flatten().map(Result::unwrap);
    files
        .filter(move |file| file.file_name().to_string_lossy().starts_with(reader))
        .map(|file| file.path())
}

#[test]
fn every_reader_accepts_or_refuses_whatever_it_is_given_and_what_it_accepts_can_be_played() {
    for reader in READERS {
        for file in found_for(reader.name) {
            println!("{}", file.display());
            (reader.read)(&std::fs::read(file).unwrap());
        }
        let samples = (reader.samples)();
        let accepted = (0..ROUNDS).filter(|seed| {
            println!("{}, seed {seed}", reader.name);
            let dice = &mut Dice::new(*seed);
            let sample = dice.pick(&samples).unwrap().clone();
            (reader.read)(&(0..=seed % 3).fold(sample, |bytes, _| (reader.mangle)(&bytes, dice)))
        });
        let accepted = accepted.count() as u64;
        assert!(
            (1..ROUNDS).contains(&accepted),
            "{} accepted {accepted}, so only one way was tried",
            reader.name
        );
    }
}
