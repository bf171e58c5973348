//! The bytes at a URL or a path.

use std::error::Error;
use std::io::Read;
use std::sync::mpsc::{RecvTimeoutError, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use content::{Problem, Task};

use crate::install::installer::{InstallProgress, Stage};

/// What a browser would escape in an address that was typed, with all that isn't ASCII.
const AS_TYPED: &percent_encoding::AsciiSet = &percent_encoding::CONTROLS.add(b' ');

enum Piece {
    /// The length that the server promises, if it does.
    Length(Option<u64>),
    Bytes(Vec<u8>),
}

/// Closes its connections when it is dropped, which ends a download that waits on one.
struct Client(ureq::Agent);

impl Drop for Client {
    fn drop(&mut self) {
        self.0.clone().shutdown();
    }
}

pub(crate) fn is_url(place: &str) -> bool {
    place.split_once("://").is_some_and(|(scheme, _)| {
        ["http", "https"]
            .iter()
            .any(|known| known.eq_ignore_ascii_case(scheme))
    })
}

/// Unless there are more than `limit`.
pub(crate) fn fetch(
    place: &str,
    limit: u64,
    progress: &InstallProgress,
) -> Result<Vec<u8>, Problem> {
    if !is_url(place) {
        return content::read_file(place.as_ref(), limit);
    }
    let failed = |reason: &str| Problem::error(format!("can't download `{place}`: {reason}"));
    let url = percent_encoding::utf8_percent_encode(place, AS_TYPED).to_string();
    let patience = progress.patience;
    let client = Client(agent_config(&url, patience).build().new_agent());
    // On a thread, so that this one can give up at any moment.
    let ((send, pieces), agent) = (sync_channel(4), client.0.clone());
    let mut task = Task::spawn("a download", move || {
        download(&agent, &url, &send).map_err(|error| error.to_string())
    });
    let (mut bytes, mut length) = (Vec::new(), None);
    let (began, mut heard) = (Instant::now(), Instant::now());
    loop {
        if (progress.is_cancelled)() {
            return Err(failed("it was cancelled"));
        }
        match pieces.recv_timeout(InstallProgress::BETWEEN_CHECKS) {
            Ok(Piece::Length(promised)) => length = promised,
            Ok(Piece::Bytes(more)) => bytes.extend(more),
            Err(RecvTimeoutError::Timeout) if heard.elapsed() < patience => continue,
            Err(RecvTimeoutError::Timeout) => {
                let seconds = patience.as_secs_f32();
                let reason = format!("it timed out, with nothing sent for {seconds} seconds");
                return Err(failed(&reason));
            }
            Err(RecvTimeoutError::Disconnected) => {
                return match task.wait().transpose()? {
                    Some(Err(reason)) => Err(failed(&reason)),
                    _ => Ok(bytes),
                };
            }
        }
        heard = Instant::now();
        let done = bytes.len() as u64;
        if length.unwrap_or(0).max(done) > limit {
            let reason = format!("it is larger than the limit of {limit} bytes");
            return Err(failed(&reason));
        }
        if began.elapsed() > patience.saturating_mul(4) && done / 1000 < began.elapsed().as_secs() {
            return Err(failed("it is coming at less than 1 KB a second"));
        }
        (progress.tell)(Stage::Downloading {
            place,
            done,
            length,
        });
    }
}

pub(crate) fn is_loopback(url: &str) -> bool {
    url.parse::<ureq::http::Uri>()
        .is_ok_and(|uri| matches!(uri.host(), Some("localhost" | "127.0.0.1" | "[::1]")))
}

pub(crate) fn agent_config(
    url: &str,
    patience: Duration,
) -> ureq::config::ConfigBuilder<ureq::typestate::AgentScope> {
    // A shutdown doesn't interrupt these two steps, so they need limits of their own.
    let config = ureq::Agent::config_builder()
        .timeout_resolve(Some(patience * 2))
        .timeout_connect(Some(patience * 2))
        .user_agent(concat!("nightfalls/", env!("CARGO_PKG_VERSION")));
    // A proxy's own loopback is not this machine's.
    if is_loopback(url) {
        config.proxy(None)
    } else {
        config
    }
}

fn download(
    agent: &ureq::Agent,
    url: &str,
    send: &SyncSender<Piece>,
) -> Result<(), Box<dyn Error>> {
    let mut response = agent.get(url).call()?;
    send.send(Piece::Length(response.body().content_length()))?;
    let (mut reader, mut buffer) = (response.body_mut().as_reader(), vec![0; 64 << 10]);
    loop {
        match reader
            .read(&mut buffer)
            .map_err(|error| format!("the connection was cut: {error}"))?
        {
            0 => return Ok(()),
            count => send.send(Piece::Bytes(buffer[..count].into()))?,
        }
    }
}
