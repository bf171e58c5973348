//! The viewport's picture: the game's view draws the room into a texture, but only when it changes.

use std::sync::Arc;

use bevy::camera::{RenderTarget, Viewport};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureFormat};
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::window::RequestRedraw;
use bevy_egui::{EguiContext, EguiFullOutput, EguiTextureHandle, EguiUserTextures};
use content::{Amount, Atmosphere, CameraRig, Degrees, Length};
use sim::{Frame, ObjectId};
use view::stage::{Eye, Graphics, Shaders, Showing, Step, camera, convert};

use editor::Editor;
use editor::Lens;

/// Objects' own ids are their slots in the scene, which are far below these.
const FIRST_GHOST: u32 = 1 << 30;
/// A mesh, its material and its shader can each arrive a picture after the last.
pub const SETTLING_PICTURES: u32 = 3;
/// In software, the picture is coarse until nothing has changed for this long.
const SETTLING_SECONDS: f32 = 0.3;
/// Lux from every side, and from over the builder's left shoulder as a room first opens.
const WORK_LIGHT: (f32, f32) = (3.2, 11.0);

pub fn plugin(app: &mut App) {
    let world = app.world_mut();
    let graphics = *world.resource::<Graphics>();
    let catalogue = world
        .non_send::<Editor>()
        .bench()
        .available_mods()
        .catalogue
        .clone();
    world.insert_resource(Showing::still(catalogue, Frame::default()));
    let (image, texture) = canvas(world, 16);
    world.spawn((camera::eye(graphics), RenderTarget::from(image.clone())));
    app.insert_resource(Picture {
        image,
        texture,
        share: Vec2::ONE,
        changed: (0, 0.0),
    })
    .add_systems(
        Update,
        (follow_room, aim, draw_if_due, capture, crop)
            .chain()
            .in_set(Step::Advance),
    );
}

/// A square image for a camera to draw in and egui to show.
pub fn canvas(world: &mut World, side: u32) -> (Handle<Image>, egui::TextureId) {
    let image = Image::new_target_texture(side, side, TextureFormat::Rgba8UnormSrgb, None);
    let image = world.resource_mut::<Assets<Image>>().add(image);
    let texture = world
        .resource_mut::<EguiUserTextures>()
        .add_image(EguiTextureHandle::Strong(image.clone()));
    (image, texture)
}

#[derive(Resource)]
pub struct Picture {
    image: Handle<Image>,
    texture: egui::TextureId,
    /// How much of the texture the latest picture fills.
    share: Vec2,
    /// Pictures and seconds since anything in it changed.
    changed: (u32, f32),
}

impl Picture {
    pub fn invalidate(&mut self) {
        self.changed = (0, 0.0);
    }
}

/// What the frame that is showing was made from.
#[derive(Default)]
pub struct Shown {
    room: Option<u64>,
    ghosts: Frame,
}

pub fn follow_room(
    mut editor: NonSendMut<Editor>,
    mut showing: ResMut<Showing>,
    mut picture: ResMut<Picture>,
    mut shown: Local<Shown>,
) {
    if editor.play_mode.is_some() {
        shown.room = None;
        return;
    }
    let catalogue = &editor.bench().available_mods().catalogue;
    if shown.room.replace(editor.rooms_opened) != Some(editor.rooms_opened) {
        *showing = Showing::still(catalogue.clone(), Frame::default());
        shown.ghosts = Frame::default();
        editor.room.bench.redraw_all();
    } else if !Arc::ptr_eq(&showing.catalogue, catalogue) {
        showing.catalogue = catalogue.clone();
        picture.invalidate();
    }
    for (slot, placement) in editor.room.bench.take_redrawn() {
        showing.now.show(ObjectId(slot), placement.as_ref());
        picture.invalidate();
    }

    let (mut ghosts, wanted) = (Frame::default(), &editor.viewport.ghosts);
    for (ghost, id) in wanted.iter().zip(FIRST_GHOST..) {
        ghosts.show(ObjectId(id), Some(ghost));
    }
    if ghosts != shown.ghosts {
        for place in 0..wanted.len().max(shown.ghosts.poses.len()) {
            showing
                .now
                .show(ObjectId(FIRST_GHOST + place as u32), wanted.get(place));
        }
        shown.ghosts = ghosts;
        picture.invalidate();
    }

    let atmosphere = lighting(&editor);
    if showing.now.atmosphere != atmosphere {
        showing.now.atmosphere = atmosphere;
        picture.invalidate();
    }
}

/// The room's own, but with the fog moved back so that the focus is as clear as a player is.
fn lighting(editor: &Editor) -> Atmosphere {
    let (mut air, lens) = (editor.bench().document().room().atmosphere, editor.lens());
    let mut back =
        (lens.eye.distance(lens.camera.focus) - CameraRig::default().distance.0).max(0.0);
    if editor.preferences.work_light && !editor.wants_picture() {
        let white = content::Color([255; 3]);
        (air.ambient.color, air.ambient.brightness) = (white, Amount(WORK_LIGHT.0));
        (air.moon.color, air.moon.brightness) = (white, Amount(WORK_LIGHT.1));
        (air.moon.yaw, air.moon.elevation) = (Degrees(145.0), Degrees(42.0));
        air.picture = Default::default();
        back += lens.camera.distance * 3.0 + 60.0;
    }
    (air.fog.start, air.fog.end) = (Amount(air.fog.start.0 + back), Length(air.fog.end.0 + back));
    air
}

