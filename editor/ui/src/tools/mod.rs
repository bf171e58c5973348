//! What the left button does in the viewport. Each tool is one file, and one line of [`Tools::default`].

mod brush;
mod building;
mod cut;
pub(crate) mod generate;
mod gizmo;
mod paint;
mod place;
mod select;
mod snapping;
mod wire;

use std::any::Any;

use authoring::Opening;
use egui::{Key, Painter, Response, Ui};

use crate::editor::Editor;
pub use place::{Place, Stamp};
use snapping::{snapped, snaps_to_objects};
pub use wire::paint_wires;

impl Default for Tools {
    /// The first is in hand whenever no other is.
    fn default() -> Self {
        let all: Vec<Box<dyn Tool>> = vec![
            Box::<select::Select>::default(),
            Box::<place::Place>::default(),
            Box::<building::Builder<building::Room>>::default(),
            Box::<building::Builder<building::Corridor>>::default(),
            Box::new(cut::Cut(Opening::Doorway)),
            Box::new(cut::Cut(Opening::Window)),
            Box::<building::Builder<building::Stairs>>::default(),
            Box::<paint::PaintBrush>::default(),
            Box::<wire::Wire>::default(),
            Box::<brush::TerrainBrush>::default(),
            Box::<generate::Generate>::default(),
        ];
        Self {
            all,
            held: ToolMode::default(),
            gizmo: 0,
        }
    }
}

/// One way to use a tool: its label in the toolbar and the menus, and its shortcut.
pub type Mode = (&'static str, Key);

pub trait Tool: Any {
    /// A tool with one mode gets a button in the toolbar, and one with several gets a list.
    fn modes(&self) -> &'static [Mode];

    /// The short label of that list, and its name in full.
    fn list_name(&self) -> (&'static str, &'static str) {
        ("Tool", "Tool")
    }

    /// What to do next, for the status bar.
    fn hint(&self) -> &'static str;

    /// It has been taken up, in the mode at this place among its modes.
    fn take_up(&mut self, _mode: usize) {}

    /// One frame of the pointer over the room. `has_keys` is false while a field or a menu has them.
    fn act(&mut self, editor: &mut Editor, ui: &Ui, response: &Response, has_keys: bool) -> Flow;

    /// Paints over the room, while it is in hand.
    fn paint(&self, _: &Editor, _: &Painter) {}

    /// Its settings in the toolbar, while it is in hand.
    fn options(&mut self, _: &Editor, _: &mut Ui) {}

    /// Ends any drag where it is, and says whether there was one.
    fn let_go(&mut self) -> bool {
        false
    }

    /// Turns what it is about to make.
    fn turn(&mut self, _degrees: f32) {}
}

/// Whether a tool stays in hand.
#[derive(PartialEq, Eq)]
pub enum Flow {
    Keep,
    PutDown,
}

/// A tool and one of its modes, each by its place in its list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ToolMode {
    tool: usize,
    mode: usize,
}

pub struct Tools {
    all: Vec<Box<dyn Tool>>,
    held: ToolMode,
    /// The first tool's mode, which it is in again when another tool is put down.
    gizmo: usize,
}

impl Tools {
    pub fn held(&self) -> &dyn Tool {
        &*self.all[self.held.tool]
    }

    pub fn held_mut(&mut self) -> &mut dyn Tool {
        &mut *self.all[self.held.tool]
    }

    /// The tool in hand, if it is a `T`.
    pub fn held_as<T: Tool>(&self) -> Option<&T> {
        (self.held() as &dyn Any).downcast_ref()
    }

    pub fn is_selecting(&self) -> bool {
        self.held.tool == 0
    }

    pub fn is_held(&self, mode: ToolMode) -> bool {
        self.held == mode
    }

    /// Each tool, with its modes.
    pub fn list(&self) -> impl Iterator<Item = (&dyn Tool, Vec<ToolMode>)> {
        self.all.iter().enumerate().map(|(tool, state)| {
            let modes = (0..state.modes().len()).map(|mode| ToolMode { tool, mode });
            (&**state, modes.collect())
        })
    }

    pub fn describe(&self, ToolMode { tool, mode }: ToolMode) -> Mode {
        self.all[tool].modes()[mode]
    }

    /// Choosing a tool with one mode a second time puts it down.
    pub fn choose(&mut self, chosen: ToolMode) {
        if self.held == chosen && self.held().modes().len() == 1 {
            self.put_down();
        } else {
            self.take_up(chosen);
        }
    }

    /// Takes up a tool that has no mode to choose it by, and sets it up with `prepare`.
    pub fn take_up_as<T: Tool>(&mut self, prepare: impl FnOnce(&mut T)) {
        let is_it = |tool: &dyn Tool| (tool as &dyn Any).is::<T>();
        if let Some(tool) = self.all.iter().position(|tool| is_it(&**tool)) {
            self.take_up(ToolMode { tool, mode: 0 });
        }
        if let Some(tool) = (self.held_mut() as &mut dyn Any).downcast_mut() {
            prepare(tool);
        }
    }

    pub fn put_down(&mut self) {
        self.take_up(ToolMode {
            tool: 0,
            mode: self.gizmo,
        });
    }

    fn take_up(&mut self, chosen: ToolMode) {
        self.held_mut().let_go();
        self.held = chosen;
        self.held_mut().take_up(chosen.mode);
        if self.is_selecting() {
            self.gizmo = chosen.mode;
        }
    }
}

/// Gives the tool in hand this frame's pointer. A right-click puts down any but the first.
pub fn act(editor: &mut Editor, ui: &Ui, response: &Response, has_keys: bool) {
    // Out of the editor meanwhile, so that the tool can change both.
    let mut tools = std::mem::take(&mut editor.tools);
    let is_dismissed = response.secondary_clicked() && !tools.is_selecting();
    if is_dismissed || tools.held_mut().act(editor, ui, response, has_keys) == Flow::PutDown {
        tools.put_down();
    }
    if !ui.input(|input| input.pointer.primary_down()) {
        tools.held_mut().let_go();
    }
    editor.tools = tools;
}

/// Shows the settings of the tool in hand.
pub fn options(editor: &mut Editor, ui: &mut Ui) {
    let mut tools = std::mem::take(&mut editor.tools);
    tools.held_mut().options(editor, ui);
    editor.tools = tools;
}

/// The second click of a double would do again what the first has done.
fn is_a_single_click(response: &Response) -> bool {
    response.clicked() && !response.double_clicked() && !response.triple_clicked()
}
