//! The pointer with nothing to place: clicks and boxes select, and drags move or work a gizmo.

use authoring::{SceneObject, Target, Transform};
use egui::{Color32, Key, Painter, PointerButton, Pos2, Rect, Response, StrokeKind, Ui, vec2};
use glam::Vec3;

use super::gizmo::{self, Gizmo, Grab, Grip};
use super::{Flow, Mode, Tool};
use crate::commands::Command;
use crate::commands::menus;
use crate::editor::Editor;
use crate::style::theme;
use crate::viewport::overlay;

#[derive(Default)]
pub struct Select {
    gizmo: Gizmo,
    drag: Option<Drag>,
}

enum Drag {
    /// From a point of the panel.
    Box(Pos2),
    Handle(Grab),
}

/// What shows at `point`, and where on it. Icons come first, as they are drawn over all else.
pub fn pick(editor: &Editor, point: Pos2) -> Option<(Target, Vec3)> {
    let (lens, bench) = (editor.viewport.lens(), editor.bench());
    let counts = |thing: &SceneObject| bench.is_pickable(thing.target.key);
    let around = lens.planes(
        Rect::from_center_size(point, vec2(2.0, 2.0) * overlay::BADGE),
        overlay::icon_range(&lens),
    );
    let icons = bench
        .scene()
        .icons_within(&around)
        .filter(|thing| counts(thing));
    let icons =
        icons.filter_map(|thing| Some((lens.project(thing.badge())?.distance(point), thing)));
    if let Some((_, thing)) = icons
        .filter(|(off, _)| *off <= overlay::BADGE)
        .min_by(|a, b| a.0.total_cmp(&b.0))
    {
        return Some((thing.target, thing.badge()));
    }
    pick_drawn(editor, point)
}

/// The same, through any icon.
pub fn pick_drawn(editor: &Editor, point: Pos2) -> Option<(Target, Vec3)> {
    let (lens, bench) = (editor.viewport.lens(), editor.bench());
    let along = lens.through(point);
    let (thing, distance) = bench
        .scene()
        .seen(lens.eye, along, |thing| bench.is_pickable(thing.target.key))?;
    Some((thing.target, lens.eye + along * distance))
}

/// A part stands for its whole copy, unless some part of that copy is being edited.
pub fn meant(editor: &Editor, picked: Target) -> Target {
    let mut parts = editor.bench().document().parts(picked.key);
    if parts.any(|part| editor.bench().is_selected(part)) {
        picked
    } else {
        picked.key.into()
    }
}

/// Outlines what a click at `point` would pick.
pub fn outline_pointed(editor: &Editor, painter: &Painter, point: Pos2) {
    if let Some((picked, _)) = pick(editor, point) {
        outline_picked(editor, painter, picked);
    }
}

pub fn outline_picked(editor: &Editor, painter: &Painter, picked: Target) {
    let (lens, stroke) = (
        editor.viewport.lens(),
        (1.0, Color32::from_white_alpha(110)),
    );
    for thing in editor.bench().scene().things_of(meant(editor, picked)) {
        overlay::outline(painter, &lens, thing.corners(), stroke);
    }
}

