//! Ranking wins.

use std::path::{Path, PathBuf};

use content::{ModId, Problem};
use library::hub_api::Ranked;
use library::{AuthorKey, Board, Listing, Record, Records, Signer};
use semver::Version;
use sim::Tick;

use super::Store;
use super::mods::write;
use crate::refusal::Refusal;
use crate::vetting::VettedWin;

/// Players' records on one board. The author's proof is kept besides.
const MOST_RECORDS: usize = 50;

fn record_of(win: &VettedWin) -> Record {
    Record {
        name: String::new(),
        key: None,
        is_authors: true,
        ticks: win.ticks,
        time: playthrough::clock(Tick(win.ticks).seconds()),
        date: library::now(),
        replay: format!(
            "{}-{}-{}.replay",
            win.id,
            win.version,
            &blake3::hash(&win.replay).to_hex()[..20]
        ),
    }
}

fn board_for<'a>(records: &'a mut Records, win: &VettedWin) -> &'a mut Board {
    let (room, boards) = (win.id.qualify(&win.room), &mut records.boards);
    let place = boards
        .iter()
        .position(|board| board.room == room && board.rules == win.rules)
        .unwrap_or_else(|| {
            boards.push(Board {
                room,
                rules: win.rules,
                records: Vec::new(),
            });
            boards.len() - 1
        });
    &mut boards[place]
}

/// Writes the list, and then removes the replays that it no longer names.
fn replace(file: &Path, records: &Records, dropped: &[Record]) -> Result<(), Problem> {
    records.write(file)?;
    for record in dropped {
        // One that stays costs only disk space.
        _ = std::fs::remove_file(file.with_file_name(&record.replay));
    }
    Ok(())
}

impl Store {
    pub(super) fn records_file(&self, id: &ModId, version: &Version) -> PathBuf {
        self.folder
            .join(Records::FOLDER)
            .join(Records::file_name(id, version))
    }

    /// Begins a new version's records with the proofs that came with it.
    pub(super) fn enter_proofs(
        &self,
        listing: &Listing,
        proofs: Vec<VettedWin>,
    ) -> Result<(), Problem> {
        let (file, mut records) = (
            self.records_file(&listing.terms.id, &listing.terms.version),
            Records::default(),
        );
        self.set_aside(&file)?;
        for proof in &proofs {
            let record = record_of(proof);
            write(&file.with_file_name(&record.replay), &proof.replay)?;
            board_for(&mut records, proof).records.push(record);
        }
        if proofs.is_empty() {
            Ok(())
        } else {
            records.write(&file)
        }
    }

    /// Each player keeps only their fastest.
    pub(crate) fn rank(
        &mut self,
        win: &VettedWin,
        name: String,
        signer: &Signer,
    ) -> Result<Ranked, Refusal> {
        let _turn = self.begin_change_by(signer)?;
        let stored = self.mods.get(&win.id);
        if !win.is_built_in
            && !stored.is_some_and(|stored| {
                stored
                    .listed()
                    .any(|listing| listing.terms.version == win.version)
            })
        {
            return Err(Refusal::NotFound(format!("`{}` {}", win.id, win.version)));
        }
        let record = Record {
            name,
            key: Some(signer.key.clone()),
            is_authors: stored.is_some_and(|stored| stored.is_owned_by(signer)),
            ..record_of(win)
        };
        let file = self.records_file(&win.id, &win.version);
        let mut records = Records::read(&file)?;
        let board = board_for(&mut records, win);
        let is_own = |other: &Record| other.key.as_ref().is_some_and(|key| signer.speaks_for(key));
        if board
            .records
            .iter()
            .any(|other| other.replay == record.replay && !is_own(other))
        {
            return Err(Refusal::Duplicate);
        }
        let mut dropped = Vec::new();
        let is_better = board
            .records
            .iter()
            .all(|other| !is_own(other) || record.ticks < other.ticks);
        if is_better {
            dropped.extend(board.records.extract_if(.., |other| is_own(other)));
            board.records.insert(
                board
                    .records
                    .partition_point(|other| other.ticks <= record.ticks),
                record.clone(),
            );
            let mut players = 0;
            dropped.extend(board.records.extract_if(.., |other| {
                players += usize::from(other.key.is_some());
                other.key.is_some() && players > MOST_RECORDS
            }));
        }
        let rank = board
            .records
            .iter()
            .position(|other| other.replay == record.replay)
            .map(|place| place + 1);
        let ranked = Ranked {
            time: record.time,
            rank,
            version: win.version.clone(),
            board: board.clone(),
        };
        if is_better && rank.is_some() {
            write(&file.with_file_name(&record.replay), &win.replay)?;
            replace(&file, &records, &dropped)?;
            self.write_page(&win.id)?;
        }
        self.note_succession(signer)?;
        Ok(ranked)
    }

    /// Takes all of a key's records away, and gives how many there were.
    pub(super) fn strike_records(&self, key: &AuthorKey) -> Result<usize, Problem> {
        let files = self
            .folder
            .join(Records::FOLDER)
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        let mut count = 0;
        for file in Vec::from_iter(
            files.filter(|file| file.extension().is_some_and(|ending| ending == "json")),
        ) {
            let (mut records, mut dropped) = (Records::read(&file)?, Vec::new());
            for board in &mut records.boards {
                dropped.extend(
                    board
                        .records
                        .extract_if(.., |record| record.key.as_ref() == Some(key)),
                );
            }
            if !dropped.is_empty() {
                replace(&file, &records, &dropped)?;
            }
            count += dropped.len();
        }
        Ok(count)
    }
}
