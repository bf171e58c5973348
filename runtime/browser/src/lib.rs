//! The game's Mods and Rooms screens, with no UI. A thread takes each `Action`, does its slow work,
//! and answers with a `Page` to draw or a room to play.

mod browser;
mod files;
mod host;
mod mods;
mod offers;
mod page;
mod proofs;
mod records;
mod rooms;
mod search;
mod settings;
mod thumbnails;
mod title;

pub use browser::Browser;
pub use host::Host;
pub use page::{Action, Button, Details, HubRoom, Job, Page, Picture, Response, Row, Tab};
pub use title::{GameCard, Title};
