//! What a session tells whoever drives it.

use content::Problem;
use playthrough::{LogLine, Written};
use sim::Fault;

#[derive(Debug)]
pub enum Event {
    /// The world in view has been swapped: for a new run, a save, a checkpoint, another room or a host's world.
    NewWorld,
    /// The world in view has taken up an edit, and goes on from the same tick.
    Reloaded,
    /// A mod has been stopped.
    Fault(Fault),
    /// Something has gone wrong without stopping a mod, such as a journey that can't be made.
    Warning(Problem),
    /// A mod has logged a line.
    Log(LogLine),
    /// A save or a bug report has been written, or couldn't be.
    Written(Written),
    /// Guests can now find the game. This sentence says how.
    Hosting(String),
    /// Who has come or gone, or how the connection is doing.
    CoOp(String),
    /// Co-op has ended without being asked to. The player is alone again.
    Disconnected(Problem),
}
