//! A bad network in front of a relay: all that it passes on comes 150 ms late, a tenth of the
//! broadcasts never come, and every connection can be cut.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{mpsc, watch};
use tokio::time::Instant;

const DELAY: Duration = Duration::from_millis(150);

pub struct Proxy {
    pub address: String,
    cuts: watch::Sender<()>,
    /// Connections that were made, and broadcasts that were dropped.
    counts: Arc<[AtomicUsize; 2]>,
}

impl Proxy {
    pub fn before(relay: &str) -> Self {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()
            .unwrap();
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let (cuts, mut cut) = watch::channel(());
        let proxy = Self {
            address: listener.local_addr().unwrap().to_string(),
            cuts,
            counts: Arc::default(),
        };
        let (relay, counts) = (
            format!("ws://{relay}/realtime/v1/websocket"),
            proxy.counts.clone(),
        );
        let serving = async move {
            loop {
                let mut connections = tokio::task::JoinSet::new();
                let accepting = async {
                    while let Ok((stream, _)) = listener.accept().await {
                        connections.spawn(pass_on(stream, relay.clone(), counts.clone()));
                    }
                };
                tokio::select! { () = accepting => return, cut = cut.changed() => if cut.is_err() { return } }
            }
        };
        std::thread::spawn(move || runtime.block_on(serving));
        proxy
    }

    pub fn cut(&self) {
        self.cuts.send_replace(());
    }

    #[track_caller]
    pub fn has_troubled(&self, clients: usize) {
        let [connections, dropped] = self
            .counts
            .each_ref()
            .map(|count| count.load(Ordering::Relaxed));
        assert!(
            connections >= 2 * clients && dropped > 10,
            "{connections} connections, {dropped} dropped"
        );
    }
}

async fn pass_on(stream: TcpStream, relay: String, counts: Arc<[AtomicUsize; 2]>) -> Option<()> {
    let mut chance = counts[0].fetch_add(1, Ordering::Relaxed) as u64;
    stream.set_nodelay(true).ok()?;
    let (mut to_client, from_client) = tokio_tungstenite::accept_async(stream).await.ok()?.split();
    let (to_relay, mut from_relay) =
        tokio_tungstenite::connect_async_with_config(relay, None, true)
            .await
            .ok()?
            .0
            .split();
    let (held, mut holding) = mpsc::unbounded_channel();
    let holding_back = async {
        while let Some(Ok(frame)) = from_relay.next().await {
            chance = chance
                .wrapping_mul(6_364_136_223_846_793_005)
                .wrapping_add(1);
            if frame
                .to_text()
                .is_ok_and(|text| text.contains(r#""event":"broadcast""#))
                && chance < u64::MAX / 10
            {
                counts[1].fetch_add(1, Ordering::Relaxed);
            } else {
                _ = held.send((Instant::now() + DELAY, frame));
            }
        }
    };
    let letting_go = async {
        while let Some((due, frame)) = holding.recv().await {
            tokio::time::sleep_until(due).await;
            _ = to_client.send(frame).await;
        }
    };
    tokio::select! { _ = from_client.forward(to_relay) => None, () = holding_back => None, () = letting_go => None }
}
