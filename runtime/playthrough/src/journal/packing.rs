//! The shell that replays and saves share: a line that says what the file is and its format, and
//! then gzip members that hold CBOR. Each member carries its own checksum.

use std::io::{ErrorKind, Read, Write};

use ciborium_ll::{Decoder, Header};
use content::{Problem, limits};
use flate2::Compression;
use serde::Serialize;

const GAME: &str = "Night Falls";

#[derive(Clone, Copy)]
pub(crate) struct Format {
    pub what: &'static str,
    /// The one that is written. Every earlier one is read too.
    pub version: u32,
}

pub(crate) const REPLAY: Format = Format {
    what: "replay",
    version: 2,
};
pub(crate) const SAVE: Format = Format {
    what: "save",
    version: 2,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UnpackError {
    Cut,
    Damaged,
    TooLarge,
}

impl Format {
    pub fn heading(self) -> Vec<u8> {
        format!("{GAME} {} {}\n", self.what, self.version).into()
    }

    /// What follows the heading. `shown` is the file's name, for messages.
    pub fn body<'a>(self, bytes: &'a [u8], shown: &str) -> Result<&'a [u8], Problem> {
        let Self { what, version } = self;
        if (1..=version).any(|version| Self { what, version }.heading().starts_with(bytes)) {
            return Ok(&[]);
        }
        let heading = bytes
            .split(|byte| *byte == b'\n')
            .next()
            .unwrap_or_default();
        let words = str::from_utf8(heading)
            .ok()
            .and_then(|line| line.strip_prefix(GAME)?.trim_start().split_once(' '));
        let reason = match words.map(|(sort, number)| (sort, number.parse::<u32>())) {
            Some((sort, Ok(number))) if sort == what && (1..=version).contains(&number) => {
                return Ok(bytes.get(heading.len() + 1..).unwrap_or_default());
            }
            Some((sort, Ok(number))) if sort == what && number > version => {
                let message = format!(
                    "`{shown}` is a {what} in format {number}, from a newer release; this one reads up to format {version}"
                );
                return Err(Problem::error(message).help("update Night Falls to open it"));
            }
            Some((sort, _)) if sort == what => "is damaged in its first line".into(),
            Some((sort, _)) if sort == SAVE.what => {
                "is a save, not a replay; `nightfalls play --load` opens it".into()
            }
            Some((sort, _)) if sort == REPLAY.what => {
                "is a replay, not a save; `nightfalls replay` opens it".into()
            }
            _ => format!("is not a {what} of this game's"),
        };
        Err(Problem::error(format!("`{shown}` {reason}")))
    }
}

/// One member, of `values` in turn.
pub(crate) fn pack<T: Serialize>(values: impl IntoIterator<Item = T>) -> Vec<u8> {
    let mut plain = Vec::new();
    for value in values {
        ciborium::into_writer(&value, &mut plain).expect("plain values can be written");
    }
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), Compression::new(2));
    let packed = packer.write_all(&plain).and_then(|()| packer.finish());
    packed.expect("memory takes any bytes")
}

/// Takes one member off the front of `rest`. With a flaw, it gives as much as could be read.
pub(crate) fn unpack(rest: &mut &[u8], most: u64) -> (Vec<u8>, Option<UnpackError>) {
    let mut plain = Vec::new();
    let read = flate2::bufread::GzDecoder::new(rest)
        .take(most + 1)
        .read_to_end(&mut plain);
    let flaw = match read {
        Ok(count) if count as u64 <= most => None,
        Ok(_) => Some(UnpackError::TooLarge),
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => Some(UnpackError::Cut),
        Err(_) => Some(UnpackError::Damaged),
    };
    (plain, flaw)
}

/// As `unpack`, for a member that is one value.
pub(crate) fn unpack_one<T: serde::de::DeserializeOwned>(
    rest: &mut &[u8],
) -> Result<T, UnpackError> {
    match unpack(rest, limits::RECORD_BYTES) {
        (plain, None) if heads(&plain).nth(limits::RECORD_VALUES).is_some() => {
            Err(UnpackError::TooLarge)
        }
        (plain, None) => ciborium::from_reader(plain.as_slice()).map_err(|_| UnpackError::Damaged),
        (_, Some(flaw)) => Err(flaw),
    }
}

/// One for each value in `plain`. A value of one byte can take dozens once it is read.
fn heads(mut plain: &[u8]) -> impl Iterator<Item = ()> {
    std::iter::from_fn(move || {
        if let Header::Bytes(Some(length)) | Header::Text(Some(length)) =
            Decoder::from(&mut plain).pull().ok()?
        {
            plain = plain.get(length..)?;
        }
        Some(())
    })
}

impl UnpackError {
    pub fn too_large() -> String {
        format!(
            "unpacks to more than the limit of {} MiB or {} values",
            limits::RECORD_BYTES >> 20,
            limits::RECORD_VALUES
        )
    }
}
