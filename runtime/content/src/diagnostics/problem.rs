//! What is wrong with some input, where, and how to mend it.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::fix::Fix;
use super::text::{FRAGMENT, Origin, Text};
use crate::message::english;
use crate::value_error::ValueError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The input can't be used.
    Error,
    /// The input can be used, but probably not as its author meant.
    Warning,
}

#[derive(Clone, Debug)]
pub struct Problem {
    pub severity: Severity,
    pub message: String,
    pub help: Option<String>,
    fix: Option<Box<Fix>>,
    pub(crate) place: Option<(Arc<Text>, Range<usize>)>,
}

impl Problem {
    pub fn error(message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Error,
            message: message.into(),
            help: None,
            fix: None,
            place: None,
        }
    }

    pub fn warning(message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Warning,
            ..Self::error(message)
        }
    }

    #[must_use]
    pub fn into_warning(mut self) -> Self {
        self.severity = Severity::Warning;
        self
    }

    #[must_use]
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    #[must_use]
    pub fn fix(mut self, fix: impl Into<Option<Fix>>) -> Self {
        self.fix = fix.into().map(Box::new);
        self
    }

    /// `fix`, unless there is one already.
    #[must_use]
    pub(crate) fn or_fix(self, fix: Fix) -> Self {
        if self.fix.is_some() {
            self
        } else {
            self.fix(fix)
        }
    }

    /// Help for a mistyped string, with the nearest known one as its fix.
    #[must_use]
    pub fn meaning_text<S: AsRef<str>>(
        self,
        typed: &str,
        known: impl IntoIterator<Item = S>,
    ) -> Self {
        let (help, meant) = guess(typed, known);
        self.help(help).fix(meant.as_deref().map(Fix::text))
    }

    /// The same, for a mistyped field name. A field that `is_given` already is no fix.
    #[must_use]
    pub(crate) fn meaning_word<S: AsRef<str>>(
        self,
        typed: &str,
        known: impl IntoIterator<Item = S>,
        is_given: impl Fn(&str) -> bool,
    ) -> Self {
        let (help, meant) = guess(typed, known);
        self.help(help)
            .fix(meant.filter(|field| !is_given(field)).map(Fix::Write))
    }

    /// A value that a file leaves out is marked by the brackets that should hold it, which no
    /// string can stand in for.
    pub fn obvious_fix(&self) -> Option<&Fix> {
        let marked = self
            .place
            .as_ref()
            .map(|(text, span)| &text.text[span.clone()]);
        let marks_brackets = marked.is_some_and(|marked| marked.ends_with([')', '}', ']']));
        let is_string = |fix: &Fix| matches!(fix, Fix::Write(ron) if ron.starts_with('"'));
        (self.fix.as_deref()).filter(|fix| !(marks_brackets && is_string(fix)))
    }

    /// This with no file or line, for a problem in text that was no file's.
    #[must_use]
    pub fn unplaced(mut self) -> Self {
        self.place = None;
        self
    }

    /// In a text that was put together, it marks the file that the value came from.
    pub(crate) fn at(mut self, text: &Arc<Text>, span: Range<usize>) -> Self {
        self.place = Some(match text.origin_of(&span) {
            Some(origin) => (origin.text.clone(), origin.span.clone()),
            None => (text.clone(), span),
        });
        self
    }

    pub(crate) fn at_origin(self, origin: &Origin) -> Self {
        self.at(&origin.text, origin.span.clone())
    }

    /// The file, line and column, both counted from 1.
    pub fn position(&self) -> Option<(&str, usize, usize)> {
        let (text, span) = self.place.as_ref()?;
        let (number, line) = text.line_at(span.start);
        let column = text.text[line.start..span.start].chars().count() + 1;
        Some((&text.path, number, column))
    }

    /// On one line: where, what, and how to mend it.
    pub fn sentence(&self) -> String {
        let place = self.position().filter(|(file, ..)| *file != FRAGMENT);
        let place = place.map(|(file, line, column)| format!("{file}:{line}:{column}: "));
        let help = self.help.as_ref().map(|help| format!("; {help}"));
        printable(&format!(
            "{}{}{}",
            place.unwrap_or_default(),
            self.message,
            help.unwrap_or_default()
        ))
    }

    fn identity(&self) -> (Option<(String, usize)>, String) {
        let place = self.place.as_ref();
        (
            place.map(|(text, span)| (text.path.clone(), span.start)),
            self.message.clone(),
        )
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let mut report = Group::with_title(level.primary_title(printable(&self.message)));
        if let Some((text, span)) = &self.place {
            let (number, line) = text.line_at(span.start);
            let shown = text.text[line.clone()].trim_end_matches(['\r', '\n']);
            let within = |offset: usize| (offset - line.start).min(shown.len());
            report = report.element(
                Snippet::source(shown)
                    .path(printable(&text.path))
                    .line_start(number)
                    .annotation(AnnotationKind::Primary.span(within(span.start)..within(span.end))),
            );
        }
        if let Some(help) = &self.help {
            report = report.element(Level::HELP.message(printable(help)));
        }
        let rendered = Renderer::plain().render(&[report]);
        let lines: Vec<_> = rendered.lines().map(printable).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Problem {}

/// Problems gathered along the way, so that one pass reports them all.
#[derive(Clone, Debug, Default)]
pub struct Problems {
    found: Vec<Problem>,
    seen: BTreeSet<(Option<(String, usize)>, String)>,
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        let mut problems = Self::default();
        problems.push(problem);
        problems
    }
}

