//! The latest toast, centred above the player, until it fades.

use super::Words;
use bevy::prelude::*;
use sim::{Face, TextStyle};

use super::fonts::{Fonts, style};
use super::shade::Shaded;
use crate::showing::{Showing, Step};

const STYLE: TextStyle = style(Face::Serif, 20.0, 5.0, 0xe8ccd2);
/// Seconds that it stays whole, and then that it takes to fade.
const LIFE: (f32, f32) = (1.2, 0.6);

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn)
        .add_systems(Update, follow_frame.in_set(Step::Decorate));
}

#[derive(Component)]
struct Toast;

fn spawn(mut commands: Commands, fonts: Res<Fonts>) {
    let area = Node {
        top: percent(33),
        ..super::centred()
    };
    commands.spawn((
        area,
        Pickable::IGNORE,
        children![(Toast, Shaded, fonts.line("", STYLE))],
    ));
}

fn follow_frame(
    showing: Res<Showing>,
    line: Single<(&mut Words, &mut TextColor, &mut TextShadow), With<Toast>>,
) {
    let (mut text, mut color, mut shadow) = line.into_inner();
    let toast = showing.now.toast.as_ref();
    text.set_if_neq(Words(toast.map_or("", |toast| &toast.text).into()));
    let faded = toast.map_or(1.0, |toast| (showing.since(toast.tick) - LIFE.0) / LIFE.1);
    let opacity = 1.0 - faded.clamp(0.0, 1.0);
    color.set_alpha(opacity);
    shadow.color.set_alpha(opacity);
}
