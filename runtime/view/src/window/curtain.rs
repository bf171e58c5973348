//! Darkness over the first pictures, which are incomplete, that lifts when the game begins.

use bevy::prelude::*;

use super::pause::Play;

/// Seconds that it takes to lift.
const LIFTING: f32 = 0.7;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, lower)
        .add_systems(Update, lift.run_if(not(in_state(Play::Waiting))));
}

#[derive(Component)]
struct Curtain;

fn lower(mut commands: Commands) {
    let whole = crate::hud::whole_picture();
    commands.spawn((
        Curtain,
        whole,
        BackgroundColor(Color::BLACK),
        GlobalZIndex(-2),
        Pickable::IGNORE,
    ));
}

fn lift(
    mut commands: Commands,
    time: Res<Time>,
    curtain: Single<(Entity, &mut BackgroundColor), With<Curtain>>,
) {
    let (curtain, mut color) = curtain.into_inner();
    match color.0.alpha() - time.delta_secs() / LIFTING {
        ..=0.0 => commands.entity(curtain).despawn(),
        opacity => color.0.set_alpha(opacity),
    }
}
