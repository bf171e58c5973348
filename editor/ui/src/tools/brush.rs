//! Shaping terrain with a brush, for as long as the button is held.

use authoring::{Brush, Dab, SceneObject};
use egui::{Key, Painter, Response, Shape, Slider, Ui};
use glam::Vec3;

use super::{Flow, Mode, Tool};
use crate::editor::Editor;
use crate::style::theme;
use crate::viewport::overlay;

/// In the order of [`MODES`].
const BRUSHES: [Brush; 6] = [
    Brush::Raise,
    Brush::Lower,
    Brush::Smooth,
    Brush::Level,
    Brush::Path,
    Brush::Unpath,
];

const MODES: [Mode; 6] = [
    ("Raise", Key::Num5),
    ("Lower", Key::Num6),
    ("Smooth", Key::Num7),
    ("Level", Key::Num8),
    ("Paint a path", Key::Num9),
    ("Erase a path", Key::Num0),
];

/// What a brush does in a second, at a strength of 1.
const PACE: f32 = 3.0;
/// The least and the most seconds that one frame counts for, so that a click shows and a stall doesn't.
const FRAME: (f32, f32) = (1.0 / 60.0, 0.1);

pub struct TerrainBrush {
    /// Its place among [`MODES`].
    mode: usize,
    radius: f32,
    strength: f32,
    /// The height at which the stroke began, while the button is held.
    stroke: Option<f32>,
}

impl Default for TerrainBrush {
    fn default() -> Self {
        Self {
            mode: 0,
            radius: 4.0,
            strength: 1.0,
            stroke: None,
        }
    }
}

/// Where a ray meets a terrain that can be shaped.
fn land(editor: &Editor, from: Vec3, along: Vec3) -> Option<Vec3> {
    let is_land = |thing: &SceneObject| {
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

impl Tool for TerrainBrush {
    fn modes(&self) -> &'static [Mode] {
        &MODES
    }

    fn list_name(&self) -> (&'static str, &'static str) {
        ("Brush", "Terrain brush")
    }

    fn hint(&self) -> &'static str {
        "Hold the button over a terrain to shape it · Esc puts the brush down"
    }

    fn take_up(&mut self, mode: usize) {
        self.mode = mode;
    }

    fn act(&mut self, editor: &mut Editor, ui: &Ui, response: &Response, _: bool) -> Flow {
        let is_pressed =
            response.contains_pointer() && ui.input(|input| input.pointer.primary_pressed());
        let Some(at) = pointed(editor) else {
            if is_pressed {
                editor.show_problem(
                    &content::Problem::warning("there is no terrain here")
                        .help("place one from the palette, or unlock it"),
                );
            }
            return Flow::Keep;
        };
        if is_pressed {
            self.stroke = Some(at.y);
        }
        if let Some(height) = self.stroke {
            let seconds = ui.input(|input| input.stable_dt).clamp(FRAME.0, FRAME.1);
            let dab = Dab {
                brush: BRUSHES[self.mode],
                at: at.with_y(height),
                radius: self.radius,
                amount: PACE * self.strength * seconds,
            };
            if let Err(problem) = editor
                .room
                .bench
                .sculpt(&format!("Terrain: {}", MODES[self.mode].0), &dab)
            {
                editor.show_problem(&problem);
            }
            ui.ctx().request_repaint();
        }
        Flow::Keep
    }

    /// The brush's rim, laid over the land.
    fn paint(&self, editor: &Editor, painter: &Painter) {
        let Some(at) = pointed(editor) else { return };
        let (lens, radius) = (editor.viewport.lens(), self.radius);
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

    fn options(&mut self, _: &Editor, ui: &mut Ui) {
        ui.spacing_mut().slider_width = 60.0;
        let radius = Slider::new(&mut self.radius, 0.5..=40.0).suffix(" m");
        ui.add(radius.logarithmic(true).text("Radius"));
        let strength = Slider::new(&mut self.strength, 0.1..=5.0);
        ui.add(strength.logarithmic(true).text("Strength"));
    }

    fn let_go(&mut self) -> bool {
        self.stroke.take().is_some()
    }
}
