//! Every step, done or undone. A click goes to the room as that step left it.

use egui::{RichText, ScrollArea, Ui};

use super::PanelState;
use crate::editor::Editor;

#[derive(Default)]
pub struct HistoryPanel;

impl PanelState for HistoryPanel {
    fn show(&mut self, editor: &mut Editor, ui: &mut Ui) {
        let history = editor.bench().document().history();
        let mut wanted = None;
        super::list(
            ui,
            ScrollArea::vertical().stick_to_bottom(true),
            history.count() + 1,
            |ui, done| {
                let name = done.checked_sub(1).and_then(|step| history.name(step));
                let text = RichText::new(name.unwrap_or("As opened"));
                let text = if done > history.done() {
                    text.weak().italics()
                } else {
                    text
                };
                if super::label(ui, done == history.done(), text).clicked() {
                    wanted = Some(done);
                }
            },
        );
        if let Some(done) = wanted {
            editor.room.bench.go_to(done);
        }
    }
}
