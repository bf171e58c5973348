//! Word of how the latest edit to a mod has fared, or of the next room. It lies over the pause menu,
//! since whoever made an edit has left the window to do it.

use bevy::prelude::*;
use content::{Problems, Severity, text};
use sim::{Face, TextStyle};

use crate::hud::fonts::{Fonts, style};
use crate::window_state::WindowState;

const GOOD: TextStyle = style(Face::Sans, 15.0, 0.5, 0xa8e6c0);
const BAD: TextStyle = style(Face::Sans, 15.0, 0.5, 0xffb4a0);
const DETAIL: TextStyle = style(Face::Sans, 14.0, 0.2, 0xe6dfe8);
/// How long good news stays.
const SECONDS: f32 = 3.0;
/// The terminal has them all.
const MOST_ERRORS: usize = 3;
const MOST_CHARACTERS: usize = 300;

pub fn plugin(app: &mut App) {
    app.init_resource::<Banner>().add_systems(
        Update,
        (
            expire,
            draw.run_if(resource_changed::<Banner>.or_eager(state_changed::<WindowState>)),
        )
            .chain(),
    );
}

#[derive(Resource, Default)]
pub enum Banner {
    #[default]
    None,
    /// The folder whose code is being built.
    Building(String),
    /// Seconds ago.
    Reloaded(f32),
    /// It stays until the edit is mended.
    Broken(Problems),
    /// What is offered after a win: the name of the next room, and whether a hub has records of this one.
    Won(Option<String>, bool),
}

#[derive(Component)]
struct BannerNode;

fn expire(time: Res<Time>, mut banner: ResMut<Banner>) {
    if let Banner::Reloaded(age) = banner.bypass_change_detection() {
        *age += time.delta_secs();
        if *age > SECONDS {
            *banner = Banner::None;
        }
    }
}

fn draw(
    mut commands: Commands,
    banner: Res<Banner>,
    (fonts, legend): (Res<Fonts>, Res<crate::hud::words::Legend>),
    old: Query<Entity, With<BannerNode>>,
    play: Res<State<WindowState>>,
) {
    for board in old.iter() {
        commands.entity(board).despawn();
    }
    let lines = match &*banner {
        Banner::None => return,
        Banner::Won(..) if *play.get() != WindowState::Running => return,
        Banner::Reloaded(_) if *play.get() == WindowState::Browsing => return,
        Banner::Building(folder) => vec![(text!("Building $folder…", folder), DETAIL)],
        Banner::Won(next, has_records) => {
            let next = next.iter().map(|room| match legend.is_on_a_pad {
                true => text!("Press right on the D-pad for the next room: $room", room),
                false => text!("Press Enter for the next room: $room", room),
            });
            let records = has_records.then(|| {
                text!("Press F2 to see the records, and to submit your time if you wish").into()
            });
            next.chain(records).map(|line| (line, GOOD)).collect()
        }
        Banner::Reloaded(_) => vec![(text!("Reloaded").into(), GOOD)],
        Banner::Broken(problems) => {
            let errors = problems
                .iter()
                .filter(|problem| problem.severity == Severity::Error);
            let heading = (
                text!("That edit can't be used. The last good version is still running.").into(),
                BAD,
            );
            [heading]
                .into_iter()
                .chain(errors.take(MOST_ERRORS).map(|error| {
                    (
                        error.sentence().chars().take(MOST_CHARACTERS).collect(),
                        DETAIL,
                    )
                }))
                .collect()
        }
    };
    let area = Node {
        top: px(match *banner {
            Banner::Won(..) => 200,
            _ if *play.get() == WindowState::Running => 96,
            _ => 6,
        }),
        ..crate::hud::centred()
    };
    let area = commands
        .spawn((BannerNode, area, GlobalZIndex(3), Pickable::IGNORE))
        .id();
    let mut card = commands.spawn((ChildOf(area), crate::hud::card(900.0)));
    for (text, style) in lines {
        card.with_child(fonts.line(&text, style));
    }
}
