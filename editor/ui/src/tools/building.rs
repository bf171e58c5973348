//! The tools that build by dragging: a room, a corridor, and stairs.

use authoring::{Plan, Shell};
use content::Problem;
use egui::{Key, Painter, PointerButton, Pos2, Response, Ui, vec2};
use glam::Vec3;

use super::{Flow, Mode, Tool, snapped};
use crate::editor::Editor;
use crate::style::theme;
use crate::style::widgets::{self, NumberField};
use crate::viewport::overlay;

/// What one of them makes of a drag.
pub trait Blueprint: Default + 'static {
    const MODE: [Mode; 1];
    const HINT: &'static str;

    /// The place that a point of the panel stands for, in a drag that began `from` another or that hasn't begun.
    fn place(editor: &Editor, ui: &Ui, point: Pos2, from: Option<Vec3>) -> Option<Vec3>;

    fn plan(&self, editor: &Editor, ui: &Ui, from: Vec3, to: Vec3) -> Result<Plan, Problem>;

    /// What the drag comes to, for the pointer.
    fn measure(from: Vec3, to: Vec3, _: &Plan) -> String {
        let size = (to - from).abs();
        format!("{:.1} × {:.1} m", size.x, size.z)
    }

    fn options(&mut self, ui: &mut Ui);

    /// The height of the roof that it puts over a drag from a place, if any.
    fn roof(&self, _from: Vec3) -> Option<f32> {
        None
    }
}

#[derive(Default)]
pub struct Builder<B> {
    blueprint: B,
    from: Option<Vec3>,
    /// The place under the pointer, and what a drag to there comes to or why it can't be built.
    pointed: Option<(Vec3, Option<Result<String, String>>)>,
}

impl<B: Blueprint> Tool for Builder<B> {
    fn modes(&self) -> &'static [Mode] {
        &B::MODE
    }

    fn hint(&self) -> &'static str {
        B::HINT
    }

    fn act(&mut self, editor: &mut Editor, ui: &Ui, response: &Response, _: bool) -> Flow {
        editor.room.bench.commit();
        if response.drag_started_by(PointerButton::Primary) {
            self.from = ui
                .input(|input| input.pointer.press_origin())
                .and_then(|point| B::place(editor, ui, point, None));
        }
        let to = editor
            .viewport
            .pointer
            .and_then(|point| B::place(editor, ui, point, self.from));
        self.pointed = to.map(|to| (to, None));
        let Some((from, to)) = self.from.zip(to) else {
            if response.clicked() {
                editor.show_problem(&Problem::warning("hold the button down, and drag"));
            }
            return Flow::Keep;
        };
        match (
            self.blueprint.plan(editor, ui, from, to),
            ui.input(|input| input.pointer.primary_released()),
        ) {
            (Ok(plan), true) => {
                editor.build(&format!("Build {}", B::MODE[0].0.to_lowercase()), &plan);
                if let Some(roof) = self.blueprint.roof(from) {
                    editor.look_under(roof);
                }
            }
            (Err(problem), true) => editor.show_problem(&problem),
            (Ok(plan), false) => {
                self.pointed = Some((to, Some(Ok(B::measure(from, to, &plan)))));
                let under_roof =
                    |at: Vec3| self.blueprint.roof(from).is_none_or(|roof| at.y < roof);
                editor.viewport.ghosts = plan
                    .added
                    .iter()
                    .filter(|sketch| under_roof(sketch.at))
                    .map(authoring::Sketch::placement)
                    .collect();
            }
            (Err(problem), false) => self.pointed = Some((to, Some(Err(problem.sentence())))),
        }
        Flow::Keep
    }

    fn paint(&self, editor: &Editor, painter: &Painter) {
        let (lens, Some((at, words))) = (editor.lens(), &self.pointed) else {
            return;
        };
        overlay::site(painter, &lens, *at);
        if let Some(line) = self.from.and_then(|from| lens.project_line(from, *at)) {
            painter.line_segment(line, (1.0, theme::GHOST));
        }
        let (text, color) = match words {
            Some(Ok(measure)) => (measure.clone(), theme::GHOST),
            Some(Err(reason)) => (reason.clone(), theme::WARNING),
            None if at.y > 1.0 => (format!("{:.1} m up", at.y), theme::GHOST),
            None => return,
        };
        if let Some(point) = editor.viewport.pointer {
            overlay::caption(painter, point + vec2(0.0, -26.0), &text, color);
        }
    }

    fn options(&mut self, _: &Editor, ui: &mut Ui) {
        self.blueprint.options(ui);
    }

    fn let_go(&mut self) -> bool {
        self.from.take().is_some()
    }
}

impl Editor {
    pub(super) fn build(&mut self, name: &str, plan: &Plan) {
        self.edit_and_select(name, |draft| draft.build(plan));
    }
}

pub fn on_grid(editor: &Editor, ui: &Ui, at: Vec3) -> Vec3 {
    at.map(|metres| snapped(metres, editor.preferences.grid_metres, editor, ui))
        .with_y(at.y)
}

