//! What passes between the screens and whatever draws them. All its text is safe to show, and is
//! translated as it is drawn.

use std::path::PathBuf;
use std::sync::Arc;

use content::Choice;
use playthrough::Setup;

/// A PNG file's bytes.
pub type Picture = Arc<[u8]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Installed,
    Browse,
    Rooms,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Open(Tab),
    Search(String),
    /// A row's key.
    Select(String),
    /// Works out and shows what a job would do.
    Propose(Job),
    Confirm,
    Cancel,
    Disable(String),
    Set(Choice),
    /// A file, or `mod:room`.
    Play(PathBuf),
    /// A file was dropped on the window: a mod to install, or a room to play.
    Drop(PathBuf),
    /// The room has been won.
    AskForNext,
    Close,
    /// A thumbnail is ready.
    Redraw,
    /// Some work in the background has failed, for this reason.
    Report(String),
}

impl Action {
    /// Whether it gives up on a download, or on a wait for another install, that is under way.
    pub(crate) fn interrupts(&self) -> bool {
        matches!(self, Self::Cancel | Self::Close | Self::Open(_))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Job {
    Install(Vec<String>),
    Update(Vec<String>),
    Rollback(String),
    Enable(String),
    Remove(String),
}

pub enum Response {
    Page(Box<Page>),
    /// How a slow act is going.
    Busy(String),
    Closed,
    /// The room in play, with the mods as they now are.
    Reload(Setup),
    Play(PathBuf, Setup),
    /// A button for the room after this one.
    Next(Button),
}

#[derive(Clone, Debug)]
pub struct Page {
    pub tab: Tab,
    pub search: String,
    pub rows: Vec<Row>,
    /// Among `rows`.
    pub selected: Option<usize>,
    pub details: Details,
    /// How the last act went, and whether it failed.
    pub word: Option<(String, bool)>,
}

#[derive(Clone, Debug)]
pub struct Row {
    pub key: String,
    pub name: String,
    pub note: String,
    pub picture: Option<Picture>,
}

#[derive(Clone, Debug, Default)]
pub struct Details {
    pub heading: String,
    pub picture: Option<Picture>,
    pub lines: Vec<String>,
    pub warnings: Vec<String>,
    pub buttons: Vec<Button>,
}

#[derive(Clone, Debug)]
pub struct Button {
    pub label: String,
    pub act: Action,
}

impl Button {
    pub(crate) fn new(label: impl AsRef<str>, act: Action) -> Self {
        Self {
            label: label.as_ref().into(),
            act,
        }
    }
}
