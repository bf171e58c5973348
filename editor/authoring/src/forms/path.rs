//! The way from the top of a file to one value in it.

use std::fmt;

use content::ValueRef;

use crate::text::Step;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Segment {
    Field(String),
    Key(String),
    Item(usize),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ValuePath(pub Vec<Segment>);

impl ValuePath {
    /// Through fields, with dots between them.
    pub fn of(fields: &str) -> Self {
        Self(
            fields
                .split('.')
                .map(|name| Segment::Field(name.into()))
                .collect(),
        )
    }

    #[must_use]
    pub fn then(&self, rest: &[Segment]) -> Self {
        Self([&self.0, rest].concat())
    }

    #[must_use]
    pub fn field(&self, name: &str) -> Self {
        self.then(&[Segment::Field(name.into())])
    }

    #[must_use]
    pub fn key(&self, name: &str) -> Self {
        self.then(&[Segment::Key(name.into())])
    }

    #[must_use]
    pub fn item(&self, index: usize) -> Self {
        self.then(&[Segment::Item(index)])
    }

    /// Its first `count` segments.
    #[must_use]
    pub fn prefix(&self, count: usize) -> Self {
        Self(self.0[..count].into())
    }

    #[must_use]
    pub fn parent(&self) -> Self {
        self.prefix(self.0.len().saturating_sub(1))
    }

    pub fn find<'a>(&self, top: ValueRef<'a>) -> Option<ValueRef<'a>> {
        self.steps()
            .into_iter()
            .try_fold(top, |spot, step| step.from(spot))
    }

    pub(crate) fn steps(&self) -> Vec<Step<'_>> {
        let steps = self.0.iter().map(|segment| match segment {
            Segment::Field(name) => Step::Field(name),
            Segment::Key(name) => Step::Key(name),
            Segment::Item(index) => Step::Item(*index),
        });
        steps.collect()
    }
}

/// With dots. Items count from 1.
impl fmt::Display for ValuePath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = self.0.iter().map(|segment| match segment {
            Segment::Field(name) | Segment::Key(name) => name.clone(),
            Segment::Item(index) => (index + 1).to_string(),
        });
        f.write_str(&Vec::from_iter(words).join("."))
    }
}

/// A struct's fields or a map's entries, in the order in which they are written.
pub fn entries(spot: ValueRef<'_>) -> Vec<(&str, ValueRef<'_>)> {
    let mut all = Vec::from_iter(spot.names().map(|name| (name, spot.field(name))));
    all.sort_by_key(|(_, value)| value.span().start);
    all
}

/// The word that a value begins with, which is empty if it begins with a bracket or a quote.
pub fn variant_of(spot: ValueRef<'_>) -> &str {
    let text = spot.written();
    &text[..text
        .find(|c: char| !c.is_alphanumeric() && c != '_')
        .unwrap_or(text.len())]
}
