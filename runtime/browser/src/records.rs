//! The Records screen: the fastest wins of one room on a hub, and the player's own, which they can send there.

use std::sync::Arc;

use content::{Problem, brief, message, text};
use library::{Author, Board, Home, HubClient, Record, Records};

use crate::page::{Action, Button, Details, HubRoom, Row};

/// A run that could be a record.
pub(crate) struct Win {
    /// `mod:room`, where it began.
    pub room: String,
    pub seconds: f64,
    pub replay: Arc<[u8]>,
}

pub(crate) struct RoomRecords {
    pub room: HubRoom,
    hub: HubClient,
    /// The latest rules' first.
    boards: Vec<Board>,
}

impl RoomRecords {
    pub fn fetch(room: HubRoom) -> Result<Self, Problem> {
        let hub = HubClient::at(&room.index)?;
        let boards = hub
            .records(&room.id, &room.version)?
            .boards_of(&room.name());
        Ok(Self { room, hub, boards })
    }

    /// Gives the hub's verdict in words, and the key of the row to select. An empty `name` is the one that is kept.
    pub fn submit(
        &mut self,
        win: &Win,
        name: &str,
        home: &Home,
    ) -> Result<(String, String), Problem> {
        let name = Some(name).filter(|name| !name.trim().is_empty());
        if name.is_none() && kept_name(home).is_none() {
            return Err(Problem::error(text!("Type your name first.")));
        }
        let ranked = self
            .hub
            .submit(&win.replay, &Author::find_or_make(home, name)?.0)?;
        let own = ranked
            .rank
            .and_then(|rank| ranked.board.records.get(rank.checked_sub(1)?));
        let answer = (
            ranked.in_words(),
            own.map(|record| record.replay.clone()).unwrap_or_default(),
        );
        self.boards
            .retain(|board| board.rules != ranked.board.rules);
        self.boards.insert(0, ranked.board);
        Ok(answer)
    }

    fn each(&self) -> impl Iterator<Item = (&Board, usize, &Record)> {
        self.boards.iter().flat_map(|board| {
            board
                .records
                .iter()
                .zip(1..)
                .map(move |(record, rank)| (board, rank, record))
        })
    }

    pub fn rows(&self) -> Vec<Row> {
        let rows = self.each().map(|(board, rank, record)| {
            let name = match board.rules == sim::RULES {
                true => message::verbatim(&format!("{rank}.  {}", brief(&record.time, 12))),
                false => text!("$time, under other rules", time = brief(&record.time, 12)),
            };
            Row {
                group: None,
                key: record.replay.clone(),
                name,
                note: record.holder(),
                picture: None,
            }
        });
        rows.collect()
    }

    /// `win` is offered if it is of this room.
    pub fn details(
        &self,
        selected: Option<&str>,
        win: Option<&Win>,
        (typed, home): (&str, &Home),
    ) -> Details {
        let mut details = Details {
            heading: text!("Records of $room", room = brief(&self.room.title, 40)),
            ..Details::default()
        };
        if let Some(win) = win.filter(|win| win.room == self.room.name()) {
            details.lines.push(text!(
                "Your win took $time.",
                time = playthrough::clock(win.seconds)
            ));
            details
                .buttons
                .push(Button::new(text!("Submit my time"), Action::Submit));
            details.lines.push(text!("Submitting sends your replay, your name and your public key to $hub, for anyone to see.", hub = message::verbatim(&self.hub.to_string())));
            details.lines.push(
                match Some(brief(typed.trim(), 40))
                    .filter(|name| !name.is_empty())
                    .or_else(|| kept_name(home))
                {
                    Some(name) => text!(
                        "Your name is $name, unless you type another.",
                        name = message::verbatim(&name)
                    ),
                    None => text!("Type your name first.").into(),
                },
            );
        }
        match self
            .each()
            .find(|(.., record)| Some(&*record.replay) == selected)
        {
            Some((.., record)) => {
                details.buttons.push(Button::new(
                    text!("Watch"),
                    Action::Watch(record.replay.clone()),
                ));
                details.lines.push(text!(
                    "$holder won in $time, on $day.",
                    holder = record.holder(),
                    time = brief(&record.time, 12),
                    day = brief(record.date.get(..10).unwrap_or_default(), 10)
                ));
            }
            None => details.lines.push(text!("It has no records yet.").into()),
        }
        details.lines.push(Records::CAVEAT.into());
        details
    }
}

fn kept_name(home: &Home) -> Option<String> {
    Some(Author::find(home).ok()??.name().to_owned()).filter(|name| !name.is_empty())
}

/// For a room that no hub is known to have.
pub(crate) fn without_a_hub() -> Details {
    let line = text!(
        "Hubs keep records, and this room isn't from one. Choose a room under Browse to see its records."
    );
    Details {
        heading: text!("No records").into(),
        lines: vec![line.into()],
        ..Details::default()
    }
}
