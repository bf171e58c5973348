//! Against a real HTTP server on loopback.

use std::cell::Cell;
use std::io::{BufRead, BufReader, Read};
use std::net::{TcpListener, TcpStream};

use crate::*;

/// Serves `folder` under `/ok/`, and under other names serves it wrongly. Gives its URL.
fn serve(folder: PathBuf) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let folder = folder.clone();
            std::thread::spawn(move || answer(stream, &folder));
        }
    });
    url
}

fn answer(mut stream: TcpStream, folder: &Path) -> std::io::Result<()> {
    let head: Vec<_> = BufReader::new(&stream)
        .lines()
        .map_while(Result::ok)
        .take_while(|line| !line.is_empty())
        .collect();
    let (manner, name) = head[0].split(' ').nth(1).unwrap()[1..]
        .split_once('/')
        .unwrap();
    let Ok(mut body) = std::fs::read(folder.join(name.replace("%20", " "))) else {
        return stream.write_all(b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n");
    };
    let mut length = body.len();
    match manner {
        "moved" => {
            return write!(
                stream,
                "HTTP/1.1 302 Found\r\nLocation: /ok/{name}\r\nConnection: close\r\nContent-Length: 0\r\n\r\n"
            );
        }
        _ if name == "index.json" => {}
        "cut" | "stalled" => body.truncate(length / 2),
        "tampered" => body[length / 2] ^= 1,
        "huge" => length = 1 << 40,
        _ => {}
    }
    write!(
        stream,
        "HTTP/1.1 200 OK\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n"
    )?;
    stream.write_all(&body)?;
    if manner == "stalled" && name != "index.json" {
        _ = stream.read(&mut [0])?;
    }
    Ok(())
}

fn publisher() -> (Player, String) {
    let publisher = Player::with_index(&[
        ("lib 1.0.0", ""),
        ("app 1.0.0", r#"depends: { "lib": "1" }"#),
    ]);
    let url = serve(publisher.path("index"));
    (publisher, url)
}

fn installs_from(
    player: &Player,
    index: &str,
    patience: Duration,
    tell: &dyn Fn(Stage),
) -> Result<(), String> {
    let progress = InstallProgress {
        patience,
        ..patient(tell)
    };
    sitting(player.0.path(), progress, |installer, problems| {
        installer.extra_indexes = vec![index.into()];
        let plan = installer.plan_install(&words("app"), problems)?;
        problems.note(installer.apply(plan))
    })
}

#[test]
fn a_mod_comes_from_a_remote_index_through_redirects_with_its_progress_told() {
    let (_publisher, url) = publisher();
    for index in ["ok", "moved/", "ok/index.json"] {
        let (player, finished) = (Player::with_index(&[]), Cell::new(0));
        let tell = |stage: Stage| {
            finished.set(finished.get() + usize::from(matches!(stage, Stage::Downloading { done, length, .. } if Some(done) == length)))
        };
        installs_from(
            &player,
            &format!("{url}/{index}"),
            Duration::from_secs(120),
            &tell,
        )
        .unwrap();
        player.has("lib 1.0.0, app 1.0.0");
        assert_eq!(finished.get(), 3);
    }
}

#[test]
fn a_download_that_goes_wrong_says_how_and_changes_nothing() {
    let ((publisher, url), player) = (publisher(), Player::with_index(&[]));
    for (manner, reason) in [
        ("cut", "the connection was cut"),
        ("tampered", "SHA-256 hash is wrong"),
        ("huge", "it is larger than"),
        ("stalled", "timed out"),
    ] {
        let patience = Duration::from_secs(if manner == "stalled" { 3 } else { 120 });
        is_refused(
            installs_from(&player, &format!("{url}/{manner}"), patience, &|_| ()),
            &[reason],
        );
    }
    std::fs::remove_file(publisher.path("index/lib 1.0.0.zip")).unwrap();
    is_refused(
        installs_from(
            &player,
            &format!("{url}/ok"),
            Duration::from_secs(120),
            &|_| (),
        ),
        &["404"],
    );
    is_refused(
        player.installs(&format!("{url}/ok/index.json")),
        &["can't be read as a zip"],
    );
    player.has("");
    assert_eq!(player.folders_of("app").len(), 0);
}

#[test]
fn a_mod_from_a_url_is_updated_from_there_and_an_index_out_of_reach_holds_up_nothing() {
    let ((publisher, url), player) = (publisher(), Player::with_index(&[]));
    let publish = |release| {
        std::fs::write(publisher.path("index/latest.zip"), zip_of(release, "", &[])).unwrap()
    };
    std::fs::remove_dir_all(player.path("index")).unwrap();
    publish("solo 1.0.0");
    player.installs(&format!("{url}/moved/latest.zip")).unwrap();
    publish("solo 1.1.0");
    player.updates().unwrap();
    player.has("solo 1.1.0");
}

/// Installs from a server that sends `head` and then a byte whenever `trickles`. Gives the reason
/// for the failure, once the server has seen the connection closed.
fn given_up(head: &'static str, trickles: bool, progress: InstallProgress) -> Result<(), String> {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/mod.zip", listener.local_addr().unwrap());
    let server = std::thread::spawn(move || {
        let mut stream = listener.accept().unwrap().0;
        stream.write_all(head.as_bytes()).unwrap();
        while trickles && stream.write_all(b"x").is_ok() {
            std::thread::sleep(Duration::from_millis(20));
        }
        stream
            .set_read_timeout(Some(Duration::from_secs(120)))
            .unwrap();
        let end = stream
            .read_to_end(&mut Vec::new())
            .map_err(|error| error.kind());
        assert!(
            end != Err(std::io::ErrorKind::WouldBlock),
            "it is still open"
        );
    });
    let home = tempfile::tempdir().unwrap();
    let outcome = sitting(home.path(), progress, |installer, problems| {
        installer.plan_install(&[url], problems).map(drop)
    });
    server.join().unwrap();
    outcome
}

const HEAD: &str = "HTTP/1.1 200 OK\r\nContent-Length: 1000000\r\n\r\n";

#[test]
fn a_download_that_times_out_closes_its_connection() {
    for head in ["", HEAD] {
        let progress = InstallProgress {
            patience: Duration::from_millis(500),
            ..InstallProgress::default()
        };
        is_refused(given_up(head, false, progress), &["timed out"]);
    }
}

#[test]
fn a_download_that_trickles_can_be_cancelled() {
    let bytes = Cell::new(0);
    let tell = |stage: Stage| {
        if let Stage::Downloading { done, .. } = stage {
            bytes.set(done);
        }
    };
    let progress = InstallProgress {
        is_cancelled: &|| bytes.get() >= 3,
        ..patient(&tell)
    };
    is_refused(given_up(HEAD, true, progress), &["cancelled"]);
}

#[test]
fn a_wait_for_another_install_can_be_cancelled() {
    let player = Player::with_index(&[]);
    let waited = player.does(|_, _| {
        let progress = InstallProgress {
            is_cancelled: &|| true,
            ..InstallProgress::default()
        };
        is_refused(
            sitting(player.0.path(), progress, |_, _| Some(())),
            &["cancelled"],
        );
        Some(())
    });
    waited.unwrap();
}

#[test]
fn a_download_over_tls_gets_as_far_as_the_handshake() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("https://{}/mod.zip", listener.local_addr().unwrap());
    let server = std::thread::spawn(move || {
        let mut first = [0];
        listener.accept().unwrap().0.read_exact(&mut first).unwrap();
        first[0]
    });
    is_refused(Player::with_index(&[]).installs(&url), &["can't download"]);
    assert_eq!(server.join().unwrap(), 22, "a handshake's record begins so");
}

#[test]
fn an_exported_profile_has_a_mods_url_but_not_its_password() {
    let ((_publisher, url), player) = (publisher(), Player::with_index(&[]));
    let secret = url.replace("://", "://me:hunter2@");
    player
        .installs(&format!("{secret}/ok/lib%201.0.0.zip"))
        .unwrap();
    let file = player.path("profile.ron");
    (player.does(|installer, problems| problems.note(installer.export_profile(&file)))).unwrap();
    let text = std::fs::read_to_string(file).unwrap();
    assert!(text.contains(&url) && !text.contains("hunter2"), "{text}");
}
