//! `nightfalls submit` and `nightfalls records`.

use std::path::PathBuf;

use content::{ModId, Problem, Problems, brief, english, limits, printable};
use library::{Board, HubClient, Installer, Library, Record, Records};
use playthrough::Journal;

use crate::arguments::mods;
use crate::terminal::printing;

#[derive(clap::Args)]
pub struct Submit {
    /// A replay that wins a mod's room
    #[arg(value_name = "FILE.replay")]
    file: PathBuf,
    /// The hub's address
    #[arg(long, value_name = "URL")]
    to: String,
    /// The name on your record; it is remembered
    #[arg(long)]
    name: Option<String>,
}

#[derive(clap::Args)]
pub struct ShowRecords {
    /// As `mod:room`, or `mod@1.0.0:room` for a version other than the newest
    room: String,
    /// The hub's address
    #[arg(long, value_name = "URL")]
    from: String,
    /// Watch the record with this number, or with this replay; its mods aren't installed
    #[arg(long, value_name = "N")]
    watch: Option<String>,
    /// Print the records as a JSON array, with one board for each version of the rules
    #[arg(long, conflicts_with = "watch")]
    json: bool,
}

/// The records are numbered from `first`.
fn in_words(board: &Board, first: usize) -> String {
    let rules = if board.rules == sim::RULES {
        String::new()
    } else {
        format!(", under version {} of the rules", board.rules)
    };
    let line = |(number, record): (usize, &Record)| {
        format!(
            "\n{number:3}. {:>9}  {}",
            brief(&record.time, 12),
            english(&record.holder())
        )
    };
    format!(
        "{}{rules}:{}",
        printable(&board.room),
        String::from_iter((first..).zip(&board.records).map(line))
    )
}

impl Submit {
    pub fn run(self) -> Result<(), Problem> {
        let (hub, shown) = (HubClient::at(&self.to)?, self.file.to_string_lossy());
        let replay = content::read_file(&self.file, limits::RECORD_BYTES)?;
        playthrough::read_win(&replay, &shown)
            .map_err(|error| Problem::error(format!("`{shown}` can't be a record: {error}")))?;
        let author = super::mods::key::for_signing(self.name.as_deref())?;
        let ranked = hub.submit(&replay, &author)?;
        printing::result(&format!(
            "{}\n{}\n{}",
            english(&ranked.in_words()),
            in_words(&ranked.board, 1),
            english(Records::CAVEAT)
        ))
    }
}

impl ShowRecords {
    pub fn run(self, problems: &mut Problems) -> Option<()> {
        let (hub, home) = (
            problems.note(HubClient::at(&self.from))?,
            problems.note(mods::home())?,
        );
        let mut installer = Installer::open(&home, mods::hooks(Default::default()), problems)?;
        installer.extra_indexes = vec![hub.address().into()];
        let boards = problems.note(self.boards(&hub, &installer))?;
        let Some(wanted) = &self.watch else {
            let mut first = 1;
            let each = boards.iter().map(|board| {
                first += board.records.len();
                in_words(board, first - board.records.len()) + "\n"
            });
            return problems.note(match (self.json, boards.is_empty()) {
                (true, _) => printing::json(&boards),
                (false, true) => printing::result("that room has no records yet"),
                (false, false) => {
                    printing::result(&(String::from_iter(each) + &english(Records::CAVEAT)))
                }
            });
        };
        let mut records = (1..).zip(boards.iter().flat_map(|board| &board.records));
        let record = records
            .find(|(number, record)| wanted.parse() == Ok(*number) || record.replay == *wanted);
        let (_, record) = problems.note(record.ok_or_else(|| {
            Problem::error(format!("that room has no record `{wanted}`"))
                .help("leave out `--watch` to list them")
        }))?;
        let (journal, _) = problems.note(
            hub.replay_of(record)
                .and_then(|bytes| Journal::read(&bytes, &record.replay)),
        )?;
        let built_in = Library::built_in(problems);
        let others = journal
            .origin()
            .mods
            .iter()
            .filter(|stamp| built_in.package(&stamp.id).is_none());
        let mut library = installer.borrow(
            &Vec::from_iter(others.map(|stamp| format!("{}@={}", stamp.id, stamp.version))),
            problems,
        )?;
        drop(installer);
        mods::Mods::default().add_cache_and_translations(&mut library);
        let setup = journal.setup(&library, &*problems.note(mods::sandbox())?, problems)?;
        super::replay::watch(&journal, &setup, false, problems)
    }

    /// The latest rules' first.
    fn boards(&self, hub: &HubClient, installer: &Installer) -> Result<Vec<Board>, Problem> {
        let mistyped = || {
            Problem::error(format!("`{}` is not a mod's room", self.room))
                .help("write it as `my-mod:my-room`")
        };
        let (owner, room) = self.room.trim().split_once(':').ok_or_else(mistyped)?;
        let (id, version) = owner
            .split_once('@')
            .map_or((owner, None), |(id, version)| (id, Some(version)));
        let id: ModId = id.to_lowercase().parse().map_err(|_| mistyped())?;
        let built_in = Library::built_in(&mut Problems::ignored());
        let version = match (version, built_in.package(&id)) {
            (Some(version), _) => version.parse().map_err(|_| mistyped())?,
            (None, Some(package)) => package.manifest.version.clone(),
            (None, None) => installer.newest_in(hub.address(), &id)?,
        };
        Ok(hub.records(&id, &version)?.boards_of(&id.qualify(room)))
    }
}
