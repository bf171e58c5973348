//! The part of Supabase Realtime's protocol that is broadcast: a client of it, and a server.

pub(crate) mod channels;
mod endpoint;
mod link;
mod message;
mod relay;
mod router;

pub use endpoint::{Endpoint, USUAL_PORT};
pub use link::{Link, LinkState};
pub(crate) use message::{Message, Version};
pub use relay::Relay;

use crate::limits;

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
