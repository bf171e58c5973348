//! The camera that orbits the player and stays out of walls, unless a staged shot has it.

use bevy::camera::{Exposure, Hdr};
use bevy::core_pipeline::prepass::DepthPrepass;
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::light::ShadowFilteringMethod;
use bevy::post_process::bloom::Bloom;
use bevy::post_process::effect_stack::Vignette;
use bevy::prelude::*;
use bevy::render::camera::MipBias;
use sim::Orbit;

use super::figures::{Figure, Figures};
use crate::assets::scatter;
use crate::convert;
use crate::graphics::Graphics;
use crate::graphics::Quality;
use crate::showing::{Showing, Step};

/// Metres a second at which it backs out again, once a wall is no longer in the way.
const BACKING_OUT: f32 = 7.0;
/// Metres. A solid that would push it in nearer than this is passed through, and fades. Only the land never is.
const NEAREST: f32 = 2.4;
/// Metres. Nearer than this, the player's figure would fill the picture, so it is hidden.
const TOO_NEAR: f32 = 0.55;

/// A mod's menu covers the left of the picture. The camera moves by this share of its distance, in this many seconds.
const ASIDE: f32 = -0.22;
const MOVING_ASIDE: f32 = 0.4;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, follow.in_set(Step::Decorate));
}

/// On the one camera that the room's sky, fog and HUD are for.
#[derive(Component)]
pub struct Eye;

/// The game's camera. Whoever spawns it chooses where it draws.
pub fn eye(graphics: Graphics) -> impl Bundle {
    (Eye, IsDefaultUiCamera, lens(graphics))
}

/// A camera whose pictures look as the game's do.
pub fn lens(graphics: Graphics) -> impl Bundle {
    (
        Camera3d::default(),
        // Software has no anisotropic filter here, so sharper copies keep the ground from blurring.
        MipBias(if graphics.in_software { -1.25 } else { 0.0 }),
        Hdr,
        edges(graphics.quality),
        // An exposure of exactly 1, so that a room's lux are the picture's own units.
        Exposure {
            ev100: -1.2f32.log2(),
        },
        Tonemapping::TonyMcMapface,
        DebandDither::Enabled,
        Vignette {
            intensity: 0.35,
            radius: 1.0,
            ..default()
        },
        Bloom {
            intensity: 0.14,
            ..Bloom::NATURAL
        },
    )
}

/// Has a camera draw depth first at the low quality, because shading what is then covered is most
/// of what a slow adapter does.
pub fn quicken(camera: &mut EntityWorldMut, graphics: Graphics) {
    if graphics.quality == Quality::Low {
        camera.insert(DepthPrepass);
    }
}

/// How smooth those of things and of their shadows are.
pub(crate) fn edges(quality: Quality) -> (Msaa, ShadowFilteringMethod) {
    match quality {
        Quality::Low => (Msaa::Off, ShadowFilteringMethod::Hardware2x2),
        Quality::Medium | Quality::High => (Msaa::Sample4, ShadowFilteringMethod::Gaussian),
    }
}

/// A turn that wavers smoothly with the room's `seconds`.
fn tremor(strength: f32, seconds: f64) -> Quat {
    /// Degrees at full strength, and changes of direction in a second.
    const WIDEST: f32 = 3.5;
    const RATE: f64 = 24.0;
    let (step, share) = ((seconds * RATE) as i32, (seconds * RATE).fract() as f32);
    let [yaw, pitch, roll] = [0, 1, 2].map(|axis| {
        let [from, to] = [step, step.wrapping_add(1)].map(|step| scatter(axis, [step, 0, 0]));
        (from.lerp(to, share) * strength * WIDEST).to_radians()
    });
    Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll / 2.0)
}

/// `shortfall` is the metres by which walls kept it in, in the last picture, and the journey that that was after.
/// `aside` is how far it has moved out of the way of a mod's menu, from 0 to 1.
pub(super) fn follow(
    showing: Res<Showing>,
    cast: Res<Figures>,
    (time, graphics): (Res<Time>, Res<Graphics>),
    (mut shortfall, mut aside): (Local<(f32, u32)>, Local<f32>),
    mut figures: Query<(&Figure, &mut Visibility)>,
    camera: Single<(&mut Transform, &mut Projection), With<Eye>>,
) {
    let Some(subject) = showing.now.subject else {
        shortfall.0 = 0.0;
        return;
    };
    let frame = &showing.now;
    let subject = cast
        .figures
        .get(&subject)
        .and_then(|&e| figures.get_mut(e).ok());
    let Some((subject, mut visibility)) = subject else {
        return;
    };

    let mut lens = frame
        .camera
        .coming_from(&showing.before.camera, showing.blend);
    let is_covered = frame.menu.as_ref().is_some_and(|menu| menu.page.is_none());
    let change = if showing.before.tick == frame.tick {
        1.0
    } else {
        time.delta_secs() / MOVING_ASIDE
    };
    *aside = f32::from(is_covered).clamp(*aside - change, *aside + change);
    lens.offset.x = lens.offset.x.lerp(
        ASIDE * lens.distance,
        SmoothStepCurve.sample_clamped(*aside),
    );
    let held_in = if shortfall.1 == frame.journeys {
        shortfall.0
    } else {
        0.0
    };
    let longest = (lens.distance - held_in + BACKING_OUT * time.delta_secs()).max(0.0);
    let foot = lens.focus(subject.pose.at, |id| {
        Some(showing.blended(frame.pose(id)?).at)
    });
    let mut orbit = Orbit::around(foot, showing.gaze(), &lens, longest, &cast.solids);
    if orbit.length < NEAREST.min(lens.distance - 0.01) {
        orbit = Orbit::around(foot, showing.gaze(), &lens, NEAREST, &cast.land.0);
    }
    *shortfall = (lens.distance - orbit.length, frame.journeys);
    let is_in_the_way = orbit.length + foot.distance(subject.pose.at) < TOO_NEAR;
    visibility.set_if_neq(if is_in_the_way && frame.shot.is_none() {
        Visibility::Hidden
    } else {
        Visibility::Inherited
    });

    let (mut transform, mut projection) = camera.into_inner();
    transform.translation = convert::vector(orbit.eye);
    transform.rotation = convert::rotation(orbit.rotation);
    let mut fov = lens.field_of_view.to_radians();
    if let Some(now) = &frame.shot {
        let before = showing
            .before
            .shot
            .as_ref()
            .filter(|before| before.camera == now.camera)
            .unwrap_or(now);
        transform.translation = convert::vector(before.eye.lerp(now.eye, showing.blend));
        transform.rotation = Quat::from_euler(
            EulerRot::YXZ,
            before.yaw.lerp(now.yaw, showing.blend).to_radians(),
            -now.dip.to_radians(),
            0.0,
        );
        fov = now.field_of_view.to_radians();
    }
    transform.rotation *= tremor(lens.shake * graphics.shake, showing.seconds());
    // What is past the fog's end is the colour of the sky, so it needn't be drawn.
    let far = frame.atmosphere.fog.end.0 + 1.0;
    if !matches!(&*projection, Projection::Perspective(lens) if (lens.fov, lens.far) == (fov, far))
    {
        *projection = Projection::Perspective(PerspectiveProjection {
            fov,
            far,
            ..default()
        });
    }
}
