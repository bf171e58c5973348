//! `--language`, which `play`, `run` and `shot` share.

use content::{Language, Problem, Problems, Translations, Translator};

#[derive(clap::Args, Clone, Default)]
pub struct LanguageChoice {
    /// Show texts in this language, such as `fr` or `pt_BR`, where some mod translates them
    #[arg(long, value_name = "CODE")]
    pub language: Option<Language>,
}

/// Warns if no mod has `language`, and of what is wrong in those that do.
pub fn translator(
    language: &Language,
    translations: &Translations,
    problems: &mut Problems,
) -> Translator {
    if !translations.has(language) {
        let known: Vec<_> = translations
            .languages()
            .iter()
            .map(|known| format!("`{known}`"))
            .collect();
        let problem = Problem::warning(format!("no mod at hand translates into `{language}`"));
        problems.push(problem.help(format!(
            "install one that does, or use one of {}",
            known.join(", ")
        )));
    }
    translations.translator(language, problems)
}
