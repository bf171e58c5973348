//! The translations that mods have, and putting a text into one language with them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::language::Language;
use super::po_file::{self, Translation};
use crate::diagnostics::problem::{Problem, Problems};
use crate::message;
use crate::mods::asset::Asset;
use crate::mods::package::Package;

/// Mods' gettext files, which are read only when their language is wanted.
#[derive(Debug, Default)]
pub struct Translations {
    /// In load order.
    files: Vec<(Language, Asset)>,
}

/// The default leaves texts in English.
#[derive(Debug, Default)]
pub struct Translator {
    by_english: BTreeMap<String, Arc<Translation>>,
    /// For texts that code has put in capitals.
    by_capitals: BTreeMap<String, Arc<Translation>>,
}

impl Package {
    /// Finds all that is wrong with its gettext files.
    pub fn check_translations(&self, problems: &mut Problems) {
        for (name, file) in self.translations() {
            if name.parse::<Language>().is_err() {
                let problem =
                    Problem::warning(format!("`{}` is not named after a language", file.path));
                problems.push(problem.help("put it straight in `lang`, and call it by the language's code, as `fr.po` or `pt_BR.po`"));
            }
            po_file::read(&file, problems);
        }
    }
}

impl Translations {
    /// `packages` are in load order.
    pub fn of<'a>(packages: impl IntoIterator<Item = &'a Arc<Package>>) -> Self {
        let files = packages
            .into_iter()
            .flat_map(|package| package.translations());
        let files = files.filter_map(|(name, file)| Some((name.parse().ok()?, file)));
        Self {
            files: files.collect(),
        }
    }

    /// English, and each that some mod has.
    pub fn languages(&self) -> BTreeSet<Language> {
        let languages = self.files.iter().map(|(language, _)| language.clone());
        languages.chain([Language::english()]).collect()
    }

    /// Whether it has `wanted`, or that language as some other region has it.
    pub fn has(&self, wanted: &Language) -> bool {
        self.languages()
            .iter()
            .any(|known| known.base() == wanted.base())
    }

    /// The first of the system's languages that it has.
    pub fn system_language(&self) -> Language {
        let mut wanted = sys_locale::get_locales().filter_map(|name| name.parse().ok());
        wanted
            .find(|language| self.has(language))
            .unwrap_or_else(Language::english)
    }

    /// A region's own file comes before its language's, and a later mod's before an earlier one's.
    /// Another region's is used only when there is neither. Whatever is wrong is a warning.
    pub fn translator(&self, wanted: &Language, problems: &mut Problems) -> Translator {
        let mut files: Vec<_> = (self.files.iter())
            .filter(|(language, _)| wanted.refines(language))
            .collect();
        if files.is_empty() && wanted.base() != Language::english().base() {
            let mut kin = self
                .files
                .iter()
                .filter(|(language, _)| language.base() == wanted.base());
            let nearest = kin
                .clone()
                .find(|(language, _)| language.refines(wanted))
                .or(kin.next());
            files.extend(
                self.files
                    .iter()
                    .filter(|(language, _)| nearest.is_some_and(|(chosen, _)| chosen == language)),
            );
        }
        files.sort_by_key(|(language, _)| language.to_string().len());
        let mut translator = Translator::default();
        for (_, file) in files {
            let read = problems.as_warnings(|problems| po_file::read(file, problems));
            for (english, translation) in read.into_iter().flatten() {
                let translation = Arc::new(translation);
                translator
                    .by_capitals
                    .insert(english.to_uppercase(), translation.clone());
                translator.by_english.insert(english, translation);
            }
        }
        translator
    }
}

impl Translator {
    /// `text` as the player is to read it: translated, with any messages' arguments put in.
    pub fn render(&self, text: &str) -> String {
        message::render(text, &|english, count| self.translate(english, count))
    }

    fn translate(&self, english: &str, count: u64) -> Option<String> {
        let form_of = |translation: &Arc<Translation>| {
            let form = match &translation.rule {
                Some(rule) => rule.form_for(count)?,
                None => 0,
            };
            translation.forms.get(form).cloned()
        };
        match self.by_english.get(english) {
            Some(translation) => form_of(translation),
            None => Some(form_of(self.by_capitals.get(english)?)?.to_uppercase()),
        }
    }
}
