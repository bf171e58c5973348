//! The game in a window, played with keyboard and mouse or a gamepad.

mod clearing;
pub mod display;
pub mod fade_in;
mod render_scale;

use bevy::prelude::*;
use content::Problem;
use session::Session;

use crate::game::launch::{CoOp, GameObserver, StartMode};
use crate::settings::Preferences;

/// Returns when the player quits.
pub fn play(
    (session, start_mode): (Session, StartMode),
    co_op: CoOp,
    preferences: Preferences,
    browser: Option<browser::Browser>,
    observer: Box<dyn GameObserver>,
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
    if let (StartMode::Title, Some(browser)) = (&start_mode, &browser) {
        browser.act(browser::Action::Title);
    }
    app.insert_non_send(crate::menus::screens::BrowserHandle(browser));
    app.add_plugins((
        crate::game::notice::plugin,
        crate::menus::saves::plugin,
        crate::menus::setting_rows::plugin,
        crate::menus::settings::plugin,
        crate::menus::title::plugin,
        crate::menus::volumes::plugin,
        crate::menus::video::plugin,
        crate::menus::keys::plugin,
        crate::menus::language::plugin,
        crate::input::pad::plugin,
        crate::input::typing::plugin,
    ));
    crate::game::begin(app.world_mut(), session, start_mode, co_op, observer);
    app.add_plugins((
        crate::window_state::plugin,
        crate::input::controls::plugin,
        fade_in::plugin,
    ))
    .add_plugins((
        crate::game::plugin,
        crate::menus::pause::plugin,
        crate::menus::lobby::plugin,
        crate::menus::slider::plugin,
        crate::menus::widgets::plugin,
        crate::game::banner::plugin,
        crate::game::overlay::plugin,
        crate::menus::screens::plugin,
        crate::menus::screen_page::plugin,
    ));

    app.add_plugins(render_scale::plugin);
    display::run(app)
}