impl Tool for Select {
    fn modes(&self) -> &'static [Mode] {
        &[
            ("Move", Key::Num1),
            ("Rotate", Key::Num2),
            ("Scale", Key::Num3),
        ]
    }

    fn hint(&self) -> &'static str {
        "Click selects · Drag moves · Right-drag orbits · Middle-drag pans · Wheel zooms · WASD flies · F5 plays · F1 lists the controls"
    }

    fn take_up(&mut self, mode: usize) {
        self.gizmo = [Gizmo::Move, Gizmo::Rotate, Gizmo::Scale][mode];
    }

    fn act(&mut self, editor: &mut Editor, ui: &Ui, response: &Response, has_keys: bool) -> Flow {
        let (keys, origin) = ui.input(|input| (input.modifiers, input.pointer.press_origin()));
        let adds = keys.shift || keys.command;
        if let Some(point) = editor
            .viewport
            .pointer
            .filter(|_| response.clicked() || response.secondary_clicked())
        {
            let picked = pick(editor, point).map(|(picked, _)| picked);
            let target = picked.map(|picked| {
                if response.double_clicked() && !adds {
                    picked
                } else {
                    meant(editor, picked)
                }
            });
            let bench = &mut editor.room.bench;
            match target {
                Some(target) if response.secondary_clicked() && bench.is_selected(target) => {}
                Some(target) if adds => bench.toggle(target),
                None if adds || response.secondary_clicked() => {}
                target => bench.select(target),
            }
        }
        if let Some(origin) = origin.filter(|_| response.drag_started_by(PointerButton::Primary)) {
            self.drag = Some(begin(editor, self.gizmo, origin, keys.shift));
        }
        match (self.drag.take(), editor.viewport.pointer) {
            (Some(Drag::Handle(mut grab)), Some(point)) => {
                grab.follow(editor, ui, point);
                self.drag = Some(Drag::Handle(grab));
            }
            (Some(Drag::Box(from)), Some(to))
                if ui.input(|input| input.pointer.primary_released()) =>
            {
                select_within(editor, Rect::from_two_pos(from, to), adds);
            }
            (None, _) if has_keys => nudge(editor, ui),
            (drag, _) => self.drag = drag,
        }
        response.context_menu(|ui| {
            use Command::*;
            let edits = [Cut, Copy, Paste, Duplicate, Delete];
            let reuse = [MakePrefab, AddToPrefab, Unlink, MakeKind];
            menus::rows(editor, ui, &[&[PlayHere], &edits, &[Hide, Lock], &reuse]);
        });
        Flow::Keep
    }

    fn paint(&self, editor: &Editor, painter: &Painter) {
        match (&self.drag, editor.viewport.pointer) {
            (Some(Drag::Box(from)), Some(to)) => {
                let (fill, stroke) = (theme::SELECTED.gamma_multiply(0.12), (1.0, theme::SELECTED));
                painter.rect(
                    Rect::from_two_pos(*from, to),
                    0.0,
                    fill,
                    stroke,
                    StrokeKind::Inside,
                );
            }
            (Some(Drag::Handle(grab)), _) => gizmo::paint(editor, painter, self.gizmo, Some(grab)),
            (_, pointer) => {
                let is_clear = |point: &Pos2| gizmo::grip_at(editor, self.gizmo, *point).is_none();
                if let Some(point) = pointer.filter(is_clear) {
                    outline_pointed(editor, painter, point);
                }
                gizmo::paint(editor, painter, self.gizmo, None);
            }
        }
    }

    fn let_go(&mut self) -> bool {
        self.drag.take().is_some()
    }
}

fn begin(editor: &mut Editor, gizmo: Gizmo, origin: Pos2, is_boxing: bool) -> Drag {
    // What was typed in a field was taken at the press, and is no part of this drag.
    editor.room.bench.commit();
    if let Some(grab) =
        gizmo::grip_at(editor, gizmo, origin).and_then(|grip| Grab::of(editor, grip, origin, None))
    {
        return Drag::Handle(grab);
    }
    let Some((picked, at)) = pick(editor, origin).filter(|_| !is_boxing) else {
        return Drag::Box(origin);
    };
    let target = meant(editor, picked);
    if !editor.bench().is_selected(target) {
        editor.room.bench.select([target]);
    }
    Grab::of(editor, Grip::Floor, origin, Some(at)).map_or(Drag::Box(origin), Drag::Handle)
}

/// Selects the objects whose middles are in the box.
fn select_within(editor: &mut Editor, rect: Rect, adds: bool) {
    let (lens, bench) = (editor.viewport.lens(), &mut editor.room.bench);
    let planes = lens.planes(rect, content::limits::METRES);
    let is_inside = |thing: &&SceneObject| {
        let middle = thing
            .icon
            .map_or(thing.corners().into_iter().sum::<Vec3>() / 8.0, |_| {
                thing.badge()
            });
        bench.is_pickable(thing.target.key)
            && lens
                .project(middle)
                .is_some_and(|point| rect.contains(point))
    };
    let found: Vec<_> = bench
        .scene()
        .within(&planes)
        .filter(is_inside)
        .map(|thing| thing.target.key.into())
        .collect();
    if !adds {
        bench.select([]);
    }
    bench.add_to_selection(found);
}

/// The arrows go by the picture, along whichever axes of the room are nearest to it.
fn nudge(editor: &mut Editor, ui: &Ui) {
    let axis = |more, less| {
        ui.input(|input| input.num_presses(more) as f32 - input.num_presses(less) as f32)
    };
    let way = Vec3::new(
        axis(Key::ArrowRight, Key::ArrowLeft),
        axis(Key::PageUp, Key::PageDown),
        axis(Key::ArrowDown, Key::ArrowUp),
    );
    if way != Vec3::ZERO && !editor.bench().selected().is_empty() {
        let quarters = (editor.viewport.camera.yaw / 90.0).round();
        let by = (glam::Quat::from_rotation_y((quarters * 90.0).to_radians()) * way).round()
            * editor.grid_step();
        let selection = editor.bench().selection();
        editor.edit(&editor.step_name("Nudge"), |draft| {
            draft.transform(&selection, Transform::Move(by))
        });
    }
}
