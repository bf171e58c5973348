//! A hub: a small server that vets uploads, and writes them into a folder that is an ordinary index.

mod limits;
mod refusal;
mod server;
mod store;
mod vetting;

pub use limits::Limits;
pub use server::Server;
pub use store::Store;
pub use vetting::Vetter;
pub use vetting::child::vet_here;
