//! What `nightfalls check` would say of the room as it is now, with a button for each obvious fix.

use content::{Problem, Severity};
use egui::{Button, RichText, ScrollArea, Ui, WidgetText};

use super::PanelState;
use crate::editor::Editor;
use crate::style::theme;

#[derive(Default)]
pub struct ProblemsPanel;

/// Those of the project's other files.
fn of_the_mod(editor: &Editor) -> Vec<Problem> {
    editor
        .open_mod
        .iter()
        .flat_map(|open| open.problems())
        .cloned()
        .collect()
}

/// Loading the room finds some of its mods' problems again.
fn is_among(problem: &Problem, others: &[Problem]) -> bool {
    others.iter().any(|other| other.message == problem.message)
}

fn mark_of(problem: &Problem) -> &'static str {
    match problem.severity {
        Severity::Error => "❌",
        Severity::Warning => "⚠",
    }
}

/// Says whether it is clicked.
fn mod_row(editor: &Editor, ui: &mut Ui, problem: &Problem) -> bool {
    let text = match editor
        .open_mod
        .as_ref()
        .and_then(|open| open.project.place_of(problem))
    {
        Some((path, line, _)) => {
            format!("{path}:{line}: {}", problem.clone().unplaced().sentence())
        }
        None => problem.sentence(),
    };
    let text =
        RichText::new(format!("{} {text}", mark_of(problem))).color(theme::of(problem.severity));
    super::label(ui, false, text)
        .on_hover_ui(|ui| _ = ui.monospace(problem.to_string()))
        .clicked()
}

impl PanelState for ProblemsPanel {
    fn show(&mut self, editor: &mut Editor, ui: &mut Ui) {
        editor.offer_missing_mods(ui);
        let findings = editor
            .reviewer
            .latest()
            .map_or(&[][..], |review| &review.findings);
        let of_the_mod = of_the_mod(editor);
        let findings = Vec::from_iter(
            findings
                .iter()
                .filter(|found| !is_among(&found.problem, &of_the_mod)),
        );
        if let Some(problem) = editor.room.lost_file() {
            let text = format!("⚠ On disk: {}", problem.sentence());
            ui.add(egui::Label::new(RichText::new(text).color(theme::WARNING)).truncate());
        } else if findings.is_empty() && of_the_mod.is_empty() {
            match editor.is_reviewed() {
                true => ui.colored_label(theme::GOOD, "No problems"),
                false => ui.weak("Checking…"),
            };
            return;
        }
        let (mut clicked, mut fixed) = (None, None);
        let is_current = editor.reviewer.is_current(editor.bench());
        let mut opened = None;
        super::list(
            ui,
            ScrollArea::vertical(),
            of_the_mod.len() + findings.len(),
            |ui, index| {
                let Some(finding) = index
                    .checked_sub(of_the_mod.len())
                    .map(|index| findings[index])
                else {
                    return opened = mod_row(editor, ui, &of_the_mod[index])
                        .then_some(index)
                        .or(opened);
                };
                let problem = &finding.problem;
                if let Some(remedy) = &finding.remedy {
                    let label: String = remedy.to_string().chars().take(48).collect();
                    if ui.add_enabled(is_current, Button::new(label)).clicked() {
                        fixed = Some(remedy.clone());
                    }
                }
                let (mark, color) = (mark_of(problem), theme::of(problem.severity));
                let name = finding
                    .target
                    .map(|target| editor.bench().document().name(target));
                let name = name
                    .filter(|name| !problem.message.starts_with(&format!("`{name}`")))
                    .map(|name| name + ": ");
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
            },
        );
        if let Some(index) = opened {
            editor.show_place_of(&of_the_mod[index]);
        }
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
        let (of_the_mod, findings) = (
            of_the_mod(editor),
            editor
                .reviewer
                .latest()
                .into_iter()
                .flat_map(|review| &review.findings),
        );
        let count = findings
            .filter(|found| !is_among(&found.problem, &of_the_mod))
            .count()
            + of_the_mod.len()
            + usize::from(editor.room.lost_file().is_some());
        (count > 0).then(|| {
            RichText::new(format!("Problems ({count})"))
                .color(theme::WARNING)
                .into()
        })
    }
}
