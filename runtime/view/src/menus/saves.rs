//! Saving, and the list of saves to continue from.

use bevy::input_focus::AutoFocus;
use bevy::prelude::*;
use bevy::ui_widgets::{Activate, Button, observe};
use content::{plural, text};
use playthrough::clock;
use playthrough::{SaveFile, SaveKind};
use sim::Outcome;

use super::pause;
use super::pause::VALUE;
use super::widgets::{LABEL, sized_row};
use crate::game;
use crate::game::Game;
use crate::game::notice::Notice;
use crate::hud::fonts::Fonts;
use crate::showing::Step;
use crate::window_state::{Arriving, WindowState, close_saves};

pub fn plugin(app: &mut App) {
    let shortcuts =
        shortcuts.run_if(in_state(WindowState::Running).or_eager(in_state(WindowState::Paused)));
    app.add_systems(OnExit(WindowState::Saves), |mut commands: Commands| {
        commands.remove_resource::<Arriving>()
    });
    app.add_systems(OnEnter(WindowState::Saves), open)
        .add_systems(Update, shortcuts.before(Step::Advance));
}

#[derive(Component)]
struct Continues(SaveFile);

fn shortcuts(
    keys: Res<ButtonInput<KeyCode>>,
    game: NonSend<Game>,
    mut commands: Commands,
    mut next: ResMut<NextState<WindowState>>,
) {
    if game.session.net.is_visiting() || game.is_at_title() {
        return;
    }
    if keys.just_pressed(KeyCode::F5) {
        commands.run_system_cached(save);
    } else if keys.just_pressed(KeyCode::F9) {
        next.set(WindowState::Saves);
    }
}

pub fn save(mut game: NonSendMut<Game>, mut notices: MessageWriter<Notice>) {
    if let Err(problem) = game.session.save() {
        notices.write_batch(game.complain(&problem.into()));
    }
}

fn open(
    mut commands: Commands,
    fonts: Res<Fonts>,
    arriving: Option<Res<Arriving>>,
    mut game: NonSendMut<Game>,
    mut notices: MessageWriter<Notice>,
) {
    let (offers, notice) = game::saves(&mut game);
    notices.write_batch(notice);
    let heading = match (&arriving, offers.is_empty()) {
        (Some(_), _) => text!("CONTINUE"),
        (None, false) => text!("LOAD"),
        (None, true) => text!("NO SAVES YET"),
    };
    let mut panel = pause::panel(&mut commands, &fonts, WindowState::Saves, heading);
    let row = || (sized_row(px(520), 44.0), Button);
    let is_empty = offers.is_empty();
    for (place, offer) in offers.into_iter().enumerate() {
        let parts = children![
            fonts.line(&label(&offer), LABEL),
            fonts.line(&age(&offer), VALUE)
        ];
        panel.with_children(|panel| {
            panel
                .spawn((row(), parts, Continues(offer), observe(load)))
                .insert_if(AutoFocus, || place == 0);
        });
    }
    let last = if arriving.is_some() {
        text!("NEW GAME")
    } else {
        text!("BACK")
    };
    panel.with_children(|panel| {
        let back =
            |_: On<Activate>, mut commands: Commands| commands.run_system_cached(close_saves);
        panel
            .spawn((row(), children![fonts.line(last, LABEL)], observe(back)))
            .insert_if(AutoFocus, || is_empty);
    });
}

fn label(SaveFile { save, sort, .. }: &SaveFile) -> String {
    let sort = if *sort == SaveKind::Auto {
        text!("AUTOSAVE")
    } else {
        text!("SAVED GAME")
    };
    let time = clock(save.tick().seconds());
    match save.outcome() {
        Outcome::Playing => text!("$sort · $time PLAYED", sort, time),
        Outcome::Won => text!("$sort · $time PLAYED · WON", sort, time),
        Outcome::Lost => text!("$sort · $time PLAYED · LOST", sort, time),
    }
}

fn age(offer: &SaveFile) -> String {
    let written = offer.path.metadata().and_then(|file| file.modified()).ok();
    match written
        .and_then(|time| time.elapsed().ok())
        .map(|age| age.as_secs() / 60)
    {
        None => String::new(),
        Some(0) => text!("JUST NOW").into(),
        Some(minutes @ ..120) => text!("$minutes MIN AGO", minutes),
        Some(minutes @ ..2880) => plural!("$count HOUR AGO", "$count HOURS AGO", minutes / 60),
        Some(minutes) => plural!("$count DAY AGO", "$count DAYS AGO", minutes / 1440),
    }
}

fn load(
    pressed: On<Activate>,
    offers: Query<&Continues>,
    mut commands: Commands,
    mut next: ResMut<NextState<WindowState>>,
) {
    if let Ok(Continues(offer)) = offers.get(pressed.entity) {
        let offer = offer.clone();
        commands.queue(move |world: &mut World| game::resume(world, &offer));
        next.set(WindowState::Running);
    }
}
