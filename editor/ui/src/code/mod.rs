//! The editor of a file's text. The widget gives colours and line numbers; this adds problems at their lines, and jumps.

mod completion;
mod find;

use std::ops::Range;

use authoring::TextFile;
use authoring::luau::{self, KEYWORDS};
use content::{Problem, Severity};
use egui::text::{CCursor, CCursorRange};
use egui::text_edit::TextEditOutput;
use egui::{Align2, Event, FontId, Id, Key, Modifiers, Rect, ScrollArea, TextEdit, Ui, vec2};
use egui_code_editor::{CodeEditor, ColorTheme, Syntax};

use crate::project::Jump;
use crate::style::{theme, widgets};

/// A longer rest in typing begins another step of undo.
const REST_SECONDS: f64 = 1.0;
const FONT: f32 = 13.0;
const COLORS: ColorTheme = ColorTheme {
    name: "Night Falls",
    dark: true,
    bg: "110e1a",
    cursor: "ffffff",
    selection: "4a3a7c",
    comments: "8a849c",
    functions: "6fe3ff",
    keywords: "bba4f2",
    literals: "e2deec",
    numerics: "ffb347",
    punctuation: "a099b4",
    strs: "84d99a",
    types: "f2c56b",
    special: "ffb347",
};

/// A problem at a line, which counts from 1.
pub type Mark = (usize, Severity, String);

#[derive(Default)]
pub struct CodeView {
    /// Of its text field, once that has been shown.
    pub field: Option<Id>,
    /// Bytes into the text.
    cursor: usize,
    typed_at: f64,
    find: find::Find,
    completion: completion::Completion,
}

fn syntax(is_a_script: bool) -> Syntax {
    match is_a_script {
        true => Syntax::new("Luau")
            .with_comment("--")
            .with_comment_multiline(["--[[", "]]"])
            .with_keywords(KEYWORDS)
            .with_types(["nf", "vector", "math", "string", "table", "task"]),
        false => Syntax::new("RON")
            .with_comment("//")
            .with_comment_multiline(["/*", "*/"])
            .with_quotes(['"'])
            .with_special(["true", "false"]),
    }
}

fn cursor_at(text: &str, offset: usize) -> CCursor {
    CCursor::new(text[..text.floor_char_boundary(offset)].chars().count())
}

fn offset_of(text: &str, cursor: CCursor) -> usize {
    text.char_indices()
        .nth(cursor.index)
        .map_or(text.len(), |(offset, _)| offset)
}

/// Where these bytes of one line are on the screen.
fn rect_of(output: &TextEditOutput, text: &str, bytes: Range<usize>) -> Rect {
    let [start, end] = [bytes.start, bytes.end]
        .map(|offset| output.galley.pos_from_cursor(cursor_at(text, offset)));
    start.union(end).translate(output.galley_pos.to_vec2())
}

fn line_span(text: &str, line: usize) -> Range<usize> {
    let start: usize = text
        .split_inclusive('\n')
        .take(line.saturating_sub(1))
        .map(str::len)
        .sum();
    start..start + text[start..].find('\n').unwrap_or(text.len() - start)
}

