//! What a player's program does with runs: start, restart, pause, reload, autosave, change room, and
//! host or join. The game's window, the editor's play mode and `serve` each drive one [`Session`].

mod co_op;
mod event;
mod session;
mod storage;

pub use co_op::{NetSession, Role};
pub use event::Event;
pub use session::Session;
