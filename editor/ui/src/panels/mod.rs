//! The docked panels, one to a file.

mod forge;
mod history;
mod inspector;
mod live;
mod meters;
mod outliner;
mod palette;
mod playtest;
mod preview;
mod problems;
mod properties;
mod room;

use egui::{Ui, WidgetText};
use serde::{Deserialize, Serialize};

use crate::editor::Editor;
use crate::viewport;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Panel {
    Viewport,
    Palette,
    Outliner,
    Inspector,
    Room,
    Problems,
    History,
    Live,
    Playtest,
    Forge,
}

impl Panel {
    /// Those that can be closed.
    pub const ALL: [Self; 9] = [
        Self::Palette,
        Self::Outliner,
        Self::Inspector,
        Self::Room,
        Self::Problems,
        Self::History,
        Self::Live,
        Self::Playtest,
        Self::Forge,
    ];
}

/// What the panels remember while a room is open.
#[derive(Default)]
pub struct State {
    pub outliner: outliner::Outliner,
    pub playtest: playtest::Playtest,
    pub forge: forge::Shelf,
    /// To be taken out, once the dock is free.
    pub closed: Option<Panel>,
    palette_search: String,
    live_search: String,
}

impl egui_dock::TabViewer for Editor {
    type Tab = Panel;

    fn id(&mut self, panel: &mut Panel) -> egui::Id {
        egui::Id::new(*panel)
    }

    fn title(&mut self, panel: &mut Panel) -> WidgetText {
        match panel {
            Panel::Problems => problems::title(self),
            _ => format!("{panel:?}").into(),
        }
    }

    fn on_tab_button(&mut self, panel: &mut Panel, response: &egui::Response) {
        crate::widgets::name(response, &format!("{panel:?} tab"));
    }

    fn ui(&mut self, ui: &mut Ui, panel: &mut Panel) {
        if self.trial.is_some() && !matches!(panel, Panel::Viewport | Panel::Live) {
            ui.disable();
        }
        match panel {
            Panel::Viewport => viewport::show(self, ui),
            Panel::Palette => palette::show(self, ui),
            Panel::Outliner => outliner::show(self, ui),
            Panel::Inspector => inspector::show(self, ui),
            Panel::Room => room::show(self, ui),
            Panel::Problems => problems::show(self, ui),
            Panel::History => history::show(self, ui),
            Panel::Forge => forge::show(self, ui),
            Panel::Live => live::show(self, ui),
            Panel::Playtest => playtest::show(self, ui),
        }
    }

    fn context_menu(&mut self, ui: &mut Ui, panel: &mut Panel, _: egui_dock::NodePath) {
        if ui
            .add_enabled(*panel != Panel::Viewport, egui::Button::new("Close"))
            .clicked()
        {
            self.panels.closed = Some(*panel);
        }
    }

    fn is_closeable(&self, panel: &Panel) -> bool {
        *panel != Panel::Viewport
    }

    fn allowed_in_windows(&self, _: &mut Panel) -> bool {
        false
    }

    /// The lists scroll themselves, so as to draw only the rows that show.
    fn scroll_bars(&self, panel: &Panel) -> [bool; 2] {
        [matches!(
            panel,
            Panel::Inspector | Panel::Room | Panel::Live | Panel::Playtest
        ); 2]
    }
}

/// A list of rows of one height, of which only those that show are drawn.
fn list(ui: &mut Ui, area: egui::ScrollArea, count: usize, mut row: impl FnMut(&mut Ui, usize)) {
    let size = |ui: &Ui| egui::vec2(ui.available_width(), ui.spacing().interact_size.y);
    area.auto_shrink(false)
        .show_rows(ui, size(ui).y, count, |ui, shown| {
            for index in shown {
                // From the right, so that the label on the left gets what the buttons leave.
                let layout = egui::Layout::right_to_left(egui::Align::Center);
                ui.allocate_ui_with_layout(size(ui), layout, |ui| row(ui, index));
            }
        });
}

/// The rest of a [`list`]'s row, as one label to click.
fn label(ui: &mut Ui, selected: bool, text: impl Into<WidgetText>) -> egui::Response {
    let button = egui::Button::selectable(selected, text.into())
        .right_text("")
        .truncate();
    ui.add_sized(ui.available_size(), button)
}
