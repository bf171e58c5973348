//! The docked panels, one to a file.

pub(crate) mod choices;
mod fields;
pub(crate) mod file;
mod forge;
mod generator;
mod history;
mod inspector;
mod live;
pub(crate) mod log;
mod map;
mod meters;
mod mod_files;
mod outliner;
mod palette;
mod patches;
mod playtest;
mod preview;
mod problems;
mod properties;
mod room;
pub(crate) mod stage;

use content::Problem;
use egui::{Painter, Ui, WidgetText};
use serde::{Deserialize, Serialize};

use crate::editor::{Editor, Focus};
use crate::viewport::{Lens, ViewportPanel};

/// What a panel remembers while a room is open, and how it is shown.
pub trait PanelState: Default {
    /// Whether the dock scrolls it. A list scrolls itself, so as to draw only the rows that show.
    const SCROLLS: bool = false;
    const WORKS_IN_PLAY: bool = false;

    fn show(&mut self, editor: &mut Editor, ui: &mut Ui);

    /// Its tab's text, if that is more than its name.
    fn title(_: &Editor) -> Option<WidgetText> {
        None
    }

    /// Whether it has work under way in the background.
    fn is_busy(&self) -> bool {
        false
    }

    /// Takes in that work's results, even while the panel is hidden. It may give a line for the status bar.
    fn poll(&mut self) -> Result<Option<String>, Problem> {
        Ok(None)
    }

    /// Paints over the room in the viewport.
    fn paint(&self, _: &Painter, _: &Lens) {}
}

macro_rules! panels {
    ($($name:ident => $field:ident: $state:ty,)*) => {
        /// The editor's preferences hold these names.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum Panel { $($name,)* }

        #[derive(Default)]
        pub struct Panels { $(pub $field: $state,)* }

        impl Panel {
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            pub fn scrolls(self) -> bool {
                match self { $(Self::$name => <$state>::SCROLLS,)* }
            }

            pub fn title(self, editor: &Editor) -> Option<WidgetText> {
                match self { $(Self::$name => <$state>::title(editor),)* }
            }

            pub fn show(self, editor: &mut Editor, ui: &mut Ui) {
                match self { $(Self::$name => show(editor, ui, |all| &mut all.$field),)* }
            }
        }

        impl Panels {
            pub fn is_busy(&self) -> bool {
                $(self.$field.is_busy())||*
            }

            pub fn poll(&mut self) -> Vec<Result<Option<String>, Problem>> {
                vec![$(self.$field.poll(),)*]
            }

            pub fn paint(&self, painter: &Painter, lens: &Lens) {
                $(self.$field.paint(painter, lens);)*
            }
        }
    };
}

panels! {
    Viewport => viewport: ViewportPanel,
    Palette => palette: palette::Palette,
    Outliner => outliner: outliner::Outliner,
    Inspector => inspector: inspector::Inspector,
    Room => room: room::RoomPanel,
    Problems => problems: problems::ProblemsPanel,
    History => history: history::HistoryPanel,
    Live => live: live::Live,
    Playtest => playtest: playtest::Playtest,
    Forge => forge: forge::ForgePanel,
    Mod => mod_files: mod_files::ModPanel,
    File => file: file::FilePanel,
    Preview => preview: stage::PreviewPanel,
    Map => map: map::MapPanel,
    Log => log: log::LogPanel,
    Generator => generator: generator::GeneratorPanel,
}

impl Panel {
    /// What working in it gives the keys to, if it changes that.
    pub(crate) fn focus(self) -> Option<Focus> {
        match self {
            Self::File | Self::Preview => Some(Focus::File),
            Self::Mod => Some(Focus::Mod),
            Self::Log | Self::Map | Self::Forge | Self::Live => None,
            _ => Some(Focus::Room),
        }
    }

    /// The panel whose place it shares when it is first opened.
    pub fn neighbour(self) -> Option<Self> {
        match self {
            Self::Mod => Some(Self::Palette),
            Self::File | Self::Map => Some(Self::Viewport),
            Self::Preview | Self::Generator => Some(Self::Inspector),
            Self::Log => Some(Self::Problems),
            _ => None,
        }
    }
}

/// The panel's state is taken out of the editor meanwhile, so that it can change both.
fn show<P: PanelState>(editor: &mut Editor, ui: &mut Ui, slot: fn(&mut Panels) -> &mut P) {
    if editor.play_mode.is_some() && !P::WORKS_IN_PLAY {
        ui.disable();
    }
    let mut state = std::mem::take(slot(&mut editor.panels));
    state.show(editor, ui);
    *slot(&mut editor.panels) = state;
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
