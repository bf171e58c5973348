//! The chasers in Luanti's server, which listens on loopback alone.

use std::error::Error;
use std::io::{BufRead, BufReader};
use std::net::UdpSocket;
use std::process::{Command, Stdio};
use std::time::Duration;

const PATIENCE: Duration = Duration::from_secs(180);

/// The processor time of one server step with `count` of them, in seconds.
pub fn step_seconds(count: usize) -> Result<f64, Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let port = UdpSocket::bind("127.0.0.1:0")?.local_addr()?.port();
    let settings = [
        &format!("chasers = {count}"),
        &format!("port = {port}"),
        "bind_address = 127.0.0.1",
        "ipv6_server = false",
        "server_announce = false",
        "mg_name = singlenode",
        // Or it would sleep between steps, and delete entities from a crowded block.
        "dedicated_server_step = 0.001",
        "max_objects_per_block = 65535",
    ];
    for (name, text) in [
        ("settings.conf", &*settings.join("\n")),
        ("world/world.mt", "gameid = chasers\nbackend = dummy\n"),
        ("world/game/game.conf", "title = Chasers\n"),
        (
            "world/game/mods/chasers/init.lua",
            include_str!("chasers.lua"),
        ),
    ] {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.with_file_name(""))?;
        std::fs::write(path, text)?;
    }
    let mut server = Command::new("minetestserver")
        .args([
            "--world",
            "world",
            "--config",
            "settings.conf",
            "--logfile",
            "",
        ])
        .current_dir(folder.path())
        .env("HOME", folder.path())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .map_err(|error| {
            format!("can't run `minetestserver`, which `script/bench` sets up: {error}")
        })?;

    let (send, answer) = std::sync::mpsc::channel();
    let lines = BufReader::new(server.stdout.take().ok_or("no pipe")?).lines();
    std::thread::spawn(move || {
        send.send(
            lines
                .map_while(Result::ok)
                .find(|line| line.starts_with("TIMED")),
        )
    });
    let line = answer.recv_timeout(PATIENCE);
    server.kill().and_then(|()| server.wait())?;
    let line = line?.ok_or("Luanti ended without a result")?;
    match line
        .split(' ')
        .filter_map(|word| word.parse().ok())
        .collect::<Vec<f64>>()[..]
    {
        [seconds, stepped] if stepped == count as f64 => Ok(seconds),
        _ => Err(format!("Luanti didn't step all {count} chasers: {line}").into()),
    }
}
