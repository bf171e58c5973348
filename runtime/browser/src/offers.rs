//! The Browse screen: what the indexes have, newest first.

use std::collections::BTreeMap;
use std::sync::mpsc::Sender;
use std::sync::{Arc, OnceLock};

use content::{Task, brief, catch_panic, message, text};
use library::{Found, HubClient, Provenance};

use crate::mods::{LINE, ModLists, NAME, pair, propose};
use crate::page::{Action, Button, Details, HubRoom, Job, Page, Picture, Row};
use crate::search::TrigramIndex;

/// Rows that are listed at first. There are twice as many each time that the selection nears the end.
const BATCH: usize = 6 * Page::ROWS;
/// That get a button of their own.
const MOST_ROOMS: usize = 4;

pub(crate) struct Offers {
    found: Vec<Found>,
    places: BTreeMap<String, usize>,
    index: TrigramIndex,
    /// The pictures that have been asked for, by place. Each is filled when it comes.
    pictures: BTreeMap<usize, Arc<OnceLock<Picture>>>,
}

impl Offers {
    pub fn of(mut found: Vec<Found>) -> Self {
        found.sort_by(|one, other| other.blurb.published.cmp(&one.blurb.published));
        Self {
            places: found
                .iter()
                .map(|found| found.terms.id.to_string())
                .zip(0..)
                .collect(),
            index: TrigramIndex::of(found.iter().map(Found::searched_text).collect()),
            pictures: BTreeMap::new(),
            found,
        }
    }

    /// The rows that match, and whether there are more. `acts` is told when a picture has come.
    pub fn rows(
        &mut self,
        (search, selected): (&str, &str),
        installed: &ModLists,
        acts: &Sender<Action>,
    ) -> (Vec<Row>, bool) {
        let (selected, mut most) = (self.places.get(selected), BATCH);
        let mut places = self.index.find(search, most + 1);
        while places.len() > most && selected >= places.get(most - 2 * Page::ROWS) {
            most *= 2;
            places = self.index.find(search, most + 1);
        }
        let has_more = places.len() > most;
        places.truncate(most);
        let shown = places
            .chunks(Page::ROWS)
            .find(|page| selected.is_none_or(|selected| page.contains(selected)));
        for place in shown.unwrap_or_default() {
            self.fetch_picture(*place, acts);
        }
        (
            places
                .into_iter()
                .map(|place| self.row(place, installed))
                .collect(),
            has_more,
        )
    }

    fn row(&self, place: usize, installed: &ModLists) -> Row {
        let Found {
            terms,
            blurb,
            is_a_stranger,
            ..
        } = &self.found[place];
        let state = match installed.find(terms.id.as_ref()) {
            Some(_) if *is_a_stranger => text!("other source").into(),
            Some(listed) if listed.version < terms.version => text!("update").into(),
            Some(_) => text!("installed").into(),
            None => blurb
                .authors
                .first()
                .map(|author| text!("by $author", author = message::verbatim(&brief(author, 20))))
                .unwrap_or_default(),
        };
        let version = brief(&terms.version.to_string(), NAME);
        let note = message::format(
            "$version $state",
            &[("version", &version), ("state", &state)],
        );
        Row {
            group: None,
            key: terms.id.to_string(),
            name: brief(&terms.name, NAME),
            note,
            picture: self.picture(place),
        }
    }

    fn picture(&self, place: usize) -> Option<Picture> {
        let fetched = self
            .pictures
            .get(&place)
            .and_then(|slot| slot.get().cloned());
        fetched.or_else(|| self.found[place].picture_at_hand())
    }

    /// On a thread of its own, so that a silent server holds up nothing.
    fn fetch_picture(&mut self, place: usize, acts: &Sender<Action>) {
        const FETCHING: &str = "fetching a picture";
        if !self.found[place].has_a_picture_to_fetch() || self.pictures.contains_key(&place) {
            return;
        }
        let (slot, found, acts) = (
            self.pictures.entry(place).or_default().clone(),
            self.found[place].clone(),
            acts.clone(),
        );
        Task::spawn(FETCHING, move || {
            match catch_panic(FETCHING, || found.picture()) {
                Ok(Some(picture)) => {
                    _ = slot.set(picture);
                    _ = acts.send(Action::Redraw);
                }
                Ok(None) => {}
                Err(bug) => _ = acts.send(Action::Report(bug.message)),
            }
        });
    }

