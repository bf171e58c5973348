//! The list of what a word in a script could become, and the docs of the API's names.

use authoring::luau::{self, ApiEntry};
use egui::text_edit::TextEditOutput;
use egui::{Area, Event, Frame, Key, Label, Modifiers, Order, RichText, Ui};

use crate::style::theme;

const MOST_SHOWN: usize = 8;

#[derive(Default)]
pub struct Completion {
    /// Where the cursor was left by the typing that opened the list. It closes when the cursor goes.
    open_at: Option<usize>,
    chosen: usize,
    /// What a click has picked, to be typed in the next frame.
    picked: Option<String>,
}

pub fn docs(ui: &mut Ui, entry: Option<&ApiEntry>) {
    match entry {
        Some(entry) => {
            let joint = if entry.signature.starts_with("(self") { ':' } else { '.' };
            ui.add(Label::new(RichText::new(format!("{}{joint}{} {}", entry.owner, entry.name, entry.signature)).monospace().color(theme::GHOST)).truncate());
            ui.add(Label::new(&entry.doc).truncate());
        }
        None => _ = ui.weak("Type nf. to see the API. Tab takes a completion, Ctrl+F finds, and Ctrl+S reloads a running game."),
    }
}

impl Completion {
    /// Each entry, and how many of its bytes are typed.
    fn offers(&self, text: &str, cursor: usize) -> (Vec<ApiEntry>, usize) {
        if self.open_at == Some(cursor) {
            luau::complete(text, cursor)
        } else {
            (Vec::new(), 0)
        }
    }

    /// Before the text field reads them.
    pub fn take_keys(&mut self, ui: &Ui, text: &str, cursor: usize) {
        let (offers, typed) = self.offers(text, cursor);
        ui.input_mut(|input| {
            let mut is_pressed =
                |key| !offers.is_empty() && input.consume_key(Modifiers::NONE, key);
            let (down, up, tab) = (
                is_pressed(Key::ArrowDown),
                is_pressed(Key::ArrowUp),
                is_pressed(Key::Tab),
            );
            self.chosen = (self.chosen + usize::from(down))
                .saturating_sub(up.into())
                .min(offers.len().saturating_sub(1));
            let rest = offers
                .get(self.chosen)
                .filter(|_| tab)
                .map(|entry| entry.name[typed..].to_owned());
            input
                .events
                .extend(rest.or(self.picked.take()).map(Event::Text));
        });
    }

    pub fn show(&mut self, ui: &Ui, output: &TextEditOutput, text: &str, cursor: usize) {
        let has_typed = output.response.changed()
            && ui.input(|input| {
                input.events.iter().any(|event| {
                    matches!(
                        event,
                        Event::Text(_)
                            | Event::Key {
                                key: Key::Backspace,
                                ..
                            }
                    )
                })
            });
        if has_typed {
            (self.open_at, self.chosen) = (Some(cursor), 0);
        } else if self.open_at.is_some() && ui.input(|input| input.key_pressed(Key::Escape)) {
            self.open_at = None;
            output.response.request_focus();
        }
        let (offers, typed) = self.offers(text, cursor);
        let Some(chosen) = offers.get(self.chosen) else {
            return self.explain_pointed(output, text);
        };
        let corner = super::rect_of(output, text, cursor - typed..cursor).left_bottom();
        let area = Area::new(output.response.id.with("completion"))
            .order(Order::Foreground)
            .fixed_pos(corner)
            .show(ui.ctx(), |ui| {
                Frame::popup(ui.style()).show(ui, |ui| {
                    ui.set_width(340.0);
                    for (place, entry) in offers
                        .iter()
                        .enumerate()
                        .skip((self.chosen + 1).saturating_sub(MOST_SHOWN))
                        .take(MOST_SHOWN)
                    {
                        if ui
                            .selectable_label(
                                place == self.chosen,
                                RichText::new(&entry.name).monospace(),
                            )
                            .clicked()
                        {
                            self.picked = Some(entry.name[typed..].into());
                            output.response.request_focus();
                        }
                    }
                    if !chosen.doc.is_empty() {
                        ui.separator();
                        ui.label(
                            RichText::new(&chosen.signature)
                                .monospace()
                                .color(theme::GHOST),
                        );
                        ui.label(&chosen.doc);
                    }
                })
            });
        if !output.response.has_focus() && !area.response.contains_pointer() {
            self.open_at = None;
        }
    }

    fn explain_pointed(&self, output: &TextEditOutput, text: &str) {
        let pointed = output
            .response
            .hover_pos()
            .map(|point| point - output.galley_pos);
        let cursor = pointed.map(|point| (point, output.galley.cursor_from_pos(point)));
        let on_a_word = cursor.filter(|(point, cursor)| {
            output
                .galley
                .pos_from_cursor(*cursor)
                .expand(8.0)
                .contains(point.to_pos2())
        });
        if let Some(entry) =
            on_a_word.and_then(|(_, cursor)| luau::explain(text, super::offset_of(text, cursor)))
        {
            (*output.response).clone().on_hover_text_at_pointer(format!(
                "{} {}\n{}",
                entry.name, entry.signature, entry.doc
            ));
        }
    }
}