/// A place to build on, on the grid. A drag keeps to the height at which it began.
fn site(editor: &Editor, ui: &Ui, point: Pos2, from: Option<Vec3>) -> Option<Vec3> {
    let lens = editor.lens();
    let at = match from {
        Some(from) => lens.on_level(point, from.y)?,
        // From above, the top of a wall is all that shows of it.
        None => {
            editor
                .bench()
                .building_site(lens.eye, lens.through(point), !lens.camera.is_top())?
        }
    };
    Some(on_grid(editor, ui, at))
}

/// A corner of a room or a floor.
pub fn corner(editor: &Editor, ui: &Ui, point: Pos2, from: Option<Vec3>) -> Option<Vec3> {
    let at = site(editor, ui, point, from)?;
    Some(if super::snaps_to_objects(editor, ui) {
        editor.bench().on_wall_lines(at)
    } else {
        at
    })
}

fn metres(ui: &mut Ui, label: &str, value: &mut f32, range: std::ops::RangeInclusive<f32>) {
    ui.label(label);
    let field = NumberField::around(*value, range, "m");
    if let Some(change) = widgets::number(
        ui,
        &format!("Set {}", label.to_lowercase()),
        [*value].into_iter(),
        &field,
    ) {
        *value = authoring::notation::tidy(change.of(*value));
    }
}

fn shell_options(shell: &mut Shell, ui: &mut Ui) {
    metres(ui, "Height", &mut shell.height, 0.5..=40.0);
    ui.checkbox(&mut shell.has_roof, "Roof");
}

#[derive(Default)]
pub struct Room(Shell);

impl Blueprint for Room {
    const MODE: [Mode; 1] = [("Room", Key::B)];
    const HINT: &'static str = "Drag from corner to corner · Begin on top of a wall or a roof for an upper storey · Esc stops building";

    fn place(editor: &Editor, ui: &Ui, point: Pos2, from: Option<Vec3>) -> Option<Vec3> {
        corner(editor, ui, point, from)
    }

    fn plan(&self, editor: &Editor, _: &Ui, from: Vec3, to: Vec3) -> Result<Plan, Problem> {
        editor.bench().plan_room(from, to, self.0)
    }

    fn options(&mut self, ui: &mut Ui) {
        shell_options(&mut self.0, ui);
    }

    fn roof(&self, from: Vec3) -> Option<f32> {
        self.0.has_roof.then_some(from.y + self.0.height)
    }
}

#[derive(Default)]
pub struct Corridor(Shell);

impl Blueprint for Corridor {
    const MODE: [Mode; 1] = [("Corridor", Key::C)];
    const HINT: &'static str = "Drag from inside one room to inside another · Esc stops building";

    fn place(editor: &Editor, ui: &Ui, point: Pos2, from: Option<Vec3>) -> Option<Vec3> {
        let lens = editor.lens();
        match from {
            Some(_) => site(editor, ui, point, from),
            None => Some(on_grid(
                editor,
                ui,
                editor
                    .bench()
                    .building_site(lens.eye, lens.through(point), false)?,
            )),
        }
    }

    fn plan(&self, editor: &Editor, _: &Ui, from: Vec3, to: Vec3) -> Result<Plan, Problem> {
        editor.bench().plan_corridor(from, to, self.0)
    }

    fn options(&mut self, ui: &mut Ui) {
        shell_options(&mut self.0, ui);
    }

    fn roof(&self, from: Vec3) -> Option<f32> {
        self.0.has_roof.then_some(from.y + self.0.height)
    }
}

pub struct Stairs {
    width: f32,
    is_ramp: bool,
}

impl Default for Stairs {
    fn default() -> Self {
        Self {
            width: 3.0,
            is_ramp: false,
        }
    }
}

impl Blueprint for Stairs {
    const MODE: [Mode; 1] = [("Stairs", Key::U)];
    const HINT: &'static str = "Drag from one floor to another, or along a floor to climb to the one overhead · Esc stops building";

    fn place(editor: &Editor, ui: &Ui, point: Pos2, from: Option<Vec3>) -> Option<Vec3> {
        let (lens, bench) = (editor.lens(), editor.bench());
        // They can end on top of a wall, but a near wall never hides the floor that they begin on.
        let at = match from {
            Some(_) => editor.viewport.floor_at(bench, point, 0.0),
            None => bench.floor_through_walls(lens.eye, lens.through(point)),
        };
        Some(on_grid(editor, ui, at?))
    }

    fn plan(&self, editor: &Editor, ui: &Ui, from: Vec3, to: Vec3) -> Result<Plan, Problem> {
        editor
            .bench()
            .plan_stairs((from, to), (self.is_ramp, self.width), |yaw| {
                snapped(yaw, 90.0, editor, ui)
            })
    }

    fn measure(_: Vec3, _: Vec3, plan: &Plan) -> String {
        let size = plan.added.first().map_or(Vec3::ZERO, |stairs| stairs.size);
        format!("{:.1} m up, {:.1} m along", size.y, size.z)
    }

    fn options(&mut self, ui: &mut Ui) {
        metres(ui, "Width", &mut self.width, 1.0..=40.0);
        ui.checkbox(&mut self.is_ramp, "As a ramp");
    }
}
