//! Snapping: to the grid, and to the faces and corners of other solids. Ctrl turns it the other way.

use authoring::SnapBox;
use egui::Ui;
use glam::Vec3;

use crate::editor::Editor;

/// How near a face must come to another to be drawn to it: in points of the panel, and at most in metres.
const REACH: (f32, f32) = (12.0, 0.35);

fn snaps(editor: &Editor, ui: &Ui) -> bool {
    editor.preferences.snaps != ui.input(|input| input.modifiers.command)
}

pub fn snaps_to_objects(editor: &Editor, ui: &Ui) -> bool {
    snaps(editor, ui) && editor.preferences.snaps_to_objects
}

/// `value` on a grid of `step`, or only tidied if snapping is off.
pub fn snapped(value: f32, step: f32, editor: &Editor, ui: &Ui) -> f32 {
    let step = if snaps(editor, ui) { step } else { 0.01 };
    authoring::notation::tidy((value / step).round() * step)
}

/// A move that is `wanted` along the `free` directions, of a box that is `at` about some place. It goes as far as `on_grid` unless
/// it meets a neighbour. With `skips_selection`, what is selected is no neighbour.
pub struct Move<'a> {
    pub moving: Option<SnapBox>,
    pub at: Vec3,
    pub wanted: Vec3,
    pub on_grid: Vec3,
    pub free: &'a [Vec3],
    pub skips_selection: bool,
}

impl Move<'_> {
    pub fn snapped(&self, editor: &Editor, ui: &Ui) -> Vec3 {
        let (bench, Some(moving)) = (
            editor.bench(),
            self.moving.filter(|_| snaps_to_objects(editor, ui)),
        ) else {
            return self.on_grid;
        };
        let reach = (REACH.0 * editor.lens().metres_per_point(self.at)).min(REACH.1);
        bench.scene().snap(
            moving,
            (self.wanted, self.on_grid),
            self.free,
            reach,
            |thing| {
                let is_selected =
                    bench.is_selected(thing.target) || bench.is_selected(thing.target.key.into());
                bench.is_shown(thing.target.key) && !(self.skips_selection && is_selected)
            },
        )
    }
}
