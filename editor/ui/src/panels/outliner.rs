//! Every object by name, in the file's order, with the selected copy's parts under it.

use authoring::{Document, Key, Target};
use egui::text::{CCursor, CCursorRange, LayoutJob};
use egui::{Button, RichText, ScrollArea, TextEdit, Ui};

use super::PanelState;
use crate::commands::Command;
use crate::commands::menus;
use crate::editor::Editor;
use crate::style::{theme, widgets};

#[derive(Default)]
pub struct Outliner {
    search: String,
    /// In order. They are listed anew only when the roster or the search changes.
    rows: Vec<Target>,
    listed: Option<(u64, String)>,
    /// The copy whose parts are among them. A search lists every part that it finds.
    opened: Option<Key>,
    /// What is being renamed, and whether its field has been given the keys yet.
    renaming: Option<(Target, bool)>,
    /// Where a Shift-click's range starts.
    anchor: Option<Target>,
    /// The first of the selection, when it was last scrolled to.
    followed: Option<Target>,
    /// The rows that were drawn last.
    shown: std::ops::Range<usize>,
}

impl Outliner {
    pub fn rename(&mut self, target: Target) {
        (self.renaming, self.followed) = (Some((target, false)), None);
        if self.rows.binary_search(&target).is_err() {
            self.search.clear();
        }
    }

    /// What its search finds, if one is typed.
    pub fn found(&mut self, document: &Document) -> Option<Vec<Target>> {
        self.list(document, None);
        (!self.search.trim().is_empty()).then(|| self.rows.clone())
    }

    fn list(&mut self, document: &Document, selected: Option<Key>) {
        let (wanted, is_search) = (
            Some((document.roster(), self.search.clone())),
            !self.search.trim().is_empty(),
        );
        if self.listed != wanted {
            let parts = |key| document.parts(key).filter(|_| is_search);
            let all = document
                .keys()
                .flat_map(|key| [key.into()].into_iter().chain(parts(key)));
            let is_found = |target: &Target| {
                !is_search
                    || widgets::matches(
                        &self.search,
                        &[&document.name(*target), what(document, *target)],
                    )
            };
            (self.rows, self.listed, self.opened) = (all.filter(is_found).collect(), wanted, None);
        }
        let selected = selected.filter(|key| document.prefab(*key).is_some());
        // One stays open until another is selected, so that rows don't jump under a double-click.
        if let Some(key) = selected.filter(|key| !is_search && self.opened != Some(*key)) {
            let under = |rows: &[Target], key: Key| {
                rows.partition_point(|row| *row <= key.into())
                    ..rows.partition_point(|row| row.key <= key)
            };
            if let Some(old) = self.opened.replace(key) {
                self.rows.drain(under(&self.rows, old));
            }
            self.rows
                .splice(under(&self.rows, key), document.parts(key));
        }
    }
}

/// Its kind or its prefab.
fn what(document: &Document, target: Target) -> &str {
    let entry = document.entry(target);
    entry.map_or("can't be read", |entry| {
        entry.prefab.as_ref().unwrap_or(&entry.kind)
    })
}

impl PanelState for Outliner {
    fn show(&mut self, editor: &mut Editor, ui: &mut Ui) {
        if widgets::search(ui, &mut self.search, "Search the objects").changed() {
            (self.followed, self.shown) = (None, 0..0);
        }
        let first = editor.bench().selected().first().copied();
        self.list(editor.bench().document(), first.map(|first| first.key));

        ui.spacing_mut().item_spacing = egui::vec2(2.0, 1.0);
        let mut area = ScrollArea::vertical();
        if std::mem::replace(&mut self.followed, first) != first
            && let Some(Ok(row)) = first.map(|first| self.rows.binary_search(&first))
            && !(self.shown.start..self.shown.end.saturating_sub(2)).contains(&row)
        {
            let top = row as f32 * (ui.spacing().interact_size.y + 1.0);
            area = area.vertical_scroll_offset((top - ui.available_height() / 2.0).max(0.0));
        }
        let mut shown = None;
        super::list(ui, area, self.rows.len(), |ui, index| {
            shown.get_or_insert(index..index).end = index + 1;
            let target = self.rows[index];
            ui.push_id(target, |ui| row(editor, self, target, ui));
        });
        self.shown = shown.unwrap_or_default();
    }
}

