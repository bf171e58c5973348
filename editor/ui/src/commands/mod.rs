//! Everything that a menu, a button or a shortcut can do, each with its one name.

pub(crate) mod arranging;
pub(crate) mod menus;
pub(crate) mod shortcuts;

use arranging::Arrangement;
use authoring::{Target, Transform};
use egui::{Context, ViewportCommand};

use crate::editor::Editor;
use crate::files::RoomChange;
use crate::files::dialogs::Choosing;
use crate::project::prompts::{ModNaming, ModPrompt};
use crate::prompts::{Naming, Prompt};
use crate::tools::ToolMode;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    New,
    Open,
    Save,
    SaveAs,
    NewMod,
    OpenMod,
    CloseMod,
    Import,
    TakePicture,
    TestMod,
    PackMod,
    SaveRunAsTest,
    SharePrefab,
    EditKind,
    Export,
    Publish,
    Recover,
    Quit,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    Duplicate,
    Delete,
    SelectAll,
    Rename,
    TurnLeft,
    TurnRight,
    TurnQuarter,
    Hide,
    Lock,
    ShowAll,
    MakePrefab,
    AddToPrefab,
    Unlink,
    MakeKind,
    Arrange(Arrangement),
    Array,
    StoreyDown,
    StoreyUp,
    SnapToObjects,
    Use(ToolMode),
    Drop,
    Frame,
    TopView,
    Grid,
    Snap,
    WorkLight,
    NavMesh,
    Play,
    PlayHere,
    Pause,
    Step,
    ReplayToHere,
    Playtest,
    Controls,
}

use Command::*;

impl Editor {
    pub(crate) fn label(&self, command: Command) -> String {
        let with_step = |verb, step: Option<&str>| {
            step.map_or(String::from(verb), |name| format!("{verb}: {name}"))
        };
        let label = match command {
            Undo => return with_step("Undo", self.next_steps()[0]),
            Redo => return with_step("Redo", self.next_steps()[1]),
            NewMod => "New mod…",
            OpenMod => "Open mod…",
            CloseMod => "Close mod",
            Import => "Import art…",
            TakePicture => "Take its picture from the viewport",
            TestMod => "Check and run its tests",
            PackMod => "Pack as a zip…",
            SaveRunAsTest => "Save this run as a test…",
            SharePrefab => "Share the prefab with the mod",
            EditKind => "Edit its kind",
            Arrange(how) => return how.label(),
            Array => "Array…",
            StoreyDown => "Show one storey fewer",
            StoreyUp => "Show one storey more",
            SnapToObjects => "Snap to objects",
            New => "New",
            Open => "Open…",
            Save => "Save",
            SaveAs => "Save as…",
            Export => "Export as mod…",
            Publish => "Publish to a hub…",
            Recover => "Recover unsaved work…",
            Quit => "Quit",
            Cut => "Cut",
            Copy => "Copy",
            Paste => "Paste",
            Duplicate => "Duplicate",
            Delete => "Delete",
            SelectAll => "Select all",
            Rename => "Rename",
            TurnLeft => "Turn left",
            TurnRight => "Turn right",
            TurnQuarter => "Turn a quarter",
            Hide => "Hide",
            Lock => "Lock",
            ShowAll => "Show and unlock all",
            MakePrefab => "Save as prefab…",
            AddToPrefab => "Add to the selected prefab",
            Unlink => "Unlink from prefab",
            MakeKind => "Save as new kind…",
            Use(mode) => self.tools.describe(mode).0,
            Drop => "Drop to the floor",
            Frame => "Frame",
            TopView => "Top view",
            Grid => "Grid",
            Snap => "Snap",
            WorkLight => "Work light",
            NavMesh => "Navigation mesh",
            Play if self.play_mode.is_some() => "⏹ Stop",
            Play => "▶ Play",
            PlayHere => "Play from here",
            Pause
                if self
                    .play_mode
                    .as_ref()
                    .is_some_and(|play_mode| play_mode.session.is_paused) =>
            {
                "▶ Resume"
            }
            Pause => "⏸ Pause",
            Step => "Step a tick",
            ReplayToHere if self.play_mode.is_some() => "Replay to here",
            ReplayToHere => {
                return self.replayable().map_or("Replay to here".into(), |tick| {
                    format!("Replay to {}", playthrough::clock(tick.seconds()))
                });
            }
            Playtest => self.panels.playtest.command_label(),
            Controls => "Controls",
        };
        label.into()
    }

