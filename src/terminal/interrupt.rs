//! Ctrl+C, and the system's request to stop, for the commands that have something to finish first.

use std::sync::atomic::{AtomicBool, Ordering};

use content::Problem;

static HAS_COME: AtomicBool = AtomicBool::new(false);

/// From now on the first only has [`has_come`] say so, and a second ends the program.
pub fn catch() -> Result<(), Problem> {
    let caught = ctrlc::set_handler(|| {
        if HAS_COME.swap(true, Ordering::Relaxed) {
            std::process::exit(1);
        }
    });
    caught.map_err(|error| Problem::error(format!("can't listen for Ctrl+C: {error}")))
}

pub fn has_come() -> bool {
    HAS_COME.load(Ordering::Relaxed)
}
