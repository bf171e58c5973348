//! What a hub takes, refuses and keeps.

use std::io::{Read, Write};

use super::*;

impl Hub {
    /// The status, and the word for the refusal.
    fn post(&self, body: &[u8], signature: &str) -> (u16, String) {
        let signature =
            percent_encoding::utf8_percent_encode(signature, percent_encoding::NON_ALPHANUMERIC)
                .to_string();
        let mut response = Self::agent()
            .post(format!("{}/api/mods", self.url))
            .header("x-signature", signature)
            .send(body)
            .unwrap();
        let answer: Value =
            serde_json::from_str(&response.body_mut().read_to_string().unwrap()).unwrap();
        (
            response.status().as_u16(),
            answer["refusal"].as_str().unwrap_or_default().into(),
        )
    }

    /// The whole answer to a request with no body, which no client would tidy.
    fn raw(&self, head: &str) -> String {
        let mut stream =
            std::net::TcpStream::connect(self.url.trim_start_matches("http://")).unwrap();
        write!(stream, "{head}\r\nHost: hub\r\nConnection: close\r\n\r\n").unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        answer
    }
}

#[test]
fn each_bad_upload_gets_its_own_refusal_and_changes_nothing() {
    let (hub, author, thief) = (
        Hub::begin("--max-size 1 --uploads-per-hour 8"),
        Desk::of_an_author(),
        Desk::of_an_author(),
    );
    assert!(hub.url.starts_with("http://127.0.0.1:"));
    hub.takes(&author).ends(0, &["Made your key"]);
    assert!(hub.takes(&author).succeeds().out.contains("already"));
    let before = hub.files();

    thief.set_version("2.0.0");
    hub.takes(&thief)
        .ends(1, &["`hall` belongs to someone else"]);
    thief
        .run(&format!("mod withdraw hall@1.0.0 --from {}", hub.url))
        .ends(1, &["belongs to someone else"]);
    author.write("hall/README.md", "Changed");
    hub.takes(&author)
        .ends(1, &["never changes", "raise the `version`"]);
    author.set_version("1.1.0");
    author.run("mod pack hall --out good.zip").succeeds();
    let (zip, signature) = (author.bytes("good.zip"), author.read("good.zip.minisig"));
    assert_eq!(hub.post(&zip, ""), (401, "unsigned".into()));
    assert_eq!(
        hub.post(&[&zip[..], &[0]].concat(), &signature),
        (400, "altered".into())
    );
    let answer = hub.raw("POST /api/mods HTTP/1.1\r\nContent-Length: 1048577");
    assert!(
        answer.starts_with("HTTP/1.1 413") && answer.contains("too-large"),
        "{answer}"
    );

    // It passes its author's check, since they have what it needs.
    author.write(
        "other/mod.ron",
        r#"(id: "other", name: "", version: "1.0.0", api: "1.0")"#,
    );
    author.edit(
        "hall/mod.ron",
        r#""base": "1""#,
        r#""base": "1", "other": "1""#,
    );
    let refusal = author
        .run(&format!("mod publish hall --mod other --to {}", hub.url))
        .ends(1, &["refused it", "other"])
        .err;
    assert!(
        !refusal.contains("/tmp") && !refusal.contains(hub.desk.path("").to_str().unwrap()),
        "{refusal}"
    );
    author.write("junk.zip", "no zip");
    author
        .run(&format!("mod publish junk.zip --to {}", hub.url))
        .ends(1, &["can't be read as a zip"]);
    assert_eq!(hub.post(&zip, &signature), (429, "too-frequent".into()));
    assert!(hub.files() == before);
}

#[test]
fn only_the_index_and_its_site_are_served() {
    let hub = Hub::begin("");
    hub.desk.write("hub/notes.txt", "secret");
    hub.desk.write("secret.zip", "secret");
    for path in [
        "/.hub/hub.json",
        "/notes.txt",
        "/../secret.zip",
        "/%2e%2e/secret.zip",
        "/records/..%2f.hub%2fhub.json",
        "//etc/passwd",
        "/pages",
    ] {
        assert!(
            hub.raw(&format!("GET {path} HTTP/1.1"))
                .starts_with("HTTP/1.1 404"),
            "{path}"
        );
    }
    assert!(hub.get("").1.contains("<html") && hub.listed().is_empty());
}

#[test]
fn an_upload_that_needs_too_much_time_or_memory_is_refused_and_the_hub_goes_on() {
    let author = Desk::of_an_author();
    let hub = Hub::begin("--vet-memory 8");
    hub.takes(&author).ends(1, &["8.0 MiB of memory"]);
    assert!(hub.listed().is_empty());

    // Fifty minutes with forty foes take far more than a second to replay.
    author.edit(
        "hall/rooms/hall.ron",
        "objects: [",
        &format!(
            "objects: [{}",
            String::from_iter((0..40).map(|number| format!(
                r#"(id: "f{number}", kind: "base:ghoul", at: ({}, 0, 90)),"#,
                number * 2
            )))
        ),
    );
    author.write("idle.ron", "[Wait(3000)]");
    author.run("mod pack hall --out slow.zip").succeeds();
    let hub = Hub::begin("");
    hub.takes(&author).succeeds();
    author
        .run("run hall:hall --mod hall --script idle.ron --record long.replay")
        .succeeds();
    drop(hub.program);
    let hub = Hub::at(hub.desk, "--vet-seconds 1");
    author
        .run(&format!("submit long.replay --to {}", hub.url))
        .ends(1, &["limit of 1 s"]);
    assert_eq!(hub.listed(), ["hall 1.0.0"]);
}

