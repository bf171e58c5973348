//! The editor's whole state, and one frame of it.

use std::sync::Arc;

use authoring::{Draft, OpenRoom, Reviewer, Target, Workbench};
use content::{Problem, Problems};
use egui::{Color32, Ui};
use forge::Cue;
use library::{Home, SettingsFile};
use sandbox::Sandbox;

use crate::commands::Command;
use crate::commands::arranging::Duplicates;
use crate::commands::menus;
use crate::dock::{self, Dock};
use crate::files::Files;
use crate::files::exporting::Exporting;
use crate::files::publishing::Publishing;
use crate::files::recovery::Recovery;
use crate::mods::installing::Installing;
use crate::mods::reloading::Reloading;
use crate::panels::log::Log;
use crate::panels::stage::Stage;
use crate::panels::{Panel, Panels};
use crate::play_mode::{PlayHistory, PlayMode};
use crate::preferences::Preferences;
use crate::project::OpenMod;
use crate::prompts;
use crate::prompts::Prompt;
use crate::style::{theme, widgets};
use crate::thumbnails::Thumbnails;
use crate::tools::Tools;
use crate::tools::generate::Generating;
use crate::viewport::{Lens, Viewport};

/// How long a word in the status bar stays.
const NOTICE_SECONDS: f64 = 8.0;

/// What was last worked in, and so what Undo and the keys are for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Focus {
    Room,
    /// The item that the File panel shows.
    File,
    /// The project's list of files.
    Mod,
}

/// The public fields are those that its window draws from.
pub struct Editor {
    pub room: OpenRoom,
    /// Rises each time another room is opened.
    pub rooms_opened: u64,
    pub preferences: Preferences,
    pub viewport: Viewport,
    pub thumbnails: Thumbnails,
    /// There while the room is being played.
    pub play_mode: Option<PlayMode>,
    pub stage: Stage,
    /// The project, if there is one.
    pub(crate) open_mod: Option<OpenMod>,
    pub(crate) focus: Focus,
    pub(crate) log: Log,
    pub(crate) generating: Option<Generating>,
    pub(crate) is_taking_picture: bool,
    pub(crate) play_history: PlayHistory,
    pub(crate) tools: Tools,
    pub(crate) duplicates: Option<Duplicates>,
    pub(crate) panels: Panels,
    pub(crate) dock: Dock,
    pub(crate) home: Option<Home>,
    pub(crate) sandbox: Arc<Sandbox>,
    pub(crate) reviewer: Reviewer,
    pub(crate) files: Files,
    pub(crate) recovery: Recovery,
    pub(crate) reloading: Reloading,
    pub(crate) installing: Option<Installing>,
    pub(crate) exporting: Option<Exporting>,
    pub(crate) publishing: Option<Publishing>,
    /// The preferences as their file has them.
    memory: SettingsFile<Preferences>,
    pub(crate) prompt: Option<Prompt>,
    /// To be run at the end of this frame, when every field has given up what was typed in it.
    pub(crate) queued: Vec<Command>,
    /// A word in the status bar, and when it was said.
    pub(crate) notice: Option<(String, Color32, f64)>,
    /// Whether a menu or a list was open as this frame began. It has the keys.
    pub(crate) has_popup: bool,
    /// Seconds, by egui's clock.
    pub(crate) now: f64,
    is_styled: bool,
}

impl Editor {
    /// With no `home` there are no backups, recovery, preferences or kinds of one's own.
    pub fn new(
        room: OpenRoom,
        sandbox: Arc<Sandbox>,
        home: Option<Home>,
        problems: &mut Problems,
    ) -> Self {
        let memory = SettingsFile::<Preferences>::open(
            home.as_ref().map(Home::editor_preferences),
            problems,
        );

        let mut editor = Self {
            room,
            rooms_opened: 0,
            files: Files::default(),
            recovery: Recovery::new(home.as_ref()),
            home,
            reviewer: Reviewer::new(sandbox.clone()),
            sandbox,
            preferences: memory.value().clone(),
            dock: Dock::of(&memory.value().arrangement),
            memory,
            viewport: Viewport::default(),
            tools: Tools::default(),
            duplicates: None,
            panels: Panels::default(),
            thumbnails: Thumbnails::default(),
            reloading: Reloading::default(),
            installing: None,
            play_mode: None,
            stage: Stage::default(),
            open_mod: None,
            focus: Focus::Room,
            log: Log::default(),
            generating: None,
            is_taking_picture: false,
            play_history: PlayHistory::default(),
            exporting: None,
            publishing: None,
            prompt: None,
            queued: Vec::new(),
            notice: None,
            has_popup: false,
            now: 0.0,
            is_styled: false,
        };
        editor.reset_for_room();
        editor.offer_leftovers();
        editor
    }

    pub fn room(&self) -> &OpenRoom {
        &self.room
    }

    pub fn bench(&self) -> &Workbench {
        &self.room.bench
    }

    /// How the viewport looks into the room.
    pub fn lens(&self) -> Lens {
        self.viewport.lens()
    }

    /// The world that is being played, if one is.
    pub fn live(&self) -> Option<&sim::World> {
        self.play_mode
            .as_ref()
            .map(|play_mode| play_mode.session.world())
    }

    /// Whether the room is being played and isn't paused, so that the game has the keys and the mouse.
    pub fn is_in_play(&self) -> bool {
        self.play_mode
            .as_ref()
            .is_some_and(|play_mode| play_mode.session.is_running())
    }

    /// What the speaker is to do next, if anything: play one of a cue's takes, or with `None`, stop.
    pub fn take_audition(&mut self) -> Option<Option<(Arc<Cue>, usize)>> {
        self.panels.forge.audition.take()
    }

