//! A place on one channel of a relay, kept up by a thread of its own. Nothing here waits, and what
//! is sent while the connection is down is lost.

use std::time::Duration;

use content::Task;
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
use crate::error::NetError;

/// For connecting, for each heartbeat's reply, and for one of our own relays to let us join.
const PATIENCE: Duration = Duration::from_secs(5);
/// For Supabase to let us join. It takes up to 15 seconds to wake an idle project, and waits 5 more
/// before it says no.
const METERED_PATIENCE: Duration = Duration::from_secs(30);
/// How Supabase's refusals begin when it will soon be ready, and how many are borne at first.
const NOT_READY: [&str; 2] = ["InitializingProjectConnection", "RealtimeRestarting"];
const MOST_NOT_READY: usize = 3;
/// Before connecting again. It doubles with each failure, up to the second.
const WAITS: [Duration; 2] = [Duration::from_millis(200), Duration::from_secs(4)];
/// That wait each way. More are dropped.
const MOST_QUEUED: usize = 256;
/// The `ref` of the message that joins a channel.
const JOINING: &str = "1";

type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;
/// A broadcast's event and payload.
type Broadcast = (String, Value);

#[derive(Clone, Debug, PartialEq)]
pub enum LinkState {
    Connecting,
    Joined,
    /// It was cut, and is being tried again; with the relay's own reason, if it gave one.
    Reconnecting(Option<NetError>),
    /// It never joined, or its key has been rejected. It is not tried again.
    Failed(NetError),
}

pub struct Link {
    outbox: mpsc::Sender<Broadcast>,
    inbox: mpsc::Receiver<Broadcast>,
    standing: watch::Receiver<LinkState>,
    tell: watch::Sender<LinkState>,
    task: Option<Task<()>>,
    /// The relay's, for messages.
    address: String,
}

impl Link {
    pub fn open(endpoint: &Endpoint, channel: &str) -> Self {
        let [(outbox, outgoing), (incoming, inbox)] = [(); 2].map(|()| mpsc::channel(MOST_QUEUED));
        let (tell, standing) = watch::channel(LinkState::Connecting);
        let line = Connection {
            endpoint: endpoint.clone(),
            topic: format!("realtime:{channel}"),
            outgoing,
            incoming,
            tell: tell.clone(),
            complaint: None,
        };
        let task = in_the_background("the link to the relay", line.keep_alive());
        let mut link = Self {
            outbox,
            inbox,
            standing,
            tell,
            task: None,
            address: endpoint.to_string(),
        };
        match task {
            Ok(task) => link.task = Some(task),
            Err(error) => link.fail(error.to_string()),
        }
        link
    }

    fn fail(&self, cause: String) {
        let error = NetError::Unreachable(self.address.clone(), cause);
        self.tell.send_replace(LinkState::Failed(error));
    }

    pub fn link_state(&self) -> LinkState {
        self.standing.borrow().clone()
    }

    pub fn send(&self, event: &str, payload: Value) {
        _ = self.outbox.try_send((event.into(), payload));
    }

    /// The event and payload of the oldest broadcast that hasn't been taken.
    pub fn receive(&mut self) -> Option<(String, Value)> {
        if let Some(bug) = self.task.as_mut().and_then(Task::failure) {
            self.fail(bug.message);
        }
        self.inbox.try_recv().ok()
    }
}

struct Connection {
    endpoint: Endpoint,
    topic: String,
    outgoing: mpsc::Receiver<Broadcast>,
    incoming: mpsc::Sender<Broadcast>,
    tell: watch::Sender<LinkState>,
    /// What the relay has said is wrong, on this connection.
    complaint: Option<NetError>,
}

