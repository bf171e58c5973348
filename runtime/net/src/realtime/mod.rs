//! The part of Supabase Realtime's protocol that is broadcast: a client of it, and a server.

mod endpoint;
mod link;
mod message;
mod relay;
mod switchboard;

pub use endpoint::{Endpoint, USUAL_PORT};
pub use link::{Link, Standing};
pub(crate) use message::{Message, Version};
pub use relay::Relay;

/// Those of our relay.
pub mod limits {
    pub const CONNECTIONS: usize = 512;
    /// That one connection has joined, and connections that have joined one.
    pub const CHANNELS: usize = 16;
    pub const LISTENERS: usize = 32;
    /// Of a channel's name.
    pub const TOPIC_BYTES: usize = 255;
    /// A connection that sends a larger message is closed. It is also the limit of Supabase's free tier.
    pub const MESSAGE_BYTES: usize = 256_000;
    /// Messages a second from one connection, past which they are dropped. Twice as many can come at once.
    pub const RATE: u32 = 100;
    /// A message counts once for each this many bytes of it.
    pub const RATED_BYTES: usize = 32 << 10;
    /// That wait for a connection which is slow to read. More are dropped.
    pub const BACKLOG_BYTES: usize = 1 << 20;
    /// Of silence, after which a connection is closed.
    pub const IDLE_SECONDS: u64 = 60;
}

const PATH: &str = "/realtime/v1/websocket";

fn socket_config() -> tokio_tungstenite::tungstenite::protocol::WebSocketConfig {
    tokio_tungstenite::tungstenite::protocol::WebSocketConfig::default()
        .read_buffer_size(8 << 10)
        .max_write_buffer_size(limits::BACKLOG_BYTES)
        .max_message_size(Some(limits::MESSAGE_BYTES))
        .max_frame_size(Some(limits::MESSAGE_BYTES))
}

/// Runs `work` on a thread of its own.
fn in_the_background(
    what: &'static str,
    work: impl Future<Output = ()> + Send + 'static,
) -> std::io::Result<content::Task<()>> {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?;
    Ok(content::Task::spawn(what, move || runtime.block_on(work)))
}