#[test]
fn an_author_withdraws_a_version_and_hands_their_mods_to_a_new_key() {
    let (hub, author, stolen) = (Hub::begin(""), Desk::of_an_author(), Desk::of_an_author());
    hub.takes(&author).succeeds();
    author
        .run(&format!(
            "mod key backup {}",
            stolen.path("key.ron").display()
        ))
        .succeeds();
    author.run("mod key replace").succeeds();
    author.set_version("1.1.0");
    hub.takes(&author).succeeds();
    stolen.run("mod key restore key.ron").succeeds();
    stolen.set_version("6.0.0");
    hub.takes(&stolen).ends(1, &["replaced by a successor"]);
    stolen.run("mod key replace").succeeds();
    hub.takes(&stolen).ends(1, &["replaced by a successor"]);

    author
        .run(&format!("mod withdraw hall@1.1.0 --from {}", hub.url))
        .succeeds();
    assert_eq!(
        (hub.listed(), hub.get("hall-1.1.0.zip").0),
        (vec!["hall 1.0.0".into()], 404)
    );
    hub.takes(&author).ends(1, &["has been published"]);
}

#[test]
fn the_operator_removes_a_mod_and_blocks_a_key_while_the_hub_runs() {
    let (hub, author) = (Hub::begin(""), Desk::of_an_author());
    hub.takes(&author).succeeds();
    let key = author.key();
    hub.desk.run("hub hub --remove hal").ends(1, &["hall"]);
    hub.desk
        .run("hub elsewhere --remove hall")
        .ends(1, &["not a hub's folder"]);
    assert!(
        hub.desk
            .run("hub hub --remove hall")
            .succeeds()
            .out
            .contains(&key)
    );
    assert_eq!(
        (
            hub.listed().len(),
            hub.get("pages/hall.html").0,
            hub.get("hall-1.0.0.zip").0
        ),
        (0, 404, 404)
    );
    author.set_version("1.1.0");
    hub.takes(&author).ends(1, &["operator has removed"]);

    author.edit("hall/mod.ron", r#""hall""#, r#""hall-again""#);
    hub.desk.run(&format!("hub hub --block {key}")).succeeds();
    author.run("mod key replace").succeeds();
    hub.takes(&author).ends(1, &["blocked your key"]);
    hub.desk.run(&format!("hub hub --unblock {key}")).succeeds();
    hub.takes(&author).succeeds();
    assert_eq!(hub.listed(), ["hall-again 1.1.0"]);
}

#[test]
fn a_hub_takes_in_an_index_and_no_upload_can_claim_its_unsigned_mods() {
    let (operator, author) = (Desk::of_an_author(), Desk::of_an_author());
    operator.run("mod pack hall --out hub/").succeeds();
    operator.run("mod index hub").succeeds();
    let hub = Hub::at(operator, "");
    author.set_version("2.0.0");
    hub.takes(&author).ends(1, &["belongs to someone else"]);
    assert_eq!(hub.listed(), ["hall 1.0.0"]);
    hub.desk.run("mod index hub").ends(1, &["a hub's folder"]);
}

/// A file that is replaced in one step is either as it was or as it will be, so these are all the states that a kill can leave.
#[test]
fn a_kill_after_any_of_a_publishs_writes_leaves_an_index_that_installs_and_a_hub_that_goes_on() {
    let (mut hub, author) = (Hub::begin("--uploads-per-hour 999"), Desk::of_an_author());
    hub.takes(&author).succeeds();
    let before = hub.files();
    author.set_version("1.1.0");
    author.run("mod pack hall --out next.zip").succeeds();
    let publishes = |hub: &Hub| {
        author
            .run(&format!("mod publish next.zip --to {}", hub.url))
            .succeeds()
    };
    publishes(&hub);
    let after = hub.files();
    let mut written = Vec::from_iter(
        after
            .keys()
            .filter(|file| before.get(*file) != after.get(*file)),
    );
    written.sort_by_key(|file| file.metadata().unwrap().modified().unwrap());
    assert!(written.len() >= 6, "{written:?}");
    for count in 0..written.len() {
        for file in hub.files().keys() {
            std::fs::remove_file(file).unwrap();
        }
        for (file, bytes) in before
            .iter()
            .chain(written[..count].iter().map(|file| (*file, &after[*file])))
        {
            std::fs::write(file, bytes).unwrap();
        }
        let said = hub
            .desk
            .run("mod install hall --index hub --dry-run")
            .succeeds();
        assert_eq!(said.err, "");
        hub = hub.again();
        publishes(&hub);
        assert_eq!(hub.listed(), ["hall 1.0.0", "hall 1.1.0"]);
        assert!(hub.get("pages/hall.html").1.contains("1.1.0"));
    }
}

#[test]
fn a_built_in_mods_id_is_refused_even_for_a_mod_from_before_it_was_built_in() {
    let manifest = r#"(id: "keep", name: "Mine", version: "2.0.0", api: "1.0")"#;
    let (hub, author) = (Hub::begin(""), Desk::with(&[("keep/mod.ron", manifest)]));
    author
        .run(&format!("mod publish keep --to {}", hub.url))
        .ends(1, &["refused it", "already has a mod called `keep`"]);
}
