//! All that the project holds, with new, import, rename, duplicate and delete.

use std::collections::BTreeSet;

use authoring::{Item, Sort};
use content::Severity;
use egui::{Button, RichText, ScrollArea, Ui};

use super::{Panel, PanelState};
use crate::commands::{Command, menus};
use crate::editor::Editor;
use crate::project::prompts::{ModNaming, ModPrompt};
use crate::prompts::Prompt;
use crate::style::{theme, widgets};

/// They are listed even when the mod has none, as an invitation.
const USUAL: [Sort; 7] = [
    Sort::Room,
    Sort::Kind,
    Sort::Model,
    Sort::Script,
    Sort::Dialogue,
    Sort::Patch,
    Sort::Sound,
];
const RARER: [Sort; 4] = [Sort::Material, Sort::Table, Sort::Generator, Sort::Test];

#[derive(Default)]
pub struct ModPanel {
    search: String,
    /// The sorts whose items are folded away.
    folded: BTreeSet<Sort>,
}

enum Line {
    Heading(Sort, usize),
    Item(Item),
}

impl PanelState for ModPanel {
    const WORKS_IN_PLAY: bool = true;

    fn show(&mut self, editor: &mut Editor, ui: &mut Ui) {
        let Some(open) = &editor.open_mod else {
            ui.weak("A mod holds rooms, models, kinds and scripts, and is shared as one zip.");
            ui.horizontal(|ui| {
                [Command::NewMod, Command::OpenMod]
                    .map(|command| menus::button(editor, ui, command))
            });
            return;
        };
        let found = Vec::from_iter(
            open.loaded
                .items
                .iter()
                .filter(|item| widgets::matches(&self.search, &[&item.name])),
        );
        let mut lines = Vec::new();
        for sort in BTreeSet::from_iter(
            found
                .iter()
                .map(|item| item.sort)
                .chain(USUAL.into_iter().filter(|_| self.search.is_empty())),
        ) {
            let items = found.iter().filter(|item| item.sort == sort);
            lines.push(Line::Heading(sort, items.clone().count()));
            lines.extend(
                items
                    .filter(|_| !self.folded.contains(&sort) || !self.search.is_empty())
                    .map(|item| Line::Item((*item).clone())),
            );
        }
        let name = open.name();
        tools(editor, ui, &name);
        widgets::search(ui, &mut self.search, "Search the mod");
        super::list(
            ui,
            ScrollArea::vertical(),
            lines.len(),
            |ui, index| match &lines[index] {
                Line::Heading(sort, count) => self.heading(editor, ui, *sort, *count),
                Line::Item(item) => row(editor, ui, item),
            },
        );
    }
}

fn tools(editor: &mut Editor, ui: &mut Ui, name: &str) {
    ui.allocate_ui_with_layout(
        egui::vec2(ui.available_width(), ui.spacing().interact_size.y),
        egui::Layout::right_to_left(egui::Align::Center),
        |ui| {
            for (is_undo, mark, verb) in [(false, "⟳", "Redo"), (true, "⟲", "Undo")] {
                let step = editor
                    .open_mod
                    .as_ref()
                    .and_then(|open| open.project.next_steps()[usize::from(!is_undo)])
                    .map(|step| format!("{verb}: {step}"));
                let button = ui
                    .add_enabled(step.is_some(), Button::new(mark).frame(false))
                    .on_hover_text(step.unwrap_or_default());
                widgets::name(&button, &format!("{verb} in the mod"));
                if button.clicked() {
                    editor.go_over_file_step(is_undo);
                }
            }
            let is_shown = editor
                .open_mod
                .iter()
                .any(|open| open.shown == Some(Item::manifest()));
            let title = super::label(ui, is_shown, RichText::new(name).strong().size(15.0))
                .on_hover_text("Its name, authors, licence and picture");
            widgets::name(&title, "Open the manifest");
            if title.clicked() {
                editor.show_item(Item::manifest(), None);
            }
        },
    );
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        let new = ui.menu_button("New", |ui| {
            for sort in USUAL.into_iter().chain(RARER).filter(|sort| !sort.is_art()) {
                if ui.button(format!("New {}…", sort.words().0)).clicked() {
                    editor.prompt = Some(Prompt::Mod(ModPrompt::new_item(editor, sort)));
                }
            }
        });
        widgets::name(&new.response, "New in the mod");
        menus::labelled_button(editor, ui, Command::Import, "Import");
        if ui
            .button("Map")
            .on_hover_text("Which exit leads to which room")
            .clicked()
        {
            editor.bring_forward(Panel::Map);
        }
        menus::labelled_button(editor, ui, Command::TestMod, "Test");
        menus::labelled_button(editor, ui, Command::PackMod, "Pack");
        menus::labelled_button(editor, ui, Command::Publish, "Publish");
    });
}