    /// For a command that turns something on and off, whether that is on.
    pub(crate) fn is_on(&self, command: Command) -> bool {
        match command {
            Use(mode) => self.tools.is_held(mode),
            TopView => self.viewport.camera.is_top(),
            Grid => self.preferences.shows_grid,
            Snap => self.preferences.snaps,
            SnapToObjects => self.preferences.snaps_to_objects,
            WorkLight => self.preferences.work_light,
            NavMesh => self.viewport.nav_mesh.is_some(),
            _ => false,
        }
    }

    pub(crate) fn can(&self, command: Command) -> bool {
        let (document, selection) = (self.bench().document(), self.bench().selected());
        let copies = || {
            selection
                .iter()
                .filter(|target| document.prefab(target.key).is_some())
        };
        let has_kind = |target: &Target| {
            document
                .entry(*target)
                .is_some_and(|e| self.bench().kind_of(e).is_some())
        };
        match command {
            New | Open | Save | SaveAs | Recover | Quit | Play | Playtest | Controls => true,
            Export => self.exporting.is_none(),
            Publish => self.publishing.is_none(),
            NewMod | OpenMod => true,
            CloseMod | Import => self.open_mod.is_some(),
            TestMod | PackMod => self.can_check_mod(),
            SaveRunAsTest => self.can_check_mod() && self.replayable().is_some(),
            Undo => self.next_steps()[0].is_some(),
            Redo => self.next_steps()[1].is_some(),
            ReplayToHere => self.replayable().is_some() && self.play_history.replaying.is_none(),
            Pause | Step => self.play_mode.is_some(),
            _ if self.play_mode.is_some() => false,
            TakePicture => self.open_mod.is_some(),
            SharePrefab => self.room_in_mod().is_some() && copies().count() == 1,
            EditKind => {
                self.open_mod.is_some() && selection.len() == 1 && selection.iter().all(has_kind)
            }
            Arrange(how) => selection.len() >= how.fewest(),
            Array | Cut | Copy | Duplicate | Delete | Hide | Lock | Drop | MakePrefab => {
                !selection.is_empty()
            }
            TurnLeft | TurnRight | TurnQuarter => {
                !selection.is_empty() || !self.tools.is_selecting()
            }
            Rename => selection.len() == 1,
            MakeKind => selection.len() == 1 && selection.iter().all(has_kind),
            AddToPrefab => selection.len() > 1 && copies().count() == 1,
            Unlink => copies().next().is_some(),
            _ => true,
        }
    }

    /// Under the pointer, if that is over the room.
    pub(crate) fn paste(&mut self, text: &str) {
        let (floor, grid) = (
            self.viewport.pointed_floor(self.bench(), 0.5),
            self.grid_step(),
        );
        self.edit_and_select("Paste", |draft| {
            let pasted = draft.paste(text).map_err(|mut problem| {
                problem.message =
                    format!("the clipboard doesn't hold objects: {}", problem.message);
                problem.unplaced()
            })?;
            if let Some((floor, pivot)) = floor.zip(crate::viewport::pivot(draft, &pasted)) {
                let by = ((floor - pivot) / grid).round() * grid;
                draft.transform(&pasted, Transform::Move(by.with_y(0.0)))?;
            }
            Ok(pasted)
        });
    }

    /// Metres.
    pub(crate) fn grid_step(&self) -> f32 {
        if self.preferences.snaps {
            self.preferences.grid_metres
        } else {
            0.05
        }
    }