    pub fn details(&self, id: &str, installed: &ModLists) -> Details {
        let Some(&place) = self.places.get(id) else {
            return Details::default();
        };
        let found = &self.found[place];
        let label = match installed.find(id) {
            Some(_) if found.is_a_stranger => text!("Replace yours"),
            Some(listed) if listed.version < found.terms.version => text!("Update"),
            Some(listed) if listed.problem.is_some() => text!("Install again"),
            Some(_) => return installed.details(id),
            None => text!("Install"),
        };
        // With a range, so that no folder of that name is taken for it.
        let range = if found.is_a_stranger {
            found.terms.version.to_string()
        } else {
            "*".into()
        };
        let stranger = text!(
            "Your $id is from somewhere else, so this may be someone else's mod.",
            id
        );
        Details {
            heading: pair(&found.terms.name, &found.terms.version.to_string()),
            picture: self.picture(place),
            lines: lines(found),
            warnings: Vec::from_iter(found.is_a_stranger.then_some(stranger)),
            buttons: [propose(label, Job::Install(vec![format!("{id}@{range}")]))]
                .into_iter()
                .chain(room_buttons(found))
                .collect(),
        }
    }
}

/// For a search that finds nothing. It may be the address of an index.
pub(crate) fn for_an_address(typed: &str) -> Details {
    let looks_like_one = typed.contains(['.', ':']) && !typed.trim().contains(' ');
    match HubClient::at(typed).ok().filter(|_| looks_like_one) {
        Some(hub) => Details {
            heading: text!("Add this index?").into(),
            lines: vec![
                message::verbatim(&brief(&hub.to_string(), LINE)),
                text!("Its mods will be listed here. Nothing is installed until you choose it.")
                    .into(),
            ],
            buttons: vec![Button::new(
                text!("Add"),
                Action::AddIndex(hub.address().into()),
            )],
            ..Details::default()
        },
        None => Details {
            heading: text!("Nothing matches").into(),
            lines: vec![text!("To add a hub or an index, type or paste its address.").into()],
            ..Details::default()
        },
    }
}

fn lines(
    Found {
        terms,
        blurb,
        key,
        source,
        ..
    }: &Found,
) -> Vec<String> {
    let list = |names: &[String]| {
        (!names.is_empty()).then(|| message::verbatim(&brief(&names.join(", "), LINE)))
    };
    let needs = Vec::from_iter(
        terms
            .depends
            .iter()
            .map(|(id, range)| format!("{id} {range}").replace('^', "")),
    );
    let lines = [
        Some(brief(&terms.description, LINE)),
        list(&blurb.authors).map(|authors| text!("By $authors", authors)),
        list(&blurb.tags).map(|tags| text!("Tags: $tags", tags)),
        list(&needs).map(|mods| text!("Needs $mods", mods)),
        Some(blurb.day())
            .filter(|day| !day.is_empty())
            .map(|day| text!("Published on $day", day)),
        Some(text!(
            "From $source",
            source = brief(&source.to_string(), LINE)
        )),
        (*source != Provenance::Examples).then(|| library::signed_in_words(key.as_ref())),
    ];
    lines.into_iter().flatten().collect()
}

fn room_buttons(found: &Found) -> Vec<Button> {
    let index = match &found.source {
        Provenance::Index(index) => index.clone(),
        _ => String::new(),
    };
    let room = |listed: &library::RoomName| HubRoom {
        title: listed.title.clone(),
        index: index.clone(),
        id: found.terms.id.clone(),
        version: found.terms.version.clone(),
        room: listed.name.clone(),
    };
    let rooms = &found.blurb.rooms;
    let plays = rooms.iter().take(MOST_ROOMS).map(|listed| {
        let label = match rooms.len() {
            1 => text!("Play").into(),
            _ => text!("Play $room", room = brief(&listed.title, 24)),
        };
        Button::new(label, Action::Try(room(listed)))
    });
    let records = rooms.first().filter(|_| found.source.index_url().is_some());
    plays
        .chain(
            records.map(|listed| Button::new(text!("Records"), Action::ShowRecords(room(listed)))),
        )
        .collect()
}
