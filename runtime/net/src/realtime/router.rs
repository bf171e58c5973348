//! Who is on which of a relay's channels, and what is done with each message.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde_json::{Value, json};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio_tungstenite::tungstenite::Message as Frame;

use super::message::{Message, Version};
use crate::limits;

/// Each frame holds its share of its connection's backlog until it is dropped.
pub(super) type Backlog = UnboundedReceiver<(Frame, OwnedSemaphorePermit)>;

#[derive(Default)]
pub(super) struct Router {
    clients: BTreeMap<u64, Client>,
    listeners: BTreeMap<String, BTreeSet<u64>>,
    next: u64,
}

struct Client {
    version: Version,
    outbox: UnboundedSender<(Frame, OwnedSemaphorePermit)>,
    room: Arc<Semaphore>,
    channels: BTreeMap<String, JoinOptions>,
}

#[derive(Clone, Copy)]
struct JoinOptions {
    hears_self: bool,
    wants_replies: bool,
}

impl Client {
    fn post(&self, frame: Option<Frame>) {
        // Writing it again can have made it larger, and a listener would hang up at that.
        let Some(frame) = frame.filter(|frame| frame.len() <= limits::MESSAGE_BYTES) else {
            return;
        };
        if let Ok(share) = self.room.clone().try_acquire_many_owned(frame.len() as u32) {
            _ = self.outbox.send((frame, share));
        }
    }
}

impl Router {
    /// Gives the client's number.
    pub fn connect(&mut self, version: Version) -> (u64, Backlog) {
        let (outbox, backlog) = unbounded_channel();
        let room = Semaphore::new(limits::BACKLOG_BYTES).into();
        self.next += 1;
        self.clients.insert(
            self.next,
            Client {
                version,
                outbox,
                room,
                channels: BTreeMap::new(),
            },
        );
        (self.next, backlog)
    }

    pub fn disconnect(&mut self, client: u64) {
        for topic in self
            .clients
            .remove(&client)
            .into_iter()
            .flat_map(|gone| gone.channels.into_keys())
        {
            self.leave(client, &topic);
        }
    }

    pub fn take(&mut self, from: u64, message: Message) -> Option<()> {
        let wishes = self
            .clients
            .get(&from)?
            .channels
            .get(&message.topic)
            .copied();
        let done = message.reply(Ok(json!({})));
        let replies = match (message.event.as_str(), wishes) {
            ("heartbeat", _) => vec![done],
            ("phx_join", _) => vec![message.reply(self.join(from, &message))],
            (_, None) => vec![message.reply(Err("unmatched topic"))],
            ("phx_leave", _) => {
                self.leave(from, &message.topic);
                let mut closing = message.follow_up("phx_close", json!({}));
                closing.reference = message.join_ref;
                vec![done, closing]
            }
            ("broadcast", Some(wishes)) => {
                self.spread(message, Some(from).filter(|_| !wishes.hears_self));
                Vec::from_iter(wishes.wants_replies.then_some(done))
            }
            ("access_token", _) => Vec::new(),
            _ => vec![message.reply(Err("this relay carries only broadcasts"))],
        };
        let client = self.clients.get(&from)?;
        for reply in replies.iter() {
            client.post(reply.write(client.version));
        }
        Some(())
    }

    fn join(
        &mut self,
        from: u64,
        Message { topic, payload, .. }: &Message,
    ) -> Result<Value, &'static str> {
        self.leave(from, topic);
        let client = self.clients.get_mut(&from).ok_or("not connected")?;
        if !topic.starts_with("realtime:") || topic.len() > limits::TOPIC_BYTES {
            return Err("unmatched topic");
        } else if client.channels.len() >= limits::CHANNELS {
            return Err("this connection has joined too many channels");
        }
        let listeners = self.listeners.entry(topic.clone()).or_default();
        if listeners.len() >= limits::LISTENERS {
            return Err("too many have joined this channel");
        }
        listeners.insert(from);
        let asked = &payload["config"]["broadcast"];
        let wishes = JoinOptions {
            hears_self: asked["self"] == true,
            wants_replies: asked["ack"] == true,
        };
        client.channels.insert(topic.clone(), wishes);
        Ok(json!({ "postgres_changes": [] }))
    }

    fn leave(&mut self, client: u64, topic: &str) {
        self.clients
            .get_mut(&client)
            .map(|client| client.channels.remove(topic));
        if self
            .listeners
            .get_mut(topic)
            .is_some_and(|listeners| listeners.remove(&client) && listeners.is_empty())
        {
            self.listeners.remove(topic);
        }
    }

    fn spread(&self, mut message: Message, but: Option<u64>) {
        (message.reference, message.join_ref) = (Value::Null, Value::Null);
        let mut written = [None, None];
        let listeners = self.listeners.get(&message.topic).into_iter().flatten();
        for client in listeners
            .filter(|number| Some(**number) != but)
            .filter_map(|number| self.clients.get(number))
        {
            let frame = written[client.version as usize]
                .get_or_insert_with(|| message.write(client.version));
            client.post(frame.clone());
        }
    }
}
