//! Files, locks and threads.

pub(crate) mod disk;
pub(crate) mod file_bytes;
pub(crate) mod file_lock;
pub(crate) mod task;
