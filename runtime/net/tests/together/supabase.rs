//! Hosts and guests against a mock that behaves as Supabase's server and its gateway do.

use std::collections::BTreeMap;
use std::net::{SocketAddr, TcpListener};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use net::{Endpoint, Hosting, Identity, Joining, Link, LinkState, NetError, RelayChoice};
use playthrough::Playthrough;
use serde_json::{Value, json};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::handshake::server::{
    Callback, ErrorResponse, Request, Response,
};

use crate::relay::eventually;
use crate::*;

const KEY: &str = "sb_publishable_a-b.c~d";
/// Before every refusal.
const BACKOFF: Duration = Duration::from_secs(5);

#[derive(Default)]
struct Project {
    /// How long it takes to wake, for each join.
    waking: Duration,
    /// The reasons for which the next joins are refused, last first.
    refusals: Mutex<Vec<&'static str>>,
    is_over_its_quota: AtomicBool,
    /// Broadcasts that were sent, and those plus their deliveries, by whether they were on a room's own channel.
    sent: [AtomicUsize; 2],
    counted: [AtomicUsize; 2],
    listeners: Mutex<BTreeMap<SocketAddr, (String, UnboundedSender<Value>)>>,
}

/// It compares the key as it is written.
struct Gateway;

impl Callback for Gateway {
    fn on_request(self, request: &Request, response: Response) -> Result<Response, ErrorResponse> {
        let mut pairs = request.uri().query().unwrap().split('&');
        if pairs.any(|pair| pair == format!("apikey={KEY}")) {
            return Ok(response);
        }
        let mut refusal = ErrorResponse::new(None);
        *refusal.status_mut() = 401.try_into().unwrap();
        Err(refusal)
    }
}

impl Project {
    fn start(self) -> (Arc<Self>, Endpoint) {
        let (project, listener) = (Arc::new(self), TcpListener::bind("127.0.0.1:0").unwrap());
        let endpoint = Endpoint::new(&listener.local_addr().unwrap().to_string(), KEY).unwrap();
        listener.set_nonblocking(true).unwrap();
        let shared = project.clone();
        let accept = async move {
            let listener = tokio::net::TcpListener::from_std(listener).unwrap();
            while let Ok((stream, peer)) = listener.accept().await {
                let project = shared.clone();
                tokio::spawn(async move {
                    project.serve(stream, peer).await;
                    project.listeners.lock().unwrap().remove(&peer);
                });
            }
        };
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()
            .unwrap();
        std::thread::spawn(move || runtime.block_on(accept));
        (project, endpoint)
    }

    async fn serve(&self, stream: tokio::net::TcpStream, peer: SocketAddr) -> Option<()> {
        let mut socket = tokio_tungstenite::accept_hdr_async(stream, Gateway)
            .await
            .ok()?;
        let (outbox, mut waiting) = unbounded_channel::<Value>();
        loop {
            tokio::select! {
                message = waiting.recv() => socket.send(Message::text(message?.to_string())).await.ok()?,
                frame = socket.next() => {
                    let message = serde_json::from_str(frame?.ok()?.to_text().ok()?).ok()?;
                    self.take(&message, peer, &outbox).await;
                }
            }
        }
    }

    async fn take(&self, message: &Value, peer: SocketAddr, outbox: &UnboundedSender<Value>) {
        let topic = message["topic"].as_str().unwrap();
        let say = |event: &str, payload: Value| {
            _ = outbox.send(json!({ "topic": topic, "event": event, "payload": payload, "ref": message["ref"] }));
        };
        match message["event"].as_str().unwrap() {
            "phx_join" => {
                tokio::time::sleep(self.waking).await;
                let refusal = self.refusals.lock().unwrap().pop();
                if let Some(reason) = refusal {
                    tokio::time::sleep(BACKOFF).await;
                    return say(
                        "phx_reply",
                        json!({ "status": "error", "response": { "reason": reason } }),
                    );
                }
                self.listeners
                    .lock()
                    .unwrap()
                    .insert(peer, (topic.into(), outbox.clone()));
                say("phx_reply", json!({ "status": "ok", "response": {} }));
            }
            "broadcast" if self.is_over_its_quota.load(Ordering::Relaxed) => {
                say(
                    "system",
                    json!({ "extension": "system", "status": "error", "message": "Too many messages per second" }),
                );
                say("phx_close", json!({}));
            }
            "broadcast" => {
                let listeners = self.listeners.lock().unwrap();
                let is_an_uplink = topic.rsplit('-').next().is_some_and(|last| last.len() == 1);
                let sort = usize::from(!is_an_uplink);
                self.sent[sort].fetch_add(1, Ordering::Relaxed);
                for (other, (_, outbox)) in listeners.iter().filter(|(_, (own, _))| own == topic) {
                    self.counted[sort].fetch_add(1, Ordering::Relaxed);
                    if *other != peer {
                        _ = outbox.send(message.clone());
                    }
                }
            }
            _ => say("phx_reply", json!({ "status": "ok", "response": {} })),
        }
    }
}

