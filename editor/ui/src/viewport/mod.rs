//! The panel that shows the room. The game's view draws the picture; all that lies over it, and
//! all that the pointer does in it, is here.

pub mod brushing;
mod camera;
mod deaths;
mod gizmo;
mod navigation;
mod overlay;
mod placing;
mod selecting;
mod timeline;
mod wiring;

use authoring::{Document, Target, Workbench};
use content::Placement;
use egui::{Align2, Color32, ComboBox, FontId, Key, Pos2, Rect, Sense, TextureId, Ui, pos2, vec2};
use glam::Vec3;

pub use camera::{Camera, Lens};
pub use gizmo::Gizmo;

pub use placing::Tool;

use crate::commands::Command;
use crate::editor::Editor;
use crate::{menus, theme, widgets};

/// What the left button is doing while it is held.
enum Drag {
    /// From a point of the panel.
    Box(Pos2),
    Handle(gizmo::Grab),
    /// From a point of the floor.
    Draw(Vec3),
    /// Something from the palette.
    Carry,
    /// Of a brush, which began at this height.
    Stroke(f32),
}

pub struct Viewport {
    pub camera: Camera,
    pub tool: Tool,
    pub gizmo: Gizmo,
    bristles: brushing::Bristles,
    /// Of the next thing to be placed.
    pub placing_yaw: f32,
    drag: Option<Drag>,
    /// What would be placed now.
    pub ghosts: Vec<Placement>,
    /// The room as drawn, once it has been.
    pub picture: Option<TextureId>,
    pub rect: Rect,
    pub is_shown: bool,
    /// Where the pointer is, or where the menu that it opened is, if that is over the room.
    pointer: Option<Pos2>,
    /// The keys of flight that are down, and weren't pressed as part of a shortcut.
    flying: Vec<Key>,
}

impl Default for Viewport {
    fn default() -> Self {
        Self {
            camera: Camera::default(),
            tool: Tool::Select,
            gizmo: Gizmo::Move,
            bristles: brushing::Bristles::default(),
            placing_yaw: 0.0,
            drag: None,
            ghosts: Vec::new(),
            picture: None,
            rect: Rect::from_min_size(Pos2::ZERO, vec2(640.0, 480.0)),
            is_shown: false,
            pointer: None,
            flying: Vec::new(),
        }
    }
}

impl Viewport {
    /// One that looks at a new room through the same panel.
    pub fn reset(&mut self) {
        *self = Self {
            picture: self.picture,
            rect: self.rect,
            ..Self::default()
        };
    }

    pub fn lens(&self) -> Lens {
        self.camera.lens(self.rect)
    }

    /// One that is `carried` is placed where the drag from the palette ends.
    pub fn take_up(&mut self, tool: Tool, carried: bool) {
        (self.tool, self.placing_yaw) = (tool, 0.0);
        self.drag = carried.then_some(Drag::Carry);
    }

    /// Ends any drag where it is.
    pub fn let_go(&mut self) {
        self.drag = None;
    }

    fn floor_at(&self, bench: &Workbench, point: Pos2, margin: f32) -> Option<Vec3> {
        let lens = self.lens();
        let is_there = |thing: &authoring::Thing| !bench.is_hidden(thing.target.key);
        bench
            .scene()
            .floor(lens.eye, lens.through(point), margin, is_there)
    }

    /// The floor under the pointer, at least `margin` metres from a wall that it points at.
    pub fn pointed_floor(&self, bench: &Workbench, margin: f32) -> Option<Vec3> {
        self.floor_at(bench, self.pointer?, margin)
    }

    /// Where to play from: under the pointer, or else in the middle of the picture.
    pub fn here(&self, bench: &Workbench) -> Vec3 {
        let floor = self.floor_at(bench, self.pointer.unwrap_or(self.rect.center()), 1.0);
        floor.unwrap_or(self.camera.focus.with_y(0.0))
    }
}

/// The point that `targets` turn about: the middle of their feet, at the lowest.
pub fn pivot(document: &Document, targets: &[Target]) -> Option<Vec3> {
    let places = targets.iter().filter_map(|target| document.pose(*target));
    let (low, high) = places
        .map(|(at, _)| (at, at))
        .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
    Some(low.midpoint(high).with_y(low.y))
}

/// What to do next, for the status bar.
pub fn hint(editor: &Editor) -> &'static str {
    match (&editor.trial, &editor.viewport.tool) {
        (Some(trial), _) if trial.paused => {
            "Paused. F7 or a click on the picture resumes · Drag the timeline to go back · F8 steps a tick · F5 stops"
        }
        (Some(_), _) => "Playing. Esc pauses and frees the mouse · F5 stops",
        (None, Tool::Four(_)) => "Drag a rectangle on the floor to wall it in · Esc stops placing",
        (None, Tool::Place(kind)) if kind.editor.drawn => {
            "Drag a line on the floor, or click to place one · Esc stops placing"
        }
        (None, Tool::Place(_) | Tool::Copy(_)) => {
            "Click to place · R turns it, Ctrl+R by a quarter · Esc stops placing"
        }
        (None, Tool::Brush(_)) => {
            "Hold the button over a terrain to shape it · Esc puts the brush down"
        }
        (None, Tool::Wire(None)) => "Click the switch that the wire begins at · Esc stops wiring",
        (None, Tool::Wire(Some(_))) => {
            "Click what it works, or the switch again to take its wire away · Esc stops wiring"
        }
        (None, Tool::Select) => {
            "Click selects · Drag moves · Right-drag orbits · Middle-drag pans · Wheel zooms · WASD flies · F5 plays · F1 lists the controls"
        }
    }
}