impl Connection {
    async fn keep_alive(mut self) {
        // `None` until it has once joined.
        let (mut wait, mut not_ready) = (None, 0);
        while !self.outgoing.is_closed() {
            let attempt = tokio::select! {
                attempt = self.join() => attempt,
                () = self.incoming.closed() => return,
            };
            let pause = match (attempt, wait) {
                (Ok(mut socket), _) => {
                    while wait.is_some() && self.outgoing.try_recv().is_ok() {}
                    self.tell.send_replace(LinkState::Joined);
                    self.converse(&mut socket).await;
                    let complaint = self.complaint.take();
                    // A relay that is over its quota closes the channel again as soon as it is used.
                    let pause = WAITS[usize::from(complaint.is_some())];
                    self.tell.send_replace(LinkState::Reconnecting(complaint));
                    _ = timeout(WAITS[0], socket.close(None)).await;
                    *wait.insert(pause)
                }
                (Err(NetError::Refused(_, reason)), None)
                    if not_ready < MOST_NOT_READY
                        && NOT_READY.iter().any(|start| reason.starts_with(start)) =>
                {
                    not_ready += 1;
                    WAITS[0]
                }
                (Err(error @ NetError::KeyRejected(_)), _) | (Err(error), None) => {
                    self.tell.send_replace(LinkState::Failed(error));
                    return;
                }
                (Err(error), Some(last)) => {
                    if matches!(error, NetError::Refused(..)) {
                        self.tell.send_replace(LinkState::Reconnecting(Some(error)));
                    }
                    *wait.insert(WAITS[1].min(last * 2))
                }
            };
            // So that those who were cut off together don't come back together.
            let share = f64::from(getrandom::u32().unwrap_or_default()) / f64::from(u32::MAX);
            tokio::time::sleep(pause.mul_f64(1.0 + share / 4.0)).await;
        }
    }

    fn unreachable(&self, cause: &str) -> NetError {
        NetError::Unreachable(self.endpoint.to_string(), self.endpoint.without_key(cause))
    }

    async fn join(&self) -> Result<Socket, NetError> {
        let connecting = TcpStream::connect(self.endpoint.socket_address());
        let stream = (timeout(PATIENCE, connecting).await)
            .map_err(|_| self.unreachable("it doesn't answer"))?
            .and_then(|stream| stream.set_nodelay(true).map(|()| stream))
            .map_err(|error| self.unreachable(&error.to_string()))?;
        let (patience, silent) = match self.endpoint.is_metered() {
            true => {
                let seconds = METERED_PATIENCE.as_secs();
                (
                    METERED_PATIENCE,
                    NetError::Unanswered(self.endpoint.to_string(), seconds),
                )
            }
            false => (PATIENCE, self.unreachable("it doesn't answer")),
        };
        let joined = timeout(patience, self.join_over(stream)).await;
        joined.unwrap_or(Err(silent))
    }

    async fn join_over(&self, stream: TcpStream) -> Result<Socket, NetError> {
        let opening = tokio_tungstenite::client_async_tls_with_config(
            self.endpoint.url(),
            stream,
            Some(socket_config()),
            None,
        );
        let (mut socket, _) = opening.await.map_err(|error| match error {
            Error::Http(response) => match response.status().as_u16() {
                401 | 403 => NetError::KeyRejected(self.endpoint.to_string()),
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

    fn refusal(&self, reason: &str) -> NetError {
        match ["jwt", "unauthorized", "token"]
            .iter()
            .any(|word| reason.to_lowercase().contains(word))
        {
            true => NetError::KeyRejected(self.endpoint.to_string()),
            false => {
                NetError::Refused(self.endpoint.to_string(), self.endpoint.without_key(reason))
            }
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
                    Message::read(&frame?.ok()?, Version::One).map_or(Some(()), |message| self.handle_packet(message))?;
                    continue;
                }
                _ = pulse.tick() => std::mem::take(&mut is_answered).then(|| Message::new("phoenix", "heartbeat", json!({})))?,
            };
            self.say(socket, message, &reference.to_string()).await?;
        }
        None
    }

    /// `None` if the channel has been closed.
    fn handle_packet(
        &mut self,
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
            // It closes the channel next.
            "system" if payload["status"] == "error" => {
                let reason = payload["message"].as_str().unwrap_or("it gave no reason");
                let reason = self.endpoint.without_key(reason);
                self.complaint = Some(NetError::CutOff(self.endpoint.to_string(), reason));
            }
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
