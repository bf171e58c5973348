//! Each reason that a game can't be hosted or joined, in its own words.

use std::io::{Read, Write};
use std::net::TcpListener;

use super::*;

const KEY: &str = "sb_publishable_hush";

#[test]
fn a_bad_code_a_wrong_code_and_no_relay() {
    let desk = Desk::with(&[]);
    let (relay, address) = desk.relay();
    let join = |code| desk.run(&format!("join {code} --relay {address} --bot fair"));
    join("k7m2q").ends(1, &["6 characters"]);
    join("k7m2q5").ends(1, &["no one is hosting with the code K7M2Q5"]);
    desk.run(&format!("relay --listen {address}"))
        .ends(1, &["can't listen on", &address]);
    desk.run("relay --listen nowhere")
        .ends(2, &["127.0.0.1:4000"]);
    desk.run(&format!("join k7m2q5 --relay {address}"))
        .ends(1, &["--bot"]);
    drop(relay);
    join("k7m2q5").ends(1, &["can't reach the relay at", &address]);
    desk.run(&format!("serve base:first-room --relay {address}"))
        .ends(1, &["can't reach the relay at"]);
}

#[test]
fn a_rejected_key_is_named_but_never_shown_and_goes_to_no_other_relay() {
    let [own, other] = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
    let settings = format!(
        "\u{feff}(format: 1, url: \"http://{}\",\r\n key: \" {KEY} \")",
        own.local_addr().unwrap()
    );
    let desk = Desk::with(&[("home/config/co-op.ron", &settings)]);
    let elsewhere = format!(
        "join k7m2q5 --bot fair --relay {}",
        other.local_addr().unwrap()
    );
    for (arguments, listener, gets_it) in [
        ("serve base:first-room", &own, true),
        ("join k7m2q5 --bot fair", &own, true),
        (&elsewhere, &other, false),
    ] {
        let program = desk.start_command(desk.command(arguments).env("RUST_LOG", "trace"));
        let (mut stream, mut request) = (listener.accept().unwrap().0, [0; 1000]);
        let length = stream.read(&mut request).unwrap();
        assert_eq!(
            String::from_utf8_lossy(&request[..length]).contains("hush&"),
            gets_it
        );
        stream
            .write_all(b"HTTP/1.1 401 Unauthorized\r\n\r\n")
            .unwrap();
        let said = program.finish().ends(1, &["rejected the key"]);
        assert!(!(said.out + &said.err).contains("hush"));
    }
    desk.write(
        "home/config/co-op.ron",
        &format!("(format: 1, key: {KEY}\")"),
    );
    drop(other);
    assert!(
        !desk
            .run(&elsewhere)
            .ends(1, &["co-op.ron:1:", "is ignored"])
            .err
            .contains("hush")
    );
}

#[test]
fn a_fifth_player_is_told_that_the_room_is_full() {
    let desk = Desk::with(&[("idle.ron", "[]")]);
    let (host, join) = desk.serve("base:first-room --listen 127.0.0.1:0 --script idle.ron");
    let join = format!("{join} --seconds 600");
    let _guests = [(); 3].map(|()| desk.start(&join));
    (2..=4).for_each(|number| host.says(&format!("Player {number} has joined")));
    desk.run(&join).ends(1, &["that room is full"]);
}

#[test]
fn a_guest_is_told_which_mods_differ_and_joins_once_they_are_installed() {
    let manifest = |id, version| {
        format!(
            r#"(id: "{id}", name: "A mod", version: "{version}", api: "1.0", depends: {{ "base": "1" }})"#
        )
    };
    let tough = r#"[(kind: "base:corruption", props: { "health": 9 })]"#;
    let desk = Desk::with(&[
        ("tough/mod.ron", &manifest("tough", "1.2.0")),
        ("tough/patches.ron", tough),
        ("older/mod.ron", &manifest("tough", "1.1.0")),
        ("edited/mod.ron", &manifest("tough", "1.2.0")),
    ]);
    let (host, join) = desk.serve("base:first-room --listen 127.0.0.1:0 --mod tough --seconds 1");
    let join = format!("{join} --seconds 600 --json");
    desk.run(&join)
        .ends(1, &["`tough` 1.2.0 is missing", "mod install tough@1.2.0"]);
    desk.run(&format!("{join} --mod older"))
        .ends(1, &["`tough` 1.2.0 is 1.1.0 here"]);
    desk.run(&format!("{join} --mod edited"))
        .ends(1, &["`tough` 1.2.0 has different files here"]);
    desk.run("mod install tough").succeeds();
    let report = agreed([desk.start(&join), host]);
    assert!(
        report["objects"]
            .as_array()
            .unwrap()
            .iter()
            .any(|object| object["health"] == 9)
    );
}

#[cfg(unix)]
#[test]
fn a_guests_key_is_private_and_a_later_releases_is_left_as_it_is() {
    use std::os::unix::fs::PermissionsExt;
    let desk = Desk::with(&[("home/config/guest-2.ron", "(format: 1)")]);
    let join = "join K7M2Q5 --relay 127.0.0.1:0 --seconds 1";
    desk.run(join).ends(1, &["can't reach"]);
    for name in ["guest-1.ron", "guest-2.ron"] {
        let facts = desk.path("home/config").join(name).metadata().unwrap();
        assert_eq!(facts.permissions().mode() & 0o777, 0o600);
    }
    const LATER: &str = r#"(format: 2, keys: ["hunter2"])"#;
    desk.write("home/config/guest-1.ron", LATER);
    let said = desk.run(join).ends(1, &["later release"]);
    assert!(!said.err.contains("hunter2"));
    assert_eq!(desk.read("home/config/guest-1.ron"), LATER);
}
