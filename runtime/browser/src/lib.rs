//! The game's Mods and Rooms screens, with no UI. A thread takes each `Act`, does its slow work,
//! and answers with a `Page` to draw or a room to play.

mod browser;
mod mods;
mod page;
mod proofs;
mod rooms;
mod settings;
mod thumbnails;

pub use browser::{Browser, Host};
pub use page::{Act, Answer, Button, Details, Job, Page, Picture, Row, Tab};
