//! A RON file that has been read: its text, and a way to point at any value in it.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use ron::extensions::Extensions;
use serde::de::DeserializeOwned;

use super::errors;
use super::outline::{Node, SpannedProblem};
use crate::diagnostics::problem::{Problem, Problems};
use crate::diagnostics::text::{FRAGMENT, Origin, Text};
use crate::limits;
use crate::system::disk::read_file;

#[derive(Clone, Debug)]
pub struct Source {
    text: Arc<Text>,
    top: Arc<Node>,
}

impl Source {
    pub fn open(path: &Path, problems: &mut Problems) -> Option<Self> {
        let bytes = problems.note(read_file(path, limits::TEXT_BYTES))?;
        Self::parse(path.display().to_string(), &bytes, problems)
    }

    /// `path` is only for messages.
    pub fn parse(path: String, bytes: &[u8], problems: &mut Problems) -> Option<Self> {
        let (decoded, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        let text = Arc::new(Text::new(path, decoded.into_owned()));
        if let Some(what) = ["replay", "save"]
            .into_iter()
            .find(|what| text.text.starts_with(&format!("Night Falls {what} ")))
        {
            let help = "`nightfalls replay FILE` plays a replay, and `nightfalls play --load FILE` goes on from a save";
            return problems.note(Err(Problem::error(format!(
                "`{}` is a {what}, not a RON file",
                text.path
            ))
            .help(help)));
        }
        if malformed {
            let offset = text.text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            let problem = Problem::error("this file is not UTF-8 text").help("save it as UTF-8");
            problems.push(problem.at(&text, offset..offset));
            return None;
        }
        let place = |(problem, span): SpannedProblem| problem.at(&text, span);
        let (top, slips) = problems.note(Node::of(&text.text).map_err(place))?;

        for slip in slips {
            problems.push(place(slip));
        }
        let top = Arc::new(top);
        Some(Self { text, top })
    }

    /// RON that is no file's: a part of one, or something typed or pasted.
    pub fn fragment(text: &str) -> Result<Self, Problem> {
        let mut problems = Problems::default();
        Self::parse(FRAGMENT.into(), text.as_bytes(), &mut problems).ok_or_else(|| problems.first())
    }

    /// A text that was put together from others. Its problems point into those.
    pub(super) fn spliced(text: Text) -> Result<Self, Problem> {
        let text = Arc::new(text);
        let (top, _) = Node::of(&text.text).map_err(|(problem, span)| problem.at(&text, span))?;
        let top = Arc::new(top);
        Ok(Self { text, top })
    }

    /// Decoded, with no byte-order mark.
    pub fn text(&self) -> &str {
        &self.text.text
    }

    pub fn path(&self) -> &str {
        &self.text.path
    }

    pub fn top(&self) -> ValueRef<'_> {
        ValueRef {
            text: &self.text,
            node: &self.top,
        }
    }
}

/// One value in a file. A step to a value that isn't there stays put, so a problem with a field
/// that was left out points at what should hold it.
#[derive(Clone, Copy)]
pub struct ValueRef<'a> {
    pub(super) text: &'a Arc<Text>,
    pub(super) node: &'a Node,
}

impl<'a> ValueRef<'a> {
    /// A struct's field or a map's value, if it is there.
    pub fn get(self, name: &str) -> Option<Self> {
        self.node.names.get(name).map(|&index| self.item(index))
    }

    #[must_use]
    pub fn field(self, name: &str) -> Self {
        self.get(name).unwrap_or(self)
    }

    #[must_use]
    pub fn item(self, index: usize) -> Self {
        let node = self.node.children.get(index).unwrap_or(self.node);
        Self { node, ..self }
    }