    pub(crate) fn run(&mut self, command: Command, context: &Context) {
        self.room.bench.commit();
        if !self.can(command) {
            return;
        }
        self.tools.held_mut().let_go();
        let selection = self.bench().selection();
        let keys = selection.iter().map(|target| target.key);
        match command {
            New => self.leave(RoomChange::New),
            Open => self.choose_open(),
            Save => self.save(None),
            SaveAs => self.choose_save_as(None),
            Export => self.choose_export(),
            Publish => self.ask_to_publish(),
            Recover => {
                if !self.offer_leftovers() {
                    self.show_notice("There is no unsaved work to recover");
                }
            }
            Quit => self.leave(RoomChange::Quit),
            Undo | Redo => self.undo_or_redo(command == Undo),
            NewMod => self.choose_for_mod(Choosing::NewMod),
            OpenMod => self.choose_for_mod(Choosing::OpenMod),
            CloseMod => self.leave(RoomChange::CloseMod),
            Import => self.choose_for_mod(Choosing::Import),
            PackMod => self.choose_for_mod(Choosing::Pack),
            TestMod => self.test_mod(),
            TakePicture => {
                self.is_taking_picture = true;
                self.bring_forward(crate::panels::Panel::Viewport);
            }
            SaveRunAsTest => match self.recordable() {
                Ok(_) => {
                    self.prompt = Some(Prompt::Mod(ModPrompt::Name(
                        ModNaming::Test,
                        String::new(),
                        None,
                    )))
                }
                Err(problem) => self.show_problem(&problem),
            },
            SharePrefab => self.share_prefab(),
            EditKind => {
                let kind = self
                    .bench()
                    .document()
                    .entry(selection[0])
                    .and_then(|entry| self.bench().kind_of(entry));
                kind.map(|kind| kind.id.clone())
                    .into_iter()
                    .for_each(|kind| self.edit_kind(&kind));
            }
            Cut | Copy => match self.bench().document().copy(&selection) {
                Ok(text) => {
                    context.copy_text(text);
                    self.show_notice(self.step_name("Copied"));
                    if command == Cut {
                        self.edit_and_select(&self.step_name("Cut"), |draft| {
                            draft.delete(&selection).map(|()| Vec::new())
                        });
                    }
                }
                Err(problem) => self.show_problem(&problem),
            },
            Paste => context.send_viewport_cmd(ViewportCommand::RequestPaste),
            Duplicate => self.duplicate(),
            Arrange(how) => self.arrange(how),
            Array => self.prompt = Some(Prompt::Array(arranging::Array::of(self.bench()))),
            StoreyDown => self.change_storey(-1),
            StoreyUp => self.change_storey(1),
            SnapToObjects => self.preferences.snaps_to_objects ^= true,
            Delete => self.edit_and_select(&self.step_name("Delete"), |draft| {
                draft.delete(&selection).map(|()| Vec::new())
            }),
            SelectAll => {
                let bench = &mut self.room.bench;
                let all = || bench.document().keys().map(Target::from).collect();
                let mut all = self
                    .panels
                    .outliner
                    .found(bench.document())
                    .unwrap_or_else(all);
                all.retain(|target| bench.is_shown(target.key));
                bench.select(all);
            }
            Rename => {
                self.panels.outliner.rename(selection[0]);
                self.bring_forward(crate::panels::Panel::Outliner);
            }
            TurnLeft | TurnRight | TurnQuarter => {
                let by = match command {
                    TurnLeft => self.preferences.snap_degrees,
                    TurnRight => -self.preferences.snap_degrees,
                    _ => 90.0,
                };
                match crate::viewport::pivot(self.bench().document(), &selection) {
                    Some(pivot) if self.tools.is_selecting() => {
                        self.edit(&self.step_name("Rotate"), |draft| {
                            draft.transform(&selection, Transform::Turn(pivot, by))
                        });
                    }
                    _ => self.tools.held_mut().turn(by),
                }
            }
            Hide => {
                for key in keys {
                    self.room.bench.set_hidden(key, true);
                }
            }
            Lock => {
                for key in keys {
                    self.room.bench.set_locked(key, true);
                }
            }
            ShowAll => self.room.bench.show_and_unlock_all(),
            MakePrefab => self.prompt = Some(Prompt::Name(Naming::Prefab, String::new(), None)),
            MakeKind => self.prompt = Some(Prompt::Name(Naming::Kind, String::new(), None)),
            AddToPrefab => {
                let copy = keys
                    .into_iter()
                    .find(|key| self.bench().document().prefab(*key).is_some());
                if let Some(copy) = copy {
                    self.edit_and_select("Add to a prefab", |draft| {
                        draft
                            .add_to_prefab(copy, &selection)
                            .map(|()| vec![copy.into()])
                    });
                }
            }
            Unlink => {
                self.edit_and_select(&self.step_name("Unlink"), |draft| draft.unlink(&selection))
            }
            Use(mode) => self.tools.choose(mode),
            Drop => {
                let name = self.step_name("Drop");
                self.change(|bench| bench.drop_selection(&name));
            }
            Frame if selection.is_empty() => self
                .viewport
                .camera
                .frame(self.room.bench.scene().things(), 24.0),
            Frame => self
                .viewport
                .camera
                .frame(self.room.bench.selected_things(), 7.0),
            TopView => self.viewport.camera.toggle_top(),
            Grid => self.preferences.shows_grid ^= true,
            Snap => self.preferences.snaps ^= true,
            WorkLight => self.preferences.work_light ^= true,
            NavMesh => {
                self.viewport.nav_mesh = self.viewport.nav_mesh.is_none().then(Default::default)
            }
            Play if self.play_mode.is_some() => self.stop(),
            Play => self.play(None),
            PlayHere => self.play(Some(self.viewport.here(self.bench()))),
            Pause | Step => match &mut self.play_mode {
                Some(play_mode) if command == Step => play_mode.step(),
                Some(play_mode) => play_mode.session.is_paused ^= true,
                None => {}
            },
            ReplayToHere => self.replay_to_here(),
            Playtest => self.playtest(),
            Controls => self.prompt = Some(Prompt::Controls),
        }
    }
}
