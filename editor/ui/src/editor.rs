//! The editor's whole state, and one frame of it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use authoring::{Draft, OpenRoom, Reviewer, Stock, Target, Watcher, Workbench};
use content::{KindId, Problem, Problems, Severity};
use egui::{Color32, TextureId, Ui};
use egui_dock::{DockArea, DockState};
use library::{Home, Memory};
use sandbox::Sandbox;

use crate::arrangement::Arrangement;
use crate::commands::Command;
use crate::files::Files;
use crate::panels::{self, Panel};
use crate::preferences::Preferences;
use crate::prompts::Prompt;
use crate::recovery::Recovery;
use crate::trial::{Trial, Trials};
use crate::viewport::{Lens, Viewport};
use crate::{menus, prompts, theme, widgets};

/// How long a word in the status bar stays.
const NOTICE_SECONDS: f64 = 8.0;

pub struct Editor {
    pub(crate) room: OpenRoom,
    /// Rises each time another room is opened.
    pub(crate) rooms_opened: u64,
    pub(crate) home: Option<Home>,
    pub(crate) sandbox: Arc<Sandbox>,
    pub(crate) reviewer: Reviewer,
    pub(crate) files: Files,
    pub(crate) recovery: Recovery,
    pub(crate) preferences: Preferences,
    memory: Memory<Preferences>,
    pub(crate) dock: DockState<Panel>,
    /// To be opened and shown, once the dock is free.
    wanted: Vec<Panel>,
    pub(crate) viewport: Viewport,
    pub(crate) panels: panels::State,
    pub(crate) thumbnails: BTreeMap<KindId, TextureId>,
    /// Those that show a kind as it was before an edit.
    pub(crate) stale_thumbnails: BTreeSet<KindId>,
    pub(crate) watcher: Option<Watcher<Stock>>,
    /// Why the latest edit to a mod can't be used.
    pub(crate) refused: Vec<Problem>,
    /// Whether that is only because of the trial under way.
    pub(crate) is_refused_by_trial: bool,
    pub(crate) installing: Option<crate::installing::Installing>,
    pub(crate) trial: Option<Trial>,
    pub(crate) trials: Trials,
    pub(crate) trials_begun: u64,
    /// Keeps each trial's replay and bug reports.
    pub(crate) scribe: Option<playthrough::Scribe>,
    pub(crate) exporting: Option<crate::exporting::Exporting>,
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
        let memory =
            Memory::<Preferences>::open(home.as_ref().map(Home::editor_preferences), problems);

