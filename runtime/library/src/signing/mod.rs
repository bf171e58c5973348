//! Who made a mod. An author is a key pair, and keys and signatures are in minisign's formats.

pub(crate) mod author;
pub(crate) mod key;
pub(crate) mod signature;
