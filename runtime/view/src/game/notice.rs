//! A word about saves and bug reports, low in the picture, for long enough to be read.

use bevy::prelude::*;
use sim::{Face, TextStyle};

use crate::hud::fonts::{Fonts, style};

const GOOD: TextStyle = style(Face::Sans, 14.0, 0.3, 0xa8e6c0);
const BAD: TextStyle = style(Face::Sans, 14.0, 0.3, 0xffd9a0);
/// The terminal has them all.
const MOST_LINES: usize = 4;
const MOST_CHARACTERS: usize = 300;

pub fn plugin(app: &mut App) {
    app.add_message::<Notice>()
        .add_systems(Update, (expire, show).chain());
}

#[derive(Message)]
pub enum Notice {
    Good(String),
    Bad(Vec<String>),
}

/// With the seconds that it has left.
#[derive(Component)]
struct Shown(f32);

fn expire(mut commands: Commands, time: Res<Time>, mut shown: Query<(Entity, &mut Shown)>) {
    for (entity, mut shown) in &mut shown {
        shown.0 -= time.delta_secs();
        if shown.0 <= 0.0 {
            commands.entity(entity).despawn();
        }
    }
}

fn show(
    mut commands: Commands,
    mut notices: MessageReader<Notice>,
    fonts: Res<Fonts>,
    old: Query<Entity, With<Shown>>,
) {
    let (lines, style, seconds) = match notices.read().last() {
        None => return,
        Some(Notice::Good(line)) => (std::slice::from_ref(line), GOOD, 2.5),
        Some(Notice::Bad(lines)) => (&lines[..], BAD, 15.0),
    };
    for old in old.iter() {
        commands.entity(old).despawn();
    }
    let area = Node {
        bottom: px(12),
        ..crate::hud::centred()
    };
    let area = commands
        .spawn((Shown(seconds), area, GlobalZIndex(3), Pickable::IGNORE))
        .id();
    let mut card = commands.spawn((ChildOf(area), crate::hud::card(560.0)));
    for line in lines.iter().take(MOST_LINES) {
        card.with_child(fonts.line(&content::brief(line, MOST_CHARACTERS), style));
    }
}
