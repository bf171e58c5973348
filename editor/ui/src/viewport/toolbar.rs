//! The two strips above the room: the gizmos, snapping and the view's switches; and the other tools, with their settings.

use egui::{ComboBox, Ui};

use crate::commands::Command::{self, *};
use crate::commands::menus;
use crate::editor::Editor;
use crate::style::widgets;

/// A tool's names, and the command for each of its modes.
type Listed = ((&'static str, &'static str), Vec<Command>);

pub fn show(editor: &mut Editor, ui: &mut Ui) {
    let tools = editor.tools.list();
    let tools: Vec<_> = tools
        .map(|(tool, modes)| (tool.list_name(), Vec::from_iter(modes.into_iter().map(Use))))
        .collect();
    ui.horizontal_wrapped(|ui| upper(editor, ui, &tools[0].1));
    // It keeps to one line, or the picture would jump as tools' settings come and go.
    egui::ScrollArea::horizontal()
        .id_salt("tools")
        .show(ui, |ui| ui.horizontal(|ui| lower(editor, ui, &tools[1..])));
}

fn upper(editor: &mut Editor, ui: &mut Ui, gizmos: &[Command]) {
    ui.spacing_mut().item_spacing.x = 3.0;
    for command in gizmos {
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
    super::storeys::slider(editor, ui);
}

fn lower(editor: &mut Editor, ui: &mut Ui, tools: &[Listed]) {
    ui.spacing_mut().item_spacing.x = 3.0;
    for (names, modes) in tools {
        match modes[..] {
            [] => {}
            [only] => menus::button(editor, ui, only),
            _ => mode_list(editor, ui, *names, modes),
        }
    }
    ui.separator();
    crate::tools::options(editor, ui);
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
