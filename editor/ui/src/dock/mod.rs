//! The docking area, in which each panel is a tab.

pub(crate) mod arrangement;

use egui::{Ui, WidgetText};
use egui_dock::{DockArea, DockState};

use crate::editor::Editor;
use crate::panels::Panel;
use arrangement::Arrangement;

pub struct Dock {
    tabs: DockState<Panel>,
    /// To be opened and shown. The tabs can't change while they are being drawn.
    wanted: Vec<Panel>,
    /// To be taken out, likewise.
    closed: Option<Panel>,
}

impl Dock {
    pub fn of(arrangement: &Arrangement) -> Self {
        let mut dock = Self {
            tabs: arrangement.dock(),
            wanted: Vec::new(),
            closed: None,
        };
        // These show something that isn't open when the editor starts.
        for panel in [Panel::File, Panel::Generator] {
            if let Some(path) = dock.tabs.find_tab(&panel) {
                dock.tabs.remove_tab(path);
            }
        }
        dock.bring_forward(Panel::Viewport);
        dock
    }

    pub fn arrangement(&self) -> Arrangement {
        Arrangement::of(&self.tabs)
    }

    pub fn bring_forward(&mut self, panel: Panel) {
        self.wanted.push(panel);
    }

    /// The panel that shows among the tabs that `panel` is one of.
    pub fn in_front_of(&self, panel: Panel) -> Option<Panel> {
        let leaf = self
            .tabs
            .leaf(self.tabs.find_tab(&panel)?.node_path())
            .ok()?;
        leaf.tabs.get(leaf.active.0).copied()
    }

    fn open(&mut self, panel: Panel, is_playing: bool) {
        if self.tabs.find_tab(&panel).is_none() {
            let neighbour = panel
                .neighbour()
                .and_then(|neighbour| self.tabs.find_tab(&neighbour));
            if let Some(other) =
                neighbour.or_else(|| self.tabs.find_tab_from(|tab| *tab != Panel::Viewport))
            {
                self.tabs.set_focused_node_and_surface(other.node_path());
            }
            self.tabs.push_to_focused_leaf(panel);
        }
        // In play, the viewport is never covered by a panel that merely comes forward.
        let [found, viewport] = [panel, Panel::Viewport].map(|panel| self.tabs.find_tab(&panel));
        let shares = found.map(|path| path.node_path()) == viewport.map(|path| path.node_path());
        if let Some(path) = found
            .filter(|_| !(shares && is_playing && !matches!(panel, Panel::Viewport | Panel::File)))
        {
            _ = self.tabs.set_active_tab(path);
        }
    }
}

pub fn show(editor: &mut Editor, ui: &mut Ui) {
    for panel in std::mem::take(&mut editor.dock.wanted) {
        editor.dock.open(panel, editor.play_mode.is_some());
    }
    editor.viewport.was_shown = std::mem::take(&mut editor.viewport.is_shown);
    let mut tabs = std::mem::replace(&mut editor.dock.tabs, DockState::new(Vec::new()));
    let mut style = egui_dock::Style::from_egui(ui.style());
    style.separator.extra = 60.0;
    style.tab.tab_body.stroke = egui::Stroke::NONE;
    DockArea::new(&mut tabs)
        .style(style)
        .show_close_buttons(false)
        .show_leaf_collapse_buttons(false)
        .show_leaf_close_all_buttons(false)
        .show_inside(ui, editor);
    if let Some(path) = editor
        .dock
        .closed
        .take()
        .and_then(|panel| tabs.find_tab(&panel))
    {
        tabs.remove_tab(path);
    }
    editor.dock.tabs = tabs;
    // The game would have the keys and the mouse with no one to see it.
    if let Some(play_mode) = editor
        .play_mode
        .as_mut()
        .filter(|_| !editor.viewport.is_shown && editor.dock.wanted.is_empty())
    {
        play_mode.session.is_paused = true;
    }
}

impl egui_dock::TabViewer for Editor {
    type Tab = Panel;

    fn id(&mut self, panel: &mut Panel) -> egui::Id {
        egui::Id::new(*panel)
    }

    fn title(&mut self, panel: &mut Panel) -> WidgetText {
        panel
            .title(self)
            .unwrap_or_else(|| format!("{panel:?}").into())
    }

    fn on_tab_button(&mut self, panel: &mut Panel, response: &egui::Response) {
        crate::style::widgets::name(response, &format!("{panel:?} tab"));
        if response.clicked() {
            self.focus = panel.focus().unwrap_or(self.focus);
        }
    }

    fn ui(&mut self, ui: &mut Ui, panel: &mut Panel) {
        if ui.input(|input| input.pointer.any_pressed()) && ui.rect_contains_pointer(ui.clip_rect())
        {
            self.focus = panel.focus().unwrap_or(self.focus);
        }
        panel.show(self, ui);
    }

    fn context_menu(&mut self, ui: &mut Ui, panel: &mut Panel, _: egui_dock::NodePath) {
        if ui
            .add_enabled(*panel != Panel::Viewport, egui::Button::new("Close"))
            .clicked()
        {
            self.dock.closed = Some(*panel);
        }
    }

    fn is_closeable(&self, panel: &Panel) -> bool {
        *panel != Panel::Viewport
    }

    fn allowed_in_windows(&self, _: &mut Panel) -> bool {
        false
    }

    fn scroll_bars(&self, panel: &Panel) -> [bool; 2] {
        [panel.scrolls(); 2]
    }
}
