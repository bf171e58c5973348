//! Getting a mod to others: writing an index and its website, and talking to a hub.

pub mod hub_api;
pub(crate) mod hub_client;
pub(crate) mod indexing;
pub(crate) mod listing;
pub(crate) mod records;
pub(crate) mod site;