impl Problems {
    /// A list that no one will read. It is for a second look at input whose problems are reported
    /// elsewhere, and for asking only whether something can be read.
    pub fn ignored() -> Self {
        Self::default()
    }

    /// A problem that is met again, such as a mod's in each of its rooms, is kept once.
    pub fn push(&mut self, problem: Problem) {
        if self.seen.insert(problem.identity()) {
            self.found.push(problem);
        }
    }

    pub(crate) fn has(&self, problem: &Problem) -> bool {
        self.seen.contains(&problem.identity())
    }

    /// The value, or `None` with its problem noted.
    pub fn note<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.push(problem)).ok()
    }

    /// The value, or `None` with its problems noted.
    pub fn note_all<T>(&mut self, result: Result<T, Self>) -> Option<T> {
        result.map_err(|problems| self.extend(problems)).ok()
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.iter().filter(|p| p.severity == severity).count()
    }

    /// Runs `work`, and keeps its value only if it found no error.
    pub fn unless_errors<T>(&mut self, work: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut own = Self::default();
        let value = work(&mut own).filter(|_| own.count(Severity::Error) == 0);
        self.extend(own);
        value
    }

    /// Runs `work`, whose errors are only warnings, because the job can do without its value.
    pub fn as_warnings<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let mut own = Self::default();
        let value = work(&mut own);
        for problem in own.found.iter_mut() {
            problem.severity = Severity::Warning;
        }
        self.extend(own);
        value
    }

    pub fn extend(&mut self, others: Self) {
        for problem in others.found {
            self.push(problem);
        }
    }

    /// The reason that some work gave nothing.
    pub fn first(&self) -> Problem {
        let error = self.iter().find(|p| p.severity == Severity::Error);
        error
            .cloned()
            .unwrap_or_else(|| Problem::error("this can't be read"))
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Problem> {
        self.found.iter()
    }
}

/// Text from a file or a mod, in English, with its control characters spelled out, so that it can't
/// drive a terminal.
pub fn printable(text: &str) -> String {
    escaped(&english(text))
}

fn escaped(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        // The others turn the text that follows them round.
        if c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}

/// As safe as [`printable`] makes it, and cut to about `most` characters. It can still be translated.
pub fn brief(text: &str, most: usize) -> String {
    let cut = text.char_indices().nth(most);
    escaped(&cut.map_or(text.into(), |(end, _)| format!("{}...", &text[..end])))
}

/// The name among `known` that `typed` is most likely a slip for, if any.
pub fn nearest<'a, S: AsRef<str>>(typed: &str, known: &'a [S]) -> Option<&'a str> {
    let fold = |name: &str| name.chars().take(80).collect::<String>().to_lowercase();
    let typed = fold(typed);
    let names = known.iter().map(AsRef::as_ref);
    let (distance, name) = names
        .map(|name| (strsim::osa_distance(&typed, &fold(name)), name))
        .min()?;
    (distance <= (typed.len() / 3).clamp(1, 3)).then_some(name)
}

/// Help for an unknown name: the nearest known one, or else a list of them.
pub fn did_you_mean<S: AsRef<str>>(typed: &str, known: impl IntoIterator<Item = S>) -> String {
    guess(typed, known).0
}

fn guess<S: AsRef<str>>(
    typed: &str,
    known: impl IntoIterator<Item = S>,
) -> (String, Option<String>) {
    // Bounds the cost when thousands of names are wrong among thousands that are known.
    const COMPARED: usize = 500;
    const LISTED: usize = 16;
    let known: Vec<S> = known.into_iter().take(COMPARED).collect();
    // In a patch, a name with no `mod:` is often meant for the target's mod.
    let same_name = || {
        let (_, name) = typed.split_once(':')?;
        let mut all = known.iter().map(AsRef::as_ref);
        all.find(|known| {
            known
                .split_once(':')
                .is_some_and(|(_, other)| other == name)
        })
    };
    if let Some(name) = same_name().or_else(|| nearest(typed, &known)) {
        return (format!("did you mean `{name}`?"), Some(name.into()));
    }
    if known.is_empty() {
        return ("there are none to choose from".into(), None);
    }
    let names = known.iter().take(LISTED);
    let names: Vec<_> = names.map(|name| format!("`{}`", name.as_ref())).collect();
    let more = if known.len() > LISTED { ", ..." } else { "" };
    (format!("use one of {}{more}", names.join(", ")), None)
}

impl From<ValueError> for Problem {
    fn from(error: ValueError) -> Self {
        Self::error(error.message).help(error.help)
    }
}