fn settled(endpoint: &Endpoint) -> LinkState {
    let link = Link::open(endpoint, "room");
    eventually(|| Some(link.link_state()).filter(|standing| *standing != LinkState::Connecting))
}

#[test]
fn a_project_that_is_slow_to_wake_takes_the_key_as_it_is_written() {
    let (_, endpoint) = Project {
        waking: Duration::from_secs(15),
        ..Project::default()
    }
    .start();
    assert_eq!(settled(&endpoint), LinkState::Joined);
}

#[test]
fn a_late_refusal_is_given_in_the_servers_words_and_does_not_blame_the_address() {
    let reasons = vec![
        "PrivateOnly: This project only allows private channels",
        "InitializingProjectConnection: Realtime is initializing the project connection",
    ];
    let (_, endpoint) = Project {
        refusals: reasons.into(),
        ..Project::default()
    }
    .start();
    let LinkState::Failed(error) = settled(&endpoint) else {
        panic!("it joined");
    };
    let said = error.problem().to_string();
    assert!(said.contains("only allows private channels"), "{said}");
    assert!(
        !said.contains("check the address") && !said.contains("can't reach"),
        "{said}"
    );
}

/// A host who plays, and their guests, in real time.
struct Party {
    hosting: Hosting,
    playthrough: Playthrough,
    guests: Vec<Joining>,
    /// All that the host and the guests have been told.
    news: [String; 2],
}

impl Party {
    fn seated(endpoint: &Endpoint, guests: usize) -> Self {
        let setup = field("");
        let hosting = Hosting::begin(&RelayChoice::Elsewhere(endpoint.clone()), true).unwrap();
        eventually(|| (hosting.link_state() == LinkState::Joined).then_some(()));
        let join = |_| {
            let code = hosting.host.code().clone();
            Joining::begin(
                endpoint,
                code,
                Identity::random(),
                Arc::new(|| Ok((LIBRARY.clone(), SANDBOX.clone().into()))),
            )
        };
        let mut party = Self {
            guests: (0..guests).map(join).collect(),
            playthrough: Playthrough::begin(&setup, 0, 1),
            hosting,
            news: Default::default(),
        };
        party.until(|party| party.guests.iter().all(|one| one.guest.replica().is_some()));
        party
    }

    fn step(&mut self) -> Result<(), NetError> {
        self.hosting.receive()?;
        self.hosting.host.step(&mut self.playthrough, None);
        self.hosting.transmit(&self.playthrough);
        self.news[0].extend(self.hosting.news());
        for joining in &mut self.guests {
            joining.receive()?;
            joining.transmit();
            self.news[1].extend(joining.news());
        }
        Ok(())
    }

    fn until(&mut self, holds: impl Fn(&Self) -> bool) {
        eventually(|| {
            self.step().unwrap();
            holds(self).then_some(())
        });
    }
}

#[test]
fn a_guests_broadcast_is_counted_twice_however_many_play() {
    let (project, endpoint) = Project::default().start();
    let mut party = Party::seated(&endpoint, 3);
    let read = |counts: &[AtomicUsize; 2]| counts.each_ref().map(|one| one.load(Ordering::Relaxed));
    party.until(|_| read(&project.sent)[0] >= 60);
    let before = read(&project.sent);
    party.until(|_| read(&project.sent)[0] >= before[0] + 60);
    let _still = project.listeners.lock().unwrap();
    let ([up, shared], [counted_up, _]) = (read(&project.sent), read(&project.counted));
    assert_eq!(counted_up, 2 * up);
    // Three guests send every 7 ticks, and the host every 6.
    let from_the_host = shared - before[1];
    assert!(from_the_host < (up - before[0]) / 2, "{from_the_host}");
}

#[test]
fn past_the_quota_everyone_is_told_the_servers_reason_and_play_goes_on_once_it_has_passed() {
    let (project, endpoint) = Project::default().start();
    let mut party = Party::seated(&endpoint, 1);
    project.is_over_its_quota.store(true, Ordering::Relaxed);
    party.until(|party| {
        party
            .news
            .iter()
            .all(|news| news.contains("Too many messages per second"))
    });
    project.is_over_its_quota.store(false, Ordering::Relaxed);
    party.until(|party| party.hosting.link_state() == LinkState::Joined);
    let tick = party.playthrough.world().tick;
    party.until(|party| {
        party.guests[0]
            .guest
            .replica()
            .unwrap()
            .confirmed()
            .world
            .tick
            > tick
    });
}
