//! What a run is played with, as replays and saves store it; and having that again.

use std::sync::Arc;

use content::{Catalogue, Choice, ModId, Package, Problem, Problems, Props, Room, Source, brief};
use glam::Vec3;
use library::Library;
use sandbox::Sandbox;
use serde::{Deserialize, Serialize};

use super::Setup;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    /// The program's version.
    pub(crate) release: String,
    /// The whole text of the room's file.
    pub(crate) room: Arc<str>,
    /// `mod:name`, or its file's name. It is empty in format 1.
    #[serde(default)]
    pub room_id: String,
    /// In load order.
    pub mods: Vec<Stamp>,
    /// What each bit of an input's actions stands for.
    pub(crate) actions: Vec<String>,
    /// Where the first player began and which way they faced, if not at the room's start.
    pub(crate) start: Option<(Vec3, f32)>,
}

/// Exactly which copy of a mod.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stamp {
    pub id: ModId,
    pub version: String,
    pub(crate) fingerprint: String,
    pub(crate) settings: Props,
}

impl std::fmt::Display for Stamp {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "`{}` {}", self.id, brief(&self.version, 64))
    }
}

/// A mod that isn't at hand just as it was.
#[derive(Clone, Debug, PartialEq)]
pub struct Mismatch {
    pub wanted: Stamp,
    /// The version that is at hand, if any is. It is the wanted one if that has been edited.
    pub found: Option<String>,
}

impl Origin {
    pub(crate) fn of(
        (room, id): (&Room, &str),
        packages: &[Arc<Package>],
        catalogue: &Catalogue,
    ) -> Self {
        let mods = packages.iter().map(|package| Stamp {
            id: package.manifest.id.clone(),
            version: package.manifest.version.to_string(),
            fingerprint: package.fingerprint.clone(),
            settings: package.settings.values.clone(),
        });
        Self {
            release: env!("CARGO_PKG_VERSION").into(),
            room: room.source.text().into(),
            room_id: id.into(),
            mods: mods.collect(),
            actions: catalogue
                .actions()
                .iter()
                .map(|action| action.id.clone())
                .collect(),
            start: None,
        }
    }

    pub(crate) fn note_settings(&mut self, catalogue: &Catalogue) {
        for stamp in &mut self.mods {
            let settings = catalogue.settings(&stamp.id);
            if let Some(settings) = &settings {
                stamp.settings = settings.values.clone();
            }
        }
    }

    /// An origin from a file or a network is checked with this before it is used.
    pub fn is_valid(&self) -> bool {
        self.actions.len() <= content::limits::ACTIONS
            && self.room.len() as u64 <= content::limits::TEXT_BYTES
            && (self.start).is_none_or(|(at, yaw)| sim::in_the_world(at).is_ok() && yaw.is_finite())
    }

    /// Whether a run goes alike with either, whatever their rooms are called.
    pub(crate) fn plays_as(&self, other: &Self) -> bool {
        *self
            == Self {
                room_id: self.room_id.clone(),
                ..other.clone()
            }
    }

    pub fn stamp(&self, id: &ModId) -> Option<&Stamp> {
        self.mods.iter().find(|stamp| stamp.id == *id)
    }

    /// Whether `other` has the very same copy of a mod.
    pub(crate) fn shares(&self, other: &Self, id: &ModId) -> bool {
        let [own, other] =
            [self, other].map(|origin| origin.stamp(id).map(|stamp| &stamp.fingerprint));
        own.is_some() && own == other
    }

    /// The room as it was.
    pub fn room(&self, problems: &mut Problems) -> Option<Room> {
        problems.unless_errors(|problems| {
            let source =
                Source::parse("(the recorded room)".into(), self.room.as_bytes(), problems)?;
            Some(Room {
                id: self.room_id.clone(),
                ..Room::read(source, problems)?
            })
        })
    }

    /// The same room, mods and settings, whatever else is enabled or chosen now. Each mod that is
    /// missing is an error, and each that is different a warning.
    pub fn setup(
        &self,
        library: &Library,
        sandbox: &Sandbox,
        problems: &mut Problems,
    ) -> Option<Setup> {
        problems.unless_errors(|problems| {
            self.compare(library, problems);
            Some(())
        })?;
        // A save can go on in a room that has lost kinds, and so must its replay.
        let (room, ids) = (
            self.room(problems)?,
            self.mods.iter().map(|stamp| &stamp.id),
        );
        let setup =
            problems.as_warnings(|problems| self.setup_in(&room, ids, library, sandbox, problems));
        problems.note(
            setup.ok_or_else(|| {
                Problem::error("with the mods at hand, the recorded room has no start")
            }),
        )
    }

    /// With only these of its mods, and those that they depend on.
    pub(crate) fn setup_in<'a>(
        &self,
        room: &Room,
        ids: impl IntoIterator<Item = &'a ModId>,
        library: &Library,
        sandbox: &Sandbox,
        problems: &mut Problems,
    ) -> Option<Setup> {
        let mut setup = Setup::of(
            room,
            &library.just(ids, problems),
            library,
            sandbox,
            problems,
        )?;
        if let Some((at, yaw)) = &self.start {
            setup.begin_at(*at, *yaw);
        }
        let choices = self.mods.iter().flat_map(|stamp| {
            stamp.settings.iter().map(|(name, value)| Choice {
                owner: stamp.id.clone(),
                name: name.clone(),
                value: value.literal(),
            })
        });
        Some(
            problems.as_warnings(|problems| setup.choosing(&choices.collect::<Vec<_>>(), problems)),
        )
    }

    pub fn mismatches(&self, library: &Library) -> Vec<Mismatch> {
        let compared = self.mods.iter().filter_map(|stamp| {
            let found = library.package(&stamp.id);
            found
                .is_none_or(|package| package.fingerprint != stamp.fingerprint)
                .then(|| Mismatch {
                    wanted: stamp.clone(),
                    found: found.map(|package| package.manifest.version.to_string()),
                })
        });
        compared.collect()
    }

    pub(crate) fn compare(&self, library: &Library, problems: &mut Problems) {
        for Mismatch { wanted, found } in self.mismatches(library) {
            let Stamp { id, version, .. } = &wanted;
            let fetch = format!(
                "run `nightfalls mod install {id}@{}`, or add that copy with `--mod DIR`",
                brief(version, 64)
            );
            let is_built_in = library
                .package(id)
                .is_some_and(|package| library.is_built_in(package));
            let different = |how: &str| {
                Problem::warning(format!(
                    "this was recorded with the mod {wanted}, but your copy is different: it {how}"
                ))
            };
            problems.push(match found {
                None => Problem::error(format!(
                    "this was recorded with the mod {wanted}, which is missing or disabled"
                ))
                .help(fetch),
                Some(_) if is_built_in && self.release != env!("CARGO_PKG_VERSION") => different(
                    "comes with another release",
                )
                .help(format!(
                    "the archive of Night Falls {} has that copy in `mods`; add it with `--mod`",
                    brief(&self.release, 64)
                )),
                Some(now) if now == *version => different("has been edited"),
                Some(now) => different(&format!("is {now}")).help(fetch),
            });
        }
    }
}
