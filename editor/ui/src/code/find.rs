//! Finding words in a file's text, in either letter case.

use std::ops::Range;

use egui::text_edit::TextEditOutput;
use egui::{Key, Modifiers, TextEdit, Ui};

use crate::style::{theme, widgets};

/// Only so many, round the latest, are marked.
const MOST_MARKED: usize = 100;

#[derive(Default)]
pub struct Find {
    words: String,
    /// Where each match begins, and which was last gone to.
    matches: Vec<usize>,
    current: usize,
}

impl Find {
    /// Gives the match to go to: the next after the `cursor` at Enter, and the one before it with Shift.
    pub fn bar(&mut self, ui: &mut Ui, text: &str, cursor: usize) -> Option<Range<usize>> {
        let row = ui.horizontal(|ui| {
            let field = ui.add(
                TextEdit::singleline(&mut self.words)
                    .hint_text("Find")
                    .desired_width(180.0),
            );
            widgets::name(&field, "Find");
            let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if is_entered || ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::F)) {
                field.request_focus();
            }
            self.matches.clear();
            if !self.words.is_empty() {
                self.matches.extend(
                    text.to_ascii_lowercase()
                        .match_indices(&self.words.to_ascii_lowercase())
                        .map(|(start, _)| start),
                );
                self.current = self.current.min(self.matches.len().saturating_sub(1));
            }
            let count = self.matches.len();
            let wanted = match ui.input(|input| input.modifiers.shift) {
                _ if count == 0 => None,
                _ if field.changed() => Some(
                    self.matches
                        .partition_point(|start| start + self.words.len() < cursor),
                ),
                true => is_entered.then_some(self.current + count - 1),
                false => {
                    is_entered.then_some(self.matches.partition_point(|start| *start < cursor))
                }
            };
            self.current = wanted.map_or(self.current, |wanted| wanted % count);
            if !self.words.is_empty() {
                ui.weak(if count == 0 {
                    "No match".into()
                } else {
                    format!("{} of {count}", self.current + 1)
                });
            }
            wanted.map(|_| self.span(self.matches[self.current]))
        });
        row.inner
    }

    fn span(&self, start: usize) -> Range<usize> {
        start..start + self.words.len()
    }

    pub fn paint(&self, ui: &Ui, output: &TextEditOutput, text: &str) {
        for (place, start) in self
            .matches
            .iter()
            .enumerate()
            .skip(self.current.saturating_sub(MOST_MARKED / 2))
            .take(MOST_MARKED)
        {
            let strength = if place == self.current { 0.5 } else { 0.2 };
            ui.painter().rect_filled(
                super::rect_of(output, text, self.span(*start)),
                2.0,
                theme::SELECTED.gamma_multiply(strength),
            );
        }
    }
}
