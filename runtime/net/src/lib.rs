//! Co-op. One host runs the world and the mods; guests send it their inputs, and are sent what has
//! changed. [`Host`] and [`Guest`] are the rules, with no socket or clock of their own. [`Hosting`]
//! and [`Joining`] put them on a channel of a relay: Supabase Realtime, or our own [`Relay`].

mod error;
mod guest;
mod host;
pub mod limits;
#[doc(hidden)]
pub mod probe;
mod protocol;
mod realtime;
mod settings;

pub use error::NetError;
pub use guest::joining::{Joining, OwnMods};
pub use guest::{DownloadState, Guest, Invitation, Loaded, Replica};
pub use host::hosting::{Hosting, RelayChoice};
pub use host::{Host, Member, Presence, RosterEvent};
pub use protocol::code::Code;
pub use protocol::encryption::Identity;
pub use protocol::packets::{BUILD, MOST_PLAYERS};
pub use protocol::timing::Ticker;
pub use realtime::{Endpoint, Link, LinkState, Relay, USUAL_PORT};
pub use settings::Settings;
