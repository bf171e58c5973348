//! The pointer with nothing to place: clicks and boxes select, and drags move or work a gizmo.

use authoring::{Target, Thing, Transform};
use egui::{Key, PointerButton, Pos2, Rect, Response, Ui, vec2};
use glam::Vec3;

use super::gizmo::{self, Grab, Grip};
use super::{Drag, overlay};
use crate::editor::Editor;

/// What shows at `point`, and where on it. Icons come first, as they are drawn over all else.
pub fn pick(editor: &Editor, point: Pos2) -> Option<(Target, Vec3)> {
    let (lens, bench) = (editor.viewport.lens(), editor.bench());
    let counts = |thing: &Thing| bench.is_pickable(thing.target.key);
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
    let along = lens.through(point);
    let (thing, distance) = bench.scene().seen(lens.eye, along, counts)?;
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

pub fn act(editor: &mut Editor, ui: &Ui, response: &Response, has_keys: bool) {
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
        editor.viewport.drag = Some(begin(editor, origin, keys.shift));
    }
    match (editor.viewport.drag.take(), editor.viewport.pointer) {
        (Some(Drag::Handle(mut grab)), Some(point)) => {
            grab.follow(editor, ui, point);
            editor.viewport.drag = Some(Drag::Handle(grab));
        }
        (Some(Drag::Box(from)), Some(to)) if ui.input(|input| input.pointer.primary_released()) => {
            select_within(editor, Rect::from_two_pos(from, to), adds);
        }
        (None, _) if has_keys => nudge(editor, ui),
        (drag, _) => editor.viewport.drag = drag,
    }
}

fn begin(editor: &mut Editor, origin: Pos2, is_boxing: bool) -> Drag {
    // What was typed in a field was taken at the press, and is no part of this drag.
    editor.room.bench.commit();
    if let Some(grab) =
        gizmo::grip_at(editor, origin).and_then(|grip| Grab::of(editor, grip, origin, None))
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

/// Those whose middles are in the box.
fn select_within(editor: &mut Editor, rect: Rect, adds: bool) {
    let (lens, bench) = (editor.viewport.lens(), &mut editor.room.bench);
    let planes = lens.planes(rect, content::limits::METRES);
    let is_inside = |thing: &&Thing| {
        let middle = thing
            .icon
            .map_or(thing.at + Vec3::Y * thing.size.y / 2.0, |_| thing.badge());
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
        editor.edit(&editor.doing("Nudge"), |draft| {
            draft.transform(&selection, Transform::Move(by))
        });
    }
}
