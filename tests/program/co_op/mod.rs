//! Co-op between separate processes, on loopback.

mod games;
mod lending;
mod proxy;
mod refusals;
mod supabase;
#[cfg(all(feature = "view", target_os = "linux"))]
mod windows;

use crate::background::{Background, text};
use crate::*;

impl Desk {
    /// And its address.
    fn relay(&self) -> (Background, String) {
        let mut relay = self.start("relay --listen 127.0.0.1:0");
        let address = relay.first_line().split('/').nth(2).unwrap().to_owned();
        (relay, address)
    }

    /// And the arguments that join it.
    fn serve(&self, arguments: &str) -> (Background, String) {
        let mut host = self.start(&format!("serve --json {arguments}"));
        let invitation: Value = serde_json::from_str(&host.first_line()).unwrap();
        let [code, relay] = ["code", "relay"].map(|name| invitation[name].as_str().unwrap());
        (
            host,
            format!("join {} --relay {relay}", code.to_lowercase()),
        )
    }
}

/// Waits for them all to succeed and to have ended with the same world, and gives the first's report.
#[track_caller]
fn agreed<const N: usize>(programs: [Background; N]) -> Value {
    let said = programs.map(Background::finish);
    let all: String = said.iter().map(|said| said.err.as_str()).collect();
    assert!(
        said.iter().all(|said| said.code == Some(0)) && !all.contains("warning"),
        "{all}"
    );
    let reports =
        said.map(|said| serde_json::from_str::<Value>(said.out.lines().last().unwrap()).unwrap());
    for field in ["ticks", "outcome", "players", "objects", "values", "flags"] {
        assert!(!reports[0][field].is_null());
        reports
            .iter()
            .for_each(|report| assert_eq!(report[field], reports[0][field], "{field}"));
    }
    reports[0].clone()
}
