//! Word of how the latest edit to a mod has fared, or of the next room. It lies over the pause menu,
//! since whoever made an edit has left the window to do it.

use bevy::prelude::*;
use content::{Problems, Severity};
use sim::{Face, TextStyle};

use super::pause::Play;
use crate::hud::lettering::{Fonts, style};

const GOOD: TextStyle = style(Face::Sans, 15.0, 0.5, 0xa8e6c0);
const BAD: TextStyle = style(Face::Sans, 15.0, 0.5, 0xffb4a0);
const DETAIL: TextStyle = style(Face::Sans, 14.0, 0.2, 0xe6dfe8);
/// How long good news stays.
const SECONDS: f32 = 3.0;
/// The terminal has them all.
const MOST_ERRORS: usize = 3;
const MOST_CHARACTERS: usize = 300;

pub fn plugin(app: &mut App) {
    app.init_resource::<Bulletin>().add_systems(
        Update,
        (
            expire,
            draw.run_if(resource_changed::<Bulletin>.or_eager(state_changed::<Play>)),
        )
            .chain(),
    );
}

#[derive(Resource, Default)]
pub enum Bulletin {
    #[default]
    None,
    /// The folder whose code is being built.
    Building(String),
    /// Seconds ago.
    Reloaded(f32),
    /// It stays until the edit is mended.
    Broken(Problems),
    /// The name of the room that is offered after a win.
    Next(String),
}

#[derive(Component)]
struct Board;

fn expire(time: Res<Time>, mut bulletin: ResMut<Bulletin>) {
    if let Bulletin::Reloaded(age) = bulletin.bypass_change_detection() {
        *age += time.delta_secs();
        if *age > SECONDS {
            *bulletin = Bulletin::None;
        }
    }
}

fn draw(
    mut commands: Commands,
    bulletin: Res<Bulletin>,
    fonts: Res<Fonts>,
    old: Query<Entity, With<Board>>,
    play: Res<State<Play>>,
) {
    old.iter()
        .for_each(|board| commands.entity(board).despawn());
    let lines = match &*bulletin {
        Bulletin::None => return,
        Bulletin::Next(_) if *play.get() != Play::Running => return,
        Bulletin::Reloaded(_) if *play.get() == Play::Browsing => return,
        Bulletin::Building(folder) => vec![(format!("Building {folder}…"), DETAIL)],
        Bulletin::Next(room) => vec![(format!("Press Enter for the next room: {room}"), GOOD)],
        Bulletin::Reloaded(_) => vec![("Reloaded".into(), GOOD)],
        Bulletin::Broken(problems) => {
            let errors = problems
                .iter()
                .filter(|problem| problem.severity == Severity::Error);
            let heading = (
                "That edit can't be used. The last good version is still running.".into(),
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
        top: px(match *bulletin {
            Bulletin::Next(_) => 200,
            _ if *play.get() == Play::Running => 96,
            _ => 6,
        }),
        ..crate::hud::centred()
    };
    let area = commands
        .spawn((Board, area, GlobalZIndex(3), Pickable::IGNORE))
        .id();
    let mut card = commands.spawn((ChildOf(area), crate::hud::card(900.0)));
    for (text, style) in lines {
        card.with_child(fonts.line(&text, style));
    }
}
