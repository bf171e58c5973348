//! What the screens need of the program.

use std::path::Path;
use std::sync::Arc;

use content::{Package, Problem, Problems};
use library::Library;
use playthrough::Setup;

use crate::page::HubRoom;

pub trait Host: Send + Sync + 'static {
    /// The mods that a room would be played with now.
    fn library(&self, problems: &mut Problems) -> Library;
    fn prepare(&self, room: &Path, problems: &mut Problems) -> Option<Setup>;
    /// The same, with the mods of a temporary profile in place of the player's.
    fn prepare_borrowed(
        &self,
        room: &Path,
        borrowed: Library,
        problems: &mut Problems,
    ) -> Option<Setup>;
    /// Whether a mod's code can run.
    fn compile(&self, package: &Package) -> Result<(), Problem>;
    fn check(&self, package: &Arc<Package>, library: &Library, problems: &mut Problems);
    /// The seconds in which the proof of one of `package`'s rooms wins it, or why it doesn't.
    fn check_proof(
        &self,
        package: &Package,
        room: &str,
        library: &Library,
    ) -> Result<f64, playthrough::ProofError>;
    /// The seconds in which the bot wins one of `package`'s rooms, if it can.
    fn find_proof(&self, package: &Package, room: &str, library: &Library) -> Option<f64>;
    /// Draws `room` into a small PNG file, if it can.
    fn photograph(&self, room: &Path, out: &Path);
    /// Shows the record whose replay has this name, and waits until the player has done with it.
    fn watch(&self, room: &HubRoom, replay: &str) -> Result<(), Problem>;
}
