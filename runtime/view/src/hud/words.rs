//! Every text that is drawn passes through here, to be translated and to have the player's keys named.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::text::FontCx;
use bevy::ui::UiSystems;
use content::{Language, Problems, Translations, Translator};
use fontique::Script;

use crate::showing::Showing;

pub fn plugin(app: &mut App) {
    let write = (choose_language, write).chain().before(UiSystems::Prepare);
    app.init_resource::<Legend>()
        .init_resource::<WantedLanguage>()
        .init_resource::<Locale>()
        .add_systems(PostUpdate, write);
}

/// What a text says, in English. Its `Text` follows from this.
#[derive(Component, PartialEq)]
#[require(Text)]
pub struct Words(pub String);

/// Which keys prompts and hints name.
#[derive(Resource, Default)]
pub struct Legend {
    pub bindings: content::Bindings,
    /// A gamepad was used more lately than the keyboard.
    pub is_on_a_pad: bool,
}

/// With none, it is the system's.
#[derive(Resource, Default, PartialEq)]
pub struct WantedLanguage(pub Option<Language>);

#[derive(Resource, Default)]
pub struct Locale {
    pub translator: Translator,
    /// What `translator` was made from.
    translations: Option<Arc<Translations>>,
}

fn choose_language(
    (showing, wanted): (Res<Showing>, Res<WantedLanguage>),
    mut locale: ResMut<Locale>,
    mut fonts: ResMut<FontCx>,
) {
    let translations = &showing.catalogue.translations;
    let is_current = |known: &Arc<Translations>| Arc::ptr_eq(known, translations);
    if !wanted.is_changed() && locale.translations.as_ref().is_some_and(is_current) {
        return;
    }
    let language = (wanted.0.clone()).unwrap_or_else(|| translations.system_language());
    *locale = Locale {
        translator: translations.translator(&language, &mut Problems::ignored()),
        translations: Some(translations.clone()),
    };
    // Chinese and Japanese draw the same characters differently, so the system is asked for this language's.
    let (han, tag) = (
        Script::from_bytes(*b"Hani"),
        language.to_string().replace('_', "-"),
    );
    let families: Vec<_> = fonts
        .collection
        .fallback_families((han, tag.as_str()))
        .collect();
    if !families.is_empty() {
        fonts.collection.set_fallbacks(han, families.into_iter());
    }
}

fn write(
    (showing, legend, locale): (Res<Showing>, Res<Legend>, Res<Locale>),
    mut texts: Query<(Ref<Words>, &mut Text)>,
) {
    let translate = |text: &str| locale.translator.render(text);
    for (words, mut text) in &mut texts {
        if words.is_changed() || legend.is_changed() || locale.is_changed() {
            let (said, actions) = (translate(&words.0), showing.catalogue.actions());
            let spelt = (legend.bindings).spell(&said, actions, legend.is_on_a_pad, &translate);
            text.set_if_neq(Text(spelt));
        }
    }
}
