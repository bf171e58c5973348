//! The relay and the link to it, on loopback.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::time::{Duration, Instant};

use net::{Endpoint, Link, LinkState, NetError, Relay, limits};
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

const ANY_PORT: &str = "127.0.0.1:0";
/// After this it is a hang.
const HANG: Duration = Duration::from_secs(60);

fn relay() -> Relay {
    Relay::start(ANY_PORT.parse().unwrap()).unwrap()
}

#[track_caller]
pub fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(began.elapsed() < HANG, "gave up waiting");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// A client that says just what it is told to.
struct Bare(WebSocket<TcpStream>);

impl Bare {
    /// The error is the status that refused it.
    fn at(address: SocketAddr, path: &str) -> Result<Self, u16> {
        let stream = TcpStream::connect(address).unwrap();
        stream.set_read_timeout(Some(HANG)).unwrap();
        match tungstenite::client(format!("ws://{address}{path}"), stream) {
            Ok((socket, _)) => Ok(Self(socket)),
            Err(tungstenite::HandshakeError::Failure(tungstenite::Error::Http(response))) => {
                Err(response.status().as_u16())
            }
            Err(error) => panic!("{error}"),
        }
    }

    fn of(relay: &Relay, version: &str) -> Self {
        Self::at(
            relay.address(),
            &format!("/realtime/v1/websocket?apikey=any&vsn={version}"),
        )
        .unwrap()
    }

    /// In version 2.0.0, on the channel `room`.
    fn joined(relay: &Relay) -> Self {
        let mut client = Self::of(relay, "2.0.0");
        assert_eq!(client.join("room")["status"], "ok");
        client
    }

    fn join(&mut self, channel: &str) -> Value {
        self.ask(json!([
            "1",
            "1",
            format!("realtime:{channel}"),
            "phx_join",
            {}
        ]))[4]
            .take()
    }

    fn say(&mut self, message: Value) {
        self.0.send(Message::text(message.to_string())).unwrap();
    }

    fn broadcast(&mut self, payload: Value) {
        self.say(json!(["1", "2", "realtime:room", "broadcast", payload]));
    }

    fn next(&mut self) -> Value {
        serde_json::from_str(self.0.read().unwrap().to_text().unwrap()).unwrap()
    }

    fn ask(&mut self, message: Value) -> Value {
        self.say(message);
        self.next()
    }

    /// Asserts that nothing comes before a heartbeat's reply.
    #[track_caller]
    fn has_heard_nothing(&mut self) {
        let reply = self.ask(json!([null, "9", "phoenix", "heartbeat", {}]));
        assert_eq!(
            reply,
            json!([null, "9", "phoenix", "phx_reply", { "status": "ok", "response": {} }])
        );
    }
}

