//! Why one value can't be read, before anyone knows where in a file it stands.

use std::cell::Cell;
use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ValueError {
    pub(crate) message: String,
    pub(crate) help: String,
}

thread_local! {
    /// Serde passes on only an error's text, so the error itself waits here for the file's reader.
    static LATEST: Cell<Option<ValueError>> = const { Cell::new(None) };
}

impl ValueError {
    /// `message` says what is wrong, and `help` how to mend it.
    pub fn new(message: impl Into<String>, help: impl Into<String>) -> Self {
        let error = Self {
            message: message.into(),
            help: help.into(),
        };
        LATEST.set(Some(error.clone()));
        error
    }

    /// The error that serde has turned into `text`, if it was one of these.
    pub(crate) fn behind(text: &str) -> Option<Self> {
        LATEST.take().filter(|error| error.to_string() == text)
    }
}

impl fmt::Display for ValueError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}; {}", self.message, self.help)
    }
}

impl std::error::Error for ValueError {}

impl From<ValueError> for String {
    fn from(error: ValueError) -> Self {
        error.to_string()
    }
}
