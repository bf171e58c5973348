//! Shaping terrain with a brush, for as long as the button is held.

use authoring::{Brush, Dab, Thing};
use egui::{ComboBox, Painter, Response, Shape, Slider, Ui};
use glam::Vec3;

use super::{Drag, Tool, overlay};
use crate::commands::Command;
use crate::editor::Editor;
use crate::{theme, widgets};

pub const BRUSHES: [Brush; 6] = [
    Brush::Raise,
    Brush::Lower,
    Brush::Smooth,
    Brush::Level,
    Brush::Path,
    Brush::Unpath,
];

/// What a brush does in a second, at a strength of 1.
const PACE: f32 = 3.0;
/// The least and the most seconds that one frame counts for, so that a click shows and a stall doesn't.
const FRAME: (f32, f32) = (1.0 / 60.0, 0.1);

pub struct Bristles {
    radius: f32,
    strength: f32,
}

impl Default for Bristles {
    fn default() -> Self {
        Self {
            radius: 4.0,
            strength: 1.0,
        }
    }
}

pub fn name(brush: Brush) -> &'static str {
    match brush {
        Brush::Raise => "Raise",
        Brush::Lower => "Lower",
        Brush::Smooth => "Smooth",
        Brush::Level => "Level",
        Brush::Path => "Paint a path",
        Brush::Unpath => "Erase a path",
    }
}

/// Where a ray meets a terrain that can be shaped.
fn land(editor: &Editor, from: Vec3, along: Vec3) -> Option<Vec3> {
    let is_land = |thing: &Thing| {
        editor.bench().is_pickable(thing.target.key)
            && thing
                .placement
                .as_ref()
                .is_some_and(|placed| placed.kind.terrain.is_some())
    };
    let (_, metres) = editor.bench().scene().seen(from, along, is_land)?;
    Some(from + along * metres)
}

fn pointed(editor: &Editor) -> Option<Vec3> {
    let lens = editor.viewport.lens();
    land(editor, lens.eye, lens.through(editor.viewport.pointer?))
}

pub fn act(editor: &mut Editor, ui: &Ui, response: &Response, brush: Brush) {
    if response.secondary_clicked() {
        return editor.viewport.take_up(Tool::Select, false);
    }
    let is_pressed =
        response.contains_pointer() && ui.input(|input| input.pointer.primary_pressed());
    let Some(at) = pointed(editor) else {
        if is_pressed {
            editor.tell(
                &content::Problem::warning("there is no terrain here")
                    .help("place one from the palette, or unlock it"),
            );
        }
        return;
    };
    if is_pressed {
        editor.viewport.drag = Some(Drag::Stroke(at.y));
    }
    if let Some(Drag::Stroke(height)) = editor.viewport.drag {
        let Bristles { radius, strength } = editor.viewport.bristles;
        let seconds = ui.input(|input| input.stable_dt).clamp(FRAME.0, FRAME.1);
        let dab = Dab {
            brush,
            at: at.with_y(height),
            radius,
            amount: PACE * strength * seconds,
        };
        if let Err(problem) = editor
            .room
            .bench
            .sculpt(&format!("Terrain: {}", name(brush)), &dab)
        {
            editor.tell(&problem);
        }
        ui.ctx().request_repaint();
    }
}

/// The brush's rim, laid over the land.
pub fn paint(editor: &Editor, painter: &Painter) {
    let Some(at) = pointed(editor) else { return };
    let (lens, radius) = (editor.viewport.lens(), editor.viewport.bristles.radius);
    let rim = overlay::circle(at, radius, Vec3::X, Vec3::Z)
        .map(|spot| land(editor, spot + Vec3::Y * 100.0, Vec3::NEG_Y).unwrap_or(spot));
    painter.add(Shape::line(
        rim.into_iter()
            .filter_map(|spot| lens.project(spot))
            .collect(),
        (2.0, theme::GHOST),
    ));
    painter.extend(
        lens.project(at)
            .map(|middle| Shape::circle_filled(middle, 3.0, theme::GHOST)),
    );
}

pub fn toolbar(editor: &mut Editor, ui: &mut Ui) {
    let held = BRUSHES
        .into_iter()
        .find(|brush| editor.viewport.tool == Tool::Brush(*brush));
    let list = ComboBox::from_id_salt("brush")
        .width(60.0)
        .selected_text(held.map_or("Brush", name));
    let list = list.show_ui(ui, |ui| {
        crate::menus::rows(editor, ui, &[&BRUSHES.map(Command::Sculpt)])
    });
    widgets::name(&list.response, "Terrain brush");
    if held.is_some() {
        let Bristles { radius, strength } = &mut editor.viewport.bristles;
        ui.spacing_mut().slider_width = 60.0;
        ui.add(
            Slider::new(radius, 0.5..=40.0)
                .logarithmic(true)
                .suffix(" m")
                .text("Radius"),
        );
        ui.add(
            Slider::new(strength, 0.1..=5.0)
                .logarithmic(true)
                .text("Strength"),
        );
    }
}