    /// Whether the list of problems is up to date.
    pub fn is_reviewed(&self) -> bool {
        self.reviewer.is_done(self.bench())
    }

    /// Whether any work but the checks is under way in the background.
    pub fn is_busy(&self) -> bool {
        self.viewport
            .nav_mesh
            .as_ref()
            .is_some_and(|mesh| mesh.is_busy())
            || self.panels.is_busy()
            || self.exporting.is_some()
            || self.publishing.is_some()
            || self.open_mod.as_ref().is_some_and(OpenMod::is_busy)
            || self.generating.as_ref().is_some_and(Generating::is_busy)
            || self.play_history.replaying.is_some()
    }

    /// Whether the user has quit, having dealt with any unsaved work.
    /// An export or an upload that is under way is finished first.
    pub fn has_quit(&self) -> bool {
        self.files.has_quit && self.exporting.is_none() && self.publishing.is_none()
    }

    pub fn title(&self) -> String {
        let mark = if self.room.is_unsaved() || !self.unsaved_files().is_empty() {
            "*"
        } else {
            ""
        };
        let project = self
            .open_mod
            .as_ref()
            .map_or(String::new(), |open| format!(" - {}", open.name()));
        content::printable(&format!(
            "{}{mark}{project} - Night Falls editor",
            self.room.file_name()
        ))
    }

    pub fn show(&mut self, ui: &mut Ui) {
        if !std::mem::replace(&mut self.is_styled, true) {
            theme::apply(ui.ctx());
            ui.set_style(ui.ctx().global_style());
        }
        self.now = ui.input(|input| input.time);
        self.notice
            .take_if(|(_, _, said)| self.now - *said > NOTICE_SECONDS);
        self.reviewer.listen();
        self.poll_background_work();
        self.follow_mod();
        self.follow_play();
        self.follow_stage();
        self.take_dropped(ui.input(|input| {
            input
                .raw
                .dropped_files
                .iter()
                .filter_map(|file| file.path.clone())
                .collect()
        }));
        self.has_popup = egui::Popup::is_any_open(ui.ctx());
        if ui.input(|input| input.viewport().close_requested()) {
            ui.memory_mut(|memory| memory.stop_text_input());
            self.queued.push(Command::Quit);
        }
        if !self.is_asking() {
            self.read_shortcuts(ui.ctx());
        }

        egui::Panel::top("menus").show_inside(ui, |ui| menus::bar(self, ui));
        egui::Panel::bottom("status").show_inside(ui, |ui| menus::status(self, ui));
        self.show_refusal(ui);
        dock::show(self, ui);
        if let Some(problem) = &widgets::take_complaint(ui) {
            self.show_problem(problem);
        }
        prompts::show(self, ui.ctx());
        self.show_file_dialog(ui.ctx());
        for command in std::mem::take(&mut self.queued) {
            self.run(command, ui.ctx());
            ui.ctx().request_repaint();
        }

        self.keep_unsaved_work();
        // Whatever is dragged, a gizmo or a number, is one step until it is let go.
        if !ui.input(|input| input.pointer.any_down()) {
            self.room.bench.commit();
            self.take_up_edits();
            self.pause_for_fault();
            self.poll_install();
            self.reviewer.ask(&self.room.bench, &self.room.location());
            self.watch_file();
            self.remember();
        }
    }

    fn poll_background_work(&mut self) {
        for result in self.panels.poll() {
            match result {
                Ok(Some(news)) => self.show_notice(news),
                Ok(None) => {}
                Err(problem) => self.show_problem(&problem),
            }
        }
        for result in [
            self.poll_replay(),
            self.poll_export(),
            self.poll_publishing(),
            self.poll_checking(),
            self.follow_generator(),
        ] {
            if let Err(problem) = result {
                self.show_problem(&problem);
            }
        }
    }

    pub(crate) fn bring_forward(&mut self, panel: Panel) {
        self.dock.bring_forward(panel);
        if matches!(panel, Panel::Viewport | Panel::File) {
            self.focus = panel.focus().unwrap_or(self.focus);
        }
    }

    fn remember(&mut self) {
        self.preferences.arrangement = self.dock.arrangement();
        if let Err(problem) = self.memory.keep(&self.preferences) {
            self.show_problem(&problem);
        }
    }

    /// Makes a change to the room, or says why it can't be made.
    pub(crate) fn edit<T>(
        &mut self,
        name: &str,
        change: impl FnOnce(&mut Draft) -> Result<T, Problem>,
    ) -> Option<T> {
        let result = self.room.bench.edit(name, change);
        result.map_err(|problem| self.show_problem(&problem)).ok()
    }

    /// As `edit`, for a change that gives the objects to select.
    pub(crate) fn edit_and_select(
        &mut self,
        name: &str,
        change: impl FnOnce(&mut Draft) -> Result<Vec<Target>, Problem>,
    ) {
        if let Some(made) = self.edit(name, change) {
            self.room.bench.select(made);
            self.reveal_selection();
        }
    }

    /// A step's name: `verb`, and what is selected.
    pub(crate) fn step_name(&self, verb: &str) -> String {
        match self.bench().selection()[..] {
            [one] => format!("{verb} {}", self.bench().document().name(one)),
            ref several => format!("{verb} {} objects", several.len()),
        }
    }

    pub(crate) fn show_notice(&mut self, text: impl Into<String>) {
        self.notice = Some((text.into(), theme::GOOD, self.now));
    }

    pub fn show_problem(&mut self, problem: &Problem) {
        self.notice = Some((problem.sentence(), theme::of(problem.severity), self.now));
    }
}
