//! What the story puts over the picture: prompts, the objective and its mark, and a shot's bars.

use bevy::prelude::*;
use content::text;
use sim::{Face, Prompt, TextStyle};

use super::fonts::{Fonts, style};
use super::{Words, centred, whole_picture};
use crate::convert;
use crate::scene::camera::Eye;
use crate::showing::{Showing, Step};

const GOLD: u32 = 0xf5d48c;
const HEADING: TextStyle = style(Face::Sans, 12.0, 2.5, GOLD);
const WORDS: TextStyle = style(Face::Serif, 20.0, 0.6, 0xfaf3e4);
const HINT: TextStyle = style(Face::Serif, 18.0, 0.6, 0xd4ccbe);
const SHADE: Color = Color::srgba_u8(10, 9, 12, 190);
/// Metres from the objective within which its mark would only be in the way.
const ARRIVED: f32 = 3.0;
/// Pixels that the mark keeps from the edges of the picture.
const INSET: Vec2 = Vec2::new(60.0, 130.0);

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_mark)
        .add_systems(Update, (follow_frame, mark).after(Step::Decorate));
}

#[derive(Component)]
pub(super) struct ObjectiveCard;

/// Prompts, the objective, and the caption of a shot.
type StoryText = (Vec<Prompt>, String, Option<String>);

fn follow_frame(
    mut commands: Commands,
    showing: Res<Showing>,
    (fonts, legend): (Res<Fonts>, Res<super::Legend>),
    mut drawn: Local<Option<(StoryText, Entity)>>,
) {
    let frame = &showing.now;
    let told = (
        frame.prompts.clone(),
        frame.objective.text.clone(),
        frame.shot.as_ref().map(|shot| shot.caption.clone()),
    );
    if let Some((_, old)) = drawn.take_if(|(last, _)| *last != told || legend.is_changed()) {
        commands.entity(old).despawn();
    }
    if drawn.is_some() {
        return;
    }
    let (prompts, objective, caption) = &told;
    let mut all = commands.spawn((whole_picture(), Pickable::IGNORE));
    if let Some(caption) = caption {
        let bar = |top| {
            (
                Node {
                    top: percent(top),
                    height: percent(12),
                    justify_content: JustifyContent::Center,
                    row_gap: px(4),
                    ..centred()
                },
                BackgroundColor(Color::BLACK),
                Pickable::IGNORE,
            )
        };
        all.with_child(bar(0)).with_child((
            bar(88),
            children![
                fonts.line(caption, WORDS),
                fonts.line(text!("Q SKIP"), style(Face::Sans, 11.0, 1.5, 0x77726c))
            ],
        ));
    } else if !objective.is_empty() {
        let card = Node {
            position_type: PositionType::Absolute,
            right: px(26),
            top: px(22),
            max_width: px(400),
            flex_direction: FlexDirection::Column,
            row_gap: px(2),
            ..chip()
        };
        all.with_child((
            ObjectiveCard,
            Node {
                align_items: AlignItems::Start,
                ..card
            },
            BackgroundColor(SHADE),
            Pickable::IGNORE,
            children![
                fonts.line(text!("OBJECTIVE"), HEADING),
                fonts.line(objective, WORDS)
            ],
        ));
    }
    all.with_children(|all| {
        let mut list = all.spawn((
            Node {
                top: percent(74),
                row_gap: px(6),
                ..centred()
            },
            Pickable::IGNORE,
        ));
        list.with_children(|list| {
            for Prompt { action, text, .. } in prompts {
                let mut line = list.spawn((chip(), BackgroundColor(SHADE), Pickable::IGNORE));
                let action = action.and_then(|action| showing.catalogue.actions().get(action));
                if let Some(key) =
                    action.and_then(|action| legend.bindings.first(action, legend.is_on_a_pad))
                {
                    let cap = Node {
                        padding: UiRect::axes(px(8), px(2)),
                        border: UiRect::all(px(1)),
                        ..chip()
                    };
                    line.with_child((
                        cap,
                        BorderColor::all(convert::translucent(HEADING.color)),
                        children![fonts.line(&key.to_string(), style(Face::Sans, 16.0, 0.5, GOLD))],
                    ));
                }
                line.with_child(fonts.line(text, if action.is_some() { WORDS } else { HINT }));
            }
        });
    });
    *drawn = Some((told, all.id()));
}

fn chip() -> Node {
    Node {
        padding: UiRect::axes(px(14), px(7)),
        column_gap: px(10),
        align_items: AlignItems::Center,
        border_radius: BorderRadius::all(px(4)),
        ..default()
    }
}

#[derive(Component)]
struct Mark;

/// The mark's metres.
#[derive(Component)]
struct Distance;

fn spawn_mark(mut commands: Commands, fonts: Res<Fonts>) {
    let diamond = (
        Node {
            width: px(11),
            height: px(11),
            ..default()
        },
        UiTransform::from_rotation(Rot2::degrees(45.0)),
        BackgroundColor(convert::translucent(HEADING.color)),
        Outline::new(px(2), px(0), Color::BLACK.with_alpha(0.5)),
    );
    commands.spawn((
        Mark,
        Node {
            display: Display::None,
            width: px(80),
            row_gap: px(5),
            ..centred()
        },
        Pickable::IGNORE,
        children![
            diamond,
            (
                Distance,
                fonts.line("", style(Face::Sans, 14.0, 0.5, 0xffffff))
            )
        ],
    ));
}

/// One that is out of sight stands at the side to turn to.
fn mark(
    (showing, scale): (Res<Showing>, Res<UiScale>),
    camera: Single<(&Camera, &Transform), With<Eye>>,
    mut mark: Single<&mut Node, With<Mark>>,
    mut distance: Single<&mut Words, With<Distance>>,
) {
    let ((camera, eye), frame) = (*camera, &showing.now);
    let subject = frame
        .subject
        .and_then(|id| frame.pose(id))
        .filter(|_| frame.shot.is_none() && frame.menu.is_none());
    let found = frame.objective.at.zip(subject).and_then(|(at, subject)| {
        let (metres, size) = (
            at.distance(subject.at),
            camera.logical_viewport_size()? / scale.0,
        );
        let (at, side) = (
            convert::vector(at),
            (convert::vector(at) - eye.translation).dot(*eye.right()),
        );
        let behind = Vec2::new(size.x * side.signum(), size.y / 2.0);
        let spot = camera
            .world_to_viewport(&(*eye).into(), at)
            .map_or(behind, |spot| spot / scale.0);
        (metres > ARRIVED).then(|| (spot.min(size - INSET).max(INSET), metres))
    });
    match found {
        Some((spot, metres)) => {
            (mark.display, mark.left, mark.top) =
                (Display::Flex, px(spot.x - 40.0), px(spot.y - 6.0));
            distance.set_if_neq(Words(text!("$metres m", metres = format!("{metres:.0}"))));
        }
        None if mark.display != Display::None => mark.display = Display::None,
        None => {}
    }
}
