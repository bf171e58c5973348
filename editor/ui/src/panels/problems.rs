//! What `nightfalls check` would say of the room as it is now, with a button for each obvious fix.

use content::Severity;
use egui::{Button, RichText, ScrollArea, Ui, WidgetText};

use super::PanelState;
use crate::editor::Editor;
use crate::style::theme;

#[derive(Default)]
pub struct ProblemsPanel;

impl PanelState for ProblemsPanel {
    fn show(&mut self, editor: &mut Editor, ui: &mut Ui) {
        editor.offer_missing_mods(ui);
        let findings = editor
            .reviewer
            .latest()
            .map_or(&[][..], |review| &review.findings);
        if let Some(problem) = editor.room.lost_file() {
            let text = format!("⚠ On disk: {}", problem.sentence());
            ui.add(egui::Label::new(RichText::new(text).color(theme::WARNING)).truncate());
        } else if findings.is_empty() {
            match editor.is_reviewed() {
                true => ui.colored_label(theme::GOOD, "No problems"),
                false => ui.weak("Checking…"),
            };
            return;
        }
        let (mut clicked, mut fixed) = (None, None);
        let is_current = editor.reviewer.is_current(editor.bench());
        super::list(ui, ScrollArea::vertical(), findings.len(), |ui, index| {
            let (finding, problem) = (&findings[index], &findings[index].problem);
            if let Some(remedy) = &finding.remedy {
                let label: String = remedy.to_string().chars().take(48).collect();
                if ui.add_enabled(is_current, Button::new(label)).clicked() {
                    fixed = Some(remedy.clone());
                }
            }
            let (mark, color) = match problem.severity {
                Severity::Error => ("❌", theme::ERROR),
                Severity::Warning => ("⚠", theme::WARNING),
            };
            let name = finding
                .target
                .map(|target| editor.bench().document().name(target) + ": ");
            // A fix says all that the help would.
            let mut said = problem.clone().unplaced();
            said.help.take_if(|_| finding.remedy.is_some());
            let text = format!("{mark} {}{}", name.unwrap_or_default(), said.sentence());
            let is_selected = finding
                .target
                .is_some_and(|target| editor.bench().is_selected(target));
            let row = super::label(ui, is_selected, RichText::new(text).color(color));
            if row
                .on_hover_ui(|ui| _ = ui.monospace(problem.to_string()))
                .clicked()
            {
                clicked = finding.target;
            }
        });
        if let Some(remedy) = fixed {
            editor.edit(&format!("Fix: {remedy}"), |draft| draft.apply(&remedy));
        }
        if let Some(target) =
            clicked.filter(|target| editor.bench().document().text(*target).is_some())
        {
            let bench = &mut editor.room.bench;
            bench.set_locked(target.key, false);
            bench.set_hidden(target.key, false);
            bench.select([target]);
            editor.viewport.camera.frame(bench.selected_things(), 14.0);
            editor.bring_forward(super::Panel::Inspector);
        }
    }

    fn title(editor: &Editor) -> Option<WidgetText> {
        let found = editor
            .reviewer
            .latest()
            .map_or(0, |review| review.findings.len());
        let count = found + usize::from(editor.room.lost_file().is_some());
        (count > 0).then(|| {
            RichText::new(format!("Problems ({count})"))
                .color(theme::WARNING)
                .into()
        })
    }
}