/// `value` on a grid of `step`, or only tidied if snapping is off. Ctrl turns it the other way.
fn snapped(value: f32, step: f32, editor: &Editor, ui: &Ui) -> f32 {
    let snaps = editor.preferences.snaps != ui.input(|input| input.modifiers.command);
    let step = if snaps { step } else { 0.01 };
    authoring::notation::tidy((value / step).round() * step)
}

pub fn show(editor: &mut Editor, ui: &mut Ui) {
    let room = ui.available_rect_before_wrap().intersect(ui.clip_rect());
    if editor.trial.is_some() {
        timeline::show(editor, ui);
    } else {
        ui.horizontal_wrapped(|ui| toolbar(editor, ui));
    }
    let (rect, response) = ui.allocate_exact_size(
        (room.max - ui.cursor().min).max(vec2(16.0, 16.0)),
        Sense::CLICK | Sense::DRAG,
    );
    widgets::name(&response, "The room");
    (editor.viewport.rect, editor.viewport.is_shown) = (rect, true);
    editor.viewport.ghosts.clear();
    let painter = ui.painter_at(rect);
    match editor.viewport.picture {
        Some(texture) => {
            _ = painter.image(
                texture,
                rect,
                Rect::from_min_size(Pos2::ZERO, vec2(1.0, 1.0)),
                Color32::WHITE,
            )
        }
        None => {
            painter.rect_filled(rect, 0.0, theme::NIGHT);
            painter.text(
                rect.center_top() + vec2(0.0, 60.0),
                Align2::CENTER_CENTER,
                "Lighting the room…",
                FontId::proportional(16.0),
                theme::ACCENT,
            );
        }
    }
    let is_free = !editor.is_asking() && !ui.ctx().text_edit_focused() && !editor.has_popup;
    let escapes = is_free && ui.input(|input| input.key_pressed(Key::Escape));
    if let Some(trial) = &mut editor.trial {
        trial.paused = (trial.paused != escapes) && !response.clicked();
        if trial.paused {
            overlay::caption(
                &painter,
                pos2(rect.center().x, rect.max.y - 60.0),
                "Paused",
                Color32::WHITE,
            );
        }
        return;
    }

    if !response.context_menu_opened() {
        let is_pointed = response.contains_pointer() || response.dragged();
        editor.viewport.pointer = ui
            .ctx()
            .pointer_interact_pos()
            .filter(|_| is_pointed && !editor.is_asking());
    }
    navigation::steer(editor, ui, &response, is_free);
    if escapes {
        escape(editor);
    }
    if let Tool::Brush(brush) = editor.viewport.tool {
        brushing::act(editor, ui, &response, brush);
    } else if let Tool::Wire(from) = editor.viewport.tool {
        wiring::act(editor, &response, from);
    } else if editor.viewport.tool != Tool::Select {
        placing::act(editor, ui, &response);
    } else {
        selecting::act(editor, ui, &response, is_free);
        response.context_menu(|ui| {
            use Command::*;
            let reuse = [MakePrefab, AddToPrefab, Unlink, MakeKind];
            menus::rows(
                editor,
                ui,
                &[
                    &[PlayHere],
                    &[Cut, Copy, Paste, Duplicate, Delete],
                    &[Hide, Lock],
                    &reuse,
                ],
            );
        });
    }
    if !ui.input(|input| input.pointer.primary_down()) {
        editor.viewport.drag = None;
    }
    overlay::paint(editor, &painter);
}

fn escape(editor: &mut Editor) {
    if let Some(drag) = editor.viewport.drag.take() {
        if matches!(drag, Drag::Handle(_) | Drag::Stroke(_)) {
            editor.room.bench.cancel();
        }
    } else if editor.viewport.tool != Tool::Select {
        editor.viewport.tool = Tool::Select;
    } else {
        editor.room.bench.select([]);
    }
}

fn toolbar(editor: &mut Editor, ui: &mut Ui) {
    use Command::*;
    ui.spacing_mut().item_spacing.x = 3.0;
    for command in [Use(Gizmo::Move), Use(Gizmo::Rotate), Use(Gizmo::Scale)] {
        menus::button(editor, ui, command);
    }
    ui.separator();
    menus::button(editor, ui, Snap);
    let mut steps = |name: &str, step: &mut f32, unit: &str, steps: &[f32]| {
        let list = ComboBox::from_id_salt(name)
            .width(54.0)
            .selected_text(format!("{step}{unit}"));
        let list = list.show_ui(ui, |ui| {
            steps
                .iter()
                .for_each(|one| _ = ui.selectable_value(step, *one, format!("{one}{unit}")));
        });
        widgets::name(&list.response, name);
    };
    steps(
        "Grid step",
        &mut editor.preferences.grid_metres,
        " m",
        &[0.1, 0.25, 0.5, 1.0, 2.0, 4.0],
    );
    steps(
        "Angle step",
        &mut editor.preferences.snap_degrees,
        "°",
        &[1.0, 5.0, 15.0, 45.0, 90.0],
    );
    ui.separator();
    for command in [Grid, TopView, WorkLight, Frame] {
        menus::button(editor, ui, command);
    }
    ui.separator();
    menus::button(editor, ui, Wire);
    brushing::toolbar(editor, ui);
}
