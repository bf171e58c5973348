//! The questions that must be answered before anything else is done.

use content::Problem;
use egui::{Context, Key, Modal, RichText, TextEdit, Ui};

use crate::commands::arranging::Array;
use crate::editor::Editor;
use crate::files::RoomChange;
use crate::files::publishing::PublishForm;
use crate::project::prompts::ModPrompt;
use crate::style::{theme, widgets};

pub enum Prompt {
    Unsaved(RoomChange),
    /// What the file holds now; and, if a save found that out, what was to follow the save.
    Conflict(Vec<u8>, Option<Option<RoomChange>>),
    Recover,
    /// A file that a save would replace, and what is to follow the save.
    Replace(std::path::PathBuf, Option<RoomChange>),
    /// What is being named, what is typed, and why that won't do.
    Name(Naming, String, Option<Problem>),
    Array(Array),
    Mod(ModPrompt),
    Publish(PublishForm),
    /// Its paragraphs.
    Published(Vec<String>),
    /// Taken when it is agreed to.
    Install(Option<Box<library::Plan>>),
    Failure(&'static str, String),
    Controls,
}

#[derive(Clone, Copy)]
pub enum Naming {
    Prefab,
    Kind,
}

const CONTROLS: [(&str, &str); 16] = [
    ("Click", "Select. Shift adds or deselects."),
    ("Double-click", "Select one part of a prefab's copy"),
    (
        "Drag on nothing",
        "Select with a box. With Shift, the drag can start on an object.",
    ),
    ("Drag an object", "Move it over the floor"),
    ("Ctrl, while dragging", "Turn snapping off, or on"),
    (
        "Arrows, Page Up, Page Down",
        "Nudge by one step of the grid",
    ),
    (
        "R, Shift+R, Ctrl+R",
        "Turn the selection, or what is being placed",
    ),
    ("[ and ]", "Show one storey fewer, or one more"),
    ("Right-click", "A menu; or stop placing"),
    ("Right-drag", "Orbit"),
    ("Middle-drag, Shift+right-drag", "Pan"),
    ("Alt+right-drag", "Look around"),
    ("Wheel", "Zoom to the pointer"),
    ("W, A, S, D, Q, E", "Fly. With Shift, faster."),
    ("Esc", "Cancel a drag, stop placing, or select nothing"),
    ("Esc, while playing", "Pause, and free the mouse"),
];

pub fn show(editor: &mut Editor, context: &Context) {
    let Some(mut prompt) = editor.prompt.take() else {
        return;
    };
    let shown = Modal::new("prompt".into()).show(context, |ui| {
        ui.set_max_width(620.0_f32.min(context.content_rect().width() - 40.0));
        ui.spacing_mut().item_spacing.y = 8.0;
        ask(editor, &mut prompt, ui)
    });
    // These two have no answer that is safe to give by a stray click.
    let insists = matches!(
        prompt,
        Prompt::Conflict(..) | Prompt::Mod(ModPrompt::Conflict(..)) | Prompt::Recover
    );
    if shown.inner || (!insists && shown.should_close()) {
        context.request_repaint();
    } else if editor.prompt.is_none() {
        editor.prompt = Some(prompt);
    }
}

/// The one of `answers` that is chosen. Enter chooses the first.
pub fn choose(ui: &mut Ui, answers: &[&str]) -> Option<usize> {
    let row = ui.horizontal(|ui| {
        let buttons = answers.iter().enumerate();
        let clicked = buttons.map(|(place, answer)| {
            ui.add(egui::Button::new(*answer).selected(place == 0))
                .clicked()
        });
        clicked
            .collect::<Vec<_>>()
            .iter()
            .position(|clicked| *clicked)
    });
    row.inner
        .or(ui.input(|input| input.key_pressed(Key::Enter)).then_some(0))
}

/// A field for a name, and the buttons. `Some` once `take` has taken it, or the user has given up.
pub fn ask_name(
    ui: &mut Ui,
    verb: &str,
    (name, refusal): (&mut String, &mut Option<Problem>),
    take: impl FnOnce(&str) -> Result<(), Problem>,
) -> Option<()> {
    let field = ui.add(TextEdit::singleline(name).hint_text("Name").char_limit(64));
    widgets::name(&field, "New name");
    // A list that is open, or has just been chosen from with Enter, has the keys.
    let is_typed_in = field.has_focus() || field.lost_focus();
    if !egui::Popup::is_any_open(ui.ctx()) {
        field.request_focus();
    }
    if let Some(problem) = &refusal {
        ui.colored_label(theme::ERROR, problem.sentence());
    }
    match choose(ui, &[verb, "Cancel"])
        .filter(|_| is_typed_in || !ui.input(|input| input.key_pressed(Key::Enter)))?
    {
        0 => take(name.trim())
            .map_err(|problem| *refusal = Some(problem))
            .ok(),
        _ => Some(()),
    }
}

/// Says whether it has been answered.
fn ask(editor: &mut Editor, prompt: &mut Prompt, ui: &mut Ui) -> bool {
    let file = editor.room.file_name();
    let answer = match prompt {
        Prompt::Unsaved(leaving) => {
            ui.heading(format!(
                "Save the changes to {}?",
                content::brief(&editor.at_risk(leaving).join(", "), 160)
            ));
            choose(ui, &["Save changes", "Don't save", "Cancel"]).map(|answer| match answer {
                0 => editor.save(Some(leaving.clone())),
                1 => editor.leave_at_once(leaving.clone()),
                _ => {}
            })
        }
        Prompt::Conflict(bytes, saving) => {
            ui.heading(format!("{file} has changed on disk"));
            ui.label("The room in the editor differs from the file. Reloading can be undone, and saving backs up the file on disk.");
            choose(ui, &["Keep my edits", "Reload"]).map(|answer| {
                if answer == 0 {
                    editor.room.overrule(bytes);
                    if let Some(then) = saving.take() {
                        editor.save(then);
                    }
                } else if let Err(problem) = editor.room.reload(bytes) {
                    editor.fail("The file can't be reloaded", [&problem]);
                }
            })
        }
        Prompt::Recover => {
            let Some(leftover) = editor.recovery.leftovers.last() else {
                return true;
            };
            let path = leftover
                .path
                .as_ref()
                .map(|path| path.display().to_string());
            ui.heading("Recover unsaved work?");
            let what = path.unwrap_or("a room that was never saved".into());
            ui.label(format!(
                "The editor ended at {} with unsaved edits to {what}.",
                leftover.when
            ));
            choose(ui, &["Recover", "Discard", "Not now"]).map(|answer| match answer {
                0 => editor.leave(RoomChange::Recover),
                1 if editor.retire_leftover() => _ = editor.offer_leftovers(),
                _ => editor.recovery.leftovers.clear(),
            })
        }
        Prompt::Replace(path, then) => {
            ui.heading(format!(
                "Replace {}?",
                path.file_name().unwrap_or_default().display()
            ));
            choose(ui, &["Cancel", "Replace"]).map(|answer| {
                if answer == 1 {
                    editor.save_in(path, then.take());
                }
            })
        }
        Prompt::Name(naming, name, refusal) => {
            let (title, about) = match naming {
                Naming::Prefab => (
                    "Save as prefab",
                    "Copies of it can be placed from the palette. Editing one changes them all.",
                ),
                Naming::Kind => (
                    "Save as new kind",
                    "It joins the palette for all your rooms, with this object's size and properties.",
                ),
            };
            ui.heading(title);
            ui.label(about);
            ask_name(ui, "Create", (name, refusal), |name| {
                create(editor, *naming, name)
            })
        }
        Prompt::Mod(prompt) => prompt.ask(editor, ui),
        Prompt::Publish(form) => form.ask(editor, ui),
        Prompt::Published(paragraphs) => {
            ui.heading("Published to the hub");
            paragraphs
                .iter()
                .for_each(|paragraph| _ = ui.label(paragraph));
            choose(ui, &["OK"]).map(drop)
        }
        Prompt::Array(array) => {
            ui.heading("Array");
            // Enter in a number only takes what was typed there.
            let is_typing = ui.ctx().text_edit_focused();
            array.fields(ui);
            let answer = choose(ui, &["Make the copies", "Cancel"]);
            answer
                .filter(|_| !is_typing || !ui.input(|input| input.key_pressed(Key::Enter)))
                .map(|answer| {
                    if answer == 0 {
                        array.make(editor);
                    }
                })
        }
        Prompt::Install(plan) => {
            ui.heading("Install these mods?");
            egui::ScrollArea::vertical()
                .max_height(320.0)
                .show(ui, |ui| {
                    let changes = plan.iter().flat_map(|plan| &plan.changes);
                    for line in changes.flat_map(library::Change::describe) {
                        _ = ui.label(content::english(&line));
                    }
                    for clash in plan.iter().flat_map(|plan| &plan.clashes) {
                        ui.colored_label(theme::WARNING, content::printable(&clash.message));
                    }
                });
            choose(ui, &["Install", "Cancel"]).map(|answer| {
                if let Some(plan) = plan.take().filter(|_| answer == 0) {
                    editor.install(*plan);
                }
            })
        }
        Prompt::Failure(title, details) => {
            ui.heading(RichText::new(*title).color(theme::ERROR));
            egui::ScrollArea::vertical()
                .max_height(320.0)
                .show(ui, |ui| ui.monospace(&*details));
            choose(ui, &["OK"]).map(drop)
        }
        Prompt::Controls => {
            ui.heading("In the viewport");
            let area =
                egui::ScrollArea::vertical().max_height(ui.ctx().content_rect().height() - 120.0);
            area.show(ui, |ui| {
                egui::Grid::new("controls").striped(true).show(ui, |ui| {
                    for (input, effect) in CONTROLS {
                        ui.colored_label(theme::ACCENT, input);
                        ui.label(effect);
                        ui.end_row();
                    }
                })
            });
            choose(ui, &["OK"]).map(drop)
        }
    };
    answer.is_some()
}

fn create(editor: &mut Editor, naming: Naming, name: &str) -> Result<(), Problem> {
    let selection = editor.bench().selection();
    if let (Naming::Kind, Some(&target), Some(owner)) = (
        naming,
        selection.first(),
        editor.bench().available_mods().library.project.clone(),
    ) {
        let recipe = editor.bench().kind_recipe(target)?;
        let item = editor.change_files(&format!("New kind {name}"), false, |plan, loaded| {
            plan.create_kind_like(name, &recipe.like, &recipe.fields, loaded)
        })?;
        let kind = owner.qualify(&item.name).parse().map_err(Problem::error)?;
        return editor
            .room
            .bench
            .become_kind(target, (&kind, name), &recipe);
    } else if editor
        .open_mod
        .iter()
        .flat_map(|open| open.loaded.prefabs())
        .any(|(shared, _)| shared == name)
    {
        return Err(
            Problem::error(format!("the mod already has a prefab called `{name}`"))
                .help("choose another name"),
        );
    }
    let bench = &mut editor.room.bench;
    match (naming, &editor.home, selection.first()) {
        (Naming::Prefab, ..) => {
            let copy = bench.edit(&format!("Save the prefab {name}"), |draft| {
                draft.make_prefab(&selection, name)
            })?;
            bench.select([copy]);
            editor.show_notice(format!("The prefab {name} is in the palette"));
        }
        (Naming::Kind, Some(home), Some(&target)) => {
            let (kind, folder) = (bench.save_as_kind(target, name, home)?, home.own_mod());
            editor.show_notice(format!(
                "{kind} is in the palette, and saved in {}",
                folder.display()
            ));
        }
        (Naming::Kind, ..) => {
            return Err(
                Problem::error("there is no home folder to keep it in").help("set NIGHTFALLS_HOME")
            );
        }
    }
    Ok(())
}