#[test]
fn broadcasts_cross_between_the_two_versions_and_stay_on_their_channel() {
    let relay = relay();
    let (mut old, mut new, mut elsewhere) = (
        Bare::of(&relay, "1.0.0"),
        Bare::joined(&relay),
        Bare::of(&relay, "2.0.0"),
    );
    elsewhere.join("other");
    let config = json!({ "config": { "broadcast": { "self": true, "ack": true } } });
    let reply = old.ask(json!({ "topic": "realtime:room", "event": "phx_join", "payload": config, "ref": "1", "join_ref": "1" }));
    assert_eq!(
        (&reply["event"], &reply["ref"], &reply["payload"]["status"]),
        (&json!("phx_reply"), &json!("1"), &json!("ok"))
    );

    let hello = json!({ "type": "broadcast", "event": "hi", "payload": { "n": 1 } });
    let heard =
        json!({ "topic": "realtime:room", "event": "broadcast", "payload": hello, "ref": null });
    assert_eq!(
        old.ask(
            json!({ "topic": "realtime:room", "event": "broadcast", "payload": hello, "ref": "2" })
        ),
        heard
    );
    assert_eq!(old.next()["ref"], "2");
    assert_eq!(
        new.next(),
        json!([null, null, "realtime:room", "broadcast", hello])
    );

    let mut second = Bare::joined(&relay);
    for (encoding, payload) in [(0, &b"\xff\x00"[..]), (1, br#"{"n":1}"#)] {
        new.0
            .send(Message::binary(
                [
                    &[3, 1, 1, 13, 2, 0, encoding],
                    &b"13realtime:roomhi"[..],
                    payload,
                ]
                .concat(),
            ))
            .unwrap();
        assert_eq!(
            second.0.read().unwrap().into_data(),
            [&[4, 13, 2, 0, encoding], &b"realtime:roomhi"[..], payload].concat()
        );
    }
    assert_eq!(old.next(), heard, "only the one that is JSON");

    assert_eq!(
        second.ask(json!(["1", "3", "realtime:room", "phx_leave", {}]))[4]["status"],
        "ok"
    );
    assert_eq!(second.next()[3], "phx_close");
    new.broadcast(hello);
    [new, second, elsewhere]
        .iter_mut()
        .for_each(Bare::has_heard_nothing);
}

#[test]
fn malformed_and_oversized_messages_harm_no_one_else() {
    let relay = relay();
    let (mut rude, mut listener, mut polite) = (
        Bare::joined(&relay),
        Bare::joined(&relay),
        Bare::joined(&relay),
    );
    for text in [
        "",
        "{",
        "[1]",
        "[null, null, 5, 5, 5]",
        &"[".repeat(100_000),
    ] {
        rude.0.send(Message::text(text)).unwrap();
    }
    for bytes in [
        &[][..],
        &[3],
        &[3, 255, 255, 255, 255, 255, 1],
        &[3, 0, 0, 1, 0, 0, 1, 0xff],
        &[9; 20],
    ] {
        rude.0.send(Message::binary(bytes)).unwrap();
    }
    rude.has_heard_nothing();
    assert_eq!(
        rude.ask(json!(["1", "2", "realtime:unjoined", "broadcast", {}]))[4]["status"],
        "error"
    );
    rude.broadcast(json!("x".repeat(limits::MESSAGE_BYTES - 100)));
    assert_eq!(
        listener.next()[4].as_str().unwrap().len(),
        limits::MESSAGE_BYTES - 100
    );
    _ = rude.0.send(Message::text(
        json!([
            "1",
            "2",
            "realtime:room",
            "broadcast",
            "x".repeat(limits::MESSAGE_BYTES)
        ])
        .to_string(),
    ));
    assert!(rude.0.read().is_err());
    let swelling = format!(
        r#"["1","2","realtime:room","broadcast",[{}0]]"#,
        "1e15,".repeat(40_000)
    );
    polite.0.send(Message::text(swelling)).unwrap();
    polite.broadcast(json!("still here"));
    assert_eq!(listener.next()[4], "still here");
}

#[test]
fn a_flood_is_cut_down_to_the_rate() {
    let relay = relay();
    let (began, mut flooder, mut listener) =
        (Instant::now(), Bare::joined(&relay), Bare::joined(&relay));
    (0..20_000).for_each(|number| flooder.broadcast(json!(number)));
    flooder.0.close(None).unwrap();
    while flooder.0.read().is_ok() {}
    listener.say(json!([null, "9", "phoenix", "heartbeat", {}]));
    let passed = std::iter::repeat_with(|| listener.next())
        .take_while(|message| message[3] == "broadcast")
        .count();
    let allowed = f64::from(limits::RATE) * (2.0 + began.elapsed().as_secs_f64());
    assert!(
        (199..=allowed as usize).contains(&passed),
        "{passed} of {allowed}"
    );
}

#[test]
fn connections_and_channels_past_the_limits_are_refused() {
    let relay = relay();
    assert_eq!(Bare::at(relay.address(), "/elsewhere").err(), Some(404));
    assert_eq!(
        Bare::at(relay.address(), "/realtime/v1/websocket?vsn=3.0.0").err(),
        Some(400)
    );
    let mut clients: Vec<_> = (0..limits::LISTENERS)
        .map(|_| Bare::joined(&relay))
        .collect();
    let mut last = Bare::of(&relay, "2.0.0");
    assert_eq!(last.join("room")["status"], "error");
    assert_eq!(
        last.join(&"x".repeat(limits::TOPIC_BYTES))["status"],
        "error"
    );
    let joined = (0..100).filter(|number| last.join(&number.to_string())["status"] == "ok");
    assert_eq!(joined.count(), limits::CHANNELS);

    clients.resize_with(limits::CONNECTIONS - 1, || Bare::of(&relay, "2.0.0"));
    assert_eq!(
        Bare::at(relay.address(), "/realtime/v1/websocket").err(),
        Some(503)
    );
    drop(last);
    eventually(|| Bare::at(relay.address(), "/realtime/v1/websocket").ok());
}

#[test]
fn a_link_finds_its_relay_again() {
    let first = relay();
    let address = first.address();
    let [speaker, mut listener] = [(); 2].map(|()| Link::open(&Endpoint::at(address), "room"));
    let mut passes = |word: &str| {
        eventually(|| {
            speaker.send("word", json!(word));
            listener
                .receive()
                .filter(|heard| *heard == ("word".into(), json!(word)))
        })
    };
    passes("before");
    drop(first);
    eventually(|| (speaker.link_state() == LinkState::Reconnecting(None)).then_some(()));
    let _second = eventually(|| Relay::start(address).ok());
    passes("after");
}

#[test]
fn a_link_sends_heartbeats_and_takes_silence_for_a_cut() {
    let listener = TcpListener::bind(ANY_PORT).unwrap();
    let _link = Link::open(&Endpoint::at(listener.local_addr().unwrap()), "room");
    let mut mute = Bare(tungstenite::accept(listener.accept().unwrap().0).unwrap());
    let joining = mute.next();
    assert_eq!(
        (&joining["topic"], &joining["event"]),
        (&json!("realtime:room"), &json!("phx_join"))
    );
    let pulse = mute.ask(json!({ "topic": "realtime:room", "event": "phx_reply", "payload": { "status": "ok" }, "ref": joining["ref"] }));
    assert_eq!(
        (&pulse["topic"], &pulse["event"]),
        (&json!("phoenix"), &json!("heartbeat"))
    );
    let mut again = Bare(tungstenite::accept(listener.accept().unwrap().0).unwrap());
    assert_eq!(again.next()["event"], "phx_join");
}

#[test]
fn each_way_that_a_relay_can_fail_has_its_own_words_and_none_has_the_key() {
    let failure = |answer: Option<&'static str>| {
        let listener = TcpListener::bind(ANY_PORT).unwrap();
        // A relay with a key is waited for far longer.
        let key = if answer.is_some() { "secret" } else { "" };
        let link = Link::open(
            &Endpoint::new(&listener.local_addr().unwrap().to_string(), key).unwrap(),
            "room",
        );
        let mut stream = listener.accept().unwrap().0;
        let mut request = [0; 1000];
        let length = stream.read(&mut request).unwrap();
        let wanted = format!("GET /realtime/v1/websocket?apikey={key}&vsn=1.0.0 ");
        assert!(request[..length].starts_with(wanted.as_bytes()));
        stream
            .write_all(answer.unwrap_or_default().as_bytes())
            .unwrap();
        eventually(|| match link.link_state() {
            LinkState::Failed(error) => Some(error),
            _ => None,
        })
    };
    assert!(matches!(
        failure(Some("HTTP/1.1 401 Unauthorized\r\n\r\nsecret")),
        NetError::KeyRejected(_)
    ));
    for (answer, words) in [
        (None, "doesn't answer"),
        (Some("HTTP/1.1 404 Not Found\r\n\r\n"), "404"),
        (Some("SSH-2.0 secret\r\n\r\n"), "not a relay"),
    ] {
        let said = failure(answer).problem().to_string();
        assert!(said.contains(words) && !said.contains("secret"), "{said}");
    }
}
