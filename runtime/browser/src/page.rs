//! What passes between the screens and whatever draws them. All its text is safe to show, and is
//! translated as it is drawn.

use std::path::PathBuf;
use std::sync::Arc;

use content::{Choice, ModId};
use playthrough::Setup;

/// A PNG file's bytes.
pub type Picture = Arc<[u8]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Installed,
    Browse,
    Rooms,
    /// Of the room in play, or of the one that was asked for.
    Records,
    /// The player's own folders, to install from.
    Files,
}

/// One of a mod's rooms, and the index that has the mod.
#[derive(Clone, Debug, PartialEq)]
pub struct HubRoom {
    pub index: String,
    pub id: ModId,
    pub version: semver::Version,
    pub room: String,
    /// What players call it.
    pub title: String,
}

impl HubRoom {
    /// `mod:room`.
    pub(crate) fn name(&self) -> String {
        self.id.qualify(&self.room)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Open(Tab),
    /// What has been typed: words to search for, or among the records, the player's name.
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
    /// The same, from its latest save.
    Continue(PathBuf),
    /// Leaves the game in play for the title screen.
    GoToTitle,
    /// Asks what the title screen is to show.
    Title,
    /// Plays it in a temporary profile.
    Try(HubRoom),
    /// An index's address.
    AddIndex(String),
    ShowRecords(HubRoom),
    /// Sends the latest win to the hub whose records are shown.
    Submit,
    /// The name of a record's replay.
    Watch(String),
    OpenFolder(PathBuf),
    /// A file was chosen, or dropped on the window: a mod to install, or a room to play.
    Drop(PathBuf),
    /// The room has been won, with this replay. It is sent nowhere unless the player submits it.
    Won(Arc<[u8]>),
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
    Continue(PathBuf, Setup),
    Title(crate::Title),
    /// The room that is seen behind the title screen. It has none of the player's mods.
    Backdrop(Setup),
    /// A room whose mods aren't installed.
    Try(Setup),
    /// What can follow a win: the next room, and this one's records on a hub.
    Won {
        next: Option<Button>,
        has_records: bool,
    },
}

#[derive(Clone, Debug)]
pub struct Page {
    pub tab: Tab,
    pub search: String,
    pub rows: Vec<Row>,
    /// Whether more rows match than it holds. They come as the selection nears the end.
    pub has_more: bool,
    /// Among `rows`.
    pub selected: Option<usize>,
    pub details: Details,
    /// How the last act went, and whether it failed.
    pub word: Option<(String, bool)>,
}

impl Page {
    /// That are shown at once.
    pub const ROWS: usize = 7;
}

#[derive(Clone, Debug)]
pub struct Row {
    /// The heading that it is listed under, if it has one.
    pub group: Option<String>,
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