        let mut editor = Self {
            room,
            rooms_opened: 0,
            files: Files::default(),
            recovery: Recovery::new(home.as_ref()),
            scribe: home.clone().map(playthrough::Scribe::begin),
            home,
            reviewer: Reviewer::new(sandbox.clone()),
            sandbox,
            preferences: memory.value().clone(),
            dock: memory.value().arrangement.dock(),
            memory,
            wanted: Vec::new(),
            viewport: Viewport::default(),
            panels: panels::State::default(),
            thumbnails: BTreeMap::new(),
            stale_thumbnails: BTreeSet::new(),
            watcher: None,
            refused: Vec::new(),
            is_refused_by_trial: false,
            installing: None,
            trial: None,
            trials: Trials::default(),
            trials_begun: 0,
            exporting: None,
            prompt: None,
            queued: Vec::new(),
            notice: None,
            has_popup: false,
            now: 0.0,
            is_styled: false,
        };
        editor.settle_in();
        editor.offer_leftovers();
        editor
    }

    pub fn room(&self) -> &OpenRoom {
        &self.room
    }

    pub(crate) fn bench(&self) -> &Workbench {
        &self.room.bench
    }

    /// How the viewport looks into the room.
    pub fn lens(&self) -> Lens {
        self.viewport.lens()
    }

    /// The world that is being played, if one is.
    pub fn live(&self) -> Option<&sim::World> {
        self.trial.as_ref().map(|trial| trial.playthrough.world())
    }

    /// Whether the list of problems is up to date.
    pub fn is_reviewed(&self) -> bool {
        self.reviewer.is_done(self.bench())
    }

    /// Whether a playtest, an export, a replay or a build of recipes is under way in the background.
    pub fn is_busy(&self) -> bool {
        self.panels.playtest.job.is_some()
            || self.panels.forge.is_busy()
            || self.exporting.is_some()
            || self.trials.replaying.is_some()
    }

    /// Whether the user has quit, having dealt with any unsaved work.
    /// An export that is under way is finished first.
    pub fn has_quit(&self) -> bool {
        self.files.has_quit && self.exporting.is_none()
    }

    pub fn title(&self) -> String {
        let mark = if self.room.is_unsaved() { "*" } else { "" };
        content::printable(&format!(
            "{}{mark} - Night Falls editor",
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
        for heard in [
            self.hear_of_replay(),
            self.hear_of_playtest(),
            self.hear_of_export(),
            self.panels.forge.hear_of_build(),
        ] {
            heard.unwrap_or_else(|fault| self.tell(&fault));
        }
        self.follow_trial();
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
        self.show_dock(ui);
        widgets::take_complaint(ui).inspect(|problem| self.tell(problem));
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
            self.watch_trial();
            self.hear_of_install();
            self.reviewer.ask(&self.room.bench, &self.room.file_name());
            self.watch_file();
            self.remember();
        }
    }

    fn show_dock(&mut self, ui: &mut Ui) {
        for panel in std::mem::take(&mut self.wanted) {
            if self.dock.find_tab(&panel).is_none() {
                let other = self.dock.find_tab_from(|tab| *tab != Panel::Viewport);
                if let Some(beside) = other.map(|path| path.node_path()) {
                    self.dock.set_focused_node_and_surface(beside);
                }
                self.dock.push_to_focused_leaf(panel);
            }
            // The viewport is never covered by a panel that merely comes forward.
            let [found, viewport] =
                [panel, Panel::Viewport].map(|panel| self.dock.find_tab(&panel));
            let shares =
                found.map(|path| path.node_path()) == viewport.map(|path| path.node_path());
            if let Some(path) =
                found.filter(|_| !(shares && self.trial.is_some() && panel != Panel::Viewport))
            {
                _ = self.dock.set_active_tab(path);
            }
        }
        self.viewport.is_shown = false;
        let mut dock = std::mem::replace(&mut self.dock, DockState::new(Vec::new()));
        let mut style = egui_dock::Style::from_egui(ui.style());
        style.separator.extra = 60.0;
        style.tab.tab_body.stroke = egui::Stroke::NONE;
        DockArea::new(&mut dock)
            .style(style)
            .show_close_buttons(false)
            .show_leaf_collapse_buttons(false)
            .show_leaf_close_all_buttons(false)
            .show_inside(ui, self);
        let closed = self
            .panels
            .closed
            .take()
            .and_then(|panel| dock.find_tab(&panel));
        closed
            .into_iter()
            .for_each(|path| _ = dock.remove_tab(path));
        self.dock = dock;
    }

    pub(crate) fn bring_forward(&mut self, panel: Panel) {
        self.wanted.push(panel);
    }

    fn remember(&mut self) {
        self.preferences.arrangement = Arrangement::of(&self.dock);
        if let Err(problem) = self.memory.keep(&self.preferences) {
            self.tell(&problem);
        }
    }

    /// Makes a change to the room, or says why it can't be made.
    pub(crate) fn edit<T>(
        &mut self,
        name: &str,
        change: impl FnOnce(&mut Draft) -> Result<T, Problem>,
    ) -> Option<T> {
        let result = self.room.bench.edit(name, change);
        result.map_err(|problem| self.tell(&problem)).ok()
    }

    /// The same, for a change that gives the objects to select.
    pub(crate) fn edit_and_select(
        &mut self,
        name: &str,
        change: impl FnOnce(&mut Draft) -> Result<Vec<Target>, Problem>,
    ) {
        if let Some(made) = self.edit(name, change) {
            self.room.bench.select(made);
        }
    }

    /// A step's name: `verb`, and what is selected.
    pub(crate) fn doing(&self, verb: &str) -> String {
        match self.bench().selection()[..] {
            [one] => format!("{verb} {}", self.bench().document().name(one)),
            ref several => format!("{verb} {} objects", several.len()),
        }
    }

    pub(crate) fn say(&mut self, text: impl Into<String>) {
        self.notice = Some((text.into(), theme::GOOD, self.now));
    }

    pub(crate) fn tell(&mut self, problem: &Problem) {
        let color = match problem.severity {
            Severity::Error => theme::ERROR,
            Severity::Warning => theme::WARNING,
        };
        self.notice = Some((problem.sentence(), color, self.now));
    }
}
