//! The menu bar, with the buttons for playing, and the status bar.

use std::path::PathBuf;

use authoring::{Backups, Side};
use egui::{Align, Button, Layout, MenuBar, Ui};

use super::Command;
use super::Command::*;
use super::arranging::Arrangement::{Align as AlignSides, Distribute, Mirror};
use crate::dock::Dock;
use crate::dock::arrangement::Arrangement;
use crate::editor::Editor;
use crate::files::RoomChange;
use crate::panels::Panel;
use crate::style::widgets;

/// Rows of a menu, with a line between groups.
pub fn rows(editor: &mut Editor, ui: &mut Ui, groups: &[&[Command]]) {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    for (place, group) in groups.iter().enumerate() {
        if place > 0 {
            ui.separator();
        }
        for &command in *group {
            let keys = editor
                .shortcut(command)
                .map(|keys| ui.ctx().format_shortcut(&keys));
            let row = Button::new(editor.label(command)).selected(editor.is_on(command));
            let row = ui.add_enabled(
                editor.can(command),
                row.shortcut_text(keys.unwrap_or_default()),
            );
            if row.clicked() {
                editor.queued.push(command);
            }
        }
    }
}

/// A command's button, with its shortcut as its tip.
pub fn button(editor: &mut Editor, ui: &mut Ui, command: Command) {
    labelled_button(editor, ui, command, &editor.label(command));
}

pub fn labelled_button(editor: &mut Editor, ui: &mut Ui, command: Command, label: &str) {
    let button = Button::new(label).selected(editor.is_on(command));
    let mut response = ui.add_enabled(editor.can(command), button);
    if let Some(keys) = editor.shortcut(command) {
        response = response.on_hover_text(ui.ctx().format_shortcut(&keys));
    }
    if response.clicked() {
        editor.queued.push(command);
    }
}

pub fn bar(editor: &mut Editor, ui: &mut Ui) {
    ui.horizontal(|ui| {
        let menus = egui::vec2(450.0, ui.spacing().interact_size.y);
        ui.allocate_ui(menus, |ui| {
            MenuBar::new().ui(ui, |ui| all_menus(editor, ui))
        });
        ui.add_space((ui.max_rect().width() / 2.0 - 570.0).max(0.0));
        let commands: &[_] = if editor.play_mode.is_some() {
            &[Play, Pause, Step]
        } else if editor.replayable().is_some() {
            &[Play, PlayHere, Playtest, ReplayToHere]
        } else {
            &[Play, PlayHere, Playtest]
        };
        for command in commands.iter() {
            button(editor, ui, *command);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let state = if editor.room.is_unsaved() {
                " (unsaved)"
            } else {
                ""
            };
            ui.add(egui::Label::new(format!("{}{state}", editor.room.file_name())).truncate());
        });
    });
}

fn all_menus(editor: &mut Editor, ui: &mut Ui) {
    ui.menu_button("File", |ui| file(editor, ui));
    ui.menu_button("Edit", |ui| {
        rows(
            editor,
            ui,
            &[
                &[Undo, Redo],
                &[Cut, Copy, Paste, Duplicate, Delete],
                &[SelectAll],
            ],
        );
    });
    ui.menu_button("Object", |ui| {
        let gizmos: Vec<_> = editor
            .tools
            .list()
            .take(1)
            .flat_map(|(_, modes)| modes)
            .map(Use)
            .collect();
        let changes = [TurnLeft, TurnRight, TurnQuarter, Drop, Rename];
        let reuse = [
            MakePrefab,
            AddToPrefab,
            Unlink,
            SharePrefab,
            MakeKind,
            EditKind,
        ];
        rows(
            editor,
            ui,
            &[&gizmos, &changes, &[Hide, Lock, ShowAll], &reuse],
        );
    });
    ui.menu_button("Arrange", |ui| {
        let aligned = [0, 2, 1].map(|axis| {
            [Side::Low, Side::Middle, Side::High].map(|side| Arrange(AlignSides(axis, side)))
        });
        let (mirrored, distributed) = (
            [0, 2].map(|axis| Arrange(Mirror(axis))),
            [0, 2, 1].map(|axis| Arrange(Distribute(axis))),
        );
        rows(
            editor,
            ui,
            &[&[Array], &mirrored, aligned.as_flattened(), &distributed],
        );
    });
    ui.menu_button("Tools", |ui| {
        let others = editor.tools.list().skip(1).map(|(_, modes)| modes);
        let tools: Vec<_> = others
            .filter(|modes| modes.len() == 1)
            .flatten()
            .map(Use)
            .collect();
        rows(editor, ui, &[&tools]);
        generators(editor, ui);
    });
    ui.menu_button("Mod", |ui| {
        rows(
            editor,
            ui,
            &[
                &[Import, TakePicture],
                &[SaveRunAsTest, TestMod],
                &[PackMod, Publish],
            ],
        )
    });
    ui.menu_button("View", |ui| {
        rows(
            editor,
            ui,
            &[
                &[Frame, TopView],
                &[StoreyDown, StoreyUp],
                &[WorkLight, NavMesh, Grid, Snap, SnapToObjects],
            ],
        );
        ui.separator();
        for &panel in Panel::ALL.iter().filter(|panel| **panel != Panel::Viewport) {
            if ui.button(format!("Show {panel:?}")).clicked() {
                editor.bring_forward(panel);
            }
        }
        if ui.button("Reset the panels").clicked() {
            editor.dock = Dock::of(&Arrangement::default());
        }
    });
    ui.menu_button("Run", |ui| {
        rows(
            editor,
            ui,
            &[&[Play, PlayHere], &[Pause, Step], &[ReplayToHere, Playtest]],
        )
    });
    ui.menu_button("Help", |ui| rows(editor, ui, &[&[Controls]]));
}

