//! The signature that lies beside a zip.

use std::path::Path;

use content::Problem;

use super::download::{fetch, is_url};
use crate::install::installer::InstallProgress;
use crate::signing::key::Signer;
use crate::signing::signature::{Purpose, Signature};

/// Of the zip at a URL or a path, if it has one.
pub(crate) fn signature_of(
    place: &str,
    progress: &InstallProgress,
) -> Result<Option<Signature>, Problem> {
    let beside = format!("{place}.minisig");
    let bytes = match is_url(place) {
        // A web host may answer for a file that it lacks with any status, or with a page.
        true if place.to_lowercase().ends_with(".zip") => {
            fetch(&beside, Signature::MOST_BYTES, progress)
                .ok()
                .filter(|bytes| bytes.starts_with(b"untrusted comment:"))
        }
        false if Path::new(&beside).is_file() => {
            Some(fetch(&beside, content::limits::TEXT_BYTES, progress)?)
        }
        _ => None,
    };
    let parsed = bytes
        .map(|bytes| String::from_utf8_lossy(&bytes).parse())
        .transpose();
    parsed.map_err(|error| Problem::error(format!("`{beside}` can't be used: {error}")))
}

/// Who signed the zip at `place`. A signature that doesn't fit is an error.
pub(crate) fn signer_of(
    zip: &[u8],
    signature: Option<&Signature>,
    place: &str,
) -> Result<Option<Signer>, Problem> {
    let altered = || {
        Problem::error(format!(
            "`{place}` doesn't match its signature, so it has been altered"
        ))
        .help("get the zip and its signature again from the author")
    };
    signature
        .map(|signature| signature.verify(zip, Purpose::Mod).ok_or_else(altered))
        .transpose()
}
