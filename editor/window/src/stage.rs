//! The Preview panel's picture. Its figures stand far under the ground, before a camera of their own.

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use sim::{Frame, ObjectId};
use view::stage::{Shaders, Showing, Step, convert};

use crate::picture::{SETTLING_PICTURES, follow_room};
use crate::studio;
use editor::Editor;

/// Pixels.
const SIDE: u32 = 384;
const FIRST_FIGURE: u32 = 3 << 30;
const PLACE: glam::Vec3 = glam::Vec3::new(-1000.0, -3000.0, -1000.0);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, draw.after(follow_room).in_set(Step::Advance));
}

#[derive(Default)]
struct Drawn {
    camera: Option<(Entity, egui::TextureId)>,
    /// What the picture is of, and how many have been drawn of that.
    subject: (Frame, Transform, usize, u64),
    pictures: u32,
}

fn show(frame: &mut Frame, editor: &Editor, count: usize) {
    for (place, id) in (FIRST_FIGURE..).map(ObjectId).take(count).enumerate() {
        let figure = editor.stage.figures.get(place).cloned();
        frame.show(
            id,
            figure
                .map(|figure| content::Placement {
                    at: figure.at + PLACE,
                    ..figure
                })
                .as_ref(),
        );
    }
    if let Some((name, is_a_move, progress)) = &editor.stage.doing {
        frame.hold(ObjectId(FIRST_FIGURE), (name, *is_a_move), *progress);
    }
}

fn draw(world: &mut World, mut drawn: Local<Drawn>) {
    let editor = world.non_send::<Editor>();
    let is_shown = !editor.stage.figures.is_empty() && editor.play_mode.is_none();
    if editor.play_mode.is_some() || !is_shown && drawn.subject.0.poses.is_empty() {
        drawn.subject.0 = Frame::default();
        return drawn
            .camera
            .iter()
            .for_each(|(camera, _)| activate(world, *camera, false));
    }
    let corners = editor.stage.figures.iter().flat_map(authoring::corners_of);
    let (low, high) = corners.fold((glam::Vec3::ZERO, glam::Vec3::Y), |(low, high), corner| {
        (low.min(corner), high.max(corner))
    });
    let ((round, up, zoom), middle) = (
        editor.stage.view,
        convert::vector(low.midpoint(high) + PLACE),
    );
    let distance = studio::distance_for(convert::vector(high - low)) * zoom.exp2();
    // From the north, which is the way that the figures face.
    let way = Quat::from_euler(
        EulerRot::YXZ,
        (round + 160.0).to_radians(),
        -(up + 10.0).to_radians(),
        0.0,
    ) * Vec3::Z;
    let (eye, mut frame) = (
        Transform::from_translation(middle + way * distance).looking_at(middle, Vec3::Y),
        Frame::default(),
    );
    show(&mut frame, editor, editor.stage.figures.len());

    let subject = (
        frame,
        eye,
        std::sync::Arc::as_ptr(&editor.bench().available_mods().catalogue).addr(),
        editor.rooms_opened,
    );
    if drawn.subject != subject {
        let count = subject.0.poses.len().max(drawn.subject.0.poses.len());
        world.resource_scope(|world, mut showing: Mut<Showing>| {
            show(&mut showing.now, world.non_send::<Editor>(), count)
        });
        (drawn.subject, drawn.pictures) = (subject, 0);
    }
    let (camera, texture) = *drawn.camera.get_or_insert_with(|| {
        let (camera, _, texture) = studio::camera(world, SIDE, eye, distance);
        (camera, texture)
    });
    let is_due = is_shown && drawn.pictures <= SETTLING_PICTURES;
    drawn.pictures = if world.resource::<Shaders>().are_ready() {
        drawn.pictures.saturating_add(1)
    } else {
        0
    };
    activate(world, camera, is_due);
    if is_due {
        world
            .entity_mut(camera)
            .insert((eye, studio::projection(distance)));
        world.write_message(RequestRedraw);
        world.non_send_mut::<Editor>().stage.picture = Some(texture);
    }
}

fn activate(world: &mut World, camera: Entity, is_active: bool) {
    if let Some(mut camera) = world
        .get_mut::<Camera>(camera)
        .filter(|camera| camera.is_active != is_active)
    {
        camera.is_active = is_active;
    }
}
