//! The game's Mods and Rooms screens, with no UI. A thread takes each `Action`, does its slow work,
//! and answers with a `Page` to draw or a room to play.

mod browser;
mod mods;
mod page;
mod proofs;
mod rooms;
mod settings;
mod thumbnails;

pub use browser::{Browser, Host};
pub use page::{Action, Button, Details, Job, Page, Picture, Response, Row, Tab};
