//! What a player hears. A `Listener` says what is to be heard in each frame, and a `Mixer` plays
//! that from a `Bank` of built sounds: to a device for a window, or to a `Recorder` for a file.

mod bank;
mod listener;
mod mixer;
mod output;
mod recorder;
mod space;
mod stream;

pub use bank::Bank;
pub use listener::{Heard, Listener};
pub use mixer::{Mixer, Volumes};
pub use output::Output;
pub use recorder::Recorder;
