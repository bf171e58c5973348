//! A server that passes broadcasts on, so that friends need no account. It takes any key and any
//! channel, and keeps nothing.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use futures_util::{SinkExt, StreamExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Semaphore, oneshot};
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::handshake::server::{
    Callback, ErrorResponse, Request, Response,
};
use tokio_tungstenite::tungstenite::http::StatusCode;

use super::message::{Message, Version};
use super::router::Router;
use super::{PATH, in_the_background, socket_config};
use crate::error::NetError;
use crate::limits;

/// For a connection to ask for its WebSocket.
const OPENING: Duration = Duration::from_secs(5);
/// Of connections past the limit that are told so at one time. More are just closed.
const MOST_TURNED_AWAY: usize = 32;

/// It runs until it is dropped.
pub struct Relay {
    address: SocketAddr,
    running: Option<(oneshot::Sender<()>, content::Task<()>)>,
}

impl Relay {
    pub fn start(address: SocketAddr) -> Result<Self, NetError> {
        Self::receive(address)
            .map_err(|error| NetError::CantListen(address.to_string(), error.to_string()))
    }

    fn receive(address: SocketAddr) -> std::io::Result<Self> {
        let listener = std::net::TcpListener::bind(address)?;
        listener.set_nonblocking(true)?;
        let (address, (stop, stopped)) = (listener.local_addr()?, oneshot::channel());
        let thread = in_the_background("the relay", async {
            if let Ok(listener) = TcpListener::from_std(listener) {
                tokio::spawn(accept(listener));
                _ = stopped.await;
            }
        })?;
        Ok(Self {
            address,
            running: Some((stop, thread)),
        })
    }

    /// With the port that it was given, if it asked for any.
    pub fn address(&self) -> SocketAddr {
        self.address
    }
}

/// Its port is free afterwards.
impl Drop for Relay {
    fn drop(&mut self) {
        if let Some((stop, mut task)) = self.running.take() {
            drop(stop);
            task.wait();
        }
    }
}

async fn accept(listener: TcpListener) {
    let router = Arc::<Mutex<Router>>::default();
    let [places, doorsteps] =
        [limits::CONNECTIONS, MOST_TURNED_AWAY].map(|count| Arc::new(Semaphore::new(count)));
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            // As when the process is out of file handles, which closing connections will mend.
            tokio::time::sleep(Duration::from_millis(50)).await;
            continue;
        };
        let place = places.clone().try_acquire_owned();
        let is_full = place.is_err();
        if let Ok(held) = place.or_else(|_| doorsteps.clone().try_acquire_owned()) {
            let router = router.clone();
            tokio::spawn(async move {
                serve(stream, is_full, &router).await;
                drop(held);
            });
        }
    }
}

/// Reads the request for a WebSocket.
struct UpgradeCheck<'a> {
    is_full: bool,
    version: &'a mut Version,
}

impl Callback for UpgradeCheck<'_> {
    fn on_request(self, request: &Request, response: Response) -> Result<Response, ErrorResponse> {
        let mut pairs = request.uri().query().unwrap_or_default().split('&');
        let asked = pairs.find_map(|pair| pair.strip_prefix("vsn="));
        let status = match asked.unwrap_or("1.0.0") {
            _ if request.uri().path() != PATH => StatusCode::NOT_FOUND,
            _ if self.is_full => StatusCode::SERVICE_UNAVAILABLE,
            "1.0.0" => return Ok(response),
            "2.0.0" => {
                *self.version = Version::Two;
                return Ok(response);
            }
            _ => StatusCode::BAD_REQUEST,
        };
        let mut refusal = ErrorResponse::new(None);
        *refusal.status_mut() = status;
        Err(refusal)
    }
}

fn lock(router: &Mutex<Router>) -> MutexGuard<'_, Router> {
    router.lock().unwrap_or_else(PoisonError::into_inner)
}

async fn serve(stream: TcpStream, is_full: bool, router: &Mutex<Router>) {
    _ = stream.set_nodelay(true);
    let mut version = Version::One;
    let door = UpgradeCheck {
        is_full,
        version: &mut version,
    };
    let opening =
        tokio_tungstenite::accept_hdr_async_with_config(stream, door, Some(socket_config()));
    let Ok(Ok(socket)) = timeout(OPENING, opening).await else {
        return;
    };
    let (mut sink, mut frames) = socket.split();
    let (number, mut backlog) = lock(router).connect(version);
    let reading = async {
        let mut limiter = RateLimiter::new();
        while let Ok(Some(Ok(frame))) =
            timeout(Duration::from_secs(limits::IDLE_SECONDS), frames.next()).await
        {
            if limiter.allows(frame.len())
                && let Some(message) = Message::read(&frame, version)
            {
                lock(router).take(number, message);
            }
            // Or one who floods it would keep the others waiting.
            tokio::task::yield_now().await;
        }
    };
    let writing = async {
        while let Some((frame, _share)) = backlog.recv().await
            && sink.send(frame).await.is_ok()
        {}
    };
    tokio::select! { () = reading => {}, () = writing => {} }
    lock(router).disconnect(number);
}

/// The messages that a connection may still send, as of when it was last asked.
struct RateLimiter(f64, Instant);

impl RateLimiter {
    const MOST: f64 = 2.0 * limits::RATE as f64;

    fn new() -> Self {
        Self(Self::MOST, Instant::now())
    }

    fn allows(&mut self, bytes: usize) -> bool {
        let (now, cost) = (Instant::now(), bytes.div_ceil(limits::RATED_BYTES) as f64);
        let left = Self::MOST.min(self.0 + (now - self.1).as_secs_f64() * f64::from(limits::RATE));
        *self = Self(if left >= cost { left - cost } else { left }, now);
        left >= cost
    }
}
