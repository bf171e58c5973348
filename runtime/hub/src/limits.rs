//! What an operator allows each upload.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Limits {
    pub upload_bytes: u64,
    /// From one address, and again by one key.
    pub uploads_per_hour: usize,
    pub vetting_seconds: u64,
    pub vetting_bytes: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            upload_bytes: 64 << 20,
            uploads_per_hour: 60,
            vetting_seconds: 120,
            vetting_bytes: 2048 << 20,
        }
    }
}