fn row(editor: &mut Editor, outliner: &mut Outliner, target: Target, ui: &mut Ui) {
    let (bench, key) = (&mut editor.room.bench, target.key);
    let name = bench.document().name(target);
    if target.part.is_none() {
        let mut switch = |icon: &str, is_on: bool, verbs: [&str; 2]| {
            let color = if is_on {
                theme::WARNING
            } else {
                ui.visuals().weak_text_color()
            };
            let verb = verbs[usize::from(is_on)];
            let button = ui.add(
                Button::new(RichText::new(icon).color(color))
                    .frame(false)
                    .min_size([18.0; 2].into()),
            );
            widgets::name(&button, &format!("{verb} {name}"));
            button.on_hover_text(verb).clicked().then_some(!is_on)
        };
        let (is_locked, is_hidden) = (bench.is_locked(key), bench.is_hidden(key));
        let locks = switch(
            if is_locked { "🔒" } else { "🔓" },
            is_locked,
            ["Lock", "Unlock"],
        );
        let hides = switch(
            if is_hidden { "🚫" } else { "👁" },
            is_hidden,
            ["Hide", "Show"],
        );
        if let Some(locks) = locks {
            bench.set_locked(key, locks);
        }
        if let Some(hides) = hides {
            bench.set_hidden(key, hides);
        }
    }
    let id = bench
        .document()
        .entry(target)
        .map_or(name.clone(), |entry| entry.id.clone());
    if let Some((_, has_keys)) = outliner
        .renaming
        .as_mut()
        .filter(|(renamed, _)| *renamed == target)
    {
        let (field, typed) = widgets::text(ui, "New id", Some(&id), ui.available_width());
        if !std::mem::replace(has_keys, true) {
            field.request_focus();
            let mut state = TextEdit::load_state(ui.ctx(), field.id).unwrap_or_default();
            state.cursor.set_char_range(Some(CCursorRange::two(
                CCursor::new(0),
                CCursor::new(id.chars().count()),
            )));
            state.store(ui.ctx(), field.id);
        } else if !field.has_focus() {
            outliner.renaming = None;
        }
        if let Some(new) = typed {
            editor.edit(&format!("Rename {name} to {new}"), |draft| {
                draft.rename(target, &new)
            });
        }
        return;
    }

    let is_whole = bench
        .scene()
        .things_of(target)
        .next()
        .is_some_and(|thing| thing.placement.is_some());
    let main = match (is_whole, bench.is_pickable(key)) {
        (false, _) => theme::ERROR,
        (true, false) => ui.visuals().weak_text_color(),
        (true, true) => ui.visuals().strong_text_color(),
    };
    let mut text = LayoutJob::default();
    let format = |color| egui::TextFormat::simple(egui::FontId::proportional(12.5), color);
    text.append(
        &id,
        if target.part.is_some() { 14.0 } else { 0.0 },
        format(main),
    );
    let faint = if bench.is_selected(target) {
        ui.visuals().text_color()
    } else {
        ui.visuals().weak_text_color()
    };
    text.append(what(bench.document(), target), 8.0, format(faint));
    let label = super::label(ui, bench.is_selected(target), text);
    widgets::name(&label, &format!("Select {name}"));

    let keys = ui.input(|input| input.modifiers);
    if label.double_clicked() && !keys.any() && !bench.is_locked(key) {
        outliner.renaming = Some((target, false));
    } else if label.clicked() || (label.secondary_clicked() && !bench.is_selected(target)) {
        match outliner.anchor.filter(|_| keys.shift) {
            Some(anchor) => {
                let between = anchor.min(target)..=anchor.max(target);
                let is_level = |row: &Target| row.part.is_some() == target.part.is_some();
                bench.add_to_selection(
                    outliner
                        .rows
                        .iter()
                        .copied()
                        .filter(|row| between.contains(row) && is_level(row)),
                );
            }
            None if keys.command => bench.toggle(target),
            None => bench.select([target]),
        }
        (outliner.anchor, outliner.followed) = (Some(target), bench.selected().first().copied());
    }
    label.context_menu(|ui| {
        use Command::*;
        menus::rows(
            editor,
            ui,
            &[
                &[Rename, Frame],
                &[Duplicate, Delete],
                &[MakePrefab, Unlink, MakeKind],
            ],
        );
    });
}
