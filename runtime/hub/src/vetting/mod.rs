//! Uploads are read only by a child process, with limits on its time and memory. The two talk through a temporary folder.

pub(crate) mod child;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use content::{ModId, Problem, brief, printable, size_in_words};
use library::{About, Listing, Signature, unwritable};
use semver::Version;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wait_timeout::ChildExt;

use crate::limits::Limits;
use crate::refusal::Refusal;

const JOB: &str = "job.cbor";
const UPLOAD: &str = "upload";
const VERDICT: &str = "verdict.cbor";

#[derive(Serialize, Deserialize)]
struct Job {
    /// The hub's folder.
    index: PathBuf,
    limits: Limits,
    subject: Subject,
}

#[derive(Serialize, Deserialize)]
enum Subject {
    /// With the name of its sender, which stands in if it names no authors.
    Mod(Signature, String),
    Win,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct VettedMod {
    pub listing: Listing,
    pub about: About,
    pub picture: Option<serde_bytes::ByteBuf>,
    /// Those that really win.
    pub proofs: Vec<VettedWin>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct VettedWin {
    pub id: ModId,
    pub version: Version,
    pub is_built_in: bool,
    pub room: String,
    pub rules: u32,
    pub ticks: u64,
    /// Recorded afresh, so it holds nothing of the sender's but their inputs.
    #[serde(with = "serde_bytes")]
    pub replay: Vec<u8>,
}

fn write(file: &Path, value: &impl Serialize) -> Result<(), Problem> {
    let mut bytes = Vec::new();
    ciborium::into_writer(value, &mut bytes).map_err(|error| unwritable(file, error))?;
    std::fs::write(file, bytes).map_err(|error| unwritable(file, error))
}

fn read<T: DeserializeOwned>(file: &Path) -> Result<T, Problem> {
    let bytes = content::read_file(file, content::limits::MOD_BYTES)?;
    ciborium::from_reader(&bytes[..])
        .map_err(|error| Problem::error(format!("can't read `{}`: {error}", file.display())))
}

pub struct Vetter {
    /// Gives the command of a child that calls [`vet_here`](child::vet_here) with this folder.
    pub command: fn(&Path) -> std::io::Result<Command>,
    pub limits: Limits,
}

impl Vetter {
    pub(crate) fn vet_mod(
        &self,
        index: &Path,
        zip: &[u8],
        signature: Signature,
        name: String,
    ) -> Result<VettedMod, Refusal> {
        self.vet(index, zip, Subject::Mod(signature, name))
    }

    pub(crate) fn vet_win(&self, index: &Path, replay: &[u8]) -> Result<VettedWin, Refusal> {
        self.vet(index, replay, Subject::Win)
    }

    fn vet<T: DeserializeOwned>(
        &self,
        index: &Path,
        upload: &[u8],
        subject: Subject,
    ) -> Result<T, Refusal> {
        let failed =
            |error: std::io::Error| Problem::error(format!("can't vet an upload: {error}"));
        let temporary = tempfile::Builder::new()
            .prefix("nightfalls-vetting-")
            .tempdir()
            .map_err(failed)?;
        write(
            &temporary.path().join(JOB),
            &Job {
                index: index.into(),
                limits: self.limits,
                subject,
            },
        )?;
        std::fs::write(temporary.path().join(UPLOAD), upload).map_err(failed)?;
        let mut command = (self.command)(temporary.path()).map_err(failed)?;
        let mut child = command
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .map_err(failed)?;
        let Limits {
            vetting_seconds,
            vetting_bytes,
            ..
        } = self.limits;
        let Ok(Some(status)) = child.wait_timeout(Duration::from_secs(vetting_seconds)) else {
            _ = child.kill().and_then(|()| child.wait());
            return Err(Refusal::Invalid(format!(
                "checking it took longer than this hub's limit of {vetting_seconds} s"
            )));
        };
        if !status.success() {
            return Err(Refusal::Invalid(format!(
                "checking it failed, most likely by needing more than this hub's limit of {} of memory",
                size_in_words(vetting_bytes)
            )));
        }
        read::<Result<T, String>>(&temporary.path().join(VERDICT))?.map_err(|reason| {
            // The sender is told nothing of this machine's folders.
            let within =
                |folder: &Path| format!("{}{}", folder.display(), std::path::MAIN_SEPARATOR);
            let reason = reason
                .replace(&within(temporary.path()), "")
                .replace(&within(index), "")
                .replace(&*index.to_string_lossy(), "this hub");
            Refusal::Invalid(brief(&printable(&reason), 900))
        })
    }
}
