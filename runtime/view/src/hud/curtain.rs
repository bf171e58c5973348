//! The darkness behind which the players go to another room.

use bevy::prelude::*;

use super::whole_picture;
use crate::showing::{Showing, Step};

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn)
        .add_systems(Update, follow_frame.in_set(Step::Decorate));
}

#[derive(Component)]
struct Curtain;

fn spawn(mut commands: Commands) {
    // Over the HUD, and under menus.
    commands.spawn((
        Curtain,
        whole_picture(),
        GlobalZIndex(1),
        ZIndex(-1),
        Pickable::IGNORE,
    ));
}

fn follow_frame(showing: Res<Showing>, mut color: Single<&mut BackgroundColor, With<Curtain>>) {
    // Light is blended linearly, so an even fade would seem to come all at its end.
    let light = (1.0 - showing.now.darkness).powf(2.2);
    color.set_if_neq(BackgroundColor(Color::BLACK.with_alpha(1.0 - light)));
}
