//! `nightfalls relay`

use std::net::SocketAddr;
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

pub fn address(typed: &str) -> Result<SocketAddr, String> {
    crate::arguments::address(typed, net::USUAL_PORT)
}
