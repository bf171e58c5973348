//! The grid on the ground. It is drawn with the room, so that walls hide it.

use bevy::prelude::*;
use view::stage::Step;

use crate::editor::Editor;

/// To each side of the focus.
const LINES: i32 = 36;
/// Each line is in pieces this many cells long, so that it can fade towards its ends.
const PIECE: usize = 6;
/// Above the ground, for each metre of the camera's distance, so that the ground never cuts it.
const HEIGHT: f32 = 0.003;

pub fn plugin(app: &mut App) {
    let mut configs = app.world_mut().resource_mut::<GizmoConfigStore>();
    configs.config_mut::<DefaultGizmoConfigGroup>().0.line.width = 1.0;
    app.add_systems(Update, draw.in_set(Step::Dress));
}

fn draw(editor: NonSend<Editor>, mut gizmos: Gizmos) {
    if !editor.preferences.shows_grid || editor.trial.is_some() {
        return;
    }
    let camera = editor.viewport.camera;
    // From afar, every second line is left out, and then every second of those.
    let fine = editor.preferences.grid_metres;
    let cell = fine
        * (camera.distance / 36.0 / fine)
            .log2()
            .ceil()
            .max(0.0)
            .exp2();
    let (ink, weight) = if editor.preferences.work_light {
        (Color::BLACK, 7.0)
    } else {
        (Color::WHITE, 1.0)
    };
    let centre = (Vec2::new(camera.focus.x, camera.focus.z) / cell)
        .round()
        .as_ivec2();
    for (across, along, axis_color) in [
        (IVec2::X, IVec2::Y, Color::srgb(0.35, 0.6, 1.0)),
        (IVec2::Y, IVec2::X, Color::srgb(1.0, 0.35, 0.4)),
    ] {
        for line in -LINES..=LINES {
            let (color, strength) = match centre.dot(across) + line {
                0 => (axis_color, 0.5),
                number if number % 4 == 0 => (ink, 0.075 * weight),
                _ => (ink, 0.025 * weight),
            };
            gizmos.linestrip_gradient((-LINES..=LINES).step_by(PIECE).map(|step| {
                let off = across * line + along * step;
                let (at, fade) = (
                    (centre + off).as_vec2() * cell,
                    1.0 - off.as_vec2().length() / LINES as f32,
                );
                (
                    Vec3::new(at.x, HEIGHT * camera.distance, at.y),
                    color.with_alpha(strength * (fade * 2.0).clamp(0.0, 1.0)),
                )
            }));
        }
    }
}
