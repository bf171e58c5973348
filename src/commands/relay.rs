//! `nightfalls relay`

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::Duration;

use content::Problems;

use crate::terminal::{interrupt, printing};

#[derive(clap::Args)]
pub struct Relay {
    /// Where to listen: 0.0.0.0:4000 lets other computers in, and port 0 is any that is free
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:4000", value_parser = address)]
    listen: SocketAddr,
}

impl Relay {
    pub fn run(self, problems: &mut Problems) -> Option<()> {
        problems.note(interrupt::catch())?;
        let relay =
            problems.note(net::Relay::start(self.listen).map_err(|error| error.problem()))?;
        problems.note(printing::result(&format!(
            "listening at ws://{}/realtime/v1",
            relay.address()
        )))?;
        while !interrupt::has_come() {
            std::thread::sleep(Duration::from_millis(100));
        }
        Some(())
    }
}

/// With no port it is the usual one, and with a port alone it is on this computer.
pub fn address(typed: &str) -> Result<SocketAddr, &'static str> {
    let typed = typed.trim().replace("localhost", "127.0.0.1");
    let ip = || {
        typed
            .parse::<IpAddr>()
            .map(|ip| (ip, net::USUAL_PORT).into())
    };
    let port = || {
        typed
            .parse::<u16>()
            .map(|port| (Ipv4Addr::LOCALHOST, port).into())
    };
    (typed.parse().ok().or(ip().ok()).or(port().ok()))
        .ok_or("expected an IP address and a port, such as 127.0.0.1:4000")
}
