//! The Rooms screen: the rooms of every mod at hand, and the player's own.

use std::path::{Path, PathBuf};

use content::{Problems, Source, brief, text};
use library::{Home, Library};

use crate::page::{Action, Button, Details, Job, Picture, Row};
use crate::proofs::{Proof, Proofs};
use crate::thumbnails::Thumbnails;

pub(crate) struct Listing {
    /// A file, or `mod:room`.
    pub path: PathBuf,
    pub name: String,
    /// The name of its mod, or its file.
    from: String,
    is_in_a_mod: bool,
    /// Whether the players come to it in the course of a game that begins in another room.
    pub is_later_part: bool,
    /// Its mod's description, or its file's path.
    about: String,
    /// What to install before it can be played, as `mod install` takes them.
    pub lacks: Vec<String>,
    /// Changes when its picture or its proof might.
    fingerprint: String,
    proof: Option<Proof>,
    /// Its mod's picture, which is shown until its own is drawn.
    cover: Option<Picture>,
}

/// In the order that they are offered after a win. `extra` rooms are listed if they aren't anyway.
pub(crate) fn all(home: &Home, library: &Library, extra: &[&Path]) -> Vec<Listing> {
    paths(home, library, extra)
        .into_iter()
        .filter_map(|(path, from)| Listing::of(path, &from, library))
        .collect()
}

/// The same, unread: each with the name of its mod or its file.
pub(crate) fn paths(home: &Home, library: &Library, extra: &[&Path]) -> Vec<(PathBuf, String)> {
    let packages = library.all();
    let of_mods = packages.iter().flat_map(|package| {
        package.room_names().map(|room| {
            (
                package.manifest.id.qualify(room).into(),
                package.manifest.name.clone(),
            )
        })
    });
    let mut files = own(home);
    files.extend(
        extra
            .iter()
            .filter(|path| path.is_file())
            .map(PathBuf::from),
    );
    let mut seen = std::collections::BTreeSet::new();
    files.retain(|file| file.canonicalize().is_ok_and(|whole| seen.insert(whole)));
    let files = files.into_iter().map(|file| {
        let name = file
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        (file, name)
    });
    of_mods.chain(files).collect()
}

/// Those in the user's `rooms` folder, and those that the editor had open lately.
fn own(home: &Home) -> Vec<PathBuf> {
    let entries = home
        .data
        .join("rooms")
        .read_dir()
        .into_iter()
        .flatten()
        .flatten();
    let mut files: Vec<_> = entries
        .map(|entry| entry.path())
        .filter(|path| path.extension().is_some_and(|e| e == "ron"))
        .collect();
    files.sort();
    let editor = Source::open(&home.editor_preferences(), &mut Problems::ignored());
    let recent = editor.and_then(|source| source.top().get("recent")?.read::<Vec<PathBuf>>().ok());
    files.extend(recent.unwrap_or_default());
    files
}

impl Listing {
    /// `None` for a file that is no room.
    fn of(path: PathBuf, from: &str, library: &Library) -> Option<Self> {
        let room = library.room(&path, &mut Problems::ignored())?;
        let mut hasher = blake3::Hasher::new();
        hasher.update(env!("CARGO_PKG_VERSION").as_bytes());
        hasher.update(room.source.text().as_bytes());
        for package in library.just(room.mods.keys(), &mut Problems::ignored()) {
            for bytes in package.files.files.values() {
                _ = hasher.update(bytes);
            }
        }
        let owner = library.owner_of(&path);
        Some(Self {
            is_in_a_mod: owner.is_some(),
            is_later_part: owner.is_some_and(|(package, name)| {
                package.manifest.first_room.is_some()
                    && package
                        .room_names()
                        .next()
                        .is_some_and(|first| first != name)
            }),
            name: brief(
                if room.name.is_empty() {
                    from
                } else {
                    &room.name
                },
                40,
            ),
            from: brief(from, 40),
            about: brief(
                &owner.map_or(path.to_string_lossy(), |(package, _)| {
                    package.manifest.description.as_str().into()
                }),
                300,
            ),
            lacks: library.lacking_for(&room),
            fingerprint: hasher.finalize().to_hex()[..32].into(),
            cover: owner.and_then(|(package, _)| package.picture()),
            path,
            proof: None,
        })
    }

    pub fn poll_proof(&mut self, proofs: &Proofs, library: &Library) {
        self.proof = proofs.of(&self.path, &self.fingerprint, library);
    }

    pub fn is(&self, room: &Path) -> bool {
        self.path == room
            || room
                .canonicalize()
                .is_ok_and(|whole| self.path.canonicalize().is_ok_and(|own| own == whole))
    }

    pub fn row(&self, thumbnails: &Thumbnails) -> Row {
        Row {
            key: self.path.to_string_lossy().into_owned(),
            name: self.name.clone(),
            group: Some(if self.is_in_a_mod {
                self.from.clone()
            } else {
                text!("Your own rooms").into()
            }),
            note: match (self.lacks.is_empty(), &self.proof) {
                (false, _) => text!("needs mods").into(),
                (true, Some(Proof::Wins(_) | Proof::WonByBot(_))) => text!("proven").into(),
                (true, Some(Proof::UnderEarlierRules)) => {
                    text!("proven under earlier rules").into()
                }
                (true, _) if !self.is_in_a_mod => self.from.clone(),
                (true, _) => String::new(),
            },
            picture: self
                .lacks
                .is_empty()
                .then(|| {
                    thumbnails
                        .of(&self.path, &self.fingerprint)
                        .or(self.cover.clone())
                })
                .flatten(),
        }
    }

    pub fn details(&self, thumbnails: &Thumbnails) -> Details {
        let lacks = (!self.lacks.is_empty())
            .then(|| text!("It needs $mods.", mods = brief(&self.lacks.join(", "), 300)));
        let button = match lacks {
            Some(_) => Button::new(
                text!("Install what it needs"),
                Action::Propose(Job::Install(self.lacks.clone())),
            ),
            None => Button::new(text!("Play"), Action::Play(self.path.clone())),
        };
        let (proof, doubt) = match &self.proof {
            Some(Proof::Wins(seconds)) => (
                Some(text!("Proven: it comes with a replay that wins it, in $time.", time = playthrough::clock(*seconds)
                )),
                None,
            ),
            Some(Proof::WonByBot(seconds)) => (
                Some(text!("Proven: its replay is from earlier rules, and the bot wins it under today's, in $time.", time = playthrough::clock(*seconds))),
                None,
            ),
            Some(Proof::UnderEarlierRules) => (
                Some(text!("Proven under earlier rules: its replay no longer wins it, and the bot has found no other win.").into()),
                None,
            ),
            Some(Proof::Checking) => (Some(text!("Checking its proof…").into()), None),
            Some(Proof::Fails(reason)) => (
                None,
                Some(text!("Its proof doesn't check out: $reason.", reason = brief(reason, 300))),
            ),
            None => (None, None),
        };
        let lines = [
            self.about.clone(),
            text!("From $source", source = self.from),
        ];
        Details {
            heading: self.name.clone(),
            picture: self.row(thumbnails).picture,
            lines: lines.into_iter().chain(proof).collect(),
            warnings: Vec::from_iter(lacks.or(doubt)),
            buttons: vec![button],
        }
    }
}
