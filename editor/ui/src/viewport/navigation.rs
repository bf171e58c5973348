//! Moving the camera: orbit, pan, zoom and flight.

use egui::{Key, PointerButton, Response, Ui};
use glam::Vec3;

use crate::editor::Editor;

const DEGREES_PER_POINT: f32 = 0.3;
/// The points of scrolling that halve or double the distance.
const POINTS_PER_DOUBLING: f32 = 220.0;

/// `has_keys` unless they are being typed or a menu is open.
pub fn steer(editor: &mut Editor, ui: &Ui, response: &Response, has_keys: bool) {
    let (lens, pointer) = (editor.viewport.lens(), editor.viewport.pointer);
    let camera = &mut editor.viewport.camera;
    let (keys, moved) = (ui.input(|input| input.modifiers), response.drag_delta());
    let is_turning = response.dragged_by(PointerButton::Secondary);
    let heading = glam::Quat::from_rotation_y(camera.yaw.to_radians());

    // From above, turning would only lose the plan, so either button pans.
    if response.dragged_by(PointerButton::Middle) || (is_turning && (keys.shift || camera.is_top()))
    {
        let by = moved * lens.metres_per_point(camera.focus);
        // Over the floor, so that the focus doesn't sink or float; but a level look pans upright.
        let slope = camera.pitch.to_radians().sin();
        let up = if slope > 0.3 {
            heading * Vec3::NEG_Z / slope
        } else {
            lens.rotation * Vec3::Y
        };
        camera.shift(heading * Vec3::NEG_X * by.x + up * by.y);
    } else if is_turning && keys.alt {
        camera.look_around(-moved.x * DEGREES_PER_POINT, moved.y * DEGREES_PER_POINT);
    } else if is_turning {
        camera.orbit(-moved.x * DEGREES_PER_POINT, moved.y * DEGREES_PER_POINT);
    }

    if let Some(pointer) = pointer {
        let factor = ui.input(|input| {
            (-input.smooth_scroll_delta.y / POINTS_PER_DOUBLING).exp2() / input.zoom_delta()
        });
        if factor != 1.0 {
            camera.zoom(
                factor,
                lens.on_level(pointer, camera.focus.y)
                    .unwrap_or(camera.focus),
            );
        }
    }

    let flying = &mut editor.viewport.flying;
    flying.retain(|key| has_keys && !keys.command && ui.input(|input| input.key_down(*key)));
    // The frame in which a key goes down may follow a long rest.
    let seconds = ui
        .input(|input| input.unstable_dt)
        .min(if flying.is_empty() { 0.02 } else { 0.25 });
    for event in ui.input(|input| input.events.clone()) {
        if let egui::Event::Key {
            key,
            pressed: true,
            repeat: false,
            modifiers,
            ..
        } = event
            && has_keys
            && !modifiers.command
        {
            flying.push(key);
        }
    }
    let axis = |more, less| f32::from(flying.contains(&more)) - f32::from(flying.contains(&less));
    let way = Vec3::new(
        axis(Key::D, Key::A),
        axis(Key::E, Key::Q),
        axis(Key::S, Key::W),
    );
    if way != Vec3::ZERO {
        let speed = camera.distance.max(6.0) * if keys.shift { 2.0 } else { 0.7 };
        camera.shift(heading * way.normalize() * speed * seconds);
        ui.ctx().request_repaint();
    }
    camera.stay_up();
}
