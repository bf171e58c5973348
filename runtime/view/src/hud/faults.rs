//! Word of each mod that has been stopped, and why.

use bevy::prelude::*;
use content::text;
use sim::{Face, Fault, TextStyle};

use super::fonts::{Fonts, style};
use crate::showing::{Showing, Step};

const STYLE: TextStyle = style(Face::Sans, 14.0, 0.3, 0xffd9a0);
/// How long each notice stays.
const SECONDS: f32 = 15.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn)
        .add_systems(Update, follow_frame.in_set(Step::Decorate));
}

#[derive(Component, Default)]
struct Notices(Vec<Fault>);

fn spawn(mut commands: Commands) {
    let area = Node {
        bottom: px(120),
        row_gap: px(4),
        ..super::centred()
    };
    commands.spawn((Notices::default(), area, Pickable::IGNORE));
}

fn follow_frame(
    mut commands: Commands,
    showing: Res<Showing>,
    fonts: Res<Fonts>,
    area: Single<(Entity, &mut Notices)>,
) {
    let (area, mut notices) = area.into_inner();
    let recent = showing
        .now
        .faults
        .iter()
        .filter(|fault| showing.since(fault.tick) < SECONDS);
    if recent.clone().eq(&notices.0) {
        return;
    }
    notices.0 = recent.cloned().collect();
    commands.entity(area).despawn_children();
    for fault in &notices.0 {
        commands.spawn((
            ChildOf(area),
            super::card(760.0),
            children![notice(&fonts, fault)],
        ));
    }
}

pub fn notice(fonts: &Fonts, fault: &Fault) -> impl Bundle + use<> {
    let cause = content::printable(&fault.cause);
    fonts.line(
        &text!(
            "The mod “$name” was stopped: it $cause",
            name = fault.culprit,
            cause
        ),
        STYLE,
    )
}
