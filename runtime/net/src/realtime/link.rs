//! A place on one channel of a relay, kept up by a thread of its own. Nothing here waits, and what
//! is sent while the connection is down is lost.

use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio::sync::{mpsc, watch};
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::Error;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream};

use super::endpoint::Endpoint;
use super::message::{Message, Version};
use super::{in_the_background, socket_config};
use crate::trouble::Trouble;

/// For connecting and joining, and for each heartbeat's reply.
const PATIENCE: Duration = Duration::from_secs(5);
/// Before connecting again. It doubles with each failure, up to the second.
const WAITS: [Duration; 2] = [Duration::from_millis(200), Duration::from_secs(4)];
/// That wait each way. More are dropped.
const MOST_QUEUED: usize = 256;
/// That of the message that joins.
const JOINING: &str = "1";

type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;
/// A broadcast's event and payload.
type Broadcast = (String, Value);

#[derive(Clone, Debug, PartialEq)]
pub enum Standing {
    Connecting,
    Joined,
    /// It was cut, and is being tried again.
    Reconnecting,
    /// It never joined, or its key has been rejected. It is not tried again.
    Failed(Trouble),
}

pub struct Link {
    outbox: mpsc::Sender<Broadcast>,
    inbox: mpsc::Receiver<Broadcast>,
    standing: watch::Receiver<Standing>,
}

impl Link {
    pub fn open(endpoint: &Endpoint, channel: &str) -> Self {
        let [(outbox, outgoing), (incoming, inbox)] = [(); 2].map(|()| mpsc::channel(MOST_QUEUED));
        let (tell, standing) = watch::channel(Standing::Connecting);
        let line = Line {
            endpoint: endpoint.clone(),
            topic: format!("realtime:{channel}"),
            outgoing,
            incoming,
            tell: tell.clone(),
        };
        if let Err(error) = in_the_background(line.keep_up()) {
            tell.send_replace(Standing::Failed(Trouble::Unreachable(
                endpoint.to_string(),
                error.to_string(),
            )));
        }
        Self {
            outbox,
            inbox,
            standing,
        }
    }

    pub fn standing(&self) -> Standing {
        self.standing.borrow().clone()
    }

    pub fn send(&self, event: &str, payload: Value) {
        _ = self.outbox.try_send((event.into(), payload));
    }

    /// The event and payload of the oldest broadcast that hasn't been taken.
    pub fn receive(&mut self) -> Option<(String, Value)> {
        self.inbox.try_recv().ok()
    }
}

struct Line {
    endpoint: Endpoint,
    topic: String,
    outgoing: mpsc::Receiver<Broadcast>,
    incoming: mpsc::Sender<Broadcast>,
    tell: watch::Sender<Standing>,
}

impl Line {
    async fn keep_up(mut self) {
        // `None` until it has once joined.
        let mut wait = None;
        while !self.outgoing.is_closed() {
            let attempt = timeout(PATIENCE, self.join()).await;
            let pause = match (
                attempt.unwrap_or_else(|_| Err(self.unreachable("it doesn't answer"))),
                wait,
            ) {
                (Ok(mut socket), _) => {
                    while wait.is_some() && self.outgoing.try_recv().is_ok() {}
                    self.tell.send_replace(Standing::Joined);
                    self.converse(&mut socket).await;
                    self.tell.send_replace(Standing::Reconnecting);
                    _ = timeout(WAITS[0], socket.close(None)).await;
                    WAITS[0]
                }
                (Err(trouble @ Trouble::KeyRejected(_)), _) | (Err(trouble), None) => {
                    self.tell.send_replace(Standing::Failed(trouble));
                    return;
                }
                (Err(_), Some(last)) => WAITS[1].min(last * 2),
            };
            wait = Some(pause);
            // So that those who were cut off together don't come back together.
            let share = f64::from(getrandom::u32().unwrap_or_default()) / f64::from(u32::MAX);
            tokio::time::sleep(pause.mul_f64(1.0 + share / 4.0)).await;
        }
    }