/// Those of every mod at hand.
fn generators(editor: &mut Editor, ui: &mut Ui) {
    for package in editor
        .bench()
        .available_mods()
        .packages
        .clone()
        .iter()
        .filter(|package| !package.generators.is_empty())
    {
        ui.separator();
        for (id, generator) in &package.generators {
            let row = Button::new(format!("{}…", generator.name))
                .shortcut_text(package.manifest.id.as_ref());
            let row = ui
                .add_enabled(editor.play_mode.is_none(), row)
                .on_hover_text(&generator.doc);
            widgets::name(&row, &format!("Generate {}", generator.name));
            if row.clicked() {
                editor.take_up_generator(&package.manifest.id, id);
            }
        }
    }
}

fn file(editor: &mut Editor, ui: &mut Ui) {
    rows(editor, ui, &[&[NewMod, OpenMod, CloseMod], &[New, Open]]);
    let recent = || {
        editor
            .preferences
            .recent
            .iter()
            .map(|path| (path.display().to_string(), path.clone()))
            .collect()
    };
    let recent = pick(ui, "Open recent", recent);
    let shipped = pick(ui, "Open a copy of", || {
        let mods = &editor.bench().available_mods().packages;
        let names = mods.iter().flat_map(|package| {
            package
                .room_names()
                .map(|room| format!("{}:{room}", package.manifest.id))
        });
        names.map(|name| (name.clone(), name.into())).collect()
    });
    if let Some(name) = recent.or(shipped) {
        editor.leave(if name.is_dir() {
            RoomChange::OpenMod(name)
        } else {
            RoomChange::Open(name)
        });
    }
    ui.separator();
    rows(editor, ui, &[&[Save, SaveAs, Export, Publish], &[Recover]]);
    let backup = pick(ui, "Restore a backup", || {
        let backups = editor
            .file_in_focus()
            .zip(editor.home.as_ref())
            .map(|(path, home)| Backups::of(path, home).list());
        backups
            .into_iter()
            .flatten()
            .map(|backup| (format!("Replaced {}", backup.when), backup.path))
            .collect()
    });
    if let Some(backup) = backup {
        editor.stop();
        editor.restore_backup(&backup);
    }
    ui.separator();
    rows(editor, ui, &[&[Quit]]);
}

/// A menu of paths, each with its label, which are listed only while it is open.
fn pick(
    ui: &mut Ui,
    title: &str,
    list: impl FnOnce() -> Vec<(String, PathBuf)>,
) -> Option<PathBuf> {
    let menu = ui.menu_button(title, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        let paths = list();
        if paths.is_empty() {
            ui.weak("None yet");
        }
        let clicked = paths
            .into_iter()
            .filter(|(label, _)| ui.button(label).clicked());
        clicked.last().map(|(_, path)| path)
    });
    menu.inner.flatten()
}

pub fn status(editor: &mut Editor, ui: &mut Ui) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let (all, selected) = (
            editor.bench().document().count(),
            editor.bench().selected().len(),
        );
        ui.weak(format!("{selected} of {all} selected"));
        if let Some(at) = editor
            .viewport
            .pointed_floor(editor.bench(), 0.0)
            .filter(|_| editor.play_mode.is_none())
        {
            ui.weak(format!("({:.1}, {:.1}, {:.1})", at.x, at.y, at.z));
        }
        if let Some(job) = &editor.play_history.replaying {
            ui.add(widgets::bar(job.progress()).desired_width(180.0));
            ui.label("Replaying");
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let text = match &editor.notice {
                Some((text, color, _)) => egui::RichText::new(text).color(*color),
                None => egui::RichText::new(crate::viewport::hint(editor)),
            };
            ui.add(egui::Label::new(text).truncate());
        });
    });
}
