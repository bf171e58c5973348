//! Cutting a doorway or a window in the wall that is clicked.

use authoring::{Opening, Sketch};
use egui::{Key, Response, Ui};

use super::{Flow, Mode, Tool, snapped};
use crate::editor::Editor;

pub struct Cut(pub Opening);

impl Tool for Cut {
    fn modes(&self) -> &'static [Mode] {
        match self.0 {
            Opening::Doorway => &[("Doorway", Key::O)],
            Opening::Window => &[("Window", Key::I)],
        }
    }

    fn hint(&self) -> &'static str {
        "Click a wall where it is to be cut · Esc stops cutting"
    }

    fn act(&mut self, editor: &mut Editor, ui: &Ui, response: &Response, _: bool) -> Flow {
        let (lens, Some(point)) = (editor.lens(), editor.viewport.pointer) else {
            return Flow::Keep;
        };
        editor.room.bench.commit();
        let snap = |metres| snapped(metres, editor.preferences.grid_metres, editor, ui);
        match (
            editor
                .bench()
                .plan_opening(self.0, (lens.eye, lens.through(point)), snap),
            super::is_a_single_click(response),
        ) {
            (Ok(plan), true) => editor.build(
                &format!("Cut a {}", self.modes()[0].0.to_lowercase()),
                &plan,
            ),
            (Err(problem), true) => editor.show_problem(&problem),
            (Ok(plan), false) => {
                editor.viewport.ghosts = plan.added.iter().map(Sketch::placement).collect()
            }
            (Err(_), false) => {}
        }
        Flow::Keep
    }
}
