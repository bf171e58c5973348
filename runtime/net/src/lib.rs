//! Co-op. One host runs the world and the mods; guests send it their inputs, and are sent what has
//! changed. [`Host`] and [`Guest`] are the rules, with no socket or clock of their own. [`Hosting`]
//! and [`Joining`] put them on a channel of a relay: Supabase Realtime, or our own [`Relay`].

mod channels;
mod code;
mod guest;
mod host;
mod hosting;
mod joining;
mod letters;
mod pace;
mod parcels;
#[doc(hidden)]
pub mod probe;
mod realtime;
mod sealing;
mod settings;
mod trouble;

pub use code::Code;
pub use guest::{Guest, Mirror};
pub use host::{Host, Member, News, Presence};
pub use hosting::{Hosting, Venue};
pub use joining::{Joining, Prepare};
pub use letters::{BUILD, MOST_PLAYERS};
pub use pace::Metronome;
pub use realtime::{Endpoint, Link, Relay, Standing, USUAL_PORT, limits};
pub use sealing::Identity;
pub use settings::Settings;
pub use trouble::Trouble;
