//! The game in a window, played with keyboard and mouse or a gamepad.

mod bulletin;
mod choosing;
mod company;
pub mod controls;
pub mod curtain;
mod dials;
pub mod display;
mod keys;
mod lobby;
mod menu;
mod notice;
mod overlay;
mod pad;
mod page;
pub mod pause;
mod saving;
mod screens;
mod session;
pub mod settings;
pub mod slider;
mod typing;
mod video;
mod volumes;
pub(crate) mod wheel;
mod widgets;

use bevy::prelude::*;
use content::{Problem, Problems};
use playthrough::{Line, Offer, Report, Setup};

use crate::engine::Graphics;
use crate::scene::camera;
use settings::Preferences;

/// Whoever started the game, told of how it goes.
pub trait Onlooker {
    /// After each picture in which the game moved on, or was paused or resumed.
    fn state(&mut self, report: &mut dyn FnMut() -> Report, paused: bool);
    /// Something went wrong that doesn't end the game.
    fn problem(&mut self, problem: Problem);
    /// The player wants this room in the editor. The game's window is about to close.
    fn edit(&mut self);
    /// Another room is being played: a file, or `mod:room`.
    fn enters(&mut self, room: &std::path::Path);
    /// A replay of this mod's fault has been written.
    fn bug_report(&mut self, culprit: &content::ModId, path: &std::path::Path);
    /// Such as a co-op game's code, who has joined, or that an edit was taken up.
    fn news(&mut self, news: &str);
    /// A mod has logged a line.
    fn log(&mut self, line: &Line);
    /// The next thing to be said of edits to the room or its mods, if there is one.
    fn edits(&mut self) -> Option<Edits>;
}

pub enum Edits {
    /// The code in this folder.
    Building(String),
    Ready(Setup),
    Broken(Problems),
}

pub struct Beginning {
    /// A file, or `mod:room`.
    pub room: std::path::PathBuf,
    pub setup: Setup,
    /// With none, nothing is saved.
    pub home: Option<library::Home>,
    pub way_in: WayIn,
    pub co_op: CoOp,
}

/// What it takes to host and to join.
pub struct CoOp {
    pub settings: net::Settings,
    pub prepare: net::Prepare,
    /// A game that has been joined already.
    pub joining: Option<net::Joining>,
}

pub enum WayIn {
    Fresh,
    /// The room's saves are offered, if its latest run isn't over.
    Asking,
    From(Offer),
}

/// Returns when the player quits.
pub fn play(
    beginning: Beginning,
    preferences: Preferences,
    browser: Option<browser::Browser>,
    onlooker: Box<dyn Onlooker>,
) -> Result<(), Problem> {
    let windows = WindowPlugin {
        primary_window: Some(Window {
            title: "NIGHT FALLS".into(),
            name: Some("nightfalls".into()),
            ..default()
        }),
        ..default()
    };
    let instead = "with no display, `nightfalls run` plays a room and `nightfalls shot` draws it";
    let mut app = display::open(windows, preferences, instead)?;
    app.insert_non_send(screens::Behind(browser));
    app.add_plugins((
        notice::plugin,
        saving::plugin,
        dials::plugin,
        volumes::plugin,
        video::plugin,
        keys::plugin,
        pad::plugin,
        typing::plugin,
    ));
    session::begin(app.world_mut(), beginning, onlooker);
    app.add_plugins((pause::plugin, controls::plugin, curtain::plugin))
        .add_plugins((
            session::plugin,
            menu::plugin,
            lobby::plugin,
            slider::plugin,
            widgets::plugin,
            bulletin::plugin,
            overlay::plugin,
            screens::plugin,
            page::plugin,
        ));

    let graphics = *app.world().resource::<Graphics>();
    app.world_mut().spawn(camera::eye(graphics));
    display::run(app)
}
