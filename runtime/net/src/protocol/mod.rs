//! What hosts and guests say to each other, and how it is encrypted, cut up and timed.

pub(crate) mod code;
pub(crate) mod encryption;
pub(crate) mod mod_files;
pub(crate) mod packets;
pub(crate) mod timing;
pub(crate) mod transfers;
