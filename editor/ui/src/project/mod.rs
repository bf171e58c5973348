//! The mod that is the editor's project: opening and closing it, and keeping the mods at hand up to date with its edits.

pub(crate) mod checking;
mod file_steps;
pub(crate) mod prompts;
mod saving;

use std::path::Path;
use std::sync::Arc;

use authoring::{
    AvailableMods, Builder, Item, Job, Loaded, OpenRoom, Project, Sort, Template, TextFile,
    WatchEvent, Watcher,
};
use content::{Package, Problem, Severity};
use library::Library;

use crate::editor::{Editor, Focus};
use crate::files::RoomChange;
use crate::panels::Panel;

/// How long an edit waits before the mod is loaded with it, so that a drag or a word is loaded a few times and not at every change.
const SETTLING_SECONDS: f64 = 0.25;

pub struct OpenMod {
    pub project: Project,
    /// The other mods at hand.
    pub others: Arc<Library>,
    pub loaded: Loaded,
    /// With whether it reads the disk again.
    loading: Option<Job<(Loaded, bool)>>,
    /// The project's revision at the latest load, and when it was first seen to differ.
    revision: (u64, Option<f64>),
    is_outdated: bool,
    watcher: Watcher<()>,
    /// Why its Rust or C can't be built.
    unbuilt: Vec<Problem>,
    /// The copy that the room is edited and played with.
    in_use: Option<Arc<Package>>,
    /// Whether the latest load is to take its place as soon as no game is running.
    is_due: bool,
    /// What the File panel shows.
    pub shown: Option<Item>,
    /// Where in that the text's cursor is to go.
    pub jump: Option<Jump>,
    checking: Option<checking::Checking>,
    /// When unsaved work was last kept.
    kept: f64,
}

#[derive(Clone, Copy)]
pub enum Jump {
    /// From 1.
    Line(usize),
    /// Bytes into the file's text.
    Offset(usize),
}

impl OpenMod {
    pub fn name(&self) -> String {
        let own = self
            .loaded
            .package
            .as_ref()
            .map(|package| package.manifest.name.clone());
        own.filter(|name| !name.trim().is_empty())
            .unwrap_or_else(|| {
                self.project
                    .folder()
                    .file_name()
                    .unwrap_or_default()
                    .to_string_lossy()
                    .into()
            })
    }

    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.unbuilt.iter().chain(self.loaded.problems.iter())
    }

    pub fn shown_file(&self) -> Option<&TextFile> {
        self.project.file(&self.shown.as_ref()?.path)
    }

    pub fn shown_file_mut(&mut self) -> Option<&mut TextFile> {
        let path = &self.shown.as_ref().filter(|item| item.is_text())?.path;
        self.project.open_file(path).ok()
    }

    pub fn is_busy(&self) -> bool {
        self.is_loading() || self.checking.is_some()
    }

    fn is_loading(&self) -> bool {
        self.loading.is_some() || self.is_outdated || self.revision.0 != self.project.revision()
    }

    /// Has it load the mod again among these others.
    pub fn set_others(&mut self, others: Arc<Library>) {
        (self.others, self.is_outdated, self.in_use) = (others, true, None);
    }

    fn loader(&mut self) -> (authoring::Loader, bool) {
        let reads_disk = std::mem::take(&mut self.is_outdated);
        let mut earlier = self.loaded.clone();
        if reads_disk {
            earlier.outdate();
        }
        self.revision = (self.project.revision(), None);
        (self.project.loader(&self.others, &earlier), reads_disk)
    }

    /// Whether the latest load differs from the copy in use, in the files that `count`.
    fn differs(&self, count: fn(&str) -> bool) -> bool {
        let [new, old] = [&self.loaded.package, &self.in_use].map(|package| {
            let files = package.iter().flat_map(|package| &package.files.files);
            files.filter(move |(path, _)| count(path))
        });
        !new.eq(old)
    }
}

