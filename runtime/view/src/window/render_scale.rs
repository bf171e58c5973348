//! With no graphics card, draws the room smaller and stretches it over the window, so that the game keeps its true speed.
//! The HUD and the menus stay sharp.

use bevy::camera::{ImageRenderTarget, RenderTarget};
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::post_process::bloom::Bloom;
use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;
use bevy::window::PrimaryWindow;

use crate::engine::Shaders;
use crate::graphics::Graphics;
use crate::scene::camera::{self, Eye};
use crate::settings::Preferences;
use crate::showing::Step;

/// The heights in pixels that the room can be drawn at, besides the window's own.
const HEIGHTS: [u32; 7] = [180, 240, 300, 360, 480, 720, 1080];
const FIRST: usize = 3;
/// Frame times in seconds. The resolution drops a step above `SLOW`, and rises a step below `QUICK`.
/// The game itself slows at a quarter of a second.
const SLOW: f32 = 0.22;
const QUICK: f32 = 0.09;
/// How many pictures in a row must be slow, or quick.
const IN_A_ROW: i32 = 5;

/// Spawns the game's cameras.
pub fn plugin(app: &mut App) {
    let world = app.world_mut();
    let graphics = *world.resource::<Graphics>();
    if !graphics.in_software {
        world.spawn(camera::eye(graphics));
        return;
    }
    world.spawn((
        Eye,
        camera::lens(graphics),
        RenderTarget::None { size: UVec2::ONE },
    ));
    world.spawn((
        Camera2d,
        Camera {
            order: 1,
            ..default()
        },
        (IsDefaultUiCamera, Msaa::Off, Tonemapping::None),
    ));
    world.spawn((
        RenderScale::default(),
        ImageNode::default().with_mode(NodeImageMode::Stretch),
        (
            crate::hud::whole_picture(),
            GlobalZIndex(i32::MIN),
            Pickable::IGNORE,
        ),
    ));
    app.add_systems(Update, resize.before(Step::Advance));
}

/// On the node that shows the room.
#[derive(Component)]
struct RenderScale {
    /// A place in `HEIGHTS`.
    step: usize,
    /// How many pictures in a row have been quick, or below 0, slow.
    streak: i32,
    /// Pixels.
    size: UVec2,
}

impl Default for RenderScale {
    fn default() -> Self {
        Self {
            step: FIRST,
            streak: 0,
            size: UVec2::ZERO,
        }
    }
}

impl RenderScale {
    fn note_frame_time(&mut self, seconds: f32) {
        self.streak = match seconds {
            ..QUICK => self.streak.max(0) + 1,
            SLOW.. => self.streak.min(0) - 1,
            _ => 0,
        };
        if self.streak.abs() == IN_A_ROW {
            let step = self
                .step
                .saturating_add_signed(self.streak.signum() as isize);
            (self.step, self.streak) = (step.min(HEIGHTS.len() - 1), 0);
        }
    }
}

fn resize(
    (time, shaders, preferences): (Res<Time<Real>>, Res<Shaders>, Res<Preferences>),
    window: Single<&Window, With<PrimaryWindow>>,
    mut images: ResMut<Assets<Image>>,
    mut target: Single<(&mut RenderTarget, &mut Projection, &mut Bloom), With<Eye>>,
    mut node: Single<(&mut RenderScale, &mut ImageNode)>,
) {
    let (scale, image) = &mut *node;
    if shaders.are_ready() {
        scale.note_frame_time(time.delta_secs());
    }
    let whole = window.physical_size().max(UVec2::ONE);
    // A player who has chosen a quality gets every pixel.
    let height = match preferences.settings().quality {
        Some(_) => whole.y,
        None => HEIGHTS[scale.step].min(whole.y),
    };
    let size = UVec2::new((whole.x * height / whole.y).max(1), height);
    // So that the camera's logical size is the window's, in which labels and marks are placed.
    let scale_factor = height as f32 / window.height().max(1.0);
    let is_current =
        matches!(&*target.0, RenderTarget::Image(old) if old.scale_factor == scale_factor);
    if size != scale.size || !is_current {
        scale.size = size;
        let canvas = Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None);
        image.image = images.add(canvas);
        *target.0 = RenderTarget::Image(ImageRenderTarget {
            handle: image.image.clone(),
            scale_factor,
        });
        // Bevy measures a camera's target again only when its projection changes.
        target.1.set_changed();
        // Bloom's textures would otherwise keep their full size, however small the room is drawn.
        target.2.max_mip_dimension = (height / 2).clamp(32, Bloom::NATURAL.max_mip_dimension);
    }
}
