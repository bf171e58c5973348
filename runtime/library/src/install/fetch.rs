//! The bytes at a URL or a path.

use std::io::Read;
use std::time::{Duration, Instant};

use std::sync::mpsc::{RecvTimeoutError, SyncSender, sync_channel};

use content::Problem;

use super::installer::Stage;

/// What a browser would escape in an address that was typed, with all that isn't ASCII.
const AS_TYPED: &percent_encoding::AsciiSet = &percent_encoding::CONTROLS.add(b' ');

enum Piece {
    /// The length that the server promises, if it does.
    Length(Option<u64>),
    Bytes(Vec<u8>),
    End,
}

pub(super) fn is_url(place: &str) -> bool {
    place.split_once("://").is_some_and(|(scheme, _)| {
        ["http", "https"]
            .iter()
            .any(|known| known.eq_ignore_ascii_case(scheme))
    })
}

/// Unless there are more than `limit`.
pub(super) fn fetch(
    place: &str,
    limit: u64,
    patience: Duration,
    tell: &dyn Fn(Stage),
) -> Result<Vec<u8>, Problem> {
    if !is_url(place) {
        return content::read_file(place.as_ref(), limit);
    }
    let failed = |reason: String| Problem::error(format!("can't download `{place}`: {reason}"));
    // On a thread, since the library can time a whole download but not a silence within one.
    let ((send, pieces), url) = (
        sync_channel(4),
        percent_encoding::utf8_percent_encode(place, AS_TYPED).to_string(),
    );
    std::thread::spawn(move || {
        download(&url, &send).or_else(|reason| send.send(Err(reason.to_string())))
    });
    let (mut bytes, mut length, began) = (Vec::new(), None, Instant::now());
    loop {
        let piece = pieces.recv_timeout(patience).map_err(|error| match error {
            RecvTimeoutError::Timeout => failed(format!(
                "it timed out, with nothing sent for {} seconds",
                patience.as_secs_f32()
            )),
            RecvTimeoutError::Disconnected => failed("the connection was lost".into()),
        });
        match piece?.map_err(failed)? {
            Piece::Length(promised) => length = promised,
            Piece::Bytes(more) => bytes.extend(more),
            Piece::End => return Ok(bytes),
        }
        let done = bytes.len() as u64;
        if length.unwrap_or(0).max(done) > limit {
            return Err(failed(format!(
                "it is larger than the {limit} bytes that it may be"
            )));
        }
        if began.elapsed() > patience.saturating_mul(4) && done / 1000 < began.elapsed().as_secs() {
            return Err(failed("it is coming at less than 1 KB a second".into()));
        }
        tell(Stage::Downloading {
            place,
            done,
            length,
        });
    }
}

fn download(
    url: &str,
    send: &SyncSender<Result<Piece, String>>,
) -> Result<(), Box<dyn std::error::Error>> {
    let mut config =
        ureq::Agent::config_builder().user_agent(concat!("nightfalls/", env!("CARGO_PKG_VERSION")));
    // A proxy's own loopback is not this machine's.
    if matches!(
        url.parse::<ureq::http::Uri>()?.host(),
        Some("localhost" | "127.0.0.1" | "[::1]")
    ) {
        config = config.proxy(None);
    }
    let mut response = config.build().new_agent().get(url).call()?;
    send.send(Ok(Piece::Length(response.body().content_length())))?;
    let (mut reader, mut buffer) = (response.body_mut().as_reader(), vec![0; 64 << 10]);
    loop {
        match reader
            .read(&mut buffer)
            .map_err(|error| format!("the connection was cut: {error}"))?
        {
            0 => return Ok(send.send(Ok(Piece::End))?),
            count => send.send(Ok(Piece::Bytes(buffer[..count].into())))?,
        }
    }
}