    fn unreachable(&self, cause: &str) -> Trouble {
        Trouble::Unreachable(self.endpoint.to_string(), self.endpoint.without_key(cause))
    }

    async fn join(&self) -> Result<Socket, Trouble> {
        let opening = tokio_tungstenite::connect_async_with_config(
            self.endpoint.url(),
            Some(socket_config()),
            true,
        );
        let (mut socket, _) = opening.await.map_err(|error| match error {
            Error::Http(response) => match response.status().as_u16() {
                401 | 403 => Trouble::KeyRejected(self.endpoint.to_string()),
                429 | 503 => self.unreachable("it is too busy"),
                _ => self.unreachable(&format!("it answered {}", response.status())),
            },
            Error::Io(error) => self.unreachable(&error.to_string()),
            Error::Tls(error) => self.unreachable(&error.to_string()),
            _ => self.unreachable("what answers there is not a relay"),
        })?;
        let config = json!({ "broadcast": { "self": false, "ack": false }, "presence": { "enabled": false, "key": "" }, "private": false });
        self.say(
            &mut socket,
            Message::new(&self.topic, "phx_join", json!({ "config": config })),
            JOINING,
        )
        .await;
        while let Some(Ok(frame)) = socket.next().await {
            let reply = Message::read(&frame, Version::One)
                .filter(|reply| reply.event == "phx_reply" && reply.reference == JOINING);
            match reply.map(|reply| reply.payload) {
                Some(reply) if reply["status"] == "ok" => return Ok(socket),
                Some(reply) => {
                    return Err(self.refusal(
                        reply["response"]["reason"]
                            .as_str()
                            .unwrap_or("it gave no reason"),
                    ));
                }
                None => {}
            }
        }
        Err(self.unreachable("it hung up"))
    }

    fn refusal(&self, reason: &str) -> Trouble {
        match ["jwt", "unauthorized", "token"]
            .iter()
            .any(|word| reason.to_lowercase().contains(word))
        {
            true => Trouble::KeyRejected(self.endpoint.to_string()),
            false => self.unreachable(&format!("it refused the channel: {reason}")),
        }
    }

    async fn say(&self, socket: &mut Socket, mut message: Message, reference: &str) -> Option<()> {
        message.reference = reference.into();
        if message.topic == self.topic {
            message.join_ref = JOINING.into();
        }
        timeout(PATIENCE, socket.send(message.write(Version::One)?))
            .await
            .ok()?
            .ok()
    }

    /// Until the connection fails, or the link is dropped.
    async fn converse(&mut self, socket: &mut Socket) -> Option<()> {
        let (mut pulse, mut is_answered) = (tokio::time::interval(PATIENCE), true);
        pulse.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
        for reference in 2u64.. {
            let message = tokio::select! {
                broadcast = self.outgoing.recv() => {
                    let (event, payload) = broadcast?;
                    Message::broadcast(&self.topic, &event, payload)
                }
                frame = socket.next() => {
                    is_answered = true;
                    Message::read(&frame?.ok()?, Version::One).map_or(Some(()), |message| self.hear(message))?;
                    continue;
                }
                _ = pulse.tick() => std::mem::take(&mut is_answered).then(|| Message::new("phoenix", "heartbeat", json!({})))?,
            };
            self.say(socket, message, &reference.to_string()).await?;
        }
        None
    }

    /// `None` if the channel has been closed.
    fn hear(
        &self,
        Message {
            topic,
            event,
            mut payload,
            ..
        }: Message,
    ) -> Option<()> {
        match event.as_str() {
            _ if topic != self.topic => {}
            "phx_close" | "phx_error" => return None,
            "broadcast" => {
                let inner = payload
                    .get_mut("payload")
                    .map(Value::take)
                    .unwrap_or_default();
                _ = self
                    .incoming
                    .try_send((payload["event"].as_str().unwrap_or_default().into(), inner));
            }
            _ => {}
        }
        Some(())
    }
}