impl ModPanel {
    fn heading(&mut self, editor: &mut Editor, ui: &mut Ui, sort: Sort, count: usize) {
        let (one, several) = sort.words();
        if sort != Sort::Other {
            let verb = if sort.is_art() { "Import a" } else { "Add a" };
            let button = ui
                .add(Button::new("+").small())
                .on_hover_text(format!("{verb} {one}"));
            widgets::name(&button, &format!("{verb} {one}"));
            match button.clicked() {
                true if sort.is_art() => editor.queued.push(Command::Import),
                true => editor.prompt = Some(Prompt::Mod(ModPrompt::new_item(editor, sort))),
                false => {}
            }
        }
        let text = if self.folded.contains(&sort) {
            format!("{several} ({count} folded)")
        } else {
            several.into()
        };
        if super::label(ui, false, RichText::new(text).color(theme::ACCENT)).clicked()
            && !self.folded.remove(&sort)
        {
            self.folded.insert(sort);
        }
    }
}

fn row(editor: &mut Editor, ui: &mut Ui, item: &Item) {
    let Some(open) = &editor.open_mod else { return };
    let is_the_room = editor.room_in_mod().as_ref() == Some(&item.path);
    let is_unsaved = is_the_room && editor.room.is_unsaved()
        || open
            .project
            .file(&item.path)
            .is_some_and(|file| file.is_unsaved());
    let is_shown = if editor.viewport.was_shown {
        is_the_room
    } else {
        open.shown.as_ref() == Some(item)
    };
    let mut errors = open
        .problems()
        .filter(|problem| problem.severity == Severity::Error)
        .filter_map(|problem| open.project.place_of(problem));
    let mut text = RichText::new(format!(
        "   {}{}",
        item.name,
        if is_unsaved { " *" } else { "" }
    ));
    if errors.any(|(path, ..)| path == item.path) {
        text = text.color(theme::ERROR);
    }
    drop(errors);
    let words = format!("the {} {}", item.sort.words().0, item.name);
    let more = ui.add(Button::new("…").frame(false));
    widgets::name(&more, &format!("More for {words}"));
    let label = super::label(ui, is_shown, text).on_hover_text(&item.path);
    widgets::name(&label, &format!("Open {words}"));
    if label.clicked() {
        editor.show_item(item.clone(), None);
    }
    for popup in [egui::Popup::menu(&more), egui::Popup::context_menu(&label)] {
        popup.show(|ui| actions(editor, ui, item));
    }
}

fn actions(editor: &mut Editor, ui: &mut Ui, item: &Item) {
    if !matches!(item.sort, Sort::Patch | Sort::Other) {
        if ui.button("Rename…").clicked() {
            editor.prompt = Some(Prompt::Mod(ModPrompt::Name(
                ModNaming::Rename(item.clone()),
                String::new(),
                None,
            )));
        }
        if ui.button("Duplicate").clicked() {
            editor.duplicate_item(item);
        }
    }
    if ui.button("Delete").clicked() {
        editor.delete_item(item);
    }
}