    pub fn items(self) -> impl ExactSizeIterator<Item = ValueRef<'a>> {
        (0..self.node.children.len()).map(move |index| self.item(index))
    }

    /// How many fields or keys are written before this one.
    pub(crate) fn position(self, name: &str) -> usize {
        self.node.names.get(name).copied().unwrap_or(0)
    }

    /// A struct's fields or a map's keys.
    pub fn names(self) -> impl Iterator<Item = &'a str> {
        self.node.names.keys().map(String::as_str)
    }

    /// The first string within this value that reads `wanted`.
    #[must_use]
    pub fn string(self, wanted: &str) -> Self {
        fn search<'a>(spot: ValueRef<'a>, wanted: &str) -> Option<ValueRef<'a>> {
            if spot.written().trim_matches('"') == wanted {
                return Some(spot);
            }
            spot.items().find_map(|item| search(item, wanted))
        }
        search(self, wanted).unwrap_or(self)
    }

    /// Refuses a `count` of `things` here that is past [`limits::DECLARED`].
    pub(crate) fn declares(self, count: usize, things: &str) -> Result<(), Problem> {
        (count <= limits::DECLARED).then_some(()).ok_or_else(|| {
            (self.key_error(format!("there are {count} {things}")))
                .help(format!("keep to {}", limits::DECLARED))
        })
    }

    /// The bytes of the file's text that hold this value.
    pub fn span(self) -> Range<usize> {
        self.node.span.clone()
    }

    /// [`ValueRef::span`], widened to its field name or map key and to any `Some(...)` around it.
    pub fn extent(self) -> Range<usize> {
        self.node.extent.clone()
    }

    /// The bytes of the field name or map key in front of it, or with none, its own.
    pub fn key_span(self) -> Range<usize> {
        self.node.key.clone().unwrap_or_else(|| self.span())
    }

    /// Where it is written, in a file of someone's.
    pub(crate) fn origin(self) -> Origin {
        let spliced = self.text.origin_of(&self.node.span).cloned();
        spliced.unwrap_or_else(|| Origin {
            text: self.text.clone(),
            span: self.span(),
            namespace: None,
        })
    }

    pub(crate) fn is_list(self) -> bool {
        self.written().starts_with('[')
    }

    /// The value as its author wrote it.
    pub fn written(self) -> &'a str {
        &self.text.text[self.node.span.clone()]
    }

    pub fn read<T: DeserializeOwned>(self) -> Result<T, Problem> {
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        options.from_str(self.written()).map_err(|error| {
            let offset = |at| self.node.span.start + errors::offset(self.written(), at);
            let span = offset(error.span.start)..offset(error.span.end);
            let (problem, span) = errors::explain_value(&error.code, span, self.node, self.text);
            problem.at(self.text, span)
        })
    }

    /// Reads a list's items one by one, so that a bad one hides no other's problem.
    pub fn read_each<T: DeserializeOwned>(self, problems: &mut Problems) -> Vec<(usize, T)> {
        self.each(problems, Self::read)
    }

    pub(crate) fn each<T>(
        self,
        problems: &mut Problems,
        read: impl Fn(Self) -> Result<T, Problem>,
    ) -> Vec<(usize, T)> {
        if !self.is_list() {
            problems.push(
                self.error("expected a list")
                    .help("write `[first, second]`"),
            );
            return Vec::new();
        }
        let items = self.items().enumerate();
        items
            .filter_map(|(index, item)| Some((index, problems.note(read(item))?)))
            .collect()
    }

    pub fn mark(self, problem: Problem) -> Problem {
        problem.at(self.text, self.node.span.clone())
    }

    pub fn error(self, message: impl Into<String>) -> Problem {
        self.mark(Problem::error(message))
    }

    pub fn warning(self, message: impl Into<String>) -> Problem {
        self.mark(Problem::warning(message))
    }

    /// A warning at the field name or map key in front of this value.
    pub fn key_warning(self, message: impl Into<String>) -> Problem {
        Problem::warning(message).at(self.text, self.key_span())
    }

    /// An error at the field name or map key in front of this value.
    pub fn key_error(self, message: impl Into<String>) -> Problem {
        Problem::error(message).at(self.text, self.key_span())
    }
}

impl Problem {
    /// The bytes of `source`'s text that it marks, if it is about that file.
    pub fn span_in(&self, source: &Source) -> Option<Range<usize>> {
        let (text, span) = self.place.as_ref()?;
        (text.path == source.path()).then(|| span.clone())
    }
}
