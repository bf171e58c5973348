//! What F3 shows: each mod's time, fuel, memory and log.

use bevy::prelude::*;
use content::{printable, text};
use playthrough::Playthrough;
use sim::{Face, TextStyle};

use super::Game;
use crate::hud::fonts::{Fonts, style};
use crate::showing::Step;

const NAME: TextStyle = style(Face::Sans, 15.0, 1.5, 0xbba4f2);
const FIGURES: TextStyle = style(Face::Sans, 13.0, 0.3, 0xddd6e0);
const LOG: TextStyle = style(Face::Sans, 13.0, 0.0, 0xa8e6c0);
const FAULT: TextStyle = style(Face::Sans, 13.0, 0.0, 0xffd9a0);
/// Seconds between readings, so that the figures can be read.
const REFRESH: f32 = 0.25;
/// Shared among the mods that have logged anything.
const LOG_LINES: usize = 14;
const MOST_CHARACTERS: usize = 140;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, follow.in_set(Step::Decorate));
}

#[derive(Component)]
struct Overlay {
    /// Seconds since it was drawn.
    age: f32,
}

fn follow(
    mut commands: Commands,
    (keys, time, fonts): (Res<ButtonInput<KeyCode>>, Res<Time>, Res<Fonts>),
    game: NonSend<Game>,
    open: Option<Single<(Entity, &mut Overlay)>>,
) {
    let is_toggled = keys.just_pressed(KeyCode::F3);
    let is_wanted = open.is_some() != is_toggled;
    if let Some((entity, mut overlay)) = open.map(Single::into_inner) {
        overlay.age += time.delta_secs();
        if is_wanted && overlay.age < REFRESH {
            return;
        }
        commands.entity(entity).despawn();
    }
    if is_wanted {
        let place = Node {
            position_type: PositionType::Absolute,
            top: px(130),
            right: px(20),
            ..default()
        };
        let area = commands
            .spawn((
                Overlay { age: 0.0 },
                place,
                GlobalZIndex(2),
                Pickable::IGNORE,
            ))
            .id();
        let mut card = commands.spawn((ChildOf(area), crate::hud::card(430.0)));
        for (text, style) in lines(game.session.playthrough()) {
            let text: String = printable(&text).chars().take(MOST_CHARACTERS).collect();
            card.with_child(fonts.line(&text, style));
        }
    }
}

fn lines(playthrough: &Playthrough) -> Vec<(String, TextStyle)> {
    let (meters, world) = (playthrough.monitor().meters(), playthrough.world());
    let talkers = meters.iter().filter(|meter| !meter.log.is_empty()).count();
    let share = (LOG_LINES / talkers.max(1)).max(1);
    let mut lines = Vec::new();
    for meter in meters {
        lines.push((meter.id.to_string(), NAME));
        lines.push(
            match world
                .mods
                .faults
                .iter()
                .find(|fault| fault.culprit == meter.id)
            {
                Some(fault) => (text!("Stopped: it $cause", cause = fault.cause), FAULT),
                None => (meter.figures().join(" · "), FIGURES),
            },
        );
        let latest = meter.log.iter().skip(meter.log.len().saturating_sub(share));
        lines
            .extend(latest.map(|line| (format!("{:.2}  {}", line.tick.seconds(), line.text), LOG)));
    }
    if lines.is_empty() {
        lines.push((text!("No mod in this room has code.").into(), FIGURES));
    }
    lines
}
