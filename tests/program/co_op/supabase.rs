//! Supabase's own client against our relay and our link, and our link through TLS. They need Node,
//! that client and OpenSSL's program, which `script/test` installs.

use net::{Endpoint, Link};
use serde_json::json;

use super::*;

/// Two of its clients each answer the link's ping, and then tell it what they heard of each other.
const CLIENTS: &str = r#"
const { RealtimeClient } = require("@supabase/realtime-js");
const [url, ...versions] = process.argv.slice(1);
versions.forEach((vsn, name) => {
  const client = new RealtimeClient(url, { params: { apikey: "any" }, vsn, transport: require("ws") });
  const channel = client.channel("room", { config: { broadcast: { ack: true } } });
  const send = (event, payload) => channel.send({ type: "broadcast", event, payload });
  channel.on("broadcast", { event: "ping" }, async ({ payload }) => {
    const reply = await send("pong", { name, echo: payload });
    await send("sent", { name, reply });
  });
  channel.on("broadcast", { event: "pong" }, ({ payload }) => send("overheard", { name, from: payload.name }));
  channel.subscribe();
});
"#;

const TLS: &str = r#"
const [key, cert] = ["key.pem", "cert.pem"].map((name) => require("fs").readFileSync(name));
const server = require("tls").createServer({ key, cert }, (outer) => {
  const inner = require("net").connect(process.argv[1], "127.0.0.1");
  require("stream").pipeline(outer, inner, outer, () => {});
});
server.listen(0, "127.0.0.1", () => console.log(String(server.address().port)));
"#;

#[test]
fn supabases_client_exchanges_broadcasts_with_the_relay_and_with_ours() {
    let desk = Desk::with(&[]);
    for versions in [["1.0.0", "2.0.0"], ["2.0.0", "2.0.0"]] {
        let (_relay, address) = desk.relay();
        let mut node = desk.start_command(
            Command::new("node")
                .args(["-e", CLIENTS, &format!("ws://{address}/realtime/v1")])
                .args(versions),
        );
        let mut link = Link::open(&Endpoint::new(&address, "").unwrap(), "room");
        let ping = json!({ "text": "née ⚔", "list": [1, 2.5, null] });
        let mut awaited: Vec<_> = (0..2)
            .flat_map(|name| {
                [
                    ("pong", json!({ "name": name, "echo": ping })),
                    ("sent", json!({ "name": name, "reply": "ok" })),
                    ("overheard", json!({ "name": name, "from": 1 - name })),
                ]
            })
            .collect();
        eventually("each has heard the others", || {
            assert!(
                node.process.0.try_wait().unwrap().is_none(),
                "{}",
                text(&node.err)
            );
            link.send("ping", ping.clone());
            while let Some((event, payload)) = link.receive() {
                awaited.retain(|(wanted, with)| (*wanted, with) != (&event, &payload));
            }
            awaited.is_empty().then_some(())
        });
    }
}

#[test]
fn a_game_is_played_through_tls_only_if_the_certificate_is_trusted() {
    let desk = Desk::with(&[]);
    let certify = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=relay -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE";
    Said::by(
        Command::new("openssl")
            .args(certify.split(' '))
            .current_dir(desk.path("")),
    )
    .succeeds();
    let (host, join) = desk.serve("base:first-room --listen 127.0.0.1:0 --seconds 1");
    let (join, port) = (
        join.split_once(" --relay").unwrap().0,
        join.rsplit(':').next().unwrap(),
    );
    let mut front = desk.start_command(
        Command::new("node")
            .args(["-e", TLS, port])
            .current_dir(desk.path("")),
    );
    let mut guest = desk.command(&format!("{join} --bot fair --json"));
    guest
        .env(
            "NIGHTFALLS_RELAY_URL",
            format!("https://127.0.0.1:{}", front.first_line()),
        )
        .env("NIGHTFALLS_RELAY_KEY", "any");
    desk.start_command(&mut guest)
        .finish()
        .ends(1, &["can't reach the relay at https://", "certificate"]);
    agreed([
        desk.start_command(guest.env("SSL_CERT_FILE", "cert.pem")),
        host,
    ]);
}
