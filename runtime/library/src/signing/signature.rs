//! A `.minisig` file. Its first four lines are all that minisign reads: the signature, whose trusted comment says what it is
//! for and which key made it. Each further four are an earlier key's signature of its successor.

use std::collections::BTreeSet;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use content::ValueError;
use minisign::{PublicKey, SignatureBox};
use serde::{Deserialize, Serialize};

use super::key::{AuthorKey, Signer};

const FORMAT: &str = "nightfalls:1";
const LINES: usize = 4;
pub(super) const MOST_PREDECESSORS: usize = 8;

/// A signature for one purpose is void for any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Mod,
    Record,
    Withdrawal,
    Successor,
}

impl Purpose {
    /// The trusted comment.
    pub(super) fn comment(self, key: &AuthorKey) -> String {
        let word = match self {
            Self::Mod => "mod",
            Self::Record => "record",
            Self::Withdrawal => "withdrawal",
            Self::Successor => "successor",
        };
        format!("{FORMAT} for:{word} key:{key}")
    }
}

/// Well formed, but not yet known to be true.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Signature {
    text: String,
    claimed: Signer,
}

fn parts(text: &str) -> Vec<String> {
    let lines = Vec::from_iter(
        text.trim_start_matches('\u{feff}')
            .lines()
            .map(str::trim_end)
            .filter(|line| !line.is_empty()),
    );
    lines
        .chunks(LINES)
        .map(|part| part.join("\n") + "\n")
        .collect()
}

impl Signature {
    pub const MOST_BYTES: u64 = 4096;

    /// The file that holds the signature of `file`.
    pub fn beside(file: &Path) -> PathBuf {
        file.with_added_extension("minisig")
    }

    /// Who it says that it is by.
    pub fn claimed(&self) -> &Signer {
        &self.claimed
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its signer, if it is of just these bytes, and each predecessor has named the next key.
    pub fn verify(&self, bytes: &[u8], purpose: Purpose) -> Option<Signer> {
        let (mut message, mut purpose) = (bytes, purpose);
        for (part, key) in parts(&self.text).iter().zip(self.claimed.lineage()) {
            let (part, public) = (
                SignatureBox::from_string(part).ok()?,
                PublicKey::from_base64(&key.0).ok()?,
            );
            minisign::verify(&public, &part, Cursor::new(message), true, false, false).ok()?;
            if part.trusted_comment().ok()? != purpose.comment(key) {
                return None;
            }
            (message, purpose) = (key.0.as_bytes(), Purpose::Successor);
        }
        Some(self.claimed.clone())
    }
}

impl FromStr for Signature {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let refuse = || {
            ValueError::new(
                "it is not a signature that this release can read",
                "have `nightfalls mod pack` sign the zip, or update Night Falls",
            )
        };
        let key_of = |part: &String| {
            let comment = SignatureBox::from_string(part)
                .ok()?
                .trusted_comment()
                .ok()?;
            comment
                .strip_prefix(FORMAT)?
                .strip_prefix(' ')?
                .split_once(" key:")?
                .1
                .parse::<AuthorKey>()
                .ok()
        };
        if text.len() as u64 > Self::MOST_BYTES {
            return Err(refuse());
        }
        let parts = parts(text);
        let keys = Option::<Vec<_>>::from_iter(parts.iter().map(key_of)).ok_or_else(refuse)?;
        let (key, predecessors) = keys.split_first().ok_or_else(refuse)?;
        if predecessors.len() > MOST_PREDECESSORS || BTreeSet::from_iter(&keys).len() < keys.len() {
            return Err(refuse());
        }
        Ok(Self {
            text: parts.concat(),
            claimed: Signer {
                key: key.clone(),
                predecessors: predecessors.into(),
            },
        })
    }
}

impl TryFrom<String> for Signature {
    type Error = ValueError;

    fn try_from(text: String) -> Result<Self, ValueError> {
        text.parse()
    }
}

impl From<Signature> for String {
    fn from(signature: Signature) -> Self {
        signature.text
    }
}