impl CodeView {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        file: &mut TextFile,
        marks: &[Mark],
        jump: Option<Jump>,
    ) -> Result<(), Problem> {
        let (mut text, is_a_script) = (
            file.plain_text(),
            file.path()
                .extension()
                .is_some_and(|ending| ending.eq_ignore_ascii_case("luau")),
        );
        self.cursor = text.floor_char_boundary(self.cursor);
        let found = self.find.bar(ui, &text, self.cursor);
        if is_a_script {
            egui::Panel::bottom("docs")
                .exact_size(42.0)
                .show_inside(ui, |ui| {
                    completion::docs(ui, luau::explain(&text, self.cursor))
                });
        }
        if self
            .field
            .is_some_and(|id| ui.memory(|memory| memory.has_focus(id)))
        {
            self.completion.take_keys(ui, &text, self.cursor);
            keep_indent(ui, &text[..self.cursor]);
        }
        let wanted = jump.map(|jump| match jump {
            Jump::Line(line) => line_span(&text, line).end,
            Jump::Offset(offset) => {
                offset
                    - file
                        .text()
                        .get(..offset)
                        .unwrap_or_default()
                        .matches("\r\n")
                        .count()
            }
        });
        let name = file.path().to_string_lossy().into_owned();
        let shown = ScrollArea::vertical()
            .id_salt(&name)
            .auto_shrink(false)
            .show(ui, |ui| {
                let rows = (ui.available_height() / (FONT * 1.2)) as usize;
                let mut widget = CodeEditor::default()
                    .id_source(&name)
                    .with_theme(COLORS)
                    .with_fontsize(FONT)
                    .with_rows(rows)
                    .with_clickable_links(false)
                    .vscroll(false);
                let output = widget.show(ui, &mut text, &syntax(is_a_script));
                self.find.paint(ui, &output, &text);
                paint_marks(ui, &output, &text, marks);
                if let Some(bytes) = found.or(wanted.map(|offset| offset..offset)) {
                    self.select(ui, &output, &text, bytes, wanted.is_some());
                } else if let Some(range) = output.cursor_range {
                    self.cursor = offset_of(&text, range.primary);
                    if output.response.changed() || ui.input(|input| !input.keys_down.is_empty()) {
                        ui.scroll_to_rect(rect_of(&output, &text, self.cursor..self.cursor), None);
                    }
                }
                output
            });
        let output = shown.inner;
        widgets::name(&output.response, "The text");
        self.field = Some(output.response.id);
        if is_a_script {
            self.completion.show(ui, &output, &text, self.cursor);
        }
        if output.response.changed() {
            let now = ui.input(|input| input.time);
            if now - std::mem::replace(&mut self.typed_at, now) > REST_SECONDS {
                file.commit();
            }
            file.set_plain_text("Typing", &text)?;
        }
        Ok(())
    }

    fn select(
        &mut self,
        ui: &Ui,
        output: &TextEditOutput,
        text: &str,
        bytes: Range<usize>,
        takes_keys: bool,
    ) {
        let mut state = output.state.clone();
        state.cursor.set_char_range(Some(CCursorRange::two(
            cursor_at(text, bytes.start),
            cursor_at(text, bytes.end),
        )));
        TextEdit::store_state(ui.ctx(), output.response.id, state);
        ui.scroll_to_rect(
            rect_of(output, text, bytes.clone()).expand2(vec2(0.0, 60.0)),
            None,
        );
        self.cursor = text.floor_char_boundary(bytes.end);
        if takes_keys {
            output.response.request_focus();
        }
    }
}

/// Has Enter begin the new line as the one that ends `before` begins.
fn keep_indent(ui: &Ui, before: &str) {
    let line = before.rsplit('\n').next().unwrap_or_default();
    let indent = &line[..line.len() - line.trim_start().len()];
    ui.input_mut(|input| {
        if !indent.is_empty() && input.consume_key(Modifiers::NONE, Key::Enter) {
            input.events.push(Event::Paste(format!("\n{indent}")));
        }
    });
}

fn paint_marks(ui: &Ui, output: &TextEditOutput, text: &str, marks: &[Mark]) {
    for (place, (line, severity, message)) in marks.iter().enumerate() {
        let (rect, color) = (
            rect_of(output, text, line_span(text, *line)),
            theme::of(*severity),
        );
        if marks[..place].iter().all(|(earlier, ..)| earlier != line) {
            ui.painter().rect_filled(
                Rect::from_x_y_ranges(ui.clip_rect().x_range(), rect.y_range()),
                0.0,
                color.gamma_multiply(0.16),
            );
            ui.painter().text(
                rect.right_center() + vec2(24.0, 0.0),
                Align2::LEFT_CENTER,
                message,
                FontId::proportional(12.0),
                color,
            );
        }
    }
}
