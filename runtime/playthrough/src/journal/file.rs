//! A journal as a replay's file: its opening, and then its pages. It can be written as play goes
//! on, and whatever is there after a crash can be read.

use std::path::Path;

use content::{Problem, limits, read_file, write_file};
use sim::{MOST_PLAYERS, Tick};

use super::entry::{self, Entries, Entry, FULL_PAGE_BYTES, PAGE_BYTES};
use super::packing::{REPLAY, UnpackError, pack, unpack, unpack_one};
use super::{Journal, JournalStart, Page};

/// Unpacked, over a whole replay.
const BYTES_A_TICK: u64 = 1 << 10;

/// Why a replay ends before its run did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Truncation {
    Cut,
    Damaged,
    TooLong,
}

impl Journal {
    /// What its file begins with.
    pub(crate) fn head(&self) -> Vec<u8> {
        [REPLAY.heading(), pack([&self.opening])].concat()
    }

    pub(crate) fn page_count(&self) -> usize {
        self.pages.len()
    }

    pub(crate) fn pages_from(&self, first: usize) -> Vec<u8> {
        let pages = (first..self.pages.len()).map(|index| &*self.pages[index].bytes);
        pages.collect::<Vec<_>>().concat()
    }

    /// What its file ends with.
    pub(crate) fn tail(&self) -> Vec<u8> {
        pack(self.open.iter().chain([&Entry::End]))
    }

    pub fn bytes(&self) -> Vec<u8> {
        [self.head(), self.pages_from(0), self.tail()].concat()
    }

    /// Whether [`Journal::write`] could, and would replace nothing but another replay.
    pub fn check_writable(path: &Path) -> Result<(), Problem> {
        content::check_writable(path).map_err(|error| unwritable(path, &error))?;
        let old = path
            .is_file()
            .then(|| read_file(path, limits::RECORD_BYTES))
            .transpose()?;
        REPLAY
            .body(&old.unwrap_or_default(), &path.to_string_lossy())
            .map(drop)
            .map_err(|problem| problem.help("the file wasn't overwritten; give another name"))
    }

    pub fn write(&self, path: &Path) -> Result<(), Problem> {
        write_file(path, &self.bytes()).map_err(|error| unwritable(path, &error))
    }

    pub fn open(path: &Path) -> Result<(Self, Option<Truncation>), Problem> {
        Self::read(
            &read_file(path, limits::RECORD_BYTES)?,
            &path.to_string_lossy(),
        )
    }

    /// As much as can be played. `shown` is its file's name, for messages.
    pub fn read(bytes: &[u8], shown: &str) -> Result<(Self, Option<Truncation>), Problem> {
        let mut rest = REPLAY.body(bytes, shown)?;
        let reason = match unpack_one::<JournalStart>(&mut rest) {
            Ok(opening) if opening.is_valid() => {
                let mut journal = Self::new(opening);
                let truncation = journal.read_pages(rest).err();
                return Ok((journal, truncation));
            }
            Err(UnpackError::Cut) => "is cut off",
            Err(UnpackError::TooLarge) => &UnpackError::too_large(),
            _ => "is damaged",
        };
        Err(Problem::error(format!(
            "the replay `{shown}` {reason} before its first tick, so there is nothing to play"
        )))
    }

    fn read_pages(&mut self, mut rest: &[u8]) -> Result<(), Truncation> {
        let latest = self.begins().after(limits::REPLAY_SECONDS);
        let (mut unpacked, mut with_imports) = (0, 0);
        loop {
            let packed = rest;
            let (plain, flaw) = unpack(&mut rest, FULL_PAGE_BYTES);
            let Entries {
                entries,
                is_whole,
                bytes,
            } = entry::read(&plain);
            let is_last = entries.last() == Some(&Entry::End);
            let ticks = entries.iter().map(|entry| match entry {
                Entry::Play(ticks, _) => u64::from(*ticks),
                _ => 0,
            });
            let ends = Tick(self.ends.0 + ticks.sum::<u64>());
            unpacked += bytes;
            with_imports += plain.len() as u64 - bytes.min(plain.len() as u64);
            let is_padded = unpacked
                > PAGE_BYTES + BYTES_A_TICK.saturating_mul(ends.0 - self.begins().0)
                || !self.imports.take_in(&entries, &mut with_imports);
            match flaw {
                _ if ends > latest && flaw.is_none() => return Err(Truncation::TooLong),
                _ if is_padded => return Err(Truncation::Damaged),
                None if is_whole && !is_last && ends > self.ends => {
                    let bytes = packed[..packed.len() - rest.len()].into();
                    self.pages.push_back(Page { bytes, ends });
                    self.ends = ends;
                }
                None | Some(UnpackError::Cut)
                    if ends <= latest && (flaw.is_some() || is_whole && is_last) =>
                {
                    (self.open, self.ends) = (entries, ends);
                    self.open.retain(|entry| *entry != Entry::End);
                    return match flaw {
                        Some(_) => Err(Truncation::Cut),
                        None if rest.is_empty() => Ok(()),
                        None => Err(Truncation::Damaged),
                    };
                }
                _ => return Err(Truncation::Damaged),
            }
        }
    }
}

fn unwritable(path: &Path, error: &std::io::Error) -> Problem {
    Problem::error(format!(
        "can't write the replay `{}`: {error}",
        path.display()
    ))
}

impl JournalStart {
    fn is_valid(&self) -> bool {
        self.players <= MOST_PLAYERS
            && self.origin.is_valid()
            && self
                .resumed
                .iter()
                .all(|resumed| resumed.progress.is_valid())
    }
}

impl Truncation {
    /// A cut is a warning, as a crash leaves one. `journal` is what could be read of the file `shown`.
    pub fn problem(self, journal: &Journal, shown: &str) -> Problem {
        let (tick, seconds) = (journal.ends.0, journal.ends.seconds());
        let told = |how| {
            format!(
                "the replay `{shown}` {how} after tick {tick} ({seconds:.2} s), and plays up to there"
            )
        };
        match self {
            Self::Cut => Problem::warning(told("is cut off")),
            Self::Damaged => Problem::error(told("is damaged")),
            Self::TooLong => Problem::error(told("passes the limit of a week")),
        }
    }
}
