//! The limits of our own relay.

pub const CONNECTIONS: usize = 512;
/// That one connection has joined, and connections that have joined one.
pub const CHANNELS: usize = 16;
pub const LISTENERS: usize = 32;
/// The length of a channel's name.
pub const TOPIC_BYTES: usize = 255;
/// A connection that sends a larger message is closed. It is also the limit of Supabase's free tier.
pub const MESSAGE_BYTES: usize = 256_000;
/// Messages a second from one connection, past which they are dropped. Twice as many can come at once.
pub const RATE: u32 = 100;
/// A message counts once for each this many bytes of it.
pub const RATED_BYTES: usize = 32 << 10;
/// That wait for a connection which is slow to read. More are dropped.
pub const BACKLOG_BYTES: usize = 1 << 20;
/// A connection that is silent for this long is closed.
pub const IDLE_SECONDS: u64 = 60;
