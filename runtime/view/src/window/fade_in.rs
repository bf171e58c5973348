//! Darkness over the first pictures, which are incomplete, that lifts when the game begins.

use bevy::prelude::*;

use crate::window_state::WindowState;

/// Seconds that it takes to lift.
const LIFTING: f32 = 0.7;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, lower)
        .add_systems(Update, lift.run_if(not(in_state(WindowState::Waiting))));
}

#[derive(Component)]
struct FadeIn;

fn lower(mut commands: Commands) {
    let whole = crate::hud::whole_picture();
    commands.spawn((
        FadeIn,
        whole,
        BackgroundColor(Color::BLACK),
        GlobalZIndex(-2),
        Pickable::IGNORE,
    ));
}

fn lift(
    mut commands: Commands,
    time: Res<Time>,
    curtain: Single<(Entity, &mut BackgroundColor), With<FadeIn>>,
) {
    let (curtain, mut color) = curtain.into_inner();
    match color.0.alpha() - time.delta_secs() / LIFTING {
        ..=0.0 => commands.entity(curtain).despawn(),
        opacity => color.0.set_alpha(opacity),
    }
}
