//! The strip above the room: the tools, snapping and the view's switches.

use egui::{ComboBox, Ui};

use crate::commands::Command::{self, *};
use crate::commands::menus;
use crate::editor::Editor;
use crate::style::widgets;

pub fn show(editor: &mut Editor, ui: &mut Ui) {
    ui.spacing_mut().item_spacing.x = 3.0;
    let tools = editor.tools.list();
    let tools: Vec<_> = tools
        .map(|(tool, modes)| (tool.list_name(), Vec::from_iter(modes.into_iter().map(Use))))
        .collect();
    for command in &tools[0].1 {
        menus::button(editor, ui, *command);
    }
    ui.separator();
    menus::button(editor, ui, Snap);
    let preferences = &mut editor.preferences;
    steps(
        ui,
        "Grid step",
        &mut preferences.grid_metres,
        " m",
        &[0.1, 0.25, 0.5, 1.0, 2.0, 4.0],
    );
    steps(
        ui,
        "Angle step",
        &mut preferences.snap_degrees,
        "°",
        &[1.0, 5.0, 15.0, 45.0, 90.0],
    );
    ui.separator();
    for command in [Grid, TopView, WorkLight, Frame] {
        menus::button(editor, ui, command);
    }
    ui.separator();
    for (names, modes) in &tools[1..] {
        match modes[..] {
            [] => {}
            [only] => menus::button(editor, ui, only),
            _ => mode_list(editor, ui, *names, modes),
        }
    }
    editor.tools.held_mut().options(ui);
}

fn steps(ui: &mut Ui, name: &str, step: &mut f32, unit: &str, steps: &[f32]) {
    let list = ComboBox::from_id_salt(name).width(54.0);
    let list = list
        .selected_text(format!("{step}{unit}"))
        .show_ui(ui, |ui| {
            for one in steps {
                ui.selectable_value(step, *one, format!("{one}{unit}"));
            }
        });
    widgets::name(&list.response, name);
}

fn mode_list(editor: &mut Editor, ui: &mut Ui, (label, name): (&str, &str), modes: &[Command]) {
    let held = modes.iter().find(|mode| editor.is_on(**mode));
    let text = held.map_or(label.into(), |mode| editor.label(*mode));
    let list = ComboBox::from_id_salt(name).width(60.0).selected_text(text);
    let list = list.show_ui(ui, |ui| menus::rows(editor, ui, &[modes]));
    widgets::name(&list.response, name);
}
