//! What the title screen offers.

use std::path::PathBuf;

use content::{Problems, brief};
use library::{Home, Library};
use playthrough::Saves;
use sim::Outcome;

use crate::page::{Action, Button, Picture};
use crate::rooms;

/// The Rooms screen has the rest.
const MOST_GAMES: usize = 4;

#[derive(Clone, Debug, Default)]
pub struct Title {
    /// For the unfinished run that was saved last. Its label is the room's name.
    pub latest: Option<Button>,
    /// The built-in ones first.
    pub games: Vec<GameCard>,
}

#[derive(Clone, Debug)]
pub struct GameCard {
    pub name: String,
    pub line: String,
    pub picture: Option<Picture>,
    /// Its first, as `mod:room`.
    pub room: PathBuf,
}

impl Title {
    pub(crate) fn of(home: &Home, library: &Library) -> Self {
        Self {
            games: games(library),
            latest: latest(home, library),
        }
    }
}

pub(crate) fn games(library: &Library) -> Vec<GameCard> {
    let mut packages = library.all();
    packages.sort_by_key(|package| !library.is_built_in(package));
    let games = packages.iter().filter_map(|package| {
        let room = package.room_names().next()?;
        Some(GameCard {
            name: brief(&package.room_title(room), 28),
            line: brief(&package.manifest.description, 130),
            picture: package.picture(),
            room: package.manifest.id.qualify(room).into(),
        })
    });
    games.take(MOST_GAMES).collect()
}

fn latest(home: &Home, library: &Library) -> Option<Button> {
    let mut saved = Vec::from_iter(rooms::paths(home, library, &[]).into_iter().filter_map(
        |(path, _)| {
            Some((
                Saves::of(home, &path)
                    .newest_file()?
                    .metadata()
                    .ok()?
                    .modified()
                    .ok()?,
                path,
            ))
        },
    ));
    saved.sort();
    saved.into_iter().rev().find_map(|(_, path)| {
        let unheard = &mut Problems::ignored();
        Saves::of(home, &path)
            .offers(unheard)
            .first()
            .filter(|offer| offer.save.outcome() == Outcome::Playing)?;
        Some(Button::new(
            brief(&library.room(&path, unheard)?.name, 28),
            Action::Continue(path),
        ))
    })
}
