//! The mark on the foe that the player is locked on to.

use bevy::prelude::*;

use crate::convert;
use crate::scene::camera::Eye;
use crate::showing::{Showing, Step};

/// Pixels across.
const SIZE: f32 = 9.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn)
        .add_systems(Update, follow.after(Step::Decorate));
}

#[derive(Component)]
struct Mark;

fn spawn(mut commands: Commands) {
    commands.spawn((
        Mark,
        Node {
            position_type: PositionType::Absolute,
            display: Display::None,
            width: px(SIZE),
            height: px(SIZE),
            border_radius: BorderRadius::MAX,
            ..default()
        },
        BackgroundColor(Color::srgb_u8(255, 248, 232)),
        Outline::new(px(2), px(0), Color::BLACK.with_alpha(0.45)),
        Pickable::IGNORE,
    ));
}

fn follow(
    showing: Res<Showing>,
    scale: Res<UiScale>,
    camera: Single<(&Camera, &Transform), With<Eye>>,
    mut mark: Single<&mut Node, With<Mark>>,
) {
    let (camera, eye) = *camera;
    let spot = showing.now.target.and_then(|id| {
        let pose = showing.blended(showing.now.pose(id)?);
        let height = showing.catalogue.kind(&pose.kind)?.body.as_ref()?.height.0;
        camera
            .world_to_viewport(
                &(*eye).into(),
                convert::vector(pose.at) + Vec3::Y * 0.68 * height,
            )
            .ok()
    });
    match spot.map(|spot| spot / scale.0 - SIZE / 2.0) {
        Some(corner) => {
            (mark.display, mark.left, mark.top) = (Display::Flex, px(corner.x), px(corner.y))
        }
        None if mark.display != Display::None => mark.display = Display::None,
        None => {}
    }
}
