//! The row that chooses a language, among those that mods have translations for.

use bevy::prelude::*;
use bevy::ui_widgets::{Activate, Button, observe};
use content::{Language, message, text};

use super::pause::VALUE;
use super::setting_rows;
use super::widgets::{self, LABEL};
use crate::hud::Words;
use crate::hud::fonts::Fonts;
use crate::hud::words::Locale;
use crate::settings::Preferences;
use crate::showing::Showing;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, show);
}

#[derive(Component)]
struct Readout;

pub fn row(fonts: &Fonts) -> impl Bundle + use<> {
    let parts = children![
        fonts.line(text!("LANGUAGE"), LABEL),
        (Readout, fonts.line("", VALUE))
    ];
    (widgets::row(), Button, observe(choose_next), parts)
}

/// After the last comes the system's.
fn choose_next(
    _: On<Activate>,
    mut commands: Commands,
    showing: Res<Showing>,
    mut preferences: ResMut<Preferences>,
) {
    let now = preferences.language().cloned();
    let mut all = showing.catalogue.translations.languages().into_iter();
    let next = all.find(|language| Some(language) > now.as_ref());
    preferences.language_for_now = None;
    commands.queue(setting_rows::changing(|settings| settings.language = next));
}

fn show(
    preferences: Res<Preferences>,
    locale: Res<Locale>,
    mut readout: Single<&mut Words, With<Readout>>,
) {
    // Translators put their own language's name for this.
    let english = text!("English");
    let name = locale.translator.render(english);
    readout.set_if_neq(Words(match preferences.language() {
        None => text!("AUTOMATIC").into(),
        Some(language) if name == english && *language != Language::english() => {
            message::verbatim(&language.to_string())
        }
        Some(_) => message::verbatim(&name.to_uppercase()),
    }));
}