fn aim(
    editor: NonSend<Editor>,
    mut picture: ResMut<Picture>,
    eye: Single<(&mut Transform, &mut Projection), With<Eye>>,
    mut aimed: Local<Option<(Lens, f32, Option<f32>)>>,
) {
    let (lens, preferences) = (editor.lens(), &editor.preferences);
    let far = lighting(&editor).fog.end.0 + 1.0;
    let wanted = Some((
        lens,
        far,
        (preferences.shows_grid && !editor.wants_picture()).then_some(preferences.grid_metres),
    ))
    .filter(|_| editor.play_mode.is_none());
    if std::mem::replace(&mut *aimed, wanted) == wanted || wanted.is_none() {
        return;
    }
    picture.invalidate();
    let (mut transform, mut projection) = eye.into_inner();
    *transform = Transform::from_translation(convert::vector(lens.eye))
        .with_rotation(convert::rotation(lens.rotation));
    *projection = Projection::Perspective(PerspectiveProjection {
        fov: lens.field_of_view.to_radians(),
        far,
        ..default()
    });
}

fn draw_if_due(
    mut editor: NonSendMut<Editor>,
    mut picture: ResMut<Picture>,
    (graphics, shaders, time): (Res<Graphics>, Res<Shaders>, Res<Time<Real>>),
    mut images: ResMut<Assets<Image>>,
    (mut camera, mut egui): (Single<&mut Camera, With<Eye>>, Single<&mut EguiContext>),
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let size = editor.viewport.rect.size() * egui.get_mut().pixels_per_point();
    let size = UVec2::new(size.x as u32, size.y as u32)
        .clamp(UVec2::splat(16), UVec2::splat(graphics.largest_side));
    if images
        .get(&picture.image)
        .is_some_and(|image| image.size() != size)
        && let Some(mut image) = images.get_mut(&picture.image)
    {
        image.resize(Extent3d {
            width: size.x,
            height: size.y,
            ..default()
        });
        picture.invalidate();
    }
    if !shaders.are_ready() || !editor.viewport.is_shown {
        picture.invalidate();
    }

    let (pictures, seconds) = picture.changed;
    let is_settling =
        pictures < SETTLING_PICTURES || (graphics.in_software && seconds < SETTLING_SECONDS);
    let is_final = !is_settling && pictures != u32::MAX;
    picture.changed = match is_settling {
        true => (pictures + 1, seconds + time.delta_secs()),
        false => (u32::MAX, seconds),
    };
    camera.is_active = editor.viewport.is_shown && (is_final || pictures < SETTLING_PICTURES);
    if editor.viewport.is_shown && (is_settling || is_final) {
        redraw.write(RequestRedraw);
    }
    if camera.is_active {
        let drawn = if graphics.in_software && !is_final {
            size / 2
        } else {
            size
        };
        camera.viewport = Some(Viewport {
            physical_size: drawn,
            ..default()
        });
        picture.share = drawn.as_vec2() / size.as_vec2();
    }
    if shaders.are_ready() {
        editor.viewport.picture = Some(picture.texture);
    }
}

/// Hands the editor the viewport's picture, when it wants that, once the picture has settled.
fn capture(
    mut commands: Commands,
    editor: NonSend<Editor>,
    picture: Res<Picture>,
    mut camera: Single<&mut Camera, With<Eye>>,
    pending: Query<(), With<Screenshot>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    if !editor.wants_picture() || picture.changed.0 != u32::MAX {
        return;
    }
    camera.is_active = true;
    redraw.write(RequestRedraw);
    if pending.is_empty() {
        commands
            .spawn(Screenshot::image(picture.image.clone()))
            .observe(
                |captured: On<ScreenshotCaptured>, mut editor: NonSendMut<Editor>| {
                    if let Some(bytes) = captured
                        .image
                        .data
                        .clone()
                        .filter(|_| editor.wants_picture())
                    {
                        editor.take_picture(forge::Picture {
                            width: captured.image.width() as usize,
                            height: captured.image.height() as usize,
                            bytes,
                        });
                    }
                },
            );
    }
}

/// egui has painted the whole texture, before it was known how much of it this picture fills.
fn crop(picture: Res<Picture>, mut output: Single<&mut EguiFullOutput>) {
    for clipped in output.0.iter_mut().flat_map(|output| &mut output.shapes) {
        if let egui::Shape::Mesh(mesh) = &mut clipped.shape
            && mesh.texture_id == picture.texture
        {
            for corner in &mut Arc::make_mut(mesh).vertices {
                corner.uv =
                    egui::pos2(corner.uv.x * picture.share.x, corner.uv.y * picture.share.y);
            }
        }
    }
}