impl Editor {
    /// Makes the mod in `folder` the project, and opens its first room. Nothing that is open is saved.
    pub fn open_mod(&mut self, folder: &Path) -> Result<(), Problem> {
        let project = Project::open(folder, self.home.as_ref())?;
        let others = self.close_mod();
        self.preferences.note_recent(project.folder());
        let watcher = Watcher::begin(
            vec![project.folder().into()],
            Builder::new(self.home.as_ref()),
            |_| Some(()),
        );
        self.open_mod = Some(OpenMod {
            project,
            others,
            loaded: Loaded::default(),
            loading: None,
            revision: (0, None),
            is_outdated: true,
            watcher,
            unbuilt: Vec::new(),
            in_use: None,
            is_due: false,
            shown: None,
            jump: None,
            checking: None,
            kept: f64::MIN,
        });
        self.load_mod_now();
        self.enter_first_room();
        self.bring_forward(Panel::Mod);
        if self
            .open_mod
            .iter()
            .any(|open| open.loaded.package.is_none())
        {
            self.show_item(Item::manifest(), None);
        }
        Ok(())
    }

    pub(crate) fn new_mod(&mut self, folder: &Path) {
        let mut shipped = (*self.bench().available_mods().library).clone();
        shipped.project = None;
        match authoring::new_mod(folder, Template::Blank, &shipped) {
            Ok(_) => self.leave(RoomChange::OpenMod(folder.into())),
            Err(problem) => self.fail("The mod is not made", [&problem]),
        }
    }

    /// Gives the other mods at hand.
    pub(crate) fn close_mod(&mut self) -> Arc<Library> {
        self.keep_unsaved_files(false);
        let Some(open) = self.open_mod.take() else {
            return self.bench().available_mods().library.clone();
        };
        (self.focus, self.generating) = (Focus::Room, None);
        self.room
            .bench
            .set_available_mods(AvailableMods::of((*open.others).clone()));
        self.thumbnails.outdate(|_| true);
        open.others
    }

    /// The one that its manifest names, or the first that no other leads to; or with no rooms, a new one to try things in.
    fn enter_first_room(&mut self) {
        let mods = self.bench().available_mods().clone();
        let file = self.open_mod.as_ref().and_then(|open| {
            let package = open.loaded.package.as_ref()?;
            let map = authoring::room_map(package, &mods.catalogue);
            let is_led_to = |id: &String| {
                map.iter()
                    .flat_map(|room| &room.exits)
                    .any(|(_, to)| to.as_ref() == Some(id))
            };
            let first = map
                .iter()
                .find(|room| package.manifest.first_room.is_some() || !is_led_to(&room.id))
                .or(map.first())?;
            let item = open.loaded.items.iter().find(|item| {
                item.sort == Sort::Room && first.id.ends_with(&format!(":{}", item.name))
            })?;
            Some(open.project.folder().join(&item.path))
        });
        let opened = file.and_then(|file| OpenRoom::open(&file, mods.clone()).ok());
        self.enter(opened.map_or_else(|| OpenRoom::new(None, mods), Ok));
    }

    /// The open room's path within the project, if it is one of its rooms.
    pub(crate) fn room_in_mod(&self) -> Option<String> {
        let path = self.open_mod.as_ref()?.project.path_of(self.room.path()?)?;
        (Item::at(&path).sort == Sort::Room).then_some(path)
    }

    /// A room opens in the viewport, unless it can't be read or a line of it is wanted. Anything else opens in the File panel.
    pub(crate) fn show_item(&mut self, item: Item, jump: Option<Jump>) {
        let (is_open, mods) = (
            self.room_in_mod().as_ref() == Some(&item.path),
            self.bench().available_mods().clone(),
        );
        let Some(open) = &mut self.open_mod else {
            return;
        };
        let file = open.project.folder().join(&item.path);
        let is_mended = || {
            open.project
                .file(&item.path)
                .is_none_or(|text| !text.is_unsaved())
                && OpenRoom::open(&file, mods).is_ok()
        };
        if item.sort == Sort::Room && (is_open || is_mended()) {
            open.shown.take_if(|shown| shown.sort == Sort::Room);
            if !is_open {
                self.leave(RoomChange::Open(file));
            }
            return self.bring_forward(Panel::Viewport);
        }
        (open.shown, open.jump) = (Some(item), jump);
        self.bring_forward(Panel::File);
    }

    /// Opens the project's file that `problem` is in, and says whether it is in one.
    pub(crate) fn show_place_of(&mut self, problem: &Problem) -> bool {
        let place = self
            .open_mod
            .as_ref()
            .and_then(|open| open.project.place_of(problem));
        place
            .map(|(path, line, _)| self.show_item(Item::at(&path), Some(Jump::Line(line))))
            .is_some()
    }

    /// Once in each frame.
    pub(crate) fn follow_mod(&mut self) {
        let Some(open) = &mut self.open_mod else {
            return;
        };
        while let Some(news) = open.watcher.news() {
            open.is_outdated |= !matches!(news, WatchEvent::Building(_));
            open.unbuilt = match news {
                // Loading finds the rest again, and knows of unsaved edits.
                WatchEvent::Broken(problems) if library::has_sources(open.project.folder()) => {
                    let is_data = |problem: &&Problem| {
                        problem
                            .position()
                            .is_some_and(|(file, ..)| file.ends_with(".ron"))
                    };
                    problems
                        .iter()
                        .filter(|problem| !is_data(problem))
                        .cloned()
                        .collect()
                }
                _ => Vec::new(),
            };
        }
        if open.loading.is_none()
            && open.is_loading()
            && (open.is_outdated
                || self.now - *open.revision.1.get_or_insert(self.now) >= SETTLING_SECONDS)
        {
            let ((loader, reads_disk), sandbox) = (open.loader(), self.sandbox.clone());
            open.loading = Some(Job::begin(move |_| (loader.load(&sandbox), reads_disk)));
        }
        match Job::finished(&mut open.loading) {
            Ok(Some((loaded, is_from_disk))) => {
                open.loaded = loaded;
                // Half-typed code has no effect on the room's picture, so it waits for a save or for play.
                open.is_due = open.differs(|path| !path.ends_with(".luau"));
                if is_from_disk {
                    self.take_up_mod();
                }
            }
            Ok(None) => {}
            Err(problem) => self.show_problem(&problem),
        }
        if self.play_mode.is_none() && self.open_mod.iter().any(|open| open.is_due) {
            self.take_up_mod();
        }
    }

    /// Brings the mods at hand up to date with every edit, before it returns.
    pub(crate) fn load_mod_now(&mut self) {
        if let Some(open) = self.open_mod.as_mut().filter(|open| open.is_loading()) {
            open.is_outdated |= open.loading.take().is_some();
            open.loaded = open.loader().0.load(&self.sandbox);
        }
        self.take_up_mod();
    }

    /// The project's first error, with which it can't be played.
    pub(crate) fn mod_error(&self) -> Option<&Problem> {
        self.open_mod
            .as_ref()?
            .problems()
            .find(|problem| problem.severity == Severity::Error)
    }

    fn take_up_mod(&mut self) {
        let Some(open) = self.open_mod.as_mut().filter(|open| open.differs(|_| true)) else {
            return;
        };
        if self.play_mode.is_some() && open.loaded.has_errors() {
            let errors = open
                .problems()
                .filter(|problem| problem.severity == Severity::Error)
                .cloned()
                .collect();
            return self.refuse_in_play(errors);
        }
        (open.in_use, open.is_due) = (open.loaded.package.clone(), false);
        if let Some(mods) = open.loaded.mods.clone() {
            self.use_edited_mods(mods);
        }
    }
}
